//! Numbers that the rules turn into something else than they seem to say.

use std::collections::{BTreeMap, BTreeSet};

use burgh::{LaneTypeDef, Mode, ParkSettings};

use crate::content;
use crate::file::{File, Road};
use crate::source::{Path, Problem};

pub(super) fn of(file: &File) -> impl Iterator<Item = Problem> {
    cuts_beyond_nothing(file).chain(rounded_decay(file)).chain(lanes_worn_out_daily(file))
}

fn cuts_beyond_nothing(file: &File) -> impl Iterator<Item = Problem> {
    content::effects(file).filter(|(effect, _)| effect.mode != Mode::Absolute).filter_map(
        |(effect, path)| {
            let amounts = effect.range.into_iter().flatten().chain(effect.value);
            let lowest = amounts.reduce(f64::min).filter(|&lowest| lowest < -1.0)?;
            let result = match effect.mode {
                Mode::Relative => "turns the stat negative, and two such cuts cancel out",
                _ => "multiplies the stat by 1,000",
            };
            let path = path.at(if effect.range.is_some() { "range" } else { "value" });
            let problem =
                path.problem(format!("a relative amount below -1, as {lowest} is, {result}"));
            Some(problem.with_help(
                "amounts are shares: -0.3 is 30% less, and -1 leaves nothing".to_owned(),
            ))
        },
    )
}

/// A park whose type has no `decay` loses a whole number of points on each visit.
fn rounded_decay(file: &File) -> Vec<Problem> {
    const VISITS: u32 = 256;
    const TOLERATED: f64 = 0.05;
    let is_all_exact =
        !file.park_type.is_empty() && file.park_type.values().all(|it| it.decay.is_some());
    let Some(parks) = file.parks.filter(|_| !is_all_exact) else { return Vec::new() };
    let (usual, rounded) = (ParkSettings::default(), |decay: u32| decay / VISITS * VISITS);
    let alone = rounded(parks.base_decay);
    let first_renter = rounded(parks.base_decay.saturating_add(parks.renter_decay)) - alone;
    let cases = [
        ("base_decay", parks.base_decay, usual.base_decay, alone, "a park loses"),
        (
            "renter_decay",
            parks.renter_decay,
            usual.renter_decay,
            first_renter,
            "the first renter adds",
        ),
    ];
    let warn = |(key, typed, usual, real, what): (&str, u32, u32, u32, &str)| {
        let is_swallowed = f64::from(typed.abs_diff(real)) > TOLERATED * f64::from(typed);
        (typed != usual && is_swallowed).then(|| {
            let message = format!("`{key}` is {typed}, but {what} {real} a day, since decay is rounded down to a multiple of {VISITS}");
            Path::new("parks").at(key).problem(message).with_help("a park type's own `decay` is exact".to_owned())
        })
    };
    cases.into_iter().filter_map(warn).collect()
}

/// Warns once for each lane type, at the first traffic that is too much for it.
fn lanes_worn_out_daily(file: &File) -> Vec<Problem> {
    const FULL_WEAR: f64 = 10.0;
    let (mut warned, mut problems) = (BTreeSet::new(), Vec::new());
    let mut check = |name: &str, vehicles: u32, path: &dyn Fn() -> Path| {
        let def = file.lane_type.get(name).map_or_else(LaneTypeDef::default, |it| it.def());
        let by_traffic = def.traffic_factor * f64::from(vehicles);
        if by_traffic > 0.0
            && by_traffic + def.time_factor >= FULL_WEAR
            && warned.insert(name.to_owned())
        {
            let message = format!(
                "a lane of `{name}` wears out within a day: a traffic of {vehicles} adds a wear of {by_traffic:.1}, on a scale of {FULL_WEAR}"
            );
            let help = "lower the traffic or the type's `traffic_factor`; `peak_wear` shows what `max_wear` misses";
            problems.push(path().at("traffic").problem(message).with_help(help.to_owned()));
        }
    };
    fn types(road: &Road) -> impl Iterator<Item = &str> {
        road.lanes.iter().filter(|_| road.native != Some(true)).map(|lane| lane.r#type.as_str())
    }

    let usual = file.stand_in.and_then(|it| it.traffic).unwrap_or(0);
    for (place, road) in file.road.iter().enumerate() {
        let path = || road.traffic.map_or(Path::new("stand_in"), |_| Path::new("road").at(place));
        types(road).for_each(|name| check(name, road.traffic.unwrap_or(usual), &path));
    }
    let by_name: BTreeMap<_, _> =
        file.road.iter().filter_map(|it| Some((it.name.as_ref()?, it))).collect();
    for (place, change) in file.timeline.iter().enumerate() {
        if let Some((road, vehicles)) =
            change.road.as_ref().and_then(|it| by_name.get(it)).zip(change.traffic)
        {
            types(road).for_each(|name| check(name, vehicles, &|| Path::new("timeline").at(place)));
        }
    }
    if file.generate.is_some() {
        let names = file.lane_type.keys().map(String::as_str);
        let names = names.chain(file.lane_type.is_empty().then_some("the default type"));
        names.for_each(|name| check(name, usual, &|| Path::new("stand_in")));
    }
    problems
}
