//! Answers to "why?", as data for a tooltip.
//!
//! An explanation is worked out from the city as it is now. Systems catch up at their next firing,
//! so where there is a `value` and an `in_force`, they differ just after a change.

use alloc::vec::Vec;

use crate::*;

/// One thing's share of a source's amount.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The policy, building or upgrade.
    pub thing: Id,
    /// Its amount.
    pub amount: f64,
}

/// What one policy or building adds to a stat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The policy or building.
    pub thing: Id,
    /// The district whose policy it is; none for the city's.
    pub district: Option<DistrictId>,
    /// How the amount enters the stat.
    pub mode: Mode,
    /// The amount.
    pub amount: f64,
    /// The slider's position or the building's efficiency, which gave that amount.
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
    /// The city's policies, then its buildings, then the district's policies.
    pub sources: Vec<Source>,
    /// What they give.
    pub value: Modifier,
    /// What the last refresh gave.
    pub in_force: Modifier,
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
    /// What these give.
    pub value: Option<Coverage>,
    /// What its last visit gave.
    pub in_force: Option<Coverage>,
}

/// What one park gives at one door.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParkInReach {
    /// The park.
    pub park: ParkId,
    /// Its coverage.
    pub coverage: Coverage,
    /// The metres to it along the streets.
    pub distance: f64,
    /// The share that this distance leaves.
    pub falloff: f64,
    /// The people within its range.
    pub people: u32,
    /// The share that this crowd leaves.
    pub crowding: f64,
    /// Magnitude times crowding times falloff.
    pub amount: f64,
}

/// Why the coverage at a household's or a node's door is what it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorCoverageExplanation {
    /// The node; none for a household off the network.
    pub node: Option<NodeId>,
    /// The parks in reach.
    pub parks: Vec<ParkInReach>,
    /// The sum of their amounts.
    pub value: f64,
    /// What the last round of the coverage system gave; 0 while that is off.
    pub in_force: f64,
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
    /// No street leads to it from such a depot.
    Unreachable,
    /// Every crew that could reach it is out.
    CrewsBusy,
    /// A crew is free, and dispatch has not come to this request yet.
    Queued,
}

/// Why a request is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RequestExplanation {
    /// What it is waiting for.
    pub wait: Wait,
    /// The ticks since it was opened.
    pub waited: u64,
    /// The waiting requests that rank before it, and that the same kind of crew could serve.
    pub ahead: u32,
    /// The crew that has it, or has claimed its road.
    pub crew: Option<CrewId>,
    /// The tick on which it is tried again, if it has backed off.
    pub retry: Option<u64>,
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

/// Whether a park or road is going to ask for work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outlook {
    /// It will.
    WillAsk,
    /// It has, and its request is open.
    Requested,
    /// Another request's claim covers it.
    Claimed,
    /// It is a preview, or a destroyed park.
    NotLive,
    /// It is a native road.
    Native,
    /// It is not maintained.
    NotMaintained,
    /// Time alone never takes it past its threshold.
    NeverNeedsWork,
}

/// When a park or road will next ask for work, at today's rates and without traffic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// Whether it will.
    pub outlook: Outlook,
    /// The tick on which it will.
    pub tick: Option<u64>,
}
