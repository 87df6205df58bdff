//! Requests, and the depots and crews that serve them.

use burgh::{
    Activity, City, Crew, CrewId, DepotId, Funds, Id, Outlook, RequestId, Status, TradeId, Wait,
};

use crate::line::{link, links, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{counted, duration, number, unworded};
use crate::{Gauge, Phrase, calls};

/// Whether any crew will come to a ruined road.
pub(crate) fn ruin(sheet: &mut Sheet<'_>, road: Id, is_maintained: bool) -> Written {
    let crews = sheet.city.settings().crews;
    let outlook = if !is_maintained {
        "No crew will mend it: it is not kept up."
    } else if !crews.enabled {
        "No crew will mend it: the setting `crews.enabled` is off."
    } else if !crews.mend_ruins {
        "No crew will mend it: the setting `crews.mend_ruins` is off."
    } else if !sheet.city.is_reachable(road)? {
        "No crew will mend it: no depot for this work can get to either end and back."
    } else {
        "Crews mend its wear from its ends, but that does not rebuild it."
    };
    sheet.detail(1, outlook);
    Ok(())
}

/// A thing's open request, or else when it will open one.
pub(crate) fn outlook(
    sheet: &mut Sheet<'_>,
    target: Id,
    status: Status,
    open: Option<RequestId>,
    trade: Option<TradeId>,
) -> Written {
    sheet.heading("Work");
    sheet.related("Trade", trade);
    if let Some(open) = open {
        return request(sheet, open);
    }
    let (forecast, now) = (sheet.city.forecast(target)?, sheet.city.tick());
    let crews = sheet.city.settings().crews;
    let has_crews = crews.enabled && sheet.city.all::<DepotId>().next().is_some();
    let is_left_in_ruins = status == Status::Destroyed && crews.enabled && !crews.mend_ruins;
    let sentence = match forecast.outlook {
        Outlook::WillAsk if is_left_in_ruins => "As a ruin, it gets no work.",
        Outlook::WillAsk => {
            let wait = duration(forecast.tick.unwrap_or(now) - now);
            &format!("Time alone makes it ask for work in {wait}.")
        }
        Outlook::Requested => "It has asked for work.",
        Outlook::Claimed => "A crew on its way to another request has claimed it.",
        Outlook::NotLive => "It is not live, so it asks for no work.",
        Outlook::Native => "It came with the map, so it never asks for work.",
        Outlook::NotMaintained => "It is not maintained, so it never asks for work.",
        Outlook::NeverNeedsWork => "Time alone never makes it ask for work.",
        new => &unworded(new),
    };
    sheet.say(sentence);
    let will_wait = has_crews && !is_left_in_ruins && forecast.outlook == Outlook::WillAsk;
    if will_wait && !sheet.city.is_reachable(target)? {
        sheet.detail(1, "No depot with crews for it can get there and back.");
    }
    Ok(())
}

pub(crate) fn request(sheet: &mut Sheet<'_>, id: RequestId) -> Written {
    let city = sheet.city;
    let (request, why) = (city.request(id)?, city.explain_request(id)?);
    if let Some(call) = request.call {
        calls::introduce(sheet, &request, call);
    } else {
        let (waited, priority) = (duration(why.waited), number(request.current_priority));
        sheet.say(phrase![
            link(request.target),
            format!(" asked for work {waited} ago. Its priority is now {priority}.")
        ]);
    }

    let crew = why.crew.map(|crew| city.crew(crew)).transpose()?;
    let is_busy = crew.is_some_and(|crew| crew.activity == Activity::Repairing);
    let reason = match why.wait {
        Wait::WithHost => "The host has taken the request in hand.",
        Wait::CrewsOff => "It waits because the setting `crews.enabled` is off.",
        Wait::CrewOnTheWay if is_busy => "A crew will come once it has finished another repair.",
        Wait::CrewOnTheWay => "A crew is on its way.",
        Wait::BeingRepaired => "A crew is at work on it.",
        Wait::Claimed => "A crew has claimed it, and will repair it on its way to another.",
        Wait::OffNetwork => "It waits because it has no place in the street network.",
        Wait::NoDepot if is_served_elsewhere(city, request.trade) => {
            "It waits because the depots for this work are kept to other districts."
        }
        Wait::NoDepot => "It waits because no depot on the network has crews for this work.",
        Wait::Unreachable => "It is unreachable: no depot for this work can get there and back.",
        Wait::CrewsBusy => "It waits because every crew that could reach it is out.",
        Wait::Queued if why.ahead == 0 && why.funds.is_none_or(|funds| funds.ahead == 0.0) => {
            "It is next in line, and a crew is free."
        }
        Wait::Queued => "It waits for its turn in the queue.",
        Wait::Ripening => {
            let wait = duration(why.retry.unwrap_or(0).saturating_sub(city.tick()));
            &format!("It is left to the crews that are out, which may pass it, for another {wait}.")
        }
        Wait::NoRepairRate => "No crew is sent: `repair_rate` has been cut to nothing there.",
        Wait::Money => "It waits for money.",
        Wait::Ruin => "Crews leave a ruin alone, unless the setting `crews.mend_ruins` is on.",
        Wait::Booked => "A crew will come once it has finished the job that it has now.",
        Wait::NearbyCrewsBusy => {
            "It waits for the crews nearby, which will be free sooner than another could come."
        }
        new => &unworded(new),
    };
    sheet.detail(1, reason);
    if let Some(arrival) = why.arrival {
        sheet.detail(
            1,
            format!("The crew should arrive in {}.", duration(arrival.saturating_sub(city.tick()))),
        );
    }
    if let Some(funds) = why.funds.filter(|_| why.wait == Wait::Money) {
        lack_of_money(sheet, funds);
    }
    // Money goes to all trades in turn, so "none ahead" in its own queue would mislead.
    if matches!(why.wait, Wait::Ripening | Wait::CrewsBusy | Wait::NearbyCrewsBusy | Wait::Queued)
        || (why.wait == Wait::Money && why.ahead > 0)
    {
        sheet.detail(1, format!("Ahead of it in the queue: {}.", counted(why.ahead, "request")));
    }
    sheet.related("Crew", why.crew);
    Ok(())
}

/// Whether some depot on the network has crews for a trade.
fn is_served_elsewhere(city: &City, trade: TradeId) -> bool {
    city.all::<DepotId>().any(|id| {
        city.depot(id)
            .is_ok_and(|it| it.fleet > 0 && it.node.is_some() && it.trades.contains(&trade))
    })
}

fn lack_of_money(sheet: &mut Sheet<'_>, funds: Funds) {
    let [budget, wages, left, ahead, price] =
        [funds.budget, funds.wages, funds.left, funds.ahead, funds.price].map(number);
    if funds.wages >= funds.budget {
        sheet.detail(
            2,
            format!(
                "Wages of {wages} a day use up the budget of {budget}, so no work is ever paid for."
            ),
        );
    } else {
        sheet.detail(2, format!("Of today's budget of {budget}, wages take {wages}, and {left} is not yet spent or promised."));
        if funds.ahead > 0.0 {
            sheet.detail(2, format!("The work that goes before it on this budget costs {ahead}."));
        }
    }
    sheet.detail(2, format!("Its own work costs {price}."));
}

/// What follows "It is".
fn activity(city: &City, crew: &Crew) -> Result<Phrase, burgh::Error> {
    let job = crew.request.map(|id| city.request(id).map(|it| (id, it.target))).transpose()?;
    Ok(match (crew.activity, job) {
        (Activity::Spare, _) => "spare, until a depot needs a crew".into(),
        (Activity::Idle, _) => "ready at its depot".into(),
        (Activity::Driving, Some((_, target))) => phrase!["driving to ", link(target)],
        (Activity::Driving, None) => "driving".into(),
        (Activity::Repairing, Some((id, target)))
            if city.explain_request(id)?.wait == Wait::BeingRepaired =>
        {
            phrase!["at work on ", link(target)]
        }
        (Activity::Repairing, _) => {
            crew.road.map_or("at work".into(), |road| phrase!["at work on ", link(road)])
        }
        (Activity::Returning, _) => "driving home".into(),
        (Activity::Refilling, _) => "taking on a new load".into(),
        (new, _) => unworded(new).into(),
    })
}

pub(crate) fn crew(sheet: &mut Sheet<'_>, id: CrewId) -> Written {
    let city = sheet.city;
    let crew = city.crew(id)?;
    sheet.gauge(
        "Load left",
        crew.load,
        crew.trade.and_then(|it| city.trade(it).ok()?.load).unwrap_or(city.settings().crews.load),
        Gauge::Load,
    );
    sheet.say(phrase!["It is ", activity(city, &crew)?, "."]);
    sheet.related(
        "Sent for",
        crew.request.map(|it| city.request(it)).transpose()?.map(|it| it.target),
    );
    sheet.related("On", crew.road);
    sheet.related("Heading for", crew.heading.filter(|_| crew.activity != Activity::Repairing));
    sheet
        .related("Works by the numbers of", crew.trade.filter(|_| crew.activity != Activity::Idle));
    sheet.related("Depot", crew.depot);
    sheet.heading("Route");
    sheet.things(city.crew_route(id)?)
}

pub(crate) fn depot(sheet: &mut Sheet<'_>, id: DepotId) -> Written {
    let city = sheet.city;
    let depot = city.depot(id)?;
    let (crews, efficiency) = (counted(depot.crews, "crew"), number(depot.efficiency));
    sheet.say(format!("With {crews} at efficiency {efficiency}, it fields {}.", depot.fleet));
    if !city.settings().crews.enabled {
        sheet.detail(1, "It sends none: the setting `crews.enabled` is off.");
    }
    sheet.status(depot.status);
    sheet.fact("Serves", links(depot.trades).unwrap_or("nothing".into()));
    if let Some(districts) = links(depot.districts) {
        sheet.fact("Only in", districts);
    }
    sheet.fact("Cost so far", number(depot.upkeep_cost));
    sheet.fact("Stands at", depot.node.map_or("no node".into(), link));

    sheet.heading("Crews");
    let crews = city.all::<CrewId>().flat_map(|crew| city.crew(crew).map(|view| (crew, view)));
    sheet.list(crews.filter(|(_, crew)| crew.depot == Some(id)), |sheet, (id, crew)| {
        sheet.say(phrase![link(id), " is ", activity(city, &crew)?, "."]);
        Ok(())
    })
}
