//! `burgh new` and `burgh check`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use burgh_scenario::{DEMO, TEMPLATE};

use crate::input::Input;
use crate::verdicts::Passed;
use crate::{output, summary, text};

#[derive(clap::Args)]
pub(crate) struct NewArgs {
    /// Where to write it; it must not exist yet [default: stdout]
    file: Option<PathBuf>,
    /// Write the demo town instead
    #[arg(long)]
    demo: bool,
}

pub(crate) fn new(args: &NewArgs) -> Passed {
    let text = if args.demo { DEMO } else { TEMPLATE };
    let Some(path) = &args.file else { return output::print(text).map(|()| true) };
    let written =
        std::fs::File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot create {}", path.display()))?;
    output::print(&format!("Wrote {}. Try `burgh run` on it.\n", path.display()))?;
    Ok(true)
}

#[derive(clap::Args)]
pub(crate) struct CheckArgs {
    /// A scenario or a save
    file: PathBuf,
    /// Override a scenario value
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub(crate) fn check(args: &CheckArgs) -> Passed {
    let town = Input::open(&args.file)?.start(&args.set)?;
    let findings = town.script.findings(&town.city);
    for warning in findings.warnings() {
        output::tell(&format!("{} {}\n", text::heading("warning:"), text::printable(warning)));
    }
    let fleets: String =
        findings.fleets().iter().map(|it| format!("  {}\n", text::printable(it))).collect();
    output::print(&format!("{} is valid: {}\n{fleets}", town.label, summary::census(&town)))?;
    Ok(true)
}
