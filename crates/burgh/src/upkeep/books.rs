//! The daily budgets: that of each trade which has its own, and one that the others share.
//!
//! Wages come first: what the rest of the day's will take is kept back. Routine work is taken on only while
//! there is money for it that is not promised already. A crew that is out still has to get home, and urgent
//! work does not wait, so a cost that the day's budget cannot meet is *owed*, and paid first from the next day's.
//!
//! The shared budget has no books of its own. Its figures are those of all upkeep, less the trades' own, so
//! a trade that gives up its budget, or is retired, leaves nothing unaccounted for.

use burgh_frame::{Schedule, TICKS_PER_DAY};
use burgh_num::Scalar;

use super::state::{Purse, TradeBooks, Upkeep};
use crate::api::id::TradeId;
use crate::api::number::{Number, Tally};
use crate::assets::interface::Around;
use crate::policy::trades::OwnTerms;
use crate::store::Row;

pub(super) const PAYDAYS: u32 = 16;
pub(super) const TICKS_PER_PAYDAY: u64 = TICKS_PER_DAY / PAYDAYS as u64;

/// The price of so many bits of a trade's work.
pub(crate) fn price(around: Around<'_>, trade: Row<TradeId>, work: i128) -> Tally {
    let each = around.terms(trade).cost_per_work;
    Tally::of_bits(work.saturating_mul(each.to_bits().into()) >> Number::FRAC_NBITS)
}

/// The budget that a trade draws on.
#[inline]
pub(crate) fn purse_of(around: Around<'_>, trade: Row<TradeId>) -> Purse {
    around.policies.catalog.terms[trade].budget.map(|_| trade)
}

/// Every budget, the shared one first, whether or not that has a limit.
pub(crate) fn purses(around: Around<'_>) -> impl Iterator<Item = Purse> {
    let trades = around.policies.catalog.trades.iter();
    [None].into_iter().chain(trades.filter_map(move |(trade, _)| purse_of(around, trade)).map(Some))
}

impl Upkeep {
    /// A trade has other numbers. If it has given up its budget, its books go into the shared ones.
    pub(crate) fn terms_changed(&mut self, trade: Row<TradeId>, terms: &OwnTerms) {
        if terms.budget.is_none() {
            let TradeBooks { promised, crews, .. } = self.books[trade];
            self.books.set(trade, TradeBooks { promised, crews, ..TradeBooks::default() });
        }
        self.unsettle_all();
    }
}

/// One budget, as it stands on the tick of `around`.
#[derive(Clone, Copy)]
pub(crate) struct Books<'a> {
    pub(crate) upkeep: &'a Upkeep,
    pub(crate) around: Around<'a>,
    pub(crate) purse: Purse,
}

impl Books<'_> {
    #[inline]
    pub(crate) fn budget(&self) -> Option<Tally> {
        let own = |trade| self.around.policies.catalog.terms[trade].budget;
        self.purse.map_or(self.around.rules.budget.upkeep, own)
    }

    /// Adds up a figure over the trades that draw on it.
    fn sum(&self, figure: impl Fn(Row<TradeId>, &TradeBooks) -> Tally) -> Tally {
        let trades = self.around.policies.catalog.trades.iter().map(|(trade, _)| trade);
        let trades = trades.filter(|&trade| purse_of(self.around, trade) == self.purse);
        trades.fold(Tally::ZERO, |sum, trade| sum.plus(figure(trade, &self.upkeep.books[trade])))
    }

    /// Its part of a figure that is kept for `all` upkeep, and for each trade with a budget.
    #[inline]
    fn part(&self, all: Tally, own: impl Fn(&TradeBooks) -> Tally) -> Tally {
        let books = &self.upkeep.books;
        let rest = || books.pages.iter().fold(all, |rest, (_, it)| rest.minus(own(it)));
        self.purse.map_or_else(rest, |trade| own(&books[trade]))
    }

    /// What it has paid today, with `days_ago` 0, or yesterday.
    pub(crate) fn paid(&self, days_ago: usize) -> Tally {
        let tick = self.around.tick;
        self.part(self.upkeep.days.at(tick)[days_ago].paid, |it| it.paid.at(tick)[days_ago])
    }

    #[inline]
    pub(crate) fn owed(&self) -> Tally {
        self.part(self.upkeep.owed, |it| it.owed)
    }

    pub(crate) fn daily_wages(&self) -> Tally {
        self.wages(PAYDAYS.into())
    }

    fn wages(&self, paydays: u64) -> Tally {
        self.sum(|trade, books| {
            let wage = self.around.terms(trade).cost_per_day.over_count(PAYDAYS);
            Tally::of_bits(
                i128::from(wage.to_bits()) * i128::from(books.crews) * i128::from(paydays),
            )
        })
    }

    /// What it has left today for driving and work, if it has a limit.
    #[inline]
    pub(super) fn left_today(&self) -> Option<Tally> {
        let left = self.budget()?.minus(self.paid(0));
        let paydays_past = (self.around.tick % TICKS_PER_DAY + 1)
            .saturating_sub(Schedule::CREWS.next(0))
            .div_ceil(TICKS_PER_PAYDAY);
        Some(left.minus(self.wages(u64::from(PAYDAYS) - paydays_past)))
    }

    /// The same, less what is owed and what the work that crews have taken on will cost.
    #[inline]
    pub(crate) fn unpromised(&self) -> Option<Tally> {
        let promised = |trade, books: &TradeBooks| price(self.around, trade, books.promised);
        self.left_today().map(|left| left.minus(self.owed()).minus(self.sum(promised)))
    }

    /// How much of a trade's `work` is bought with the money that is `free`. A part counts only if it is worth a trip.
    pub(super) fn bought_by(
        &self,
        free: Tally,
        trade: Row<TradeId>,
        work: Number,
    ) -> Option<Number> {
        let price = price(self.around, trade, work.to_bits().into());
        if free == Tally::ZERO {
            return None;
        } else if price <= free {
            return Some(work);
        }
        let part = i128::from(work.to_bits()) * i128::from(free.0) / i128::from(price.0);
        let for_a_day = self.budget()?.minus(self.daily_wages());
        (free.0 >= for_a_day.0 / 8).then(|| Number::from_bits(part as i64))
    }
}
