//! Services at doors, and the local modifiers that follow from them.

use std::collections::BTreeMap;

use burgh::*;

use super::numbers::{Pair, Real, real};
use super::{Model, typed};
use crate::doors::{Offer, assert_doors_have, weight};

impl Model {
    /// Panics unless a copy of the city, once it has caught up with coverage on, has at each door
    /// what the formula gives. Only the lengths of the roads are the city's.
    pub fn assert_doors(&self, city: &City) {
        let (mut model, mut city, mut settings) = (self.clone(), city.clone(), self.settings);
        settings.coverage.enabled = true;
        for command in [Command::SetSettings { settings }, Command::CatchUp {}] {
            model.follow(&command, &city.apply(command.clone()));
        }
        for service in city.all::<ServiceId>() {
            assert_doors_have(&city, service, &model.offers(service), &model.demand(service));
        }
        let homeless =
            model.households.ids_where(|it| it.def.status == Status::Live && it.def.node.is_none());
        assert_eq!(
            city.people_off_network() as usize,
            homeless.into_iter().flat_map(|id| model.living(id)).count()
        );
        for (node, stat) in
            city.nodes().flat_map(|node| city.all::<StatId>().map(move |stat| (node, stat)))
        {
            let pair = model.local_pair(Some(node), stat, &city);
            assert!(
                pair.is(city.local_modifier(node, stat).unwrap()),
                "{stat} at {node} is not {pair:?}"
            );
        }
    }

    fn offers(&self, service: ServiceId) -> Vec<Offer> {
        let parks = self
            .parks
            .iter()
            .filter(|(_, it)| it.def.status == Status::Live && service == ServiceId::PARKS);
        let parks = parks.filter_map(|(&source, park)| {
            let [range, capacity, magnitude] = park.coverage?.map(Real::to_num);
            Some(Offer {
                source,
                starts: self.starts(source, park.def.node),
                range,
                capacity: Some(capacity),
                magnitude,
            })
        });
        let stat = self.names.find(service).and_then(|name| self.find_named(Kind::Stat, name));
        let buildings = self.buildings.iter().filter(|(_, it)| it.def.status == Status::Live);
        let buildings = buildings.filter_map(|(&source, building)| {
            let gifts = &self.building_types[building.def.building_type].coverage;
            let gift = gifts.iter().find(|gift| gift.service == service)?;
            let district = self.district_at(building.def.node);
            let modifier = stat.map_or_else(Pair::default, |stat| self.pair(district, typed(stat)));
            let magnitude =
                modifier.apply(real(gift.magnitude)).to_num::<f64>() * self.efficiency(building);
            Some(Offer {
                source,
                starts: self.starts(source, building.def.node),
                range: real(gift.range).to_num(),
                capacity: gift.capacity.map(|it| real(it).to_num()),
                magnitude,
            })
        });
        parks.chain(buildings).collect()
    }

    fn living(&self, household: Id) -> impl Iterator<Item = CitizenDef> {
        self.members(household).filter(|it| it.status == Status::Live && !it.dead)
    }

    fn demand(&self, service: ServiceId) -> BTreeMap<NodeId, f64> {
        let (demand, mut at_nodes) = (self.services[service].demand, BTreeMap::new());
        let column = demand.and_then(|it| it.column).map(|it| &self.columns[it].cells);
        let cell = |id| {
            column.map(|cells| cells.get(id).map_or(0.0, |it| it.real().to_num::<f64>().max(0.0)))
        };
        for id in self.nodes.keys() {
            at_nodes.insert(typed(*id), cell(id).unwrap_or(0.0));
        }
        for (id, household) in self.households.iter().filter(|it| it.1.def.status == Status::Live) {
            let by_age =
                || self.living(*id).map(|it| real(weight(demand, it.age)).to_num::<f64>()).sum();
            household.def.node.inspect(|&node| {
                *at_nodes.entry(node).or_default() += cell(id).unwrap_or_else(by_age)
            });
        }
        at_nodes
    }

    fn starts(&self, source: Id, node: Option<NodeId>) -> Vec<NodeId> {
        self.entrances.find(source).into_iter().flatten().copied().chain(node).collect()
    }
}
