//! Where the money went.

use burgh::{TICKS_PER_DAY, TradeId};

use crate::line::{link, phrase};
use crate::sheet::Sheet;
use crate::words::number;

pub(crate) fn spent(sheet: &mut Sheet<'_>) {
    let city = sheet.city;
    let upkeep = city.explain_upkeep();
    if upkeep.total > 0.0 {
        sheet.fact("Upkeep so far", number(upkeep.total));
        let trades =
            upkeep.trades.iter().map(|it| (it.cost, phrase!["on work for ", link(it.trade)]));
        let parts = [(upkeep.wages, "on wages".into()), (upkeep.driving, "on driving".into())];
        let rest = [(upkeep.other, "that is not itemised".into())];
        let parts = parts.into_iter().chain(trades).chain(rest).filter(|part| part.0 > 0.0);
        for (cost, purpose) in parts {
            sheet.detail(1, phrase![number(cost), " ", purpose]);
        }
        if upkeep.owed > 0.0 {
            sheet
                .detail(1, format!("The budget has put off paying {} of it.", number(upkeep.owed)));
        }
    }

    let (day, budget) = (city.ledger().yesterday, city.settings().budget);
    let own =
        city.all::<TradeId>().filter(|&it| city.trade(it).is_ok_and(|it| it.budget.is_some()));
    let mut shared = (day.upkeep_spent, day.upkeep_wanted);
    for (trade, account) in own.filter_map(|it| Some((it, city.account(Some(it)).ok()?))) {
        if city.tick() >= TICKS_PER_DAY {
            let [spent, budget] =
                [account.spent_yesterday, account.budget.unwrap_or(0.0)].map(number);
            sheet.fact(
                phrase![link(trade), " yesterday"],
                format!("{spent} of its own budget of {budget}"),
            );
        }
        // The ledger does not say which budget left something wanting.
        shared = (shared.0 - account.spent_yesterday, shared.0 - account.spent_yesterday);
    }
    let budgets = [
        ("Upkeep", budget.upkeep, shared.0, shared.1),
        ("Support", budget.support, day.support_spent, day.support_wanted),
    ];
    for (purpose, budget, spent, wanted) in budgets {
        let Some(budget) = budget.filter(|_| city.tick() >= TICKS_PER_DAY && wanted > 0.0) else {
            continue;
        };
        let [budget, spent, wanted] = [budget, spent, wanted].map(number);
        sheet.fact(format!("{purpose} yesterday"), format!("{spent} of a budget of {budget}"));
        if wanted != spent {
            sheet.detail(1, format!("{wanted} was wanted"));
        }
    }
}
