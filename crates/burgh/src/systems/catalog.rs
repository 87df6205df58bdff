//! Definitions: stats, options, policies and types. They are never removed.

use alloc::string::String;
use alloc::vec::Vec;

use burgh_maintenance::MAX_POOL;
use burgh_modifier as formula;

use crate::api::error::{at_most, require};
use crate::number::{self, Number};
use crate::store::{Key, Slots};
use crate::*;

/// An effect on the stat with this index.
pub(crate) type StatEffect = formula::Effect<u32, Number>;
pub(crate) type ParkCoverage = burgh_coverage::Coverage<Number>;

pub(crate) const BUILT_IN_STATS: [&str; 4] =
    ["park_entertainment", "wear_rate", "park_decay", "repair_rate"];

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    pub(crate) stats: Slots<StatId, String>,
    pub(crate) options: Slots<OptionId, String>,
    pub(crate) policies: Slots<PolicyId, Policy>,
    pub(crate) building_types: Slots<BuildingTypeId, Vec<StatEffect>>,
    pub(crate) upgrade_types: Slots<UpgradeTypeId, Vec<StatEffect>>,
    pub(crate) park_types: Slots<ParkTypeId, ParkType>,
    pub(crate) lane_types: Slots<LaneTypeId, LaneType>,
}

#[derive(Clone)]
pub(crate) struct Policy {
    pub(crate) active: bool,
    pub(crate) options: Vec<u32>,
    /// Minimum, maximum and value.
    pub(crate) slider: Option<[Number; 3]>,
    pub(crate) effects: Vec<StatEffect>,
}

impl Policy {
    /// Where its slider stands in 0..=1, at `value` or else at its own.
    pub(crate) fn position(&self, value: Option<Number>) -> Number {
        self.slider.map_or(Number::ZERO, |[min, max, own]| {
            formula::slider_position(min, max, value.unwrap_or(own))
        })
    }

    pub(crate) fn slider_value(&self, value: f64) -> Result<Number, Error> {
        require(self.slider.is_some(), "the policy has no slider")?;
        number::any("slider", value)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ParkType {
    pub(crate) pool: u16,
    pub(crate) coverage: Option<ParkCoverage>,
}

#[derive(Clone, Copy)]
pub(crate) struct LaneType {
    pub(crate) time_factor: Number,
    pub(crate) traffic_factor: Number,
}

pub(crate) fn formula_mode(mode: Mode) -> formula::Mode {
    match mode {
        Mode::Absolute => formula::Mode::Absolute,
        Mode::Relative => formula::Mode::Relative,
        Mode::InverseRelative => formula::Mode::InverseRelative,
    }
}

pub(crate) fn public_mode(mode: formula::Mode) -> Mode {
    match mode {
        formula::Mode::Absolute => Mode::Absolute,
        formula::Mode::Relative => Mode::Relative,
        _ => Mode::InverseRelative,
    }
}

fn define<K: Key, T>(table: &mut Slots<K, T>, definition: T) -> Result<K, Error> {
    table.insert(definition).map(|index| table.id(index))
}

pub(crate) fn check_name<K: Key>(names: &Slots<K, String>, name: &str) -> Result<(), Error> {
    require(!name.is_empty(), "a name cannot be empty")?;
    at_most("bytes in a name", name.len(), limits::NAME_BYTES)?;
    match names.values().any(|taken| taken == name) {
        true => Err(Error::NameTaken { name: name.into() }),
        false => Ok(()),
    }
}

fn effects(city: &City, effects: &[Effect], limit: u32) -> Result<Vec<StatEffect>, Error> {
    at_most("effects", effects.len(), limit)?;
    let check = |effect: &Effect| {
        let stat = city.catalog.stats.find(effect.stat)?;
        let (lo, hi) = (number::any("lo", effect.lo)?, number::any("hi", effect.hi)?);
        Ok(StatEffect::new(stat, formula_mode(effect.mode), lo, hi))
    };
    effects.iter().map(check).collect()
}

pub(crate) fn define_built_in_stats(city: &mut City) {
    for name in BUILT_IN_STATS {
        define_stat(city, name).expect("the built-in stats come first");
    }
}

pub(crate) fn define_stat(city: &mut City, name: &str) -> Result<StatId, Error> {
    check_name(&city.catalog.stats, name)?;
    let stat = define(&mut city.catalog.stats, name.into())?;
    city.modifiers.in_force.push(formula::Modifier::NONE);
    Ok(stat)
}

pub(crate) fn define_option(city: &mut City, name: &str) -> Result<OptionId, Error> {
    check_name(&city.catalog.options, name)?;
    define(&mut city.catalog.options, name.into())
}

pub(crate) fn define_policy(city: &mut City, def: PolicyDef) -> Result<PolicyId, Error> {
    at_most("options", def.options.len(), limits::DEFINITIONS)?;
    let options = def.options.iter().map(|&option| city.catalog.options.find(option));
    let slider = def.slider.map(|Slider { min, max, value }| {
        Ok([number::any("min", min)?, number::any("max", max)?, number::any("value", value)?])
    });
    let policy = Policy {
        active: def.active,
        options: options.collect::<Result<_, _>>()?,
        slider: slider.transpose()?,
        effects: effects(city, &def.effects, limits::DEFINITIONS)?,
    };
    let policy = define(&mut city.catalog.policies, policy)?;
    city.modifiers.stale = true;
    Ok(policy)
}

pub(crate) fn set_policy_active(
    city: &mut City,
    policy: PolicyId,
    active: bool,
) -> Result<(), Error> {
    city.catalog.policies.by_id_mut(policy)?.active = active;
    city.modifiers.stale = true;
    Ok(())
}

pub(crate) fn set_slider(city: &mut City, policy: PolicyId, value: f64) -> Result<(), Error> {
    let policy = city.catalog.policies.by_id_mut(policy)?;
    let value = policy.slider_value(value)?;
    policy.slider = policy.slider.map(|[min, max, _]| [min, max, value]);
    city.modifiers.stale = true;
    Ok(())
}

pub(crate) fn define_building_type(
    city: &mut City,
    def: BuildingTypeDef,
) -> Result<BuildingTypeId, Error> {
    let effects = effects(city, &def.effects, limits::EFFECTS_PER_BUILDING)?;
    define(&mut city.catalog.building_types, effects)
}

pub(crate) fn define_upgrade_type(
    city: &mut City,
    def: UpgradeTypeDef,
) -> Result<UpgradeTypeId, Error> {
    let effects = effects(city, &def.effects, limits::EFFECTS_PER_BUILDING)?;
    define(&mut city.catalog.upgrade_types, effects)
}

pub(crate) fn define_park_type(city: &mut City, def: ParkTypeDef) -> Result<ParkTypeId, Error> {
    let pool = number::count("pool", def.pool, MAX_POOL.into())? as u16;
    let coverage = def.coverage.map(|coverage| {
        Ok(ParkCoverage::new(
            number::within("range", coverage.range, 0.0, limits::METRES)?,
            number::within("capacity", coverage.capacity, 0.0, limits::NUMBER)?,
            number::any("magnitude", coverage.magnitude)?,
        ))
    });
    define(&mut city.catalog.park_types, ParkType { pool, coverage: coverage.transpose()? })
}

pub(crate) fn define_lane_type(city: &mut City, def: LaneTypeDef) -> Result<LaneTypeId, Error> {
    let lane_type = LaneType {
        time_factor: number::within("time_factor", def.time_factor, 0.0, limits::NUMBER)?,
        traffic_factor: number::within("traffic_factor", def.traffic_factor, 0.0, limits::NUMBER)?,
    };
    define(&mut city.catalog.lane_types, lane_type)
}
