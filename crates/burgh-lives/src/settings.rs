//! The numbers that a designer sets.

use alloc::vec::Vec;
use core::ops::Range;

use burgh::{Age, Error};
use burgh_demography::{MOST_YEARS, gompertz_makeham};
use serde::{Deserialize, Serialize};

/// How people live. A rate of 0 switches its part off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LivesSettings {
    /// Whether any of it runs.
    pub enabled: bool,
    /// The days in a year of life, from 0.25 to 100,000. In a shorter one, the search for partners would not keep up.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.25, max = 100_000)))]
    pub days_per_year: f64,
    /// Whether people grow older.
    pub ageing: bool,
    /// The age at which a child becomes a teen.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 256)))]
    pub teen_at: u32,
    /// The age at which a teen becomes an adult.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 256)))]
    pub adult_at: u32,
    /// The age at which an adult becomes elderly.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 256)))]
    pub elderly_at: u32,
    /// For each age in years from 0, the chance of dying within that year; the last holds from there on. It has 1
    /// to 256 entries, and with `[0]` nobody dies. The stat `mortality` is applied to it.
    #[cfg_attr(feature = "schemars", schemars(inner(range(min = 0, max = 1))))]
    pub mortality: Vec<f64>,
    /// The births in a woman's life, up to 20. The stat `fertility` is applied to it.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 20)))]
    pub fertility: f64,
    /// The share of grown children who leave home in a year.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 1)))]
    pub leaving_home: f64,
    /// The share of couples who part in a year.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 1)))]
    pub parting: f64,
    /// The people who arrive in a year, as a share of the population.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 1)))]
    pub arrivals: f64,
    /// The share of the population that departs in a year. The stat `departures` is applied to it.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 1)))]
    pub departures: f64,
    /// Whether newcomers wait as previews until the host admits or removes them.
    pub hold_newcomers: bool,
    /// Whether children who are left alone are taken in.
    pub fostering: bool,
    /// Whether matching passes over kin, and over two who are far apart in age.
    pub kin_apart: bool,
    /// The most years between two whom matching pairs. Up to 35, that also keeps every grandparent apart.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 256)))]
    pub partner_gap: f64,
}

impl Default for LivesSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            days_per_year: 12.0,
            ageing: true,
            teen_at: 13,
            adult_at: 18,
            elderly_at: 65,
            // To six places, which a column gives back just as they were.
            mortality: (0..=110)
                .map(|year| f64::from((gompertz_makeham(year) * 1e6 + 0.5) as u32) / 1e6)
                .collect(),
            fertility: 2.05,
            leaving_home: 0.3,
            parting: 0.01,
            arrivals: 0.02,
            departures: 0.02,
            hold_newcomers: false,
            fostering: true,
            kin_apart: true,
            partner_gap: 15.0,
        }
    }
}

/// The cells of the column that holds the settings. Those to spare are for later releases.
pub(crate) const CELLS: u32 = 32;
pub(crate) const MOST_BIRTHS: f64 = 20.0;

pub(crate) fn within(field: &'static str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    match value {
        _ if (min..=max).contains(&value) => Ok(()),
        _ if value.is_nan() => Err(Error::NotANumber { field }),
        _ => Err(Error::OutOfRange { field, value, min, max }),
    }
}

impl LivesSettings {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let oldest = MOST_YEARS as f64;
        let [teen, adult, elderly] = [self.teen_at, self.adult_at, self.elderly_at].map(f64::from);
        let numbers = [
            ("days_per_year", self.days_per_year, 0.25, 100_000.0),
            ("teen_at", teen, 0.0, oldest),
            ("adult_at", adult, 1.0, oldest),
            ("elderly_at", elderly, 1.0, oldest),
            ("fertility", self.fertility, 0.0, MOST_BIRTHS),
            ("leaving_home", self.leaving_home, 0.0, 1.0),
            ("parting", self.parting, 0.0, 1.0),
            ("arrivals", self.arrivals, 0.0, 1.0),
            ("departures", self.departures, 0.0, 1.0),
            ("partner_gap", self.partner_gap, 1.0, oldest),
        ];
        let chances = self.mortality.iter().map(|&it| ("mortality", it, 0.0, 1.0));
        numbers
            .into_iter()
            .chain(chances)
            .try_for_each(|(field, it, min, max)| within(field, it, min, max))?;
        if ![teen, adult, elderly].is_sorted() {
            return Err(Error::NotPossible {
                reason: "`teen_at`, `adult_at` and `elderly_at` must come in that order",
            });
        }
        match self.mortality.len() {
            0 => Err(Error::NotPossible {
                reason: "`mortality` is empty: give at least one chance, or `[0]` for no deaths",
            }),
            1..=MOST_YEARS => Ok(()),
            _ => Err(Error::Full { what: "years in `mortality`", limit: MOST_YEARS as u32 }),
        }
    }

    /// All but the table. Saves hold this order, so a new setting goes at the end.
    pub(crate) fn to_cells(&self) -> [f64; 15] {
        [
            self.enabled.into(),
            self.days_per_year,
            self.ageing.into(),
            self.teen_at.into(),
            self.adult_at.into(),
            self.elderly_at.into(),
            self.fertility,
            self.leaving_home,
            self.parting,
            self.arrivals,
            self.departures,
            self.hold_newcomers.into(),
            self.fostering.into(),
            self.kin_apart.into(),
            self.partner_gap,
        ]
    }

    pub(crate) fn from_cells(cells: &[f64], mortality: Vec<f64>) -> Self {
        let mut cells = cells.iter().copied();
        let mut next = || cells.next().unwrap_or(f64::NAN);
        Self {
            enabled: next() != 0.0,
            days_per_year: next(),
            ageing: next() != 0.0,
            teen_at: next() as u32,
            adult_at: next() as u32,
            elderly_at: next() as u32,
            mortality,
            fertility: next(),
            leaving_home: next(),
            parting: next(),
            arrivals: next(),
            departures: next(),
            hold_newcomers: next() != 0.0,
            fostering: next() != 0.0,
            kin_apart: next() != 0.0,
            partner_gap: next(),
        }
    }

    /// The stage of life at an age.
    pub fn stage(&self, years: f64) -> Age {
        match years as u32 {
            year if year < self.teen_at => Age::Child,
            year if year < self.adult_at => Age::Teen,
            year if year < self.elderly_at => Age::Adult,
            _ => Age::Elderly,
        }
    }

    pub(crate) fn years_of(&self, stage: Age) -> Range<usize> {
        let [teen, adult, elderly] =
            [self.teen_at, self.adult_at, self.elderly_at].map(|it| it as usize);
        match stage {
            Age::Child => 0..teen,
            Age::Teen => teen..adult,
            Age::Adult => adult..elderly,
            _ => elderly..MOST_YEARS,
        }
    }
}
