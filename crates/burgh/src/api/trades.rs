//! Trades, what they spend and the ways that they drive, as they cross the boundary.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::id::*;
use super::setters::setters;
use super::wire::wire;

/// A kind of work, which depots serve. A number that is left out is that of the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TradeDef {
    /// The stat that scales the wear and decay of what belongs to it, if one does.
    pub stat: Option<StatId>,
    /// The percentage of full wear, or of a pool, that its things lose without asking for work.
    pub threshold: Option<u32>,
    /// Whether its work goes at once to the crew that can be there soonest, whatever the budget.
    pub urgent: bool,
    /// The kilometres that a crew drives in a day on new roads.
    pub speed: Option<f64>,
    /// The work that a crew does in a day.
    pub repair_rate: Option<f64>,
    /// The work that a crew can do before it must refill.
    pub load: Option<f64>,
    /// The ticks that a refill takes.
    pub refill_ticks: Option<u32>,
    /// The cost of keeping one crew for a day.
    pub cost_per_day: Option<f64>,
    /// The cost of driving a kilometre.
    pub cost_per_km: Option<f64>,
    /// The cost of one unit of work.
    pub cost_per_work: Option<f64>,
    /// The most that it may spend in a day, apart from `budget.upkeep`. Left out, it shares that.
    pub budget: Option<f64>,
}

setters!(TradeDef: with_stat(stat: StatId), with_threshold(threshold: u32), with_urgent(urgent: bool), with_speed(speed: f64), with_repair_rate(repair_rate: f64), with_load(load: f64), with_refill_ticks(refill_ticks: u32), with_cost_per_day(cost_per_day: f64), with_cost_per_km(cost_per_km: f64), with_cost_per_work(cost_per_work: f64), with_budget(budget: f64));

wire!(TradeDef {
    stat,
    threshold,
    urgent,
    speed,
    repair_rate,
    load,
    refill_ticks,
    cost_per_day,
    cost_per_km,
    cost_per_work,
    budget
});

/// One budget for upkeep: a trade's own, or that which all the others share.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Account {
    /// The most that it pays in a day.
    pub budget: Option<f64>,
    /// A day's wages of the crews that it pays now.
    pub wages: f64,
    /// What it has paid on the day of the next tick.
    pub spent_today: f64,
    /// What it paid on the day before that.
    pub spent_yesterday: f64,
    /// The costs that it has put off.
    pub owed: f64,
}

/// The way that a crew would take, over the streets as they are now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The roads, in the order of the drive.
    pub roads: Vec<RoadId>,
    /// Their metres.
    pub length: f64,
    /// The ticks that the drive takes.
    pub ticks: u64,
    /// The same in minutes, of which a day has 1,440.
    pub minutes: f64,
}
