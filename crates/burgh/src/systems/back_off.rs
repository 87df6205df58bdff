//! Requests that no crew can serve now: why not, and when they are tried again.

use core::num::NonZeroU32;

use burgh_maintenance::crew::retry_tick;

use super::depots::Depot;
use super::dispatch::GLANCES_PER_STEP;
use super::jobs;
use super::requests::{self, Hand};
use crate::{City, Event};

/// What is known of why a request cannot be served now.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Unreachable,
    /// With their island, if the request is on a charted one.
    CrewsBusy(Option<NonZeroU32>),
    Other,
}

/// The doors to search from, unless it is plain without a search that no crew would be found.
pub(super) fn prospect(city: &City, request: u32) -> Result<[u32; 2], Obstacle> {
    let target = city.requests[request].target;
    let doors = jobs::doors(city, target).ok_or(Obstacle::Unreachable)?;
    if target.claimant(city).is_some() {
        return Err(Obstacle::Other);
    }

    let islands = doors.map(|door| city.dispatch.islands.of(door));
    let is_charted = !islands.contains(&None);
    let island_of = |depot: &Depot| city.dispatch.islands.of(depot.node.get()?);
    let in_reach =
        || city.depots.values().filter(|depot| !is_charted || islands.contains(&island_of(depot)));
    if in_reach().any(|depot| depot.can_send(target.service())) {
        return Ok(doors);
    }
    Err(match in_reach().find(|depot| depot.offers(target.service())) {
        Some(depot) => Obstacle::CrewsBusy(island_of(depot).filter(|_| is_charted)),
        None => Obstacle::Unreachable,
    })
}

/// What finding a request's `prospect` takes of a budget.
fn cost(city: &City) -> u32 {
    2 + city.depots.len() / GLANCES_PER_STEP
}

/// Sets a request aside for a while, and returns what that takes of a budget.
pub(super) fn turn_away(city: &mut City, index: u32, obstacle: Obstacle) -> u32 {
    let (tick, request) = (city.tick, &mut city.requests[index]);
    let until = retry_tick(tick, request.failures);
    request.failures = request.failures.saturating_add(1);
    let was_unreachable = request.unreachable;
    let busy_island;
    (request.unreachable, busy_island) = match obstacle {
        Obstacle::Unreachable => (true, None),
        Obstacle::CrewsBusy(island) => (false, island),
        Obstacle::Other => (was_unreachable, None),
    };
    if request.unreachable && !was_unreachable {
        let target = request.target.id(city);
        let request = city.requests.id(index);
        city.inbox.post(Event::RequestUnreachable { tick, request, target });
    }
    requests::put(city, index, Hand::BackedOff { until, busy_island });
    cost(city)
}

/// Looks again at the requests whose wait is over. It has a budget of its own, and only those with
/// a chance rejoin the queue, so that no number of hopeless ones holds up the rest.
pub(super) fn retry(city: &mut City, mut budget: u32) {
    while budget > 0
        && let Some(request) = city.dispatch.backed_off.due(city.tick)
    {
        match prospect(city, request) {
            // The queue waits at no cost while every crew in the city is out.
            Ok(_) | Err(Obstacle::CrewsBusy(None)) => requests::put(city, request, Hand::Queue),
            Err(obstacle) => _ = turn_away(city, request, obstacle),
        }
        budget = budget.saturating_sub(cost(city));
    }
}
