use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use burgh_scenario::{Measure, Scenario};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::input::{Input, Length};
use crate::output::{self, Outputs};
use crate::series::{self, Series, mean, tidy};
use crate::text::{self, counted, in_days, number};
use crate::{Passed, report};

const MOST_VALUES: f64 = 1000.0;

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
    pub(crate) has_expectations: bool,
    pub(crate) points: Vec<Point>,
}

/// The runs of one value, one a seed.
pub(crate) struct Point {
    pub(crate) value: f64,
    runs: Vec<Outcome>,
}

#[derive(Clone)]
struct Outcome {
    /// In the order of `Measure::ALL`.
    measures: Vec<f64>,
    met_expectations: bool,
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
        self.runs.iter().filter(|run| run.met_expectations).count()
    }
}

impl Sweep {
    /// A row a value, and a column for each measure that is not always 0.
    pub(crate) fn table(&self) -> Vec<Vec<String>> {
        let is_used = |measure: &&Measure| {
            self.points.iter().any(|point| point.spread(**measure).mean != 0.0)
        };
        let measures: Vec<_> = Measure::ALL.iter().filter(is_used).collect();
        let mut header: Vec<String> = ["value"]
            .into_iter()
            .chain(measures.iter().map(|it| it.key()))
            .map(String::from)
            .collect();
        header.extend(self.has_expectations.then(|| "passed".into()));
        let rows = self.points.iter().map(|point| {
            let cells = measures.iter().map(|&&measure| {
                let Spread { mean, deviation, .. } = point.spread(measure);
                format!("{} ± {}", number(mean), number(deviation))
            });
            let passed = self
                .has_expectations
                .then(|| format!("{} of {}", point.seeds_that_passed(), point.runs.len()));
            [point.value.to_string()].into_iter().chain(cells).chain(passed).collect()
        });
        [header].into_iter().chain(rows).collect()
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

/// The key and range of an override that has one.
fn as_range(assignment: &str) -> Option<(&str, &str)> {
    let (key, from) = assignment.rsplit_once("..")?.0.rsplit_once('=')?;
    from.trim().parse::<f64>().is_ok().then(|| (key, &assignment[key.len() + 1..]))
}

/// The values of `FROM..TO[:STEP]`. With no step there are about eleven at most.
fn values(range: &str, is_whole: bool) -> Result<Vec<f64>> {
    let parse = |text: &str| {
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        number.with_context(|| format!("`{text}` in the range `{range}` is not a number"))
    };
    let (ends, step) =
        range.split_once(':').map_or((range, None), |(ends, step)| (ends, Some(step)));
    let (from, to) = ends.split_once("..").context("a range is FROM..TO")?;
    let (from, to) = (parse(from)?, parse(to.trim_start_matches('='))?);
    let width = (to - from).abs();
    let step = match step {
        Some(step) => parse(step)?,
        None if is_whole || width == 0.0 => (width / 11.0).ceil().max(1.0),
        None => width / 10.0,
    };
    ensure!(step > 0.0, "the step of `{range}` must be above 0");
    let steps = (width / step - 1e-9).ceil();
    ensure!(
        steps < MOST_VALUES,
        "`{range}` has more than {MOST_VALUES} values: take a larger step"
    );
    let before_end =
        (0..steps as u32).map(|taken| tidy(from + (f64::from(taken) * step).copysign(to - from)));
    Ok(before_end.chain([to]).collect())
}

pub(crate) fn run(args: &Args) -> Passed {
    args.outputs.check(&[], &[&args.file])?;
    let (ranges, fixed): (Vec<_>, Vec<_>) =
        args.set.iter().cloned().partition(|set| as_range(set).is_some());
    let [range] = &ranges[..] else {
        bail!("a sweep needs exactly one --set KEY=FROM..TO, not {}", ranges.len())
    };
    let (key, range) = as_range(range).context("a range is FROM..TO")?;
    let values = values(range, Scenario::is_whole_number(key))?;
    let with = |value: f64| [&fixed[..], &[format!("{key}={value}")]].concat();

    // Both ends are tried first, so that a bad range fails at once.
    let input = Input::open(&args.file)?;
    input.build(&input.scenario(&with(values[values.len() - 1]))?)?;
    let first = input.start(&with(values[0]))?;
    let (ticks, title) = (args.length.ticks(&first), first.title().to_owned());
    let has_expectations = !first.script.verdicts().is_empty();
    drop(first);

    let runs: Vec<_> =
        values.iter().flat_map(|&value| (0..args.seeds).map(move |seed| (value, seed))).collect();
    let progress =
        series::progress(ticks.next_multiple_of(burgh::TICKS_PER_DAY) * runs.len() as u64);
    let outcomes = runs.par_iter().map(|&(value, later_seed)| {
        let seed = input.scenario(&with(value))?.seed().wrapping_add(later_seed.into());
        let mut town =
            input.build(&input.scenario(&[with(value), vec![format!("seed={seed}")]].concat())?)?;
        let (series, _) = Series::run(&mut town, ticks, args.last.into(), &progress);
        Ok(Outcome {
            measures: Measure::ALL.iter().map(|&measure| mean(&series.values(measure))).collect(),
            met_expectations: town.script.verdicts().iter().all(|verdict| verdict.is_met()),
        })
    });
    let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    drop(progress);

    let period = if args.last == 1 {
        "the last day".into()
    } else {
        format!("the mean of the last {} days", args.last)
    };
    let (days, seeds) = (counted(in_days(ticks), "day"), counted(args.seeds, "seed"));
    let method =
        format!("Runs of {days}, measured as {period}: mean ± standard deviation over {seeds}");
    let points = values.iter().zip(outcomes.chunks(args.seeds as usize));
    let points = points.map(|(&value, runs)| Point { value, runs: runs.into() }).collect();
    let sweep = Sweep { title, key: key.into(), method, has_expectations, points };

    if let Some(path) = &args.outputs.csv {
        output::write_csv(path, sweep.csv_rows())?;
    }
    if let Some(path) = &args.outputs.report {
        output::write(path, report::of_sweep(&sweep)?.as_bytes())?;
    }
    if args.outputs.json {
        output::print_json(&sweep.to_json())?;
    } else {
        let heading = text::heading(&format!("{}: {key}", sweep.title));
        output::print(&format!(
            "{heading}\n{}\n\n{}",
            sweep.method,
            text::table(sweep.table(), |_| true)
        ))?;
    }
    Ok(true)
}
