//! What becomes of single people and their households.

use std::collections::BTreeMap;

use burgh::*;
use burgh_lives::LifeEventKind::*;
use burgh_lives::*;

use crate::town::*;

#[test]
fn a_child_passes_through_every_stage_and_a_school_fills_and_empties() {
    let mut town = Town::new(&quiet(|_| {}));
    let node = town.city.add_node(0.0, 0.0).unwrap();
    let school = ServiceDef::default().with_demand(Demand::default().with_teen(1.0));
    let school = town.city.define_service(school).unwrap();
    let [_, child] = town.add(HouseholdDef::default().with_node(node), [her(70.0), him(12.5)]);
    for (years, stage, pupils) in [
        (0.4, Age::Child, 0.0),
        (0.2, Age::Teen, 1.0),
        (5.0, Age::Adult, 0.0),
        (47.0, Age::Elderly, 0.0),
    ] {
        town.years(years);
        assert_eq!(
            (town.city.citizen(child).unwrap().age, town.city.demand_at(node, school)),
            (stage, Ok(pupils))
        );
    }
}

#[test]
fn the_dead_leave_so_a_widow_seeks_again_and_an_empty_household_goes() {
    let mut town = Town::new(&quiet(|it| it.mortality = [vec![0.0; 60], vec![1.0]].concat()));
    let ([widow, _], [alone]) = (town.family([her(50.0), him(60.0)]), town.family([him(60.0)]));
    let emptied = town.home(alone);
    town.years(4.0);
    assert!(town.city.citizen(widow).unwrap().seeking && !town.city.contains(emptied));
    assert_eq!((town.totals().deaths, town.city.count(Kind::Citizen)), (2, 1));
}

#[test]
fn orphans_go_to_their_kin_before_strangers_and_grow_up() {
    let mut town = Town::new(&quiet(|it| (it.leaving_home, it.fertility) = (1.0, 20.0)));
    let [grandmother, daughter] = town.family([her(50.0), her(17.9)]);
    town.family([him(20.0)]);
    while town.totals().births == 0 {
        assert!(town.lives.year(&town.city).unwrap() < 20.0);
        town.years(0.1);
    }
    town.set(|it| it.fertility = 0.0);
    town.many(50, HouseholdDef::default(), [her(40.0), him(40.0)]);
    let [mother, father, child] =
        town.city.members(town.home(daughter)).unwrap().collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    [mother, father].iter().for_each(|&it| town.city.set_dead(it, true).unwrap());

    let events = town.years(0.1);
    assert_eq!(events.iter().map(|it| it.kind).collect::<Vec<_>>(), [Died, TakenIn, Died]);
    assert_eq!(town.home(child), town.home(grandmother));
    town.years(30.0);
    assert_ne!(town.home(child), town.home(grandmother));
}

#[test]
fn with_no_kin_strangers_take_children_in_unless_fostering_is_off() {
    for fostering in [true, false] {
        let mut town = Town::new(&quiet(|it| it.fostering = fostering));
        let ([stranger], [parent, child]) =
            (town.family([her(40.0)]), town.family([her(30.0), him(3.0)]));
        town.city.remove(parent).unwrap();
        town.years(1.1);
        assert_eq!(town.home(child) == town.home(stranger), fostering);
    }
}

#[test]
fn those_who_leave_home_or_part_take_their_share_and_a_mother_her_children() {
    let mut town = Town::new(&quiet(|it| it.leaving_home = 1.0)).without_matching();
    let def = HouseholdDef::default().with_money(1200).with_goods(400);
    let [mother, father, son, baby] = town.add(def, [her(45.0), him(45.0), him(20.0), her(0.0)]);
    let wealth = |town: &Town, it| {
        town.city.household(town.home(it)).map(|it| (it.money, it.goods)).unwrap()
    };
    town.years(6.0);
    assert_eq!([son, father].map(|it| wealth(&town, it)), [(300, 100), (900, 300)]);
    town.set(|it| it.parting = 1.0);
    town.years(8.0);
    assert_eq!([mother, father].map(|it| wealth(&town, it)), [(450, 150); 2]);
    assert_eq!(town.home(baby), town.home(mother));
}

#[test]
fn in_a_closed_village_close_kin_never_pair_unless_that_is_allowed() {
    for kin_apart in [true, false] {
        let mut settings = LivesSettings::default();
        (settings.arrivals, settings.departures, settings.parting) = (0.0, 0.0, 0.1);
        (settings.fertility, settings.kin_apart) = (3.0, kin_apart);
        let (mut town, mut parents) = (Town::of(24, &settings), BTreeMap::<_, Vec<_>>::new());
        let (mut couples, mut of_kin) = (0, 0);
        town.city.subscribe(&[EventKind::CoupleFormed]);
        for _ in 0..130 {
            for citizen in town.city.all() {
                let life = town.explain(citizen);
                parents
                    .entry(citizen)
                    .or_insert(life.mother.into_iter().chain(life.father).collect());
            }
            town.years(1.0);
            let of = |it| parents.get(&it).cloned().unwrap_or_default();
            let are_kin = |one, other| {
                let elders: Vec<_> =
                    of(one).into_iter().flat_map(|it| [vec![it], of(it)].concat()).collect();
                elders.contains(&other) || of(one).iter().any(|it| of(other).contains(it))
            };
            for event in town.city.take_events() {
                let Event::CoupleFormed { first, second, .. } = event else { continue };
                couples += 1;
                of_kin += u32::from(are_kin(first, second) || are_kin(second, first));
            }
        }
        assert!(couples > 100 && (of_kin == 0) == kin_apart, "{of_kin} of {couples}");
    }
}

#[test]
fn orphans_of_one_household_do_not_pair_either() {
    let mut town = Town::new(&quiet(|it| it.leaving_home = 1.0));
    town.family([her(16.0), him(17.0), her(15.0), him(14.0)]);
    town.years(40.0);
    assert_eq!((town.city.count(Kind::Household), town.city.totals().couples), (4, 0));
}

#[test]
fn a_citizens_chances_are_explained() {
    let mut town = Town::new(&LivesSettings::default());
    let [mother, father, son] = town.family([her(40.5), him(41.0), him(19.0)]);
    let (of_mother, of_son) = (town.explain(mother), town.explain(son));
    assert_eq!((of_mother.years, of_mother.partner, of_mother.parting), (40.5, Some(father), 0.01));
    // The death rate at 40.5 is 0.0004 + 0.00003 × 45.
    assert!((of_mother.dying.value - 0.00175).abs() < 1e-5 && of_mother.birth.value > 0.0);
    assert_eq!((of_son.mother, of_son.father, of_son.partner), (Some(mother), Some(father), None));
    assert_eq!((of_son.leaving_home, of_son.birth.value, of_son.departure.value), (0.3, 0.0, 0.02));
}

#[test]
fn a_parent_and_a_grown_child_are_no_couple() {
    let mut town = Town::new(&quiet(|it| it.fertility = 20.0));
    let ([mother, son], [daughter, _]) =
        (town.family([her(37.0), him(18.0)]), town.family([her(20.0), him(50.0)]));
    assert_eq!(
        (town.explain(son).mother, town.explain(son).partner, town.explain(daughter).partner),
        (Some(mother), None, None)
    );
    town.years(5.0);
    assert_eq!(town.totals().births, 0);
}

#[test]
fn one_whom_the_host_moves_in_with_another_is_their_partner_within_a_year_unless_they_are_kin() {
    for are_kin in [false, true] {
        let mut town = Town::new(&quiet(|_| {})).without_matching();
        let ([mother, daughter], [man]) =
            (town.family([her(55.0), her(25.0)]), town.family([him(27.0)]));
        town.lives.set_parents(&mut town.city, man, are_kin.then_some(mother), None).unwrap();
        town.city.move_citizen(daughter, town.home(man)).unwrap();
        town.years(1.1);
        assert_eq!(town.explain(daughter).partner, (!are_kin).then_some(man));
    }
}

#[test]
fn a_stat_can_add_to_a_chance_of_0_unless_the_whole_table_is_0() {
    for (table, chance) in [(vec![0.0, 0.01], 0.25), (vec![0.0], 0.0)] {
        let mut town = Town::new(&quiet(|it| it.mortality = table));
        let ([baby], stat) = (town.family([her(0.0)]), town.city.find("mortality").unwrap());
        town.city
            .define_policy(PolicyDef::new([Effect::new(stat, Mode::Absolute, 0.25, 0.25)]))
            .unwrap();
        town.city.catch_up().unwrap();
        assert_eq!(town.explain(baby).dying.value, chance);
    }
}
