//! A file of each format version still opens, whole. The files never change.

use std::collections::HashSet;

use burgh::*;
use burgh_scenario::{Scenario, Script};
use burgh_tests::damage::exercise;
use burgh_tests::model::Model;
use serde_json::{Value, json};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_file_is_of_the_version_that_its_name_says() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> =
        names.filter(|it| it.ends_with(".burgh") || it.ends_with(".replay")).collect();
    assert_eq!(names.len(), 31);
    for name in names {
        assert_eq!(fixture(&name)[8..12], [name.as_bytes()[1] - b'0', 0, 0, 0], "{name}");
    }
}

/// Each copy in format 3 was written when every query and explanation on it agreed with the last code
/// that held the earlier format itself, but for the last bits of format 1's coverage. So they show that
/// each column is still migrated.
#[test]
fn an_earlier_save_opens_as_its_copy_in_format_3_does() {
    for name in ["v1", "v1-mid-trip", "v2", "v2-busy"] {
        let [old, copy] = [name.into(), format!("v3-from-{name}")]
            .map(|it: String| City::load(&fixture(&format!("{it}.burgh"))).unwrap());
        assert_eq!((old.diff(&copy, 3), old.save()), (vec![], copy.save()), "{name}");
    }
}

/// The saves are of `damage::specimen`, less one citizen, and of a scenario with every system on.
#[test]
fn files_of_version_3_open_and_are_written_again_as_they_are() {
    for name in ["v3.burgh", "v3-busy.burgh"] {
        let save = fixture(name);
        let city = City::load(&save).unwrap();
        assert_eq!(city.save_with(City::attachment(&save).unwrap()), save, "{name}");
        exercise(city);
    }
    for name in ["v3.replay", "v3-busy.replay"] {
        let replay = Replay::from_bytes(&fixture(name)).unwrap();
        assert_eq!(replay.to_bytes(), fixture(name), "{name}");
        exercise(replay.verify().unwrap());
    }
}

/// The save is of `damage::specimen`, with one request just closed.
#[test]
fn a_save_of_version_1_holds_its_city() {
    let save = fixture("v1.burgh");
    let mut city = City::load(&save).unwrap();
    assert_eq!(City::attachment(&save).unwrap(), b"the host's own");

    let kinds = [Kind::Node, Kind::Road, Kind::Citizen, Kind::Depot, Kind::Upgrade];
    assert_eq!(kinds.map(|kind| city.count(kind)), [9, 8, 2, 2, 1]);
    let curfew = city.policy(city.all::<PolicyId>().next().unwrap()).unwrap();
    let noise = city.find::<StatId>("noise").unwrap();
    assert_eq!(curfew.effects, [Effect::new(noise, Mode::Relative, 0.25, 0.5)]);
    assert_eq!(curfew.slider, Some(Slider::new(0.0, 4.0, 1.0)));
    assert!(matches!(city.take_events()[..], [Event::RequestClosed { .. }]));
    exercise(city);
}

/// The save is of `damage::specimen`, less one citizen.
#[test]
fn a_save_of_version_2_holds_its_city() {
    let mut city = City::load(&fixture("v2.burgh")).unwrap();

    let kinds = [Kind::Node, Kind::Road, Kind::Citizen, Kind::Service, Kind::Trade];
    assert_eq!(kinds.map(|kind| city.count(kind)), [10, 10, 1, 3, 4]);
    assert_eq!(city.settings().budget.upkeep, Some(9000.0));
    assert_eq!(
        city.all::<CrewId>().filter(|&crew| city.crew(crew).unwrap().road.is_some()).count(),
        3
    );
    assert!(matches!(city.take_events()[..], [Event::Removed { .. }]));
    exercise(city);
}

#[test]
fn a_save_with_every_system_on_goes_on_and_withdraws_what_was_given_up() {
    let mut city = City::load(&fixture("v2-busy.burgh")).unwrap();
    let Settings { wealth_support, partner_search, crews, coverage, matching, .. } =
        city.settings();
    assert!(wealth_support.enabled && partner_search.enabled && matching.enabled);
    assert!(crews.enabled && coverage.enabled);
    assert!(city.all::<CrewId>().any(|crew| city.crew(crew).unwrap().request.is_some()));
    exercise(city.clone());

    let Some(&Event::RequestClosed { target, tick, .. }) = city.take_events().last() else {
        panic!()
    };
    assert_eq!(
        (city.road(target.try_into().unwrap()).unwrap().maintained, tick),
        (false, city.tick())
    );
    let requests: Vec<_> = city.requests().collect();
    city.advance(2 * TICKS_PER_DAY);
    assert!(requests.len() == 7 && requests.iter().all(|&request| !city.contains(request)));
}

#[test]
fn in_an_earlier_save_a_road_is_walkable_if_it_was_passable_and_crowding_is_corrected_within_a_day()
{
    let mut kinds = HashSet::new();
    for name in ["v1.burgh", "v1-mid-trip.burgh", "v2.burgh", "v2-busy.burgh"] {
        let city = City::load(&fixture(name)).unwrap();
        kinds.extend(
            city.roads().map(|it| city.road(it).unwrap()).map(|it| (it.passable, it.walkable)),
        );
        burgh_tests::soak::coverage_is_at_most_a_day_old(city);
    }
    assert_eq!(kinds, [(true, true), (false, false)].into());
}

#[test]
fn a_save_with_crews_on_and_no_depot_calls_no_request_unreachable() {
    let city = City::load(&fixture("v2-no-depot.burgh")).unwrap();
    let states: Vec<_> = city.requests().map(|it| city.request(it).unwrap().state).collect();
    assert!(!states.is_empty() && states.iter().all(|&state| state == RequestState::Waiting));
}

#[test]
fn replays_of_earlier_rules_play_to_their_end_and_do_not_verify() {
    // They hold all 58 and all 82 commands of their releases, which are so many of today's.
    let replays = [
        ("v1.replay", 1, Some(55)),
        ("v1-core.replay", 1, None),
        ("v1-crews.replay", 1, None),
        ("v2.replay", 2, Some(69)),
        ("v2-busy.replay", 2, None),
    ];
    for (name, revision, kinds) in replays {
        let replay = Replay::from_bytes(&fixture(name)).unwrap();
        let given = replay.commands().map(|(_, command)| std::mem::discriminant(command));
        assert!(kinds.is_none_or(|kinds| given.collect::<HashSet<_>>().len() == kinds), "{name}");
        assert_eq!(replay.verify().unwrap_err(), Desync::NotCompared { revision });
        let playback = replay.play().unwrap();
        assert!(!playback.compared && playback.note().unwrap().contains("not compared"));
        assert_eq!(Some(playback.city.tick()), replay.checkpoints().last());
        assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), replay);
        exercise(playback.city);
    }
}

/// Its hashes say nothing of today's rules, so the plain model says what it should give.
#[test]
fn a_replay_of_every_kind_of_command_ends_as_the_model_does() {
    let replay = Replay::from_bytes(&fixture("v2.replay")).unwrap();
    // It begins with a new city, in which crews and coverage were off.
    let (mut city, mut model, mut settings) = (City::new(7), Model::new(7), Settings::default());
    (settings.crews.enabled, settings.coverage.enabled) = (false, false);
    let (first, mut refused) = (Command::SetSettings { settings }, 0);
    for (tick, command) in [(0, &first)].into_iter().chain(replay.commands()) {
        model.advance(tick - city.tick());
        city.advance(tick - city.tick());
        let answer = city.apply(command.clone());
        refused += u32::from(answer.is_err());
        model.follow(command, &answer);
    }
    let playback = replay.play().unwrap();
    model.advance(playback.city.tick() - city.tick());
    model.assert_state(&playback.city);
    assert!(playback.skipped == refused && refused < 30, "{refused} of 612 are refused");
}

#[test]
fn a_depot_in_an_earlier_replay_serves_its_trades_besides_the_built_in_ones() {
    let city = Replay::from_bytes(&fixture("v2-busy.replay")).unwrap().play().unwrap().city;
    let trades = city.depot(city.all::<DepotId>().last().unwrap()).unwrap().trades;
    let names = trades.into_iter().map(|trade| city.name(trade).unwrap());
    assert!(names.eq(["roads", "parks", "plumbers"]));
}

/// Forty streets in a row, four of them worn, with crews on their way and searches half done.
#[test]
fn a_save_in_mid_trip_goes_on_and_loses_nothing() {
    let mut city = City::load(&fixture("v1-mid-trip.burgh")).unwrap();
    let (requests, crews): (Vec<_>, Vec<_>) =
        (city.requests().collect(), city.all::<CrewId>().collect());
    let jobs = crews.iter().filter_map(|&crew| city.crew(crew).unwrap().request);
    assert_eq!((requests.len(), jobs.count()), (4, 3));
    let park = city.all::<ParkId>().next().unwrap();
    let gate = city.park(park).unwrap().node.unwrap();
    let targets: Vec<_> = requests.iter().map(|&it| city.request(it).unwrap().target).collect();

    while requests.iter().any(|&request| city.contains(request)) {
        assert!(city.coverage_at(gate, ServiceId::PARKS).unwrap() > 0.0, "at tick {}", city.tick());
        assert!(city.tick() < 2 * TICKS_PER_DAY);
        assert_eq!(city.check_invariants(), Ok(()));
        city.advance(256);
    }
    assert!(city.all::<CrewId>().eq(crews));
    for road in targets.into_iter().map(|target| RoadId::try_from(target).unwrap()) {
        assert!(city.road(road).unwrap().priority <= 0, "{road} was closed and not mended");
    }
}

/// Beside each is the state that `burgh run --json` printed of it in the last release.
#[test]
fn a_scenarios_save_has_the_state_that_it_had_and_goes_on() {
    for name in ["v1", "v2", "v2-busy", "v3-busy"] {
        let (mut city, mut script) =
            Script::load(&fixture(&format!("{name}-scenario.burgh"))).unwrap();
        let mut then: Value =
            serde_json::from_slice(&fixture(&format!("{name}-scenario.json"))).unwrap();
        let mut now = serde_json::to_value(script.state(&city)).unwrap();
        if !name.starts_with("v3") {
            // Earlier releases did not print these.
            now.as_object_mut().unwrap().remove("people_off_network").unwrap();
            for table in ["buildings", "parks"] {
                let things = now[table].as_object_mut().unwrap().values_mut();
                things.for_each(|it| _ = it.as_object_mut().unwrap().remove("load").unwrap());
            }
        }
        then["hash"] = now["hash"].clone();
        then.as_object_mut().unwrap().entry("calls").or_insert(json!({}));
        then.as_object_mut().unwrap().entry("columns").or_insert(json!({}));
        // What a corrected rule changes at once: a main follows its nodes into its depot's district,
        // and a road that was given up loses its request.
        if name == "v2" {
            then["roads"]["main"]["reachable"] = true.into();
        } else if name == "v2-busy" {
            then["roads"]["old quay"]["requested"] = false.into();
            then["requests"] = json!({ "opened": 116, "closed": 109, "open": 7 });
        }
        assert_eq!(now, then, "{name}");

        let text = String::from_utf8(fixture(&format!("{name}.toml"))).unwrap();
        let (_, fresh) = Scenario::parse(&text).unwrap().start().unwrap();
        assert!(fresh.names().all(|named| script.names().any(|it| it == named)), "{name}");
        let (mut twin, mut twins) = Script::load(&script.save(&city)).unwrap();
        script.advance(&mut city, 5 * TICKS_PER_DAY);
        twins.advance(&mut twin, 5 * TICKS_PER_DAY);
        assert_eq!((city.diff(&twin, 3), city.check_invariants()), (vec![], Ok(())), "{name}");
    }
}

#[test]
fn a_scenarios_save_keeps_its_settings_and_its_timeline() {
    // It has no table for crews, which left them off.
    let (city, _) = Script::load(&fixture("v2-scenario.burgh")).unwrap();
    assert!(!city.settings().crews.enabled);

    let (mut city, mut script) = Script::load(&fixture("v2-busy-scenario.burgh")).unwrap();
    let ford = script.names().find(|it| it.1 == "ford").unwrap().0.try_into().unwrap();
    assert_eq!(city.road(ford).unwrap().status, Status::Destroyed);
    script.advance(&mut city, 3 * TICKS_PER_DAY);
    assert_eq!(city.road(ford).unwrap().status, Status::Live);
    assert_eq!(city.modifier(city.find::<StatId>("noise").unwrap()).unwrap().relative, -1.0);
}
