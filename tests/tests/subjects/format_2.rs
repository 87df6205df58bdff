//! The files of format 2 that `examples/fixtures.rs` wrote still open, whole.

use std::collections::HashSet;

use burgh::*;
use burgh_scenario::{Scenario, Script};
use burgh_tests::damage::exercise;

const SAVE: &[u8] = include_bytes!("../../fixtures/v2.burgh");
const REPLAY: &[u8] = include_bytes!("../../fixtures/v2.replay");
const SCENARIO: &str = include_str!("../../fixtures/v2.toml");
const PATCH: &str = include_str!("../../fixtures/v2-patch.toml");
const SCENARIO_SAVE: &[u8] = include_bytes!("../../fixtures/v2-scenario.burgh");

#[test]
fn they_are_of_version_2() {
    assert_eq!([SAVE, REPLAY, SCENARIO_SAVE].map(|file| &file[8..12]), [[2, 0, 0, 0]; 3]);
}

/// The save is of `damage::specimen`, less one citizen.
#[test]
fn a_save_holds_its_city_and_the_hash_that_it_had() {
    let mut city = City::load(SAVE).unwrap();
    assert_eq!(City::attachment(SAVE).unwrap(), city.hash().to_le_bytes());
    let kinds = [Kind::Node, Kind::Road, Kind::Citizen, Kind::Service, Kind::Trade];
    assert_eq!(kinds.map(|kind| city.count(kind)), [10, 10, 1, 3, 4]);
    assert_eq!(city.settings().budget.upkeep, Some(9000.0));
    assert_eq!(city.crews().filter(|&crew| city.crew(crew).unwrap().road.is_some()).count(), 3);
    assert!(matches!(city.take_events()[..], [Event::Removed { .. }]));
    exercise(city);
}

#[test]
fn a_replay_of_every_kind_of_command_verifies() {
    let replay = Replay::from_bytes(REPLAY).unwrap();
    let kinds = replay.commands().map(|(_, command)| std::mem::discriminant(command));
    assert_eq!(kinds.collect::<HashSet<_>>().len(), 82);
    let playback = replay.play().unwrap();
    assert_eq!((replay.revision(), playback.note()), (2, None));
    assert_eq!(Some(playback.verified_until), replay.checkpoints().last());
}

#[test]
fn a_patched_scenario_and_its_save_go_on_alike() {
    let (mut unbroken, mut script) = Scenario::parse(SCENARIO).unwrap().start().unwrap();
    script.advance(&mut unbroken, TICKS_PER_DAY);
    script.apply_content(&mut unbroken, &Scenario::parse(PATCH).unwrap()).unwrap();
    script.advance(&mut unbroken, 5 * TICKS_PER_DAY);

    let (mut city, mut resumed) = Script::load(SCENARIO_SAVE).unwrap();
    resumed.advance(&mut city, 4 * TICKS_PER_DAY);
    assert_eq!(city.diff(&unbroken, 3), []);
    assert!(resumed.names().eq(script.names()));
    let state = |script: &Script| serde_json::to_value(script.state(&city)).unwrap();
    assert_eq!(state(&resumed), state(&script));
}
