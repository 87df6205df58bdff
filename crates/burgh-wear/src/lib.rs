//! Road wear: lanes wear with time and traffic, and a road asks for work by its worst end.
//!
//! ```
//! use burgh_wear::{Ends, THRESHOLD, priority, road_wear, step, worn};
//!
//! let (mut lane, mut visits) = (0.0_f32, 0);
//! while priority(road_wear([(lane, Ends::BOTH)]), THRESHOLD) <= 0 {
//!     lane = worn(lane, step(0.5));
//!     visits += 1;
//! }
//! assert_eq!(visits, 36);
//! ```
//!
//! In fixed point, use [`I5F27`](burgh_num::I5F27): it is as fast as `f32` and does not drift.
#![no_std]
#![forbid(unsafe_code)]

mod lane;
mod road;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use burgh_num::Scalar;
pub use lane::{
    max_wear, native_step, repaired, step, traffic_wear, visits_until, wear_lanes, worn, worn_after,
};
pub use road::{Ends, THRESHOLD, alarm_wear, priority, road_wear, speed_factor};
