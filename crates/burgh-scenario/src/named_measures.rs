//! The daily series that belong to one column or type of call, and have its name after a dot.

use burgh::{CallDay, CallTotals, CallTypeId, City, ColumnId, Id, Kind, TICKS_PER_DAY};

use crate::file::PREFIXES;
use crate::measure::{column_mean, rounded};
use crate::names::{Names, is_of_lives};

/// One such series, for each definition of a kind.
#[derive(Debug)]
pub(crate) struct Family {
    prefix: &'static str,
    pub(crate) kind: Kind,
    label: &'static str,
    description: &'static str,
    is_daily_amount: bool,
    pub(crate) read: fn(&City, Id) -> f64,
}

static FAMILIES: [Family; 4] = [
    Family {
        prefix: PREFIXES[0],
        kind: Kind::Column,
        label: "Column",
        description: "Its mean over the live things, or the city's value.",
        is_daily_amount: false,
        read: |city, id| column_mean(city, ColumnId::from_bits(id.to_bits())),
    },
    Family {
        prefix: PREFIXES[1],
        kind: Kind::CallType,
        label: "Response, minutes",
        description: "The mean minutes from opening to arrival, of the calls that were reached that day; 0 of none.",
        is_daily_amount: true,
        read: |city, id| day(city, id).map_or(0.0, |it| rounded(it.mean_minutes)),
    },
    Family {
        prefix: PREFIXES[2],
        kind: Kind::CallType,
        label: "90th percentile so far, minutes",
        description: "The minutes within which nine in ten arrivals have come, since the city began.",
        is_daily_amount: false,
        read: |city, id| totals(city, id).map_or(0.0, |it| rounded(it.p90_minutes)),
    },
    Family {
        prefix: PREFIXES[3],
        kind: Kind::CallType,
        label: "Missed calls a day",
        description: "The calls whose deadline passed that day before a crew arrived.",
        is_daily_amount: true,
        read: |city, id| day(city, id).map_or(0.0, |it| it.missed as f64),
    },
];

fn totals(city: &City, id: Id) -> Option<CallTotals> {
    city.call_totals(CallTypeId::from_bits(id.to_bits())).ok()
}

/// The day under way, or just ended.
fn day(city: &City, id: Id) -> Option<CallDay> {
    totals(city, id)
        .map(|it| if city.tick().is_multiple_of(TICKS_PER_DAY) { it.yesterday } else { it.today })
}

/// The family of a key such as `missed.fire`, and the name in it.
pub(crate) fn split(key: &str) -> Option<(&'static Family, &str)> {
    let (prefix, name) = key.split_once('.')?;
    Some((FAMILIES.iter().find(|it| it.prefix == prefix)?, name))
}

/// The series of one column or type of call, with its value now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedMeasure {
    /// Its name in scenarios, CSV and JSON, such as `response.fire`.
    pub key: String,
    /// Its name for people.
    pub label: String,
    /// What it is, in a sentence.
    pub description: &'static str,
    /// Whether it builds up through a day, so that part of a day does not compare with a whole one.
    pub is_daily_amount: bool,
    /// For such an amount, that of the day under way, or just ended.
    pub value: f64,
}

pub(crate) fn of(city: &City, names: &Names) -> Vec<NamedMeasure> {
    let each = FAMILIES.iter().flat_map(|family| city.ids(family.kind).map(move |id| (family, id)));
    let measures = each.filter(|it| !is_of_lives(city, it.1)).map(|(family, id)| NamedMeasure {
        key: format!("{}.{}", family.prefix, names.of(id)),
        label: format!("{}: {}", family.label, names.of(id)),
        description: family.description,
        is_daily_amount: family.is_daily_amount,
        value: (family.read)(city, id),
    });
    measures.collect()
}
