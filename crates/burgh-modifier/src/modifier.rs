use burgh_num::Scalar;

/// How an amount enters a [`Modifier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Added to the value.
    Absolute,
    /// Multiplies the value by `1 + amount`.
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
            Self::Absolute | Self::Relative => (self, amount),
            Self::InverseRelative => {
                let divisor = S::ONE.plus(amount).at_least(S::ratio(1, 1000));
                (Self::Relative, S::ONE.over(divisor).minus(S::ONE))
            }
        }
    }
}

/// All that has been added to one stat: a pair (absolute, relative).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// Adds one source's amount.
    #[inline]
    pub fn add(&mut self, mode: Mode, amount: S) {
        match mode.direct(amount) {
            (Mode::Absolute, d) => self.absolute = self.absolute.plus(d),
            (_, d) => self.relative = self.relative.times(S::ONE.plus(d)).plus(d),
        }
    }

    /// `(value + absolute)(1 + relative)`.
    #[inline]
    pub fn apply(self, value: S) -> S {
        value.plus(self.absolute).times(S::ONE.plus(self.relative))
    }
}
