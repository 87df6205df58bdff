//! What the map's ground shows, as tables of 64-bit words: too much for JSON.
//! `page/survey.ts` names the columns in the same order.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use burgh::{Id, Kind, Status, TradeId};
use serde_json::{Value, json};

use crate::layers::{self, Layer};
use crate::places::node_of;
use crate::session::Session;
use crate::town::{Sent, Town, sent};

/// A source's load takes a search of the streets, so the map shows those of only so many.
const MOST_LOADS: usize = 100;
/// In a town with more, the names of nodes would hide the streets.
const MOST_NAMED_NODES: u32 = 60;

/// A missing id is 0.
fn row(table: &mut Vec<u8>, ids: &[Option<Id>], numbers: impl IntoIterator<Item = f64>) {
    table.extend(ids.iter().flat_map(|id| id.unwrap_or_default().to_bits().to_le_bytes()));
    table.extend(numbers.into_iter().flat_map(f64::to_le_bytes));
}

fn column(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_le_bytes).collect()
}

/// Writes the tables one after the other, and gives their sizes with all that is small. Those of the layout are left
/// empty if the page has the `known` one.
pub(crate) fn of(
    session: &mut Session,
    layer: Layer,
    known: Option<String>,
    tables: &mut Vec<u8>,
) -> Result<Value> {
    let mut lines = Default::default();
    if session.layout.is_none() || session.layout != known {
        let mut hasher = DefaultHasher::new();
        lines = layout(session.drawn()?)?;
        lines.hash(&mut hasher);
        session.layout = Some(hasher.finish().to_string());
    }
    let stamp = session.layout.clone();
    let lines = if stamp == known { Default::default() } else { lines };

    let town @ Town { city, .. } = session.drawn()?;
    let mut states = vec![0.0; 2 * city.index_count(Kind::Road) as usize];
    for id in city.roads() {
        let road = city.road(id)?;
        states[2 * id.index() as usize..][..2].copy_from_slice(&[
            road.start_wear.max(road.end_wear),
            (road.status == Status::Live).into(),
        ]);
    }
    let field = layer.field(city)?;
    let (lack, lacking) = layer.lacking(town, &field).unzip();
    let lacking = column(lacking.into_iter().flatten().map(|index| index as f64));
    let range = range(&field.values);
    let all = lines.into_iter().chain([
        column(states),
        column(field.values),
        column(field.depots),
        lacking,
    ]);
    let sizes: Vec<_> = all.map(|table| (table.len(), tables.extend(table)).0).collect();
    let named = city.nodes().filter(|_| city.count(Kind::Node) <= MOST_NAMED_NODES);
    let carrier = if let Layer::Coverage(Sent(service)) = layer {
        city.service(service)?.carried_by
    } else {
        None
    };
    Ok(json!({
        "layout": stamp,
        "sizes": sizes,
        "sites": sites(town, layer)?,
        "names": named.filter_map(|id| Some(json!([id.index(), town.telling_name(id)?]))).collect::<Value>(),
        "scale": { "range": range, "unit": field.unit, "lack": lack, "carrier": carrier.map(sent) },
    }))
}

/// The least and the most. A few peaks do not set them.
fn range(values: &[f64]) -> [f64; 2] {
    let mut values: Vec<_> = values.iter().copied().filter(|it| it.is_finite()).collect();
    let (skipped, count) = (values.len() / 30, values.len());
    [skipped, count.saturating_sub(skipped + 1)].map(|place| {
        if count == 0 { 0.0 } else { *values.select_nth_unstable_by(place, f64::total_cmp).1 }
    })
}

/// The nodes, the streets, and the bends of those.
fn layout(Town { city, script }: Town<'_>) -> Result<[Vec<u8>; 3]> {
    let [mut nodes, mut streets, mut bends] = [const { Vec::new() }; 3];
    for id in city.nodes() {
        let node = city.node(id)?;
        row(
            &mut nodes,
            &[Some(id.into()), node.district.map(Id::from)],
            [id.index().into(), node.x, node.y],
        );
    }
    for id in city.roads() {
        let (road, course) = (city.road(id)?, script.course(city, id)?);
        let (Some(street), [_, curve @ .., _]) = (road.street, &course[..]) else { continue };
        // A road, a footway or a pipe.
        let way = if road.passable {
            0
        } else if road.walkable {
            1
        } else {
            2
        };
        let numbers = [id.index(), street.from.index(), street.to.index(), way, curve.len() as u32];
        row(
            &mut streets,
            &[Some(id.into()), road.district.map(Id::from), Some(road.trade.into())],
            numbers.map(f64::from),
        );
        row(&mut bends, &[], curve.iter().flatten().copied());
    }
    Ok([nodes, streets, bends])
}

/// Parks first, then depots, then buildings.
fn sites(town @ Town { city, .. }: Town<'_>, layer: Layer) -> Result<Vec<Value>> {
    let service = if let Layer::Coverage(Sent(service)) = layer { Some(service) } else { None };
    let sources: HashMap<_, _> =
        service.into_iter().flat_map(|it| layers::sources(city, it)).collect();

    let mut sites = Vec::new();
    for id in [Kind::Park, Kind::Depot, Kind::Building].into_iter().flat_map(|kind| city.ids(kind))
    {
        let Some(node) = node_of(city, id) else { continue };
        let mut site = town.thing(id);
        let trade = match id.kind() {
            Some(Kind::Park) => Some(TradeId::PARKS),
            Some(Kind::Building) => city
                .building_type(city.building(id.try_into()?)?.building_type)?
                .upkeep
                .map(|it| it.trade),
            _ => None,
        };
        let capacity = sources.get(&id).copied().flatten().filter(|_| sources.len() <= MOST_LOADS);
        let load = service
            .zip(capacity)
            .map(|(service, capacity)| city.load_on(id, service).map(|it| it / capacity));
        let depot = id.try_into().ok().and_then(|id| city.depot(id).ok());
        site["isInLayer"] = Value::from(match layer {
            Layer::Coverage(_) => sources.contains_key(&id),
            Layer::Reach(Sent(trade)) => depot.is_some_and(|it| it.trades.contains(&trade)),
            Layer::Upkeep => layers::upkeep(city, id).is_some(),
            _ => depot.is_some(),
        });
        (site["node"], site["trade"]) = (node.index().into(), trade.map(sent).into());
        (site["upkeep"], site["load"]) =
            (layers::upkeep(city, id).into(), load.transpose()?.into());
        site["isStation"] = id.try_into().is_ok_and(|depot| layers::is_station(city, depot)).into();
        sites.push(site);
    }
    Ok(sites)
}
