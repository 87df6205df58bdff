//! What one file says of content: only the keys that it states.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::diagnostic::suggest;
use crate::file::{AGES, DEFINITION_TABLES, SETTINGS_TABLES};
use crate::source::{Path, Problem};
use crate::{overrides, schema};

/// The keys of one table, as a JSON merge patch: a table within changes key by key, anything else is
/// replaced whole, and `null` stands for the default.
pub(super) type Keys = Map<String, Value>;

/// Keys by their *entry*: a table of settings such as `budget`, or a definition such as `park_type.lawn`.
pub(super) type Entries = BTreeMap<String, Keys>;

/// An entry's table, and its name if it is a definition.
pub(super) fn split(entry: &str) -> (&str, Option<&str>) {
    entry.split_once('.').map_or((entry, None), |(table, name)| (table, Some(name)))
}

pub(super) fn path_of(entry: &str) -> Path {
    let (table, name) = split(entry);
    name.into_iter().fold(Path::new(table), |path, name| path.at(name))
}

/// Lays `patch` over `keys`. It keeps the nulls, so the result is a patch again.
pub(super) fn lay_over(keys: &mut Keys, patch: &Keys) {
    for (key, new) in patch {
        match (keys.get_mut(key), new) {
            (Some(Value::Object(old)), Value::Object(new)) => lay_over(old, new),
            _ => _ = keys.insert(key.clone(), new.clone()),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub(super) name: Option<String>,
    pub(super) title: Option<String>,
    /// Whether it is the scenario that the city was built from.
    pub(super) is_scenario: bool,
    /// Whether its file has things too, and so is a whole scenario rather than a mod.
    has_things: bool,
    pub(super) entries: Entries,
    /// The definitions, stats and options that the city has only through this layer.
    pub(super) added: BTreeSet<String>,
}

impl Layer {
    /// The content of a `file` whose shape has been checked.
    pub(crate) fn of(file: &Value) -> Result<Self, Problem> {
        let keys = |table: &Value| table.as_object().cloned().unwrap_or_default();
        let mut entries = Entries::new();
        entries.extend(
            SETTINGS_TABLES.iter().filter_map(|&it| Some((it.into(), keys(file.get(it)?)))),
        );
        for (table, _) in DEFINITION_TABLES {
            for (name, definition) in file[table].as_object().into_iter().flatten() {
                let mut keys = keys(definition);
                // A district's cells belong to it as a thing.
                keys.remove("columns");
                // An age that a demand leaves out counts 0, whatever lies beneath.
                if let Some(Value::Object(ages)) = keys.get_mut("demand") {
                    AGES.into_iter().for_each(|age| _ = ages.entry(age).or_insert(0.0.into()));
                }
                entries.insert(format!("{table}.{name}"), keys);
            }
        }
        let things = ["node", "road", "building", "park", "household", "depot", "generate"];
        let has_things = things.iter().any(|it| file.get(it).is_some());
        let mut layer = Self {
            title: file["title"].as_str().map(Into::into),
            has_things,
            entries,
            ..Self::default()
        };
        for (place, key) in file["reset"].as_array().into_iter().flatten().enumerate() {
            layer.reset(key.as_str().unwrap_or_default(), &Path::new("reset").at(place))?;
        }
        Ok(layer)
    }

    pub(crate) fn named(self, name: Option<String>) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn of_the_scenario(self) -> Self {
        Self { is_scenario: true, ..self }
    }

    /// What a person calls it.
    pub(super) fn label(&self) -> &str {
        let unnamed = if self.is_scenario { "the scenario" } else { "" };
        self.name.as_deref().or(self.title.as_deref()).unwrap_or(unnamed)
    }

    /// Whether a new layer comes from the same file as this one: by their names, or where one has none, by their
    /// titles. A mod is never taken for a scenario, and a scenario needs no title to be taken for the city's own.
    pub(super) fn is_replaced_by(&self, other: &Self) -> bool {
        match (&self.name, &other.name) {
            _ if other.is_scenario => self.is_scenario,
            (Some(name), Some(other)) => name == other,
            _ if (&self.title, self.has_things) != (&other.title, other.has_things) => false,
            _ => self.title.is_some() || (self.is_scenario && self.has_things),
        }
    }

    /// Notes that a key goes back to its default. For a table, that is every key which the file leaves out.
    fn reset(&mut self, key: &str, path: &Path) -> Result<(), Problem> {
        let steps = overrides::split(&format!("{key}=")).map_or(Vec::new(), |it| it.0);
        let is_definition =
            DEFINITION_TABLES.iter().any(|(table, _)| steps.first().is_some_and(|it| it == table));
        let depth = if is_definition { 2 } else { 1 };
        let is_content =
            steps.len() >= depth && (is_definition || SETTINGS_TABLES.contains(&&*steps[0]));
        let mut schema = schema::at(&steps[..depth.min(steps.len())]).filter(|_| is_content).ok_or_else(|| {
            let help = "write its whole path, as in `budget.upkeep` or `lane_type.asphalt.time_factor`";
            path.problem(format!("`{key}` is no setting, and no key of a definition")).with_help(help.to_owned())
        })?;

        let mut keys = self.entries.entry(steps[..depth].join(".")).or_default();
        for (place, step) in steps.iter().enumerate().skip(depth) {
            let known = &schema["properties"];
            schema = known.get(step).ok_or_else(|| {
                let known = known.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
                path.problem(format!("there is no key `{step}` to reset"))
                    .with_help(suggest(step, known))
            })?;
            let unstated = if place + 1 == steps.len() { Value::Null } else { Keys::new().into() };
            keys = match keys.entry(step).or_insert(unstated) {
                Value::Object(inner) => inner,
                Value::Null => return Ok(()),
                _ => return Err(path.problem(format!("`{key}` is both reset and given a value"))),
            };
        }
        let all = schema["properties"].as_object().into_iter().flat_map(Map::keys);
        all.for_each(|key| _ = keys.entry(key).or_insert(Value::Null));
        Ok(())
    }

    /// The keys that both set, as paths.
    pub(super) fn shared_keys(&self, other: &Self) -> Vec<String> {
        fn collect(path: &str, [own, other]: [&Keys; 2], found: &mut Vec<String>) {
            for (key, value) in own {
                match (value, other.get(key)) {
                    (Value::Object(own), Some(Value::Object(other))) if key != "demand" => {
                        collect(&format!("{path}.{key}"), [own, other], found)
                    }
                    (_, Some(_)) => found.push(format!("{path}.{key}")),
                    (_, None) => {}
                }
            }
        }
        let mut found = Vec::new();
        for (entry, keys) in &self.entries {
            other.entries.get(entry).inspect(|other| collect(entry, [keys, other], &mut found));
        }
        found
    }
}
