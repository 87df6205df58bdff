//! A city with its script, and how its things are written for the page.

use burgh::{City, Id};
use burgh_scenario::Script;
use serde::{Deserialize, Deserializer, de};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub(crate) struct Town<'a> {
    pub(crate) city: &'a City,
    pub(crate) script: &'a Script,
}

impl Town<'_> {
    /// What a link needs.
    pub(crate) fn thing(self, id: impl Into<Id>) -> Value {
        let id: Id = id.into();
        let kind = id.kind().map(|kind| kind.to_string());
        json!({ "id": sent(id), "name": self.script.name(id), "kind": kind })
    }

    pub(crate) fn hash(self) -> String {
        format!("{:016x}", self.city.hash())
    }

    pub(crate) fn things(self, ids: impl Iterator<Item = impl Into<Id>>) -> Value {
        ids.map(|id| self.thing(id)).collect()
    }
}

/// An id as the page gets it.
pub(crate) fn sent(id: impl Into<Id>) -> String {
    id.into().to_bits().to_string()
}

/// An id as the page sends it: its bits as text, since a number of JavaScript cannot hold 64.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sent<T>(pub(crate) T);

impl<'de, T: TryFrom<Id>> Deserialize<'de> for Sent<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id =
            Id::from_bits(String::deserialize(deserializer)?.parse().map_err(de::Error::custom)?);
        T::try_from(id).map(Self).map_err(|_| de::Error::custom(format!("{id} is of another kind")))
    }
}
