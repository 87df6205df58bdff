//! Requests for work: their opening, who has them, and their closing.

use burgh_maintenance::Claim;

use super::filing::{Queued, Queues};
use super::state::{Assignee, Job, Request, Upkeep, Works};
use super::work::Work;
use crate::api::error::{Error, reason, require};
use crate::api::event::Event;
use crate::api::features;
use crate::api::id::*;
use crate::api::number::Number;
use crate::api::words::Status;
use crate::assets::Assets;
use crate::assets::interface::Site;
use crate::store::{Row, State, push_with_room};

pub(super) fn requeue(
    queues: &mut Queues,
    row: Row<RequestId>,
    old: Option<Queued>,
    new: Option<Queued>,
) {
    old.into_iter().for_each(|it| queues.remove(it.queue, (it.rank, row)));
    new.into_iter().for_each(|it| queues.insert(it.queue, (it.rank, row)));
}

impl Upkeep {
    /// The open request whose claim covers an asset.
    #[inline]
    pub(crate) fn claimant(&self, asset: Id) -> Option<Row<RequestId>> {
        let claim = self.claims[Assets::link_of(asset)?]?;
        let request = self.requests.find(claim.request()).ok();
        request
            .filter(|_| claim.holds(request.map(|request| self.requests[request].dispatch_index)))
    }

    pub(super) fn put_claim(&mut self, request: Row<RequestId>, link: Row<RoadId>) {
        self.claims[link] =
            Some(Claim::new(self.requests.id(request), self.requests[request].dispatch_index));
    }

    /// Has the next firing of the crews look at where a request belongs.
    #[inline]
    pub(super) fn unsettle(&mut self, row: Row<RequestId>) {
        if self.has_depots() && self.is_settled {
            self.unsettled.to_mut().push(row.index());
        }
    }

    /// The same for all requests, after a change to the settings or to much of the network.
    pub(crate) fn unsettle_all(&mut self) {
        self.is_settled = false;
    }

    #[inline]
    pub(super) fn put_in_queue(&mut self, row: Row<RequestId>, new: Option<Queued>) {
        let old = self.queued[row];
        if old != new {
            requeue(&mut self.queues, row, old, new);
            self.queued[row] = new;
        }
    }

    /// Lists a request at the nodes of its site, where searches find it.
    #[inline]
    pub(super) fn file(&mut self, row: Row<RequestId>) {
        let request = &mut self.requests[row];
        request.is_filed = true;
        for node in request.site.access.into_iter().flat_map(|access| access.nodes) {
            if let Err(place) = self.at_node[node].binary_search(&row) {
                self.at_node[node].insert(place, row);
            }
        }
    }

    /// Undoes that, and tells whether it was listed.
    #[inline]
    pub(super) fn unfile(&mut self, row: Row<RequestId>) -> bool {
        let request = &mut self.requests[row];
        let was_filed = features::CREWS.is_built && core::mem::take(&mut request.is_filed);
        for node in request.site.access.filter(|_| was_filed).into_iter().flat_map(|it| it.nodes) {
            if let Ok(place) = self.at_node[node].binary_search(&row) {
                self.at_node[node].remove(place);
            }
        }
        was_filed
    }

    /// Gives a request another place or trade.
    pub(crate) fn move_request(&mut self, row: Row<RequestId>, site: Site) {
        if self.requests[row].site != site {
            let was_filed = self.unfile(row);
            let taken_on = self.requests[row].booked.wrapping_add(self.requests[row].shared);
            self.promise(row, taken_on.wrapping_neg());
            self.requests[row].site = site;
            self.promise(row, taken_on);
            if was_filed {
                self.file(row);
            }
        }
        self.unsettle(row);
    }

    /// Takes a request from whoever has it, and gives it to another. A crew that loses its job
    /// notices when its leg ends. `booked` is the work that a crew sets aside.
    #[inline]
    pub(super) fn assign(&mut self, row: Row<RequestId>, to: Assignee, booked: Number) {
        let request = &mut self.requests[row];
        let (from, was_booked) = (request.assignee, request.booked);
        (request.assignee, request.booked) = (to, booked);
        // The rest is kept for the crews, and saying so lets the linker drop it from a build without them.
        if !features::CREWS.is_built {
            return;
        }
        self.promise(row, booked.wrapping_sub(was_booked));
        self.put_in_queue(row, None);
        match from {
            Assignee::Held { .. } => self.held.remove(row),
            Assignee::Crew(crew) => {
                let crew = &mut self.crews[crew];
                crew.bookings.retain(|other| *other != row);
                crew.booked = crew.booked.wrapping_sub(was_booked);
                if crew
                    .job
                    .is_some_and(|job| job.share.is_none() && job.request.index() == row.index())
                {
                    crew.job = None;
                    crew.route.clear();
                }
            }
            Assignee::Nobody | Assignee::Host => {}
        }
        match to {
            Assignee::Nobody => self.unsettle(row),
            Assignee::Held { until, .. } => {
                self.held.set(row, until.cast_signed());
                self.unsettle(row);
            }
            Assignee::Crew(crew) => {
                let crew = &mut self.crews[crew];
                push_with_room(&mut crew.bookings, row);
                crew.booked = crew.booked.wrapping_add(booked);
            }
            Assignee::Host => {}
        }
    }

    /// Changes the work that a crew has set aside for one of its bookings.
    #[inline]
    pub(super) fn rebook(&mut self, crew: Row<CrewId>, row: Row<RequestId>, work: Number) {
        let more = work.wrapping_sub(self.requests[row].booked);
        if more != Number::ZERO {
            self.requests[row].booked = work;
            self.crews[crew].booked = self.crews[crew].booked.wrapping_add(more);
            self.promise(row, more);
        }
    }

    /// A new dispatch: the request changes hands, and its claims lapse.
    pub(crate) fn hand_over(&mut self, row: Row<RequestId>, to: Assignee, booked: Number) {
        let request = &mut self.requests[row];
        (request.dispatch_index, request.failures, request.unreachable) =
            (request.dispatch_index.wrapping_add(1), 0, false);
        self.assign(row, to, booked);
    }

    pub(crate) fn release(&mut self, row: Row<RequestId>) {
        self.hand_over(row, Assignee::Nobody, Number::ZERO);
    }

    /// Gives a crew with no job a share of a request.
    pub(super) fn give_share(&mut self, crew: Row<CrewId>, row: Row<RequestId>, share: Number) {
        self.crews[crew].job = Some(Job { request: self.requests.id(row), share: Some(share) });
        let request = &mut self.requests[row];
        (request.helpers, request.shared) =
            (request.helpers + 1, request.shared.wrapping_add(share));
        self.promise(row, share);
    }

    /// A crew gives up its job, or its share of one.
    pub(super) fn drop_job(&mut self, crew: Row<CrewId>) {
        let job = self.crews[crew].job.take();
        self.crews[crew].route.clear();
        let Some((job, Ok(row))) = job.map(|job| (job, self.requests.find(job.request))) else {
            return;
        };
        let Some(share) = job.share else { return self.release(row) };
        let request = &mut self.requests[row];
        (request.helpers, request.shared) =
            (request.helpers - 1, request.shared.wrapping_sub(share));
        self.promise(row, share.wrapping_neg());
        if self.requests[row].is_free() {
            self.assign(row, Assignee::Nobody, Number::ZERO);
        }
    }

    /// A crew gives up all that it has taken on.
    pub(super) fn drop_bookings(&mut self, crew: Row<CrewId>) {
        self.drop_job(crew);
        while let Some(&row) = self.crews[crew].bookings.last() {
            self.release(row);
        }
    }
}

impl Works<'_> {
    /// Opens the request of an asset that needs work.
    #[inline]
    pub(crate) fn open(&mut self, target: Id, priority: i32) {
        let (around, asset) = (self.around(), self.assets.of(target));
        let site = asset.site(around, target.index());
        let urgency = asset.urgency(around, target.index(), priority);
        let row = self.add_request(Work::Mend(target), site, priority, urgency);
        self.assets.of_mut(target).set_request(around, target.index(), Some(row));
    }

    #[inline]
    pub(super) fn add_request(
        &mut self,
        work: Work,
        site: Site,
        priority: i32,
        urgency: u8,
    ) -> Row<RequestId> {
        let (tick, upkeep) = (self.journal.tick, &mut *self.upkeep);
        let row = upkeep.requests.insert_with_room(Request {
            work,
            site,
            priority,
            opened: tick,
            group: burgh_maintenance::group(upkeep.totals.requests_opened),
            waiting_since: tick,
            urgency,
            ..Request::default()
        });
        upkeep.totals.requests_opened = upkeep.totals.requests_opened.wrapping_add(1);
        upkeep.unsettle(row);
        self.journal.post(|tick| Event::RequestOpened {
            tick,
            request: upkeep.requests.id(row),
            target: work.target(),
            priority,
        });
        row
    }

    /// A call goes through [`end_call`](Self::end_call) first.
    #[inline]
    pub(crate) fn close(&mut self, row: Row<RequestId>) {
        let (around, upkeep) = (self.around(), &mut *self.upkeep);
        let Request { work, opened, shared, .. } = upkeep.requests[row];
        let target = work.target();
        upkeep.assign(row, Assignee::Host, Number::ZERO);
        upkeep.unfile(row);
        upkeep.promise(row, shared.wrapping_neg());
        if !work.is_call() {
            self.assets.of_mut(target).set_request(around, target.index(), None);
        }
        self.journal.post(|tick| Event::RequestClosed {
            tick,
            request: upkeep.requests.id(row),
            target,
        });
        upkeep.erase(row);
        self.game.erase(row);
        let totals = &mut upkeep.totals;
        totals.requests_closed = totals.requests_closed.wrapping_add(1);
        totals.ticks_waited = totals.ticks_waited.saturating_add(around.tick - opened);
    }

    /// An asset's site has changed.
    pub(crate) fn site_changed(&mut self, asset: Id) {
        if let Some(row) = self.assets.request(asset) {
            self.upkeep.move_request(row, self.assets.site(self.around(), asset));
        }
    }

    pub(crate) fn claim(
        &mut self,
        request: RequestId,
        road: RoadId,
        link: Result<Row<RoadId>, Error>,
    ) -> Result<(), Error> {
        let (request, link) = (self.upkeep.requests.find(request)?, link?);
        let status = self.assets.site(self.around(), road.into()).status;
        require(status != Status::Preview, reason::PREVIEW_CLAIMED)?;
        if let Some(other) = self.upkeep.claimant(road.into()).filter(|&other| other != request) {
            return Err(Error::Claimed { road, by: self.upkeep.requests.id(other) });
        }
        self.upkeep.put_claim(request, link);
        Ok(())
    }
}
