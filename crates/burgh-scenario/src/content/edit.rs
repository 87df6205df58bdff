//! The content that makes one version of a file's definitions and settings into another.

use burgh::City;
use serde_json::Value;
use toml_edit::{Array, InlineTable};

use super::layer::{Entries, Keys, Layer, split};
use super::layering::Origin;
use super::stack::{SWITCHES, Stack};
use crate::source::Problem;

/// That content as an inline table, if they differ. A definition that `after` has lost may be in use, so it stays.
pub(crate) fn edit(
    before: &Layer,
    after: &Layer,
    city: &City,
    origin: Origin<'_>,
) -> Result<Option<String>, Problem> {
    let (stack, [before, after]) =
        (Stack::of(city, origin.layer)?, [before, after].map(with_switches));
    let (mut content, mut resets) = (Value::from(Keys::new()), Vec::new());
    for (entry, keys) in after.iter().filter(|it| before.get(it.0) != Some(it.1)) {
        let (table, name) = split(entry);
        let path = name.map_or(table.into(), |name| format!("{table}.{}", quoted(name)));
        let held: Vec<_> = stack.layers.iter().filter_map(|it| it.entries.get(entry)).collect();
        let changed = differences(&path, before.get(entry), &held, keys, &mut resets);
        if !changed.is_empty() || !before.contains_key(entry) {
            *name.into_iter().fold(&mut content[table], |it, name| &mut it[name]) = changed.into();
        }
    }
    resets.extend(
        before.keys().filter(|it| split(it).1.is_none() && !after.contains_key(*it)).cloned(),
    );
    if !resets.is_empty() {
        content["reset"] = resets.into();
    }
    Ok((content != Value::from(Keys::new())).then(|| in_toml(&content).to_string()))
}

/// Its entries, in which a table that switches a system on says so.
fn with_switches(layer: &Layer) -> Entries {
    let mut entries = layer.entries.clone();
    for (table, key) in SWITCHES {
        entries.get_mut(table).map(|keys| keys.entry(key).or_insert(true.into()));
    }
    entries
}

/// The keys of `new` that `old` does not have so. Those that it has lost go to `resets`. Where there was no `old`
/// table, those are the keys that the city's layers have `held` for it earlier.
fn differences(
    path: &str,
    old: Option<&Keys>,
    held: &[&Keys],
    new: &Keys,
    resets: &mut Vec<String>,
) -> Keys {
    let mut lost: Vec<_> =
        old.map_or(held.into(), |it| vec![it]).into_iter().flat_map(Keys::keys).collect();
    lost.sort();
    lost.dedup();
    resets.extend(
        lost.into_iter().filter(|key| !new.contains_key(*key)).map(|key| format!("{path}.{key}")),
    );

    let mut changed = Keys::new();
    for (key, value) in new.iter().filter(|it| old.and_then(|old| old.get(it.0)) != Some(it.1)) {
        let (path, old) = (format!("{path}.{key}"), old.and_then(|it| it.get(key)?.as_object()));
        match value {
            Value::Null => resets.push(path),
            // A demand is given whole.
            Value::Object(new) if key != "demand" => {
                let held: Vec<_> = held.iter().filter_map(|it| it.get(key)?.as_object()).collect();
                changed.insert(key.clone(), differences(&path, old, &held, new, resets).into());
            }
            value => _ = changed.insert(key.clone(), value.clone()),
        }
    }
    changed
}

/// A name as a step of a path.
fn quoted(name: &str) -> String {
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    let quote = if is_plain {
        ""
    } else if name.contains('"') {
        "'"
    } else {
        "\""
    };
    format!("{quote}{name}{quote}")
}

fn in_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Object(keys) => {
            keys.iter().map(|(key, it)| (key, in_toml(it))).collect::<InlineTable>().into()
        }
        Value::Array(items) => items.iter().map(in_toml).collect::<Array>().into(),
        Value::Number(number) => {
            let real = number.as_f64().unwrap_or_default();
            // The reader takes a whole number for any, and people write them so.
            if real.fract() == 0.0 && real.abs() < 1e15 {
                (real as i64).into()
            } else {
                real.into()
            }
        }
        Value::String(text) => text.into(),
        other => (*other == true).into(),
    }
}
