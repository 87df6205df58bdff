//! Files of content that stack.

use burgh::{City, Kind, LaneDef, LaneTypeId, RoadDef};
use burgh_scenario::{ContentReport, Scenario, layers, remove_layer};

use crate::Town;

const BASE: &str = "
    budget = { upkeep = 500, support = 100 }
    lane_type.tar = { time_factor = 0.5, traffic_factor = 0.25 }
    road = [{ name = 'high street', lanes = [{ type = 'tar' }] }]";

impl Town {
    #[track_caller]
    fn lay(&mut self, name: &str, text: &str) -> ContentReport {
        let layer = Scenario::parse(text).unwrap().named(name);
        self.script.apply_content(&mut self.city, &layer).unwrap_or_else(|it| panic!("{it}"))
    }

    fn lift(&mut self, name: &str) -> Result<ContentReport, String> {
        self.script.remove_layer(&mut self.city, name).map_err(|it| it.to_string())
    }

    /// The budgets for upkeep and support, and the time and traffic factors of tar.
    fn numbers(&self) -> (Option<f64>, Option<f64>, f64, f64) {
        let budget = self.city.settings().budget;
        let tar = self.city.lane_type(self.city.find("tar").unwrap()).unwrap();
        (budget.upkeep, budget.support, tar.time_factor, tar.traffic_factor)
    }
}

#[test]
fn content_changes_only_the_keys_that_it_states() {
    let mut town = Town::new(BASE);
    town.apply("budget.support = 7");
    town.apply("lane_type.tar.traffic_factor = 2");
    assert_eq!(town.numbers(), (Some(500.0), Some(7.0), 0.5, 2.0));
}

#[test]
fn a_table_within_a_definition_changes_key_by_key_too() {
    let mut town = Town::new(
        "park_type.lawn = { pool = 900, coverage = { range = 300, capacity = 9, magnitude = 2 } }",
    );
    town.lay("wide", "park_type.lawn.coverage.range = 700");
    let lawn = town.city.park_type(town.city.find("lawn").unwrap()).unwrap();
    assert_eq!(
        (lawn.pool, lawn.coverage.map(|it| (it.range, it.magnitude))),
        (900, Some((700.0, 2.0)))
    );
}

#[test]
fn reset_gives_the_default_until_its_layer_goes() {
    let usual = burgh::LaneTypeDef::default();
    let mut town = Town::new(BASE);
    town.lay("plain", "reset = ['budget.upkeep', 'lane_type.tar.time_factor']");
    assert_eq!(town.numbers(), (None, Some(100.0), usual.time_factor, 0.25));
    town.lay("plain", "reset = ['budget', 'lane_type.tar']\nbudget.upkeep = 1");
    assert_eq!(town.numbers(), (Some(1.0), None, usual.time_factor, usual.traffic_factor));
    town.lift("plain").unwrap();
    assert_eq!(town.numbers(), (Some(500.0), Some(100.0), 0.5, 0.25));

    for (text, says) in [
        ("reset = ['budget.upkep']", "did you mean `upkeep`"),
        ("reset = ['seed']", "no setting"),
        ("reset = ['lane_type.iron']", "no `lane_type.iron`"),
        ("reset = ['budget.upkeep']\nbudget.upkeep = 1", "both reset and given"),
    ] {
        let applied = Scenario::parse(text).and_then(|it| it.apply_content(&mut town.city));
        let said = applied.unwrap_err().to_string();
        assert!(said.contains(says), "{text}: {said}");
    }
}

#[test]
fn layers_lie_in_order_and_each_can_be_taken_away_after_a_load() {
    let mut town = Town::new(BASE);
    town.lay("a", "budget.upkeep = 1\nlane_type.tar.time_factor = 1");
    let report = town.lay("b", "budget = { upkeep = 2, support = 2 }").to_string();
    assert!(report.contains("Set by both a and b, which overrides it: budget.upkeep"), "{report}");
    assert_eq!(town.script.layers(&town.city), ["the scenario", "a", "b"]);

    // A layer that is loaded again keeps its place.
    town.lay("a", "budget.upkeep = 3\nlane_type.tar.time_factor = 3");
    assert_eq!(town.numbers(), (Some(2.0), Some(2.0), 3.0, 0.25));
    let [mut without_a, mut without_b] = [town.reloaded(), town.reloaded()];
    assert_eq!(without_a.lift("a").unwrap().changed(), ["lane_type.tar"]);
    assert_eq!(without_a.numbers(), (Some(2.0), Some(2.0), 0.5, 0.25));
    without_b.lift("b").unwrap();
    assert_eq!(without_b.numbers(), (Some(3.0), Some(100.0), 3.0, 0.25));
    without_b.lift("a").unwrap();
    assert_eq!(without_b.city.diff(&Town::new(BASE).city, 3), []);
    assert!(without_b.lift("a").unwrap_err().contains("no layer `a`"));
}

#[test]
fn a_key_that_is_deleted_from_a_file_goes_back_to_what_lies_beneath() {
    let mut town = Town::new(BASE);
    town.lay("mod", "budget = { upkeep = 1, support = 2 }\nlane_type.tar.time_factor = 3");
    town.lay("mod", "budget.support = 2");
    assert_eq!(town.numbers(), (Some(500.0), Some(2.0), 0.5, 0.25));

    let edited = Scenario::parse(&BASE.replace("upkeep = 500, ", "")).unwrap();
    town.script.reload(&mut town.city, &edited).unwrap();
    assert_eq!(town.numbers(), (None, Some(2.0), 0.5, 0.25));
}

#[test]
fn a_key_that_is_deleted_from_a_built_in_definition_goes_back_too() {
    let file = |keys| format!("title = 'Town'\n[service.parks]\n{keys}");
    let mut town = Town::new(&file("effects = [{ stat = 'fun', mode = 'absolute', value = 1 }]"));
    assert_eq!(town.apply(&file("")).changed(), ["service.parks"]);
    assert_eq!(town.city.service(burgh::ServiceId::PARKS).unwrap().effects, []);
}

#[test]
fn what_the_host_has_set_stays_and_lies_beneath_a_layer() {
    let mut city = City::new(0);
    let mut settings = city.settings();
    (settings.crews.speed, settings.crews.load) = (11.0, 22.0);
    city.set_settings(settings).unwrap();
    let snapshot = city.snapshot();
    let fast = Scenario::parse("title = 'Fast'\ncrews.speed = 99").unwrap();
    fast.apply_content(&mut city).unwrap();
    assert_eq!((city.settings().crews.speed, city.settings().crews.load), (99.0, 22.0));

    let mut loaded = City::load(&city.save()).unwrap();
    assert_eq!(layers(&loaded), ["Fast"]);
    remove_layer(&mut loaded, "Fast").unwrap();
    assert_eq!(loaded.settings(), settings);
    city.restore(&snapshot);
    assert!(layers(&city).is_empty());
}

#[test]
fn a_layers_definitions_go_with_it_or_the_error_says_what_uses_them() {
    let mut town = Town::new(BASE);
    town.lay("paving", "lane_type.cobbles = {}\nservice.health = {}\ncolumn.toll.on = 'road'");
    town.lay(
        "clinics",
        "building_type.clinic.coverage = [{ service = 'health', range = 9, magnitude = 1 }]",
    );
    let cobbles: LaneTypeId = town.city.find("cobbles").unwrap();
    let road = town.city.add_road(RoadDef::new([LaneDef::new(cobbles)])).unwrap();

    let refusal = |town: &mut Town| {
        let before = town.city.save();
        let said = town.lift("paving").unwrap_err();
        assert!(town.city.save() == before);
        said
    };
    let said = refusal(&mut town);
    assert!(said.contains("is still used by the"), "{said}");
    assert_eq!(town.lift("clinics").unwrap().retired(), ["building_type.clinic"]);
    let said = refusal(&mut town);
    assert!(said.contains("`lane_type.cobbles` is still used by the road"), "{said}");

    town.city.remove(road).unwrap();
    let retired = town.lift("paving").unwrap().retired().join(" ");
    assert!(
        ["column.toll", "lane_type.cobbles", "service.health"]
            .iter()
            .all(|it| retired.contains(it))
    );
    assert_eq!([Kind::Column, Kind::LaneType].map(|kind| town.city.count(kind)), [0, 1]);
}

#[test]
fn a_definition_that_two_layers_state_stays_until_both_have_gone() {
    let mut town = Town::new(BASE);
    town.lay("a", "lane_type.iron.time_factor = 1");
    town.lay("b", "lane_type.iron.traffic_factor = 2");
    assert!(town.lift("a").unwrap().retired().is_empty());
    let iron = town.city.lane_type(town.city.find("iron").unwrap()).unwrap();
    assert_eq!(iron, burgh::LaneTypeDef::default().with_traffic_factor(2.0));
    assert_eq!(town.lift("b").unwrap().retired(), ["lane_type.iron"]);
}

#[test]
fn a_system_stays_on_while_any_layer_has_its_table() {
    let mut town = Town::new(BASE);
    let support = |town: &Town| {
        let settings = town.city.settings();
        (
            settings.wealth_support.enabled,
            settings.matching.enabled,
            settings.wealth_support.minimum,
        )
    };
    for (name, minimum) in [("a", 1), ("b", 2), ("c", 3)] {
        town.lay(name, &format!("wealth_support.minimum = {minimum}\n[matching]"));
    }
    town.lift("a").unwrap();
    assert_eq!(support(&town), (true, true, 3));
    town.lay("b", "budget.upkeep = 1");
    assert_eq!(support(&town), (true, true, 3));
    town.lift("c").unwrap();
    assert_eq!(support(&town), (false, false, 0));
}

#[test]
fn with_no_names_the_scenario_is_told_from_a_mod_by_its_things() {
    for title in ["", "title = 'My town'"] {
        let mut town = Town::new(&format!("{title}{BASE}"));
        town.lay("mod", &format!("{title}\nbudget.support = 3"));
        assert_eq!(town.numbers(), (Some(500.0), Some(3.0), 0.5, 0.25));
        town.lay("town.toml", &format!("{title}{}", BASE.replace("upkeep = 500, ", "")));
        assert_eq!(town.numbers(), (None, Some(3.0), 0.5, 0.25));
        assert_eq!(town.script.layers(&town.city), ["town.toml", "mod"]);
    }
}
