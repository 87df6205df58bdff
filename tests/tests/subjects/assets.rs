//! Roads, parks and buildings: which wear shows, which district they are in, and giving them up.

use burgh::*;
use burgh_tests::town::Town;

#[test]
fn a_lane_that_touches_neither_end_counts_for_both() {
    let mut town = Town::default();
    let lay_by = LaneDef::new(town.asphalt).with_span(0.25, 0.75);
    let road = town.add_road(RoadDef::new([lay_by])).unwrap();
    town.days(4.0);
    let road = town.road(road).unwrap();
    assert_eq!((road.start_wear, road.end_wear, road.request.is_some()), (2.0, 2.0, true));
}

/// A road, a park and a building that need work, 2 km from a depot, and a crew's wages at nothing.
fn far_work() -> (Town, [Id; 3], DepotId) {
    let mut town = Town::still();
    town.configure(|it| (it.parks.base_decay, it.crews.cost_per_day) = (0, 0.0));
    let (nodes, roads) = town.row(0.0, 20);
    town.wear(roads[19], 9.0);
    let park = ParkDef::new(town.garden).with_node(nodes[20]).with_maintenance(0);
    let hall = BuildingTypeDef::default().with_upkeep(BuildingUpkeep::new(TradeId::ROADS, 4000, 0));
    let hall = BuildingDef::new(town.define_building_type(hall).unwrap()).with_node(nodes[20]);
    let things = [
        roads[19].into(),
        town.add_park(park).unwrap().into(),
        town.add_building(hall.with_maintenance(0)).unwrap().into(),
    ];
    let depot = town.add_depot(DepotDef::new(nodes[0], 0)).unwrap();
    (town, things, depot)
}

#[test]
fn giving_a_thing_up_withdraws_its_request_and_frees_its_crew_wherever_that_is() {
    let stages = [Wait::NoDepot, Wait::CrewOnTheWay, Wait::BeingRepaired];
    for (place, stage) in (0..3).flat_map(|place| stages.map(|stage| (place, stage))) {
        let (mut town, things, depot) = far_work();
        let thing = things[place];
        things.iter().for_each(|&it| town.set_maintained(it, it == thing).unwrap());
        town.days(0.1);
        town.set_crews(depot, u32::from(stage != Wait::NoDepot)).unwrap();
        town.run_until(|town| town.wait_of(thing) == stage);
        town.advance(100);
        let request = town.requests().next().unwrap();
        let before = town.all::<CrewId>().next().and_then(|_| town.first_crew().position);

        town.take_events();
        town.set_maintained(thing, false).unwrap();
        let closed = Event::RequestClosed { tick: town.tick(), request, target: thing };
        assert_eq!(town.take_events(), [closed]);
        if let Some(before) = before {
            let crew = town.first_crew();
            assert_eq!((crew.activity, crew.request), (Activity::Returning, None));
            assert!((crew.position.unwrap().x - before.x).abs() < 1.0, "it jumps");
        }
        // The way home takes a forty-eighth of a day, and the work would have taken far longer.
        town.set_crews(depot, 1).unwrap();
        town.days(1.0 / 32.0);
        assert_eq!(town.first_crew().activity, Activity::Idle, "{thing} at {stage:?}");
        town.days(2.0);
        assert_eq!((town.totals().work_done, town.count(Kind::Request)), (0.0, 0));

        town.set_maintained(thing, true).unwrap();
        town.run_until(|town| town.totals().work_done > 0.0);
    }
}

#[test]
fn giving_a_thing_up_stops_a_crew_whose_request_the_host_has_closed() {
    let (mut town, [road, park, hall], depot) = far_work();
    [park, hall].into_iter().for_each(|it| town.remove(it).unwrap());
    town.days(0.1);
    town.set_crews(depot, 1).unwrap();
    town.run_until(|town| town.wait_of(road) == Wait::BeingRepaired);
    let request = town.requests().next().unwrap();
    town.close_request(request).unwrap();
    town.set_maintained(road, false).unwrap();
    town.days(1.0 / 32.0);
    assert_eq!(town.first_crew().activity, Activity::Idle);
}

#[test]
fn a_road_that_is_given_up_or_made_native_is_not_mended_in_passing() {
    for is_native in [false, true] {
        let (mut town, [_, park, hall], depot) = far_work();
        [park, hall].into_iter().for_each(|it| town.remove(it).unwrap());
        let road = town.roads().nth(10).unwrap();
        town.wear(road, 2.0);
        town.days(0.1);
        town.set_crews(depot, 1).unwrap();
        town.run_until(|town| town.road(road).unwrap().claimed_by.is_some());
        match is_native {
            true => town.set_native(road, true).unwrap(),
            false => town.set_maintained(road, false).unwrap(),
        }
        let view = town.road(road).unwrap();
        assert_eq!((view.request, view.claimed_by), (None, None));
        town.days(1.0);
        assert_eq!(town.totals().work_done, 18.0);
    }
}

#[test]
fn a_road_or_park_with_no_district_of_its_own_follows_its_nodes() {
    let mut town = Town::default();
    let [east, west] = [(); 2].map(|()| town.add_district().unwrap());
    let double =
        [StatId::WEAR_RATE, StatId::PARK_DECAY].map(|it| Effect::new(it, Mode::Relative, 1.0, 1.0));
    let salt = town.define_policy(PolicyDef::new(double).with_active(false)).unwrap();
    town.set_policy(salt, PolicySwitch::on().with_district(east)).unwrap();
    let (nodes, roads) = town.row(0.0, 4);
    let park = ParkDef::new(town.garden).with_node(nodes[1]);
    let park = town.add_park(park).unwrap();
    town.add_depot(DepotDef::new(nodes[0], 1).with_districts(&[east])).unwrap();
    town.days(1.0);

    // The districts are drawn after the town has run. The last road has one of its own.
    for (node, district) in [(1, east), (2, west), (3, east), (4, east)] {
        town.set_district(nodes[node], Some(district)).unwrap();
    }
    town.set_district(roads[3], Some(west)).unwrap();
    let district_of = |town: &Town, road| town.explain_wear(road).unwrap().district;
    assert!(roads.iter().map(|&it| district_of(&town, it)).eq([east, east, west, west]));
    assert_eq!(town.cut_off(), [roads[2].into(), roads[3].into()]);
    assert_eq!(
        town.district_contents(west).unwrap(),
        [nodes[2].into(), roads[2].into(), roads[3].into()]
    );
    town.days(0.25);
    assert!(roads.iter().map(|&it| town.wear_of(it)).eq([0.75, 0.75, 0.625, 0.625]));
    assert_eq!(town.explain_decay(park).unwrap().per_day, 800);

    town.set_street(roads[2], Some(Street::new(nodes[3], nodes[2]))).unwrap();
    let half = town.split_road(roads[1], 0.75).unwrap().road;
    assert_eq!([roads[2], roads[1], half].map(|it| district_of(&town, it)), [east, east, west]);
    town.check_invariants().unwrap();
}

#[test]
fn only_what_would_wait_for_a_crew_in_vain_is_cut_off() {
    let mut town = Town::default();
    let road = town.two_lanes(0.0);
    let [kept, _, _, _, ruin] = [
        road.clone(),
        road.clone().with_native(true),
        road.clone().with_maintained(false),
        road.clone().with_status(Status::Preview),
        road.with_status(Status::Destroyed),
    ]
    .map(|def| Id::from(town.add_road(def).unwrap()));
    assert_eq!(town.cut_off(), []);
    town.add_depot(DepotDef::default()).unwrap();
    assert_eq!((town.out_of_reach().len(), town.cut_off()), (5, vec![kept]));
    town.configure(|it| it.crews.mend_ruins = true);
    assert_eq!(town.cut_off(), [kept, ruin]);
    town.configure(|it| it.crews.enabled = false);
    assert_eq!(town.cut_off(), []);
}

#[test]
fn a_park_tells_when_it_was_last_mended() {
    let mut town = Town::default();
    let park = ParkDef::new(town.garden);
    let park = town.add_park(park).unwrap();
    town.advance(700);
    assert_eq!(town.explain_decay(park).unwrap().last_mended, None);
    town.repair(park, None).unwrap();
    town.advance(700);
    assert_eq!(town.explain_decay(park).unwrap().last_mended, Some(700));
}
