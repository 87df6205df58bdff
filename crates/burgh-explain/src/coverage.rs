//! What parks and buildings give, and what reaches a door.

use burgh::{
    BuildingExplanation, BuildingId, Delivery, DistrictId, Id, Modifier, ParkId, ServiceId,
    SourceInReach, StatId,
};

use crate::definitions::reach;
use crate::line::{link, phrase};
use crate::services::carrier;
use crate::sheet::{Sheet, Written};
use crate::stats;
use crate::words::{counted, modifier, number, percent, unworded};

/// A source may have thousands.
const DOORS_SHOWN: usize = 3;
const COVERAGE_OFF: &str = "the setting `coverage.enabled` is off";

fn delivery(sheet: &mut Sheet<'_>, delivery: Delivery) {
    let cause = match delivery {
        Delivery::Delivered => return,
        Delivery::NoCoverage => "its type has no coverage",
        Delivery::NotLive => "it is not live",
        Delivery::OffNetwork => "it stands at no node",
        Delivery::CoverageOff => COVERAGE_OFF,
        new => return sheet.say(unworded(new)),
    };
    sheet.say(format!("No door gets anything from it: {cause}."));
}

pub(crate) fn of_park(sheet: &mut Sheet<'_>, id: ParkId) -> Written {
    let why = sheet.city.explain_park_coverage(id)?;
    sheet.heading("What it gives");
    if let Some((designed, value)) = why.designed.zip(why.value) {
        sheet
            .say(format!("Coverage {}", reach(value.magnitude, value.range, Some(value.capacity))));
        sheet.detail(
            1,
            format!("its type gives {}", reach(designed.magnitude, designed.range, None)),
        );
        let [step, magnitude, range] =
            [why.step.into(), why.magnitude_factor, why.range_factor].map(number);
        let upkeep = format!("its upkeep is at step {step} of 3");
        sheet.detail(1, format!("{upkeep}: magnitude × {magnitude}, range × {range}"));
        sheet.detail(
            1,
            phrase![link(StatId::PARK_ENTERTAINMENT), ": ", modifier(why.entertainment)],
        );
        if why.pending {
            sheet.detail(1, "this comes into force at its next visit");
        }
        if why.delivery != Delivery::OffNetwork {
            load(sheet, id.into(), ServiceId::PARKS)?;
        }
    }
    delivery(sheet, why.delivery);
    Ok(())
}

pub(crate) fn of_building(
    sheet: &mut Sheet<'_>,
    id: BuildingId,
    why: &BuildingExplanation,
    district: DistrictId,
) -> Written {
    sheet.heading("What it gives");
    sheet.list(&why.services, |sheet, given| {
        sheet.say(phrase![
            link(given.service),
            " ",
            reach(given.magnitude, given.range, given.capacity)
        ]);
        let mut sum = format!("its type gives {}", number(given.designed));
        if given.modifier != Modifier::default() {
            sum += &format!("; {} by the stat of that name", modifier(given.modifier));
        }
        sheet.detail(1, format!("{sum}; × {} for its efficiency", number(why.efficiency)));
        let city = sheet.city;
        if let Some(stat) = city.name(given.service).ok().and_then(|name| city.find::<StatId>(name))
        {
            let coming = city.explain_stat(stat, Some(district))?;
            if coming.pending {
                let value = modifier(coming.value);
                sheet.detail(1, format!("From the next refresh that stat is: {value}"));
            }
        }
        if why.delivery == Delivery::OffNetwork {
            Ok(())
        } else {
            load(sheet, id.into(), given.service)
        }
    })?;
    delivery(sheet, why.delivery);
    Ok(())
}

/// At a household or a node: each service, and then the stats that services and rules change there.
pub(crate) fn at_door(sheet: &mut Sheet<'_>, door: Id) -> Written {
    let city = sheet.city;
    sheet.heading("At the door");
    if city.explain_service(door, ServiceId::PARKS)?.node.is_none() {
        sheet.say("No coverage: it has no place in the street network.");
        return Ok(());
    }
    sheet.list(city.all::<ServiceId>(), |sheet, service| service_at(sheet, door, service))?;

    let services = city.all::<ServiceId>().flat_map(|service| city.service(service));
    let of_rules = city.all().flat_map(|rule| city.rule(rule)).map(|rule| rule.stat);
    let mut local: Vec<_> =
        services.flat_map(|it| it.effects).map(|it| it.stat).chain(of_rules).collect();
    local.sort();
    local.dedup();
    sheet.heading("Stats here");
    sheet.list(local, |sheet, stat| {
        let why = city.explain_local_stat(door, stat)?;
        sheet.fact(link(stat), modifier(why.value));
        stats::sources(sheet, &why.sources)?;
        if why.pending {
            sheet.detail(1, format!("Not in force yet: it is still {}.", modifier(why.in_force)));
        }
        Ok(())
    })
}

fn service_at(sheet: &mut Sheet<'_>, door: Id, service: ServiceId) -> Written {
    let (why, def) = (sheet.city.explain_service(door, service)?, sheet.city.service(service)?);
    sheet.say(match (service == ServiceId::PARKS, why.sources.is_empty()) {
        (true, true) => phrase!["No park coverage: no park is in range along ", carrier(&def), "."],
        (true, false) => format!("Park coverage {}", number(why.value)).into(),
        (false, true) => {
            phrase!["No ", link(service), ": no source is in range along ", carrier(&def), "."]
        }
        (false, false) => phrase![link(service), " ", number(why.value)],
    });
    if def.demand.is_some() {
        sheet.detail(
            1,
            format!("the demand for it here is {}", number(sheet.city.demand_at(door, service)?)),
        );
    }
    sheet.list(&why.sources, |sheet, source| {
        source_in_reach(sheet, source);
        Ok(())
    })?;
    if !sheet.city.settings().coverage.enabled && !why.sources.is_empty() {
        sheet.detail(1, format!("None of it is in force: {COVERAGE_OFF}."));
    } else if why.pending && number(why.value) != number(why.in_force) {
        let old = number(why.in_force);
        sheet.detail(1, format!("Not in force yet: until it has spread, the door has {old}."));
    }
    Ok(())
}

fn source_in_reach(sheet: &mut Sheet<'_>, it: &SourceInReach) {
    let [amount, magnitude, falloff, distance, range] =
        [it.amount, it.magnitude, it.falloff, it.distance, it.range].map(number);
    sheet.detail(1, phrase![amount, " from ", link(it.source), ", whose magnitude is ", magnitude]);
    sheet.detail(2, format!("× {falloff} for {distance} m of its range of {range} m"));
    if let Some(capacity) = it.capacity {
        let [crowding, load, capacity] = [it.crowding, it.load, capacity].map(number);
        sheet.detail(2, format!("× {crowding} for a load of {load}, with room for {capacity}"));
    }
}

/// A source's load of one service, and the doors that weigh most in it.
fn load(sheet: &mut Sheet<'_>, source: Id, service: ServiceId) -> Written {
    let mut why = sheet.city.explain_load(source, service)?;
    let [load, demand] = [why.load, why.demand].map(number);
    let crowding = match why.crowding < 1.0 {
        true => format!("; that leaves {} of its strength", percent(why.crowding)),
        false => String::new(),
    };
    sheet.detail(1, format!("its load is {load}, from a demand of {demand} in range{crowding}"));
    why.doors.sort_by(|a, b| (b.demand * b.falloff).total_cmp(&(a.demand * a.falloff)));
    for door in why.doors.iter().take(DOORS_SHOWN) {
        let [load, demand, falloff, distance] =
            [door.demand * door.falloff, door.demand, door.falloff, door.distance].map(number);
        sheet.detail(
            2,
            phrase![
                load,
                " from ",
                link(door.node),
                format!(": {demand} × {falloff} at {distance} m")
            ],
        );
    }
    if why.doors.len() > DOORS_SHOWN {
        sheet.detail(
            2,
            format!(
                "and the rest from {}",
                counted((why.doors.len() - DOORS_SHOWN) as f64, "more door")
            ),
        );
    }
    Ok(())
}
