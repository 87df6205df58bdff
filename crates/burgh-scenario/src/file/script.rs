//! The keys that stand in for a host.

use burgh::{Status, limits};

use super::columns::Cells;
use super::table::{FACTOR, NUMBER, tables};
use super::things::{Building, Depot, Node, Park, Road};

use crate::{MAX_DAYS, Measure};

tables! {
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

    /// What a timeline's entry builds. Each is a table as in the list of that name.
    struct Additions {
        /// A node, without `residents`.
        node: Option<Node>,
        /// A road.
        road: Option<Road>,
        /// A park.
        park: Option<Park>,
        /// A building.
        building: Option<Building>,
        /// A depot.
        depot: Option<Depot>,
    }

    /// Names one policy or thing, and what changes for it. One that names none has `content`, `add`, or the city's own `columns`.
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
        /// The name of a node.
        node: Option<String>,
        /// The name of a citizen.
        citizen: Option<String>,
        /// Switches a policy on or off.
        active: Option<bool>,
        /// With `active = true`: the policy goes off again after so many days.
        #[schemars(range(min = 0.001, max = MAX_DAYS))]
        for_days: Option<f64>,
        /// Moves a policy's slider.
        #[schemars(range(min = -NUMBER, max = NUMBER))]
        slider: Option<f64>,
        /// The district where the policy changes, or that the road or park joins.
        district: Option<String>,
        /// `live` confirms or rebuilds the thing, and `destroyed` ruins it.
        status: Option<Status>,
        /// Removes the thing.
        remove: Option<bool>,
        /// Repairs the road, park or building whole, and closes its request.
        repair: Option<bool>,
        /// Whether the road, park or building asks for work.
        maintained: Option<bool>,
        /// The road's vehicles a day on each lane.
        traffic: Option<u32>,
        /// The park's renters.
        renters: Option<u32>,
        /// The building's or depot's efficiency factors.
        #[schemars(inner(range(min = -FACTOR, max = FACTOR)))]
        efficiency: Option<Vec<f64>>,
        /// The depot's crews.
        #[schemars(range(max = limits::CREWS_PER_DEPOT))]
        crews: Option<u32>,
        /// The household's money.
        money: Option<i32>,
        /// The worth of the household's goods.
        goods: Option<i32>,
        /// Opens a call of the type with this name, at the node, park, building, depot or household.
        call: Option<String>,
        /// Gives the road a node at this share of its length. The road ends there, and a new one goes on.
        #[schemars(range(min = 0, max = 1))]
        split: Option<f64>,
        /// With `split`: the name of the new node.
        name: Option<String>,
        /// Builds things.
        add: Option<Box<Additions>>,
        /// Definitions and settings to lay over the city's, as a file of content has them.
        content: Option<serde_json::Value>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Expectation {
        /// It is checked once this many days have passed.
        #[schemars(range(min = 1, max = MAX_DAYS))]
        day: u32,
        /// With this, it is checked on every day from this one to `day`.
        #[schemars(range(min = 1, max = MAX_DAYS))]
        from_day: Option<u32>,
        /// One of the daily series; or `column.NAME`; or for a type of call `response.NAME`, `missed.NAME` or `p90.NAME`.
        #[schemars(with = "Measure", extend("prefixes" = PREFIXES))]
        measure: Series,
        /// With the measure `coverage`: the name of the service. Default `parks`.
        service: Option<String>,
        /// The measure must be below this.
        under: Option<f64>,
        /// The measure must be above this.
        over: Option<f64>,
    }
}

/// One of the daily series.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(untagged)]
pub(crate) enum Series {
    Measure(Measure),
    /// That of one column or type of call, such as `missed.fire`.
    Named(String),
}

impl Series {
    pub(crate) fn key(&self) -> &str {
        match self {
            Self::Measure(measure) => measure.key(),
            Self::Named(key) => key,
        }
    }
}

/// What the key of a series begins with, if it belongs to one column or type of call.
pub(crate) const PREFIXES: [&str; 4] = ["column", "response", "p90", "missed"];
