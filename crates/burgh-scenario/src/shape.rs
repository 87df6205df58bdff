//! Checks a file against the schema, and evens out the ways in which people write the same thing.

use std::ops::Range;

use burgh::limits::NAME_BYTES;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{MOST_SHOWN, bare, suggest};
use crate::file::{DEFINITION_TABLES, File, SETTINGS_TABLES};
use crate::schema::{self, SCHEMA};
use crate::source::{Path, Problem, SourceText};
use crate::tree::{self, Tree};
use crate::{Diagnostic, Diagnostics};

/// The keys that a file states, with each word spelt in its one way. Its content may lack keys that a new
/// city would need, since it may be meant for one that has them. Long lists of nodes and roads are left
/// empty there, and come as a file of their own.
pub(crate) fn stated(source: &SourceText) -> Result<(Value, File), Diagnostics> {
    let checked = |tree: Tree<'_>, offset| {
        let mut reader = Reader { source, offset, errors: Diagnostics::default(), in_list: false };
        let value = reader.value("the scenario", &tree, &SCHEMA);
        reader.errors.or(value)
    };
    let mut streets = File::default();
    let Some((pieces, rest)) = source.apart() else {
        return Ok((checked(source.tree()?, 0)?, streets));
    };
    let mut stated = checked(source.tree_of(&rest, 0)?, 0)?;
    for piece in pieces {
        let piece =
            checked(source.tree_of(&source.text[piece.clone()], piece.start)?, piece.start)?;
        piece
            .as_object()
            .into_iter()
            .flat_map(Map::keys)
            .for_each(|key| stated[key] = Value::Array(Vec::new()));
        let File { node, road, .. } = read(piece, source)?.0;
        streets.node.extend(node);
        streets.road.extend(road);
    }
    Ok((stated, streets))
}

/// The `stated` keys as a file. Content that lacks a key is left out of it, and gives a problem.
pub(crate) fn read(
    mut stated: Value,
    source: &SourceText,
) -> Result<(File, Vec<Problem>), Diagnostics> {
    if let Some(Value::Object(settings)) = stated.get_mut("matching") {
        settings.entry("enabled").or_insert(true.into());
    }
    let lacking = lacking_keys(&mut stated);
    let file =
        serde_json::from_value(stated).map_err(|error| source.error(0..0, error.to_string()))?;
    Ok((file, lacking))
}

/// Takes out each definition and table of settings that lacks a key, and says which key.
pub(crate) fn lacking_keys(file: &mut Value) -> Vec<Problem> {
    fn is_whole(
        name: &str,
        table: &Value,
        schema: &Value,
        path: &Path,
        problems: &mut Vec<Problem>,
    ) -> bool {
        let (Value::Object(table), known) = (table, problems.len()) else { return true };
        let lacking = required(schema).filter(|&key| !table.contains_key(key));
        problems.extend(lacking.map(|key| path.problem(format!("`{name}` lacks the key `{key}`"))));
        for (key, inner) in table {
            is_whole(key, inner, &schema["properties"][key], &path.at(key), problems);
        }
        problems.len() == known
    }
    let (Value::Object(file), mut problems) = (file, Vec::new()) else { return Vec::new() };
    file.retain(|table, value| {
        let (schema, path) = (&SCHEMA["properties"][table], Path::new(table));
        if let Some(definitions) =
            value.as_object_mut().filter(|_| DEFINITION_TABLES.iter().any(|it| it.0 == table))
        {
            let schema = &schema["additionalProperties"];
            definitions
                .retain(|name, it| is_whole(name, it, schema, &path.at(name), &mut problems));
        }
        !SETTINGS_TABLES.contains(&table.as_str())
            || is_whole(table, value, schema, &path, &mut problems)
    });
    problems
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

struct Reader<'a> {
    source: &'a SourceText,
    /// Where the part that is being read begins.
    offset: usize,
    errors: Diagnostics,
    /// A list is always given whole, so nothing in one may lack a key.
    in_list: bool,
}

impl Reader<'_> {
    fn error(&self, span: Range<usize>, message: String) -> Diagnostic {
        self.source.error(self.offset + span.start..self.offset.saturating_add(span.end), message)
    }

    fn value(&mut self, key: &str, tree: &Tree<'_>, schema: &Value) -> Value {
        if self.errors.0.len() >= MOST_SHOWN {
            return Value::Null;
        }
        self.checked(key, tree, schema).unwrap_or_else(|error| {
            self.errors.0.push(error);
            Value::Null
        })
    }

    fn checked(&mut self, key: &str, tree: &Tree<'_>, schema: &Value) -> Result<Value, Diagnostic> {
        let error = |message: String| self.error(tree.span(), message);
        // Where either of two types will do, the second is text.
        let either = schema["type"][0].as_str().filter(|_| !tree.get_ref().is_str());
        let wanted = schema["type"].as_str().or(either).unwrap_or("string");
        match (wanted, tree.get_ref()) {
            ("boolean", DeValue::Boolean(flag)) => Ok((*flag).into()),
            ("integer" | "number", found @ (DeValue::Integer(_) | DeValue::Float(_))) => {
                number(found, wanted == "integer", schema)
                    .map_err(|cause| error(format!("`{key}` {cause}")))
            }
            ("string", DeValue::String(text)) => {
                let words = schema::words(schema);
                if let Some((given, name)) = text.split_once('.')
                    && let Some(prefix) =
                        schema::prefixes(schema).into_iter().find(|it| bare(given) == *it)
                {
                    return Ok(format!("{prefix}.{name}").into());
                }
                match words.iter().find(|word| bare(word) == bare(text)) {
                    Some(&word) => Ok(word.into()),
                    None if words.is_empty() => Ok(text.as_ref().into()),
                    None => Err(error(format!("`{key}` cannot be `{text}`"))
                        .with_help(suggest(text, words))),
                }
            }
            ("array", DeValue::Array(items)) => match schema["minItems"].as_u64() {
                Some(1) if items.is_empty() => Err(error(format!("`{key}` cannot be empty"))),
                Some(length @ 2..) if items.len() as u64 != length => {
                    Err(error(format!("`{key}` must have {length} values, not {}", items.len())))
                }
                _ => {
                    let was_in_list = std::mem::replace(&mut self.in_list, true);
                    let items =
                        items.iter().map(|item| self.value(key, item, &schema["items"])).collect();
                    self.in_list = was_in_list;
                    Ok(items)
                }
            },
            ("object", DeValue::Table(table)) => {
                let was_in_list = self.in_list;
                self.in_list &= !schema::is_content(schema);
                let table = self.table(key, tree, table, schema);
                self.in_list = was_in_list;
                Ok(table.into())
            }
            (_, found) => {
                let what = match found.as_str() {
                    Some("") => "empty text".into(),
                    Some(text) => format!("the text `{text:.40}`"),
                    None => in_words(found.type_str()).to_owned(),
                };
                let or_name = if either.is_some() { " or a name" } else { "" };
                let message = format!("`{key}` must be {}{or_name}, not {what}", in_words(wanted));
                Err(error(message).with_help(help_for_type(key, wanted, found)))
            }
        }
    }

    fn table(
        &mut self,
        name: &str,
        tree: &Tree<'_>,
        table: &DeTable<'_>,
        schema: &Value,
    ) -> Map<String, Value> {
        let (mut entries, mut all_known) = (Map::new(), true);
        for (spanned_key, value) in table {
            let key: &str = spanned_key.get_ref();
            // Every place under a key is known by it, so a long one would be copied for each.
            if key.len() > NAME_BYTES as usize {
                let message = format!("a name can have at most {NAME_BYTES} bytes");
                self.errors.0.push(self.error(spanned_key.span(), message));
            } else if let Some(schema) = schema::child(schema, key) {
                entries.insert(key.into(), self.value(key, value, schema));
            } else if self.errors.0.len() < MOST_SHOWN {
                let known = schema["properties"].as_object().into_iter().flat_map(Map::keys);
                let error = self.error(spanned_key.span(), format!("unknown key `{key}`"));
                self.errors.0.push(error.with_help(suggest(key, known.map(String::as_str))));
                all_known = false;
            }
        }
        // A misspelt key is reported once, and not as missing too.
        let must_be_whole =
            all_known && (self.in_list || std::ptr::eq(schema, &SCHEMA["properties"]["generate"]));
        for key in required(schema).filter(|&key| must_be_whole && !entries.contains_key(key)) {
            self.errors.0.push(self.error(tree.span(), format!("`{name}` lacks the key `{key}`")));
        }
        entries
    }
}

fn number(found: &DeValue<'_>, must_be_whole: bool, schema: &Value) -> Result<Value, String> {
    let real =
        tree::number(found).filter(|real| real.is_finite()).ok_or("must be a finite number")?;
    if must_be_whole && real.fract() != 0.0 {
        return Err(format!("must be a whole number, not {real}"));
    }
    let (min, max) = (&schema["minimum"], &schema["maximum"]);
    let out_of_range =
        || format!("must be from {min} to {max}, not {real:?}").trim_end_matches(".0").to_owned();
    if min.as_f64().is_some_and(|min| real < min) || max.as_f64().is_some_and(|max| real > max) {
        return Err(out_of_range());
    }
    // A seed may have more digits than an f64 holds.
    let exact = found
        .as_integer()
        .and_then(|whole| i128::from_str_radix(whole.as_str(), whole.radix()).ok());
    match must_be_whole {
        true => serde_json::Number::from_i128(exact.unwrap_or(real as i128))
            .map(Value::from)
            .ok_or_else(out_of_range),
        false => Ok(real.into()),
    }
}

fn in_words(kind: &str) -> &str {
    match kind {
        "boolean" => "true or false",
        "integer" => "a whole number",
        "number" | "float" => "a number",
        "string" => "text",
        "array" => "a list",
        "object" | "table" => "a table",
        _ => "a date",
    }
}

fn help_for_type(key: &str, wanted: &str, found: &DeValue<'_>) -> Option<String> {
    let is_top_level_list = |key| SCHEMA["properties"][key]["type"] == "array";
    match (wanted, found) {
        ("array", DeValue::Table(_)) if is_top_level_list(key) => {
            Some(format!("begin each with `[[{key}]]`"))
        }
        ("object", DeValue::Array(_)) => key
            .strip_suffix('s')
            .filter(|&one| is_top_level_list(one))
            .map(|one| format!("did you mean `[[{one}]]`?")),
        ("array", _) if key == "curve" => {
            Some("it is a list of points, as in `[[0, -1], [1, 0]]`".into())
        }
        ("array", _) => Some("put it in square brackets".into()),
        ("string", _) => Some("put it in quotes".into()),
        ("boolean", DeValue::String(text)) if text.parse::<bool>().is_ok() => {
            Some("leave out the quotes".into())
        }
        ("integer" | "number", DeValue::String(text)) => Some(match text.parse::<f64>() {
            Ok(number) if number.is_finite() && DeValue::parse(text).is_ok() => {
                "leave out the quotes".into()
            }
            _ if text.contains("..") => "only `burgh sweep` takes a range".into(),
            _ => "write a number as in `1500` or `0.5`".into(),
        }),
        _ => None,
    }
}
