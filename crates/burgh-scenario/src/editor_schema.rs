//! The JSON Schema for editors: the reader's own, with the rules that the reader keeps in code.

use serde_json::{Value, json};

use crate::diagnostic::bare;
use crate::schema::{self, SCHEMA};
use crate::timeline::CHANGES;

/// The JSON Schema of scenario files, for editors to complete and check them with.
///
/// It judges each table as the reader does. What depends on other tables, such as whether a name
/// is defined, only the reader can tell.
pub fn json_schema() -> String {
    let mut schema = SCHEMA.clone();
    widen(&mut schema);
    let tables = &mut schema["properties"];
    tables["road"]["items"]["dependencies"] =
        json!({ "from": ["to"], "to": ["from"], "length": ["from", "to"] });
    tables["road"]["items"]["if"] = has("one_way", json!({ "const": true }));
    tables["road"]["items"]["then"] = json!({ "required": ["from", "to"] });
    tables["expect"]["items"]["anyOf"] = any_of(["under", "over"]);
    tables["expect"]["items"]["dependencies"]["service"] =
        has("measure", json!({ "pattern": spellings(&["coverage"]) }));

    let named = format!(r"{}\.", spellings(&["coverage", "column"]).trim_end_matches('$'));
    tables["rule"]["additionalProperties"]["properties"]["from"]["pattern"] =
        format!("{}|{named}", spellings(&["wear"])).into();

    let change = &mut tables["timeline"]["items"];
    let mut subjects: Vec<_> = CHANGES.iter().flat_map(|(_, kinds)| *kinds).collect();
    subjects.sort();
    subjects.dedup();
    let mut choices = any_of(&subjects);
    let of_the_city = json!({ "required": ["columns"], "not": { "anyOf": choices } });
    let of_nothing =
        json!({ "anyOf": any_of(["columns", "add", "content"]), "not": of_the_city["not"] });
    choices.as_array_mut().into_iter().for_each(|it| it.push(of_nothing.clone()));
    change["oneOf"] = choices;
    change["anyOf"] = any_of(CHANGES.iter().map(|it| it.0).chain(["add", "content"]));
    change["dependencies"]["name"] = json!(["split"]);
    let_keys_lack(&mut change["properties"]["content"]);
    for (key, kinds) in CHANGES.iter().filter(|(key, _)| *key != "columns") {
        change["dependencies"][key] = json!({ "anyOf": any_of(*kinds) });
    }
    // With `columns`, `district` may be what the entry names.
    change["dependencies"]["district"]["anyOf"]
        .as_array_mut()
        .into_iter()
        .for_each(|it| it.push(of_the_city.clone()));
    change["dependencies"]["for_days"] = has("active", json!({ "const": true }));
    change["properties"]["status"]["not"] = json!({ "pattern": spellings(&["preview"]) });
    format!("{schema:#}")
}

/// Content may leave out any key but those in a list.
fn let_keys_lack(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.remove("required");
    keywords.get_mut("additionalProperties").into_iter().for_each(let_keys_lack);
    let properties = keywords.get_mut("properties").and_then(Value::as_object_mut);
    properties.into_iter().flat_map(|it| it.values_mut()).for_each(let_keys_lack);
}

/// What one key means, from its path as an override has it: `crews.speed`.
pub fn describe_key(key: &str) -> Option<String> {
    let assignment = format!("{key}=");
    let (keys, _) = crate::overrides::split(&assignment)?;
    Some(schema::at(&keys)?["description"].as_str()?.replace('\n', " "))
}

/// A table that has this key, with such a value.
fn has(key: &str, value: Value) -> Value {
    json!({ "required": [key], "properties": { key: value } })
}

/// The choices of a table that must have one of these keys.
fn any_of(keys: impl IntoIterator<Item = impl ToString>) -> Value {
    keys.into_iter().map(|key| json!({ "required": [key.to_string()] })).collect()
}

/// A pattern for some words in any case, and with any separators.
fn spellings(words: &[&str]) -> String {
    let letter = |letter: char| format!("[{letter}{}][-_ ]*", letter.to_ascii_uppercase());
    let words: Vec<String> =
        words.iter().map(|word| bare(word).chars().map(letter).collect()).collect();
    format!("^[-_ ]*({})$", words.join("|"))
}

/// Adds the rules that hold wherever a word, a name or an effect stands.
fn widen(schema: &mut Value) {
    const NOT_BLANK: &str = r"\S";
    let name =
        json!({ "type": "string", "pattern": NOT_BLANK, "maxLength": burgh::limits::NAME_BYTES });
    let words = schema::words(schema);
    if !words.is_empty() {
        // The usual spellings stay listed, for completion.
        let named = Some(schema::prefixes(schema))
            .filter(|it| !it.is_empty())
            .map(|it| format!(r"|{}\.", spellings(&it).trim_end_matches('$')));
        let pattern = json!({ "pattern": spellings(&words) + &named.unwrap_or_default() });
        let usual =
            schema.get("oneOf").map_or(json!({ "enum": words }), |it| json!({ "oneOf": it }));
        schema.as_object_mut().into_iter().for_each(|it| {
            it.retain(|key, _| !["oneOf", "enum", "prefixes"].contains(&key.as_str()))
        });
        schema["type"] = "string".into();
        schema["anyOf"] = json!([usual, pattern]);
        return;
    }
    if schema["additionalProperties"].is_object() {
        schema["propertyNames"] = name.clone();
    }
    if schema["properties"]["mode"].is_object() && schema["properties"]["range"].is_object() {
        schema["oneOf"] = any_of(["range", "value"]);
    }
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                for (key, property) in properties {
                    if matches!(key.as_str(), "name" | "stat" | "efficiency_stat") {
                        property["allOf"] = json!([name]);
                    }
                    widen(property);
                }
            }
            ("items" | "additionalProperties", value @ Value::Object(_)) => widen(value),
            _ => {}
        }
    }
}
