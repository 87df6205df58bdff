//! What requests and depots are filed under, so that each finds the other.

use alloc::vec::Vec;

use crate::api::id::{DepotId, DistrictId, RequestId, TradeId};
use crate::store::{Lines, Row, Value};
use crate::streets::islands::Island;

/// Where a request waits: for the depots of a trade on these islands, which differ only for a pipe or a ruin that has
/// depots on both sides.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Queue {
    pub(crate) held: Held,
    pub(crate) islands: [Island; 2],
    pub(crate) trade: Row<TradeId>,
    /// None for all districts that none of those depots is kept to, since the same ones serve them.
    pub(crate) district: Option<Row<DistrictId>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Held {
    #[default]
    No,
    /// Only this depot takes from the queue.
    For(Row<DepotId>),
    /// None does.
    Aside,
}

/// A request's queue, and its rank there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Queued {
    pub(crate) queue: Queue,
    pub(crate) rank: i64,
}

impl Value for Queued {}

pub(crate) type Queues = Lines<Queue, RequestId>;

/// The depots that have a place and a fleet, under each thing that they serve, in order.
#[derive(Clone, Default)]
pub(crate) struct DepotIndex {
    pub(super) depots: Vec<Row<DepotId>>,
    /// Each once, with the place in `depots` where its own end.
    pub(super) offers: Vec<(Served, usize)>,
}

/// Work that some depot takes on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Served {
    pub(super) island: Island,
    pub(super) trade: Row<TradeId>,
    /// None stands for all.
    pub(super) district: Option<Row<DistrictId>>,
}
