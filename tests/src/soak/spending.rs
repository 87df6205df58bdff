//! Adds up each day's spending from the totals, and holds it against the budgets and the ledger.

use std::collections::BTreeMap;

use burgh::*;

#[derive(Default)]
pub(super) struct Spending {
    day: u64,
    /// The totals of support and of upkeep when that day began, and at the last look.
    at_dawn: [f64; 2],
    last: [f64; 2],
    /// What each budget for upkeep had paid that day, by then.
    paid: BTreeMap<Option<TradeId>, f64>,
}

impl Spending {
    /// For after each command, and each run of ticks that does not pass midnight. Counts the
    /// budgets that have just been spent in full.
    pub(super) fn look(&mut self, city: &City) -> u64 {
        let (totals, budget, ledger) = (city.totals(), city.settings().budget, city.ledger());
        let (now, day) =
            ([totals.support_paid as f64, totals.upkeep_cost], city.tick() / TICKS_PER_DAY);
        let figures = if day == self.day { ledger.today } else { ledger.yesterday };
        let accounts = [
            (budget.support, figures.support_spent, figures.support_wanted),
            (None, figures.upkeep_spent, figures.upkeep_wanted),
        ];
        let mut spent_in_full =
            self.look_at_accounts(city, figures.upkeep_spent, now[1] > self.last[1]);
        // Below this the totals are exact in an `f64`.
        for (which, (budget, booked, wanted)) in
            accounts.into_iter().enumerate().filter(|it| now[it.0] < 1e9)
        {
            let spent = now[which] - self.at_dawn[which];
            assert!(booked == spent && wanted >= spent, "{spent} was spent: {figures:?}");
            // A budget may have been lowered below what was spent already.
            if let Some(budget) = budget.filter(|_| now[which] > self.last[which]) {
                assert!(spent <= budget, "{spent} was spent of a budget of {budget}");
                spent_in_full += u64::from(spent > budget - 1.0);
            }
        }
        if day != self.day {
            (self.day, self.at_dawn) = (day, now);
        }
        self.last = now;
        spent_in_full
    }

    /// The same for the shared budget and each trade's own, which together have paid `all`.
    fn look_at_accounts(&mut self, city: &City, all: f64, has_paid: bool) -> u64 {
        let own = city.all().filter(|&it| city.trade(it).unwrap().budget.is_some());
        let (is_today, mut spent_in_full) = (city.tick() / TICKS_PER_DAY == self.day, 0);
        let before = std::mem::take(&mut self.paid);
        for trade in own.map(Some).chain([None]) {
            let account = city.account(trade).unwrap();
            let spent = if is_today { account.spent_today } else { account.spent_yesterday };
            if let Some(budget) =
                account.budget.filter(|_| has_paid && spent > *before.get(&trade).unwrap_or(&0.0))
            {
                assert!(spent <= budget || all >= 1e9, "{trade:?} has spent {spent}: {account:?}");
                spent_in_full += u64::from(spent > budget - 1.0);
            }
            self.paid.insert(trade, spent);
        }
        assert!(
            all >= 1e9 || self.paid.values().sum::<f64>() == all,
            "{:?} is not {all}",
            self.paid
        );
        self.paid.retain(|_, _| is_today);
        spent_in_full
    }
}
