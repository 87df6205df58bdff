//! Commands and queries on roads and their lanes.

use alloc::vec::Vec;

use burgh_num::Scalar;

use super::streets::{follow_district, lay_road};
use super::thing::{Thing, suspect_all};
use crate::api::error::{Error, at_most};
use crate::api::id::*;
use crate::api::number::{self, Wear};
use crate::api::words::Status;
use crate::api::{self, LaneDef, RoadDef, Traffic};
use crate::api::{features, limits};
use crate::assets::lanes::Lane;
use crate::assets::wear::Road;
use crate::city::City;
use crate::store::{Row, RowSet, State};

/// # Queries on roads
impl City {
    /// A road. For every road at once, see [`fill_wear`](Self::fill_wear).
    pub fn road(&self, road: RoadId) -> Result<api::Road, Error> {
        let (roads, requests) = (&self.assets.roads, self.upkeep.requests.all_ids());
        let view = roads.view(self.around(), requests, roads.table.find(road)?);
        Ok(api::Road { claimed_by: requests.typed(self.upkeep.claimant(road.into())), ..view })
    }

    /// What would make this road again, lanes and wear included.
    /// Views that hold all of a thing convert to its `Def` with `From`.
    pub fn road_def(&self, road: RoadId) -> Result<RoadDef, Error> {
        let api::Road { status, native, maintained, district, street, trade, passable, .. } =
            self.road(road)?;
        let (lanes, trade) =
            (self.lanes(road)?.collect(), Some(trade).filter(|&it| it != TradeId::ROADS));
        let walkable = self.assets.roads.walkable[road.row()];
        Ok(RoadDef {
            lanes,
            status,
            native,
            maintained,
            district,
            street,
            trade,
            passable,
            walkable,
        })
    }

    /// A road's lanes in order, with their wear as it is now.
    pub fn lanes(&self, road: RoadId) -> Result<impl Iterator<Item = LaneDef>, Error> {
        let roads = &self.assets.roads;
        Ok(roads.lanes.of(roads.table.find(road)?).map(|lane| lane.view(&self.policies.catalog)))
    }
}

pub(super) fn add(city: &mut City, def: RoadDef) -> Result<RoadId, Error> {
    let (road, lanes) = Road::check(city.around(), &def)?;
    let link = city.network.check(def.street, None)?;
    city.assets.roads.table.room_for(1)?;

    let (assets, around) = city.assets_mut();
    let row = assets.roads.add(around, road, &lanes);
    assets.roads.set_walkable(row, def.walkable);
    let id = assets.roads.table.id(row);
    city.zoning.relocate(id, None, road.district);
    if link.is_some() {
        lay_road(city, row, link);
    }
    Ok(id)
}

/// Changes anything of a road but its district and its lanes.
pub(super) fn change(city: &mut City, row: Row<RoadId>, change: impl FnOnce(&mut Road)) {
    let (assets, around) = city.assets_mut();
    let old = assets.roads.table[row].carrier();
    assets.roads.change(around, row, |road, _| change(road));
    let (new, link) = (assets.roads.table[row].carrier(), city.network.links[row]);
    lay_road(city, row, link);

    // A pipe has burst or been rebuilt, or is another trade's now.
    let is_pipe =
        || old.into_iter().chain(new).any(|trade| city.policies.catalog.is_carrier(trade));
    if let Some(link) = link.filter(|_| features::COVERAGE.is_built && old != new && is_pipe()) {
        city.coverage.street_changed(&city.network, link.ends);
    }
}

pub(super) fn set_walkable(
    city: &mut City,
    road: RoadId,
    walkable: Option<bool>,
) -> Result<(), Error> {
    features::COVERAGE.require_if(true)?;
    let row = city.assets.roads.table.find(road)?;
    city.assets.roads.set_walkable(row, walkable);
    lay_road(city, row, city.network.links[row]);
    Ok(())
}

pub(super) fn change_by_id(
    city: &mut City,
    id: RoadId,
    edit: impl FnOnce(&mut Road),
) -> Result<(), Error> {
    city.assets.roads.table.find(id).map(|row| change(city, row, edit))
}

pub(super) fn set_native(city: &mut City, road: RoadId, native: bool) -> Result<(), Error> {
    change_by_id(city, road, |road| road.native = native)?;
    if native {
        city.works().call_off(road.into());
    }
    Ok(())
}

pub(super) fn set_trade(city: &mut City, road: RoadId, trade: TradeId) -> Result<(), Error> {
    let (row, trade) =
        (city.assets.roads.table.find(road)?, city.policies.catalog.trades.find(trade)?);
    change(city, row, |road| road.trade = trade);
    Ok(())
}

/// With no `index`, it comes last.
pub(super) fn insert_lane(
    city: &mut City,
    road: RoadId,
    index: Option<u32>,
    def: LaneDef,
) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    let row = assets.roads.table.find(road)?;
    let mut lanes: Vec<_> = assets.roads.lanes.of(row).collect();
    let count = lanes.len() as u32;
    let place = number::count("lane", index.unwrap_or(count), count)?;
    lanes.insert(place as usize, Lane::check(&around.policies.catalog, &def)?);
    at_most("lanes in one road", lanes.len(), limits::LANES_PER_ROAD)?;
    assets.roads.replace_lanes(around, row, &lanes);
    Ok(())
}

pub(super) fn set_lane(
    city: &mut City,
    road: RoadId,
    index: u32,
    def: LaneDef,
    since: Option<f64>,
) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    let row = assets.roads.table.find(road)?;
    let (place, mut lane) =
        (assets.roads.lane_number(row, index)?, Lane::check(&around.policies.catalog, &def)?);
    if let Some((since, now)) = since.zip(assets.roads.lanes.of(row).nth(place)) {
        let since = Wear::from_f64(number::check("wear", since, 0.0, 10.0)?);
        let worn_on = lane.wear.plus(now.wear.minus(since)).at_most(Wear::from_f64(10.0));
        lane.wear = if now.wear < since { now.wear } else { worn_on };
    }
    assets.roads.change(around, row, |_, lanes| lanes[place] = lane);
    Ok(())
}

pub(super) fn remove_lane(city: &mut City, road: RoadId, index: u32) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    let row = assets.roads.table.find(road)?;
    let mut lanes: Vec<_> = assets.roads.lanes.of(row).collect();
    lanes.remove(assets.roads.lane_number(row, index)?);
    assets.roads.replace_lanes(around, row, &lanes);
    Ok(())
}

pub(super) fn add_traffic(city: &mut City, traffic: &[Traffic]) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    assets.roads.add_traffic(around, traffic)
}

impl Thing for RoadId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        let district = self.district(city)?;
        city.works().call_off(self.into());
        lay_road(city, self.row(), None);
        city.zoning.relocate(self, district, None);
        city.erase(self.row());
        city.journal.removed(self);
        Ok(())
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.assets.roads.table.by_id(self)?.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        change_by_id(city, self, |road| road.status = status)
    }

    fn district(self, city: &City) -> Result<Option<Row<DistrictId>>, Error> {
        Ok(city.assets.roads.table.by_id(self)?.district)
    }

    fn set_district(self, city: &mut City, district: Option<Row<DistrictId>>) {
        city.assets.roads.table[self.row()].district = district;
        follow_district(city, self.row());
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        // Wear is compared apart, as of the same visit.
        let view = |city: &City| {
            let road = city.road(self).ok()?;
            let unworn = api::Road {
                start_wear: 0.0,
                end_wear: 0.0,
                priority: 0,
                speed_factor: 0.0,
                ..road
            };
            let walkable = city.assets.roads.walkable[self.row()];
            let terms = |city: &City| {
                (city.rules.roads, city.trade(road.trade).ok().and_then(|it| it.threshold))
            };
            Some((if terms(now) == terms(then) { unworn } else { road }, walkable))
        };
        now.assets.roads.lanes.are_same(&then.assets.roads.lanes, self.row())
            && view(now) == view(then)
    }

    fn add_suspects([now, then]: [&City; 2], rows: &mut RowSet) {
        if now.rules.roads != then.rules.roads || now.has_other_trades(then) {
            suspect_all(now, Kind::Road, rows);
        } else if now.upkeep.requests.is_written_since(&then.upkeep.requests) {
            // A claim lapses with a change to its request, and is not written then.
            let claimed = now.upkeep.claims.pages.iter().filter(|(_, claim)| claim.is_some());
            claimed.for_each(|(index, _)| rows.insert(index));
        }
    }
}
