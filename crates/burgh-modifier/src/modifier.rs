use burgh_num::Scalar;

/// How an amount enters a [`Modifier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Mode {
    /// Added to the value.
    Absolute,
    /// Multiplies the value by `1 + amount`. The amount stops at −1, which leaves nothing.
    Relative,
    /// Divides the value by `1 + amount`, taken as at least 0.001.
    InverseRelative,
}

impl Mode {
    /// The same change as an absolute or a relative amount, for callers who add it many times and
    /// want to divide once.
    #[inline]
    pub fn direct<S: Scalar>(self, amount: S) -> (Self, S) {
        match self {
            Self::Absolute => (self, amount),
            Self::Relative => (self, amount.at_least(S::from_int(-1))),
            Self::InverseRelative => {
                let divisor = S::ONE.plus(amount).at_least(S::ratio(1, 1000));
                (Self::Relative, S::ONE.over(divisor).minus(S::ONE))
            }
        }
    }
}

/// All that has been added to one stat: a pair (absolute, relative).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Modifier<S> {
    absolute: S,
    relative: S,
}

impl<S: Scalar> Modifier<S> {
    /// The modifier that changes nothing.
    pub const NONE: Self = Self::new(S::ZERO, S::ZERO);

    /// A modifier from its two parts.
    pub const fn new(absolute: S, relative: S) -> Self {
        Self { absolute, relative }
    }

    /// What is added to a value first.
    pub fn absolute(self) -> S {
        self.absolute
    }

    /// The share by which the sum then grows.
    pub fn relative(self) -> S {
        self.relative
    }

    /// Adds one source's amount. Once a cut has left nothing, no relative amount brings it back.
    #[inline]
    pub fn add(&mut self, mode: Mode, amount: S) {
        let nothing_left = S::from_int(-1);
        match mode.direct(amount) {
            (Mode::Absolute, d) => self.absolute = self.absolute.plus(d),
            // On paper the product keeps to −1 by itself. Rounding and the type's limits do not.
            _ if self.relative <= nothing_left => self.relative = nothing_left,
            (_, d) => {
                self.relative = self.relative.times(S::ONE.plus(d)).plus(d).at_least(nothing_left)
            }
        }
    }

    /// `(value + absolute)(1 + relative)`.
    #[inline]
    pub fn apply(self, value: S) -> S {
        value.plus(self.absolute).times(S::ONE.plus(self.relative))
    }
}
