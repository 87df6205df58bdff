//! The built-in crews.

use burgh::*;
use burgh_tests::town::Town;

fn closed_targets(town: &mut Town) -> Vec<Id> {
    let target =
        |event| if let Event::RequestClosed { target, .. } = event { Some(target) } else { None };
    town.take_events().into_iter().filter_map(target).collect()
}

#[test]
fn one_crew_keeps_up_with_far_more_than_ten_roads_and_a_park() {
    let mut town = Town::default();
    let ((nodes, roads), garden) = (town.row(0.0, 40), town.garden);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    let park = town.add_park(ParkDef::new(garden).with_node(nodes[40])).unwrap();
    for _ in 0..60 {
        town.days(1.0);
        assert!(roads.iter().all(|&road| town.wear_of(road) < 2.0));
        assert!(town.park(park).unwrap().maintenance > 3200);
    }
}

#[test]
fn a_trip_takes_the_time_and_costs_what_the_settings_say() {
    let mut town = Town::still();
    town.configure(|settings| (settings.crews.cost_per_day, settings.roads.slowdown) = (0.0, 0.0));
    let (nodes, roads) = town.row(0.0, 5);
    let depot = town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.wear(roads[4], 3.0);
    town.run_until(|town| town.first_crew().activity == Activity::Repairing);
    let began = town.tick();
    town.run_until(|town| town.wear_of(roads[4]) == 0.0);
    // 6 units of work at 240 a day, along 100 m at 96 km a day.
    let expected = (6.0 / 240.0 + 0.1 / 96.0) * TICKS_PER_DAY as f64;
    assert!(((town.tick() - began) as f64 - expected).abs() <= 64.0);
    assert_eq!(town.first_crew().load, 240.0 - 6.0);

    town.run_until(|town| town.first_crew().activity == Activity::Idle);
    // 6 units at 2, and 1 km at 1.
    assert!((town.totals().upkeep_cost - 13.0).abs() < 1e-3);
    assert_eq!(
        (town.depot(depot).unwrap().upkeep_cost, town.totals().work_done),
        (town.totals().upkeep_cost, 6.0)
    );
}

#[test]
fn a_crew_moves_smoothly_along_its_road() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(50.0, 3);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.wear(roads[2], 2.0);
    town.run_until(|town| town.first_crew().activity == Activity::Driving);
    let mut x = town.first_crew().position.unwrap().x;
    while town.first_crew().activity != Activity::Returning {
        town.step();
        let (crew, before) = (town.first_crew(), x);
        x = crew.position.unwrap().x;
        let road = roads.iter().position(|&road| Some(road) == crew.road).unwrap() as f64;
        assert!((x - before).abs() < 1.0 && (100.0 * road..=100.0 * road + 100.0).contains(&x));
        assert_eq!(crew.position.unwrap().y, 50.0);
    }
    assert!(x > 299.0);
}

#[test]
fn requests_are_taken_by_priority_and_then_by_distance() {
    for (west, east, first) in [(2.0, 8.0, 9), (3.0, 3.0, 3)] {
        let mut town = Town::still();
        let (nodes, roads) = town.row(0.0, 10);
        town.wear(roads[3], west);
        town.wear(roads[9], east);
        town.days(1.0 / 16.0);
        town.add_depot(DepotDef::new(nodes[5], 1)).unwrap();
        town.days(1.0);
        assert_eq!(closed_targets(&mut town), [roads[first].into(), roads[12 - first].into()]);
    }
}

#[test]
fn a_crew_claims_and_repairs_worn_roads_on_its_way() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 4);
    town.wear(roads[1], 1.5);
    town.wear(roads[3], 9.0);
    town.days(1.0 / 16.0);
    town.add_depot(DepotDef::new(nodes[0], 2)).unwrap();
    town.run_until(|town| town.road(roads[1]).unwrap().claimed_by.is_some());
    assert_eq!(town.road(roads[1]).unwrap().claimed_by, town.road(roads[3]).unwrap().request);
    town.days(0.5);
    assert_eq!(closed_targets(&mut town), [roads[1].into(), roads[3].into()]);
}

#[test]
fn a_job_larger_than_a_load_takes_several_trips_and_starves_nobody() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 1);
    let far = town.add_node(-2000.0, 0.0).unwrap();
    let long = town.join(nodes[0], far, 10.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.run_until(|town| town.wear_of(long) < 10.0);
    // A load of 240 takes 6 off two lanes of 2 km.
    assert!((town.wear_of(long) - 4.0).abs() < 1e-6);
    town.wear(roads[0], 1.2);
    town.run_until(|town| town.count(Kind::Request) == 0);
    assert_eq!(town.totals().requests_opened, 2);
}

#[test]
fn the_repair_rate_is_a_stat_and_worn_roads_are_slower() {
    let ticks_to_repair = |bonus: f64, wear_on_the_way: f64| {
        let mut town = Town::still();
        town.define_policy(PolicyDef::new([Effect::new(
            StatId::REPAIR_RATE,
            Mode::Relative,
            bonus,
            bonus,
        )]))
        .unwrap();
        let (nodes, roads) = town.row(0.0, 11);
        for &road in &roads[..10] {
            town.set_maintained(road, false).unwrap();
            town.wear(road, wear_on_the_way);
        }
        assert_eq!(town.road(roads[0]).unwrap().speed_factor, 1.0 - wear_on_the_way / 20.0);
        town.wear(roads[10], 6.0);
        town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
        town.run_until(|town| town.wear_of(roads[10]) == 0.0);
        town.tick() as f64 / TICKS_PER_DAY as f64
    };
    let plain = ticks_to_repair(0.0, 0.0);
    assert!((plain - ticks_to_repair(1.0, 0.0) - 6.0 / 240.0).abs() < 1e-3);
    assert!((ticks_to_repair(0.0, 10.0) - plain - 1.0 / 96.0).abs() < 1e-3);
}

#[test]
fn efficiency_scales_the_fleet_and_services_choose_the_work() {
    let mut town = Town::default();
    let ((nodes, roads), garden) = (town.row(0.0, 2), town.garden);
    let depot = town
        .add_depot(
            DepotDef::new(nodes[0], 8).with_efficiency(&[0.5]).with_trades(&[TradeId::PARKS]),
        )
        .unwrap();
    let park = town.add_park(ParkDef::new(garden).with_node(nodes[2])).unwrap();
    town.days(6.0);
    assert_eq!(
        (town.depot(depot).unwrap().fleet, town.count(Kind::Crew), town.wear_of(roads[0])),
        (4, 4, 3.0)
    );
    assert!(town.park(park).unwrap().maintenance > 3500);
    town.set_efficiency(depot, &[1.5]).unwrap();
    assert_eq!(town.count(Kind::Crew), 12);
}

#[test]
fn an_unreachable_request_is_reported_once_blocks_nothing_and_is_served_once_connected() {
    let mut town = Town::default();
    let ((mainland, near), (island, far)) = (town.row(0.0, 3), town.row(500.0, 200));
    far.iter().for_each(|&road| town.wear(road, 9.0));
    town.add_depot(DepotDef::new(mainland[0], 20)).unwrap();
    town.days(8.0);
    assert!(near.iter().all(|&road| town.wear_of(road) < 1.5));
    let reports = town
        .take_events()
        .into_iter()
        .filter(|event| event.kind() == EventKind::RequestUnreachable);
    assert_eq!(reports.count(), 200);
    let request = town.road(far[199]).unwrap().request.unwrap();
    assert_eq!(town.request(request).unwrap().state, RequestState::Unreachable);
    assert_eq!(town.explain_request(request).unwrap().wait, Wait::Unreachable);

    town.join(mainland[3], island[100], 0.0);
    town.run_until(|town| !town.contains(request));
}

#[test]
fn removing_what_a_crew_depends_on_loses_no_request_and_no_crew() {
    for removed in ["road under it", "road ahead", "node ahead", "depot", "depot's node", "target"]
    {
        let mut town = Town::still();
        let (nodes, roads) = town.row(0.0, 6);
        let depot = town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
        town.wear(roads[5], 4.0);
        town.run_until(|town| town.first_crew().road == Some(roads[2]));
        let (the_crew, request) =
            (town.all::<CrewId>().next().unwrap(), town.first_crew().request.unwrap());
        let thing: Id = match removed {
            "road under it" => roads[2].into(),
            "road ahead" => roads[4].into(),
            "node ahead" => nodes[3].into(),
            "depot" => depot.into(),
            "depot's node" => nodes[0].into(),
            _ => roads[5].into(),
        };
        town.remove(thing).unwrap();
        town.check_invariants().unwrap();
        assert_eq!(town.contains(request), removed != "target", "{removed}");
        town.days(0.5);
        assert!(
            matches!(town.first_crew().activity, Activity::Idle | Activity::Spare),
            "{removed}"
        );

        if town.contains(depot) {
            town.set_node(depot, Some(nodes[6])).unwrap();
        } else {
            town.add_depot(DepotDef::new(nodes[6], 1)).unwrap();
        }
        town.days(0.5);
        assert_eq!(closed_targets(&mut town), [roads[5].into()], "{removed}");
        assert_eq!(town.all::<CrewId>().collect::<Vec<_>>(), [the_crew], "{removed}");
    }
}

#[test]
fn crews_leave_alone_what_the_host_has_dispatched() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 1);
    town.wear(roads[0], 4.0);
    town.days(1.0 / 16.0);
    let request = town.requests().next().unwrap();
    town.dispatch(request).unwrap();
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.days(1.0);
    assert_eq!(town.wear_of(roads[0]), 4.0);
    town.release_request(request).unwrap();
    town.days(0.2);
    assert_eq!(town.wear_of(roads[0]), 0.0);
}

#[test]
fn a_far_request_gets_its_crew_at_once_however_small_the_search_budget() {
    let mut town = Town::still();
    town.configure(|settings| settings.crews.search_budget = 1);
    let (nodes, roads) = town.row(0.0, 3200);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.wear(roads[3199], 4.0);
    town.run_until(|town| town.count(Kind::Request) == 1);
    town.advance(32);
    assert_eq!(town.first_crew().request, town.requests().next());
}

/// Adds a two-lane road from `node` to a new one, `metres` to the south.
fn spur(town: &mut Town, node: NodeId, metres: f64, wear: f64) -> RoadId {
    let end = town.add_node(0.0, -metres).unwrap();
    town.join(node, end, wear)
}

#[test]
fn crews_share_a_road_that_wears_faster_than_one_repairs() {
    let mut town = Town::default();
    let home = town.add_node(0.0, 0.0).unwrap();
    // 400 units of work a day, where a crew does 240.
    let long = spur(&mut town, home, 40_000.0, 0.0);
    town.add_depot(DepotDef::new(home, 50)).unwrap();
    for _ in 0..30 {
        town.days(1.0);
        assert!(town.wear_of(long) < 2.5);
    }
    assert!(town.totals().requests_closed >= 7);
}

#[test]
fn a_shared_job_takes_the_crews_that_it_needs_and_is_paid_once() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 3);
    // 600 units of work are two and a half loads.
    let long = spur(&mut town, nodes[3], 0.0, 10.0);
    let street = town.road(long).unwrap().street.unwrap().with_length(3000.0);
    town.set_street(long, Some(street)).unwrap();
    let depot = town.add_depot(DepotDef::new(nodes[0], 5)).unwrap();
    town.run_until(|town| town.first_crew().road == Some(roads[1]));
    let request = town.road(long).unwrap().request;
    let sent = town.all::<CrewId>().filter(|&crew| town.crew(crew).unwrap().request == request);
    assert_eq!((sent.count(), town.depot(depot).unwrap().idle), (3, 2));

    let mut taken_over = town.clone();
    taken_over.dispatch(request.unwrap()).unwrap();
    taken_over.advance(2 * TICKS_PER_DAY);
    assert_eq!(taken_over.totals().work_done, 0.0);

    let mut half_done = town.clone();
    half_done.repair(long, Some(7.0)).unwrap();
    half_done.advance(2 * TICKS_PER_DAY);
    assert_eq!(half_done.totals().work_done.round(), 180.0);

    town.days(1.5);
    assert_eq!((town.wear_of(long), town.count(Kind::Request)), (0.0, 0));
    assert!((town.totals().work_done - 600.0).abs() < 1e-3);
}

#[test]
fn a_request_ranks_by_the_wear_that_its_road_has_now() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 10);
    town.wear(roads[0], 3.0);
    town.wear(roads[9], 1.2);
    town.days(1.0 / 16.0);
    town.wear(roads[9], 9.0);
    town.days(1.0 / 16.0);
    town.add_depot(DepotDef::new(nodes[5], 1)).unwrap();
    town.days(1.0);
    assert_eq!(closed_targets(&mut town), [roads[9].into(), roads[0].into()]);
}

#[test]
fn a_slow_job_does_not_keep_its_crew_from_the_rest() {
    let mut town = Town::still();
    town.configure(|settings| settings.crews.repair_rate = 4.0);
    let (nodes, roads) = town.row(0.0, 40);
    // Fifty days of work beside the depot, and one day's beyond what a crew looks over.
    spur(&mut town, nodes[0], 1000.0, 10.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.days(0.25);
    town.wear(roads[39], 2.0);
    town.run_until(|town| town.wear_of(roads[39]) == 0.0);
}

#[test]
fn an_idle_crew_on_another_island_does_not_change_the_order_of_work() {
    let order = |other_crews| {
        let mut town = Town::still();
        let (home, island) = (town.add_node(0.0, 0.0).unwrap(), town.add_node(9e3, 0.0).unwrap());
        town.add_depot(DepotDef::new(island, other_crews)).unwrap();
        town.configure(|settings| (settings.crews.load, settings.crews.speed) = (21.0, 9600.0));
        let urgent: Vec<Id> = (0..8)
            .map(|n| spur(&mut town, home, 100.0, 10.0 - f64::from(n) / 2.0).into())
            .collect();
        town.days(1.0 / 16.0);
        town.add_depot(DepotDef::new(home, 1)).unwrap();
        // Slight requests keep coming, and have not backed off when the crew comes home.
        for _ in 0..100 {
            spur(&mut town, home, 100.0, 1.2);
            town.days(0.01);
        }
        assert_eq!(closed_targets(&mut town)[..8], urgent, "with {other_crews} elsewhere");
    };
    order(0);
    order(1);
}

#[test]
fn building_on_a_cut_off_area_does_not_keep_it_from_being_charted() {
    let mut town = Town::still();
    town.configure(|settings| settings.crews.search_budget = 4);
    let ((mainland, near), (island, far)) = (town.row(0.0, 2), town.row(500.0, 200));
    far.iter().for_each(|&road| town.wear(road, 9.0));
    town.wear(near[1], 1.2);
    town.add_depot(DepotDef::new(mainland[0], 1)).unwrap();

    for street in 0..128 {
        spur(&mut town, island[street * 7 % 200], 100.0, 0.0);
        town.advance(512);
    }
    town.check_invariants().unwrap();
    assert_eq!(town.wear_of(near[1]), 0.0);
    let state = |road| town.request(town.road(road).unwrap().request.unwrap()).unwrap().state;
    assert!(far.into_iter().all(|road| state(road) == RequestState::Unreachable));
}

#[test]
fn the_crews_of_a_city_have_a_limit() {
    let mut town = Town::default();
    let large = DepotDef::new(town.add_node(0.0, 0.0).unwrap(), 10_000).with_efficiency(&[10.0]);
    town.add_depot(large.clone()).unwrap();
    town.add_depot(large.clone()).unwrap();
    assert_eq!(town.add_depot(large), Err(Error::Full { what: "crews", limit: 262_144 }));
    assert_eq!((town.count(Kind::Depot), town.count(Kind::Crew)), (2, 200_000));
}

#[test]
fn no_number_of_hopeless_requests_holds_up_the_rest() {
    for crews_on_the_island in [0, 1] {
        let mut town = Town::still();
        town.configure(|settings| settings.crews.search_budget = 2);
        let ((mainland, near), (island, far)) = (town.row(0.0, 1), town.row(500.0, 1500));
        town.add_depot(DepotDef::new(mainland[0], 1)).unwrap();
        town.add_depot(DepotDef::new(island[0], crews_on_the_island)).unwrap();
        // More than the budget can turn away before the first is due again.
        far.iter().for_each(|&road| town.wear(road, 10.0));
        town.days(2.0);
        town.wear(near[0], 9.0);
        town.days(0.5);
        assert_eq!(town.wear_of(near[0]), 0.0);
    }
}

#[test]
fn a_crew_passes_a_road_that_it_claimed_once_the_host_takes_it() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 8);
    town.wear(roads[5], 1.5);
    town.wear(roads[7], 9.0);
    town.days(1.0 / 16.0);
    town.add_depot(DepotDef::new(nodes[0], 2)).unwrap();
    town.run_until(|town| town.road(roads[5]).unwrap().claimed_by.is_some());
    let request = town.road(roads[5]).unwrap().request.unwrap();
    town.dispatch(request).unwrap();
    town.days(1.0);
    assert_eq!((town.wear_of(roads[5]), town.wear_of(roads[7])), (1.5, 0.0));
}
