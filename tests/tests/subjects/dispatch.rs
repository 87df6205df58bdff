//! Who is sent where: small towns in which a careless dispatch wastes crews or starves a road.

use burgh::*;
use burgh_tests::town::Town;

#[test]
fn building_in_one_district_does_not_starve_an_unconnected_town() {
    for outer_road_first in [true, false] {
        let mut town = Town::default();
        town.subscribe(&[]);
        let ((home, roads), (far, _)) = (town.grid(0.0, 20), town.grid(1e4, 150));
        town.add_depot(DepotDef::new(home[210], 50)).unwrap();
        town.add_depot(DepotDef::new(far[11_250], 20)).unwrap();
        for spur in 0..8 * TICKS_PER_DAY as usize / 1024 {
            let at = far[spur * 7919 % far.len()];
            let Node { x, y, .. } = town.node(at).unwrap();
            let [inner, outer] = town.places([(x + 20.0, y + 20.0), (x + 40.0, y + 40.0)]);
            let mut spur = [(inner, outer), (at, inner)];
            spur.rotate_left(usize::from(!outer_road_first));
            spur.into_iter().for_each(|(from, to)| _ = town.join(from, to, 0.0));
            town.advance(1024);
        }
        // Left alone, they would be at 4.
        assert!(roads.iter().all(|&road| town.wear_of(road) < 1.5));
        town.check_invariants().unwrap();
    }
}

#[test]
fn small_sheds_beside_a_large_job_do_not_keep_the_large_depot_at_home() {
    for crews_in_a_shed in 0..3 {
        let mut town = Town::default();
        let [west, east, yard] = town.places([(0.0, 0.0), (10_000.0, 0.0), (0.0, 100.0)]);
        let motorway = town.lay(Street::new(west, east), 6, 0.0);
        let lane = town.join(west, yard, 0.0);
        town.set_native(lane, true).unwrap();
        for (node, crews) in [(west, crews_in_a_shed), (east, crews_in_a_shed), (yard, 20)] {
            town.add_depot(DepotDef::new(node, crews)).unwrap();
        }
        for _ in 0..40 * 8 {
            town.add_traffic(&[Traffic::new(motorway, 5)]).unwrap();
            town.advance(TICKS_PER_DAY / 8);
            assert!(town.wear_of(motorway) < 3.0, "with sheds of {crews_in_a_shed}");
        }
    }
}

/// The highest wear of these roads from day 15 to day 45.
fn peak(town: &mut Town, roads: &[RoadId]) -> f64 {
    town.days(15.0);
    let worst_next = |_| {
        town.days(0.125);
        roads.iter().map(|&road| town.wear_of(road)).fold(0.0, f64::max)
    };
    (0..30 * 8).map(worst_next).fold(0.0, f64::max)
}

#[test]
fn a_pipe_between_two_networks_is_served_from_both() {
    for crews in [[1, 20], [20, 1]] {
        let mut town = Town::default();
        let ends = town.places([(0.0, 0.0), (10_000.0, 0.0)]);
        let pipe = town.lay(Street::new(ends[0], ends[1]), 10, 0.0);
        town.set_passable(pipe, false).unwrap();
        for (end, crews) in ends.into_iter().zip(crews) {
            town.add_depot(DepotDef::new(end, crews)).unwrap();
        }
        assert!(peak(&mut town, &[pipe]) < 3.0, "with {crews:?}");
    }
}

#[test]
fn a_far_depot_does_not_lock_a_large_job_that_the_near_one_keeps_up() {
    for kilometres in [100.0, 300.0] {
        let [alone, helped] = [0, 20].map(|far_crews| {
            let mut town = Town::default();
            let [near, end, far] = town.places([(0.0, 0.0), (1e4, 0.0), (-1e3 * kilometres, 0.0)]);
            let (motorway, track) =
                (town.lay(Street::new(near, end), 10, 0.0), town.join(near, far, 0.0));
            town.set_native(track, true).unwrap();
            town.add_depot(DepotDef::new(near, 3)).unwrap();
            town.add_depot(DepotDef::new(far, far_crews)).unwrap();
            peak(&mut town, &[motorway])
        });
        assert!(helped <= 1.25 * alone, "{alone} became {helped} with help from {kilometres} km");
    }
}

#[test]
fn a_shed_that_cannot_keep_up_does_not_hold_back_a_far_depot() {
    let [without, with] = [0, 1].map(|crews_in_the_shed| {
        let mut town = Town::default();
        let ((nodes, roads), [far]) = (town.grid(0.0, 20), town.places([(-60_000.0, 0.0)]));
        let track = town.join(nodes[0], far, 0.0);
        town.set_native(track, true).unwrap();
        town.add_depot(DepotDef::new(far, 40)).unwrap();
        town.add_depot(DepotDef::new(nodes[210], crews_in_the_shed)).unwrap();
        peak(&mut town, &roads)
    });
    assert!(with <= 1.25 * without, "{without} became {with}");
}

#[test]
fn neighbouring_streets_far_from_the_depot_are_mended_on_one_trip() {
    for (crews, streets) in [(1, 10), (10, 10), (50, 40)] {
        let mut town = Town::still();
        let ends: Vec<_> =
            (0..=streets).map(|n| town.add_node(20.0 * f64::from(n), 0.0).unwrap()).collect();
        let [yard] = town.places([(-20_000.0, 0.0)]);
        town.join(yard, ends[0], 0.0);
        ends.windows(2).for_each(|ends| _ = town.join(ends[0], ends[1], 1.2));
        town.add_depot(DepotDef::new(yard, crews)).unwrap();
        town.days(1.0);
        let Totals { requests_closed, crew_km, .. } = town.totals();
        assert_eq!(requests_closed, streets as u64);
        assert!(crew_km < 42.0, "{crews} crews drove {crew_km} km");
    }
}

#[test]
fn a_far_depot_does_not_take_a_job_that_the_near_crew_will_soon_do() {
    for metres in [20_000.0, 100_000.0] {
        let mut town = Town::still();
        let [home, east, north, far] =
            town.places([(0.0, 0.0), (100.0, 0.0), (0.0, 100.0), (metres, 0.0)]);
        let roads = [east, north].map(|end| town.join(home, end, 9.0));
        town.join(home, far, 0.0);
        [home, far]
            .into_iter()
            .for_each(|node| _ = town.add_depot(DepotDef::new(node, 1)).unwrap());
        town.days(4.0 / 24.0);
        assert_eq!(roads.map(|road| town.wear_of(road)), [0.0; 2]);
        assert!(town.totals().crew_km < 1.0);
    }
}

#[test]
fn a_crew_takes_the_shortest_way_home() {
    let mut town = Town::still();
    let corners = town.places([(0.0, 0.0), (0.0, 5000.0), (100.0, 5000.0), (100.0, 0.0)]);
    for (side, wear) in [1.3, 1.2, 1.1, 0.0].into_iter().enumerate() {
        town.lay(Street::new(corners[side], corners[(side + 1) % 4]), 1, wear);
    }
    town.add_depot(DepotDef::new(corners[0], 1)).unwrap();
    town.days(1.0);
    assert_eq!((town.totals().requests_closed, town.totals().crew_km), (3, 10.2));
}

#[test]
fn crews_leave_a_ruin_alone_unless_told_to_mend_it() {
    let mut town = Town::still();
    let (nodes, roads) = town.row(0.0, 2);
    town.wear(roads[1], 5.0);
    town.destroy(roads[1]).unwrap();
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.days(2.0);
    assert_eq!((town.wait_of(roads[1]), town.totals().crew_km), (Wait::Ruin, 0.0));
    town.configure(|settings| settings.crews.mend_ruins = true);
    town.days(0.25);
    assert_eq!(town.wear_of(roads[1]), 0.0);
}

#[test]
fn a_depot_keeps_to_its_districts() {
    let mut town = Town::still();
    let ((nodes, roads), district) = (town.row(0.0, 2), town.add_district().unwrap());
    roads.iter().for_each(|&road| town.wear(road, 4.0));
    town.set_district(roads[1], Some(district)).unwrap();
    let depot = town.add_depot(DepotDef::new(nodes[0], 2).with_districts(&[district])).unwrap();
    town.days(0.5);
    assert_eq!((town.wear_of(roads[0]), town.wear_of(roads[1])), (4.0, 0.0));
    assert_eq!(
        (town.wait_of(roads[0]), town.out_of_reach()),
        (Wait::NoDepot, vec![roads[0].into()])
    );
    town.set_depot_districts(depot, &[]).unwrap();
    town.days(0.5);
    assert_eq!(town.wear_of(roads[0]), 0.0);
}

#[test]
fn each_trade_is_served_by_its_own_depots_and_salt_does_not_rust_pipes() {
    let mut town = Town::default();
    let plumbers = town.define_trade(TradeDef::default()).unwrap();
    town.define_policy(PolicyDef::new([Effect::new(StatId::WEAR_RATE, Mode::Relative, 1.0, 1.0)]))
        .unwrap();
    let ((nodes, roads), [well]) = (town.row(0.0, 1), town.places([(100.0, 500.0)]));
    let pipe = town.join(nodes[1], well, 0.0);
    town.set_trade(pipe, plumbers).unwrap();
    town.set_passable(pipe, false).unwrap();
    let pump = BuildingTypeDef::default().with_upkeep(BuildingUpkeep::new(plumbers, 1000, 50));
    let pump = BuildingDef::new(town.define_building_type(pump).unwrap());
    let [near, beyond] =
        [nodes[1], well].map(|node| town.add_building(pump.clone().with_node(node)).unwrap());
    let kept =
        |town: &Town| [near, beyond].map(|it| town.building(it).unwrap().maintenance.unwrap());

    town.days(4.0);
    assert_eq!((town.wear_of(roads[0]), town.wear_of(pipe), kept(&town)), (4.0, 2.0, [800; 2]));
    let depot = town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.set_depot_trades(depot, &[plumbers]).unwrap();
    town.days(1.0);
    assert!(town.wear_of(roads[0]) == 5.0 && town.wear_of(pipe) < 0.5);
    assert!(matches!(kept(&town), [950..=1000, 750]), "no crew drives through a pipe");
    assert_eq!(
        town.explain_upkeep().trades.iter().map(|it| it.trade).collect::<Vec<_>>(),
        [plumbers]
    );
}

#[test]
fn a_request_says_when_it_is_booked_or_all_crews_are_out() {
    let mut town = Town::still();
    let ((nodes, roads), [far]) = (town.row(0.0, 2), town.places([(-3000.0, 0.0)]));
    let garden = ParkDef::new(town.garden).with_node(nodes[2]).with_maintenance(3500);
    town.wear(roads[1], 9.0);
    let park = town.add_park(garden).unwrap();
    town.days(1.0 / 16.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.advance(64);
    assert_eq!(town.wait_of(park), Wait::Booked);
    let other = town.add_park(garden.with_node(far)).unwrap();
    town.join(nodes[0], far, 0.0);
    town.advance(1024);
    assert_eq!(town.wait_of(other), Wait::CrewsBusy);
}

#[test]
fn a_late_job_goes_before_newer_requests_on_the_way_to_it() {
    for (days_waited, is_late) in [(0.125, false), (0.75, true)] {
        let mut town = Town::default();
        let (nodes, roads) = town.row(0.0, 20);
        let (near, far) = (roads[1], roads[19]);
        roads[2..19].iter().chain([&roads[0]]).for_each(|&it| town.set_native(it, true).unwrap());
        town.wear(far, 8.0);
        town.days(days_waited);
        town.wear(near, 2.0);
        town.days(0.125);
        town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
        town.run_until(|town| town.wear_of(near).min(town.wear_of(far)) < 1.0);
        assert_eq!(town.wear_of(far) < 1.0, is_late);
    }
}

#[test]
fn a_pipe_is_served_from_its_far_end_if_the_near_one_has_no_way_back() {
    let mut town = Town::default();
    let [home, trap, far] = town.places([(0.0, 0.0), (100.0, 0.0), (1000.0, 0.0)]);
    town.lay(Street::new(home, trap).with_one_way(true), 1, 0.0);
    town.join(home, far, 0.0);
    let pipe = town.lay(Street::new(trap, far), 1, 5.0);
    town.set_passable(pipe, false).unwrap();
    town.add_depot(DepotDef::new(home, 2)).unwrap();
    town.days(1.0);
    assert!(town.wear_of(pipe) < 1.0);
}

/// The city is from the soak. A crew with a huge load has mended the same few roads for twelve days.
#[test]
fn new_work_nearby_does_not_keep_a_crew_from_its_booking() {
    let mut city =
        City::load(include_bytes!("../../fixtures/v3-booking-passed-over.burgh")).unwrap();
    let is_overdue = |&request: &RequestId| {
        let why = city.explain_request(request).unwrap();
        why.wait == Wait::Booked && why.waited > 10 * TICKS_PER_DAY
    };
    let overdue: Vec<_> = city.requests().filter(is_overdue).collect();
    assert!(!overdue.is_empty());
    city.advance(TICKS_PER_DAY / 2);
    assert!(overdue.iter().all(|&request| !city.contains(request)));
}
