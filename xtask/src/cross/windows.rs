//! Windows programs, built with MinGW and run under Wine.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, TempDir, cmd};

use crate::checkout::target_dir;
use crate::hosts::c;
use crate::programs::{hash_of, quietly, require};
use crate::targets::Target;
use crate::{native, package};

pub(super) const TRIPLE: &str = "x86_64-pc-windows-gnu";
const COMPILER: &str = "x86_64-w64-mingw32-gcc";

/// A Windows of our own. Its server is stopped on drop.
pub(super) struct Wine<'a> {
    sh: &'a Shell,
    /// Not kept under `target/`: it links to `/`, which would trap tools that walk the checkout.
    prefix: TempDir,
}

impl<'a> Wine<'a> {
    pub(super) fn start(sh: &'a Shell) -> Result<Self> {
        require(sh, COMPILER, "gcc-mingw-w64-x86-64")?;
        require(sh, "wine", "wine and wine64")?;
        let wine = Self { sh, prefix: sh.create_temp_dir()? };
        wine.command("wineboot".as_ref()).ignore_stderr().run()?;
        let library = wine.prefix.path().join("drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let source = "xtask/src/cross/process_prng.c";
            quietly(cmd!(sh, "{COMPILER} -shared {source} -o {library} -ladvapi32"))?;
        }
        Ok(wine)
    }

    pub(super) fn command(&self, program: &Path) -> Cmd<'a> {
        let command = cmd!(self.sh, "wine {program}").quiet().env("WINEPREFIX", self.prefix.path());
        // Without .NET and a browser, Wine offers to download neither.
        command.env("WINEDEBUG", "-all").env("WINEDLLOVERRIDES", "mscoree,mshtml=")
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        _ = cmd!(self.sh, "wineserver --kill").quiet().env("WINEPREFIX", self.prefix.path()).run();
    }
}

/// Builds the command line, the C library and the scene, and gives their folder.
pub(super) fn build(sh: &Shell, target: &Target) -> Result<PathBuf> {
    // They run for a moment, so optimising would take longer than it saves.
    let _unoptimised = sh.push_env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    let what = "-p burgh-cli -p burgh-ffi -p burgh-golden --bins --lib --example scene_native";
    quietly(target.cargo(sh, "build", &[]).args(what.split(' ')))?;
    Ok(target_dir(sh).join(TRIPLE).join("debug"))
}

/// Runs the C example and the command line, each against this machine's result.
pub(super) fn try_hosts(sh: &Shell, built: &Path, wine: &Wine) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let scratch = scratch.path();

    let prefix = scratch.join("prefix");
    let libraries = package::Libraries::found_in(TRIPLE, built.into())?;
    package::archive::seal(sh, &libraries)?;
    package::needs::check(&libraries)?;
    package::c::assemble(sh, &libraries, &prefix)?;
    let toolchain = ["-DCMAKE_SYSTEM_NAME=Windows", &format!("-DCMAKE_C_COMPILER={COMPILER}")];
    let tests = c::build_tests(sh, TRIPLE, &prefix, &scratch.join("c"), &toolchain)?;
    for test in c::TESTS {
        quietly(wine.command(&tests.join(test).with_extension("exe")))?;
    }
    let found = hash_of(wine.command(&tests.join("town.exe")))?;
    let here = native::build(sh)?;
    let expected = hash_of(sh.cmd(here.town))?;
    ensure!(found == expected, "the C example gives {found:016x}, not {expected:016x}");

    let save = scratch.join("town.burgh");
    let windows = || {
        let _inside = sh.push_dir(scratch);
        let burgh = || wine.command(&built.join("burgh.exe"));
        quietly(burgh().args(["new", "town.toml"]))?;
        quietly(burgh().args("run town.toml --days 2 --save town.burgh --report a.html".split(' ')))
    };
    windows()?;
    let burgh = || sh.cmd(&here.burgh);
    let (scenario, own) = (scratch.join("town.toml"), scratch.join("own.burgh"));
    quietly(burgh().arg("run").arg(scenario).args(["--days", "2", "--save"]).arg(&own))?;
    quietly(burgh().arg("diff").args([save, own]))
}
