//! `proptest` strategies for schedules.

use proptest::prelude::*;

use crate::{Schedule, TICKS_PER_DAY};

/// Any schedule, from one that fires on every tick to one that fires once a day.
pub fn schedule() -> impl Strategy<Value = Schedule> + Clone {
    (0..=TICKS_PER_DAY.ilog2(), any::<u32>()).prop_filter_map("a schedule", |(power, offset)| {
        Schedule::new(1 << power, offset % (1 << power))
    })
}
