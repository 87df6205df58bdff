//! Buildings and their upgrades, as sources of modifiers.

use burgh_modifier::{MergeError, Mode};
use smallvec::SmallVec;

use super::catalog::Catalog;
use super::definitions::StatEffect;
use crate::api::defs::{BuildingDef, UpgradeDef};
use crate::api::error::{Error, at_most};
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::{self, Number};
use crate::api::words::Status;
use crate::store::{Journal, Members, Row, Slots, shares};

pub(crate) type Effects =
    burgh_modifier::Effects<Row<StatId>, Number, { limits::EFFECTS_PER_BUILDING as usize }>;

/// Its lists are short and lie within it, so that copying a page of buildings allocates once.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Building {
    pub(crate) building_type: Row<BuildingTypeId>,
    pub(crate) status: Status,
    pub(crate) signature: bool,
    /// The product of the host's factors.
    pub(crate) base_efficiency: Number,
    pub(crate) node: Option<Row<NodeId>>,
    /// In the order installed.
    pub(crate) upgrades: SmallVec<[Row<UpgradeId>; 4]>,
    /// Cache: the share of its efficiency that neglect leaves, if that is not all.
    pub(crate) neglect: Option<Number>,
    /// Cache: its effects if all upgrades were on.
    pub(crate) most_effects: u32,
    /// Cache: its effects, with those of the working upgrades merged in.
    pub(crate) effects: SmallVec<[StatEffect; 4]>,
    /// Cache: what it adds to each stat at a refresh.
    pub(crate) amounts: SmallVec<[(Row<StatId>, Mode, Number); 4]>,
}

impl Building {
    pub(crate) fn efficiency(&self) -> Number {
        let base = self.base_efficiency;
        self.neglect.map_or(base, |left| burgh_modifier::efficiency([base, left]))
    }

    /// How far along their ranges its effects are.
    pub(crate) fn strength(&self) -> Number {
        if self.signature { Number::ONE } else { self.efficiency() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Upgrade {
    pub(crate) upgrade_type: Row<UpgradeTypeId>,
    pub(crate) status: Status,
    pub(crate) active: bool,
    /// Cache: the building that lists it. It is none only halfway through a load.
    pub(crate) building: Option<Row<BuildingId>>,
}

impl Upgrade {
    pub(crate) fn works(&self) -> bool {
        self.active && self.status == Status::Live
    }
}

#[derive(Clone, Default)]
pub(crate) struct Buildings {
    pub(crate) table: Slots<BuildingId, Building>,
    pub(crate) upgrades: Slots<UpgradeId, Upgrade>,
    /// Cache.
    pub(crate) at_nodes: Members<NodeId, BuildingId>,
    /// Cache: the sum of their `most_effects`.
    pub(crate) effects: u32,
    /// Cache: an amount has changed since the last refresh.
    pub(crate) changed: bool,
}

shares!(Buildings: table, upgrades, at_nodes);

/// Lends out a building's merged effects. They take 6 KB, so a microcontroller's stack has no room
/// for the copies that returning them would make.
#[inline(never)]
pub(crate) fn with_merged<R>(
    catalog: &Catalog,
    building_type: Row<BuildingTypeId>,
    upgrade_types: &mut dyn Iterator<Item = Row<UpgradeTypeId>>,
    read: impl FnOnce(&mut Effects) -> R,
) -> Result<R, Error> {
    let explain = |error| match error {
        MergeError::ModeMismatch(stat) => {
            let stat = catalog.stats.id(stat);
            Error::ModeMismatch { stat, name: catalog.name(stat).into() }
        }
        _ => Error::Full { what: "effects in one building", limit: limits::EFFECTS_PER_BUILDING },
    };
    let mut effects = Effects::new(&catalog.building_types[building_type].effects);
    let effects = effects.as_mut().map_err(|error| explain(*error))?;
    for upgrade_type in upgrade_types {
        effects.merge(&catalog.upgrade_types[upgrade_type]).map_err(explain)?;
    }
    Ok(read(effects))
}

impl Buildings {
    /// Checks that upgrades of these types fit a building, and that the city has room for their
    /// effects in place of `replaced` others.
    fn check(
        &self,
        catalog: &Catalog,
        building_type: Row<BuildingTypeId>,
        mut upgrade_types: impl Iterator<Item = Row<UpgradeTypeId>>,
        replaced: u32,
    ) -> Result<u32, Error> {
        let most =
            with_merged(catalog, building_type, &mut upgrade_types, |all| all.as_slice().len())?;
        let others = (self.effects - replaced) as usize;
        at_most("effects in all buildings", others + most, limits::BUILDING_EFFECTS)?;
        Ok(most as u32)
    }

    fn upgrade_types(&self, building: &Building) -> impl Iterator<Item = Row<UpgradeTypeId>> {
        building.upgrades.iter().map(|&upgrade| self.upgrades[upgrade].upgrade_type)
    }

    /// Merges a building's effects anew. If they do not fit together, nothing has changed.
    pub(crate) fn merge(&mut self, catalog: &Catalog, row: Row<BuildingId>) -> Result<(), Error> {
        let building = &self.table[row];
        let Building { building_type, most_effects, .. } = *building;
        let most =
            self.check(catalog, building_type, self.upgrade_types(building), most_effects)?;
        let upgrades = building.upgrades.iter().map(|&upgrade| &self.upgrades[upgrade]);
        let mut working = upgrades.filter(|upgrade| upgrade.works()).map(|it| it.upgrade_type);
        let effects =
            with_merged(catalog, building_type, &mut working, |all| all.as_slice().into())?;
        self.effects = self.effects - most_effects + most;
        self.change(row, |building| (building.most_effects, building.effects) = (most, effects));
        Ok(())
    }

    /// Changes what decides a building's amounts, but not which effects it has.
    #[inline]
    pub(crate) fn change(&mut self, row: Row<BuildingId>, change: impl FnOnce(&mut Building)) {
        let building = &mut self.table[row];
        change(building);
        let strength = building.strength();
        building.amounts.clear();
        if building.status == Status::Live {
            building.amounts.extend(building.effects.iter().map(|effect| {
                let (mode, amount) = effect.mode().direct(effect.amount(strength));
                (effect.stat(), mode, amount)
            }));
        }
        self.changed = true;
    }

    pub(crate) fn add(
        &mut self,
        catalog: &Catalog,
        def: &BuildingDef,
        node: Result<Option<Row<NodeId>>, Error>,
    ) -> Result<Row<BuildingId>, Error> {
        let building = Building {
            building_type: catalog.building_types.find(def.building_type)?,
            status: def.status,
            signature: def.signature,
            base_efficiency: number::efficiency(&def.efficiency)?,
            node: node?,
            ..Building::default()
        };
        self.check(catalog, building.building_type, [].into_iter(), 0)?;
        let row = self.table.insert(building)?;
        self.at_nodes.relocate(row, None, self.table[row].node);
        self.merge(catalog, row).map(|()| row)
    }

    pub(crate) fn set_type(
        &mut self,
        catalog: &Catalog,
        row: Row<BuildingId>,
        building_type: Row<BuildingTypeId>,
    ) -> Result<(), Error> {
        let old = core::mem::replace(&mut self.table[row].building_type, building_type);
        self.merge(catalog, row).inspect_err(|_| self.table[row].building_type = old)
    }

    pub(crate) fn set_node(&mut self, row: Row<BuildingId>, node: Option<Row<NodeId>>) {
        let old = core::mem::replace(&mut self.table[row].node, node);
        self.at_nodes.relocate(row, old, node);
    }

    pub(crate) fn remove(&mut self, row: Row<BuildingId>, journal: &mut Journal) {
        self.set_node(row, None);
        let id = self.table.id(row);
        let building = self.table.remove(row);
        for upgrade in building.upgrades {
            journal.removed(self.upgrades.id(upgrade));
            self.upgrades.remove(upgrade);
        }
        journal.removed(id);
        self.effects -= building.most_effects;
        self.changed = true;
    }

    pub(crate) fn add_upgrade(
        &mut self,
        catalog: &Catalog,
        building: BuildingId,
        UpgradeDef { upgrade_type, status, active }: UpgradeDef,
    ) -> Result<UpgradeId, Error> {
        let (row, upgrade_type) =
            (self.table.find(building)?, catalog.upgrade_types.find(upgrade_type)?);
        let building = &self.table[row];
        at_most(
            "upgrades of one building",
            building.upgrades.len() + 1,
            limits::UPGRADES_PER_BUILDING,
        )?;
        let types = self.upgrade_types(building).chain([upgrade_type]);
        self.check(catalog, building.building_type, types, building.most_effects)?;

        let upgrade =
            self.upgrades.insert(Upgrade { upgrade_type, status, active, building: Some(row) })?;
        self.table[row].upgrades.push(upgrade);
        self.merge(catalog, row).map(|()| self.upgrades.id(upgrade))
    }

    /// If the upgrade no longer fits its building, nothing has changed.
    pub(crate) fn change_upgrade(
        &mut self,
        catalog: &Catalog,
        row: Row<UpgradeId>,
        new: Upgrade,
    ) -> Result<(), Error> {
        let old = core::mem::replace(&mut self.upgrades[row], new);
        let merged = old.building.map_or(Ok(()), |building| self.merge(catalog, building));
        merged.inspect_err(|_| self.upgrades[row] = old)
    }

    pub(crate) fn remove_upgrade(
        &mut self,
        catalog: &Catalog,
        row: Row<UpgradeId>,
        journal: &mut Journal,
    ) -> Result<(), Error> {
        journal.removed(self.upgrades.id(row));
        let Some(building) = self.upgrades.remove(row).building else { return Ok(()) };
        self.table[building].upgrades.retain(|other| *other != row);
        self.merge(catalog, building)
    }
}
