//! The layers of content that a city has had. They are kept in the city, so they are saved and rolled
//! back with it.
//!
//! A key has the value of the highest layer that states it, or else the one that lay *beneath* them all:
//! what the city had when a layer first stated it. Changing a layer touches the keys that it states or
//! used to state. Every other key stays as the city has it, whoever set it.

use std::collections::{BTreeMap, BTreeSet};

use burgh::City;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::layer::{Entries, Keys, Layer, lay_over, split};
use super::present::{keys_of, settings_table};
use super::report::Overlap;
use crate::names::{Names, names_of};
use crate::source::{Path, Problem};

/// The keys that a table of these systems switches on by being there.
pub(super) const SWITCHES: [(&str, &str); 4] = [
    ("lives", "enabled"),
    ("matching", "enabled"),
    ("wealth_support", "enabled"),
    ("wealth_support", "support_poor"),
];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stack {
    beneath: Entries,
    /// The lowest first.
    pub(super) layers: Vec<Layer>,
}

/// The keys of each entry that a change of layers may affect.
pub(super) type Touched = BTreeMap<String, BTreeSet<String>>;

pub(super) fn touch(touched: &mut Touched, layer: &Layer) {
    for (entry, keys) in &layer.entries {
        touched.entry(entry.clone()).or_default().extend(keys.keys().cloned());
    }
}

impl Stack {
    /// A city that has had no content yet has just the scenario that it was built from, if any.
    pub(super) fn of(city: &City, first: Option<&Layer>) -> Result<Self, Problem> {
        match city.content_record() {
            "" => Ok(first.map_or_else(Self::default, Self::of_scenario)),
            record => serde_json::from_str(record).map_err(|error| {
                Path::default()
                    .problem(format!("the city's record of its content cannot be read: {error}"))
            }),
        }
    }

    /// Beneath a scenario lie the defaults, and the built-in definitions as a new city has them.
    fn of_scenario(layer: &Layer) -> Self {
        let (mut stack, mut layer, new) = (Self::default(), layer.clone(), City::new(0));
        stack.switch_systems_on(&mut layer, None, None);
        let names = names_of(&new, &Names::default());
        for (entry, stated) in &layer.entries {
            let is_built_in = !layer.added.contains(entry);
            let usual = is_built_in.then(|| keys_of(entry, &new, &names)).flatten();
            let beneath = |key| usual.as_ref()?.get(key).cloned();
            let keys = stated.keys().map(|key| (key.clone(), beneath(key).unwrap_or_default()));
            stack.beneath.insert(entry.clone(), keys.collect());
        }
        stack.layers.push(layer);
        stack
    }

    /// Notes the layers in the city, unless they are those that it was built with.
    pub(super) fn store(self, city: &mut City, first: Option<&Layer>) -> Result<(), Problem> {
        let [record, as_built] =
            [self, first.map_or_else(Self::default, Self::of_scenario)].map(Self::into_record);
        city.set_content_record(if record == as_built { "" } else { &record })
            .map_err(|error| Path::default().refused(error))
    }

    /// It forgets what lies beneath keys that no layer states any more.
    fn into_record(mut self) -> String {
        let mut stated = Touched::new();
        self.layers.iter().for_each(|layer| touch(&mut stated, layer));
        self.beneath.retain(|entry, keys| {
            keys.retain(|key, _| stated.get(entry).is_some_and(|it| it.contains(key)));
            !keys.is_empty()
        });
        serde_json::to_string(&self).expect("all keys are text")
    }

    /// Puts a layer in the place of its earlier version, or else on top. Files that have neither a name nor a
    /// title cannot be told apart, so those that follow each other make one layer. Returns its place.
    pub(super) fn put(&mut self, mut layer: Layer, city: &City, touched: &mut Touched) -> usize {
        let place = self.layers.iter().position(|it| it.is_replaced_by(&layer));
        self.switch_systems_on(&mut layer, place, Some(city));
        touch(touched, &layer);
        if let Some(place) = place {
            let old = std::mem::take(&mut self.layers[place]);
            touch(touched, &old);
            // A definition that the file has lost may be in use, so it stays until the layer goes.
            for (entry, keys) in
                old.entries.into_iter().filter(|it| old.added.contains(&it.0) && it.0.contains('.'))
            {
                layer.entries.entry(entry).or_insert(keys);
            }
            layer.name = layer.name.or(old.name);
            (layer.is_scenario, layer.added) = (old.is_scenario, old.added);
            self.layers[place] = layer;
            return place;
        }
        match self
            .layers
            .last_mut()
            .filter(|top| top.label().is_empty() && layer.label().is_empty())
        {
            Some(top) => layer
                .entries
                .iter()
                .for_each(|(it, keys)| lay_over(top.entries.entry(it.clone()).or_default(), keys)),
            None => self.layers.push(layer),
        }
        self.layers.len() - 1
    }

    /// Some systems run only with their table. A layer that brings the table says so, unless another layer or
    /// the host has had its say.
    fn switch_systems_on(&self, layer: &mut Layer, place: Option<usize>, city: Option<&City>) {
        for (table, key) in SWITCHES {
            let states_it =
                |it: &Layer| it.entries.get(table).is_some_and(|keys| keys.contains_key(key));
            let is_its_say = match self.layers.iter().position(states_it) {
                None => settings_table(city, table) == settings_table(None, table),
                lowest => lowest == place,
            };
            if let Some(keys) = layer.entries.get_mut(table).filter(|_| is_its_say) {
                keys.entry(key).or_insert(true.into());
            }
        }
    }

    /// If the layer that switched one of those systems on has gone, or lost its table, the next with that table does so.
    pub(super) fn pass_on_switches(&mut self) {
        for (table, key) in SWITCHES {
            let defaults = settings_table(None, table);
            let was_the_layers = self.beneath.get(table).is_some_and(|keys| {
                keys.contains_key(key)
                    && keys.iter().all(|(key, it)| it.is_null() || *it == defaults[key])
            });
            let mut tables: Vec<_> =
                self.layers.iter_mut().filter_map(|it| it.entries.get_mut(table)).collect();
            if was_the_layers && tables.iter().all(|keys| !keys.contains_key(key)) {
                tables.first_mut().map(|keys| keys.insert(key.into(), true.into()));
            }
        }
    }

    /// Where the layer at `place` and another set the same key.
    pub(super) fn overlaps(&self, place: usize) -> Vec<Overlap> {
        let others = self.layers.iter().enumerate().filter(|&(other, _)| other != place);
        let with = |(other, layer): (usize, &Layer)| {
            let [lower, upper] =
                [other.min(place), other.max(place)].map(|it| self.layers[it].label().to_owned());
            let keys = self.layers[place].shared_keys(layer).into_iter();
            keys.map(move |key| Overlap { key, lower: lower.clone(), upper: upper.clone() })
        };
        others.flat_map(with).collect()
    }

    /// All that the layers say of an entry, if any has it.
    pub(super) fn stated(&self, entry: &str) -> Option<Keys> {
        let mut patches = self.layers.iter().filter_map(|layer| layer.entries.get(entry));
        let mut keys = patches.next()?.clone();
        patches.for_each(|patch| lay_over(&mut keys, patch));
        Some(keys)
    }

    /// An entry in full as it is to be, now that the layers are these and no longer those `before`.
    pub(super) fn whole(
        &mut self,
        before: &Self,
        entry: &str,
        touched: &BTreeSet<String>,
        city: &City,
        names: &Names,
    ) -> Result<Keys, Problem> {
        let (now, stated) = (keys_of(entry, city, names), self.stated(entry));
        let is_only_reset =
            stated.as_ref().is_some_and(|it| !it.is_empty() && it.values().all(Value::is_null));
        if now.is_none() && is_only_reset {
            return Err(Path::new("reset").problem(format!("there is no `{entry}` to reset")));
        }
        let beneath = self.beneath.entry(entry.into()).or_default();
        for key in touched {
            beneath.entry(key).or_insert_with(|| {
                now.as_ref().and_then(|it| it.get(key)).cloned().unwrap_or_default()
            });
        }
        let mut layered = beneath.clone();
        self.layers
            .iter()
            .filter_map(|it| it.entries.get(entry))
            .for_each(|it| lay_over(&mut layered, it));
        let Some(mut keys) = now.clone() else { return Ok(layered) };

        // A district has no keys of its own to keep.
        let is_district = split(entry).0 == "district";
        keys.extend(layered.into_iter().filter(|(key, _)| is_district || touched.contains(key)));
        match split(entry) {
            ("policy", _) => {
                keep_switches(&mut keys, now.unwrap_or_default(), [before.stated(entry), stated])
            }
            (table, None) => {
                let defaults = settings_table(None, table);
                keys.iter_mut()
                    .filter(|it| it.1.is_null())
                    .for_each(|(key, it)| *it = defaults[key].clone());
            }
            _ => {}
        }
        Ok(keys)
    }
}

/// Whether a policy is on, and where its slider stands, is the player's to change. So content moves either only
/// where the layers said one thing of it before, and say another now.
fn keep_switches(keys: &mut Keys, now: Keys, stated: [Option<Keys>; 2]) {
    let (now, stated) = (Value::from(now), stated.map(|it| it.map(Value::from)));
    let [was_active, is_active] =
        stated.each_ref().map(|it| it.as_ref().map(|it| it["active"] != false));
    let moves = was_active.zip(is_active).filter(|(was, is)| was != is);
    keys.insert("active".into(), moves.map_or(now["active"].clone(), |(_, is)| is.into()));

    let [old, new] =
        stated.each_ref().map(|it| it.as_ref().map(|it| it["slider"]["value"].as_f64()));
    let stays = old.is_none() || old == new || new.flatten().is_none();
    if let (Some(Value::Object(slider)), Some(value)) =
        (keys.get_mut("slider"), now["slider"].get("value").filter(|_| stays))
    {
        slider.insert("value".into(), value.clone());
    }
}
