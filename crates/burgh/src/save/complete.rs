//! What follows the reading of any save: checking that its city can exist, and working out the caches.

use core::cell::{Cell, OnceCell};

use super::walk::{AnyColumn, Use, each_column};
use crate::api::error::{Error, require};
use crate::api::id::Kind;
use crate::api::load_error::LoadError;
use crate::api::{features, limits};
use crate::city::City;
use crate::people::seekers::leanings;
use crate::store::*;
use crate::wiring::systems::missing_system;

/// Checks that every cell belongs to a thing that is there, and refers only to such things.
fn check_references(city: &City, column: &AnyColumn<'_>) -> Loaded {
    let section = column.kind.map_or(column.head.name, Kind::name);
    let (own, current, fault) =
        (column.kind.map(|kind| city.table(kind)), Cell::new(None), OnceCell::new());
    let check_row = &mut |row, is_blank: bool| {
        current.set(own.is_none_or(|it| it.is_present(row)).then_some(row));
        if current.get().is_none() && !is_blank {
            _ = fault.set((row, "it belongs to nothing"));
        }
    };
    let check_reference = &mut |kind, index| {
        if let Some(row) = current.get().filter(|_| !city.table(kind).is_present(index)) {
            _ = fault.set((row, "it refers to something that is not there"));
        }
    };
    column.cells.visit(0..column.rows, Use::References(check_row, check_reference));
    fault.into_inner().map_or(Ok(()), |(row, reason)| {
        Err(LoadError::Impossible { section, row, cause: Error::from_reason(reason) })
    })
}

/// The first half: all that requests and coverage build on.
pub(super) fn things(city: &mut City) -> Loaded {
    require(city.journal.tick <= limits::TICKS, "its tick is past the last one")
        .map_err(|cause| LoadError::Impossible { section: "city", row: 0, cause })?;
    missing_system(city).map_or(Ok(()), |system| Err(LoadError::MissingSystem { system }))?;
    let mut loaded = Ok(());
    each_column(city, &mut |column| {
        if loaded.is_ok() {
            loaded = check_references(city, column)
        }
    });
    loaded?;

    city.policies.complete()?;
    if features::COLUMNS.is_built {
        city.game.columns.complete(&city.policies.catalog.columns)?;
        (city.policies.catalog.check_columns(&city.game.columns))
            .map_err(|cause| LoadError::Impossible { section: "column", row: 0, cause })?;
    }
    if features::UNDO.is_built {
        city.complete_successors()?;
    }
    city.network.complete(|road, link| city.assets.roads.opened(road, link))?;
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
    if features::CREWS.is_built {
        city.validate_calls()?;
    }
    if !features::COVERAGE.is_built {
        return Ok(());
    }
    city.with_ground(|coverage, ground, _, around| {
        coverage.complete(ground, around.rules.coverage.enabled)
    })
}
