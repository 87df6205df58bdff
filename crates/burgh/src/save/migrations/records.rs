//! The records of format 1, with which a save of format 2 begins too. `postcard` reads the fields of
//! each in this order. Those that begin with `_` served the first crews and coverage, and are passed over.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

use crate::api::id::*;
use crate::api::number::{Number, Tally, Wear};
use crate::api::words::*;
use crate::policy::definitions::{self as today, Modifier, Reach, StatEffect, formula_mode};
use crate::store::Row;

macro_rules! records {
    ($($name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Deserialize)]
        pub(super) struct $name {
            $(pub(super) $field: $type,)*
        }
    )*};
}

pub(super) use records;

records! {
    Totals {
        seed: u64, tick: u64, settings: Vec<i64>, requests_opened: u64, requests_closed: u64,
        ticks_waited: u64, support_paid: u64, seekers_added: u64, seekers_added_last: u32,
        couples: u64, work_done: Tally, upkeep_cost: Tally,
    }
    Stat { name: String, modifier: Pair }
    Pair { absolute: Number, relative: Number }
    Switch { name: String, on: bool }
    Effect { stat: Row<StatId>, mode: Mode, lo: Number, hi: Number }
    Coverage { range: Number, capacity: Number, magnitude: Number }
    Policy { active: bool, options: Vec<Row<OptionId>>, slider: Option<[Number; 3]>, effects: Vec<Effect> }
    ParkType { pool: u16, coverage: Option<Coverage> }
    LaneType { time_factor: Number, traffic_factor: Number }
    District {
        policies: Vec<(Row<PolicyId>, Option<Number>)>, modifiers: Vec<(Row<StatId>, Pair)>,
        options: Vec<Row<OptionId>>,
    }
    Node { point: [i32; 2], _coverage: Number, _next_coverage: Number, _island: u32 }
    Upgrade { upgrade_type: Row<UpgradeTypeId>, status: Status, active: bool }
    Building {
        building_type: Row<BuildingTypeId>, status: Status, signature: bool, efficiency: Number,
        node: Option<Row<NodeId>>, upgrades: Vec<Row<UpgradeId>>,
    }
    Park {
        park_type: Row<ParkTypeId>, status: Status, maintenance: u16, renters: u32, maintained: bool,
        district: Option<Row<DistrictId>>, node: Option<Row<NodeId>>, coverage: Option<Coverage>,
    }
    Lane { lane_type: u16, status: Status, wear: u32, span: [u16; 2] }
    Street { ends: [Row<NodeId>; 2], length: Option<u32> }
    Road {
        status: Status, native: bool, maintained: bool, _slice: u8, district: Option<Row<DistrictId>>,
        street: Option<Street>, claim: Option<(RequestId, u32)>, lanes: Vec<Lane>,
    }
    Citizen { age: Age, sex: Sex, dead: bool, status: Status, _slice: u8, ticket: u32 }
    Household {
        status: Status, kind: HouseholdKind, moved_in: bool, _slice: u8, money: i32, goods: i32,
        node: Option<Row<NodeId>>, members: Vec<Row<CitizenId>>,
    }
    Depot {
        status: Status, crews: u32, efficiency: Number, node: Option<Row<NodeId>>, serves: [bool; 2],
        cost: Tally,
    }
    Leg { task: Task, origin: [i32; 2], to: Row<NodeId>, road: Option<Row<RoadId>>, began: u64, ends: u64 }
    Crew {
        depot: Option<Row<DepotId>>, load: Number, leg: Option<Leg>, _route: Vec<u32>,
        _trail: Vec<u32>, helps: Option<RequestId>,
    }
    Request {
        target: Id, priority: i32, opened: u64, dispatch_index: u32, group: u8, hand: Hand,
        waiting_since: u64, urgency: u8, failures: u8, unreachable: bool,
    }
    Search { _settled: Vec<[u32; 3]>, _frontier: Vec<[u32; 3]> }
    Dispatch { _phase: Phase, _search: Search, _last_island: u32, _void_islands: u32 }
    Spreading { _next_park: Option<u32>, _turn: Option<(Coverage, u32, Option<u32>)>, _search: Search }
}

#[derive(Deserialize)]
pub(super) enum Task {
    Drive,
    Repair { target: Id, work: Number, finishes: bool },
    Refill,
}

#[derive(Deserialize)]
pub(super) enum Hand {
    Queue,
    BackedOff { until: u64, _busy_island: u32 },
    Crew(Row<CrewId>),
    Host,
}

#[derive(Deserialize)]
pub(super) enum Phase {
    Idle,
    Searching { _request: u32, _spoiled: bool },
    Charting { _next: u32 },
}

impl Pair {
    pub(super) fn modifier(&self) -> Modifier {
        Modifier::new(self.absolute, self.relative)
    }
}

impl Coverage {
    pub(super) fn reach(self) -> Reach {
        Reach::new(self.range, self.capacity, self.magnitude)
    }
}

impl Lane {
    pub(super) fn today(self) -> crate::assets::lanes::Lane {
        let Self { lane_type, status, span, wear } = self;
        let wear = Wear::from_bits(wear.cast_signed());
        crate::assets::lanes::Lane { lane_type, status, span, wear, step: Wear::ZERO }
    }
}

impl Policy {
    pub(super) fn today(self) -> today::Policy {
        let slider = self.slider.map(|[min, max, value]| today::SliderState { min, max, value });
        today::Policy {
            active: self.active,
            until: None,
            options: self.options,
            slider,
            effects: effects(self.effects),
        }
    }
}

pub(super) fn effects(records: Vec<Effect>) -> Vec<StatEffect> {
    let effect = |it: Effect| StatEffect::new(it.stat, formula_mode(it.mode), it.lo, it.hi);
    records.into_iter().map(effect).collect()
}
