//! The tables of definitions, their names, and the checks of what a host hands in.

use alloc::string::String;
use alloc::vec::Vec;

use burgh_maintenance::MAX_POOL;

use super::definitions::*;
use crate::api::content::*;
use crate::api::error::{Error, at_most, reason, require};
use crate::api::id::*;
use crate::api::{limits, number};
use crate::store::{ById, Row, Shared, Slots, in_order, shares};

/// The stats that have a fixed index. The list is frozen, since a fifth would take the index of
/// every host's first own stat. Later ones go by name, as [`CREW_SPEED`] does.
pub(crate) const BUILT_IN_STATS: [&str; 4] =
    ["park_entertainment", "wear_rate", "park_decay", "repair_rate"];
/// A stat that the city reads once a host has defined it, wherever its index falls.
pub(crate) const CREW_SPEED: &str = "burgh.crew_speed";

pub(crate) const PARK_ENTERTAINMENT: Row<StatId> = Row::new(StatId::PARK_ENTERTAINMENT.index());
pub(crate) const REPAIR_RATE: Row<StatId> = Row::new(StatId::REPAIR_RATE.index());
pub(crate) const PARKS_SERVICE: Row<ServiceId> = Row::new(ServiceId::PARKS.index());
pub(crate) const ROADS_TRADE: Row<TradeId> = Row::new(TradeId::ROADS.index());
pub(crate) const PARKS_TRADE: Row<TradeId> = Row::new(TradeId::PARKS.index());
pub(crate) const BUILT_IN_TRADES: [Trade; 2] = [
    Trade { stat: Some(Row::new(StatId::WEAR_RATE.index())) },
    Trade { stat: Some(Row::new(StatId::PARK_DECAY.index())) },
];

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    pub(crate) stats: Slots<StatId, ()>,
    pub(crate) options: Slots<OptionId, ()>,
    pub(crate) policies: Slots<PolicyId, Policy>,
    pub(crate) building_types: Slots<BuildingTypeId, BuildingType>,
    pub(crate) upgrade_types: Slots<UpgradeTypeId, Vec<StatEffect>>,
    pub(crate) park_types: Slots<ParkTypeId, ParkType>,
    pub(crate) lane_types: Slots<LaneTypeId, LaneType>,
    pub(crate) services: Slots<ServiceId, Service>,
    pub(crate) trades: Slots<TradeId, Trade>,
    /// Every stat and option has one. So may any other definition, and a district.
    pub(crate) names: Shared<ById<String>>,
    /// Cache: the stat named [`CREW_SPEED`].
    pub(crate) crew_speed: Option<Row<StatId>>,
}

shares!(Catalog: stats, options, policies, building_types, upgrade_types, park_types, lane_types, services, trades, names);

/// The name of a service or trade that every city has.
pub(crate) fn built_in_name(id: Id) -> Option<&'static str> {
    let names = [
        (Id::from(ServiceId::PARKS), "parks"),
        (TradeId::ROADS.into(), "roads"),
        (TradeId::PARKS.into(), "parks"),
    ];
    names.into_iter().find(|&(known, _)| known == id).map(|(_, name)| name)
}

pub(crate) fn is_built_in(id: Id) -> bool {
    built_in_name(id).is_some()
        || (id.kind() == Some(Kind::Stat) && (id.index() as usize) < BUILT_IN_STATS.len())
}

impl Catalog {
    /// With the built-in service and trades, which a save holds only if they were redefined.
    pub(crate) fn bare() -> Self {
        let mut catalog = Self::default();
        let mut built_in = Vec::from([Id::from(ServiceId::PARKS)]);
        catalog.services.insert_with_room(Service::default());
        for trade in BUILT_IN_TRADES {
            let row = catalog.trades.insert_with_room(trade);
            built_in.push(catalog.trades.id(row).into());
        }
        for id in built_in {
            catalog.put_name(id, built_in_name(id));
        }
        catalog
    }

    pub(crate) fn name(&self, id: impl Into<Id>) -> &str {
        self.names.get(id.into()).map_or("", String::as_str)
    }

    pub(crate) fn find_named(&self, kind: Kind, name: &str) -> Option<Id> {
        let later = self.names.from(Id::new(kind, 0, 0)).iter();
        let mut of_kind = later.take_while(|(id, _)| id.kind() == Some(kind));
        of_kind.find(|(_, own)| own == name).map(|&(id, _)| id)
    }

    pub(crate) fn check_name(&self, kind: Kind, name: &str) -> Result<(), Error> {
        require(!name.is_empty(), reason::EMPTY_NAME)?;
        at_most("bytes in a name", name.len(), limits::NAME_BYTES)?;
        self.find_named(kind, name).map_or(Ok(()), |_| Err(Error::NameTaken { name: name.into() }))
    }

    /// For a name that has been checked; with none, it takes the name away.
    pub(crate) fn put_name(&mut self, id: Id, name: Option<&str>) {
        let old = match name {
            Some(name) => self.names.to_mut().insert(id, name.into()),
            None => self.names.to_mut().remove(id),
        };
        if matches!(id.kind(), Some(Kind::Stat | Kind::Service)) {
            name.into_iter().chain(old.as_deref()).for_each(|name| self.bind_stat(name));
        }
    }

    /// Has what reads a stat by this name look it up anew.
    pub(crate) fn bind_stat(&mut self, name: &str) {
        let stat = self.find_named(Kind::Stat, name).map(|id| Row::new(id.index()));
        if name == CREW_SPEED {
            self.crew_speed = stat;
        }
        if let Some(service) = self.find_named(Kind::Service, name) {
            self.services[Row::new(service.index())].stat = stat;
        }
    }

    fn effects(&self, effects: &[Effect], limit: u32) -> Result<Vec<StatEffect>, Error> {
        at_most("effects", effects.len(), limit)?;
        let check = |effect: &Effect| {
            let stat = self.stats.find(effect.stat)?;
            let (lo, hi) = (number::any("lo", effect.lo)?, number::any("hi", effect.hi)?);
            Ok(StatEffect::new(stat, formula_mode(effect.mode), lo, hi))
        };
        effects.iter().map(check).collect()
    }

    pub(crate) fn check_policy(&self, def: &PolicyDef) -> Result<Policy, Error> {
        at_most("options", def.options.len(), limits::DEFINITIONS)?;
        let options = def.options.iter().map(|&option| self.options.find(option));
        let slider = def.slider.map(|Slider { min, max, value }| {
            Ok::<_, Error>([
                number::any("min", min)?,
                number::any("max", max)?,
                number::any("value", value)?,
            ])
        });
        Ok(Policy {
            active: def.active,
            until: None,
            options: options.collect::<Result<_, _>>()?,
            slider: slider.transpose()?,
            effects: self.effects(&def.effects, limits::DEFINITIONS)?,
        })
    }

    pub(crate) fn check_building_type(&self, def: &BuildingTypeDef) -> Result<BuildingType, Error> {
        let effects = self.effects(&def.effects, limits::EFFECTS_PER_BUILDING)?;
        at_most("services of one building", def.coverage.len(), limits::SERVICES_PER_BUILDING)?;
        let coverage = def.coverage.iter().map(|it| {
            Ok((
                self.services.find(it.service)?,
                check_coverage(it.range, it.capacity, it.magnitude)?,
            ))
        });
        let coverage = coverage.collect::<Result<Vec<_>, Error>>()?;
        each_once(coverage.iter().map(|(service, _)| service.index()))?;
        let upkeep = def.upkeep.map(|BuildingUpkeep { trade, pool, decay }| {
            let (trade, pool) = (self.trades.find(trade)?, check_pool(pool)?);
            number::decay(decay).map(|per_day| BuildingDecay { trade, pool, per_day })
        });
        Ok(BuildingType { effects, coverage, upkeep: upkeep.transpose()? })
    }

    pub(crate) fn check_upgrade_type(
        &self,
        def: &UpgradeTypeDef,
    ) -> Result<Vec<StatEffect>, Error> {
        self.effects(&def.effects, limits::EFFECTS_PER_BUILDING)
    }

    pub(crate) fn check_service(&self, def: &ServiceDef) -> Result<Vec<StatEffect>, Error> {
        self.effects(&def.effects, limits::EFFECTS_PER_BUILDING)
    }

    pub(crate) fn check_trade(&self, def: TradeDef) -> Result<Trade, Error> {
        Ok(Trade { stat: self.stats.find_if_given(def.stat)? })
    }
}

pub(crate) fn each_once(indices: impl Iterator<Item = u32>) -> Result<(), Error> {
    let mut indices: Vec<u32> = indices.collect();
    indices.sort_unstable();
    require(in_order(indices).is_ok(), reason::LISTED_TWICE)
}

pub(crate) fn check_pool(pool: u32) -> Result<u16, Error> {
    number::count("pool", pool, MAX_POOL.into()).map(|pool| pool as u16)
}

fn check_coverage(range: f64, capacity: Option<f64>, magnitude: f64) -> Result<Reach, Error> {
    Ok(Reach::new(
        number::within("range", range, 0.0, limits::METRES)?,
        capacity.map_or(Ok(UNCROWDED), |it| number::within("capacity", it, 0.0, limits::NUMBER))?,
        number::any("magnitude", magnitude)?,
    ))
}

pub(crate) fn check_park_type(def: ParkTypeDef) -> Result<ParkType, Error> {
    let pool = check_pool(def.pool)?;
    let coverage = def.coverage.map(|it| check_coverage(it.range, Some(it.capacity), it.magnitude));
    Ok(ParkType {
        pool,
        coverage: coverage.transpose()?,
        decay: def.decay.map(number::decay).transpose()?,
    })
}

pub(crate) fn check_lane_type(def: LaneTypeDef) -> Result<LaneType, Error> {
    Ok(LaneType {
        time_factor: number::within("time_factor", def.time_factor, 0.0, limits::NUMBER)?,
        traffic_factor: number::within("traffic_factor", def.traffic_factor, 0.0, limits::NUMBER)?,
    })
}
