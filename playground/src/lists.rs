//! Finding things: by what is typed, and by how badly they fare.

use std::collections::HashSet;

use anyhow::Result;
use burgh::{Id, Kind, ServiceId};
use burgh_explain::words::{number, percent};
use serde::Deserialize;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::layers::{Layer, sources, upkeep};
use crate::town::{Sent, Town};
use crate::{areas, places};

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
    Areas,
    Roads,
    Parks,
    Buildings,
    Homes,
    Sources,
}

/// Areas are ranked by the layer on show, which has no bad end if it is a column or a stat, so they can be reversed. Homes and sources are by its service, or else by `parks`.
pub(crate) fn worst(
    town @ Town { city, .. }: Town<'_>,
    list: Worst,
    layer: Layer,
    most: usize,
    is_reversed: bool,
) -> Result<Value> {
    let service =
        if let Layer::Coverage(Sent(service)) = layer { service } else { ServiceId::PARKS };
    let of_kind = |kind, state: &dyn Fn(Id) -> Result<String>| -> Result<Vec<_>> {
        city.worst(kind, most as u32)?.into_iter().map(|id| Ok((id, state(id)?))).collect()
    };
    let kept = |id| Ok(format!("{} kept", percent(upkeep(city, id).unwrap_or(0.0) / 100.0)));
    let rows = match list {
        Worst::Areas => return areas::worst(town, layer, most, is_reversed),
        Worst::Roads => of_kind(Kind::Road, &|id| {
            let road = city.road(id.try_into()?)?;
            Ok(format!("wear {}", number(road.start_wear.max(road.end_wear))))
        })?,
        Worst::Parks => of_kind(Kind::Park, &kept)?,
        Worst::Buildings => of_kind(Kind::Building, &kept)?,
        Worst::Homes => least_served(town, service)?,
        Worst::Sources => most_loaded(town, service)?,
    };
    Ok(rows.into_iter().take(most).map(|(id, state)| json!([town.thing(id), state])).collect())
}

/// The doors that have any demand for a service, each as its first household, or with none as its node. Of
/// doors that are served alike, the one with more demand comes first.
fn least_served(Town { city, script }: Town<'_>, service: ServiceId) -> Result<Vec<(Id, String)>> {
    let (homes, mut doors) = (places::homes(city), Vec::new());
    for node in city.nodes() {
        let (demand, id) = (
            city.demand_at(node, service)?,
            homes.get(&node).map_or(node.into(), |&it| Id::from(it)),
        );
        if demand > 0.0 {
            doors.push((city.coverage_at(node, service)?, demand, id));
        }
    }
    doors.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.cmp(&b.2)));
    let is_weighted = city.service(service)?.demand.is_some();
    let row = |(coverage, demand, id)| {
        let whom = if is_weighted {
            format!("a demand of {}", number(demand))
        } else {
            places::people_in_words(demand)
        };
        (id, format!("{} {} for {whom}", script.name(service), number(coverage)))
    };
    Ok(doors.into_iter().map(row).collect())
}

/// The parks and buildings that give a service, by the share of their capacity that is asked of them.
fn most_loaded(Town { city, .. }: Town<'_>, service: ServiceId) -> Result<Vec<(Id, String)>> {
    let load = |(id, capacity)| city.load_on(id, service).map(|load| (id, load, capacity));
    let mut sources: Vec<_> = sources(city, service).map(load).collect::<Result<_, _>>()?;
    let share = |&(_, load, capacity): &(Id, f64, Option<f64>)| {
        capacity.map_or(0.0, |it| load / it.max(f64::MIN_POSITIVE))
    };
    sources.sort_by(|a, b| share(b).total_cmp(&share(a)).then(b.1.total_cmp(&a.1)));
    let row = |(id, load, capacity): (Id, f64, Option<f64>)| {
        (
            id,
            format!(
                "load {}{}",
                number(load),
                capacity.map_or(", no limit".into(), |it| format!(" of {}", number(it)))
            ),
        )
    };
    Ok(sources.into_iter().map(row).collect())
}
