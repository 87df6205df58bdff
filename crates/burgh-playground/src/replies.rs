//! The answers that are JSON. `page/town.ts` has their types.

use burgh::{City, LoadError};
use burgh_scenario::{Diagnostics, Measure, ResumeError, Scenario, Script};
use serde_json::{Value, json};

/// Opens a save or a scenario. If it cannot, the answer has only `problems`, and nothing changes.
pub(crate) fn open(file: &[u8], city: &mut City, script: &mut Script) -> Value {
    let warnings;
    (*city, *script, warnings) = match read(file) {
        Ok(opened) => opened,
        Err(errors) => return json!({ "problems": errors }),
    };
    // As text, since a number of JSON cannot hold 64 bits.
    let names = script.names().map(|(id, name)| (id.to_bits().to_string(), name));
    let measures = Measure::ALL.iter().map(|measure| {
        json!({ "key": measure.key(), "label": measure.label(), "description": measure.description() })
    });
    let about = json!({
        "title": script.title(),
        "text": script.text(),
        "names": names.collect::<Vec<_>>(),
        "measures": measures.collect::<Vec<_>>(),
    });
    json!({ "problems": warnings, "about": about })
}

fn read(file: &[u8]) -> Result<(City, Script, Vec<Value>), Vec<Value>> {
    let refusal = |message: &str| vec![json!({ "isError": true, "message": message })];
    match Script::load(file) {
        Ok((city, script)) => return Ok((city, script, Vec::new())),
        Err(ResumeError::City(LoadError::WrongFormat)) => {}
        // An empty file is the beginning of any save, but it is also a whole scenario.
        Err(_) if file.is_empty() => {}
        Err(error) => return Err(refusal(&format!("this save cannot be opened: {error}"))),
    }
    let text = str::from_utf8(file)
        .map_err(|_| refusal("this is neither a save nor a scenario in UTF-8"))?;
    let scenario = Scenario::parse(text).map_err(problems)?;
    let (city, script) = scenario.start().map_err(problems)?;
    Ok((city, script, problems(scenario.warnings())))
}

fn problems(diagnostics: Diagnostics) -> Vec<Value> {
    let problems = diagnostics.iter().map(|problem| {
        json!({
            "isError": problem.is_error(),
            "message": problem.message(),
            "help": problem.help(),
            "position": problem.position(),
        })
    });
    problems.collect()
}

/// The measures now, in the order that `open` gave, and what has come of the expectations.
pub(crate) fn reading(city: &City, script: &Script) -> Value {
    let measures = script.measure(city);
    let values = Measure::ALL.iter().map(|&measure| measures.get(measure));
    let verdicts = script.verdicts().iter().map(|verdict| {
        let state = match (verdict.is_missed(), verdict.is_met()) {
            (true, _) => "missed",
            (_, true) => "met",
            _ => "open",
        };
        json!({ "state": state, "text": verdict.to_string() })
    });
    json!({ "values": values.collect::<Vec<_>>(), "verdicts": verdicts.collect::<Vec<_>>() })
}
