//! The scenario's text, with the user's changes written into it.

use std::collections::HashMap;

use burgh::{Command, Id, NodeId};
use burgh_explain::words::in_days;
use burgh_scenario::Script;
use serde_json::json;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Value};

use crate::history::{Action, History};

/// The keys that only a run from day 0 reads. The rest are definitions and settings.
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
pub(crate) fn changed_beyond_content(old: &str, new: &str) -> Vec<&'static str> {
    let (Ok(old), Ok(new)) = (old.parse::<DocumentMut>(), new.parse::<DocumentMut>()) else {
        return Vec::new();
    };
    let text = |file: &DocumentMut, key| {
        file.get(key).cloned().map(|item| item.into_value().map(|it| it.to_string()).ok())
    };
    READ_AT_START.into_iter().filter(|key| text(&old, key) != text(&new, key)).collect()
}

/// Gives `text`, and in `leftOut` the changes that a scenario has no keys for.
pub(crate) fn with_changes(history: &History, text: &str) -> serde_json::Value {
    let entries = history.entries().0.iter().filter_map(|entry| match &entry.action {
        Action::Commands(commands, added) => Some((entry, commands, added)),
        // The text is where that came from.
        Action::Content(_) => None,
    });
    let applied_later =
        history.entries().0.iter().any(|it| it.tick > 0 && matches!(it.action, Action::Content(_)));
    // A host's save has no scenario, so no text names its things.
    let has_scenario = !history.first_text().is_empty();
    let (Ok(mut file), true) = (text.parse::<DocumentMut>(), has_scenario) else {
        let left_out: Vec<_> = entries.map(|(entry, ..)| &entry.label).collect();
        return json!({ "text": text, "leftOut": left_out, "appliedLater": applied_later });
    };
    // What is listed is built first, so one more would move the ids of all that is generated.
    let can_build = !file.contains_key("generate");
    let mut writer =
        Writer { script: history.town().script, missing: Vec::new(), new_names: HashMap::new() };
    let mut free_numbers = (1..).filter(|number| !text.contains(&format!("new {number}")));
    let (mut timeline, mut left_out) = (Vec::new(), Vec::new());
    for (entry, commands, added) in entries {
        let mut is_whole = true;
        for command in commands {
            let mut step = writer.step(command);
            if let (Some((key, mut thing)), &[id]) =
                (writer.built(command).filter(|_| can_build), &added[..])
            {
                // Its id would move if the text gained another of its kind, so it gets a name.
                let name = format!("new {}", free_numbers.next().unwrap_or(0));
                thing.insert("name", name.as_str().into());
                writer.new_names.insert(id, name);
                // A scenario builds everything on day 0, so it waits as a preview until its day.
                thing.insert("status", "preview".into());
                append(&mut file, key, thing);
                step = writer.about(id, [("status", "live".into())]);
            }
            is_whole &= step.is_some();
            timeline.extend(step.map(|step| {
                [("day".into(), in_days(entry.tick).into())]
                    .into_iter()
                    .chain(step)
                    .collect::<InlineTable>()
            }));
        }
        if !is_whole {
            writer.missing.extend(added);
            left_out.push(&entry.label);
        }
    }
    // On the page, a change comes before the timeline's own steps of that tick.
    timeline.into_iter().rev().for_each(|step| prepend(&mut file, "timeline", step));
    json!({ "text": file.to_string(), "leftOut": left_out, "appliedLater": applied_later })
}

struct Writer<'a> {
    script: &'a Script,
    /// Things that the text will not have.
    missing: Vec<Id>,
    /// Of the things that the user built.
    new_names: HashMap<Id, String>,
}

impl Writer<'_> {
    fn name(&self, thing: impl Into<Id>) -> Value {
        let thing = thing.into();
        self.new_names
            .get(&thing)
            .map_or_else(|| self.script.name(thing).as_ref().into(), Value::from)
    }

    fn about<const N: usize>(
        &self,
        thing: impl Into<Id>,
        keys: [(&str, Value); N],
    ) -> Option<InlineTable> {
        let thing = thing.into();
        let kind = thing.kind().filter(|_| !self.missing.contains(&thing))?.to_string();
        Some([(kind.as_str(), self.name(thing))].into_iter().chain(keys).collect())
    }

    /// The timeline's entry for a command, without its day.
    fn step(&self, command: &Command) -> Option<InlineTable> {
        match *command {
            Command::SetPolicy { policy, change } if change.ticks.is_none() => {
                let mut step = self.about(policy, [])?;
                step.extend(change.district.map(|district| ("district", self.name(district))));
                step.extend(change.active.map(|active| ("active", active)));
                step.extend(change.slider.map(|value| ("slider", value)));
                Some(step)
            }
            Command::SetCrews { depot, crews } => {
                self.about(depot, [("crews", i64::from(crews).into())])
            }
            Command::Destroy { thing } => self.about(thing, [("status", "destroyed".into())]),
            Command::Confirm { thing } => self.about(thing, [("status", "live".into())]),
            _ => None,
        }
    }

    /// The list and the entry for a command that builds something.
    fn built(&self, command: &Command) -> Option<(&'static str, InlineTable)> {
        // After one thing is left out, the ids of later ones would differ.
        let at = |node: Option<NodeId>| {
            Some(("node", self.name(node.filter(|_| self.missing.is_empty())?)))
        };
        match command {
            Command::AddPark { park } => {
                let district = park.district.map(|district| ("district", self.name(district)));
                Some((
                    "park",
                    [("type", self.name(park.park_type)), at(park.node)?]
                        .into_iter()
                        .chain(district)
                        .collect(),
                ))
            }
            Command::AddBuilding { building } => Some((
                "building",
                [("type", self.name(building.building_type)), at(building.node)?]
                    .into_iter()
                    .collect(),
            )),
            Command::AddDepot { depot } => {
                let own = depot.trades.iter().map(|&trade| self.name(trade));
                let serves =
                    ["roads".into(), "parks".into()].into_iter().chain(own).collect::<Value>();
                Some(("depot", [at(depot.node)?, ("serves", serves)].into_iter().collect()))
            }
            _ => None,
        }
    }
}

/// A list is written either as `key = [{…}]` or as `[[key]]` tables.
fn list<'a>(file: &'a mut DocumentMut, key: &str) -> &'a mut Item {
    file.entry(key).or_insert(ArrayOfTables::new().into())
}

fn append(file: &mut DocumentMut, key: &str, entry: InlineTable) {
    match list(file, key) {
        Item::ArrayOfTables(tables) => tables.push(entry.into_table()),
        Item::Value(Value::Array(values)) => values.push(entry),
        _ => {}
    }
}

fn prepend(file: &mut DocumentMut, key: &str, entry: InlineTable) {
    match list(file, key) {
        Item::ArrayOfTables(tables) => {
            let mut table = entry.into_table();
            table.set_position(tables.get(0).and_then(|first| first.position()));
            *tables = [table].into_iter().chain(std::mem::take(tables)).collect();
        }
        Item::Value(Value::Array(values)) => values.insert(0, entry),
        _ => {}
    }
}
