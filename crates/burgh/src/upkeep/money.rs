//! What crews cost, and the daily budget.
//!
//! Wages come first: what the rest of the day's will take is kept back. Work is taken on only while
//! there is money for it that is not promised already. A crew that is out still has to get home, so a
//! cost that the day's budget cannot meet is *owed*, and paid first from the next day's.

use burgh_frame::{Schedule, TICKS_PER_DAY};
use burgh_num::Scalar;

use super::backlog::Backlog;
use super::state::{Tallies, Upkeep, Works};
use crate::api::id::{CrewId, DepotId, RequestId, TradeId};
use crate::api::number::{self, Number, Tally};
use crate::api::settings::Rules;
use crate::store::Row;

const PAYDAYS: u32 = 16;
const TICKS_PER_PAYDAY: u64 = TICKS_PER_DAY / PAYDAYS as u64;

/// The price of so many bits of work.
pub(crate) fn price(rules: &Rules, work: i128) -> Tally {
    Tally::of_bits(
        work.saturating_mul(rules.crews.cost_per_work.to_bits().into()) >> Number::FRAC_NBITS,
    )
}

impl Upkeep {
    pub(crate) fn daily_wages(&self, rules: &Rules) -> Tally {
        self.wages(rules, PAYDAYS.into())
    }

    fn wages(&self, rules: &Rules, paydays: u64) -> Tally {
        let crews = self.crews.len() - self.spare_crews.len();
        let wage = rules.crews.cost_per_day.over_count(PAYDAYS);
        Tally::of_bits(i128::from(wage.to_bits()) * i128::from(crews) * i128::from(paydays))
    }

    /// What today's budget has left for driving and work, if there is one.
    fn left_today(&self, rules: &Rules, tick: u64) -> Option<Tally> {
        let left = rules.budget.upkeep?.minus(self.days.at(tick)[0].paid);
        let paydays_past = (tick % TICKS_PER_DAY + 1)
            .saturating_sub(Schedule::CREWS.next(0))
            .div_ceil(TICKS_PER_PAYDAY);
        Some(left.minus(self.wages(rules, u64::from(PAYDAYS) - paydays_past)))
    }

    /// The same, less what is owed and what the work that crews have taken on will cost.
    pub(crate) fn unpromised(&self, rules: &Rules, tick: u64) -> Option<Tally> {
        self.left_today(rules, tick)
            .map(|left| left.minus(self.owed).minus(price(rules, self.promised)))
    }

    /// How much of `work` there is money for.
    #[inline]
    pub(crate) fn affordable(&self, rules: &Rules, tick: u64, work: Number) -> Option<Number> {
        self.unpromised(rules, tick).map_or(Some(work), |free| self.bought_by(free, rules, work))
    }

    /// How much of `work` is bought with the money that is `free`. A part counts only if it is worth a trip.
    fn bought_by(&self, free: Tally, rules: &Rules, work: Number) -> Option<Number> {
        let price = price(rules, work.to_bits().into());
        if free == Tally::ZERO {
            return None;
        } else if price <= free {
            return Some(work);
        }
        let part = i128::from(work.to_bits()) * i128::from(free.0) / i128::from(price.0);
        let for_a_day = rules.budget.upkeep?.minus(self.daily_wages(rules));
        (free.0 >= for_a_day.0 / 8).then(|| Number::from_bits(part as i64))
    }

    fn pay(&mut self, tick: u64, amount: Tally) {
        if amount > Tally::ZERO {
            self.days.today(tick).paid.add(amount);
            self.totals.upkeep_cost.add(amount);
        }
    }
}

impl Backlog<'_> {
    /// The price of the work that is ready, and ranks before a request.
    pub(crate) fn price_before(&self, row: Row<RequestId>) -> Tally {
        price(self.around.rules, self.ready(Some(row), &mut Tallies::default()).work)
    }

    /// Whether so much money pays for a crew to go to a request.
    pub(crate) fn pays_for(&self, money: Tally, row: Row<RequestId>) -> bool {
        self.upkeep.bought_by(money, self.around.rules, self.next_shift(row)).is_some()
    }

    /// What the budget holds back. That is nothing unless the first request that is ready waits for
    /// money, and then the price of all that is ready, less the money that is left.
    ///
    /// The books are read as they are on the tick `booked`.
    pub(crate) fn held_back(&self, booked: u64, tallies: &mut Tallies) -> Tally {
        let rules = self.around.rules;
        let Some(free) = self.upkeep.unpromised(rules, booked) else { return Tally::ZERO };
        let ready = self.ready(None, tallies);
        let is_stopped = ready.first.is_some_and(|first| !self.pays_for(free, first));
        if is_stopped { price(rules, ready.work).minus(free) } else { Tally::ZERO }
    }
}

/// Meets an amount from what is prepaid, and returns the rest.
#[inline]
fn beyond(prepaid: &mut u32, amount: u32) -> u32 {
    let met = amount.min(*prepaid);
    *prepaid -= met;
    amount - met
}

impl Works<'_> {
    /// Pays what is owed and, sixteen times a day, the wages.
    pub(super) fn keep_the_books(&mut self) {
        let (tick, upkeep) = (self.journal.tick, &mut *self.upkeep);
        if tick % TICKS_PER_PAYDAY == Schedule::CREWS.next(0) {
            let wage = self.rules.crews.cost_per_day.over_count(PAYDAYS);
            let mut from = 0;
            while let Some(row) = upkeep.depots.next_from(from) {
                from = row.index() + 1;
                let due = Tally::of(wage.times_count(upkeep.depots[row].roster.len() as u32));
                let left = self
                    .rules
                    .budget
                    .upkeep
                    .map(|budget| budget.minus(upkeep.days.at(tick)[0].paid));
                let paid = left.map_or(due, |left| due.min(left));
                upkeep.pay(tick, paid);
                upkeep.depots[row].cost.add(paid);
                upkeep.effort.wages.add(paid);
                upkeep.days.today(tick).unpaid.add(due.minus(paid));
            }
        }
        self.pay_what_is_owed();
    }

    pub(super) fn is_last_of_day(&self) -> bool {
        let tick = self.journal.tick;
        Schedule::CREWS.next(tick + 1) / TICKS_PER_DAY != tick / TICKS_PER_DAY
    }

    /// After the day's last firing, books what the budget has left wanting.
    pub(super) fn close_the_day(&mut self) {
        let tick = self.journal.tick;
        if self.rules.budget.upkeep.is_none() || !self.is_last_of_day() {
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
    fn pay_what_is_owed(&mut self) {
        let (tick, owed) = (self.journal.tick, self.upkeep.owed);
        if owed > Tally::ZERO {
            let paid = self.upkeep.left_today(self.rules, tick).map_or(owed, |left| owed.min(left));
            self.upkeep.owed = owed.minus(paid);
            self.upkeep.pay(tick, paid);
        }
    }

    fn charge(&mut self, depot: Option<Row<DepotId>>, cost: Tally) {
        if let Some(depot) = depot {
            self.upkeep.depots[depot].cost.add(cost);
        }
        self.upkeep.owed.add(cost);
        self.pay_what_is_owed();
    }

    pub(super) fn charge_driving(&mut self, crew: Row<CrewId>, centimetres: u32) {
        let centimetres = beyond(&mut self.upkeep.crews[crew].prepaid.centimetres, centimetres);
        let kilometres = number::metres(centimetres).over_count(1000);
        let (cost, effort) =
            (Tally::of(kilometres.times(self.rules.crews.cost_per_km)), &mut self.upkeep.effort);
        effort.centimetres = effort.centimetres.saturating_add(centimetres.into());
        effort.driving.add(cost);
        self.charge(self.upkeep.crews[crew].depot, cost);
    }

    pub(super) fn count_ticks(&mut self, crew: Row<CrewId>, driving: u32, working: u32) {
        let (prepaid, effort) =
            (&mut self.upkeep.crews[crew].prepaid.ticks, &mut self.upkeep.effort);
        effort.ticks_driving = effort.ticks_driving.saturating_add(beyond(prepaid, driving).into());
        effort.ticks_working = effort.ticks_working.saturating_add(beyond(prepaid, working).into());
    }

    pub(super) fn charge_work(
        &mut self,
        depot: Option<Row<DepotId>>,
        trade: Row<TradeId>,
        work: Number,
    ) {
        let cost = Tally::of(work.times(self.rules.crews.cost_per_work));
        self.upkeep.totals.work_done.add(Tally::of(work));
        let totals = &mut self.upkeep.by_trade[trade];
        totals.work.add(Tally::of(work));
        totals.cost.add(cost);
        self.charge(depot, cost);
    }
}
