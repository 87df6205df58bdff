//! Urgent trades: the crew that can be there soonest goes at once.

use burgh::*;
use burgh_tests::plain::Streets;
use burgh_tests::town::{Town, chances, engines, irregular};

fn crew_of(town: &Town, call: RequestId) -> Option<CrewId> {
    town.request(call).unwrap().crew
}

#[test]
fn two_fires_at_once_get_two_engines() {
    let mut town = Town::still();
    let ((nodes, _), (trade, fire)) = (town.row(0.0, 5), town.brigade(engines(), 1.0));
    town.station(nodes[0], 2, &[trade]);
    let calls = [4, 5].map(|at| town.open_call(nodes[at], fire).unwrap());
    assert_eq!(calls.map(|call| town.reach(call)), [416, 516]);
}

#[test]
fn on_irregular_towns_the_arrival_is_the_soonest_that_a_plain_search_finds() {
    let mut confirmed = 0;
    for seed in 0..30 {
        let (mut town, mut chance) = (Town::still(), chances(seed + 100));
        let nodes = irregular(&mut town, seed, 60);
        let mut anywhere = || nodes[(chance() * 60.0) as usize];
        let (trade, fire) = town.brigade(engines().with_speed(1200.0), 1.0);
        let (homes, streets) = ([(); 4].map(|()| anywhere()), Streets::timed(&town, 1200.0));
        homes.iter().for_each(|&home| _ = town.station(home, 1, &[trade]));
        for node in [(); 6].map(|()| anywhere()) {
            let drives = homes.iter().filter(|home| streets.distances(node).contains_key(home));
            let soonest =
                drives.filter_map(|&home| streets.distances(home).get(&node).copied()).min();
            let (call, firing) = (town.open_call(node, fire).unwrap(), town.fire());
            assert_eq!(soonest.is_some(), crew_of(&town, call).is_some());
            if let Some(ticks) = soonest {
                assert_eq!(town.reach(call), firing + ticks, "seed {seed}");
                confirmed += 1;
            }
            town.days(0.05);
        }
    }
    assert!(confirmed > 120, "{confirmed}");
}

#[test]
fn a_crew_that_is_driving_home_turns_round_where_it_may() {
    for (one_way, is_turned) in [(false, true), (true, false)] {
        let mut town = Town::still();
        let [home, scene, far] = town.places([(0.0, 0.0), (6000.0, 0.0), (8000.0, 0.0)]);
        town.lay(Street::new(scene, home).with_one_way(one_way), 1, 0.0);
        town.lay(Street::new(home, scene).with_length(6100.0), 1, 0.0);
        town.join(scene, far, 0.0);
        let (trade, fire) = town.brigade(engines(), 0.1);
        let first = town.station(home, 1, &[trade]);
        town.open_call(scene, fire).unwrap();
        town.run_until(|town| town.crew(first).unwrap().activity == Activity::Returning);
        let other = town.station(far, 1, &[trade]);
        town.advance(960);

        let (call, firing) = (town.open_call(scene, fire).unwrap(), town.fire());
        assert_eq!(crew_of(&town, call), Some(if is_turned { first } else { other }));
        let x = town.crew(first).unwrap().position.unwrap().x;
        let expected = if is_turned { 6000.0 - x } else { 2000.0 };
        assert!((4950.0..5050.0).contains(&x), "it has jumped to {x}");
        assert!(((town.reach(call) - firing) as f64 - expected).abs() < 8.0);
    }
}

#[test]
fn when_crews_are_short_the_highest_priority_goes_first_and_the_oldest_among_equals() {
    let mut town = Town::still();
    let ((nodes, _), (trade, fire)) = (town.row(0.0, 5), town.brigade(engines(), 30.0));
    town.station(nodes[0], 1, &[trade]);
    // The nearest and the oldest of those that wait has the lowest priority.
    let calls = [(1, 50), (1, 49), (5, 50), (2, 50), (4, 51)].map(|(at, priority)| {
        let call = town.open_call(nodes[at], fire).unwrap();
        town.set_call_priority(call, priority).unwrap();
        town.advance(4000);
        call
    });
    assert_eq!(
        town.explain_request(calls[1]).map(|it| (it.wait, it.ahead)),
        Ok((Wait::CrewsBusy, 3))
    );
    town.days(1.0);
    let done = town.drain_events().filter_map(|event| match event {
        Event::CallDone { request, .. } => calls.iter().position(|&it| it == request),
        _ => None,
    });
    assert_eq!(done.collect::<Vec<_>>(), [0, 4, 2, 3, 1]);
}

#[test]
fn a_crew_on_its_way_to_routine_work_is_diverted_and_that_work_keeps_its_place() {
    let mut town = Town::still();
    let [scene, home, far] = town.places([(-200.0, 0.0), (0.0, 0.0), (9000.0, 0.0)]);
    town.join(scene, home, 0.0);
    town.join(home, far, 0.0);
    let (trade, fire) = town.brigade(engines(), 1.0);
    let errand = town.define_call_type(CallTypeDef::new(TradeId::ROADS, 200.0)).unwrap();
    let crew = town.station(home, 1, &[TradeId::ROADS, trade]);
    let older = town.open_call(far, errand).unwrap();
    town.advance(2731);
    let newer = town.open_call(far, errand).unwrap();

    // At 96 km a day it has come 1,000 m, and goes back at a metre a tick.
    let (call, firing) = (town.open_call(scene, fire).unwrap(), town.fire());
    assert_eq!((crew_of(&town, call), crew_of(&town, older)), (Some(crew), None));
    assert_eq!([older, newer].map(|it| town.explain_request(it).unwrap().ahead), [0, 1]);
    assert!((town.reach(call) - firing).abs_diff(1200) < 8);
    town.reach(older);
    assert_eq!(crew_of(&town, newer), None);
    assert!((town.totals().crew_km - (1.0 + 1.2 + 0.2 + 9.0)).abs() < 0.02, "{:?}", town.totals());
}

#[test]
fn a_crew_that_goes_from_repair_to_repair_is_free_between_two() {
    let mut town = Town::still();
    let ((nodes, roads), (trade, fire)) = (town.row(0.0, 20), town.brigade(engines(), 1.0));
    roads.iter().for_each(|&road| town.wear(road, 4.0));
    town.days(0.1);
    let crew = town.station(nodes[0], 1, &[TradeId::ROADS, trade]);
    town.run_until(|town| town.crew(crew).unwrap().activity == Activity::Repairing);
    let (call, opened) = (town.open_call(nodes[0], fire).unwrap(), town.tick());
    // One road is 8 work, which takes 8,738 ticks.
    assert!(town.reach(call) - opened < 10_000);
}

#[test]
fn no_budget_holds_a_call_back_and_its_cost_is_owed() {
    for own in [None, Some(0.0)] {
        let mut town = Town::still();
        town.configure(|it| it.budget.upkeep = Some(0.0));
        let mut def = engines().with_cost_per_km(10.0).with_cost_per_work(7.0);
        def.budget = own;
        let ((nodes, _), (trade, fire)) = (town.row(0.0, 5), town.brigade(def, 2.0));
        town.station(nodes[0], 1, &[trade]);
        let call = town.open_call(nodes[5], fire).unwrap();
        assert_eq!(town.reach(call), 516);
        town.days(1.0);
        let account = town.account(Some(trade)).unwrap();
        assert!(
            (account.owed - (10.0 + 14.0)).abs() < 1e-3 && account.spent_yesterday == 0.0,
            "{account:?}"
        );
        assert_eq!(town.account(None).unwrap().owed == 0.0, own.is_some());
    }
}

#[test]
fn a_crew_with_too_little_left_refills_first() {
    let mut town = Town::still();
    let def = engines().with_load(3.0).with_refill_ticks(5000);
    let ((nodes, _), (trade, fire)) = (town.row(0.0, 2), town.brigade(def, 2.0));
    town.station(nodes[0], 1, &[trade]);
    let calls = [(); 2].map(|()| town.open_call(nodes[2], fire).unwrap());
    let [first, second] = calls.map(|call| town.reach(call));
    // Its work, the drive home, the refill and the drive back.
    assert!((0..32).contains(&(second - first - (2185 + 200 + 5000 + 200))), "{first}, {second}");
}

#[test]
fn the_upkeep_of_an_urgent_trade_does_not_ripen() {
    let mut town = Town::still();
    let ((nodes, roads), (trade, _)) = (town.row(0.0, 9), town.brigade(engines(), 0.0));
    town.station(nodes[0], 3, &[trade]);
    for road in [roads[2], roads[5], roads[8]] {
        town.set_trade(road, trade).unwrap();
        town.wear(road, 1.2);
    }
    town.run_until(|town| {
        let has_waited =
            |it| town.request(it).is_ok_and(|it| it.crew.is_none() && it.opened + 33 < town.tick());
        assert!(!town.requests().any(has_waited));
        town.totals().requests_closed == 3
    });
}

fn sent(town: &mut Town) -> Vec<u64> {
    let tick = |event| if let Event::CrewSent { tick, .. } = event { Some(tick) } else { None };
    town.take_events().into_iter().filter_map(tick).collect()
}

#[test]
fn a_large_call_that_loses_any_of_its_crews_gets_another_at_once() {
    for lost in 0..2 {
        let mut town = Town::still();
        let [scene, homes @ ..] =
            town.places([(0.0, 0.0), (1000.0, 0.0), (-1100.0, 0.0), (0.0, 1200.0)]);
        let roads = homes.map(|home| town.join(scene, home, 0.0));
        let (trade, fire) = town.brigade(engines().with_load(4.0), 8.0);
        homes.iter().for_each(|&home| _ = town.station(home, 1, &[trade]));
        town.open_call(scene, fire).unwrap();
        town.advance(200);
        town.remove(roads[lost]).unwrap();
        town.days(0.5);
        assert_eq!(sent(&mut town), [16, 16, 208]);
        assert_eq!(town.call_totals(fire).unwrap().done, 1);
    }
}

#[test]
fn a_call_whose_engine_finds_its_way_cut_goes_to_the_soonest() {
    let mut town = Town::still();
    let [west, fork, scene, detour, east] =
        town.places([(0.0, 0.0), (1000.0, 0.0), (2000.0, 0.0), (1000.0, 20_000.0), (5000.0, 0.0)]);
    let [bridge, ..] =
        [(fork, scene), (west, fork), (fork, detour), (detour, scene), (scene, east)]
            .map(|(from, to)| town.join(from, to, 0.0));
    let (trade, fire) = town.brigade(engines(), 1.0);
    [west, east].iter().for_each(|&home| _ = town.station(home, 1, &[trade]));
    let call = town.open_call(scene, fire).unwrap();
    town.advance(200);
    town.remove(bridge).unwrap();
    // The first engine comes to the fork on tick 1,016, and the other leaves on the next firing.
    assert_eq!(town.reach(call), 1040 + 3000);
}

#[test]
fn all_crews_of_a_large_call_are_chosen_again_when_its_target_moves() {
    let mut town = Town::still();
    let ((nodes, _), (trade, fire)) =
        (town.row(0.0, 100), town.brigade(engines().with_load(4.0), 8.0));
    let [_, near] = [50, 0].map(|at| town.station(nodes[at], 2, &[trade]));
    let mill = town.build(BuildingTypeDef::default(), nodes[100]);
    town.open_call(mill, fire).unwrap();
    town.advance(200);
    town.set_node(mill, Some(nodes[1])).unwrap();
    town.fire();
    assert_eq!(town.depot(town.crew(near).unwrap().depot.unwrap()).unwrap().idle, 0);
}

#[test]
fn an_arrival_in_time_counts_though_the_call_is_cancelled_before_the_next_firing() {
    let mut town = Town::still();
    let ((nodes, _), trade) = (town.row(0.0, 5), town.define_trade(engines()).unwrap());
    let fire = CallTypeDef::new(trade, 1.0).with_deadline_minutes(420.0 * 1440.0 / 262_144.0);
    let fire = town.define_call_type(fire).unwrap();
    town.station(nodes[0], 1, &[trade]);
    let call = town.open_call(nodes[4], fire).unwrap();
    town.advance(425);
    town.cancel_call(call).unwrap();
    let CallTotals { reached, missed, .. } = town.call_totals(fire).unwrap();
    assert_eq!((reached, missed), (1, 0));
}

#[test]
fn a_job_that_is_late_keeps_its_crew_while_another_can_go() {
    for (days_waited, is_diverted) in [(0.1, true), (0.6, false)] {
        let mut town = Town::still();
        let ((nodes, _), (trade, fire)) = (town.row(0.0, 40), town.brigade(engines(), 1.0));
        let (rounds, errand) = town.brigade(TradeDef::default(), 1.0);
        town.open_call(nodes[20], errand).unwrap();
        town.days(days_waited);
        let near = town.station(nodes[0], 1, &[rounds, trade]);
        town.station(nodes[40], 1, &[trade]);
        town.run_until(|town| town.crew(near).unwrap().activity == Activity::Driving);
        let call = town.open_call(nodes[5], fire).unwrap();
        town.fire();
        assert_eq!(crew_of(&town, call) == Some(near), is_diverted);
    }
}
