//! Random commands for tests. With the feature `proptest`, also strategies for settings,
//! definitions, commands and whole cities.
//!
//! What a seed gives may change from one release to the next.

mod columns;
mod commands;
mod content;
mod draw;
#[cfg(feature = "proptest")]
mod for_proptest;
mod plans;

#[cfg(feature = "proptest")]
pub use for_proptest::*;
pub use plans::Plan;
