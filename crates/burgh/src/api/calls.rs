//! Calls for a crew, as they cross the boundary.

use serde::{Deserialize, Serialize};

use super::id::*;
use super::setters::setters;
use super::wire::wire;

/// A type of call: work that the host asks for, such as a fire.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CallTypeDef {
    /// The trade that answers it.
    #[cfg_attr(burgh_bindgen, required)]
    pub trade: TradeId,
    /// The work in one call, 0 to 1,000,000.
    #[cfg_attr(burgh_bindgen, required)]
    pub work: f64,
    /// The priority that a call opens with, 0 to 100. Default 50.
    pub priority: u32,
    /// The minutes from its opening within which a crew must arrive, or the call is missed.
    pub deadline_minutes: Option<f64>,
    /// The calls a day for each 1,000 people, for a host that asks `call_rate_at`. The city opens none itself.
    pub rate: f64,
    /// A stat, which at each node is applied to that rate.
    pub stat: Option<StatId>,
}

impl Default for CallTypeDef {
    fn default() -> Self {
        Self::new(TradeId::default(), 0.0)
    }
}

impl CallTypeDef {
    /// One with priority 50, and no deadline.
    pub fn new(trade: TradeId, work: f64) -> Self {
        Self { trade, work, priority: 50, deadline_minutes: None, rate: 0.0, stat: None }
    }
}

setters!(CallTypeDef: with_priority(priority: u32), with_deadline_minutes(deadline_minutes: f64), with_rate(rate: f64), with_stat(stat: StatId));

wire!(CallTypeDef { trade, work, priority, deadline_minutes, rate, stat });

/// What a request has if it is a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// Its type.
    pub call_type: CallTypeId,
    /// Where it is.
    pub node: NodeId,
    /// The last tick on which a crew is in time.
    pub deadline: Option<u64>,
    /// The tick on which the first crew arrived.
    pub reached: Option<u64>,
    /// Whether its deadline passed before that.
    pub missed: bool,
}

/// How the calls of one type have fared since the city began. Minutes run from a call's opening to the
/// arrival of its first crew, and are 0 until one has been reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CallTotals {
    /// Calls opened. Each is still open, done or cancelled.
    pub opened: u64,
    /// Those at which a crew has arrived.
    pub reached: u64,
    /// Those that are done.
    pub done: u64,
    /// Those that were cancelled.
    pub cancelled: u64,
    /// Those whose deadline passed before a crew arrived.
    pub missed: u64,
    /// The mean over those that were reached.
    pub mean_minutes: f64,
    /// The time within which nine in ten of those were. It is never too low, and at most 1/64 too high.
    pub p90_minutes: f64,
    /// The longest.
    pub worst_minutes: f64,
    /// The day of the next tick, so far.
    pub today: CallDay,
    /// The whole day before that.
    pub yesterday: CallDay,
}

/// The arrivals and the misses of one day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CallDay {
    /// The calls that were reached.
    pub reached: u64,
    /// The mean of their minutes; 0 of none.
    pub mean_minutes: f64,
    /// The calls that were missed.
    pub missed: u64,
}
