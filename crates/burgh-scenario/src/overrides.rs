//! `KEY=VALUE` overrides of a scenario's values.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::suggest;
use crate::schema;
use crate::tree::Tree;

/// A message, and help.
type Refusal = (String, Option<String>);

/// What an override did.
pub(crate) struct Applied<'a> {
    /// The keys and list positions that lead to each value that it set.
    pub(crate) paths: Vec<Vec<String>>,
    /// The value, as it was typed.
    pub(crate) text: &'a str,
    /// Whether that is a string with no quotes, rather than TOML.
    pub(crate) is_bare: bool,
}

/// Splits `road."high st.".traffic=5` into its keys and its value.
pub(crate) fn split(assignment: &str) -> Option<(Vec<String>, &str)> {
    let (mut keys, mut key, mut quote) = (Vec::new(), String::new(), None);
    for (at, letter) in assignment.char_indices() {
        match (quote, letter) {
            (None, '"' | '\'') if key.is_empty() => quote = Some(letter),
            (Some(opening), _) if letter == opening => quote = None,
            (None, '.' | '=') => {
                keys.push(std::mem::take(&mut key).trim().to_owned());
                if letter == '=' {
                    return Some((keys, assignment[at + 1..].trim()));
                }
            }
            _ => key.push(letter),
        }
    }
    None
}

pub(crate) fn apply<'a>(
    tree: &mut Tree<'a>,
    assignment: &'a str,
    span: &Range<usize>,
) -> Result<Applied<'a>, Refusal> {
    const DEEPEST: usize = 16;
    let (keys, text) =
        split(assignment).filter(|(keys, _)| keys.len() <= DEEPEST).ok_or_else(|| {
            (
                "an override has the form KEY=VALUE".to_owned(),
                Some("for example, `crews.speed=50`".into()),
            )
        })?;
    // A bare word is a string, and so is anything where a string is wanted.
    let wants_text = schema::at(&keys).is_some_and(|schema| schema["type"] == "string");
    let parsed = DeValue::parse(text).ok().filter(|value| !wants_text || value.get_ref().is_str());
    let is_bare = parsed.is_none();
    let value = parsed.map_or(DeValue::String(text.into()), Spanned::into_inner);
    let paths = set(tree, &keys, &[], &respan(value, span))?;
    Ok(Applied { paths, text, is_bare })
}

fn respan<'a>(value: DeValue<'a>, span: &Range<usize>) -> Tree<'a> {
    let value = match value {
        DeValue::Array(items) => {
            DeValue::Array(items.into_iter().map(|item| respan(item.into_inner(), span)).collect())
        }
        DeValue::Table(table) => DeValue::Table(
            table
                .into_iter()
                .map(|(key, value)| {
                    (Spanned::new(span.clone(), key.into_inner()), respan(value.into_inner(), span))
                })
                .collect(),
        ),
        leaf => leaf,
    };
    Spanned::new(span.clone(), value)
}

/// Sets what the `keys` after those that made `path` lead to, and returns the path of each.
fn set<'a>(
    tree: &mut Tree<'a>,
    keys: &[String],
    path: &[String],
    value: &Tree<'a>,
) -> Result<Vec<Vec<String>>, Refusal> {
    let depth = path.len();
    let Some(key) = keys.get(depth) else {
        *tree = value.clone();
        return Ok(vec![path.into()]);
    };
    let nothing = |known: Vec<String>| {
        let is_generable =
            matches!(&*keys[0], "building" | "park" | "road" | "household" | "depot");
        let help = suggest(key, known.iter().map(String::as_str)).or_else(|| {
            let help = "an override reaches what the file lists, not what `[generate]` adds";
            (depth == 1 && is_generable).then(|| help.into())
        });
        (format!("there is no `{key}` in `{}`", keys[..depth].join(".")), help)
    };
    let schema = schema::at(&keys[..depth]).unwrap_or(&serde_json::Value::Null);
    let children: Vec<(String, &mut Tree<'a>)> = match tree.get_mut() {
        DeValue::Array(items) => {
            let name =
                |item: &Tree<'_>| Some(item.get_ref().get("name")?.get_ref().as_str()?.to_owned());
            let names: Vec<_> = items.iter().map(name).collect();
            let by_name = names.iter().position(|name| name.as_ref() == Some(key));
            let chosen = match by_name.or(key.parse().ok()).filter(|&place| place < items.len()) {
                Some(place) => place..place + 1,
                None if key == "*" && !items.is_empty() => 0..items.len(),
                None => return Err(nothing(names.into_iter().flatten().collect())),
            };
            chosen.clone().map(|place| place.to_string()).zip(&mut items.as_mut()[chosen]).collect()
        }
        DeValue::Table(table) if key == "*" && !table.is_empty() => {
            table.iter_mut().map(|(key, entry)| (key.get_ref().to_string(), entry)).collect()
        }
        DeValue::Table(table) => {
            // A misspelt name must not define a new policy or type and leave the old one as it is.
            let is_by_name = schema["additionalProperties"].is_object() && depth + 1 < keys.len();
            if (is_by_name || schema["type"] == "array") && !table.contains_key(key.as_str()) {
                return Err(nothing(table.keys().map(|name| name.get_ref().to_string()).collect()));
            }
            let empty = || Spanned::new(value.span(), DeValue::Table(DeTable::new()));
            let entry =
                table.entry(Spanned::new(value.span(), key.clone().into())).or_insert_with(empty);
            vec![(key.clone(), entry)]
        }
        _ => return Err(nothing(Vec::new())),
    };
    let mut paths = Vec::new();
    for (step, child) in children {
        paths.extend(set(child, keys, &[path, &[step]].concat(), value)?);
    }
    Ok(paths)
}
