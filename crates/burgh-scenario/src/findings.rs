//! What can be told of a city's upkeep without running it.

use std::collections::BTreeMap;

use burgh::{
    CallTypeId, City, DepotId, DistrictId, Error, Id, Kind, NodeId, RoadId, StatId, Status, TradeId,
};

use crate::{MAX_CALLS_PER_DAY, Script, calls};

/// More would bury the rest of what is said.
const MOST_NAMED: usize = 50;
const FULL_WEAR: f64 = 10.0;

/// For each type of call, the calls a day at each node that has any.
type Rates = Vec<(CallTypeId, Vec<(NodeId, f64)>)>;

/// What a designer should know of a city's upkeep before a run, as sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    fleets: Vec<String>,
    warnings: Vec<String>,
}

impl Script {
    /// The least crews for each trade, and what no depot can reach.
    pub fn findings(&self, city: &City) -> Findings {
        Findings::of(city, self)
    }
}

impl Findings {
    /// For each trade that has work, and for all together: how much a day, and the least crews that can do it.
    pub fn fleets(&self) -> &[String] {
        &self.fleets
    }

    /// The trades with fewer crews than their work needs, what no depot can reach, and a budget
    /// that wages use up.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn of(city: &City, script: &Script) -> Self {
        // What the host has just changed may not be in force yet. Coverage would take most of the time, and
        // plays a part only through the stat of a type of call.
        let (mut city, mut settings) = (city.clone(), city.settings());
        settings.coverage.enabled &=
            city.all().flat_map(|it| city.call_type(it)).any(|it| it.stat.is_some());
        _ = city.set_settings(settings).and_then(|()| city.catch_up());
        let rates: Rates = city.all().map(|it| (it, calls::rates(&city, it))).collect();
        let mut findings = Self::default();
        // A city with no depot is not meant to be kept up by crews.
        let crews_are_on = city.settings().crews.enabled && city.all::<DepotId>().next().is_some();
        let needs = needs(&city, script, &rates);
        let mut note = |name: &str, subject: &str, Need { work, crews, calls }, fleet: u32| {
            let calls =
                if calls > 0.0 { format!(", with {calls:.1} calls") } else { String::new() };
            // Not a whole crew more for the last bit of a sum.
            let least = (crews - 1e-6).ceil().max(1.0);
            let noun = if least == 1.0 { "crew" } else { "crews" };
            findings.fleets.push(format!(
                "{name}: at least {least} {noun} ({crews:.2} before any driving) for {work:.1} work a day{calls}; its depots have {fleet}"
            ));
            if crews_are_on && f64::from(fleet) < least {
                findings
                    .warnings
                    .push(format!("{subject} needs at least {least} {noun}, and has {fleet}"));
            }
        };
        for (&trade, &need) in &needs {
            let name = script.name(trade);
            note(&name, &format!("the trade `{name}`"), need, fleet(&city, |it| it == trade));
        }
        // A depot that serves several trades has counted its crews for each.
        if needs.len() > 1 {
            let sum = |figure: fn(&Need) -> f64| needs.values().map(figure).sum();
            let all = Need {
                work: sum(|it| it.work),
                crews: sum(|it| it.crews),
                calls: sum(|it| it.calls),
            };
            note("all the work", "all the work", all, fleet(&city, |it| needs.contains_key(&it)));
        }
        if crews_are_on {
            findings.warnings.extend(out_of_reach(&city, script));
            findings.warnings.extend(nothing_after_wages(&city, script));
        }
        for (call_type, rates) in &rates {
            findings.warnings.extend(unanswered(&city, script, *call_type, rates));
        }
        findings
    }
}

/// The crews of the depots that serve any of the `wanted` trades.
fn fleet(city: &City, wanted: impl Fn(TradeId) -> bool) -> u32 {
    let depots = city.all::<DepotId>().flat_map(|id| city.depot(id));
    depots.filter(|it| it.trades.iter().copied().any(&wanted)).map(|it| it.fleet).sum()
}

/// For each budget.
fn nothing_after_wages(city: &City, script: &Script) -> Vec<String> {
    let has_own = |&it: &TradeId| city.trade(it).is_ok_and(|it| it.budget.is_some());
    let sentence = |trade: Option<TradeId>| {
        let burgh::Account { budget, wages, .. } = city.account(trade).ok()?;
        let budget = budget.filter(|&budget| wages > 0.0 && budget <= wages)?;
        let whose = trade.map_or("upkeep".into(), |it| format!("`{}`", script.name(it)));
        Some(format!(
            "wages of {wages:.0} a day use up the {whose} budget of {budget:.0}, and leave nothing for work"
        ))
    };
    [None].into_iter().chain(city.all().filter(has_own).map(Some)).filter_map(sentence).collect()
}

/// The calls that come where no crew can, or more often than the stand-in opens them.
fn unanswered(
    city: &City,
    script: &Script,
    call_type: CallTypeId,
    rates: &[(NodeId, f64)],
) -> Option<String> {
    let (name, all) = (script.name(call_type), rates.iter().map(|it| it.1).sum::<f64>());
    if all > f64::from(MAX_CALLS_PER_DAY) {
        return Some(format!(
            "the rate of `{name}` makes {all:.0} calls a day, and acts as {MAX_CALLS_PER_DAY}"
        ));
    }
    let trade = city.call_type(call_type).ok().filter(|_| all > 0.0)?.trade;
    let mut nearest = vec![0.0; city.fill_nearest_depots(trade, &mut []).ok()? as usize];
    city.fill_nearest_depots(trade, &mut nearest).ok()?;
    let cut_off = rates.iter().filter(|(node, _)| nearest[2 * node.index() as usize].is_nan());
    let people: u32 = cut_off.flat_map(|&(node, _)| city.node(node)).map(|it| it.people).sum();
    let noun = if people == 1 { "person" } else { "people" };
    (people > 0).then(|| {
        format!(
            "no depot of `{}` can reach the `{name}` calls of {people} {noun} and get back",
            script.name(trade)
        )
    })
}

#[derive(Clone, Copy, Default)]
struct Need {
    work: f64,
    crews: f64,
    calls: f64,
}

/// Whether a road, park or building makes work for crews day after day.
fn is_kept(city: &City, id: Id) -> bool {
    let road = |id| city.road(id).map(|it| (it.status, it.maintained && !it.native));
    let park = |id| city.park(id).map(|it| (it.status, it.maintained));
    let building =
        |id| city.building(id).map(|it| (it.status, it.maintained && it.maintenance.is_some()));
    let terms = (id.try_into().and_then(road)).or_else(|_| id.try_into().and_then(park));
    terms.or_else(|_| id.try_into().and_then(building)) == Ok((Status::Live, true))
}

/// A road's trade, district and work a day.
fn road_work(
    city: &City,
    script: &Script,
    id: RoadId,
) -> Result<(Option<TradeId>, DistrictId, f64), Error> {
    let (why, vehicles) = (city.explain_wear(id)?, f64::from(script.traffic(city, id)));
    let wear = why.lanes.iter().zip(city.lanes(id)?).map(|(lane, def)| {
        (lane.per_day + lane.per_vehicle * vehicles).min(FULL_WEAR)
            * (def.span_to - def.span_from).abs()
    });
    Ok((Some(why.trade), why.district, wear.sum::<f64>() * city.road(id)?.length / 100.0))
}

fn needs(city: &City, script: &Script, rates: &Rates) -> BTreeMap<TradeId, Need> {
    let settings = city.settings().crews;
    let roads = city
        .roads()
        .filter(|&id| is_kept(city, id.into()))
        .flat_map(|id| road_work(city, script, id));
    let others = city.ids(Kind::Park).chain(city.ids(Kind::Building));
    let others = others.filter(|&id| is_kept(city, id)).flat_map(|id| city.explain_decay(id));
    let others = others.map(|why| {
        (why.trade, why.district, f64::from(why.per_day) / f64::from(settings.park_points))
    });
    let mut needs = BTreeMap::<_, Need>::new();
    let calls = rates.iter().flat_map(|(call_type, rates)| {
        rates.iter().filter_map(|&(node, calls)| {
            let (def, district) =
                (city.call_type(*call_type).ok()?, city.node(node).ok()?.district);
            Some((
                (Some(def.trade), district.unwrap_or(DistrictId::DEFAULT), calls * def.work),
                calls,
            ))
        })
    });
    for ((trade, district, work), calls) in roads.chain(others).map(|it| (it, 0.0)).chain(calls) {
        let Some(trade) = trade.filter(|_| work + calls > 0.0) else { continue };
        let rate =
            city.trade(trade).ok().and_then(|it| it.repair_rate).unwrap_or(settings.repair_rate);
        let pace = city.local_modifier(district, StatId::REPAIR_RATE).unwrap_or_default();
        let need = needs.entry(trade).or_default();
        need.work += work;
        need.crews += work / pace.apply(rate).max(0.01);
        need.calls += calls;
    }
    needs
}

/// A sentence for each kind of thing.
fn out_of_reach(city: &City, script: &Script) -> Vec<String> {
    let things = city.cut_off();
    let sentence = |things: &[Id]| {
        let names: Vec<_> = things.iter().take(MOST_NAMED).map(|&id| script.name(id)).collect();
        let (count, kind) = (things.len(), things[0].kind()?);
        let more = if count > MOST_NAMED {
            format!(", and {} more", count - MOST_NAMED)
        } else {
            String::new()
        };
        let plural = if count == 1 { "" } else { "s" };
        Some(format!(
            "no depot can reach {count} {kind}{plural} and get back: `{}`{more}",
            names.join("`, `")
        ))
    };
    things.chunk_by(|a, b| a.kind() == b.kind()).filter_map(sentence).collect()
}
