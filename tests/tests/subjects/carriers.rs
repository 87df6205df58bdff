//! What a service goes along, and where it sets out from.

use burgh::*;
use burgh_tests::town::{Town, giving};

/// One firing of the coverage system.
const SOON: u64 = 64;

#[test]
fn water_takes_only_its_pipes_and_a_burst_main_dries_all_behind_it() {
    let mut town = Town::still();
    let (nodes, _) = town.row(0.0, 4);
    let pipes = town.define_trade(TradeDef::default()).unwrap();
    let mains = [0, 1, 2].map(|place| {
        // Water ignores both the sign and whether crews can pass.
        let street = Street::new(nodes[place + 1], nodes[place]).with_one_way(true);
        let def =
            town.two_lanes(0.0).with_street(street).with_trade(pipes).with_passable(place == 0);
        town.add_road(def).unwrap()
    });
    let by_pipe = ServiceDef::default().with_carried_by(pipes).with_falloff(Falloff::None);
    let [water, noise] =
        [by_pipe, ServiceDef::default()].map(|it| town.define_service(it).unwrap());
    let gives = [ServiceCoverage::new(water, 5000.0, 1.0), ServiceCoverage::new(noise, 500.0, 1.0)];
    town.build(BuildingTypeDef::default().with_coverage(&gives), nodes[0]);
    let has = |town: &mut Town, wet: [f64; 5]| {
        town.advance(SOON);
        town.check_invariants().unwrap();
        assert_eq!(
            (town.doors(&nodes, water), town.doors(&nodes, noise)),
            (wet.into(), vec![1.0, 0.8, 0.6, 0.4, 0.2])
        );
    };
    has(&mut town, [1.0, 1.0, 1.0, 1.0, 0.0]);
    town.destroy(mains[1]).unwrap();
    has(&mut town, [1.0, 1.0, 0.0, 0.0, 0.0]);
    town.confirm(mains[1]).unwrap();
    has(&mut town, [1.0, 1.0, 1.0, 1.0, 0.0]);
    town.set_trade(mains[2], TradeId::PARKS).unwrap();
    has(&mut town, [1.0, 1.0, 1.0, 0.0, 0.0]);
    town.set_street(mains[1], Some(Street::new(nodes[1], nodes[4]))).unwrap();
    has(&mut town, [1.0, 1.0, 0.0, 0.0, 1.0]);
    town.retire(&[Retirement::new(pipes, TradeId::ROADS)]).unwrap();
    has(&mut town, [1.0; 5]);
}

#[test]
fn people_cross_a_footbridge_and_crews_a_motorway() {
    let mut town = Town::still();
    let nodes @ [middle, island, exit] = town.places([(0.0, 0.0), (100.0, 0.0), (-100.0, 0.0)]);
    let [footbridge, motorway] = [(island, false), (exit, true)].map(|(to, passable)| {
        let def = town.two_lanes(0.0).with_street(Street::new(middle, to));
        town.add_road(def.with_passable(passable).with_walkable(!passable)).unwrap()
    });
    let care = town.define_service(ServiceDef::default()).unwrap();
    town.build(giving(ServiceCoverage::new(care, 200.0, 1.0)), middle);
    town.add_depot(DepotDef::new(middle, 1)).unwrap();
    let parks = [island, exit]
        .map(|node| ParkDef::new(town.garden).with_node(node))
        .map(|it| town.add_park(it).unwrap());
    town.advance(SOON);
    assert_eq!(town.doors(&nodes, care), [1.0, 0.5, 0.0]);
    assert_eq!(parks.map(|park| town.is_reachable(park)), [Ok(false), Ok(true)]);

    let half = town.split_road(footbridge, 0.5).unwrap().road;
    assert!(town.road(half).unwrap().walkable);
    town.set_walkable(half, None).unwrap();
    town.set_walkable(motorway, None).unwrap();
    town.advance(SOON);
    assert_eq!(town.doors(&nodes, care), [1.0, 0.0, 0.5]);
    assert_eq!(town.refused(|it| it.join_roads(footbridge, half)), "roads_differ");
}

#[test]
fn a_park_3_km_long_serves_both_of_its_ends_and_counts_each_door_once() {
    let mut town = Town::with(|it| it.parks.base_decay = 0);
    let (nodes, roads) = town.row(0.0, 30);
    let def = ParkDef::new(town.garden).with_node(nodes[0]).with_maintenance(2000);
    let park = town.add_park(def).unwrap();
    town.set_entrances(park, &[nodes[30], nodes[2], nodes[30]]).unwrap();
    assert_eq!(town.entrances(park), Ok(vec![nodes[2], nodes[30]]));
    town.family(HouseholdDef::default().with_node(nodes[1]), &[(Age::Adult, Sex::Male); 10]);
    let has = |town: &mut Town, expected: [f64; 4]| {
        town.advance(SOON);
        town.check_invariants().unwrap();
        assert_eq!(town.doors(&[1, 3, 15, 28].map(|it| nodes[it]), ServiceId::PARKS), expected);
    };
    has(&mut town, [0.8, 0.8, 0.0, 0.6]);
    assert!((town.load_on(park, ServiceId::PARKS).unwrap() - 8.0).abs() < 1e-6);

    // An edit at the far end shows as soon as one at the near end would.
    town.destroy(roads[28]).unwrap();
    has(&mut town, [0.8, 0.8, 0.0, 0.0]);
    town.confirm(roads[28]).unwrap();
    town.set_node(park, None).unwrap();
    has(&mut town, [0.8, 0.8, 0.0, 0.6]);

    assert_eq!(town.refused(|it| it.remove_unused(nodes[2])), "in_use");
    assert_eq!(town.refused(|it| it.join_roads(roads[1], roads[2])), "junction_in_use");
    for thing in [nodes[30].into(), park.into()] {
        let removed = town.apply_undoable(&[Command::Remove { thing }]).unwrap();
        has(&mut town, if thing == park.into() { [0.0; 4] } else { [0.8, 0.8, 0.0, 0.0] });
        town.apply_all(&removed.inverse).unwrap();
        has(&mut town, [0.8, 0.8, 0.0, 0.6]);
    }
}
