//! Parks: their decay, their requests and their own coverage.

use burgh_frame::Schedule;
use burgh_maintenance::loss_on_visit;
use burgh_num::Scalar;

use super::catalog::{ParkCoverage, ParkType};
use super::modifiers::{self, Modifier};
use super::network;
use super::requests::{self, Target};
use crate::number::{self, Number};
use crate::store::Link;
use crate::{City, DistrictId, Error, Event, ParkDef, ParkId, ParkTypeId, StatId, Status};

#[derive(Clone, Copy)]
pub(crate) struct Park {
    pub(crate) park_type: u32,
    pub(crate) status: Status,
    pub(crate) renters: u32,
    pub(crate) maintained: bool,
    pub(crate) district: Link,
    pub(crate) node: Link,
    /// What its last visit gave it.
    pub(crate) coverage: Option<ParkCoverage>,
    /// Cache: the request that targets it.
    pub(crate) request: Link,
}

/// All that most visits touch of a park. All zeros, it stands for no park.
#[derive(Clone, Copy, Default)]
pub(crate) struct Upkeep {
    pub(crate) maintenance: u16,
    /// Cache: while its maintenance stays at or above this, a visit does nothing but decay.
    pub(crate) look_below: u16,
    /// Cache: 0 unless it is live.
    pub(crate) daily_loss: u32,
}

/// Above every pool, so that the next visit looks at the park.
pub(crate) const LOOK: u16 = u16::MAX;

pub(crate) fn visit(city: &mut City) {
    let visit_of_day = Schedule::PARKS.firing(city.tick) as u8;
    let mut notable = core::mem::take(&mut city.scratch.indices);
    for (index, upkeep) in (0..).zip(&mut city.park_upkeep) {
        let loss = loss_on_visit(upkeep.daily_loss, visit_of_day);
        upkeep.maintenance = upkeep.maintenance.saturating_sub(loss);
        if upkeep.maintenance < upkeep.look_below {
            notable.push(index);
        }
    }
    notable.drain(..).for_each(|index| look_at(city, index));
    city.scratch.indices = notable;
}

/// The rest of a visit: the request, the coverage and the district.
#[inline(never)]
pub(crate) fn look_at(city: &mut City, index: u32) {
    let Some(park) = city.parks.get(index).filter(|park| park.status == Status::Live) else {
        city.park_upkeep[index as usize].look_below = 0;
        return;
    };
    let (tick, id) = (city.tick, city.parks.id(index));

    let priority = priority(city, index);
    if priority > 0 && park.maintained && park.request == Link::NONE {
        requests::open(city, Target::Park(index), priority);
    }

    let coverage = coverage(city, index);
    if core::mem::replace(&mut city.parks[index].coverage, coverage) != coverage {
        city.inbox.post(Event::CoverageChanged { tick, park: id });
    }

    if city.parks[index].district == Link::NONE {
        let district = DistrictId::DEFAULT;
        city.parks[index].district = Link::to(district.index());
        city.inbox.post(Event::DistrictChanged {
            tick,
            thing: id.into(),
            district: Some(district),
        });
    }

    // More happens only once it falls to a lower step, or far enough to ask for work.
    let (park, maintenance) = (&city.parks[index], maintenance(city, index));
    let steps = city.rules.parks.steps().thresholds(type_of(city, index).pool);
    let step_held_to = steps.into_iter().filter(|&least| least <= u32::from(maintenance)).max();
    let may_ask = park.maintained && park.request == Link::NONE;
    let asks_below = if may_ask { i32::from(maintenance) + priority } else { 0 };
    city.park_upkeep[index as usize].look_below =
        (step_held_to.unwrap_or(0) as u16).max(asks_below as u16);
}

#[inline]
pub(crate) fn type_of(city: &City, index: u32) -> &ParkType {
    &city.catalog.park_types[city.parks[index].park_type]
}

#[inline]
pub(crate) fn maintenance(city: &City, index: u32) -> u16 {
    city.park_upkeep[index as usize].maintenance
}

#[inline]
pub(crate) fn priority(city: &City, index: u32) -> i32 {
    city.rules.parks.upkeep().priority(type_of(city, index).pool, maintenance(city, index))
}

#[inline]
pub(crate) fn step(city: &City, index: u32) -> u8 {
    city.rules.parks.steps().step(type_of(city, index).pool, maintenance(city, index))
}

#[inline]
pub(crate) fn entertainment(city: &City, index: u32) -> Modifier {
    modifiers::at(city, city.parks[index].district, StatId::PARK_ENTERTAINMENT)
}

/// The coverage that a park has earned as it is now.
#[inline]
pub(crate) fn coverage(city: &City, index: u32) -> Option<ParkCoverage> {
    let scaled = city.rules.parks.steps().scale(type_of(city, index).coverage?, step(city, index));
    let magnitude = entertainment(city, index).apply(scaled.magnitude());
    Some(ParkCoverage::new(scaled.range(), scaled.capacity(), magnitude))
}

pub(crate) fn recache(city: &mut City, index: u32) {
    let park = &city.parks[index];
    let unmodified = Number::ONE.times_count(city.rules.parks.upkeep().daily_loss(park.renters));
    let loss = modifiers::at(city, park.district, StatId::PARK_DECAY).apply(unmodified);
    let loss = if park.status == Status::Live { loss.round_to_int().max(0) } else { 0 };
    let upkeep = &mut city.park_upkeep[index as usize];
    upkeep.daily_loss = loss.unsigned_abs();
    upkeep.look_below = LOOK;
}

pub(crate) fn recache_all(city: &mut City) {
    for index in 0..city.parks.rows() {
        if city.parks.get(index).is_some() {
            recache(city, index);
        }
    }
}

pub(crate) fn look_at_all(city: &mut City) {
    city.park_upkeep.iter_mut().for_each(|upkeep| upkeep.look_below = LOOK);
}

pub(crate) fn add(city: &mut City, def: ParkDef) -> Result<ParkId, Error> {
    let park_type = city.catalog.park_types.find(def.park_type)?;
    let pool = city.catalog.park_types[park_type].pool.into();
    let maintenance = number::count("maintenance", def.maintenance.unwrap_or(pool), pool)? as u16;
    let node = city.nodes.link(def.node)?;
    let index = city.parks.insert(Park {
        park_type,
        status: def.status,
        renters: def.renters,
        maintained: def.maintained,
        district: city.districts.link(def.district)?,
        node,
        coverage: None,
        request: Link::NONE,
    })?;
    city.park_upkeep.resize(city.parks.rows() as usize, Upkeep::default());
    put_maintenance(city, index, maintenance);
    let id = city.parks.id(index);
    network::move_site(city, id.into(), Link::NONE, node);
    Ok(id)
}

pub(crate) fn set_type(city: &mut City, park: ParkId, park_type: ParkTypeId) -> Result<(), Error> {
    let index = city.parks.find(park)?;
    city.parks[index].park_type = city.catalog.park_types.find(park_type)?;
    repair(city, index, 0);
    Ok(())
}

pub(crate) fn set_renters(city: &mut City, park: ParkId, renters: u32) -> Result<(), Error> {
    city.parks.by_id_mut(park)?.renters = renters;
    recache(city, park.index());
    Ok(())
}

pub(crate) fn set_maintenance(
    city: &mut City,
    park: ParkId,
    maintenance: u32,
) -> Result<(), Error> {
    let index = city.parks.find(park)?;
    let maintenance = number::count("maintenance", maintenance, type_of(city, index).pool.into())?;
    put_maintenance(city, index, maintenance as u16);
    Ok(())
}

/// Adds `points` of maintenance, as far as the pool holds them.
pub(crate) fn repair(city: &mut City, index: u32, points: u32) {
    let filled = points.saturating_add(maintenance(city, index).into());
    put_maintenance(city, index, filled.min(type_of(city, index).pool.into()) as u16);
}

fn put_maintenance(city: &mut City, index: u32, maintenance: u16) {
    city.park_upkeep[index as usize].maintenance = maintenance;
    recache(city, index);
}

pub(crate) fn remove(city: &mut City, index: u32) {
    requests::close_for(city, Target::Park(index));
    network::move_site(city, city.parks.id(index).into(), city.parks[index].node, Link::NONE);
    city.parks.remove(index);
    city.park_upkeep[index as usize] = Upkeep::default();
}
