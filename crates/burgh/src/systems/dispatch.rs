//! Dispatch: finds the nearest idle crew for the request that ranks first.
//!
//! The search goes outwards from the request, a counted number of nodes each time it fires.

use core::num::NonZeroU32;

use burgh_frame::{Schedule, TICKS_PER_DAY};
use burgh_maintenance::crew::rank_from_afar;

use super::back_off::{self, Obstacle};
use super::crews;
use super::depots::Depot;
use super::islands::Islands;
use super::jobs;
use super::junctions::Junction;
use super::network::{self, Place};
use super::requests::{self, Hand};
use super::search::{self, NO_LIMIT, Reached, Search};
use crate::store::{Agenda, Agendas};
use crate::{City, Kind, limits};

#[derive(Clone, Default)]
pub(crate) struct Dispatch {
    /// Cache: the requests in the queue by rank, for each service. Empty while crews are off.
    pub(crate) queues: [Agenda; 2],
    /// Cache: the requests that have backed off, by the tick when they return.
    pub(crate) backed_off: Agenda,
    /// Cache: those of them that wait for busy crews, by rank, for each island and service.
    pub(crate) held: Agendas,
    pub(crate) phase: Phase,
    /// Means something only while the phase is not `Idle`.
    pub(crate) search: Search,
    pub(crate) islands: Islands,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Idle,
    Searching {
        request: u32,
        /// A street was opened where it cannot look, so that finding nothing proves nothing.
        spoiled: bool,
    },
    /// The search found no crew, and this many of its nodes are charted.
    Charting(u32),
}

/// Sending a crew takes about as long as searching this many nodes.
const SEND_COST: u32 = 16;
/// The search for a request that has waited over a day goes this much faster. An eager dispatch
/// would spend a search on each job that a crew nearby takes for nothing; a slow one would fall
/// behind where depots are far apart.
const OVERDUE_SPEED: u32 = 16;
/// Charting a node, or looking at a depot, is about this much cheaper than searching one.
pub(super) const GLANCES_PER_STEP: u32 = 16;

impl Dispatch {
    /// Keeps the search and the charts true, and as much of them as it can: a player builds many
    /// roads in the time that it takes to chart a large island.
    pub(crate) fn notice_new_way(&mut self, junctions: &[Junction], place: Place) {
        let is_dead_end = |node: u32| junctions[node as usize].open_ways().count() == 1;
        let [start, end] = place.ends;
        let (from, to) = if is_dead_end(start) { (end, start) } else { (start, end) };
        if is_dead_end(to) {
            self.islands.extend(from, to);
        } else if self.islands.of(from) != self.islands.of(to) {
            self.islands.void_all();
        }

        let search = &mut self.search;
        // A settled node was removed, and this one has its index: the search will never look at it.
        let is_blind = place.ends.iter().any(|&end| search.has_forgotten(end));
        let (from, to) = if search.has_settled(start) { (start, end) } else { (end, start) };
        let leads_out = search.has_settled(from) && !search.has_settled(to);
        match &mut self.phase {
            Phase::Searching { spoiled, .. } if is_blind => *spoiled = true,
            Phase::Searching { .. } if leads_out => {
                let beyond = search.beyond(junctions, from, to, place.length);
                search.reach(beyond);
            }
            Phase::Charting(_) if leads_out && !is_blind && is_dead_end(to) => {
                let beyond = search.beyond(junctions, from, to, place.length);
                search.settle(beyond);
            }
            Phase::Charting(_) if leads_out || is_blind => self.islands.void_all(),
            _ => {}
        }
    }
}

fn held_label(island: NonZeroU32, service: usize) -> u64 {
    u64::from(island.get()) << 1 | service as u64
}

/// Enters a request where its `hand` says that it belongs.
#[inline]
pub(crate) fn enter(city: &mut City, index: u32) {
    if !city.rules.crews.enabled {
        return;
    }
    let request = &city.requests[index];
    match request.hand {
        Hand::Queue => {
            let rank = request.rank(city);
            city.dispatch.queues[request.target.service()].set(index, rank);
        }
        Hand::BackedOff { until, busy_island } => {
            city.dispatch.backed_off.set(index, until.cast_signed());
            if let Some(island) = busy_island {
                let (label, rank) =
                    (held_label(island, request.target.service()), request.rank(city));
                city.dispatch.held.set(label, index, rank);
            }
        }
        Hand::Crew(_) | Hand::Host => {}
    }
}

#[inline]
pub(crate) fn leave(city: &mut City, index: u32) {
    let (dispatch, request) = (&mut city.dispatch, &city.requests[index]);
    dispatch.queues[request.target.service()].remove(index);
    if let Hand::BackedOff { busy_island, .. } = request.hand {
        dispatch.backed_off.remove(index);
        if let Some(island) = busy_island {
            dispatch.held.remove(held_label(island, request.target.service()), index);
        }
    }
    if matches!(dispatch.phase, Phase::Searching { request, .. } if request == index) {
        dispatch.phase = Phase::Idle;
    }
}

pub(crate) fn recache_all(city: &mut City) {
    (city.dispatch.queues, city.dispatch.backed_off, city.dispatch.held) = Default::default();
    for index in 0..city.requests.rows() {
        if city.requests.get(index).is_some() {
            enter(city, index);
        }
    }
}

/// The crews were switched off: what dispatch knew no longer holds.
pub(crate) fn stop(city: &mut City) {
    city.dispatch.phase = Phase::Idle;
    city.dispatch.islands.void_all();
    for request in city.requests.values_mut().filter(|request| request.is_free()) {
        (request.hand, request.failures, request.unreachable) = (Hand::Queue, 0, false);
    }
}

/// Ranks a share of the requests by the priority that their targets have now, so that each has its
/// turn at least once a day.
fn rank_anew(city: &mut City) {
    let rows = city.requests.rows();
    let share = rows.div_ceil(Schedule::CREWS.firings_per_day());
    let first = Schedule::CREWS.firing(city.tick) * u64::from(share);
    for turn in first..first + u64::from(share) {
        let index = (turn % u64::from(rows)) as u32;
        if let Some(request) = city.requests.get(index).filter(|request| request.is_free()) {
            let urgency = request.target.urgency(city, request.target.priority(city));
            if core::mem::replace(&mut city.requests[index].urgency, urgency) != urgency {
                enter(city, index);
            }
        }
    }
}

pub(crate) fn run(city: &mut City) {
    rank_anew(city);
    let budget = search::budget(&city.nodes, city.rules.crews.search_budget);
    back_off::retry(city, budget);

    let mut left = budget.saturating_mul(OVERDUE_SPEED);
    while left > 0 {
        let (cost, is_overdue) = match city.dispatch.phase {
            Phase::Idle => match next_request(city) {
                Some(request) => (take_up(city, request), false),
                None => return,
            },
            Phase::Searching { request, spoiled } => {
                let waited = city.tick - city.requests[request].waiting_since;
                let cost = search_on(city, request, spoiled);
                let goes_on = matches!(city.dispatch.phase, Phase::Searching { .. });
                (cost, goes_on && waited > TICKS_PER_DAY)
            }
            Phase::Charting(done) => (chart_on(city, done as usize), false),
        };
        left =
            left.saturating_sub(if is_overdue { cost } else { cost.saturating_mul(OVERDUE_SPEED) });
    }
}

/// The request that ranks first, among those for which there is more to do than wait for a crew.
fn next_request(city: &City) -> Option<u32> {
    let all_out = |service| {
        !city.depots.values().any(|depot| depot.can_send(service))
            && city.depots.values().any(|depot| depot.offers(service))
    };
    let firsts = city.dispatch.queues.iter().enumerate();
    let firsts = firsts.filter_map(|(service, queue)| queue.first().filter(|_| !all_out(service)));
    firsts.chain(first_held(city)).min().map(|(_, request)| request)
}

/// The first of the requests that have waited for a crew which is now ready.
fn first_held(city: &City) -> Option<(i64, u32)> {
    let Dispatch { held, islands, .. } = &city.dispatch;
    if held.is_empty() {
        return None;
    }
    let first_for = |depot: &Depot, service| {
        let node = depot.node.get().filter(|_| depot.can_send(service))?;
        held.first(held_label(islands.of(node)?, service))
    };
    city.depots
        .values()
        .flat_map(|depot| [0, 1].map(|service| first_for(depot, service)))
        .flatten()
        .min()
}

/// Starts the search for a request, unless its outcome is known.
fn take_up(city: &mut City, request: u32) -> u32 {
    match back_off::prospect(city, request) {
        Ok(doors) => {
            if city.requests[request].hand != Hand::Queue {
                requests::put(city, request, Hand::Queue);
            }
            city.dispatch.search.begin(&city.junctions, doors);
            city.dispatch.phase = Phase::Searching { request, spoiled: false };
            1
        }
        Err(obstacle) => back_off::turn_away(city, request, obstacle),
    }
}

#[inline]
fn search_on(city: &mut City, request: u32, spoiled: bool) -> u32 {
    let Some(reached) = city.dispatch.search.next(&city.junctions, NO_LIMIT) else {
        // Depots may have changed behind the front, so it is the chart that will say why.
        let cost = back_off::turn_away(city, request, Obstacle::Other);
        if !spoiled {
            city.dispatch.islands.begin_chart();
            city.dispatch.phase = Phase::Charting(0);
        }
        return cost;
    };
    let ready = network::sites(city, reached.node, Kind::Depot)
        .find(|&depot| city.depots[depot].can_send(city.requests[request].target.service()));
    match ready {
        Some(depot) => send(city, depot, request, reached),
        None => search::cost(&city.junctions[reached.node as usize]),
    }
}

fn send(city: &mut City, depot: u32, request: u32, at: Reached) -> u32 {
    city.dispatch.phase = Phase::Idle;
    let Some(crew) = city.depots[depot].idle.pop() else { return 1 };
    city.crews[crew].load = city.rules.crews.load;

    // A depot's last crew weighs rank against distance; while there are more, both can be served.
    let rank = city.requests[request].rank(city);
    let rank = rank_from_afar(rank, at.distance / 100, city.rules.crews.ticks_per_100_m);
    let is_last = city.depots[depot].idle.is_empty();
    if !(is_last && jobs::take_nearby(city, crew, at.node, city.rules.crews.nearby_nodes, rank)) {
        let route = &mut city.crews[crew].route;
        route.extend(city.dispatch.search.path_back(at.node).skip(1));
        route.reverse();
        jobs::take(city, crew, at.node, request);
    }
    let helpers = send_helpers(city, depot, crew, at.node);
    let cost = (SEND_COST + city.crews[crew].route.len() as u32).saturating_mul(1 + helpers);
    crews::set_out(city, crew, at.node, 0);
    cost
}

/// Sends more of a depot's crews along with one whose job is too large for it, and counts them.
fn send_helpers(city: &mut City, depot: u32, lead: u32, node: u32) -> u32 {
    let Some(request) = city.crews[lead].request.get() else { return 0 };
    let idle = city.depots[depot].idle.len() as u32;
    if idle == 0 {
        return 0;
    }
    let shifts = jobs::shifts_for(city, city.requests[request].target);
    let helpers = shifts.min(limits::CREWS_PER_JOB).saturating_sub(1).min(idle);
    for _ in 0..helpers {
        let Some(helper) = city.depots[depot].idle.pop() else { break };
        let route = core::mem::take(&mut city.crews[lead].route);
        let crew = &mut city.crews[helper];
        (crew.load, crew.helps) = (city.rules.crews.load, Some(city.requests.id(request)));
        crew.route.clone_from(&route);
        city.crews[lead].route = route;
        crews::set_out(city, helper, node, 0);
    }
    helpers
}

fn chart_on(city: &mut City, done: usize) -> u32 {
    let Dispatch { search, islands, phase, .. } = &mut city.dispatch;
    let end = search.settled.len().min(done + GLANCES_PER_STEP as usize);
    for &node in &search.settled[done..end] {
        if search.reached(node).distance != NO_LIMIT {
            islands.chart(node);
        }
    }
    *phase = if end < search.settled.len() { Phase::Charting(end as u32) } else { Phase::Idle };
    1
}
