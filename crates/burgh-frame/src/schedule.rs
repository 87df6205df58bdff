use crate::SLICES;

/// The ticks in a day. The first tick is tick 0.
pub const TICKS_PER_DAY: u64 = 262_144;

/// When a system fires: on each tick where `tick mod interval = offset`.
///
/// No two of the constants here ever fire on the same tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The interval is 2 to this power, so that no target needs a 64-bit division.
    shift: u32,
    offset: u32,
}

impl Schedule {
    /// City and district modifiers: every 256 ticks.
    pub const MODIFIERS: Self = Self { shift: 8, offset: 0 };
    /// Wealth support: one slice every 512 ticks.
    pub const WEALTH_SUPPORT: Self = Self { shift: 9, offset: 64 };
    /// Parks: every 1,024 ticks.
    pub const PARKS: Self = Self { shift: 10, offset: 128 };
    /// Road wear: one slice every 1,024 ticks.
    pub const ROAD_WEAR: Self = Self { shift: 10, offset: 192 };
    /// Partner search: one slice every 4,096 ticks.
    pub const PARTNER_SEARCH: Self = Self { shift: 12, offset: 384 };
    /// Crews and their dispatch: every 32 ticks.
    pub const CREWS: Self = Self { shift: 5, offset: 16 };
    /// Coverage along the streets: every 64 ticks.
    pub const COVERAGE: Self = Self { shift: 6, offset: 40 };
    /// Matching: every 256 ticks.
    pub const MATCHING: Self = Self { shift: 8, offset: 160 };

    /// The decay of buildings: every 1,024 ticks.
    pub const BUILDINGS: Self = Self { shift: 10, offset: 640 };
    /// The efficiency that buildings take from a stat: every 256 ticks, just after the modifiers.
    pub const RULES: Self = Self { shift: 8, offset: 8 };

    /// A schedule of one's own. `None` unless the interval divides a day and exceeds the offset.
    pub const fn new(interval: u32, offset: u32) -> Option<Self> {
        if TICKS_PER_DAY.is_multiple_of(interval as u64) && offset < interval {
            Some(Self { shift: interval.trailing_zeros(), offset })
        } else {
            None
        }
    }

    /// The ticks from one firing to the next.
    #[inline]
    pub const fn interval(self) -> u64 {
        1 << self.shift
    }

    /// The firings in a day. A sliced system visits each thing on every sixteenth of them.
    #[inline]
    pub const fn firings_per_day(self) -> u32 {
        (TICKS_PER_DAY >> self.shift) as u32
    }

    /// Whether the system fires on `tick`.
    #[inline]
    pub const fn fires(self, tick: u64) -> bool {
        tick % self.interval() == self.offset as u64
    }

    /// The number of the interval that `tick` lies in: `tick div interval`.
    #[inline]
    pub const fn firing(self, tick: u64) -> u64 {
        tick >> self.shift
    }

    /// The tick of firing number `firing`, stopping at `u64::MAX`.
    #[inline]
    pub const fn tick_of(self, firing: u64) -> u64 {
        firing.saturating_mul(self.interval()).saturating_add(self.offset as u64)
    }

    /// The slice that a sliced system visits when it fires on `tick`.
    #[inline]
    pub const fn slice(self, tick: u64) -> u8 {
        (self.firing(tick) % SLICES as u64) as u8
    }

    /// The first tick from `tick` on when the system fires, stopping at `u64::MAX`.
    #[inline]
    pub const fn next(self, tick: u64) -> u64 {
        tick.saturating_add((self.offset as u64).wrapping_sub(tick) % self.interval())
    }

    /// The first tick from `tick` on when the system visits `slice`, stopping at `u64::MAX`.
    pub const fn next_visit(self, tick: u64, slice: u8) -> u64 {
        let next = self.next(tick);
        let firings = slice.wrapping_sub(self.slice(next)) as u64 % SLICES as u64;
        next.saturating_add(firings * self.interval())
    }
}
