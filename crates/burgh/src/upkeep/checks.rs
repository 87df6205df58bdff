//! How this folder checks and completes what a save gave it.

use alloc::vec::Vec;

use burgh_frame::{Schedule, TICKS_PER_DAY};
use burgh_maintenance::histogram;
use burgh_num::Scalar;

use super::state::*;
use super::work::Work;
use crate::api::error::{Error, at_most, require};
use crate::api::id::*;
use crate::api::number::{self, Number};
use crate::api::{features, limits};
use crate::store::*;
use crate::streets::network::Travel;
use crate::streets::route::{MOST_TURNS, Route};

const ELSEWHERE: &str = "it is not where its target is";

/// No load is larger, so no booking or share is.
fn is_a_shift(work: Number) -> bool {
    (Number::ZERO..=Number::from_int(1_000_000)).contains(&work)
}

impl Works<'_> {
    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(&mut self) -> Loaded {
        for row in self.upkeep.requests.select(|_| true) {
            self.complete_request(row).map_err(impossible(row))?;
        }
        if features::CREWS.is_built { self.complete_fleets() } else { Ok(()) }
    }

    /// Checks that no request is open that would have been closed or forgotten.
    pub(crate) fn validate_requests(&self) -> Loaded {
        self.upkeep.requests.validate(|_, request| {
            if let Work::Mend(asset) = request.work {
                require(
                    self.assets.of(asset).is_maintained(asset.index()),
                    "its target is given up",
                )?;
            }
            require(!request.unreachable || self.upkeep.has_depots(), "no depot has tried it")
        })
    }

    fn complete_fleets(&mut self) -> Loaded {
        let (upkeep, catalog) = (&*self.upkeep, &self.policies.catalog);
        catalog.trades.validate(|row, _| {
            let has_budget = catalog.terms[row].budget.is_some();
            require(has_budget || is_blank(&upkeep.books[row]), "it has books, and no budget")
        })?;
        catalog.call_types.validate(|row, _| {
            at_most("buckets", upkeep.responses[row].counts.len(), histogram::BUCKETS as u32)
        })?;
        self.upkeep.depots.validate(|_, depot| {
            number::count("crews", depot.staffing.crews, limits::CREWS_PER_DEPOT)?;
            in_order(&depot.trades)?;
            in_order(depot.districts.iter().flatten())
        })?;
        for row in self.upkeep.crews.select(|_| true) {
            self.complete_crew(row).map_err(impossible(row))?;
        }
        let upkeep = &mut *self.upkeep;
        for row in upkeep.depots.select(|_| true) {
            let depot = &mut upkeep.depots[row];
            depot.idle.reverse();
            let is_short = (depot.roster.len() as u32) < depot.staffing.fleet();
            let keeps_surplus = depot.has_too_many() && !depot.idle.is_empty();
            require(!is_short && !keeps_surplus, "its crews do not match its fleet")
                .map_err(impossible(row))?;
            upkeep.depots_at.relocate(row, None, depot.node);
        }
        Ok(())
    }

    fn complete_request(&mut self, row: Row<RequestId>) -> Result<(), Error> {
        let (around, Request { work, site, assignee, booked, .. }) =
            (self.around(), self.upkeep.requests[row]);
        match (work, self.upkeep.calls[row].filter(|_| features::CREWS.is_built)) {
            (Work::Mend(asset), None) => {
                self.assets.find(around, asset)?;
                require(site == self.assets.site(around, asset), ELSEWHERE)?;
                require(self.assets.request(asset).is_none(), "its target has another request")?;
                self.assets.of_mut(asset).set_request(around, asset.index(), Some(row));
            }
            (Work::Call { left, .. }, Some(call)) => self.complete_call(row, call, left)?,
            _ => require(false, "it is half a call")?,
        }
        let (request, has_crew) =
            (&mut self.upkeep.requests[row], matches!(assignee, Assignee::Crew(_)));
        require(has_crew || booked == Number::ZERO, "it is booked, and has no crew")?;
        require(
            request.opened.max(request.waiting_since) <= around.tick,
            "it was opened in the future",
        )?;
        number::count("group", request.group.into(), burgh_maintenance::GROUPS - 1)?;
        require(is_a_shift(booked), "it is booked for more than a load")?;
        (request.assignee, request.booked) = (Assignee::Host, Number::ZERO);
        match assignee {
            Assignee::Held { until, .. } => {
                require(until <= around.tick + TICKS_PER_DAY, "it is held for too long")?
            }
            Assignee::Crew(crew) => require(
                self.upkeep.crews.get(crew).is_some_and(|it| it.leg.is_some()),
                "its crew is not out",
            )?,
            Assignee::Nobody | Assignee::Host => {}
        }
        self.upkeep.assign(row, assignee, booked);
        Ok(())
    }

    /// Whether its target stands at its node is left to the wiring.
    fn complete_call(
        &mut self,
        row: Row<RequestId>,
        call: Call,
        left: Number,
    ) -> Result<(), Error> {
        let (Request { site, urgency, opened, .. }, tick) =
            (self.upkeep.requests[row], self.journal.tick);
        let node = self.upkeep.node_of_call(row);
        require(
            node.is_some_and(|node| site == self.site_of_call(call.call_type, node)),
            ELSEWHERE,
        )?;
        require(is_a_shift(left) && urgency <= 100, "its work or its priority is out of range")?;
        let in_time = call.deadline.is_none_or(|it| it <= 2 * limits::TICKS)
            && call.reached.is_none_or(|it| (opened..=tick).contains(&it));
        require(in_time, "its deadline or its arrival is at an impossible time")?;
        at_most("open calls", self.upkeep.open_calls as usize + 1, limits::CALLS)?;
        self.upkeep.list_call(row, call);
        Ok(())
    }

    fn complete_crew(&mut self, row: Row<CrewId>) -> Result<(), Error> {
        let upkeep = &mut *self.upkeep;
        number::count("crews", upkeep.crews.len(), limits::CREWS)?;
        let Crew { depot, leg, job, load, trade, ref route, .. } = upkeep.crews[row];
        require(
            route.turns.len() <= MOST_TURNS && route.steps <= 2 * limits::THINGS,
            "its route is too long",
        )?;
        require(is_a_shift(load), "its load is out of range")?;
        require(
            leg.is_some() || (job.is_none() && trade.is_none() && *route == Route::default()),
            "it has a way, and is at home",
        )?;
        match (depot, leg) {
            (None, None) => upkeep.spare_crews.insert(row.index()),
            (Some(depot), None) => upkeep.depots[depot].idle.push(row),
            (Some(_), Some(leg)) if self.rules.crews.enabled => {
                let in_time = leg.began <= self.journal.tick
                    && (leg.began..leg.began + (1 << 33)).contains(&leg.ends)
                    && u64::from(leg.early) < Schedule::CREWS.interval();
                require(in_time, "its leg begins or ends at an impossible time")?;
                number::check_point(leg.origin)?;
                let on_a_way = leg
                    .road
                    .is_none_or(|road| self.network.way(leg.to, road, Travel::EitherWay).is_some());
                require(on_a_way, "its road does not lead where it is going")?;
                upkeep.put_leg(row, leg);
            }
            (_, Some(_)) => require(false, "it is out, with no depot or with crews off")?,
        }
        if let Some(depot) = depot {
            upkeep.depots[depot].roster.push(row);
        }
        upkeep.put_on_payroll(row);
        let Some(Job { request, share }) = job else { return Ok(()) };
        let request = upkeep.requests.find(request);
        let Some(share) = share else {
            return require(
                upkeep.requests[request?].assignee == Assignee::Crew(row),
                "its job is not its own",
            );
        };
        require(is_a_shift(share), "its share is more than a load")?;
        request.into_iter().for_each(|request| upkeep.give_share(row, request, share));
        Ok(())
    }

    /// Compares the caches with those of the same state, freshly loaded. It settles both, so both are copies.
    pub(crate) fn check(&mut self, fresh: &mut Works<'_>) -> Checked {
        if self.rules.crews.enabled && self.upkeep.has_depots() {
            self.settle();
            fresh.settle();
            // The labels may differ, as long as each of the one pairs up with one of the other.
            let labels = |(node, _)| [self.islands.of(node), fresh.islands.of(node)];
            let pair_up = |side: usize| {
                let pairs = self.network.nodes.iter().map(labels);
                let mut pairs: Vec<_> = pairs.map(|it| [it[side], it[1 - side]]).collect();
                sort(&mut pairs);
                pairs.is_sorted_by(|before, after| before[0] < after[0] || before == after)
            };
            agree("the islands are out of date", pair_up(0) && pair_up(1))?;
        }
        let (kept, new) = (&*self.upkeep, &*fresh.upkeep);
        kept.depots.check("its crews are out of date", |row, it| {
            (&it.roster, &it.idle) == (&new.depots[row].roster, &new.depots[row].idle)
        })?;
        kept.crews.check("its bookings or its arrival are out of date", |row, _| {
            let [kept, new] = [kept, new].map(|it| {
                let mut bookings = it.crews[row].bookings.to_vec();
                sort(&mut bookings);
                let heading = it.headings.get(row.place()).copied().flatten();
                (
                    bookings,
                    it.crews[row].booked,
                    it.crews[row].paid_by,
                    it.arrivals.key(row),
                    heading,
                    it.spare_crews.contains(row.index()),
                )
            });
            kept == new
        })?;
        kept.requests.check("its helpers or its place in a queue are out of date", |row, _| {
            let [kept, new] = [kept, new].map(|it| {
                let Request { assignee, unreachable, helpers, shared, is_filed, .. } =
                    it.requests[row];
                let rank = it.queued[row]
                    .map(|it| (it.queue.held, it.queue.trade, it.queue.district, it.rank));
                (
                    assignee,
                    unreachable,
                    helpers,
                    shared,
                    is_filed,
                    rank,
                    it.held.key(row),
                    it.deadlines.key(row),
                )
            });
            kept == new
        })?;
        self.network.nodes.check("its requests or depots are out of date", |node, _| {
            kept.at_node[node] == new.at_node[node]
                && kept.depots_at.sorted(node) == new.depots_at.sorted(node)
                && kept.calls_at.sorted(node) == new.calls_at.sorted(node)
        })?;
        let trades = &self.policies.catalog.trades;
        trades.check("its promised work or its crews are out of date", |row, _| {
            kept.books[row] == new.books[row]
        })?;
        let [kept, new] = [kept, new].map(|it| {
            let mut firsts: Vec<_> =
                it.queues.all().iter().map(|it| it.1.iter().collect::<Vec<_>>()).collect();
            sort(&mut firsts);
            (firsts, it.open_calls, it.spare_crews.len())
        });
        agree("a queue, the open calls or the spare crews are out of date", kept == new)
    }
}
