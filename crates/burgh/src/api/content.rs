//! A game's content: what definitions are made from. Start from `new` or `default`, then use
//! `with_…` or set the fields.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::id::*;

use super::setters::setters;
use super::wire::wire;
use super::words::*;

/// What a policy, building or upgrade does to one stat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// The stat.
    #[cfg_attr(burgh_bindgen, required)]
    pub stat: StatId,
    /// How the amount enters it.
    pub mode: Mode,
    /// The amount at a slider's minimum, without a slider, and at efficiency 0.
    #[cfg_attr(burgh_bindgen, required)]
    pub lo: f64,
    /// The amount at a slider's maximum, and at efficiency 1.
    #[cfg_attr(burgh_bindgen, required)]
    pub hi: f64,
}

impl Effect {
    /// An effect whose amount runs from `lo` to `hi`; `lo` may be the larger.
    pub fn new(stat: StatId, mode: Mode, lo: f64, hi: f64) -> Self {
        Self { stat, mode, lo, hi }
    }
}

wire!(Effect { stat, mode, lo, hi });

/// A policy's slider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Slider {
    /// The value that gives each effect's `lo`.
    #[cfg_attr(burgh_bindgen, required)]
    pub min: f64,
    /// The value that gives each effect's `hi`.
    #[cfg_attr(burgh_bindgen, required)]
    pub max: f64,
    /// Where it stands. Beyond an end, it counts as that end.
    #[cfg_attr(burgh_bindgen, required)]
    pub value: f64,
}

impl Slider {
    /// A slider standing at `value`.
    pub fn new(min: f64, max: f64, value: f64) -> Self {
        Self { min, max, value }
    }
}

wire!(Slider { min, max, value });

/// A policy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PolicyDef {
    /// Whether it is on in the whole city. Default true.
    pub active: bool,
    /// The options that it switches on.
    pub options: Vec<OptionId>,
    /// Its slider, if it has one.
    pub slider: Option<Slider>,
    /// What it does to stats.
    pub effects: Vec<Effect>,
}

impl Default for PolicyDef {
    fn default() -> Self {
        Self { active: true, options: Vec::new(), slider: None, effects: Vec::new() }
    }
}

impl PolicyDef {
    /// An active policy with these effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into(), ..Self::default() }
    }
}

setters!(PolicyDef: with_active(active: bool), with_options(options: &[OptionId]), with_slider(slider: Slider));

wire!(PolicyDef { active, options, slider, effects });

/// A type of building.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BuildingTypeDef {
    /// What each such building does to stats.
    pub effects: Vec<Effect>,
    /// The services that it gives to the doors around it, each at most once.
    pub coverage: Vec<ServiceCoverage>,
    /// How it decays and who mends it. Left out, it needs no upkeep.
    pub upkeep: Option<BuildingUpkeep>,
    /// A stat whose modifier at each such building's node is applied to its efficiency.
    pub efficiency_stat: Option<StatId>,
}

impl BuildingTypeDef {
    /// A type with these effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into(), ..Self::default() }
    }
}

setters!(BuildingTypeDef: with_coverage(coverage: &[ServiceCoverage]), with_upkeep(upkeep: BuildingUpkeep), with_efficiency_stat(efficiency_stat: StatId));

wire!(BuildingTypeDef { effects, coverage, upkeep, efficiency_stat });

/// A type of upgrade.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UpgradeTypeDef {
    /// What each such upgrade adds to its building's effects.
    pub effects: Vec<Effect>,
}

impl UpgradeTypeDef {
    /// A type with these effects.
    pub fn new(effects: impl Into<Vec<Effect>>) -> Self {
        Self { effects: effects.into() }
    }
}

wire!(UpgradeTypeDef { effects });

/// What a park gives its neighbourhood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Coverage {
    /// The metres along the streets at which it has fallen to nothing.
    #[cfg_attr(burgh_bindgen, required)]
    pub range: f64,
    /// The load that it serves in full: by default, people.
    #[cfg_attr(burgh_bindgen, required)]
    pub capacity: f64,
    /// Its strength at the park's gate.
    #[cfg_attr(burgh_bindgen, required)]
    pub magnitude: f64,
}

impl Coverage {
    /// A coverage from its three parts.
    pub fn new(range: f64, capacity: f64, magnitude: f64) -> Self {
        Self { range, capacity, magnitude }
    }
}

wire!(Coverage { range, capacity, magnitude });

/// A type of park.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParkTypeDef {
    /// The maintenance that such a park holds when full, 0 to 32,767.
    #[cfg_attr(burgh_bindgen, required)]
    pub pool: u32,
    /// Its coverage before upkeep and modifiers, if it has any.
    pub coverage: Option<Coverage>,
    /// The maintenance that it loses in a day, in place of the setting `base_decay`.
    pub decay: Option<u32>,
}

impl ParkTypeDef {
    /// A type with this pool and no coverage.
    pub fn new(pool: u32) -> Self {
        Self { pool, ..Self::default() }
    }
}

setters!(ParkTypeDef: with_coverage(coverage: Coverage), with_decay(decay: u32));

wire!(ParkTypeDef { pool, coverage, decay });

/// A type of lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LaneTypeDef {
    /// Wear per day, at least 0. Default 0.5.
    pub time_factor: f64,
    /// Wear per vehicle, at least 0. Default 0.01.
    pub traffic_factor: f64,
}

impl Default for LaneTypeDef {
    fn default() -> Self {
        Self { time_factor: 0.5, traffic_factor: 0.01 }
    }
}

setters!(LaneTypeDef: with_time_factor(time_factor: f64), with_traffic_factor(traffic_factor: f64));

wire!(LaneTypeDef { time_factor, traffic_factor });

/// What a type of building gives of one service.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ServiceCoverage {
    /// The service.
    #[cfg_attr(burgh_bindgen, required)]
    pub service: ServiceId,
    /// The metres along the streets at which it has fallen to nothing.
    #[cfg_attr(burgh_bindgen, required)]
    pub range: f64,
    /// The load that it serves in full: by default, people. Left out, it is never crowded.
    pub capacity: Option<f64>,
    /// Its strength at the building's door, at efficiency 1.
    #[cfg_attr(burgh_bindgen, required)]
    pub magnitude: f64,
}

impl ServiceCoverage {
    /// A coverage that is never crowded.
    pub fn new(service: ServiceId, range: f64, magnitude: f64) -> Self {
        Self { service, range, capacity: None, magnitude }
    }
}

setters!(ServiceCoverage: with_capacity(capacity: f64));

wire!(ServiceCoverage { service, range, capacity, magnitude });

/// How a type of building decays, and who mends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BuildingUpkeep {
    /// The trade that mends it.
    #[cfg_attr(burgh_bindgen, required)]
    pub trade: TradeId,
    /// The maintenance that it holds when full, 0 to 32,767.
    #[cfg_attr(burgh_bindgen, required)]
    pub pool: u32,
    /// The maintenance that it loses in a day, 0 to 10,000,000.
    #[cfg_attr(burgh_bindgen, required)]
    pub decay: u32,
}

impl BuildingUpkeep {
    /// An upkeep from its three parts.
    pub fn new(trade: TradeId, pool: u32, decay: u32) -> Self {
        Self { trade, pool, decay }
    }
}

wire!(BuildingUpkeep { trade, pool, decay });
