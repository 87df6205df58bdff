//! A scenario's text: its size, its schema, and overrides written into it.

use burgh::DepotId;
use burgh_scenario::{DEMO, Scenario, Script, TEMPLATE, json_schema, with_overrides};
use regex_lite::Regex;
use serde_json::Value;

fn refusal(text: &str, overrides: &[String]) -> Option<String> {
    Scenario::parse_with(text, overrides).and_then(|it| it.start()).err().map(|it| it.to_string())
}

#[test]
fn the_text_of_a_save_builds_the_city_that_its_overrides_built() {
    let cases = [
        (DEMO, &["seed=18446744073709551615", "generate.citizens=300", "crews.enabled=false"][..]),
        (
            DEMO,
            &[
                "generate.citizens=50",
                "policy.*.active=true",
                "lane_type.concrete={ time_factor = 2 }",
            ],
        ),
        (
            TEMPLATE,
            &[
                "road.high street.lanes.0.wear=4",
                "depot.*.crews=3",
                "title=12",
                "roads.threshold=5",
            ],
        ),
        (
            TEMPLATE,
            &[
                "road.1={ lanes = [] }",
                "building.0.efficiency=[]",
                "park.green.status=Destroyed",
                "seed=2",
                "seed=3",
            ],
        ),
        (
            "lane_type.a.time_factor = 1\nroad = [{ lanes = [] }]",
            &["lane_type.a.traffic_factor=2", "road.0.native=true"],
        ),
    ];
    for (text, overrides) in cases {
        let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
        let (city, script) = Scenario::parse_with(text, &overrides).unwrap().start().unwrap();
        let (_, loaded) = Script::load(&script.save(&city)).unwrap();
        let written = loaded.effective_text();
        let (again, its_script) = Scenario::parse(&written).unwrap().start().unwrap();
        assert_eq!(city.diff(&again, 3), [], "{written}");
        assert_eq!((its_script.title(), loaded.text()), (script.title(), text));
        assert_eq!(written.matches('#').count(), text.matches('#').count(), "{written}");
    }
    assert!(with_overrides(TEMPLATE, &["depot.yrad.crews=1".into()]).is_err());
}

#[test]
fn few_bytes_cannot_stand_for_too_much() {
    let dotted = |number| format!("k{number}{} = 1.5\n", ".a".repeat(50));
    let cases = [
        ("[[road]]\n".repeat(1_000_001), "at most 1 million tables"),
        ((0..20_001).map(dotted).collect(), "at most 1 million tables"),
        (format!("a = [\n{}]", "[],\n".repeat(1_000_000)), "at most 1 million lists"),
        (
            "[[road]]\nlanes = [{ type = 'a', count = 255 }]\n".repeat(80_000),
            "at most 20 million lanes",
        ),
        (format!("policy.{}.options = ['a']", "p".repeat(1025)), "at most 1024 bytes"),
        ("generate = { citizens = 10_000_000, lanes = 100 }".into(), "at most 20 million lanes"),
        (
            "generate.citizens = 1\nnode = [{ name = 'a', x = 0, y = 0, residents = 1e7 }]".into(),
            "10 million citizens",
        ),
    ];
    for (text, cause) in cases {
        let refusal = refusal(&text, &[]).unwrap();
        assert!(refusal.contains(cause), "{refusal:.300}");
    }
    // The point of a number makes no table.
    let factors = format!("[[depot]]\nefficiency = [{}]\nnmae = 1", "1.0,".repeat(1_000_001));
    assert!(refusal(&factors, &[]).unwrap().contains("unknown key `nmae`"));
}

#[test]
fn the_schema_takes_the_spellings_that_the_reader_does() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    let effect =
        &schema["properties"]["policy"]["additionalProperties"]["properties"]["effects"]["items"];
    let pattern =
        Regex::new(effect["properties"]["mode"]["anyOf"][1]["pattern"].as_str().unwrap()).unwrap();
    let words = [
        ("Relative", true),
        ("INVERSE-relative", true),
        ("Inverse Relative", true),
        ("relatives", false),
        ("", false),
    ];
    for (word, is_taken) in words {
        let text = format!("policy.p.effects = [{{ stat = 's', mode = '{word}', value = 1 }}]");
        assert_eq!(
            (pattern.is_match(word), refusal(&text, &[]).is_none()),
            (is_taken, is_taken),
            "{word}"
        );
    }
}

/// The path of every number that a schema describes, as an override has it, with its schema.
fn numbers<'a>(schema: &'a Value, path: String, found: &mut Vec<(String, &'a Value)>) {
    for (key, child) in schema["properties"].as_object().into_iter().flatten() {
        numbers(child, format!("{path}.{key}"), found);
    }
    for child in
        [&schema["items"], &schema["additionalProperties"]].into_iter().filter(|it| it.is_object())
    {
        numbers(child, format!("{path}.*"), found);
    }
    if schema["type"] == "number" || schema["type"] == "integer" {
        found.push((path[1..].into(), schema));
    }
}

#[test]
fn the_city_refuses_no_number_for_a_range_that_the_schema_lacks() {
    let (schema, mut found) = (serde_json::from_str(&json_schema()).unwrap(), Vec::new());
    numbers(&schema, String::new(), &mut found);
    let mut tried = 0;
    for (path, schema) in found
        .iter()
        .filter(|(path, _)| !path.starts_with("generate") && !path.ends_with("residents"))
    {
        for (bound, unbounded) in [("minimum", -1e15), ("maximum", 1e15)] {
            let value = schema[bound].as_f64().unwrap_or(unbounded).min(1e15);
            let refusal = refusal(TEMPLATE, &[format!("{path}={value}")]);
            tried += usize::from(refusal.is_none());
            // A pool bounds the maintenance, and that is in another table.
            let is_of_range = refusal.as_ref().is_some_and(|it| it.contains("must be from"));
            assert!(!is_of_range || path.ends_with("maintenance"), "{path}: {refusal:?}");
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn a_timeline_calls_a_thing_with_no_name_by_its_id() {
    let text = "depot = [{}, {}]\ntimeline = [{ day = 0, depot = 'depot#1', crews = 5 }]";
    let (city, script) = Scenario::parse(text).unwrap().start().unwrap();
    let (mut city, mut script) = Script::load(&script.save(&city)).unwrap();
    script.advance(&mut city, 1);
    assert!(city.all::<DepotId>().map(|id| city.depot(id).unwrap().crews).eq([1, 5]));
    assert!(refusal(&text.replace("#1", "#2"), &[]).unwrap().contains("`depot#2` is not defined"));

    let first = city.all::<DepotId>().next().unwrap();
    assert_eq!(["", "yard", "shed"].map(|name| script.set_name(first, name)), [false, true, false]);
    assert_eq!(script.name(first), "yard");
}
