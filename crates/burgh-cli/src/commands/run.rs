use std::path::PathBuf;

use burgh::{Kind, TICKS_PER_DAY};
use burgh_scenario::{DEMO, GENERATED};

use crate::input::{Input, Length, Town};
use crate::output::{self, Outputs};
use crate::series::{self, Series};
use crate::text::{self, counted, in_days, number};
use crate::{Passed, report, summary};

/// Beyond this, measuring every day takes long enough to be done only when it is asked for.
const ROADS_MEASURED_DAILY: u32 = 20_000;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// A scenario or a save [default: the demo town]
    file: Option<PathBuf>,
    /// Generate a city of this many citizens instead
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    citizens: Option<u32>,
    /// Give the generated city crews, coverage and matching too
    #[arg(long, requires = "citizens")]
    all_systems: bool,
    /// Short for --set seed=N
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Override a scenario value, as in crews.speed=50 or depot.north.crews=3
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    length: Length,
    #[command(flatten)]
    outputs: Outputs,
    /// Write a save at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a replay of the run, with a checkpoint each day
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Passed {
    let input = match (&args.file, args.citizens) {
        (Some(path), _) => Input::open(path)?,
        (None, Some(_)) => Input::built_in("generated.toml", GENERATED),
        (None, None) => Input::built_in("demo.toml", DEMO),
    };
    // A save may be brought up to date in place, but a scenario must not be written over.
    let paths = args.file.as_ref().zip(args.save.as_ref());
    let in_place =
        input.is_save() && paths.is_some_and(|(file, save)| output::is_same_file(file, save));
    args.outputs.check(
        &[&args.save, &args.record],
        args.file.as_deref().filter(|_| !in_place).as_slice(),
    )?;
    let citizens = args.citizens.map(|citizens| {
        let switches = ["crews", "coverage", "matching"]
            .map(|system| format!("{system}.enabled={}", args.all_systems));
        [format!("generate.citizens={citizens}")].into_iter().chain(switches)
    });
    let seed = args.seed.map(|seed| format!("seed={seed}"));
    let overrides: Vec<_> =
        citizens.into_iter().flatten().chain(seed).chain(args.set.iter().cloned()).collect();
    let mut town = input.start(&overrides)?;
    drop(input);

    let Outputs { json, csv, report } = &args.outputs;
    let is_small = town.city.count(Kind::Road) <= ROADS_MEASURED_DAILY;
    let measured_days =
        if csv.is_some() || report.is_some() || (is_small && !json) { u64::MAX } else { 1 };
    let ticks = args.length.ticks(&town);
    if args.record.is_some() {
        town.city.start_recording(TICKS_PER_DAY);
    }
    let (series, spent) = Series::run(&mut town, ticks, measured_days, &series::progress(ticks));

    if let Some((path, replay)) = args.record.as_ref().zip(town.city.stop_recording()) {
        output::write(path, &replay.to_bytes())?;
    }
    if let Some(path) = &args.save {
        output::write(path, &town.script.save(&town.city))?;
    }
    if let Some(path) = csv {
        output::write_csv(path, [Series::header()].into_iter().chain(series.rows()))?;
    }
    if let Some(path) = report {
        output::write(path, report::of_run(&town, &series, &overrides)?.as_bytes())?;
    }
    if *json {
        output::print_json(&town.script.state(&town.city))?;
    } else {
        output::print(&summary::write(&town, &series)?)?;
        if ticks >= TICKS_PER_DAY {
            let per_day = number(spent.as_secs_f64() * 1000.0 / in_days(ticks));
            anstream::eprintln!(
                "Ran {} at {per_day} ms a simulated day",
                counted(in_days(ticks), "day")
            );
        }
    }
    Ok(tell_verdicts(&town))
}

/// Says what came of each expectation, and returns whether none was missed.
pub(crate) fn tell_verdicts(town: &Town) -> bool {
    let verdicts = town.script.verdicts();
    for verdict in verdicts {
        let outcome = match (verdict.is_missed(), verdict.is_met()) {
            (true, _) => text::alarming("expectation missed"),
            (_, true) => "expectation met".into(),
            _ => "expectation not checked".into(),
        };
        anstream::eprintln!("{}: {outcome}: {verdict}", text::printable(&town.label));
    }
    !verdicts.iter().any(|verdict| verdict.is_missed())
}
