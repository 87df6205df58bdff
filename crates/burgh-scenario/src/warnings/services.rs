//! Services and rules that do nothing, or less than they seem to.

use std::collections::BTreeSet;

use crate::content;
use crate::diagnostic::{bare, suggest};
use crate::file::{Ages, Demand, File};
use crate::source::{Path, Problem};

/// The systems read the stats that are `built_in`, which include those named after services.
pub(super) fn of(file: &File, built_in: &[&str]) -> Vec<Problem> {
    let services = services_without_roads(file).chain(services_for_nobody(file));
    services.chain(idle_efficiency_stats(file)).chain(unread_rules(file, built_in)).collect()
}

/// A file with no buildings may be a mod, whose stat another layer changes.
fn idle_efficiency_stats(file: &File) -> impl Iterator<Item = Problem> {
    let of_rules = file.rule.values().map(|rule| &rule.stat);
    let changed: BTreeSet<_> =
        content::effects(file).map(|it| &it.0.stat).chain(of_rules).collect();
    file.building_type.iter().filter(|_| !file.building.is_empty()).filter_map(move |(name, it)| {
        let stat = it.efficiency_stat.as_ref().filter(|stat| !changed.contains(stat))?;
        let path = Path::new("building_type").at(name).at("efficiency_stat");
        let problem = path.problem(format!("no rule or effect changes the stat `{stat}`"));
        Some(problem.with_help(suggest(stat, changed.iter().map(|it| it.as_str()))))
    })
}

fn services_without_roads(file: &File) -> impl Iterator<Item = Problem> {
    let trades: BTreeSet<_> =
        file.road.iter().map(|it| bare(it.trade.as_deref().unwrap_or("roads"))).collect();
    file.service.iter().filter(|_| !file.road.is_empty()).filter_map(move |(name, it)| {
        let trade = it.carried_by.as_ref().filter(|trade| !trades.contains(&bare(trade)))?;
        let path = Path::new("service").at(name).at("carried_by");
        Some(path.problem(format!(
            "no road has the trade `{trade}`, so `{name}` stays where its sources are"
        )))
    })
}

fn services_for_nobody(file: &File) -> impl Iterator<Item = Problem> {
    file.service.iter().filter_map(|(name, it)| {
        let Some(Demand::ByAge(Ages { child, teen, adult, elderly })) = it.demand else {
            return None;
        };
        let is_for_nobody =
            [child, teen, adult, elderly].into_iter().flatten().all(|weight| weight == 0.0);
        let path = Path::new("service").at(name).at("demand");
        is_for_nobody
            .then(|| path.problem(format!("every age counts 0, so `{name}` is for nobody")))
    })
}

fn unread_rules<'a>(file: &'a File, built_in: &[&'a str]) -> impl Iterator<Item = Problem> {
    let of_trades = file.trade.values().filter_map(|it| it.stat.as_deref());
    let mut unread: BTreeSet<_> = built_in.iter().copied().chain(of_trades).collect();
    let of_calls = file.call_type.values().filter_map(|it| it.stat.as_deref());
    for stat in
        file.building_type.values().filter_map(|it| it.efficiency_stat.as_deref()).chain(of_calls)
    {
        unread.remove(stat);
    }
    file.rule.iter().filter(move |(_, it)| unread.contains(&*it.stat)).map(|(name, it)| {
        let path = Path::new("rule").at(name).at("stat");
        let problem = path.problem(format!(
            "the systems read `{}` for a whole district, so no rule changes what they do",
            it.stat
        ));
        problem.with_help(
            "for buildings to follow a rule, give their type an `efficiency_stat`".to_owned(),
        )
    })
}
