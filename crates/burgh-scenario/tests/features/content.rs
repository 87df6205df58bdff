//! A file's definitions and settings, taken into a running city.

use burgh::{City, DistrictId, Kind, PolicyId, PolicySwitch, Retirement};
use burgh_scenario::{ContentReport, DEMO, Scenario, Script, TEMPLATE};

use crate::{Town, assert_near};

impl Town {
    #[track_caller]
    pub(crate) fn apply(&mut self, text: &str) -> ContentReport {
        self.script.apply_content(&mut self.city, &Scenario::parse(text).unwrap()).unwrap()
    }

    pub(crate) fn reloaded(&self) -> Self {
        let (city, script) = Script::load(&self.script.save(&self.city)).unwrap();
        Self { city, script }
    }
}

#[test]
fn a_patch_adds_and_changes_by_name_and_keeps_the_rest() {
    let mut town = Town::new(TEMPLATE).after(1.0);
    let roads: Vec<_> = town.city.roads().collect();
    let report = town.apply(
        "crews.speed = 50\nservice.health = {}\nlane_type.asphalt.time_factor = 0.123456789
        building_type.museum.effects = [{ stat = 'attractiveness', mode = 'absolute', value = 20 }]
        [[road]]\nlanes = []",
    );
    assert_eq!(report.added(), ["service.health"]);
    assert_eq!(report.changed(), ["crews.speed", "building_type.museum", "lane_type.asphalt"]);
    let kept = ["matching", "wealth_support", "policy.festivals", "park_type.garden"];
    assert_eq!(report.missing(), kept);
    assert!(town.city.roads().eq(roads) && town.city.settings().coverage.enabled);

    let mut town = town.reloaded().after(0.01);
    assert_near(&town.state()["modifiers"]["attractiveness"]["absolute"], 18.0);
    let again = town.apply("service.health = {}\nlane_type.asphalt.time_factor = 0.123456789");
    assert!(again.to_string().starts_with("Nothing has changed"), "{again}");
}

#[test]
fn a_patch_at_the_start_gives_the_city_of_the_patched_file() {
    let patched = TEMPLATE
        .replace("time_factor = 0.5", "time_factor = 0.9")
        .replace("range = 600", "range = 900");
    let mut town = Town::new(TEMPLATE);
    town.apply(&patched);
    assert_eq!(town.after(7.0).state(), Town::new(&patched).after(7.0).state());
}

#[test]
fn reloads_leave_the_city_and_its_save_as_they_were() {
    let mut town = Town::new(DEMO).after(0.5);
    let before = town.script.save(&town.city);
    let other = DEMO.replace("value = 10", "value = 11").replace("pool = 2000", "pool = 3000");
    let files = [&other, DEMO].map(|text| Scenario::parse(text).unwrap());
    assert_eq!(town.apply(DEMO), ContentReport::default());
    assert!(town.script.save(&town.city) == before);
    let mut size_after = |reloads| {
        for file in files.iter().cycle().take(reloads) {
            assert_eq!(town.script.apply_content(&mut town.city, file).unwrap().changed().len(), 3);
        }
        town.script.save(&town.city).len()
    };
    // The first change puts the parks on the list of coverage that is due, which a save keeps.
    assert_eq!(size_after(2), size_after(50));
}

#[test]
fn the_players_switches_stay_unless_the_file_has_moved_them() {
    let file = |value, amount, local| {
        format!(
            "district.d.policies = [{local}]
            timeline = [{{ day = 0, policy = 'p', active = true, for_days = 2, slider = 8 }}]
            [policy.p]\nactive = false\nslider = {{ min = 0, max = 10, value = {value} }}
            effects = [{{ stat = 'fun', mode = 'absolute', range = [0, {amount}] }}]"
        )
    };
    let fun = |town: &Town| {
        let state = town.reloaded().after(0.01).state();
        [&state, &state["districts"]["d"]].map(|it| it["modifiers"]["fun"]["absolute"].as_f64())
    };
    let mut town = Town::new(&file(5, 10, "")).after(1.0);
    town.apply(&file(5, 100, ""));
    assert_eq!(fun(&town), [Some(80.0), None]);
    town.apply(&file(2, 100, "{ policy = 'p', slider = 1 }"));
    assert_eq!(fun(&town), [Some(20.0), Some(30.0)]);
    let mut town = town.reloaded();
    assert_eq!(town.apply(&file(2, 100, "")).changed(), ["district.d"]);
    assert_eq!(fun(&town), [Some(20.0), None]);
    assert_eq!(fun(&town.after(1.0)), [None, None]);
}

#[test]
fn types_that_only_fit_together_change_together_and_a_refusal_changes_nothing() {
    let file = |building, upgrade| {
        format!(
            "building_type.b.effects = [{{ stat = 'fun', mode = '{building}', value = 1 }}]
            upgrade_type.u.effects = [{{ stat = 'fun', mode = '{upgrade}', value = 1 }}]
            building = [{{ type = 'b', upgrades = [{{ type = 'u' }}] }}]\n"
        )
    };
    let mut town = Town::new(&file("absolute", "absolute"));
    let before = town.script.save(&town.city);
    let bad = file("relative", "absolute")
        + "crews.speed = 5\nservice.new = {}\npolicy.new.options = ['new']";
    let errors =
        town.script.apply_content(&mut town.city, &Scenario::parse(&bad).unwrap()).unwrap_err();
    assert!(errors.to_string().contains("mode mismatch") && town.script.save(&town.city) == before);

    assert_eq!(
        town.apply(&file("relative", "relative")).changed(),
        ["building_type.b", "upgrade_type.u"]
    );
    assert_near(&town.after(0.01).state()["modifiers"]["fun"]["relative"], 2.0);
}

#[test]
fn a_city_with_no_script_keeps_the_names_itself() {
    let mut city = City::new(0);
    let apply = |city: &mut City, text| Scenario::parse(text).unwrap().apply_content(city).unwrap();
    apply(&mut city, "service.health = {}\nlane_type.tar = {}\ndistrict.east = {}");
    let mut city = City::load(&city.save()).unwrap();
    let clinic =
        "building_type.clinic.coverage = [{ service = 'health', range = 9, magnitude = 1 }]";
    assert_eq!(
        apply(&mut city, clinic).missing(),
        ["service.health", "lane_type.tar", "district.east"]
    );
    assert_eq!(apply(&mut city, "lane_type.tar.time_factor = 2").changed(), ["lane_type.tar"]);
    assert!(
        city.count(Kind::LaneType) == 1 && city.find_named(Kind::BuildingType, "clinic").is_some()
    );
}

#[test]
fn a_hundred_thousand_reloads_leave_the_city_no_larger() {
    let file = |range| {
        let text = format!(
            "title = 'Clinic'\nservice.health = {{}}\nbuilding = [{{ type = 'clinic' }}]
            building_type.clinic.coverage = [{{ service = 'health', range = {range}, magnitude = 1 }}]"
        );
        Scenario::parse(&text).unwrap()
    };
    let files = [file(800), file(900)];
    let (mut city, mut script) = files[1].start().unwrap();
    let before = script.save(&city);
    for file in files.iter().cycle().take(100_000) {
        assert_eq!(script.apply_content(&mut city, file).unwrap().changed().len(), 1);
    }
    assert!(script.save(&city) == before);
}

#[test]
fn a_city_with_no_script_keeps_the_switches_of_its_districts() {
    let mut city = City::new(0);
    let apply = |city: &mut City, text| Scenario::parse(text).unwrap().apply_content(city).unwrap();
    let first = "policy.p = {}\ndistrict.east.policies = [{ policy = 'p' }]";
    apply(&mut city, first);
    let (east, p) =
        (city.all::<DistrictId>().last().unwrap(), city.all::<PolicyId>().next().unwrap());
    assert_eq!(city.district(east).unwrap().policies.len(), 1);
    city.set_policy(p, PolicySwitch::off().with_district(east)).unwrap();
    assert!(apply(&mut city, first).changed().is_empty());

    let second = "policy = { p = {}, q = {} }
        district.east.policies = [{ policy = 'p' }, { policy = 'q' }]";
    assert_eq!(apply(&mut city, second).changed(), ["district.east"]);
    assert_eq!(city.district(east).unwrap().policies.len(), 1);
}

#[test]
fn a_name_passes_from_a_retired_definition_to_its_successor() {
    let text = "policy.p = { active = false, options = ['on'] }
        timeline = [{ day = 1, policy = 'p', active = true }]";
    let mut town = Town::new(text);
    let policy = town.city.all::<PolicyId>().next().unwrap();
    town.city.retire(&[Retirement::unused(policy)]).unwrap();
    assert_eq!(town.apply(text).added(), ["policy.p"]);
    assert_eq!(town.script.names().filter(|&(_, name)| name == "p").count(), 1);
    assert_eq!(town.after(1.5).state()["options"][0], "on");
}
