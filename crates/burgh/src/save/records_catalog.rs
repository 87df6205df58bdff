//! The records of definitions and districts.

use alloc::string::String;
use alloc::vec::Vec;

use super::record::{Real, fields, in_order, present, table};
use crate::api::error::{at_most, require};
use crate::systems::catalog::{self, LaneType, ParkCoverage, ParkType, Policy, StatEffect};
use crate::systems::districts::District;
use crate::systems::modifiers::Modifier;
use crate::{City, Error, Mode, limits, number};

fn never_removed<R>(_: &mut City, _: u32, record: Option<R>) -> Result<(), Error> {
    require(record.is_some(), "a definition is missing")
}

fields!(ModifierV1 { absolute: Real, relative: Real });

impl ModifierV1 {
    fn of(modifier: Modifier) -> Self {
        Self { absolute: Real::of(modifier.absolute()), relative: Real::of(modifier.relative()) }
    }

    fn get(&self) -> Modifier {
        Modifier::new(self.absolute.get(), self.relative.get())
    }
}

fields!(StatV1 { name: String, modifier: ModifierV1 });
table!(StatV1: Stat in Modifiers at catalog.stats, after never_removed);

impl StatV1 {
    fn of(city: &City, row: u32, name: &str) -> Self {
        Self { name: name.into(), modifier: ModifierV1::of(city.modifiers.in_force[row as usize]) }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<String, Error> {
        catalog::check_name(&city.catalog.stats, &self.name)?;
        city.modifiers.in_force.push(self.modifier.get());
        Ok(self.name.clone())
    }
}

fields!(OptionV1 { name: String, on: bool });
table!(OptionV1: Option in Modifiers at catalog.options, after never_removed);

impl OptionV1 {
    fn of(city: &City, row: u32, name: &str) -> Self {
        Self { name: name.into(), on: city.modifiers.options.binary_search(&row).is_ok() }
    }

    fn to_thing(&self, city: &mut City, row: u32) -> Result<String, Error> {
        catalog::check_name(&city.catalog.options, &self.name)?;
        city.modifiers.options.extend(self.on.then_some(row));
        Ok(self.name.clone())
    }
}

fields!(EffectV1 { stat: u32, mode: Mode, lo: Real, hi: Real });

fn effect_records(effects: &[StatEffect]) -> Vec<EffectV1> {
    let record = |effect: &StatEffect| {
        let (mode, (lo, hi)) = (catalog::public_mode(effect.mode()), effect.range());
        EffectV1 { stat: effect.stat(), mode, lo: Real::of(lo), hi: Real::of(hi) }
    };
    effects.iter().map(record).collect()
}

fn effects(city: &City, records: &[EffectV1], limit: u32) -> Result<Vec<StatEffect>, Error> {
    at_most("effects", records.len(), limit)?;
    let effect = |&EffectV1 { stat, mode, lo, hi }| {
        let stat = present(&city.catalog.stats, stat)?;
        Ok(StatEffect::new(stat, catalog::formula_mode(mode), lo.get(), hi.get()))
    };
    records.iter().map(effect).collect()
}

fn options(city: &City, options: &[u32]) -> Result<Vec<u32>, Error> {
    at_most("options", options.len(), limits::DEFINITIONS)?;
    options.iter().map(|&option| present(&city.catalog.options, option)).collect()
}

fields!(SliderV1 { min: Real, max: Real, value: Real });
fields!(PolicyV1 { active: bool, options: Vec<u32>, slider: Option<SliderV1>, effects: Vec<EffectV1> });
table!(PolicyV1: Policy in Policies at catalog.policies, after never_removed);

impl PolicyV1 {
    fn of(_: &City, _: u32, Policy { active, options, slider, effects }: &Policy) -> Self {
        let slider = slider.map(|slider| slider.map(Real::of));
        let slider = slider.map(|[min, max, value]| SliderV1 { min, max, value });
        Self { active: *active, options: options.clone(), slider, effects: effect_records(effects) }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<Policy, Error> {
        Ok(Policy {
            active: self.active,
            options: options(city, &self.options)?,
            slider: self.slider.as_ref().map(|at| [at.min, at.max, at.value].map(Real::get)),
            effects: effects(city, &self.effects, limits::DEFINITIONS)?,
        })
    }
}

macro_rules! type_with_effects {
    ($record:ident: $kind:ident at $table:ident) => {
        fields!($record { effects: Vec<EffectV1> });
        table!($record: $kind in Types at catalog.$table, after never_removed);

        impl $record {
            fn of(_: &City, _: u32, effects: &[StatEffect]) -> Self {
                Self { effects: effect_records(effects) }
            }

            fn to_thing(&self, city: &mut City, _: u32) -> Result<Vec<StatEffect>, Error> {
                effects(city, &self.effects, limits::EFFECTS_PER_BUILDING)
            }
        }
    };
}

type_with_effects!(BuildingTypeV1: BuildingType at building_types);
type_with_effects!(UpgradeTypeV1: UpgradeType at upgrade_types);

fields!(CoverageV1 { range: Real, capacity: Real, magnitude: Real });

impl CoverageV1 {
    pub(super) fn of(coverage: ParkCoverage) -> Self {
        let [range, capacity, magnitude] =
            [coverage.range(), coverage.capacity(), coverage.magnitude()].map(Real::of);
        Self { range, capacity, magnitude }
    }

    pub(super) fn get(&self) -> ParkCoverage {
        ParkCoverage::new(self.range.get(), self.capacity.get(), self.magnitude.get())
    }
}

fields!(ParkTypeV1 { pool: u16, coverage: Option<CoverageV1> });
table!(ParkTypeV1: ParkType in Types at catalog.park_types, after never_removed);

impl ParkTypeV1 {
    fn of(_: &City, _: u32, &ParkType { pool, coverage }: &ParkType) -> Self {
        Self { pool, coverage: coverage.map(CoverageV1::of) }
    }

    fn to_thing(&self, _: &mut City, _: u32) -> Result<ParkType, Error> {
        number::count("pool", self.pool.into(), burgh_maintenance::MAX_POOL.into())?;
        Ok(ParkType { pool: self.pool, coverage: self.coverage.as_ref().map(CoverageV1::get) })
    }
}

fields!(LaneTypeV1 { time_factor: Real, traffic_factor: Real });
table!(LaneTypeV1: LaneType in Types at catalog.lane_types, after never_removed);

impl LaneTypeV1 {
    fn of(_: &City, _: u32, &LaneType { time_factor, traffic_factor }: &LaneType) -> Self {
        Self { time_factor: Real::of(time_factor), traffic_factor: Real::of(traffic_factor) }
    }

    fn to_thing(&self, _: &mut City, _: u32) -> Result<LaneType, Error> {
        Ok(LaneType {
            time_factor: self.time_factor.get(),
            traffic_factor: self.traffic_factor.get(),
        })
    }
}

fields!(LocalPolicyV1 { policy: u32, slider: Option<Real> });
fields!(LocalModifierV1 { stat: u32, modifier: ModifierV1 });
fields!(DistrictV1 { policies: Vec<LocalPolicyV1>, modifiers: Vec<LocalModifierV1>, options: Vec<u32> });
table!(DistrictV1: District in Districts at districts);

impl DistrictV1 {
    fn of(_: &City, _: u32, District { policies, modifiers, options }: &District) -> Self {
        let policies =
            policies.iter().map(|on| LocalPolicyV1 { policy: on.0, slider: on.1.map(Real::of) });
        let modifiers = modifiers
            .iter()
            .map(|&(stat, modifier)| LocalModifierV1 { stat, modifier: ModifierV1::of(modifier) });
        Self {
            policies: policies.collect(),
            modifiers: modifiers.collect(),
            options: options.clone(),
        }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<District, Error> {
        in_order(self.policies.iter().map(|on| on.policy))?;
        in_order(self.modifiers.iter().map(|local| local.stat))?;
        in_order(self.options.iter().copied())?;
        let policies = self
            .policies
            .iter()
            .map(|on| Ok((present(&city.catalog.policies, on.policy)?, on.slider.map(Real::get))));
        let modifiers = self
            .modifiers
            .iter()
            .map(|local| Ok((present(&city.catalog.stats, local.stat)?, local.modifier.get())));
        Ok(District {
            policies: policies.collect::<Result<_, Error>>()?,
            modifiers: modifiers.collect::<Result<_, Error>>()?,
            options: options(city, &self.options)?,
        })
    }
}
