//! What follows the reading of any save: checking that its city can exist, and working out the caches.

use core::borrow::Borrow;

use crate::api::error::require;
use crate::api::id::Kind;
use crate::api::load_error::LoadError;
use crate::api::{features, limits};
use crate::city::City;
use crate::people::seekers::leanings;
use crate::store::*;
use crate::wiring::systems::missing_system;

/// Checks that every cell belongs to a thing that is there, and refers only to such things.
struct References<'a> {
    city: &'a City,
    loaded: Loaded,
}

type Referrer<'a> = &'a dyn Fn(u32, &mut dyn FnMut(Kind, u32)) -> bool;

impl References<'_> {
    /// `cell` gives the references of a row, and tells whether it is at its default.
    fn check(
        &self,
        section: &'static str,
        kind: Option<Kind>,
        rows: u32,
        cell: Referrer<'_>,
    ) -> Loaded {
        (0..rows).try_for_each(|row| {
            let mut are_there = true;
            let is_blank =
                cell(row, &mut |kind, index| are_there &= self.city.table(kind).is_present(index));
            match kind.is_none_or(|kind| self.city.table(kind).is_present(row)) {
                true => require(are_there, "it refers to something that is not there"),
                false => require(is_blank, "it belongs to nothing"),
            }
            .map_err(|cause| LoadError::Impossible { section, row, cause })
        })
    }
}

impl Visitor for References<'_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, [column, _]: [&C; 2]) {
        if self.loaded.is_ok() {
            let section = C::KIND.map_or(head.name, Kind::name);
            self.loaded = self.check(section, C::KIND, column.rows(), &|row, visit| {
                let cell = column.cell(row).inspect(|cell| cell.borrow().references(visit));
                cell.is_none_or(|cell| is_blank(cell.borrow()))
            });
        }
    }
}

/// The first half: all that requests and coverage build on.
pub(super) fn things(city: &mut City) -> Loaded {
    require(city.journal.tick <= limits::TICKS, "its tick is past the last one")
        .map_err(|cause| LoadError::Impossible { section: "city", row: 0, cause })?;
    missing_system(city).map_or(Ok(()), |system| Err(LoadError::MissingSystem { system }))?;
    let mut references = References { city, loaded: Ok(()) };
    City::visit([city; 2], 0, &mut references);
    references.loaded?;

    city.policies.complete()?;
    city.network.complete(|road| city.assets.roads.table[road].is_open())?;
    let leanings = leanings(city.seed, &city.rules.partner_search);
    city.registry().complete(leanings)?;
    let (assets, around) = city.assets_mut();
    assets.complete(around)?;
    let mut zoning = core::mem::take(&mut city.zoning);
    city.zoned().for_each(|(thing, district)| zoning.relocate(thing, None, district));
    city.zoning = zoning;
    Ok(())
}

/// The second half: requests, crews and coverage.
pub(super) fn work(city: &mut City) -> Loaded {
    city.works().complete()?;
    if !features::COVERAGE.is_built {
        return Ok(());
    }
    city.with_ground(|coverage, ground, _, around| {
        coverage.complete(ground, around.rules.coverage.enabled)
    })
}
