//! Calls, held against the theory of queues.

use burgh_tests::town::{Town, chances, engines, irregular};

/// The ticks to the next of calls that come at random, so many apart on average.
fn gap(chance: f64, mean: f64) -> u64 {
    (-mean * chance.ln()).round() as u64
}

#[test]
fn one_crew_keeps_calls_waiting_as_pollaczek_and_khinchine_say() {
    // An eighth of a unit of work at 32 a day is 1,024 ticks.
    const SERVICE: f64 = 1024.0;
    for load in [0.5, 0.8] {
        let mut town = Town::still();
        town.subscribe(&[]);
        let [node] = town.places([(0.0, 0.0)]);
        let (trade, fire) = town.brigade(engines().with_repair_rate(32.0).with_load(1e6), 0.125);
        town.station(node, 1, &[trade]);
        let mut chance = chances(3);
        for _ in 0..100_000 {
            town.advance(gap(chance(), SERVICE / load));
            town.open_call(node, fire).unwrap();
        }
        // A call is seen at the next firing, on average half an interval later.
        let expected = load * SERVICE / (2.0 * (1.0 - load)) + 15.5;
        let found = town.call_totals(fire).unwrap().mean_minutes * 262_144.0 / 1440.0;
        assert!((found / expected - 1.0).abs() < 0.05, "at {load}, {found} and not {expected}");
    }
}

#[test]
fn on_an_irregular_town_the_calls_that_wait_are_their_rate_times_their_wait() {
    const MEAN_GAP: f64 = 700.0;
    let mut town = Town::still();
    town.subscribe(&[]);
    let mut nodes = irregular(&mut town, 11, 120);
    let (trade, fire) = town.brigade(engines().with_speed(1200.0).with_load(12.0), 1.5);
    [(0, 2), (50, 1), (90, 1)]
        .into_iter()
        .for_each(|(at, crews)| _ = town.station(nodes[at], crews, &[trade]));
    let mut reach = [0.0; 240];
    town.fill_nearest_depots(trade, &mut reach).unwrap();
    nodes.retain(|node| !reach[2 * node.index() as usize].is_nan());

    // Random arrivals see the town as it is on average, so each call counts those that it finds.
    let (mut chance, calls, mut waiting, mut open) = (chances(4), 30_000, 0, 0);
    for _ in 0..calls {
        town.advance(gap(chance(), MEAN_GAP));
        let found = || town.requests().filter_map(|it| town.request(it).unwrap().call);
        (waiting, open) =
            (waiting + found().filter(|it| it.reached.is_none()).count(), open + found().count());
        town.open_call(nodes[(chance() * nodes.len() as f64) as usize], fire).unwrap();
    }
    let (totals, of_fires) = (town.totals(), town.call_totals(fire).unwrap());
    let until_reached = of_fires.mean_minutes * 262_144.0 / 1440.0;
    let until_done = totals.ticks_waited as f64 / of_fires.done as f64;
    for (found, ticks) in [(waiting, until_reached), (open, until_done)] {
        let (found, expected) = (found as f64 / f64::from(calls), ticks / MEAN_GAP);
        assert!(
            found > 0.3 && (found / expected - 1.0).abs() < 0.04,
            "{found} calls, and not {expected}"
        );
    }
}
