//! Depots, and which crews belong to them.

use alloc::vec::Vec;

use burgh_maintenance::crew::fleet;
use burgh_num::Scalar;

use super::crews::{self, Crew};
use super::network;
use crate::api::error::{at_most, require};
use crate::number::{self, Number, Tally};
use crate::store::Link;
use crate::{City, DepotDef, DepotId, Error, Status, limits};

/// What decides a depot's fleet.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) status: Status,
    pub(crate) crews: u32,
    pub(crate) efficiency: Number,
}

impl Terms {
    pub(crate) fn fleet(&self) -> u32 {
        if self.status == Status::Live { fleet(self.crews, self.efficiency) } else { 0 }
    }
}

#[derive(Clone)]
pub(crate) struct Depot {
    pub(crate) terms: Terms,
    pub(crate) node: Link,
    /// By `Target::service`.
    pub(crate) serves: [bool; 2],
    pub(crate) cost: Tally,
    /// Cache: the crews that belong to it. It exceeds the fleet while those too many are still out.
    pub(crate) roster: u32,
    /// Cache: those at home and ready, highest index first.
    pub(crate) idle: Vec<u32>,
}

impl Depot {
    /// Whether it has crews for this service, now or once they are home.
    #[inline]
    pub(crate) fn offers(&self, service: usize) -> bool {
        self.serves[service] && self.node != Link::NONE && self.terms.fleet() > 0
    }

    #[inline]
    pub(crate) fn can_send(&self, service: usize) -> bool {
        !self.idle.is_empty() && self.serves[service] && self.node != Link::NONE
    }

    pub(crate) fn has_too_many(&self) -> bool {
        self.roster > self.terms.fleet()
    }
}

/// Enters a crew in a list that is kept with the highest index first.
pub(crate) fn enlist(list: &mut Vec<u32>, crew: u32) {
    list.insert(list.partition_point(|&other| other > crew), crew);
}

pub(crate) fn add(city: &mut City, def: DepotDef) -> Result<DepotId, Error> {
    let crews = number::count("crews", def.crews, limits::CREWS_PER_DEPOT)?;
    let terms =
        Terms { status: def.status, crews, efficiency: number::efficiency(&def.efficiency)? };
    let node = city.nodes.link(def.node)?;
    room_to_hire(city, &terms, 0)?;
    let serves = [def.serves_roads, def.serves_parks];
    let depot = Depot { terms, node, serves, cost: Tally(0), roster: 0, idle: Vec::new() };
    let index = city.depots.insert(depot)?;
    set_terms(city, index, terms)?;
    let id = city.depots.id(index);
    network::move_site(city, id.into(), Link::NONE, node);
    Ok(id)
}

fn room_to_hire(city: &City, terms: &Terms, roster: u32) -> Result<(), Error> {
    number::count("crews × efficiency", terms.fleet(), 10 * limits::CREWS_PER_DEPOT)?;
    let hired = terms.fleet().saturating_sub(roster + city.spare_crews.len() as u32);
    at_most("crews", (city.crews.len() + hired) as usize, limits::CREWS)?;
    city.crews.room_for(hired)
}

pub(crate) fn set_terms(city: &mut City, index: u32, terms: Terms) -> Result<(), Error> {
    room_to_hire(city, &terms, city.depots[index].roster)?;
    let depot = &mut city.depots[index];
    depot.terms = terms;
    while depot.roster < terms.fleet() {
        let crew =
            city.spare_crews.pop().unwrap_or_else(|| city.crews.insert_with_room(Crew::spare()));
        city.crews[crew].depot = Link::to(index);
        depot.roster += 1;
        depot.idle.push(crew);
    }
    sort_highest_first(&mut depot.idle);

    let surplus = depot.idle.len().min((depot.roster - terms.fleet()) as usize);
    depot.roster -= surplus as u32;
    for crew in depot.idle.drain(..surplus) {
        city.crews[crew].depot = Link::NONE;
        city.spare_crews.push(crew);
    }
    sort_highest_first(&mut city.spare_crews);
    Ok(())
}

fn sort_highest_first(crews: &mut [u32]) {
    // One plain sort serves the whole crate, which keeps firmware small.
    crews.reverse();
    crews.sort_unstable();
    crews.reverse();
}

/// A crew is home and has refilled: it is ready again, or spare if its depot has too many.
pub(crate) fn take_in(city: &mut City, crew: u32) {
    let Some(depot) = city.crews[crew].depot.get() else { return };
    let depot = &mut city.depots[depot];
    if depot.has_too_many() {
        depot.roster -= 1;
        city.crews[crew].depot = Link::NONE;
        enlist(&mut city.spare_crews, crew);
    } else {
        enlist(&mut depot.idle, crew);
    }
}

pub(crate) fn charge(city: &mut City, depot: Link, cost: Number) {
    city.counters.upkeep_cost.add(cost);
    if let Some(depot) = depot.get() {
        city.depots[depot].cost.add(cost);
    }
}

/// Pays every crew for one of a day's `shares`.
pub(crate) fn pay_wages(city: &mut City, shares: u32) {
    let wage = city.rules.crews.cost_per_day.over_count(shares);
    for index in 0..city.depots.rows() {
        if let Some(depot) = city.depots.get(index) {
            charge(city, Link::to(index), wage.times_count(depot.roster));
        }
    }
}

pub(crate) fn set_crews(city: &mut City, depot: DepotId, crews: u32) -> Result<(), Error> {
    let index = city.depots.find(depot)?;
    let crews = number::count("crews", crews, limits::CREWS_PER_DEPOT)?;
    set_terms(city, index, Terms { crews, ..city.depots[index].terms })
}

pub(crate) fn set_services(
    city: &mut City,
    depot: DepotId,
    roads: bool,
    parks: bool,
) -> Result<(), Error> {
    city.depots.by_id_mut(depot)?.serves = [roads, parks];
    Ok(())
}

pub(crate) fn remove(city: &mut City, index: u32) {
    let mut from = 0;
    while let Some(crew) = city.crews.next(from, |crew| crew.depot == Link::to(index)) {
        crews::end_trip(city, crew);
        city.crews[crew].depot = Link::NONE;
        city.spare_crews.push(crew);
        from = crew;
    }
    sort_highest_first(&mut city.spare_crews);
    network::move_site(city, city.depots.id(index).into(), city.depots[index].node, Link::NONE);
    city.depots.remove(index);
}

pub(crate) fn remove_spare_crew(city: &mut City, index: u32) -> Result<(), Error> {
    let is_spare = city.crews[index].depot == Link::NONE;
    require(is_spare, "only a spare crew can be removed: lower its depot's crews first")?;
    city.spare_crews.retain(|&crew| crew != index);
    city.crews.remove(index);
    Ok(())
}
