//! Calls: the requests that the host opens. Dispatch treats them as any other, so here is only what they
//! have besides: a node, a deadline, an arrival, and one of two ends.

use burgh_num::Scalar;

use super::state::{Assignee, Call, Upkeep, Works};
use super::work::Work;
use crate::api::error::{Error, at_most, reason};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::Number;
use crate::api::words::Status;
use crate::assets::interface::{Access, Site};
use crate::store::Row;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Done,
    Cancelled,
}

impl Upkeep {
    pub(crate) fn find_call(&self, request: RequestId) -> Result<Row<RequestId>, Error> {
        let row = self.requests.find(request)?;
        self.calls[row].map(|_| row).ok_or(Error::from_reason(reason::NOT_A_CALL))
    }

    /// A call always has one.
    pub(crate) fn node_of_call(&self, row: Row<RequestId>) -> Option<Row<NodeId>> {
        self.requests[row].site.access.map(|access| access.nodes[0])
    }

    pub(crate) fn set_call_priority(&mut self, row: Row<RequestId>, priority: u8) {
        self.requests[row].urgency = priority;
        self.unsettle(row);
    }

    /// Enters a call that is new, or was loaded, in the caches.
    pub(super) fn list_call(&mut self, row: Row<RequestId>, call: Call) {
        self.open_calls += 1;
        self.calls_at.relocate(row, None, self.node_of_call(row));
        if let Some(deadline) = call.deadline.filter(|_| call.reached.is_none() && !call.is_missed)
        {
            self.deadlines.set(row, deadline.cast_signed() + 1);
        }
    }
}

impl Works<'_> {
    /// Whatever has become of its target, a call is live: a ruin can burn.
    pub(crate) fn site_of_call(&self, call_type: Row<CallTypeId>, node: Row<NodeId>) -> Site {
        Site {
            status: Status::Live,
            trade: self.policies.catalog.call_types[call_type].trade,
            district: self.network.nodes[node].district,
            access: Some(Access::at(node)),
        }
    }

    pub(crate) fn open_call(
        &mut self,
        call_type: Row<CallTypeId>,
        target: Id,
        node: Row<NodeId>,
    ) -> Result<RequestId, Error> {
        at_most("open calls", self.upkeep.open_calls as usize + 1, limits::CALLS)?;
        let it = self.policies.catalog.call_types[call_type];
        let (work, site) =
            (Work::Call { target, left: it.work }, self.site_of_call(call_type, node));
        let row = self.add_request(work, site, it.priority.cast_signed(), it.priority as u8);
        let deadline = it.deadline_ticks().map(|ticks| self.journal.tick + ticks);
        let call = Call { call_type, deadline, ..Call::default() };
        self.upkeep.calls[row] = Some(call);
        self.upkeep.list_call(row, call);
        let opened = &mut self.upkeep.responses[call_type].opened;
        *opened = opened.saturating_add(1);
        Ok(self.upkeep.requests.id(row))
    }

    /// The id, target and type of a call, for an event.
    fn name_call(&self, row: Row<RequestId>, call: Call) -> (RequestId, Id, CallTypeId) {
        let (requests, types) = (&self.upkeep.requests, &self.policies.catalog.call_types);
        (requests.id(row), requests[row].target(), types.id(call.call_type))
    }

    /// Tells of each deadline that has passed.
    pub(super) fn miss_deadlines(&mut self) {
        while let Some(row) = self.upkeep.deadlines.due(self.journal.tick) {
            self.stop_the_clock(row, self.journal.tick);
        }
    }

    /// A call can no longer be missed after `tick`, and is if that is too late. Only a firing looks at the
    /// deadlines, so an arrival or an end between two must look for itself.
    fn stop_the_clock(&mut self, row: Row<RequestId>, tick: u64) {
        let is_late = self.upkeep.deadlines.key(row).is_some_and(|due| due <= tick.cast_signed());
        self.upkeep.deadlines.remove(row);
        if let Some(call) = self.upkeep.calls[row].filter(|_| is_late) {
            self.upkeep.calls[row] = Some(Call { is_missed: true, ..call });
            self.upkeep.responses[call.call_type].count_miss(self.journal.tick);
            let (request, target, call_type) = self.name_call(row, call);
            self.journal.post(|tick| Event::CallMissed { tick, request, target, call_type });
        }
    }

    /// A crew, or with none the host's own, came to a call on the tick `arrived`. The first one counts.
    pub(crate) fn reach_call(
        &mut self,
        row: Row<RequestId>,
        crew: Option<Row<CrewId>>,
        arrived: u64,
    ) {
        let opened = self.upkeep.requests[row].opened;
        let arrived = arrived.max(opened);
        self.stop_the_clock(row, arrived);
        let upkeep = &mut *self.upkeep;
        if let Some(call) = upkeep.calls[row].filter(|call| call.reached.is_none()) {
            upkeep.calls[row] = Some(Call { reached: Some(arrived), ..call });
            upkeep.responses[call.call_type].count_arrival(self.journal.tick, arrived - opened);
        }
        let (request, by) = (upkeep.requests.id(row), upkeep.crews.id_if_any(crew));
        self.journal.post(|tick| Event::CrewArrived { tick, request, by });
    }

    /// The one way in which a call is closed. If the host does one that nobody has reached, it has arrived now.
    pub(crate) fn end_call(&mut self, row: Row<RequestId>, end: End) {
        let Some(call) = self.upkeep.calls[row] else { return };
        if end == End::Done && call.reached.is_none() {
            self.reach_call(row, None, self.journal.tick);
        }
        self.stop_the_clock(row, self.journal.tick);
        let (request, target, call_type) = self.name_call(row, call);
        self.journal.post(|tick| match end {
            End::Done => Event::CallDone { tick, request, target, call_type },
            End::Cancelled => Event::CallCancelled { tick, request, target, call_type },
        });
        let upkeep = &mut *self.upkeep;
        let responses = &mut upkeep.responses[call.call_type];
        let ended = if end == End::Done { &mut responses.done } else { &mut responses.cancelled };
        *ended = ended.saturating_add(1);
        upkeep.open_calls -= 1;
        upkeep.calls_at.relocate(row, upkeep.node_of_call(row), None);
        self.close(row);
    }

    /// A crew has done so much of a call. Unless the host has taken it over, it is done with the last `crumb`.
    pub(super) fn work_on_call(
        &mut self,
        crew: Row<CrewId>,
        row: Row<RequestId>,
        work: Number,
        crumb: Number,
    ) {
        let upkeep = &mut *self.upkeep;
        let request = &mut upkeep.requests[row];
        let Work::Call { target, left } = request.work else { return };
        let left = left.minus(work);
        request.work = Work::Call { target, left };
        let assignee = request.assignee;
        if upkeep.crews[crew].job.is_some_and(|job| job.request == upkeep.requests.id(row)) {
            upkeep.drop_job(crew);
        }
        if left <= crumb && assignee != Assignee::Host {
            self.end_call(row, End::Done);
        }
    }
}
