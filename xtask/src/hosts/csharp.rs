//! C#: programs that install the NuGet package.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use super::agreement::{EARLIER_REPLAY, Hashes};
use crate::checkout::{copy_sources, empty_folder, root};
use crate::package::nuget::{self, dotnet};
use crate::package::{compile, needs, rustc, unity};
use crate::programs::{hash_of, quietly};

/// For the SDK's own .NET, which it has without a download.
const PROGRAM: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <UseAppHost>false</UseAppHost>
  </PropertyGroup>
  <ItemGroup><PackageReference Include="Burgh" Version="*" /></ItemGroup>
</Project>"#;

pub(super) fn run(sh: &Shell, scratch: &Path) -> Result<Hashes> {
    let libraries = [compile::libraries(sh, &rustc::host(sh)?)?];
    needs::check(&libraries[0])?;
    let package = empty_folder(sh, "csharp")?;
    unity::assemble(sh, &libraries, &package)?;
    nuget::pack(sh, &libraries, &package)?;

    let program = |folder: &str| -> Result<_> {
        let project = scratch.join(folder);
        copy_sources(sh, &format!("{}/{folder}~", unity::SOURCES), &project)?;
        let _inside = sh.push_dir(&project);
        sh.write_file("Program.csproj", PROGRAM)?;
        // These need no other package, so ours is the only source.
        let options = ["build", "--disable-build-servers", "--output", "out", "--source"];
        quietly(dotnet(sh, scratch).args(options).arg(&package))?;
        Ok(dotnet(sh, scratch).arg(project.join("out/Program.dll")))
    };
    quietly(program("Tests")?.arg(root().join(EARLIER_REPLAY)))?;
    Ok(vec![("csharp", hash_of(program("Example")?)?)])
}
