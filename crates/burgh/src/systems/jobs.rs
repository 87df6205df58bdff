//! The work itself: which job a crew takes next, what it claims on the way, and the repair.

use burgh_maintenance::crew::{park_work, rank_from_afar, road_work, shift, ticks_for};
use burgh_num::Scalar;

use super::crews::Repair;
use super::requests::{self, Hand, Target};
use super::search::NO_LIMIT;
use super::{depots, lanes, modifiers, network, parks, roads};
use crate::number::{self, Number};
use crate::store::Link;
use crate::{City, Kind, StatId};

/// The nodes from which a target can be worked on, unless it is off the network.
pub(crate) fn doors(city: &City, target: Target) -> Option<[u32; 2]> {
    match target {
        Target::Road(index) => city.roads[index].place.map(|place| place.ends),
        Target::Park(index) => city.parks[index].node.get().map(|node| [node; 2]),
    }
}

/// The work that would make a target as good as new.
fn work_in(city: &City, target: Target) -> Number {
    match target {
        Target::Road(index) => {
            let length = city.roads[index].place.map_or(0, |place| place.length);
            road_work(lanes::total_wear(city, index), number::metres(length))
        }
        Target::Park(index) => {
            let missing = parks::type_of(city, index).pool - parks::maintenance(city, index);
            park_work(missing, city.rules.crews.park_points)
        }
    }
}

fn services(city: &City, crew: u32) -> [bool; 2] {
    city.crews[crew].depot.get().map_or([false; 2], |depot| city.depots[depot].serves)
}

/// Looks over the `most_nodes` nodes around a crew, and takes the best free request there if it
/// ranks before `rank_to_beat`.
pub(crate) fn take_nearby(
    city: &mut City,
    crew: u32,
    node: u32,
    most_nodes: u32,
    rank_to_beat: i64,
) -> bool {
    let [serves_roads, serves_parks] = services(city, crew);
    let per_100_m = city.rules.crews.ticks_per_100_m;
    let firsts = city.dispatch.queues.iter().filter_map(|queue| queue.first());
    let first_rank = firsts.map(|(rank, _)| rank).min().unwrap_or(i64::MIN);
    let mut best = (rank_to_beat, None);
    city.scratch.nearby.begin(&city.junctions, [node]);
    let (mut looked, mut most_nodes) = (0, most_nodes);
    while looked < most_nodes {
        looked += 1;
        let Some(reached) = city.scratch.nearby.next(&city.junctions, NO_LIMIT) else { break };
        if rank_from_afar(first_rank, reached.distance / 100, per_100_m) >= best.0 {
            // From here on, not even the first in the queue would be the better choice.
            break;
        }
        let here = &city.junctions[reached.node as usize];
        let roads = here.ways.iter().filter(|_| serves_roads).map(|way| Target::Road(way.road));
        let parks = network::sites(city, reached.node, Kind::Park)
            .filter(|_| serves_parks)
            .map(Target::Park);
        here.ways.iter().for_each(|way| city.roads.prefetch(way.road));
        for target in roads.chain(parks) {
            let Some(index) = target.request(city) else { continue };
            let request = &city.requests[index];
            let rank = rank_from_afar(request.rank(city), reached.distance / 100, per_100_m);
            if rank < best.0 && request.is_free() && target.claimant(city).is_none() {
                best = (rank, Some((index, reached.node)));
                if let Target::Road(road) = target {
                    roads::prefetch_lanes(city, road);
                }
                // With work at hand it looks only a little farther: what waits elsewhere, dispatch finds.
                most_nodes = most_nodes.min(looked + 3);
            }
        }
    }

    let Some((request, door)) = best.1 else { return false };
    // With little left, it is better to refill than to leave a job half done.
    let load = city.crews[crew].load;
    if load < city.rules.crews.load.over_count(2)
        && load < work_in(city, city.requests[request].target)
    {
        return false;
    }
    let route = &mut city.crews[crew].route;
    route.extend(city.scratch.nearby.path_back(door));
    route.pop();
    take(city, crew, node, request);
    true
}

/// Gives a crew at `node` the request that its route leads to. It claims the worn roads on the way,
/// as far as its load goes beyond what the request itself needs.
pub(crate) fn take(city: &mut City, crew: u32, mut node: u32, request: u32) {
    requests::hand_over(city, request, Hand::Crew(crew));
    if !services(city, crew)[0] {
        return;
    }
    let mut spare = city.crews[crew].load.minus(work_in(city, city.requests[request].target));
    for step in (0..city.crews[crew].route.len()).rev() {
        let next = city.crews[crew].route[step];
        let Some(way) = city.junctions[node as usize].way_to(next).filter(|_| spare > Number::ZERO)
        else {
            return;
        };
        let target = Target::Road(way.road);
        if city.roads[way.road].asks()
            && roads::priority(city, way.road) > 0
            && target.claimant(city).is_none()
            && target.request(city).is_none_or(|own| city.requests[own].is_free())
            && work_in(city, target) <= spare
        {
            spare = spare.minus(work_in(city, target));
            requests::put_claim(city, request, way.road);
        }
        node = next;
    }
}

/// The work that a crew does on a target in a day.
fn rate_at(city: &City, target: Target) -> Number {
    let district = match target {
        Target::Road(index) => city.roads[index].district,
        Target::Park(index) => city.parks[index].district,
    };
    modifiers::at(city, district, StatId::REPAIR_RATE).apply(city.rules.crews.repair_rate)
}

/// How many crews with full loads it takes to repair a target in one go; 0 if no number would do.
pub(crate) fn shifts_for(city: &City, target: Target) -> u32 {
    let needed = work_in(city, target);
    let each = shift(needed, city.rules.crews.load, rate_at(city, target));
    if each == Number::ZERO { 0 } else { needed.over(each).ceil_to_int().unsigned_abs() }
}

/// The repair that a crew can make of a target in one go, and the ticks that it takes.
pub(crate) fn plan(city: &City, crew: u32, target: Target) -> (Repair, u32) {
    let (needed, rate) = (work_in(city, target), rate_at(city, target));
    let work = shift(needed, city.crews[crew].load, rate);
    (Repair { target: target.id(city), work, finishes: work >= needed }, ticks_for(work, rate))
}

/// Makes a planned repair, now that its time has passed, and settles the target's request.
pub(crate) fn finish(city: &mut City, crew: u32, repair: Repair) {
    let Ok(target) = Target::find(city, repair.target) else { return };
    // What wore while the crew worked goes with the rest, and others may have left it less to do.
    let needed = work_in(city, target);
    let (work, finishes) = (repair.work.at_most(needed), repair.finishes || repair.work >= needed);
    city.crews[crew].load = city.crews[crew].load.minus(work).at_least(Number::ZERO);
    city.counters.work_done.add(work);
    depots::charge(city, city.crews[crew].depot, work.times(city.rules.crews.cost_per_work));

    match target {
        Target::Road(index) => {
            let share = if finishes { Number::ONE } else { work.over(needed).sat() };
            lanes::repair(city, index, |wear| wear.times(share));
            if target.claimant(city).map(Link::to) == Some(city.crews[crew].request) {
                city.roads[index].claim = None;
            }
        }
        Target::Park(index) => {
            let points = work.times_count(city.rules.crews.park_points).round_to_int();
            parks::repair(city, index, if finishes { u32::MAX } else { points.unsigned_abs() });
        }
    }

    let Some(request) = target.request(city) else { return };
    let is_own = city.requests[request].hand == Hand::Crew(crew);
    let priority = target.priority(city);
    if priority <= 0 && (is_own || city.requests[request].is_free()) {
        requests::close_for(city, target);
    } else if is_own {
        city.requests[request].urgency = target.urgency(city, priority);
        city.requests[request].waiting_since = city.tick;
        requests::hand_over(city, request, Hand::Queue);
    }
}
