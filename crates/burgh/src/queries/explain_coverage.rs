//! Why a park or a building gives what it does.

use burgh_num::Scalar;

use crate::api::error::Error;
use crate::api::explanations::*;
use crate::api::id::*;
use crate::api::number::show;
use crate::api::words::Status;
use crate::city::City;
use crate::policy::catalog::PARK_ENTERTAINMENT;
use crate::policy::definitions::{Offer, public_mode, show_capacity, show_coverage, show_modifier};
use crate::store::Row;
use crate::wiring::sources::{building_offers, service_modifier};

impl City {
    fn delivery(&self, source: Id, has_coverage: bool, status: Status) -> Result<Delivery, Error> {
        Ok(match self.node_of(source)? {
            _ if !has_coverage => Delivery::NoCoverage,
            _ if status != Status::Live => Delivery::NotLive,
            None if self.entrances_of(source)?.is_empty() => Delivery::OffNetwork,
            _ if !self.rules.coverage.enabled => Delivery::CoverageOff,
            _ => Delivery::Delivered,
        })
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
            delivery: self.delivery(parks.table.id(row).into(), designed.is_some(), park.status)?,
            pending: value != in_force,
        })
    }

    /// Why a building gives what it does. If its type has an `efficiency_stat`, it costs what
    /// [`explain_local_stat`](Self::explain_local_stat) does.
    pub fn explain_building(&self, building: BuildingId) -> Result<BuildingExplanation, Error> {
        let id = Id::from(building);
        let (building, catalog) = (self.assets.buildings.table.by_id(id)?, &self.policies.catalog);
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
        let efficiency_stat =
            catalog.stats.id_if_any(catalog.building_types[building.building_type].efficiency_stat);
        let (stat, in_force) = (
            efficiency_stat
                .filter(|_| is_live)
                .map(|stat| self.explain_local_stat(id, stat))
                .transpose()?,
            show_modifier(building.modifier),
        );
        Ok(BuildingExplanation {
            base_efficiency: show(building.base_efficiency),
            condition: building.neglect.map_or(1.0, show),
            own_efficiency: show(building.own_efficiency()),
            efficiency_stat,
            reads_from: self
                .assets
                .buildings
                .unread
                .key(Row::new(id.index()))
                .map(|due| due.max(0).cast_unsigned()),
            stat: stat.map(|it| StatExplanation { in_force, pending: it.value != in_force, ..it }),
            efficiency: show(building.efficiency()),
            effects: effects.collect(),
            services: services.collect(),
            delivery: self.delivery(id, !designed.is_empty(), building.status)?,
        })
    }
}
