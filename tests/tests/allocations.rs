//! Ticks allocate nothing once their buffers have grown. Alone in its file, since the count is the
//! whole process's.

use std::alloc::System;

use burgh::*;
use burgh_scenario::{DEMO, Scenario};
use burgh_tests::town::Town;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Plays the host's part for some days, and counts the allocations in the ticks alone.
fn allocations(city: &mut City, days: u64) -> usize {
    let turn = |turn: u64| {
        let building = city.all::<BuildingId>().next().unwrap();
        city.set_efficiency(building, &[0.5 + (turn % 7) as f64 / 10.0]).unwrap();
        let costs: Vec<_> = city
            .all::<HouseholdId>()
            .map(|household| burgh::Money::new(household, -1_000_000))
            .collect();
        city.add_money(&costs).unwrap();
        if !city.settings().crews.enabled {
            for request in city
                .list_requests(RequestQuery::default().with_order(RequestOrder::OpeningPriority))
                .unwrap()
            {
                city.repair(city.request(request).unwrap().target, None).unwrap();
                city.close_request(request).unwrap();
            }
            city.take_seekers(SeekerQuery::first(u32::MAX)).unwrap();
        }
        let region = Region::new(ALLOCATOR);
        city.advance(TICKS_PER_DAY / 4);
        assert!(city.drain_events().count() > 0);
        region.change().allocations + region.change().reallocations
    };
    (0..days * 4).map(turn).sum()
}

#[test]
fn steady_ticks_allocate_nothing() {
    for all_systems in [false, true] {
        let switches = ["crews", "coverage", "matching"]
            .map(|system| format!("{system}.enabled={all_systems}"));
        let (mut city, _) = Scenario::parse_with(DEMO, &switches).unwrap().start().unwrap();
        city.subscribe(EventKind::ALL);
        assert!(allocations(&mut city, 250) > 0, "the count works");
        let before = city.totals();
        assert_eq!(allocations(&mut city, 100), 0, "with all systems: {all_systems}");
        assert!(city.totals().requests_closed > before.requests_closed + 1000);
    }

    // An idle crew out of reach makes requests wait for the busy one island by island.
    let mut town = Town::default();
    town.subscribe(&[]);
    for node in [town.row(0.0, 40).0[0], town.add_node(9e3, 9e3).unwrap()] {
        town.add_depot(DepotDef::new(node, 1)).unwrap();
    }
    town.advance(200 * TICKS_PER_DAY);
    let region = Region::new(ALLOCATOR);
    town.advance(30 * TICKS_PER_DAY);
    assert_eq!(region.change().allocations + region.change().reallocations, 0);
}
