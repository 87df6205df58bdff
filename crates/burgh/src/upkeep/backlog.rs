//! The work that is ready for a crew: what dispatch would send out now, if money were no object.
//!
//! The ledger asks what of it the budget holds back, and an explanation what goes before one request.
//! Both read the queues from the front, and only as far as the idle crews could go.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use burgh_frame::TICKS_PER_DAY;
use burgh_num::Scalar;

use super::books::{price, purse_of};
use super::filing::{DepotIndex, Held, Queue, Queued, Queues};
use super::requests::requeue;
use super::state::{Assignee, Depot, Purse, Request, Tallies, Upkeep, Works};
use crate::api::id::{DepotId, RequestId};
use crate::api::number::{Number, Tally};
use crate::assets::Assets;
use crate::assets::interface::{Around, Site};
use crate::policy::catalog::REPAIR_RATE;
use crate::store::{Row, Table, sort};
use crate::streets::islands::Islands;

const RIPENING_PER_CREW: i64 = TICKS_PER_DAY as i64 / 32;
const LONGEST_RIPENING: i64 = TICKS_PER_DAY as i64;

/// Tells for one queue after another the waiting, with its priority counted as such, after which a request there is ripe.
///
/// Crews that are out take the requests that they come near, which costs less driving than a trip of
/// its own. So a request is left to them for a while, and longer for each that might come by.
pub(super) struct Ripening<'a> {
    index: &'a DepotIndex,
    depots: &'a Table<DepotId, Depot>,
    /// The crews of the depots that go to any district. The queues of all districts share those, and come in a row.
    shared: Option<(Queue, Crews)>,
}

/// How long those that are out hold a request back, and whether any is idle.
type Crews = (i64, bool);

impl<'a> Ripening<'a> {
    #[inline]
    pub(super) fn new(index: &'a DepotIndex, depots: &'a Table<DepotId, Depot>) -> Self {
        Self { index, depots, shared: None }
    }

    /// None if its depots have no idle crew.
    #[inline]
    pub(super) fn of(&mut self, queue: Queue) -> Option<i64> {
        let anywhere = Queue { district: None, ..queue };
        let shared = self.shared.filter(|it| it.0 == anywhere).map_or_else(
            || add_crews((0, false), self.index.serving(self.depots, anywhere).map(|it| it.1)),
            |it| it.1,
        );
        self.shared = Some((anywhere, shared));
        let (ticks, any_idle) =
            add_crews(shared, self.index.kept_to(queue).map(|it| &self.depots[it]));
        any_idle.then_some(ticks.min(LONGEST_RIPENING))
    }
}

#[inline]
fn add_crews<'a>(
    (mut ticks, mut any_idle): Crews,
    depots: impl Iterator<Item = &'a Depot>,
) -> Crews {
    for depot in depots {
        ticks += (depot.roster.len() - depot.idle.len()) as i64 * RIPENING_PER_CREW;
        any_idle |= !depot.idle.is_empty();
        if any_idle && ticks >= LONGEST_RIPENING {
            break;
        }
    }
    (ticks, any_idle)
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
        let are_of_use = are_islands_kept && upkeep.is_settled;
        let (mut queues, mut rows) = match are_of_use {
            true => (Cow::Borrowed(&upkeep.queues), upkeep.held.all_due(self.around.tick)),
            false => (Cow::Owned(Queues::default()), upkeep.requests.select(|_| true)),
        };
        rows.extend(upkeep.unsettled.iter().map(|&it| Row::new(it)));
        rows.extend(self.index.moved_since(&upkeep.index, &upkeep.requests));
        let place = |row| (upkeep.requests.get(row).and_then(|it| self.place_of(it)), row);
        let mut places: Vec<_> = rows.into_iter().map(place).collect();
        // In the order of the queues, each is entered next to the one before.
        sort(&mut places);
        places.dedup();
        for (new, row) in places {
            let old = upkeep.queued[row].filter(|_| are_of_use);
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

    fn ripening(&self) -> Ripening<'a> {
        Ripening::new(self.index, &self.upkeep.depots)
    }

    /// The tick from which a request is ripe, unless dispatch has no crew for it.
    pub(crate) fn ripe_from(&self, row: Row<RequestId>) -> Option<i64> {
        let place = self.place_of(&self.upkeep.requests[row]).filter(|_| !self.is_claimed(row))?;
        Some(place.rank + self.ripening().of(place.queue)?)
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
        let mut ripening = self.ripening();
        let mut ready_in = |place: usize| {
            let (queue, line) = &self.queues.all()[place];
            let counts = purse_of(self.around, queue.trade) == purse
                && !self.around.terms(queue.trade).is_urgent;
            let last_ripe = counts
                .then(|| ripening.of(*queue))
                .flatten()
                .map(|ripe| self.around.tick.cast_signed() - ripe);
            line.iter()
                .take_while(move |&it| {
                    Some(it.0) <= last_ripe && before.is_none_or(|before| it < before)
                })
                .filter(|it| !self.is_claimed(it.1))
        };
        queues.clear();
        queues.extend(
            (0..self.queues.all().len()).filter_map(|place| Some((ready_in(place).next()?, place))),
        );

        // Queues share depots, so each depot's idle crews are given out only once.
        sort(queues);
        let mut all = Tally::ZERO;
        given.clear();
        given.resize(self.upkeep.depots.rows() as usize, Number::ZERO);
        for &((_, first), place) in queues.iter() {
            let site = &self.upkeep.requests[first].site;
            let (shift, mut waiting, mut work) =
                (full_shift(self.around, site), ready_in(place), Number::ZERO);
            for (row, depot) in self.index.serving(&self.upkeep.depots, self.queues.all()[place].0)
            {
                let given = &mut given[row.place()];
                let room = shift.times_count(depot.idle.len() as u32).minus(*given);
                while work < room
                    && let Some((_, next)) = waiting.next()
                {
                    work = work.plus(self.work_left(&self.upkeep.requests[next]));
                }
                let taken = work.at_most(room);
                if taken > Number::ZERO {
                    (*given, work) = (given.plus(taken), work.minus(taken));
                    all.add(price(self.around, site.trade, taken.to_bits().into()));
                }
            }
        }
        Ready { first: queues.first().map(|it| it.0.1), price: all }
    }
}
