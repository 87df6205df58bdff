//! Modifier stacking: how policies and buildings change a stat.
//!
//! ```
//! use burgh_modifier::{Mode, Modifier};
//!
//! let mut land_value = Modifier::<f32>::NONE;
//! land_value.add(Mode::Absolute, 5.0);
//! land_value.add(Mode::Relative, 0.1);
//! land_value.add(Mode::Relative, 0.1); // Sources compound: 21%, not 20%.
//! assert!((land_value.apply(100.0) - 127.05).abs() < 1e-4);
//! ```
//!
//! An [`Effect`] gives its amount from a range, by a policy's [`slider_position`] or a building's
//! [`efficiency`]. [`Effects`] adds a building's upgrades to its own effects, and a [`curve`] turns
//! any reading into an amount. All of it works on `f32` and on fixed point, with no allocator.
#![no_std]
#![forbid(unsafe_code)]

mod curve;
mod effect;
mod modifier;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use burgh_num::Scalar;
pub use curve::curve;
pub use effect::{Effect, Effects, MergeError, efficiency, slider_position};
pub use modifier::{Mode, Modifier};
