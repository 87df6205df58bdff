//! The records of format 1, which every save still begins with. **They are frozen**: what is new goes
//! in an addition, in the `records.rs` of its folder.
//!
//! A record only puts its fields in place. What it refers to is checked once all are read.

mod catalog;
mod city;
mod crews;
mod searches;
mod table;
mod things;

use crate::city::City;
use crate::store::AnySection;

/// In the order of the file.
pub(super) static SECTIONS: &[&dyn AnySection<City>] = &[
    &city::CITY,
    &catalog::STATS,
    &catalog::OPTIONS,
    &catalog::POLICIES,
    &catalog::BUILDING_TYPES,
    &catalog::UPGRADE_TYPES,
    &catalog::PARK_TYPES,
    &catalog::LANE_TYPES,
    &catalog::DISTRICTS,
    &things::NODES,
    &things::UPGRADES,
    &things::BUILDINGS,
    &things::PARKS,
    &things::ROADS,
    &things::CITIZENS,
    &things::HOUSEHOLDS,
    &crews::DEPOTS,
    &crews::CREWS,
    &crews::REQUESTS,
    &searches::DISPATCH,
    &searches::SPREAD,
];
