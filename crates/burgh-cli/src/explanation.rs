//! The city's explanations, in words.

use anyhow::Result;
use burgh::*;

use crate::input::Town;
use crate::text::{self, counted, in_days, number, signed};

/// Lines, each with how far it is indented.
#[derive(Default)]
pub(crate) struct Lines(pub(crate) Vec<(usize, String)>);

impl Lines {
    fn say(&mut self, depth: usize, line: impl Into<String>) {
        self.0.push((depth, line.into()));
    }
}

pub(crate) fn of(town: &Town, thing: Id) -> Result<Lines> {
    let mut lines = Lines::default();
    let (out, city) = (&mut lines, &town.city);
    match thing.kind() {
        Some(Kind::Stat) => stat(out, town, thing.try_into()?)?,
        Some(Kind::Road) => road(out, town, thing.try_into()?)?,
        Some(Kind::Park) => park(out, town, thing.try_into()?)?,
        Some(Kind::Household) => household(out, town, thing.try_into()?)?,
        Some(Kind::Node) => door(out, town, thing)?,
        Some(Kind::Citizen) => out.say(0, citizen(city, thing.try_into()?)?),
        Some(Kind::Request) => request(out, town, thing.try_into()?)?,
        Some(Kind::Depot) => depot(out, town, thing.try_into()?)?,
        _ => source(out, town, thing)?,
    }
    Ok(lines)
}

pub(crate) fn amount(mode: Mode, amount: f64) -> String {
    match mode {
        Mode::Absolute => signed(amount),
        Mode::Relative => format!("{}%", signed(100.0 * amount)),
        _ => format!("÷ {}", number(1.0 + amount)),
    }
}

/// `policy festivals, slider at 25%` or `building museum, efficiency 0.5`.
pub(crate) fn origin(Town { city, script, .. }: &Town, source: &Source) -> String {
    let name = script.name(source.thing);
    match PolicyId::try_from(source.thing).and_then(|policy| city.policy(policy)) {
        Ok(policy) if policy.slider.is_some() => {
            format!("policy {name}, slider at {}%", number(100.0 * source.strength))
        }
        Ok(_) => format!("policy {name}"),
        Err(_) => format!("building {name}, efficiency {}", number(source.strength)),
    }
}

fn sources<'a>(out: &mut Lines, town: &Town, sources: impl Iterator<Item = &'a Source>) {
    for source in sources {
        let (added, after) = (amount(source.mode, source.amount), text::modifier(source.after));
        out.say(1, format!("{added} from {} (so far {after})", origin(town, source)));
        for share in source.shares.iter().filter(|_| source.shares.len() > 1) {
            out.say(
                2,
                format!("{} {}", share_amount(source.mode, share.amount), share_name(town, share)),
            );
        }
    }
}

/// Shares of a divisor add up inside it.
pub(crate) fn share_amount(mode: Mode, share: f64) -> String {
    amount(if mode == Mode::InverseRelative { Mode::Absolute } else { mode }, share)
}

pub(crate) fn share_name(Town { city, script, .. }: &Town, share: &Share) -> String {
    match UpgradeId::try_from(share.thing).and_then(|upgrade| city.upgrade(upgrade)) {
        Ok(upgrade) => format!("upgrade {}", script.name(upgrade.upgrade_type)),
        Err(_) => "the building itself".into(),
    }
}

fn stat(out: &mut Lines, town: &Town, stat: StatId) -> Result<()> {
    let why = town.city.explain_stat(stat, None)?;
    out.say(
        0,
        format!(
            "In the city: {}, which turns 100 into {}",
            text::modifier(why.value),
            number(why.value.apply(100.0))
        ),
    );
    sources(out, town, why.sources.iter());
    for district in town.city.districts() {
        let local = town.city.explain_stat(stat, Some(district))?;
        if local.sources.len() > why.sources.len() {
            out.say(
                0,
                format!(
                    "In district {}: {}",
                    town.script.name(district),
                    text::modifier(local.value)
                ),
            );
            sources(out, town, local.sources.iter().skip(why.sources.len()));
        }
    }
    if why.value != why.in_force {
        out.say(
            0,
            format!(
                "Until the next refresh, within 256 ticks, it is still: {}",
                text::modifier(why.in_force)
            ),
        );
    }
    Ok(())
}

/// What a policy, building, upgrade or district adds to any stat.
fn source(out: &mut Lines, town: &Town, thing: Id) -> Result<()> {
    let Town { city, script, .. } = town;
    for district in [None].into_iter().chain(city.districts().map(Some)) {
        let place = district
            .map(|district| format!(" in district {}", script.name(district)))
            .unwrap_or_default();
        for stat in city.stats() {
            for source in city
                .explain_stat(stat, district)?
                .sources
                .iter()
                .filter(|source| source.district == district)
            {
                if district.map(Id::from) == Some(thing)
                    || source.shares.iter().any(|share| share.thing == thing)
                {
                    let added = amount(source.mode, source.amount);
                    out.say(
                        0,
                        format!(
                            "{}{place}: {added} from {}",
                            script.name(stat),
                            origin(town, source)
                        ),
                    );
                }
            }
        }
    }
    if out.0.is_empty() {
        out.say(0, "It changes no stat now.");
    }
    Ok(())
}

fn road(out: &mut Lines, town: &Town, id: RoadId) -> Result<()> {
    let road = town.city.road(id)?;
    let (start, end) = (number(road.start_wear), number(road.end_wear));
    out.say(
        0,
        format!("Wear {start} at its start and {end} at its end: priority {}", road.priority),
    );
    for (place, lane) in town.city.lanes(id)?.enumerate() {
        out.say(
            1,
            format!("lane {place}, {}: {}", town.script.name(lane.lane_type), number(lane.wear)),
        );
    }
    out.say(0, format!("It allows {}% of full speed.", number(100.0 * road.speed_factor)));
    outlook(out, town, id.into(), road.request)
}

fn park(out: &mut Lines, town: &Town, id: ParkId) -> Result<()> {
    let (park, why) = (town.city.park(id)?, town.city.explain_park_coverage(id)?);
    out.say(
        0,
        format!(
            "Maintenance {} of {}: priority {}",
            number(park.maintenance),
            number(park.pool),
            park.priority
        ),
    );
    if let Some((designed, value)) = why.designed.zip(why.value) {
        let [range, magnitude, capacity] =
            [value.range, value.magnitude, value.capacity].map(number);
        out.say(0, format!("Coverage {magnitude}, out to {range} m, for {capacity} people"));
        out.say(
            1,
            format!(
                "its type gives {}, out to {} m",
                number(designed.magnitude),
                number(designed.range)
            ),
        );
        let [magnitude, range] = [why.magnitude_factor, why.range_factor].map(number);
        out.say(
            1,
            format!(
                "its upkeep is at step {} of 3: magnitude × {magnitude}, range × {range}",
                why.step
            ),
        );
        out.say(1, format!("park_entertainment: {}", text::modifier(why.entertainment)));
        if why.value != why.in_force {
            out.say(1, "this comes into force at its next visit as a live park");
        }
    }
    outlook(out, town, id.into(), park.request)
}

fn outlook(out: &mut Lines, town: &Town, target: Id, open: Option<RequestId>) -> Result<()> {
    if let Some(open) = open {
        return request(out, town, open);
    }
    let forecast = town.city.forecast(target)?;
    let line = match (forecast.tick, forecast.outlook) {
        (Some(tick), _) => {
            let wait = counted(in_days(tick - town.city.tick()), "day");
            &format!("Time alone makes it ask for work in {wait}, on tick {tick}.")
        }
        (_, Outlook::Claimed) => "A crew on its way to another request has claimed it.",
        (_, Outlook::NotLive) => "It is not live, so it asks for no work.",
        (_, Outlook::Native) => "It came with the map, so it never asks for work.",
        (_, Outlook::NotMaintained) => "It is not maintained, so it never asks for work.",
        _ => "Time alone never makes it ask for work.",
    };
    out.say(0, line);
    Ok(())
}

fn request(out: &mut Lines, Town { city, script, .. }: &Town, id: RequestId) -> Result<()> {
    let (request, why) = (city.request(id)?, city.explain_request(id)?);
    let (target, waited) = (script.name(request.target), counted(in_days(why.waited), "day"));
    out.say(
        0,
        format!("{target} asked for work {waited} ago, with priority {}.", request.priority),
    );
    let reason = match why.wait {
        Wait::WithHost => "The host has taken the request in hand.",
        Wait::CrewsOff => {
            "It waits because crews are off: there is no `[crews]` table, or it is not enabled."
        }
        Wait::CrewOnTheWay => "A crew is on its way.",
        Wait::BeingRepaired => "A crew is at work on it.",
        Wait::Claimed => "A crew has claimed it, and will repair it on its way to another.",
        Wait::OffNetwork => "It waits because it has no place in the street network.",
        Wait::NoDepot => "It waits because no depot on the network has crews for this work.",
        Wait::Unreachable => "It is unreachable: no street leads to it from a depot for this work.",
        Wait::CrewsBusy => "It waits because every crew that could reach it is out.",
        _ => "A crew is free, and dispatch will come to it shortly.",
    };
    out.say(1, reason);
    if matches!(why.wait, Wait::CrewsBusy | Wait::Queued) {
        out.say(1, format!("Ahead of it in the queue: {}.", counted(why.ahead, "request")));
    }
    Ok(())
}

fn door(out: &mut Lines, Town { city, script, .. }: &Town, thing: Id) -> Result<()> {
    let why = city.explain_door_coverage(thing)?;
    match why.node {
        None => out.say(0, "No park coverage: it has no place in the street network."),
        Some(_) if why.parks.is_empty() => {
            out.say(0, "No park coverage: no park is in range along the streets.")
        }
        Some(_) => out.say(0, format!("Park coverage {}", number(why.value))),
    }
    for park in &why.parks {
        out.say(
            1,
            format!(
                "{} from {}, whose magnitude is {}",
                number(park.amount),
                script.name(park.park),
                number(park.coverage.magnitude)
            ),
        );
        out.say(
            2,
            format!(
                "× {} for {} m of its range of {} m",
                number(park.falloff),
                number(park.distance),
                number(park.coverage.range)
            ),
        );
        out.say(
            2,
            format!(
                "× {} for {} in reach, with room for {}",
                number(park.crowding),
                number(park.people),
                number(park.coverage.capacity)
            ),
        );
    }
    if !city.settings().coverage.enabled && !why.parks.is_empty() {
        out.say(1, "None of it is in force: there is no `[coverage]` table, or it is not enabled.");
    } else if why.value != why.in_force {
        out.say(
            1,
            format!("Until the next round of spreading it is still {}.", number(why.in_force)),
        );
    }
    Ok(())
}

fn household(out: &mut Lines, town: &Town, id: HouseholdId) -> Result<()> {
    let household = town.city.household(id)?;
    out.say(0, format!("Money {} and goods {}", number(household.money), number(household.goods)));
    door(out, town, id.into())?;
    for (place, member) in town.city.members(id)?.enumerate() {
        out.say(0, format!("Member {place}: {}", citizen(&town.city, member)?));
    }
    Ok(())
}

fn citizen(city: &City, id: CitizenId) -> Result<String> {
    let (citizen, why) = (city.citizen(id)?, city.explain_citizen(id)?);
    let obstacles = why.obstacles.iter().map(|obstacle| match obstacle {
        Obstacle::SearchOff => "the partner search is off",
        Obstacle::NotLive => "they are not live",
        Obstacle::Dead => "they are dead",
        Obstacle::TooYoung => "they are too young",
        Obstacle::HouseholdNotLive => "the household is not live",
        Obstacle::NotResident => "the household is a tourist's or a commuter's",
        Obstacle::NotMovedIn => "the household has not moved in",
        _ => "the household has two or more adult or elderly members, the dead included",
    });
    let state = match why.next_chance {
        _ if why.seeking => format!("seeking a partner (wants {:?})", citizen.wants),
        Some(tick) => format!("free to seek a partner, with a next chance on tick {tick}"),
        None => format!("not seeking, because {}", obstacles.collect::<Vec<_>>().join(", and ")),
    };
    Ok(format!("{:?} {:?}, {state}", citizen.age, citizen.sex).to_lowercase())
}

fn depot(out: &mut Lines, Town { city, script, .. }: &Town, id: DepotId) -> Result<()> {
    let depot = city.depot(id)?;
    let (crews, efficiency) = (counted(depot.crews, "crew"), number(depot.efficiency));
    out.say(
        0,
        format!(
            "{crews} at efficiency {efficiency} field {}; they have cost {}",
            depot.fleet,
            number(depot.upkeep_cost)
        ),
    );
    for crew in city.crews().flat_map(|crew| city.crew(crew)).filter(|crew| crew.depot == Some(id))
    {
        let target = crew.request.map(|request| city.request(request)).transpose()?;
        let target = target
            .map(|request| format!(", for {}", script.name(request.target)))
            .unwrap_or_default();
        out.say(
            1,
            format!(
                "{}{target}, with {} of its load left",
                format!("{:?}", crew.activity).to_lowercase(),
                number(crew.load)
            ),
        );
    }
    Ok(())
}
