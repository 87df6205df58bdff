//! `cargo xtask hosts`: each host's package, installed outside the checkout, must give one hash.

mod agreement;
pub(crate) mod c;
mod csharp;
mod guides;
pub(crate) mod js;
pub(crate) mod rust;

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use xshell::Shell;

use self::agreement::{Hashes, require_agreement};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The hosts to compare with Rust; all if none is named.
    only: Vec<Host>,
    /// Add the wasm32 target with rustup if it is missing.
    #[arg(long)]
    install: bool,
    /// Run the C and C++ programs under valgrind.
    #[arg(long)]
    valgrind: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Host {
    /// Bevy, with the checks of all Rust packages.
    Bevy,
    /// A host's own `hecs` world.
    Hecs,
    /// C and C++.
    C,
    Csharp,
    Js,
}

pub(crate) fn run(sh: &Shell, args: Args) -> Result<()> {
    let start = Instant::now();
    let wanted = |host| args.only.is_empty() || args.only.contains(&host);
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    guides::check(sh)?;

    let mut hashes = Hashes::new();
    if wanted(Host::Bevy) {
        hashes.extend(rust::run(sh, scratch)?);
    } else {
        hashes.push(("rust", rust::run_in_place(sh, "burgh", "town")?));
        if wanted(Host::Hecs) {
            hashes.push(("hecs", rust::run_in_place(sh, "burgh-hecs", "hecs_town")?));
        }
    }
    if wanted(Host::C) {
        hashes.extend(c::run(sh, scratch, args.valgrind)?);
    }
    if wanted(Host::Csharp) {
        hashes.extend(csharp::run(sh, scratch)?);
    }
    if wanted(Host::Js) {
        hashes.extend(js::run(sh, scratch, args.install)?);
    }
    eprintln!("took {} s", start.elapsed().as_secs());
    for (host, hash) in &hashes {
        println!("{host:<9} {hash:016x}");
    }
    require_agreement(&hashes)
}
