//! What a source gives its neighbourhood: coverage that steps down with neglect, falls with distance
//! and thins in a crowd, which is weighed by the same falloff.
//!
//! ```
//! use burgh_coverage::{Coverage, Steps};
//!
//! let (steps, pool) = (Steps::<f32>::default(), 250);
//! let designed = Coverage::new(500.0, 800.0, 1.0);
//!
//! let kept = steps.scale(designed, steps.step(pool, 150));
//! assert_eq!((kept.range(), kept.magnitude()), (525.0, 1.1));
//!
//! // Halfway to the edge of its range, under a load of twice its capacity.
//! assert_eq!(kept.at_door(262.5, 1600), 0.275);
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod coverage;
mod load;
mod slope;
mod steps;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use burgh_num::Scalar;
pub use coverage::Coverage;
pub use load::Load;
pub use slope::Slope;
pub use steps::Steps;
