//! What can tint the ground. Each layer is a number at each node, so one drawing and one ranking serve them all.

use anyhow::Result;
use burgh::{
    BuildingId, CallTypeId, City, ColumnId, DepotId, Id, Kind, NodeId, ParkId, ServiceId, StatId,
    Status, TradeId,
};
use burgh_lives::Lives;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::places::{self, node_of};
use crate::town::{Sent, Town, sent};

/// The kinds whose columns have a place on the map.
const PLACED: [Kind; 9] = [
    Kind::Node,
    Kind::Road,
    Kind::Park,
    Kind::Building,
    Kind::Upgrade,
    Kind::Depot,
    Kind::Household,
    Kind::Citizen,
    Kind::District,
];

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(tag = "kind", content = "of", rename_all = "camelCase")]
pub(crate) enum Layer {
    Coverage(Sent<ServiceId>),
    /// The minutes from the nearest depot of a trade.
    Reach(Sent<TradeId>),
    Wear,
    Upkeep,
    Column(Sent<ColumnId>),
    Stat(Sent<StatId>),
    Districts,
    Nothing,
}

/// Those that a town has, each with its name in the menu. The first is shown at first, so what is empty comes later.
pub(crate) fn offered(Town { city, script }: Town<'_>) -> Value {
    let of = |kind: &str, title: &str, id: Id| json!({ "kind": kind, "of": sent(id), "label": format!("{title}: {}", script.name(id)) });
    let plain = |(kind, label): (&str, &str)| json!({ "kind": kind, "label": label });
    let is_of_lives = |id| Lives::of(city).is_ok_and(|lives| lives.has_column(id));
    let is_placed = |&id: &ColumnId| {
        !is_of_lives(id)
            && city.column(id).is_ok_and(|it| it.on.is_some_and(|on| PLACED.contains(&on)))
    };
    let (given, lacking): (Vec<ServiceId>, Vec<_>) =
        city.all().partition(|&id| sources(city, id).next().is_some());
    let (called, others): (Vec<TradeId>, Vec<_>) = city.all().partition(|&id| has_calls(city, id));
    let coverage = |id: ServiceId| of("coverage", "Coverage", id.into());
    let reach = |id: TradeId| of("reach", "Reach", id.into());
    (given.into_iter().map(coverage).chain(called.into_iter().map(reach)))
        .chain([("wear", "Wear"), ("upkeep", "Upkeep")].map(plain))
        .chain(lacking.into_iter().map(coverage).chain(others.into_iter().map(reach)))
        .chain(city.all().filter(is_placed).map(|id| of("column", "Column", id.into())))
        .chain(city.ids(Kind::Stat).map(|id| of("stat", "Stat", id)))
        .chain([("districts", "Districts"), ("nothing", "Bare ground")].map(plain))
        .collect()
}

/// A layer's numbers, each by the index of its node.
pub(crate) struct Field {
    /// NaN where there is none.
    pub(crate) values: Vec<f64>,
    /// How much each node counts in the mean of an area.
    pub(crate) weights: Vec<f64>,
    /// For reach, the index of the depot that is nearest. Else it is empty.
    pub(crate) depots: Vec<f64>,
    /// What follows a number.
    pub(crate) unit: &'static str,
}

impl Layer {
    pub(crate) fn field(self, city: &City) -> Result<Field> {
        let rows = city.index_count(Kind::Node) as usize;
        let each = |read: &dyn Fn(NodeId) -> Result<f64, burgh::Error>| -> Result<Vec<f64>> {
            let mut values = vec![f64::NAN; rows];
            city.nodes().try_for_each(|id| read(id).map(|it| values[id.index() as usize] = it))?;
            Ok(values)
        };
        let field = |values, weights, unit| Field { values, weights, depots: Vec::new(), unit };
        Ok(match self {
            Self::Coverage(Sent(service)) => field(
                each(&|id| city.coverage_at(id, service))?,
                each(&|id| city.demand_at(id, service))?,
                "",
            ),
            Self::Reach(Sent(trade)) => {
                let mut nearest = vec![f32::NAN; 2 * rows];
                city.fill_nearest_depots(trade, &mut nearest)?;
                let column =
                    |first| nearest.iter().skip(first).step_by(2).map(|&it| it.into()).collect();
                Field { depots: column(0), ..field(column(1), places::people(city), " min") }
            }
            Self::Wear => means(city, Kind::Road, |id| {
                let road = city.road(id.try_into().ok()?).ok()?;
                (road.status == Status::Live && road.lanes > 0)
                    .then_some(road.start_wear.max(road.end_wear))
            }),
            Self::Upkeep => {
                let kept = [Kind::Park, Kind::Building].into_iter().flat_map(|kind| city.ids(kind));
                Field {
                    unit: "%",
                    ..means_of(
                        city,
                        kept.filter_map(|id| Some((node_of(city, id)?, upkeep(city, id)?))),
                    )
                }
            }
            Self::Column(Sent(column)) => {
                let def = city.column(column)?;
                let read = |id: Id| match def.refers_to {
                    Some(_) => city.reference(id, column).ok().map(|it| it.is_some().into()),
                    None => city.number(id, column).ok(),
                };
                match def.on {
                    Some(Kind::District) => means(city, Kind::Node, |id| {
                        read(
                            city.node(id.try_into().ok()?)
                                .ok()?
                                .district
                                .unwrap_or(burgh::DistrictId::DEFAULT)
                                .into(),
                        )
                    }),
                    on => means(city, on.unwrap_or(Kind::Node), read),
                }
            }
            // A stat with no absolute part scales something of the game's, so it is shown as the share that it adds.
            Self::Stat(Sent(stat)) => {
                let amounts = each(&|id| city.local_modifier(id, stat).map(|it| it.apply(0.0)))?;
                match amounts.iter().any(|it| it.abs() > 0.0) {
                    true => field(amounts, vec![1.0; rows], ""),
                    false => field(
                        each(&|id| city.local_modifier(id, stat).map(|it| 100.0 * it.relative))?,
                        vec![1.0; rows],
                        "%",
                    ),
                }
            }
            Self::Districts | Self::Nothing => field(Vec::new(), Vec::new(), ""),
        })
    }

    /// Whether a high number is the bad end.
    pub(crate) fn is_worse_high(self) -> bool {
        matches!(self, Self::Wear | Self::Reach(_))
    }

    /// The nodes where people go without, and the words for that: off a network, or too far from any crew.
    pub(crate) fn lacking(self, town: Town<'_>, field: &Field) -> Option<(String, Vec<usize>)> {
        let (words, lacks): (_, Box<dyn Fn(f64) -> bool>) = match self {
            Self::Coverage(Sent(service)) => {
                town.city.service(service).ok()?.carried_by?;
                (format!("No {}", town.script.name(service)), Box::new(|value| value == 0.0))
            }
            Self::Reach(Sent(trade)) => match deadline(town.city, trade) {
                Some(minutes) => (
                    format!("Not within {minutes} min"),
                    Box::new(move |it| it.is_nan() || it > minutes),
                ),
                None => ("Not reached".into(), Box::new(f64::is_nan)),
            },
            _ => return None,
        };
        Some((
            words,
            (0..field.values.len())
                .filter(|&it| field.weights[it] > 0.0 && lacks(field.values[it]))
                .collect(),
        ))
    }
}

/// The parks and buildings that give a service, each with its capacity if it has one.
pub(crate) fn sources(city: &City, service: ServiceId) -> impl Iterator<Item = (Id, Option<f64>)> {
    let parks =
        city.all::<ParkId>().filter(move |_| service == ServiceId::PARKS).filter_map(|id| {
            let coverage =
                city.park(id).and_then(|it| city.park_type(it.park_type)).ok()?.coverage?;
            Some((id.into(), Some(coverage.capacity)))
        });
    parks.chain(city.all::<BuildingId>().filter_map(move |id| {
        let offers =
            city.building(id).and_then(|it| city.building_type(it.building_type)).ok()?.coverage;
        Some((id.into(), offers.iter().find(|it| it.service == service)?.capacity))
    }))
}

pub(crate) fn has_calls(city: &City, trade: TradeId) -> bool {
    city.all::<CallTypeId>().flat_map(|id| city.call_type(id)).any(|it| it.trade == trade)
}

/// The shortest deadline among a trade's calls.
pub(crate) fn deadline(city: &City, trade: TradeId) -> Option<f64> {
    let types = city.all::<CallTypeId>().flat_map(|id| city.call_type(id));
    types.filter(|it| it.trade == trade).filter_map(|it| it.deadline_minutes).min_by(f64::total_cmp)
}

/// Whether a depot is a station: one that serves only trades that are urgent.
pub(crate) fn is_station(city: &City, depot: DepotId) -> bool {
    city.depot(depot)
        .is_ok_and(|it| it.trades.iter().all(|&trade| city.trade(trade).is_ok_and(|it| it.urgent)))
}

/// The percentage of its pool that a park or building has, if it decays.
pub(crate) fn upkeep(city: &City, id: Id) -> Option<f64> {
    let (maintenance, pool) = match id.kind()? {
        Kind::Park => city.park(id.try_into().ok()?).map(|it| (it.maintenance, it.pool)).ok()?,
        _ => city
            .building(id.try_into().ok()?)
            .ok()
            .and_then(|it| Some((it.maintenance?, it.pool)))?,
    };
    Some(if pool == 0 { 100.0 } else { 100.0 * f64::from(maintenance) / f64::from(pool) })
}

/// The mean at each node over the things of a kind there. A road counts at both of its ends.
fn means(city: &City, kind: Kind, read: impl Fn(Id) -> Option<f64>) -> Field {
    let ends =
        |id: Id| city.road(id.try_into().ok()?).ok()?.street.map(|it| [Some(it.from), Some(it.to)]);
    let at_nodes = city.ids(kind).filter_map(|id| Some((id, read(id)?))).flat_map(|(id, value)| {
        ends(id)
            .unwrap_or([node_of(city, id), None])
            .into_iter()
            .flatten()
            .map(move |node| (node, value))
    });
    means_of(city, at_nodes)
}

fn means_of(city: &City, values: impl Iterator<Item = (NodeId, f64)>) -> Field {
    let [mut sums, mut weights] = [0; 2].map(|_| vec![0.0; city.index_count(Kind::Node) as usize]);
    for (node, value) in values {
        sums[node.index() as usize] += value;
        weights[node.index() as usize] += 1.0;
    }
    let values = sums.iter().zip(&weights).map(|(sum, weight)| sum / weight).collect();
    Field { values, weights, depots: Vec::new(), unit: "" }
}
