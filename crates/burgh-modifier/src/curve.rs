use burgh_num::Scalar;

/// The amount that a curve gives for a reading: straight between its points, and level beyond them.
///
/// Each point is `[reading, amount]`, and their readings should rise. With no points, it is 0.
///
/// ```
/// let land_value = [[2.0_f32, 0.0], [10.0, -0.5]];
/// let amounts = [0.0, 6.0, 12.0].map(|wear| burgh_modifier::curve(&land_value, wear));
/// assert_eq!(amounts, [0.0, -0.25, -0.5]);
/// ```
pub fn curve<S: Scalar>(points: &[[S; 2]], reading: S) -> S {
    let (before, after) = points.split_at(points.partition_point(|point| point[0] <= reading));
    match (before.last(), after.first()) {
        (Some(&[from, low]), Some(&[to, high])) => {
            low.plus(high.minus(low).times_ratio(reading.minus(from), to.minus(from)))
        }
        (Some(end), None) | (None, Some(end)) => end[1],
        (None, None) => S::ZERO,
    }
}
