//! Street networks that are not tidy grids, and the measures of them.

use burgh::ParkId;
use burgh_scenario::Measure::*;

use crate::{Town, assert_near, highest, map, road};

const TAR: &str = "type = 'tar', count = 2";
const ONE_CREW: &str = "crews = {}\ndepot = [{ name = 'yard', node = 'a' }]\n";

#[test]
fn one_crew_does_adjacent_streets_in_one_trip() {
    let names: Vec<_> = (0..=8).map(|step| format!("n{step}")).collect();
    let mut nodes: Vec<_> =
        (0..).zip(&names).map(|(step, name)| (name.as_str(), 15_000 + 25 * step, 0)).collect();
    nodes.push(("a", 0, 0));
    let streets =
        names.windows(2).map(|ends| road(&ends[0], &ends[1], "type = 'still', wear = 1.2", ""));
    let text = map(&nodes)
        + ONE_CREW
        + &road("a", "n0", "type = 'still'", "")
        + &streets.collect::<String>();
    let town = Town::with(&text, &["depot.yard.crews=8"]).after(1.0);
    assert_eq!(town.get(MaxWear), 0.0);
    assert!((30.0..31.0).contains(&town.get(CrewKm)), "{}", town.get(CrewKm));
}

#[test]
fn small_sheds_do_not_keep_a_large_depot_from_a_large_job() {
    let text = map(&[("a", 0, 0), ("b", 12_000, 0), ("c", 0, 100)])
        + "crews = {}\ndepot = [{ node = 'a' }, { node = 'b' }, { node = 'c', crews = 20 }]"
        + &road("a", "b", "type = 'tar', count = 6", "traffic = 40")
        + &road("a", "c", TAR, "native = true");
    assert!(highest(&Town::new(&text).daily(25, PeakWear)) < 3.0);
}

#[test]
fn a_far_depot_leaves_a_job_to_the_crew_that_will_be_there_sooner() {
    let worn = "type = 'tar', count = 2, wear = 9";
    let text = map(&[("a", 0, 0), ("b", 100, 0), ("c", 0, 100), ("far", 90_000, 0)])
        + "crews = {}\ndepot = [{ node = 'a' }, { node = 'far' }]"
        + &[
            road("a", "b", worn, ""),
            road("a", "c", worn, ""),
            road("a", "far", TAR, "native = true"),
        ]
        .concat();
    let town = Town::new(&text).after(0.25);
    assert!(town.get(MaxWear) < 0.2 && town.get(CrewKm) < 1.0, "{}", town.state());
}

#[test]
fn a_crew_takes_the_short_way_home() {
    let worn = |wear| format!("type = 'still', wear = {wear}");
    let text = map(&[("a", 0, 0), ("b", 0, 4000), ("c", 100, 4000), ("d", 100, 0)])
        + ONE_CREW
        + &[("a", "b", 1.3), ("b", "c", 1.2), ("c", "d", 1.1), ("d", "a", 0.0)]
            .map(|(from, to, wear)| road(from, to, &worn(wear), ""))
            .concat();
    let mut town = Town::new(&text);
    let driven = town.daily(2, CrewKm);
    assert!((driven[0] - 8.2).abs() < 0.01 && driven[1] == 0.0, "{driven:?}");
    assert_eq!(town.get(MaxWear), 0.0);
}

#[test]
fn a_loop_is_kept_up() {
    let text = map(&[("a", 0, 0)]) + ONE_CREW + &road("a", "a", TAR, "length = 200");
    assert!(highest(&Town::new(&text).daily(10, PeakWear)) < 1.3);
}

#[test]
fn what_no_depot_can_reach_and_leave_is_named_marked_and_counted() {
    let text = map(&[("a", 0, 0), ("b", 1000, 0), ("c", 0, 50), ("d", 20, 50), ("e", 1000, 500)])
        + ONE_CREW
        + "park_type.lawn.pool = 1000\npark = [{ name = 'near', type = 'lawn', node = 'b' }, { name = 'isle', type = 'lawn', node = 'c' }]"
        + &[
            road("a", "b", TAR, ""),
            road("c", "d", TAR, ""),
            road("b", "e", TAR, "one_way = true"),
        ]
        .concat();
    let town = Town::new(&text);
    let warnings = [
        "no depot can reach 1 park and get back: `isle`",
        "no depot can reach 2 roads and get back: `c-d`, `b-e`",
    ];
    assert_eq!(town.script.findings(&town.city).warnings(), warnings);

    let town = town.after(5.0);
    let state = town.state();
    assert_eq!(
        ["a-b", "c-d", "b-e"].map(|name| &state["roads"][name]["reachable"]),
        [true, false, false]
    );
    assert_eq!(["near", "isle"].map(|name| &state["parks"][name]["reachable"]), [true, false]);
    assert_eq!(town.get(Unreachable), 3.0);
}

#[test]
fn a_depot_keeps_to_its_districts() {
    let text = map(&[("a", 0, 0), ("b", 100, 0), ("c", 200, 0)])
        + ONE_CREW
        + "district.east = {}"
        + &[road("a", "b", TAR, ""), road("b", "c", TAR, "district = 'east'")].concat();
    let state = Town::with(&text, &["depot.yard.districts=['east']"]).after(8.0).state();
    assert_near(&state["roads"]["a-b"]["lanes"][0], 4.0);
    assert!(state["roads"]["b-c"]["lanes"][0].as_f64() < Some(1.3));
}

#[test]
fn wear_by_length_weighs_each_metre_of_lane() {
    let text = map(&[("a", 0, 0), ("b", 900, 0), ("c", 1000, 0)])
        + &road("a", "b", "type = 'still', wear = 10", "")
        + &road("b", "c", "type = 'still', count = 2, span = [0.5, 1]", "")
        + &road("a", "c", TAR, "native = true");
    let town = Town::new(&text).after(1.0);
    assert_eq!([MeanWear, WearByLength].map(|it| town.get(it)), [5.0, 9.0]);
}

#[test]
fn peak_wear_shows_a_road_that_is_worn_out_and_mended_within_the_day() {
    let text =
        map(&[("a", 0, 0), ("b", 100, 0)]) + ONE_CREW + &road("a", "b", TAR, "traffic = 20000");
    let mut town = Town::new(&text);
    assert_eq!(town.daily(3, PeakWear), [10.0; 3]);
    assert!(town.get(MaxWear) < 1.0);
}

#[test]
fn findings_give_the_least_crews_of_each_trade() {
    let text = map(&[("a", 0, 0), ("b", 30_000, 0)])
        + ONE_CREW
        + "trade.masons = {}
        policy.salt.effects = [{ stat = 'wear_rate', mode = 'relative', value = 1 }]
        building_type.hall.upkeep = { trade = 'masons', pool = 9000, decay = 3000 }
        building = [{ type = 'hall', node = 'a', maintained = false }, { type = 'hall', node = 'a' }]"
        + &road("a", "b", TAR, "traffic = 10");
    let town = Town::new(&text);
    let findings = town.script.findings(&town.city);
    // 2 lanes × 300 × (0.5 + 10 × 0.01) × 2, and 3,000 points ÷ 100; a crew does 240.
    let fleets = [
        "roads: at least 3 crews (3.00 before any driving) for 720.0 work a day; its depots have 1",
        "masons: at least 1 crew (0.12 before any driving) for 30.0 work a day; its depots have 0",
        "all the work: at least 4 crews (3.12 before any driving) for 750.0 work a day; its depots have 1",
    ];
    assert_eq!(findings.fleets(), fleets);
    assert_eq!(findings.warnings()[0], "the trade `roads` needs at least 3 crews, and has 1");
}

#[test]
fn findings_warn_of_a_budget_that_wages_use_up() {
    let warns = |budget| {
        let town = map(&[("a", 0, 0), ("b", 100, 0)]) + ONE_CREW + &road("a", "b", TAR, "");
        let town = Town::new(&format!("budget.upkeep = {budget}\n{town}"));
        town.script.findings(&town.city).warnings().iter().any(|it| it.contains("wages of 100"))
    };
    assert_eq!([99, 100, 101].map(warns), [true, true, false]);
}

#[test]
fn parks_with_real_ranges_cover_a_city_on_its_first_day() {
    let text = "coverage = {}\ngenerate.citizens = 60000\npartner_search.enabled = false
        parks.renter_decay = 0
        park_type.large = { pool = 30000, decay = 0, coverage = { range = 10000, capacity = 15000, magnitude = 1 } }";
    let mut town = Town::new(text).after(1.0);
    let in_force = town.get(Coverage);
    town.city.catch_up().unwrap();
    assert!(in_force > 1.0 && in_force == town.get(Coverage), "{in_force}");
}

#[test]
fn thousands_of_parks_on_a_few_nodes_are_all_kept_up() {
    let mut town = Town::new(
        "parks = { base_decay = 256, renter_decay = 256 }\ngenerate = { citizens = 100, parks = 5000, depots = 1, crews = 500 }",
    );
    // A quarter of them decay twice as fast as the rest.
    for park in town.city.all::<ParkId>().collect::<Vec<_>>() {
        town.city.set_renters(park, town.city.park(park).unwrap().renters / 3).unwrap();
    }
    let town = town.after(2.0);
    // A request is left to the crews that are out for a day at most, so the mean age is under half.
    assert!(
        town.get(ParkUpkeep) > 93.0 && town.get(WaitingDays) < 0.5,
        "{:?}",
        town.script.measure(&town.city)
    );
}
