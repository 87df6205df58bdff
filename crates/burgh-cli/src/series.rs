//! Running a city day by day, and what was measured on the way.

use std::collections::HashSet;
use std::time::Duration;

use burgh::{ServiceId, TICKS_PER_DAY};
use burgh_explain::words::in_days;
use burgh_scenario::Measure;
use indicatif::{ProgressBar, ProgressStyle};

use crate::input::Town;
use crate::output;

/// One thing that is measured.
#[derive(Clone)]
pub(crate) struct Column {
    pub(crate) key: String,
    pub(crate) label: String,
    pub(crate) description: String,
}

/// What was measured at the end of each whole day, or else once, at the end of a shorter run.
pub(crate) struct Series {
    pub(crate) columns: Vec<Column>,
    /// The day, and a value for each column.
    rows: Vec<(f64, Vec<f64>)>,
    /// Whether its one row is of less than a day, whose amounts do not compare with a whole one's.
    pub(crate) is_part_of_a_day: bool,
}

pub(crate) const PART_OF_A_DAY: &str =
    "The run covers no whole day, so the amounts are those of part of one.";

/// Each measure, then the coverage of each of the game's own services, then those of its columns and calls.
fn columns(Town { city, script, .. }: &Town) -> Vec<Column> {
    let measures = Measure::ALL.iter().map(|measure| Column {
        key: measure.key().into(),
        label: measure.label().into(),
        description: measure.description().into(),
    });
    let services =
        city.all::<ServiceId>().filter(|&id| id != ServiceId::PARKS).map(|id| script.name(id));
    let services = services.map(|name| Column {
        key: format!("coverage.{name}"),
        label: format!("Coverage: {name}"),
        description: "Its mean over the demand for it on the network.".into(),
    });
    let named = script.named_measures(city).into_iter();
    let named =
        named.map(|it| Column { key: it.key, label: it.label, description: it.description.into() });
    measures.chain(services).chain(named).collect()
}

fn row(Town { city, script, .. }: &Town) -> (f64, Vec<f64>) {
    let measures = script.measure(city);
    let mut values: Vec<_> = Measure::ALL.iter().map(|&measure| measures.get(measure)).collect();
    if city.all::<ServiceId>().count() > 1 {
        let services = script.service_coverage(city).into_iter();
        values.extend(services.filter(|&(id, _)| id != ServiceId::PARKS).map(|(_, mean)| mean));
    }
    values.extend(script.named_measures(city).iter().map(|it| it.value));
    (in_days(city.tick()), values)
}

/// The columns that any of several series has.
pub(crate) fn all_columns<'a>(series: impl IntoIterator<Item = &'a Series>) -> Vec<Column> {
    let mut seen = HashSet::new();
    series
        .into_iter()
        .flat_map(|it| &it.columns)
        .filter(|it| seen.insert(&it.key))
        .cloned()
        .collect()
}

/// A bar that counts days, drawn only where stderr is a terminal.
pub(crate) fn progress(ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} days, {eta} left");
    let bar = ProgressBar::new(ticks.div_ceil(TICKS_PER_DAY));
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

impl Series {
    /// Runs a town, and measures its last `measured_days` whole days. Also returns the time spent running.
    pub(crate) fn run(
        town: &mut Town,
        ticks: u64,
        measured_days: u64,
        progress: &ProgressBar,
    ) -> (Self, Duration) {
        let (mut left, mut spent) = (ticks, Duration::ZERO);
        let mut series = Self { columns: columns(town), rows: Vec::new(), is_part_of_a_day: false };
        loop {
            let Town { city, script, .. } = town;
            let to_midnight = left.min(TICKS_PER_DAY - city.tick() % TICKS_PER_DAY);
            let start = std::time::Instant::now();
            script.advance(city, to_midnight);
            // A host's save may ask for events, and nobody here reads them.
            drop(city.drain_events());
            spent += start.elapsed();
            left -= to_midnight;
            if script.ends_whole_day(city) && left / TICKS_PER_DAY < measured_days {
                series.add_row(town);
            }
            progress.inc(1);
            if left == 0 {
                break;
            }
        }
        series.is_part_of_a_day = series.rows.is_empty() && measured_days > 0;
        if series.is_part_of_a_day {
            series.add_row(town);
        }
        (series, spent)
    }

    fn add_row(&mut self, town: &Town) {
        let row = row(town);
        // The timeline's content has defined something. Its series were 0 until now.
        if row.1.len() != self.columns.len() {
            let columns = columns(town);
            let values: Vec<_> = columns.iter().map(|column| self.values(column)).collect();
            for (day, row) in self.rows.iter_mut().enumerate() {
                row.1 = values.iter().map(|it| it[day]).collect();
            }
            self.columns = columns;
        }
        self.rows.push(row);
    }

    /// A row for each day that both have, with how much more `self` has than `other`.
    pub(crate) fn less(&self, other: &Self) -> Self {
        let (columns, days) = (all_columns([other, self]), self.rows.len().min(other.rows.len()));
        let last =
            |series: &Self, column| series.values(column).split_off(series.rows.len() - days);
        let mut rows: Vec<_> =
            other.rows[other.rows.len() - days..].iter().map(|row| (row.0, Vec::new())).collect();
        for column in &columns {
            let pairs = last(self, column).into_iter().zip(last(other, column));
            rows.iter_mut()
                .zip(pairs)
                .for_each(|(row, (ours, theirs))| row.1.push(tidy(ours - theirs)));
        }
        Self { columns, rows, is_part_of_a_day: self.is_part_of_a_day }
    }

    /// A column that this series lacks is always 0.
    pub(crate) fn points(&self, column: &Column) -> impl Iterator<Item = (f64, f64)> {
        let place = self.columns.iter().position(|other| other.key == column.key);
        self.rows.iter().map(move |(day, values)| (*day, place.map_or(0.0, |place| values[place])))
    }

    pub(crate) fn values(&self, column: &Column) -> Vec<f64> {
        self.points(column).map(|(_, value)| value).collect()
    }

    pub(crate) fn is_always_zero(&self, column: &Column) -> bool {
        self.points(column).all(|(_, value)| value == 0.0)
    }

    /// The mean of the last `days` values.
    pub(crate) fn mean_of_last(&self, days: usize, column: &Column) -> f64 {
        let values = self.values(column);
        mean(&values[values.len().saturating_sub(days)..])
    }

    /// One row of the mean of each column.
    pub(crate) fn averaged(self) -> Self {
        let means = self.columns.iter().map(|column| mean(&self.values(column))).collect();
        Self { rows: vec![(self.rows.last().map_or(0.0, |row| row.0), means)], ..self }
    }

    /// CSV rows: the day, then each of these columns.
    pub(crate) fn csv_rows(&self, columns: &[Column]) -> Vec<Vec<String>> {
        let mut rows: Vec<_> = self.rows.iter().map(|(day, _)| vec![day.to_string()]).collect();
        for column in columns {
            rows.iter_mut()
                .zip(self.points(column))
                .for_each(|(row, (_, value))| row.push(value.to_string()));
        }
        rows
    }
}

pub(crate) fn csv_header(columns: &[Column]) -> Vec<String> {
    ["day".into()].into_iter().chain(columns.iter().map(|it| output::text_cell(&it.key))).collect()
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    tidy(values.iter().sum::<f64>() / values.len().max(1) as f64)
}

/// Drops what arithmetic on decimals leaves in the last places.
pub(crate) fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}
