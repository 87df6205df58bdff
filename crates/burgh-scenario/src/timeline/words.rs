//! An entry in a few words, as a list of changes shows it.

use std::fmt;

use burgh::{Kind, Status};
use serde_json::Value;

use super::TimelineEntry;
use crate::file::{Additions, Change, DEFINITION_TABLES};

/// As in `Cut high street` or `Give yard 3 crews`.
impl fmt::Display for TimelineEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let change = &*self.change;
        let content =
            change.content.iter().map(|it| format!("Apply {}", entries_of(it).join(", ")));
        let built = change.add.iter().flat_map(|it| built(it));
        let all: Vec<_> = content.chain(built).chain(of_subject(change)).collect();
        f.write_str(&all.join("; "))
    }
}

/// The definitions and tables of settings that content touches.
fn entries_of(content: &Value) -> Vec<String> {
    let mut entries = Vec::new();
    for (table, keys) in content.as_object().into_iter().flatten() {
        match keys {
            Value::Array(resets) => entries.extend(
                resets.iter().filter_map(|it| Some(format!("the default of {}", it.as_str()?))),
            ),
            Value::Object(names) if DEFINITION_TABLES.iter().any(|it| it.0 == table) => {
                entries.extend(names.keys().map(|name| format!("{table}.{name}")))
            }
            _ => entries.push(table.clone()),
        }
    }
    entries
}

fn built(
    Additions { node, road, park, building, depot }: &Additions,
) -> impl Iterator<Item = String> {
    let build = |name: &Option<String>, what: &str, node: &Option<String>| {
        let place = node.as_ref().map_or(String::new(), |node| format!(" at {node}"));
        format!("Build {}{place}", name.as_deref().unwrap_or(what))
    };
    let all = [
        node.as_ref().map(|it| build(&None, &it.name, &None)),
        road.as_ref().map(|it| build(&it.name, "a road", &it.from)),
        park.as_ref().map(|it| build(&it.name, &it.r#type, &it.node)),
        building.as_ref().map(|it| build(&it.name, &it.r#type, &it.node)),
        depot.as_ref().map(|it| build(&it.name, "a depot", &it.node)),
    ];
    all.into_iter().flatten()
}

fn of_subject(change: &Change) -> impl Iterator<Item = String> {
    let (kind, name) = change.subjects().next().unzip();
    let name = name.or(change.district.as_deref()).unwrap_or("the city");
    let (local, moved) = match &change.district {
        Some(district) if kind == Some(Kind::Policy) => (format!(" in {district}"), None),
        district => (String::new(), district.as_ref().filter(|_| kind.is_some())),
    };
    let either = |flag: bool, yes, no| if flag { yes } else { no };
    let time = change.for_days.map_or(String::new(), |days| {
        format!(" for {days} {}", either(days == 1.0, "day", "days"))
    });
    let set = |what: &str, value: Option<i64>| {
        value.map(|it| format!("Set the {what} of {name} to {it}"))
    };
    let columns =
        change.columns.iter().flatten().map(|it| it.0.as_str()).collect::<Vec<_>>().join(", ");
    let all = [
        change.active.map(|it| format!("Switch {name} {}{local}{time}", either(it, "on", "off"))),
        change.slider.map(|it| format!("Set {name} to {}{local}", (it * 1e3).round() / 1e3)),
        moved.map(|district| format!("Move {name} to {district}")),
        change.status.map(|status| match (status, kind) {
            (Status::Destroyed, Some(Kind::Road)) => format!("Cut {name}"),
            (Status::Destroyed, _) => format!("Ruin {name}"),
            _ => format!("Rebuild {name}"),
        }),
        change.repair.filter(|&it| it).map(|_| format!("Repair {name}")),
        change.maintained.map(|it| format!("{} maintaining {name}", either(it, "Begin", "Stop"))),
        set("traffic", change.traffic.map(Into::into)),
        change.split.map(|_| format!("Split {name}")),
        set("renters", change.renters.map(Into::into)),
        change.efficiency.as_ref().map(|_| format!("Set the efficiency of {name}")),
        change.crews.map(|it| format!("Give {name} {it} {}", either(it == 1, "crew", "crews"))),
        set("money", change.money.map(Into::into)),
        set("goods", change.goods.map(Into::into)),
        change.call.as_ref().map(|call| format!("Start a {call} call at {name}")),
        (!columns.is_empty()).then(|| format!("Set {columns} of {name}")),
        change.remove.filter(|&it| it).map(|_| format!("Remove {name}")),
    ];
    all.into_iter().flatten()
}
