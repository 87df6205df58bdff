//! Dividing a whole number.

/// Whole shares of `total` in proportion to `weights`, which add up exactly.
pub(crate) fn share_out(total: u32, weights: &[f64]) -> Vec<u32> {
    let (all, mut so_far, mut given) = (weights.iter().sum::<f64>(), 0.0, 0);
    let share = |weight: &f64| {
        so_far += weight;
        let due = (so_far / all * f64::from(total)).round() as u32;
        due - std::mem::replace(&mut given, due)
    };
    weights.iter().map(share).collect()
}
