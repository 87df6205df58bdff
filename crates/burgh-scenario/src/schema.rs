use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::file::{DEFINITION_TABLES, File, SETTINGS_TABLES};

pub(crate) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<File>().to_value();
    fit_to_toml(&mut schema);
    // The table switches the matchmaker on by being there.
    schema["properties"]["matching"]["properties"]["enabled"]["default"] = json!(true);

    let tables =
        DEFINITION_TABLES.map(|it| it.0).into_iter().chain(SETTINGS_TABLES).chain(["reset"]);
    let tables: Value = tables.map(|it| (it, schema["properties"][it].clone())).collect();
    let content = &mut schema["properties"]["timeline"]["items"]["properties"]["content"];
    *content = json!({ "description": content["description"], "type": "object", "properties": tables, "additionalProperties": false });
    schema
});

/// Whether it is the schema of a timeline's `content`, which like any content may leave keys out.
pub(crate) fn is_content(schema: &Value) -> bool {
    std::ptr::eq(schema, &SCHEMA["properties"]["timeline"]["items"]["properties"]["content"])
}

/// Takes out `null`, which TOML lacks, and spells out the ranges of integers.
fn fit_to_toml(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    if let Some(Value::Array(mut choices)) = keywords.remove("anyOf")
        && let Value::Object(first) = choices.swap_remove(0)
    {
        first.into_iter().for_each(|(key, value)| _ = keywords.entry(key).or_insert(value));
    }
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|it| it != "null");
        if let [only] = &types[..] {
            keywords["type"] = only.clone();
        }
    }
    keywords.retain(|key, value| key != "default" || !value.is_null());
    let range = match keywords.remove("format").as_ref().and_then(Value::as_str) {
        Some("int32") => vec![("minimum", json!(i32::MIN)), ("maximum", json!(i32::MAX))],
        Some("uint32") => vec![("maximum", json!(u32::MAX))],
        Some("uint64") => vec![("maximum", json!(u64::MAX))],
        _ => vec![],
    };
    range.into_iter().for_each(|(key, limit)| _ = keywords.entry(key).or_insert(limit));

    for (key, value) in keywords {
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                properties.values_mut().for_each(fit_to_toml)
            }
            ("items" | "additionalProperties", value) => fit_to_toml(value),
            _ => {}
        }
    }
}

/// The schema of what lies under `key` in a table or a list.
pub(crate) fn child<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    [&schema["properties"][key], &schema["additionalProperties"], &schema["items"]]
        .into_iter()
        .find(|child| child.is_object())
}

/// The schema of what some keys lead to.
pub(crate) fn at(keys: &[String]) -> Option<&'static Value> {
    keys.iter().try_fold(&*SCHEMA, |schema, key| child(schema, key))
}

/// The words that a string may be, if it may not be just any.
pub(crate) fn words(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]);
    let nested = schema["oneOf"].as_array().into_iter().flatten().flat_map(words);
    listed.filter_map(Value::as_str).chain(nested).collect()
}

/// The words that may stand before a dot and a name, in the place of one of its own.
pub(crate) fn prefixes(schema: &Value) -> Vec<&str> {
    schema["prefixes"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}
