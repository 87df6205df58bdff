//! Buildings and their upgrades: what they add to stats, and the decay of those whose type has an upkeep.

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_maintenance::neglect;
use burgh_modifier::{Effects, MergeError};
use burgh_num::Scalar;
use smallvec::SmallVec;

use super::entrances::Entrances;
use super::interface::{Around, Decay, Maintained};
use super::pools::{Pooled, Pools, Standing};
use crate::api::error::{Error, at_most, require};
use crate::api::id::*;
use crate::api::number::{self, Number, show};
use crate::api::words::Status;
use crate::api::{self, BuildingDef, UpgradeDef, features, limits};
use crate::policy::catalog::Catalog;
use crate::policy::definitions::{Amount, BuildingDecay, Modifier, StatEffect, show_modifier};
use crate::store::*;

record! {
    /// Its lists are short and lie within it, so that copying a page of buildings allocates once.
    struct Building {
        saved 1 building_type: Row<BuildingTypeId>,
        saved 2 status: Status,
        saved 3 signature: bool,
        /// The product of the host's factors.
        saved 4 base_efficiency: Number,
        saved 5 node: Option<Row<NodeId>>,
        /// In the order installed.
        saved 6 upgrades: SmallVec<[Row<UpgradeId>; 4]>,
        /// The modifier of its type's `efficiency_stat`, as it last read that.
        saved 7 modifier: Modifier,
        /// The share of its efficiency that neglect leaves, if that is not all.
        cache neglect: Option<Number>,
        /// Its effects if all upgrades were on.
        cache most_effects: u32,
        /// Its effects, with those of the working upgrades merged in.
        cache effects: SmallVec<[StatEffect; 4]>,
        /// What it adds to each stat at a refresh.
        cache amounts: SmallVec<[Amount; 4]>,
    }
}

impl Building {
    /// Before its `modifier`.
    pub(crate) fn own_efficiency(&self) -> Number {
        let base = self.base_efficiency;
        self.neglect.map_or(base, |left| burgh_modifier::efficiency([base, left]))
    }

    pub(crate) fn efficiency(&self) -> Number {
        if !features::RULES.is_built || self.modifier == Modifier::NONE {
            return self.own_efficiency();
        }
        let own = self.own_efficiency();
        // A loop of rules that feeds itself has to stop somewhere.
        let most = Number::from_int(limits::EFFICIENCY_FACTOR as i32).at_least(own);
        burgh_modifier::efficiency([self.modifier.apply(own).at_most(most)])
    }

    /// How far along their ranges its effects are.
    pub(crate) fn strength(&self) -> Number {
        if self.signature { Number::ONE } else { self.efficiency() }
    }
}

record! {
    #[derive(Copy)]
    struct Upgrade {
        saved 1 upgrade_type: Row<UpgradeTypeId>,
        saved 2 status: Status,
        saved 3 active: bool,
        /// The building that lists it. It is none only halfway through a load.
        cache building: Option<Row<BuildingId>>,
    }
}

impl Upgrade {
    pub(crate) fn works(&self) -> bool {
        self.active && self.status == Status::Live
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Buildings {
        saved 501 table: Table<BuildingId, Building>,
        saved 502 upgrades: Table<UpgradeId, Upgrade>,
        /// The `readers` that are to read their stat out of turn, by the tick from which they may.
        saved 503 unread: Agenda<BuildingId> where RULES,
        nested 505 entrances: Entrances<BuildingId>,
        nested 510 upkeep: Pools<BuildingId>,
        cache at_nodes: Members<NodeId, BuildingId>,
        /// Those that are live, and whose type has an `efficiency_stat`.
        cache readers: RowSet,
        /// The sum of their `most_effects`.
        cache effects: u32,
        /// An amount has changed since the last refresh.
        cache changed: bool,
    }
}

/// The effects of a type of building, with those of some upgrades merged in.
pub(crate) fn merged(
    catalog: &Catalog,
    building_type: Row<BuildingTypeId>,
    upgrade_types: &[Row<UpgradeTypeId>],
) -> Result<SmallVec<[StatEffect; 4]>, Error> {
    #[inline(never)]
    fn within<const MOST: usize>(
        own: &[StatEffect],
        upgrades: &mut dyn Iterator<Item = &[StatEffect]>,
    ) -> Result<SmallVec<[StatEffect; 4]>, MergeError<Row<StatId>>> {
        let mut effects = Effects::<_, _, MOST>::new(own);
        let effects = effects.as_mut().map_err(|error| *error)?;
        for upgrade in upgrades {
            effects.merge(upgrade)?;
        }
        Ok(effects.as_slice().into())
    }

    // Room for the most that a building can have takes 6 KB of stack, which a microcontroller may lack.
    const FEW: usize = 16;
    let own = &catalog.building_types[building_type].effects;
    let mut upgrades = upgrade_types.iter().map(|&it| &catalog.upgrade_types[it].effects[..]);
    let merged = match own.len() + upgrades.clone().map(<[_]>::len).sum::<usize>() {
        ..=FEW => within::<FEW>(own, &mut upgrades),
        _ => within::<{ limits::EFFECTS_PER_BUILDING as usize }>(own, &mut upgrades),
    };
    merged.map_err(|error| match error {
        MergeError::ModeMismatch(stat) => {
            let stat = catalog.stats.id(stat);
            Error::ModeMismatch { stat, name: catalog.name(stat).into() }
        }
        _ => Error::Full { what: "effects in one building", limit: limits::EFFECTS_PER_BUILDING },
    })
}

impl Buildings {
    /// Checks that upgrades of these types fit a building, and that the city has room for their
    /// effects in place of `replaced` others.
    fn check(
        &self,
        catalog: &Catalog,
        building_type: Row<BuildingTypeId>,
        upgrade_types: &[Row<UpgradeTypeId>],
        replaced: u32,
    ) -> Result<u32, Error> {
        let most = merged(catalog, building_type, upgrade_types)?.len();
        let others = (self.effects - replaced) as usize;
        at_most("effects in all buildings", others + most, limits::BUILDING_EFFECTS)?;
        Ok(most as u32)
    }

    fn upgrade_types(&self, building: &Building) -> Vec<Row<UpgradeTypeId>> {
        building.upgrades.iter().map(|&upgrade| self.upgrades[upgrade].upgrade_type).collect()
    }

    /// Merges a building's effects anew. If they do not fit together, nothing has changed.
    pub(crate) fn merge(&mut self, catalog: &Catalog, row: Row<BuildingId>) -> Result<(), Error> {
        let building = &self.table[row];
        let Building { building_type, most_effects, .. } = *building;
        let most =
            self.check(catalog, building_type, &self.upgrade_types(building), most_effects)?;
        let upgrades = building.upgrades.iter().map(|&upgrade| &self.upgrades[upgrade]);
        let working: Vec<_> =
            upgrades.filter(|upgrade| upgrade.works()).map(|it| it.upgrade_type).collect();
        let effects = merged(catalog, building_type, &working)?;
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
            building.amounts.extend(building.effects.iter().map(|it| Amount::of(it, strength)));
        }
        self.changed = true;
    }

    /// Has a building read its stat out of turn, as `wiring/efficiency.rs` tells, or forget it if it has none now.
    pub(crate) fn read_anew(&mut self, around: Around<'_>, row: Row<BuildingId>) {
        let catalog = &around.policies.catalog;
        if self.stat_read(catalog, row).is_none() {
            return self.stop_reading(row);
        }
        let gives_services =
            !catalog.building_types[self.table[row].building_type].coverage.is_empty();
        // One firing more than a round, since its services must first be spread.
        let firings = match gives_services && !self.readers.contains(row.index()) {
            true => around.rules.coverage.turns_in_round() + 1,
            false => 0,
        };
        let due = around.tick + u64::from(firings) * Schedule::RULES.interval();
        self.readers.insert(row.index());
        // It keeps its place, so one that moves all the time is read all the same.
        self.unread.set(row, self.unread.key(row).unwrap_or(due.cast_signed()));
    }

    fn stop_reading(&mut self, row: Row<BuildingId>) {
        if features::RULES.is_built && self.readers.contains(row.index()) {
            self.readers.remove(row.index());
            self.unread.remove(row);
            self.change(row, |building| building.modifier = Modifier::NONE);
        }
    }

    /// Its type's `efficiency_stat`, while it is live.
    #[inline]
    pub(crate) fn stat_read(&self, catalog: &Catalog, row: Row<BuildingId>) -> Option<Row<StatId>> {
        let Building { building_type, status, .. } = self.table[row];
        let stat = catalog.building_types[building_type].efficiency_stat;
        stat.filter(|_| features::RULES.is_built && status == Status::Live)
    }

    /// What all add to stats, in the order in which a refresh takes it.
    pub(crate) fn amounts(&self) -> impl Iterator<Item = &Amount> {
        self.table.values().flat_map(|building| &building.amounts[..])
    }

    pub(crate) fn add(
        &mut self,
        around: Around<'_>,
        def: &BuildingDef,
    ) -> Result<Row<BuildingId>, Error> {
        let catalog = &around.policies.catalog;
        let building_type = catalog.building_types.find(def.building_type)?;
        let size = catalog.building_types[building_type].upkeep.map_or(0, |it| it.pool.into());
        let maintenance = number::count("maintenance", def.maintenance.unwrap_or(size), size)?;
        let building = Building {
            building_type,
            status: def.status,
            signature: def.signature,
            base_efficiency: number::efficiency(&def.efficiency)?,
            node: around.network.nodes.find_if_given(def.node)?,
            ..Building::default()
        };
        self.check(catalog, building_type, &[], 0)?;
        let row = self.table.insert(building)?;
        self.at_nodes.relocate(row, None, self.table[row].node);
        self.set_maintained(around, row.index(), def.maintained);
        self.fill(around, row, maintenance as u16);
        self.read_anew(around, row);
        self.merge(catalog, row).map(|()| row)
    }

    pub(crate) fn view(
        &self,
        around: Around<'_>,
        requests: &Ids,
        row: Row<BuildingId>,
    ) -> api::Building {
        let (building, care) = (&self.table[row], &self.upkeep.care[row]);
        api::Building {
            building_type: around.policies.catalog.building_types.id(building.building_type),
            status: building.status,
            signature: building.signature,
            efficiency: show(building.efficiency()),
            upgrades: building.upgrades.iter().map(|&it| self.upgrades.id(it)).collect(),
            node: around.network.nodes.id_if_any(building.node),
            base_efficiency: show(building.base_efficiency),
            maintenance: self.decay(around, row).map(|_| self.upkeep.maintenance(row).into()),
            pool: self.size(around, row).into(),
            priority: self.need(around, row),
            maintained: !care.is_left_alone,
            request: requests.typed(care.request),
            efficiency_modifier: show_modifier(building.modifier),
        }
    }

    pub(crate) fn upgrade_view(&self, catalog: &Catalog, row: Row<UpgradeId>) -> api::Upgrade {
        let upgrade = &self.upgrades[row];
        api::Upgrade {
            upgrade_type: catalog.upgrade_types.id(upgrade.upgrade_type),
            building: self.table.id_if_any(upgrade.building).unwrap_or_default(),
            status: upgrade.status,
            active: upgrade.active,
        }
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
        self.entrances.set(row, Vec::new());
        self.stop_reading(row);
        for upgrade in core::mem::take(&mut self.table[row].upgrades) {
            journal.removed(self.upgrades.id(upgrade));
            self.erase(upgrade);
        }
        journal.removed(self.table.id(row));
        self.effects -= self.table[row].most_effects;
        self.changed = true;
        self.erase(row);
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
        let mut types = self.upgrade_types(building);
        types.push(upgrade_type);
        self.check(catalog, building.building_type, &types, building.most_effects)?;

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
        let building = self.upgrades[row].building.unwrap_or_default();
        self.erase(row);
        self.table[building].upgrades.retain(|other| *other != row);
        self.merge(catalog, building)
    }

    pub(super) fn complete(&mut self, around: Around<'_>) -> Loaded {
        for row in self.table.select(|_| true) {
            let mut complete = || {
                let building = &self.table[row];
                let upgrades = building.upgrades.len();
                at_most("upgrades of one building", upgrades, limits::UPGRADES_PER_BUILDING)?;
                for &upgrade in &building.upgrades {
                    let before = self.upgrades[upgrade].building.replace(row);
                    require(before.is_none(), "an upgrade is installed twice")?;
                }
                self.at_nodes.relocate(row, None, building.node);
                match self.stat_read(&around.policies.catalog, row) {
                    Some(_) => self.readers.insert(row.index()),
                    None => {
                        let is_idle =
                            building.modifier == Modifier::NONE && self.unread.key(row).is_none();
                        require(is_idle, "it has read a stat, and has none to read")?
                    }
                }
                self.merge(&around.policies.catalog, row)
            };
            complete().map_err(impossible(row))?;
        }
        self.upgrades.validate(|_, it| require(it.building.is_some(), "it has no building"))?;
        self.entrances.complete()?;
        self.complete_pools(around)
    }

    pub(super) fn check_caches(&self, fresh: &Self, around: Around<'_>) -> Checked {
        self.upgrades.check("its building is out of date", |row, it| *it == fresh.upgrades[row])?;
        self.table.check("its effects or its place are out of date", |row, it| {
            *it == fresh.table[row] && self.at_nodes.has(row, it.node)
        })?;
        agree("the count of effects is out of date", self.effects == fresh.effects)?;
        agree(
            "the list of those that read a stat is out of date",
            self.readers.iter().eq(fresh.readers.iter()),
        )?;
        self.entrances.check_caches(&fresh.entrances)?;
        let mut fresh = fresh.clone();
        self.table.check("its request or decay is out of date", |row, _| {
            self.has_pool_of(&mut fresh, around, row)
        })
    }
}

impl Pooled for Buildings {
    type Key = BuildingId;
    const SCHEDULE: Schedule = Schedule::BUILDINGS;

    fn table_ids(&self) -> &Ids {
        self.table.all_ids()
    }

    fn pools(&self) -> &Pools<BuildingId> {
        &self.upkeep
    }

    fn pools_mut(&mut self) -> &mut Pools<BuildingId> {
        &mut self.upkeep
    }

    #[inline]
    fn standing(&self, around: Around<'_>, row: Row<BuildingId>) -> Standing {
        let Building { status, node, .. } = self.table[row];
        Standing { status, node, district: around.network.district(node) }
    }

    #[inline]
    fn decay(&self, around: Around<'_>, row: Row<BuildingId>) -> Option<Decay> {
        let upkeep = around.policies.catalog.building_types[self.table[row].building_type].upkeep;
        let BuildingDecay { trade, pool, per_day } =
            upkeep.filter(|_| features::BUILDINGS.is_built)?;
        Some(Decay { trade, size: pool, base: per_day, per_day })
    }

    fn visited(&mut self, around: Around<'_>, row: Row<BuildingId>, _: &mut Journal) -> u16 {
        self.maintenance_changed(around, row);
        neglect::condition_holds_to(self.size(around, row), self.upkeep.maintenance(row))
    }

    /// Its efficiency follows its maintenance.
    fn maintenance_changed(&mut self, around: Around<'_>, row: Row<BuildingId>) {
        let condition = |decay: Decay| neglect::condition(decay.size, self.upkeep.maintenance(row));
        let neglect = self.decay(around, row).map(condition).filter(|&left| left < Number::ONE);
        if self.table[row].neglect != neglect {
            self.change(row, |building| building.neglect = neglect);
        }
    }
}
