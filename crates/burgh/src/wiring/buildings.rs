//! Commands and queries on buildings and their upgrades.

use alloc::vec;
use alloc::vec::Vec;

use super::sources;
use super::thing::{Thing, suspect_all};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::Number;
use crate::api::words::Status;
use crate::api::{self, BuildingDef};
use crate::assets::buildings::{Building, Upgrade};
use crate::assets::interface::Maintained;
use crate::assets::pools::Pooled;
use crate::city::City;
use crate::policy::definitions::{BuildingType, UpgradeType};
use crate::store::{Row, RowSet, State};

/// # Queries on buildings
impl City {
    /// A building.
    pub fn building(&self, building: BuildingId) -> Result<api::Building, Error> {
        let buildings = &self.assets.buildings;
        Ok(buildings.view(
            self.around(),
            self.upkeep.requests.all_ids(),
            buildings.table.find(building)?,
        ))
    }

    /// An upgrade.
    pub fn upgrade(&self, upgrade: UpgradeId) -> Result<api::Upgrade, Error> {
        let buildings = &self.assets.buildings;
        Ok(buildings.upgrade_view(&self.policies.catalog, buildings.upgrades.find(upgrade)?))
    }
}

pub(super) fn has_upkeep(city: &City, row: Row<BuildingId>) -> bool {
    city.assets.buildings.is_kept_up(city.around(), row.index())
}

/// Has a building's decay, request and coverage follow its place, status or type.
pub(super) fn follow(city: &mut City, row: Row<BuildingId>) {
    let id = city.assets.buildings.table.id(row);
    match has_upkeep(city, row) {
        true => city.works().site_changed(id.into()),
        false => city.works().call_off(id.into()),
    }
    let (assets, around) = city.assets_mut();
    assets.buildings.renew(around, row);
    assets.buildings.read_anew(around, row);
    sources::changed(city, id);
}

/// The same for a building whose type had no upkeep, and which starts full if it has one now.
pub(super) fn follow_as_new(city: &mut City, row: Row<BuildingId>) {
    let (assets, around) = city.assets_mut();
    assets.buildings.fill(around, row, u16::MAX);
    follow(city, row);
}

pub(super) fn add(city: &mut City, def: BuildingDef) -> Result<BuildingId, Error> {
    let (assets, around) = city.assets_mut();
    let row = assets.buildings.add(around, &def)?;
    let id = assets.buildings.table.id(row);
    sources::changed(city, id);
    Ok(id)
}

/// Changes what decides a building's amounts, and nothing else.
pub(super) fn change(
    city: &mut City,
    id: BuildingId,
    change: impl FnOnce(&mut Building),
) -> Result<(), Error> {
    let buildings = &mut city.assets.buildings;
    buildings.table.find(id).map(|row| buildings.change(row, change))
}

pub(super) fn set_type(
    city: &mut City,
    building: BuildingId,
    building_type: BuildingTypeId,
) -> Result<(), Error> {
    let row = city.assets.buildings.table.find(building)?;
    let building_type = city.policies.catalog.building_types.find(building_type)?;
    let follow = if has_upkeep(city, row) { follow } else { follow_as_new };
    city.assets.buildings.set_type(&city.policies.catalog, row, building_type)?;
    follow(city, row);
    Ok(())
}

pub(super) fn change_upgrade(
    city: &mut City,
    id: UpgradeId,
    change: impl FnOnce(&mut Upgrade),
) -> Result<(), Error> {
    let mut upgrade = *city.assets.buildings.upgrades.by_id(id)?;
    change(&mut upgrade);
    city.assets.buildings.change_upgrade(&city.policies.catalog, id.row(), upgrade)
}

pub(super) fn set_upgrade_type(
    city: &mut City,
    upgrade: UpgradeId,
    upgrade_type: UpgradeTypeId,
) -> Result<(), Error> {
    city.assets.buildings.upgrades.find(upgrade)?;
    let upgrade_type = city.policies.catalog.upgrade_types.find(upgrade_type)?;
    change_upgrade(city, upgrade, |upgrade| upgrade.upgrade_type = upgrade_type)
}

/// Gives types other definitions, and then checks each building that they touch. It undoes nothing
/// when it fails: the caller goes back to a snapshot.
pub(super) fn redefine_types(
    city: &mut City,
    building_types: Vec<(Row<BuildingTypeId>, BuildingType)>,
    upgrade_types: Vec<(Row<UpgradeTypeId>, UpgradeType)>,
) -> Result<(), Error> {
    let catalog = &mut city.policies.catalog;
    // For each type that changes: whether it had an upkeep.
    let mut had_upkeep = vec![None; catalog.building_types.rows() as usize];
    let mut upgrade_changes = vec![false; catalog.upgrade_types.rows() as usize];
    for (row, new) in building_types {
        had_upkeep[row.place()] =
            Some(core::mem::replace(&mut catalog.building_types[row], new).upkeep.is_some());
    }
    for (row, new) in upgrade_types {
        (catalog.upgrade_types[row], upgrade_changes[row.place()]) = (new, true);
    }
    let buildings = &city.assets.buildings;
    let is_changed =
        |&it: &Row<UpgradeId>| upgrade_changes[buildings.upgrades[it].upgrade_type.place()];
    let touched = buildings.table.select(|building| {
        had_upkeep[building.building_type.place()].is_some()
            || building.upgrades.iter().any(is_changed)
    });
    for row in touched {
        city.assets.buildings.merge(&city.policies.catalog, row)?;
        match had_upkeep[city.assets.buildings.table[row].building_type.place()] {
            Some(true) => follow(city, row),
            Some(false) => follow_as_new(city, row),
            None => {}
        }
    }
    Ok(())
}

impl Thing for BuildingId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        let row = city.assets.buildings.table.find(self)?;
        city.works().call_off(self.into());
        city.assets.buildings.table[row].upgrades.iter().for_each(|&it| city.game.erase(it));
        city.game.erase(row);
        city.assets.buildings.remove(row, &mut city.journal);
        sources::changed(city, self);
        Ok(())
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.assets.buildings.table.by_id(self)?.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        change(city, self, |building| building.status = status).map(|()| follow(city, self.row()))
    }

    fn node(self, city: &City) -> Result<Option<Row<NodeId>>, Error> {
        Ok(city.assets.buildings.table.by_id(self)?.node)
    }

    fn set_node(self, city: &mut City, node: Option<Row<NodeId>>) {
        city.assets.buildings.set_node(self.row(), node);
        follow(city, self.row());
    }

    fn entrances(self, city: &City) -> Result<&[Row<NodeId>], Error> {
        Ok(city.assets.buildings.entrances.of(city.assets.buildings.table.find(self)?))
    }

    fn set_entrances(self, city: &mut City, nodes: Vec<Row<NodeId>>) {
        city.assets.buildings.entrances.set(self.row(), nodes);
    }

    fn follow_node(self, city: &mut City) {
        follow(city, self.row());
    }

    fn list_at(city: &City, node: Row<NodeId>, things: &mut Vec<Id>) {
        let buildings = &city.assets.buildings;
        things.extend(
            buildings.at_nodes.unordered(node).map(|row| Id::from(buildings.table.id(row))),
        );
    }

    fn set_efficiency(self, city: &mut City, efficiency: Number) -> Result<(), Error> {
        change(city, self, |building| building.base_efficiency = efficiency)
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        now.building(self) == then.building(self) && now.entrances(self) == then.entrances(self)
    }

    fn add_suspects([now, then]: [&City; 2], rows: &mut RowSet) {
        let [types, old_types] = [now, then].map(|it| &it.policies.catalog.building_types);
        if now.rules.parks != then.rules.parks
            || now.has_other_trades(then)
            || types.is_written_since(old_types)
        {
            suspect_all(now, Kind::Building, rows);
        }
    }
}

impl Thing for UpgradeId {
    fn remove(self, city: &mut City) -> Result<(), Error> {
        let row = city.assets.buildings.upgrades.find(self)?;
        city.game.erase(row);
        city.assets.buildings.remove_upgrade(&city.policies.catalog, row, &mut city.journal)
    }

    fn status(self, city: &City) -> Result<Status, Error> {
        Ok(city.assets.buildings.upgrades.by_id(self)?.status)
    }

    fn set_status(self, city: &mut City, status: Status) -> Result<(), Error> {
        change_upgrade(city, self, |upgrade| upgrade.status = status)
    }

    fn looks_the_same(self, [now, then]: [&City; 2]) -> bool {
        now.upgrade(self) == then.upgrade(self)
    }
}
