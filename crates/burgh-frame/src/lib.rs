//! When slow systems run: days, intervals, and the *update frames* that spread a system's things
//! over sixteen slices.
//!
//! ```
//! use burgh_frame::{Schedule, Slices, TICKS_PER_DAY};
//!
//! let mut roads = Slices::default();
//! let slice = roads.join();
//!
//! let wear = Schedule::ROAD_WEAR;
//! let visits = (0..TICKS_PER_DAY).filter(|&tick| wear.fires(tick) && wear.slice(tick) == slice);
//! assert_eq!(visits.count(), 16);
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod flags;
mod schedule;
mod slices;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use flags::for_each_set;
pub use schedule::{Schedule, TICKS_PER_DAY};
pub use slices::{SLICES, Slices};
