//! Roads: their wear, and when they ask for work.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::Range;

use burgh_frame::Schedule;
use burgh_maintenance::Claim;
use burgh_wear::Ends;

use super::network::{self, Place};
use super::requests::{self, Target};
use super::{lanes, modifiers};
use crate::api::error::at_most;
use crate::number::{self, Number, Wear};
use crate::simd::prefetch;
use crate::store::{Lane, Lanes, Link};
use crate::{City, Error, RequestId, RoadDef, RoadId, StatId, Status, limits, simd};

#[derive(Clone, Copy)]
pub(crate) struct Road {
    pub(crate) status: Status,
    pub(crate) native: bool,
    pub(crate) maintained: bool,
    pub(crate) slice: u8,
    pub(crate) district: Link,
    pub(crate) place: Option<Place>,
    /// It may have lapsed: see `requests::claimant`.
    pub(crate) claim: Option<Claim<RequestId>>,
    /// Where its lanes lie in its slice's columns.
    pub(crate) first_lane: u32,
    pub(crate) lane_count: u8,
}

impl Road {
    #[inline]
    pub(crate) fn rows(&self) -> Range<usize> {
        self.first_lane as usize..self.first_lane as usize + usize::from(self.lane_count)
    }

    #[inline]
    pub(crate) fn lanes<'a>(&self, city: &'a City) -> &'a Lanes {
        &city.lanes[usize::from(self.slice)]
    }

    /// Whether it asks for work when it needs some.
    #[inline]
    pub(crate) fn asks(&self) -> bool {
        self.maintained && !self.native && self.status != Status::Preview
    }

    /// Whether time and traffic touch this lane of it.
    #[inline]
    pub(crate) fn wears(&self, lane: &Lane) -> bool {
        self.status != Status::Preview && lane.status != Status::Preview
    }
}

pub(crate) fn visit(city: &mut City) {
    let slice = usize::from(Schedule::ROAD_WEAR.slice(city.tick));
    if core::mem::take(&mut city.lanes[slice].steps_stale) {
        recache_steps_of_slice(city, slice);
    }

    let mut needy = core::mem::take(&mut city.scratch.indices);
    let alarm = burgh_wear::alarm_wear(city.rules.roads.threshold as u8);
    let Lanes { wear, steps, watched, roads, .. } = &mut city.lanes[slice];
    simd::widest(
        #[inline(always)]
        || burgh_wear::wear_lanes(wear, steps, watched, alarm, |row| needy.push(row as u32)),
    );

    // These roads lie far apart. Loops that only read them let the processor fetch many at once.
    for row_then_road in &mut needy {
        *row_then_road = roads[*row_then_road as usize].get().unwrap_or_default();
    }
    needy.dedup();
    for &index in &needy {
        black_box((
            city.roads[index].status,
            city.roads.generation(index),
            city.road_requests[index as usize],
        ));
    }

    needy.sort_unstable();
    for index in needy.drain(..) {
        if requests::claimant(city, index).is_none() {
            requests::open(city, Target::Road(index), watched_priority(city, index));
        }
    }
    city.scratch.indices = needy;
}

#[inline]
pub(crate) fn prefetch_lanes(city: &City, index: u32) {
    let road = &city.roads[index];
    let Lanes { wear, details, .. } = road.lanes(city);
    if let (Some(wear), [first, .., last]) = (wear.get(road.rows().start), &details[road.rows()]) {
        prefetch(wear);
        prefetch(first);
        prefetch(last);
    }
}

/// A road's wear at its start and its end.
#[inline]
pub(crate) fn wear(city: &City, index: u32) -> (Wear, Wear) {
    let road = &city.roads[index];
    burgh_wear::road_wear(
        road.lanes(city).rows(road.rows()).map(|(lane, wear)| (wear, lane.ends())),
    )
}

#[inline]
pub(crate) fn priority(city: &City, index: u32) -> i32 {
    burgh_wear::priority(wear(city, index), city.rules.roads.threshold as u8)
}

/// The same for a road that may ask, from the columns that a visit has just read.
#[inline]
fn watched_priority(city: &City, index: u32) -> i32 {
    let road = &city.roads[index];
    let Lanes { wear, watched, .. } = road.lanes(city);
    let lanes = wear[road.rows()].iter().zip(&watched[road.rows()]);
    let wear =
        burgh_wear::road_wear(lanes.map(|(&wear, &counts)| (wear, Ends::new(counts, counts))));
    burgh_wear::priority(wear, city.rules.roads.threshold as u8)
}

pub(crate) fn speed_factor(city: &City, index: u32) -> Number {
    let (start, end) = wear(city, index);
    let wear = (number::from_wear(start), number::from_wear(end));
    burgh_wear::speed_factor(wear, city.rules.roads.slowdown)
}

/// What a visit adds to one of a road's lanes.
#[inline]
pub(crate) fn step(city: &City, road: &Road, lane: &Lane) -> Wear {
    if !road.wears(lane) {
        Wear::ZERO
    } else if road.native {
        burgh_wear::native_step()
    } else {
        let time_factor = city.catalog.lane_types[lane.lane_type.into()].time_factor;
        let wear_rate = modifiers::at(city, road.district, StatId::WEAR_RATE);
        number::to_wear(burgh_wear::step(wear_rate.apply(time_factor)))
    }
}

pub(crate) fn recache(city: &mut City, index: u32) {
    let road = city.roads[index];
    for row in road.rows() {
        let step = step(city, &road, &road.lanes(city).details[row]);
        city.lanes[usize::from(road.slice)].steps[row] = step;
    }
    recache_watch(city, index);
}

#[inline]
pub(crate) fn recache_watch(city: &mut City, index: u32) {
    let road = &city.roads[index];
    let Lanes { watched, details, .. } = &mut city.lanes[usize::from(road.slice)];
    if !road.asks() || city.road_requests[index as usize] != Link::NONE {
        return watched[road.rows()].fill(false);
    }
    for (watched, lane) in watched[road.rows()].iter_mut().zip(&details[road.rows()]) {
        *watched = lane.ends().any();
    }
}

fn recache_steps_of_slice(city: &mut City, slice: usize) {
    for row in 0..city.lanes[slice].steps.len() {
        if let Some(road) = city.lanes[slice].roads[row].get() {
            city.lanes[slice].steps[row] =
                step(city, &city.roads[road], &city.lanes[slice].details[row]);
        }
    }
}

pub(crate) fn add(city: &mut City, def: RoadDef) -> Result<RoadId, Error> {
    at_most("lanes in one road", def.lanes.len(), limits::LANES_PER_ROAD)?;
    let lanes = def.lanes.iter().map(|lane| lanes::check(city, lane));
    let lanes = lanes.collect::<Result<Vec<_>, _>>()?;
    let district = city.districts.link(def.district)?;
    let place = network::check_street(city, def.street, None)?;
    city.roads.room_for(1)?;

    let index = city.roads.insert_with_room(Road {
        status: def.status,
        native: def.native,
        maintained: def.maintained,
        slice: city.road_slices.join(),
        district,
        place: None,
        claim: None,
        first_lane: 0,
        lane_count: 0,
    });
    city.road_requests.resize(city.roads.rows() as usize, Link::NONE);
    lanes::replace(city, index, &lanes);
    network::place_road(city, index, place);
    Ok(city.roads.id(index))
}

pub(crate) fn set_native(city: &mut City, road: RoadId, native: bool) -> Result<(), Error> {
    city.roads.by_id_mut(road)?.native = native;
    recache(city, road.index());
    Ok(())
}

pub(crate) fn remove(city: &mut City, index: u32) {
    requests::close_for(city, Target::Road(index));
    network::place_road(city, index, None);
    lanes::replace(city, index, &[]);
    let road = city.roads.remove(index);
    city.road_slices.leave(road.slice);
}
