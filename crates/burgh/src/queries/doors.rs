//! What holds at a door: the coverage of each service, and the modifiers that follow from it.

use burgh_num::Scalar;

use super::show::show_modifier;
use crate::api::Modifier;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::Number;
use crate::city::City;
use crate::policy::definitions::StatEffect;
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

    /// A stat's modifier at the same places: the city's, then that of the node's district, then while
    /// the coverage system is on, each service's effects by its coverage there. The place may also be a
    /// district, which has the first two.
    pub fn local_modifier(&self, thing: impl Into<Id>, stat: StatId) -> Result<Modifier, Error> {
        let place = thing.into();
        if place.kind() == Some(Kind::District) {
            let (district, stat) =
                (self.policies.districts.find(place)?, self.policies.catalog.stats.find(stat)?);
            return Ok(show_modifier(self.policies.modifier(Some(district), stat)));
        }
        let (node, stat) = (self.door_of(place)?, self.policies.catalog.stats.find(stat)?);
        let mut modifier = self.policies.modifier(self.network.district(node), stat);
        for (service, effect) in self.local_effects(stat) {
            modifier.add(effect.mode(), effect.amount(self.coverage_in_force(node, service).sat()));
        }
        Ok(show_modifier(modifier))
    }

    pub(super) fn door_of(&self, id: Id) -> Result<Option<Row<NodeId>>, Error> {
        match id.kind() {
            Some(Kind::Node) => self.network.nodes.find(id).map(Some),
            _ => self.node_of(id),
        }
    }

    pub(super) fn coverage_in_force(
        &self,
        node: Option<Row<NodeId>>,
        service: Row<ServiceId>,
    ) -> Number {
        node.map_or(Number::ZERO, |node| self.coverage.at(service, node))
    }

    /// What the services do to a stat.
    pub(super) fn local_effects(
        &self,
        stat: Row<StatId>,
    ) -> impl Iterator<Item = (Row<ServiceId>, &StatEffect)> {
        let services =
            self.policies.catalog.services.iter().filter(|_| self.rules.coverage.enabled);
        let effects = services
            .flat_map(|(row, service)| service.effects.iter().map(move |effect| (row, effect)));
        effects.filter(move |(_, effect)| effect.stat() == stat)
    }
}
