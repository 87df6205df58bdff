//! The work itself: what a crew takes on, and the repair.
//!
//! A crew sets out with a *load* of work that it can do, and holds requests in three ways:
//!
//! | | It is | The request's assignee is |
//! |---|---|---|
//! | its *job* | what it is driving to, or at work on | the crew |
//! | a *booking* | set aside for later on this trip | the crew |
//! | a *share* | its part of a job too large for one load, or for the money there is | nobody, so more can come |
//!
//! Bookings take up load, and the budget, from the moment they are made. So a crew books only what it can
//! finish. It also claims and books the roads on the way to its job, and mends them as it passes.
//!
//! A repair is planned when its leg begins, which fixes how long it takes, and made when the leg ends. The
//! target may have worn more by then, been mended by others, or be gone, so [`finish`](Works::finish) looks
//! again. What a crew leaves undone waits again, with that share of its waiting kept.

use burgh_frame::TICKS_PER_DAY;
use burgh_maintenance::crew::{retry_tick, shift, ticks_for};
use burgh_num::Scalar;

use super::backlog::{full_shift, repair_rate};
use super::queues::is_left_in_ruins;
use super::state::{Assignee, Crew, Job, Leg, Repair, Request, Task, Works};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::Number;
use crate::assets::Assets;
use crate::assets::interface::Mend;
use crate::store::Row;

/// Work that is left over by rounding, and is done with the rest.
pub(super) const CRUMB: Number = Number::from_bits(1 << 16);
/// The waiting that a request keeps once part of its work is done, at most. An endless job could
/// otherwise hold the head of the queue for ever.
const LONGEST_KEPT_WAIT: u64 = 2 * TICKS_PER_DAY;
/// The waiting after which a job goes before the newer requests on the way to it. Those could
/// otherwise use up a crew's days and load, trip after trip, before it gets to the far end of a valley.
pub(super) const LATE: u64 = TICKS_PER_DAY / 2;

impl Works<'_> {
    #[inline]
    pub(super) fn rate_for(&self, request: &Request) -> Number {
        repair_rate(self.around(), &request.site)
    }

    #[inline]
    pub(super) fn work_in(&self, request: &Request) -> Number {
        request.work.amount(self.assets, self.around())
    }

    /// Whether a crew may take on a request by itself, on the trip that it is on. Its bookings all count
    /// against one load, and only dispatch hands out urgent work.
    #[inline]
    pub(super) fn may_serve(&self, crew: Row<CrewId>, request: &Request) -> bool {
        let terms = self.around().terms(request.site.trade);
        !terms.is_urgent
            && terms.load == self.terms_of(crew).load
            && self.is_for_depot_of(crew, request)
    }

    /// Whether a crew's depot is one for this request.
    #[inline]
    pub(super) fn is_for_depot_of(&self, crew: Row<CrewId>, request: &Request) -> bool {
        self.upkeep.crews[crew].depot.is_some_and(|depot| {
            !is_left_in_ruins(&request.site, &self.rules.crews)
                && self.upkeep.depots[depot].reaches(self.islands, &request.site)
        })
    }

    /// Whether nobody has any part of a request, and no other request has claimed its target.
    #[inline]
    pub(super) fn is_untouched(&self, row: Row<RequestId>, request: &Request) -> bool {
        request.is_free()
            && request.helpers == 0
            && self.upkeep.claimant(request.target()).is_none_or(|by| by == row)
    }

    /// Whether a crew that comes by a request may take it over from another, which has booked it for
    /// later and would have to drive here for it.
    #[inline]
    pub(super) fn may_take_over(&self, crew: Row<CrewId>, row: Row<RequestId>) -> bool {
        let request = &self.upkeep.requests[row];
        let Assignee::Crew(owner) = request.assignee else { return false };
        let is_at_it = |other: &Crew| {
            let mends_it = |leg: Leg| matches!(leg.task, Task::Repair(it) if it.target == self.upkeep.subject(row));
            other.job.is_some_and(|job| job.request.index() == row.index())
                || other.leg.is_some_and(mends_it)
        };
        owner != crew
            && request.helpers == 0
            && !is_at_it(&self.upkeep.crews[owner])
            && self.upkeep.claimant(request.target()).is_none()
            && self.may_serve(crew, request)
            && self.has_room(crew, request, self.work_in(request))
    }

    /// Whether a crew may take on more at all. On an urgent trip it stays free for the next call.
    #[inline]
    pub(super) fn may_work(&self, crew: Row<CrewId>) -> bool {
        let (is_urgent, crew) = (self.terms_of(crew).is_urgent, &self.upkeep.crews[crew]);
        !is_urgent
            && crew.load > Number::ZERO
            && crew.job.is_none_or(|job| job.share.is_none())
            && crew.depot.is_some_and(|depot| !self.upkeep.depots[depot].has_too_many())
    }

    /// Whether a crew can do all of this `work` on top of its bookings, and there is money for it.
    pub(super) fn has_room(&self, crew: Row<CrewId>, request: &Request, work: Number) -> bool {
        let crew = &self.upkeep.crews[crew];
        work <= crew.load.minus(crew.booked)
            && work <= self.rate_for(request)
            && self.affordable(request, work) == Some(work)
    }

    /// Books a request for later on a crew's trip, if the crew has room for all of it.
    pub(super) fn book(&mut self, crew: Row<CrewId>, row: Row<RequestId>) -> bool {
        let request = &self.upkeep.requests[row];
        let work = self.work_in(request);
        let has_room = self.has_room(crew, request, work);
        if has_room {
            self.upkeep.hand_over(row, Assignee::Crew(crew), work);
        }
        has_room
    }

    /// Work grows while it waits, so a crew between two jobs measures its bookings again, and gives
    /// back the newest until the rest fit its load. If it just ran out, it would leave the farthest
    /// undone on trip after trip.
    pub(super) fn review_bookings(&mut self, crew: Row<CrewId>) {
        let load = self.upkeep.crews[crew].load;
        if self.upkeep.crews[crew].booked < load.over_count(2) {
            return;
        }
        for place in 0..self.upkeep.crews[crew].bookings.len() {
            let row = self.upkeep.crews[crew].bookings[place];
            self.upkeep.rebook(crew, row, self.work_in(&self.upkeep.requests[row]).at_most(load));
        }
        while self.upkeep.crews[crew].booked > load {
            let bookings = self.upkeep.crews[crew].bookings.iter().copied();
            let newest = bookings.max_by_key(|&row| (self.upkeep.requests[row].waiting_since, row));
            let Some(row) = newest else { return };
            self.upkeep.release(row);
        }
    }

    /// The most that a crew with this load does of a request in one go.
    pub(super) fn shift_with(&self, request: &Request, load: Number) -> Number {
        shift(Number::MAX, load, self.rate_for(request))
    }

    /// The least of a request that is worth another crew's trip. A call must be done to the end.
    pub(super) fn least_share(&self, request: &Request) -> Number {
        match request.work.is_call() {
            true => CRUMB,
            false => full_shift(self.around(), &request.site).over_count(4),
        }
    }

    pub(super) fn hold(&mut self, row: Row<RequestId>, depot: Option<DepotId>, failures: u8) {
        self.upkeep.requests[row].failures = failures.saturating_add(1);
        let until = retry_tick(self.journal.tick, failures);
        self.upkeep.assign(row, Assignee::Held { until, depot }, Number::ZERO);
    }

    /// Puts off a request for which another crew could do nothing now, and tells whether it did.
    pub(super) fn hold_if_futile(&mut self, row: Row<RequestId>) -> bool {
        let (request, around) = (&self.upkeep.requests[row], self.around());
        let needed = self.work_in(request);
        // Or a large road would never be without a crew, and its request never close.
        let is_mended_enough =
            || !request.work.is_call() && request.current_priority(self.assets, around) <= 0;
        let has_enough_crews = request.helpers > 0
            && (needed.minus(request.shared).at_least(Number::ZERO) < self.least_share(request)
                || request.helpers + 1 >= limits::CREWS_PER_JOB
                || is_mended_enough());
        let is_claimed = self.upkeep.claimant(request.target()).is_some_and(|by| by != row);
        let is_stalled = needed > Number::ZERO && full_shift(around, &request.site) == Number::ZERO;
        let is_futile = has_enough_crews || is_claimed || is_stalled;
        if is_futile {
            self.hold(row, None, request.failures);
        }
        is_futile
    }

    /// Sends a crew from its depot with a full load for a trade.
    pub(super) fn load_up(&mut self, crew: Row<CrewId>, trade: Row<TradeId>) {
        self.upkeep.crews[crew].load = self.around().terms(trade).load;
        self.upkeep.set_trade(crew, Some(trade));
    }

    /// From now on a crew goes by the numbers of its new job's trade.
    pub(super) fn turn_to(&mut self, crew: Row<CrewId>, row: Row<RequestId>) {
        let (around, upkeep) = (self.around(), &mut *self.upkeep);
        let Request { work, site, .. } = upkeep.requests[row];
        upkeep.crews[crew].load = upkeep.load_for(crew, site.trade, around);
        upkeep.set_trade(crew, Some(site.trade));
        if work.is_call() {
            let (request, crew) = (upkeep.requests.id(row), upkeep.crews.id(crew));
            self.journal.post(|tick| Event::CrewSent { tick, request, crew });
        }
    }

    /// Makes a free request the job of a crew that will do `work` of it. If that leaves enough for
    /// another trip, or more than there is money for, the crew only takes a share, and the request
    /// waits on for more crews.
    pub(super) fn take_job(&mut self, crew: Row<CrewId>, row: Row<RequestId>, work: Number) {
        let request = &self.upkeep.requests[row];
        let all = self.work_in(request).minus(request.shared);
        let is_for_another_trip = || all.minus(work) >= self.least_share(request);
        let lacks_money = || self.affordable(request, all) != Some(all);
        // All crews of a call that takes several have shares, so that it waits again if any of them drops out.
        let is_shared = request.work.is_call() && request.helpers > 0;
        if is_shared || (all > work && (is_for_another_trip() || lacks_money())) {
            self.upkeep.give_share(crew, row, work);
        } else {
            self.upkeep.hand_over(row, Assignee::Crew(crew), work);
            self.upkeep.crews[crew].job =
                Some(Job { request: self.upkeep.requests.id(row), share: None });
        }
        self.turn_to(crew, row);
    }

    /// Sets a crew on the path that is in `Upkeep::path`. On the way to a job of its own, it claims
    /// and books the links that need work, as far as it has room. For a [`LATE`] job it takes none
    /// that asked later.
    pub(super) fn take_path(&mut self, crew: Row<CrewId>) {
        let (is_urgent, upkeep) = (self.terms_of(crew).is_urgent, &mut *self.upkeep);
        upkeep.crews[crew].route.plan(self.network, &upkeep.path);
        let job = upkeep.crews[crew].job.filter(|_| !is_urgent);
        let Some(Job { request: job, share: None }) = job else { return };
        let since = upkeep.requests[Row::new(job.index())].waiting_since;
        let newest = if self.journal.tick - since > LATE { since } else { u64::MAX };
        for step in 0..upkeep.crews[crew].route.steps as usize {
            let link = self.upkeep.path[step].1;
            let Some(row) = self.assets.request(self.assets.on_link(link)) else { continue };
            let request = &self.upkeep.requests[row];
            if request.waiting_since > newest {
                continue;
            }
            let is_free = self.is_untouched(row, request) && self.may_serve(crew, request);
            if (is_free || self.may_take_over(crew, row)) && self.book(crew, row) {
                self.upkeep.put_claim(Row::new(job.index()), link);
            }
        }
    }

    /// The repair that a crew makes of its job's target, and the ticks that it takes.
    pub(super) fn plan_job(
        &self,
        crew: Row<CrewId>,
        row: Row<RequestId>,
        share: Option<Number>,
    ) -> (Repair, u32) {
        let request = &self.upkeep.requests[row];
        let (needed, rate, load) =
            (self.work_in(request), self.rate_for(request), self.upkeep.crews[crew].load);
        let work = shift(share.unwrap_or(needed.minus(request.shared)).at_most(needed), load, rate);
        (
            Repair { target: self.upkeep.subject(row), work, finishes: work >= needed },
            ticks_for(work, rate),
        )
    }

    /// The same for a link that a crew passes, if that is booked or claimed for it.
    pub(super) fn plan_passing(
        &self,
        crew: Row<CrewId>,
        link: Row<RoadId>,
    ) -> Option<(Repair, u32)> {
        let (upkeep, target) = (&*self.upkeep, self.assets.on_link(link));
        let job = upkeep.crews[crew]
            .job
            .filter(|job| job.share.is_none() && !self.terms_of(crew).is_urgent)?;
        let job = Row::new(job.request.index());
        let own = self.assets.request(target).map(|row| &upkeep.requests[row]);
        let is_booked = own.is_some_and(|request| request.assignee == Assignee::Crew(crew));
        if !is_booked
            && (upkeep.claimant(target) != Some(job)
                || own.is_some_and(|request| !request.is_free()))
        {
            return None;
        }
        let rate = repair_rate(self.around(), &self.assets.site(self.around(), target));
        let work = self.assets.work(self.around(), target);
        let fits =
            work <= upkeep.crews[crew].load.minus(upkeep.requests[job].booked) && work <= rate;
        fits.then(|| (Repair { target, work, finishes: true }, ticks_for(work, rate)))
    }

    /// Does the planned work, now that its time has passed.
    pub(super) fn finish(&mut self, crew: Row<CrewId>, repair: Repair) {
        if repair.target.kind() != Some(Kind::Request) {
            return self.finish_repair(crew, repair);
        }
        let Ok(row) = self.upkeep.find_call(RequestId::of(repair.target)) else { return };
        let request = &self.upkeep.requests[row];
        let work = repair.work.at_most(self.work_in(request)).at_least(Number::ZERO);
        self.charge_work(crew, request.site.trade, work);
        let load = &mut self.upkeep.crews[crew].load;
        *load = load.minus(work).at_least(Number::ZERO);
        self.work_on_call(crew, row, work, CRUMB);
    }

    /// Mends an asset, and settles its request.
    fn finish_repair(&mut self, crew: Row<CrewId>, Repair { target, work, finishes }: Repair) {
        let around = self.around();
        if self.assets.find(around, target).is_err()
            || !self.assets.of(target).is_maintained(target.index())
        {
            return;
        }
        // What wore while the crew worked goes with the rest, and others may have left it less to do.
        let needed = self.assets.work(around, target);
        let (work, finishes) =
            (work.at_most(needed).at_least(Number::ZERO), finishes || work.plus(CRUMB) >= needed);
        let asset = self.assets.of_mut(target);
        asset.mend(around, target.index(), if finishes { Mend::Whole } else { Mend::Work(work) });
        let (trade, priority) =
            (asset.site(around, target.index()).trade, asset.priority(around, target.index()));
        let urgency = asset.urgency(around, target.index(), priority);
        self.charge_work(crew, trade, work);

        let upkeep = &mut *self.upkeep;
        let job = upkeep.crews[crew]
            .job
            .and_then(|job| Some((upkeep.requests.find(job.request).ok()?, job.share)));
        let load = &mut upkeep.crews[crew].load;
        // A crew that had to leave work undone goes home, or it would take the same job again.
        *load = if finishes { load.minus(work).at_least(Number::ZERO) } else { Number::ZERO };
        if let Some(link) = Assets::link_of(target)
            .filter(|_| job.is_some() && upkeep.claimant(target) == job.map(|it| it.0))
        {
            upkeep.claims.reset(link);
        }
        let Some(row) = self.assets.request(target) else { return };
        if job.is_some_and(|(job, share)| job == row && share.is_some()) {
            upkeep.drop_job(crew);
        }
        let request = &mut upkeep.requests[row];
        if request.assignee != Assignee::Crew(crew) && !request.is_free() {
            return;
        }
        if priority <= 0 && request.helpers == 0 {
            return self.close(row);
        }
        let waited = (around.tick - request.waiting_since).min(LONGEST_KEPT_WAIT) as u32;
        let kept = Number::ONE.minus(work.over(needed)).sat().times_count(waited).round_to_int();
        (request.urgency, request.waiting_since) =
            (urgency, around.tick - u64::from(kept.unsigned_abs()));
        upkeep.release(row);
    }
}
