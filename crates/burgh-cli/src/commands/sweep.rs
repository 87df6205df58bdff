use std::path::PathBuf;

use anyhow::Result;
use burgh::TICKS_PER_DAY;
use burgh_scenario::Measure;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::input::{Input, Length};
use crate::output::{self, Outputs};
use crate::range::Range;
use crate::series::{self, Series, mean, tidy};
use crate::text::{self, counted, in_days, number};
use crate::{Passed, report};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario
    file: PathBuf,
    /// One KEY=FROM..TO or KEY=FROM..TO:STEP to sweep, both ends included; any others override
    /// as usual
    #[arg(long, value_name = "KEY=FROM..TO", required = true)]
    set: Vec<String>,
    /// How many seeds to run each value with, counting up from the scenario's
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1000))]
    seeds: u32,
    /// Take from each run the mean of its last N days
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    last: u32,
    #[command(flatten)]
    length: Length,
    #[command(flatten)]
    outputs: Outputs,
}

pub(crate) struct Sweep {
    pub(crate) title: String,
    pub(crate) key: String,
    /// What was run, in words.
    pub(crate) method: String,
    pub(crate) points: Vec<Point>,
}

/// The runs of one value, one a seed.
pub(crate) struct Point {
    pub(crate) value: f64,
    runs: Vec<Outcome>,
}

#[derive(Clone)]
struct Outcome {
    ticks: u64,
    /// In the order of `Measure::ALL`.
    measures: Vec<f64>,
    /// Whether it missed no expectation; none if it reached none.
    passed: Option<bool>,
}

pub(crate) struct Spread {
    pub(crate) mean: f64,
    /// The sample standard deviation.
    pub(crate) deviation: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

impl Point {
    pub(crate) fn spread(&self, measure: Measure) -> Spread {
        let values: Vec<_> = self.runs.iter().map(|run| run.measures[measure as usize]).collect();
        let mean = mean(&values);
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Spread {
            mean,
            deviation: tidy((squares / (values.len() - 1).max(1) as f64).sqrt()),
            min: values.iter().copied().fold(f64::INFINITY, f64::min),
            max: values.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        }
    }

    fn seeds_that_passed(&self) -> usize {
        self.runs.iter().filter(|run| run.passed != Some(false)).count()
    }
}

impl Sweep {
    /// The measures that are not always 0: those that the value changes, and the others.
    fn measures(&self) -> (Vec<Measure>, Vec<Measure>) {
        let of = |point: &Point, measure| {
            point.runs.iter().map(|run| run.measures[measure as usize]).collect::<Vec<_>>()
        };
        let used = Measure::ALL.iter().filter(|&&measure| {
            self.points.iter().flat_map(|point| of(point, measure)).any(|value| value != 0.0)
        });
        used.partition(|&&measure| {
            let first = of(&self.points[0], measure);
            self.points.len() == 1 || self.points.iter().any(|point| of(point, measure) != first)
        })
    }

    /// A row a value, and a column for each measure that it changes.
    pub(crate) fn table(&self) -> Vec<Vec<String>> {
        let mut rows = vec![vec!["value".to_owned()]];
        rows.extend(self.points.iter().map(|point| vec![point.value.to_string()]));
        let mut add_column = |name: &str, cells: Vec<String>| {
            let cells = [name.into()].into_iter().chain(cells);
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        };
        for measure in self.measures().0 {
            let spreads = || self.points.iter().map(|point| point.spread(measure));
            let places = text::places_for(spreads().map(|it| it.mean.abs()).fold(0.0, f64::max));
            let cell = |it: Spread| {
                [it.mean, it.deviation].map(|figure| text::to_places(figure, places)).join(" ± ")
            };
            add_column(measure.key(), spreads().map(cell).collect());
        }
        if self.points.iter().flat_map(|point| &point.runs).any(|run| run.passed.is_some()) {
            let cell = |it: &Point| format!("{} of {}", it.seeds_that_passed(), it.runs.len());
            add_column("passed", self.points.iter().map(cell).collect());
        }
        rows
    }

    /// What the table leaves out.
    pub(crate) fn note(&self) -> Option<String> {
        let figure = |&measure: &Measure| {
            format!("{} {}", measure.key(), number(self.points[0].spread(measure).mean))
        };
        let same: Vec<_> = self.measures().1.iter().map(figure).collect();
        (!same.is_empty()).then(|| format!("The same for every value: {}", same.join(", ")))
    }

    fn csv_rows(&self) -> Vec<Vec<String>> {
        let figures = Measure::ALL.iter().flat_map(|it| {
            ["mean", "sd", "min", "max"].map(|figure| format!("{}_{figure}", it.key()))
        });
        let header = [output::text_cell(&self.key), "seeds".into(), "seeds_passed".into()]
            .into_iter()
            .chain(figures);
        let rows = self.points.iter().map(|point| {
            let figures = Measure::ALL
                .iter()
                .map(|&it| point.spread(it))
                .flat_map(|it| [it.mean, it.deviation, it.min, it.max]);
            let first = [point.value, point.runs.len() as f64, point.seeds_that_passed() as f64];
            first.into_iter().chain(figures).map(|figure| figure.to_string()).collect()
        });
        [header.collect()].into_iter().chain(rows).collect()
    }

    fn to_json(&self) -> Value {
        let points = self.points.iter().map(|point| {
            let measures = Measure::ALL.iter().map(|&measure| {
                let Spread { mean, deviation, min, max } = point.spread(measure);
                (measure.key(), json!({ "mean": mean, "sd": deviation, "min": min, "max": max }))
            });
            let (seeds, passed) = (point.runs.len(), point.seeds_that_passed());
            json!({ "value": point.value, "seeds": seeds, "seeds_passed": passed, "measures": measures.collect::<Value>() })
        });
        json!({ "key": self.key, "points": points.collect::<Value>() })
    }
}

/// What was run, in words.
fn method(key: &str, args: &Args, outcomes: &[Outcome]) -> String {
    let lengths = || outcomes.iter().map(|outcome| in_days(outcome.ticks));
    let (shortest, longest) = (lengths().fold(f64::MAX, f64::min), lengths().fold(0.0, f64::max));
    let from = if shortest < longest { format!("{} to ", number(shortest)) } else { String::new() };
    let period = match f64::from(args.last).min(longest.ceil()) {
        ..=1.0 => "on the last day".into(),
        days => format!("over the last {}", counted(days, "day")),
    };
    let (days, seeds) = (counted(longest, "day"), counted(args.seeds, "seed"));
    format!("By {key}, {period} of {from}{days}: mean ± standard deviation of {seeds}")
}

pub(crate) fn run(args: &Args) -> Passed {
    args.outputs.check(&[], &[&args.file])?;
    let (range, fixed) = Range::among(&args.set)?;
    let key = range.key;
    let with = |value: f64| [&fixed[..], &[format!("{key}={value}")]].concat();
    let input = Input::open(&args.file)?;
    let values = range.values(|value| input.scenario(&with(value)).is_ok())?;

    // So that a bad range fails at once: both ends are built, and the values between are read.
    let last = input.start(&with(values[values.len() - 1]))?;
    let (usual_ticks, title) = (args.length.ticks(&last), last.title().to_owned());
    drop(last);
    input.build(&input.scenario(&with(values[0]))?)?;
    let first_seeds = values.iter().map(|&value| Ok((value, input.scenario(&with(value))?.seed())));
    let mut runs = Vec::new();
    for (value, first) in first_seeds.collect::<Result<Vec<_>>>()? {
        runs.extend((0..args.seeds).map(|later| (value, first.wrapping_add(later.into()))));
    }

    let progress =
        series::progress(usual_ticks.next_multiple_of(TICKS_PER_DAY) * runs.len() as u64);
    let outcomes = runs.par_iter().map(|&(value, seed)| {
        let overrides = [with(value), vec![format!("seed={seed}")]].concat();
        let mut town = input.build(&input.scenario(&overrides)?)?;
        // The value may be the length of the run.
        let ticks = args.length.ticks(&town);
        progress.inc_length(ticks.div_ceil(TICKS_PER_DAY));
        progress.dec_length(usual_ticks.div_ceil(TICKS_PER_DAY));
        let (series, _) = Series::run(&mut town, ticks, args.last.into(), &progress);
        let verdicts = town.script.verdicts();
        let is_checked = verdicts.iter().any(|it| it.is_met() || it.is_missed());
        Ok(Outcome {
            ticks,
            measures: Measure::ALL.iter().map(|&measure| mean(&series.values(measure))).collect(),
            passed: is_checked.then(|| !verdicts.iter().any(|it| it.is_missed())),
        })
    });
    let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    drop(progress);

    let method = method(key, args, &outcomes);
    let points = values.iter().zip(outcomes.chunks(args.seeds as usize));
    let points = points.map(|(&value, runs)| Point { value, runs: runs.into() }).collect();
    let sweep = Sweep { title, key: key.into(), method, points };

    if let Some(path) = &args.outputs.csv {
        output::write_csv(path, sweep.csv_rows())?;
    }
    if let Some(path) = &args.outputs.report {
        output::write(path, report::of_sweep(&sweep, &fixed)?.as_bytes())?;
    }
    if args.outputs.json {
        output::print_json(&sweep.to_json())?;
    } else {
        let (heading, method) = (text::heading(&sweep.title), text::printable(&sweep.method));
        let table = text::table(sweep.table(), |_| true);
        let note = sweep.note().map(|note| format!("\n{note}\n")).unwrap_or_default();
        output::print(&format!("{heading}\n{method}\n\n{table}{note}"))?;
    }
    Ok(true)
}
