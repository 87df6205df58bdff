//! Requests, and the depots and crews that serve them.

use burgh::{Activity, City, Crew, CrewId, DepotId, Id, Outlook, RequestId, TradeId, Wait};

use crate::line::{link, links, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{counted, duration, number, unworded};
use crate::{Gauge, Phrase};

/// A thing's open request, or else when it will open one.
pub(crate) fn outlook(
    sheet: &mut Sheet<'_>,
    target: Id,
    open: Option<RequestId>,
    trade: TradeId,
) -> Written {
    sheet.heading("Work");
    sheet.fact("Trade", link(trade));
    if let Some(open) = open {
        return request(sheet, open);
    }
    let (forecast, now) = (sheet.city.forecast(target)?, sheet.city.tick());
    let sentence = match forecast.outlook {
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
    let has_crews = sheet.city.settings().crews.enabled;
    if has_crews && forecast.outlook == Outlook::WillAsk && !sheet.city.is_reachable(target)? {
        sheet.detail(1, "No depot with crews for it can get there and back.");
    }
    Ok(())
}

pub(crate) fn request(sheet: &mut Sheet<'_>, id: RequestId) -> Written {
    let city = sheet.city;
    let (request, why) = (city.request(id)?, city.explain_request(id)?);
    let asked = format!(" asked for work {} ago.", duration(why.waited));
    sheet.say(phrase![
        link(request.target),
        asked,
        " Its priority is now ",
        number(request.current_priority),
        "."
    ]);

    let crew = why.crew.map(|crew| city.crew(crew)).transpose()?;
    let is_busy = crew.is_some_and(|crew| crew.activity == Activity::Repairing);
    let reason = match why.wait {
        Wait::WithHost => "The host has taken the request in hand.",
        Wait::CrewsOff => {
            "It waits because crews are off: there is no `[crews]` table, or it is not enabled."
        }
        Wait::CrewOnTheWay if is_busy => "A crew will come once it has finished another repair.",
        Wait::CrewOnTheWay => "A crew is on its way.",
        Wait::BeingRepaired => "A crew is at work on it.",
        Wait::Claimed => "A crew has claimed it, and will repair it on its way to another.",
        Wait::OffNetwork => "It waits because it has no place in the street network.",
        Wait::NoDepot => "It waits because no depot on the network has crews for this work.",
        Wait::Unreachable => "It is unreachable: no depot for this work can get there and back.",
        Wait::CrewsBusy => "It waits because every crew that could reach it is out.",
        Wait::Queued => "A crew is free, and dispatch will come to it shortly.",
        Wait::Money => "It waits for money: today's upkeep budget is spent or promised.",
        Wait::Ruin => "Crews leave a ruin alone, unless the setting `crews.mend_ruins` is on.",
        Wait::Booked => "A crew will come once it has finished the job that it has now.",
        Wait::NearbyCrewsBusy => {
            "It waits for the crews nearby, which will be free sooner than another could come."
        }
        new => &unworded(new),
    };
    sheet.detail(1, reason);
    if matches!(why.wait, Wait::CrewsBusy | Wait::NearbyCrewsBusy | Wait::Queued | Wait::Money) {
        sheet.detail(1, format!("Ahead of it in the queue: {}.", counted(why.ahead, "request")));
    }
    sheet.related("Crew", why.crew);
    Ok(())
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
    sheet.gauge("Load left", crew.load, city.settings().crews.load, Gauge::Load);
    sheet.say(phrase!["It is ", activity(city, &crew)?, "."]);
    sheet.related(
        "Sent for",
        crew.request.map(|it| city.request(it)).transpose()?.map(|it| it.target),
    );
    sheet.related("On", crew.road);
    sheet.related("Heading for", crew.heading.filter(|_| crew.activity != Activity::Repairing));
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
        sheet.detail(1, "Crews are off: there is no `[crews]` table, or it is not enabled.");
    }
    sheet.status(depot.status);
    sheet.fact("Serves", links(city.depot_trades(id)?).unwrap_or("nothing".into()));
    if let Some(districts) = links(city.depot_districts(id)?) {
        sheet.fact("Only in", districts);
    }
    sheet.fact("Cost so far", number(depot.upkeep_cost));
    sheet.fact("Stands at", depot.node.map_or("no node".into(), link));

    sheet.heading("Crews");
    let crews = city.crews().flat_map(|crew| city.crew(crew).map(|view| (crew, view)));
    sheet.list(crews.filter(|(_, crew)| crew.depot == Some(id)), |sheet, (id, crew)| {
        sheet.say(phrase![link(id), " is ", activity(city, &crew)?, "."]);
        Ok(())
    })
}
