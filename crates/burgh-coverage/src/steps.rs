use burgh_num::Scalar;

use crate::Coverage;

/// How a park's upkeep scales its coverage, in steps 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Steps<S> {
    /// The percentages of the pool where steps 1, 2 and 3 begin; the last must be exceeded.
    /// Default 30, 60, 90.
    pub percentages: [u8; 3],
    /// The magnitude's factor at step 0. Default 0.95.
    pub magnitude_base: S,
    /// What step 1 adds to it. Default 0.05.
    pub magnitude_first: S,
    /// What each later step adds to it. Default 0.1.
    pub magnitude_later: S,
    /// The range's factor at step 0. Default 0.95.
    pub range_base: S,
    /// What each step adds to it. Default 0.05.
    pub range_step: S,
}

impl<S: Scalar> Default for Steps<S> {
    fn default() -> Self {
        Self {
            percentages: [30, 60, 90],
            magnitude_base: S::ratio(95, 100),
            magnitude_first: S::ratio(5, 100),
            magnitude_later: S::ratio(10, 100),
            range_base: S::ratio(95, 100),
            range_step: S::ratio(5, 100),
        }
    }
}

impl<S: Scalar> Steps<S> {
    /// The least maintenance for steps 1, 2 and 3.
    #[inline]
    pub fn thresholds(&self, pool: u16) -> [u32; 3] {
        let [first, second, third] =
            self.percentages.map(|percent| u32::from(percent) * u32::from(pool.max(1)));
        [first.div_ceil(100), second.div_ceil(100), third / 100 + 1]
    }

    /// A park's step. By default it equals `floor((m / max(1, pool)) / 0.3)` in `f32`, where
    /// exactly 90% is still step 2.
    #[inline]
    pub fn step(&self, pool: u16, maintenance: u16) -> u8 {
        self.thresholds(pool).iter().map(|&least| u8::from(u32::from(maintenance) >= least)).sum()
    }

    /// `0.95 + 0.05·min(1, step) + 0.1·max(0, step − 1)`.
    pub fn magnitude_factor(&self, step: u8) -> S {
        self.magnitude_base
            .plus(self.magnitude_first.times_count(step.min(1).into()))
            .plus(self.magnitude_later.times_count(step.saturating_sub(1).into()))
    }

    /// `0.95 + 0.05·step`.
    pub fn range_factor(&self, step: u8) -> S {
        self.range_base.plus(self.range_step.times_count(step.into()))
    }

    /// A park type's coverage as it is at `step`.
    pub fn scale(&self, coverage: Coverage<S>, step: u8) -> Coverage<S> {
        Coverage::new(
            coverage.range().times(self.range_factor(step)),
            coverage.capacity(),
            coverage.magnitude().times(self.magnitude_factor(step)),
        )
    }
}
