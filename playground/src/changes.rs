//! What the controls and the build tools ask for, as entries of the timeline.

use anyhow::{Error, Result, anyhow};
use burgh::{
    BuildingTypeId, CallTypeId, DepotId, DistrictId, Id, Kind, NodeId, ParkTypeId, PolicyId,
    RoadId, Status, TradeId,
};
use burgh_scenario::{Diagnostics, Performed, TimelineEntry};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::places::node_of;
use crate::session::Session;
use crate::town::{Sent, Town};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Change {
    Switch {
        policy: Sent<PolicyId>,
        district: Option<Sent<DistrictId>>,
        active: bool,
    },
    Slider {
        policy: Sent<PolicyId>,
        district: Option<Sent<DistrictId>>,
        value: f64,
    },
    /// With no depot, for all of them.
    Crews {
        depot: Option<Sent<DepotId>>,
        crews: u32,
    },
    Park {
        of: Sent<ParkTypeId>,
        node: Sent<NodeId>,
    },
    Building {
        of: Sent<BuildingTypeId>,
        node: Sent<NodeId>,
    },
    /// With no trade, for all of them.
    Depot {
        of: Option<Sent<TradeId>>,
        node: Sent<NodeId>,
    },
    Call {
        of: Sent<CallTypeId>,
        node: Sent<NodeId>,
    },
    /// Makes a ruin of a road, or rebuilds one.
    Cut {
        road: Sent<RoadId>,
    },
    Split {
        road: Sent<RoadId>,
        fraction: f64,
    },
}

impl Change {
    pub(crate) fn entries(&self, town @ Town { city, .. }: Town<'_>) -> Result<Vec<String>> {
        let policy_in = |policy: Sent<PolicyId>, district: Option<Sent<DistrictId>>| {
            let place =
                district.map_or(String::new(), |it| format!(", district = {}", name(town, it.0)));
            format!("policy = {}{place}", name(town, policy.0))
        };
        let entry = match *self {
            Self::Switch { policy, district, active } => {
                format!("{}, active = {active}", policy_in(policy, district))
            }
            Self::Slider { policy, district, value } => {
                format!("{}, slider = {value:?}", policy_in(policy, district))
            }
            Self::Crews { depot, crews } => {
                let depots = city.all::<DepotId>().filter(|&id| depot.is_none_or(|it| it.0 == id));
                return Ok(depots
                    .map(|id| format!("depot = {}, crews = {crews}", name(town, id)))
                    .collect());
            }
            Self::Park { of, node } => format!(
                "add.park = {{ type = {}, node = {} }}",
                name(town, of.0),
                name(town, node.0)
            ),
            Self::Building { of, node } => format!(
                "add.building = {{ type = {}, node = {} }}",
                name(town, of.0),
                name(town, node.0)
            ),
            Self::Depot { of, node } => {
                let trades = city.all::<TradeId>().filter(|&id| of.is_none_or(|it| it.0 == id));
                let serves: toml_edit::Value = trades.map(|id| name(town, id)).collect();
                format!("add.depot = {{ node = {}, serves = {serves} }}", name(town, node.0))
            }
            Self::Call { of, node } => {
                format!("node = {}, call = {}", name(town, node.0), name(town, of.0))
            }
            Self::Cut { road } => {
                let status =
                    if city.road(road.0)?.status == Status::Live { "destroyed" } else { "live" };
                format!("road = {}, status = {status:?}", name(town, road.0))
            }
            Self::Split { road, fraction } => {
                format!("road = {}, split = {}", name(town, road.0), (fraction * 1e3).round() / 1e3)
            }
        };
        Ok(vec![entry])
    }
}

fn name(town: Town<'_>, id: impl Into<Id>) -> toml_edit::Value {
    town.script.name(id).as_ref().into()
}

/// The user typed no text, so the place in one would tell them nothing.
pub(crate) fn refusal(errors: Diagnostics) -> Error {
    anyhow!(errors.iter().map(|it| it.message()).collect::<Vec<_>>().join("; "))
}

/// Performs entries, and gives the step that they make.
pub(crate) fn make(session: &mut Session, entries: &[String]) -> Result<Value> {
    let done =
        session.replay_mut().step(|script, city| script.perform(city, entries)).map_err(refusal)?;
    Ok(step(session.present(), &done))
}

/// What has just been performed, as the page keeps it.
pub(crate) fn step(town: Town<'_>, done: &Performed) -> Value {
    let timeline = town.script.timeline();
    let end = timeline.partition_point(|it| it.tick() <= town.city.tick());
    let own = &timeline[end - done.entries.len()..end];
    let mut label = own.first().map(ToString::to_string).unwrap_or_default();
    // Only the control for all depots makes several entries.
    if let [first, _, ..] = own
        && let Some((_, name)) = first.subject()
    {
        label = format!("Give every depot{}", &label[format!("Give {name}").len()..]);
    }
    // A map's nodes have only numbers, and its streets have names.
    let node = done
        .added
        .first()
        .and_then(|&id| node_of(town.city, id))
        .filter(|&it| town.telling_name(it).is_none());
    if let Some(street) =
        node.and_then(|it| town.telling_place(it)).filter(|it| !label.contains(it))
    {
        label += &format!(", on {street}");
    }
    // A call at a node undoes no other.
    let subjects: Vec<_> =
        own.iter().filter_map(TimelineEntry::subject).filter(|it| it.0 != Kind::Node).collect();
    let is_about_the_same =
        |later: &&TimelineEntry| later.subject().is_some_and(|it| subjects.contains(&it));
    let again = timeline[end..].iter().find(is_about_the_same).map(mark);
    json!({ "label": label, "entries": done.entries, "added": town.things(done.added.iter().copied()), "again": again })
}

pub(crate) fn mark(entry: &TimelineEntry) -> Value {
    json!({ "tick": entry.tick(), "label": entry.to_string() })
}
