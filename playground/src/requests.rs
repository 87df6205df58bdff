//! Every request, and who answers it. `page/protocol.ts` has the types of the answers.

use anyhow::{Context, Result};
use burgh::{Id, ServiceId};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::changes::Change;
use crate::history::History;
use crate::session::Session;
use crate::town::Sent;
use crate::{lists, opening, panels, preview, scenario_text, survey};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Open { name: String },
    Describe { text: String },
    RunTo { tick: u64 },
    GoTo { tick: u64 },
    Change { change: Change },
    Apply { text: String },
    Undo,
    Preview { change: Change },
    EndPreview,
    Measure,
    Panels,
    Explain { id: Option<Sent<Id>> },
    Thing { id: Sent<Id> },
    Contains { id: Sent<Id> },
    Search { query: String, most: usize },
    Worst { list: lists::Worst, service: Sent<ServiceId>, most: u32 },
    Locate { id: Sent<Id> },
    Nodes { service: Sent<ServiceId> },
    Streets,
    Sites,
    Crews,
    Hash,
    Save,
    ScenarioText { text: String },
}

pub(crate) fn answer(slot: &mut Option<Session>, request: &[u8], file: &[u8]) -> Result<Vec<u8>> {
    let request = serde_json::from_slice(request)?;
    let answer: Value = match request {
        Request::Open { name } => opening::open(slot, &name, file),
        Request::Describe { text } => opening::describe(&text),
        Request::RunTo { tick } => opened(slot)?.travel(|history| history.run_to(tick)),
        Request::GoTo { tick } => opened(slot)?.travel(|history| history.go_to(tick)),
        Request::Change { change } => opened(slot)?.change(&change)?,
        Request::Apply { text } => opening::apply(opened(slot)?, &text),
        Request::Undo => opened(slot)?.travel(History::undo),
        Request::Preview { change } => preview::of(opened(slot)?, &change)?,
        Request::EndPreview => json!(opened(slot)?.end_preview()),
        Request::Measure => panels::measures(opened(slot)?.shown()?),
        Request::Panels => panels::all(opened(slot)?)?,
        Request::Explain { id } => panels::explanation(opened(slot)?, id.map(|id| id.0))?,
        Request::Thing { id } => opened(slot)?.present().thing(id.0),
        Request::Contains { id } => opened(slot)?.present().city.contains(id.0).into(),
        Request::Search { query, most } => lists::search(opened(slot)?.present(), &query, most),
        Request::Worst { list, service, most } => {
            lists::worst(opened(slot)?.shown()?, list, service.0, most)?
        }
        Request::Locate { id } => json!(survey::whereabouts(opened(slot)?.drawn()?.city, id.0)),
        Request::Nodes { service } => return survey::nodes(opened(slot)?.drawn()?.city, service.0),
        Request::Streets => return survey::streets(opened(slot)?.drawn()?.city),
        Request::Sites => return survey::sites(opened(slot)?.drawn()?.city),
        Request::Crews => return survey::crews(opened(slot)?.present().city),
        Request::Hash => format!("{:016x}", opened(slot)?.present().city.hash()).into(),
        Request::Save => {
            let town = opened(slot)?.present();
            return Ok(town.script.save(town.city));
        }
        Request::ScenarioText { text } => {
            scenario_text::with_changes(opened(slot)?.history(), &text)
        }
    };
    Ok(answer.to_string().into())
}

fn opened(slot: &mut Option<Session>) -> Result<&mut Session> {
    slot.as_mut().context("no town is open")
}
