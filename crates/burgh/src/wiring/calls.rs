//! Commands on calls, and how a call follows the thing that it was opened at.

use alloc::vec::Vec;

use super::thing::{Thing, as_thing};
use crate::api::error::{Error, reason, require};
use crate::api::id::*;
use crate::api::words::Status;
use crate::api::{features, number};
use crate::city::City;
use crate::store::{Loaded, Row};
use crate::upkeep::calls::End;

/// A build without crews has no calls, and saying so lets the linker drop what follows.
fn find(city: &City, request: RequestId) -> Result<Row<RequestId>, Error> {
    city.upkeep.find_call(request).and_then(|row| features::CREWS.require_if(true).map(|()| row))
}

impl City {
    /// The node of a call at this target.
    fn place_of(&self, target: Id) -> Result<Row<NodeId>, Error> {
        if target.kind() == Some(Kind::Node) {
            return self.network.nodes.find(target);
        }
        let node = self.node_of(target).map_err(|error| match error {
            Error::WrongKind { id, .. } => {
                Error::WrongKind { id, expected: "node, or thing that stands at one" }
            }
            other => other,
        })?;
        node.ok_or(Error::from_reason(reason::NO_NODE))
    }

    /// In order.
    pub(super) fn calls_at(&self, node: Row<NodeId>) -> Vec<Row<RequestId>> {
        if self.has_calls() { self.upkeep.calls_at.sorted(node) } else { Vec::new() }
    }

    pub(super) fn is_called(&self, target: Id) -> bool {
        let is_its = |row: &Row<RequestId>| self.upkeep.requests[*row].target() == target;
        self.has_calls()
            && self.place_of(target).is_ok_and(|node| self.calls_at(node).iter().any(is_its))
    }

    #[inline]
    pub(super) fn has_calls(&self) -> bool {
        features::CREWS.is_built && self.upkeep.open_calls > 0
    }

    /// Checks that each call in a save is where its target stands.
    pub(crate) fn validate_calls(&self) -> Loaded {
        self.upkeep.requests.validate(|row, request| {
            let is_there = || self.place_of(request.target()).ok() == self.upkeep.node_of_call(row);
            require(!request.work.is_call() || is_there(), "it is not where its target is")
        })
    }
}

pub(super) fn open(city: &mut City, target: Id, call_type: CallTypeId) -> Result<RequestId, Error> {
    features::CREWS.require_if(true)?;
    let (call_type, node) =
        (city.policies.catalog.call_types.find(call_type)?, city.place_of(target)?);
    let status = as_thing!(target, thing => thing.status(city));
    require(status != Ok(Status::Preview), reason::PREVIEW_CALLED)?;
    city.works().open_call(call_type, target, node)
}

pub(super) fn set_priority(
    city: &mut City,
    request: RequestId,
    priority: u32,
) -> Result<(), Error> {
    let (row, priority) = (find(city, request)?, number::count("priority", priority, 100)?);
    city.upkeep.set_call_priority(row, priority as u8);
    Ok(())
}

pub(super) fn cancel(city: &mut City, request: RequestId) -> Result<(), Error> {
    find(city, request).map(|row| city.works().close_as(row, End::Cancelled))
}

pub(super) fn report_arrival(city: &mut City, request: RequestId) -> Result<(), Error> {
    let tick = city.journal.tick;
    find(city, request).map(|row| city.works().reach_call(row, None, tick))
}

/// Puts a call where its target stands now. If that is nowhere, it is cancelled.
fn follow(city: &mut City, row: Row<RequestId>) {
    match city.place_of(city.upkeep.requests[row].target()) {
        Ok(node) => city.works().place_call(row, node),
        Err(_) => city.works().close_as(row, End::Cancelled),
    }
}

/// Something has left a node, or the node is in another district.
pub(super) fn follow_at(city: &mut City, node: Option<Row<NodeId>>) {
    node.map_or(Vec::new(), |node| city.calls_at(node))
        .into_iter()
        .for_each(|row| follow(city, row));
}

/// Some type of call has another trade.
pub(super) fn follow_types(city: &mut City) {
    if city.has_calls() {
        let calls = city.upkeep.requests.select(|request| request.work.is_call());
        calls.into_iter().for_each(|row| follow(city, row));
    }
}

/// A node is about to go.
pub(super) fn cancel_at(city: &mut City, node: Row<NodeId>) {
    city.calls_at(node).into_iter().for_each(|row| city.works().close_as(row, End::Cancelled));
}
