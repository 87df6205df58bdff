//! Files can grow. Each kind of addition is shown harmless by a real one that came after format 1,
//! against files that the first release wrote.

use burgh::*;
use burgh_tests::damage::{body, sealed};
use burgh_tests::town::Town;

const V1_REPLAY: &[u8] = include_bytes!("../../fixtures/v1-core.replay");
const V1_SAVE: &[u8] = include_bytes!("../../fixtures/v1.burgh");

fn v1_city() -> City {
    Replay::from_bytes(V1_REPLAY).unwrap().play().unwrap().city
}

fn set_support_budget(city: &mut City, budget: Option<f64>) {
    let mut settings = city.settings();
    settings.budget.support = budget;
    city.set_settings(settings).unwrap();
}

#[test]
fn a_later_setting_is_saved_and_hashed_only_when_it_is_used() {
    assert_eq!(City::load(V1_SAVE).unwrap().settings().budget, BudgetSettings::default());
    let mut city = v1_city();
    let (hash, save) = (city.hash(), city.save());
    city.start_recording(1000);
    set_support_budget(&mut city, Some(12.5));
    let replay = Replay::from_bytes(&city.stop_recording().unwrap().to_bytes()).unwrap();
    for copy in [City::load(&city.save()).unwrap(), replay.verify().unwrap()] {
        assert_eq!(copy.settings().budget.support, Some(12.5));
        assert!(copy.hash() == city.hash() && copy.hash() != hash);
    }
    set_support_budget(&mut city, None);
    assert!((city.hash(), city.save()) == (hash, save));
}

#[test]
fn a_later_field_and_a_later_command_leave_no_trace_at_their_default() {
    let mut city = v1_city();
    let road = city.roads().next().unwrap();
    let (hash, save) = (city.hash(), city.save());
    assert!(city.road(road).unwrap().passable);
    city.start_recording(1000);
    city.set_passable(road, false).unwrap();
    let replay = Replay::from_bytes(&city.stop_recording().unwrap().to_bytes()).unwrap();
    for copy in [City::load(&city.save()).unwrap(), replay.verify().unwrap()] {
        assert!(!copy.road(road).unwrap().passable);
        assert!(copy.hash() == city.hash() && copy.hash() != hash);
    }
    city.set_passable(road, true).unwrap();
    assert!((city.hash(), city.save()) == (hash, save));
}

#[test]
fn a_later_field_of_a_def_is_recorded_with_its_command() {
    let mut city = v1_city();
    city.start_recording(1000);
    let [from, to] = [0.0, 50.0].map(|x| city.add_node(x, 0.0).unwrap());
    let street = Street::new(from, to).with_one_way(true);
    let road = city.add_road(RoadDef::new([]).with_street(street)).unwrap();
    let replay = Replay::from_bytes(&city.stop_recording().unwrap().to_bytes()).unwrap();
    assert_eq!(replay.verify().unwrap().road(road).unwrap().street, Some(street));
}

#[test]
fn a_later_event_goes_only_to_those_who_ask_and_outlasts_a_save() {
    // It had subscribed to every kind that there was.
    let mut old = City::load(V1_SAVE).unwrap();
    old.take_events();
    let mut new = old.clone();
    new.subscribe_also(&[EventKind::Removed]);
    let citizen = old.all::<CitizenId>().next().unwrap();
    let [(old_hash, unasked), (new_hash, asked)] = [old, new].map(|mut city| {
        city.remove(citizen).unwrap();
        (city.hash(), City::load(&city.save()).unwrap().take_events())
    });
    assert_eq!((old_hash, unasked), (new_hash, vec![]));
    assert!(matches!(asked[..], [Event::Removed { thing, .. }] if thing == citizen.into()));
}

#[test]
fn a_later_kind_moves_no_id_of_an_old_save() {
    let mut city = City::load(V1_SAVE).unwrap();
    // The save holds these two as bits, kind and all.
    let [Event::RequestClosed { request, target, .. }] = city.take_events()[..] else { panic!() };
    assert_eq!((Id::from(request).kind(), city.contains(target)), (Some(Kind::Request), true));
    assert!(city.all::<ServiceId>().eq([ServiceId::PARKS]));
    assert!(city.all::<TradeId>().eq([TradeId::ROADS, TradeId::PARKS]));
}

#[test]
fn an_addition_from_a_later_release_is_named_and_not_misread() {
    let save = City::new(7).save();
    // The number 16,383, as the tag of a column with one row, before the 0 that ends the columns.
    let (tag, (end, columns)) = ([255, 127], body(&save).split_last().unwrap());
    let later = sealed(&save, &[columns, &tag, &[1, 1, 0, *end]].concat());
    assert!(matches!(City::load(&later), Err(LoadError::UnknownAddition { tag: 16_383, .. })));
    assert!(matches!(Command::decode(&tag), Err(LoadError::UnknownAddition { tag: 16_383, .. })));
}

/// Every variant that an enum has today, whether or not this test has heard of it.
fn variants<T: serde::de::DeserializeOwned>() -> Vec<T> {
    let numbered = |number| {
        T::deserialize(serde::de::value::U32Deserializer::<serde::de::value::Error>::new(number))
    };
    (0..).map_while(|number| numbered(number).ok()).collect()
}

#[test]
fn every_age_sex_and_status_reads_back_as_itself() {
    let mut city = City::new(7);
    let (home, mut added) = (city.add_household(HouseholdDef::default()).unwrap(), Vec::new());
    city.start_recording(1000);
    for (age, sex) in
        variants().into_iter().flat_map(|age| variants().into_iter().map(move |sex| (age, sex)))
    {
        for (status, dead) in
            variants().into_iter().flat_map(|status| [(status, false), (status, true)])
        {
            let def = CitizenDef::new(age, sex).with_status(status).with_dead(dead);
            added.push((city.add_citizen(home, def).unwrap(), def));
        }
    }
    assert!(added.len() >= 4 * 2 * 3 * 2);
    let replay = Replay::from_bytes(&city.stop_recording().unwrap().to_bytes()).unwrap();
    for city in [City::load(&city.save()).unwrap(), replay.verify().unwrap(), city] {
        added
            .iter()
            .for_each(|&(id, def)| assert_eq!(city.citizen(id).map(CitizenDef::from), Ok(def)));
    }
}

#[test]
fn a_later_built_in_stat_takes_no_index_from_the_host() {
    assert_eq!(City::load(V1_SAVE).unwrap().find::<StatId>("noise").map(StatId::index), Some(4));
    let ticks_driving = |name| {
        let mut town = Town::still();
        assert_eq!(town.define_stat("noise").unwrap().index(), 4);
        let stat = town.define_stat(name).unwrap();
        town.define_policy(PolicyDef::new([Effect::new(stat, Mode::Relative, 1.0, 1.0)])).unwrap();
        let [home, far] = town.places([(0.0, 0.0), (12_000.0, 0.0)]);
        let park = ParkDef::new(town.garden).with_node(far).with_maintenance(0);
        town.join(home, far, 0.0);
        town.add_park(park).unwrap();
        town.add_depot(DepotDef::new(home, 1)).unwrap();
        let mut city = City::load(&town.save()).unwrap();
        city.advance(TICKS_PER_DAY);
        city.totals().ticks_driving
    };
    // 24 km at 96 km a day.
    assert_eq!(
        ["speed", "burgh.crew_speed"].map(ticks_driving),
        [TICKS_PER_DAY / 4, TICKS_PER_DAY / 8]
    );
}

#[test]
fn no_two_systems_share_a_tick() {
    assert!(systems().count() >= 9);
    for tick in 0..TICKS_PER_DAY {
        let firing = || systems().filter(|(_, schedule)| schedule.fires(tick));
        assert!(firing().count() <= 1, "{:?} on tick {tick}", firing().collect::<Vec<_>>());
    }
}
