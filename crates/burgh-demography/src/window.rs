/// The part of a year of age that one visit answers for.
///
/// A person is visited every `step` years, and birthdays fall anywhere between visits. Each visit takes the time
/// that is nearest to it within the same year of age: the first one back to the birthday, and the last one on to
/// the next. So the windows of a year cover it exactly once, a year's chance comes out whatever the step, and
/// nobody dies at an age whose chance is 0 or outlives one whose chance is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    from: f64,
    to: f64,
}

impl Window {
    /// A whole year.
    pub const YEAR: Self = Self { from: 0.0, to: 1.0 };

    /// For a visit at `part`, from 0 to below 1, of a year of age.
    #[inline]
    pub fn around(part: f64, step: f64) -> Self {
        let from = if part < step { 0.0 } else { part - step / 2.0 };
        Self { from, to: if part + step >= 1.0 { 1.0 } else { part + step / 2.0 } }
    }

    /// For one who does not age.
    #[inline]
    pub fn standing(step: f64) -> Self {
        Self { from: 0.0, to: step }
    }

    /// No window at this step has a higher chance of [`dying`](Self::dying), or more [`years`](Self::years).
    #[inline]
    pub fn worst(step: f64) -> Self {
        Self { from: (1.0 - 2.0 * step).max(0.0), to: 1.0 }
    }

    /// Whether it begins on the birthday.
    #[inline]
    pub fn is_first(self) -> bool {
        self.from == 0.0
    }

    /// Its length.
    #[inline]
    pub fn years(self) -> f64 {
        self.to - self.from
    }

    /// The chance of dying within it for one who has lived to its start, from the `chance` of the whole year.
    #[inline]
    pub fn dying(self, chance: f64) -> f64 {
        chance * self.years() / (1.0 - chance * self.from)
    }
}
