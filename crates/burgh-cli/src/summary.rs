//! The short report on a city that a run prints.

use anyhow::Result;
use burgh::{Activity, BuildingId, CrewId, DepotId, Kind, Modifier, ParkId, StatId, Status};
use burgh_explain::Explainer;
use burgh_explain::words::{self, counted, in_days, number};
use burgh_scenario::Measure;

use crate::input::Town;
use crate::series::Series;
use crate::text::{self, bar, heading, table};

const ROWS_SHOWN: usize = 4;
const STATS_SHOWN: usize = 12;

pub(crate) fn write(town: &Town, series: &Series) -> Result<String> {
    let sections = [
        ("Roads", roads(town)?),
        ("Parks", parks(town)?),
        ("Buildings", buildings(town)?),
        ("Requests", requests(town)?),
        ("Calls", town.indented(&Explainer::new(&town.city).calls())),
        ("Money", town.indented(&Explainer::new(&town.city).money())),
        ("People", people(town)),
        ("Lives", town.indented(&Explainer::new(&town.city).lives()?)),
        ("Modifiers", modifiers(town)?),
        (if series.is_part_of_a_day { "So far today" } else { "Day by day" }, trends(series)),
    ];
    let days = counted(in_days(town.city.tick()), "day");
    let mut text = format!("{}\nAfter {days}: {}\n", heading(town.title()), census(town));
    for (title, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
        text += &format!("\n{}\n{body}", heading(title));
    }
    if let Some(credit) = town.script.attribution() {
        text += &format!("\n{}\n", text::printable(credit));
    }
    Ok(text + &format!("\nState hash {:016x}\n", town.city.hash()))
}

/// The crews that the depots field.
pub(crate) fn fleet(Town { city, .. }: &Town) -> u32 {
    city.all::<DepotId>().flat_map(|id| city.depot(id)).map(|depot| depot.fleet).sum()
}

pub(crate) fn census(town @ Town { city, .. }: &Town) -> String {
    let count = |kind: Kind| counted(city.count(kind), &kind.to_string());
    let [citizens, households, roads, parks, buildings] =
        [Kind::Citizen, Kind::Household, Kind::Road, Kind::Park, Kind::Building].map(count);
    let crews = match city.count(Kind::Depot) {
        0 => String::new(),
        _ => format!(", {} in {}", counted(fleet(town), "crew"), count(Kind::Depot)),
    };
    let off_network = match city.people_off_network() {
        0 => String::new(),
        1 => "; 1 person is off the network".into(),
        people => format!("; {} people are off the network", number(people)),
    };
    format!("{citizens} in {households}, {roads}, {parks}, {buildings}{crews}{off_network}")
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
    let mut parks = city.all::<ParkId>().map(upkeep).collect::<Result<Vec<_>, _>>()?;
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

/// Those that have an upkeep.
fn buildings(Town { city, script, .. }: &Town) -> Result<String> {
    let all = city
        .all::<BuildingId>()
        .map(|id| city.building(id).map(|it| (id, it)))
        .collect::<Result<Vec<_>, _>>()?;
    let kept = all.iter().filter_map(|(id, it)| {
        Some((f64::from(it.maintenance?) / f64::from(it.pool.max(1)), *id, it))
    });
    let mut buildings: Vec<_> = kept.collect();
    buildings.sort_by(|left, right| left.0.total_cmp(&right.0));
    let rows = buildings.iter().take(ROWS_SHOWN).map(|&(upkeep, id, building)| {
        let (kept, efficiency) = (
            format!("{:.0}% kept", 100.0 * upkeep),
            format!("efficiency {}", number(building.efficiency)),
        );
        vec![
            script.name(id).into(),
            bar(upkeep),
            kept,
            efficiency,
            note(building.status, building.request.is_some()),
        ]
    });
    Ok(shortlist(rows.collect(), buildings.len(), "more, no worse"))
}

fn requests(town @ Town { city, .. }: &Town) -> Result<String> {
    let (totals, count) = (city.totals(), |count: u64| number(count as f64));
    let (opened, closed) = (count(totals.requests_opened), count(totals.requests_closed));
    let mut text =
        format!("  {opened} opened, {closed} closed, {} open", number(city.count(Kind::Request)));
    if let unreachable @ 1.. = town.script.measure(city).get(Measure::Unreachable) as u64 {
        text += &format!(" ({} out of every crew's reach)", count(unreachable));
    }
    if let Some(ticks) = totals.ticks_waited.checked_div(totals.requests_closed) {
        let what = if city.count(Kind::CallType) > 0 { "one" } else { "a repair" };
        text += &format!("; {what} took {} on average", counted(24.0 * in_days(ticks), "hour"));
    }
    if city.settings().crews.enabled && city.all::<CrewId>().next().is_some() {
        let mut crews =
            city.all::<CrewId>().map(|id| city.crew(id)).collect::<Result<Vec<_>, _>>()?;
        crews.retain(|crew| crew.activity != Activity::Spare);
        let out = crews.iter().filter(|crew| crew.activity != Activity::Idle).count();
        let (out, crews) = (count(out as u64), counted(crews.len() as f64, "crew"));
        text += &format!(
            "\n  {out} of {crews} out now; upkeep has cost {}",
            number(totals.upkeep_cost)
        );
        text.extend(driving(town).map(|note| format!("\n  {note}")));
    } else if totals.requests_opened > totals.requests_closed {
        let cause =
            if city.settings().crews.enabled { "There are no crews" } else { "Crews are off" };
        text += &format!("\n  {cause}, so nothing is repaired.");
    }
    Ok(text + "\n")
}

/// A note if the crews drive more than they work.
pub(crate) fn driving(Town { city, .. }: &Town) -> Option<String> {
    let totals = city.totals();
    let share =
        totals.ticks_driving as f64 / (totals.ticks_driving as f64 + totals.ticks_working as f64);
    (share > 0.5).then(|| {
        format!("Most of the crews' time out goes to driving ({:.0}%): depots nearer the work would help more than crews.", 100.0 * share)
    })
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
    let stats: Vec<_> = city
        .all::<StatId>()
        .filter(|&stat| city.modifier(stat) != Ok(Modifier::default()))
        .collect();
    let rows = stats.iter().take(STATS_SHOWN).map(|&stat| {
        let why = city.explain_stat(stat, None)?;
        let is_policy = |source: &&burgh::Source| source.thing.kind() == Some(Kind::Policy);
        let mut sources: Vec<String> =
            why.sources.iter().filter(is_policy).map(|it| script.name(it.thing).into()).collect();
        let buildings = why.sources.len() - sources.len();
        sources.extend((buildings > 0).then(|| counted(buildings as f64, "building")));
        Ok(vec![
            script.name(stat).into(),
            words::modifier(why.in_force),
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
    let rows = series.columns.iter().filter_map(|column| {
        let values = series.values(column);
        let last = *values.last().filter(|_| values.iter().any(|&value| value != 0.0))?;
        let line = if values.len() > 1 { text::sparkline(&values) } else { String::new() };
        Some(vec![column.label.clone(), number(last), line])
    });
    table(rows, |column| column == 1)
}
