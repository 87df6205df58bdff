//! What the map draws, as tables of 64-bit words: too much for JSON at every frame.
//! `page/survey.ts` names the columns in the same order.

use anyhow::Result;
use burgh::{
    Activity, BuildingId, City, CrewId, DepotId, Id, Kind, NodeId, ParkId, ServiceId, Status,
    TradeId,
};

#[derive(Default)]
struct Table(Vec<u8>);

impl Table {
    /// A missing id is 0.
    fn row(&mut self, ids: &[Option<Id>], numbers: &[f64]) {
        self.0.extend(ids.iter().flat_map(|id| id.unwrap_or_default().to_bits().to_le_bytes()));
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
}

fn column(id: impl Into<Id>) -> Option<Id> {
    Some(id.into())
}

pub(crate) fn nodes(city: &City, service: ServiceId) -> Result<Vec<u8>> {
    let mut table = Table::default();
    for id in city.nodes() {
        let node = city.node(id)?;
        let numbers = [id.index().into(), node.x, node.y, city.coverage_at(id, service)?];
        table.row(&[column(id), node.district.map(Id::from)], &numbers);
    }
    Ok(table.0)
}

pub(crate) fn streets(city: &City) -> Result<Vec<u8>> {
    let mut table = Table::default();
    for id in city.roads() {
        let road = city.road(id)?;
        let Some(street) = road.street else { continue };
        let [from, to] = [street.from, street.to].map(|node| f64::from(node.index()));
        let flags = [road.status == Status::Live, road.passable].map(f64::from);
        let numbers = [from, to, road.start_wear.max(road.end_wear), flags[0], flags[1]];
        table.row(&[column(id), road.district.map(Id::from), column(road.trade)], &numbers);
    }
    Ok(table.0)
}

/// Parks, depots and buildings, told apart by 0, 1 and 2. Upkeep is a percentage, or NaN.
pub(crate) fn sites(city: &City) -> Result<Vec<u8>> {
    let mut table = Table::default();
    let mut add = |id: Id, trade: Option<TradeId>, sort, node: Option<NodeId>, upkeep| {
        if let Some(node) = node {
            table.row(&[Some(id), trade.map(Id::from)], &[sort, node.index().into(), upkeep]);
        }
    };
    let kept = |maintenance: u32, pool: u32| match pool {
        0 => 100.0,
        _ => 100.0 * f64::from(maintenance) / f64::from(pool),
    };
    for id in city.all::<ParkId>() {
        let park = city.park(id)?;
        add(id.into(), Some(TradeId::PARKS), 0.0, park.node, kept(park.maintenance, park.pool));
    }
    for id in city.all::<DepotId>() {
        add(id.into(), None, 1.0, city.depot(id)?.node, f64::NAN);
    }
    for id in city.all::<BuildingId>() {
        let building = city.building(id)?;
        let trade = city.building_type(building.building_type)?.upkeep.map(|it| it.trade);
        let upkeep = building.maintenance.map_or(f64::NAN, |it| kept(it, building.pool));
        add(id.into(), trade, 2.0, building.node, upkeep);
    }
    Ok(table.0)
}

/// Those that are out.
pub(crate) fn crews(city: &City) -> Result<Vec<u8>> {
    let mut table = Table::default();
    for id in city.all::<CrewId>() {
        let crew = city.crew(id)?;
        let is_out = !matches!(crew.activity, Activity::Idle | Activity::Refilling);
        if let Some(at) = crew.position.filter(|_| is_out) {
            table.row(&[column(id)], &[at.x, at.y, (crew.activity == Activity::Repairing).into()]);
        }
    }
    Ok(table.0)
}

/// Where a thing is, in metres: both ends of a road, and nowhere if it is gone or off the network.
pub(crate) fn whereabouts(city: &City, id: Id) -> Vec<[f64; 2]> {
    let at = |node: Option<NodeId>| node.map_or(Vec::new(), |node| whereabouts(city, node.into()));
    let find = || -> Result<_> {
        Ok(match id.kind() {
            Some(Kind::Node) => city.node(id.try_into()?).map(|node| vec![[node.x, node.y]])?,
            Some(Kind::Road) => {
                let street = city.road(id.try_into()?)?.street;
                [at(street.map(|it| it.from)), at(street.map(|it| it.to))].concat()
            }
            Some(Kind::Crew) => {
                city.crew(id.try_into()?)?.position.iter().map(|it| [it.x, it.y]).collect()
            }
            Some(Kind::Park) => at(city.park(id.try_into()?)?.node),
            Some(Kind::Depot) => at(city.depot(id.try_into()?)?.node),
            Some(Kind::Building) => at(city.building(id.try_into()?)?.node),
            Some(Kind::Household) => at(city.household(id.try_into()?)?.node),
            Some(Kind::Upgrade) => whereabouts(city, city.upgrade(id.try_into()?)?.building.into()),
            Some(Kind::Citizen) => {
                whereabouts(city, city.citizen(id.try_into()?)?.household.into())
            }
            Some(Kind::Request) => whereabouts(city, city.request(id.try_into()?)?.target),
            _ => Vec::new(),
        })
    };
    find().unwrap_or_default()
}
