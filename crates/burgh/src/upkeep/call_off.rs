//! What becomes of a request and its crews when the host closes it, takes it over, or moves its target.

use alloc::vec::Vec;

use burgh_frame::Schedule;

use super::calls::End;
use super::edits::scaled;
use super::state::{Assignee, Leg, Request, Task, Works};
use super::work::Work;
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::Number;
use crate::assets::Assets;
use crate::assets::interface::{Access, Mend};
use crate::store::{Row, WARM_BATCH};

impl Works<'_> {
    /// For an asset that is about to go, or needs no more upkeep: its request closes, a claim on it
    /// lapses, and the crews that are at work on it stop.
    pub(crate) fn call_off(&mut self, asset: Id) {
        if self.upkeep.has_depots() {
            self.stop_crews_at(asset, self.assets.site(self.around(), asset).access);
        }
        if let Some(row) = self.assets.request(asset) {
            self.close(row);
        }
        if let Some(link) = Assets::link_of(asset) {
            self.upkeep.claims.reset(link);
        }
    }

    fn stop_crews_at(&mut self, subject: Id, access: Option<Access>) {
        for (crew, leg) in access.map_or(Vec::new(), |it| self.upkeep.heading_for(it.nodes)) {
            if matches!(leg.task, Task::Repair(repair) if repair.target == subject) {
                self.stop_work(crew, leg);
            }
        }
    }

    /// If a request is a call, the crews that are at work on it stop, so that none is served twice.
    fn stop_crews_on(&mut self, row: Row<RequestId>) {
        if self.upkeep.requests[row].work.is_call() {
            self.stop_crews_at(self.upkeep.subject(row), self.upkeep.requests[row].site.access);
        }
    }

    /// The host takes a request in hand, or lets it wait again.
    pub(crate) fn reassign(&mut self, row: Row<RequestId>, to: Assignee) {
        self.stop_crews_on(row);
        self.upkeep.hand_over(row, to, Number::ZERO);
    }

    /// The host closes a request, which for a call is that `end`.
    #[inline]
    pub(crate) fn close_as(&mut self, row: Row<RequestId>, end: End) {
        if !self.upkeep.requests[row].work.is_call() {
            return self.close(row);
        }
        self.stop_crews_on(row);
        self.count_early_arrival(row);
        self.end_call(row, end);
    }

    /// An urgent crew can be at a call before the firing that tells of it. If the call ends in between, that counts.
    fn count_early_arrival(&mut self, row: Row<RequestId>) {
        let (upkeep, tick) = (&*self.upkeep, self.journal.tick);
        let Some(node) = upkeep.node_of_call(row) else { return };
        let arrivals = upkeep.heading_for([node; 2]).into_iter().filter_map(|(crew, leg)| {
            let is_its_job = upkeep.crews[crew].job?.request == upkeep.requests.id(row);
            let over = leg.ends.saturating_sub(leg.early.into());
            (is_its_job && leg.task == Task::Drive && over < tick).then_some((over, crew))
        });
        if let Some((over, crew)) = arrivals.min() {
            self.reach_call(row, Some(crew), over);
        }
    }

    /// Repairs each target whole and closes its request. A call is done.
    pub(crate) fn complete_all(&mut self, requests: &[RequestId]) -> Result<(), Error> {
        requests.iter().try_for_each(|&request| self.upkeep.requests.find(request).map(drop))?;
        let around = self.around();
        for batch in requests.chunks(WARM_BATCH) {
            // A request is gone if it was listed before.
            let open = batch
                .iter()
                .filter_map(|request| self.upkeep.requests.get(Row::new(request.index())));
            self.assets.warm(open.map(Request::target));
            for row in batch.iter().map(|request| Row::new(request.index())) {
                let Some(work) = self.upkeep.requests.get(row).map(|it| it.work) else { continue };
                if let Work::Mend(asset) = work {
                    self.assets.of_mut(asset).mend(around, asset.index(), Mend::Whole);
                }
                self.close_as(row, End::Done);
            }
        }
        Ok(())
    }

    /// Has a call follow its target to `node`, and that node's district and its type's trade. If it moves, or
    /// its trade changes, another crew may be nearer, so it waits again.
    pub(crate) fn place_call(&mut self, row: Row<RequestId>, node: Row<NodeId>) {
        let (Some(call), request) = (self.upkeep.calls[row], self.upkeep.requests[row]) else {
            return;
        };
        let site = self.site_of_call(call.call_type, node);
        if (site.access, site.trade) != (request.site.access, request.site.trade) {
            self.stop_crews_on(row);
            let id = self.upkeep.requests.id(row);
            for crew in self.upkeep.crews.select(|it| it.job.is_some_and(|job| job.request == id)) {
                self.upkeep.drop_job(crew);
            }
            if matches!(self.upkeep.requests[row].assignee, Assignee::Crew(_)) {
                self.upkeep.release(row);
            }
        }
        self.upkeep.calls_at.relocate(row, self.upkeep.node_of_call(row), Some(node));
        self.upkeep.move_request(row, site);
    }

    /// Leaves of a crew's leg only the drive. The leg is put as if it had been one all along, and had
    /// begun that much later, so that the crew stays where it is.
    fn stop_work(&mut self, crew: Row<CrewId>, leg: Leg) {
        let tick = self.journal.tick;
        let drive = leg.road.map_or(0, |road| {
            self.pace(crew)
                .ticks_at(self.length_of(road), self.assets.speed_on(self.around(), road))
        });
        let drive = u64::from(drive).min(leg.ends - leg.began);
        let began = tick - scaled(drive, leg.progress(tick));
        let ends = Schedule::CREWS.next((began + drive).max(tick));
        self.upkeep.cut_short(crew, 0, leg.ends.saturating_sub(ends));
        self.upkeep.put_leg(crew, Leg { task: Task::Drive, began, ends, early: 0, ..leg });
    }
}
