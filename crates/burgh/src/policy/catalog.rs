//! The tables of definitions, their names, and the checks of what a host hands in.

use alloc::string::String;
use alloc::vec::Vec;

use burgh_maintenance::MAX_POOL;

use super::definitions::*;
use super::rules::Rule;
use super::services::{Demand, Service};
use super::trades::{CallType, OwnTerms, Trade};
use crate::api::content::*;
use crate::api::error::{Error, at_most, reason, require};
use crate::api::id::*;
use crate::api::services::{RuleDef, ServiceDef};
use crate::api::{features, limits, number};
use crate::game::columns::Columns;
use crate::store::{Column, Row, RowSet, Shared, Table, record, state};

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
    Trade { stat: Some(Row::new(StatId::WEAR_RATE.index())), threshold: None },
    Trade { stat: Some(Row::new(StatId::PARK_DECAY.index())), threshold: None },
];

record! {
    #[derive(Eq, PartialOrd, Ord)]
    struct Name {
        saved 1 id: Id,
        saved 2 text: String,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Catalog {
        saved 201 stats: Table<StatId, ()>,
        saved 202 options: Table<OptionId, ()>,
        saved 203 policies: Table<PolicyId, Policy>,
        saved 204 building_types: Table<BuildingTypeId, BuildingType>,
        saved 205 upgrade_types: Table<UpgradeTypeId, UpgradeType>,
        saved 206 park_types: Table<ParkTypeId, ParkType>,
        saved 207 lane_types: Table<LaneTypeId, LaneType>,
        saved 208 services: Table<ServiceId, Service>,
        saved 209 trades: Table<TradeId, Trade>,
        /// Their declarations lie with their cells, in `game/`.
        cache columns: Table<ColumnId, ()>,
        /// In the order of the ids. Every stat and option has one. So may any other definition, and a district.
        saved 210 names: Shared<Vec<Name>> as Types,
        saved 211 rules: Table<RuleId, Rule> where RULES,
        saved 212 terms: Column<TradeId, OwnTerms> where CREWS,
        saved 213 call_types: Table<CallTypeId, CallType> where CREWS,
        /// The stat named [`CREW_SPEED`].
        cache crew_speed: Option<Row<StatId>>,
    }
}

/// The service and the trades that every city has.
pub(crate) const BUILT_IN_NAMES: [(Id, &str); 3] = [
    (Id::from_bits(ServiceId::PARKS.to_bits()), "parks"),
    (Id::from_bits(TradeId::ROADS.to_bits()), "roads"),
    (Id::from_bits(TradeId::PARKS.to_bits()), "parks"),
];

pub(crate) fn is_built_in(id: Id) -> bool {
    BUILT_IN_NAMES.iter().any(|&(known, _)| known == id)
        || (id.kind() == Some(Kind::Stat) && (id.index() as usize) < BUILT_IN_STATS.len())
}

impl Catalog {
    /// Defines the service and the trades that every city has.
    pub(crate) fn define_built_ins(&mut self) {
        self.services.insert_with_room(Service::default());
        BUILT_IN_TRADES.into_iter().for_each(|trade| _ = self.trades.insert_with_room(trade));
        BUILT_IN_NAMES.into_iter().for_each(|(id, name)| self.put_name(id, Some(name)));
    }

    /// Whether any type of park or building gives a service.
    pub(crate) fn gives_services(&self) -> bool {
        self.park_types.values().any(|park| park.coverage.is_some())
            || self.building_types.values().any(|building| !building.coverage.is_empty())
    }

    fn place_of_name(&self, id: Id) -> Result<usize, usize> {
        self.names.binary_search_by_key(&id, |name| name.id)
    }

    pub(crate) fn name(&self, id: impl Into<Id>) -> &str {
        self.place_of_name(id.into()).map_or("", |place| &self.names[place].text)
    }

    pub(crate) fn find_named(&self, kind: Kind, name: &str) -> Option<Id> {
        let (Ok(first) | Err(first)) = self.place_of_name(Id::new(kind, 0, 0));
        let mut of_kind = self.names[first..].iter().take_while(|it| it.id.kind() == Some(kind));
        of_kind.find(|it| it.text == name).map(|it| it.id)
    }

    pub(crate) fn check_name(&self, kind: Kind, name: &str) -> Result<(), Error> {
        require(!name.is_empty(), reason::EMPTY_NAME)?;
        at_most("bytes in a name", name.len(), limits::NAME_BYTES)?;
        self.find_named(kind, name).map_or(Ok(()), |_| Err(Error::NameTaken { name: name.into() }))
    }

    /// For a name that has been checked; with none, it takes the name away.
    pub(crate) fn put_name(&mut self, id: Id, name: Option<&str>) {
        let (found @ Ok(place) | found @ Err(place)) = self.place_of_name(id);
        let old = found.ok().map(|_| self.names.to_mut().remove(place).text);
        if let Some(text) = name {
            self.names.to_mut().insert(place, Name { id, text: text.into() });
        }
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
            Ok::<_, Error>(SliderState {
                min: number::any("min", min)?,
                max: number::any("max", max)?,
                value: number::any("value", value)?,
            })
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
            Ok(Offer {
                service: self.services.find(it.service)?,
                reach: check_coverage(it.range, it.capacity, it.magnitude)?,
            })
        });
        let coverage = coverage.collect::<Result<Vec<_>, Error>>()?;
        each_once(coverage.iter().map(|offer| offer.service.index()))?;
        let upkeep = def.upkeep.map(|BuildingUpkeep { trade, pool, decay }| {
            let (trade, pool) = (self.trades.find(trade)?, check_pool(pool)?);
            number::decay(decay).map(|per_day| BuildingDecay { trade, pool, per_day })
        });
        let efficiency_stat = self.stats.find_if_given(def.efficiency_stat)?;
        Ok(BuildingType { effects, coverage, upkeep: upkeep.transpose()?, efficiency_stat })
    }

    pub(crate) fn check_upgrade_type(&self, def: &UpgradeTypeDef) -> Result<UpgradeType, Error> {
        Ok(UpgradeType { effects: self.effects(&def.effects, limits::EFFECTS_PER_BUILDING)? })
    }

    /// Its column is left to [`check_columns`](Self::check_columns).
    pub(crate) fn check_service(&self, def: &ServiceDef) -> Result<Service, Error> {
        Ok(Service {
            effects: self.effects(&def.effects, limits::EFFECTS_PER_BUILDING)?,
            demand: def.demand.map(|it| Demand::check(it, &self.columns)).transpose()?,
            falloff: def.falloff,
            carrier: self.trades.find_if_given(def.carried_by)?,
            stat: None,
        })
    }

    /// The same goes for a rule's column.
    pub(crate) fn check_rule(&self, def: &RuleDef) -> Result<Rule, Error> {
        features::RULES.require_if(true)?;
        let mut rule = Rule { stat: self.stats.find(def.stat)?, mode: def.mode, ..Rule::default() };
        match (def.from.kind(), ColumnId::of(def.from)) {
            (_, ColumnId::WEAR) => {}
            (Some(Kind::Column), column) => {
                require(!column.is_built_in(), reason::NOT_A_READING)?;
                rule.column = Some(self.columns.find(column)?);
            }
            (Some(Kind::Service), _) => rule.service = Some(self.services.find(def.from)?),
            _ => return Err(Error::WrongKind { id: def.from, expected: "service or column" }),
        }
        for point in &def.curve {
            rule.curve.push([
                number::any("reading", point.reading)?,
                number::any("amount", point.amount)?,
            ]);
        }
        rule.check_curve().map(|()| rule)
    }

    /// Checks that every column which a service or a rule reads is fit for that.
    pub(crate) fn check_columns(&self, columns: &Columns) -> Result<(), Error> {
        self.services.values().try_for_each(|service| service.check_column(columns))?;
        self.rules.values().try_for_each(|rule| rule.check_column(columns))
    }

    /// Whether the roads of a trade carry any service.
    pub(crate) fn is_carrier(&self, trade: Row<TradeId>) -> bool {
        self.services.values().any(|service| service.carrier == Some(trade))
    }
}

pub(crate) fn each_once(mut indices: impl Iterator<Item = u32>) -> Result<(), Error> {
    let mut seen = RowSet::default();
    let is_new = |index| {
        !seen.contains(index) && {
            seen.insert(index);
            true
        }
    };
    require(indices.all(is_new), reason::LISTED_TWICE)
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
