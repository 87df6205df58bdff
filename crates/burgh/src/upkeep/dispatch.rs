//! Dispatch for distance: who gets the routine request that ranks first, among those for which a crew is idle.
//!
//! Each firing takes requests off their queues in the order of rank, until it has searched its budget of
//! nodes. For each, [`survey`](Works::survey) searches outwards from the request, against the traffic, so
//! that it meets crews and depots in the order in which they could get there. It ends in one of three ways:
//!
//! | It finds | Then |
//! |---|---|
//! | a crew that has a job nearby, room for more, and will soon be done | that crew books it |
//! | a depot with an idle crew | that crew sets out, along the path that the search took |
//! | a depot whose crews are all out, and no idle one that is worth the drive yet | it is held |
//!
//! Neither the first nor the last ends the search at once. Each sets how much farther it is worth looking
//! for an idle crew, and stands if none is found. That distance grows with the delay: a fresh crew is sent
//! when a busy one would take longer than its [`allowance`], and a far depot helps out once a request has
//! waited for about as long as the extra drive takes. So near jobs are shared out, and far trips go full.
//!
//! Whatever the verdict, the free requests in the nearer half of the search go the same way, as far as
//! they fit. So one search serves a neighbourhood, and neighbours are mended on one trip.

use burgh_frame::TICKS_PER_DAY;
use burgh_maintenance::crew::{allowance, patience, rank_from_afar, share_beside_idle_crews};
use burgh_num::Scalar;

use super::backlog::{Ripening, full_shift};
use super::books::purse_of;
use super::next_job::REQUESTS_PER_NODE;
use super::queues::held_for;
use super::state::{Assignee, Depot, Passed, Request, Works};
use crate::api::id::*;

use crate::api::number::{self, Number};
use crate::assets::interface::Site;
use crate::store::{Line, Row, sort};
use crate::streets::frontier::Reached;
use crate::streets::network::Travel;
use crate::streets::search::NO_LIMIT;

/// A request that has waited this long gets a fresh crew, since one that is out may not get to it
/// for a day or more. While the first has, a firing may also search sixteen times as much.
const OVERDUE: u64 = TICKS_PER_DAY / 4;
/// Requests within so many centimetres of each other are neighbours, however near the depot is.
const NEXT_DOOR: u32 = 20_000;
/// A depot's last idle crew helps others only within a quarter of the usual distance. Crews would
/// otherwise pass each other on their way to each other's streets.
const RELUCTANCE: u32 = 4;
/// Once it has passed so many free requests, far more than one crew can book, a search only looks for a depot.
const MOST_PASSED: usize = 1024;

enum Verdict {
    Join(Row<CrewId>),
    Send { depot: Row<DepotId>, home: Row<NodeId> },
    Hold(Option<Busy>),
}

/// What a search has found, and what it took.
struct Survey {
    verdict: Verdict,
    /// The centimetres to the last node that it looked at.
    farthest: u32,
    nodes: u32,
}

/// A crew that is out, and could take a request on.
struct Joiner {
    crew: Row<CrewId>,
    /// The days by which that counts as late.
    delay: Number,
}

/// The nearest depot, where all its crews are out.
#[derive(Clone, Copy)]
struct Busy {
    depot: Row<DepotId>,
    distance: u32,
    /// The days of driving by which a crew that helps out may be farther off.
    patience: Number,
}

impl Works<'_> {
    pub(super) fn dispatch(&mut self) {
        self.upkeep.spent.clear();
        // A search that has begun is finished, so every firing decides on at least one request.
        let budget = u64::from(self.rules.crews.search_budget)
            * u64::from(self.network.nodes.len().div_ceil(1 << 16).max(1));
        let mut searched = 0;
        loop {
            self.settle();
            let Some(row) = self.next_request() else { return };
            let is_overdue = self.journal.tick - self.upkeep.requests[row].waiting_since > OVERDUE;
            if searched >= if is_overdue { 16 * budget } else { budget } {
                return;
            }
            match self.take_up(row) {
                Some(nodes) => searched += u64::from(nodes) + 1,
                None => {
                    let purse = purse_of(self.around(), self.upkeep.requests[row].site.trade);
                    self.upkeep.spent.push(purse);
                }
            }
        }
    }

    /// The first routine request that is ripe, for which a crew is idle, and whose budget has not run out.
    fn next_request(&self) -> Option<Row<RequestId>> {
        let (upkeep, mut best) = (&*self.upkeep, None);
        let mut ripening = Ripening::new(&upkeep.index, &upkeep.depots);
        for &(queue, ref line) in upkeep.queues.all() {
            let (first, around) = (line.first(), self.around());
            let mut is_ready = || {
                ripening
                    .of(queue)
                    .is_some_and(|ripe| self.journal.tick.cast_signed() - first.0 >= ripe)
                    && !around.terms(queue.trade).is_urgent
                    && !upkeep.spent.contains(&purse_of(around, queue.trade))
            };
            if best.is_none_or(|best| first < best) && is_ready() {
                best = Some(first);
            }
        }
        best.map(|(_, row)| row)
    }

    /// Decides on a request, and counts the nodes that it took; none if it must wait for money.
    fn take_up(&mut self, row: Row<RequestId>) -> Option<u32> {
        if self.hold_if_futile(row) {
            return Some(0);
        }
        let request = self.upkeep.requests[row];
        let needed = self.work_in(&request);
        let left = needed.minus(request.shared).at_least(Number::ZERO);
        let wanted = left.at_most(full_shift(self.around(), &request.site));
        let paid_for = self.affordable(&request, wanted);
        // Before the day's books close, what would get no crew even with money is held, so that the
        // budget is not blamed for it. On every firing, that search would cost too much.
        let work = paid_for.or(self.is_last_of_day().then_some(wanted))?;

        let is_overdue = self.journal.tick - request.waiting_since > OVERDUE;
        let may_be_booked = work == needed && request.helpers == 0 && !is_overdue;
        let Survey { verdict, farthest, nodes } =
            self.survey(row, &request, left, may_be_booked.then_some(work));
        match verdict {
            Verdict::Join(_) | Verdict::Send { .. } if paid_for.is_none() => return None,
            Verdict::Join(crew) => {
                self.book(crew, row);
                self.book_passed(crew, farthest, &request);
            }
            Verdict::Send { depot, home } => {
                let (mut node, crew) = (home, self.upkeep.depots[depot].idle.pop()?);
                self.load_up(crew, request.site.trade);
                self.take_job(crew, row, work);
                self.upkeep.path.clear();
                let steps = self
                    .search
                    .path_back(home)
                    .map(|(next, road)| (core::mem::replace(&mut node, next), road));
                self.upkeep.path.extend(steps);
                // The nearer end of a pipe may have no way back. With no path, the crew plans its own.
                if self.islands.of(node) != self.islands.of(home) {
                    self.upkeep.path.clear();
                }
                self.take_path(crew);
                if self.may_work(crew) {
                    self.book_passed(crew, farthest, &request);
                }
                self.set_out(crew, home, None);
            }
            Verdict::Hold(busy) => {
                let depot = busy.map(|busy| self.upkeep.depots.id(busy.depot));
                let queue = self.upkeep.queued[row].map(|it| it.queue);
                self.hold(row, depot, request.failures);
                // Those much nearer to this request than the depot is would fare the same.
                for place in 0..self.upkeep.passed.len() {
                    let Passed { request: other, distance, .. } = self.upkeep.passed[place];
                    let is_near = busy.is_some_and(|busy| distance < busy.distance / 2);
                    if is_near
                        && self.upkeep.requests[other].assignee == Assignee::Nobody
                        && self.upkeep.queued[other].map(|it| it.queue) == queue
                    {
                        self.hold(other, depot, request.failures);
                    }
                }
            }
        }
        Some(nodes)
    }

    /// The days that a crew drives for so many centimetres.
    #[inline]
    fn days_of_driving(&self, site: &Site, centimetres: u32) -> Number {
        number::metres(centimetres).over_count(1000).over(self.around().terms(site.trade).speed)
    }

    /// The centimetres that a crew drives in so many days.
    fn centimetres_in(&self, site: &Site, days: Number) -> u32 {
        let bits =
            i128::from(days.times(self.around().terms(site.trade).speed).to_bits()) * 100_000;
        (bits >> Number::FRAC_NBITS).clamp(0, NO_LIMIT.into()) as u32
    }

    /// A depot that has no crew for a request with so much work `left`. Its backlog is guessed from
    /// the number of requests that it holds, since adding up their work would read them all.
    fn busy(&self, depot: Row<DepotId>, distance: u32, request: &Request, left: Number) -> Busy {
        let held = held_for(&self.upkeep.queues, depot).map(Line::len).sum();
        let work =
            left.plus(left.at_most(self.around().terms(request.site.trade).load).times_count(held));
        let backlog = work
            .over(self.rate_for(request))
            .over_count(self.upkeep.depots[depot].staffing.fleet());
        Busy { depot, distance, patience: patience(self.days_waited(request), backlog) }
    }

    fn days_waited(&self, request: &Request) -> Number {
        let ticks = (self.journal.tick - request.waiting_since).min(i32::MAX as u64);
        Number::ratio(ticks as i32, TICKS_PER_DAY as i32)
    }

    /// From how far off a depot's idle crew may come to help.
    fn reach_of_help(&self, site: &Site, helper: &Depot, busy: Busy) -> u32 {
        let has_crews_to_spare = helper.idle.len() > 1 || helper.roster.len() == 1;
        let days = busy.patience.over_count(if has_crews_to_spare { 1 } else { RELUCTANCE });
        busy.distance
            .saturating_add(busy.distance / 4)
            .saturating_add(self.centimetres_in(site, days))
    }

    /// How far it is worth searching for such help. Where no depot is near enough even as the crow
    /// flies, a search would cross much of the city in vain.
    fn farthest_help(&self, site: &Site, ends: [Row<NodeId>; 2], busy: Busy) -> u32 {
        let ends = ends.map(|end| self.network.nodes[end].point);
        let (upkeep, mut farthest) = (&*self.upkeep, busy.distance);
        let Some(queue) = upkeep.index.queue_for(self.islands, site) else { return farthest };
        for (_, depot) in upkeep.index.serving(&upkeep.depots, queue) {
            let Some(home) = depot.node.filter(|_| !depot.idle.is_empty()) else { continue };
            let reach = self.reach_of_help(site, depot, busy);
            if reach > farthest && self.network.least_distance(home, &ends) <= reach {
                farthest = reach;
            }
        }
        farthest
    }

    /// The search. A crew that is out is asked only if the request is `whole`: work for one crew.
    fn survey(
        &mut self,
        row: Row<RequestId>,
        request: &Request,
        left: Number,
        whole: Option<Number>,
    ) -> Survey {
        self.upkeep.passed.clear();
        let (site, Some(access)) = (request.site, request.site.access) else {
            return Survey { verdict: Verdict::Hold(None), farthest: 0, nodes: 0 };
        };
        let islands = access.nodes.map(|node| self.islands.of(node));
        let (mut joiner, mut busy, mut limit, mut nodes, mut farthest) =
            (None, None, NO_LIMIT, 0, 0);
        self.search.begin(self.network, access.entries().iter().copied());
        while let Some(here) = self.search.pop().filter(|here| here.distance <= limit) {
            if !islands.contains(&self.islands.of(here.node)) {
                continue;
            }
            (nodes, farthest) = (nodes + 1, here.distance);
            if self.upkeep.passed.len() < MOST_PASSED
                && let Some(Joiner { crew, delay }) =
                    self.look_at_requests(row, request, here, whole.filter(|_| joiner.is_none()))
            {
                // From the distance at which a fresh crew's allowance covers this one's delay.
                let beyond = delay
                    .minus(allowance(Number::ZERO))
                    .over(allowance(Number::ONE).minus(allowance(Number::ZERO)));
                (joiner, limit) = (Some(crew), limit.min(self.centimetres_in(&site, beyond)));
                if limit <= here.distance {
                    break;
                }
            }

            let upkeep = &*self.upkeep;
            let depots = upkeep.depots_at.unordered(here.node).filter(|&depot| {
                let depot = &upkeep.depots[depot];
                depot.staffing.fleet() > 0 && depot.reaches(self.islands, &site)
            });
            match depots.min_by_key(|&depot| (upkeep.depots[depot].idle.is_empty(), depot)) {
                Some(depot) if !upkeep.depots[depot].idle.is_empty() => {
                    let reach = |busy| self.reach_of_help(&site, &upkeep.depots[depot], busy);
                    if busy.is_none_or(|busy| here.distance <= reach(busy)) {
                        return Survey {
                            verdict: Verdict::Send { depot, home: here.node },
                            farthest,
                            nodes,
                        };
                    }
                }
                Some(depot) if busy.is_none() => {
                    let nearest = *busy.insert(self.busy(depot, here.distance, request, left));
                    limit = limit.min(self.farthest_help(&site, access.nodes, nearest));
                }
                _ => {}
            }
            self.search.expand(self.network, here, Travel::Backwards, NO_LIMIT);
        }
        Survey { verdict: joiner.map_or(Verdict::Hold(busy), Verdict::Join), farthest, nodes }
    }

    /// Notes the free requests at a node, and looks for a crew that has one there and could take on `work` too.
    #[inline]
    fn look_at_requests(
        &mut self,
        row: Row<RequestId>,
        request: &Request,
        here: Reached,
        work: Option<Number>,
    ) -> Option<Joiner> {
        let (rules, mut joiner) = (&self.rules.crews, None);
        for place in 0..self.upkeep.at_node[here.node].len().min(REQUESTS_PER_NODE) {
            let other_row = self.upkeep.at_node[here.node][place];
            let other = &self.upkeep.requests[other_row];
            match (other.assignee, work) {
                (Assignee::Nobody | Assignee::Held { .. }, _) if other_row != row => {
                    let rank = rank_from_afar(
                        other.rank(self.around()),
                        here.distance / 100,
                        rules.ticks_per_100_m,
                    );
                    self.upkeep.passed.push(Passed {
                        rank,
                        request: other_row,
                        distance: here.distance,
                    });
                }
                (Assignee::Crew(crew), Some(work)) if joiner.is_none() => {
                    let fits = self.may_work(crew)
                        && self.has_room(crew, request, work)
                        && self.may_serve(crew, request);
                    joiner = Some(crew).filter(|_| fits);
                }
                _ => {}
            }
        }
        joiner.map(|crew| {
            let backlog = self.upkeep.crews[crew].booked.over(self.terms_of(crew).repair_rate);
            Joiner {
                crew,
                delay: burgh_maintenance::crew::delay(
                    backlog,
                    self.days_of_driving(&request.site, here.distance),
                ),
            }
        })
    }

    /// Books the requests in the nearer half of the search, best first, up to the crew's allowance.
    fn book_passed(&mut self, crew: Row<CrewId>, distance: u32, first: &Request) {
        let mut days = allowance(self.days_of_driving(&first.site, distance));
        let depot = self.upkeep.crews[crew].depot;
        if depot.is_some_and(|depot| !self.upkeep.depots[depot].idle.is_empty()) {
            days = days.at_most(share_beside_idle_crews(self.days_waited(first)));
        }
        let most = days.times(self.terms_of(crew).repair_rate);
        self.upkeep.passed.retain(|passed| passed.distance <= distance / 2 + NEXT_DOOR);
        sort(&mut self.upkeep.passed);
        for place in 0..self.upkeep.passed.len() {
            let row = self.upkeep.passed[place].request;
            let request = &self.upkeep.requests[row];
            let is_for_it = self.is_untouched(row, request) && self.may_serve(crew, request);
            if self.upkeep.crews[crew].booked >= most || (is_for_it && !self.book(crew, row)) {
                return;
            }
        }
    }
}
