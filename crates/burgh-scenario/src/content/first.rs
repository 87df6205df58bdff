//! The lowest layer of a city that was built from a scenario.

use std::collections::BTreeMap;

use burgh::City;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::layer::{Layer, lay_over, split};
use crate::file::kind_of_table;

/// The bits of a slider's value.
type Position = Option<u64>;

/// How later files had set the switches and sliders, in a save from before there were layers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedSwitches {
    policies: BTreeMap<String, (bool, Position)>,
    /// The policies that are on in each district.
    districts: BTreeMap<String, BTreeMap<String, Position>>,
}

impl Layer {
    /// The same content as that of a new city. `added` then also has the entries with nothing beneath them but
    /// their defaults.
    pub(crate) fn at_bottom(mut self, later: Option<&SavedSwitches>) -> Self {
        let new = City::new(0);
        let is_built_in = |entry: &str| match split(entry) {
            (table, Some(name)) => {
                entry == "district.default"
                    || kind_of_table(table).and_then(|kind| new.find_named(kind, name)).is_some()
            }
            _ => false,
        };
        self.added = self.entries.keys().filter(|it| !is_built_in(it)).cloned().collect();

        let mut restate = |entry: String, keys: Value| {
            keys.as_object().inspect(|keys| lay_over(self.entries.entry(entry).or_default(), keys));
        };
        for (name, &(active, position)) in later.into_iter().flat_map(|it| &it.policies) {
            restate(format!("policy.{name}"), json!({ "active": active }));
            if let Some(bits) = position {
                restate(
                    format!("policy.{name}"),
                    json!({ "slider": { "value": f64::from_bits(bits) } }),
                );
            }
        }
        for (name, policies) in later.into_iter().flat_map(|it| &it.districts) {
            let on = |(policy, position): (_, &Position)| json!({ "policy": policy, "slider": position.map(f64::from_bits) });
            restate(
                format!("district.{name}"),
                json!({ "policies": policies.iter().map(on).collect::<Value>() }),
            );
        }
        self.of_the_scenario()
    }
}
