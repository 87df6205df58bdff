//! The check that every cache holds what it would if it were worked out anew.

#[cfg(test)]
mod tests;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::api::id::Id;
use crate::city::City;
use crate::store::{Checked, Stale, agree};

/// A fault in Burgh itself, found by [`City::check_invariants`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenInvariant {
    thing: Option<Id>,
    what: String,
}

impl fmt::Display for BrokenInvariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("broken invariant")?;
        self.thing.map_or(Ok(()), |thing| write!(f, " at {thing}"))?;
        write!(f, ": {}", self.what)
    }
}

impl core::error::Error for BrokenInvariant {}

impl City {
    /// Checks that everything refers to things that are there, and works out every cache anew to
    /// compare it with the one that commands and ticks have kept up.
    ///
    /// It is meant for tests, and costs a clone, two saves and a load.
    pub fn check_invariants(&self) -> Result<(), BrokenInvariant> {
        // A load checks all that a save holds, and a save holds no caches.
        let (broken, save) = (|what| BrokenInvariant { thing: None, what }, self.save());
        let mut fresh = City::load(&save).map_err(|error| broken(error.to_string()))?;
        if fresh.save() != save {
            let difference = self.diff(&fresh, 1).first().map(ToString::to_string);
            return Err(broken(alloc::format!(
                "a load changes {}",
                difference.as_deref().unwrap_or("the save")
            )));
        }
        check_caches(&mut self.clone(), &mut fresh)
            .map_err(|Stale { thing, what }| BrokenInvariant { thing, what: what.into() })
    }
}

/// Compares the caches in a copy of a city with those in that city freshly loaded. It may change both.
fn check_caches(city: &mut City, fresh: &mut City) -> Checked {
    let is_zoned = city
        .policies
        .districts
        .iter()
        .all(|(row, _)| city.zoning.list(row) == fresh.zoning.list(row));
    agree("the list of a district is out of date", is_zoned)?;
    city.game.columns.check(&fresh.game.columns, |kind| city.table(kind).rows())?;
    city.people.check(&fresh.people, &city.network)?;
    city.assets.check(&fresh.assets, city.around())?;
    city.network.check_caches(&fresh.network)?;
    city.policies.changed |= city.assets.buildings.changed;
    let amounts: Vec<_> = city.assets.buildings.amounts().copied().collect();
    city.policies.check(&fresh.policies, &amounts)?;
    city.works().check(&mut fresh.works())?;
    city.with_ground(|coverage, ground, _, around| {
        coverage.check(&mut fresh.coverage, ground, around.rules.coverage.enabled)
    })
}
