//! What a sweep has found.

use std::collections::HashSet;

use anyhow::Result;
use burgh_explain::words::{self, counted, in_days, number};
use serde_json::{Value, json};

use crate::output::{self, Findings};
use crate::series::{Column, Series, mean, tidy};
use crate::text;
use crate::verdicts::Standing;

pub(crate) struct Sweep {
    pub(crate) title: String,
    pub(crate) attribution: Option<String>,
    pub(crate) key: String,
    /// The overrides that every run has.
    pub(crate) fixed: Vec<String>,
    /// What was run, in words.
    pub(crate) method: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) points: Vec<Point>,
}

/// The runs of one value, one a seed.
pub(crate) struct Point {
    pub(crate) value: f64,
    pub(crate) runs: Vec<Outcome>,
}

pub(crate) struct Outcome {
    pub(crate) ticks: u64,
    pub(crate) crews: u32,
    pub(crate) means: Series,
    pub(crate) standing: Standing,
    /// What it was expected to show.
    pub(crate) conditions: Vec<String>,
}

pub(crate) struct Spread {
    pub(crate) mean: f64,
    /// The sample standard deviation.
    deviation: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

impl Point {
    fn values(&self, column: &Column) -> Vec<f64> {
        self.runs.iter().flat_map(|run| run.means.values(column)).collect()
    }

    pub(crate) fn spread(&self, column: &Column) -> Spread {
        let values = self.values(column);
        let mean = mean(&values);
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Spread {
            mean,
            deviation: tidy((squares / (values.len() - 1).max(1) as f64).sqrt()),
            min: values.iter().copied().fold(f64::INFINITY, f64::min),
            max: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        }
    }

    fn crews(&self) -> f64 {
        mean(&self.runs.iter().map(|run| run.crews.into()).collect::<Vec<_>>())
    }

    /// The seeds that passed, that missed an expectation, and that ended before they could tell.
    fn tally(&self) -> [usize; 3] {
        let count = |standing| self.runs.iter().filter(|run| run.standing == standing).count();
        let (missed, unchecked) = (count(Standing::Missed), count(Standing::NotChecked));
        [self.runs.len() - missed - unchecked, missed, unchecked]
    }

    fn standing(&self) -> Standing {
        self.runs.iter().map(|run| run.standing).max().unwrap_or(Standing::None)
    }

    fn passed_cell(&self) -> String {
        match (self.tally(), self.runs.len()) {
            ([passed, _, 0], seeds) => format!("{passed} of {seeds}"),
            ([0, 0, _], _) => "not checked".into(),
            ([passed, _, unchecked], seeds) => {
                format!("{passed} of {seeds}, {unchecked} not checked")
            }
        }
    }
}

impl Sweep {
    /// The measures that are not always 0: those that the value changes, and the others.
    fn measures(&self) -> (Vec<&Column>, Vec<&Column>) {
        let used = self.columns.iter().filter(|column| {
            self.points.iter().flat_map(|point| point.values(column)).any(|value| value != 0.0)
        });
        used.partition(|column| {
            let first = self.points[0].values(column);
            self.points.len() == 1 || self.points.iter().any(|point| point.values(column) != first)
        })
    }

    fn changes_the_fleet(&self) -> bool {
        self.points.iter().any(|point| point.crews() != self.points[0].crews())
    }

    /// A row a value, and a column for each measure that it changes.
    pub(crate) fn table(&self) -> Vec<Vec<String>> {
        let mut rows = vec![vec![self.key.clone()]];
        rows.extend(self.points.iter().map(|point| vec![point.value.to_string()]));
        let mut add_column = |name: &str, cell: &dyn Fn(&Point) -> String| {
            let cells = [name.into()].into_iter().chain(self.points.iter().map(cell));
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        };
        if self.points.iter().any(|point| point.standing() != Standing::None) {
            add_column("passed", &Point::passed_cell);
        }
        if self.changes_the_fleet() {
            add_column("crews in all", &|point| number(point.crews()));
        }
        for column in self.measures().0 {
            let means = self.points.iter().map(|point| point.spread(column).mean.abs());
            let places = words::places_for(means.fold(0.0, f64::max));
            add_column(&column.key, &|point| {
                let Spread { mean, deviation, .. } = point.spread(column);
                let figures = [mean, deviation].into_iter().take(point.runs.len());
                figures
                    .map(|figure| words::to_places(figure, places))
                    .collect::<Vec<_>>()
                    .join(" ± ")
            });
        }
        rows
    }

    /// What it takes to read the table, and what the table leaves out.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        notes.extend(
            burgh_scenario::describe_key(&self.key).map(|it| format!("{}: {it}", self.key)),
        );
        let crews = self.points[0].crews();
        if crews > 0.0 && !self.changes_the_fleet() {
            notes.push(format!("Each run has {}.", counted(crews, "crew")));
        }
        let (runs, mut seen) = (self.points.iter().flat_map(|point| &point.runs), HashSet::new());
        let conditions = runs.flat_map(|run| &run.conditions).filter(|&it| seen.insert(it));
        let conditions: Vec<_> = conditions.map(String::as_str).collect();
        if !conditions.is_empty() {
            notes.push(format!("A seed has passed if {}.", conditions.join("; and ")));
        }
        if self.points.iter().any(|point| point.tally()[2] > 0) {
            notes.push(
                "It is not checked if it ends too early to tell, with nothing missed so far."
                    .into(),
            );
        }
        let figure =
            |it: &&Column| format!("{} {}", it.key, number(self.points[0].spread(it).mean));
        let same: Vec<_> = self.measures().1.iter().map(figure).collect();
        notes.extend(
            (!same.is_empty()).then(|| format!("The same for every value: {}", same.join(", "))),
        );
        notes
    }
}

impl Findings for Sweep {
    fn csv_rows(&self) -> Vec<Vec<String>> {
        let figures = self.columns.iter().flat_map(|column| {
            ["mean", "sd", "min", "max"].map(|figure| format!("{}_{figure}", column.key))
        });
        let header = ([&self.key, "seeds", "seeds_passed"].map(output::text_cell).into_iter())
            .chain(figures)
            .chain(
                ["seeds_missed", "seeds_not_checked", "crews", "days", "expectations"]
                    .map(String::from),
            );
        let rows = self.points.iter().map(|point| {
            let spreads = self.columns.iter().map(|column| point.spread(column));
            let [passed, missed, unchecked] = point.tally().map(|seeds| seeds as f64);
            let figures = ([point.value, point.runs.len() as f64, passed].into_iter())
                .chain(spreads.flat_map(|it| [it.mean, it.deviation, it.min, it.max]))
                .chain([missed, unchecked, point.crews(), in_days(point.runs[0].ticks)]);
            figures
                .map(|figure| figure.to_string())
                .chain([point.standing().words().into()])
                .collect()
        });
        [header.collect()].into_iter().chain(rows).collect()
    }

    fn json(&self) -> impl serde::Serialize {
        let points = self.points.iter().map(|point| {
            let measures = self.columns.iter().map(|column| {
                let Spread { mean, deviation, min, max } = point.spread(column);
                (&column.key, json!({ "mean": mean, "sd": deviation, "min": min, "max": max }))
            });
            let [passed, missed, unchecked] = point.tally();
            json!({
                "value": point.value,
                "crews": point.crews(),
                "days": in_days(point.runs[0].ticks),
                "seeds": point.runs.len(),
                "seeds_passed": passed,
                "seeds_missed": missed,
                "seeds_not_checked": unchecked,
                "expectations": point.standing().words(),
                "measures": measures.collect::<Value>(),
            })
        });
        json!({ "key": self.key, "points": points.collect::<Value>() })
    }

    fn text(&self) -> Result<String> {
        let (heading, method) = (text::heading(&self.title), text::printable(&self.method));
        let table = text::table(self.table(), |_| true);
        let notes = self.notes().into_iter().chain(self.attribution.clone());
        let notes: String = notes.map(|note| text::printable(&note) + "\n").collect();
        Ok(format!("{heading}\n{method}\n\n{table}\n{notes}"))
    }
}
