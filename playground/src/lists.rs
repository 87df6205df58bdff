//! Finding things: by what is typed, and by how badly they fare.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use burgh::{HouseholdId, Id, Kind, ServiceId, Status};
use burgh_explain::words::{number, percent};
use serde::Deserialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::town::Town;

/// Other words that people type for a kind.
const ALIASES: [(&str, Kind); 5] = [
    ("junction", Kind::Node),
    ("home", Kind::Household),
    ("street", Kind::Road),
    ("people", Kind::Citizen),
    ("policies", Kind::Policy),
];

/// Without case, accents or the marks between words, so that `old town` finds `old_town`.
fn folded(text: &str) -> String {
    let letters: String =
        text.nfkd().filter(|&it| !is_combining_mark(it)).flat_map(char::to_lowercase).collect();
    let words = letters.split(|letter: char| letter.is_whitespace() || "_-#".contains(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn kind_called(word: &str) -> Option<Kind> {
    let own = Kind::ALL.iter().map(|&kind| (kind.to_string(), kind));
    let mut names = own.chain(ALIASES.map(|(alias, kind)| (alias.into(), kind)));
    names.find(|(name, _)| word == name || word.strip_suffix('s') == Some(name)).map(|it| it.1)
}

/// The whole name first, then an id such as `road 12`, then all things of a kind such as `crews`,
/// and last names that have every word. So `road` gives roads before the trade of that name.
pub(crate) fn search(town @ Town { city, script }: Town<'_>, query: &str, most: usize) -> Value {
    let query = folded(query);
    let names =
        script.names().filter(|&(id, _)| city.contains(id)).map(|(id, name)| (id, folded(name)));
    let named = names.filter(|(_, name)| query.split(' ').all(|word| name.contains(word)));
    let (whole, partly): (Vec<_>, Vec<_>) = named.partition(|(_, name)| *name == query);

    let (word, digits) =
        query.split_at(query.find(|it: char| it.is_ascii_digit()).unwrap_or(query.len()));
    let index = digits.split('.').next().and_then(|index| index.parse().ok());
    let kind = kind_called(word.trim());
    let of_kind = || kind.into_iter().flat_map(|kind| city.ids(kind));
    let numbered = of_kind().filter(|id| Some(id.index()) == index);

    let (both, partly): (Vec<_>, Vec<_>) = partly.into_iter().partition(|it| it.0.kind() == kind);
    let [whole, both, partly] = [whole, both, partly].map(|it| it.into_iter().map(|(id, _)| id));
    let all_of_kind = of_kind().filter(|_| digits.is_empty());
    let mut seen = HashSet::new();
    let found = whole.chain(numbered).chain(both).chain(all_of_kind).chain(partly);
    let rows = found.filter(|&id| seen.insert(id)).take(most);
    rows.map(|id| json!([town.thing(id), id.kind().map(|kind| kind.to_string())])).collect()
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Worst {
    Roads,
    Parks,
    Buildings,
    Homes,
}

pub(crate) fn worst(town: Town<'_>, list: Worst, service: ServiceId, most: u32) -> Result<Value> {
    let city = town.city;
    let ids = match list {
        Worst::Roads => city.worst(Kind::Road, most)?,
        Worst::Parks => city.worst(Kind::Park, most)?,
        Worst::Buildings => city.worst(Kind::Building, most)?,
        Worst::Homes => least_served(town, service, most)?,
    };
    let kept = |maintenance: u32, pool: u32| {
        format!("{} kept", percent(f64::from(maintenance) / f64::from(pool.max(1))))
    };
    let row = |id: Id| {
        let state = match list {
            Worst::Roads => {
                let road = city.road(id.try_into()?)?;
                format!("wear {}", number(road.start_wear.max(road.end_wear)))
            }
            Worst::Parks => city.park(id.try_into()?).map(|it| kept(it.maintenance, it.pool))?,
            Worst::Buildings => city
                .building(id.try_into()?)
                .map(|it| kept(it.maintenance.unwrap_or(0), it.pool))?,
            Worst::Homes => {
                let (coverage, demand) =
                    (number(city.coverage_at(id, service)?), number(city.demand_at(id, service)?));
                let whom = match city.service(service)?.demand {
                    Some(_) => format!("a demand of {demand}"),
                    None if demand == "1" => "1 person".into(),
                    None => format!("{demand} people"),
                };
                format!("{} {coverage} for {whom}", town.script.name(service))
            }
        };
        Ok(json!([town.thing(id), state]))
    };
    ids.into_iter().map(row).collect()
}

/// The doors that have any demand for a service, each as its first household, or with none as its node. Of
/// doors that are served alike, the one with more demand comes first.
fn least_served(Town { city, .. }: Town<'_>, service: ServiceId, most: u32) -> Result<Vec<Id>> {
    let mut homes = HashMap::new();
    for id in city.all::<HouseholdId>() {
        let home = city.household(id)?;
        if let Some(node) = home.node.filter(|_| home.status == Status::Live && home.members > 0) {
            homes.entry(node).or_insert(Id::from(id));
        }
    }
    let mut doors = Vec::new();
    for node in city.nodes() {
        let (demand, id) =
            (city.demand_at(node, service)?, homes.get(&node).copied().unwrap_or(node.into()));
        if demand > 0.0 {
            doors.push((city.coverage_at(node, service)?, demand, id));
        }
    }
    doors.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.cmp(&b.2)));
    Ok(doors.into_iter().take(most as usize).map(|(.., id)| id).collect())
}
