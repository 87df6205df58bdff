//! Reads what the arriving crews are about to need. It changes nothing but the time taken.
//!
//! In a large city each crew's turn is a chain of reads from far-apart memory. Taking one link of
//! the chain for all crews at a time lets the processor wait for many at once.

use core::hint::black_box;

use super::crews::Task;
use super::requests::Target;
use crate::City;
use crate::store::Link;

pub(crate) fn for_arrivals(city: &mut City) {
    let mut due = core::mem::take(&mut city.scratch.indices);
    let mut roads = core::mem::take(&mut city.scratch.roads);
    city.arrivals.all_due(city.tick, &mut due);
    let legs =
        || due.iter().map(|&crew| &city.crews[crew]).filter_map(|crew| Some((crew, crew.leg?)));

    for (crew, leg) in legs() {
        black_box((city.junctions[leg.to as usize].people, city.nodes[leg.to].point));
        black_box((crew.route.last().copied(), crew.trail.last().copied()));
        black_box(crew.request.get().map(|request| city.requests[request].hand));
    }
    for (crew, leg) in legs() {
        let here = &city.junctions[leg.to as usize];
        if let Task::Repair(_) = leg.task {
            roads.extend(leg.road.get());
            for way in here.open_ways() {
                black_box(city.junctions[way.to as usize].people);
                black_box(city.road_requests[way.road as usize] == Link::NONE);
            }
        }
        let next = crew.route.last().or(crew.trail.last().filter(|_| crew.request == Link::NONE));
        roads.extend(next.and_then(|&next| here.way_to(next)).map(|way| way.road));
        if let Some(Target::Road(road)) = crew.request.get().map(|it| city.requests[it].target) {
            roads.push(road);
        }
    }
    for &road in &roads {
        black_box(city.roads[road].first_lane);
    }
    for road in roads.drain(..).map(|road| &city.roads[road]) {
        let (lanes, row) = (road.lanes(city), road.first_lane as usize);
        black_box((lanes.wear.get(row).copied(), lanes.details.get(row).map(|lane| lane.status)));
    }
    due.clear();
    (city.scratch.indices, city.scratch.roads) = (due, roads);
}
