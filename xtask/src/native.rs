//! The command line and the Rust example on this machine, which other builds are compared with.

use std::env::consts::EXE_EXTENSION;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

pub(crate) struct Programs {
    pub(crate) burgh: PathBuf,
    pub(crate) town: PathBuf,
}

/// Builds both in the checkout's own folder, whichever folder the caller builds in.
pub(crate) fn build(sh: &Shell) -> Result<Programs> {
    let folder = crate::checkout::root()
        .join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    // Cargo compiles the core anew for each set of packages, since their features differ. This is
    // the set that `.ci/run` tests, so there both programs are built already.
    let packages = ["--workspace", "--exclude", "burgh-bevy-0-19"];
    cmd!(sh, "cargo build --quiet {packages...} --bin burgh --example town --target-dir {folder}")
        .run()?;
    let program = |path| folder.join(path).with_extension(EXE_EXTENSION);
    Ok(Programs { burgh: program("debug/burgh"), town: program("debug/examples/town") })
}
