//! Commands and queries on parks.

use alloc::vec::Vec;

use super::sources;
use super::thing::{Thing, suspect_all};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::words::Status;
use crate::api::{self, ParkDef};
use crate::assets::parks::Park;
use crate::city::City;
use crate::store::{Row, RowSet, State};

/// # Queries on parks
impl City {
    /// A park.
    pub fn park(&self, park: ParkId) -> Result<api::Park, Error> {
        let parks = &self.assets.parks;
        Ok(parks.view(self.around(), self.upkeep.requests.all_ids(), parks.table.find(park)?))
    }
}

/// Changes anything of a park that neither crews nor doors depend on at once.
pub(super) fn change_in_place(
    city: &mut City,
    id: ParkId,
    change: impl FnOnce(&mut Park),
) -> Result<(), Error> {
    let (assets, around) = city.assets_mut();
    assets.parks.table.find(id).map(|row| assets.parks.change(around, row, change))
}

/// Changes a park's place, status or type.
pub(super) fn change(city: &mut City, row: Row<ParkId>, change: impl FnOnce(&mut Park)) {
    let (assets, around) = city.assets_mut();
    assets.parks.change(around, row, change);
    let id = assets.parks.table.id(row);
    city.works().site_changed(id.into());
    sources::changed(city, id);
}

pub(super) fn add(city: &mut City, def: ParkDef) -> Result<ParkId, Error> {
    let (assets, around) = city.assets_mut();
    let row = assets.parks.add(around, def)?;
    let (id, district) = (assets.parks.table.id(row), assets.parks.table[row].district);
    city.zoning.relocate(id, None, district);
    sources::changed(city, id);
    Ok(id)
}

pub(super) fn set_type(city: &mut City, park: ParkId, park_type: ParkTypeId) -> Result<(), Error> {
    let (row, park_type) =
        (city.assets.parks.table.find(park)?, city.policies.catalog.park_types.find(park_type)?);
    change(city, row, |park| park.park_type = park_type);
    Ok(())
}

impl Thing for ParkId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        let Park { district, node, .. } = *city.assets.parks.table.by_id(self)?;
        city.works().call_off(self.into());
        city.zoning.relocate(self, district, None);
        city.assets.parks.at_nodes.relocate(self.row(), node, None);
        self.set_entrances(city, Vec::new());
        city.erase(self.row());
        city.journal.removed(self);
        sources::changed(city, self);
        Ok(())
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.assets.parks.table.by_id(self)?.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        change(city, self.row(), |park| park.status = status);
        Ok(())
    }

    fn node(self, city: &City) -> Result<Option<Row<NodeId>>, Error> {
        Ok(city.assets.parks.table.by_id(self)?.node)
    }

    fn set_node(self, city: &mut City, node: Option<Row<NodeId>>) {
        change(city, self.row(), |park| park.node = node);
    }

    fn entrances(self, city: &City) -> Result<&[Row<NodeId>], Error> {
        Ok(city.assets.parks.entrances.of(city.assets.parks.table.find(self)?))
    }

    fn set_entrances(self, city: &mut City, nodes: Vec<Row<NodeId>>) {
        city.assets.parks.entrances.set(self.row(), nodes);
    }

    fn follow_node(self, city: &mut City) {
        change(city, self.row(), |_| {});
    }

    fn list_at(city: &City, node: Row<NodeId>, things: &mut Vec<Id>) {
        let parks = &city.assets.parks;
        things.extend(parks.at_nodes.unordered(node).map(|row| Id::from(parks.table.id(row))));
    }

    fn district(self, city: &City) -> Result<Option<Row<DistrictId>>, Error> {
        Ok(city.assets.parks.table.by_id(self)?.district)
    }

    fn set_district(self, city: &mut City, district: Option<Row<DistrictId>>) {
        change(city, self.row(), |park| park.district = district);
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        now.park(self) == then.park(self) && now.entrances(self) == then.entrances(self)
    }

    fn add_suspects([now, then]: [&City; 2], rows: &mut RowSet) {
        let [types, old_types] = [now, then].map(|it| &it.policies.catalog.park_types);
        if now.rules.parks != then.rules.parks
            || now.has_other_trades(then)
            || types.is_written_since(old_types)
        {
            suspect_all(now, Kind::Park, rows);
        }
    }
}
