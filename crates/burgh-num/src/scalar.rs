use core::fmt::Debug;

use fixed::types::{I5F27, I16F16, I32F32};

mod sealed {
    pub trait Sealed {}
}

/// A real number that formulas compute with: `f32`, [`I32F32`], [`I16F16`], or [`I5F27`] for wear.
///
/// Every operation gives the same bits on every target. A result too large for the type stops at
/// its limit, and an `f32` operation that would give NaN gives zero.
pub trait Scalar: Copy + PartialOrd + Debug + Default + sealed::Sealed + 'static {
    /// Zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;

    /// The nearest `f32`, or the next fixed-point number away from zero. NaN gives zero.
    ///
    /// Rounding outwards keeps a typed 2.3 from falling short of 2.3, and a tiny number from
    /// becoming zero.
    fn from_f64(value: f64) -> Self;
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
    /// `numerator / denominator`, rounded as [`from_f64`](Self::from_f64) rounds.
    fn ratio(numerator: i32, denominator: i32) -> Self;
    /// `self + other`.
    fn plus(self, other: Self) -> Self;
    /// `self − other`.
    fn minus(self, other: Self) -> Self;
    /// `self · other`.
    fn times(self, other: Self) -> Self;
    /// The product of factors, or zero if any is not above zero. Only then is it zero.
    ///
    /// `f32` rounds after each factor. Fixed point multiplies in `f64` and rounds once, as
    /// [`from_f64`](Self::from_f64) does, so that the order of the factors hardly matters.
    fn product(factors: impl IntoIterator<Item = f64>) -> Self {
        positive_product(factors, |product| product.clamp(f64::MIN_POSITIVE, f64::MAX))
    }
    /// `self / other`. Dividing by zero gives the limit with the sign of `self`, and 0 / 0 is 0.
    fn over(self, other: Self) -> Self;
    /// `self · numerator / denominator`, rounded once. Division by zero is as for [`over`](Self::over).
    fn times_ratio(self, numerator: Self, denominator: Self) -> Self;
    /// `self · count`, for counts that the type itself could not hold.
    fn times_count(self, count: u32) -> Self;
    /// `self / count`, for counts that the type itself could not hold. A count of 0 is taken as 1.
    fn over_count(self, count: u32) -> Self;
    /// `trunc(self / whole · 100)`. Fixed point computes it without rounding in between.
    fn percent_of(self, whole: Self) -> i32;
    /// `round(100 · self) / 100`, with halves rounded away from zero.
    fn round_to_hundredths(self) -> Self;
    /// The nearest whole number, with halves rounded away from zero.
    fn round_to_int(self) -> i32;
    /// The least whole number that is not below `self`.
    fn ceil_to_int(self) -> i32;

    /// A whole number.
    #[inline]
    fn from_int(value: i32) -> Self {
        Self::ratio(value, 1)
    }

    /// The larger of the two. Unlike `f32::max`, it treats signed zeros alike on all targets.
    #[inline]
    fn at_least(self, floor: Self) -> Self {
        if self > floor { self } else { floor }
    }

    /// The smaller of the two.
    #[inline]
    fn at_most(self, ceiling: Self) -> Self {
        if self < ceiling { self } else { ceiling }
    }

    /// Clamps to 0..=1.
    #[inline]
    fn sat(self) -> Self {
        self.at_least(Self::ZERO).at_most(Self::ONE)
    }

    /// `self + t · (to − self)`, not clamped.
    #[inline]
    fn lerp(self, to: Self, t: Self) -> Self {
        self.plus(t.times(to.minus(self)))
    }
}

fn positive_product<S: Scalar>(
    factors: impl IntoIterator<Item = f64>,
    round: impl Fn(f64) -> f64,
) -> S {
    let times = |product, factor| (factor > 0.0).then(|| round(product * factor));
    factors.into_iter().try_fold(1.0, times).map_or(S::ZERO, S::from_f64)
}

#[inline]
fn finite(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }
}

impl sealed::Sealed for f32 {}

impl Scalar for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn from_f64(value: f64) -> Self {
        finite(value as f32)
    }
    #[inline]
    fn to_f64(self) -> f64 {
        self.into()
    }
    #[inline]
    fn ratio(numerator: i32, denominator: i32) -> Self {
        (numerator as f32).over(denominator as f32)
    }
    #[inline]
    fn plus(self, other: Self) -> Self {
        finite(self + other)
    }
    #[inline]
    fn minus(self, other: Self) -> Self {
        finite(self - other)
    }
    #[inline]
    fn times(self, other: Self) -> Self {
        finite(self * other)
    }
    fn product(factors: impl IntoIterator<Item = f64>) -> Self {
        positive_product(factors, |product| {
            Self::from_f64(product).at_least(Self::MIN_POSITIVE).into()
        })
    }
    #[inline]
    fn over(self, other: Self) -> Self {
        // Adding zero turns −0 into +0, so that the sign of the limit is that of `self`.
        finite(self / (other + 0.0))
    }
    #[inline]
    fn times_ratio(self, numerator: Self, denominator: Self) -> Self {
        finite((f64::from(self) * f64::from(numerator) / (f64::from(denominator) + 0.0)) as f32)
    }
    #[inline]
    fn times_count(self, count: u32) -> Self {
        self.times(count as f32)
    }
    #[inline]
    fn over_count(self, count: u32) -> Self {
        self.over(count.max(1) as f32)
    }
    #[inline]
    fn percent_of(self, whole: Self) -> i32 {
        self.over(whole).times(100.0) as i32
    }
    #[inline]
    fn round_to_hundredths(self) -> Self {
        let hundredths = 100.0 * self;
        if hundredths.is_finite() { libm::roundf(hundredths) / 100.0 } else { finite(self) }
    }
    #[inline]
    fn round_to_int(self) -> i32 {
        libm::roundf(self) as i32
    }
    #[inline]
    fn ceil_to_int(self) -> i32 {
        libm::ceilf(self) as i32
    }
    // On AArch64 a bare comparison becomes `fmaxnm` or `fminnm`, which lets a signalling NaN through.
    #[inline]
    fn at_least(self, floor: Self) -> Self {
        let value = if self.is_nan() { floor } else { self };
        if value > floor { value } else { floor }
    }
    #[inline]
    fn at_most(self, ceiling: Self) -> Self {
        let value = if self.is_nan() { ceiling } else { self };
        if value < ceiling { value } else { ceiling }
    }
}

macro_rules! fixed_scalar {
    ($fixed:ident, $bits:ident, $wide:ident, slack = $slack:literal) => {
        const _: () = {
            const UNIT: $wide = 1 << $fixed::FRAC_NBITS;

            #[inline]
            fn narrow(bits: $wide) -> $fixed {
                $fixed::from_bits(bits.clamp($bits::MIN.into(), $bits::MAX.into()) as $bits)
            }

            #[inline]
            fn wide(value: $fixed) -> $wide {
                value.to_bits().into()
            }

            #[inline]
            fn int(value: $wide) -> i32 {
                value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
            }

            /// Divides, with the limit of the right sign for a zero divisor. On a chip, each copy of a
            /// division of 128 bits would take 900 bytes.
            #[cfg_attr(target_os = "none", inline(never))]
            #[cfg_attr(not(target_os = "none"), inline)]
            fn quotient(dividend: $wide, divisor: $wide) -> $wide {
                dividend.checked_div(divisor).unwrap_or(dividend.signum() * $wide::MAX)
            }

            #[inline]
            fn quotient_outwards(dividend: $wide, divisor: $wide) -> $wide {
                quotient(dividend + dividend.signum() * (divisor.abs() - 1).max(0), divisor)
            }

            impl sealed::Sealed for $fixed {}

            impl Scalar for $fixed {
                const ZERO: Self = $fixed::ZERO;
                const ONE: Self = $fixed::ONE;

                #[inline]
                fn from_f64(value: f64) -> Self {
                    let scaled = value * UNIT as f64;
                    Self::from_bits(libm::copysign(libm::ceil(scaled.abs()), scaled) as $bits)
                }
                #[inline]
                fn to_f64(self) -> f64 {
                    self.to_bits() as f64 / UNIT as f64
                }
                #[inline]
                fn ratio(numerator: i32, denominator: i32) -> Self {
                    narrow(quotient_outwards($wide::from(numerator) * UNIT, denominator.into()))
                }
                #[inline]
                fn plus(self, other: Self) -> Self {
                    self.saturating_add(other)
                }
                #[inline]
                fn minus(self, other: Self) -> Self {
                    self.saturating_sub(other)
                }
                #[inline]
                fn times(self, other: Self) -> Self {
                    narrow((wide(self) * wide(other)) >> $fixed::FRAC_NBITS)
                }
                #[inline]
                fn over(self, other: Self) -> Self {
                    narrow(quotient(wide(self) * UNIT, wide(other)))
                }
                #[inline]
                fn times_ratio(self, numerator: Self, denominator: Self) -> Self {
                    narrow(quotient(wide(self) * wide(numerator), wide(denominator)))
                }
                #[inline]
                fn times_count(self, count: u32) -> Self {
                    narrow(wide(self) * $wide::from(count))
                }
                #[inline]
                fn over_count(self, count: u32) -> Self {
                    narrow((i64::from(self.to_bits()) / i64::from(count.max(1))).into())
                }
                #[inline]
                fn percent_of(self, whole: Self) -> i32 {
                    int(quotient(wide(self) * 100, wide(whole)))
                }
                #[inline]
                fn round_to_hundredths(self) -> Self {
                    // The slack keeps a half such as 0.5 · 0.35 a half after rounding errors.
                    let hundredths = ((wide(self).abs() + $slack) * 100 + UNIT / 2) / UNIT;
                    narrow(quotient_outwards(wide(self).signum() * hundredths * UNIT, 100))
                }
                #[inline]
                fn round_to_int(self) -> i32 {
                    int((wide(self) + wide(self).signum() * (UNIT / 2)) / UNIT)
                }
                #[inline]
                fn ceil_to_int(self) -> i32 {
                    int((wide(self) + UNIT - 1) >> $fixed::FRAC_NBITS)
                }
                #[inline]
                fn lerp(self, to: Self, t: Self) -> Self {
                    // The distance may be too large for the type where the result is not.
                    narrow(wide(self) + ((wide(t) * (wide(to) - wide(self))) >> $fixed::FRAC_NBITS))
                }
            }
        };
    };
}

fixed_scalar!(I32F32, i64, i128, slack = 4);
fixed_scalar!(I16F16, i32, i64, slack = 1);
fixed_scalar!(I5F27, i32, i64, slack = 4);
