//! The game's own columns, in a file.

use burgh_scenario::{Scenario, Script};
use serde_json::json;

use crate::Town;

const TOWN: &str = "
    building_type.works = {}
    building = [{ name = 'mill', type = 'works' }, { name = 'forge', type = 'works' }]
    household = [
        { name = 'weavers', columns = { mood = 0.75, workplace = 'mill' }, members = [
            { name = 'ada', age = 'adult', sex = 'female', columns = { skill = 4 } },
        ] },
        { name = 'smiths', members = [], columns = { workplace = 'forge' } },
        { name = 'plan', status = 'preview', members = [], columns = { mood = 9 } },
    ]
    [column]
    treasury = { on = 'city', default = 900 }
    mood = { on = 'household', type = 'real', default = 0.25, merge = 'mean' }
    workplace = { on = 'household', type = 'building' }
    skill = { on = 'citizen' }
";

#[test]
fn the_state_lists_the_cells_that_are_not_at_their_default() {
    let expected = json!({
        "treasury": 900,
        "mood": { "weavers": 0.75, "plan": 9.0 },
        "workplace": { "weavers": "mill", "smiths": "forge" },
        "skill": { "ada": 4 },
    });
    assert_eq!(Town::new(TOWN).reloaded().state()["columns"], expected);
}

#[test]
fn the_timeline_sets_cells_and_expectations_read_their_mean_over_the_live_things() {
    let text = "
        timeline = [
            { day = 1.5, household = 'smiths', columns = { mood = 1.25, workplace = 'mill' } },
            { day = 1.5, columns = { treasury = -5 } },
            { day = 1.5, citizen = 'ada', columns = { skill = 0 } },
            { day = 2.5, building = 'mill', remove = true },
        ]
        expect = [
            { day = 1, measure = 'column.mood', over = 0.49, under = 0.51 },
            { day = 2, measure = 'column.mood', over = 0.99, under = 1.01 },
            { day = 2, measure = 'column.treasury', over = 0 },
        ]";
    let town = Town::new(&format!("{text}{TOWN}")).after(1.2).reloaded().after(1.8);
    let met: Vec<_> = town.script.verdicts().iter().map(|it| it.is_met()).collect();
    assert_eq!(met, [true, true, false]);
    let columns = &town.state()["columns"];
    assert_eq!(
        json!([columns["treasury"], columns["workplace"], columns["skill"]]),
        json!([-5, {}, {}])
    );
}

#[test]
fn a_mistake_is_named() {
    for (old, new, says) in [
        ("mood = 0.75", "mod = 0.75", "did you mean `mood`"),
        ("mood = 0.75", "mood = 'good'", "holds numbers"),
        ("mood = 0.75", "mood = nan", "nan"),
        ("mood = 0.75", "skill = 1", "is on `citizen`"),
        ("skill = 4", "skill = 4.5", "whole"),
        ("workplace = 'mill'", "workplace = 'mil'", "did you mean `mill`"),
        ("workplace = 'mill'", "workplace = 'mi\u{308}ll'", "`mi<u+0308>ll`"),
        ("workplace = 'mill'", "workplace = 1", "name of a building"),
        ("on = 'citizen'", "on = 'citizens'", "did you mean `citizen`"),
        ("on = 'citizen'", "on = 'citizen', merge = 'sum'", "merging"),
        ("on = 'citizen'", "default = 1", "`on`"),
        (
            "[column]",
            "expect = [{ day = 1, measure = 'column.mod', over = 0 }]\n[column]",
            "`mood`",
        ),
    ] {
        let started = Scenario::parse(&TOWN.replace(old, new)).and_then(|it| it.start());
        let said = started.err().map(|it| it.to_string()).unwrap_or_default();
        assert!(said.to_lowercase().contains(says), "{new}: {said}");
    }
}

#[test]
fn content_adds_a_column_to_a_save_of_the_first_release() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/v1-scenario.burgh");
    let (city, script) = Script::load(&std::fs::read(path).unwrap()).unwrap();
    let mut town = Town { city, script };
    let report = town.apply("column.rent = { on = 'household', default = 40 }");
    assert_eq!(report.added(), ["column.rent"]);
    let town = town.reloaded();
    assert!(town.script.named_measures(&town.city).iter().map(|it| it.value).eq([40.0]));
}
