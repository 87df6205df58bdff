//! The keys of a scenario file. The JSON Schema, and so the checks on a file's shape, come from here.

mod columns;
mod definitions;
mod script;
mod services;
mod table;
mod things;
mod trades;

use std::collections::BTreeMap;

use burgh::{
    BudgetSettings, CoverageSettings, CrewSettings, Kind, MatchingSettings, ParkSettings,
    PartnerSettings, RoadSettings,
};

use burgh_lives::LivesSettings;

pub(crate) use self::columns::*;
pub(crate) use self::definitions::*;
pub(crate) use self::script::*;
pub(crate) use self::services::*;
use self::table::tables;
pub(crate) use self::things::*;
pub(crate) use self::trades::*;
use crate::MAX_DAYS;

/// The tables of settings. With those of definitions, they are a file's *content*.
pub(crate) const SETTINGS_TABLES: [&str; 9] = [
    "wealth_support",
    "partner_search",
    "parks",
    "roads",
    "crews",
    "coverage",
    "matching",
    "budget",
    "lives",
];

/// The tables of definitions and districts.
pub(crate) const DEFINITION_TABLES: [(&str, Kind); 11] = [
    ("service", Kind::Service),
    ("trade", Kind::Trade),
    ("policy", Kind::Policy),
    ("building_type", Kind::BuildingType),
    ("upgrade_type", Kind::UpgradeType),
    ("park_type", Kind::ParkType),
    ("lane_type", Kind::LaneType),
    ("district", Kind::District),
    ("column", Kind::Column),
    ("rule", Kind::Rule),
    ("call_type", Kind::CallType),
];

tables! {
    /// A Burgh scenario.
    #[derive(Default)]
    #[serde(default)]
    #[schemars(title = "Burgh scenario")]
    struct File {
        /// A heading for reports.
        title: Option<String>,
        /// What it was written to answer.
        question: Option<String>,
        /// The credit for its data, which reports show.
        attribution: Option<String>,
        /// Decides every chance in the city. Default 0.
        seed: Option<u64>,
        /// The days that a run lasts unless it is told otherwise.
        #[schemars(range(max = MAX_DAYS))]
        days: Option<u32>,
        /// As content for a running city: the keys that go back to their defaults, such as `budget.upkeep`.
        #[allow(dead_code, reason = "a layer reads it, with the keys that the file states")]
        reset: Vec<String>,
        /// Support for poor households. It runs only with this table.
        wealth_support: Option<WealthSupport>,
        /// Who starts to look for a partner.
        partner_search: Option<PartnerSettings>,
        /// Park decay and the steps of coverage.
        parks: Option<ParkSettings>,
        /// When roads ask for work, and how wear slows them.
        roads: Option<RoadSettings>,
        /// The built-in repair crews.
        crews: Option<CrewSettings>,
        /// Coverage by parks and services along the streets.
        coverage: Option<CoverageSettings>,
        /// The built-in matchmaker. It runs only with this table, which may be empty.
        matching: Option<MatchingSettings>,
        /// The most that may be spent in a day.
        budget: Option<BudgetSettings>,
        /// People who age, are born, move and die. It runs only with this table, which may be empty.
        lives: Option<LivesSettings>,
        /// Services that buildings give to the doors around them, by name. `parks` is always there.
        service: BTreeMap<String, Service>,
        /// Kinds of work for crews, by name. `roads` and `parks` are always there.
        trade: BTreeMap<String, Trade>,
        /// Policies, by name.
        policy: BTreeMap<String, Policy>,
        /// Districts, by name. The one named `default` holds all that has no other.
        district: BTreeMap<String, District>,
        /// Types of building, by name.
        building_type: BTreeMap<String, BuildingType>,
        /// Types of upgrade, by name.
        upgrade_type: BTreeMap<String, UpgradeType>,
        /// Types of park, by name.
        park_type: BTreeMap<String, ParkType>,
        /// Types of lane, by name.
        lane_type: BTreeMap<String, LaneType>,
        /// The game's own columns, by name.
        column: BTreeMap<String, Column>,
        /// Rules that turn wear, coverage or a column at each node into a stat there, by name.
        rule: BTreeMap<String, Rule>,
        /// Types of call, such as a fire, by name.
        call_type: BTreeMap<String, CallType>,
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
        /// No longer used: only a household with a living member gets support.
        #[schemars(extend("deprecated" = true))]
        living_only: Option<bool>,
    }
}
