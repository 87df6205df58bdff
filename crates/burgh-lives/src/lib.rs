//! People who age, are born, move and die.
//!
//! ```
//! use burgh::{City, HouseholdDef, TICKS_PER_DAY};
//! use burgh_lives::{Lives, LivesSettings};
//!
//! let mut city = City::new(7);
//! let lives = Lives::start(&mut city, &LivesSettings::default())?;
//! let families = lives.families(&city)?.take(100);
//! lives.add_families(&mut city, families.map(|family| (HouseholdDef::default(), family)))?;
//! // Ten years, of twelve days each.
//! lives.advance(&mut city, 120 * TICKS_PER_DAY, |_, event| println!("{event:?}"))?;
//! assert!(lives.totals(&city)?.births > 0);
//! # Ok::<(), burgh::Error>(())
//! ```
//!
//! This crate has only Burgh's public API to go on, and so is the model for a system of one's own. All its state
//! is in columns (`columns.rs`), which is all that saves, hashes and rollback need. A sliced system finds those to
//! whom something may happen (`sieve.rs`), ordinary commands make it happen (`visit.rs`), and every roll is keyed.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod arrivals;
mod columns;
mod enrolment;
mod events;
mod firing;
mod homes;
mod kin;
mod queries;
mod settings;
mod sieve;
mod start;
mod town;
mod visit;

pub use burgh_demography::{Family, Person};

pub use crate::columns::Lives;
pub use crate::events::{LifeEvent, LifeEventKind};
pub use crate::queries::{Census, LifeExplanation, LivesTotals, Odds};
pub use crate::settings::LivesSettings;
pub use crate::town::STATS;
