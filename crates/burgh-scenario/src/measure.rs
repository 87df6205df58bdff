//! The daily series.

use burgh::{City, Kind, Status, TICKS_PER_DAY};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::state::rounded;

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
    Coverage = "coverage", "Coverage at the door", "The mean park coverage of the people on the network.";
    OpenRequests = "open_requests", "Open requests", "The requests that are open.";
    WaitingDays = "waiting_days", "Waiting time, days", "The mean age of the open requests, in days.";
    UpkeepCost = "upkeep_cost", "Upkeep cost a day", "What the crews cost that day.";
    SupportPaid = "support_paid", "Support paid a day", "The wealth support paid that day.";
    Seekers = "seekers", "Seekers", "The citizens who are looking for a partner.";
    Couples = "couples", "New couples a day", "The couples formed that day.";
}

/// Every [`Measure`] at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures([f64; Measure::ALL.len()]);

/// The running totals from which a day's amounts are taken.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// The bits of an `f64`, which JSON might not bring back exactly.
    upkeep_cost: u64,
    support_paid: u64,
    couples: u64,
}

impl Ledger {
    pub(crate) fn of(city: &City) -> Self {
        let burgh::Totals { upkeep_cost, support_paid, couples, .. } = city.totals();
        Self { upkeep_cost: upkeep_cost.to_bits(), support_paid, couples }
    }
}

/// The mean of (value, weight) pairs; 0 of none.
fn mean(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (sum, weight) =
        values.fold((0.0, 0.0), |(sum, all), (value, weight)| (sum + value * weight, all + weight));
    if weight > 0.0 { sum / weight } else { 0.0 }
}

impl Measures {
    /// One of them.
    pub fn get(&self, measure: Measure) -> f64 {
        self.0[measure as usize]
    }

    pub(crate) fn of(city: &City, day_start: &Ledger) -> Self {
        let roads = city.roads().flat_map(|road| city.road(road));
        let roads = roads.filter(|road| road.status != Status::Preview && !road.native);
        let wear: Vec<_> = roads.map(|road| road.start_wear.max(road.end_wear)).collect();
        let totals = city.totals();
        let value =
            |measure| match measure {
                Measure::MeanWear => mean(wear.iter().map(|&wear| (wear, 1.0))),
                Measure::MaxWear => wear.iter().copied().fold(0.0, f64::max),
                Measure::ParkUpkeep => {
                    let parks = city.parks().flat_map(|park| city.park(park));
                    let parks = parks.filter(|park| park.status == Status::Live && park.pool > 0);
                    mean(parks.map(|park| {
                        (100.0 * f64::from(park.maintenance) / f64::from(park.pool), 1.0)
                    }))
                }
                Measure::Coverage => {
                    let nodes = city.nodes().flat_map(|node| city.node(node));
                    mean(nodes.map(|node| (node.park_coverage, node.people.into())))
                }
                Measure::OpenRequests => city.count(Kind::Request).into(),
                Measure::WaitingDays => {
                    let requests = city.requests().flat_map(|request| city.request(request));
                    mean(requests.map(|request| {
                        ((city.tick() - request.opened) as f64 / TICKS_PER_DAY as f64, 1.0)
                    }))
                }
                Measure::UpkeepCost => totals.upkeep_cost - f64::from_bits(day_start.upkeep_cost),
                Measure::SupportPaid => {
                    totals.support_paid.saturating_sub(day_start.support_paid) as f64
                }
                Measure::Seekers => totals.seekers.into(),
                Measure::Couples => totals.couples.saturating_sub(day_start.couples) as f64,
            };
        Self(std::array::from_fn(|place| rounded(value(Measure::ALL[place]))))
    }
}
