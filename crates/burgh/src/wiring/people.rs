//! Commands on households and citizens.

use alloc::vec::Vec;

use crate::api::defs::{CitizenDef, HouseholdDef, Money};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::views::Seeker;
use crate::api::words::{Age, HouseholdKind};
use crate::city::City;

pub(super) fn add_household(city: &mut City, def: HouseholdDef) -> Result<HouseholdId, Error> {
    city.people.add_household(def, city.network.nodes.find_if_given(def.node)?)
}

pub(super) fn set_kind(
    city: &mut City,
    household: HouseholdId,
    kind: HouseholdKind,
) -> Result<(), Error> {
    city.registry().change_household(household, |household| household.kind = kind)
}

pub(super) fn set_moved_in(
    city: &mut City,
    household: HouseholdId,
    moved_in: bool,
) -> Result<(), Error> {
    city.registry().change_household(household, |household| household.moved_in = moved_in)
}

pub(super) fn set_goods(city: &mut City, household: HouseholdId, goods: i32) -> Result<(), Error> {
    city.registry().change_household(household, |household| household.goods = goods)
}

pub(super) fn set_money(city: &mut City, money: &[Money]) -> Result<(), Error> {
    city.people.write_money(money, |_, amount| amount)
}

pub(super) fn add_money(city: &mut City, money: &[Money]) -> Result<(), Error> {
    city.people.write_money(money, i32::saturating_add)
}

pub(super) fn add_money_by_index(city: &mut City, amounts: &[i32]) -> Result<(), Error> {
    city.people.add_money_by_index(amounts)
}

pub(super) fn merge(
    city: &mut City,
    household: HouseholdId,
    former: HouseholdId,
) -> Result<(), Error> {
    city.registry().merge(household, former)
}

pub(super) fn add_citizen(
    city: &mut City,
    household: HouseholdId,
    def: CitizenDef,
) -> Result<CitizenId, Error> {
    city.registry().add_citizen(household, def)
}

pub(super) fn set_age(city: &mut City, citizen: CitizenId, age: Age) -> Result<(), Error> {
    city.registry().change_citizen(citizen, |citizen| citizen.age = age)
}

pub(super) fn set_dead(city: &mut City, citizen: CitizenId, dead: bool) -> Result<(), Error> {
    city.registry().change_citizen(citizen, |citizen| citizen.dead = dead)
}

pub(super) fn move_citizen(
    city: &mut City,
    citizen: CitizenId,
    household: HouseholdId,
) -> Result<(), Error> {
    city.registry().move_citizen(citizen, household)
}

pub(super) fn take_seekers(city: &mut City, most: u32) -> Result<Vec<Seeker>, Error> {
    Ok(city.people.take_seekers(most))
}

pub(super) fn take_seeker(city: &mut City, citizen: CitizenId) -> Result<(), Error> {
    city.people.take_seeker(citizen)
}
