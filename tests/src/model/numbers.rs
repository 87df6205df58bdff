//! The arithmetic of the rules, on `fixed` alone.

use burgh::Mode;

pub(crate) type Real = fixed::types::I32F32;

/// A number as the city takes it in: the next one away from zero.
pub(crate) fn real(value: f64) -> Real {
    Real::from_bits(((value.abs() * 2_f64.powi(32)).ceil() * value.signum()) as i64)
}

/// Wear keeps 27 bits after the point, and is rounded up.
pub(crate) fn as_wear(amount: Real) -> Real {
    let bits = amount.clamp(Real::ZERO, real(10.0)).to_bits().unsigned_abs();
    Real::from_bits(bits.next_multiple_of(1 << 5) as i64)
}

pub(crate) fn lerp(lo: Real, hi: Real, t: Real) -> Real {
    let [lo, hi, t] = [lo, hi, t].map(fixed::types::I96F32::from_num);
    Real::saturating_from_num(lo + t * (hi - lo))
}

pub(crate) fn round(value: Real) -> i64 {
    value.saturating_round().to_num()
}

/// An efficiency in whole hundredths.
pub(crate) fn hundredths(factors: &[f64]) -> f64 {
    let product: f64 = factors.iter().map(|factor| factor.max(0.0)).product();
    // The nudge keeps a half on paper, such as 0.5 · 0.35, a half.
    if product == 0.0 { 0.0 } else { (100.0 * product + 1e-9).round().max(1.0) }
}

/// The same as [`real`] for whole hundredths, also where an `f64` has too few bits.
pub(crate) fn real_hundredths(value: f64) -> Real {
    Real::from_bits((((value * 100.0).round() as u128) << 32).div_ceil(100) as i64)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pair {
    pub(crate) absolute: Real,
    pub(crate) relative: Real,
}

impl Pair {
    pub(crate) fn add(&mut self, mode: Mode, d: Real) {
        let one_more = Real::ONE.saturating_add(d);
        match mode {
            Mode::Absolute => self.absolute = self.absolute.saturating_add(d),
            Mode::Relative if d <= -1 || self.relative == -1 => self.relative = -Real::ONE,
            Mode::Relative => {
                self.relative = self.relative.saturating_mul(one_more).saturating_add(d)
            }
            _ => self.add(Mode::Relative, Real::ONE / one_more.max(real(0.001)) - Real::ONE),
        }
    }

    pub(crate) fn apply(self, value: Real) -> Real {
        value.saturating_add(self.absolute).saturating_mul(Real::ONE.saturating_add(self.relative))
    }

    pub(crate) fn is(self, shown: burgh::Modifier) -> bool {
        (self.absolute.to_num(), self.relative.to_num()) == (shown.absolute, shown.relative)
    }
}
