/// The years for which a woman may give birth, from when she is grown.
pub const BEARING_YEARS: usize = 26;

/// The share of a woman's births that falls in one `year` of her age, if she is grown from the age `adult`. It is a
/// bell over the [`BEARING_YEARS`], and the shares add up to 1.
#[inline]
pub fn share_of_births(year: usize, adult: usize) -> f64 {
    let so_far = |year: usize| {
        let x = year.saturating_sub(adult).min(BEARING_YEARS) as f64 / BEARING_YEARS as f64;
        x * x * x * (10.0 - 15.0 * x + 6.0 * x * x)
    };
    so_far(year.saturating_add(1)) - so_far(year)
}
