//! What can be told of a city's upkeep without running it.

use std::collections::BTreeMap;

use burgh::{City, DepotId, DistrictId, Error, Id, Kind, RoadId, StatId, Status, TradeId};

use crate::Script;

/// More would bury the rest of what is said.
const MOST_NAMED: usize = 50;
const FULL_WEAR: f64 = 10.0;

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
        // What the host has just changed may not be in force yet. Coverage plays no part here, and
        // would take most of the time.
        let (mut city, mut settings) = (city.clone(), city.settings());
        settings.coverage.enabled = false;
        _ = city.set_settings(settings).and_then(|()| city.catch_up());
        let mut findings = Self::default();
        // A city with no depot is not meant to be kept up by crews.
        let crews_are_on = city.settings().crews.enabled && city.all::<DepotId>().next().is_some();
        let needs = needs(&city, script);
        let mut note = |name: &str, subject: &str, Need { work, crews }, fleet: u32| {
            // Not a whole crew more for the last bit of a sum.
            let least = (crews - 1e-6).ceil().max(1.0);
            let noun = if least == 1.0 { "crew" } else { "crews" };
            findings.fleets.push(format!(
                "{name}: at least {least} {noun} ({crews:.2} before any driving) for {work:.1} work a day; its depots have {fleet}"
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
            let (work, crews) =
                (needs.values().map(|it| it.work), needs.values().map(|it| it.crews));
            let all = Need { work: work.sum(), crews: crews.sum() };
            note("all the work", "all the work", all, fleet(&city, |it| needs.contains_key(&it)));
        }
        if crews_are_on {
            findings.warnings.extend(out_of_reach(&city, script));
            findings.warnings.extend(nothing_after_wages(&city));
        }
        findings
    }
}

/// The crews of the depots that serve any of the `wanted` trades.
fn fleet(city: &City, wanted: impl Fn(TradeId) -> bool) -> u32 {
    let depots = city.all::<DepotId>().flat_map(|id| city.depot(id));
    depots.filter(|it| it.trades.iter().copied().any(&wanted)).map(|it| it.fleet).sum()
}

fn nothing_after_wages(city: &City) -> Option<String> {
    let settings = city.settings();
    let crews: u32 =
        city.all::<DepotId>().flat_map(|id| city.depot(id)).map(|depot| depot.fleet).sum();
    let wages = f64::from(crews) * settings.crews.cost_per_day;
    let budget = settings.budget.upkeep.filter(|&budget| wages > 0.0 && budget <= wages)?;
    Some(format!(
        "wages of {wages:.0} a day use up the upkeep budget of {budget:.0}, and leave nothing for work"
    ))
}

#[derive(Clone, Copy, Default)]
struct Need {
    work: f64,
    crews: f64,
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

fn needs(city: &City, script: &Script) -> BTreeMap<TradeId, Need> {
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
    for (trade, district, work) in roads.chain(others) {
        let Some(trade) = trade.filter(|_| work > 0.0) else { continue };
        let pace = city.local_modifier(district, StatId::REPAIR_RATE).unwrap_or_default();
        let need = needs.entry(trade).or_default();
        need.work += work;
        need.crews += work / pace.apply(settings.repair_rate).max(0.01);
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
