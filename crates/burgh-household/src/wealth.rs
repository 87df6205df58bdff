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
    // A 64-bit sum would halve the households in a vector. So the two halves of each rise are summed
    // apart, over no more rows than 32 bits can hold the sum of.
    const ROWS: usize = 1 << 16;
    let mut paid = 0_u64;
    for (money, floors) in money.chunks_mut(ROWS).zip(floors.chunks(ROWS)) {
        let (mut low, mut high) = (0_u32, 0_u32);
        for (money, &floor) in money.iter_mut().zip(floors) {
            let after = supported(*money, floor);
            // The rise is never negative, and may need all 32 bits.
            let rise = after.wrapping_sub(*money).cast_unsigned();
            (low, high) = (low.wrapping_add(rise & 0xffff), high.wrapping_add(rise >> 16));
            *money = after;
        }
        paid = paid.wrapping_add(u64::from(low) + (u64::from(high) << 16));
    }
    paid
}

/// Shares out money that does not cover all needs, in proportion to them.
///
/// Each claimant gets their exact share, rounded down or up. The remainders are carried from one
/// to the next, so the payments add up to the money, and where the carry starts decides who is
/// rounded up: draw it anew each time, and on average the order of the claimants counts for nothing.
///
/// ```
/// let mut ration = burgh_household::Ration::new(100, 400, 0);
/// assert_eq!([200, 120, 80].map(|need| ration.share(need)), [50, 30, 20]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ration {
    money: u64,
    needs: u64,
    carry: u64,
}

impl Ration {
    /// For `money` against `needs` in all. `roll` is uniform over all of `u32`.
    pub fn new(money: u64, needs: u64, roll: u32) -> Self {
        let carry = ((u128::from(needs) * u128::from(roll)) >> 32) as u64;
        Self { money: money.min(needs), needs: needs.max(1), carry }
    }

    /// What the next claimant gets: never more than their `need`.
    #[inline]
    pub fn share(&mut self, need: u32) -> u32 {
        let due = u128::from(need) * u128::from(self.money) + u128::from(self.carry);
        let share = due / u128::from(self.needs);
        self.carry = (due - share * u128::from(self.needs)) as u64;
        share as u32
    }
}
