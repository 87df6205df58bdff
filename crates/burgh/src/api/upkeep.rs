//! Requests, depots and crews, as they cross the boundary.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::calls::Call;
use super::id::*;
use super::setters::setters;
use super::wire::wire;
use super::words::*;

/// Who has a request in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RequestState {
    /// Nobody yet.
    Waiting,
    /// Nobody, and when last tried, no crew could reach it.
    Unreachable,
    /// A built-in crew.
    WithCrew,
    /// The host.
    WithHost,
}

/// An open request for work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The road, park or building; for a call, the node or thing that it was opened at.
    pub target: Id,
    /// The target's priority when the request was opened.
    pub priority: i32,
    /// The tick on which it was opened.
    pub opened: u64,
    /// Moves on each time the request changes hands.
    pub dispatch_index: u32,
    /// One of 32 groups, dealt in turn, by which a host can spread its dispatch over ticks.
    pub group: u32,
    /// Who has it in hand.
    pub state: RequestState,
    /// The built-in crew that has it.
    pub crew: Option<CrewId>,
    /// The target's priority as it is now, or the call's.
    pub current_priority: i32,
    /// The trade that it calls for.
    pub trade: TradeId,
    /// What it has besides, if it is a call.
    pub call: Option<Call>,
}

/// The order of a list of requests. Ties go by id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RequestOrder {
    /// By the priority that their targets have now, highest first.
    #[default]
    CurrentPriority,
    /// By the priority at their opening, highest first.
    OpeningPriority,
    /// By their ids alone.
    Id,
}

/// Which open requests to list, and in what order. By default it is all, the most pressing first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RequestQuery {
    /// The order.
    pub order: RequestOrder,
    /// Only those in this group, 0 to 31.
    pub group: Option<u32>,
    /// Only those that call for this trade.
    pub trade: Option<TradeId>,
    /// Only the calls of this type.
    pub call_type: Option<CallTypeId>,
}

setters!(RequestQuery: with_order(order: RequestOrder), with_group(group: u32), with_trade(trade: TradeId), with_call_type(call_type: CallTypeId));

/// A depot of repair crews.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DepotDef {
    /// Its crews at efficiency 1. Default 1.
    pub crews: u32,
    /// Where it stands. Off the network it sends no crew.
    pub node: Option<NodeId>,
    /// Only a live depot has crews.
    pub status: Status,
    /// The factors whose product scales its fleet. None give 1.
    pub efficiency: Vec<f64>,
    /// All the trades that it serves. Default `roads` and `parks`.
    pub trades: Vec<TradeId>,
    /// The only districts that it serves. With none, it serves all.
    pub districts: Vec<DistrictId>,
}

impl Default for DepotDef {
    fn default() -> Self {
        Self {
            crews: 1,
            node: None,
            status: Status::Live,
            efficiency: Vec::new(),
            trades: alloc::vec![TradeId::ROADS, TradeId::PARKS],
            districts: Vec::new(),
        }
    }
}

impl DepotDef {
    /// A live depot for roads and parks.
    pub fn new(node: NodeId, crews: u32) -> Self {
        Self { node: Some(node), crews, ..Self::default() }
    }
}

setters!(DepotDef: with_status(status: Status), with_efficiency(efficiency: &[f64]), with_trades(trades: &[TradeId]), with_districts(districts: &[DistrictId]));

wire!(DepotDef { crews, node, status, efficiency, trades, districts });

/// A depot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Depot {
    /// Its status.
    pub status: Status,
    /// Where it stands.
    pub node: Option<NodeId>,
    /// Its crews at efficiency 1.
    pub crews: u32,
    /// The product of its factors, in whole hundredths.
    pub efficiency: f64,
    /// The crews that it fields at that efficiency.
    pub fleet: u32,
    /// Those that are at home and ready.
    pub idle: u32,
    /// All the trades that it serves.
    pub trades: Vec<TradeId>,
    /// The districts that it is kept to; none if it serves all.
    pub districts: Vec<DistrictId>,
    /// What its crews have cost so far.
    pub upkeep_cost: f64,
}

/// What a crew is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// It has no depot, and waits for one that needs a crew.
    Spare,
    /// It is at its depot, and ready.
    Idle,
    /// It is on its way to a request.
    Driving,
    /// It is at work.
    Repairing,
    /// It is on its way home: along the streets, or across country if they were cut.
    Returning,
    /// It is at its depot, taking on a new load.
    Refilling,
}

/// A position in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// Metres east.
    pub x: f64,
    /// Metres north.
    pub y: f64,
}

/// A repair crew.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crew {
    /// Its depot, unless it is spare.
    pub depot: Option<DepotId>,
    /// What it is doing.
    pub activity: Activity,
    /// Where it is at this very tick, unless it is off the network.
    pub position: Option<Position>,
    /// The road that it is on.
    pub road: Option<RoadId>,
    /// The request that it serves.
    pub request: Option<RequestId>,
    /// The work that it can still do before it must refill.
    pub load: f64,
    /// The node that it is heading for, or standing at, while it is out.
    pub heading: Option<NodeId>,
    /// Whether it goes along its road from the start to the end.
    pub forwards: bool,
    /// How much of its road, or of its task at a node, is behind it: 0 to 1.
    pub progress: f64,
    /// The trade by whose numbers it goes: that of its job or its last one, and at home its depot's first.
    pub trade: Option<TradeId>,
}
