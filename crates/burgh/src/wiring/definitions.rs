//! Defining, naming and redefining, and the switches of policies.

use alloc::vec::Vec;

use super::thing::Thing;
use super::{buildings, calls, columns, efficiency, parks, sources};
use crate::api::changes::*;
use crate::api::content::*;
use crate::api::error::{Error, at_most, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::services::{RuleDef, ServiceDef};
use crate::api::{CallTypeDef, PolicySwitch, TradeDef, features, limits, number};
use crate::city::City;
use crate::game::values::Values;
use crate::policy::catalog::{self, is_built_in};
use crate::policy::definitions::*;
use crate::policy::districts::LocalPolicy;
use crate::policy::rules::Rule;
use crate::policy::services::Service;
use crate::policy::trades::{CallType, OwnTerms, Trade};
use crate::store::{Row, Shared, Table, sorted_by_key};

impl Thing for StatId {}
impl Thing for OptionId {}
impl Thing for PolicyId {}
impl Thing for BuildingTypeId {}
impl Thing for UpgradeTypeId {}
impl Thing for ParkTypeId {}
impl Thing for LaneTypeId {}
impl Thing for ServiceId {}
impl Thing for TradeId {}
impl Thing for RuleId {}
impl Thing for CallTypeId {}

fn define<K: Key, T: Clone + Default>(table: &mut Table<K, T>, definition: T) -> Result<K, Error> {
    table.insert(definition).map(|row| table.id(row))
}

fn check_building_type(city: &City, def: &BuildingTypeDef) -> Result<BuildingType, Error> {
    features::BUILDINGS.require_if(def.upkeep.is_some())?;
    features::RULES.require_if(def.efficiency_stat.is_some())?;
    features::COVERAGE.require_if(city.rules.coverage.enabled && !def.coverage.is_empty())?;
    city.policies.catalog.check_building_type(def)
}

fn check_park_type(city: &City, def: ParkTypeDef) -> Result<ParkType, Error> {
    features::COVERAGE.require_if(city.rules.coverage.enabled && def.coverage.is_some())?;
    catalog::check_park_type(def)
}

pub(super) fn define_policy(city: &mut City, def: PolicyDef) -> Result<PolicyId, Error> {
    let policy = city.policies.catalog.check_policy(&def)?;
    define(&mut city.policies.catalog.policies, policy).inspect(|_| city.policies.changed = true)
}

pub(super) fn define_building_type(
    city: &mut City,
    def: BuildingTypeDef,
) -> Result<BuildingTypeId, Error> {
    let building_type = check_building_type(city, &def)?;
    define(&mut city.policies.catalog.building_types, building_type)
}

pub(super) fn define_upgrade_type(
    city: &mut City,
    def: UpgradeTypeDef,
) -> Result<UpgradeTypeId, Error> {
    let upgrade_type = city.policies.catalog.check_upgrade_type(&def)?;
    define(&mut city.policies.catalog.upgrade_types, upgrade_type)
}

pub(super) fn define_park_type(city: &mut City, def: ParkTypeDef) -> Result<ParkTypeId, Error> {
    let park_type = check_park_type(city, def)?;
    define(&mut city.policies.catalog.park_types, park_type)
}

pub(super) fn define_lane_type(city: &mut City, def: LaneTypeDef) -> Result<LaneTypeId, Error> {
    define(&mut city.policies.catalog.lane_types, catalog::check_lane_type(def)?)
}

pub(super) fn define_service(city: &mut City, def: ServiceDef) -> Result<ServiceId, Error> {
    let service = city.policies.catalog.check_service(&def)?;
    service.check_column(&city.game.columns)?;
    define(&mut city.policies.catalog.services, service).inspect(|_| efficiency::read_anew(city))
}

pub(super) fn define_rule(city: &mut City, def: RuleDef) -> Result<RuleId, Error> {
    let rule = city.policies.catalog.check_rule(&def)?;
    rule.check_column(&city.game.columns)?;
    define(&mut city.policies.catalog.rules, rule).inspect(|_| efficiency::read_anew(city))
}

pub(super) fn define_trade(city: &mut City, def: TradeDef) -> Result<TradeId, Error> {
    let catalog = &mut city.policies.catalog;
    let (trade, terms) = catalog.check_trade(&def)?;
    let row = catalog.trades.insert(trade)?;
    if features::CREWS.is_built {
        catalog.terms.set(row, terms);
    }
    Ok(catalog.trades.id(row))
}

pub(super) fn define_call_type(city: &mut City, def: CallTypeDef) -> Result<CallTypeId, Error> {
    let call_type = city.policies.catalog.check_call_type(&def)?;
    define(&mut city.policies.catalog.call_types, call_type)
}

pub(super) fn set_name(city: &mut City, id: Id, name: &str) -> Result<(), Error> {
    let (kind, catalog) = (city.policies.nameable(id)?, &mut city.policies.catalog);
    if name.is_empty() || catalog.name(id) != name {
        require(!is_built_in(id), reason::BUILT_IN)?;
        catalog.check_name(kind, name)?;
        catalog.put_name(id, Some(name));
    }
    Ok(())
}

pub(super) fn set_content_record(city: &mut City, record: &str) -> Result<(), Error> {
    at_most("bytes in the record of content", record.len(), limits::CONTENT_RECORD_BYTES)?;
    city.game.content_record = Shared::Own(record.into());
    Ok(())
}

/// Redefinitions that have been checked, each by itself.
#[derive(Default)]
struct NewDefinitions {
    policies: Vec<(Row<PolicyId>, Policy)>,
    building_types: Vec<(Row<BuildingTypeId>, BuildingType)>,
    upgrade_types: Vec<(Row<UpgradeTypeId>, UpgradeType)>,
    park_types: Vec<(Row<ParkTypeId>, ParkType)>,
    lane_types: Vec<(Row<LaneTypeId>, LaneType)>,
    services: Vec<(Row<ServiceId>, Service)>,
    trades: Vec<(Row<TradeId>, (Trade, OwnTerms))>,
    call_types: Vec<(Row<CallTypeId>, CallType)>,
    columns: Vec<(Row<ColumnId>, Values)>,
    rules: Vec<(Row<RuleId>, Rule)>,
}

impl NewDefinitions {
    fn add(&mut self, city: &City, change: &Redefinition) -> Result<(), Error> {
        let it = &city.policies.catalog;
        match change {
            Redefinition::Policy(id, def) => {
                self.policies.push((it.policies.find(*id)?, it.check_policy(def)?))
            }
            Redefinition::BuildingType(id, def) => self
                .building_types
                .push((it.building_types.find(*id)?, check_building_type(city, def)?)),
            Redefinition::UpgradeType(id, def) => {
                self.upgrade_types.push((it.upgrade_types.find(*id)?, it.check_upgrade_type(def)?))
            }
            Redefinition::ParkType(id, def) => {
                self.park_types.push((it.park_types.find(*id)?, check_park_type(city, *def)?))
            }
            Redefinition::LaneType(id, def) => {
                self.lane_types.push((it.lane_types.find(*id)?, catalog::check_lane_type(*def)?))
            }
            Redefinition::Service(id, def) => {
                let row = it.services.find(*id)?;
                self.services
                    .push((row, Service { stat: it.services[row].stat, ..it.check_service(def)? }))
            }
            Redefinition::Trade(id, def) => {
                self.trades.push((it.trades.find(*id)?, it.check_trade(def)?))
            }
            Redefinition::CallType(id, def) => {
                self.call_types.push((it.call_types.find(*id)?, it.check_call_type(def)?))
            }
            Redefinition::Rule(id, def) => {
                self.rules.push((it.rules.find(*id)?, it.check_rule(def)?))
            }
            Redefinition::Column(id, def) => {
                self.columns.extend(columns::redefined(city, *id, *def)?)
            }
        }
        Ok(())
    }
}

pub(super) fn redefine(city: &mut City, changes: &[Redefinition]) -> Result<(), Error> {
    let mut checked = NewDefinitions::default();
    changes.iter().try_for_each(|change| checked.add(city, change))?;
    let ids = sorted_by_key(changes.iter().map(|it| it.id().to_bits()), |bits| bits);
    require(ids.is_sorted_by(|before, after| before < after), reason::LISTED_TWICE)?;

    let NewDefinitions {
        mut building_types,
        mut upgrade_types,
        mut services,
        mut rules,
        columns,
        ..
    } = checked;
    let catalog = &city.policies.catalog;
    building_types.retain(|(row, new)| catalog.building_types[*row] != *new);
    upgrade_types.retain(|(row, new)| catalog.upgrade_types[*row] != *new);
    services.retain(|(row, new)| catalog.services[*row] != *new);
    rules.retain(|(row, new)| catalog.rules[*row] != *new);
    let changes_local_stats = services.len() + rules.len() > 0;
    // Only these can still fail, by not fitting each other or the things that use them, so they go first.
    if changes_local_stats || building_types.len() + upgrade_types.len() + columns.len() > 0 {
        city.atomically(|city| {
            // A new type may close a request, whose cells must then be cleared in the new columns.
            for (row, values) in columns {
                city.game.columns.put(row, values);
                sources::column_written(city, row, None);
            }
            for (row, new) in services {
                let old = core::mem::replace(&mut city.policies.catalog.services[row], new);
                if !old.spreads_as(&city.policies.catalog.services[row]) {
                    city.coverage.service_changed(row, city.journal.tick);
                }
            }
            rules.into_iter().for_each(|(row, new)| city.policies.catalog.rules[row] = new);
            city.policies.catalog.check_columns(&city.game.columns)?;
            buildings::redefine_types(city, building_types, upgrade_types)
        })?;
    }
    if changes_local_stats {
        efficiency::read_anew(city);
        city.journal.post(|tick| Event::ModifiersChanged { tick });
    }
    for (row, new) in checked.policies {
        city.policies.change_policy(row, |old| {
            *old = Policy { until: old.until.filter(|_| new.active), ..new }
        });
    }
    for (row, new) in checked.park_types {
        if core::mem::replace(&mut city.policies.catalog.park_types[row], new) != new {
            let of_type = city.assets.parks.table.select(|park| park.park_type == row);
            of_type.into_iter().for_each(|park| parks::change(city, park, |_| {}));
        }
    }
    for (row, new) in checked.lane_types {
        let old = core::mem::replace(&mut city.policies.catalog.lane_types[row], new);
        if old.time_factor != new.time_factor {
            city.assets.roads.mark_rates_stale();
        }
    }

    for (row, (new, terms)) in checked.trades {
        if core::mem::replace(&mut city.policies.catalog.trades[row], new) != new {
            trades_changed(city);
        }
        if city.policies.catalog.terms[row] != terms {
            city.policies.catalog.terms[row] = terms;
            city.upkeep.terms_changed(row, &terms);
        }
    }
    let mut has_moved = false;
    for (row, new) in checked.call_types {
        has_moved |=
            core::mem::replace(&mut city.policies.catalog.call_types[row], new).trade != new.trade;
    }
    if has_moved {
        calls::follow_types(city);
    }
    Ok(())
}

/// Some trade has another stat or threshold now.
pub(super) fn trades_changed(city: &mut City) {
    let (assets, around) = city.assets_mut();
    assets.all_mut().for_each(|kind| kind.rates_changed(around));
}

pub(super) fn set_policy(
    city: &mut City,
    policy: PolicyId,
    change: PolicySwitch,
) -> Result<(), Error> {
    let (policies, PolicySwitch { active, ticks, .. }) = (&mut city.policies, change);
    let district = policies.districts.find_if_given(change.district)?;
    let policy = policies.catalog.policies.find(policy)?;
    let slider =
        change.slider.map(|it| policies.catalog.policies[policy].slider_value(it)).transpose()?;
    number::check("ticks", ticks.unwrap_or(0) as f64, 0.0, limits::TICKS as f64)?;
    require(ticks.is_none() || active == Some(true), reason::TIME_WITHOUT_ON)?;
    let until = ticks.map(|ticks| city.journal.tick + ticks);

    match (district, active) {
        (None, _) => {
            if let Some(value) = slider {
                policies.change_policy(policy, |it| {
                    it.slider = it.slider.map(|it| SliderState { value, ..it })
                });
            }
            active.into_iter().for_each(|active| policies.switch(policy, active, until));
        }
        (Some(district), Some(active)) => {
            policies.switch_in(
                district,
                policy,
                active.then_some(LocalPolicy { policy, slider, until }),
            );
        }
        (Some(district), None) if slider.is_some() => {
            let place = policies.districts[district].local(policy);
            let place =
                place.map_err(|_| Error::NotPossible { reason: reason::OFF_IN_DISTRICT })?;
            let local = LocalPolicy { slider, ..policies.districts[district].policies[place] };
            policies.switch_in(district, policy, Some(local));
        }
        (Some(_), None) => {}
    }
    Ok(())
}
