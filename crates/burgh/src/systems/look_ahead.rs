//! Fetches what the arriving crews are about to need. It changes nothing but the time taken.
//!
//! In a large city each crew's turn is a chain of reads from far-apart memory. Taking one link of
//! the chain for all crews at a time lets the processor wait for many at once.

use super::crews::Task;
use super::requests::Target;
use crate::City;
use crate::simd::{CAN_PREFETCH, prefetch};

pub(crate) fn for_arrivals(city: &mut City) {
    if !CAN_PREFETCH {
        return;
    }
    let mut due = core::mem::take(&mut city.scratch.indices);
    let mut roads = core::mem::take(&mut city.scratch.roads);
    city.arrivals.all_due(city.tick, &mut due);
    due.iter().for_each(|&crew| city.crews.prefetch(crew));
    let legs =
        || due.iter().map(|&crew| &city.crews[crew]).filter_map(|crew| Some((crew, crew.leg?)));
    // A crew that ends a repair looks around for its next.
    let ways_near_repairs = || {
        let repairs = legs().filter(|(_, leg)| matches!(leg.task, Task::Repair(_)));
        repairs.flat_map(|(_, leg)| city.junctions[leg.to as usize].open_ways())
    };

    for (crew, leg) in legs() {
        prefetch(&city.junctions[leg.to as usize]);
        city.nodes.prefetch(leg.to);
        city.scratch.nearby.prefetch(leg.to);
        crew.route.last().into_iter().chain(crew.trail.last()).for_each(prefetch);
        crew.request.get().inspect(|&request| city.requests.prefetch(request));
    }
    for way in ways_near_repairs() {
        prefetch(&city.junctions[way.to as usize]);
        prefetch(&city.road_requests[way.road as usize]);
        city.scratch.nearby.prefetch(way.to);
    }
    for (crew, leg) in legs() {
        let next = crew.route.last().or(crew.trail.last().filter(|_| crew.request.get().is_none()));
        let ahead = next.and_then(|&next| city.junctions[leg.to as usize].way_to(next));
        roads.extend(ahead.map(|way| way.road));
        if let Some(Target::Road(road)) = crew.request.get().map(|it| city.requests[it].target) {
            roads.push(road);
        }
    }
    roads.iter().for_each(|&road| city.roads.prefetch(road));
    for way in ways_near_repairs().flat_map(|way| city.junctions[way.to as usize].open_ways()) {
        prefetch(&city.junctions[way.to as usize]);
        prefetch(&city.road_requests[way.road as usize]);
        city.scratch.nearby.prefetch(way.to);
    }
    roads.drain(..).for_each(|road| super::roads::prefetch_lanes(city, road));
    due.clear();
    (city.scratch.indices, city.scratch.roads) = (due, roads);
}
