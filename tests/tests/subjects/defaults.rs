//! What a city does before any setting is touched.

use burgh::*;
use burgh_tests::town::Town;

#[test]
fn a_depot_works_and_a_park_covers() {
    let mut town = Town::default();
    let (nodes, roads) = town.row(0.0, 1);
    town.wear(roads[0], 5.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    let park = ParkDef::new(town.garden).with_node(nodes[0]);
    town.add_park(park).unwrap();
    town.days(0.25);
    assert!(town.wear_of(roads[0]) < 0.2);
    // A full park gives 1.2 times its type's magnitude.
    assert!((town.coverage_at(nodes[0], ServiceId::PARKS).unwrap() - 1.2).abs() < 1e-6);
}

#[test]
fn with_no_depot_and_no_source_crews_and_coverage_leave_no_trace() {
    let [on, off] = [true, false].map(|is_on| {
        let mut town = Town::with(|it| (it.crews.enabled, it.coverage.enabled) = (is_on, is_on));
        let (nodes, roads) = town.row(0.0, 5);
        let shed = town.define_building_type(BuildingTypeDef::default()).unwrap();
        town.add_building(BuildingDef::new(shed).with_node(nodes[0])).unwrap();
        town.days(3.0);
        town.remove(roads[2]).unwrap();
        town.days(1.0);
        assert_eq!(town.count(Kind::Request), 4);
        town.configure(|it| (it.crews.enabled, it.coverage.enabled) = (true, true));
        town.save()
    });
    assert!(on == off, "the state or the events differ");
}

#[test]
fn once_the_last_depot_has_gone_requests_wait_for_the_host_and_debts_are_paid() {
    let mut town = Town::still();
    town.configure(|it| (it.budget.upkeep, it.crews.cost_per_km) = (Some(200.0), 2000.0));
    let (nodes, roads) = town.row(0.0, 1);
    let far = town.row(900.0, 1).1[0];
    [roads[0], far].into_iter().for_each(|road| town.wear(road, 5.0));
    let depot = town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.run_until(|town| town.explain_upkeep().owed > 0.0 && town.count(Kind::Request) == 2);
    town.remove(depot).unwrap();
    town.days(3.0);
    assert!(town.requests().all(|it| town.request(it).unwrap().state == RequestState::Waiting));
    assert_eq!((town.wait_of(far), town.explain_upkeep().owed), (Wait::NoDepot, 0.0));
}

#[test]
fn a_depots_trades_are_all_that_it_serves() {
    let mut town = Town::default();
    let bridges = town.define_trade(TradeDef::default()).unwrap();
    let usual = town.add_depot(DepotDef::default()).unwrap();
    assert_eq!(town.depot(usual).unwrap().trades, [TradeId::ROADS, TradeId::PARKS]);
    for trades in [&[bridges][..], &[], &[TradeId::PARKS, bridges]] {
        let depot = town.add_depot(DepotDef::default().with_trades(trades)).unwrap();
        assert_eq!(town.depot(depot).unwrap().trades, trades);
        assert_eq!(town.depot_def(depot).unwrap().trades, trades);
    }
}

#[test]
fn a_merged_household_keeps_its_place_whatever_systems_are_on() {
    let mut town = Town::with(|it| (it.crews.enabled, it.coverage.enabled) = (false, false));
    let [node] = town.places([(0.0, 0.0)]);
    let homes = [HouseholdDef::default(), HouseholdDef::default().with_node(node)];
    let [kept, former] = homes.map(|def| town.add_household(def).unwrap());
    town.merge_households(kept, former).unwrap();
    assert_eq!(town.household(kept).unwrap().node, Some(node));
}
