//! Writes overrides and entries of the timeline into a scenario's text, and leaves its comments and layout as they are.

use std::sync::Arc;

use toml_edit::{DocumentMut, InlineTable, Item, Key, Value};

use crate::overrides::Applied;
use crate::source::SourceText;
use crate::{Diagnostics, outline};

/// The text of a scenario with each `KEY=VALUE` written in, so that it builds alone what
/// [`Scenario::parse_with`](crate::Scenario::parse_with) builds from both.
///
/// ```
/// let text = burgh_scenario::with_overrides("seed = 1 # lucky\n", &["seed=7".into()])?;
/// assert_eq!(text, "seed = 7 # lucky\n");
/// # Ok::<(), burgh_scenario::Diagnostics>(())
/// ```
pub fn with_overrides(text: &str, overrides: &[String]) -> Result<String, Diagnostics> {
    let source = SourceText::new(text, overrides)?;
    let (_, applied) = source.tree_and_overrides()?;
    let mut document: DocumentMut =
        (source.text.parse()).map_err(|error: toml_edit::TomlError| {
            source.error(error.span().unwrap_or_default(), error.message())
        })?;
    // A seed may be larger than the integers of `toml_edit`, so it goes in as a mark at first.
    let mut marks = Vec::new();
    for Applied { paths, text, is_bare } in applied {
        let value = match is_bare {
            true => Value::from(text),
            false => text.parse().unwrap_or_else(|_| {
                let mark = Value::from(format!("\0override {}", marks.len()));
                marks.push((mark.to_string(), text));
                mark
            }),
        };
        paths.iter().for_each(|path| _ = write(document.as_item_mut(), path, &value));
    }
    Ok(marks.iter().fold(document.to_string(), |text, (mark, value)| text.replace(mark, value)))
}

/// The text with these inline tables at the end of its timeline. It parses no more of the text than that list.
pub(crate) fn with_entries(text: &str, entries: &[Arc<str>]) -> String {
    let tables =
        entries.iter().filter_map(|it| it.parse::<Value>().ok()?.as_inline_table().cloned());
    // A list that is written as `timeline = […]` cannot be added to further down.
    let inline = outline::sections(text).find(|it| it.key == "timeline" && it.header.is_none());
    if let Some(span) = inline.map(|it| it.span)
        && let Ok(mut statement) = text[span.clone()].parse::<DocumentMut>()
        && let Some(list) = statement["timeline"].as_array_mut()
    {
        tables.for_each(|table| list.push_formatted(Value::from(table).decorated("\n  ", "")));
        return [&text[..span.start], &statement.to_string(), &text[span.end..]].concat();
    }
    let line = |(keys, value): (Vec<&Key>, &Value)| {
        let keys: Vec<_> = keys.iter().map(|key| key.display_repr()).collect();
        format!("{} = {}\n", keys.join("."), value.clone().decorated("", ""))
    };
    let sections = tables.map(|table| {
        format!("\n[[timeline]]\n{}", String::from_iter(table.get_values().into_iter().map(line)))
    });
    let line_end = if text.ends_with('\n') { "" } else { "\n" };
    [text, line_end, &sections.collect::<String>()].concat()
}

fn write(item: &mut Item, path: &[String], value: &Value) -> Option<()> {
    let Some((step, rest)) = path.split_first() else {
        match (&mut *item, value) {
            (Item::Table(old), Value::InlineTable(new)) => {
                old.clear();
                old.set_implicit(false);
                old.extend(new.clone());
            }
            (Item::Value(old), _) => {
                let comment = old.decor().clone();
                *old = value.clone();
                *old.decor_mut() = comment;
            }
            _ => *item = Item::Value(value.clone()),
        }
        return Some(());
    };
    let child = if item.is_table_like() {
        let is_section =
            item.as_table().is_some_and(|table| !table.is_dotted()) && !rest.is_empty();
        let empty = if is_section { toml_edit::table() } else { InlineTable::new().into() };
        item.as_table_like_mut()?.entry(step).or_insert(empty)
    } else {
        item.get_mut(step.parse::<usize>().ok()?)?
    };
    write(child, rest, value)
}
