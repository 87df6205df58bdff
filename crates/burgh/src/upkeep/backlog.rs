//! The work that is ready for a crew: what dispatch would send out now, if money were no object.
//!
//! The ledger asks what of it the budget holds back, and an explanation what goes before one request.
//! Both read the queues from the front, and only as far as the idle crews could go.

use alloc::borrow::Cow;

use burgh_frame::TICKS_PER_DAY;
use burgh_num::Scalar;

use super::books::{price, purse_of};
use super::requests::requeue;
use super::state::{
    Assignee, Depot, DepotIndex, Held, Purse, Queue, QueueTally, Queued, Queues, Request, Tallies,
    Upkeep, Works,
};
use crate::api::id::{DepotId, RequestId};
use crate::api::number::{Number, Tally};
use crate::assets::Assets;
use crate::assets::interface::{Around, Site};
use crate::policy::catalog::REPAIR_RATE;
use crate::store::{Row, sort};
use crate::streets::islands::Islands;

const RIPENING_PER_CREW: i64 = TICKS_PER_DAY as i64 / 32;
const LONGEST_RIPENING: i64 = TICKS_PER_DAY as i64;

/// The waiting, with its priority counted as such, after which a request for these depots is ripe.
/// None if they have no idle crew.
///
/// Crews that are out take the requests that they come near, which costs less driving than a trip of
/// its own. So a request is left to them for a while, and longer for each that might come by.
#[inline]
pub(super) fn ripening<'a>(depots: impl Iterator<Item = (Row<DepotId>, &'a Depot)>) -> Option<i64> {
    let (mut ticks, mut any_idle) = (0, false);
    for (_, depot) in depots {
        ticks += (depot.roster.len() - depot.idle.len()) as i64 * RIPENING_PER_CREW;
        any_idle |= !depot.idle.is_empty();
        if any_idle && ticks >= LONGEST_RIPENING {
            return Some(LONGEST_RIPENING);
        }
    }
    any_idle.then_some(ticks)
}

/// The work that a crew does in a day at a site.
#[inline]
pub(crate) fn repair_rate(around: Around<'_>, site: &Site) -> Number {
    around.policies.modifier(site.district, REPAIR_RATE).apply(around.terms(site.trade).repair_rate)
}

/// The most that a fresh crew does there in one go.
#[inline]
pub(super) fn full_shift(around: Around<'_>, site: &Site) -> Number {
    burgh_maintenance::crew::shift(
        Number::MAX,
        around.terms(site.trade).load,
        repair_rate(around, site),
    )
}

/// The waiting requests as dispatch sees them on the tick of `around`.
pub(crate) struct Backlog<'a> {
    pub(crate) upkeep: &'a Upkeep,
    pub(crate) assets: &'a Assets,
    pub(crate) islands: &'a Islands,
    pub(crate) index: &'a DepotIndex,
    pub(crate) queues: &'a Queues,
    pub(crate) around: Around<'a>,
}

/// Some of a backlog.
pub(super) struct Ready {
    /// The request that goes first.
    pub(super) first: Option<Row<RequestId>>,
    /// The price of as much of its work as the idle crews could take on.
    pub(super) price: Tally,
}

impl Works<'_> {
    /// For after a firing with depots, which leaves the islands and the index current.
    pub(crate) fn backlog(&self) -> Backlog<'_> {
        let Self { upkeep, assets, islands, .. } = self;
        Backlog {
            upkeep,
            assets,
            islands,
            index: &upkeep.index,
            queues: &upkeep.queues,
            around: self.around(),
        }
    }
}

impl<'a> Backlog<'a> {
    /// The queues as the next firing will find them. That costs what has changed since the last, or if the queues are of no
    /// use any more, all requests.
    pub(crate) fn queues_at_next_firing(&self, are_islands_kept: bool) -> Cow<'a, Queues> {
        let upkeep = self.upkeep;
        let are_of_use =
            are_islands_kept && upkeep.is_settled && self.index.serves_as(&upkeep.index);
        let (mut queues, mut rows) = match are_of_use {
            true => (Cow::Borrowed(&upkeep.queues), upkeep.held.all_due(self.around.tick)),
            false => (Cow::Owned(Queues::default()), upkeep.requests.select(|_| true)),
        };
        rows.extend(upkeep.unsettled.iter().map(|&it| Row::new(it)));
        sort(&mut rows);
        rows.dedup();
        for row in rows {
            let old = upkeep.queued[row].filter(|_| are_of_use);
            let new = upkeep.requests.get(row).and_then(|it| self.place_of(it));
            if old != new {
                requeue(queues.to_mut(), row, old, new);
            }
        }
        queues
    }

    /// Where a request waits, once a hold that has run out is over.
    fn place_of(&self, request: &Request) -> Option<Queued> {
        let open = self.index.queue_for(self.islands, &request.site);
        let mut place = self.upkeep.place_of(request, open, self.around)?;
        if matches!(request.assignee, Assignee::Held { until, .. } if until <= self.around.tick) {
            place.queue.held = Held::No;
        }
        Some(place)
    }

    fn is_claimed(&self, row: Row<RequestId>) -> bool {
        self.upkeep.claimant(self.upkeep.requests[row].target()).is_some_and(|by| by != row)
    }

    /// The waiting requests that go before one, and that any of these depots reaches.
    pub(crate) fn count_ahead(&self, row: Row<RequestId>, depots: &[&Depot]) -> u32 {
        let request = &self.upkeep.requests[row];
        let (is_urgent, entry) = (request.is_urgent(self.around), (request.rank(self.around), row));
        let shared = self
            .queues
            .all()
            .iter()
            .filter(|it| depots.iter().any(|depot| depot.is_for(self.islands, it.0)));
        let ahead = shared.map(|(queue, line)| {
            match (self.around.terms(queue.trade).is_urgent, is_urgent) {
                (true, false) => line.len(),
                (false, true) => 0,
                _ => line.count_before(entry),
            }
        });
        ahead.sum()
    }

    fn ripening(&self, queue: Queue) -> Option<i64> {
        ripening(self.index.serving(&self.upkeep.depots, queue))
    }

    /// The tick from which a request is ripe, unless dispatch has no crew for it.
    pub(crate) fn ripe_from(&self, row: Row<RequestId>) -> Option<i64> {
        let place = self.place_of(&self.upkeep.requests[row]).filter(|_| !self.is_claimed(row))?;
        Some(place.rank + self.ripening(place.queue)?)
    }

    /// The work in a request that no crew has taken on.
    pub(super) fn work_left(&self, request: &Request) -> Number {
        request.work.amount(self.assets, self.around).minus(request.shared).at_least(Number::ZERO)
    }

    /// What the next crew would do of a request.
    pub(crate) fn next_shift(&self, row: Row<RequestId>) -> Number {
        let request = &self.upkeep.requests[row];
        self.work_left(request).at_most(full_shift(self.around, &request.site))
    }

    /// The routine requests on one budget that are ripe and have an idle crew; with `before`, only those that
    /// rank before it.
    pub(super) fn ready(
        &self,
        purse: Purse,
        before: Option<Row<RequestId>>,
        tallies: &mut Tallies,
    ) -> Ready {
        let Tallies { queues, given } = tallies;
        let before = before.map(|row| (self.upkeep.requests[row].rank(self.around), row));
        queues.clear();
        for &(queue, ref line) in self.queues.all() {
            let terms = self.around.terms(queue.trade);
            let counts = purse_of(self.around, queue.trade) == purse && !terms.is_urgent;
            let Some(ripe) = counts.then(|| self.ripening(queue)).flatten() else { continue };
            let idle =
                self.index.serving(&self.upkeep.depots, queue).map(|it| it.1.idle.len() as u32);
            let (room, last_ripe) =
                (terms.load.times_count(idle.sum()), self.around.tick.cast_signed() - ripe);
            let ready = line
                .iter()
                .take_while(|&it| it.0 <= last_ripe && before.is_none_or(|before| it < before));
            let mut tally = None;
            for first in ready.filter(|it| !self.is_claimed(it.1)) {
                let tally = tally.get_or_insert(QueueTally { first, queue, work: Number::ZERO });
                tally.work = tally.work.plus(self.work_left(&self.upkeep.requests[first.1]));
                if tally.work >= room {
                    break;
                }
            }
            queues.extend(tally);
        }

        // Queues share depots, so each depot's idle crews are given out only once.
        sort(queues);
        let mut all = Tally::ZERO;
        given.clear();
        given.resize(self.upkeep.depots.rows() as usize, Number::ZERO);
        for QueueTally { queue, first, mut work, .. } in queues.iter().copied() {
            let site = &self.upkeep.requests[first.1].site;
            let shift = full_shift(self.around, site);
            for (row, depot) in self.index.serving(&self.upkeep.depots, queue) {
                let given = &mut given[row.place()];
                let room = shift.times_count(depot.idle.len() as u32).minus(*given);
                let taken = work.at_most(room).at_least(Number::ZERO);
                (*given, work) = (given.plus(taken), work.minus(taken));
                all.add(price(self.around, site.trade, taken.to_bits().into()));
            }
        }
        Ready { first: queues.first().map(|it| it.first.1), price: all }
    }
}
