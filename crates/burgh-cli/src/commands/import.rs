//! `burgh import`.

use std::path::PathBuf;

use anyhow::Context;
use burgh::limits::CREWS_PER_DEPOT;
use burgh_osm::Options;
use burgh_scenario::MAX_CITIZENS;
use clap::value_parser;

use crate::input::{self, Input};
use crate::verdicts::Passed;
use crate::{output, summary, text};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An OpenStreetMap file: .osm, .osm.gz, .osm.bz2 or .osm.pbf
    map: PathBuf,
    /// Where to write the scenario [default: stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many depots of repair crews to place [default: one for each 120 km of road]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=10_000))]
    depots: Option<u32>,
    /// The crews of each of those [default: twice what its work alone needs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(CREWS_PER_DEPOT)))]
    crews: Option<u32>,
    /// How many citizens to spread over the town [default: what its homes hold, and an estimate where none are drawn]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_CITIZENS)))]
    citizens: Option<u32>,
    /// The scenario's title [default: the map's file name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub(crate) fn run(args: &Args) -> Passed {
    output::check(args.out.as_deref(), &[&args.map])?;
    let stem = args.map.file_name().map(|name| without_endings(&name.to_string_lossy()).to_owned());
    let mut options =
        Options::default().with_title(args.title.clone().or(stem).unwrap_or_default());
    options = args.depots.into_iter().fold(options, Options::with_depots);
    options = args.crews.into_iter().fold(options, Options::with_crews);
    options = args.citizens.into_iter().fold(options, Options::with_citizens);

    let map = input::read_up_to(&args.map, |_| burgh_osm::MAX_BYTES as u64)?;
    let import = burgh_osm::import(&map, &options)
        .with_context(|| format!("cannot import {}", args.map.display()))?;
    drop(map);

    let notes: String = import.notes().iter().map(|note| format!("  {note}\n")).collect();
    let Some(path) = &args.out else {
        output::tell(&notes);
        return output::print(import.scenario()).map(|()| true);
    };
    output::write(path, import.scenario().as_bytes())?;
    let input = Input::built_in(&text::printable(&path.display().to_string()), import.scenario());
    let town = input.build(&input.scenario(&[])?)?;
    let credit = town.script.attribution().unwrap_or_default();
    output::print(&format!("Wrote {}: {}\n{notes}{credit}\n", town.label, summary::census(&town)))?;
    Ok(true)
}

/// A map's name without the endings that tell its format. Other dots belong to it, as in `St. Pölten`.
fn without_endings(name: &str) -> &str {
    let is_format = |ending: &str| {
        ["osm", "xml", "pbf", "gz", "bz2"].iter().any(|it| ending.eq_ignore_ascii_case(it))
    };
    name.rsplit_once('.').filter(|it| is_format(it.1)).map_or(name, |it| without_endings(it.0))
}
