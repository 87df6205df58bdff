//! What crews cost, and paying for it.

use burgh_frame::{Schedule, TICKS_PER_DAY};
use burgh_num::Scalar;

use super::backlog::Backlog;
use super::books::{Books, PAYDAYS, TICKS_PER_PAYDAY, purse_of, purses};
use super::state::{Purse, Request, Tallies, Works};
use crate::api::id::{CrewId, RequestId, TradeId};
use crate::api::number::{self, Number, Tally};
use crate::assets::interface::Around;
use crate::store::Row;

impl Backlog<'_> {
    /// The budget that a request draws on, as it is on the tick `booked`.
    pub(crate) fn books_for(&self, row: Row<RequestId>, booked: u64) -> Books<'_> {
        self.books(purse_of(self.around, self.upkeep.requests[row].site.trade), booked)
    }

    fn books(&self, purse: Purse, tick: u64) -> Books<'_> {
        Books { upkeep: self.upkeep, around: Around { tick, ..self.around }, purse }
    }

    /// The price of the work that is ready, ranks before a request, and draws on the same budget.
    pub(crate) fn price_before(&self, row: Row<RequestId>) -> Tally {
        let purse = self.books_for(row, self.around.tick).purse;
        self.ready(purse, Some(row), &mut Tallies::default()).price
    }

    /// Whether so much money pays for a crew to go to a request.
    pub(crate) fn pays_for(&self, money: Tally, row: Row<RequestId>) -> bool {
        let (books, trade) =
            (self.books_for(row, self.around.tick), self.upkeep.requests[row].site.trade);
        books.bought_by(money, trade, self.next_shift(row)).is_some()
    }

    /// What the budgets hold back. For each, that is nothing unless the first request that is ready waits
    /// for money, and then the price of all that is ready, less the money that is left.
    ///
    /// The books are read as they are on the tick `booked`.
    pub(crate) fn held_back(&self, booked: u64, tallies: &mut Tallies) -> Tally {
        let held_back = purses(self.around).filter_map(|purse| {
            let free = self.books(purse, booked).unpromised()?;
            let ready = self.ready(purse, None, tallies);
            (!self.pays_for(free, ready.first?)).then(|| ready.price.minus(free))
        });
        held_back.fold(Tally::ZERO, Tally::plus)
    }
}

/// Whether any budget for upkeep has a limit.
pub(crate) fn is_limited(around: Around<'_>) -> bool {
    around.rules.budget.upkeep.is_some() || purses(around).any(|purse| purse.is_some())
}

/// Meets an amount from what is prepaid, and returns the rest.
#[inline]
fn beyond(prepaid: &mut u32, amount: u32) -> u32 {
    let met = amount.min(*prepaid);
    *prepaid -= met;
    amount - met
}

impl Works<'_> {
    #[inline]
    fn books(&self, purse: Purse) -> Books<'_> {
        Books { upkeep: self.upkeep, around: self.around(), purse }
    }

    /// How much of `work` on a request there is money for. For urgent work, that is all.
    #[inline]
    pub(super) fn affordable(&self, request: &Request, work: Number) -> Option<Number> {
        let (around, trade) = (self.around(), request.site.trade);
        let books = self.books(purse_of(around, trade));
        let free = (!request.is_urgent(around)).then(|| books.unpromised()).flatten();
        free.map_or(Some(work), |free| books.bought_by(free, trade, work))
    }

    fn pay(&mut self, purse: Purse, amount: Tally) {
        if amount > Tally::ZERO {
            let (tick, upkeep) = (self.journal.tick, &mut *self.upkeep);
            upkeep.days.today(tick).paid.add(amount);
            upkeep.totals.upkeep_cost.add(amount);
            purse.into_iter().for_each(|trade| upkeep.books[trade].paid.today(tick).add(amount));
        }
    }

    /// Pays what is owed and, sixteen times a day, the wages.
    pub(super) fn keep_the_books(&mut self) {
        if self.journal.tick % TICKS_PER_PAYDAY == Schedule::CREWS.next(0) {
            let mut from = 0;
            while let Some(crew) = self.upkeep.crews.next_from(from) {
                from = crew.index() + 1;
                self.pay_wage(crew);
            }
        }
        if self.upkeep.owed > Tally::ZERO {
            purses(self.around()).for_each(|purse| self.pay_what_is_owed(purse));
        }
    }

    fn pay_wage(&mut self, crew: Row<CrewId>) {
        let Some(depot) = self.upkeep.crews[crew].depot else { return };
        let due = Tally::of(self.terms_of(crew).cost_per_day.over_count(PAYDAYS));
        let books = self.books(purse_of(self.around(), self.upkeep.trade_of(crew)));
        let paid = books.budget().map_or(due, |budget| due.min(budget.minus(books.paid(0))));
        self.pay(books.purse, paid);
        let upkeep = &mut *self.upkeep;
        upkeep.depots[depot].cost.add(paid);
        upkeep.effort.wages.add(paid);
        upkeep.days.today(self.journal.tick).unpaid.add(due.minus(paid));
    }

    pub(super) fn is_last_of_day(&self) -> bool {
        let tick = self.journal.tick;
        Schedule::CREWS.next(tick + 1) / TICKS_PER_DAY != tick / TICKS_PER_DAY
    }

    /// After the day's last firing, books what the budgets have left wanting.
    pub(super) fn close_the_day(&mut self) {
        let tick = self.journal.tick;
        if !self.is_last_of_day() || !is_limited(self.around()) {
            return;
        }
        let mut wanting = self.upkeep.owed;
        if self.upkeep.has_depots() {
            let mut tallies = core::mem::take(&mut *self.upkeep.tallies);
            wanting.add(self.backlog().held_back(tick, &mut tallies));
            *self.upkeep.tallies = tallies;
        }
        self.upkeep.days.today(tick).unpaid.add(wanting);
    }

    #[inline]
    fn pay_what_is_owed(&mut self, purse: Purse) {
        let books = self.books(purse);
        let owed = books.owed();
        if owed > Tally::ZERO {
            let paid = books.left_today().map_or(owed, |left| owed.min(left));
            self.upkeep.owed = self.upkeep.owed.minus(paid);
            if let Some(trade) = purse {
                self.upkeep.books[trade].owed = owed.minus(paid);
            }
            self.pay(purse, paid);
        }
    }

    fn charge(&mut self, crew: Row<CrewId>, trade: Row<TradeId>, cost: Tally) {
        let (purse, upkeep) = (purse_of(self.around(), trade), &mut *self.upkeep);
        if let Some(depot) = upkeep.crews[crew].depot {
            upkeep.depots[depot].cost.add(cost);
        }
        upkeep.owed.add(cost);
        purse.into_iter().for_each(|trade| upkeep.books[trade].owed.add(cost));
        self.pay_what_is_owed(purse);
    }

    pub(super) fn charge_driving(&mut self, crew: Row<CrewId>, centimetres: u32) {
        let centimetres = beyond(&mut self.upkeep.crews[crew].prepaid.centimetres, centimetres);
        let kilometres = number::metres(centimetres).over_count(1000);
        let cost = Tally::of(kilometres.times(self.terms_of(crew).cost_per_km));
        let effort = &mut self.upkeep.effort;
        effort.centimetres = effort.centimetres.saturating_add(centimetres.into());
        effort.driving.add(cost);
        self.charge(crew, self.upkeep.trade_of(crew), cost);
    }

    pub(super) fn count_ticks(&mut self, crew: Row<CrewId>, driving: u32, working: u32) {
        let (prepaid, effort) =
            (&mut self.upkeep.crews[crew].prepaid.ticks, &mut self.upkeep.effort);
        effort.ticks_driving = effort.ticks_driving.saturating_add(beyond(prepaid, driving).into());
        effort.ticks_working = effort.ticks_working.saturating_add(beyond(prepaid, working).into());
    }

    pub(super) fn charge_work(&mut self, crew: Row<CrewId>, trade: Row<TradeId>, work: Number) {
        let cost = Tally::of(work.times(self.around().terms(trade).cost_per_work));
        self.upkeep.totals.work_done.add(Tally::of(work));
        let totals = &mut self.upkeep.by_trade[trade];
        totals.work.add(Tally::of(work));
        totals.cost.add(cost);
        self.charge(crew, trade, cost);
    }
}
