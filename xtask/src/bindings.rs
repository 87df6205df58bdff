//! `cargo xtask bindings`. The generator is a crate of its own, so that other tasks need not build it.

use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write nothing, and fail if a binding lags behind the Rust API.
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(sh: &Shell, args: Args) -> anyhow::Result<()> {
    let check = args.check.then_some("--check");
    Ok(cmd!(sh, "cargo run --quiet --package burgh-bindgen -- {check...}").quiet().run()?)
}
