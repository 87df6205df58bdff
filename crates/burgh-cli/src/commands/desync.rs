//! `burgh diff` and `burgh replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use burgh::{Desync, Replay};
use burgh_explain::words::counted;

use crate::input::{self, Input};
use crate::output;
use crate::text;
use crate::verdicts::Passed;

#[derive(clap::Args)]
pub(crate) struct DiffArgs {
    /// A save, or a scenario as it starts
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// The most differences to show
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    most: u32,
}

pub(crate) fn diff(args: &DiffArgs) -> Passed {
    let (a, b) = (Input::open(&args.a)?.start(&[])?, Input::open(&args.b)?.start(&[])?);
    let differences = a.city.diff(&b.city, args.most.saturating_add(1));
    if differences.is_empty() {
        output::print(&format!("The cities are the same, with hash {:016x}\n", a.city.hash()))?;
        return Ok(true);
    }
    let rows = differences.iter().take(args.most as usize).map(|difference| {
        let thing = difference.thing.map_or(difference.part.to_string(), |id| {
            let name = if a.city.contains(id) { &a } else { &b }.script.name(id);
            if name == id.to_string() { name.into() } else { format!("{name} ({id})") }
        });
        vec![thing, difference.field.clone(), difference.left.clone(), difference.right.clone()]
    });
    let header = vec!["thing".into(), "field".into(), a.label.clone(), b.label.clone()];
    output::print(&text::table([header].into_iter().chain(rows), |_| false))?;
    if differences.len() > args.most as usize {
        output::print("  and more: raise --most to see them\n")?;
    }
    Ok(false)
}

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    /// A replay, from `burgh run --record` or from a host
    file: PathBuf,
}

/// The exit status for a replay that plays, but whose hashes were not compared.
const NOT_COMPARED: u8 = 3;

pub(crate) fn replay(args: &ReplayArgs) -> anyhow::Result<ExitCode> {
    let cannot_load = || format!("cannot load the replay {}", args.file.display());
    let replay = Replay::from_bytes(&input::read(&args.file)?).with_context(cannot_load)?;
    match replay.play() {
        Ok(playback) => {
            let commands = counted(replay.commands().len() as f64, "command");
            let checkpoints = counted(replay.checkpoints().len() as f64, "checkpoint");
            let end =
                format!("hash {:016x} at tick {}", playback.city.hash(), playback.city.tick());
            output::print(&match playback.note() {
                None => format!("The replay matches: {commands}, {checkpoints}, {end}\n"),
                Some(note) => format!("The replay plays: {commands}, {end}\n{note}\n"),
            })?;
            Ok(if playback.compared { ExitCode::SUCCESS } else { NOT_COMPARED.into() })
        }
        Err(Desync::Start(error)) => Err(error).with_context(cannot_load),
        Err(desync) => {
            output::print(&format!(
                "{} {}\n",
                text::alarming("Desync:"),
                text::printable(&desync.to_string())
            ))?;
            Ok(ExitCode::FAILURE)
        }
    }
}
