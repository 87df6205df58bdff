//! The work that is ready for a crew: what dispatch would send out now, if money were no object.
//!
//! The ledger asks what of it the budget holds back, and an explanation what goes before one request.
//! It is worked out from the requests and not from the queues, which a loaded city does not have yet.

use burgh_frame::TICKS_PER_DAY;
use burgh_num::Scalar;

use super::books::{price, purse_of};
use super::queues::is_left_in_ruins;
use super::state::{
    Assignee, Depot, DepotIndex, Purse, Queue, QueueTally, Request, Tallies, Upkeep, Works,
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
        Backlog { upkeep, assets, islands, index: &upkeep.index, around: self.around() }
    }
}

impl Backlog<'_> {
    /// The queue from which dispatch would take a request, if any.
    fn queue_of(&self, row: Row<RequestId>, request: &Request) -> Option<Queue> {
        let held_for = match request.assignee {
            Assignee::Held { until, depot } if until > self.around.tick => {
                Some(self.upkeep.depots.find(depot?).ok()?)
            }
            Assignee::Nobody | Assignee::Held { .. } => None,
            Assignee::Crew(_) | Assignee::Host => return None,
        };
        let site = request.site;
        let is_claimed = self.upkeep.claimant(request.target()).is_some_and(|by| by != row);
        let open = self
            .index
            .queue_for(self.islands, &site)
            .filter(|_| !is_claimed && !is_left_in_ruins(&site, &self.around.rules.crews))?;
        Some(held_for.map_or(open, Queue::HeldFor))
    }

    fn ripening(&self, queue: Queue) -> Option<i64> {
        ripening(self.index.serving(&self.upkeep.depots, queue))
    }

    /// The tick from which a request is ripe, unless dispatch has no crew for it.
    pub(crate) fn ripe_from(&self, row: Row<RequestId>) -> Option<i64> {
        let request = &self.upkeep.requests[row];
        Some(request.rank(self.around) + self.ripening(self.queue_of(row, request)?)?)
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
        let order = |row| (self.upkeep.requests[row].rank(self.around), row);
        let mut first = None;
        queues.clear();
        for (row, request) in self.upkeep.requests.iter() {
            let counts = purse_of(self.around, request.site.trade) == purse
                && !request.is_urgent(self.around)
                && before.is_none_or(|before| order(row) < order(before));
            let Some(queue) = counts.then(|| self.queue_of(row, request)).flatten() else {
                continue;
            };
            let place =
                queues.binary_search_by_key(&queue, |it| it.queue).unwrap_or_else(|place| {
                    let ripening = self.ripening(queue);
                    queues.insert(
                        place,
                        QueueTally { queue, first: row, ripening, work: Number::ZERO },
                    );
                    place
                });
            let (tally, waited) =
                (&mut queues[place], self.around.tick.cast_signed() - order(row).0);
            if tally.ripening.is_some_and(|ripe| waited >= ripe) {
                tally.work = tally.work.plus(self.work_left(request));
                first = first.filter(|&first| order(first) < order(row)).or(Some(row));
            }
        }

        // Queues share depots, so each depot's idle crews are given out only once.
        sort(queues);
        let mut all = Tally::ZERO;
        given.clear();
        given.resize(self.upkeep.depots.rows() as usize, Number::ZERO);
        for QueueTally { queue, first, mut work, .. } in queues.iter().copied() {
            let site = &self.upkeep.requests[first].site;
            let shift = full_shift(self.around, site);
            for (row, depot) in self.index.serving(&self.upkeep.depots, queue) {
                let given = &mut given[row.place()];
                let room = shift.times_count(depot.idle.len() as u32).minus(*given);
                let taken = work.at_most(room).at_least(Number::ZERO);
                (*given, work) = (given.plus(taken), work.minus(taken));
                all.add(price(self.around, site.trade, taken.to_bits().into()));
            }
        }
        Ready { first, price: all }
    }
}
