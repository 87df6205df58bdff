//! Requests for work, from their opening to their closing.

use core::num::NonZeroU32;

use burgh_maintenance::{Claim, crew};

use super::{dispatch, parks, roads};
use crate::api::error::require;
use crate::store::Link;
use crate::{City, Error, Event, Id, Kind, RequestId, RoadId, Status};

/// The index of a park or a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Road(u32),
    Park(u32),
}

impl Target {
    pub(crate) fn find(city: &City, id: Id) -> Result<Self, Error> {
        match id.kind() {
            Some(Kind::Road) => city.roads.find(id).map(Self::Road),
            Some(Kind::Park) => city.parks.find(id).map(Self::Park),
            _ => Err(Error::WrongKind { id, expected: "park or road" }),
        }
    }

    #[inline]
    pub(crate) fn id(self, city: &City) -> Id {
        match self {
            Self::Road(index) => city.roads.id(index).into(),
            Self::Park(index) => city.parks.id(index).into(),
        }
    }

    /// Its kind of work, as an index: 0 for roads and 1 for parks.
    pub(crate) fn service(self) -> usize {
        usize::from(matches!(self, Self::Park(_)))
    }

    pub(crate) fn request(self, city: &City) -> Option<u32> {
        match self {
            Self::Road(index) => city.road_requests[index as usize].get(),
            Self::Park(index) => city.parks[index].request.get(),
        }
    }

    #[inline]
    pub(crate) fn link(self, city: &mut City, request: Link) {
        match self {
            Self::Road(index) => {
                city.road_requests[index as usize] = request;
                roads::recache_watch(city, index);
            }
            Self::Park(index) => {
                city.parks[index].request = request;
                city.park_upkeep[index as usize].look_below = parks::LOOK;
            }
        }
    }

    pub(crate) fn priority(self, city: &City) -> i32 {
        match self {
            Self::Road(index) => roads::priority(city, index),
            Self::Park(index) => parks::priority(city, index),
        }
    }

    /// A priority of this target on the scale that parks and roads share.
    #[inline]
    pub(crate) fn urgency(self, city: &City, priority: i32) -> u8 {
        match self {
            Self::Road(_) => priority.clamp(0, 100) as u8,
            Self::Park(index) => {
                crew::park_urgency(priority, parks::type_of(city, index).pool).min(100) as u8
            }
        }
    }

    /// The open request whose claim covers it.
    pub(crate) fn claimant(self, city: &City) -> Option<u32> {
        match self {
            Self::Road(index) => claimant(city, index),
            Self::Park(_) => None,
        }
    }
}

/// Who has a request in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    /// Nobody: it is in the queue.
    Queue,
    /// Nobody: it has backed off until this tick.
    BackedOff {
        until: u64,
        /// Its island, if all the crews there were out: it comes back early when one is ready.
        busy_island: Option<NonZeroU32>,
    },
    Crew(u32),
    Host,
}

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) target: Target,
    pub(crate) priority: i32,
    pub(crate) opened: u64,
    pub(crate) dispatch_index: u32,
    pub(crate) group: u8,
    pub(crate) hand: Hand,
    /// With `urgency`, its rank. Both start anew when a crew leaves the work half done, so that
    /// one endless job cannot hold the head of the queue.
    pub(crate) waiting_since: u64,
    pub(crate) urgency: u8,
    /// The tries in a row that found no crew.
    pub(crate) failures: u8,
    pub(crate) unreachable: bool,
}

impl Request {
    pub(crate) fn is_free(&self) -> bool {
        matches!(self.hand, Hand::Queue | Hand::BackedOff { .. })
    }

    pub(crate) fn rank(&self, city: &City) -> i64 {
        crew::rank(self.waiting_since, self.urgency.into(), city.rules.crews.priority_per_day)
    }
}

#[inline]
pub(crate) fn claimant(city: &City, road: u32) -> Option<u32> {
    let claim = city.roads[road].claim?;
    let request = city.requests.find(claim.request()).ok();
    request.filter(|_| claim.holds(request.map(|request| city.requests[request].dispatch_index)))
}

#[inline]
pub(crate) fn open(city: &mut City, target: Target, priority: i32) {
    let tick = city.tick;
    let index = city.requests.insert_with_room(Request {
        target,
        priority,
        opened: tick,
        dispatch_index: 0,
        group: burgh_maintenance::group(city.counters.requests_opened),
        hand: Hand::Queue,
        waiting_since: tick,
        urgency: target.urgency(city, priority),
        failures: 0,
        unreachable: false,
    });
    city.counters.requests_opened = city.counters.requests_opened.wrapping_add(1);
    target.link(city, Link::to(index));
    dispatch::enter(city, index);
    let (request, target) = (city.requests.id(index), target.id(city));
    city.inbox.post(Event::RequestOpened { tick, request, target, priority });
}

/// Takes a request from whoever has it. A crew notices when its leg ends.
fn take_away(city: &mut City, index: u32) {
    dispatch::leave(city, index);
    if let Hand::Crew(crew) = city.requests[index].hand {
        city.crews[crew].request = Link::NONE;
        city.crews[crew].route.clear();
    }
}

pub(crate) fn put(city: &mut City, index: u32, hand: Hand) {
    take_away(city, index);
    city.requests[index].hand = hand;
    dispatch::enter(city, index);
    if let Hand::Crew(crew) = hand {
        city.crews[crew].request = Link::to(index);
    }
}

/// A new dispatch: the request changes hands, and its claims lapse.
pub(crate) fn hand_over(city: &mut City, index: u32, hand: Hand) {
    let request = &mut city.requests[index];
    request.dispatch_index = request.dispatch_index.wrapping_add(1);
    request.failures = 0;
    request.unreachable = false;
    put(city, index, hand);
}

pub(crate) fn close_for(city: &mut City, target: Target) {
    let Some(index) = target.request(city) else { return };
    let (tick, id) = (city.tick, city.requests.id(index));
    take_away(city, index);
    target.link(city, Link::NONE);
    let request = city.requests.remove(index);
    let counters = &mut city.counters;
    counters.requests_closed = counters.requests_closed.wrapping_add(1);
    counters.ticks_waited = counters.ticks_waited.saturating_add(tick - request.opened);
    let target = target.id(city);
    city.inbox.post(Event::RequestClosed { tick, request: id, target });
}

pub(crate) fn close(city: &mut City, request: RequestId) -> Result<(), Error> {
    close_for(city, city.requests.by_id(request)?.target);
    Ok(())
}

pub(crate) fn dispatch(city: &mut City, request: RequestId) -> Result<(), Error> {
    hand_over(city, city.requests.find(request)?, Hand::Host);
    Ok(())
}

pub(crate) fn release(city: &mut City, request: RequestId) -> Result<(), Error> {
    hand_over(city, city.requests.find(request)?, Hand::Queue);
    Ok(())
}

pub(crate) fn claim(city: &mut City, request: RequestId, road: RoadId) -> Result<(), Error> {
    let (request, index) = (city.requests.find(request)?, city.roads.find(road)?);
    require(city.roads[index].status != Status::Preview, "a preview cannot be claimed")?;
    if let Some(other) = claimant(city, index).filter(|&other| other != request) {
        return Err(Error::Claimed { road, by: city.requests.id(other) });
    }
    put_claim(city, request, index);
    Ok(())
}

pub(crate) fn put_claim(city: &mut City, request: u32, road: u32) {
    let claim = Claim::new(city.requests.id(request), city.requests[request].dispatch_index);
    city.roads[road].claim = Some(claim);
}
