//! The records of depots, crews and requests.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::table::{point, table};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::{Number, Tally};
use crate::api::part::Part;
use crate::api::words::Status;
use crate::city::City;
use crate::policy::catalog::{PARKS_TRADE, ROADS_TRADE};
use crate::store::*;
use crate::upkeep::state::{Assignee, Crew, Depot, Job, Leg, Repair, Request, Task, Terms};

fields!(DepotV1 {
    status: Status,
    crews: u32,
    efficiency: Real,
    node: Option<Row<NodeId>>,
    serves_roads: bool,
    serves_parks: bool,
    cost: Tally,
});
table!(DEPOTS: DepotV1, Depot in Depots at upkeep.depots);

impl DepotV1 {
    fn of(_: &City, _: Row<DepotId>, depot: &Depot) -> Self {
        let Depot { terms: Terms { status, crews, efficiency }, node, cost, .. } = *depot;
        let [serves_roads, serves_parks] =
            [ROADS_TRADE, PARKS_TRADE].map(|trade| depot.trades.contains(&trade));
        Self {
            status,
            crews,
            efficiency: Real::of(efficiency),
            node,
            serves_roads,
            serves_parks,
            cost,
        }
    }

    fn to_thing(&self, _: &mut City, _: DepotId) -> Result<Depot, Error> {
        let Self { status, crews, efficiency, node, cost, .. } = *self;
        let mut depot = Depot {
            terms: Terms { status, crews, efficiency: efficiency.get() },
            node,
            cost,
            ..Depot::default()
        };
        depot.serve_built_in(self.serves_roads, self.serves_parks);
        Ok(depot)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum TaskV1 {
    #[default]
    Drive,
    Repair {
        target: Id,
        work: Real,
        finishes: bool,
    },
    Refill,
}

impl Plain for TaskV1 {}

fields!(LegV1 { task: TaskV1, x: i32, y: i32, to: Row<NodeId>, road: Option<Row<RoadId>>, began: u64, ends: u64 });

impl LegV1 {
    fn of(Leg { task, origin: [x, y], to, road, began, ends }: Leg) -> Self {
        let task = match task {
            Task::Drive => TaskV1::Drive,
            Task::Repair(Repair { target, work, finishes }) => {
                TaskV1::Repair { target, work: Real::of(work), finishes }
            }
            Task::Refill => TaskV1::Refill,
        };
        Self { task, x, y, to, road, began, ends }
    }

    fn get(&self) -> Result<Leg, Error> {
        let Self { task, x, y, to, road, began, ends } = *self;
        let task = match task {
            TaskV1::Drive => Task::Drive,
            TaskV1::Repair { target, work, finishes } => {
                Task::Repair(Repair { target, work: work.get(), finishes })
            }
            TaskV1::Refill => Task::Refill,
        };
        Ok(Leg { task, origin: point(x, y)?, to, road, began, ends })
    }
}

fields!(CrewV1 {
    depot: Option<Row<DepotId>>,
    load: Real,
    leg: Option<LegV1>,
    /// These three are written empty, as the addition `TRIPS` holds a crew's job and route. A crew
    /// from format 1 keeps its job, and finds its way anew when its leg ends.
    route: Vec<u32>,
    trail: Vec<u32>,
    helps: Option<RequestId>,
});
table!(CREWS: CrewV1, Crew in Crews at upkeep.crews);

impl CrewV1 {
    fn of(_: &City, _: Row<CrewId>, &Crew { depot, leg, load, .. }: &Crew) -> Self {
        Self {
            depot,
            load: Real::of(load),
            leg: leg.map(LegV1::of),
            route: Vec::new(),
            trail: Vec::new(),
            helps: None,
        }
    }

    fn to_thing(&self, _: &mut City, _: CrewId) -> Result<Crew, Error> {
        let (leg, load) = (self.leg.as_ref().map(LegV1::get).transpose()?, self.load.get());
        let job = self.helps.map(|request| Job { request, share: Some(load) });
        Ok(Crew { depot: self.depot, leg, load, job, ..Crew::default() })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum HandV1 {
    #[default]
    Queue,
    BackedOff {
        until: u64,
        busy_island: u32,
    },
    Crew(Row<CrewId>),
    Host,
}

impl Plain for HandV1 {}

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
table!(REQUESTS: RequestV1, Request in Requests at upkeep.requests);

impl RequestV1 {
    #[rustfmt::skip]
    fn of(_: &City, _: Row<RequestId>, request: &Request) -> Self {
        let Request { target, priority, opened, dispatch_index, group, waiting_since, urgency, failures, unreachable, .. } = *request;
        let hand = match request.assignee {
            Assignee::Nobody => HandV1::Queue,
            Assignee::Held { until, .. } => HandV1::BackedOff { until, busy_island: 0 },
            Assignee::Crew(crew) => HandV1::Crew(crew),
            Assignee::Host => HandV1::Host,
        };
        Self { target, priority, opened, dispatch_index, group, hand, waiting_since, urgency, failures, unreachable }
    }

    #[rustfmt::skip]
    fn to_thing(&self, city: &mut City, request: RequestId) -> Result<Request, Error> {
        let Self { target, priority, opened, dispatch_index, group, hand, waiting_since, urgency, failures, unreachable } = *self;
        let assignee = match hand {
            HandV1::Queue => Assignee::Nobody,
            HandV1::BackedOff { until, .. } => Assignee::Held { until, depot: None },
            HandV1::Crew(crew) => {
                city.upkeep.crews.loaded(crew.index())?.job = Some(Job { request, share: None });
                Assignee::Crew(crew)
            }
            HandV1::Host => Assignee::Host,
        };
        Ok(Request {
            target, priority, opened, dispatch_index, group, assignee, waiting_since, urgency, failures, unreachable,
            booked: Number::ZERO, helpers: 0, shared: Number::ZERO, site: None, queue: None,
        })
    }
}
