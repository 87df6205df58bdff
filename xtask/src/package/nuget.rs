//! The NuGet package, for Godot and every other .NET project.

use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use xshell::{Cmd, Shell};

use super::platforms::{Processor, System};
use super::unity::SOURCES;
use super::{Libraries, copy_licences, version};
use crate::hosts::{copy_sources, quietly};

/// The `dotnet` that $DOTNET names, else that of `.ci/install`, else the one on the PATH. It keeps
/// its settings and downloads in `home`.
pub(crate) fn dotnet<'a>(sh: &'a Shell, home: &Path) -> Cmd<'a> {
    let fetched = crate::root().join("target/tools/dotnet/lib/dotnet/dotnet");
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
        if let Some(shared) = library.shared() {
            let native = sources.join("runtimes").join(runtime(library)).join("native");
            sh.copy_file(shared, sh.create_dir(native)?)?;
        }
    }
    // NuGet serves a version that it has seen from its cache, so each build is a later one. The
    // part must fit in 31 bits.
    let build = UNIX_EPOCH.elapsed()?.as_secs().saturating_sub(1_700_000_000);
    let version = format!("-p:PackageVersion={}.{build}", version(sh)?);
    let options = [&version, "--disable-build-servers", "--output"];
    quietly(dotnet(sh, scratch.path()).arg("pack").arg(sources).args(options).arg(folder))
}

/// .NET's name for the platform.
fn runtime(libraries: &Libraries) -> String {
    let system = match libraries.system {
        System::Android => "android",
        System::Ios => "ios",
        System::Linux => "linux",
        System::MacOs => "osx",
        System::MinGw | System::Msvc => "win",
        System::WebGl => "browser",
    };
    let processor = match libraries.processor {
        Processor::Arm => "arm",
        Processor::Arm64 => "arm64",
        Processor::Wasm => "wasm",
        Processor::X86 => "x86",
        Processor::X64 => "x64",
    };
    format!("{system}-{processor}")
}
