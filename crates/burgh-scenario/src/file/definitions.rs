//! The keys of definitions.

use burgh::{LaneTypeDef, Mode};

use super::columns::Cells;
use super::table::{DECAY, METRES, NUMBER, POOL, tables};

tables! {
    struct Effect {
        /// Any name. Systems read `park_entertainment`, `wear_rate`, `park_decay` and `repair_rate`.
        stat: String,
        /// How the amount enters the stat.
        mode: Mode,
        /// The amounts at the two ends of the slider, or at efficiency 0 and 1.
        #[schemars(inner(range(min = -NUMBER, max = NUMBER)))]
        range: Option<[f64; 2]>,
        /// Short for the range [value, value] in a policy, and [0, value] elsewhere.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        value: Option<f64>,
    }

    struct Slider {
        /// The value that gives the low end of each effect.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        min: f64,
        /// The value that gives the high end.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        max: f64,
        /// Where it stands.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        value: f64,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Policy {
        /// Whether it is on in the whole city. Default true.
        active: Option<bool>,
        /// The names of the options that it switches on.
        options: Vec<String>,
        /// Its slider.
        slider: Option<Slider>,
        /// What it does to stats.
        effects: Vec<Effect>,
    }

    struct District {
        /// The policies that are on here, on top of the city's.
        #[serde(default)]
        policies: Vec<DistrictPolicy>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct DistrictPolicy {
        /// The policy's name.
        policy: String,
        /// Where its slider stands here. Left out, it follows the city's.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        slider: Option<f64>,
    }



    #[derive(Default)]
    #[serde(default)]
    struct BuildingType {
        /// What it does to stats.
        effects: Vec<Effect>,
        /// The services that it gives to the doors around it.
        coverage: Vec<ServiceCoverage>,
        /// How it decays, and who mends it. Left out, it needs no upkeep.
        upkeep: Option<Upkeep>,
        /// A stat, which at each such building's node is applied to its efficiency. Any name.
        efficiency_stat: Option<String>,
    }

    struct ServiceCoverage {
        /// The name of a service.
        service: String,
        /// The metres along the streets at which it has fallen to nothing.
        #[schemars(range(min = 0, max = METRES))]
        range: f64,
        /// The load, by default in people, that it serves in full. Left out, it is never crowded.
        #[schemars(range(min = 0, max = NUMBER))]
        capacity: Option<f64>,
        /// Its strength at the building's door, at efficiency 1.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        magnitude: f64,
    }

    struct Upkeep {
        /// The name of the trade that mends it.
        trade: String,
        /// The maintenance that it holds when full.
        #[schemars(range(max = POOL))]
        pool: u32,
        /// The maintenance that it loses in a day.
        #[schemars(range(max = DECAY))]
        decay: u32,
    }

    struct UpgradeType {
        /// What it does to stats.
        effects: Vec<Effect>,
    }

    struct Coverage {
        /// The metres along the streets at which it has fallen to nothing.
        #[schemars(range(min = 0, max = METRES))]
        range: f64,
        /// The load, by default in people, that it serves in full.
        #[schemars(range(min = 0, max = NUMBER))]
        capacity: f64,
        /// Its strength at the gate.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        magnitude: f64,
    }

    struct ParkType {
        /// The maintenance that such a park holds when full.
        #[schemars(range(max = POOL))]
        pool: u32,
        /// What it gives its neighbourhood.
        coverage: Option<Coverage>,
        /// The maintenance that it loses in a day, in place of `parks.base_decay`.
        #[schemars(range(max = DECAY))]
        decay: Option<u32>,
    }

    struct LaneType {
        /// Wear per day. Default 0.5.
        #[schemars(range(min = 0, max = NUMBER))]
        time_factor: Option<f64>,
        /// Wear per vehicle. Default 0.01.
        #[schemars(range(min = 0, max = NUMBER))]
        traffic_factor: Option<f64>,
    }
}

impl LaneType {
    pub(crate) fn def(&self) -> LaneTypeDef {
        let usual = LaneTypeDef::default();
        (usual.with_time_factor(self.time_factor.unwrap_or(usual.time_factor)))
            .with_traffic_factor(self.traffic_factor.unwrap_or(usual.traffic_factor))
    }
}
