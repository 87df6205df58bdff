//! The benchmark: one reference city and one host, played on Burgh and on its peers.
//! `docs/performance.md` has the method and the results.
#![cfg_attr(
    not(feature = "peers"),
    allow(dead_code, reason = "parts of the plan are for the peers")
)]

pub mod blueprint;
pub mod driver;
pub mod frames;
pub mod game_system;
pub mod growth;
pub mod hitches;
pub mod lives;
pub mod on_burgh;
pub mod stopwatch;

#[cfg(feature = "peers")]
mod components;
pub mod on_arrays;
#[cfg(feature = "peers")]
pub mod on_bevy;
#[cfg(feature = "peers")]
pub mod on_hecs;
mod plain_rules;
