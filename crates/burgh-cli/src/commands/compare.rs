use std::path::PathBuf;

use anyhow::ensure;
use burgh_explain::words::in_days;

use crate::comparison::{Comparison, Side};
use crate::input::{Input, Length};
use crate::output::{self, Outputs};
use crate::report;
use crate::series::{self, Series};
use crate::verdicts::{self, Passed, Standing, Strictness};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario or a save
    a: PathBuf,
    /// Another, or the same with --set-b
    b: PathBuf,
    /// Override a value in both
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Override a value in the second alone
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<String>,
    #[command(flatten)]
    length: Length,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    strictness: Strictness,
}

pub(crate) fn run(args: &Args) -> Passed {
    output::check(args.outputs.files(), &[&args.a, &args.b])?;
    let a = Input::open(&args.a)?.start(&args.set)?;
    let mut b = Input::open(&args.b)?.start(&[&args.set[..], &args.set_b].concat())?;
    b.label = [&[b.label][..], &args.set_b].concat().join(" ");
    let day_parts = [&a, &b].map(|town| town.city.tick() % burgh::TICKS_PER_DAY);
    ensure!(
        day_parts[0] == day_parts[1],
        "the two cities are at different times of day, so their days do not compare"
    );

    let ticks = args.length.ticks(&a).max(args.length.ticks(&b));
    let progress = series::progress(2 * ticks);
    let run =
        |mut town| Side { series: Series::run(&mut town, ticks, u64::MAX, &progress).0, town };
    let sides: [Side; 2] = rayon::join(|| run(a), || run(b)).into();
    drop(progress);

    let columns = series::all_columns(sides.iter().map(|side| &side.series));
    let comparison = Comparison { sides, columns, days: in_days(ticks) };
    let written = args.outputs.write(&comparison, || report::of_comparison(&comparison));
    let towns = || comparison.sides.iter().map(|side| &side.town);
    towns().for_each(verdicts::tell);
    output::all_written(written)?;
    Ok(args.strictness.passes(towns().map(Standing::of_all)))
}
