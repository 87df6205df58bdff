//! Running ticks.

use crate::api::limits;
use crate::city::City;

impl City {
    /// Runs one tick.
    #[inline]
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Runs `ticks` ticks, with the result of so many steps, but skips those on which nothing fires.
    #[inline]
    pub fn advance(&mut self, ticks: u64) {
        let end = self.journal.tick.saturating_add(ticks).min(limits::TICKS);
        while let Some(checkpoint) = self.next_checkpoint().filter(|&tick| tick <= end) {
            self.run_until(checkpoint);
            self.record_checkpoint();
        }
        self.run_until(end);
    }
}
