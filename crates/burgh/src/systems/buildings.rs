//! Buildings and their upgrades, as sources of modifiers.

use alloc::vec::Vec;

use burgh_modifier::{MergeError, Mode};

use super::catalog::{Catalog, StatEffect};
use crate::api::error::at_most;
use crate::number::{self, Number};
use crate::store::Link;
use crate::{
    BuildingDef, BuildingId, BuildingTypeId, City, Error, Status, UpgradeDef, UpgradeId, limits,
};

pub(crate) type Effects =
    burgh_modifier::Effects<u32, Number, { limits::EFFECTS_PER_BUILDING as usize }>;

#[derive(Clone)]
pub(crate) struct Building {
    pub(crate) building_type: u32,
    pub(crate) status: Status,
    pub(crate) signature: bool,
    pub(crate) efficiency: Number,
    pub(crate) node: Link,
    /// In the order installed.
    pub(crate) upgrades: Vec<u32>,
    /// Cache: its effects if all upgrades were on.
    pub(crate) most_effects: u32,
    /// Cache: its effects, with those of the working upgrades merged in.
    pub(crate) effects: Vec<StatEffect>,
    /// Cache: what it adds to each stat at a refresh.
    pub(crate) amounts: Vec<(u32, Mode, Number)>,
}

impl Building {
    /// How far along their ranges its effects are.
    pub(crate) fn strength(&self) -> Number {
        if self.signature { Number::ONE } else { self.efficiency }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Upgrade {
    pub(crate) upgrade_type: u32,
    pub(crate) status: Status,
    pub(crate) active: bool,
    /// Cache: the building that lists it.
    pub(crate) building: Link,
}

impl Upgrade {
    pub(crate) fn works(&self) -> bool {
        self.active && self.status == Status::Live
    }
}

/// Lends out a building's merged effects. They take 6 KB, so a microcontroller's stack has no room
/// for the copies that returning them would make.
#[inline(never)]
pub(crate) fn with_merged<R>(
    catalog: &Catalog,
    building_type: u32,
    upgrade_types: impl IntoIterator<Item = u32>,
    read: impl FnOnce(&mut Effects) -> R,
) -> Result<R, Error> {
    let explain = |error| match error {
        MergeError::ModeMismatch(stat) => {
            Error::ModeMismatch { stat: catalog.stats.id(stat), name: catalog.stats[stat].clone() }
        }
        _ => Error::Full { what: "effects in one building", limit: limits::EFFECTS_PER_BUILDING },
    };
    let mut effects = Effects::new(&catalog.building_types[building_type]);
    let effects = effects.as_mut().map_err(|error| explain(*error))?;
    for upgrade_type in upgrade_types {
        effects.merge(&catalog.upgrade_types[upgrade_type]).map_err(explain)?;
    }
    Ok(read(effects))
}

/// Checks that all of a building's upgrades fit it, and the city has room for their effects.
fn check(
    city: &City,
    building_type: u32,
    upgrades: &[u32],
    new_upgrade_type: Option<u32>,
    effects_replaced: u32,
) -> Result<u32, Error> {
    let types = upgrades.iter().map(|&upgrade| city.upgrades[upgrade].upgrade_type);
    let types = types.chain(new_upgrade_type);
    let most = with_merged(&city.catalog, building_type, types, |all| all.as_slice().len())?;
    let others = (city.building_effects - effects_replaced) as usize;
    at_most("effects in all buildings", others + most, limits::BUILDING_EFFECTS)?;
    Ok(most as u32)
}

/// Fails only for a building from a damaged save: commands `check` first.
pub(crate) fn recache(city: &mut City, index: u32) -> Result<(), Error> {
    let building = &city.buildings[index];
    let most =
        check(city, building.building_type, &building.upgrades, None, building.most_effects)?;
    let upgrades = building.upgrades.iter().map(|&upgrade| &city.upgrades[upgrade]);
    let working = upgrades.filter(|upgrade| upgrade.works()).map(|upgrade| upgrade.upgrade_type);
    let effects =
        with_merged(&city.catalog, building.building_type, working, |all| all.as_slice().into())?;

    let building = &mut city.buildings[index];
    city.building_effects = city.building_effects - building.most_effects + most;
    building.most_effects = most;
    building.effects = effects;
    recache_amounts(city, index);
    Ok(())
}

pub(crate) fn recache_amounts(city: &mut City, index: u32) {
    let building = &mut city.buildings[index];
    let strength = building.strength();
    building.amounts.clear();
    if building.status == Status::Live {
        building.amounts.extend(building.effects.iter().map(|effect| {
            let (mode, amount) = effect.mode().direct(effect.amount(strength));
            (effect.stat(), mode, amount)
        }));
    }
    city.modifiers.stale = true;
}

pub(crate) fn add(city: &mut City, def: BuildingDef) -> Result<BuildingId, Error> {
    let building = Building {
        building_type: city.catalog.building_types.find(def.building_type)?,
        status: def.status,
        signature: def.signature,
        efficiency: number::efficiency(&def.efficiency)?,
        node: city.nodes.link(def.node)?,
        upgrades: Vec::new(),
        most_effects: 0,
        effects: Vec::new(),
        amounts: Vec::new(),
    };
    check(city, building.building_type, &[], None, 0)?;
    let index = city.buildings.insert(building)?;
    recache(city, index)?;
    Ok(city.buildings.id(index))
}

pub(crate) fn set_type(
    city: &mut City,
    building: BuildingId,
    building_type: BuildingTypeId,
) -> Result<(), Error> {
    let index = city.buildings.find(building)?;
    let building_type = city.catalog.building_types.find(building_type)?;
    let building = &city.buildings[index];
    check(city, building_type, &building.upgrades, None, building.most_effects)?;
    city.buildings[index].building_type = building_type;
    recache(city, index)
}

pub(crate) fn set_signature(
    city: &mut City,
    building: BuildingId,
    signature: bool,
) -> Result<(), Error> {
    city.buildings.by_id_mut(building)?.signature = signature;
    recache_amounts(city, building.index());
    Ok(())
}

pub(crate) fn remove(city: &mut City, index: u32) {
    let building = city.buildings.remove(index);
    for upgrade in building.upgrades {
        city.upgrades.remove(upgrade);
    }
    city.building_effects -= building.most_effects;
    city.modifiers.stale = true;
}

pub(crate) fn add_upgrade(
    city: &mut City,
    building: BuildingId,
    def: UpgradeDef,
) -> Result<UpgradeId, Error> {
    let index = city.buildings.find(building)?;
    let upgrade_type = city.catalog.upgrade_types.find(def.upgrade_type)?;
    let Building { building_type, ref upgrades, most_effects, .. } = city.buildings[index];
    at_most("upgrades of one building", upgrades.len() + 1, limits::UPGRADES_PER_BUILDING)?;
    check(city, building_type, upgrades, Some(upgrade_type), most_effects)?;

    let UpgradeDef { status, active, .. } = def;
    let upgrade = Upgrade { upgrade_type, status, active, building: Link::to(index) };
    let upgrade = city.upgrades.insert(upgrade)?;
    city.buildings[index].upgrades.push(upgrade);
    recache(city, index)?;
    Ok(city.upgrades.id(upgrade))
}

pub(crate) fn set_upgrade_active(
    city: &mut City,
    upgrade: UpgradeId,
    active: bool,
) -> Result<(), Error> {
    city.upgrades.by_id_mut(upgrade)?.active = active;
    recache_upgraded(city, upgrade.index())
}

pub(crate) fn recache_upgraded(city: &mut City, upgrade: u32) -> Result<(), Error> {
    city.upgrades[upgrade].building.get().map_or(Ok(()), |building| recache(city, building))
}

pub(crate) fn remove_upgrade(city: &mut City, upgrade: u32) -> Result<(), Error> {
    let Some(building) = city.upgrades.remove(upgrade).building.get() else { return Ok(()) };
    city.buildings[building].upgrades.retain(|&other| other != upgrade);
    recache(city, building)
}
