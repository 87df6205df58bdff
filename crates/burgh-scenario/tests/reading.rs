//! Reading scenarios: what is accepted, and what the errors say.

use burgh::TICKS_PER_DAY;
use burgh_scenario::Scenario;
use serde_json::Value;

const SMALL_TOWN: &str = include_str!("cases/small-town.toml");

fn state_after(text: &str, overrides: &[&str], days: u64) -> Value {
    let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    let (mut city, mut script) = Scenario::parse_with(text, &overrides).unwrap().start().unwrap();
    script.advance(&mut city, days * TICKS_PER_DAY);
    serde_json::to_value(script.state(&city)).unwrap()
}

/// Objects in `found` may have more keys.
fn assert_holds(found: &Value, expected: &Value, path: &str) {
    match (found, expected) {
        (_, Value::Object(expected)) => expected
            .iter()
            .for_each(|(key, value)| assert_holds(&found[key], value, &format!("{path}.{key}"))),
        _ => assert_eq!(found, expected, "{path}"),
    }
}

#[test]
fn the_small_town_reaches_its_expected_state() {
    let expected = serde_json::from_str(include_str!("cases/small-town.day3.json")).unwrap();
    assert_holds(&state_after(SMALL_TOWN, &[], 3), &expected, "");
}

#[test]
fn ways_of_writing_the_same_file_give_the_same_city() {
    let expected = state_after(SMALL_TOWN, &[], 1);
    let rewritten = [
        format!("\u{feff}{}", SMALL_TOWN.replace('\n', "\r\n")),
        SMALL_TOWN.replace("1.0", "1").replace("pool = 250", "pool = 250.0"),
        SMALL_TOWN
            .replace("\"inverse_relative\"", "\"Inverse-Relative\"")
            .replace("\"relative\"", "\"RELATIVE\""),
        SMALL_TOWN
            .replace("\"inverse_relative\"", "\"InverseRelative\"")
            .replace("\"adult\"", "\"Adult\""),
        SMALL_TOWN.replace("[lane_type.asphalt]\n", "") + "\n[lane_type.asphalt]\n",
    ];
    for text in rewritten {
        assert_ne!(text, SMALL_TOWN);
        assert_eq!(state_after(&text, &[], 1), expected);
    }
}

#[test]
fn each_error_names_its_line_and_cause() {
    let road = "[lane_type.asphalt]\n[[road]]\nname = \"a\"\nlanes = []\n";
    let mismatch = "[building_type.b]\neffects = [{ stat = 'fun', mode = 'relative', value = 1 }]\n\
        [upgrade_type.u]\neffects = [{ stat = 'fun', mode = 'absolute', value = 1 }]\n[[building]]\ntype = 'b'\n";
    let cases = [
        ("seed = 1\nseed = 2", 2, "`seed` is used twice"),
        ("\nsede = 1", 2, "did you mean `seed`?"),
        ("[crews]\nsped = 1", 2, "did you mean `speed`?"),
        ("[crews]\n\nspeed = 0", 3, "`crews.speed` must be from 0.01"),
        ("[partner_search]\nsame = 0.6\nany = 0.6", 1, "add up to more than 1"),
        ("[partner_search]\nrate = nan", 2, "must be a finite number"),
        ("\n[wealth_support]", 2, "lacks the key `minimum`"),
        ("[wealth_support]\nminimum = 1.5", 2, "must be a whole number"),
        ("[wealth_support]\nminimum = 3000000000", 2, "to 2147483647, not 3000000000"),
        ("[[parks]]\ntype = 'a'", 1, "did you mean `[[park]]`?"),
        ("[[park]]\ntype = 'a'\nstatus = 'lvie'", 3, "did you mean `live`?"),
        (
            "[park_type.a]\npool = 10\n[[park]]\ntype = 'a'\nmaintenance = 11",
            5,
            "from 0 to 10, not 11",
        ),
        (
            "[policy.a]\neffects = [\n{ stat = 'x', mode = 'absolute' }]",
            3,
            "either `range` or `value`",
        ),
        (&format!("{road}[[road]]\nlanes = []\nname = 'a'"), 7, "the road name `a` is used twice"),
        (
            &format!("{road}[[road]]\nlanes = [{{ type = 'asphlat' }}]"),
            6,
            "did you mean `asphalt`?",
        ),
        (
            &format!(
                "{road}[[road]]\nlanes = [{{ type = 'asphalt' }},\n{{ type = 'asphalt', wear = 11 }}]"
            ),
            7,
            "from 0 to 10",
        ),
        (&format!("{road}length = 5"), 2, "needs both `from` and `to`"),
        (
            &format!("{mismatch}upgrades = [{{ type = 'u', active = false }}]"),
            7,
            "modifier mode mismatch",
        ),
        (
            &format!("{road}[[timeline]]\nday = 1\nroad = 'a'\ncrews = 2"),
            8,
            "a road has no `crews`",
        ),
        (
            &format!(
                "{road}[[timeline]]\nday = 2\nroad = 'a'\nrepair = true\n[[timeline]]\nday = 1\nroad = 'a'\nremove = true"
            ),
            8,
            "removed by then",
        ),
        ("[[expect]]\nday = 1\nmeasure = 'mean_wear'", 1, "needs `under` or `over`"),
    ];
    for (text, line, cause) in cases {
        let errors = Scenario::parse(text).and_then(|scenario| scenario.start()).unwrap_err();
        let rendered = errors.render("town.toml", false);
        assert!(
            rendered.contains(&format!("town.toml:{line}:")) && rendered.contains(cause),
            "{text}\n{rendered}"
        );
        assert_eq!(errors.iter().next().unwrap().position().unwrap().0, line);
    }
}

#[test]
fn a_name_one_typo_from_another_is_warned_of() {
    let warnings = |first: &str, second: &str| {
        let effect = |stat| format!("{{ stat = '{stat}', mode = 'absolute', value = 1 }}");
        let text = format!("[policy.a]\neffects = [{}, {}]", effect(first), effect(second));
        Scenario::parse(&text).unwrap().warnings().to_string()
    };
    assert!(
        warnings("noise", "park_entertainmnet").contains("one typo away from `park_entertainment`")
    );
    assert!(warnings("noise", "noize").contains("`noize` is one typo away from `noise`"));
    assert_eq!(warnings("noise", "crime"), "");
    assert!(
        Scenario::parse("[policy.a]\noptions = ['toll', 'tolls']")
            .unwrap()
            .warnings()
            .to_string()
            .contains("option `tolls`")
    );
    for text in
        [SMALL_TOWN, burgh_scenario::DEMO, burgh_scenario::GENERATED, burgh_scenario::TEMPLATE]
    {
        assert_eq!(Scenario::parse(text).unwrap().warnings().to_string(), "");
    }
}

#[test]
fn an_override_reaches_any_value() {
    let overrides = [
        "road.\"high street\".lanes.0.wear=7",
        "park.*.renters=0",
        "household.0.name=12",
        "policy.clean_air.active=false",
        "roads.threshold=20",
    ];
    let state = state_after(SMALL_TOWN, &overrides, 1);
    assert_eq!(state["roads"]["high street"]["priority"], 75 - 20);
    assert_eq!(state["parks"]["botanic"]["maintenance"], 4000 - 256);
    assert_eq!(
        (&state["households"]["12"]["goods"], &state["modifiers"]["air_pollution"]),
        (&150.into(), &Value::Null)
    );

    let bad = [
        ("park.botanik.renters=1", "did you mean `botanic`?"),
        ("policy.festival.active=false", "did you mean `festivals`?"),
        ("crews.sped=1", "did you mean `speed`?"),
        ("park.corner.maintenance=9999", "from 0 to 250"),
        ("seed", "KEY=VALUE"),
    ];
    for (assignment, cause) in bad {
        let errors = Scenario::parse_with(SMALL_TOWN, &[assignment.into()])
            .and_then(|it| it.start())
            .unwrap_err()
            .to_string();
        assert!(errors.contains("--set") && errors.contains(cause), "{errors}");
    }
}

#[test]
fn stand_ins_and_the_timeline_act_for_the_host() {
    let text = "
        lane_type.still = { time_factor = 0 }
        road = [{ name = 'a', lanes = [{ type = 'still' }], traffic = 100 }, { lanes = [{ type = 'still' }] }]
        household = [{ name = 'h', members = [], income = 30, costs = 50 }]
        stand_in = { traffic = 10 }
        policy.p = { active = false, options = ['on'] }
        timeline = [{ day = 2, policy = 'p', active = true }, { day = 2, road = 'a', repair = true, traffic = 50 }]";
    let (before, after) = (state_after(text, &[], 2), state_after(text, &[], 3));
    assert_eq!(
        (&before["roads"]["a"]["lanes"][0], &after["roads"]["a"]["lanes"][0]),
        (&2.0.into(), &0.5.into())
    );
    assert_eq!(
        (&after["roads"]["road#1"]["lanes"][0], &after["households"]["h"]["money"]),
        (&0.3.into(), &(-60).into())
    );
    assert_eq!(
        (before["options"].to_string(), after["options"].to_string()),
        ("[]".into(), "[\"on\"]".into())
    );
}
