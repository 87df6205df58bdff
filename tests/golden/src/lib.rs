//! What every target must compute to the same bits. `cargo xtask cross` runs it on each.
#![no_std]

#[cfg(feature = "town")]
extern crate alloc;

#[cfg(feature = "town")]
mod content;
mod formulas;
#[cfg(feature = "town")]
mod frame;
#[cfg(feature = "town")]
mod luck;
#[cfg(feature = "town")]
pub mod town;

pub use formulas::formula_hash;
