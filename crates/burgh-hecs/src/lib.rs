//! Burgh for a host that has its own [`hecs::World`]. Each part serves without the others:
//!
//! - [`slices`] spreads your slow systems over frames, as the city does its own.
//! - [`Links`] ties your entities to a city's things, and keeps the two in step.
//! - [`Game`] rolls back, saves and loads your world, with its slices, its links and the city.
//!
//! ```
//! use burgh_hecs::{Links, burgh::City, hecs::World};
//!
//! let (mut world, mut city, mut links) = (World::new(), City::new(7), Links::new());
//! let (lamp, corner) = (world.spawn(("lamp",)), city.add_node(0.0, 0.0)?);
//! links.link(&mut world, lamp, corner)?;
//!
//! world.despawn(lamp)?;
//! links.sync(&mut world, &mut city);
//! assert!(!city.contains(corner));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod city_id;
mod components;
mod error;
mod game;
mod links;
mod save;
pub mod slices;
mod world_copy;

pub use burgh;
pub use hecs;

pub use crate::city_id::CityId;
pub use crate::error::GameError;
pub use crate::game::{Game, GameSnapshot};
pub use crate::links::{Change, LinkedSnapshot, Links};
