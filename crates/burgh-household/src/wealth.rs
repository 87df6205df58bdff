/// The least money that support leaves a household with.
///
/// It changes only with the household's goods and the minimum, so a host can keep it as a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor(i32);

impl Floor {
    /// The floor of a household that gets no support.
    pub const NONE: Self = Self(i32::MIN);

    /// The money at which `money + goods` reaches `minimum`, stopping at the limits of `i32`.
    #[inline]
    pub const fn new(goods: i32, minimum: i32) -> Self {
        Self(minimum.saturating_sub(goods))
    }
}

/// A household's money after a visit: where wealth is below the minimum, it rises by the difference.
#[inline(always)]
pub fn supported(money: i32, floor: Floor) -> i32 {
    money.max(floor.0)
}

/// Visits a slice's households, and returns the sum paid.
///
/// The loop has no branch, so that it vectorises. Rows beyond the shorter column are left alone.
#[inline(always)]
pub fn support(money: &mut [i32], floors: &[Floor]) -> u64 {
    let mut paid = 0_u64;
    for (money, &floor) in money.iter_mut().zip(floors) {
        let after = supported(*money, floor);
        // The rise is never negative, and may need all 32 bits.
        paid = paid.wrapping_add(after.wrapping_sub(*money).cast_unsigned().into());
        *money = after;
    }
    paid
}
