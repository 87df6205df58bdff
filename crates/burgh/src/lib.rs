//! A city's slow machinery as a state machine: **commands in, step, events and queries out.**
//!
//! ```
//! use burgh::{City, Event, EventKind, LaneDef, LaneTypeDef, RoadDef, TICKS_PER_DAY};
//!
//! let mut city = City::new(7);
//! city.subscribe(&[EventKind::RequestOpened]);
//! let asphalt = city.define_lane_type(LaneTypeDef::default())?;
//! let road = city.add_road(RoadDef::new([LaneDef::new(asphalt); 2]))?;
//!
//! city.advance(3 * TICKS_PER_DAY);
//! for event in city.take_events() {
//!     if let Event::RequestOpened { request, target, .. } = event {
//!         city.repair(target, None)?;
//!         city.close_request(request)?;
//!     }
//! }
//! assert_eq!(city.road(road)?.start_wear, 0.0);
//! # Ok::<(), burgh::Error>(())
//! ```
//!
//! Its goals, in order:
//!
//! 1. **The same bits everywhere.** State is in fixed point; `f64` appears only in what goes in and
//!    comes out. See [`City::hash`], [`City::save`], [`City::diff`] and [`Replay`].
//! 2. **A tick cannot fail.** Each [`Command`] is checked when it is given, and refused whole.
//! 3. **Speed**, for a million citizens in a sliver of a frame.
//! 4. **Nothing asked of the host**: no clock, I/O, threads or callbacks. With
//!    `default-features = false` it needs only `alloc`; add the feature `full` for every system.
//!
//! It is not a traffic or an economy simulation: vehicles and money come from the host. For one
//! formula without a city, take `burgh-modifier`, `burgh-wear` or another of the formula crates.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// In layers: each imports only those above it, which `cargo xtask tidy` checks.
mod api;

mod store;

mod game;

mod policy;

mod streets;

mod people;

mod assets;

mod upkeep;

mod coverage;

mod city;

mod wiring;

mod save;

mod frame;

mod queries;

pub mod links;

#[cfg(feature = "plans")]
pub mod strategies;

pub use api::changes::*;
pub use api::columns::*;
pub use api::content::*;
pub use api::error::{BatchError, Error};
pub use api::event::{Event, EventKind};
pub use api::explanations::*;
pub use api::id::*;
pub use api::limits;
pub use api::load_error::LoadError;
pub use api::services::*;
pub use api::settings::*;
pub use api::ties::*;
pub use api::words::*;
pub use api::{assets::*, calls::*, people::*, places::*, totals::*, trades::*, upkeep::*};
pub use burgh_frame::{Schedule, TICKS_PER_DAY};
pub use burgh_num::Dice;
pub use city::City;
pub use frame::chunk::{CellType, Chunk, Real};
pub use frame::order::{Made, Order};
pub use frame::playback::{Desync, Playback};
pub use frame::replay::Replay;
pub use frame::snapshot::Snapshot;
pub use frame::undo::Undoable;
pub use save::diff::Difference;
pub use save::invariants::BrokenInvariant;
pub use wiring::commands::Command;
pub use wiring::declare_commands::Outcome;
pub use wiring::systems::systems;
