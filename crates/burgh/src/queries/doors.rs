//! What holds at a door: the coverage of each service, the demand for it, and the local modifiers.

use burgh_num::Scalar;

use crate::api::Modifier;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::show;
use crate::city::City;
use crate::policy::definitions::show_modifier;
use crate::store::Row;

/// # Queries on doors
impl City {
    /// A service's coverage at a node, or where a household, building, park or depot stands. It is 0
    /// off the network, and while the coverage system is off.
    pub fn coverage_at(&self, thing: impl Into<Id>, service: ServiceId) -> Result<f64, Error> {
        let (node, service) =
            (self.door_of(thing.into())?, self.policies.catalog.services.find(service)?);
        Ok(self.coverage_in_force(node, service).to_f64())
    }

    /// A stat's modifier at the same places: the city's, then that of the node's district, then each
    /// service's effects by its coverage there, then each rule's. The place may also be a district, which has
    /// the first two. While the coverage system is off, services and the rules that read them add nothing.
    pub fn local_modifier(&self, thing: impl Into<Id>, stat: StatId) -> Result<Modifier, Error> {
        let place = thing.into();
        if place.kind() == Some(Kind::District) {
            let (district, stat) =
                (self.policies.districts.find(place)?, self.policies.catalog.stats.find(stat)?);
            return Ok(show_modifier(self.policies.modifier(Some(district), stat)));
        }
        let (node, stat) = (self.door_of(place)?, self.policies.catalog.stats.find(stat)?);
        Ok(show_modifier(self.modifier_at(node, stat)))
    }

    /// A modifier that no place's [`local_modifier`](Self::local_modifier) exceeds in either part. It looks at no
    /// place, so a system can roll its dice against this first, and look up only the few things that pass.
    pub fn highest_modifier(&self, stat: StatId) -> Result<Modifier, Error> {
        Ok(show_modifier(self.modifier_at_best(self.policies.catalog.stats.find(stat)?)))
    }

    /// The demand for a service at a node, or at the node of what stands there: by default, the people who live there.
    pub fn demand_at(&self, thing: impl Into<Id>, service: ServiceId) -> Result<f64, Error> {
        let (node, service) =
            (self.door_of(thing.into())?, self.policies.catalog.services.find(service)?);
        let sources = self.sources();
        Ok(node.map_or(0.0, |node| {
            show(self.coverage.demands.at(&self.ground(&sources), service, node))
        }))
    }

    /// The living members of the live households that are at no node. No service reaches them, and they are in no
    /// load. It reads every household.
    pub fn people_off_network(&self) -> u32 {
        self.people
            .households
            .values()
            .filter(|it| it.node.is_none())
            .map(|it| u32::from(it.people))
            .sum()
    }

    pub(super) fn door_of(&self, id: Id) -> Result<Option<Row<NodeId>>, Error> {
        match id.kind() {
            Some(Kind::Node) => self.network.nodes.find(id).map(Some),
            _ => self.node_of(id),
        }
    }
}
