//! The rules of households: wealth support, who looks for a partner, and who suits whom.
//!
//! ```
//! use burgh_household::{Floor, supported};
//!
//! // Money −200 and goods 150 are topped up to a wealth of 1,000.
//! assert_eq!(supported(-200, Floor::new(150, 1000)), 850);
//! assert_eq!(supported(5000, Floor::new(150, 1000)), 5000);
//! ```
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "proptest")]
extern crate std;

mod matching;
mod partner;
#[cfg(feature = "proptest")]
pub mod strategies;
mod wealth;

pub use burgh_num::{Chance, Dice, Scalar};
pub use matching::{Profile, next_couple, pooled};
pub use partner::{Leanings, Wants, is_single, search, search_by, search_dice};
pub use wealth::{Floor, Ration, support, supported};
