//! What the controls, the charts and the explanation show.

use anyhow::Result;
use burgh::{
    BuildingTypeId, CallTypeId, City, DepotId, DistrictId, Id, ParkId, ParkTypeId, PolicyId,
    ServiceId, Settings, StatId, TradeId,
};
use burgh_explain::{Explainer, Gauge, Line, Phrase, Span, words};
use burgh_lives::Lives;
use burgh_scenario::{Measure, Verdict};
use serde_json::{Value, json};

use crate::layers;
use crate::session::Session;
use crate::town::Town;

/// Of a list in an explanation.
const MOST_LISTED: usize = 30;
/// Of the age pyramid. The last band has all who are older too.
const YEARS_IN_BAND: usize = 5;
const AGE_BANDS: usize = 20;

pub(crate) fn all(town @ Town { city, script }: Town<'_>) -> Result<Value> {
    let depots = city
        .all::<DepotId>()
        .flat_map(|id| city.depot(id).map(|it| json!([town.thing(id), it.crews])));
    let stats = city
        .all::<StatId>()
        .flat_map(|id| city.modifier(id).map(|it| json!([town.thing(id), words::modifier(it)])));
    Ok(json!({
        "policies": city.all::<PolicyId>().map(|id| policy(town, id)).collect::<Result<Value>>()?,
        "depots": depots.collect::<Value>(),
        "mostCrews": burgh::limits::CREWS_PER_DEPOT,
        "stats": stats.collect::<Value>(),
        "districts": town.things(city.all::<DistrictId>()),
        "services": town.things(city.all::<ServiceId>()),
        "trades": town.things(city.all::<TradeId>()),
        "parkTypes": town.things(city.all::<ParkTypeId>()),
        "buildingTypes": town.things(city.all::<BuildingTypeId>()),
        "charts": charts(town),
        "verdicts": script.verdicts().iter().map(verdict).collect::<Value>(),
        "callTypes": town.things(city.all::<CallTypeId>()),
        "layers": layers::offered(town),
    }))
}

fn policy(town: Town<'_>, id: PolicyId) -> Result<Value> {
    let policy = town.city.policy(id)?;
    let mut districts = serde_json::Map::new();
    for district in town.city.all::<DistrictId>() {
        if let Some(on) = town.city.district(district)?.policies.iter().find(|on| on.policy == id) {
            districts.insert(district.to_bits().to_string(), json!(on.slider));
        }
    }
    let (active, slider) = (policy.active, policy.slider);
    Ok(
        json!({ "thing": town.thing(id), "active": active, "slider": slider, "districts": districts }),
    )
}

fn verdict(verdict: &Verdict) -> Value {
    match (verdict.is_missed(), verdict.is_met()) {
        (true, _) => json!({ "state": "missed", "text": verdict.to_string() }),
        (_, true) => json!({ "state": "met", "text": verdict.to_string() }),
        _ => json!({ "state": "open", "text": verdict.condition() }),
    }
}

fn service_key(town: Town<'_>, service: ServiceId) -> String {
    format!("coverage.{}", town.script.name(service))
}

/// A chart of something that the city lacks could only show 0.
fn applies(city: &City, measure: Measure) -> bool {
    let Settings { budget, crews, wealth_support, matching, .. } = city.settings();
    match measure {
        Measure::BuildingUpkeep => city
            .all::<BuildingTypeId>()
            .any(|of| city.building_type(of).is_ok_and(|it| it.upkeep.is_some())),
        Measure::ParkUpkeep => city.all::<ParkId>().next().is_some(),
        Measure::Coverage => layers::sources(city, ServiceId::PARKS).next().is_some(),
        Measure::UpkeepDenied => budget.upkeep.is_some(),
        Measure::SupportDenied => budget.support.is_some(),
        Measure::UpkeepCost | Measure::CrewKm | Measure::Unreachable => {
            crews.enabled && city.all::<DepotId>().next().is_some()
        }
        Measure::SupportPaid => wealth_support.enabled,
        Measure::Couples => matching.enabled,
        Measure::Citizens
        | Measure::Births
        | Measure::Deaths
        | Measure::Arrivals
        | Measure::Departures
        | Measure::MeanAge => Lives::of(city).is_ok(),
        _ => true,
    }
}

fn charts(town: Town<'_>) -> Value {
    let measures = Measure::ALL.iter().map(|measure| {
        let (key, label, description) = (measure.key(), measure.label(), measure.description());
        json!({ "key": key, "label": label, "description": description, "isDaily": measure.is_daily_amount(), "applies": applies(town.city, *measure) })
    });
    let services = town.city.all::<ServiceId>().filter(|&id| id != ServiceId::PARKS).map(|id| {
        let name = town.script.name(id);
        let description = format!("The mean coverage by {name}, over the demand for it on the network.");
        json!({ "key": service_key(town, id), "label": format!("Coverage: {name}"), "description": description, "isDaily": false, "applies": true })
    });
    let named = town.script.named_measures(town.city).into_iter().map(|it| {
        json!({ "key": it.key, "label": it.label, "description": it.description, "isDaily": it.is_daily_amount, "applies": true })
    });
    measures.chain(services).chain(named).collect()
}

/// What the charts keep of a moment.
pub(crate) fn sample(town: Town<'_>) -> Value {
    let ages = Lives::of(town.city)
        .and_then(|lives| Ok((lives.year(town.city)?, lives.census(town.city)?)));
    let ages = ages.ok().map(|(year, census)| {
        let bands = |counts: &[u32]| {
            let mut bands = [0; AGE_BANDS];
            counts
                .chunks(YEARS_IN_BAND)
                .enumerate()
                .for_each(|(band, it)| bands[band.min(AGE_BANDS - 1)] += it.iter().sum::<u32>());
            bands
        };
        json!({ "year": year, "female": bands(&census.female), "male": bands(&census.male) })
    });
    json!({ "tick": town.city.tick(), "values": measures(town), "ages": ages })
}

/// The value of each chart, by its key.
fn measures(town: Town<'_>) -> Value {
    let now = town.script.measure(town.city);
    // A part of a day would look like a fall.
    let is_whole = |it: &&Measure| !it.is_daily_amount() || town.script.ends_whole_day(town.city);
    let measures = Measure::ALL
        .iter()
        .filter(is_whole)
        .map(|&measure| (measure.key().to_owned(), now.get(measure)));
    let services = town.script.service_coverage(town.city).into_iter();
    let services = services.map(|(id, value)| (service_key(town, id), value));
    let named = town.script.named_measures(town.city).into_iter();
    let named = named.filter(|it| !it.is_daily_amount || town.script.ends_whole_day(town.city));
    measures.chain(services).chain(named.map(|it| (it.key, it.value))).collect()
}

/// Of one thing, or with none of the whole city.
pub(crate) fn explanation(session: &mut Session, id: Option<Id>) -> Result<Value> {
    session.catch_up()?;
    let town = session.caught_up();
    let explainer = Explainer::new(town.city).with_earlier(session.replay().as_opened());
    let explainer = explainer.with_most_listed(MOST_LISTED);
    let lines = id.map_or_else(|| explainer.overview(), |id| explainer.explain(id))?;
    Ok(
        json!({ "thing": id.map(|id| town.thing(id)), "lines": lines.iter().map(|it| line(town, it)).collect::<Value>() }),
    )
}

fn line(town: Town<'_>, line: &Line) -> Value {
    let phrase = |phrase: &Phrase| -> Value {
        let span = |span: &Span| match span {
            Span::Text(text) => json!(text),
            Span::Thing(id) => town.thing(*id),
            new => json!(words::unworded(new)),
        };
        phrase.spans().iter().map(span).collect()
    };
    let gauge = line.gauge.and_then(|gauge| match gauge {
        Gauge::Wear(share) => Some(("wear", share)),
        Gauge::Maintenance(share) => Some(("maintenance", share)),
        Gauge::Load(share) => Some(("load", share)),
        _ => None,
    });
    json!({
        "text": phrase(&line.text),
        "value": line.value.as_ref().map(phrase),
        "gauge": gauge,
        "isHeading": line.is_heading,
        "depth": line.depth,
    })
}
