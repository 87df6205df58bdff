//! Why a park, a building or a door has the coverage that it has.

use alloc::vec::Vec;

use burgh_coverage::Slope;
use burgh_num::Scalar;

use super::show::{show_capacity, show_modifier};
use crate::api::error::Error;
use crate::api::explanations::*;
use crate::api::id::*;
use crate::api::number::{self, Number, show};
use crate::api::words::Status;
use crate::city::City;
use crate::coverage::spread::Sources;
use crate::policy::catalog::PARK_ENTERTAINMENT;
use crate::policy::definitions::{Offer, public_mode, show_coverage};
use crate::store::Row;
use crate::streets::search::Search;
use crate::wiring::sources::{building_offers, service_modifier, source_of};

impl City {
    fn delivery(&self, has_coverage: bool, status: Status, node: Option<Row<NodeId>>) -> Delivery {
        match node {
            _ if !has_coverage => Delivery::NoCoverage,
            _ if status != Status::Live => Delivery::NotLive,
            None => Delivery::OffNetwork,
            _ if !self.rules.coverage.enabled => Delivery::CoverageOff,
            _ => Delivery::Delivered,
        }
    }

    /// Why a park's coverage is what it is.
    pub fn explain_park_coverage(&self, park: ParkId) -> Result<ParkCoverageExplanation, Error> {
        let (parks, around) = (&self.assets.parks, self.around());
        let row = parks.table.find(park)?;
        let (park, designed) = (&parks.table[row], parks.type_of(around, row).coverage);
        let (steps, step) = (self.rules.parks.steps(), parks.step(around, row));
        let [value, in_force] = [parks.coverage(around, row), park.coverage]
            .map(|it| it.filter(|_| park.status == Status::Live));
        Ok(ParkCoverageExplanation {
            designed: designed.map(show_coverage),
            step: step.into(),
            magnitude_factor: show(steps.magnitude_factor(step)),
            range_factor: show(steps.range_factor(step)),
            entertainment: show_modifier(
                self.policies.modifier(park.district_of(around), PARK_ENTERTAINMENT),
            ),
            value: value.map(show_coverage),
            in_force: in_force.map(show_coverage),
            delivery: self.delivery(designed.is_some(), park.status, park.node),
            pending: value != in_force,
        })
    }

    /// Why a building gives what it does.
    pub fn explain_building(&self, building: BuildingId) -> Result<BuildingExplanation, Error> {
        let (building, catalog) =
            (self.assets.buildings.table.by_id(building)?, &self.policies.catalog);
        let (designed, is_live) = (
            &catalog.building_types[building.building_type].coverage,
            building.status == Status::Live,
        );
        let effects = building.effects.iter().filter(|_| is_live).map(|effect| StatAmount {
            stat: catalog.stats.id(effect.stat()),
            mode: public_mode(effect.mode()),
            amount: effect.amount(building.strength()).to_f64(),
        });
        let offers =
            building_offers(self.around(), building).into_iter().zip(designed).filter(|_| is_live);
        let services = offers.map(|(Offer { service, reach }, designed)| ServiceAmount {
            service: catalog.services.id(service),
            designed: show(designed.reach.magnitude()),
            modifier: show_modifier(service_modifier(self.around(), building, service)),
            magnitude: show(reach.magnitude()),
            range: show(reach.range()),
            capacity: show_capacity(reach),
        });
        Ok(BuildingExplanation {
            base_efficiency: show(building.base_efficiency),
            condition: building.neglect.map_or(1.0, show),
            efficiency: show(building.efficiency()),
            effects: effects.collect(),
            services: services.collect(),
            delivery: self.delivery(!designed.is_empty(), building.status, building.node),
        })
    }

    /// Why a service's [coverage](Self::coverage_at) at a door is what it is. It searches the streets
    /// around each source in reach, so ask when a tooltip opens rather than on every frame.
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
        let offers = (0..all.keys()).map(Row::new).filter_map(|key| {
            let ((kind, index), (gate, offers)) = source_of(key).zip(all.offers(key))?;
            Some((
                self.table(kind).at(index)?,
                gate,
                offers.into_iter().find(|offer| offer.service == service)?.reach,
            ))
        });
        let offers: Vec<_> = offers.collect();
        let widest = offers.iter().map(|(.., reach)| Slope::limit_of(reach.range())).max();
        let (mut from_door, mut from_source) = (Search::default(), Search::default());
        node.zip(widest)
            .inspect(|&(node, widest)| from_door.walk(&self.network, node, widest).for_each(drop));

        for (source, gate, reach) in offers {
            let limit = Slope::limit_of(reach.range());
            let Some(centimetres) = from_door.distance(gate).filter(|&it| it < limit) else {
                continue;
            };
            let people = from_source
                .walk(&self.network, gate, limit)
                .map(|door| self.people.at_node[door.node])
                .sum();
            let amount = Slope::new(reach.strength(people), reach.range()).at(centimetres);
            sum = sum.plus(amount);
            let in_reach = SourceInReach {
                source,
                magnitude: show(reach.magnitude()),
                range: show(reach.range()),
                capacity: show_capacity(reach),
                distance: number::show_metres(centimetres),
                falloff: show(reach.falloff(number::metres(centimetres))),
                people,
                crowding: show(reach.crowding(people)),
                amount: amount.to_f64(),
            };
            sources
                .insert(sources.partition_point(|it: &SourceInReach| it.source < source), in_reach);
        }
        (sources, sum)
    }
}
