//! Citizens, as members of their households.

use core::num::NonZeroU32;

use super::{households, seekers};
use crate::store::Link;
use crate::{Age, CitizenDef, CitizenId, City, Error, HouseholdId, Sex, Status};

#[derive(Clone, Copy)]
pub(crate) struct Citizen {
    pub(crate) age: Age,
    pub(crate) sex: Sex,
    pub(crate) dead: bool,
    pub(crate) status: Status,

    /// While they seek: one more than the number of the firing that added them to the list.
    pub(crate) ticket: Option<NonZeroU32>,
    pub(crate) next_member: Link,
    /// Cache: the household that lists them.
    pub(crate) household: u32,
}

impl Citizen {
    /// Whether they count as a member.
    pub(crate) fn counts(&self) -> bool {
        self.status != Status::Preview
    }

    pub(crate) fn is_living(&self) -> bool {
        self.status == Status::Live && !self.dead
    }

    pub(crate) fn is_grown(&self) -> bool {
        matches!(self.age, Age::Adult | Age::Elderly)
    }
}

pub(crate) fn add(
    city: &mut City,
    household: HouseholdId,
    def: CitizenDef,
) -> Result<CitizenId, Error> {
    let household = city.households.find(household)?;
    households::room_for(city, household, 1)?;
    let CitizenDef { age, sex, dead, status } = def;
    let (ticket, next_member) = (None, Link::NONE);
    let citizen = Citizen { age, sex, dead, status, ticket, next_member, household };
    let index = city.citizens.insert(citizen)?;
    city.may_seek.join(index, (false, ()));
    households::append(city, household, Link::to(index));
    Ok(city.citizens.id(index))
}

pub(crate) fn recache(city: &mut City, index: u32) {
    households::recache(city, city.citizens[index].household);
}

pub(crate) fn set_age(city: &mut City, citizen: CitizenId, age: Age) -> Result<(), Error> {
    city.citizens.by_id_mut(citizen)?.age = age;
    recache(city, citizen.index());
    Ok(())
}

pub(crate) fn set_dead(city: &mut City, citizen: CitizenId, dead: bool) -> Result<(), Error> {
    city.citizens.by_id_mut(citizen)?.dead = dead;
    recache(city, citizen.index());
    Ok(())
}

pub(crate) fn move_to(
    city: &mut City,
    citizen: CitizenId,
    household: HouseholdId,
) -> Result<(), Error> {
    let (index, household) = (city.citizens.find(citizen)?, city.households.find(household)?);
    if city.citizens[index].household != household {
        households::room_for(city, household, 1)?;
        move_out(city, index);
        households::append(city, household, Link::to(index));
    }
    Ok(())
}

fn move_out(city: &mut City, index: u32) {
    let household = city.citizens[index].household;
    let before = households::members(city, household).take_while(|&member| member != index).last();
    let after = core::mem::replace(&mut city.citizens[index].next_member, Link::NONE);
    match before {
        Some(before) => city.citizens[before].next_member = after,
        None => city.households[household].first_member = after,
    }
    households::recache(city, household);
}

pub(crate) fn remove(city: &mut City, index: u32) {
    move_out(city, index);
    forget(city, index);
}

/// Removes a citizen whom no household lists any more.
pub(crate) fn forget(city: &mut City, index: u32) -> Citizen {
    seekers::strike(city, index);

    city.may_seek.leave(index);
    city.citizens.remove(index)
}
