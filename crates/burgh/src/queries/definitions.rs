use alloc::vec::Vec;

use super::{show_coverage, show_modifier};
use crate::number::show;
use crate::systems::catalog::{StatEffect, public_mode};
use crate::systems::modifiers;
use crate::*;

/// # Queries on definitions and modifiers
impl City {
    /// The stat with this name.
    pub fn find_stat(&self, name: &str) -> Option<StatId> {
        let stats = &self.catalog.stats;
        stats.next(0, |stat| stat == name).map(|index| stats.id(index))
    }

    /// The option with this name.
    pub fn find_option(&self, name: &str) -> Option<OptionId> {
        let options = &self.catalog.options;
        options.next(0, |option| option == name).map(|index| options.id(index))
    }

    /// A stat's name.
    pub fn stat_name(&self, stat: StatId) -> Result<&str, Error> {
        Ok(self.catalog.stats.by_id(stat)?)
    }

    /// An option's name.
    pub fn option_name(&self, option: OptionId) -> Result<&str, Error> {
        Ok(self.catalog.options.by_id(option)?)
    }

    /// A stat's modifier in the whole city, as the last refresh left it.
    pub fn modifier(&self, stat: StatId) -> Result<Modifier, Error> {
        Ok(show_modifier(self.modifiers.in_force[self.catalog.stats.find(stat)? as usize]))
    }

    /// A stat's modifier in one district: the city's, with the district's policies on top.
    pub fn district_modifier(&self, district: DistrictId, stat: StatId) -> Result<Modifier, Error> {
        let (district, stat) = (self.districts.by_id(district)?, self.catalog.stats.find(stat)?);
        Ok(show_modifier(district.modifier(stat, &self.modifiers.in_force)))
    }

    /// A district.
    pub fn district(&self, district: DistrictId) -> Result<District, Error> {
        let district = self.districts.by_id(district)?;
        let policies = district.policies.iter().map(|&(policy, slider)| DistrictPolicy {
            policy: self.catalog.policies.id(policy),
            slider: slider.map(show),
        });
        let mut options = self.modifiers.options.clone();
        modifiers::switch_on(&mut options, &district.options);
        Ok(District { policies: policies.collect(), options: self.option_ids(&options) })
    }

    /// A policy, with its switch and slider as they are now.
    pub fn policy(&self, policy: PolicyId) -> Result<PolicyDef, Error> {
        let policy = self.catalog.policies.by_id(policy)?;
        let slider = policy.slider.map(|slider| slider.map(show));
        Ok(PolicyDef {
            active: policy.active,
            options: self.option_ids(&policy.options),
            slider: slider.map(|[min, max, value]| Slider { min, max, value }),
            effects: self.show_effects(&policy.effects),
        })
    }

    /// A type of building.
    pub fn building_type(&self, building_type: BuildingTypeId) -> Result<BuildingTypeDef, Error> {
        let effects = self.catalog.building_types.by_id(building_type)?;
        Ok(BuildingTypeDef { effects: self.show_effects(effects) })
    }

    /// A type of upgrade.
    pub fn upgrade_type(&self, upgrade_type: UpgradeTypeId) -> Result<UpgradeTypeDef, Error> {
        let effects = self.catalog.upgrade_types.by_id(upgrade_type)?;
        Ok(UpgradeTypeDef { effects: self.show_effects(effects) })
    }

    /// A type of park.
    pub fn park_type(&self, park_type: ParkTypeId) -> Result<ParkTypeDef, Error> {
        let park_type = self.catalog.park_types.by_id(park_type)?;
        let coverage = park_type.coverage.map(show_coverage);
        Ok(ParkTypeDef { pool: park_type.pool.into(), coverage })
    }

    /// A type of lane.
    pub fn lane_type(&self, lane_type: LaneTypeId) -> Result<LaneTypeDef, Error> {
        let lane_type = self.catalog.lane_types.by_id(lane_type)?;
        Ok(LaneTypeDef {
            time_factor: show(lane_type.time_factor),
            traffic_factor: show(lane_type.traffic_factor),
        })
    }

    fn option_ids(&self, options: &[u32]) -> Vec<OptionId> {
        options.iter().map(|&option| self.catalog.options.id(option)).collect()
    }

    fn show_effects(&self, effects: &[StatEffect]) -> Vec<Effect> {
        let show_effect = |effect: &StatEffect| {
            let (stat, (lo, hi)) = (self.catalog.stats.id(effect.stat()), effect.range());
            Effect::new(stat, public_mode(effect.mode()), show(lo), show(hi))
        };
        effects.iter().map(show_effect).collect()
    }
}
