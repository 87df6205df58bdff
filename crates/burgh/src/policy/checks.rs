//! How this folder checks and completes what a save gave it.

use alloc::vec::Vec;

use super::catalog::{self, BUILT_IN_NAMES, BUILT_IN_STATS, CREW_SPEED, Name};
use super::definitions::{Amount, StatEffect};
use super::state::Policies;
use crate::api::error::{at_most, reason, require};
use crate::api::id::*;
use crate::api::load_error::LoadError;
use crate::api::{features, limits, number};
use crate::store::*;

impl Policies {
    fn validate_names(&self) -> Loaded {
        let it = &self.catalog;
        in_order(it.names.iter().map(|name| name.id)).map_err(impossible::<StatId>(Row::FIRST))?;
        for &Name { id, text: ref name } in it.names.iter() {
            (self.nameable(id))
                .and_then(|kind| {
                    require(it.find_named(kind, name) == Some(id), "its name is taken")
                })
                .and(require(!name.is_empty(), reason::EMPTY_NAME))
                .and(at_most("bytes in a name", name.len(), limits::NAME_BYTES))
                .map_err(|cause| LoadError::Impossible {
                    section: "name",
                    row: id.index(),
                    cause,
                })?;
        }
        let is_named = |id: Id| require(!it.name(id).is_empty(), "it has no name");
        it.stats.validate(|row, ()| is_named(it.stats.id(row).into()))?;
        it.options.validate(|row, ()| is_named(it.options.id(row).into()))?;

        let stats = (0..).map(|index| Id::new(Kind::Stat, index, 1)).zip(BUILT_IN_STATS);
        let is_complete = stats.chain(BUILT_IN_NAMES).all(|(id, name)| it.name(id) == name)
            && self.districts.find(DistrictId::DEFAULT).is_ok();
        require(is_complete, "something that is built in is missing")
            .map_err(impossible::<StatId>(Row::FIRST))
    }

    fn validate_definitions(&self) -> Loaded {
        let it = &self.catalog;
        let few = |effects: &[StatEffect]| {
            at_most("effects", effects.len(), limits::EFFECTS_PER_BUILDING)
        };
        it.policies.validate(|_, policy| {
            at_most("options", policy.options.len(), limits::DEFINITIONS)?;
            at_most("effects", policy.effects.len(), limits::DEFINITIONS)
        })?;
        it.building_types.validate(|_, building| {
            at_most(
                "services of one building",
                building.coverage.len(),
                limits::SERVICES_PER_BUILDING,
            )?;
            catalog::each_once(building.coverage.iter().map(|offer| offer.service.index()))?;
            let upkeep = building.upkeep.unwrap_or_default();
            catalog::check_pool(upkeep.pool.into())?;
            number::decay(upkeep.per_day)?;
            few(&building.effects)
        })?;
        it.upgrade_types.validate(|_, upgrade| few(&upgrade.effects))?;
        it.park_types.validate(|_, park| {
            catalog::check_pool(park.pool.into())?;
            number::decay(park.decay.unwrap_or(0)).map(drop)
        })?;
        it.services.validate(|_, service| few(&service.effects))?;
        it.trades.validate(|_, trade| {
            number::count("threshold", trade.threshold.unwrap_or(0), 100).map(drop)
        })?;
        if features::CREWS.is_built {
            it.trades.validate(|row, _| it.check_trade(&it.trade_def(row)).map(drop))?;
            it.call_types
                .validate(|row, _| it.check_call_type(&it.call_type_def(row)).map(drop))?;
        }
        if features::RULES.is_built {
            it.rules.validate(|_, rule| rule.check_curve())?;
        }
        in_order(&*self.options).map_err(impossible::<OptionId>(Row::FIRST))?;
        self.districts.validate(|_, district| {
            in_order(district.policies.iter().map(|on| on.policy))?;
            in_order(district.modifiers.iter().map(|local| local.stat))?;
            in_order(&district.options)
        })
    }

    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(&mut self) -> Loaded {
        self.validate_names()?;
        self.validate_definitions()?;
        let catalog = &mut self.catalog;
        catalog.bind_stat(CREW_SPEED);
        for row in catalog.services.select(|_| true) {
            let stat = catalog.find_named(Kind::Stat, catalog.name(catalog.services.id(row)));
            catalog.services[row].stat = stat.map(|id| Row::new(id.index()));
        }
        self.changed = true;
        Ok(())
    }

    /// Compares the caches with those of the same state, freshly loaded.
    pub(crate) fn check(&self, fresh: &Self, buildings: &[Amount]) -> Checked {
        let (kept, new) = (&self.catalog, &fresh.catalog);
        kept.services.check("its stat is out of date", |row, it| *it == new.services[row])?;
        agree("a stat that goes by name is out of date", kept.crew_speed == new.crew_speed)?;
        let locals = self.districts.values().flat_map(|it| it.policies.iter().map(|on| on.until));
        let mut times = kept.policies.values().map(|it| it.until).chain(locals).flatten();
        agree("a policy's time would be missed", times.all(|until| until >= self.next_expiry))?;

        let [kept, new] = [self, fresh].map(|it| {
            let mut it = it.clone();
            it.refresh(buildings.iter(), &mut Journal::default());
            let locals = it.districts.values().map(|it| (it.modifiers.clone(), it.options.clone()));
            let citywide = it.catalog.stats.iter().map(|(stat, ())| it.in_force[stat]);
            (citywide.collect::<Vec<_>>(), it.options.to_vec(), locals.collect::<Vec<_>>())
        });
        agree("a refresh would miss a change", kept == new)
    }
}
