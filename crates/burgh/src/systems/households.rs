//! Households: their members, money and goods.

use burgh_household::{Floor, pooled};

use super::{citizens, seekers, wealth};
use crate::api::error::{at_most, require};
use crate::store::Link;
use crate::{City, Error, HouseholdDef, HouseholdId, HouseholdKind, Money, Status, limits};

#[derive(Clone, Copy)]
pub(crate) struct Household {
    pub(crate) status: Status,
    pub(crate) kind: HouseholdKind,
    pub(crate) moved_in: bool,

    pub(crate) goods: i32,
    pub(crate) node: Link,
    /// The others follow through `Citizen::next_member`.
    pub(crate) first_member: Link,
    /// Cache: the members who are no previews.
    pub(crate) counted_members: u16,
    /// Cache: what it adds to the people at its node.
    pub(crate) people: u16,
}

#[inline]
pub(crate) fn members(city: &City, index: u32) -> impl Iterator<Item = u32> {
    let first = city.households[index].first_member.get();
    core::iter::successors(first, |&member| city.citizens[member].next_member.get())
}

/// The adult and elderly members, the dead included.
pub(crate) fn grown_members(city: &City, index: u32) -> u32 {
    let members = members(city, index).map(|member| &city.citizens[member]);
    members.filter(|member| member.counts() && member.is_grown()).count() as u32
}

/// Works out all that follows from a household's make-up, and takes those who may no longer seek a
/// partner off the list.
pub(crate) fn recache(city: &mut City, index: u32) {
    let (mut counted, mut living) = (0, 0);
    for member in members(city, index).map(|member| &city.citizens[member]) {
        counted += u16::from(member.counts());
        living += u16::from(member.is_living());
    }
    let household = &mut city.households[index];
    let people = if household.status == Status::Live { living } else { 0 };
    if let Some(node) = household.node.get() {
        let at_node = &mut city.junctions[node as usize].people;
        *at_node = *at_node - u32::from(household.people) + u32::from(people);
    }
    (household.counted_members, household.people) = (counted, people);
    wealth::recache(city, index);

    let grown = grown_members(city, index);
    let mut next = city.households[index].first_member;
    while let Some(member) = next.get() {
        seekers::recache(city, member, grown);
        next = city.citizens[member].next_member;
    }
}

pub(crate) fn put_at(city: &mut City, index: u32, node: Link) {
    let household = &mut city.households[index];
    if let Some(old) = core::mem::replace(&mut household.node, node).get() {
        city.junctions[old as usize].people -= u32::from(household.people);
        city.nodes[old].households -= 1;
    }
    if let Some(new) = node.get() {
        city.junctions[new as usize].people += u32::from(household.people);
        city.nodes[new].households += 1;
    }
}

pub(crate) fn add(city: &mut City, def: HouseholdDef) -> Result<HouseholdId, Error> {
    let node = city.nodes.link(def.node)?;
    let index = city.households.insert(Household {
        status: def.status,
        kind: def.kind,
        moved_in: def.moved_in,

        goods: def.goods,
        node: Link::NONE,
        first_member: Link::NONE,
        counted_members: 0,
        people: 0,
    })?;
    city.purses.join(index, (def.money, Floor::NONE));
    put_at(city, index, node);
    Ok(city.households.id(index))
}

pub(crate) fn set_kind(
    city: &mut City,
    household: HouseholdId,
    kind: HouseholdKind,
) -> Result<(), Error> {
    city.households.by_id_mut(household)?.kind = kind;
    recache(city, household.index());
    Ok(())
}

pub(crate) fn set_moved_in(
    city: &mut City,
    household: HouseholdId,
    moved_in: bool,
) -> Result<(), Error> {
    city.households.by_id_mut(household)?.moved_in = moved_in;
    recache(city, household.index());
    Ok(())
}

pub(crate) fn set_goods(city: &mut City, household: HouseholdId, goods: i32) -> Result<(), Error> {
    city.households.by_id_mut(household)?.goods = goods;
    wealth::recache(city, household.index());
    Ok(())
}

pub(crate) fn set_money(city: &mut City, money: &[Money]) -> Result<(), Error> {
    write_money(city, money, |money, amount| *money = amount)
}

pub(crate) fn add_money(city: &mut City, money: &[Money]) -> Result<(), Error> {
    write_money(city, money, |money, amount| *money = money.saturating_add(amount))
}

fn write_money(
    city: &mut City,
    money: &[Money],
    write: impl Fn(&mut i32, i32),
) -> Result<(), Error> {
    for entry in money {
        city.households.find(entry.household)?;
    }
    city.purses.update(money.iter().map(|entry| (entry.household.index(), entry.amount)), write);
    Ok(())
}

/// Appends a citizen, and any who follow them, to a household's members.
pub(crate) fn append(city: &mut City, index: u32, first: Link) {
    match members(city, index).last() {
        Some(last) => city.citizens[last].next_member = first,
        None => city.households[index].first_member = first,
    }
    let mut next = first;
    while let Some(member) = next.get() {
        city.citizens[member].set_household(index);
        next = city.citizens[member].next_member;
    }
    recache(city, index);
}

pub(crate) fn room_for(city: &City, index: u32, more: usize) -> Result<(), Error> {
    at_most("members of one household", members(city, index).count() + more, limits::MEMBERS)
}

pub(crate) fn merge(
    city: &mut City,
    household: HouseholdId,
    former: HouseholdId,
) -> Result<(), Error> {
    let (kept, former) = (city.households.find(household)?, city.households.find(former)?);
    require(kept != former, "a household cannot merge with itself")?;
    room_for(city, kept, members(city, former).count())?;

    let (money, money_left) = pooled(*city.purses.get_mut(kept), *city.purses.get_mut(former));
    let (goods, goods_left) = pooled(city.households[kept].goods, city.households[former].goods);
    (*city.purses.get_mut(kept), city.households[kept].goods) = (money, goods);

    let movers = core::mem::replace(&mut city.households[former].first_member, Link::NONE);
    append(city, kept, movers);
    if (money_left, goods_left) == (0, 0) {
        remove(city, former);
    } else {
        (*city.purses.get_mut(former), city.households[former].goods) = (money_left, goods_left);
        recache(city, former);
    }
    Ok(())
}

pub(crate) fn remove(city: &mut City, index: u32) {
    put_at(city, index, Link::NONE);
    let household = city.households.remove(index);
    city.purses.leave(index);
    let mut next = household.first_member;
    while let Some(member) = next.get() {
        next = citizens::forget(city, member).next_member;
    }
}
