//! Every request, and who answers it. `page/protocol.ts` has the types of the answers.

use anyhow::{Context, Result};
use burgh::Id;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::changes::Change;
use crate::layers::Layer;
use crate::replay::Step;
use crate::session::Session;
use crate::town::Sent;
use crate::{changes, edits, lists, live, opening, panels, preview, survey};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Open,
    Import { title: String },
    Read { text: String },
    Rewind { steps: Vec<Step>, tick: u64 },
    Advance { tick: u64 },
    Repeat { entries: Vec<String> },
    Change { change: Change },
    Apply { first: String, before: String, after: String },
    Preview { change: Change },
    EndPreview,
    Measure,
    Panels,
    Explain { id: Option<Sent<Id>> },
    Contains { id: Sent<Id> },
    Search { query: String, most: usize },
    Worst { list: lists::Worst, layer: Layer, most: usize, is_reversed: bool },
    Survey { layer: Layer, layout: Option<String> },
    Live { selected: Option<Sent<Id>> },
    Save,
    Scenario { first: String, applied: String, edited: String },
}

/// What is too large for JSON comes in `file`, and goes out in `reply`.
pub(crate) fn answer(
    slot: &mut Option<Session>,
    request: &[u8],
    file: &[u8],
    reply: &mut Vec<u8>,
) -> Result<Value> {
    Ok(match serde_json::from_slice(request)? {
        Request::Open => opening::open(slot, file, reply),
        Request::Import { title } => opening::import(&title, file, reply)?,
        Request::Read { text } => opening::read(&text),
        Request::Rewind { steps, tick } => json!(opened(slot)?.replay_mut().rewind(&steps, tick)),
        Request::Advance { tick } => opened(slot)?.advance(tick).into(),
        Request::Repeat { entries } => changes::make(opened(slot)?, &entries)?,
        Request::Change { change } => {
            let entries = change.entries(opened(slot)?.present())?;
            changes::make(opened(slot)?, &entries)?
        }
        Request::Apply { first, before, after } => {
            edits::apply(opened(slot)?, &first, &before, &after)
        }
        Request::Preview { change } => preview::of(opened(slot)?, &change)?,
        Request::EndPreview => json!(opened(slot)?.end_preview()),
        Request::Measure => panels::sample(opened(slot)?.shown()?),
        Request::Panels => panels::all(opened(slot)?.shown()?)?,
        Request::Explain { id } => panels::explanation(opened(slot)?, id.map(|id| id.0))?,
        Request::Contains { id } => opened(slot)?.present().city.contains(id.0).into(),
        Request::Search { query, most } => lists::search(opened(slot)?.present(), &query, most),
        Request::Worst { list, layer, most, is_reversed } => {
            lists::worst(opened(slot)?.shown()?, list, layer, most, is_reversed)?
        }
        Request::Survey { layer, layout } => survey::of(opened(slot)?, layer, layout, reply)?,
        Request::Live { selected } => live::of(opened(slot)?.drawn()?, selected.map(|id| id.0))?,
        Request::Save => {
            let town = opened(slot)?.present();
            *reply = town.script.save(town.city);
            town.hash().into()
        }
        Request::Scenario { first, applied, edited } => {
            edits::scenario(opened(slot)?.present(), [&first, &applied, &edited], reply)
        }
    })
}

fn opened(slot: &mut Option<Session>) -> Result<&mut Session> {
    slot.as_mut().context("no town is open")
}
