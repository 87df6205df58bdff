//! Calls, and how those of a type have fared.

use burgh::{Call, CallTotals, CallTypeId, Request, RequestQuery};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{counted, duration, number};

fn counts(it: &CallTotals) -> String {
    let [opened, done, cancelled, missed] =
        [it.opened, it.done, it.cancelled, it.missed].map(|count| number(count as f64));
    format!("{opened} opened, {done} done, {cancelled} cancelled; {missed} missed the deadline")
}

fn response_times(sheet: &mut Sheet<'_>, it: &CallTotals) {
    if it.reached > 0 {
        let (mean, p90, worst) =
            (counted(it.mean_minutes, "minute"), number(it.p90_minutes), number(it.worst_minutes));
        sheet.detail(1, format!("A crew came in {mean} on average: nine in ten within {p90}, and all within {worst}."));
    }
}

pub(crate) fn of_all_types(sheet: &mut Sheet<'_>) {
    let city = sheet.city;
    for id in city.all::<CallTypeId>() {
        if let Some(totals) = city.call_totals(id).ok().filter(|it| it.opened > 0) {
            sheet.fact(link(id), counts(&totals));
            response_times(sheet, &totals);
        }
    }
}

pub(crate) fn call_type(sheet: &mut Sheet<'_>, id: CallTypeId) -> Written {
    let city = sheet.city;
    let (def, totals) = (city.call_type(id)?, city.call_totals(id)?);
    sheet.related("Answered by", Some(def.trade));
    sheet.fact("Work", number(def.work));
    sheet.fact("Priority", number(def.priority));
    sheet.fact("Deadline", def.deadline_minutes.map_or("none".into(), |it| counted(it, "minute")));
    sheet.fact("Calls a day for 1,000 people", number(def.rate));
    sheet.related("That rate follows", def.stat);
    sheet.fact("So far", counts(&totals));
    response_times(sheet, &totals);
    sheet.heading("Open calls");
    sheet.things(city.list_requests(RequestQuery::default().with_call_type(id))?)
}

/// How the explanation of a request begins if it is a call.
pub(crate) fn introduce(sheet: &mut Sheet<'_>, request: &Request, call: Call) {
    let now = sheet.city.tick();
    let rest = format!(
        " was opened {} ago. Its priority is {}.",
        duration(now - request.opened),
        request.current_priority
    );
    sheet.say(phrase!["This call of ", link(call.call_type), " at ", link(request.target), rest]);
    if call.missed {
        sheet.detail(1, "It has missed its deadline.");
    }
    if let Some(reached) = call.reached {
        sheet.detail(
            1,
            format!("The first crew came after {}.", duration(reached - request.opened)),
        );
    } else if let Some(deadline) = call.deadline.filter(|_| !call.missed) {
        sheet.detail(1, format!("Its deadline is in {}.", duration(deadline.saturating_sub(now))));
    }
}
