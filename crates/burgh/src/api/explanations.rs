//! Answers to "why?", as data for a tooltip.
//!
//! An explanation is worked out from the city as it is now. Systems catch up at their next firing,
//! so where there is a `value` and an `in_force`, they differ just after a change.

use alloc::vec::Vec;

use super::content::Coverage;
use super::id::*;
use super::places::Modifier;
use super::words::Mode;

/// One thing's share of a source's amount.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The policy, building or upgrade.
    pub thing: Id,
    /// Its amount.
    pub amount: f64,
}

/// What one policy, building, service or rule adds to a stat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The policy, building, service or rule.
    pub thing: Id,
    /// The district whose policy it is; none for the city's.
    pub district: Option<DistrictId>,
    /// How the amount enters the stat.
    pub mode: Mode,
    /// The amount.
    pub amount: f64,
    /// The slider's position, the building's efficiency, the service's coverage or the rule's reading,
    /// which gave that amount.
    pub strength: f64,
    /// The source's own share, then each upgrade's. They add up to the amount.
    pub shares: Vec<Share>,
    /// The modifier once this source and those before it are in.
    pub after: Modifier,
}

/// Why a stat's modifier is what it is.
///
/// Adding the sources in order to a `burgh_modifier::Modifier<I32F32>` gives `value` to the last
/// bit, while the numbers stay under two million, which an `f64` holds exactly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StatExplanation {
    /// The city's policies, then its buildings, then the district's policies, then at a node its
    /// services and its rules.
    pub sources: Vec<Source>,
    /// What they give.
    pub value: Modifier,
    /// What the last refresh gave.
    pub in_force: Modifier,
    /// Whether `value` is not in force yet.
    pub pending: bool,
}

/// Why a park's coverage is what it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParkCoverageExplanation {
    /// Its type's coverage, if that has one.
    pub designed: Option<Coverage>,
    /// The step, 0 to 3, that its maintenance earns.
    pub step: u32,
    /// What that step multiplies the magnitude by.
    pub magnitude_factor: f64,
    /// What that step multiplies the range by.
    pub range_factor: f64,
    /// The `park_entertainment` modifier where it stands, applied to the magnitude last.
    pub entertainment: Modifier,
    /// What these give; none for a preview or a ruin.
    pub value: Option<Coverage>,
    /// What its last visit gave; none for a preview or a ruin.
    pub in_force: Option<Coverage>,
    /// Whether any of it gets to a door.
    pub delivery: Delivery,
    /// Whether `value` is not in force yet.
    pub pending: bool,
}

/// Whether a park's or a building's coverage gets to the doors around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Delivery {
    /// It does.
    Delivered,
    /// Its type has no coverage.
    NoCoverage,
    /// It is a preview or a ruin.
    NotLive,
    /// It stands at no node, and has no entrance.
    OffNetwork,
    /// The coverage system is off.
    CoverageOff,
}

/// What one park or building gives of a service at one door.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceInReach {
    /// The park or building.
    pub source: Id,
    /// Its strength at its own door: its magnitude, after modifiers and efficiency.
    pub magnitude: f64,
    /// The metres at which it has fallen to nothing.
    pub range: f64,
    /// The load that it serves in full, if there is a limit.
    pub capacity: Option<f64>,
    /// The metres to its nearest entrance, along what carries the service.
    pub distance: f64,
    /// The share that this distance leaves.
    pub falloff: f64,
    /// The demand within its range, each door's weighed by its falloff.
    pub load: f64,
    /// The share that this load leaves.
    pub crowding: f64,
    /// Magnitude times crowding times falloff, and at least 0.
    pub amount: f64,
}

/// Why a service's coverage at a door is what it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServiceExplanation {
    /// The node; none for a thing off the network.
    pub node: Option<NodeId>,
    /// The parks and buildings in reach.
    pub sources: Vec<SourceInReach>,
    /// The sum of their amounts.
    pub value: f64,
    /// What the door has now; 0 while the coverage system is off.
    pub in_force: f64,
    /// Whether the coverage system is on, and `value` is not in force yet.
    pub pending: bool,
}

/// What one door adds to a source's load.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorLoad {
    /// The node.
    pub node: NodeId,
    /// The demand there.
    pub demand: f64,
    /// The metres to it from the nearest entrance.
    pub distance: f64,
    /// The share that this distance leaves.
    pub falloff: f64,
}

/// Why a source's load is what it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoadExplanation {
    /// The doors in its range that have any demand, nearest first.
    pub doors: Vec<DoorLoad>,
    /// The sum of their demands.
    pub demand: f64,
    /// The sum of each demand times its falloff.
    pub load: f64,
    /// The load that it serves in full, if there is a limit.
    pub capacity: Option<f64>,
    /// The share of its magnitude that this load leaves.
    pub crowding: f64,
}

/// What an open request is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wait {
    /// The host has dispatched it, and not closed it yet.
    WithHost,
    /// The built-in crews are off, and the host has not dispatched it.
    CrewsOff,
    /// A crew is on its way.
    CrewOnTheWay,
    /// A crew is at work on it.
    BeingRepaired,
    /// Another request has claimed its road, and will repair it on the way.
    Claimed,
    /// Its target has no place in the network.
    OffNetwork,
    /// No depot on the network has crews for this kind of work.
    NoDepot,
    /// From no such depot do the streets lead there and back.
    Unreachable,
    /// Every crew that could reach it is out.
    CrewsBusy,
    /// A crew is free. Dispatch comes to it after those that are `ahead`, which may take that crew.
    Queued,
    /// What is left of today's budget does not pay for it, after the work that goes before it.
    Money,
    /// Its target is a ruin, and the setting `mend_ruins` is off.
    Ruin,
    /// A crew will come to it after the job that it has now.
    Booked,
    /// The crews nearby are out, and will be back sooner than an idle one could come from afar.
    NearbyCrewsBusy,
    /// It is not ripe: until the tick `retry` it is left to the crews that are out, which may pass it.
    Ripening,
    /// It needs work, and a crew gets none done there: `repair_rate` has been cut to nothing.
    NoRepairRate,
}

/// The budget of its trade, as one request finds it at the crews' next firing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Funds {
    /// The budget for a day.
    pub budget: f64,
    /// A day's wages, which are kept back first. If they use up the budget, no work is ever paid for.
    pub wages: f64,
    /// What is left today that is neither owed nor promised.
    pub left: f64,
    /// The price of the work on this budget that ranks before it and has a crew ready.
    pub ahead: f64,
    /// The price of what one crew would do of it.
    pub price: f64,
}

/// Why a request is still open.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RequestExplanation {
    /// What it is waiting for.
    pub wait: Wait,
    /// The ticks since it was opened.
    pub waited: u64,
    /// The waiting requests that rank before it, and that the same kind of crew could serve.
    pub ahead: u32,
    /// The crew that has it, or has claimed its road. For urgent work that is next, the one that would go now.
    pub crew: Option<CrewId>,
    /// The tick on which dispatch tries it again, if it is held or ripening.
    pub retry: Option<u64>,
    /// The money that there is for it, if it waits for a crew under a budget.
    pub funds: Option<Funds>,
    /// The tick on which that crew should arrive, if it is on its way or would go now.
    pub arrival: Option<u64>,
}

/// A rule that keeps a citizen from seeking a partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The partner search is off, or its rate is 0.
    SearchOff,
    /// They are a preview, or destroyed.
    NotLive,
    /// They are dead.
    Dead,
    /// They are a child or a teen.
    TooYoung,
    /// Their household is a preview, or destroyed.
    HouseholdNotLive,
    /// Their household is a tourist's or a commuter's.
    NotResident,
    /// Their household has not moved in.
    NotMovedIn,
    /// Their household has two or more grown members, the dead included.
    NotSingle,
}

/// Why a citizen is, or is not, seeking a partner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CitizenExplanation {
    /// Whether they are on the list.
    pub seeking: bool,
    /// Each rule in their way. With none, only chance is.
    pub obstacles: Vec<Obstacle>,
    /// The tick of their next chance, if they have one and are not seeking yet.
    pub next_chance: Option<u64>,
}

/// Whether a road, park or building is going to ask for work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outlook {
    /// It will.
    WillAsk,
    /// It has, and its request is open.
    Requested,
    /// Another request's claim covers it.
    Claimed,
    /// It is a preview, or a destroyed park or building.
    NotLive,
    /// It is a native road.
    Native,
    /// It is not maintained.
    NotMaintained,
    /// Time alone never takes it past its threshold.
    NeverNeedsWork,
}

/// When a road, park or building will next ask for work, at today's rates and without traffic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// Whether it will.
    pub outlook: Outlook,
    /// The tick on which it will.
    pub tick: Option<u64>,
}

/// What wears one lane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LaneWear {
    /// Its type.
    pub lane_type: LaneTypeId,
    /// Its wear now.
    pub wear: f64,
    /// Its type's wear per day.
    pub time_factor: f64,
    /// What time really adds in a day, after the modifier; 0 for a preview or a native road.
    pub per_day: f64,
    /// What a vehicle adds, after the modifier.
    pub per_vehicle: f64,
}

/// What wears a road.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WearExplanation {
    /// Its trade.
    pub trade: TradeId,
    /// The stat that scales that trade's wear. `explain_stat` gives each of its sources.
    pub stat: Option<StatId>,
    /// The district in which that stat is read.
    pub district: DistrictId,
    /// The modifier in force there.
    pub modifier: Modifier,
    /// Its lanes, in order.
    pub lanes: Vec<LaneWear>,
    /// The wear that traffic has brought today, counting for each write the lane that got most.
    pub traffic_today: f64,
    /// The same for the whole day before.
    pub traffic_yesterday: f64,
    /// The tick on which it was last mended, by a crew or by the host.
    pub last_mended: Option<u64>,
}

/// What a park or building loses in a day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DecayExplanation {
    /// Its trade; none for a building with no upkeep.
    pub trade: Option<TradeId>,
    /// The stat that scales that trade's decay. `explain_stat` gives each of its sources.
    pub stat: Option<StatId>,
    /// The district in which that stat is read.
    pub district: DistrictId,
    /// Its type's decay, or for a park type with none the setting `base_decay`.
    pub base: u32,
    /// What its renters add.
    pub from_renters: u32,
    /// The modifier in force, applied to their sum.
    pub modifier: Modifier,
    /// What it loses in a day; 0 unless it is live.
    pub per_day: u32,
    /// The tick on which it was last mended, by a crew or by the host.
    pub last_mended: Option<u64>,
}

/// What a building adds to one stat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StatAmount {
    /// The stat.
    pub stat: StatId,
    /// How the amount enters it.
    pub mode: Mode,
    /// The amount, with the working upgrades merged in.
    pub amount: f64,
}

/// What a building gives of one service, before crowding and distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServiceAmount {
    /// The service.
    pub service: ServiceId,
    /// Its type's magnitude.
    pub designed: f64,
    /// The modifier of the stat that is named after the service, applied to that first.
    pub modifier: Modifier,
    /// The result times its efficiency, and at least 0.
    pub magnitude: f64,
    /// The metres at which it has fallen to nothing.
    pub range: f64,
    /// The load that it serves in full, if there is a limit.
    pub capacity: Option<f64>,
}

/// Why a building gives what it does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuildingExplanation {
    /// The product of its factors.
    pub base_efficiency: f64,
    /// The share of that which neglect leaves.
    pub condition: f64,
    /// Their product, in whole hundredths.
    pub own_efficiency: f64,
    /// The stat that its type takes its efficiency from.
    pub efficiency_stat: Option<StatId>,
    /// That stat at its node, with each rule and its reading, while it is live. `in_force` is what it last read.
    pub stat: Option<StatExplanation>,
    /// If it is new or changed and has yet to read that stat: the tick from which it may.
    pub reads_from: Option<u64>,
    /// Its own efficiency with that `in_force` applied, in whole hundredths.
    pub efficiency: f64,
    /// What it adds to stats; nothing unless it is live.
    pub effects: Vec<StatAmount>,
    /// What it gives to doors; nothing unless it is live.
    pub services: Vec<ServiceAmount>,
    /// Whether any of that gets to a door.
    pub delivery: Delivery,
}

/// What the work of one trade has cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TradeCost {
    /// The trade.
    pub trade: TradeId,
    /// The work done.
    pub work: f64,
    /// Its cost.
    pub cost: f64,
}

/// Where the upkeep money has gone since the city began. The parts add up to `total`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UpkeepExplanation {
    /// The crews' wages.
    pub wages: f64,
    /// Their driving.
    pub driving: f64,
    /// Their work, for each trade that has had any.
    pub trades: Vec<TradeCost>,
    /// What was spent before the parts were kept, in a save of format 1, or on retired trades.
    pub other: f64,
    /// All of it.
    pub total: f64,
    /// The part of that which a budget has put off until tomorrow.
    pub owed: f64,
}
