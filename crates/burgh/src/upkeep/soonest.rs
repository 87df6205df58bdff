//! The crew that can be at urgent work soonest.
//!
//! Each crew that could go has one or two *starts*: a node, and the ticks until it can be there. At home
//! that is its depot, at once. On a road it is the node ahead and, if it may turn, the one behind. One search
//! from all the starts together then finds the soonest arrival, and its path begins at the winner's.

use alloc::vec::Vec;

use burgh_num::Scalar;

use super::backlog::Backlog;
use super::edits::scaled;
use super::filing::Queue;
use super::jobs::LATE;
use super::pace::Pace;
use super::state::{Leg, Start, Task};
use crate::api::id::*;
use crate::api::number::Number;
use crate::store::Row;
use crate::streets::network::Travel;
use crate::streets::search::Search;

/// Who would go, and how.
pub(crate) struct Soonest {
    pub(crate) start: Start,
    /// The node to work from, which the search has reached.
    pub(super) goal: Row<NodeId>,
    pub(crate) ticks: u32,
}

impl Backlog<'_> {
    /// Whether a crew that is out has routine work to give up, unless it cannot be spared at all.
    fn may_divert(&self, crew: Row<CrewId>, leg: Leg) -> Option<bool> {
        // Most engines that are out are at a call, and this tells so without reading its request.
        if matches!(leg.task, Task::Repair(it) if it.target.kind() == Some(Kind::Request)) {
            return None;
        }
        let upkeep = self.upkeep;
        let job = upkeep.crews[crew].job.and_then(|job| upkeep.requests.find(job.request).ok());
        let is_at_work = match (leg.task, job) {
            (Task::Drive | Task::Refill, _) => false,
            // A repair in passing, or one that begins on this very firing, is given up. Otherwise a crew that
            // goes from one job straight to the next would never be free.
            (Task::Repair(it), Some(job)) => {
                it.target == upkeep.subject(job) && leg.began < self.around.tick
            }
            (Task::Repair(_), None) => true,
        };
        let is_urgent = job.is_some_and(|job| upkeep.requests[job].is_urgent(self.around));
        (!is_at_work && !is_urgent).then_some(job.is_some())
    }

    /// Where a crew that is out can be, and after how many ticks at this pace.
    fn ways_out(&self, leg: Leg, pace: &Pace<'_>) -> [Option<(Row<NodeId>, u32)>; 2] {
        let (tick, network) = (self.around.tick, self.around.network);
        let Some(way) = leg.road.and_then(|road| network.way(leg.to, road, Travel::EitherWay))
        else {
            let across_country =
                if leg.task == Task::Drive { leg.ends.saturating_sub(tick) } else { 0 };
            return [Some((leg.to, across_country.try_into().unwrap_or(u32::MAX))), None];
        };
        let whole = pace.ticks_on(way);
        let behind = scaled(whole.into(), leg.progress(tick)) as u32;
        let may_turn = way.allows(Travel::Driving) || leg.began == tick;
        [Some((leg.to, whole - behind)), may_turn.then_some((way.to, behind))]
    }

    /// Lists the starts of all crews that could go to a request in a queue.
    fn list_starts(
        &self,
        row: Row<RequestId>,
        queue: Queue,
        pace: &Pace<'_>,
        starts: &mut Vec<Start>,
    ) {
        let (upkeep, request) = (self.upkeep, &self.upkeep.requests[row]);
        let (left, full) = (self.work_left(request), self.around.terms(request.site.trade).load);
        // Work that takes several crews anyway is worth half a load.
        let least_load =
            if left <= full { left } else { full.over_count(2) }.at_least(Number::DELTA);
        starts.clear();
        for (_, depot) in self.index.serving(&upkeep.depots, queue) {
            let Some(home) = depot.node else { continue };
            let at_home =
                |&crew| Start { delay: 0, is_diverted: false, is_out: false, crew, node: home };
            starts.extend(depot.idle.last().map(at_home));
            if depot.has_too_many() || depot.idle.len() == depot.roster.len() {
                continue;
            }
            for &crew in &depot.roster {
                let Some(leg) = upkeep.crews[crew].leg else { continue };
                let Some(is_diverted) = self.may_divert(crew, leg) else { continue };
                if upkeep.load_for(crew, request.site.trade, self.around) >= least_load {
                    let ways = self.ways_out(leg, pace).into_iter().flatten();
                    let ways =
                        ways.filter(|&(node, _)| self.islands.of(node) == self.islands.of(home));
                    starts.extend(ways.map(|(node, delay)| Start {
                        delay,
                        is_diverted,
                        is_out: true,
                        crew,
                        node,
                    }));
                }
            }
        }
    }

    /// Whether a start takes a crew off work that is [`LATE`] already.
    fn delays_late_work(&self, start: &Start) -> bool {
        let job = start.is_diverted.then(|| self.upkeep.crews[start.crew].job).flatten();
        let request = job.and_then(|job| self.upkeep.requests.by_id(job.request).ok());
        request.is_some_and(|it| self.around.tick - it.waiting_since > LATE)
    }

    /// None if no crew can go to a request now. `starts` is only for room.
    pub(crate) fn soonest(
        &self,
        row: Row<RequestId>,
        search: &mut Search,
        starts: &mut Vec<Start>,
    ) -> Option<Soonest> {
        let site = self.upkeep.requests[row].site;
        let pace = Pace::new(site.trade, self.assets, self.around);
        self.list_starts(row, self.index.queue_for(self.islands, &site)?, &pace, starts);
        // Work beside a place of many alarms would otherwise lose its crew on every trip.
        if !starts.iter().all(|it| self.delays_late_work(it)) {
            starts.retain(|it| !self.delays_late_work(it));
        }
        let from = starts.iter().map(|start| (start.node, start.delay));
        let goal = search.cheapest(self.around.network, from, site.access?.entries(), &pace)?;
        let first = search.path_back(goal).last().map_or(goal, |(node, _)| node);
        let start = *starts.iter().filter(|start| start.node == first).min()?;
        Some(Soonest { start, goal, ticks: search.distance(goal)? })
    }
}
