//! Saves, rollback, settings, and a host that has its say.

use std::cell::Cell;

use burgh::*;
use burgh_lives::*;

use crate::town::*;

fn busy() -> LivesSettings {
    let mut it = LivesSettings::default();
    (it.days_per_year, it.arrivals, it.departures, it.parting) = (1.0, 0.1, 0.1, 0.1);
    it
}

#[test]
fn a_run_through_saves_rollbacks_and_a_replay_is_the_unbroken_one() {
    let (mut whole, mut broken) = (Town::of(600, &busy()), Town::of(600, &busy()));
    whole.city.start_recording(TICKS_PER_DAY);
    let (events, mut pieces) = (whole.years(8.0), Vec::new());
    while broken.city.tick() < whole.city.tick() {
        let mut city = City::load(&broken.city.save()).unwrap();
        let (lives, before) = (Lives::of(&city).unwrap(), city.snapshot());
        lives.advance(&mut city, 50_000, |_, _| {}).unwrap();
        city.restore(&before);
        let ticks = (whole.city.tick() - city.tick()).min(77_777);
        lives.advance(&mut city, ticks, |_, event| pieces.push(event)).unwrap();
        broken.city = city;
    }
    assert!(events.len() > 1000 && events == pieces);
    assert_eq!(broken.city.diff(&whole.city, 3), []);
    assert_eq!(whole.city.stop_recording().unwrap().verify().unwrap().hash(), whole.city.hash());
}

#[test]
fn the_host_can_read_the_cells_of_one_who_dies() {
    let mut town = Town::new(&quiet(|it| it.mortality = vec![1.0]));
    let ([citizen], mut willed) = (town.family([her(50.0)]), 0.0);
    let savings = town.city.define_column(ColumnDef::int(Kind::Citizen)).unwrap();
    town.city.set_number(citizen, savings, 70.0).unwrap();
    let inherit =
        |city: &City, event: LifeEvent| willed += city.number(event.citizen, savings).unwrap();
    town.lives.advance(&mut town.city, 13 * TICKS_PER_DAY, inherit).unwrap();
    assert_eq!(willed, 70.0);
}

#[test]
fn newcomers_can_be_held_and_then_placed_or_refused() {
    let mut town = Town::of(500, &quiet(|it| (it.arrivals, it.hold_newcomers) = (0.1, true)));
    let (before, hotel) = (town.census().citizens, town.city.add_node(0.0, 99.0).unwrap());
    let applied: Vec<_> =
        town.years(1.0).into_iter().filter(|it| it.kind == LifeEventKind::Applied).collect();
    assert_eq!((town.census().citizens, town.totals().arrivals), (before, 0));

    let (first, last) = (applied[0].household, applied[applied.len() - 1].household);
    town.lives.admit(&mut town.city, first, Some(hotel)).unwrap();
    town.city.remove(last).unwrap();
    let people = applied.iter().filter(|it| it.household == first).count() as u32;
    assert_eq!((town.census().citizens, town.totals().arrivals), (before + people, people.into()));
    assert_eq!(town.city.node(hotel).unwrap().people, people);
    assert!([first, last].iter().all(|&it| town.lives.admit(&mut town.city, it, None).is_err()));

    // One that is only confirmed arrives at the next visit.
    let other =
        applied.iter().map(|it| it.household).find(|it| ![first, last].contains(it)).unwrap();
    town.city.confirm(other).unwrap();
    assert!(
        town.years(0.1).iter().any(|it| (it.kind, it.household) == (LifeEventKind::Arrived, other))
    );
    assert_eq!(u64::from(town.census().citizens - before), town.totals().arrivals);
}

#[test]
fn those_whom_the_host_adds_get_the_age_that_was_foretold_and_the_dead_are_cleared_away() {
    let mut town = Town::new(&quiet(|it| it.ageing = false));
    let [home, vault] = [(); 2].map(|()| town.city.add_household(HouseholdDef::default()).unwrap());
    let [parent, teen] = [Age::Adult, Age::Teen]
        .map(|it| town.city.add_citizen(home, CitizenDef::new(it, Sex::Female)).unwrap());
    town.city.add_citizen(vault, CitizenDef::default().with_dead(true)).unwrap();
    let foretold = town.explain(teen).years;
    assert_eq!(town.years(0.1), []);
    assert!((13.0..18.0).contains(&foretold) && (town.explain(teen).years - foretold).abs() < 1e-9);
    assert!(town.explain(teen).mother == Some(parent) && !town.city.contains(vault));
}

#[test]
fn another_pace_or_a_pause_changes_no_age() {
    let mut town = Town::new(&quiet(|_| {}));
    let [citizen] = town.family([her(20.25)]);
    town.years(2.0);
    town.set(|it| it.days_per_year = 3.0);
    town.years(1.0);
    town.set(|it| it.enabled = false);
    town.years(5.0);
    town.set(|it| it.enabled = true);
    town.years(1.0);
    assert_eq!(town.explain(citizen).years, 24.25);
}

#[test]
fn with_every_part_off_nothing_happens() {
    let mut town = Town::of(2000, &LivesSettings::default());
    town.set(|it| *it = quiet(|it| it.ageing = false));
    let before = town.census();
    assert_eq!((town.years(3.0), town.census()), (Vec::new(), before));
}

#[test]
fn settings_come_back_as_given_and_bad_ones_are_refused_by_name() {
    let mut town = Town::of(50, &LivesSettings::default());
    assert_eq!(town.lives.settings(&town.city).unwrap(), LivesSettings::default());
    let mut refused = |words: &str, change: fn(&mut LivesSettings)| {
        let (mut settings, hash) = (LivesSettings::default(), town.city.hash());
        change(&mut settings);
        let error = Lives::start(&mut town.city, &settings).unwrap_err().to_string();
        assert!(error.contains(words) && town.city.hash() == hash, "{error}");
    };
    refused("`mortality` is empty", |it| it.mortality.clear());
    refused("`mortality` must be from 0 to 1, not 1.5", |it| it.mortality[3] = 1.5);
    refused("too many years in `mortality`", |it| it.mortality.resize(257, 0.0));
    refused("`fertility` must be from 0 to 20, not -1", |it| it.fertility = -1.0);
    refused("`arrivals` is not a number", |it| it.arrivals = f64::NAN);
    refused("`days_per_year` must be from 0.25", |it| it.days_per_year = 0.0);
    refused("`elderly_at` must come in that order", |it| it.elderly_at = 17);
}

#[test]
fn a_start_that_is_refused_halfway_changes_nothing() {
    let mut city = City::new(7);
    let taken = city.define_column(ColumnDef::int(None)).unwrap();
    city.set_name(taken, "lives.deaths").unwrap();
    let before = city.save();
    assert_eq!(Lives::start(&mut city, &busy()).unwrap_err().code(), "name_taken");
    assert!(city.save() == before && Lives::of(&city).is_err());
}

#[test]
fn no_player_makes_lives_panic_or_breaks_the_city() {
    for seed in 0..24 {
        let mut town = Town::of(80, &busy());
        let mut settings = town.city.settings();
        settings.crews.enabled = false;
        for turn in 0..300 {
            let (command, is_on_lives) = (
                strategies::Plan::new(seed << 32 | turn).wild_command(&town.city),
                Cell::new(false),
            );
            _ = command.with_ids(&|id| {
                is_on_lives.update(|so_far| {
                    so_far || id.try_into().is_ok_and(|it| town.lives.has_column(it))
                });
                id
            });
            // Late in the game it may write nonsense into the columns of lives. That is an error, and no worse.
            let may_spoil = turn >= 200;
            if may_spoil || !is_on_lives.get() {
                _ = town.city.apply(command);
            }
            town.city.set_settings(settings).unwrap();
            let result = town
                .lives
                .advance(&mut town.city, 3000, |_, _| {})
                .and(town.lives.census(&town.city));
            assert!(may_spoil || result.is_ok(), "seed {seed}: {result:?}");
        }
        town.city.check_invariants().unwrap();
    }
}
