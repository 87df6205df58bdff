//! A game's own services: what doors get, how soon, and what follows from it.

use burgh::*;
use burgh_scenario::{DEMO, Scenario};
use burgh_tests::doors::assert_doors_are_current;
use burgh_tests::town::{Town, giving};

fn town() -> Town {
    Town::with(|settings| settings.parks.base_decay = 0)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "{found}, not {expected}");
}

#[test]
fn a_clinic_gives_what_the_formula_says_and_land_value_follows_it() {
    let mut town = town();
    let [health, land] = ["health", "land_value"].map(|name| town.define_stat(name).unwrap());
    let care = town
        .define_service(ServiceDef::new([Effect::new(land, Mode::Absolute, -2.0, 8.0)]))
        .unwrap();
    town.set_name(care, "health").unwrap();
    let (nodes, district) = (town.row(0.0, 5).0, town.add_district().unwrap());
    let clinic =
        town.build(giving(ServiceCoverage::new(care, 400.0, 2.0).with_capacity(6.0)), nodes[0]);
    town.set_efficiency(clinic, &[0.8]).unwrap();
    let (home, _) =
        town.family(HouseholdDef::default().with_node(nodes[3]), &[(Age::Child, Sex::Male); 32]);
    town.define_policy(PolicyDef::new([Effect::new(health, Mode::Relative, 0.5, 0.5)])).unwrap();
    let rebate =
        PolicyDef::new([Effect::new(land, Mode::Absolute, 100.0, 100.0)]).with_active(false);
    let rebate = town.define_policy(rebate).unwrap();
    town.set_policy(rebate, PolicySwitch::on().with_district(district)).unwrap();
    town.set_district(nodes[3], Some(district)).unwrap();
    assert!(town.explain_service(home, care).unwrap().pending);
    town.days(0.25);

    let at_home = 2.0 * 1.5 * 0.8 * (6.0 / (32.0 / 4.0)) * (1.0 - 300.0 / 400.0);
    assert_near(town.coverage_at(home, care).unwrap(), at_home);
    let land_value = |thing: Id| town.local_modifier(thing, land).unwrap().absolute;
    assert_near(land_value(home.into()), 100.0 - 2.0 + 10.0 * at_home);
    assert_eq!([nodes[0], nodes[5]].map(|node| land_value(node.into())), [8.0, -2.0]);
    let why = town.explain_local_stat(home, land).unwrap();
    assert!(!why.pending && why.sources.iter().map(|it| it.thing).eq([rebate.into(), care.into()]));
    let roads = town.node(nodes[3]).unwrap().roads;
    let contents = [Id::from(nodes[3]), roads[0].into(), roads[1].into(), home.into()];
    assert_eq!(town.district_contents(district).unwrap(), contents);
}

#[test]
fn sixty_four_services_each_reach_their_own_doors() {
    let mut town = town();
    let nodes = town.row(0.0, 64).0;
    let services = [(); 64].map(|()| town.define_service(ServiceDef::default()).unwrap());
    for (&service, &node) in services.iter().zip(&nodes) {
        town.build(giving(ServiceCoverage::new(service, 200.0, 1.0)), node);
    }
    let all = services.map(|service| ServiceCoverage::new(service, 50.0, 4.0));
    town.build(BuildingTypeDef::default().with_coverage(&all), nodes[0]);
    town.advance(512);
    let loaded = City::load(&town.save()).unwrap();
    for (own, &service) in services.iter().enumerate() {
        for (place, &node) in nodes.iter().enumerate() {
            let expected = (1.0 - own.abs_diff(place) as f64 / 2.0).max(0.0)
                + if place == 0 { 4.0 } else { 0.0 };
            assert_near(loaded.coverage_at(node, service).unwrap(), expected);
        }
    }
}

#[test]
fn no_source_gives_less_than_nothing_and_a_ruin_explains_that_it_gives_nothing() {
    let mut town = town();
    let (node, garden) = (town.row(0.0, 1).0[0], ParkDef::new(town.garden));
    let park = town.add_park(garden.with_node(node)).unwrap();
    town.build(giving(ServiceCoverage::new(ServiceId::PARKS, 100.0, -5.0)), node);
    town.days(0.25);
    assert_near(town.coverage_at(node, ServiceId::PARKS).unwrap(), 1.2);

    let gloom =
        PolicyDef::new([Effect::new(StatId::PARK_ENTERTAINMENT, Mode::Absolute, -3.0, -3.0)]);
    let gloomy = town.what_if(&[Command::DefinePolicy { policy: gloom }]).unwrap();
    assert_eq!(gloomy.coverage_at(node, ServiceId::PARKS).unwrap(), 0.0);

    town.destroy(park).unwrap();
    let why = town.explain_park_coverage(park).unwrap();
    assert_eq!((why.value, why.in_force, why.delivery), (None, None, Delivery::NotLive));
    assert_eq!(town.explain_service(node, ServiceId::PARKS).unwrap().in_force, 0.0);
}

#[test]
fn neglect_costs_a_building_its_efficiency_and_so_its_coverage() {
    let mut town = town();
    let node = town.row(0.0, 1).0[0];
    let def = giving(ServiceCoverage::new(ServiceId::PARKS, 100.0, 1.0));
    let hall = town.build(def.with_upkeep(BuildingUpkeep::new(TradeId::ROADS, 1000, 100)), node);
    for (days, maintenance, efficiency) in [(1.0, 900, 1.0), (3.0, 600, 0.75), (7.0, 0, 0.25)] {
        town.days(days);
        town.catch_up().unwrap();
        let view = town.building(hall).unwrap();
        assert_eq!((view.maintenance, view.efficiency), (Some(maintenance), efficiency));
        assert_eq!(view.request.is_some(), maintenance < 900);
        assert_near(town.coverage_at(hall, ServiceId::PARKS).unwrap(), efficiency);
    }
}

#[test]
fn what_the_host_places_moves_or_removes_shows_within_512_ticks_in_the_demo() {
    let (mut city, mut script) = Scenario::parse(DEMO).unwrap().start().unwrap();
    script.advance(&mut city, 2 * TICKS_PER_DAY + 777);
    let noise = city.define_service(ServiceDef::default()).unwrap();
    let works =
        city.define_building_type(giving(ServiceCoverage::new(noise, 10_000.0, 1.0))).unwrap();
    let [first, last] = [city.nodes().next(), city.nodes().last()].map(Option::unwrap);
    let works = city.add_building(BuildingDef::new(works).with_node(first)).unwrap();
    let at_the_ends = |city: &mut City| {
        city.advance(512);
        [first, last].map(|node| city.coverage_at(node, noise).unwrap())
    };
    let [near, far] = at_the_ends(&mut city);
    assert!(near == 1.0 && far > 0.0 && far < 1.0);
    city.set_node(works, Some(last)).unwrap();
    assert_eq!(at_the_ends(&mut city), [far, near]);
    city.remove(works).unwrap();
    assert_eq!(at_the_ends(&mut city), [0.0; 2]);
}

/// Each park reaches most of 1,600 nodes, so that one round is far more than a firing's budget.
#[test]
fn with_real_ranges_no_door_is_a_day_out_of_date_and_a_new_park_goes_first() {
    let mut town = town();
    let (nodes, roads) = town.grid(0.0, 40);
    for (number, &node) in nodes.iter().step_by(13).enumerate() {
        let coverage = Coverage::new([2500.0, 5000.0, 10_000.0][number % 3], 100.0, 1.0);
        let park_type =
            town.define_park_type(ParkTypeDef::new(4000).with_coverage(coverage)).unwrap();
        town.add_park(ParkDef::new(park_type).with_node(node)).unwrap();
    }
    town.days(1.0);
    assert_eq!(assert_doors_are_current(&town), 1600);

    // None of these names a source.
    town.family(HouseholdDef::default().with_node(nodes[800]), &[(Age::Child, Sex::Male); 300]);
    roads.iter().step_by(7).for_each(|&road| town.remove(road).unwrap());
    town.define_policy(PolicyDef::new([Effect::new(
        StatId::PARK_ENTERTAINMENT,
        Mode::Relative,
        1.0,
        1.0,
    )]))
    .unwrap();
    let ([island], garden) = (town.places([(-500.0, 0.0)]), ParkDef::new(town.garden));
    town.advance(256);
    town.add_park(garden.with_node(island)).unwrap();
    town.advance(512);
    assert_near(town.coverage_at(island, ServiceId::PARKS).unwrap(), 2.4);
    town.advance(TICKS_PER_DAY - 768);
    assert_doors_are_current(&town);

    town.take_events();
    town.days(1.0);
    assert!(town.take_events().iter().all(|event| event.kind() != EventKind::CoverageSpread));
}
