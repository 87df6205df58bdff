//! Why a door has the coverage that it has, and a source its load.

use alloc::vec::Vec;

use burgh_coverage::{Load, Slope};
use burgh_num::Scalar;

use crate::api::error::Error;
use crate::api::explanations::*;
use crate::api::id::*;
use crate::api::number::{Number, show, show_metres};
use crate::city::City;
use crate::coverage::demand::{slope, weighed};
use crate::coverage::ground::{self, Ground, SourceKey, Sources};
use crate::policy::definitions::{Offer, show_capacity};
use crate::store::{Row, sort};
use crate::streets::frontier::Reached;
use crate::streets::repair::{Kept, Repair};
use crate::wiring::sources::{key_of, source_of};

/// The share of an offer that is left at so many centimetres.
fn falloff(ground: &Ground<'_>, offer: Offer, centimetres: u32) -> f64 {
    show(
        slope(Number::ONE, ground.services[offer.service].falloff, offer.reach.range())
            .at(centimetres),
    )
}

impl City {
    /// The load on one offer of a source, as it is now. `visit` gets each door in range, with its demand.
    fn sum_load(
        &self,
        ground: &Ground<'_>,
        repair: &mut Repair,
        source: (Row<SourceKey>, &ground::Source<'_>),
        offer: Offer,
        visit: &mut dyn FnMut(Reached, Number),
    ) -> Number {
        let mut load = Load::default();
        let doors = self.coverage.doors_of(ground, repair, source, offer);
        for door in doors.within(Slope::limit_of(offer.reach.range())) {
            let demand = self.coverage.demands.at(ground, offer.service, door.node);
            load.add(demand, door.distance);
            visit(door, demand);
        }
        weighed(load, ground.services[offer.service].falloff, offer.reach.range())
    }

    /// Why a park or building has the load that it has, of one service: the demand at each door in its range,
    /// weighed by the falloff. It is empty if it gives none of that service.
    pub fn explain_load(
        &self,
        source: impl Into<Id>,
        service: ServiceId,
    ) -> Result<LoadExplanation, Error> {
        self.load_with_doors(source.into(), service, true)
    }

    /// That load alone. Like the explanation it is worked out now, which may take a search of the streets.
    pub fn load_on(&self, source: impl Into<Id>, service: ServiceId) -> Result<f64, Error> {
        Ok(self.load_with_doors(source.into(), service, false)?.load)
    }

    fn load_with_doors(
        &self,
        id: Id,
        service: ServiceId,
        lists_doors: bool,
    ) -> Result<LoadExplanation, Error> {
        let (service, sources) = (self.policies.catalog.services.find(service)?, self.sources());
        // It refuses all but parks and buildings that are there.
        self.entrances_of(id)?;
        let mut why = LoadExplanation {
            doors: Vec::new(),
            demand: 0.0,
            load: 0.0,
            capacity: None,
            crowding: 1.0,
        };
        let source = key_of(id).and_then(|key| Some((key, sources.get(key)?)));
        let Some((key, source)) = source else { return Ok(why) };
        let Some(offer) = source.offer(service) else { return Ok(why) };

        let (ground, mut all, mut doors) = (self.ground(&sources), Number::ZERO, Vec::new());
        let mut note = |Reached { node, distance }, demand: Number| {
            all = all.plus(demand);
            if lists_doors && demand > Number::ZERO {
                doors.push((distance, node, demand));
            }
        };
        let load = self.sum_load(&ground, &mut Repair::default(), (key, &source), offer, &mut note);
        sort(&mut doors);
        why.doors.extend(doors.into_iter().map(|(distance, node, demand)| DoorLoad {
            node: self.network.nodes.id(node),
            demand: show(demand),
            distance: show_metres(distance),
            falloff: falloff(&ground, offer, distance),
        }));
        let (capacity, crowding) = (show_capacity(offer.reach), show(offer.reach.crowding(load)));
        Ok(LoadExplanation { demand: show(all), load: show(load), capacity, crowding, ..why })
    }

    /// Why a service's [coverage](Self::coverage_at) at a door is what it is. It sums the load of
    /// each source in reach, so ask when a tooltip opens rather than on every frame.
    pub fn explain_service(
        &self,
        thing: impl Into<Id>,
        service: ServiceId,
    ) -> Result<ServiceExplanation, Error> {
        let (node, service) =
            (self.door_of(thing.into())?, self.policies.catalog.services.find(service)?);
        let ((sources, value), in_force) =
            (self.sources_in_reach(node, service), self.coverage_in_force(node, service));
        Ok(ServiceExplanation {
            node: self.network.nodes.id_if_any(node),
            sources,
            value: value.to_f64(),
            in_force: in_force.to_f64(),
            pending: self.rules.coverage.enabled && value != in_force,
        })
    }

    /// What each source would give a door now, in the order of their ids, and the sum of that.
    pub(super) fn sources_in_reach(
        &self,
        node: Option<Row<NodeId>>,
        service: Row<ServiceId>,
    ) -> (Vec<SourceInReach>, Number) {
        let (all, mut sources, mut sum) = (self.sources(), Vec::new(), Number::ZERO);
        let (ground, definition) = (self.ground(&all), &self.policies.catalog.services[service]);
        let offers = (0..all.keys()).map(Row::new).filter_map(|key| {
            let ((kind, index), source) = source_of(key).zip(all.get(key))?;
            Some((self.table(kind).at(index)?, key, source.offer(service)?, source))
        });
        let offers: Vec<_> = offers.collect();
        let widest =
            offers.iter().map(|(_, _, offer, _)| Slope::limit_of(offer.reach.range())).max();
        let (mut from_door, mut from_source) = (Repair::default(), Repair::default());
        ground.search(
            &mut from_door,
            Kept::nothing(),
            node.into_iter(),
            definition.carrier,
            widest.unwrap_or(0),
        );

        for (id, key, offer @ Offer { reach, .. }, source) in offers {
            let nearest = source.starts().filter_map(|start| from_door.changed()?.get(start)).min();
            let Some(centimetres) = nearest.filter(|&it| it < Slope::limit_of(reach.range()))
            else {
                continue;
            };
            let load =
                self.sum_load(&ground, &mut from_source, (key, &source), offer, &mut |_, _| {});
            let amount =
                slope(reach.strength(load), definition.falloff, reach.range()).at(centimetres);
            sum = sum.plus(amount);
            let in_reach = SourceInReach {
                source: id,
                magnitude: show(reach.magnitude()),
                range: show(reach.range()),
                capacity: show_capacity(reach),
                distance: show_metres(centimetres),
                falloff: falloff(&ground, offer, centimetres),
                load: show(load),
                crowding: show(reach.crowding(load)),
                amount: amount.to_f64(),
            };
            sources.insert(sources.partition_point(|it: &SourceInReach| it.source < id), in_reach);
        }
        (sources, sum)
    }
}
