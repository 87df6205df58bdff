//! Large numbers of lives, held against what demography says of them.

use burgh::*;
use burgh_lives::*;

use crate::town::*;

#[test]
fn a_cohort_survives_as_its_table_says_at_any_pace() {
    const BORN: f64 = 6000.0;
    let table = [0.2, 0.0, 0.05, 0.5, 0.1, 1.0];
    for days_per_year in [0.3, 1.0, 12.0, 50.0] {
        let mut town = Town::new(&quiet(|it| {
            (it.mortality, it.days_per_year) = (table.into(), days_per_year)
        }));
        town.many(BORN as usize, HouseholdDef::default(), [her(0.0)]);
        let (deaths, mut alive, mut expectancy) = (town.years(6.0), 1.0, 0.0);
        for (year, chance) in table.into_iter().enumerate() {
            assert_about(
                deaths.iter().filter(|it| it.years as usize == year).count(),
                BORN * alive * chance,
            );
            expectancy += alive * (1.0 - chance / 2.0);
            alive *= 1.0 - chance;
        }
        assert_eq!((deaths.len(), town.city.count(Kind::Household)), (BORN as usize, 0));
        let mean = deaths.iter().map(|it| it.years).sum::<f64>() / BORN;
        assert!(
            (mean - expectancy).abs() < 0.09,
            "{mean} at {days_per_year} days, not {expectancy}"
        );
    }
}

#[test]
fn under_the_default_table_people_die_at_78_on_average() {
    let usual = LivesSettings::default();
    let mut town =
        Town::new(&quiet(|it| (it.mortality, it.days_per_year) = (usual.mortality, 1.0)));
    town.many(4000, HouseholdDef::default(), [him(0.0)]);
    let deaths = town.years(125.0).into_iter().filter(|it| it.kind == LifeEventKind::Died);
    let ages: Vec<_> = deaths.map(|it| it.years).collect();
    assert_eq!(ages.len(), 4000);
    // Ages at death spread by about 16 years, so their mean does by a quarter of one.
    assert!((ages.iter().sum::<f64>() / 4000.0 - 78.0).abs() < 1.2);
}

#[test]
fn a_woman_has_as_many_births_as_fertility_says_though_some_women_have_no_partner() {
    for (couples, singles, adult) in [(2000, 0, 18), (1400, 600, 18), (2000, 0, 30)] {
        let settings =
            quiet(|it| (it.fertility, it.days_per_year, it.adult_at) = (3.0, 2.0, adult));
        let mut town = Town::new(&settings).without_matching();
        town.many(
            couples,
            HouseholdDef::default(),
            [her(adult.into()), him(f64::from(adult) + 2.0)],
        );
        town.many(singles, HouseholdDef::default(), [her(adult.into())]);
        for _ in 0..27 {
            // Their daughters are not to count.
            for event in town.years(1.0).into_iter().filter(|it| it.kind == LifeEventKind::Born) {
                assert!(town.explain(event.citizen).father.is_some());
                town.city.remove(event.citizen).unwrap();
            }
        }
        assert_about(town.totals().births, 2000.0 * 3.0);
    }
}

#[test]
fn a_town_with_the_defaults_lasts_a_century_with_no_wave_and_everybody_accounted_for() {
    let mut town = Town::of(10_000, &LivesSettings::default());
    let (start, mut deaths) = (u64::from(town.census().citizens), Vec::new());
    for _ in 0..10 {
        let before = town.totals();
        let (events, now) = (town.years(10.0), town.totals());
        let heard = [
            LifeEventKind::Born,
            LifeEventKind::Died,
            LifeEventKind::Arrived,
            LifeEventKind::Departed,
        ]
        .map(|kind| events.iter().filter(|it| it.kind == kind).count() as u64);
        let counted = |it: LivesTotals| [it.births, it.deaths, it.arrivals, it.departures];
        assert_eq!(std::array::from_fn(|kind| counted(before)[kind] + heard[kind]), counted(now));
        let living = start + now.births + now.arrivals - now.deaths - now.departures;
        assert_eq!(
            [town.census().citizens, town.city.count(Kind::Citizen)].map(u64::from),
            [living; 2]
        );
        assert!((9000..11_500).contains(&living), "{living}");
        deaths.push(heard[1] as f64);

        for household in town.city.all() {
            let mut members =
                town.city.members(household).unwrap().map(|it| town.explain(it).years);
            assert!(members.any(|years| years >= 18.0), "{household} has no adult");
        }
    }
    let [least, most] =
        [f64::min, f64::max].map(|pick| deaths.iter().copied().reduce(pick).unwrap());
    assert!(most < 1.6 * least, "{deaths:?}");
    let emptied = town.city.nodes().filter(|&it| town.city.node(it).unwrap().people < 10).count();
    assert!(emptied < 8, "{emptied} of 400 nodes have lost most of their people");
    town.city.check_invariants().unwrap();
}

#[test]
fn arrivals_and_departures_are_their_share_of_the_population_and_newcomers_differ() {
    let usual = LivesSettings::default();
    let mut town = Town::of(20_000, &usual);
    town.set(|it| (it.ageing, it.fertility, it.arrivals, it.departures) = (false, 0.0, 0.2, 0.2));
    let events = town.years(1.0);
    let LivesTotals { arrivals, departures, .. } = town.totals();
    // People come and go in households, which about doubles the spread.
    assert!(
        [arrivals, departures].iter().all(|it| (3500..4500).contains(it)),
        "{arrivals}, {departures}"
    );
    let newcomers = || events.iter().filter(|it| it.kind == LifeEventKind::Arrived);
    for decade in 0..9 {
        let share = newcomers().filter(|it| it.years as u32 / 10 == decade).count() as f64
            / arrivals as f64;
        assert!((0.03..0.16).contains(&share), "{share} of them are in decade {decade}");
    }
}

#[test]
fn people_with_no_age_get_one_of_a_steady_population_that_fits_their_stage() {
    let mut city = City::new(7);
    for _ in 0..2000 {
        let household = city.add_household(HouseholdDef::default()).unwrap();
        for stage in [Age::Adult, Age::Adult, Age::Child] {
            city.add_citizen(household, CitizenDef::new(stage, Sex::Female)).unwrap();
        }
    }
    // Half of the adults die at 40.
    let table = [vec![0.0; 40], vec![0.5, 0.0]].concat();
    let lives = Lives::start(&mut city, &quiet(|it| it.mortality = table)).unwrap();
    let census = lives.census(&city).unwrap();
    let between = |from: usize, to: usize| census.female[from..to].iter().sum::<u32>();
    assert_eq!([between(0, 13), between(13, 18), between(18, 65)], [2000, 0, 4000]);
    assert_about(between(18, 40), 4000.0 * 22.0 / (22.0 + 0.75 + 12.0));
    let early = city.all().filter(|&it| lives.years(&city, it).unwrap().fract() < 0.25);
    assert_about(early.count(), 1500.0);
}

#[test]
fn a_local_stat_scales_deaths_births_and_departures_where_it_holds() {
    let kinds = [LifeEventKind::Died, LifeEventKind::Born, LifeEventKind::Departed];
    // A woman of 30 has 7.2% of her births in that year.
    for ((stat, kind), usual) in
        STATS.into_iter().zip(kinds).zip([4000.0 * 0.01, 2000.0 * 0.072 * 0.5, 2000.0 * 0.01])
    {
        let mut town = Town::new(&quiet(|it| match kind {
            LifeEventKind::Died => it.mortality = vec![0.01],
            LifeEventKind::Born => it.fertility = 0.5,
            _ => it.departures = 0.01,
        }))
        .without_matching();
        let (city, nodes) = (&mut town.city, [0.0, 1.0]);
        let [plain, marked] = nodes.map(|x| city.add_node(x, 0.0).unwrap());
        let mark = city.define_column(ColumnDef::int(Kind::Node)).unwrap();
        city.set_number(marked, mark, 1.0).unwrap();
        city.define_rule(RuleDef::new(
            mark,
            &[[0.0, 0.0], [1.0, 9.0]],
            city.find(stat).unwrap(),
            Mode::Relative,
        ))
        .unwrap();
        for node in [plain, marked] {
            town.many(2000, HouseholdDef::default().with_node(node), [her(30.0), him(30.0)]);
        }
        let life = town.explain(town.city.all().nth(4000).unwrap());
        let odds =
            [life.dying, life.birth, life.departure].into_iter().find(|it| it.usual > 0.0).unwrap();
        assert!((odds.value / odds.usual - 10.0).abs() < 1e-9);

        let events = town.years(1.0).into_iter().filter(|it| it.kind == kind);
        let per_household = if kind == LifeEventKind::Departed { 2 } else { 1 };
        let (here, there): (Vec<_>, Vec<_>) = events.partition(|it| it.household.index() < 2000);
        assert_about(here.len() / per_household, usual);
        assert_about(there.len() / per_household, 10.0 * usual);
    }
}
