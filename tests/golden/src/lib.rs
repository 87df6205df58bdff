//! What every target must compute to the same bits. `cargo xtask cross` runs it on each.
#![no_std]

#[cfg(feature = "small")]
extern crate alloc;

#[cfg(feature = "town")]
mod content;
mod formulas;
#[cfg(feature = "town")]
mod frame;
#[cfg(feature = "town")]
mod game;
#[cfg(feature = "small")]
mod luck;
#[cfg(feature = "small")]
pub mod small;
#[cfg(feature = "town")]
pub mod town;
#[cfg(feature = "town")]
mod village;

pub use formulas::formula_hash;
