//! C#: a folder for Unity, a NuGet package for all else, and programs that install that.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Hashes, c, copy_sources, hash_of, package_dir, quietly};

const SOURCES: &str = "crates/burgh-ffi/csharp";

const PROGRAM: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net8.0</TargetFramework>
    <RollForward>Major</RollForward>
    <UseAppHost>false</UseAppHost>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Burgh" Version="*" /></ItemGroup>
</Project>"#;

pub(super) fn run(sh: &Shell, scratch: &Path) -> Result<Hashes> {
    // Where `.ci/install` puts it.
    let fetched = crate::root().join("target/tools/dotnet/lib/dotnet/dotnet");
    let dotnet = if fetched.exists() { fetched } else { "dotnet".into() };
    let _settings = [
        sh.push_env("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
        sh.push_env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
        sh.push_env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
        sh.push_env("DOTNET_LTTNG", "0"),
        sh.push_env("DOTNET_CLI_HOME", scratch),
        sh.push_env("NUGET_PACKAGES", scratch.join("nuget")),
    ];

    let (package, library) = (package_dir(sh, "csharp")?, c::build_libraries(sh)?);
    let (unity, sources) = (package.join("unity"), scratch.join("csharp"));
    copy_sources(sh, SOURCES, &unity)?;
    sh.copy_file(&library, sh.create_dir(unity.join("Plugins"))?)?;

    let system = OS.replace("macos", "osx").replace("windows", "win");
    let processor = ARCH.replace("x86_64", "x64").replace("aarch64", "arm64");
    copy_sources(sh, SOURCES, &sources)?;
    let native = sh.create_dir(sources.join(format!("runtimes/{system}-{processor}/native")))?;
    sh.copy_file(&library, native)?;
    quietly(cmd!(
        sh,
        "{dotnet} pack {sources} --output {package} --source {package} --disable-build-servers"
    ))?;

    let program = |folder: &str| -> Result<_> {
        let project = scratch.join(folder);
        copy_sources(sh, &format!("{SOURCES}/{folder}~"), &project)?;
        sh.write_file(project.join("Program.csproj"), PROGRAM)?;
        quietly(cmd!(
            sh,
            "{dotnet} build {project} --output {project}/out --source {package} --disable-build-servers"
        ))?;
        Ok(cmd!(sh, "{dotnet} {project}/out/Program.dll"))
    };
    quietly(program("Tests")?)?;
    Ok(vec![("csharp", hash_of(program("Example")?)?)])
}
