use std::path::PathBuf;

use anyhow::Result;
use burgh::TICKS_PER_DAY;
use burgh_explain::words::{counted, in_days, number};
use burgh_scenario::Verdict;
use rayon::prelude::*;

use crate::input::{Input, Length};
use crate::output::{self, Outputs};
use crate::range::Range;
use crate::series::{self, Series};
use crate::sweep::{Outcome, Point, Sweep};
use crate::verdicts::{Passed, Standing, Strictness};
use crate::{report, summary};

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
    #[command(flatten)]
    strictness: Strictness,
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
    output::check(args.outputs.files(), &[&args.file])?;
    let (range, fixed) = Range::among(&args.set)?;
    let key = range.key;
    let with = |value: f64| [&fixed[..], &[format!("{key}={value}")]].concat();
    let input = Input::open(&args.file)?;
    let values = range.values(|value| input.scenario(&with(value)).is_ok())?;

    // So that a bad range fails at once: both ends are built, and the values between are read.
    let last = input.start(&with(values[values.len() - 1]))?;
    let (usual_ticks, title) = (args.length.ticks(&last), last.title().to_owned());
    let attribution = last.script.attribution().map(String::from);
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
        Ok(Outcome {
            ticks,
            crews: summary::fleet(&town),
            means: series.averaged(),
            standing: Standing::of_all(&town),
            conditions: town.script.verdicts().iter().map(Verdict::condition).collect(),
        })
    });
    let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    drop(progress);

    let method = method(key, args, &outcomes);
    let passes = args.strictness.passes(outcomes.iter().map(|outcome| outcome.standing));
    let columns = series::all_columns(outcomes.iter().map(|outcome| &outcome.means));
    let mut outcomes = outcomes.into_iter();
    let point =
        |&value| Point { value, runs: outcomes.by_ref().take(args.seeds as usize).collect() };
    let points = values.iter().map(point).collect();
    let sweep = Sweep { title, attribution, key: key.into(), fixed, method, columns, points };
    output::all_written(args.outputs.write(&sweep, || report::of_sweep(&sweep)))?;
    Ok(passes)
}
