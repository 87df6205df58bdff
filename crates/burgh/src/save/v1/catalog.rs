//! The records of definitions and districts.

use alloc::string::String;
use alloc::vec::Vec;

use super::table::table;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::part::Part;
use crate::city::City;
use crate::policy::catalog::check_pool;
use crate::policy::definitions::*;
use crate::policy::districts::{District, LocalPolicy};
use crate::policy::records::{EffectRecord, ReachRecord, effect_records, effects};
use crate::store::*;

fields!(ModifierV1 { absolute: Real, relative: Real });

impl ModifierV1 {
    fn of(modifier: Modifier) -> Self {
        Self { absolute: Real::of(modifier.absolute()), relative: Real::of(modifier.relative()) }
    }

    fn get(&self) -> Modifier {
        Modifier::new(self.absolute.get(), self.relative.get())
    }
}

fn put_name<K: Key>(city: &mut City, id: K, name: &str) -> Result<(), Error> {
    city.policies
        .catalog
        .check_name(K::KIND, name)
        .map(|()| city.policies.catalog.put_name(id.into(), Some(name)))
}

fields!(StatV1 { name: String, modifier: ModifierV1 });
table!(STATS: StatV1, Stat in Modifiers at policies.catalog.stats);

impl StatV1 {
    fn of(city: &City, row: Row<StatId>, (): &()) -> Self {
        let catalog = &city.policies.catalog;
        Self {
            name: catalog.name(catalog.stats.id(row)).into(),
            modifier: ModifierV1::of(city.policies.in_force[row.place()]),
        }
    }

    fn to_thing(&self, city: &mut City, id: StatId) -> Result<(), Error> {
        let in_force = city.policies.in_force.to_mut();
        in_force.resize(id.index() as usize, Modifier::NONE);
        in_force.push(self.modifier.get());
        put_name(city, id, &self.name)
    }
}

fields!(OptionV1 { name: String, on: bool });
table!(OPTIONS: OptionV1, Option in Modifiers at policies.catalog.options);

impl OptionV1 {
    fn of(city: &City, row: Row<OptionId>, (): &()) -> Self {
        let catalog = &city.policies.catalog;
        Self {
            name: catalog.name(catalog.options.id(row)).into(),
            on: city.policies.options.binary_search(&row).is_ok(),
        }
    }

    fn to_thing(&self, city: &mut City, id: OptionId) -> Result<(), Error> {
        city.policies.options.to_mut().extend(self.on.then_some(Row::new(id.index())));
        put_name(city, id, &self.name)
    }
}

fields!(SliderV1 { min: Real, max: Real, value: Real });
fields!(PolicyV1 { active: bool, options: Vec<Row<OptionId>>, slider: Option<SliderV1>, effects: Vec<EffectRecord> });
table!(POLICIES: PolicyV1, Policy in Policies at policies.catalog.policies);

impl PolicyV1 {
    fn of(_: &City, _: Row<PolicyId>, policy: &Policy) -> Self {
        let slider = policy
            .slider
            .map(|slider| slider.map(Real::of))
            .map(|[min, max, value]| SliderV1 { min, max, value });
        Self {
            active: policy.active,
            options: policy.options.clone(),
            slider,
            effects: effect_records(&policy.effects),
        }
    }

    fn to_thing(&self, _: &mut City, _: PolicyId) -> Result<Policy, Error> {
        Ok(Policy {
            active: self.active,
            until: None,
            options: self.options.clone(),
            slider: self.slider.as_ref().map(|at| [at.min, at.max, at.value].map(Real::get)),
            effects: effects(&self.effects),
        })
    }
}

fields!(BuildingTypeV1 { effects: Vec<EffectRecord> });
table!(BUILDING_TYPES: BuildingTypeV1, BuildingType in Types at policies.catalog.building_types);

impl BuildingTypeV1 {
    fn of(_: &City, _: Row<BuildingTypeId>, building_type: &BuildingType) -> Self {
        Self { effects: effect_records(&building_type.effects) }
    }

    fn to_thing(&self, _: &mut City, _: BuildingTypeId) -> Result<BuildingType, Error> {
        Ok(BuildingType { effects: effects(&self.effects), ..BuildingType::default() })
    }
}

fields!(UpgradeTypeV1 { effects: Vec<EffectRecord> });
table!(UPGRADE_TYPES: UpgradeTypeV1, UpgradeType in Types at policies.catalog.upgrade_types);

impl UpgradeTypeV1 {
    fn of(_: &City, _: Row<UpgradeTypeId>, effects: &[StatEffect]) -> Self {
        Self { effects: effect_records(effects) }
    }

    fn to_thing(&self, _: &mut City, _: UpgradeTypeId) -> Result<Vec<StatEffect>, Error> {
        Ok(effects(&self.effects))
    }
}

fields!(ParkTypeV1 { pool: u16, coverage: Option<ReachRecord> });
table!(PARK_TYPES: ParkTypeV1, ParkType in Types at policies.catalog.park_types);

impl ParkTypeV1 {
    fn of(_: &City, _: Row<ParkTypeId>, park_type: &ParkType) -> Self {
        Self { pool: park_type.pool, coverage: park_type.coverage.map(ReachRecord::of) }
    }

    fn to_thing(&self, _: &mut City, _: ParkTypeId) -> Result<ParkType, Error> {
        Ok(ParkType {
            pool: check_pool(self.pool.into())?,
            coverage: self.coverage.as_ref().map(ReachRecord::get),
            decay: None,
        })
    }
}

fields!(LaneTypeV1 { time_factor: Real, traffic_factor: Real });
table!(LANE_TYPES: LaneTypeV1, LaneType in Types at policies.catalog.lane_types);

impl LaneTypeV1 {
    fn of(
        _: &City,
        _: Row<LaneTypeId>,
        &LaneType { time_factor, traffic_factor }: &LaneType,
    ) -> Self {
        Self { time_factor: Real::of(time_factor), traffic_factor: Real::of(traffic_factor) }
    }

    fn to_thing(&self, _: &mut City, _: LaneTypeId) -> Result<LaneType, Error> {
        Ok(LaneType {
            time_factor: self.time_factor.get(),
            traffic_factor: self.traffic_factor.get(),
        })
    }
}

fields!(LocalPolicyV1 { policy: Row<PolicyId>, slider: Option<Real> });
fields!(LocalModifierV1 { stat: Row<StatId>, modifier: ModifierV1 });
fields!(DistrictV1 { policies: Vec<LocalPolicyV1>, modifiers: Vec<LocalModifierV1>, options: Vec<Row<OptionId>> });
table!(DISTRICTS: DistrictV1, District in Districts at policies.districts);

impl DistrictV1 {
    fn of(_: &City, _: Row<DistrictId>, district: &District) -> Self {
        let policies = district
            .policies
            .iter()
            .map(|on| LocalPolicyV1 { policy: on.policy, slider: on.slider.map(Real::of) });
        let modifiers = district
            .modifiers
            .iter()
            .map(|&(stat, modifier)| LocalModifierV1 { stat, modifier: ModifierV1::of(modifier) });
        Self {
            policies: policies.collect(),
            modifiers: modifiers.collect(),
            options: district.options.clone(),
        }
    }

    fn to_thing(&self, _: &mut City, _: DistrictId) -> Result<District, Error> {
        let policies = self.policies.iter().map(|on| LocalPolicy {
            policy: on.policy,
            slider: on.slider.map(Real::get),
            until: None,
        });
        let mut district = District::default();
        district.policies.extend(policies);
        district
            .modifiers
            .extend(self.modifiers.iter().map(|local| (local.stat, local.modifier.get())));
        district.options.clone_from(&self.options);
        Ok(district)
    }
}
