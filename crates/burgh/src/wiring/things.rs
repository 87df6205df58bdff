//! The commands that take an id of more than one kind.

use super::thing::{Thing, as_thing};
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::words::Status;
use crate::api::{limits, number};
use crate::assets::interface::Mend;
use crate::city::City;

pub(super) fn set_status(city: &mut City, id: Id, status: Status) -> Result<(), Error> {
    let old = as_thing!(id, thing => thing.status(city))?;
    require((old, status) != (Status::Preview, Status::Destroyed), reason::PREVIEW_DESTROYED)?;
    as_thing!(id, thing => thing.set_status(city, status))
}

pub(super) fn remove(city: &mut City, id: Id) -> Result<(), Error> {
    as_thing!(id, thing => thing.remove(city))
}

pub(super) fn set_node(city: &mut City, thing: Id, node: Option<NodeId>) -> Result<(), Error> {
    let new = city.network.nodes.find_if_given(node)?;
    if city.node_of(thing)? == new {
        return Ok(());
    }
    city.journal.post(|tick| Event::NodeChanged { tick, thing, node });
    as_thing!(thing, thing => {
        thing.set_node(city, new);
        Ok(())
    })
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
    let (assets, around) = city.assets_mut();
    assets.find(around, target)?;
    let amount =
        amount.map(|amount| number::within("amount", amount, 0.0, limits::NUMBER)).transpose()?;
    require(assets.site(around, target).status != Status::Preview, reason::PREVIEW_REPAIRED)?;
    assets.of_mut(target).mend(around, target.index(), amount.map_or(Mend::Whole, Mend::Amount));
    Ok(())
}
