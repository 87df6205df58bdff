//! The keys of the game's own columns.

use std::collections::BTreeMap;

use burgh::{Kind, Merge};

use super::table::tables;

/// A kind as a file has it, or with none, the city.
pub(crate) fn kind_word(kind: Option<Kind>) -> String {
    kind.map_or("city".into(), |kind| kind.to_string().replace(' ', "_"))
}

/// The kind that a file's table, or a column's `on` or `type`, names.
pub(crate) fn kind_of_table(word: &str) -> Option<Kind> {
    Kind::ALL.iter().copied().find(|&kind| kind_word(Some(kind)) == word)
}

fn kinds_or(others: &[&str]) -> Vec<String> {
    let kinds =
        Kind::ALL.iter().filter(|&&kind| kind != Kind::Column).map(|&kind| kind_word(Some(kind)));
    others.iter().map(|&word| word.into()).chain(kinds).collect()
}

tables! {
    struct Column {
        /// The kind of thing that has a value in it, or `city` for one value in all.
        #[schemars(extend("enum" = kinds_or(&["city"])))]
        on: String,
        /// `int`, `real`, or for a reference the kind of thing that it names. Default `int`.
        #[schemars(extend("enum" = kinds_or(&["int", "real"])))]
        r#type: Option<String>,
        /// The number that a new thing starts with. Default 0.
        default: Option<f64>,
        /// What becomes of a household's number when another moves in with it. Default `keep`.
        merge: Option<Merge>,
        /// For numbers on citizens: matching passes over two whose values lie closer than this. Default 0.
        least_gap: Option<f64>,
        /// The same for two whose values lie farther apart than this.
        most_gap: Option<f64>,
    }
}

impl Column {
    pub(crate) fn refers_to(&self) -> Option<Kind> {
        kind_of_table(self.r#type.as_ref()?)
    }
}

/// A number, or for a reference the other thing's name. Empty text is no thing.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(untagged)]
pub(crate) enum Cell {
    Number(f64),
    Name(String),
}

impl schemars::JsonSchema for Cell {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Cell".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["number", "string"], "description": "A number, or for a reference a name." })
    }
}

/// A thing's values, by the names of their columns.
pub(crate) type Cells = Option<BTreeMap<String, Cell>>;
