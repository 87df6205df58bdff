//! The ways and times that a host is told, held against plain searches.

use burgh::*;
use burgh_tests::plain::Streets;
use burgh_tests::town::{Town, engines, irregular};

#[test]
fn a_route_is_the_quickest_way_for_an_urgent_trade_and_the_shortest_for_another() {
    for seed in 0..8 {
        let mut town = Town::still();
        let nodes = irregular(&mut town, seed, 50);
        let (trade, hash) = (town.define_trade(engines().with_speed(900.0)).unwrap(), town.hash());
        let [quickest, shortest] =
            [Streets::timed(&town, 900.0), Streets::driven(&town)].map(|it| it.distances(nodes[3]));
        for &to in &nodes {
            let [urgent, routine] = [trade, TradeId::ROADS].map(|it| {
                town.route(it, nodes[3], to)
                    .inspect_err(|it| assert_eq!(it.code(), "no_route"))
                    .ok()
            });
            assert_eq!(urgent.as_ref().map(|it| it.ticks), quickest.get(&to).copied());
            assert_eq!(
                routine.as_ref().map(|it| (it.length * 100.0).round() as u64),
                shortest.get(&to).copied()
            );
            for route in urgent.into_iter().chain(routine) {
                let end = route.roads.iter().fold(nodes[3], |at, &road| {
                    let Street { from, to, one_way, .. } = town.road(road).unwrap().street.unwrap();
                    assert!(at == from || (at == to && !one_way));
                    if at == from { to } else { from }
                });
                assert_eq!(end, to);
            }
        }
        assert_eq!(town.hash(), hash);
    }
}

#[test]
fn a_routine_crew_takes_as_long_as_its_route_says() {
    let mut town = Town::still();
    let nodes = irregular(&mut town, 5, 40);
    let (trade, errand) = town.brigade(TradeDef::default().with_speed(500.0), 1.0);
    town.station(nodes[0], 1, &[trade]);
    let route = town.route(trade, nodes[0], nodes[31]).unwrap();
    let (call, firing) = (town.open_call(nodes[31], errand).unwrap(), town.fire());
    assert!(route.roads.len() > 1);
    assert_eq!(town.reach(call), firing + route.ticks);
}

#[test]
fn each_node_has_the_nearest_depot_that_serves_its_district_and_can_get_back() {
    for seed in 0..8 {
        let mut town = Town::still();
        let nodes = irregular(&mut town, seed, 50);
        let (trade, east) = (town.define_trade(engines()).unwrap(), town.add_district().unwrap());
        nodes.iter().step_by(3).for_each(|&node| town.set_district(node, Some(east)).unwrap());
        let of_trade = |at: usize, crews| DepotDef::new(nodes[at], crews).with_trades(&[trade]);
        let serving = [of_trade(1, 1), of_trade(20, 2), of_trade(30, 1).with_districts(&[east])];
        for def in serving.iter().cloned().chain([of_trade(40, 0), DepotDef::new(nodes[41], 1)]) {
            town.add_depot(def).unwrap();
        }
        let (streets, mut buffer) = (Streets::timed(&town, 262.144), [0.0; 102]);
        assert_eq!(town.fill_nearest_depots(trade, &mut buffer), Ok(100));
        for (place, (node, found)) in nodes.iter().zip(buffer.chunks(2)).enumerate() {
            let ticks_from = |def: &DepotDef| {
                let serves = (def.districts.is_empty() || place % 3 == 0)
                    && streets.distances(*node).contains_key(&def.node?);
                streets.distances(def.node?).get(node).copied().filter(|_| serves)
            };
            let Some(least) = serving.iter().filter_map(ticks_from).min() else {
                assert!(found.iter().all(|it| it.is_nan()));
                continue;
            };
            assert_eq!(ticks_from(&serving[found[0] as usize]), Some(least));
            assert_eq!(found[1], (least as f64 * 1440.0 / 262_144.0) as f32);
        }
        assert!(buffer[100..].iter().all(|it| it.is_nan()));
    }
}
