//! Upkeep: how parks decay and ask for work, when a request covers a road, and what a crew can do.
//!
//! ```
//! use burgh_maintenance::Upkeep;
//!
//! let (rules, pool) = (Upkeep::default(), 250);
//! let (mut maintenance, mut visits) = (pool, 0);
//! while rules.priority(pool, maintenance) <= 0 {
//!     maintenance = rules.decayed(maintenance, 0, visits);
//!     visits += 1;
//! }
//! assert_eq!(visits, 17);
//! ```
#![no_std]
#![forbid(unsafe_code)]

pub mod crew;
pub mod histogram;
pub mod neglect;
mod park;
mod request;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use burgh_num::Scalar;
pub use park::{MAX_POOL, Upkeep, loss_on_visit, visits_to_lose};
pub use request::{Claim, GROUPS, group};
