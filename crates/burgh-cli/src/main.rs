//! The `burgh` command.

mod commands;
mod comparison;
mod destination;
mod input;
mod layers;
mod output;
mod paths;
mod range;
mod report;
mod series;
mod summary;
mod sweep;
mod text;
mod verdicts;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{compare, desync, explain, files, import, run};

/// Runs, explains and compares simulated cities. With no command, it runs the demo town.
#[derive(Parser)]
#[command(name = "burgh", version, after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXIT_STATUS: &str =
    "Exit status: 0 for success, 1 for a missed expectation or a difference, 2 for bad input.";

#[derive(Subcommand)]
enum Command {
    /// Runs a scenario, a generated city or the demo town, or goes on from a save
    Run(run::Args),
    /// Writes a commented scenario to start from
    New(files::NewArgs),
    /// Writes a scenario from an OpenStreetMap file
    Import(import::Args),
    /// Checks a scenario or a save without running it, and gives the least crews that it needs
    Check(files::CheckArgs),
    /// Says why a stat or a thing is as it is
    Explain(explain::Args),
    /// Runs two scenarios and shows them side by side
    Compare(compare::Args),
    /// Runs a range of values over several seeds, on all cores
    Sweep(commands::sweep::Args),
    /// Shows the fields in which two saves differ
    Diff(desync::DiffArgs),
    /// Checks that a replay gives the same city again
    Replay(desync::ReplayArgs),
    /// Prints the JSON Schema of scenario files
    Schema,
}

fn carry_out(command: Command) -> anyhow::Result<ExitCode> {
    let passed = match command {
        Command::Run(args) => run::run(&args),
        Command::New(args) => files::new(&args),
        Command::Import(args) => import::run(&args),
        Command::Check(args) => files::check(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Sweep(args) => commands::sweep::run(&args),
        Command::Diff(args) => desync::diff(&args),
        Command::Replay(args) => return desync::replay(&args),
        Command::Schema => output::print(&(burgh_scenario::json_schema() + "\n")).map(|()| true),
    };
    Ok(if passed? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> ExitCode {
    let command = Arguments::parse().command.unwrap_or(Command::Run(run::Args::default()));
    carry_out(command).unwrap_or_else(|error| {
        output::tell(&output::error_lines(&error));
        ExitCode::from(2)
    })
}
