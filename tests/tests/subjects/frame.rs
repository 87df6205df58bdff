//! What a frame needs: snapshots, previews, batches and a hash in shares.

use burgh::strategies::Plan;
use burgh::*;
use burgh_scenario::{DEMO, Scenario};
use burgh_tests::damage::{body, nudged, sealed, specimen};
use burgh_tests::town::Town;

/// The demo with every system on, where each table fills several pages.
fn large_city() -> City {
    let mut switches =
        ["crews", "coverage", "matching"].map(|it| format!("{it}.enabled=true")).to_vec();
    switches.push("generate.citizens=40000".into());
    let (mut city, _) = Scenario::parse_with(DEMO, &switches).unwrap().start().unwrap();
    city.advance(TICKS_PER_DAY / 2);
    city
}

fn play_frame(city: &mut City, frame: u64) {
    (0..8).for_each(|turn| _ = city.apply(Plan::new(8 * frame + turn).command(city)));
    city.advance(640);
}

#[test]
fn snapshots_are_restored_in_any_order_and_the_future_is_exact() {
    let (mut city, mut unbroken) = (large_city(), large_city());
    let frames = (0..8).map(|frame| {
        let (snapshot, before) = (city.snapshot(), unbroken.save());
        [&mut city, &mut unbroken].into_iter().for_each(|city| play_frame(city, frame));
        (snapshot, before, unbroken.hash())
    });
    let frames: Vec<_> = frames.collect();
    for frame in [3, 7, 0, 0, 6, 1, 5, 2, 4] {
        let (snapshot, before, after) = &frames[frame];
        city.restore(snapshot);
        assert!(city.save() == *before, "frame {frame}");
        play_frame(&mut city, frame as u64);
        assert_eq!(city.hash(), *after, "frame {frame}");
    }
    city.check_invariants().unwrap();
}

#[test]
fn a_snapshot_is_saved_on_another_thread_while_the_city_runs_on() {
    let mut city = large_city();
    let (expected, snapshot) = (city.save(), city.snapshot());
    let saver = std::thread::spawn(move || [(); 3].map(|()| snapshot.save()));
    (0..40).for_each(|frame| play_frame(&mut city, frame));
    assert!(saver.join().unwrap().iter().all(|save| *save == expected));
}

#[test]
fn a_restore_rewinds_a_recording_and_a_preview_or_a_refused_batch_leaves_it_alone() {
    let [mut city, mut straight] = [(); 2].map(|()| specimen().unwrap());
    for city in [&mut city, &mut straight] {
        city.start_recording(1000);
        (0..3).for_each(|frame| play_frame(city, frame));
    }
    let snapshot = city.snapshot();
    (100..110).for_each(|frame| play_frame(&mut city, frame));
    city.restore(&snapshot);
    city.what_if(&[Command::AddDistrict {}]).unwrap();
    let error = city
        .apply_all(&[Command::AddDistrict {}, Command::Remove { thing: Id::default() }])
        .unwrap_err();
    assert_eq!((error.index, error.error.code()), (1, "wrong_kind"));

    let [replay, expected] = [&mut city, &mut straight].map(|city| {
        (3..6).for_each(|frame| play_frame(city, frame));
        city.stop_recording().unwrap()
    });
    assert!(replay == expected);
    assert_eq!(replay.verify().unwrap().hash(), city.hash());
}

#[test]
fn a_preview_shows_what_would_follow_and_leaves_the_hash_and_the_next_id() {
    let mut town = Town::default();
    let node = town.row(0.0, 1).0[0];
    let fair = Effect::new(StatId::PARK_ENTERTAINMENT, Mode::Relative, 1.0, 1.0);
    let policy = town.define_policy(PolicyDef::new([fair]).with_active(false)).unwrap();
    let (park, mut peer) = (ParkDef::new(town.garden).with_node(node), town.clone());

    let preview = town
        .what_if(&[
            Command::AddPark { park },
            Command::SetPolicy { policy, change: PolicySwitch::on() },
        ])
        .unwrap();
    assert!((preview.coverage_at(node, ServiceId::PARKS).unwrap() - 2.4).abs() < 1e-6);
    assert_eq!((preview.tick(), town.hash(), town.take_events()), (0, peer.hash(), vec![]));
    assert_eq!(town.add_park(park), peer.add_park(park));
}

#[test]
fn each_of_many_previews_is_what_a_copy_comes_to_whatever_happened_between_them() {
    let mut city = specimen().unwrap();
    for turn in 0..300 {
        let command = Plan::new(turn).command(&city);
        let mut copy = city.clone();
        let expected =
            copy.apply(command.clone()).and_then(|_| copy.catch_up()).map(|()| copy.hash());
        let preview = city.what_if(std::slice::from_ref(&command));
        assert_eq!(preview.map(|it| it.hash()).ok(), expected.ok(), "{turn}: {command:?}");
        match turn % 11 {
            2 | 5 | 6 => _ = city.apply(command),
            8 => city.advance(300),
            10 => city = City::load(&city.save()).unwrap(),
            _ => {}
        }
    }
    city.check_invariants().unwrap();
}

fn differ_within_1024_rounds(cities: [&City; 2], first: u64, interval: u64) -> bool {
    (0..1024)
        .map(|count| first + count * interval)
        .any(|round| cities[0].sync_hash(round) != cities[1].sync_hash(round))
}

#[test]
fn any_1024_rounds_notice_any_saved_byte_that_the_hash_does() {
    let (city, mut noticed) = (specimen().unwrap(), 0);
    let (save, rounds) = (city.save(), 5000..6024);
    let expected: Vec<_> = rounds.clone().map(|round| city.sync_hash(round)).collect();
    for damaged in nudged(body(&save)).step_by(4) {
        let Ok(other) = City::load(&sealed(&save, &damaged)) else { continue };
        let agrees =
            rounds.clone().map(|round| other.sync_hash(round)).eq(expected.iter().copied());
        assert_eq!(agrees, other.hash() == city.hash(), "{:?}", city.diff(&other, 3));
        noticed += u32::from(!agrees);
    }
    assert!(noticed > 200, "only {noticed} got past the loader");
}

#[test]
fn any_1024_rounds_notice_one_change_anywhere_in_a_large_city() {
    let city = large_city();
    assert!(!differ_within_1024_rounds([&city, &City::load(&city.save()).unwrap()], 7, 1));
    for (number, citizen) in
        city.all::<CitizenId>().step_by(2731).chain(city.all::<CitizenId>().last()).enumerate()
    {
        let mut other = city.clone();
        let Citizen { age, .. } = city.citizen(citizen).unwrap();
        other.set_age(citizen, if age == Age::Child { Age::Teen } else { Age::Child }).unwrap();
        assert!(
            differ_within_1024_rounds([&city, &other], u64::MAX - 1024 - 97 * number as u64, 1),
            "{citizen}"
        );
    }
}

#[test]
fn they_notice_it_at_every_interval_up_to_1000_frames() {
    let row = |odd_one| {
        let mut city = City::new(7);
        (0..64).for_each(|place| _ = city.add_node(f64::from(place == odd_one), 0.0).unwrap());
        city
    };
    let (good, bad) = (row(-1), row(40));
    for interval in 1..=1000 {
        // Some of these runs pass 2³² frames.
        let first = (1 << 32) - interval * interval;
        assert!(differ_within_1024_rounds([&good, &bad], first, interval), "every {interval}");
    }
}

#[test]
fn a_loaded_city_leaves_no_old_value_in_an_overlay() {
    // Removed roads leave holes at the end, and pages with no road at all.
    let mut town = Town::default();
    let roads = town.row(0.0, 3000).1;
    let is_kept = |place: usize| place == 0 || place == 2500;
    (0..roads.len()).filter(|&it| !is_kept(it)).for_each(|it| town.remove(roads[it]).unwrap());
    for city in [&*town, &City::load(&town.save()).unwrap()] {
        let mut overlay = [7.0; 3010];
        assert_eq!(city.fill_wear(&mut overlay), 3000);
        for (place, wear) in overlay.into_iter().enumerate() {
            assert!(if is_kept(place) { wear == 0.0 } else { wear.is_nan() }, "{wear} at {place}");
        }
    }
}

#[test]
fn what_changed_since_a_snapshot_is_just_what_was_touched() {
    let mut city = large_city();
    let (snapshot, loaded) = (city.snapshot(), City::load(&city.save()).unwrap().snapshot());
    let (road, home) =
        (city.roads().nth(700).unwrap(), city.all::<HouseholdId>().nth(9000).unwrap());
    city.add_traffic(&[Traffic::new(road, 1)]).unwrap();
    city.add_money(&[Money::new(home, 1)]).unwrap();
    let node = city.add_node(0.0, 0.0).unwrap();
    for snapshot in [snapshot, loaded] {
        let changed = Kind::ALL
            .iter()
            .flat_map(|&kind| city.changed_since(&snapshot, kind))
            .collect::<Vec<_>>();
        assert_eq!(changed, [node.into(), road.into(), Id::from(home)]);
    }
}

#[test]
fn requests_can_be_ranked_by_the_wear_that_their_roads_have_now() {
    let mut town = Town::still();
    let roads = town.row(0.0, 2).1;
    [(roads[0], 3.0), (roads[1], 1.2)].into_iter().for_each(|(road, wear)| town.wear(road, wear));
    town.days(1.0 / 16.0);
    town.wear(roads[1], 10.0);
    let [slight, ruined] = [0, 1].map(|it| town.road(roads[it]).unwrap().request.unwrap());
    assert_eq!(
        town.list_requests(RequestQuery::default().with_order(RequestOrder::OpeningPriority))
            .unwrap(),
        [slight, ruined]
    );
    assert_eq!(town.list_requests(RequestQuery::default()).unwrap(), [ruined, slight]);
    assert_eq!(town.worst(Kind::Road, 1), Ok(vec![roads[1].into()]));
}

#[test]
fn subscriptions_can_be_added_to_and_outlast_a_restore() {
    let mut city = City::new(7);
    let snapshot = city.snapshot();
    city.subscribe(&[EventKind::RequestOpened, EventKind::SeekerAdded]);
    city.subscribe_also(&[EventKind::Removed]);
    city.unsubscribe(&[EventKind::SeekerAdded]);
    city.restore(&snapshot);
    assert!(city.subscriptions().eq([EventKind::RequestOpened, EventKind::Removed]));
}

#[test]
fn a_restore_neither_ends_a_recording_nor_brings_one_back() {
    let mut city = City::new(7);
    let before = city.snapshot();
    city.start_recording(100);
    city.add_node(0.0, 0.0).unwrap();
    city.restore(&before);
    city.advance(300);
    let during = city.snapshot();
    let replay = city.stop_recording().unwrap();
    assert_eq!((replay.commands().count(), replay.verify().unwrap().hash()), (0, city.hash()));
    city.restore(&during);
    assert!(city.stop_recording().is_none());
}
