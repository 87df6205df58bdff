//! Streets as players and maps have them: one-way, in loops, and split under a crew.

use burgh::*;
use burgh_tests::town::Town;

#[test]
fn a_crew_goes_round_a_one_way_ring_and_its_route_can_be_read() {
    let mut town = Town::still();
    let corners = town.places([(0.0, 0.0), (100.0, 0.0), (100.0, 100.0), (0.0, 100.0)]);
    let ring = [0, 1, 2, 3].map(|side| {
        town.lay(Street::new(corners[side], corners[(side + 1) % 4]).with_one_way(true), 2, 0.0)
    });
    town.wear(ring[3], 4.0);
    town.add_depot(DepotDef::new(corners[0], 1)).unwrap();
    town.run_until(|town| town.first_crew().road.is_some());
    town.advance(100);
    let (crew, route) =
        (town.first_crew(), town.crew_route(town.all::<CrewId>().next().unwrap()).unwrap());
    assert_eq!((crew.road, crew.heading, crew.forwards), (Some(ring[0]), Some(corners[1]), true));
    assert!(crew.progress > 0.3 && (100.0 * crew.progress - crew.position.unwrap().x).abs() < 0.02);
    assert_eq!(route, ring[1..3]);
    town.days(0.25);
    assert_eq!((town.wear_of(ring[3]), town.totals().crew_km), (0.0, 0.4));
}

#[test]
fn a_one_way_dead_end_is_out_of_reach_but_coverage_walks_against_it() {
    let mut town = Town::still();
    let [home, end] = town.places([(0.0, 0.0), (110.0, 0.0)]);
    let (road, park) =
        (town.lay(Street::new(home, end).with_one_way(true), 2, 4.0), ParkDef::new(town.garden));
    town.add_park(park.with_node(end)).unwrap();
    town.add_depot(DepotDef::new(home, 1)).unwrap();
    town.days(0.25);
    assert_eq!((town.is_reachable(road), town.wait_of(road)), (Ok(false), Wait::Unreachable));
    assert!((town.coverage_at(home, ServiceId::PARKS).unwrap() - 1.2 * 0.8).abs() < 1e-6);
    town.lay(Street::new(end, home).with_one_way(true), 1, 0.0);
    town.days(0.25);
    assert_eq!(town.wear_of(road), 0.0);
}

#[test]
fn a_loop_needs_a_length_and_is_kept_up() {
    let mut town = Town::default();
    let [node] = town.places([(0.0, 0.0)]);
    let def = town.two_lanes(0.0).with_street(Street::new(node, node));
    assert_eq!(town.add_road(def).unwrap_err().code(), "loop_without_length");
    let circle = town.lay(Street::new(node, node).with_length(200.0), 2, 0.0);
    town.add_depot(DepotDef::new(node, 1)).unwrap();
    for _ in 0..30 {
        town.days(0.5);
        assert!(town.wear_of(circle) < 1.2);
    }
}

#[test]
fn a_split_keeps_the_length_the_wear_and_the_request() {
    let mut town = Town::still();
    let [west, east] = town.places([(0.0, 0.0), (400.0, 0.0)]);
    let road = town.lay(Street::new(west, east).with_length(1000.0).with_one_way(true), 2, 4.0);
    town.days(1.0 / 16.0);
    let request = town.road(road).unwrap().request;
    for fraction in [0.0, 1.0, -0.5, f64::NAN] {
        town.refused(|town| town.split_road(road, fraction));
    }
    let split = town.split_road(road, 0.25).unwrap();
    let [first, second] = [road, split.road].map(|it| town.road(it).unwrap());
    let one_way =
        |from, to, length| Some(Street::new(from, to).with_length(length).with_one_way(true));
    assert_eq!(
        (first.street, second.street),
        (one_way(west, split.node, 250.0), one_way(split.node, east, 750.0))
    );
    assert_eq!((first.end_wear, second.start_wear, first.request), (4.0, 4.0, request));
    assert_eq!(town.node(split.node).unwrap().x, 100.0);
}

#[test]
fn a_crew_on_a_road_that_is_split_carries_on() {
    // It passes the road or mends it, from either end, and is before the junction or beyond it.
    for case in 0..8 {
        let [mends_it, reversed, is_beyond] = [1, 2, 4].map(|bit| case & bit > 0);
        let mut town = Town::still();
        let [home, far, end] = town.places([(0.0, 0.0), (2000.0, 0.0), (2100.0, 0.0)]);
        let wear = if mends_it { 2.0 } else { 0.0 };
        let road = if reversed { town.join(far, home, wear) } else { town.join(home, far, wear) };
        town.join(far, end, 2.0 - wear);
        town.add_depot(DepotDef::new(home, 1)).unwrap();
        let x = |town: &Town| town.first_crew().position.unwrap().x;
        town.run_until(|town| x(town) > if is_beyond { 1500.0 } else { 500.0 });
        let (mut unsplit, before) = (town.clone(), x(&town));

        town.split_road(road, 0.5).unwrap();
        assert!(
            (x(&town) - before).abs() < 10.0 && town.first_crew().road.is_some(),
            "case {case}"
        );
        town.days(1.0);
        unsplit.advance(TICKS_PER_DAY);
        assert!(town.roads().all(|road| town.wear_of(road) == 0.0), "case {case}");
        let (found, expected) = (town.totals(), unsplit.totals());
        assert!((found.work_done - expected.work_done).abs() < 0.01, "case {case}");
        assert!(found.crew_km <= expected.crew_km + 0.01, "case {case}: {found:?}");
        assert!(found.upkeep_cost <= expected.upkeep_cost + 0.1, "case {case}: {found:?}");
    }
}

#[test]
fn what_an_edit_cuts_off_the_road_ahead_of_a_crew_is_counted_once() {
    let edits: [fn(&mut Town, RoadId); 3] = [
        |town, road| _ = town.split_road(road, 0.5).unwrap(),
        |town, road| (0..3).for_each(|_| _ = town.split_road(road, 0.75).unwrap()),
        |town, road| {
            let Street { from, to, .. } = town.road(road).unwrap().street.unwrap();
            town.join(from, to, 0.0);
            town.remove(road).unwrap();
        },
    ];
    for (case, edit) in edits.into_iter().enumerate() {
        let mut town = Town::still();
        let [home, far, end] = town.places([(0.0, 0.0), (2000.0, 0.0), (2100.0, 0.0)]);
        let (road, job) = (town.join(home, far, 0.0), town.join(far, end, 2.0));
        town.add_depot(DepotDef::new(home, 1)).unwrap();
        town.run_until(|town| town.first_crew().position.unwrap().x > 500.0);
        let before = town.totals();
        edit(&mut town, road);
        assert!(town.totals().crew_km >= before.crew_km);

        *town = City::load(&town.save()).unwrap();
        town.days(0.25);
        let Totals { crew_km, ticks_driving, .. } = town.totals();
        assert!(town.wear_of(job) == 0.0 && (crew_km - 4.2).abs() < 0.001, "{case}: {crew_km}");
        // At 96 km a day, but the 1.5 km across country at half of that. The worn 100 m are slower.
        let days = if case == 2 { 5.7 } else { 4.2 } / 96.0;
        assert!(
            ticks_driving.abs_diff((days * TICKS_PER_DAY as f64) as u64) < 200,
            "{case}: {ticks_driving}"
        );
    }
}

#[test]
fn of_two_households_that_pair_the_one_with_a_place_keeps_it() {
    for homeless_first in [false, true] {
        let mut town = Town::with(|settings| {
            let search = &mut settings.partner_search;
            (search.rate, search.same, search.any, settings.matching.enabled) =
                (1.0, 0.0, 0.0, true);
        });
        let [house] = town.places([(0.0, 0.0)]);
        let mut homes = [HouseholdDef::default().with_node(house), HouseholdDef::default()];
        homes.rotate_left(homeless_first.into());
        town.family(homes[0], &[(Age::Adult, Sex::Female)]);
        town.family(homes[1], &[(Age::Adult, Sex::Male)]);
        town.days(0.5);
        assert_eq!((town.count(Kind::Household), town.node(house).unwrap().people), (1, 2));
    }
}
