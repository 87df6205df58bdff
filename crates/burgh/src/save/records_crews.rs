//! The records of depots, crews and requests, and of the searches under way.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::diff::Compare;
use super::record::{Real, fields, link, present, single, table};
use super::records_catalog::CoverageV1;
use super::records_things::point;
use crate::api::error::require;
use crate::number::{self, Tally};
use crate::store::Link;
use crate::systems::coverage::{Spread, Turn};
use crate::systems::crews::{Crew, Leg, Repair, Task};
use crate::systems::depots::{Depot, Terms};
use crate::systems::dispatch::{Dispatch, Phase};
use crate::systems::islands::Islands;
use crate::systems::network;
use crate::systems::requests::{Hand, Request, Target};
use crate::systems::search::{NO_LIMIT, Reached, Search};
use crate::{City, Error, Id, Status, limits};

fields!(DepotV1 {
    status: Status,
    crews: u32,
    efficiency: Real,
    node: Option<u32>,
    serves_roads: bool,
    serves_parks: bool,
    cost: u64,
});
table!(DepotV1: Depot in Depots at depots, after DepotV1::after);

impl DepotV1 {
    fn of(_: &City, _: u32, depot: &Depot) -> Self {
        let Depot { terms, node, serves, cost: Tally(cost), roster: _, idle: _ } = *depot;
        let (Terms { status, crews, efficiency }, [serves_roads, serves_parks]) = (terms, serves);
        let (efficiency, node) = (Real::of(efficiency), node.get());
        Self { status, crews, efficiency, node, serves_roads, serves_parks, cost }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<Depot, Error> {
        let crews = number::count("crews", self.crews, limits::CREWS_PER_DEPOT)?;
        Ok(Depot {
            terms: Terms { status: self.status, crews, efficiency: self.efficiency.get() },
            node: link(&city.nodes, self.node)?,
            serves: [self.serves_roads, self.serves_parks],
            cost: Tally(self.cost),
            roster: 0,
            idle: Vec::new(),
        })
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        if record.is_some() {
            network::move_site(city, city.depots.id(row).into(), Link::NONE, city.depots[row].node);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum TaskV1 {
    Drive,
    Repair { target: Id, work: Real, finishes: bool },
    Refill,
}

impl Compare for TaskV1 {}

fields!(LegV1 { task: TaskV1, x: i32, y: i32, to: u32, road: Option<u32>, began: u64, ends: u64 });

impl LegV1 {
    fn of(Leg { task, origin: [x, y], to, road, began, ends }: Leg) -> Self {
        let task = match task {
            Task::Drive => TaskV1::Drive,
            Task::Repair(Repair { target, work, finishes }) => {
                TaskV1::Repair { target, work: Real::of(work), finishes }
            }
            Task::Refill => TaskV1::Refill,
        };
        Self { task, x, y, to, road: road.get(), began, ends }
    }

    fn get(&self, city: &City) -> Result<Leg, Error> {
        let Self { task, x, y, to, road, began, ends } = *self;
        let in_time = began <= city.tick && (began..began + (1 << 33)).contains(&ends);
        require(in_time, "its leg begins or ends at an impossible time")?;
        let mut ways = city.junctions[present(&city.nodes, to)? as usize].open_ways();
        let on_a_way = road.is_none_or(|road| ways.any(|way| way.road == road));
        require(on_a_way, "its road does not lead where it is going")?;
        let task = match task {
            TaskV1::Drive => Task::Drive,
            TaskV1::Repair { target, work, finishes } => {
                Task::Repair(Repair { target, work: work.get(), finishes })
            }
            TaskV1::Refill => Task::Refill,
        };
        Ok(Leg { task, origin: point(x, y)?, to, road: link(&city.roads, road)?, began, ends })
    }
}

fields!(CrewV1 { depot: Option<u32>, load: Real, leg: Option<LegV1>, route: Vec<u32>, trail: Vec<u32>, helps: Option<Id> });
table!(CrewV1: Crew in Crews at crews);

impl CrewV1 {
    fn of(_: &City, _: u32, crew: &Crew) -> Self {
        let Crew { depot, leg, load, ref route, ref trail, helps, request: _ } = *crew;
        let (route, trail, helps) = (route.clone(), trail.clone(), helps.map(Id::from));
        Self {
            depot: depot.get(),
            load: Real::of(load),
            leg: leg.map(LegV1::of),
            route,
            trail,
            helps,
        }
    }

    fn to_thing(&self, city: &mut City, row: u32) -> Result<Crew, Error> {
        let depot = link(&city.depots, self.depot)?;
        let leg = self.leg.as_ref().map(|leg| leg.get(city)).transpose()?;
        match (depot.get(), leg) {
            (None, None) => city.spare_crews.push(row),
            (Some(depot), None) => city.depots[depot].idle.push(row),
            (Some(_), Some(leg)) if city.rules.crews.enabled => {
                city.arrivals.set(row, leg.ends.cast_signed());
            }
            (_, Some(_)) => require(false, "it is out, with no depot or with crews off")?,
        }
        if let Some(depot) = depot.get() {
            city.depots[depot].roster += 1;
        }
        let (route, trail) = (self.route.clone(), self.trail.clone());
        let helps = self.helps.map(Id::try_into).transpose()?;
        Ok(Crew { depot, leg, load: self.load.get(), route, trail, helps, request: Link::NONE })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum HandV1 {
    Queue,
    BackedOff { until: u64, busy_island: u32 },
    Crew(u32),
    Host,
}

impl Compare for HandV1 {}

fields!(RequestV1 {
    target: Id,
    priority: i32,
    opened: u64,
    dispatch_index: u32,
    group: u8,
    hand: HandV1,
    waiting_since: u64,
    urgency: u8,
    failures: u8,
    unreachable: bool,
});
table!(RequestV1: Request in Requests at requests);

impl RequestV1 {
    #[rustfmt::skip]
    fn of(city: &City, _: u32, request: &Request) -> Self {
        let Request {
            target, priority, opened, dispatch_index, group, hand, waiting_since, urgency, failures,
            unreachable,
        } = *request;
        let hand = match hand {
            Hand::Queue => HandV1::Queue,
            Hand::BackedOff { until, busy_island } => {
                HandV1::BackedOff { until, busy_island: busy_island.map_or(0, NonZeroU32::get) }
            }
            Hand::Crew(crew) => HandV1::Crew(crew),
            Hand::Host => HandV1::Host,
        };
        Self {
            target: target.id(city), priority, opened, dispatch_index, group, hand, waiting_since,
            urgency, failures, unreachable,
        }
    }

    fn to_thing(&self, city: &mut City, row: u32) -> Result<Request, Error> {
        let target = Target::find(city, self.target)?;
        require(target.request(city).is_none(), "its target has another request")?;
        target.link(city, Link::to(row));
        require(self.opened.max(self.waiting_since) <= city.tick, "it was opened in the future")?;
        number::count("group", self.group.into(), burgh_maintenance::GROUPS - 1)?;
        let hand = match self.hand {
            HandV1::Queue => Hand::Queue,
            HandV1::BackedOff { until, busy_island } => {
                require(until <= city.tick + crate::TICKS_PER_DAY, "it backs off for too long")?;
                Hand::BackedOff { until, busy_island: NonZeroU32::new(busy_island) }
            }
            HandV1::Crew(index) => {
                let index = present(&city.crews, index)?;
                let crew = &mut city.crews[index];
                let is_free = crew.request == Link::NONE && crew.helps.is_none();
                require(crew.leg.is_some() && is_free, "its crew is not free")?;
                crew.request = Link::to(row);
                Hand::Crew(index)
            }
            HandV1::Host => Hand::Host,
        };
        Ok(Request {
            target,
            priority: self.priority,
            opened: self.opened,
            dispatch_index: self.dispatch_index,
            group: self.group,
            hand,
            waiting_since: self.waiting_since,
            urgency: self.urgency,
            failures: self.failures,
            unreachable: self.unreachable,
        })
    }
}

fields!(ReachedV1 { node: u32, distance: u32, from: u32 });
fields!(SearchV1 { settled: Vec<ReachedV1>, frontier: Vec<ReachedV1> });

impl SearchV1 {
    /// Empty for a search that is not `under_way`: what is left of the last one means nothing.
    fn of(search: &Search, under_way: bool) -> Self {
        let record = |Reached { node, distance, from }| ReachedV1 { node, distance, from };
        let settled = search.settled.iter().filter(|_| under_way).map(|&node| search.reached(node));
        let frontier = if under_way { search.frontier() } else { Vec::new() };
        Self {
            settled: settled.map(record).collect(),
            frontier: frontier.into_iter().map(record).collect(),
        }
    }

    fn get(&self, City { nodes, junctions, .. }: &City) -> Result<Search, Error> {
        let mut search = Search::default();
        search.begin(junctions, []);
        let settled = self.settled.iter().map(|reached| (reached, true));
        let frontier = self.frontier.iter().map(|reached| (reached, false));
        for (&ReachedV1 { node, distance, from }, is_settled) in settled.chain(frontier) {
            let was_removed = is_settled && distance == NO_LIMIT && node < nodes.rows();
            let is_there = nodes.get(node).is_some() && distance != NO_LIMIT;
            let is_new = (was_removed || is_there) && !search.has_settled(node);
            require(is_new && (from == node || search.has_settled(from)), "its search is broken")?;
            let step = if is_settled { Search::settle } else { Search::reach };
            step(&mut search, Reached { node, distance, from });
        }
        Ok(search)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum PhaseV1 {
    Idle,
    Searching { request: u32, spoiled: bool },
    Charting(u32),
}

impl Compare for PhaseV1 {}

fields!(DispatchV1 {
    phase: PhaseV1,
    dispatch_search: SearchV1,
    last_island: u32,
    void_islands: u32
});
single!(DispatchV1: "dispatch" in Searches);

impl DispatchV1 {
    fn of(city: &City) -> Self {
        let Dispatch { phase, ref search, ref islands, queues: _, backed_off: _, held: _ } =
            city.dispatch;
        let Islands { last: last_island, void: void_islands, labels: _ } = *islands;
        let dispatch_search = SearchV1::of(search, phase != Phase::Idle);
        let phase = match phase {
            Phase::Idle => PhaseV1::Idle,
            Phase::Searching { request, spoiled } => PhaseV1::Searching { request, spoiled },
            Phase::Charting(done) => PhaseV1::Charting(done),
        };
        Self { phase, dispatch_search, last_island, void_islands }
    }

    fn put_in(self, city: &mut City) -> Result<(), Error> {
        city.dispatch.search = self.dispatch_search.get(city)?;
        let dispatch = &mut city.dispatch;
        (dispatch.islands.last, dispatch.islands.void) = (self.last_island, self.void_islands);
        dispatch.phase = match self.phase {
            PhaseV1::Idle => Phase::Idle,
            PhaseV1::Searching { request, spoiled } => {
                let is_queued =
                    city.requests[present(&city.requests, request)?].hand == Hand::Queue;
                require(is_queued, "it searches for a request that is not in the queue")?;
                Phase::Searching { request, spoiled }
            }
            PhaseV1::Charting(done) => {
                number::count("charted", done, dispatch.search.settled.len() as u32)
                    .map(Phase::Charting)?
            }
        };
        Ok(())
    }
}

fields!(TurnV1 { coverage: CoverageV1, people: u32, credited: Option<u32> });
fields!(SpreadV1 { next_park: Option<u32>, turn: Option<TurnV1>, coverage_search: SearchV1 });
single!(SpreadV1: "coverage" in Searches);

impl SpreadV1 {
    fn of(city: &City) -> Self {
        let Spread { next_park, turn, ref search, in_force: _, next: _ } = city.spread;
        let coverage_search = SearchV1::of(search, turn.is_some());
        let turn = turn.map(|Turn { coverage, people, credited }| TurnV1 {
            coverage: CoverageV1::of(coverage),
            people,
            credited,
        });
        Self { next_park, turn, coverage_search }
    }

    fn put_in(self, city: &mut City) -> Result<(), Error> {
        city.spread.search = self.coverage_search.get(city)?;
        let spread = &mut city.spread;
        spread.next_park = self.next_park;
        if let Some(TurnV1 { coverage, people, credited }) = self.turn {
            number::count("credited", credited.unwrap_or(0), spread.search.settled.len() as u32)?;
            spread.turn = Some(Turn { coverage: coverage.get(), people, credited });
        }
        Ok(())
    }
}

/// Checks that depots, crews and requests fit together.
pub(super) fn complete(city: &mut City) -> Result<(), Error> {
    number::count("crews", city.crews.len(), limits::CREWS)?;
    city.spare_crews.reverse();
    for depot in city.depots.values_mut() {
        depot.idle.reverse();
        let is_short = depot.roster < depot.terms.fleet();
        let keeps_surplus = depot.has_too_many() && !depot.idle.is_empty();
        require(!is_short && !keeps_surplus, "a depot's crews do not match its fleet")?;
    }
    let goes_astray = |crew: &Crew| {
        (crew.request == Link::NONE && crew.helps.is_none() && !crew.route.is_empty())
            || (crew.leg.is_none() && (crew.helps.is_some() || !crew.trail.is_empty()))
    };
    require(!city.crews.values().any(goes_astray), "a crew has a way and nowhere to go")
}
