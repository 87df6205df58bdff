//! Adds up each day's spending from the totals, and holds it against the budgets and the ledger.

use burgh::*;

#[derive(Default)]
pub(super) struct Spending {
    day: u64,
    /// The totals of support and of upkeep when that day began, and at the last look.
    at_dawn: [f64; 2],
    last: [f64; 2],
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
            (budget.upkeep, figures.upkeep_spent, figures.upkeep_wanted),
        ];
        let mut spent_in_full = 0;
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
}
