//! Running a city day by day, and what was measured on the way.

use std::time::Duration;

use burgh::TICKS_PER_DAY;
use burgh_scenario::{Measure, Measures};
use indicatif::{ProgressBar, ProgressStyle};

use crate::input::Town;
use crate::text::in_days;

/// The measures at the end of each day, and at the end of the run.
#[derive(Default)]
pub(crate) struct Series(pub(crate) Vec<(f64, Measures)>);

/// A bar that counts days, drawn only where stderr is a terminal.
pub(crate) fn progress(ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} days, {eta} left");
    let bar = ProgressBar::new(ticks.div_ceil(TICKS_PER_DAY));
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

impl Series {
    /// Runs a town, and measures its last `measured_days`. Also returns the time spent running.
    pub(crate) fn run(
        town: &mut Town,
        ticks: u64,
        measured_days: u64,
        progress: &ProgressBar,
    ) -> (Self, Duration) {
        let Town { city, script, .. } = town;
        let (mut series, mut left, mut spent) = (Self::default(), ticks, Duration::ZERO);
        loop {
            let to_midnight = left.min(TICKS_PER_DAY - city.tick() % TICKS_PER_DAY);
            let start = std::time::Instant::now();
            script.advance(city, to_midnight);
            // A host's save may ask for events, and nobody here reads them.
            drop(city.drain_events());
            spent += start.elapsed();
            left -= to_midnight;
            if left.div_ceil(TICKS_PER_DAY) < measured_days {
                series.0.push((in_days(city.tick()), script.measure(city)));
            }
            progress.inc(1);
            if left == 0 {
                return (series, spent);
            }
        }
    }

    pub(crate) fn points(&self, measure: Measure) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().map(move |(day, measures)| (*day, measures.get(measure)))
    }

    pub(crate) fn values(&self, measure: Measure) -> Vec<f64> {
        self.points(measure).map(|(_, value)| value).collect()
    }

    /// The mean of the last `days` values.
    pub(crate) fn mean_of_last(&self, days: usize, measure: Measure) -> f64 {
        let values = self.values(measure);
        mean(&values[values.len().saturating_sub(days)..])
    }

    /// CSV rows: the day, then each measure.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.0.iter().map(|(day, measures)| {
            let values = Measure::ALL.iter().map(|&measure| measures.get(measure));
            [*day].into_iter().chain(values).map(|value| value.to_string()).collect()
        })
    }

    pub(crate) fn header() -> Vec<String> {
        ["day"]
            .into_iter()
            .chain(Measure::ALL.iter().map(|measure| measure.key()))
            .map(String::from)
            .collect()
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    tidy(values.iter().sum::<f64>() / values.len().max(1) as f64)
}

/// Drops what arithmetic on decimals leaves in the last places.
pub(crate) fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}
