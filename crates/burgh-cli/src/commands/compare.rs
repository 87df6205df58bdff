use std::path::PathBuf;

use anyhow::ensure;
use burgh_scenario::Measure;
use serde_json::{Value, json};

use super::run::tell_verdicts;
use crate::input::{Input, Length, Town};
use crate::output::{self, Outputs};
use crate::series::{self, Series, tidy};
use crate::text::{self, counted, in_days, number, signed};
use crate::{Passed, report};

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
}

/// One side of a comparison, after its run.
pub(crate) struct Side {
    pub(crate) town: Town,
    pub(crate) series: Series,
}

/// A measure in A, in B, and B less A: over the last `days`.
fn figures([a, b]: &[Side; 2], days: usize, measure: Measure) -> [f64; 3] {
    let [a, b] = [a, b].map(|side| side.series.mean_of_last(days, measure));
    [a, b, tidy(b - a)]
}

const PERIODS: [(&str, usize); 2] = [("last_day", 1), ("mean", usize::MAX)];

pub(crate) fn table(sides: &[Side; 2]) -> Vec<Vec<String>> {
    let header = ["", "A, last day", "B, last day", "B − A", "A, mean", "B, mean", "B − A"]
        .map(String::from);
    let rows = Measure::ALL.iter().map(|&measure| {
        let cells = PERIODS.map(|(_, days)| figures(sides, days, measure));
        let cells = cells.into_iter().flat_map(|[a, b, more]| [number(a), number(b), signed(more)]);
        [measure.label().into()].into_iter().chain(cells).collect()
    });
    [header.into()].into_iter().chain(rows).collect()
}

pub(crate) fn run(args: &Args) -> Passed {
    args.outputs.check(&[], &[&args.a, &args.b])?;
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

    if let Some(path) = &args.outputs.csv {
        output::write_csv(path, csv_rows(&sides))?;
    }
    if let Some(path) = &args.outputs.report {
        output::write(path, report::of_comparison(&sides, &args.set)?.as_bytes())?;
    }
    if args.outputs.json {
        output::print_json(&to_json(&sides, ticks))?;
    } else {
        let [a, b] = sides.each_ref().map(|side| text::printable(&side.town.label));
        let heading = text::heading(&format!("Over {}", counted(in_days(ticks), "day")));
        output::print(&format!(
            "{heading}\n  A: {a}\n  B: {b}\n\n{}",
            text::table(table(&sides), |column| column > 0)
        ))?;
    }
    // A comparison often shows one side failing on purpose, so only `run` fails on a miss.
    sides.iter().for_each(|side| _ = tell_verdicts(&side.town));
    Ok(true)
}

fn csv_rows([a, b]: &[Side; 2]) -> Vec<Vec<String>> {
    let labelled = |side: &str, label: &str, row: Vec<String>| {
        [vec![side.into(), output::text_cell(label)], row].concat()
    };
    let mut rows = vec![labelled("side", "scenario", Series::header())];
    rows.extend(a.series.rows().map(|row| labelled("a", a.town.title(), row)));
    rows.extend(b.series.rows().map(|row| labelled("b", b.town.title(), row)));
    for ((day, a), (_, b)) in a.series.0.iter().zip(&b.series.0) {
        let more = Measure::ALL.iter().map(|&measure| tidy(b.get(measure) - a.get(measure)));
        rows.push(labelled(
            "difference",
            "",
            [*day].into_iter().chain(more).map(|value| value.to_string()).collect(),
        ));
    }
    rows
}

fn to_json(sides: &[Side; 2], ticks: u64) -> Value {
    let mut value = json!({ "days": in_days(ticks) });
    for (key, Side { town, series }) in ["a", "b"].into_iter().zip(sides) {
        let daily = Measure::ALL.iter().map(|&measure| (measure.key(), series.values(measure)));
        value[key] = json!({
            "scenario": town.label,
            "hash": format!("{:016x}", town.city.hash()),
            "missed": town.script.verdicts().iter().filter(|it| it.is_missed()).count(),
            "daily": daily.collect::<Value>(),
        });
    }
    for (period, days) in PERIODS {
        for &measure in Measure::ALL {
            for (key, figure) in
                ["a", "b", "difference"].into_iter().zip(figures(sides, days, measure))
            {
                value[key][period][measure.key()] = figure.into();
            }
        }
    }
    value
}
