//! The state of this folder.

use alloc::vec::Vec;

use burgh_maintenance::{Claim, crew};
use burgh_num::Scalar;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::filing::{DepotIndex, Queued, Queues};
use super::pace::Pace;
use super::responses::Responses;
use super::work::Work;
use crate::api::features;
use crate::api::id::*;
use crate::api::number::{Number, Point, Tally};
use crate::api::settings::Rules;
use crate::api::words::Status;
use crate::assets::Assets;
use crate::assets::interface::{Around, Site};
use crate::game::state::Game;
use crate::policy::catalog::ROADS_TRADE;
use crate::policy::districts::DEFAULT_DISTRICT;
use crate::policy::state::Policies;
use crate::policy::trades::Terms;
use crate::store::*;
use crate::streets::islands::Islands;
use crate::streets::network::Network;
use crate::streets::route::Route;
use crate::streets::search::Search;
use crate::streets::ways_to::WaysTo;

/// Who has a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Assignee {
    #[default]
    Nobody,
    /// Nobody, and dispatch leaves it until this tick, or until that depot has a crew ready.
    Held {
        until: u64,
        depot: Option<DepotId>,
    },
    /// It is the crew's job, or booked for later on its trip.
    Crew(Row<CrewId>),
    Host,
}

impl Value for Assignee {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        if let Self::Crew(crew) = self {
            crew.references(visit);
        }
    }
}

impl Cell for Assignee {}

record! {
    /// It owns its place and trade, which decide who may serve it, and says what its work is.
    #[derive(Copy)]
    struct Request {
        saved 1 work: Work,
        /// Whoever opened it keeps this current, by [`Upkeep::move_request`].
        saved 2 site: Site,
        saved 3 priority: i32,
        saved 4 opened: u64,
        saved 5 dispatch_index: u32,
        saved 6 group: u8,
        saved 7 assignee: Assignee,
        /// With `urgency`, its rank. A call's urgency is the priority that the host last gave it.
        saved 8 waiting_since: u64,
        saved 9 urgency: u8,
        /// How often in a row it has been held.
        saved 10 failures: u8,
        saved 11 unreachable: bool,
        /// The work that its crew has set aside for it.
        saved 12 booked: Number,
        /// The crews that have a share of it.
        cache helpers: u32,
        /// The sum of their shares.
        cache shared: Number,
        /// Whether `Upkeep::at_node` lists it, as it does while crews are on and have a depot.
        cache is_filed: bool,
    }
}

impl Request {
    #[inline]
    pub(crate) fn target(&self) -> Id {
        self.work.target()
    }
    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        matches!(self.assignee, Assignee::Nobody | Assignee::Held { .. })
    }

    /// How pressing it is now.
    #[inline]
    pub(crate) fn current_priority(&self, assets: &Assets, around: Around<'_>) -> i32 {
        match self.work {
            Work::Mend(asset) => assets.of(asset).priority(around, asset.index()),
            Work::Call { .. } => self.urgency.into(),
        }
    }

    /// The same on the scale that all work shares, 0 to 100.
    #[inline]
    pub(crate) fn current_urgency(&self, assets: &Assets, around: Around<'_>) -> u8 {
        let Work::Mend(asset) = self.work else { return self.urgency };
        assets.of(asset).urgency(around, asset.index(), self.current_priority(assets, around))
    }

    #[inline]
    pub(crate) fn is_urgent(&self, around: Around<'_>) -> bool {
        around.terms(self.site.trade).is_urgent
    }

    /// Urgent work and routine work are never ranked against each other.
    #[inline]
    pub(crate) fn rank(&self, around: Around<'_>) -> i64 {
        if self.is_urgent(around) {
            return crew::urgent_rank(self.waiting_since, self.urgency);
        }
        crew::rank(self.waiting_since, self.urgency.into(), around.rules.crews.priority_per_day)
    }
}

record! {
    /// What a request has besides, if it is a call.
    #[derive(Copy)]
    struct Call {
        saved 1 call_type: Row<CallTypeId>,
        saved 2 deadline: Option<u64>,
        saved 3 reached: Option<u64>,
        saved 4 is_missed: bool,
    }
}

record! {
    /// What decides a depot's fleet.
    #[derive(Copy)]
    struct Staffing {
        saved 1 status: Status,
        saved 2 crews: u32,
        saved 3 efficiency: Number,
    }
}

impl Staffing {
    #[inline]
    pub(crate) fn fleet(&self) -> u32 {
        if self.status == Status::Live { crew::fleet(self.crews, self.efficiency) } else { 0 }
    }
}

record! {
    struct Depot {
        saved 1 staffing: Staffing,
        saved 2 node: Option<Row<NodeId>>,
        /// In order.
        saved 3 trades: SmallVec<[Row<TradeId>; 4]>,
        /// In order, if it is kept to any.
        saved 4 districts: Option<Vec<Row<DistrictId>>>,
        saved 5 cost: Tally,
        /// The crews that belong to it, in order. They exceed the fleet while those too many are out.
        cache roster: Vec<Row<CrewId>>,
        /// Those at home and ready, highest index first.
        cache idle: Vec<Row<CrewId>>,
    }
}

impl Depot {
    #[inline]
    pub(crate) fn serves(&self, trade: Row<TradeId>, district: Option<Row<DistrictId>>) -> bool {
        self.trades.binary_search(&trade).is_ok()
            && self
                .districts
                .as_ref()
                .is_none_or(|own| own.binary_search(&district.unwrap_or(DEFAULT_DISTRICT)).is_ok())
    }

    /// The trade by whose numbers its crews go while they are at home.
    #[inline]
    pub(crate) fn first_trade(&self) -> Row<TradeId> {
        self.trades.first().copied().unwrap_or(ROADS_TRADE)
    }

    #[inline]
    pub(crate) fn has_too_many(&self) -> bool {
        self.roster.len() as u32 > self.staffing.fleet()
    }
}

record! {
    /// The request that a crew is on its way to, or at work on.
    #[derive(Copy)]
    struct Job {
        /// Only a helper's can go stale.
        saved 1 request: RequestId,
        /// A *helper* takes this much of a job that is too large for one crew, and leaves the request to
        /// others. With none, the request is the crew's own.
        saved 2 share: Option<Number>,
    }
}

record! {
    struct Crew {
        /// None for a spare crew.
        saved 1 depot: Option<Row<DepotId>>,
        /// None unless it is out.
        saved 2 leg: Option<Leg>,
        /// The work that it can still do; set anew when it is sent.
        saved 3 load: Number,
        saved 4 job: Option<Job>,
        /// From the end of its leg to its job, or with none, home.
        saved 5 route: Route,
        saved 6 prepaid: Prepaid,
        /// That of its job, or of the last one on this trip. None at home.
        saved 7 trade: Option<Row<TradeId>>,
        /// The trade by whose numbers it goes: that one, or else its depot's first. None for a spare crew.
        cache paid_by: Option<Row<TradeId>>,
        /// The requests that are its own, in no order that may show.
        cache bookings: SmallVec<[Row<RequestId>; 4]>,
        /// The sum of their `booked`.
        cache booked: Number,
    }
}

record! {
    /// A leg is counted and charged when it begins. What an edit cuts off it comes off the next ones,
    /// so that no total ever falls.
    #[derive(Copy)]
    struct Prepaid {
        saved 1 centimetres: u32,
        saved 2 ticks: u32,
    }
}

record! {
    /// A crew costs no time until its leg ends.
    #[derive(Copy)]
    struct Leg {
        saved 1 task: Task,
        saved 2 origin: Point,
        saved 3 to: Row<NodeId>,
        /// None where it stands still or goes across country.
        saved 4 road: Option<Row<RoadId>>,
        saved 5 began: u64,
        saved 6 ends: u64,
        /// The ticks before `ends` at which it is really over. An urgent crew gains those on its next leg,
        /// or it would lose up to a firing at every junction.
        saved 7 early: u8,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    #[default]
    Drive,
    Repair(Repair),
    Refill,
}

plain_cells!(Task, Claim<RequestId>);

record! {
    #[derive(Copy)]
    struct Repair {
        /// An asset, or the request of a call. It may be gone by the time that the leg ends.
        saved 1 target: Id,
        saved 2 work: Number,
        /// The work is all that the target needed when it began.
        saved 3 finishes: bool,
    }
}

record! {
    #[derive(Copy)]
    struct UpkeepTotals {
        saved 1 requests_opened: u64,
        saved 2 requests_closed: u64,
        saved 3 ticks_waited: u64,
        saved 4 work_done: Tally,
        saved 5 upkeep_cost: Tally,
    }
}

record! {
    #[derive(Copy)]
    struct Effort {
        saved 1 centimetres: u64,
        saved 2 ticks_driving: u64,
        saved 3 ticks_working: u64,
        saved 4 wages: Tally,
        saved 5 driving: Tally,
    }
}

record! {
    #[derive(Copy)]
    struct UpkeepDay {
        saved 1 paid: Tally,
        /// The wages that the budget did not cover, and at the day's end what else it left wanting.
        saved 2 unpaid: Tally,
    }
}

record! {
    #[derive(Copy)]
    struct TradeTotals {
        saved 1 work: Tally,
        saved 2 cost: Tally,
    }
}

record! {
    /// What the books hold on one trade. While it has a budget of its own, the saved fields are its part
    /// of `Upkeep::days` and `Upkeep::owed`. Otherwise they are blank.
    #[derive(Copy)]
    struct TradeBooks {
        saved 1 paid: Daily<Tally>,
        saved 2 owed: Tally,
        /// The bits of its booked and shared work.
        cache promised: i128,
        /// The crews that it pays.
        cache crews: u32,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Upkeep {
        saved 601 requests: Table<RequestId, Request>,
        /// A claim may have lapsed: see `Upkeep::claimant`.
        saved 602 claims: Column<RoadId, Option<Claim<RequestId>>>,
        saved 603 depots: Table<DepotId, Depot> where CREWS,
        saved 604 crews: Table<CrewId, Crew> where CREWS,
        saved 605 totals: UpkeepTotals,
        saved 606 effort: Effort where CREWS,
        history 607 by_trade: Column<TradeId, TradeTotals> where CREWS,
        saved 608 days: Daily<UpkeepDay> where CREWS,
        /// Costs that the budget has put off.
        saved 609 owed: Tally where CREWS,
        saved 610 books: Column<TradeId, TradeBooks> where CREWS,
        saved 611 calls: Column<RequestId, Option<Call>> where CREWS,
        saved 612 responses: Column<CallTypeId, Responses> where CREWS,

        /// The open calls at each node, and their number.
        cache calls_at: Members<NodeId, RequestId>,
        cache open_calls: u32,
        /// The calls that can still be missed, by the first tick on which they are.
        cache deadlines: Agenda<RequestId>,
        cache depots_at: Members<NodeId, DepotId>,
        cache spare_crews: RowSet,
        /// By the index of the depot.
        cache ways_home: WaysTo,
        /// The crews that are out, by the tick when their leg ends.
        cache arrivals: Agenda<CrewId>,
        /// The node where each one's leg ends: what an edit of the streets scans.
        cache headings: Shared<Vec<Option<Row<NodeId>>>>,
        /// The requests that are held, by the tick when they return.
        cache held: Agenda<RequestId>,
        cache queues: Queues,
        cache queued: Column<RequestId, Option<Queued>>,
        /// The requests that have each node as an access, in order.
        cache at_node: Column<NodeId, SmallVec<[Row<RequestId>; 4]>>,
        cache index: Shared<DepotIndex>,
        /// Whether a depot has changed since `index` was made.
        cache has_stale_index: bool,
        /// Whether the place of every request but the `unsettled` follows from `index` and the islands.
        cache is_settled: bool,
        /// After a load all have their place, but some may be due an event or a release.
        cache needs_review: bool,
        cache unsettled: Shared<Vec<u32>>,
        cache path: Scratch<Vec<(Row<NodeId>, Row<RoadId>)>>,
        cache passed: Scratch<Vec<Passed>>,
        cache tallies: Scratch<Tallies>,
        cache starts: Scratch<Vec<Start>>,
        /// The budgets that have run out on this firing.
        cache spent: Scratch<Vec<Purse>>,
    }
}

/// Names a budget: that of a trade which has its own, or with none, that which the others share.
pub(crate) type Purse = Option<Row<TradeId>>;

/// A free request that a search has passed. They sort by how they rank from where it began.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Passed {
    pub(super) rank: i64,
    pub(super) request: Row<RequestId>,
    pub(super) distance: u32,
}

/// Where and when a crew could set out for urgent work. Among those at one node, the least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Start {
    pub(super) delay: u32,
    /// Whether the crew gives up routine work for it.
    pub(super) is_diverted: bool,
    /// One that is at home has a full load, and so goes first.
    pub(super) is_out: bool,
    pub(crate) crew: Row<CrewId>,
    pub(super) node: Row<NodeId>,
}

/// What working out a [`Backlog`](super::backlog::Backlog) needs room for.
#[derive(Default)]
pub(crate) struct Tallies {
    /// The first request that is ready in each queue, and the place of that queue among all.
    pub(super) queues: Vec<((i64, Row<RequestId>), usize)>,
    /// The work that each depot's idle crews have been given.
    pub(super) given: Vec<Number>,
}

/// Upkeep, with all else that its work touches.
pub(crate) struct Works<'a> {
    pub(crate) upkeep: &'a mut Upkeep,
    pub(crate) assets: &'a mut Assets,
    pub(crate) islands: &'a mut Islands,
    pub(crate) game: &'a mut Game,
    pub(crate) journal: &'a mut Journal,
    pub(crate) search: &'a mut Search,
    pub(crate) repair: &'a mut crate::streets::repair::Repair,
    pub(crate) rules: &'a Rules,
    pub(crate) policies: &'a Policies,
    pub(crate) network: &'a Network,
}

impl<'a> Works<'a> {
    #[inline]
    pub(crate) fn around(&self) -> Around<'a> {
        Around {
            tick: self.journal.tick,
            rules: self.rules,
            policies: self.policies,
            network: self.network,
        }
    }
}

impl Works<'_> {
    #[inline]
    pub(super) fn pace(&self, crew: Row<CrewId>) -> Pace<'_> {
        Pace::new(self.upkeep.trade_of(crew), self.assets, self.around())
    }

    #[inline]
    pub(super) fn terms_of(&self, crew: Row<CrewId>) -> Terms {
        self.around().terms(self.upkeep.trade_of(crew))
    }
}

impl Upkeep {
    /// Without a depot nothing is dispatched, and so no request is queued or called unreachable.
    #[inline]
    pub(crate) fn has_depots(&self) -> bool {
        features::CREWS.is_built && self.depots.len() > 0
    }

    /// Whether a firing has crews to run, or debts to pay.
    #[inline]
    pub(crate) fn is_busy(&self, rules: &Rules) -> bool {
        rules.crews.enabled && (self.has_depots() || self.owed != Tally::ZERO)
    }

    /// What a [`Repair`] names when it is for this request. A call's target may have a request of its own.
    #[inline]
    pub(crate) fn subject(&self, row: Row<RequestId>) -> Id {
        match self.requests[row].work {
            Work::Mend(asset) => asset,
            Work::Call { .. } => self.requests.id(row).into(),
        }
    }

    /// The trade by whose numbers a crew goes.
    #[inline]
    pub(crate) fn trade_of(&self, crew: Row<CrewId>) -> Row<TradeId> {
        self.crews[crew].paid_by.unwrap_or(ROADS_TRADE)
    }

    /// What a crew that is out could still do for a trade: the share of a load that it has left.
    #[inline]
    pub(super) fn load_for(
        &self,
        crew: Row<CrewId>,
        trade: Row<TradeId>,
        around: Around<'_>,
    ) -> Number {
        let [old, new] = [self.trade_of(crew), trade].map(|it| around.terms(it).load);
        let load = self.crews[crew].load;
        if old == new { load } else { load.over(old).sat().times(new) }
    }

    pub(crate) fn set_trade(&mut self, crew: Row<CrewId>, trade: Option<Row<TradeId>>) {
        self.crews[crew].trade = trade;
        self.put_on_payroll(crew);
    }

    /// Follows a change to a crew's trade or depot.
    pub(super) fn put_on_payroll(&mut self, row: Row<CrewId>) {
        let Crew { depot, trade, paid_by: old, .. } = self.crews[row];
        let new = depot.map(|depot| trade.unwrap_or(self.depots[depot].first_trade()));
        if old != new {
            self.crews[row].paid_by = new;
            old.into_iter().for_each(|trade| self.books[trade].crews -= 1);
            new.into_iter().for_each(|trade| self.books[trade].crews += 1);
        }
    }

    /// Crews have taken on so much more of a request's work, or less.
    #[inline]
    pub(super) fn promise(&mut self, row: Row<RequestId>, work: Number) {
        if features::CREWS.is_built && work != Number::ZERO {
            self.books[self.requests[row].site.trade].promised += i128::from(work.to_bits());
        }
    }

    #[inline]
    pub(super) fn put_leg(&mut self, crew: Row<CrewId>, leg: Leg) {
        self.crews[crew].leg = Some(leg);
        self.arrivals.set(crew, leg.ends.cast_signed());
        let headings = self.headings.to_mut();
        headings.resize(headings.len().max(crew.place() + 1), None);
        headings[crew.place()] = Some(leg.to);
    }
}
