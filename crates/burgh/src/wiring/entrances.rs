//! The command and the query on entrances, and what becomes of those at a node that goes.

use alloc::vec::Vec;

use super::sources;
use super::thing::{Thing, as_thing};
use crate::api::error::{Error, at_most};
use crate::api::id::*;
use crate::api::{features, limits};
use crate::city::City;
use crate::store::Row;

/// # Queries on entrances
impl City {
    /// The nodes besides its own from which a park or building serves, in order.
    pub fn entrances(&self, thing: impl Into<Id>) -> Result<Vec<NodeId>, Error> {
        Ok(self
            .entrances_of(thing.into())?
            .iter()
            .map(|&node| self.network.nodes.id(node))
            .collect())
    }

    pub(crate) fn entrances_of(&self, id: Id) -> Result<&[Row<NodeId>], Error> {
        as_thing!(id, thing => thing.entrances(self))
    }

    /// All that has an entrance at a node, in the order of the ids.
    pub(crate) fn entered_at(&self, node: Row<NodeId>) -> Vec<Id> {
        if !features::COVERAGE.is_built {
            return Vec::new();
        }
        let (buildings, parks) = (&self.assets.buildings, &self.assets.parks);
        let buildings = buildings.entrances.at(node).map(|row| buildings.table.id(row).into());
        buildings.chain(parks.entrances.at(node).map(|row| parks.table.id(row).into())).collect()
    }
}

pub(super) fn set(city: &mut City, id: Id, nodes: &[NodeId]) -> Result<(), Error> {
    features::COVERAGE.require_if(true)?;
    at_most("entrances", nodes.len(), limits::ENTRANCES)?;
    let nodes = city.network.nodes.find_set(nodes)?;
    if city.entrances_of(id)? == nodes {
        return Ok(());
    }
    put(city, id, nodes)
}

fn put(city: &mut City, id: Id, nodes: Vec<Row<NodeId>>) -> Result<(), Error> {
    as_thing!(id, thing => {
        thing.set_entrances(city, nodes);
        Ok(())
    })?;
    sources::key_of(id).into_iter().for_each(|key| city.coverage.doubt(key));
    sources::changed(city, id);
    Ok(())
}

pub(super) fn close_all_at(city: &mut City, node: Row<NodeId>) -> Result<(), Error> {
    city.entered_at(node).into_iter().try_for_each(|id| {
        let others = city.entrances_of(id)?.iter().copied().filter(|&it| it != node).collect();
        put(city, id, others)
    })
}
