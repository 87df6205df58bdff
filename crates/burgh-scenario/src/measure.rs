//! The daily series.

use std::collections::HashSet;

use burgh::{
    BuildingId, City, ColumnId, DayFigures, Error, Id, Kind, ParkId, Road, RoadId, ServiceId,
    Status, TICKS_PER_DAY,
};
use burgh_lives::{Lives, LivesTotals};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! measures {
    ($($variant:ident = $key:literal, $label:literal, $doc:literal;)*) => {
        /// One of the daily series.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum Measure {
            $(#[doc = $doc] #[serde(rename = $key)] $variant,)*
        }

        impl Measure {
            /// Every measure.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in scenarios, CSV and JSON.
            pub fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            /// Its name for people.
            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }

            /// What it is, in a sentence.
            pub fn description(self) -> &'static str {
                [$($doc),*][self as usize]
            }
        }
    };
}

measures! {
    MeanWear = "mean_wear", "Mean wear", "The mean over roads of the wear at the worse end, 0 to 10; not previews or native roads.";
    MaxWear = "max_wear", "Worst wear", "The wear of the worst of those roads.";
    ParkUpkeep = "park_upkeep", "Park upkeep, %", "The mean over live parks of their maintenance, as a percentage of their pool.";
    Coverage = "coverage", "Coverage at the door", "The mean park coverage over the demand for it: by default, the people on the network.";
    OpenRequests = "open_requests", "Open requests", "The requests that are open.";
    WaitingDays = "waiting_days", "Waiting time, days", "The mean age of the open requests, in days.";
    UpkeepCost = "upkeep_cost", "Upkeep cost a day", "What the crews cost that day.";
    SupportPaid = "support_paid", "Support paid a day", "The wealth support paid that day.";
    Seekers = "seekers", "Seekers", "The citizens who are looking for a partner.";
    Couples = "couples", "New couples a day", "The couples formed that day.";
    WearByLength = "wear_by_length", "Wear by length", "The mean wear over the metres of lane; not previews or native roads.";
    PeakWear = "peak_wear", "Peak wear", "The highest wear of any road at any moment of that day.";
    Unreachable = "unreachable", "Requests out of reach", "The open requests that crews would serve, if a depot could reach them.";
    CrewKm = "crew_km", "Kilometres driven a day", "What the crews drove that day.";
    BuildingUpkeep = "building_upkeep", "Building upkeep, %", "The mean over live buildings with an upkeep of their maintenance, as a percentage of their pool.";
    UpkeepDenied = "upkeep_denied", "Upkeep over budget a day", "What upkeep wanted that day beyond what its budget let it spend.";
    SupportDenied = "support_denied", "Support over budget a day", "What support wanted that day beyond what its budget let it pay.";
    Citizens = "citizens", "Citizens", "The living members of live households.";
    Births = "births", "Births a day", "The children born that day.";
    Deaths = "deaths", "Deaths a day", "The citizens who died that day.";
    Arrivals = "arrivals", "Arrivals a day", "The people who moved to the city that day.";
    Departures = "departures", "Departures a day", "The people who left it that day.";
    MeanAge = "mean_age", "Mean age", "The mean age of the citizens, in years; 0 without lives.";
}

impl Measure {
    /// Whether it builds up through a day, so that part of a day does not compare with a whole one.
    pub fn is_daily_amount(self) -> bool {
        use Measure::*;
        matches!(
            self,
            UpkeepCost
                | SupportPaid
                | Couples
                | CrewKm
                | UpkeepDenied
                | SupportDenied
                | Births
                | Deaths
                | Arrivals
                | Departures
        )
    }
}

/// Every [`Measure`] at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures([f64; Measure::ALL.len()]);

/// The running totals from which a day's amounts are taken.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DayStart {
    /// The bits of an `f64`, which JSON might not bring back exactly.
    upkeep_cost: u64,
    support_paid: u64,
    couples: u64,
    /// Bits, likewise.
    #[serde(default)]
    crew_km: u64,
    /// Births, deaths, arrivals and departures.
    #[serde(default)]
    lives: [u64; 4],
}

fn comings_and_goings(city: &City) -> [u64; 4] {
    let LivesTotals { births, deaths, arrivals, departures, .. } =
        Lives::of(city).and_then(|it| it.totals(city)).unwrap_or_default();
    [births, deaths, arrivals, departures]
}

impl DayStart {
    pub(crate) fn of(city: &City) -> Self {
        let burgh::Totals { upkeep_cost, support_paid, couples, crew_km, .. } = city.totals();
        Self {
            upkeep_cost: upkeep_cost.to_bits(),
            support_paid,
            couples,
            crew_km: crew_km.to_bits(),
            lives: comings_and_goings(city),
        }
    }
}

/// The figures of the day under way, or just ended.
pub(crate) fn day_figures(city: &City) -> DayFigures {
    let ledger = city.ledger();
    if city.tick().is_multiple_of(TICKS_PER_DAY) { ledger.yesterday } else { ledger.today }
}

/// Drops the last places, which hold only the rounding of fixed point.
pub(crate) fn rounded(value: f64) -> f64 {
    let scale = match value.abs() {
        ..0.001 => 1e9,
        ..100.0 => 1e6,
        _ => 1e4,
    };
    (value * scale).round() / scale + 0.0
}

/// The mean of (value, weight) pairs; 0 of none.
fn mean(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, weight) =
        values.fold((0.0, 0.0), |(sum, all), (value, weight)| (sum + value * weight, all + weight));
    if weight > 0.0 { sum / weight } else { 0.0 }
}

/// A service's mean over the demand for it.
pub(crate) fn mean_coverage(city: &City, service: ServiceId) -> f64 {
    let at_door =
        |node| Some((city.coverage_at(node, service).ok()?, city.demand_at(node, service).ok()?));
    rounded(mean(city.nodes().filter_map(at_door)))
}

/// The dead are not, and what has no status is.
fn is_live(city: &City, id: Id) -> Result<bool, Error> {
    let status = match id.kind() {
        Some(Kind::Building) => city.building(id.try_into()?)?.status,
        Some(Kind::Upgrade) => city.upgrade(id.try_into()?)?.status,
        Some(Kind::Park) => city.park(id.try_into()?)?.status,
        Some(Kind::Road) => city.road(id.try_into()?)?.status,
        Some(Kind::Household) => city.household(id.try_into()?)?.status,
        Some(Kind::Depot) => city.depot(id.try_into()?)?.status,
        Some(Kind::Citizen) => return Ok(city.number(id, ColumnId::AGE)? > 0.0),
        _ => Status::Live,
    };
    Ok(status == Status::Live)
}

pub(crate) fn column_mean(city: &City, column: ColumnId) -> f64 {
    let value = |id| {
        let refers = || city.reference(id, column).is_ok_and(|target| target.is_some());
        city.number(id, column).unwrap_or_else(|_| refers().into())
    };
    match city.column(column).ok().and_then(|it| it.on) {
        None => value(Id::CITY),
        Some(kind) => rounded(mean(
            city.ids(kind).filter(|&id| is_live(city, id) == Ok(true)).map(|id| (value(id), 1.0)),
        )),
    }
}

/// The roads that count.
fn roads(city: &City) -> impl Iterator<Item = (RoadId, Road)> {
    let roads = city.roads().flat_map(|id| city.road(id).map(|road| (id, road)));
    roads.filter(|(_, road)| road.status != Status::Preview && !road.native)
}

fn wear_by_length(city: &City) -> f64 {
    mean(roads(city).flat_map(|(id, road)| {
        let lanes =
            city.lanes(id).into_iter().flatten().filter(|lane| lane.status != Status::Preview);
        lanes.map(move |lane| (lane.wear, road.length * (lane.span_to - lane.span_from).abs()))
    }))
}

/// The mean percentage kept of things given as status, maintenance and pool.
fn upkeep(things: impl Iterator<Item = (Status, u32, u32)>) -> f64 {
    let things = things.filter(|&(status, _, pool)| status == Status::Live && pool > 0);
    mean(
        things
            .map(|(_, maintenance, pool)| (100.0 * f64::from(maintenance) / f64::from(pool), 1.0)),
    )
}

impl Measures {
    /// One of them.
    pub fn get(&self, measure: Measure) -> f64 {
        self.0[measure as usize]
    }

    pub(crate) fn of(city: &City, start: &DayStart) -> Self {
        let wear: Vec<_> =
            roads(city).map(|(_, road)| road.start_wear.max(road.end_wear)).collect();
        let max_wear = wear.iter().copied().fold(0.0, f64::max);
        let (totals, day) = (city.totals(), day_figures(city));
        let requests = || city.requests().flat_map(|id| city.request(id));
        let lives = comings_and_goings(city);
        let of_lives = |place: usize| lives[place].saturating_sub(start.lives[place]) as f64;
        let value = |measure| match measure {
            Measure::MeanWear => mean(wear.iter().map(|&wear| (wear, 1.0))),
            Measure::MaxWear => max_wear,
            Measure::PeakWear => max_wear.max(day.peak_mended_wear),
            Measure::WearByLength => wear_by_length(city),
            Measure::ParkUpkeep => upkeep(
                city.all::<ParkId>()
                    .flat_map(|id| city.park(id))
                    .map(|it| (it.status, it.maintenance, it.pool)),
            ),
            Measure::BuildingUpkeep => {
                let buildings = city.all::<BuildingId>().flat_map(|id| city.building(id));
                upkeep(buildings.filter_map(|it| Some((it.status, it.maintenance?, it.pool))))
            }
            Measure::Coverage => mean_coverage(city, ServiceId::PARKS),
            Measure::OpenRequests => city.count(Kind::Request).into(),
            Measure::WaitingDays => mean(
                requests().map(|it| ((city.tick() - it.opened) as f64 / TICKS_PER_DAY as f64, 1.0)),
            ),
            Measure::Unreachable => {
                let cut_off: HashSet<_> = city.cut_off().into_iter().collect();
                let is_cut_off = |it: &burgh::Request| match it.call {
                    Some(_) => it.state == burgh::RequestState::Unreachable,
                    None => cut_off.contains(&it.target),
                };
                requests().filter(is_cut_off).count() as f64
            }
            Measure::CrewKm => totals.crew_km - f64::from_bits(start.crew_km),
            // A budget puts off what it cannot pay, so the running total would overstate the day.
            Measure::UpkeepCost if city.settings().budget.upkeep.is_some() => day.upkeep_spent,
            Measure::UpkeepCost => totals.upkeep_cost - f64::from_bits(start.upkeep_cost),
            Measure::UpkeepDenied => day.upkeep_wanted - day.upkeep_spent,
            Measure::SupportPaid => totals.support_paid.saturating_sub(start.support_paid) as f64,
            Measure::SupportDenied => day.support_wanted - day.support_spent,
            Measure::Seekers => totals.seekers.into(),
            Measure::Couples => totals.couples.saturating_sub(start.couples) as f64,
            Measure::Citizens => city
                .read_column(ColumnId::PEOPLE, None)
                .into_iter()
                .flatten()
                .filter(|it| !it.is_nan())
                .sum(),
            Measure::Births => of_lives(0),
            Measure::Deaths => of_lives(1),
            Measure::Arrivals => of_lives(2),
            Measure::Departures => of_lives(3),
            Measure::MeanAge => {
                Lives::of(city).and_then(|it| it.census(city)).map_or(0.0, |it| it.mean_age)
            }
        };
        Self(std::array::from_fn(|place| rounded(value(Measure::ALL[place]))))
    }
}
