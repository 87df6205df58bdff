//! The keys of a scenario file. The JSON Schema, and so the checks on a file's shape, come from here.

use std::collections::BTreeMap;

use burgh::{
    Age, CoverageSettings, CrewSettings, HouseholdKind, MatchingSettings, Mode, ParkSettings,
    PartnerSettings, RoadSettings, Sex, Status,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{MAX_DAYS, Measure};

macro_rules! tables {
    ($($(#[$attribute:meta])* struct $name:ident {
        $($(#[$field_attribute:meta])* $field:ident: $type:ty,)*
    })*) => {$(
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$attribute])*
        pub(crate) struct $name {
            $($(#[$field_attribute])* pub(crate) $field: $type,)*
        }
    )*};
}

tables! {
    /// A Burgh scenario.
    #[derive(Default)]
    #[serde(default)]
    #[schemars(title = "Burgh scenario")]
    struct File {
        /// A heading for reports.
        title: Option<String>,
        /// Decides every chance in the city. Default 0.
        seed: Option<u64>,
        /// The days that a run lasts unless it is told otherwise.
        #[schemars(range(max = MAX_DAYS))]
        days: Option<u32>,
        /// Support for poor households. It runs only with this table.
        wealth_support: Option<WealthSupport>,
        /// Who starts to look for a partner.
        partner_search: Option<PartnerSettings>,
        /// Park decay and the steps of coverage.
        parks: Option<ParkSettings>,
        /// When roads ask for work, and how wear slows them.
        roads: Option<RoadSettings>,
        /// The built-in repair crews. They run only with this table, which may be empty.
        crews: Option<CrewSettings>,
        /// Park coverage along the streets. It runs only with this table, which may be empty.
        coverage: Option<CoverageSettings>,
        /// The built-in matchmaker. It runs only with this table, which may be empty.
        matching: Option<MatchingSettings>,
        /// Policies, by name.
        policy: BTreeMap<String, Policy>,
        /// Districts, by name. The one named `default` holds all that has no other.
        district: BTreeMap<String, District>,
        /// Types of building, by name.
        building_type: BTreeMap<String, Effects>,
        /// Types of upgrade, by name.
        upgrade_type: BTreeMap<String, Effects>,
        /// Types of park, by name.
        park_type: BTreeMap<String, ParkType>,
        /// Types of lane, by name.
        lane_type: BTreeMap<String, LaneType>,
        /// The nodes of the street network.
        node: Vec<Node>,
        /// Buildings.
        building: Vec<Building>,
        /// Parks.
        park: Vec<Park>,
        /// Roads.
        road: Vec<Road>,
        /// Households.
        household: Vec<Household>,
        /// Depots of repair crews.
        depot: Vec<Depot>,
        /// Adds a seeded city of any size, made of this scenario's types.
        generate: Option<Generate>,
        /// Traffic and income for the roads and households that state none of their own.
        stand_in: Option<StandIn>,
        /// Changes on given days.
        timeline: Vec<Change>,
        /// What a run must show. One that is missed makes it exit with status 1.
        expect: Vec<Expectation>,
    }

    struct WealthSupport {
        /// Whether the game mode is on. Default true.
        enabled: Option<bool>,
        /// Whether the game mode supports the poor. Default true.
        support_poor: Option<bool>,
        /// The wealth, money plus goods, that households are topped up to.
        minimum: i32,
    }

    struct Effect {
        /// Any name. Systems read `park_entertainment`, `wear_rate`, `park_decay` and `repair_rate`.
        stat: String,
        /// How the amount enters the stat.
        mode: Mode,
        /// The amounts at the two ends of the slider, or at efficiency 0 and 1.
        range: Option<[f64; 2]>,
        /// Short for the range [value, value] in a policy, and [0, value] elsewhere.
        value: Option<f64>,
    }

    struct Slider {
        /// The value that gives the low end of each effect.
        min: f64,
        /// The value that gives the high end.
        max: f64,
        /// Where it stands.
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
    }

    struct DistrictPolicy {
        /// The policy's name.
        policy: String,
        /// Where its slider stands here. Left out, it follows the city's.
        slider: Option<f64>,
    }

    struct Effects {
        /// What it does to stats.
        effects: Vec<Effect>,
    }

    struct Coverage {
        /// The metres along the streets at which it has fallen to nothing.
        range: f64,
        /// The people that it serves in full.
        capacity: f64,
        /// Its strength at the gate.
        magnitude: f64,
    }

    struct ParkType {
        /// The maintenance that such a park holds when full.
        #[schemars(range(max = 32_767))]
        pool: u32,
        /// What it gives its neighbourhood.
        coverage: Option<Coverage>,
    }

    struct LaneType {
        /// Wear per day. Default 0.5.
        time_factor: Option<f64>,
        /// Wear per vehicle. Default 0.01.
        traffic_factor: Option<f64>,
    }

    struct Node {
        /// Its name.
        name: String,
        /// Metres east.
        x: f64,
        /// Metres north.
        y: f64,
    }

    struct Upgrade {
        /// The name of an upgrade type.
        r#type: String,
        /// Whether it is switched on. Default true.
        active: Option<bool>,
        /// Default live.
        status: Option<Status>,
    }

    struct Building {
        /// Its name.
        name: Option<String>,
        /// The name of a building type.
        r#type: String,
        /// Default live.
        status: Option<Status>,
        /// Whether it gives its full effects whatever its efficiency.
        signature: Option<bool>,
        /// The factors whose product is its efficiency.
        efficiency: Option<Vec<f64>>,
        /// Its upgrades.
        upgrades: Option<Vec<Upgrade>>,
        /// The name of the node where it stands.
        node: Option<String>,
    }

    struct Park {
        /// Its name.
        name: Option<String>,
        /// The name of a park type.
        r#type: String,
        /// Default live.
        status: Option<Status>,
        /// Up to its type's pool. Default full.
        maintenance: Option<u32>,
        /// Renters make it decay faster.
        renters: Option<u32>,
        /// Whether it asks for work. Default true.
        maintained: Option<bool>,
        /// The name of its district.
        district: Option<String>,
        /// The name of the node where it stands.
        node: Option<String>,
    }

    struct Lane {
        /// The name of a lane type.
        r#type: String,
        /// From 0 to 10. Default 0.
        wear: Option<f64>,
        /// Where along the road it begins and ends. Default [0, 1].
        span: Option<[f64; 2]>,
        /// Default live.
        status: Option<Status>,
        /// So many such lanes. Default 1.
        #[schemars(range(max = 255))]
        count: Option<u32>,
    }

    struct Road {
        /// Its name.
        name: Option<String>,
        /// Default live.
        status: Option<Status>,
        /// Whether it came with the map, and so never wears.
        native: Option<bool>,
        /// Whether it asks for work. Default true.
        maintained: Option<bool>,
        /// Its lanes.
        lanes: Vec<Lane>,
        /// The name of its district.
        district: Option<String>,
        /// The name of the node at its start.
        from: Option<String>,
        /// The name of the node at its end.
        to: Option<String>,
        /// In metres. Default the distance between its nodes.
        length: Option<f64>,
        /// Vehicles a day on each lane.
        traffic: Option<u32>,
    }

    struct Member {
        /// Their stage of life.
        age: Age,
        /// Their sex.
        sex: Sex,
        /// The dead stay members.
        dead: Option<bool>,
    }

    struct Household {
        /// Its name.
        name: Option<String>,
        /// Default live.
        status: Option<Status>,
        /// Default resident.
        kind: Option<HouseholdKind>,
        /// Whether it has arrived. Default true.
        moved_in: Option<bool>,
        /// Default 0.
        money: Option<i32>,
        /// The worth of its goods. Default 0.
        goods: Option<i32>,
        /// Its members.
        members: Vec<Member>,
        /// The name of the node where it lives.
        node: Option<String>,
        /// Money that it gains each day.
        income: Option<i32>,
        /// Money that it loses each day.
        costs: Option<i32>,
    }

    struct Depot {
        /// Its name.
        name: Option<String>,
        /// The name of the node where it stands.
        node: Option<String>,
        /// Its crews at efficiency 1. Default 1.
        crews: Option<u32>,
        /// Default live.
        status: Option<Status>,
        /// The factors whose product scales its fleet.
        efficiency: Option<Vec<f64>>,
        /// What its crews work on. Default both.
        serves: Option<Vec<Service>>,
    }

    struct Generate {
        /// For each thousand there are 400 households, 100 roads, 2 parks and 2 buildings.
        #[schemars(range(max = 10_000_000))]
        citizens: u32,
        /// The mean number of lanes in a road. Default 6.
        #[schemars(range(min = 2, max = 100))]
        lanes: Option<u32>,
        /// How many parks, in place of the usual number.
        #[schemars(range(max = 100_000))]
        parks: Option<u32>,
        /// How many depots. Default one for each 500 roads.
        #[schemars(range(max = 10_000))]
        depots: Option<u32>,
        /// The crews of each depot. Default enough to keep up.
        #[schemars(range(max = 1_000))]
        crews: Option<u32>,
    }

    #[derive(Copy, Default)]
    struct StandIn {
        /// Vehicles a day on each lane, on average.
        traffic: Option<u32>,
        /// Money that a household gains each day, on average.
        income: Option<i32>,
        /// Money that a household loses each day.
        costs: Option<i32>,
        /// The share by which one road's traffic or one household's income may differ from the average.
        #[schemars(range(min = 0, max = 1))]
        spread: Option<f64>,
    }

    /// Names one policy, road, park, building, depot or household, and what changes for it.
    struct Change {
        /// It happens once this many days have passed.
        #[schemars(range(min = 0, max = MAX_DAYS))]
        day: f64,
        /// The name of a policy.
        policy: Option<String>,
        /// The name of a road.
        road: Option<String>,
        /// The name of a park.
        park: Option<String>,
        /// The name of a building.
        building: Option<String>,
        /// The name of a depot.
        depot: Option<String>,
        /// The name of a household.
        household: Option<String>,
        /// Switches a policy on or off.
        active: Option<bool>,
        /// Moves a policy's slider.
        slider: Option<f64>,
        /// The district where the policy changes, or that the road or park joins.
        district: Option<String>,
        /// `live` confirms or rebuilds the thing, and `destroyed` ruins it.
        status: Option<Status>,
        /// Removes the thing.
        remove: Option<bool>,
        /// Repairs the road or park whole, and closes its request.
        repair: Option<bool>,
        /// Whether the road or park asks for work.
        maintained: Option<bool>,
        /// The road's vehicles a day on each lane.
        traffic: Option<u32>,
        /// The park's renters.
        renters: Option<u32>,
        /// The building's or depot's efficiency factors.
        efficiency: Option<Vec<f64>>,
        /// The depot's crews.
        crews: Option<u32>,
        /// The household's money.
        money: Option<i32>,
        /// The worth of the household's goods.
        goods: Option<i32>,
    }

    struct Expectation {
        /// It is checked once this many days have passed.
        #[schemars(range(min = 1, max = MAX_DAYS))]
        day: u32,
        /// With this, it is checked on every day from this one to `day`.
        #[schemars(range(min = 1, max = MAX_DAYS))]
        from_day: Option<u32>,
        /// One of the daily series.
        measure: Measure,
        /// The measure must be below this.
        under: Option<f64>,
        /// The measure must be above this.
        over: Option<f64>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Service {
    Roads,
    Parks,
}
