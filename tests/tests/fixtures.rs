//! A file of each format version still opens, whole. The files never change.

use std::collections::HashSet;

use burgh::*;
use burgh_scenario::Script;
use burgh_tests::damage::exercise;

const V1_SAVE: &[u8] = include_bytes!("../fixtures/v1.burgh");
const V1_REPLAY: &[u8] = include_bytes!("../fixtures/v1.replay");
/// Only modifiers, parks, road wear, support and the partner search.
const V1_CORE_REPLAY: &[u8] = include_bytes!("../fixtures/v1-core.replay");
/// The same for a sixteenth of a day, and then with crews, coverage and matching.
const V1_CREWS_REPLAY: &[u8] = include_bytes!("../fixtures/v1-crews.replay");
/// Forty streets in a row, four of them worn, with crews on their way and searches half done.
const V1_MID_TRIP: &[u8] = include_bytes!("../fixtures/v1-mid-trip.burgh");
const V1_SCENARIO: &str = include_str!("../fixtures/v1.toml");
/// That scenario after three days.
const V1_SCENARIO_SAVE: &[u8] = include_bytes!("../fixtures/v1-scenario.burgh");

/// The save is of `damage::specimen`, with one request just closed.
#[test]
fn a_save_of_version_1_holds_its_city() {
    let mut city = City::load(V1_SAVE).unwrap();
    assert_eq!(City::attachment(V1_SAVE).unwrap(), b"the host's own");
    // The release that wrote it gave these. The other parts held what its crews and coverage had
    // worked out, which a load migrates.
    let kept = [
        (Part::City, 0x0246_38d4_75a9_e7f6),
        (Part::Modifiers, 0xb4d0_d478_d5ed_c2bf),
        (Part::Policies, 0x10bd_bd71_fd36_bcc7),
        (Part::Types, 0xda10_f1f9_e72d_07e9),
        (Part::Districts, 0xc957_7ea0_c7c5_55f3),
        (Part::Upgrades, 0x6e52_04b4_c1a0_dc14),
        (Part::Buildings, 0x445a_82cd_07fc_85b4),
        (Part::Parks, 0x857b_9cb4_ed45_bd87),
        (Part::Roads, 0xbf3f_034d_e85b_0ca4),
        (Part::Citizens, 0x1528_0022_5da0_819d),
        (Part::Households, 0x7fa4_3d86_7973_b452),
        (Part::Depots, 0xaf42_ed6f_e9c5_ae84),
        (Part::Requests, 0xa4ef_b08d_c154_1888),
    ];
    assert_eq!(kept.map(|(part, _)| (part, city.part_hash(part))), kept);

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
fn a_replay_of_the_five_core_systems_verifies_to_its_end() {
    let replay = Replay::from_bytes(V1_CORE_REPLAY).unwrap();
    let playback = replay.play().unwrap();
    assert_eq!((replay.revision(), playback.note(), playback.skipped), (1, None, 0));
    assert_eq!(Some(playback.verified_until), replay.checkpoints().last());
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap(), replay);
}

#[test]
fn a_replay_of_corrected_systems_plays_and_says_so() {
    let replay = Replay::from_bytes(V1_CREWS_REPLAY).unwrap();
    let playback = replay.play().unwrap();
    assert_eq!(playback.corrected, ["crews", "coverage", "matching"]);
    assert_eq!(playback.verified_until, TICKS_PER_DAY / 16);
    assert_eq!(Some(playback.city.tick()), replay.checkpoints().last());
    assert!(playback.note().unwrap().contains("were corrected since"));
}

#[test]
fn a_save_in_mid_trip_goes_on_and_loses_nothing() {
    let mut city = City::load(V1_MID_TRIP).unwrap();
    let (requests, crews): (Vec<_>, Vec<_>) = (city.requests().collect(), city.crews().collect());
    let jobs = crews.iter().filter_map(|&crew| city.crew(crew).unwrap().request);
    assert_eq!((requests.len(), jobs.count()), (4, 3));
    let park = city.parks().next().unwrap();
    let gate = city.park(park).unwrap().node.unwrap();
    let targets: Vec<_> = requests.iter().map(|&it| city.request(it).unwrap().target).collect();

    while requests.iter().any(|&request| city.contains(request)) {
        assert!(city.node(gate).unwrap().park_coverage > 0.0, "at tick {}", city.tick());
        assert!(city.tick() < 2 * TICKS_PER_DAY);
        assert_eq!(city.check_invariants(), Ok(()));
        city.advance(256);
    }
    assert!(city.crews().eq(crews));
    for road in targets.into_iter().map(|target| RoadId::try_from(target).unwrap()) {
        assert!(city.road(road).unwrap().priority <= 0, "{road} was closed and not mended");
    }
}

#[test]
fn a_scenario_of_version_1_and_its_save_go_on_alike() {
    let scenario = burgh_scenario::Scenario::parse(V1_SCENARIO).unwrap();
    let (mut unbroken, mut script) = scenario.start().unwrap();
    script.advance(&mut unbroken, 3 * TICKS_PER_DAY);
    let driven_before = unbroken.totals().ticks_driving;
    script.advance(&mut unbroken, 7 * TICKS_PER_DAY);

    let (mut city, mut resumed) = Script::load(V1_SCENARIO_SAVE).unwrap();
    assert_eq!(city.tick(), 3 * TICKS_PER_DAY);
    resumed.advance(&mut city, 7 * TICKS_PER_DAY);
    // Format 1 did not split the crews' costs and time by cause, so those tallies begin at the load.
    let mut differences = city.diff(&unbroken, u32::MAX);
    differences.retain(|it| !it.field.starts_with("crews.effort."));
    assert_eq!(differences, []);
    assert_eq!(city.totals().ticks_driving, unbroken.totals().ticks_driving - driven_before);
    assert!(resumed.names().eq(script.names()));
}
