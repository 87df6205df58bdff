//! Reading saves, scenarios and maps.

use burgh::{City, LoadError};
use burgh_scenario::{Diagnostics, ResumeError, Scenario, Script};
use serde_json::{Value, json};

use crate::history::History;
use crate::session::Session;

struct Opened {
    city: City,
    script: Script,
    warnings: Vec<Value>,
    /// What the importer of a map assumed and left out.
    notes: Vec<String>,
    is_save: bool,
}

/// If the file cannot be opened, the answer has only `problems`.
pub(crate) fn open(slot: &mut Option<Session>, name: &str, file: &[u8]) -> Value {
    let Opened { city, script, warnings, notes, is_save } = match read(name, file) {
        Ok(opened) => opened,
        Err(errors) => return json!({ "problems": errors }),
    };
    let about = json!({
        "title": script.title(),
        "question": script.question(),
        "attribution": script.attribution(),
        "text": script.effective_text(),
        "days": script.days(),
        "tick": city.tick(),
        "notes": notes,
        "isSave": is_save,
    });
    *slot = Some(Session::new(History::new(city, script)));
    json!({ "problems": warnings, "about": about })
}

fn read(name: &str, file: &[u8]) -> Result<Opened, Vec<Value>> {
    if file.trim_ascii().is_empty() {
        return Err(refusal("it is empty"));
    }
    match Script::load(file) {
        Ok((city, script)) => {
            let warnings = Vec::from_iter(drift(&city, &script));
            return Ok(Opened { city, script, warnings, notes: vec![], is_save: true });
        }
        Err(ResumeError::City(LoadError::WrongFormat)) => {}
        Err(error) => return Err(refusal(format!("this save cannot be opened: {error}"))),
    }
    if burgh_osm::is_map(file) {
        let title = name.split('.').next().unwrap_or(name);
        let map = burgh_osm::import(file, &burgh_osm::Options::default().with_title(title));
        let map = map.map_err(refusal)?;
        return Ok(Opened { notes: map.notes().into(), ..start(map.scenario())? });
    }
    let text = str::from_utf8(file);
    start(text.map_err(|_| refusal("it is not a save, a map or a scenario in UTF-8"))?)
}

/// A save carries the text that its city began with. Content may have been applied since.
fn drift(city: &City, script: &Script) -> Option<Value> {
    let text = script.effective_text();
    let scenario = Scenario::parse(&text).ok().filter(|_| !text.is_empty())?;
    let report = script.clone().reload(&mut city.clone(), &scenario).ok()?;
    let mods: Vec<_> =
        script.layers(city).iter().skip(1).map(|it| format!("content from {it:?}")).collect();
    let keys = [report.added(), report.changed(), report.missing(), &mods].concat().join(", ");
    let message = format!("the city began with this text, but has since been given other {keys}");
    (!keys.is_empty()).then(|| json!({ "isError": false, "message": message }))
}

fn start(text: &str) -> Result<Opened, Vec<Value>> {
    let scenario = Scenario::parse(text).map_err(problems)?;
    let (city, script) = scenario.start().map_err(problems)?;
    Ok(Opened {
        city,
        script,
        warnings: problems(scenario.warnings()),
        notes: Vec::new(),
        is_save: false,
    })
}

/// What the menu says of a scenario.
pub(crate) fn describe(text: &str) -> Value {
    let scenario = Scenario::parse(text).ok();
    let scenario = scenario.as_ref();
    json!({ "title": scenario.and_then(Scenario::title), "question": scenario.and_then(Scenario::question) })
}

/// Takes the definitions and settings of a scenario into the running city.
pub(crate) fn apply(session: &mut Session, text: &str) -> Value {
    let applied = Scenario::parse(text).and_then(|scenario| {
        let warnings = problems(scenario.warnings());
        Ok((session.history_mut().apply_content(scenario)?, warnings))
    });
    match applied {
        Ok((report, warnings)) => {
            let first_text = session.history().first_text();
            let waiting = crate::scenario_text::changed_beyond_content(&first_text, text);
            json!({ "problems": warnings, "report": report, "waiting": waiting })
        }
        Err(errors) => json!({ "problems": problems(errors) }),
    }
}

fn refusal(message: impl ToString) -> Vec<Value> {
    vec![json!({ "isError": true, "message": message.to_string() })]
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
