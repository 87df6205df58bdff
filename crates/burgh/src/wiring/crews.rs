//! Commands on requests and depots.

use alloc::vec::Vec;

use super::thing::Thing;
use crate::api::DepotDef;
use crate::api::error::Error;
use crate::api::features;
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::{self, Number};
use crate::api::words::Status;
use crate::city::City;
use crate::policy::catalog::{PARKS_TRADE, ROADS_TRADE};
use crate::store::{Row, State};
use crate::upkeep::calls::End;
use crate::upkeep::state::{Assignee, Staffing};

pub(super) fn dispatch(city: &mut City, request: RequestId) -> Result<(), Error> {
    city.upkeep.requests.find(request).map(|row| city.works().reassign(row, Assignee::Host))
}

pub(super) fn release(city: &mut City, request: RequestId) -> Result<(), Error> {
    city.upkeep.requests.find(request).map(|row| city.works().reassign(row, Assignee::Nobody))
}

pub(super) fn claim(city: &mut City, request: RequestId, road: RoadId) -> Result<(), Error> {
    let link = city.assets.roads.table.find(road);
    city.works().claim(request, road, link)
}

pub(super) fn close(city: &mut City, request: RequestId) -> Result<(), Error> {
    city.upkeep.requests.find(request).map(|row| city.works().close_as(row, End::Done))
}

pub(super) fn complete(city: &mut City, requests: &[RequestId]) -> Result<(), Error> {
    city.works().complete_all(requests)
}

pub(super) fn add_depot(city: &mut City, def: DepotDef) -> Result<DepotId, Error> {
    features::CREWS.require_if(true)?;
    let is_first = !city.upkeep.has_depots();
    let depot = city.upkeep.add_depot(&def, &city.policies, &city.network, &mut city.journal)?;
    if is_first {
        city.works().start();
    }
    Ok(depot)
}

pub(super) fn set_crews(city: &mut City, depot: DepotId, crews: u32) -> Result<(), Error> {
    city.upkeep.depots.find(depot)?;
    let crews = number::count("crews", crews, limits::CREWS_PER_DEPOT)?;
    change_staffing(city, depot, |staffing| staffing.crews = crews)
}

/// A build without crews has no depot, and saying so lets the linker drop what follows.
fn find_depot(city: &City, depot: DepotId) -> Result<Row<DepotId>, Error> {
    city.upkeep.depots.find(depot).and_then(|row| features::CREWS.require_if(true).map(|()| row))
}

fn change_staffing(
    city: &mut City,
    depot: DepotId,
    change: impl FnOnce(&mut Staffing),
) -> Result<(), Error> {
    let row = find_depot(city, depot)?;
    let mut staffing = city.upkeep.depots[row].staffing;
    change(&mut staffing);
    city.upkeep.set_staffing(row, staffing, &mut city.journal)
}

/// Sets whether a depot serves `roads` and `parks`. Its other trades stay as they are.
pub(super) fn set_built_in_trades(
    city: &mut City,
    depot: DepotId,
    serves: [bool; 2],
) -> Result<(), Error> {
    let row = city.upkeep.depots.find(depot)?;
    city.upkeep.change_depot(row, |depot| {
        let built_in = [ROADS_TRADE, PARKS_TRADE].into_iter().zip(serves);
        let others = depot.trades.iter().copied().filter(|&trade| trade > PARKS_TRADE);
        depot.trades =
            built_in.filter_map(|(trade, serves)| serves.then_some(trade)).chain(others).collect();
    });
    Ok(())
}

pub(super) fn set_trades(city: &mut City, depot: DepotId, trades: &[TradeId]) -> Result<(), Error> {
    let (row, trades) =
        (city.upkeep.depots.find(depot)?, city.policies.catalog.trades.find_set(trades)?);
    city.upkeep.change_depot(row, |depot| depot.trades = trades.into());
    Ok(())
}

pub(super) fn set_districts(
    city: &mut City,
    depot: DepotId,
    districts: &[DistrictId],
) -> Result<(), Error> {
    let (row, districts) =
        (city.upkeep.depots.find(depot)?, city.policies.districts.find_set(districts)?);
    city.upkeep
        .change_depot(row, |depot| depot.districts = Some(districts).filter(|it| !it.is_empty()));
    Ok(())
}

impl Thing for RequestId {}

impl Thing for DepotId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        city.upkeep.remove_depot(find_depot(city, self)?, &mut city.journal);
        city.game.erase(self.row());
        if !city.upkeep.has_depots() {
            city.works().stop();
        }
        Ok(())
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.upkeep.depots.by_id(self)?.staffing.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        change_staffing(city, self, |staffing| staffing.status = status)
    }

    fn node(self, city: &City) -> Result<Option<Row<NodeId>>, Error> {
        Ok(city.upkeep.depots.by_id(self)?.node)
    }

    fn set_node(self, city: &mut City, node: Option<Row<NodeId>>) {
        city.upkeep.change_depot(self.row(), |depot| depot.node = node);
    }

    fn list_at(City { upkeep, .. }: &City, node: Row<NodeId>, things: &mut Vec<Id>) {
        things.extend(upkeep.depots_at.unordered(node).map(|row| Id::from(upkeep.depots.id(row))));
    }

    fn set_efficiency(self, city: &mut City, efficiency: Number) -> Result<(), Error> {
        change_staffing(city, self, |staffing| staffing.efficiency = efficiency)
    }
}

impl Thing for CrewId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        city.upkeep.remove_spare_crew(city.upkeep.crews.find(self)?, &mut city.journal)?;
        city.game.erase(self.row());
        Ok(())
    }
}
