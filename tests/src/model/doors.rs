//! Services at doors, and the local modifiers that follow from them.

use std::collections::BTreeMap;

use burgh::*;

use super::numbers::{Pair, Real, lerp, real};
use super::{Model, typed};
use crate::plain::{Offer, assert_doors_have};

impl Model {
    /// Panics unless a copy of the city, once it has caught up with coverage on, has at each door
    /// what the formula gives. Only the lengths of the roads are the city's.
    pub fn assert_doors(&self, city: &City) {
        let (mut model, mut city, mut settings) = (self.clone(), city.clone(), self.settings);
        settings.coverage.enabled = true;
        for command in [Command::SetSettings { settings }, Command::CatchUp {}] {
            model.follow(&command, &city.apply(command.clone()));
        }
        let mut people = BTreeMap::new();
        for (&id, household) in model.households.iter() {
            let living = model.members(id).filter(|it| it.status == Status::Live && !it.dead);
            if let (Status::Live, Some(node)) = (household.def.status, household.def.node) {
                *people.entry(node).or_default() += living.count() as u32;
            }
        }
        for service in city.all::<ServiceId>() {
            assert_doors_have(&city, service, &model.offers(service), &people);
        }
        for (node, stat) in
            city.nodes().flat_map(|node| city.all::<StatId>().map(move |stat| (node, stat)))
        {
            let pair =
                model.local_pair(node, stat, |service| city.coverage_at(node, service).unwrap());
            assert!(
                pair.is(city.local_modifier(node, stat).unwrap()),
                "{stat} at {node} is not {pair:?}"
            );
        }
    }

    fn offers(&self, service: ServiceId) -> Vec<Offer> {
        let parks = self
            .parks
            .values()
            .filter(|it| it.def.status == Status::Live && service == ServiceId::PARKS);
        let parks = parks.filter_map(|park| {
            let [range, capacity, magnitude] = park.coverage?.map(Real::to_num);
            Some(Offer { node: park.def.node?, range, capacity: Some(capacity), magnitude })
        });
        let stat = self.names.find(service).and_then(|name| self.find_named(Kind::Stat, name));
        let buildings = self.buildings.values().filter(|it| it.def.status == Status::Live);
        let buildings = buildings.filter_map(|building| {
            let gifts = &self.building_types[building.def.building_type].coverage;
            let gift = gifts.iter().find(|gift| gift.service == service)?;
            let district = self.district_at(building.def.node);
            let modifier = stat.map_or_else(Pair::default, |stat| self.pair(district, typed(stat)));
            let magnitude =
                modifier.apply(real(gift.magnitude)).to_num::<f64>() * self.efficiency(building);
            Some(Offer {
                node: building.def.node?,
                range: gift.range,
                capacity: gift.capacity,
                magnitude,
            })
        });
        parks.chain(buildings).collect()
    }

    fn local_pair(&self, node: NodeId, stat: StatId, coverage: impl Fn(ServiceId) -> f64) -> Pair {
        let mut pair = self.pair(self.nodes[node].district, stat);
        for (&service, def) in self.services.iter() {
            for effect in def.effects.iter().filter(|effect| effect.stat == stat) {
                let t = real(coverage(typed(service)).clamp(0.0, 1.0));
                pair.add(effect.mode, lerp(real(effect.lo), real(effect.hi), t));
            }
        }
        pair
    }
}
