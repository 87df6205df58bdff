//! Citizens, as members of their households.

use core::num::{NonZeroU8, NonZeroU32};

use super::{households, seekers};
use crate::store::Link;
use crate::{Age, CitizenDef, CitizenId, City, Error, HouseholdId, Sex, Status, limits};

/// Twelve bytes, since there are a million of them.
#[derive(Clone, Copy)]
pub(crate) struct Citizen {
    /// Their `CitizenDef`, in the bits that `set_def` gives it.
    pub(crate) traits: NonZeroU8,
    /// Cache: the index of the household that lists them.
    pub(crate) home: [u8; 3],
    /// While they seek: one more than the number of the firing that added them to the list.
    pub(crate) ticket: Option<NonZeroU32>,
    pub(crate) next_member: Link,
}

const _: () = assert!(limits::THINGS <= 1 << 24, "`home` holds any index");

impl Citizen {
    pub(crate) fn new(def: CitizenDef) -> Self {
        let mut citizen =
            Self { traits: NonZeroU8::MIN, home: [0; 3], ticket: None, next_member: Link::NONE };
        citizen.set_def(def);
        citizen
    }

    pub(crate) fn set_def(&mut self, CitizenDef { age, sex, dead, status }: CitizenDef) {
        let bits = (age as u8) << 1 | (sex as u8) << 3 | u8::from(dead) << 4 | (status as u8) << 5;
        self.traits = NonZeroU8::MIN | bits;
    }

    #[inline]
    pub(crate) fn def(&self) -> CitizenDef {
        let bits = usize::from(self.traits.get());
        CitizenDef {
            age: [Age::Child, Age::Teen, Age::Adult, Age::Elderly][bits >> 1 & 3],
            sex: [Sex::Female, Sex::Male][bits >> 3 & 1],
            dead: bits >> 4 & 1 == 1,
            status: [Status::Live, Status::Preview, Status::Destroyed][bits >> 5],
        }
    }

    #[inline]
    pub(crate) fn household(&self) -> u32 {
        let [low, middle, high] = self.home;
        u32::from_le_bytes([low, middle, high, 0])
    }

    pub(crate) fn set_household(&mut self, index: u32) {
        [self.home[0], self.home[1], self.home[2], _] = index.to_le_bytes();
    }

    /// Whether they count as a member.
    pub(crate) fn counts(&self) -> bool {
        self.def().status != Status::Preview
    }

    pub(crate) fn is_living(&self) -> bool {
        self.def().status == Status::Live && !self.def().dead
    }

    pub(crate) fn is_grown(&self) -> bool {
        matches!(self.def().age, Age::Adult | Age::Elderly)
    }
}

pub(crate) fn add(
    city: &mut City,
    household: HouseholdId,
    def: CitizenDef,
) -> Result<CitizenId, Error> {
    let household = city.households.find(household)?;
    households::room_for(city, household, 1)?;
    let index = city.citizens.insert(Citizen::new(def))?;
    city.may_seek.join(index, (false, ()));
    households::append(city, household, Link::to(index));
    Ok(city.citizens.id(index))
}

pub(crate) fn change(city: &mut City, index: u32, def: CitizenDef) {
    city.citizens[index].set_def(def);
    households::recache(city, city.citizens[index].household());
}

pub(crate) fn set_age(city: &mut City, citizen: CitizenId, age: Age) -> Result<(), Error> {
    change(city, citizen.index(), CitizenDef { age, ..city.citizens.by_id(citizen)?.def() });
    Ok(())
}

pub(crate) fn set_dead(city: &mut City, citizen: CitizenId, dead: bool) -> Result<(), Error> {
    change(city, citizen.index(), CitizenDef { dead, ..city.citizens.by_id(citizen)?.def() });
    Ok(())
}

pub(crate) fn move_to(
    city: &mut City,
    citizen: CitizenId,
    household: HouseholdId,
) -> Result<(), Error> {
    let (index, household) = (city.citizens.find(citizen)?, city.households.find(household)?);
    if city.citizens[index].household() != household {
        households::room_for(city, household, 1)?;
        move_out(city, index);
        households::append(city, household, Link::to(index));
    }
    Ok(())
}

fn move_out(city: &mut City, index: u32) {
    let household = city.citizens[index].household();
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
