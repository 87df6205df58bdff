//! Checks a file against the schema, and evens out the ways in which people write the same thing.

use burgh::limits::NAME_BYTES;
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{MOST_SHOWN, bare, suggest};
use crate::file::File;
use crate::schema::{self, SCHEMA};
use crate::source::SourceText;
use crate::tree::{self, Tree};
use crate::{Diagnostic, Diagnostics};

pub(crate) fn read(source: &SourceText) -> Result<File, Diagnostics> {
    let mut reader = Reader { source, errors: Diagnostics::default() };
    let value = reader.value("the scenario", &source.tree()?, &SCHEMA);
    let mut value = reader.errors.or(value)?;
    if let Some(Value::Object(settings)) = value.get_mut("matching") {
        settings.entry("enabled").or_insert(true.into());
    }
    serde_json::from_value(value).map_err(|error| source.error(0..0, error.to_string()).into())
}

struct Reader<'a> {
    source: &'a SourceText,
    errors: Diagnostics,
}

impl Reader<'_> {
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
        let source = self.source;
        let error = |message: String| source.error(tree.span(), message);
        let wanted = schema["type"].as_str().unwrap_or("string");
        match (wanted, tree.get_ref()) {
            ("boolean", DeValue::Boolean(flag)) => Ok((*flag).into()),
            ("integer" | "number", found @ (DeValue::Integer(_) | DeValue::Float(_))) => {
                number(found, wanted == "integer", schema)
                    .map_err(|cause| error(format!("`{key}` {cause}")))
            }
            ("string", DeValue::String(text)) => {
                let words = schema::words(schema);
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
                _ => Ok(items.iter().map(|item| self.value(key, item, &schema["items"])).collect()),
            },
            ("object", DeValue::Table(table)) => Ok(self.table(key, tree, table, schema).into()),
            (_, found) => {
                let what = match found.as_str() {
                    Some("") => "empty text".into(),
                    Some(text) => format!("the text `{text:.40}`"),
                    None => in_words(found.type_str()).to_owned(),
                };
                let message = format!("`{key}` must be {}, not {what}", in_words(wanted));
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
                self.errors.0.push(self.source.error(spanned_key.span(), message));
            } else if let Some(schema) = schema::child(schema, key) {
                entries.insert(key.into(), self.value(key, value, schema));
            } else if self.errors.0.len() < MOST_SHOWN {
                let known = schema["properties"].as_object().into_iter().flat_map(Map::keys);
                let error = self.source.error(spanned_key.span(), format!("unknown key `{key}`"));
                self.errors.0.push(error.with_help(suggest(key, known.map(String::as_str))));
                all_known = false;
            }
        }
        // A misspelt key is reported once, and not as missing too.
        let required =
            schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for key in required.filter(|&key| all_known && !entries.contains_key(key)) {
            self.errors
                .0
                .push(self.source.error(tree.span(), format!("`{name}` lacks the key `{key}`")));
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
