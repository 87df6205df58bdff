//! How a crew that is out chooses its next job: among its bookings, and the requests around it.

use burgh_frame::TICKS_PER_DAY;
use burgh_maintenance::crew::rank_from_afar;
use burgh_num::Scalar;
use smallvec::SmallVec;

use super::state::{Assignee, Job, Request, Works};
use crate::api::id::*;
use crate::api::number::Number;
use crate::store::Row;
use crate::streets::frontier::Reached;
use crate::streets::network::Travel;
use crate::streets::search::NO_LIMIT;

/// The most requests at one node that a search weighs. Dispatch comes to the others by their rank.
pub(super) const REQUESTS_PER_NODE: usize = 32;
/// With work at hand, a crew looks only this many nodes farther for better.
const EXTRA_NODES: u32 = 3;
/// The places among its bookings that a crew with no work at hand compares.
const CANDIDATES: usize = 15;
/// The waiting that even a new request counts as, against a detour: by default that is 200 m.
const DETOUR_CREDIT: u64 = TICKS_PER_DAY / 8;

/// A crew turns to no request that has waited so much less than one of its bookings. With a large load, it
/// could otherwise go from one new request nearby to the next, and never come to that booking.
const LONGEST_PASSED_OVER: u64 = 2 * TICKS_PER_DAY;

/// A request that a crew has found, and the node from which to work on it.
#[derive(Clone, Copy)]
struct Find {
    rank: i64,
    request: Row<RequestId>,
    node: Row<NodeId>,
}

/// The best of what a crew has found so far.
#[derive(Default)]
struct Finds {
    own: Option<Find>,
    free: Option<Find>,
}

impl Finds {
    fn is_empty(&self) -> bool {
        self.own.is_none() && self.free.is_none()
    }
}

impl Works<'_> {
    /// Gives a crew the best of what is nearest: a request that it has booked, or a free one among the
    /// `nearby_nodes` that it has room for. Returns the node to work from, which the search has reached.
    pub(super) fn choose_job(
        &mut self,
        crew: Row<CrewId>,
        node: Row<NodeId>,
    ) -> Option<Row<NodeId>> {
        if !self.may_work(crew) {
            return None;
        }
        self.review_bookings(crew);
        let mut finds = self.look_around(crew, node, self.rules.crews.nearby_nodes);
        if let Some(free) =
            finds.free.filter(|free| finds.own.is_none_or(|own| free.rank < own.rank))
        {
            if self.take_free(crew, free.request) {
                return Some(free.node);
            }
            // With no room for the best, it keeps to what it has booked.
            if finds.own.is_none() {
                finds = self.look_around(crew, node, 0);
            }
        }
        let own = finds.own.filter(|own| self.is_worth_starting(crew, own.request))?;
        self.upkeep.crews[crew].job =
            Some(Job { request: self.upkeep.requests.id(own.request), share: None });
        self.turn_to(crew, own.request);
        Some(own.node)
    }

    /// Gives a crew a job that it can begin where it is, if there is one.
    #[inline]
    pub(super) fn take_job_at(&mut self, crew: Row<CrewId>, node: Row<NodeId>) -> bool {
        let mut finds = Finds::default();
        if self.may_work(crew) {
            self.weigh(crew, Reached { node, distance: 0 }, true, u64::MAX, &mut finds);
        }
        finds.free.is_some_and(|find| self.take_free(crew, find.request))
    }

    /// Looks for requests among the `nearby` nodes, and if there is none, farther off for the crew's own.
    fn look_around(&mut self, crew: Row<CrewId>, node: Row<NodeId>, nearby: u32) -> Finds {
        let bookings = self.upkeep.crews[crew].bookings.iter();
        let oldest = bookings.map(|&row| self.upkeep.requests[row].waiting_since).min();
        let asked_by = oldest.map_or(u64::MAX, |since| since + LONGEST_PASSED_OVER);
        let (mut finds, mut looked, mut last_look) = (Finds::default(), 0, nearby);
        self.search.begin(self.network, [node]);
        while looked < last_look
            && let Some(here) = self.search.pop()
        {
            if self.islands.of(here.node) != self.islands.of(node) {
                continue;
            }
            let was_empty = finds.is_empty();
            self.weigh(crew, here, looked < nearby, asked_by, &mut finds);
            looked += 1;
            if was_empty && !finds.is_empty() {
                last_look = looked + EXTRA_NODES;
            }
            self.search.expand(self.network, here, Travel::Driving, NO_LIMIT);
        }
        if finds.is_empty() {
            finds.own = self.nearest_booking(crew, node, asked_by);
        }
        finds
    }

    /// Of the few places that are nearest as the crow flies, the one with the shortest drive.
    fn nearest_booking(
        &mut self,
        crew: Row<CrewId>,
        from: Row<NodeId>,
        asked_by: u64,
    ) -> Option<Find> {
        let mut nearest = SmallVec::<[_; CANDIDATES + 1]>::new();
        for &request in &self.upkeep.crews[crew].bookings {
            let Request { waiting_since, site, .. } = &self.upkeep.requests[request];
            for &node in site
                .access
                .iter()
                .filter(|_| *waiting_since <= asked_by)
                .flat_map(|it| it.entries())
            {
                let place =
                    (self.network.straight_line([from, node]), *waiting_since, request, node);
                if self.islands.of(node) == self.islands.of(from) {
                    nearest.insert(nearest.partition_point(|&it| it < place), place);
                    nearest.truncate(CANDIDATES);
                }
            }
        }
        let goals: SmallVec<[_; CANDIDATES + 1]> = nearest.iter().map(|it| it.3).collect();
        let goal = self.search.drive_to(self.network, from, &goals)?;
        nearest.iter().find(|it| it.3 == goal).map(|&(_, _, request, node)| Find {
            rank: i64::MAX,
            request,
            node,
        })
    }

    /// Ranks the requests that can be worked on from a node, as a crew that far away sees them. Only
    /// those count that were waiting by the tick `asked_by`.
    #[inline]
    fn weigh(
        &self,
        crew: Row<CrewId>,
        here: Reached,
        takes_more: bool,
        asked_by: u64,
        finds: &mut Finds,
    ) {
        for &row in self.upkeep.at_node[here.node].iter().take(REQUESTS_PER_NODE) {
            let request = &self.upkeep.requests[row];
            let best = match request.assignee {
                _ if request.waiting_since > asked_by => continue,
                Assignee::Crew(owner) if owner == crew => &mut finds.own,
                Assignee::Crew(_)
                    if takes_more && here.distance == 0 && self.may_take_over(crew, row) =>
                {
                    &mut finds.free
                }
                Assignee::Nobody | Assignee::Held { .. }
                    if takes_more && self.is_worth_the_detour(request, here.distance) =>
                {
                    &mut finds.free
                }
                _ => continue,
            };
            let rank = rank_from_afar(
                request.rank(self.around()),
                here.distance / 100,
                self.rules.crews.ticks_per_100_m,
            );
            if best.is_none_or(|best| rank < best.rank)
                && request.site.access.is_some_and(|it| it.entries().contains(&here.node))
                && (!request.is_free()
                    || (self.is_untouched(row, request) && self.may_serve(crew, request)))
            {
                *best = Some(Find { rank, request: row, node: here.node });
            }
        }
    }

    /// Whether a request has waited for as long as these centimetres count against it. A crew that
    /// went after every new one would drive far for little work.
    #[inline]
    fn is_worth_the_detour(&self, request: &Request, centimetres: u32) -> bool {
        let waited = self.journal.tick - request.waiting_since + DETOUR_CREDIT;
        u64::from(centimetres) * u64::from(self.rules.crews.ticks_per_100_m) / 10_000 <= waited
    }

    /// With little load left, it is better to refill than to leave a job half done.
    fn is_worth_starting(&self, crew: Row<CrewId>, row: Row<RequestId>) -> bool {
        let load = self.upkeep.crews[crew].load;
        load >= self.terms_of(crew).load.over_count(2)
            || load >= self.work_in(&self.upkeep.requests[row])
    }

    /// Makes a free request a crew's job, if it has room for all of it or nothing better to do.
    fn take_free(&mut self, crew: Row<CrewId>, row: Row<RequestId>) -> bool {
        let (request, it) = (&self.upkeep.requests[row], &self.upkeep.crews[crew]);
        let (needed, shift) = (self.work_in(request), self.shift_with(request, it.load));
        let work = match self.has_room(crew, request, needed) {
            true => Some(needed),
            false
                if it.bookings.is_empty()
                    && shift > Number::ZERO
                    && shift < needed
                    && self.is_worth_starting(crew, row) =>
            {
                Some(shift).filter(|&shift| self.affordable(request, shift) == Some(shift))
            }
            false => None,
        };
        work.inspect(|&work| self.take_job(crew, row, work)).is_some()
    }
}
