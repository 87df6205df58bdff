//! `cargo xtask soak`: runs the soak of `burgh-tests`, optimised and with overflow checks.

use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The seed of the first city. Each next city takes the next seed.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many cities to drive, with 2,000 commands each.
    #[arg(long, default_value_t = 400)]
    cities: u64,
}

pub(crate) fn run(sh: &Shell, args: Args) -> anyhow::Result<()> {
    let (seed, cities) = (args.seed.to_string(), args.cities.to_string());
    // A profile of its own, so that the checks do not make release builds start over.
    let profile =
        ["inherits='release'", "overflow-checks=true", "debug-assertions=true", "lto=false"]
            .map(|setting| format!("--config=profile.soak.{setting}"));
    cmd!(
        sh,
        "cargo run {profile...} --profile soak --package burgh-tests --bin soak -- {seed} {cities}"
    )
    .quiet()
    .run()?;
    Ok(())
}
