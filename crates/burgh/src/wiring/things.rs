//! The commands that take an id of more than one kind.

use alloc::vec::Vec;

use super::calls;
use super::thing::{Thing, as_thing};
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::words::Status;
use crate::api::{limits, number};
use crate::assets::interface::Mend;
use crate::city::City;
use crate::store::Row;

pub(super) fn set_status(city: &mut City, id: Id, status: Status) -> Result<(), Error> {
    let old = as_thing!(id, thing => thing.status(city))?;
    require((old, status) != (Status::Preview, Status::Destroyed), reason::PREVIEW_DESTROYED)?;
    as_thing!(id, thing => thing.set_status(city, status))
}

pub(super) fn remove(city: &mut City, id: Id) -> Result<(), Error> {
    let node = city.has_calls().then(|| city.node_of(id).ok()).flatten().flatten();
    as_thing!(id, thing => thing.remove(city))?;
    calls::follow_at(city, node);
    Ok(())
}

pub(super) fn remove_unused(city: &mut City, id: Id) -> Result<(), Error> {
    let part = match id.kind() {
        Some(Kind::Household) => city.members(HouseholdId::of(id))?.next().map(Id::from),
        Some(Kind::Building) => {
            city.building(BuildingId::of(id))?.upgrades.first().copied().map(Id::from)
        }
        _ => None,
    };
    match part.or_else(|| city.placed_in(id).into_iter().chain(city.entered_from(id)).next()) {
        Some(by) => Err(Error::InUse { id, by }),
        None => remove(city, id),
    }
}

impl City {
    /// What has an entrance at a place, if that is a node.
    pub(super) fn entered_from(&self, place: Id) -> Vec<Id> {
        self.network.nodes.find(place).map_or(Vec::new(), |node| self.entered_at(node))
    }

    /// What stands or ends at a node, or was given a district or is kept to it.
    pub(super) fn placed_in(&self, place: Id) -> Vec<Id> {
        match place.kind().filter(|_| self.contains(place)) {
            Some(Kind::Node) => {
                let (row, roads) = (Row::new(place.index()), &self.assets.roads.table);
                let mut things = self.standing_at(row);
                things.extend(
                    self.network.all_ways(row).iter().map(|way| Id::from(roads.id(way.road()))),
                );
                things
            }
            Some(Kind::District) => {
                let (row, depots) = (Row::new(place.index()), &self.upkeep.depots);
                let listed = self
                    .zoning
                    .list(row)
                    .into_iter()
                    .filter_map(|(kind, index)| self.table(kind).at(index));
                let kept = self.upkeep.depots_kept_to(row);
                listed.chain(kept.into_iter().map(|depot| depots.id(depot).into())).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn set_node(city: &mut City, thing: Id, node: Option<NodeId>) -> Result<(), Error> {
    let (new, old) = (city.network.nodes.find_if_given(node)?, city.node_of(thing)?);
    if old == new {
        return Ok(());
    }
    city.journal.post(|tick| Event::NodeChanged { tick, thing, node });
    as_thing!(thing, thing => {
        thing.set_node(city, new);
        Ok(())
    })?;
    calls::follow_at(city, old);
    Ok(())
}

pub(super) fn set_efficiency(city: &mut City, id: Id, factors: &[f64]) -> Result<(), Error> {
    let efficiency = number::efficiency(factors)?;
    as_thing!(id, thing => thing.set_efficiency(city, efficiency))
}

pub(super) fn set_maintained(city: &mut City, thing: Id, maintained: bool) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    assets.find(around, thing)?;
    assets.of_mut(thing).set_maintained(around, thing.index(), maintained);
    if !maintained {
        city.works().call_off(thing);
    }
    Ok(())
}

pub(super) fn set_maintenance(city: &mut City, thing: Id, maintenance: u32) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    assets.find(around, thing)?;
    assets.of_mut(thing).set_maintenance(around, thing.index(), maintenance)
}

pub(super) fn repair(city: &mut City, target: Id, amount: Option<f64>) -> Result<(), Error> {
    let is_called = city.is_called(target);
    let (assets, around) = city.assets_mut();
    let decays = assets.find(around, target).map(|()| true);
    let decays = decays.or_else(|error| if is_called { Ok(false) } else { Err(error) })?;
    let amount =
        amount.map(|amount| number::within("amount", amount, 0.0, limits::NUMBER)).transpose()?;
    if !decays {
        return Ok(());
    }
    require(assets.site(around, target).status != Status::Preview, reason::PREVIEW_REPAIRED)?;
    assets.of_mut(target).mend(around, target.index(), amount.map_or(Mend::Whole, Mend::Amount));
    Ok(())
}
