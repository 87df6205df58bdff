//! Totals, the day's spending, and where the money went.

use crate::api::error::Error;
use crate::api::explanations::{TradeCost, UpkeepExplanation};
use crate::api::id::TradeId;
use crate::api::number::{Tally, show};
use crate::api::{Account, DayFigures, Ledger, Totals};
use crate::city::City;
use crate::upkeep::books::{Books, purse_of};
use crate::upkeep::money::is_limited;
use crate::upkeep::state::TradeTotals;

/// # Queries on totals and money
impl City {
    /// Counts since the city began.
    pub fn totals(&self) -> Totals {
        let (upkeep, people, effort) =
            (&self.upkeep.totals, &self.people.totals, &self.upkeep.effort);
        Totals {
            requests_opened: upkeep.requests_opened,
            requests_closed: upkeep.requests_closed,
            ticks_waited: upkeep.ticks_waited,
            support_paid: people.support_paid,
            seekers_added: people.seekers_added,
            seekers_added_last: people.seekers_added_last,
            seekers: self.people.seekers,
            couples: people.couples,
            work_done: upkeep.work_done.show(),
            upkeep_cost: upkeep.upkeep_cost.show(),
            crew_km: effort.centimetres as f64 / 100_000.0,
            ticks_driving: effort.ticks_driving,
            ticks_working: effort.ticks_working,
        }
    }

    /// What was spent today and yesterday, and what was wanted. Under a budget for upkeep it reads as many requests as the idle
    /// crews could take on; between an edit that cuts the network and the crews' next firing, all streets and requests.
    pub fn ledger(&self) -> Ledger {
        let tick = self.journal.tick;
        let (support, upkeep, peak) = (
            self.people.support_days.at(tick),
            self.upkeep.days.at(tick),
            self.assets.roads.peak.at(tick),
        );
        // The day's last firing of the crews has put its shortfall in the books.
        let is_closed = burgh_frame::Schedule::CREWS.next(tick) / burgh_frame::TICKS_PER_DAY
            > tick / burgh_frame::TICKS_PER_DAY;
        let waiting = if is_closed {
            Tally::ZERO
        } else {
            let is_limited = self.rules.crews.enabled && is_limited(self.around());
            let held_back = (is_limited && self.upkeep.has_depots()).then(|| {
                self.with_backlog(|backlog| {
                    backlog.held_back(backlog.around.tick - 1, &mut Default::default())
                })
            });
            self.upkeep.owed.plus(held_back.unwrap_or_default())
        };
        let [today, yesterday] =
            [(0, waiting), (1, Tally::ZERO)].map(|(day, waiting)| DayFigures {
                support_spent: support[day].paid as f64,
                support_wanted: support[day].paid.saturating_add(support[day].unmet) as f64,
                upkeep_spent: upkeep[day].paid.show(),
                upkeep_wanted: upkeep[day].paid.plus(upkeep[day].unpaid).plus(waiting).show(),
                peak_mended_wear: show(peak[day]),
            });
        Ledger { today, yesterday }
    }

    /// The budget that a trade draws on. With none, that which all share that have none of their own.
    pub fn account(&self, trade: Option<TradeId>) -> Result<Account, Error> {
        let (trade, around) = (self.policies.catalog.trades.find_if_given(trade)?, self.around());
        let books = Books {
            upkeep: &self.upkeep,
            around,
            purse: trade.and_then(|it| purse_of(around, it)),
        };
        Ok(Account {
            budget: books.budget().map(Tally::show),
            wages: books.daily_wages().show(),
            spent_today: books.paid(0).show(),
            spent_yesterday: books.paid(1).show(),
            owed: books.owed().show(),
        })
    }

    /// Where the upkeep money has gone since the city began.
    pub fn explain_upkeep(&self) -> UpkeepExplanation {
        let (upkeep, trades) = (&self.upkeep, &self.policies.catalog.trades);
        let total = upkeep.totals.upkeep_cost.plus(upkeep.owed);
        let mut other = total.minus(upkeep.effort.wages).minus(upkeep.effort.driving);
        let costs = trades.iter().filter_map(|(row, _)| {
            let TradeTotals { work, cost } = upkeep.by_trade.get(row)?;
            other = other.minus(cost);
            Some(TradeCost { trade: trades.id(row), work: work.show(), cost: cost.show() })
        });
        let (trades, wages, driving) =
            (costs.collect(), upkeep.effort.wages.show(), upkeep.effort.driving.show());
        UpkeepExplanation {
            wages,
            driving,
            trades,
            other: other.show(),
            total: total.show(),
            owed: upkeep.owed.show(),
        }
    }
}
