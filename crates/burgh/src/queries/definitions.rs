//! Definitions, their names, districts, and the modifiers in force.

use alloc::vec::Vec;

use super::show::{show_capacity, show_coverage, show_modifier};
use crate::api::content::*;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::show;
use crate::api::views::{District, DistrictPolicy, Modifier};
use crate::city::City;
use crate::policy::definitions::{StatEffect, public_mode};
use crate::policy::districts::switch_on;
use crate::store::Row;

/// # Queries on definitions and modifiers
impl City {
    /// The stat with this name.
    pub fn find_stat(&self, name: &str) -> Option<StatId> {
        self.find_named(Kind::Stat, name).map(Key::of)
    }

    /// The option with this name.
    pub fn find_option(&self, name: &str) -> Option<OptionId> {
        self.find_named(Kind::Option, name).map(Key::of)
    }

    /// The definition or district of a kind that has this name.
    pub fn find_named(&self, kind: Kind, name: &str) -> Option<Id> {
        self.policies.catalog.find_named(kind, name)
    }

    /// The name of a definition or district; empty if it has none.
    pub fn name(&self, definition: impl Into<Id>) -> Result<&str, Error> {
        let id = definition.into();
        self.policies.nameable(id).map(|_| self.policies.catalog.name(id))
    }

    /// A stat's name.
    pub fn stat_name(&self, stat: StatId) -> Result<&str, Error> {
        self.policies.catalog.stats.find(stat).map(|_| self.policies.catalog.name(stat))
    }

    /// An option's name.
    pub fn option_name(&self, option: OptionId) -> Result<&str, Error> {
        self.policies.catalog.options.find(option).map(|_| self.policies.catalog.name(option))
    }

    /// A stat's modifier in the whole city, as the last refresh left it.
    pub fn modifier(&self, stat: StatId) -> Result<Modifier, Error> {
        Ok(show_modifier(self.policies.in_force[self.policies.catalog.stats.find(stat)?.place()]))
    }

    /// A stat's modifier in one district: the city's, with the district's policies on top.
    pub fn district_modifier(&self, district: DistrictId, stat: StatId) -> Result<Modifier, Error> {
        let (district, stat) =
            (self.policies.districts.find(district)?, self.policies.catalog.stats.find(stat)?);
        Ok(show_modifier(self.policies.modifier(Some(district), stat)))
    }

    /// A district.
    pub fn district(&self, district: DistrictId) -> Result<District, Error> {
        let district = self.policies.districts.by_id(district)?;
        let policies = district.policies.iter().map(|local| DistrictPolicy {
            policy: self.policies.catalog.policies.id(local.policy),
            slider: local.slider.map(show),
            until: local.until,
        });
        let mut options = self.policies.options.to_vec();
        switch_on(&mut options, &district.options);
        Ok(District { policies: policies.collect(), options: self.option_ids(&options) })
    }

    /// A policy, with its switch and slider as they are now.
    pub fn policy(&self, policy: PolicyId) -> Result<PolicyDef, Error> {
        let policy = self.policies.catalog.policies.by_id(policy)?;
        let slider = policy.slider.map(|slider| slider.map(show));
        Ok(PolicyDef {
            active: policy.active,
            options: self.option_ids(&policy.options),
            slider: slider.map(|[min, max, value]| Slider { min, max, value }),
            effects: self.show_effects(&policy.effects),
        })
    }

    /// The ticks for which a policy stays on in the whole city, if it is on for a time.
    pub fn policy_ticks_left(&self, policy: PolicyId) -> Result<Option<u64>, Error> {
        Ok(self
            .policies
            .catalog
            .policies
            .by_id(policy)?
            .until
            .map(|until| until.saturating_sub(self.journal.tick)))
    }

    /// A type of building.
    pub fn building_type(&self, building_type: BuildingTypeId) -> Result<BuildingTypeDef, Error> {
        let catalog = &self.policies.catalog;
        let building_type = catalog.building_types.by_id(building_type)?;
        let coverage = building_type.coverage.iter().map(|&(service, reach)| ServiceCoverage {
            service: catalog.services.id(service),
            range: show(reach.range()),
            capacity: show_capacity(reach),
            magnitude: show(reach.magnitude()),
        });
        let upkeep = building_type
            .upkeep
            .map(|it| BuildingUpkeep::new(catalog.trades.id(it.trade), it.pool.into(), it.per_day));
        Ok(BuildingTypeDef {
            effects: self.show_effects(&building_type.effects),
            coverage: coverage.collect(),
            upkeep,
        })
    }

    /// A type of upgrade.
    pub fn upgrade_type(&self, upgrade_type: UpgradeTypeId) -> Result<UpgradeTypeDef, Error> {
        Ok(UpgradeTypeDef {
            effects: self.show_effects(self.policies.catalog.upgrade_types.by_id(upgrade_type)?),
        })
    }

    /// A type of park.
    pub fn park_type(&self, park_type: ParkTypeId) -> Result<ParkTypeDef, Error> {
        let park_type = self.policies.catalog.park_types.by_id(park_type)?;
        Ok(ParkTypeDef {
            pool: park_type.pool.into(),
            coverage: park_type.coverage.map(show_coverage),
            decay: park_type.decay,
        })
    }

    /// A type of lane.
    pub fn lane_type(&self, lane_type: LaneTypeId) -> Result<LaneTypeDef, Error> {
        let lane_type = self.policies.catalog.lane_types.by_id(lane_type)?;
        Ok(LaneTypeDef {
            time_factor: show(lane_type.time_factor),
            traffic_factor: show(lane_type.traffic_factor),
        })
    }

    /// A service.
    pub fn service(&self, service: ServiceId) -> Result<ServiceDef, Error> {
        Ok(ServiceDef {
            effects: self.show_effects(&self.policies.catalog.services.by_id(service)?.effects),
        })
    }

    /// A trade.
    pub fn trade(&self, trade: TradeId) -> Result<TradeDef, Error> {
        let catalog = &self.policies.catalog;
        Ok(TradeDef { stat: catalog.stats.id_if_any(catalog.trades.by_id(trade)?.stat) })
    }

    fn option_ids(&self, options: &[Row<OptionId>]) -> Vec<OptionId> {
        options.iter().map(|&option| self.policies.catalog.options.id(option)).collect()
    }

    fn show_effects(&self, effects: &[StatEffect]) -> Vec<Effect> {
        let show_effect = |effect: &StatEffect| {
            let (stat, (lo, hi)) = (self.policies.catalog.stats.id(effect.stat()), effect.range());
            Effect::new(stat, public_mode(effect.mode()), show(lo), show(hi))
        };
        effects.iter().map(show_effect).collect()
    }
}
