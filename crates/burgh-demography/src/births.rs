use core::ops::Range;

/// The years of age in which a woman may give birth.
pub const CHILDBEARING: Range<usize> = 18..44;

/// The share of a woman's births that falls in one year of her age. It is a bell over [`CHILDBEARING`], highest
/// around 31, and the shares add up to 1.
#[inline]
pub fn share_of_births(year: usize) -> f64 {
    let so_far = |year: usize| {
        let years = year.clamp(CHILDBEARING.start, CHILDBEARING.end) - CHILDBEARING.start;
        let x = years as f64 / CHILDBEARING.len() as f64;
        x * x * x * (10.0 - 15.0 * x + 6.0 * x * x)
    };
    so_far(year.saturating_add(1)) - so_far(year)
}
