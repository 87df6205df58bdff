//! The keys of things.

use burgh::{Age, HouseholdKind, Sex, Status, limits};

use super::columns::Cells;
use super::table::{FACTOR, METRES, POOL, tables};
use crate::MAX_CITIZENS;

tables! {
    struct Node {
        /// Its name.
        name: String,
        /// Metres east.
        #[schemars(range(min = -METRES, max = METRES))]
        x: f64,
        /// Metres north.
        #[schemars(range(min = -METRES, max = METRES))]
        y: f64,
        /// So many people live here, in households that are made from the seed.
        #[schemars(range(max = MAX_CITIZENS))]
        residents: Option<u32>,
        /// The name of its district, which is also that of all here that has none of its own.
        district: Option<String>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Upgrade {
        /// The name of an upgrade type.
        r#type: String,
        /// Whether it is switched on. Default true.
        active: Option<bool>,
        /// Default live.
        status: Option<Status>,
        /// Its values in the game's columns, by name.
        columns: Cells,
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
        #[schemars(inner(range(min = -FACTOR, max = FACTOR)))]
        efficiency: Option<Vec<f64>>,
        /// Its upgrades.
        #[schemars(length(max = limits::UPGRADES_PER_BUILDING))]
        upgrades: Option<Vec<Upgrade>>,
        /// Up to the pool of its type's upkeep. Default full.
        #[schemars(range(max = POOL))]
        maintenance: Option<u32>,
        /// Whether it asks for work, if its type has an upkeep. Default true.
        maintained: Option<bool>,
        /// The name of the node where it stands.
        node: Option<String>,
        /// The names of more nodes that it serves from. Distance is from the nearest of those and `node`.
        #[schemars(length(max = limits::ENTRANCES))]
        entrances: Option<Vec<String>>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Park {
        /// Its name.
        name: Option<String>,
        /// The name of a park type.
        r#type: String,
        /// Default live.
        status: Option<Status>,
        /// Up to its type's pool. Default full.
        #[schemars(range(max = POOL))]
        maintenance: Option<u32>,
        /// Renters make it decay faster.
        renters: Option<u32>,
        /// Whether it asks for work. Default true.
        maintained: Option<bool>,
        /// The name of its district. Default that of its node.
        district: Option<String>,
        /// The name of the node where it stands.
        node: Option<String>,
        /// The names of more nodes that it serves from. Distance is from the nearest of those and `node`.
        #[schemars(length(max = limits::ENTRANCES))]
        entrances: Option<Vec<String>>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Lane {
        /// The name of a lane type.
        r#type: String,
        /// From 0 to 10. Default 0.
        #[schemars(range(min = 0, max = 10))]
        wear: Option<f64>,
        /// Where along the road it begins and ends. Default [0, 1].
        #[schemars(inner(range(min = 0, max = 1)))]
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
        /// The name of its district. Default that of `from`, or else of `to`.
        district: Option<String>,
        /// The name of the node at its start.
        from: Option<String>,
        /// The name of the node at its end.
        to: Option<String>,
        /// Whether crews pass only from `from` to `to`. Services pass both ways.
        one_way: Option<bool>,
        /// The name of the trade that mends it. Default `roads`.
        trade: Option<String>,
        /// Whether crews pass along it; a pipe is mended from its ends. Default true.
        passable: Option<bool>,
        /// Whether it carries the services that name no trade. Default as `passable`.
        walkable: Option<bool>,
        /// In metres. Default the distance between its nodes; a loop must give it.
        #[schemars(range(min = 0, max = METRES))]
        length: Option<f64>,
        /// The points of its curve from `from` to `to`, each `[x, y]` in metres. They are only for drawing.
        shape: Option<Vec<[f64; 2]>>,
        /// Vehicles a day on each lane.
        traffic: Option<u32>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Member {
        /// Their name.
        name: Option<String>,
        /// Their stage of life. With `years` it may be left out.
        age: Option<Age>,
        /// With `[lives]`: their age, which then decides their stage. A whole number gets a birthday by chance.
        #[schemars(range(min = 0, max = 1000))]
        years: Option<f64>,
        /// Their sex.
        sex: Sex,
        /// The dead stay members.
        dead: Option<bool>,
        /// Their values in the game's columns, by name.
        columns: Cells,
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
        #[schemars(length(max = limits::MEMBERS))]
        members: Vec<Member>,
        /// The name of the node where it lives.
        node: Option<String>,
        /// Money that it gains each day.
        income: Option<i32>,
        /// Money that it loses each day.
        costs: Option<i32>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Depot {
        /// Its name.
        name: Option<String>,
        /// The name of the node where it stands.
        node: Option<String>,
        /// Its crews at efficiency 1. Default 1.
        #[schemars(range(max = limits::CREWS_PER_DEPOT))]
        crews: Option<u32>,
        /// Default live.
        status: Option<Status>,
        /// The factors whose product scales its fleet.
        #[schemars(inner(range(min = -FACTOR, max = FACTOR)))]
        efficiency: Option<Vec<f64>>,
        /// The names of the trades that its crews work in. Default `roads` and `parks`.
        serves: Option<Vec<String>>,
        /// The names of the only districts that it serves. Default all.
        #[schemars(length(min = 1))]
        districts: Option<Vec<String>>,
        /// Its values in the game's columns, by name.
        columns: Cells,
    }

    struct Generate {
        /// For each thousand there are 400 households, 100 roads, 2 parks and 2 buildings.
        #[schemars(range(max = MAX_CITIZENS))]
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
        /// How many stations, with two crews each. They serve the urgent trades, which the depots then leave to them.
        #[schemars(range(max = 10_000))]
        stations: Option<u32>,
    }
}
