//! The NuGet package, for Godot and every other .NET project.

use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::{Result, bail};
use xshell::{Cmd, Shell};

use super::platforms::{Libraries, Processor, System};
use super::unity::SOURCES;
use crate::checkout::{copy_licences, copy_sources, root, version};
use crate::programs::quietly;

/// The `dotnet` that $DOTNET names, else that of `.ci/install`, else the one on the PATH. It keeps
/// its settings and downloads in `home`.
pub(crate) fn dotnet<'a>(sh: &'a Shell, home: &Path) -> Cmd<'a> {
    let fetched = root().join("target/tools/dotnet/lib/dotnet/dotnet");
    let usual = if fetched.exists() { fetched } else { "dotnet".into() };
    sh.cmd(sh.var_os("DOTNET").map_or(usual, Into::into))
        .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
        .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1")
        .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
        .env("DOTNET_LTTNG", "0")
        .env("DOTNET_CLI_HOME", home)
        .env("NUGET_PACKAGES", home.join("nuget"))
        .env("NuGetAudit", "false")
}

pub(crate) fn pack(sh: &Shell, libraries: &[Libraries], folder: &Path) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let sources = scratch.path().join("csharp");
    copy_sources(sh, SOURCES, &sources)?;
    copy_licences(sh, &sources)?;
    for library in libraries {
        let native =
            sh.create_dir(sources.join("runtimes").join(runtime(library)?).join("native"))?;
        library.shared().iter().try_for_each(|shared| sh.copy_file(shared, &native))?;
    }
    // NuGet serves a version that it has seen from its cache, so each build is a later one. The
    // part must fit in 31 bits.
    let build = UNIX_EPOCH.elapsed()?.as_secs().saturating_sub(1_700_000_000);
    let version = format!("-p:PackageVersion={}.{build}", version(sh)?);
    let options = [&version, "--disable-build-servers", "--output"];
    quietly(dotnet(sh, scratch.path()).arg("pack").arg(sources).args(options).arg(folder))
}

/// .NET's name for the platform.
pub(super) fn runtime(libraries: &Libraries) -> Result<String> {
    let system = match libraries.system {
        System::Android => "android",
        System::Ios => bail!("NuGet's package cannot hold iOS: use `cargo xtask package unity`"),
        System::Linux => "linux",
        System::MacOs => "osx",
        System::MinGw | System::Msvc => "win",
        System::Musl => "linux-musl",
    };
    let processor = match libraries.processor {
        Processor::Arm => "arm",
        Processor::Arm64 => "arm64",
        Processor::X86 => "x86",
        Processor::X64 => "x64",
    };
    Ok(format!("{system}-{processor}"))
}

#[test]
fn each_target_has_the_name_that_dotnet_looks_for() {
    for (triple, name) in [
        ("x86_64-unknown-linux-gnu", "linux-x64"),
        ("x86_64-unknown-linux-musl", "linux-musl-x64"),
        ("armv7-unknown-linux-musleabihf", "linux-musl-arm"),
        ("armv7-linux-androideabi", "android-arm"),
        ("aarch64-apple-darwin", "osx-arm64"),
        ("i686-pc-windows-msvc", "win-x86"),
    ] {
        assert_eq!(runtime(&Libraries::found_in(triple, "".into()).unwrap()).unwrap(), name);
    }
}
