//! A file of each format version still opens, whole. The files never change.

use std::collections::HashSet;

use burgh::*;
use burgh_scenario::Script;
use burgh_tests::damage::exercise;

const V1_SAVE: &[u8] = include_bytes!("../fixtures/v1.burgh");
const V1_REPLAY: &[u8] = include_bytes!("../fixtures/v1.replay");
const V1_SCENARIO: &str = include_str!("../fixtures/v1.toml");
/// That scenario after three days.
const V1_SCENARIO_SAVE: &[u8] = include_bytes!("../fixtures/v1-scenario.burgh");

/// The save is of `damage::specimen`, with one request just closed.
#[test]
fn a_save_of_version_1_holds_its_city() {
    let mut city = City::load(V1_SAVE).unwrap();
    assert_eq!(City::attachment(V1_SAVE).unwrap(), b"the host's own");
    assert_eq!(city.hash(), 0xd4fa_2130_74f6_76b6);

    let kinds = [Kind::Node, Kind::Road, Kind::Citizen, Kind::Depot, Kind::Upgrade];
    assert_eq!(kinds.map(|kind| city.count(kind)), [9, 8, 2, 2, 1]);
    let curfew = city.policy(city.policies().next().unwrap()).unwrap();
    let noise = city.find_stat("noise").unwrap();
    assert_eq!(curfew.effects, [Effect::new(noise, Mode::Relative, 0.25, 0.5)]);
    assert_eq!(curfew.slider, Some(Slider::new(0.0, 4.0, 1.0)));
    assert!(matches!(city.take_events()[..], [Event::RequestClosed { .. }]));
    exercise(city);
}

#[test]
fn a_replay_of_version_1_plays_every_kind_of_command() {
    let replay = Replay::from_bytes(V1_REPLAY).unwrap();
    let kinds = replay.commands().map(|(_, command)| std::mem::discriminant(command));
    assert_eq!(kinds.collect::<HashSet<_>>().len(), 58);
    replay.verify().unwrap();
}

#[test]
fn a_scenario_of_version_1_and_its_save_go_on_alike() {
    let scenario = burgh_scenario::Scenario::parse(V1_SCENARIO).unwrap();
    let (mut unbroken, mut script) = scenario.start().unwrap();
    script.advance(&mut unbroken, 10 * TICKS_PER_DAY);

    let (mut city, mut resumed) = Script::load(V1_SCENARIO_SAVE).unwrap();
    assert_eq!(city.tick(), 3 * TICKS_PER_DAY);
    resumed.advance(&mut city, 7 * TICKS_PER_DAY);
    assert_eq!(city.diff(&unbroken, 3), []);
    assert!(resumed.names().eq(script.names()));
}
