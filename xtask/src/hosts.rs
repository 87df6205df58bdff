//! `cargo xtask hosts`: each host's package, installed outside the checkout, must give one hash.

pub(crate) mod c;
mod csharp;
mod guides;
pub(crate) mod js;
pub(crate) mod rust;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use xshell::{Cmd, Shell, cmd};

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

/// A replay of earlier rules, which the hosts' tests must play and call unverified.
const EARLIER_REPLAY: &str = "tests/fixtures/v1-crews.replay";

/// Each host's name, and the hash that its example printed.
type Hashes = Vec<(&'static str, u64)>;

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

fn require_agreement(hashes: &[(&str, u64)]) -> Result<()> {
    let (first, expected) = hashes.first().context("no host ran")?;
    for (host, hash) in hashes {
        ensure!(hash == expected, "{host} does not agree with {first}");
    }
    Ok(())
}

/// Runs an example, whose last line is its hash.
pub(crate) fn hash_of(example: Cmd) -> Result<u64> {
    let output = example.read()?;
    let hash = output.lines().last().and_then(|line| u64::from_str_radix(line, 16).ok());
    hash.with_context(|| format!("`{example}` printed no hash:\n{output}"))
}

/// Runs a command, and shows what it printed only if it fails.
pub(crate) fn quietly(command: Cmd) -> Result<()> {
    eprintln!("$ {command}");
    let command = command.ignore_status();
    let output = command.output()?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    ensure!(output.status.success(), "`{command}` failed:\n{out}{errors}");
    Ok(())
}

/// Cargo's folder for what it builds.
pub(crate) fn target_dir(sh: &Shell) -> PathBuf {
    crate::root().join(sh.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into()))
}

/// Copies the files under `from` that git does not ignore, committed or not.
pub(crate) fn copy_sources(sh: &Shell, from: &str, to: &Path) -> Result<()> {
    let from = crate::root().join(from);
    let files =
        cmd!(sh, "git -C {from} ls-files -z --cached --others --exclude-standard").read()?;
    for file in files.split('\0').filter(|file| from.join(file).is_file()) {
        sh.write_file(to.join(file), sh.read_binary_file(from.join(file))?)?;
    }
    Ok(())
}

#[test]
fn one_hash_that_differs_fails_the_run() {
    assert!(require_agreement(&[("rust", 1), ("c", 1)]).is_ok());
    let error = require_agreement(&[("rust", 1), ("c", 1), ("js", 2)]).unwrap_err();
    assert_eq!(error.to_string(), "js does not agree with rust");
}
