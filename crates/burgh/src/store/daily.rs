use burgh_frame::TICKS_PER_DAY;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Comparison, Value};
use super::state::State;

/// A figure for today and one for yesterday. It turns the page when it is next used, so that
/// midnight costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Daily<T> {
    pub(crate) day: u32,
    /// Of that day, and of the one before.
    pub(crate) figures: [T; 2],
}

impl<T> State for Daily<T> {}

impl<T: Value> Value for Daily<T> {}

impl<T: Cell> Cell for Daily<T> {
    fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
        comparison.part(format_args!(".day"), &self.day, &other.day);
        comparison.part(format_args!(".today"), &self.figures[0], &other.figures[0]);
        comparison.part(format_args!(".yesterday"), &self.figures[1], &other.figures[1]);
    }
}

impl<T: Copy + Default> Daily<T> {
    /// The figures of the day of `tick`, and of the day before.
    #[inline]
    pub(crate) fn at(&self, tick: u64) -> [T; 2] {
        match ((tick / TICKS_PER_DAY) as u32).wrapping_sub(self.day) {
            0 => self.figures,
            1 => [T::default(), self.figures[0]],
            _ => [T::default(); 2],
        }
    }

    #[inline]
    pub(crate) fn today(&mut self, tick: u64) -> &mut T {
        *self = Self { day: (tick / TICKS_PER_DAY) as u32, figures: self.at(tick) };
        &mut self.figures[0]
    }
}
