//! The arithmetic of lives: life tables, births over a mother's age, and the families of a steady population.
//!
//! ```
//! use burgh_demography::LifeTable;
//!
//! // Half die in their first year, and the rest in their second.
//! let table = LifeTable::new(&[0.5, 1.0]).unwrap();
//! assert_eq!(table.life_expectancy(), 1.0);
//! ```
//!
//! It uses only the `f64` operations that give the same bits everywhere, and `libm`.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "proptest")]
extern crate std;

mod births;
mod life_table;
mod steady;
#[cfg(feature = "proptest")]
pub mod strategies;
mod window;

pub use births::{BEARING_YEARS, share_of_births};
pub use life_table::{LifeTable, MOST_YEARS, gompertz_makeham};
pub use steady::{Family, Person, SteadyPopulation};
pub use window::Window;
