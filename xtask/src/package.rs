//! `cargo xtask package`: what a host that is not written in Rust installs.

pub(crate) mod c;
pub(crate) mod nuget;
mod platforms;
pub(crate) mod unity;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

pub(crate) use self::platforms::Libraries;
use crate::hosts::{js, target_dir};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The host. Its package is left in `target/hosts`.
    host: Host,
    /// Build the native library for this target, not for this machine. C# takes several.
    #[arg(long = "target", value_name = "TRIPLE")]
    targets: Vec<String>,
    /// Add the wasm32 target with rustup if it is missing.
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
    let libraries = || match &args.targets[..] {
        [] => Ok(vec![Libraries::build(sh, None)?]),
        some => some.iter().map(|triple| Libraries::build(sh, Some(triple))).collect::<Result<_>>(),
    };
    let folder = match args.host {
        Host::C => {
            ensure!(args.targets.len() <= 1, "the C package is for one target");
            let folder = empty_folder(sh, "c")?;
            c::assemble(sh, &libraries()?[0], &folder)?;
            folder
        }
        Host::Unity | Host::Csharp => {
            let (libraries, folder) = (libraries()?, empty_folder(sh, "csharp")?);
            unity::assemble(sh, &libraries, &folder)?;
            if let Host::Csharp = args.host {
                nuget::pack(sh, &libraries, &folder)?;
            }
            folder
        }
        Host::Js => {
            ensure!(args.targets.is_empty(), "the npm package is the same for every target");
            js::pack(sh, args.install)?
        }
    };
    println!("The package is in {}", folder.display());
    Ok(())
}

/// The version of every package: that of the crates.
pub(crate) fn version(sh: &Shell) -> Result<String> {
    let manifest = crate::root().join("crates/burgh-ffi/Cargo.toml");
    let id = cmd!(sh, "cargo pkgid --manifest-path {manifest}").quiet().read()?;
    Ok(id.rsplit(['#', '@']).next().unwrap_or_default().into())
}

/// An empty folder for a host's finished package.
pub(crate) fn empty_folder(sh: &Shell, host: &str) -> Result<PathBuf> {
    let folder = target_dir(sh).join("hosts").join(host);
    sh.remove_path(&folder)?;
    Ok(sh.create_dir(folder)?)
}

pub(crate) const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub(crate) fn copy_licences(sh: &Shell, to: &Path) -> Result<()> {
    let to = sh.create_dir(to)?;
    LICENCES.iter().try_for_each(|name| Ok(sh.copy_file(crate::root().join(name), &to)?))
}
