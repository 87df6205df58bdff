//! Calls by timeline and by chance, and what is measured of them.

use burgh::{Event, EventKind};

use super::*;

/// A station at `a`, whose engines drive a metre a tick; people at `b` and `c`; and an island.
fn valley(call_type: &str, more: &str) -> String {
    let people = |node, count| {
        format!(
            "{{ node = '{node}', members = [{}] }}",
            "{ age = 'adult', sex = 'male' },".repeat(count)
        )
    };
    map(&[("a", 0, 0), ("b", 1024, 0), ("c", 2048, 0), ("island", 0, 900)])
        + &format!(
            "trade.fire = {{ urgent = true, speed = 262.144, repair_rate = 480 }}
            call_type.fire = {{ trade = 'fire', work = 1, {call_type} }}
            depot = [{{ node = 'a', crews = 40, serves = ['fire'] }}]
            household = [{}, {}]
            {more}",
            people("b", 10),
            people("c", 30)
        )
        + &road("a", "b", "type = 'still'", "")
        + &road("b", "c", "type = 'still'", "")
}

fn measure(town: &Town, key: &str) -> f64 {
    town.script.named_measures(&town.city).into_iter().find(|it| it.key == key).unwrap().value
}

/// The tick and the node of each call in so many days.
fn calls(mut town: Town, days: f64) -> Vec<(u64, String)> {
    town.city.subscribe(&[EventKind::RequestOpened]);
    let mut town = town.after(days);
    let opened = town.city.take_events().into_iter().filter_map(|event| match event {
        Event::RequestOpened { tick, target, .. } => Some((tick, town.script.name(target).into())),
        _ => None,
    });
    opened.collect()
}

#[test]
fn the_state_the_series_and_expectations_have_the_minutes_and_the_misses() {
    let more = "timeline = [{ day = 0, call = 'fire', node = 'b' }, { day = 1.5, call = 'fire', node = 'c' }]
        expect = [{ day = 2, measure = 'Response.fire', under = 6 }, { day = 1, measure = 'missed.fire', under = 1 }]";
    let [near, far] = [1040.0, 2064.0].map(|ticks| ticks * 1440.0 / 262_144.0);
    let town = Town::new(&valley("deadline_minutes = 10", more)).after(2.0);
    let fires = &town.state()["calls"]["fire"];
    for (key, expected) in [("opened", 2.0), ("reached", 2.0), ("done", 2.0), ("missed", 1.0)] {
        assert_near(&fires[key], expected);
    }
    for (key, expected) in
        [("mean_minutes", (near + far) / 2.0), ("p90_minutes", far), ("worst_minutes", far)]
    {
        assert_near(&fires[key], expected);
    }
    assert_near(&measure(&town, "response.fire").into(), far);
    assert!(town.script.verdicts().iter().map(|it| it.is_met()).eq([false, true]));
    assert_eq!(measure(&town, "missed.fire"), 1.0);
    let town = town.after(1.0);
    assert_eq!([measure(&town, "response.fire"), measure(&town, "missed.fire")], [0.0; 2]);
}

#[test]
fn calls_come_where_people_live_as_a_poisson_process() {
    // 40 people make 100 calls a day.
    let calls = calls(Town::new(&valley("rate = 2500", "")), 60.0);
    let share = |holds: &dyn Fn(usize) -> bool| {
        (1..calls.len()).filter(|&it| holds(it)).count() as f64 / calls.len() as f64
    };
    assert!((calls.len() as f64 - 6000.0).abs() < 250.0, "{}", calls.len());
    assert!((share(&|it| calls[it].1 == "c") - 0.75).abs() < 0.02);
    assert!(calls.iter().all(|it| ["b", "c"].contains(&&*it.1)));
    for gaps in [0.1, 1.0, 3.0_f64] {
        let longer = share(&|it| (calls[it].0 - calls[it - 1].0) as f64 > gaps * 2621.44);
        assert!(
            (longer - (-gaps).exp()).abs() < 0.02,
            "{longer} of the gaps are over {gaps} means"
        );
    }
}

#[test]
fn a_local_stat_scales_the_rate() {
    let more = "column.sprinklers.on = 'node'
        rule.safe = { from = 'column.sprinklers', curve = [[0, 1], [1, -1]], stat = 'risk', mode = 'relative' }
        timeline = [{ day = 0, node = 'c', columns.sprinklers = 1 }]";
    let calls = calls(Town::new(&valley("rate = 2500, stat = 'risk'", more)), 20.0);
    assert!(
        calls.iter().all(|it| it.1 == "b") && (calls.len() as f64 - 1000.0).abs() < 100.0,
        "{}",
        calls.len()
    );
}

#[test]
fn a_run_has_the_same_calls_however_it_is_cut_and_wherever_its_depots_are() {
    let text = valley("rate = 2500", "");
    let mut broken = Town::new(&text);
    for _ in 0..37 {
        broken.script.advance(&mut broken.city, 7001);
        (broken.city, broken.script) = Script::load(&broken.script.save(&broken.city)).unwrap();
    }
    let mut whole = Town::new(&text);
    whole.script.advance(&mut whole.city, 37 * 7001);
    assert_eq!(broken.state(), whole.state());
    assert_eq!(calls(Town::new(&text), 1.0), calls(Town::with(&text, &["depot.0.node=c"]), 1.0));
}

#[test]
fn the_stand_in_cancels_what_nobody_can_reach_once_it_is_missed_or_a_day_old() {
    let timeline = "timeline = [{ day = 0, call = 'fire', node = 'island' }]";
    for (call_type, overrides, days, missed) in [
        ("deadline_minutes = 200", &[][..], 0.13, 1),
        ("", &[], 0.99, 0),
        ("deadline_minutes = 5000", &["crews.enabled=false"], 0.99, 0),
    ] {
        let town = Town::with(&valley(call_type, timeline), overrides).after(days);
        assert_eq!(town.get(Measure::OpenRequests), 1.0);
        let town = town.after(0.07);
        let fires = &town.state()["calls"]["fire"];
        assert!(fires["cancelled"] == 1 && fires["missed"] == missed, "{fires}");
    }
}

#[test]
fn check_gives_the_load_of_calls_and_who_is_out_of_reach() {
    let town =
        Town::with(&valley("rate = 18000", ""), &["household.0.node=island", "depot.0.crews=1"]);
    let findings = town.script.findings(&town.city);
    let fleet = "fire: at least 2 crews (1.50 before any driving) for 720.0 work a day, with 720.0 calls; its depots have 1";
    assert_eq!(findings.fleets(), [fleet]);
    let warning = "no depot of `fire` can reach the `fire` calls of 10 people and get back";
    assert!(findings.warnings().iter().any(|it| it == warning), "{:?}", findings.warnings());
}

#[test]
fn content_changes_one_number_of_a_trade_or_a_type_of_call_and_keeps_the_rest() {
    let Town { mut city, mut script } = Town::new(&valley("rate = 5, deadline_minutes = 9", ""));
    let content =
        Scenario::parse("trade.fire.load = 3\ncall_type.fire.priority = 80").unwrap().named("mod");
    let before = (
        city.trade(city.find("fire").unwrap()).unwrap(),
        city.call_type(city.find("fire").unwrap()).unwrap(),
    );
    let now = |city: &City| {
        (city.trade(before.1.trade).unwrap(), city.call_type(city.find("fire").unwrap()).unwrap())
    };
    script.apply_content(&mut city, &content).unwrap();
    assert_eq!(now(&city), (before.0.with_load(3.0), before.1.with_priority(80)));
    script.remove_layer(&mut city, "mod").unwrap();
    assert_eq!(now(&city), before);
}

#[test]
fn check_warns_of_wages_that_use_up_the_budget_of_an_urgent_trade() {
    let town = Town::with(&valley("", ""), &["trade.fire.budget=1", "trade.fire.cost_per_day=50"]);
    let findings = town.script.findings(&town.city);
    assert!(findings.warnings().iter().any(|it| it.contains("use up the `fire` budget of 1")));
}
