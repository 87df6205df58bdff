//! The numbers under Burgh's formulas: one [`Scalar`] trait for `f32` and fixed point, and
//! [`Dice`] for random draws that no order of evaluation can change.
//!
//! ```
//! use burgh_num::{I32F32, Scalar};
//!
//! fn halfway<S: Scalar>(from: S, to: S) -> S {
//!     from.lerp(to, S::ratio(1, 2))
//! }
//!
//! assert_eq!(halfway(2.0_f32, 5.0), 3.5);
//! assert_eq!(halfway(I32F32::from_int(2), I32F32::from_int(5)), 3.5);
//! assert_eq!(f32::MAX.plus(f32::MAX), f32::MAX); // Nothing wraps, panics or becomes infinite.
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod dice;
mod scalar;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use dice::{Chance, Dice, Draws};
pub use fixed::types::{I5F27, I16F16, I32F32};
pub use scalar::Scalar;

/// The straight distance between two points, rounded down and stopping at `u32::MAX`.
#[inline]
pub fn distance(from: [i32; 2], to: [i32; 2]) -> u32 {
    let square = |axis: usize| u64::from(from[axis].abs_diff(to[axis])).pow(2);
    let sum = square(0).saturating_add(square(1));
    // A float's root takes a few cycles, and up to 2⁵² it rounds down to the same whole number. A chip has no such
    // instruction.
    if sum < 1 << 52 && !cfg!(target_os = "none") {
        return libm::sqrt(sum.cast_signed() as f64) as u32;
    }
    sum.isqrt() as u32
}
