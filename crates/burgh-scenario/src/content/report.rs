use std::fmt;

use burgh::{City, DistrictId, ServiceId, TradeId};
use serde::Serialize;

use super::layer::Layer;
use super::present::settings_table;
use crate::file::{DEFINITION_TABLES, SETTINGS_TABLES};
use crate::names::{Names, is_of_lives};

/// The keys that one line of a report names before it counts the rest.
const MOST_OVERLAPS_SHOWN: usize = 20;

/// What a change of content did to a city. Each entry is a key of a file, such as `park_type.lawn`
/// or `crews.speed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ContentReport {
    pub(super) added: Vec<String>,
    pub(super) changed: Vec<String>,
    pub(super) missing: Vec<String>,
    pub(super) retired: Vec<String>,
    pub(super) overlaps: Vec<Overlap>,
}

/// A key that two layers set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The key, such as `budget.upkeep`.
    pub key: String,
    /// The layer whose value is hidden. It is empty for one with neither a name nor a title.
    pub lower: String,
    /// The layer that lies over it.
    pub upper: String,
}

impl ContentReport {
    /// The definitions that the city did not have.
    pub fn added(&self) -> &[String] {
        &self.added
    }

    /// The definitions and settings that are now otherwise.
    pub fn changed(&self) -> &[String] {
        &self.changed
    }

    /// The definitions and tables of settings that the city has and the file lacks. They stay,
    /// since things may be using them; [`City::retire`] removes a definition.
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    /// The definitions that went with a layer which was taken away.
    pub fn retired(&self) -> &[String] {
        &self.retired
    }

    /// Where the file and another layer set the same key.
    pub fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }

    pub(crate) fn note_missing(&mut self, layer: &Layer, city: &City, names: &Names) {
        let is_set = |table: &&str| {
            // Lives switch matching on by themselves.
            let is_implied = *table == "matching" && layer.entries.contains_key("lives");
            !is_implied && settings_table(Some(city), table) != settings_table(None, table)
        };
        let mut tables: Vec<_> =
            SETTINGS_TABLES.into_iter().filter(is_set).map(String::from).collect();
        tables.sort();
        let built_in = [
            ServiceId::PARKS.into(),
            TradeId::ROADS.into(),
            TradeId::PARKS.into(),
            DistrictId::DEFAULT.into(),
        ];
        // What has no name, no file can have had.
        let definitions = DEFINITION_TABLES.into_iter().flat_map(|(table, kind)| {
            let own =
                city.ids(kind).filter(|&id| !built_in.contains(&id) && !is_of_lives(city, id));
            own.filter_map(move |id| Some(format!("{table}.{}", names.get(id)?)))
        });
        self.missing = tables
            .into_iter()
            .chain(definitions)
            .filter(|it| !layer.entries.contains_key(it))
            .collect();
    }
}

/// A line for each list that is not empty, and one for each layer that the file overlaps.
impl fmt::Display for ContentReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [
            ("Added", &self.added),
            ("Changed", &self.changed),
            ("Retired", &self.retired),
            ("Not in the file, and kept", &self.missing),
        ];
        let is_idle = lists[..3].iter().all(|(_, list)| list.is_empty());
        let mut lines = Vec::from_iter(is_idle.then(|| "Nothing has changed".to_owned()));
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        lines.extend(lists.map(|(heading, list)| format!("{heading}: {}", list.join(", "))));

        for pair in self.overlaps.chunk_by(|a, b| (&a.lower, &a.upper) == (&b.lower, &b.upper)) {
            let [lower, upper] = [&pair[0].lower, &pair[0].upper]
                .map(|it| if it.is_empty() { "a file with no name" } else { it });
            let mut keys: Vec<_> =
                pair.iter().take(MOST_OVERLAPS_SHOWN).map(|it| it.key.clone()).collect();
            keys.extend(
                (pair.len() > keys.len()).then(|| format!("and {} more", pair.len() - keys.len())),
            );
            lines.push(format!(
                "Set by both {lower} and {upper}, which overrides it: {}",
                keys.join(", ")
            ));
        }
        f.write_str(&lines.join("\n"))
    }
}
