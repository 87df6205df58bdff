//! Services, trades, budgets and policies for a time.

use burgh_scenario::Measure::*;
use serde_json::{Value, json};

use crate::{Town, assert_near, highest, map, road};

const ADULT: &str = "{ age = 'adult', sex = 'male' }";

#[test]
fn a_service_reaches_a_door_by_its_formula_and_changes_stats_there() {
    let text = map(&[("a", 0, 0), ("b", 250, 0), ("c", 250, 10)])
        + &format!(
            "coverage = {{}}
            service.health.effects = [{{ stat = 'value', mode = 'absolute', range = [-10, 10] }}]
            policy.nurses.effects = [{{ stat = 'health', mode = 'relative', value = 0.5 }}]
            policy.fame = {{ active = false, effects = [{{ stat = 'value', mode = 'absolute', value = 100 }}] }}
            district.nice.policies = [{{ policy = 'fame' }}]
            building_type.clinic.coverage = [{{ service = 'health', range = 1000, capacity = 1, magnitude = 2 }}]
            building = [{{ name = 'it', type = 'clinic', node = 'a', efficiency = [0.8] }}]
            household = [{{ name = 'near', node = 'b', members = [{ADULT}, {ADULT}] }}, {{ name = 'piped', node = 'c', members = [{ADULT}] }}]"
        )
        + &road("b", "a", "type = 'tar'", "one_way = true")
        + &road("b", "c", "type = 'tar'", "passable = false");
    let town = Town::with(&text, &["node.b.district=nice"]).after(1.0);
    let state = town.state();
    let [near, piped] = ["near", "piped"].map(|name| &state["households"][name]);
    // 2 × 1.5 × 0.8 × 1/1.5 × 3/4, since two people at 3/4 are a load of 1.5.
    assert_near(&near["coverage"]["health"], 1.2);
    assert_near(&near["modifiers"]["value"]["absolute"], 110.0);
    assert_eq!(piped["coverage"], json!({ "parks": 0.0, "health": 0.0 }));
    assert_eq!(piped["modifiers"], json!({ "value": { "absolute": -10.0, "relative": 0.0 } }));
    assert_near(&town.script.service_coverage(&town.city)[1].1.into(), 0.8);
    let building = json!({ "efficiency": 0.8, "load": { "health": 1.5 }, "maintenance": null, "priority": null, "requested": null });
    assert_eq!(state["buildings"]["it"], building);
}

#[test]
fn no_door_gets_less_than_nothing() {
    let text = map(&[("a", 0, 0)])
        + &format!(
            "coverage = {{}}
            policy.gloom.effects = [{{ stat = 'park_entertainment', mode = 'absolute', value = -3 }}]
            park_type.lawn = {{ pool = 4000, coverage = {{ range = 2500, capacity = 800, magnitude = 1 }} }}
            park = [{{ type = 'lawn', node = 'a' }}]
            household = [{{ node = 'a', members = [{ADULT}] }}]"
        );
    let coverage = |active| Town::with(&text, &[active]).after(0.5).get(Coverage);
    assert_eq!(["policy.gloom.active=true", "policy.gloom.active=false"].map(coverage), [0.0, 1.2]);
}

#[test]
fn each_trade_has_its_own_wear_and_its_own_crews() {
    let text = map(&[("a", 0, 0), ("b", 100, 0)])
        + "crews = {}
        trade = { masons = {}, plumbers.stat = 'rust' }
        policy.salt.effects = [{ stat = 'wear_rate', mode = 'relative', value = 1 }]
        building_type.hall.upkeep = { trade = 'masons', pool = 1000, decay = 77 }
        park_type.lawn = { pool = 4000, decay = 33 }
        park = [{ name = 'p', type = 'lawn' }]
        building = [{ name = 'h', type = 'hall', node = 'b', maintenance = 990 }]
        depot = [{ node = 'a', serves = ['Parks'] }]"
        + &road("a", "b", "type = 'tar'", "")
        + &road("b", "a", "type = 'tar'", "trade = 'plumbers'\npassable = false");
    let state = Town::new(&text).after(4.0).state();
    assert_eq!(["a-b", "b-a"].map(|name| &state["roads"][name]["lanes"][0]), [4.0, 2.0]);
    let hall = &state["buildings"]["h"];
    assert_eq!([&hall["maintenance"], &hall["priority"]], [990 - 4 * 77, 1000 - 682 - 100]);
    assert_eq!(
        (&hall["requested"], &state["parks"]["p"]["maintenance"]),
        (&true.into(), &3868.into())
    );

    let town = Town::with(&text, &["depot.0.serves=['masons', 'plumbers']"]).after(4.0);
    let state = town.state();
    assert!(
        town.get(BuildingUpkeep) > 89.0 && state["roads"]["b-a"]["lanes"][0].as_f64() < Some(1.3)
    );
    assert_eq!(state["roads"]["a-b"]["lanes"][0], 4.0);
}

#[test]
fn a_policy_goes_off_after_its_days_in_the_city_or_a_district_and_across_a_save() {
    let text = "district.d = {}
        timeline = [
            { day = 1, policy = 'p', active = true, for_days = 1.5 },
            { day = 3, policy = 'p', district = 'd', active = true, for_days = 2 },
            { day = 4, policy = 'p', district = 'd', slider = 1 },
        ]
        policy.p = { active = false, options = ['on'], slider = { min = 0, max = 1, value = 0 } }";
    let mut town = Town::new(text).after(0.25);
    let mut seen = String::new();
    for _ in 0..12 {
        let state = town.state();
        let is_on = |options: &Value| options != &json!([]);
        seen.push(if is_on(&state["options"]) {
            'C'
        } else if is_on(&state["districts"]["d"]["options"]) {
            'd'
        } else {
            '-'
        });
        (town.city, town.script) =
            burgh_scenario::Script::load(&town.script.save(&town.city)).unwrap();
        town = town.after(0.5);
    }
    assert_eq!(seen, "--CCC-dddd--");
}

#[test]
fn support_keeps_to_its_budget_and_passes_over_the_dead() {
    let text = "wealth_support.minimum = 1000
        household = [{ money = 1000, costs = 100, members = [{ age = 'adult', sex = 'male' }] }]";
    let paid = |overrides| Town::with(text, overrides).daily(3, SupportPaid);
    assert_eq!(paid(&[]), [100.0; 3]);
    assert_eq!(paid(&["household.0.members.0.dead=true"]), [0.0; 3]);
    assert_eq!(
        paid(&["household.0.members.0.dead=true", "wealth_support.living_only=false"]),
        [0.0; 3]
    );
    assert_eq!(paid(&["budget.support=40"]), [40.0; 3]);
    let town = Town::with(text, &["budget.support=40"]).after(1.0);
    assert_eq!(town.state()["budget"]["support"], json!({ "spent": 40.0, "wanted": 100.0 }));
    assert_eq!(town.get(SupportDenied), 60.0);
}

#[test]
fn upkeep_keeps_to_its_budget_on_every_day() {
    let mut town = Town::with(burgh_scenario::DEMO, &["budget.upkeep=1200"]);
    let costs = town.daily(12, UpkeepCost);
    assert!(highest(&costs) <= 1200.0 && costs[11] > 1100.0, "{costs:?}");
    assert!(town.get(UpkeepDenied) > 0.0);
}

#[test]
fn a_couple_keeps_the_home_that_one_of_them_has() {
    let text = map(&[("a", 0, 0)])
        + &format!(
            "matching = {{}}\npartner_search = {{ same = 0, any = 0 }}
            household = [{{ members = [{{ age = 'adult', sex = 'female' }}] }}, {{ node = 'a', members = [{ADULT}] }}]"
        );
    for seed in 0..6 {
        let Town { city, .. } = Town::with(&text, &[&format!("seed={seed}")]).after(30.0);
        assert_eq!(city.node(city.nodes().next().unwrap()).unwrap().people, 2, "{seed}");
    }
}

#[test]
fn a_generated_city_uses_the_scenarios_services_and_trades() {
    let text = "crews = {}\ncoverage = {}\ngenerate.citizens = 2000\ndistrict.all = {}
        service.health = {}\ntrade.masons = {}
        [building_type.clinic]
        coverage = [{ service = 'health', range = 900, magnitude = 1 }]
        upkeep = { trade = 'masons', pool = 1000, decay = 100 }";
    let town = Town::new(text).after(6.0);
    assert!(town.get(BuildingUpkeep) > 80.0 && town.script.service_coverage(&town.city)[1].1 > 0.1);
    assert!(town.city.nodes().all(|id| town.city.node(id).unwrap().district.is_some()));
}
