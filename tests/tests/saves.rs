//! Saves that are whole, cut short, corrupted, too new, or damaged under a valid checksum.

use std::alloc::System;

use burgh::*;
use burgh_tests::damage::{body, exercise, nudged, obey, play, sealed, specimen};
use burgh_tests::town::Town;
use cap::Cap;

/// A load that believed a damaged count would abort the tests.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 64 << 20);

fn save() -> Vec<u8> {
    specimen().unwrap().save()
}

fn replay() -> Vec<u8> {
    let mut city = City::new(7);
    city.start_recording(4096);
    for seed in 0..8 {
        _ = city.apply(strategies::Plan::new(seed).command(&city));
        city.advance(700);
    }
    city.stop_recording().unwrap().to_bytes()
}

type Refusal = fn(&[u8]) -> Option<LoadError>;

fn files() -> [(Vec<u8>, Refusal); 2] {
    [(save(), |file| City::load(file).err()), (replay(), |file| Replay::from_bytes(file).err())]
}

/// Copies of a body with the largest 32-bit and 64-bit numbers written over each number in turn.
fn inflated(body: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    const LARGEST: [&[u8]; 2] =
        [&[255, 255, 255, 255, 15], &[255, 255, 255, 255, 255, 255, 255, 255, 255, 1]];
    let starts = (0..body.len()).filter(|&at| at == 0 || body[at - 1] < 128);
    starts.flat_map(move |at| {
        let length = body[at..].iter().take_while(|&&byte| byte >= 128).count() + 1;
        LARGEST.map(|number| [&body[..at], number, body.get(at + length..).unwrap_or(&[])].concat())
    })
}

#[test]
fn a_load_saves_the_same_bytes_and_keeps_the_attachment() {
    let save = specimen().unwrap().save_with(b"names");
    assert_eq!(City::attachment(&save), Ok(&b"names"[..]));
    assert_eq!(City::load(&save).unwrap().save_with(b"names"), save);
    assert_eq!(sealed(&save, body(&save)), save);
}

#[test]
fn a_file_cut_at_any_length_is_truncated() {
    for (file, refusal) in files() {
        for length in 0..file.len() {
            let error = refusal(&file[..length]);
            assert!(
                matches!(error, Some(LoadError::Truncated { found, expected }) if found == length as u64 && expected > found),
                "{length}: {error:?}"
            );
        }
    }
}

#[test]
fn any_flipped_bit_or_added_byte_is_noticed() {
    for (file, refusal) in files() {
        for bit in 0..file.len() * 8 {
            let mut flipped = file.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            match (bit / 8, refusal(&flipped)) {
                (..8, Some(LoadError::WrongFormat))
                | (12..20, Some(LoadError::Truncated { .. }))
                | (8.., Some(LoadError::Corrupted)) => {}
                other => panic!("{other:?}"),
            }
        }
        assert_eq!(refusal(&[&file[..], &[0]].concat()), Some(LoadError::Corrupted));
    }
}

#[test]
fn a_newer_version_or_another_kind_of_file_is_named() {
    for (mut file, refusal) in files() {
        let supported = u32::from(file[8]);
        file[8] += 1;
        let too_new = LoadError::TooNew { version: supported + 1, supported };
        assert_eq!(refusal(&sealed(&file, body(&file))), Some(too_new));
    }
    assert_eq!(City::load(&replay()).err(), Some(LoadError::WrongFormat));
    assert_eq!(Replay::from_bytes(&save()).err(), Some(LoadError::WrongFormat));
}

#[test]
fn contents_that_end_early_or_late_are_malformed() {
    for (file, refusal) in files() {
        let longer = [body(&file), &[0]].concat();
        let lengths = (0..=longer.len()).filter(|&length| length != longer.len() - 1);
        for length in lengths {
            let error = refusal(&sealed(&file, &longer[..length]));
            assert!(matches!(error, Some(LoadError::Malformed { .. })), "{length}: {error:?}");
        }
    }
}

#[test]
fn a_save_in_pieces_is_the_save() {
    let (mut city, mut pieces) = (specimen().unwrap(), Vec::new());
    (0..2000).for_each(|x| _ = city.add_node(x.into(), 0.0).unwrap());
    city.save_in_pieces(b"names", |piece| pieces.push(piece.to_vec()));
    assert_eq!(pieces.concat(), city.save_with(b"names"));
    assert!(pieces.len() > 10 && pieces.iter().all(|piece| piece.len() < 1500));
}

#[test]
fn a_damaged_earlier_file_is_refused_or_works() {
    let files =
        [&include_bytes!("../fixtures/v1.burgh")[..], include_bytes!("../fixtures/v2.burgh")];
    for save in files {
        let damaged = nudged(body(save)).step_by(11).chain(inflated(body(save)).step_by(3));
        let loaded = damaged.filter_map(|damaged| City::load(&sealed(save, &damaged)).ok());
        assert!(loaded.map(exercise).count() > 50);
    }
}

#[test]
fn a_damaged_save_is_refused_or_gives_a_working_city() {
    let (save, mut loaded) = (save(), 0);
    for damaged in nudged(body(&save)).step_by(3).chain(inflated(body(&save))) {
        if let Ok(city) = City::load(&sealed(&save, &damaged)) {
            exercise(city);
            loaded += 1;
        }
    }
    assert!(loaded > 300, "only {loaded} got past the loader");
}

#[test]
fn a_thing_with_nothing_but_defaults_is_refused_or_works() {
    let (save, mut refused) = (City::new(1).save(), Vec::new());
    for &kind in Kind::ALL {
        // After the empty attachment: the ids of that kind, of which the first exists.
        let (attachment, columns) = body(&save).split_at(1);
        match City::load(&sealed(
            &save,
            &[attachment, &[kind as u8 + 1, 1, 3, 0], columns].concat(),
        )) {
            Ok(city) => city.check_invariants().unwrap(),
            Err(_) => refused.push(kind),
        }
    }
    // They would be of the first type, and there is none.
    assert!(refused.contains(&Kind::Building) && refused.contains(&Kind::Park));
}

#[test]
fn a_damaged_replay_is_refused_or_plays() {
    let replay = replay();
    let damaged = nudged(body(&replay)).step_by(3).chain(inflated(body(&replay)));
    damaged.for_each(|damaged| play(&sealed(&replay, &damaged)));
}

#[test]
fn damaged_commands_are_refused_or_leave_a_sound_city() {
    let city = specimen().unwrap();
    let commands =
        (0..200).map(|seed| Command::encode(&[strategies::Plan::new(seed).command(&city)]));
    let mut obeyed = 0;
    for bytes in commands {
        assert!(Command::decode(&bytes[..bytes.len() - 1]).is_err() || bytes.len() == 1);
        obeyed +=
            nudged(&bytes).step_by(7).chain(inflated(&bytes)).filter(|it| obey(&city, it)).count();
    }
    assert!(obeyed > 500, "only {obeyed} could be decoded");
}

/// No hash covers a claim that does not hold, so one that began to hold later would be a desync.
#[test]
fn a_load_brings_no_claim_that_lies_in_wait() {
    let save = save();
    let loaded =
        nudged(body(&save)).filter_map(|damaged| City::load(&sealed(&save, &damaged)).ok());
    for mut city in loaded {
        let mut twin = City::load(&city.save()).unwrap();
        for request in city.requests().collect::<Vec<_>>() {
            assert_eq!(city.dispatch(request), twin.dispatch(request));
        }
        assert_eq!(city.hash(), twin.hash());
    }
}

#[test]
fn a_city_works_up_to_the_last_tick_and_stops_there() {
    let mut city = City::new(7);
    city.step();
    let blank = city.save();
    city.step();
    let tick_at = body(&blank).iter().zip(body(&city.save())).position(|(a, b)| a != b).unwrap();
    // 2^43 − 2^17, in seven-bit digits with the lowest first.
    let late = [128, 128, 248, 255, 255, 255, 1];
    let late = [&body(&blank)[..tick_at], &late, &body(&blank)[tick_at + 1..]].concat();
    let mut city = City::load(&sealed(&blank, &late)).unwrap();
    assert_eq!(city.tick(), limits::TICKS - TICKS_PER_DAY / 2);

    let mut settings = Settings::default();
    (settings.crews.enabled, settings.coverage.enabled) = (true, true);
    settings.partner_search.rate = 1.0;
    city.set_settings(settings).unwrap();
    city.start_recording(10_000);
    for seed in 0..1500 {
        _ = city.apply(strategies::Plan::new(seed).command(&city));
        city.advance(100);
    }
    city.advance(u64::MAX);
    assert_eq!(city.tick(), limits::TICKS);
    assert_eq!(city.stop_recording().unwrap().verify().unwrap().hash(), city.hash());
    exercise(city);
}

#[test]
fn a_city_at_the_limits_refuses_more_and_still_loads() {
    let mut town = Town::default();
    let (nodes, roads) = town.row(0.0, 1);
    let home = town.add_household(HouseholdDef::default()).unwrap();
    let hall = town.define_building_type(BuildingTypeDef::default()).unwrap();
    let hall = town.add_building(BuildingDef::new(hall)).unwrap();
    let wing = UpgradeDef::new(town.define_upgrade_type(UpgradeTypeDef::default()).unwrap());
    let road = town.two_lanes(0.0).with_street(Street::new(nodes[0], nodes[1]));
    let room = [
        (limits::DISTRICTS - 1, Command::AddDistrict {}),
        (limits::DEFINITIONS - 1, Command::DefineLaneType { lane_type: LaneTypeDef::default() }),
        (limits::MEMBERS, Command::AddCitizen { household: home, citizen: CitizenDef::default() }),
        (limits::UPGRADES_PER_BUILDING, Command::AddUpgrade { building: hall, upgrade: wing }),
        (limits::LANES_PER_ROAD - 2, Command::AddLane { road: roads[0], lane: road.lanes[0] }),
        (limits::ROADS_PER_NODE - 1, Command::AddRoad { road }),
    ];
    for (room, command) in room {
        (0..room).for_each(|_| _ = town.apply(command.clone()).unwrap());
        let before = town.hash();
        assert!(matches!(town.apply(command.clone()), Err(Error::Full { .. })), "{command:?}");
        assert_eq!(town.hash(), before);
    }
    exercise(City::load(&town.save()).unwrap());
}
