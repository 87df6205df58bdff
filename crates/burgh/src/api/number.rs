//! Where the host's `f64` becomes the city's fixed point, and back.

use alloc::vec::Vec;

use burgh_num::{I5F27, I32F32, Scalar};

use super::error::Error;
use super::limits;

pub(crate) type Number = I32F32;
pub(crate) type Wear = I5F27;
/// A position, in centimetres.
pub(crate) type Point = [i32; 2];

const EXTRA_BITS: u32 = Number::FRAC_NBITS - Wear::FRAC_NBITS;

pub(crate) fn check(field: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Error> {
    if value.is_nan() {
        Err(Error::NotANumber { field })
    } else if value < min || value > max {
        Err(Error::OutOfRange { field, value, min, max })
    } else {
        Ok(value)
    }
}

pub(crate) fn count(field: &'static str, value: u32, max: u32) -> Result<u32, Error> {
    check(field, value.into(), 0.0, max.into()).map(|_| value)
}

pub(crate) fn within(field: &'static str, value: f64, min: f64, max: f64) -> Result<Number, Error> {
    check(field, value, min, max).map(Number::from_f64)
}

pub(crate) fn any(field: &'static str, value: f64) -> Result<Number, Error> {
    within(field, value, -limits::NUMBER, limits::NUMBER)
}

pub(crate) fn decay(value: u32) -> Result<u32, Error> {
    count("decay", value, limits::DECAY)
}

pub(crate) fn efficiency(factors: &[f64]) -> Result<Number, Error> {
    for &factor in factors {
        check("efficiency", factor, -limits::EFFICIENCY_FACTOR, limits::EFFICIENCY_FACTOR)?;
    }
    // Multiplied first, so that a tiny factor is not rounded before a large one magnifies it.
    let product = Number::product(factors.iter().copied());
    Ok(burgh_modifier::efficiency([product]))
}

/// Factors that are each within the limit, and whose product is exactly this efficiency.
pub(crate) fn factors_of(efficiency: f64) -> Vec<f64> {
    let mut factors = alloc::vec![efficiency];
    while factors[0] > limits::EFFICIENCY_FACTOR && factors[0].is_finite() {
        factors[0] /= 64.0;
        factors.push(64.0);
    }
    factors
}

pub(crate) fn wear(value: f64) -> Result<Wear, Error> {
    check("wear", value, 0.0, 10.0)?;
    // A host that keeps wear in f32 sends 2.3 as 2.29999995, and still means the tenth.
    let tenth = libm::round(value * 10.0) / 10.0;
    Ok(Wear::from_f64(if value == f64::from(tenth as f32) { tenth } else { value }))
}

/// Rounds up, so that amounts which add up to a tenth on paper reach it here too.
#[inline]
pub(crate) fn to_wear(amount: Number) -> Wear {
    let bits = amount.to_bits().saturating_add((1 << EXTRA_BITS) - 1) >> EXTRA_BITS;
    Wear::from_bits(bits.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

#[inline]
pub(crate) fn from_wear(wear: Wear) -> Number {
    Number::from_bits(i64::from(wear.to_bits()) << EXTRA_BITS)
}

/// The `f64` to show: the six-place decimal that gives this very number, if there is one, so that
/// 0.1 reads back as 0.1.
pub(crate) fn show<S: Scalar>(number: S) -> f64 {
    let exact = number.to_f64();
    let decimal = libm::round(exact * 1e6) / 1e6;
    if S::from_f64(decimal) == number { decimal } else { exact }
}

pub(crate) fn centimetres(field: &'static str, metres: f64, min: f64) -> Result<i32, Error> {
    check(field, metres, min, limits::METRES).map(|metres| libm::round(metres * 100.0) as i32)
}

pub(crate) fn point(x: f64, y: f64) -> Result<Point, Error> {
    Ok([centimetres("x", x, -limits::METRES)?, centimetres("y", y, -limits::METRES)?])
}

/// For a point that a save gave.
pub(crate) fn check_point([x, y]: Point) -> Result<(), Error> {
    point(show_metres(x), show_metres(y)).map(drop)
}

#[inline]
pub(crate) fn metres(centimetres: u32) -> Number {
    Number::from_bits(((u64::from(centimetres) << Number::FRAC_NBITS) / 100).cast_signed())
}

pub(crate) fn show_metres(centimetres: impl Into<f64>) -> f64 {
    centimetres.into() / 100.0
}

/// A running sum or an amount of money, with more room above the point than a `Number` has.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub(crate) struct Tally(pub(crate) u64);

impl Tally {
    pub(crate) const ZERO: Self = Self(0);
    const FRACTION_BITS: u32 = 20;

    /// From the bits of a `Number`, or of a product or sum that is too large for one.
    pub(crate) fn of_bits(bits: i128) -> Self {
        let bits = bits.max(0) >> (Number::FRAC_NBITS - Self::FRACTION_BITS);
        Self(bits.try_into().unwrap_or(u64::MAX))
    }

    pub(crate) fn of(amount: Number) -> Self {
        Self::of_bits(amount.to_bits().into())
    }

    /// Rounds down, so that a budget is never exceeded.
    pub(crate) fn from_f64(amount: f64) -> Self {
        Self((amount * f64::from(1 << Self::FRACTION_BITS)) as u64)
    }

    pub(crate) fn add(&mut self, amount: Self) {
        *self = self.plus(amount);
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// It stops at 0.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub(crate) fn whole(self) -> u64 {
        self.0 >> Self::FRACTION_BITS
    }

    pub(crate) fn show(self) -> f64 {
        self.0 as f64 / f64::from(1 << Self::FRACTION_BITS)
    }
}

impl core::fmt::Debug for Tally {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.show().fmt(f)
    }
}

/// So many ticks in minutes, of which a day has 1,440.
pub(crate) fn show_minutes(ticks: u64) -> f64 {
    ticks as f64 * 1440.0 / burgh_frame::TICKS_PER_DAY as f64
}

/// The point `share` of the way from one to another.
pub(crate) fn between(from: Point, to: Point, share: Number) -> Point {
    [0, 1].map(|axis| {
        Scalar::lerp(Number::from_int(from[axis]), Number::from_int(to[axis]), share).round_to_int()
    })
}
