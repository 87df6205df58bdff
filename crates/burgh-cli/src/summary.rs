//! The short report on a city that a run prints.

use anyhow::Result;
use burgh::{Activity, Kind, Modifier, RequestState, Status};
use burgh_scenario::Measure;

use crate::input::Town;
use crate::series::Series;
use crate::text::{self, bar, counted, heading, in_days, number, table};

const ROWS_SHOWN: usize = 4;
const STATS_SHOWN: usize = 12;

pub(crate) fn write(town: &Town, series: &Series) -> Result<String> {
    let sections = [
        ("Roads", roads(town)?),
        ("Parks", parks(town)?),
        ("Requests", requests(town)?),
        ("People", people(town)),
        ("Modifiers", modifiers(town)?),
        ("Day by day", trends(series)),
    ];
    let days = counted(in_days(town.city.tick()), "day");
    let mut text = format!("{}\nAfter {days}: {}\n", heading(town.title()), census(town));
    for (title, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        text += &format!("\n{}\n{body}", heading(title));
    }
    Ok(text + &format!("\nState hash {:016x}\n", town.city.hash()))
}

pub(crate) fn census(Town { city, .. }: &Town) -> String {
    let count = |kind: Kind| counted(city.count(kind), &kind.to_string());
    let [citizens, households, roads, parks, buildings] =
        [Kind::Citizen, Kind::Household, Kind::Road, Kind::Park, Kind::Building].map(count);
    format!("{citizens} in {households}, {roads}, {parks}, {buildings}")
}

/// The first few rows, and how many more there are.
fn shortlist(rows: Vec<Vec<String>>, all: usize, rest: &str) -> String {
    let more = all - rows.len();
    table(rows, |column| column == 2)
        + &if more > 0 { format!("  and {} {rest}\n", number(more as f64)) } else { String::new() }
}

fn note(status: Status, is_requested: bool) -> String {
    match status {
        Status::Preview => "preview",
        Status::Destroyed => "destroyed",
        _ if is_requested => "asked for work",
        _ => "",
    }
    .into()
}

fn roads(Town { city, script, .. }: &Town) -> Result<String> {
    let wear = |id| city.road(id).map(|road| (road.start_wear.max(road.end_wear), id));
    let mut roads = city.roads().map(wear).collect::<Result<Vec<_>, _>>()?;
    roads.sort_by(|left, right| right.0.total_cmp(&left.0));
    let rows = roads.iter().take(ROWS_SHOWN).map(|&(wear, id)| {
        let road = city.road(id)?;
        let note = note(road.status, road.request.or(road.claimed_by).is_some());
        Ok(vec![script.name(id).into(), bar(wear / 10.0), format!("wear {wear:.2}"), note])
    });
    Ok(shortlist(rows.collect::<Result<_>>()?, roads.len(), "more, no worse"))
}

fn parks(Town { city, script, .. }: &Town) -> Result<String> {
    let upkeep = |id| {
        city.park(id)
            .map(|park| (f64::from(park.maintenance) / f64::from(park.pool.max(1)), id, park))
    };
    let mut parks = city.parks().map(upkeep).collect::<Result<Vec<_>, _>>()?;
    parks.sort_by(|left, right| left.0.total_cmp(&right.0));
    let rows = parks.iter().take(ROWS_SHOWN).map(|&(upkeep, id, park)| {
        let coverage = park
            .coverage
            .map(|it| format!("coverage {} to {} m", number(it.magnitude), number(it.range)));
        let (kept, note) =
            (format!("{:.0}% kept", 100.0 * upkeep), note(park.status, park.request.is_some()));
        vec![script.name(id).into(), bar(upkeep), kept, coverage.unwrap_or_default(), note]
    });
    Ok(shortlist(rows.collect(), parks.len(), "more, no worse"))
}

fn requests(Town { city, .. }: &Town) -> Result<String> {
    let (totals, count) = (city.totals(), |count: u64| number(count as f64));
    let (opened, closed) = (count(totals.requests_opened), count(totals.requests_closed));
    let mut text =
        format!("  {opened} opened, {closed} closed, {} open", number(city.count(Kind::Request)));
    let unreachable = city
        .requests()
        .flat_map(|id| city.request(id))
        .filter(|it| it.state == RequestState::Unreachable);
    if let unreachable @ 1.. = unreachable.count() {
        text += &format!(" ({} out of every crew's reach)", count(unreachable as u64));
    }
    if let Some(ticks) = totals.ticks_waited.checked_div(totals.requests_closed) {
        text += &format!("; a repair took {} on average", counted(24.0 * in_days(ticks), "hour"));
    }
    if city.settings().crews.enabled {
        let crews = city.crews().map(|id| city.crew(id)).collect::<Result<Vec<_>, _>>()?;
        let out = crews
            .iter()
            .filter(|crew| !matches!(crew.activity, Activity::Idle | Activity::Spare))
            .count();
        let (out, crews) = (count(out as u64), counted(crews.len() as f64, "crew"));
        text += &format!(
            "\n  {out} of {crews} out now; upkeep has cost {}",
            number(totals.upkeep_cost)
        );
    } else if totals.requests_opened > totals.requests_closed {
        text += "\n  Crews are off, so nothing is repaired.";
    }
    Ok(text + "\n")
}

fn people(Town { city, .. }: &Town) -> String {
    if city.count(Kind::Household) == 0 {
        return String::new();
    }
    let (totals, settings) = (city.totals(), city.settings());
    let support = match settings.wealth_support.enabled && settings.wealth_support.support_poor {
        true => format!(
            "{} paid in support, to a wealth of {}",
            number(totals.support_paid as f64),
            number(settings.wealth_support.minimum)
        ),
        false => "No support is paid".into(),
    };
    let (seekers, couples) =
        (counted(totals.seekers, "seeker"), counted(totals.couples as f64, "couple"));
    format!("  {support}\n  {seekers} looking for a partner; {couples} formed\n")
}

fn modifiers(Town { city, script, .. }: &Town) -> Result<String> {
    let stats: Vec<_> =
        city.stats().filter(|&stat| city.modifier(stat) != Ok(Modifier::default())).collect();
    let rows = stats.iter().take(STATS_SHOWN).map(|&stat| {
        let why = city.explain_stat(stat, None)?;
        let is_policy = |source: &&burgh::Source| source.thing.kind() == Some(Kind::Policy);
        let mut sources: Vec<String> =
            why.sources.iter().filter(is_policy).map(|it| script.name(it.thing).into()).collect();
        let buildings = why.sources.len() - sources.len();
        sources.extend((buildings > 0).then(|| counted(buildings as f64, "building")));
        Ok(vec![
            script.name(stat).into(),
            text::modifier(why.in_force),
            format!("from {}", sources.join(", ")),
        ])
    });
    let mut text = table(rows.collect::<Result<Vec<_>>>()?, |column| column == 1);
    if stats.len() > STATS_SHOWN {
        text += &format!("  and {} more\n", stats.len() - STATS_SHOWN);
    }
    let options: Vec<_> = city.active_options().map(|option| script.name(option)).collect();
    if !options.is_empty() {
        text += &format!("  Options on: {}\n", text::printable(&options.join(", ")));
    }
    Ok(text)
}

fn trends(series: &Series) -> String {
    let rows = Measure::ALL.iter().filter_map(|&measure| {
        let values = series.values(measure);
        let last = *values.last().filter(|_| values.iter().any(|&value| value != 0.0))?;
        let line = if values.len() > 1 { text::sparkline(&values) } else { String::new() };
        Some(vec![measure.label().into(), number(last), line])
    });
    table(rows, |column| column == 1)
}
