//! The laws of life tables, of births and of a steady population.

use burgh_demography::strategies::{chance, chances};
use burgh_demography::*;
use burgh_num::Dice;
use burgh_num::strategies::seeded;
use proptest::prelude::*;

#[test]
fn only_a_list_of_chances_is_a_table() {
    for bad in [&[][..], &[-0.1], &[0.1, 1.1], &[f64::NAN], &[0.1; MOST_YEARS + 1]] {
        assert_eq!(LifeTable::new(bad), None);
    }
}

#[test]
fn life_expectancy_is_what_the_textbook_gives() {
    let expectancy = |chances| LifeTable::new(chances).unwrap().life_expectancy();
    assert_eq!(expectancy(&[0.0, 0.0, 1.0]), 2.5);
    // With one chance q for every year, it is 1/q − 1/2.
    assert!((expectancy(&[0.1]) - 9.5).abs() < 1e-12);
    assert_eq!((expectancy(&[0.5, 0.0]), expectancy(&[1.0, 0.0])), (f64::INFINITY, 0.5));
}

#[test]
fn the_formula_gives_the_table_of_its_death_rate() {
    let rate = |age: f64| 0.0004 + 0.00003 * (0.094 * age).exp();
    let days = (0..120 * 365).scan(1.0, |alive, day| {
        *alive *= 1.0 - rate(f64::from(day) / 365.0) / 365.0;
        Some(*alive / 365.0)
    });
    let (by_days, table): (f64, Vec<_>) = (days.sum(), (0..120).map(gompertz_makeham).collect());
    assert!((LifeTable::new(&table).unwrap().life_expectancy() - by_days).abs() < 0.02);
    assert_eq!(by_days.round(), 78.0);
}

#[test]
fn the_shares_of_births_add_up_to_one() {
    for adult in [1, 18, 60] {
        let share = |year| share_of_births(year, adult);
        assert!(((0..200).map(share).sum::<f64>() - 1.0).abs() < 1e-12);
        assert!((0..200).all(|year| (share(year) > 0.0) == (adult..adult + 26).contains(&year)));
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_visits_of_a_year_give_its_chance(chance in chance(), step in 0.002..0.2, phase in 0.0..1.0) {
        let parts = (0..).map(|visit| (phase + f64::from(visit)) * step).take_while(|&part| part < 1.0);
        let (mut alive, mut years, worst) = (1.0, 0.0, Window::worst(step));
        for window in parts.map(|part| Window::around(part, step)) {
            prop_assert_eq!(window.is_first(), years == 0.0);
            prop_assert!(window.dying(chance) <= worst.dying(chance) + 1e-12 && window.years() <= worst.years());
            (alive, years) = (alive * (1.0 - window.dying(chance)), years + window.years());
        }
        prop_assert!((alive - (1.0 - chance)).abs() < 1e-9 && (years - 1.0).abs() < 1e-9);
    }

    #[test]
    fn an_age_lies_in_its_range_and_rises_with_its_share(chances in chances(), from in 0..300_usize, years in 1..90_usize, low in 0.0..1.0, high in 0.0..1.0) {
        let steady = SteadyPopulation::new(LifeTable::new(&chances).unwrap(), 18);
        let [low, high] = [f64::min(low, high), f64::max(low, high)].map(|it| steady.age(from..from + years, it));
        prop_assert!(from as f64 <= low && low <= high && high < (from + years) as f64);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn families_have_the_ages_of_those_who_survive(chances in chances(), adult in 1..25_usize, seed: u64) {
        const PEOPLE: usize = 20_000;
        let (steady, mut rolls) = (SteadyPopulation::new(LifeTable::new(&chances).unwrap(), adult), 0..);
        let mut roll = || f64::from(Dice::new(seed, 0, 0).roll(rolls.next().unwrap())) / 2f64.powi(32);
        let ages: Vec<_> = std::iter::repeat_with(|| steady.family(&mut roll)).flatten().take(PEOPLE).collect();

        let (mut alive, mut lived) = (1.0, Vec::new());
        for year in 0..if chances.ends_with(&[0.0]) { 100 } else { 256 } {
            let dying = alive * chances[year.min(chances.len() - 1)];
            lived.push(alive - dying / 2.0);
            alive -= dying;
        }
        for age in [1, 3, 10, 18, 30, 50, 70, 85] {
            let expected = lived[..age].iter().sum::<f64>() / lived.iter().sum::<f64>();
            let found = ages.iter().filter(|it| it.years < age as f64).count() as f64 / PEOPLE as f64;
            prop_assert!((found - expected).abs() < 0.018, "{found} are under {age}, and not {expected}");
        }
    }
}
