//! Where things are, and what people call a place.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use burgh::{City, HouseholdId, Id, Kind, NodeId, Status};
use burgh_explain::words::{counted, number};

use crate::town::Town;

/// Names in a list, before it counts the rest.
const MOST_NAMED: usize = 3;

/// The node at which a thing stands, if it stands at one.
pub(crate) fn node_of(city: &City, id: Id) -> Option<NodeId> {
    let find = || -> Result<_> {
        Ok(match id.kind() {
            Some(Kind::Node) => Some(id.try_into()?),
            Some(Kind::Park) => city.park(id.try_into()?)?.node,
            Some(Kind::Depot) => city.depot(id.try_into()?)?.node,
            Some(Kind::Building) => city.building(id.try_into()?)?.node,
            Some(Kind::Household) => city.household(id.try_into()?)?.node,
            Some(Kind::Request) => node_of(city, city.request(id.try_into()?)?.target),
            Some(Kind::Upgrade) => node_of(city, city.upgrade(id.try_into()?)?.building.into()),
            Some(Kind::Citizen) => node_of(city, city.citizen(id.try_into()?)?.household.into()),
            _ => None,
        })
    };
    find().ok()?
}

/// The living at each node, by its index.
pub(crate) fn people(city: &City) -> Vec<f64> {
    let mut people = vec![0.0; city.index_count(Kind::Node) as usize];
    city.nodes().for_each(|id| {
        people[id.index() as usize] = city.node(id).map_or(0.0, |it| it.people.into())
    });
    people
}

/// The first household that lives at each node.
pub(crate) fn homes(city: &City) -> HashMap<NodeId, HouseholdId> {
    let mut homes = HashMap::new();
    for (id, home) in
        city.all::<HouseholdId>().filter_map(|id| Some((id, city.household(id).ok()?)))
    {
        if let Some(node) = home.node.filter(|_| home.status == Status::Live && home.members > 0) {
            homes.entry(node).or_insert(id);
        }
    }
    homes
}

pub(crate) fn people_in_words(count: f64) -> String {
    if count == 1.0 { "1 person".into() } else { format!("{} people", number(count)) }
}

impl Town<'_> {
    /// A name that says more than a number, unlike `node#4`, or a map's `n123` and `way 456`.
    pub(crate) fn telling_name(self, id: impl Into<Id>) -> Option<String> {
        let name = self.script.name(id);
        // The importer numbers the stretches of a street: `Main Street (2)`.
        let stretch = name
            .strip_suffix(')')
            .and_then(|it| it.rsplit_once(" ("))
            .filter(|it| it.1.parse::<u32>().is_ok());
        let name = stretch.map_or(&*name, |it| it.0);
        let word = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        let is_number = word != name && (word.ends_with('#') || ["n", "way "].contains(&word));
        (!is_number).then(|| name.into())
    }

    /// The name of a node, or else of a street there.
    pub(crate) fn telling_place(self, node: NodeId) -> Option<String> {
        let street = || {
            self.city.node(node).ok()?.roads.into_iter().find_map(|road| self.telling_name(road))
        };
        self.telling_name(node).or_else(street)
    }

    /// What to call the first of these nodes that has any name.
    pub(crate) fn place_name(self, nodes: &[NodeId]) -> String {
        let named = nodes.iter().find_map(|&node| self.telling_place(node));
        named.or_else(|| Some(self.script.name(*nodes.first()?).into())).unwrap_or_default()
    }

    /// Who lives at these nodes: the households that have names, and unless that is all of them, the places with the most people.
    pub(crate) fn who_lives_at(self, nodes: &[NodeId]) -> String {
        let mut nodes: Vec<_> =
            nodes.iter().filter_map(|&id| Some((self.city.node(id).ok()?.people, id))).collect();
        nodes.sort_by_key(|&(people, id)| (std::cmp::Reverse(people), id));
        let lived_in: HashSet<_> = nodes.iter().filter(|it| it.0 > 0).map(|it| it.1).collect();
        let is_there = |id: Id| {
            id.kind() == Some(Kind::Household)
                && node_of(self.city, id).is_some_and(|it| lived_in.contains(&it))
        };
        let (ids, households): (Vec<_>, Vec<_>) = self
            .script
            .names()
            .filter(|it| is_there(it.0))
            .map(|it| (it.0, it.1.to_owned()))
            .unzip();
        let members = ids
            .into_iter()
            .filter_map(|id| self.city.household(id.try_into().ok()?).ok())
            .map(|it| it.members);
        let households = listed(households, "household");
        if !lived_in.is_empty() && members.sum::<u32>() >= nodes.iter().map(|it| it.0).sum::<u32>()
        {
            return households;
        }
        let nodes: Vec<_> =
            nodes.iter().filter(|it| it.0 > 0 || lived_in.is_empty()).map(|it| it.1).collect();
        let places: Vec<_> = nodes.iter().filter_map(|&node| self.telling_place(node)).collect();
        let ids = || nodes.iter().map(|&node| self.script.name(node).into()).collect();
        let among =
            if households.is_empty() { households } else { format!("; among them {households}") };
        format!("at {}{among}", listed(if places.is_empty() { ids() } else { places }, "place"))
    }

    /// Some of these things by name, and how many more there are.
    pub(crate) fn some_of(self, things: &[Id]) -> String {
        let (named, unnamed): (Vec<_>, Vec<Id>) =
            things.iter().partition(|&&id| self.telling_name(id).is_some());
        listed(
            named.into_iter().chain(unnamed).map(|id| self.script.name(id).into()).collect(),
            "thing",
        )
    }
}

fn listed(mut names: Vec<String>, noun: &str) -> String {
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    let more = names.len().saturating_sub(MOST_NAMED);
    let first = names[..names.len() - more].join(", ");
    if more == 0 {
        first
    } else {
        format!("{first} and {}", counted(more as f64, &format!("more {noun}")))
    }
}
