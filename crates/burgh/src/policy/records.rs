//! What this folder adds to saves, and how it checks and completes what a save gave it.

use alloc::string::String;
use alloc::vec::Vec;

use super::catalog::{self, BUILT_IN_STATS, BUILT_IN_TRADES, CREW_SPEED};
use super::definitions::*;
use super::state::Policies;
use crate::api::error::{Error, at_most, require};
use crate::api::id::*;
use crate::api::part::Part;
use crate::api::words::Mode;
use crate::api::{limits, number};
use crate::store::*;

fields!(EffectRecord { stat: Row<StatId>, mode: Mode, lo: Real, hi: Real });

pub(crate) fn effect_records(effects: &[StatEffect]) -> Vec<EffectRecord> {
    let record = |effect: &StatEffect| {
        let (mode, (lo, hi)) = (public_mode(effect.mode()), effect.range());
        EffectRecord { stat: effect.stat(), mode, lo: Real::of(lo), hi: Real::of(hi) }
    };
    effects.iter().map(record).collect()
}

pub(crate) fn effects(records: &[EffectRecord]) -> Vec<StatEffect> {
    let effect = |it: &EffectRecord| {
        StatEffect::new(it.stat, formula_mode(it.mode), it.lo.get(), it.hi.get())
    };
    records.iter().map(effect).collect()
}

fields!(ReachRecord { range: Real, capacity: Real, magnitude: Real });

impl ReachRecord {
    pub(crate) fn of(reach: Reach) -> Self {
        let [range, capacity, magnitude] =
            [reach.range(), reach.capacity(), reach.magnitude()].map(Real::of);
        Self { range, capacity, magnitude }
    }

    pub(crate) fn get(&self) -> Reach {
        Reach::new(self.range.get(), self.capacity.get(), self.magnitude.get())
    }
}

pub(crate) static SERVICES: Section<Policies, SlotRecord<Vec<EffectRecord>>> = Section {
    head: Head::new(10, "effects", Part::Services).of(Kind::Service),
    rows: |it| it.catalog.services.rows(),
    capture: |it, row| {
        let slot =
            it.catalog.services.capture(row, |_, service| effect_records(&service.effects))?;
        (row > 0 || slot.thing != Some(Vec::new())).then_some(slot)
    },
    restore: |it, row, slot| {
        let slot = slot.map(|records| Service { effects: effects(&records), stat: None });
        it.catalog.services.restore(row, slot)
    },
};

pub(crate) static TRADES: Section<Policies, SlotRecord<Option<Row<StatId>>>> = Section {
    head: Head::new(11, "stat", Part::Trades).of(Kind::Trade),
    rows: |it| it.catalog.trades.rows(),
    capture: |it, row| {
        let slot = it.catalog.trades.capture(row, |_, trade| trade.stat)?;
        BUILT_IN_TRADES
            .get(row as usize)
            .is_none_or(|it| slot.thing != Some(it.stat))
            .then_some(slot)
    },
    restore: |it, row, slot| it.catalog.trades.restore(row, slot.map(|stat| Trade { stat })),
};

/// Those of stats and options are in their records of format 1.
pub(crate) static NAMES: Section<Policies, Vec<(Id, String)>> = Section {
    head: Head::new(12, "names", Part::Types),
    rows: |_| 1,
    capture: |it, _| {
        let mut names = it.catalog.names.from(Id::new(Kind::Policy, 0, 0)).to_vec();
        names.retain(|&(id, _)| !catalog::is_built_in(id));
        (!names.is_empty()).then_some(names)
    },
    restore: |it, _, names| {
        in_order(names.iter().map(|(id, _)| id))?;
        names.into_iter().try_for_each(|(id, name)| {
            let kind = it.nameable(id)?;
            require(kind > Kind::Option && !catalog::is_built_in(id), "it has a name already")?;
            it.catalog.check_name(kind, &name).map(|()| it.catalog.put_name(id, Some(&name)))
        })
    },
};

fields!(GiftRecord { service: Row<ServiceId>, coverage: ReachRecord });

pub(crate) static BUILDING_COVERAGE: Section<Policies, Vec<GiftRecord>> = Section {
    head: Head::new(13, "coverage", Part::Types).of(Kind::BuildingType),
    rows: |it| it.catalog.building_types.rows(),
    capture: |it, row| {
        let gifts = &it.catalog.building_types.get(Row::new(row))?.coverage;
        let record = |&(service, reach)| GiftRecord { service, coverage: ReachRecord::of(reach) };
        (!gifts.is_empty()).then(|| gifts.iter().map(record).collect())
    },
    restore: |it, row, gifts| {
        at_most("services of one building", gifts.len(), limits::SERVICES_PER_BUILDING)?;
        catalog::each_once(gifts.iter().map(|gift| gift.service.index()))?;
        let gifts = gifts.into_iter().map(|gift| (gift.service, gift.coverage.get())).collect();
        it.catalog.building_types.loaded(row).map(|it| it.coverage = gifts)
    },
};

fields!(DecayRecord { trade: Row<TradeId>, pool: u32, decay: u32 });

pub(crate) static BUILDING_DECAY: Section<Policies, DecayRecord> = Section {
    head: Head::new(14, "upkeep", Part::Types).of(Kind::BuildingType),
    rows: |it| it.catalog.building_types.rows(),
    capture: |it, row| {
        let BuildingDecay { trade, pool, per_day } =
            it.catalog.building_types.get(Row::new(row))?.upkeep?;
        Some(DecayRecord { trade, pool: pool.into(), decay: per_day })
    },
    restore: |it, row, DecayRecord { trade, pool, decay }| {
        let upkeep = BuildingDecay {
            trade,
            pool: catalog::check_pool(pool)?,
            per_day: number::decay(decay)?,
        };
        it.catalog.building_types.loaded(row).map(|it| it.upkeep = Some(upkeep))
    },
};

pub(crate) static PARK_DECAY: Section<Policies, u32> = Section {
    head: Head::new(15, "decay", Part::Types).of(Kind::ParkType),
    rows: |it| it.catalog.park_types.rows(),
    capture: |it, row| it.catalog.park_types.get(Row::new(row))?.decay,
    restore: |it, row, decay| {
        let decay = number::decay(decay)?;
        it.catalog.park_types.loaded(row).map(|it| it.decay = Some(decay))
    },
};

pub(crate) static POLICY_TIME: Section<Policies, u64> = Section {
    head: Head::new(16, "until", Part::Policies).of(Kind::Policy),
    rows: |it| it.catalog.policies.rows(),
    capture: |it, row| it.catalog.policies.get(Row::new(row))?.until,
    restore: |it, row, until| it.catalog.policies.loaded(row).map(|it| it.until = Some(until)),
};

pub(crate) static DISTRICT_TIMES: Section<Policies, Vec<Option<u64>>> = Section {
    head: Head::new(17, "until", Part::Districts).of(Kind::District),
    rows: |it| it.districts.rows(),
    capture: |it, row| {
        let times = it.districts.get(Row::new(row))?.policies.iter().map(|on| on.until);
        times.clone().any(|until| until.is_some()).then(|| times.collect())
    },
    restore: |it, row, times| {
        let policies = &mut it.districts.loaded(row)?.policies;
        require(policies.len() == times.len(), "its times do not match its policies")?;
        policies.iter_mut().zip(times).for_each(|(on, until)| on.until = until);
        Ok(())
    },
};

impl Policies {
    /// The kind of a definition or district that exists.
    pub(crate) fn nameable(&self, id: Id) -> Result<Kind, Error> {
        let expected = "definition or district";
        let kind = id.kind().ok_or(Error::WrongKind { id, expected })?;
        let table = self.table(kind).filter(|_| kind.is_definition() || kind == Kind::District);
        let table = table.ok_or(Error::WrongKind { id, expected })?;
        if table.id_at(id.index()) == Some(id) { Ok(kind) } else { Err(Error::StaleId { id }) }
    }

    /// The table of a kind, if it is one of this folder's.
    pub(crate) fn table(&self, kind: Kind) -> Option<&dyn AnySlots> {
        Some(match kind {
            Kind::Stat => &self.catalog.stats,
            Kind::Option => &self.catalog.options,
            Kind::Policy => &self.catalog.policies,
            Kind::BuildingType => &self.catalog.building_types,
            Kind::UpgradeType => &self.catalog.upgrade_types,
            Kind::ParkType => &self.catalog.park_types,
            Kind::LaneType => &self.catalog.lane_types,
            Kind::Service => &self.catalog.services,
            Kind::Trade => &self.catalog.trades,
            Kind::District => &self.districts,
            Kind::Building => &self.buildings.table,
            Kind::Upgrade => &self.buildings.upgrades,
            _ => return None,
        })
    }

    fn validate_definitions(&self) -> Loaded {
        let it = &self.catalog;
        let built_in_stats = (0..)
            .zip(BUILT_IN_STATS)
            .all(|(index, name)| it.name(Id::new(Kind::Stat, index, 1)) == name);
        let ids = [
            ServiceId::PARKS.into(),
            TradeId::ROADS.into(),
            TradeId::PARKS.into(),
            Id::from(DistrictId::DEFAULT),
        ];
        let complete = built_in_stats && ids.into_iter().all(|id| self.nameable(id).is_ok());
        require(complete, "something that is built in is missing")
            .map_err(impossible::<StatId>(Row::FIRST))?;

        let effects = |effects: &[StatEffect], limit| {
            at_most("effects", effects.len(), limit)?;
            it.stats.all_present(effects.iter().map(StatEffect::stat))
        };
        it.policies.validate(|_, policy| {
            at_most("options", policy.options.len(), limits::DEFINITIONS)?;
            it.options.all_present(policy.options.iter().copied())?;
            effects(&policy.effects, limits::DEFINITIONS)
        })?;
        it.building_types.validate(|_, building| {
            it.services.all_present(building.coverage.iter().map(|gift| gift.0))?;
            it.trades.all_present(building.upkeep.map(|upkeep| upkeep.trade))?;
            effects(&building.effects, limits::EFFECTS_PER_BUILDING)
        })?;
        it.upgrade_types.validate(|_, upgrade| effects(upgrade, limits::EFFECTS_PER_BUILDING))?;
        it.services
            .validate(|_, service| effects(&service.effects, limits::EFFECTS_PER_BUILDING))?;
        it.trades.validate(|_, trade| it.stats.all_present(trade.stat))?;
        self.districts.validate(|_, district| {
            in_order(district.policies.iter().map(|on| on.policy))?;
            in_order(district.modifiers.iter().map(|local| local.0))?;
            in_order(&district.options)?;
            it.policies.all_present(district.policies.iter().map(|on| on.policy))?;
            it.stats.all_present(district.modifiers.iter().map(|local| local.0))?;
            it.options.all_present(district.options.iter().copied())
        })
    }

    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(
        &mut self,
        node_exists: impl Fn(Row<NodeId>) -> Result<(), Error>,
    ) -> Loaded {
        self.validate_definitions()?;
        let Self { catalog, buildings, in_force, .. } = self;
        in_force.to_mut().resize(catalog.stats.rows() as usize, Modifier::NONE);
        catalog.bind_stat(CREW_SPEED);
        catalog.bind_stat("parks");
        buildings
            .upgrades
            .validate(|_, upgrade| catalog.upgrade_types.all_present([upgrade.upgrade_type]))?;
        for row in buildings.table.select(|_| true) {
            let mut complete = || {
                let building = &buildings.table[row];
                at_most(
                    "upgrades of one building",
                    building.upgrades.len(),
                    limits::UPGRADES_PER_BUILDING,
                )?;
                catalog.building_types.present(building.building_type)?;
                building.node.map_or(Ok(()), &node_exists)?;
                for upgrade in &building.upgrades {
                    let before = buildings.upgrades.loaded(upgrade.index())?.building.replace(row);
                    require(before.is_none(), "an upgrade is installed twice")?;
                }
                buildings.at_nodes.relocate(row, None, building.node);
                buildings.merge(catalog, row)
            };
            complete().map_err(impossible(row))?;
        }
        self.changed = true;
        self.buildings
            .upgrades
            .validate(|_, upgrade| require(upgrade.building.is_some(), "it has no building"))
    }

    /// Compares the caches with those of the same state, freshly loaded.
    pub(crate) fn check(&self, fresh: &Self) -> Checked {
        let (kept, new) = (&self.buildings, &fresh.buildings);
        kept.upgrades.check("its building is out of date", |row, it| *it == new.upgrades[row])?;
        kept.table.check("its effects or its place are out of date", |row, it| {
            *it == new.table[row]
                && it.node.is_none_or(|node| kept.at_nodes.unordered(node).any(|it| it == row))
        })?;
        agree("the count of effects is out of date", kept.effects == new.effects)?;
        self.catalog
            .services
            .check("its stat is out of date", |row, it| *it == fresh.catalog.services[row])?;
        agree(
            "a stat that goes by name is out of date",
            self.catalog.crew_speed == fresh.catalog.crew_speed,
        )?;
        let locals = self.districts.values().flat_map(|it| it.policies.iter().map(|on| on.until));
        let mut times = self.catalog.policies.values().map(|it| it.until).chain(locals).flatten();
        agree("a policy's time would be missed", times.all(|until| until >= self.next_expiry))?;

        let [kept, new] = [self, fresh].map(|it| {
            let mut it = it.clone();
            it.refresh(&mut Journal::default());
            let locals: Vec<_> = it
                .districts
                .values()
                .map(|it| (it.modifiers.clone(), it.options.clone()))
                .collect();
            (it.in_force.to_vec(), it.options.to_vec(), locals)
        });
        agree("a refresh would miss a change", kept == new)
    }
}
