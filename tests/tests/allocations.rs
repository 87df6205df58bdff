//! What the city asks of the allocator. The count is the whole process's, so this file has one test.

use std::alloc::System;

use burgh::*;
use burgh_scenario::{DEMO, Scenario};
use burgh_tests::town::{Town, engines};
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
fn allocations_follow_the_work() {
    steady_ticks_allocate_nothing();
    a_column_costs_only_the_pages_that_are_written();
}

fn a_column_costs_only_the_pages_that_are_written() {
    const HOMES: usize = 200_000;
    let bytes = |work: &mut dyn FnMut()| {
        let region = Region::new(ALLOCATOR);
        work();
        region.change().bytes_allocated
    };
    let mut city = City::new(7);
    (0..HOMES).for_each(|_| _ = city.add_household(HouseholdDef::default()).unwrap());
    let shops = [0.0, 1.0].map(|x| city.add_node(x, 0.0).unwrap());
    let mut columns = [ColumnId::default(); 2];
    let defs = [
        ColumnDef::int(Kind::Household).with_default(3.0),
        ColumnDef::reference(Kind::Household, Kind::Node),
    ];
    assert!(bytes(&mut || columns = defs.map(|def| city.define_column(def).unwrap())) < 2000);

    let [rent, shop] = columns;
    let mut targets = vec![0.0; HOMES];
    targets[77_777] = 1.0;
    city.write_column(shop, None, &targets).unwrap();
    city.write_column(rent, None, &targets).unwrap();
    let _kept = city.snapshot();
    let raise = |chunk: &Chunk<HouseholdId>| chunk.write::<i64>(rent).map(|mut it| it.fill(4));
    let firing = bytes(&mut || city.run_system(Schedule::new(1, 0).unwrap(), raise).unwrap());
    assert!((HOMES / 16 * 8..HOMES / 16 * 9).contains(&firing), "{firing}");
    let removal = bytes(&mut || city.remove(shops[1]).unwrap());
    assert!(removal < HOMES / 4, "{removal}");
}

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

    let mut town = Town::still();
    town.subscribe(&[]);
    let ((nodes, _), (trade, fire)) = (town.row(0.0, 40), town.brigade(engines(), 1.0));
    town.station(nodes[0], 3, &[trade]);
    let mut fires = || {
        let region = Region::new(ALLOCATOR);
        for &node in nodes.iter().chain(&nodes) {
            town.open_call(node, fire).unwrap();
            town.advance(TICKS_PER_DAY / 40);
        }
        region.change().allocations + region.change().reallocations
    };
    assert!(fires() > 0);
    assert_eq!(fires(), 0, "with calls");
}
