//! Defining, naming and redefining, and the switches of policies.

use super::visits;
use crate::api::content::*;
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::{limits, number};
use crate::city::City;
use crate::policy::catalog::{self, is_built_in};
use crate::policy::definitions::{Policy, Service};
use crate::store::Slots;

fn define<K: Key, T: Clone>(table: &mut Slots<K, T>, definition: T) -> Result<K, Error> {
    table.insert(definition).map(|row| table.id(row))
}

pub(super) fn define_stat(city: &mut City, name: &str) -> Result<StatId, Error> {
    city.policies.define_stat(name)
}

pub(super) fn define_option(city: &mut City, name: &str) -> Result<OptionId, Error> {
    city.policies.define_option(name)
}

pub(super) fn define_policy(city: &mut City, def: PolicyDef) -> Result<PolicyId, Error> {
    let policy = city.policies.catalog.check_policy(&def)?;
    define(&mut city.policies.catalog.policies, policy).inspect(|_| city.policies.changed = true)
}

pub(super) fn define_building_type(
    city: &mut City,
    def: BuildingTypeDef,
) -> Result<BuildingTypeId, Error> {
    let building_type = city.policies.catalog.check_building_type(&def)?;
    define(&mut city.policies.catalog.building_types, building_type)
}

pub(super) fn define_upgrade_type(
    city: &mut City,
    def: UpgradeTypeDef,
) -> Result<UpgradeTypeId, Error> {
    let effects = city.policies.catalog.check_upgrade_type(&def)?;
    define(&mut city.policies.catalog.upgrade_types, effects)
}

pub(super) fn define_park_type(city: &mut City, def: ParkTypeDef) -> Result<ParkTypeId, Error> {
    define(&mut city.policies.catalog.park_types, catalog::check_park_type(def)?)
}

pub(super) fn define_lane_type(city: &mut City, def: LaneTypeDef) -> Result<LaneTypeId, Error> {
    define(&mut city.policies.catalog.lane_types, catalog::check_lane_type(def)?)
}

pub(super) fn define_service(city: &mut City, def: ServiceDef) -> Result<ServiceId, Error> {
    let effects = city.policies.catalog.check_service(&def)?;
    define(&mut city.policies.catalog.services, Service { effects, stat: None })
}

pub(super) fn define_trade(city: &mut City, def: TradeDef) -> Result<TradeId, Error> {
    let trade = city.policies.catalog.check_trade(def)?;
    define(&mut city.policies.catalog.trades, trade)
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

pub(super) fn redefine_policy(
    city: &mut City,
    policy: PolicyId,
    def: PolicyDef,
) -> Result<(), Error> {
    let (row, new) =
        (city.policies.catalog.policies.find(policy)?, city.policies.catalog.check_policy(&def)?);
    city.policies
        .change_policy(row, |old| *old = Policy { until: old.until.filter(|_| new.active), ..new });
    Ok(())
}

pub(super) fn redefine_lane_type(
    city: &mut City,
    lane_type: LaneTypeId,
    def: LaneTypeDef,
) -> Result<(), Error> {
    let types = &mut city.policies.catalog.lane_types;
    let (row, new) = (types.find(lane_type)?, catalog::check_lane_type(def)?);
    if core::mem::replace(&mut types[row], new).time_factor != new.time_factor {
        city.assets.roads.doubt_steps();
    }
    Ok(())
}

pub(super) fn redefine_service(
    city: &mut City,
    service: ServiceId,
    def: ServiceDef,
) -> Result<(), Error> {
    let catalog = &mut city.policies.catalog;
    let (row, effects) = (catalog.services.find(service)?, catalog.check_service(&def)?);
    if catalog.services[row].effects != effects {
        catalog.services[row].effects = effects;
        city.journal.post(|tick| Event::ModifiersChanged { tick });
    }
    Ok(())
}

pub(super) fn redefine_trade(city: &mut City, trade: TradeId, def: TradeDef) -> Result<(), Error> {
    let catalog = &mut city.policies.catalog;
    let (row, new) = (catalog.trades.find(trade)?, catalog.check_trade(def)?);
    if core::mem::replace(&mut catalog.trades[row], new) != new {
        trades_changed(city);
    }
    Ok(())
}

/// Some trade follows another stat now.
pub(super) fn trades_changed(city: &mut City) {
    let (assets, around) = city.assets_mut();
    assets.roads.doubt_steps();
    assets.parks.renew_all(around);
    assets.buildings.renew_all(around);
    visits::pass_on_neglect(city);
}

pub(super) fn set_policy_active(
    city: &mut City,
    policy: PolicyId,
    active: bool,
) -> Result<(), Error> {
    city.policies.catalog.policies.find(policy).map(|row| city.policies.switch(row, active, None))
}

/// The tick on which a policy's time runs out.
pub(super) fn until(city: &City, ticks: u64) -> Result<u64, Error> {
    number::check("ticks", ticks as f64, 0.0, limits::TICKS as f64)
        .map(|_| city.journal.tick + ticks)
}

pub(super) fn set_policy_active_for(
    city: &mut City,
    policy: PolicyId,
    ticks: u64,
) -> Result<(), Error> {
    let (row, until) = (city.policies.catalog.policies.find(policy)?, until(city, ticks)?);
    city.policies.switch(row, true, Some(until));
    Ok(())
}

pub(super) fn set_slider(city: &mut City, policy: PolicyId, value: f64) -> Result<(), Error> {
    let row = city.policies.catalog.policies.find(policy)?;
    let value = city.policies.catalog.policies[row].slider_value(value)?;
    city.policies.change_policy(row, |policy| {
        policy.slider = policy.slider.map(|[min, max, _]| [min, max, value])
    });
    Ok(())
}
