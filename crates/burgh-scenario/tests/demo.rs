//! The demo town over a year, and generated cities.

use burgh::{DepotId, Kind, TICKS_PER_DAY};
use burgh_scenario::{DEMO, GENERATED, Measure, Measures, Scenario, Script};

/// The measures of each day of a year, with so many crews in each depot.
fn year(crews: u32) -> Vec<Measures> {
    let (mut city, mut script) =
        Scenario::parse_with(DEMO, &[format!("generate.crews={crews}")]).unwrap().start().unwrap();
    let day = |_| {
        script.advance(&mut city, TICKS_PER_DAY);
        script.measure(&city)
    };
    (0..365).map(day).collect()
}

fn demo_crews() -> u32 {
    let (city, _) = Scenario::parse(DEMO).unwrap().start().unwrap();
    city.depot(city.all::<DepotId>().next().unwrap()).unwrap().crews
}

#[test]
fn the_demo_town_holds_steady_for_a_year() {
    for (day, measures) in year(demo_crews()).iter().enumerate() {
        let [mean, worst, parks, coverage] =
            [Measure::MeanWear, Measure::MaxWear, Measure::ParkUpkeep, Measure::Coverage]
                .map(|it| measures.get(it));
        assert!(
            mean < 1.0 && worst < 3.0 && parks > 85.0 && coverage > 1.0,
            "day {day}: {measures:?}"
        );
    }
}

#[test]
fn the_demo_town_decays_with_a_quarter_of_its_crews() {
    assert_eq!(demo_crews() % 4, 0);
    let last = year(demo_crews() / 4)[364];
    assert!(last.get(Measure::MeanWear) > 4.0 && last.get(Measure::ParkUpkeep) < 60.0, "{last:?}");
}

#[test]
fn a_generated_city_has_the_stated_proportions_at_any_size() {
    let generate = |citizens: u32| {
        Scenario::parse_with(GENERATED, &[format!("generate.citizens={citizens}")])
            .unwrap()
            .start()
            .unwrap()
            .0
    };
    let city = generate(20_000);
    let counts = [Kind::Citizen, Kind::Household, Kind::Road, Kind::Park, Kind::Building]
        .map(|kind| city.count(kind));
    assert_eq!(counts, [20_000, 8000, 2000, 40, 40]);
    let lanes: u32 = city.roads().map(|road| city.road(road).unwrap().lanes).sum();
    assert!((11_500..12_500).contains(&lanes), "{lanes}");
    for citizens in [0, 1, 2, 9, 10, 31, 999] {
        assert_eq!(generate(citizens).count(Kind::Citizen), citizens);
    }
}

#[test]
fn how_a_run_is_cut_into_calls_and_saves_makes_no_difference() {
    for text in [DEMO, burgh_scenario::TEMPLATE] {
        let (mut whole, mut script) = Scenario::parse(text).unwrap().start().unwrap();
        let mut pieces = script.save(&whole);
        script.advance(&mut whole, 6 * TICKS_PER_DAY);
        for ticks in [1, 16_383, 0, 5 * TICKS_PER_DAY - 16_384, 1, TICKS_PER_DAY - 1] {
            let (mut city, mut script) = Script::load(&pieces).unwrap();
            script.advance(&mut city, ticks);
            pieces = script.save(&city);
        }
        assert!(pieces == script.save(&whole));
    }
}
