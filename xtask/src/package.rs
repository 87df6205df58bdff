//! `cargo xtask package`: what a host that is not written in Rust installs.

pub(crate) mod archive;
pub(crate) mod c;
pub(crate) mod compile;
pub(crate) mod needs;
pub(crate) mod npm;
pub(crate) mod nuget;
mod platforms;
pub(crate) mod rustc;
pub(crate) mod unity;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::Shell;

pub(crate) use self::platforms::Libraries;
use crate::checkout::empty_folder;
use crate::targets::Target;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The host. Its package is left in `target/hosts`.
    host: Host,
    /// Build the native library for this target, not for this machine. C# takes several.
    #[arg(long = "target", value_name = "TRIPLE")]
    targets: Vec<String>,
    /// Add a target that is needed and not named, such as wasm32, with rustup if it is missing.
    #[arg(long)]
    install: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Host {
    /// The header, both libraries and the CMake files.
    C,
    /// A package for Unity, as a folder and a tarball. It needs no .NET SDK.
    Unity,
    /// That, and a NuGet package.
    Csharp,
    /// An npm package.
    Js,
}

pub(crate) fn run(sh: &Shell, args: Args) -> Result<()> {
    let mut triples = args.targets.clone();
    if triples.is_empty() {
        triples.push(rustc::host(sh)?);
    }
    let folder = match args.host {
        Host::C => {
            ensure!(triples.len() == 1, "the C package is for one target");
            let (libraries, folder) =
                (compile::libraries(sh, &triples[0])?, empty_folder(sh, "c")?);
            c::assemble(sh, &libraries, &folder)?;
            // A program that is built on this machine runs here all the same.
            if let Err(need) = needs::check(&libraries) {
                eprintln!("note: {need:#}");
            }
            folder
        }
        Host::Unity | Host::Csharp => {
            let for_nuget = matches!(args.host, Host::Csharp);
            require_takers(&triples, for_nuget)?;
            for triple in unity::missing_halves(&triples) {
                triples.push(Target::prepare(sh, triple, args.install)?.triple.into());
            }
            let libraries = triples.iter().map(|triple| compile::libraries(sh, triple));
            let libraries = libraries.collect::<Result<Vec<_>>>()?;
            libraries.iter().try_for_each(needs::check)?;
            let folder = empty_folder(sh, "csharp")?;
            unity::assemble(sh, &libraries, &folder)?;
            if for_nuget {
                nuget::pack(sh, &libraries, &folder)?;
            }
            folder
        }
        Host::Js => {
            ensure!(args.targets.is_empty(), "the npm package is the same for every target");
            npm::pack(sh, args.install)?
        }
    };
    println!("The package is in {}", folder.display());
    Ok(())
}

/// Refuses a target that would be built and then be in no package, or be missing from NuGet's.
fn require_takers(triples: &[String], for_nuget: bool) -> Result<()> {
    for triple in triples {
        let libraries = Libraries::found_in(triple, PathBuf::new())?;
        if for_nuget {
            nuget::runtime(&libraries)?;
        } else {
            ensure!(unity::takes(&libraries), "Unity does not run on {triple}");
        }
    }
    Ok(())
}

#[test]
fn a_target_that_a_package_cannot_hold_is_refused() {
    let refusal = |triple: &str, for_nuget| {
        require_takers(&[triple.into()], for_nuget).err().map(|error| error.to_string())
    };
    assert!(refusal("aarch64-apple-ios", true).unwrap().contains("cargo xtask package unity"));
    assert_eq!(refusal("aarch64-apple-ios", false), None);
    assert!(refusal("x86_64-unknown-linux-musl", false).unwrap().starts_with("Unity does not"));
    assert_eq!(refusal("x86_64-unknown-linux-musl", true), None);
    for for_nuget in [false, true] {
        let refusal = refusal("wasm32-unknown-emscripten", for_nuget);
        assert!(refusal.unwrap().starts_with("no package is made"));
    }
}
