//! Laws of the whole city, and the faults that they once found.

use std::collections::{BTreeMap, HashSet};

use burgh::strategies::{Plan, city, command, lane_type, park_type, plan};
use burgh::*;
use burgh_num::strategies::seeded;
use burgh_tests::soak::ask_everything;
use burgh_tests::town::Town;
use proptest::collection::vec;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn advancing_is_so_many_steps(mut city in city(), ticks in 0..20_000_u64) {
        city.subscribe(EventKind::ALL);
        let mut stepped = city.clone();
        city.advance(ticks);
        (0..ticks).for_each(|_| stepped.step());
        prop_assert_eq!(city.diff(&stepped, 3), []);
        prop_assert_eq!(city.take_events(), stepped.take_events());
    }

    #[test]
    fn a_refused_command_changes_nothing(mut city in city(), plans in vec(plan(), 200)) {
        city.subscribe(EventKind::ALL);
        for plan in plans {
            let (command, before) = (plan.wild_command(&city), (city.hash(), city.save()));
            if city.apply(command.clone()).is_err() {
                prop_assert!(before == (city.hash(), city.save()), "{command:?}");
            }
        }
        prop_assert_eq!(city.check_invariants(), Ok(()));
    }

    #[test]
    fn what_changes_an_answer_changes_the_hash(mut city in city(), plans in vec(plan(), 20)) {
        // What only explains the past is not hashed.
        let is_history = |answer: &String| answer.contains("last_mended") || answer.contains("Ledger");
        let ask_everything = |city: &City| Vec::from_iter(ask_everything(city).into_iter().filter(|it| !is_history(it)));
        for plan in plans {
            let (command, hash, answers) = (plan.command(&city), city.hash(), ask_everything(&city));
            _ = city.apply(command.clone());
            prop_assert!(city.hash() != hash || ask_everything(&city) == answers, "{command:?}");
        }
    }

    #[test]
    fn a_command_gives_a_clone_the_same_answer(
        (mut city, command) in city().prop_flat_map(|city| (Just(city.clone()), command(&city))),
    ) {
        let mut clone = city.clone();
        prop_assert_eq!(city.apply(command.clone()), clone.apply(command));
        prop_assert_eq!(city.hash(), clone.hash());
    }

    #[test]
    fn drawn_types_are_accepted(lane in lane_type(), park in park_type()) {
        let mut city = City::new(7);
        prop_assert!(city.define_lane_type(lane).is_ok() && city.define_park_type(park).is_ok());
    }

    /// Each visit leaves a mark: a step of wear, a point of decay, a payment or a seeker.
    #[test]
    fn all_that_lasts_a_day_gets_its_visits_under_churn(start in 0..TICKS_PER_DAY, churn in vec(0..1000_usize, 512)) {
        let mut town = Town::with(|settings| {
            (settings.wealth_support.enabled, settings.wealth_support.minimum) = (true, 1);
            settings.partner_search.rate = 1.0;
        });
        town.advance(start);
        let add = |town: &mut Town| {
            let (road, park) = (town.two_lanes(0.0), ParkDef::new(town.garden));
            let (home, members) = town.family(HouseholdDef::default(), &[(Age::Adult, Sex::Male)]);
            (town.add_road(road).unwrap(), town.add_park(park).unwrap(), home, members[0])
        };
        let mut all: Vec<_> = (0..80).map(|_| add(&mut town)).collect();
        let mut passing: Vec<_> = (0..40).map(|place| all.remove(place)).collect();

        let mut visits = BTreeMap::<Id, u32>::new();
        for choice in churn {
            if choice % 2 == 0 || passing.is_empty() {
                passing.push(add(&mut town));
            } else {
                let (road, park, home, _) = passing.swap_remove(choice / 2 % passing.len());
                [road.into(), park.into(), home.into()].into_iter().try_for_each(|id: Id| town.remove(id))?;
            }
            town.advance(TICKS_PER_DAY / 512);
            for event in town.take_events() {
                if let Event::SupportPaid { household, .. } = event {
                    *visits.entry(household.into()).or_default() += 1;
                    town.set_money(&[Money::new(household, 0)])?;
                }
            }
            for seeker in town.take_seekers(SeekerQuery::first(u32::MAX))? {
                *visits.entry(seeker.citizen.into()).or_default() += 1;
            }
        }
        for (road, park, home, citizen) in all {
            prop_assert_eq!((town.road(road)?.start_wear, town.park(park)?.maintenance), (0.5, 4000 - 400));
            prop_assert_eq!((visits[&home.into()], visits[&citizen.into()]), (32, 4));
        }
    }
}

#[test]
fn plans_give_every_kind_of_command_and_each_is_accepted_at_times() {
    let (mut accepted, mut city) = (HashSet::new(), City::new(7));
    for seed in 0..8000 {
        let command = Plan::new(seed).command(&city);
        let kind = std::mem::discriminant(&command);
        accepted.extend(city.apply(command).ok().map(|_| kind));
        city.advance(100);
    }
    assert_eq!(accepted.len(), 90);
}

#[test]
fn a_crew_moves_evenly_along_its_road() {
    let mut town = Town::default();
    let (nodes, roads) = town.row(5000.0, 3);
    town.wear(roads[2], 5.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    let (crew, mut last, mut farthest) = (town.all::<CrewId>().next().unwrap(), 0.0, 0.0_f64);
    for _ in 0..TICKS_PER_DAY / 8 {
        town.step();
        let position = town.crew(crew).unwrap().position.unwrap();
        // At 96 km a day, a tick is 37 cm.
        assert!(
            position.y == 5000.0 && (position.x - last).abs() < 0.4,
            "{position:?} after {last}"
        );
        (last, farthest) = (position.x, farthest.max(position.x));
    }
    assert_eq!((farthest, last), (300.0, 0.0));
}

#[test]
fn a_district_policy_that_changes_nothing_is_not_announced() {
    let mut town = Town::default();
    let quiet = town.define_option("quiet").unwrap();
    let nothing = Effect::new(StatId::WEAR_RATE, Mode::Absolute, 0.0, 0.0);
    let policy = town.define_policy(PolicyDef::new([nothing]).with_options(&[quiet])).unwrap();
    town.advance(256);
    town.set_policy(policy, PolicySwitch::on().with_district(DistrictId::DEFAULT)).unwrap();
    town.advance(256);
    assert_eq!(town.take_events(), [Event::ModifiersChanged { tick: 0 }]);
}

#[test]
fn a_signature_building_gives_hi_however_wide_the_range() {
    let mut town = Town::default();
    let effects = [Effect::new(StatId::REPAIR_RATE, Mode::Absolute, -1e9, 1e9); 2];
    let tower = town.define_building_type(BuildingTypeDef::new(effects)).unwrap();
    town.add_building(BuildingDef::new(tower).with_signature(true)).unwrap();
    town.step();
    assert_eq!(town.modifier(StatId::REPAIR_RATE).unwrap().absolute, 2e9);
}
