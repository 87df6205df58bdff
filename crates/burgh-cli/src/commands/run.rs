use std::path::PathBuf;

use anyhow::Result;
use burgh::{Kind, TICKS_PER_DAY};
use burgh_explain::words::{counted, in_days, number};
use burgh_scenario::{DEMO, GENERATED};

use crate::input::{Input, Length, Town};
use crate::layers;
use crate::output::{self, Findings, Outputs};
use crate::series::{self, Series};
use crate::verdicts::{self, Passed, Standing};
use crate::{report, summary};

/// Beyond this, measuring every day takes long enough to be done only when it is asked for.
const ROADS_MEASURED_DAILY: u32 = 20_000;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// A scenario or a save [default: the demo town]
    file: Option<PathBuf>,
    /// Generate a city of this many citizens instead, with only the five core systems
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
    /// First lay this file's definitions and settings over the city's, or reload them; may be repeated
    #[arg(long, value_name = "FILE")]
    content: Vec<PathBuf>,
    /// Before that, take away the layer that this file gave the city; may be repeated
    #[arg(long, value_name = "FILE")]
    remove_content: Vec<PathBuf>,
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
    let written = [&args.save, &args.record].into_iter().filter_map(Option::as_deref);
    let kept = args.file.iter().filter(|_| !in_place).chain(&args.content);
    let kept: Vec<_> = kept.map(PathBuf::as_path).collect();
    output::check(args.outputs.files().chain(written), &kept)?;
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
    args.remove_content.iter().try_for_each(|path| layers::remove(path, &mut town))?;
    args.content.iter().try_for_each(|path| layers::apply(path, &mut town))?;

    let is_small = town.city.count(Kind::Road) <= ROADS_MEASURED_DAILY;
    let is_charted = args.outputs.files().next().is_some() || (is_small && !args.outputs.json);
    let measured_days = if is_charted { u64::MAX } else { 1 };
    let ticks = args.length.ticks(&town);
    if args.record.is_some() {
        town.city.start_recording(TICKS_PER_DAY);
    }
    let (series, spent) = Series::run(&mut town, ticks, measured_days, &series::progress(ticks));

    let replay = args.record.as_ref().zip(town.city.stop_recording());
    let mut written = Vec::new();
    written.extend(args.save.iter().map(|path| output::write(path, &town.script.save(&town.city))));
    written.extend(replay.map(|(path, replay)| output::write(path, &replay.to_bytes())));
    let run = Run { town: &town, series };
    written.extend(args.outputs.write(&run, || report::of_run(&town, &run.series)));
    if ticks >= TICKS_PER_DAY && !args.outputs.json {
        let per_day = number(spent.as_secs_f64() * 1000.0 / in_days(ticks));
        let days = counted(in_days(ticks), "day");
        output::tell(&format!("Ran {days} at {per_day} ms a simulated day\n"));
    }
    verdicts::tell(&town);
    output::all_written(written)?;
    Ok(Standing::of_all(&town) != Standing::Missed)
}

struct Run<'a> {
    town: &'a Town,
    series: Series,
}

impl Findings for Run<'_> {
    fn csv_rows(&self) -> Vec<Vec<String>> {
        let columns = &self.series.columns;
        [vec![series::csv_header(columns)], self.series.csv_rows(columns)].concat()
    }

    fn json(&self) -> impl serde::Serialize {
        self.town.script.state(&self.town.city)
    }

    fn text(&self) -> Result<String> {
        summary::write(self.town, &self.series)
    }
}
