//! Crews on the move. A trip is a chain of *legs*; a crew costs no time until its leg ends.

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_maintenance::crew::ticks_for;
use burgh_num::Scalar;

use super::junctions::Way;
use super::requests::{self, Hand, Target};
use super::{depots, dispatch, jobs, look_ahead, roads};
use crate::number::{self, Number, Point};
use crate::store::Link;
use crate::{City, Id, RequestId};

#[derive(Clone)]
pub(crate) struct Crew {
    /// None for a spare crew.
    pub(crate) depot: Link,
    /// None unless it is out.
    pub(crate) leg: Option<Leg>,
    /// The work that it can still do; set anew when it is sent.
    pub(crate) load: Number,
    /// The nodes still to pass on the way to its request, the next one last.
    pub(crate) route: Vec<u32>,
    /// The nodes by which it came, up to the end of its leg: its way home, with no search.
    pub(crate) trail: Vec<u32>,
    /// A request in another crew's hand, whose target it is on its way to work on too.
    pub(crate) helps: Option<RequestId>,
    /// Cache: the request that is in its hand.
    pub(crate) request: Link,
}

impl Crew {
    pub(crate) fn spare() -> Self {
        let (route, trail, helps) = Default::default();
        Self {
            depot: Link::NONE,
            leg: None,
            load: Number::ZERO,
            route,
            trail,
            helps,
            request: Link::NONE,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) task: Task,
    pub(crate) origin: Point,
    pub(crate) to: u32,
    /// None where it stands still or goes across country.
    pub(crate) road: Link,
    pub(crate) began: u64,
    pub(crate) ends: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Task {
    Drive,
    Repair(Repair),
    Refill,
}

#[derive(Clone, Copy)]
pub(crate) struct Repair {
    /// It may be gone by the time that the leg ends.
    pub(crate) target: Id,
    pub(crate) work: Number,
    /// The work is all that the target needed when it began.
    pub(crate) finishes: bool,
}

const PAYDAYS: u32 = 16;
/// How far back along its trail a crew looks for a loop to cut out.
const TRAIL_MEMORY: usize = 32;

pub(crate) fn run(city: &mut City) {
    let firings_per_payday = u64::from(Schedule::CREWS.firings_per_day() / PAYDAYS);
    if Schedule::CREWS.firing(city.tick).is_multiple_of(firings_per_payday) {
        depots::pay_wages(city, PAYDAYS);
    }
    look_ahead::for_arrivals(city);
    while let Some(crew) = city.arrivals.due(city.tick) {
        arrive(city, crew);
    }
    dispatch::run(city);
}

fn arrive(city: &mut City, crew: u32) {
    match city.crews[crew].leg {
        Some(Leg { task: Task::Drive, to, .. }) => set_out(city, crew, to, 1),
        Some(Leg { task: Task::Repair(repair), to, .. }) => {
            jobs::finish(city, crew, repair);
            if !repair.finishes && city.crews[crew].request == Link::NONE {
                // So that it goes home. Otherwise it would take the same job again, whatever its rank.
                city.crews[crew].load = Number::ZERO;
            }
            set_out(city, crew, to, city.rules.crews.nearby_nodes);
        }
        Some(Leg { task: Task::Refill, .. }) | None => stand_down(city, crew),
    }
}

/// Starts a crew's next leg from `node`. With no request, it first looks over `look` nodes for one.
pub(crate) fn set_out(city: &mut City, crew: u32, node: u32, look: u32) {
    let Crew { depot, load, request, .. } = city.crews[crew];
    let Some(depot) = depot.get() else { return };
    if go_on_helping(city, crew, node) {
        return;
    }
    let may_work = load > Number::ZERO && !city.depots[depot].has_too_many();
    if request == Link::NONE && may_work && look > 0 {
        jobs::take_nearby(city, crew, node, look, i64::MAX);
    }
    if let Some(request) = city.crews[crew].request.get() {
        if go_on_with(city, crew, node, request) {
            return;
        }
        // The way was cut, or the target has moved.
        requests::hand_over(city, request, Hand::Queue);
    }

    let origin = city.nodes[node].point;
    if city.depots[depot].node == Link::to(node) {
        city.crews[crew].trail.clear();
        begin(city, crew, Task::Refill, origin, node, Link::NONE, city.rules.crews.refill_ticks);
    } else if let Some(way) =
        city.crews[crew].trail.last().and_then(|&back| city.junctions[node as usize].way_to(back))
    {
        drive(city, crew, node, way, (Task::Drive, 0));
    } else {
        go_across_country(city, crew, origin);
    }
}

fn go_on_helping(city: &mut City, crew: u32, node: u32) -> bool {
    let Some(helped) = city.crews[crew].helps else { return false };
    let is_there = city.crews[crew].route.is_empty();
    let goes_on = city.requests.find(helped).is_ok_and(|request| {
        city.requests[request].hand != Hand::Host && go_on_with(city, crew, node, request)
    });
    if is_there || !goes_on {
        give_back_request(city, crew);
    }
    goes_on
}

/// Starts the next leg towards a request, or the work on it; false if that cannot be done.
fn go_on_with(city: &mut City, crew: u32, node: u32, request: u32) -> bool {
    let repair = |city: &City, target| {
        let (repair, ticks) = jobs::plan(city, crew, target);
        (Task::Repair(repair), ticks)
    };
    if let Some(next) = city.crews[crew].route.pop() {
        let Some(way) = city.junctions[node as usize].way_to(next) else { return false };
        let road = Target::Road(way.road);
        let is_its_work = city.crews[crew].helps.is_none()
            && road.claimant(city) == Some(request)
            && road.request(city).is_none_or(|own| city.requests[own].hand != Hand::Host);
        let task = if is_its_work { repair(city, road) } else { (Task::Drive, 0) };
        drive(city, crew, node, way, task);
        return true;
    }

    let target = city.requests[request].target;
    if !jobs::doors(city, target).is_some_and(|doors| doors.contains(&node)) {
        return false;
    }
    let (task, ticks) = repair(city, target);

    // A road that can be passed is repaired from end to end; anything else, from its door.
    let way =
        city.junctions[node as usize].open_ways().find(|way| target == Target::Road(way.road));
    match way {
        Some(way) => drive(city, crew, node, way, (task, ticks)),
        None => begin(city, crew, task, city.nodes[node].point, node, Link::NONE, ticks),
    }
    true
}

/// Charges a crew's depot for a drive, and returns its ticks.
fn travel(city: &mut City, crew: u32, centimetres: u32, speed_factor: Number) -> u32 {
    let kilometres = number::metres(centimetres).over_count(1000);
    depots::charge(city, city.crews[crew].depot, kilometres.times(city.rules.crews.cost_per_km));
    ticks_for(kilometres, city.rules.crews.speed.times(speed_factor))
}

fn drive(city: &mut City, crew: u32, from: u32, way: Way, (task, work_ticks): (Task, u32)) {
    let trail = &mut city.crews[crew].trail;
    match trail.iter().rev().take(TRAIL_MEMORY).position(|&node| node == way.to) {
        Some(back) => trail.truncate(trail.len() - 1 - back),
        None => trail.push(from),
    }
    let ticks = travel(city, crew, way.length, roads::speed_factor(city, way.road));
    let origin = city.nodes[from].point;
    begin(city, crew, task, origin, way.to, Link::to(way.road), ticks.saturating_add(work_ticks));
}

/// Sends a crew with no way home straight there, at half speed.
fn go_across_country(city: &mut City, crew: u32, origin: Point) {
    let home = city.crews[crew].depot.get().and_then(|depot| city.depots[depot].node.get());
    let Some(home) = home else { return stand_down(city, crew) };
    city.crews[crew].trail.clear();
    let distance = burgh_num::distance(origin, city.nodes[home].point);
    let ticks = travel(city, crew, distance, Number::ratio(1, 2));
    begin(city, crew, Task::Drive, origin, home, Link::NONE, ticks);
}

fn begin(city: &mut City, crew: u32, task: Task, origin: Point, to: u32, road: Link, ticks: u32) {
    // Ending on a firing, it never stands still between two legs.
    let ends = Schedule::CREWS.next(city.tick + u64::from(ticks.max(1)));
    city.crews[crew].leg = Some(Leg { task, origin, to, road, began: city.tick, ends });
    city.arrivals.set(crew, ends.cast_signed());
}

/// Where a crew on this leg is now.
pub(crate) fn position(city: &City, leg: &Leg) -> Point {
    let whole = (leg.ends - leg.began).max(1);
    let done =
        Number::ONE.times_count(((city.tick - leg.began).min(whole) * 65_536 / whole) as u32);
    let to = city.nodes[leg.to].point;
    [0, 1].map(|axis| {
        let [from, to] = [leg.origin[axis], to[axis]].map(Number::from_int);
        Scalar::lerp(from, to, done.over_count(65_536)).round_to_int()
    })
}

fn give_back_request(city: &mut City, crew: u32) {
    city.crews[crew].helps = None;
    city.crews[crew].route.clear();
    if let Some(request) = city.crews[crew].request.get() {
        requests::hand_over(city, request, Hand::Queue);
    }
}

/// Calls home the crews whose road or node is going away. Their requests wait again.
pub(crate) fn recall_where(city: &mut City, is_cut: impl Fn(&Leg) -> bool) {
    let mut from = 0;
    while let Some(crew) = city.crews.next(from, |crew| crew.leg.as_ref().is_some_and(&is_cut))
        && let Some(leg) = city.crews[crew].leg
    {
        give_back_request(city, crew);
        go_across_country(city, crew, position(city, &leg));
        from = crew + 1;
    }
}

/// Ends a crew's trip wherever it is. Its request waits again.
pub(crate) fn end_trip(city: &mut City, crew: u32) {
    give_back_request(city, crew);
    city.arrivals.remove(crew);
    let crew = &mut city.crews[crew];
    (crew.leg, crew.load) = (None, Number::ZERO);
    crew.trail.clear();
}

fn stand_down(city: &mut City, crew: u32) {
    end_trip(city, crew);
    depots::take_in(city, crew);
}

pub(crate) fn stand_down_all(city: &mut City) {
    while let Some((_, crew)) = city.arrivals.first() {
        stand_down(city, crew);
    }
}
