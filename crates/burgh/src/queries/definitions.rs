//! Definitions, their names, districts, and the modifiers in force.

use alloc::vec::Vec;

use crate::api::content::*;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::show;
use crate::api::services::*;
use crate::api::{CallTypeDef, TradeDef};
use crate::api::{District, DistrictPolicy, Modifier};
use crate::city::City;
use crate::policy::definitions::{
    Offer, StatEffect, public_mode, show_capacity, show_coverage, show_modifier,
};
use crate::policy::districts::switch_on;
use crate::store::Row;

/// # Queries on definitions and modifiers
impl City {
    /// The definition or district that has this name, as a typed id: `city.find::<StatId>("noise")`.
    pub fn find<K: TypedId>(&self, name: &str) -> Option<K> {
        self.find_named(K::KIND, name).map(K::of)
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

    /// The text that `set_content_record` last gave.
    pub fn content_record(&self) -> &str {
        &self.game.content_record
    }

    /// A stat's modifier in the whole city, as the last refresh left it.
    pub fn modifier(&self, stat: StatId) -> Result<Modifier, Error> {
        Ok(show_modifier(self.policies.in_force[self.policies.catalog.stats.find(stat)?]))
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
        Ok(PolicyDef {
            active: policy.active,
            options: self.option_ids(&policy.options),
            slider: policy.slider.map(|it| Slider::new(show(it.min), show(it.max), show(it.value))),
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
        let coverage =
            building_type.coverage.iter().map(|&Offer { service, reach }| ServiceCoverage {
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
            efficiency_stat: catalog.stats.id_if_any(building_type.efficiency_stat),
        })
    }

    /// A type of upgrade.
    pub fn upgrade_type(&self, upgrade_type: UpgradeTypeId) -> Result<UpgradeTypeDef, Error> {
        Ok(UpgradeTypeDef {
            effects: self
                .show_effects(&self.policies.catalog.upgrade_types.by_id(upgrade_type)?.effects),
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
        let catalog = &self.policies.catalog;
        let service = catalog.services.by_id(service)?;
        let demand = service.demand.map(|it| {
            let [child, teen, adult, elderly] = it.by_age.map(show);
            Demand { child, teen, adult, elderly, column: catalog.columns.id_if_any(it.column) }
        });
        Ok(ServiceDef {
            effects: self.show_effects(&service.effects),
            demand,
            falloff: service.falloff,
            carried_by: catalog.trades.id_if_any(service.carrier),
        })
    }

    /// A rule.
    pub fn rule(&self, rule: RuleId) -> Result<RuleDef, Error> {
        let catalog = &self.policies.catalog;
        let rule = catalog.rules.by_id(rule)?;
        let column = catalog.columns.id_if_any(rule.column).unwrap_or(ColumnId::WEAR);
        Ok(RuleDef {
            from: catalog.services.id_if_any(rule.service).map_or(column.into(), Id::from),
            curve: rule
                .curve
                .iter()
                .map(|point| CurvePoint::new(show(point[0]), show(point[1])))
                .collect(),
            stat: catalog.stats.id(rule.stat),
            mode: rule.mode,
        })
    }

    /// A trade.
    pub fn trade(&self, trade: TradeId) -> Result<TradeDef, Error> {
        let catalog = &self.policies.catalog;
        catalog.trades.find(trade).map(|row| catalog.trade_def(row))
    }

    /// A type of call.
    pub fn call_type(&self, call_type: CallTypeId) -> Result<CallTypeDef, Error> {
        let catalog = &self.policies.catalog;
        catalog.call_types.find(call_type).map(|row| catalog.call_type_def(row))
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
