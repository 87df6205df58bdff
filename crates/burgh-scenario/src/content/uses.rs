//! Stats and options need no declaration: they are whatever a file names.

use std::collections::BTreeMap;

use crate::file::{Effect, File};
use crate::source::Path;

/// Every effect of a file, with its place.
pub(crate) fn effects(file: &File) -> impl Iterator<Item = (&Effect, Path)> {
    let lists = (file.policy.iter().map(|(name, it)| ("policy", name, &it.effects)))
        .chain(file.building_type.iter().map(|(name, it)| ("building_type", name, &it.effects)))
        .chain(file.upgrade_type.iter().map(|(name, it)| ("upgrade_type", name, &it.effects)))
        .chain(file.service.iter().map(|(name, it)| ("service", name, &it.effects)));
    lists.flat_map(|(table, name, effects)| {
        let path = Path::new(table).at(name).at("effects");
        effects.iter().enumerate().map(move |(place, effect)| (effect, path.at(place)))
    })
}

/// How often a file has a name, and where first.
pub(crate) struct Uses {
    pub(crate) count: usize,
    pub(crate) first: Path,
}

fn grouped<'a>(uses: impl Iterator<Item = (&'a String, Path)>) -> BTreeMap<&'a str, Uses> {
    let mut groups = BTreeMap::new();
    for (name, first) in uses {
        groups.entry(name.as_str()).or_insert(Uses { count: 0, first }).count += 1;
        // One too many is enough for the city to refuse.
        if groups.len() > burgh::limits::DEFINITIONS as usize {
            break;
        }
    }
    groups
}

pub(crate) fn stat_uses(file: &File) -> BTreeMap<&str, Uses> {
    let of_trades = file
        .trade
        .iter()
        .filter_map(|(name, it)| Some((it.stat.as_ref()?, Path::new("trade").at(name))));
    let of_calls = file
        .call_type
        .iter()
        .filter_map(|(name, it)| Some((it.stat.as_ref()?, Path::new("call_type").at(name))));
    let of_rules = file.rule.iter().map(|(name, it)| (&it.stat, Path::new("rule").at(name)));
    let of_buildings = file.building_type.iter().filter_map(|(name, it)| {
        Some((
            it.efficiency_stat.as_ref()?,
            Path::new("building_type").at(name).at("efficiency_stat"),
        ))
    });
    let uses = effects(file)
        .map(|(effect, path)| (&effect.stat, path))
        .chain(of_trades)
        .chain(of_rules)
        .chain(of_calls);
    grouped(uses.map(|(stat, path)| (stat, path.at("stat"))).chain(of_buildings))
}

pub(crate) fn option_uses(file: &File) -> BTreeMap<&str, Uses> {
    grouped(file.policy.iter().flat_map(|(name, policy)| {
        let path = Path::new("policy").at(name).at("options");
        policy.options.iter().enumerate().map(move |(place, option)| (option, path.at(place)))
    }))
}
