//! What neglect costs a building.

use burgh_num::Scalar;

/// The percentage of its pool from which on a building works in full.
const WELL_KEPT: u32 = 90;

fn percent_kept(pool: u16, maintenance: u16) -> u32 {
    (u32::from(maintenance) * 100).checked_div(pool.into()).unwrap_or(100).min(WELL_KEPT)
}

/// The share of its efficiency that a building keeps: 1 while it holds 90% of its pool or more,
/// and from there evenly down to a quarter, by whole percents. A pool of 0 is always full.
///
/// ```
/// use burgh_maintenance::neglect::condition;
///
/// assert_eq!([900, 450, 0].map(|kept| condition::<f32>(1000, kept)), [1.0, 0.625, 0.25]);
/// ```
pub fn condition<S: Scalar>(pool: u16, maintenance: u16) -> S {
    S::ratio((percent_kept(pool, maintenance) + WELL_KEPT / 3).cast_signed(), 120)
}

/// The least maintenance that gives the same [`condition`] as this one.
pub fn condition_holds_to(pool: u16, maintenance: u16) -> u16 {
    (percent_kept(pool, maintenance) * u32::from(pool)).div_ceil(100) as u16
}
