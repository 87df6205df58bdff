//! The definitions of services and rules.

use burgh::{
    BuildingTypeId, ColumnId, Falloff, NodeId, ParkTypeId, RuleDef, RuleId, ServiceDef, ServiceId,
};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{amount, number, percent, unworded};
use crate::{Phrase, definitions};

/// A door with less coverage than this is poorly served.
const LITTLE: f64 = 0.5;
/// How many of those are named.
const LEAST_SERVED: usize = 8;

/// `the streets` or `the roads of plumbers`.
pub(crate) fn carrier(service: &ServiceDef) -> Phrase {
    service.carried_by.map_or("the streets".into(), |trade| phrase!["the roads of ", link(trade)])
}

/// `wear`, `the coverage of water` or `the column smog`.
pub(crate) fn reading(rule: &RuleDef) -> Phrase {
    match ColumnId::try_from(rule.from) {
        Ok(ColumnId::WEAR) => "wear".into(),
        Ok(column) => phrase!["the column ", link(column)],
        Err(_) => phrase!["the coverage of ", link(rule.from)],
    }
}

fn demand(service: &ServiceDef) -> Phrase {
    let Some(demand) = service.demand else { return "every living person".into() };
    if let Some(column) = demand.column {
        return phrase!["the column ", link(column)];
    }
    let ages = [
        (demand.child, "a child"),
        (demand.teen, "a teen"),
        (demand.adult, "an adult"),
        (demand.elderly, "an elderly person"),
    ];
    let counted: Vec<_> = ages
        .iter()
        .filter(|it| it.0 > 0.0)
        .map(|(weight, age)| format!("{} for {age}", number(*weight)))
        .collect();
    if counted.is_empty() { "nobody".into() } else { counted.join(", ").into() }
}

pub(crate) fn service(sheet: &mut Sheet<'_>, id: ServiceId) -> Written {
    let (city, def) = (sheet.city, sheet.city.service(id)?);
    sheet.fact("Demand", demand(&def));
    sheet.fact("Goes along", carrier(&def));
    let falloff = match def.falloff {
        Falloff::Linear => "evenly, to nothing at the range".into(),
        Falloff::None => "none, until the range".into(),
        new => unworded(new),
    };
    sheet.fact("Falloff", falloff);
    definitions::effects(sheet, &def.effects)?;
    if !def.effects.is_empty() {
        sheet.detail(1, "Each is local, and runs from no coverage at a door to 1 or more.");
    }
    sheet.heading("At the doors");
    doors(sheet, id)?;
    sheet.heading("Read by");
    sheet
        .things(city.all().filter(|&rule| city.rule(rule).is_ok_and(|it| it.from == id.into())))?;
    sheet.heading("Given by");
    if id == ServiceId::PARKS {
        let covers = |&of: &ParkTypeId| city.park_type(of).is_ok_and(|it| it.coverage.is_some());
        sheet.things(city.all::<ParkTypeId>().filter(covers))?;
    }
    sheet.things(city.all::<BuildingTypeId>().filter(|&of| {
        city.building_type(of).is_ok_and(|it| it.coverage.iter().any(|given| given.service == id))
    }))
}

/// Who has how much of a service, and where least is had. Nothing if nobody needs it.
pub(crate) fn doors(sheet: &mut Sheet<'_>, id: ServiceId) -> Written {
    let city = sheet.city;
    let door = |node| Ok((city.coverage_at(node, id)?, city.demand_at(node, id)?, node));
    let mut doors: Vec<(f64, f64, NodeId)> =
        city.nodes().map(door).collect::<Result<_, burgh::Error>>()?;
    doors.retain(|door| door.1 > 0.0);
    doors.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
    let demand_below =
        |bound: f64| doors.iter().filter(|it| it.0 < bound).fold(0.0, |sum, it| sum + it.1);
    let (all, none) = (demand_below(f64::MAX), demand_below(f64::MIN_POSITIVE));
    if all == 0.0 {
        return Ok(());
    }
    let share =
        |demand: f64| format!("{} of {} ({})", number(demand), number(all), percent(demand / all));
    sheet.fact("Demand with none of it", share(none));
    sheet.fact(format!("With some, but under {LITTLE}"), share(demand_below(LITTLE) - none));
    if doors[0].0 < LITTLE {
        sheet.say("The least served:");
    }
    for &(coverage, demand, node) in doors.iter().take(LEAST_SERVED).filter(|it| it.0 < LITTLE) {
        let rest = format!(" has {}, for a demand of {}.", number(coverage), number(demand));
        sheet.detail(
            1,
            match city.node(node)?.roads.first() {
                Some(&road) => phrase![link(node), ", on ", link(road), ",", rest],
                None => phrase![link(node), rest],
            },
        );
    }
    Ok(())
}

pub(crate) fn rule(sheet: &mut Sheet<'_>, id: RuleId) -> Written {
    let rule = sheet.city.rule(id)?;
    sheet.say(phrase![
        "At each node it reads ",
        reading(&rule),
        ", and adds to ",
        link(rule.stat),
        "."
    ]);
    sheet.heading("Its curve, which is straight between these and level beyond");
    sheet.facts(rule.curve.iter().map(|point| {
        (format!("At {}", number(point.reading)).into(), amount(rule.mode, point.amount).into())
    }))
}
