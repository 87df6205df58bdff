//! Options, trades, and the types of things.

use burgh::{
    BuildingTypeId, DepotId, Effect, LaneTypeId, OptionId, ParkTypeId, PolicyId, TradeId,
    UpgradeTypeId,
};

use crate::line::{link, phrase};
use crate::sheet::{Sheet, Written};
use crate::words::{amount, number, on_or_off};

/// `0 to +10`, or one amount where both ends have it.
pub(crate) fn range(effect: &Effect) -> String {
    let [lo, hi] = [effect.lo, effect.hi].map(|end| amount(effect.mode, end));
    if lo == hi { lo } else { format!("{lo} to {hi}") }
}

/// `1.5, out to 600 m, with room for 500`.
pub(crate) fn reach(magnitude: f64, range: f64, capacity: Option<f64>) -> String {
    let room = capacity.map_or(String::new(), |load| format!(", with room for {}", number(load)));
    format!("{}, out to {} m{room}", number(magnitude), number(range))
}

pub(crate) fn effects(sheet: &mut Sheet<'_>, effects: &[Effect]) -> Written {
    sheet.heading("Effects");
    if effects.is_empty() {
        sheet.say("It has none.");
    }
    sheet.facts(effects.iter().map(|effect| (link(effect.stat), range(effect).into())))
}

pub(crate) fn option(sheet: &mut Sheet<'_>, id: OptionId) -> Written {
    let city = sheet.city;
    let policies =
        city.all::<PolicyId>().flat_map(|policy| city.policy(policy).map(|def| (policy, def)));
    let switches: Vec<_> = policies.filter(|(_, def)| def.options.contains(&id)).collect();
    let is_on = switches.iter().any(|(_, def)| def.active);
    sheet.fact("In the city", on_or_off(is_on));
    if is_on != city.active_options().any(|option| option == id) {
        sheet.detail(1, "from the next refresh, within 256 ticks");
    }
    sheet.facts(switches.iter().map(|&(policy, _)| ("Turned on by".into(), link(policy))))
}

pub(crate) fn building_type(sheet: &mut Sheet<'_>, id: BuildingTypeId) -> Written {
    let design = sheet.city.building_type(id)?;
    sheet.list(&design.coverage, |sheet, it| {
        sheet.say(phrase![link(it.service), " ", reach(it.magnitude, it.range, it.capacity)]);
        Ok(())
    })?;
    if let Some(upkeep) = design.upkeep {
        sheet.fact("Maintenance when full", number(upkeep.pool));
        sheet.fact("Decay a day", number(upkeep.decay));
        sheet.fact("Trade", link(upkeep.trade));
    }
    sheet.related("Efficiency follows", design.efficiency_stat);
    effects(sheet, &design.effects)
}

pub(crate) fn upgrade_type(sheet: &mut Sheet<'_>, id: UpgradeTypeId) -> Written {
    effects(sheet, &sheet.city.upgrade_type(id)?.effects)
}

pub(crate) fn park_type(sheet: &mut Sheet<'_>, id: ParkTypeId) -> Written {
    let park_type = sheet.city.park_type(id)?;
    sheet.fact("Maintenance when full", number(park_type.pool));
    if let Some(decay) = park_type.decay {
        sheet.fact("Decay a day", number(decay));
    }
    if let Some(it) = park_type.coverage {
        sheet.say(format!("Coverage {}", reach(it.magnitude, it.range, Some(it.capacity))));
    }
    Ok(())
}

pub(crate) fn lane_type(sheet: &mut Sheet<'_>, id: LaneTypeId) -> Written {
    let lane_type = sheet.city.lane_type(id)?;
    sheet.fact("Wear a day", number(lane_type.time_factor));
    sheet.fact("Wear for each vehicle", number(lane_type.traffic_factor));
    Ok(())
}

pub(crate) fn trade(sheet: &mut Sheet<'_>, id: TradeId) -> Written {
    let city = sheet.city;
    let def = city.trade(id)?;
    if def.urgent {
        sheet.say("It is urgent: its work goes at once to the crew that can be there soonest.");
    }
    sheet.fact("Wear and decay follow", def.stat.map_or("no stat".into(), link));
    let own = [
        ("Its things ask past a loss of, %", def.threshold.map(f64::from)),
        ("Kilometres a day", def.speed),
        ("Work a day", def.repair_rate),
        ("Load", def.load),
        ("Ticks to refill", def.refill_ticks.map(f64::from)),
        ("Wages a day", def.cost_per_day),
        ("Cost of a kilometre", def.cost_per_km),
        ("Cost of a unit of work", def.cost_per_work),
        ("Its own budget a day", def.budget),
    ];
    for (label, value) in own {
        value.into_iter().for_each(|value| sheet.fact(label, number(value)));
    }
    let requests = city.requests().flat_map(|request| city.request(request));
    sheet.fact("Open requests", number(requests.filter(|it| it.trade == id).count() as f64));
    let cost = city.explain_upkeep().trades.into_iter().find(|it| it.trade == id);
    sheet.fact("Cost of its work so far", number(cost.map_or(0.0, |it| it.cost)));
    sheet.heading("Its roads carry");
    sheet.things(
        city.all().filter(|&it| city.service(it).is_ok_and(|it| it.carried_by == Some(id))),
    )?;
    sheet.heading("Served by");
    let mut depots = Vec::new();
    for depot in city.all::<DepotId>() {
        depots.extend(city.depot(depot)?.trades.contains(&id).then_some(depot));
    }
    if depots.is_empty() {
        sheet.say("No depot serves it.");
    }
    sheet.things(depots)
}
