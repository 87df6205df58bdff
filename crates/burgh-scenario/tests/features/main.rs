//! What a scenario can say of real streets and of a game's own content, with values from the rules.

mod calls;
mod columns;
mod content;
mod crews;
mod curves;
mod layers;
mod lives;
mod rules;
mod services;
mod timeline;
mod warnings;

use burgh::{City, TICKS_PER_DAY};
use burgh_scenario::{Measure, Scenario, Script};
use serde_json::Value;

struct Town {
    city: City,
    script: Script,
}

impl Town {
    #[track_caller]
    fn new(text: &str) -> Self {
        Self::with(text, &[])
    }

    #[track_caller]
    fn with(text: &str, overrides: &[&str]) -> Self {
        let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
        let started = Scenario::parse_with(text, &overrides).and_then(|it| it.start());
        let (city, script) = started.unwrap_or_else(|errors| panic!("{errors}"));
        Self { city, script }
    }

    fn after(mut self, days: f64) -> Self {
        self.script.advance(&mut self.city, (days * TICKS_PER_DAY as f64) as u64);
        self
    }

    /// Runs on, and gives a measure for each day.
    fn daily(&mut self, days: usize, measure: Measure) -> Vec<f64> {
        let day = |_| {
            self.script.advance(&mut self.city, TICKS_PER_DAY);
            self.get(measure)
        };
        (0..days).map(day).collect()
    }

    fn get(&self, measure: Measure) -> f64 {
        self.script.measure(&self.city).get(measure)
    }

    fn state(&self) -> Value {
        serde_json::to_value(self.script.state(&self.city)).unwrap()
    }
}

/// Nodes by name and position, and a lane type `still` that time does not wear.
fn map(nodes: &[(&str, i32, i32)]) -> String {
    let nodes: Vec<_> = nodes
        .iter()
        .map(|(name, x, y)| format!("{{ name = '{name}', x = {x}, y = {y} }}"))
        .collect();
    format!("lane_type = {{ tar = {{}}, still.time_factor = 0 }}\nnode = [{}]\n", nodes.join(", "))
}

/// A road named after its ends, as in `a-b`.
fn road(from: &str, to: &str, lane: &str, more: &str) -> String {
    format!(
        "\n[[road]]\nname = '{from}-{to}'\nfrom = '{from}'\nto = '{to}'\nlanes = [{{ {lane} }}]\n{more}\n"
    )
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!(
        found.as_f64().is_some_and(|it| (it - expected).abs() < 1e-4),
        "{found} is not {expected}"
    );
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}
