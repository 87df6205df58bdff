//! An edited text: what of it the running city takes in, and what a download then lacks.

use burgh_scenario::Scenario;
use serde_json::{Value, json};
use toml_edit::DocumentMut;

use crate::changes;
use crate::opening::problems;
use crate::session::Session;
use crate::town::Town;

/// The keys that only a run from day 0 reads. The rest are definitions and settings, or words for people.
const READ_AT_START: [&str; 12] = [
    "seed",
    "days",
    "node",
    "road",
    "park",
    "building",
    "household",
    "depot",
    "generate",
    "stand_in",
    "timeline",
    "expect",
];

/// Those of them whose text differs.
fn waiting(first: &str, edited: &str) -> Vec<&'static str> {
    let (Ok(first), Ok(edited)) = (first.parse::<DocumentMut>(), edited.parse::<DocumentMut>())
    else {
        return Vec::new();
    };
    let text = |file: &DocumentMut, key| {
        file.get(key).cloned().map(|item| item.into_value().map(|it| it.to_string()).ok())
    };
    READ_AT_START.into_iter().filter(|key| text(&first, key) != text(&edited, key)).collect()
}

/// Takes into the city the definitions and settings that have changed since the text `before`. Its run began with the `first`.
pub(crate) fn apply(session: &mut Session, first: &str, before: &str, after: &str) -> Value {
    let applied = Scenario::parse(after).and_then(|edited| {
        let before = Scenario::parse(before)?;
        let done = session
            .replay_mut()
            .step(|script, city| script.perform_edit(city, &before, &edited))?;
        Ok((done, edited.warnings()))
    });
    match applied {
        Ok((done, warnings)) => {
            let step = (!done.entries.is_empty()).then(|| changes::step(session.present(), &done));
            json!({ "problems": problems(&warnings), "report": done.report, "waiting": waiting(first, after), "step": step })
        }
        Err(errors) => json!({ "problems": problems(&errors) }),
    }
}

/// Writes the scenario that repeats the run, and says what of the editor's text is not in it.
pub(crate) fn scenario(
    town: Town<'_>,
    [first, applied, edited]: [&str; 3],
    file: &mut Vec<u8>,
) -> Value {
    let text = town.script.effective_text();
    // Each entry was taken where it stands, but one of the scenario's own may lie ahead of them and no longer fit.
    let is_in_doubt = town
        .script
        .timeline()
        .iter()
        .skip_while(|it| !it.is_performed())
        .any(|it| !it.is_performed());
    let refusal =
        is_in_doubt.then(|| Scenario::parse(&text)?.start().map(drop)).and_then(Result::err);
    let has_errors = edited != applied && Scenario::parse(edited).is_err();
    file.extend(text.bytes());
    json!({
        "hash": town.hash(),
        "refusal": refusal.map(|it| changes::refusal(it).to_string()),
        "hasErrors": has_errors,
        "waiting": waiting(first, applied),
    })
}
