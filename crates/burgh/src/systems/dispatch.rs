//! Dispatch: finds the nearest idle crew for the request that ranks first.
//!
//! The search goes outwards from the request, a counted number of nodes each time it fires.

use burgh_maintenance::crew::{rank_from_afar, retry_tick};

use super::crews;
use super::islands::Islands;
use super::jobs;
use super::requests::{self, Hand};
use super::search::{self, NO_LIMIT, Reached, Search};
use crate::store::Agenda;
use crate::{City, Event, Kind};

#[derive(Clone, Default)]
pub(crate) struct Dispatch {
    /// Cache: the requests in the queue by rank, for each service. Empty while crews are off.
    pub(crate) queues: [Agenda; 2],
    /// Cache: the requests that have backed off, by the tick when they return.
    pub(crate) backed_off: Agenda,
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
        /// It has passed a depot for this work whose crews were all out.
        met_depot: bool,
        /// A street was opened behind its front, so that finding nothing proves nothing.
        spoiled: bool,
    },
    /// The search found no crew, and this many of its nodes are charted.
    Charting(u32),
}

/// Sending a crew, or turning a request away, takes about as long as searching this many nodes.
const SEND_COST: u32 = 16;
const TURN_AWAY_COST: u32 = 2;
/// Charting a node, or looking at a depot, is about this much cheaper than searching one.
const GLANCES_PER_STEP: u32 = 16;

impl Dispatch {
    pub(crate) fn notice_new_way(&mut self, ends: [u32; 2]) {
        if self.islands.of(ends[0]) != self.islands.of(ends[1]) {
            self.islands.void_all();
        }
        if ends.iter().any(|&end| self.search.has_settled(end)) {
            match &mut self.phase {
                Phase::Idle => {}
                Phase::Searching { spoiled, .. } => *spoiled = true,
                Phase::Charting(_) => self.islands.void_all(),
            }
        }
    }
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
        Hand::BackedOff(until) => city.dispatch.backed_off.set(index, until.cast_signed()),
        Hand::Crew(_) | Hand::Host => {}
    }
}

#[inline]
pub(crate) fn leave(city: &mut City, index: u32) {
    let dispatch = &mut city.dispatch;
    dispatch.queues[city.requests[index].target.service()].remove(index);
    dispatch.backed_off.remove(index);
    if matches!(dispatch.phase, Phase::Searching { request, .. } if request == index) {
        dispatch.phase = Phase::Idle;
    }
}

pub(crate) fn recache_all(city: &mut City) {
    (city.dispatch.queues, city.dispatch.backed_off) = Default::default();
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

pub(crate) fn run(city: &mut City) {
    let mut budget = search::budget(&city.nodes, city.rules.crews.search_budget);
    // Those that come back have a budget of their own, so that no number of them stops the search.
    for _ in 0..budget {
        let Some(request) = city.dispatch.backed_off.due(city.tick) else { break };
        requests::put(city, request, Hand::Queue);
    }
    while budget > 0 {
        let cost = match city.dispatch.phase {
            Phase::Idle => match next_request(city) {
                Some(request) => take_up(city, request),
                None => return,
            },
            Phase::Searching { request, met_depot, spoiled } => {
                search_on(city, request, met_depot, spoiled)
            }
            Phase::Charting(done) => chart_on(city, done as usize),
        };
        budget = budget.saturating_sub(cost);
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
    firsts.min().map(|(_, request)| request)
}

/// Starts the search for a request, unless its outcome is known.
fn take_up(city: &mut City, request: u32) -> u32 {
    let target = city.requests[request].target;
    let Some(doors) = jobs::doors(city, target) else {
        back_off(city, request, Some(true));
        return TURN_AWAY_COST;
    };
    if target.claimant(city).is_some() {
        back_off(city, request, None);
        return TURN_AWAY_COST;
    }

    let islands = doors.map(|door| city.dispatch.islands.of(door));
    let in_reach = || {
        city.depots.values().filter(|depot| {
            let island = depot.node.get().and_then(|node| city.dispatch.islands.of(node));
            islands.contains(&None) || islands.contains(&island)
        })
    };
    if in_reach().any(|depot| depot.can_send(target.service())) {
        city.dispatch.search.begin(&city.nodes, doors);
        city.dispatch.phase = Phase::Searching { request, met_depot: false, spoiled: false };
        return 1;
    }
    let unreachable = !in_reach().any(|depot| depot.offers(target.service()));
    back_off(city, request, Some(unreachable));
    TURN_AWAY_COST + city.depots.len() / GLANCES_PER_STEP
}

#[inline]
fn search_on(city: &mut City, request: u32, mut met_depot: bool, spoiled: bool) -> u32 {
    let Some(reached) = city.dispatch.search.next(&city.nodes, NO_LIMIT) else {
        back_off(city, request, (!spoiled).then_some(!met_depot));
        if !spoiled {
            city.dispatch.islands.begin_chart();
            city.dispatch.phase = Phase::Charting(0);
        }
        return TURN_AWAY_COST;
    };
    let ready = city.nodes[reached.node].sites(Kind::Depot).find(|&depot| {
        let service = city.requests[request].target.service();
        met_depot |= city.depots[depot].offers(service);
        city.depots[depot].can_send(service)
    });
    city.dispatch.phase = Phase::Searching { request, met_depot, spoiled };
    match ready {
        Some(depot) => send(city, depot, request, reached),
        None => search::cost(&city.nodes, reached.node),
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
    let cost = SEND_COST + city.crews[crew].route.len() as u32;
    crews::set_out(city, crew, at.node, 0);
    cost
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

/// Sets a request aside for a while, with what was learnt of whether any crew can reach it.
fn back_off(city: &mut City, index: u32, unreachable: Option<bool>) {
    let (tick, request) = (city.tick, &mut city.requests[index]);
    let until = retry_tick(tick, request.failures);
    request.failures = request.failures.saturating_add(1);
    let was_unreachable = request.unreachable;
    request.unreachable = unreachable.unwrap_or(was_unreachable);
    if request.unreachable && !was_unreachable {
        let target = request.target.id(city);
        let request = city.requests.id(index);
        city.inbox.post(Event::RequestUnreachable { tick, request, target });
    }
    requests::put(city, index, Hand::BackedOff(until));
}
