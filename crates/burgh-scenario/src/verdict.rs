//! Expectations of the daily series, and what comes of them.

use std::fmt;

use burgh::{City, Id, Kind, ServiceId};
use serde_json::{Value, json};

use crate::file::{Expectation, Series};
use crate::named_measures::{self, Family};
use crate::names::Names;
use crate::source::{Path, Problem};
use crate::{Measure, Measures, measure};

/// A day, and the bits of its `f64`, which JSON might not bring back exactly.
pub(crate) type Seen = (u32, u64);

type Subject = (Option<ServiceId>, Option<(&'static Family, Id)>);

/// What has come of one of a scenario's expectations.
#[derive(Clone, Debug)]
pub struct Verdict {
    expectation: Expectation,

    /// The day and value that missed it, or else the last that was checked.
    seen: Option<(u32, f64)>,
}

impl Verdict {
    /// Refuses an expectation that no run could meet, or that none could miss.
    pub(crate) fn new(
        expectation: &Expectation,
        seen: Option<Seen>,
        path: &Path,
    ) -> Result<Self, Problem> {
        match (expectation.over, expectation.under) {
            (None, None) => Err(path.problem("an expectation needs `under` or `over`")),
            (Some(over), Some(under)) if over >= under => Err(path
                .at("over")
                .problem(format!("no value is both over {over} and under {under}"))
                .with_help("`over` must be less than `under`".to_owned())),
            _ if expectation.from_day > Some(expectation.day) => {
                Err(path.at("from_day").problem("`from_day` comes after `day`"))
            }
            _ if expectation.service.is_some()
                && expectation.measure != Series::Measure(Measure::Coverage) =>
            {
                Err(path.at("service").problem("`service` goes with the measure `coverage`"))
            }
            _ => Ok(Self {
                expectation: expectation.clone(),
                seen: seen.map(|(day, bits)| (day, f64::from_bits(bits))),
            }),
        }
    }

    /// The service, or the column or type of call, that it is about. It goes by name, since the timeline or later
    /// content may define that.
    pub(crate) fn subject(&self, names: &Names, path: &Path) -> Result<Subject, Problem> {
        let Expectation { service, measure, .. } = &self.expectation;
        let named = named_measures::split(measure.key()).map(|(family, name)| {
            Ok((family, names.find(family.kind, name, &path.at("measure"))?))
        });
        Ok((names.find_optional(Kind::Service, service, &path.at("service"))?, named.transpose()?))
    }

    pub(crate) fn seen(&self) -> Option<Seen> {
        self.seen.map(|(day, value)| (day, value.to_bits()))
    }

    pub(crate) fn to_json(&self) -> Value {
        let Expectation { day, from_day, ref measure, under, over, .. } = self.expectation;
        let outcome = match (self.is_missed(), self.is_met()) {
            (true, _) => "missed",
            (_, true) => "met",
            _ => "open",
        };
        let mut json = json!({
            "measure": measure.key(),
            "from_day": from_day.unwrap_or(day),
            "day": day,
            "over": over,
            "under": under,
            "outcome": outcome,
            "seen": self.seen.map(|(day, value)| json!({ "day": day, "value": value })),
        });
        if let Some(service) = &self.expectation.service {
            json["service"] = service.as_str().into();
        }
        if outcome == "open" {
            json["note"] = "not checked".into();
        }
        json
    }

    /// Whether a day has missed it.
    pub fn is_missed(&self) -> bool {
        let Expectation { under, over, .. } = self.expectation;
        self.seen.is_some_and(|(_, value)| {
            under.is_some_and(|bound| value >= bound) || over.is_some_and(|bound| value <= bound)
        })
    }

    /// Whether its last day has been checked, and none has missed it.
    pub fn is_met(&self) -> bool {
        !self.is_missed() && self.seen.is_some_and(|(day, _)| day == self.expectation.day)
    }

    /// What is expected: `by day 90, mean_wear is under 2`.
    pub fn condition(&self) -> String {
        let Expectation { day, from_day, ref measure, under, over, .. } = self.expectation;
        let when = from_day
            .map_or(format!("by day {day}"), |first| format!("from day {first} to day {day}"));
        let bounds = [("over", over), ("under", under)].into_iter();
        let bounds: Vec<_> =
            bounds.filter_map(|(side, bound)| Some(format!("{side} {}", bound?))).collect();
        let service =
            self.expectation.service.as_ref().map_or(String::new(), |it| format!(".{it}"));
        format!("{when}, {}{service} is {}", measure.key(), bounds.join(" and "))
    }

    pub(crate) fn last_day(&self) -> u32 {
        self.expectation.day
    }

    pub(crate) fn is_due(&self, day: u32) -> bool {
        let Expectation { day: last, from_day, .. } = self.expectation;
        !self.is_missed() && (from_day.unwrap_or(last)..=last).contains(&day)
    }

    pub(crate) fn check(&mut self, day: u32, city: &City, names: &Names, measures: &Measures) {
        let value = match (self.subject(names, &Path::default()), &self.expectation.measure) {
            (Ok((Some(service), _)), _) => measure::mean_coverage(city, service),
            (Ok((_, Some((family, id)))), _) => (family.read)(city, id),
            (Ok(_), &Series::Measure(measure)) => measures.get(measure),
            // It is not defined yet.
            _ => 0.0,
        };
        self.seen = Some((day, value));
    }
}

/// `by day 90, mean_wear is under 2: it was 3.1 on day 90`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.expectation.day;
        f.write_str(&self.condition())?;
        match self.seen {
            Some((day, value)) if self.is_missed() || self.is_met() => {
                write!(f, ": it was {value} on day {day}")
            }
            _ => write!(f, ": this run does not include day {day}"),
        }
    }
}
