//! Reading saves, scenarios and maps.

use anyhow::Result;
use burgh::{City, LoadError};
use burgh_scenario::{Diagnostics, ResumeError, Scenario, Script};
use serde_json::{Value, json};

use crate::changes;
use crate::replay::Replay;
use crate::session::Session;

/// A longer text is edited without its nodes and roads.
const MOST_EDITED_BYTES: usize = 2 << 20;
/// Of a scenario's timeline.
const MOST_LISTED: usize = 2000;

/// Opens a save or a scenario, and writes out the `streets` that the editor is not to have. If it
/// cannot be opened, the answer has `problems`, or says that the file is a map.
pub(crate) fn open(slot: &mut Option<Session>, file: &[u8], streets: &mut Vec<u8>) -> Value {
    let (opened, is_save) = match Script::load(file) {
        _ if file.trim_ascii().is_empty() => (Err(refusal("it is empty")), false),
        Ok((city, script)) => (Ok((Vec::new(), city, script)), true),
        Err(ResumeError::City(LoadError::WrongFormat)) if burgh_osm::is_map(file) => {
            return json!({ "problems": [], "isMap": true });
        }
        Err(ResumeError::City(LoadError::WrongFormat)) => (start(file), false),
        Err(error) => (Err(refusal(format!("this save cannot be opened: {error}"))), true),
    };
    let (mut warnings, city, script) = match opened {
        Ok(opened) => opened,
        Err(errors) => return json!({ "problems": errors }),
    };
    let mut text = script.effective_text().into_owned();
    if text.len() > MOST_EDITED_BYTES {
        let parts = burgh_scenario::without_streets(&text);
        (text, *streets) = (parts.0, parts.1.into());
        // Their lines were counted with the streets.
        warnings
            .iter_mut()
            .filter(|_| !streets.is_empty())
            .for_each(|it| it["position"] = Value::Null);
    }
    warnings.extend(is_save.then(|| drift(&city, &script, &text)).flatten());
    let about = json!({
        "title": script.title(),
        "question": script.question(),
        "attribution": script.attribution(),
        "text": text,
        "days": script.days(),
        "tick": city.tick(),
        "timeline": script.timeline().iter().take(MOST_LISTED).map(changes::mark).collect::<Value>(),
        "isSave": is_save,
    });
    *slot = Some(Session::new(Replay::new(city, script)));
    json!({ "problems": warnings, "about": about })
}

fn start(file: &[u8]) -> Result<(Vec<Value>, City, Script), Vec<Value>> {
    let text = str::from_utf8(file)
        .map_err(|_| refusal("it is not a save, a map or a scenario in UTF-8"))?;
    let scenario = Scenario::parse(text).map_err(|it| problems(&it))?;
    let (city, script) = scenario.start().map_err(|it| problems(&it))?;
    Ok((problems(&scenario.warnings()), city, script))
}

/// Writes a map's scenario, and gives what the importer assumed and left out.
pub(crate) fn import(title: &str, file: &[u8], scenario: &mut Vec<u8>) -> Result<Value> {
    let map = burgh_osm::import(file, &burgh_osm::Options::default().with_title(title))?;
    scenario.extend(map.scenario().bytes());
    Ok(map.notes().into())
}

/// A save carries the text that its city began with. Content may have been applied since.
fn drift(city: &City, script: &Script, text: &str) -> Option<Value> {
    let scenario = Scenario::parse(text).ok().filter(|_| !text.is_empty())?;
    let report = script.clone().reload(&mut city.clone(), &scenario).ok()?;
    // The layer with no name is the timeline's, which the text has.
    let mods = script.layers(city).into_iter().skip(1).filter(|it| !it.is_empty());
    let mods: Vec<_> = mods.map(|it| format!("content from {it:?}")).collect();
    let keys = [report.added(), report.changed(), &mods].concat().join(", ");
    let message = format!("the city began with this text, but has since been given other {keys}");
    (!keys.is_empty()).then(|| json!({ "isError": false, "message": message }))
}

/// What can be told of a text without building its city.
pub(crate) fn read(text: &str) -> Value {
    match Scenario::parse(text) {
        Ok(scenario) => {
            json!({ "title": scenario.title(), "question": scenario.question(), "problems": [] })
        }
        Err(errors) => json!({ "problems": problems(&errors) }),
    }
}

fn refusal(message: impl ToString) -> Vec<Value> {
    vec![json!({ "isError": true, "message": message.to_string() })]
}

pub(crate) fn problems(diagnostics: &Diagnostics) -> Vec<Value> {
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
