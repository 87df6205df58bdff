//! The npm package: its scripts, and its WebAssembly modules.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::checkout::{copy_licences, empty_folder, root, target_dir};
use crate::programs::quietly;
use crate::targets::{Target, WASM};

pub(crate) const SOURCES: &str = "bindings/typescript";
const MOST_GZIPPED_BYTES: usize = 500_000;

/// On Windows `npm` is a script, which cannot be started by its bare name.
pub(crate) fn npm(sh: &Shell) -> Cmd<'_> {
    sh.cmd(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

/// Runs a script of `node_modules` with Node, since Windows cannot start those of `.bin`.
pub(crate) fn tool<'a>(sh: &'a Shell, script: &str) -> Cmd<'a> {
    sh.cmd("node").arg(root().join(SOURCES).join("node_modules").join(script))
}

/// Compiles the package's TypeScript, and gives the folder of the result.
fn build_scripts(sh: &Shell) -> Result<PathBuf> {
    let _inside = sh.push_dir(root().join(SOURCES));
    quietly(npm(sh).args(["ci", "--no-audit", "--no-fund"]))?;
    sh.remove_path("dist")?;
    quietly(npm(sh).args(["run", "build"]))?;
    Ok(sh.current_dir().join("dist"))
}

/// Compiles a crate that is, or links, `burgh-wasm`, and gives the module's path.
pub(crate) fn compile(
    sh: &Shell,
    target: &Target,
    package: &str,
    profile: &str,
    rustflags: &[&str],
    options: &[&str],
) -> Result<PathBuf> {
    let build = target.cargo(sh, "rustc", rustflags);
    // Cargo does no link-time optimisation while it also builds the rlib.
    let build = build.args(["--package", package, "--lib", "--crate-type=cdylib"]);
    quietly(build.args(["--profile", profile]).args(options))?;
    Ok(target_dir(sh).join(format!("{WASM}/{profile}/{}.wasm", package.replace('-', "_"))))
}

/// Builds one of the package's modules. Call [`build_scripts`] first, which installs `wasm-opt`.
fn build_module(sh: &Shell, features: &str, out: &Path, may_install: bool) -> Result<()> {
    // A trap leaves the stack pointer where it was, so the scripts put it back.
    let options = ["--features", features, "--", "-Clink-arg=--export=__stack_pointer"];
    let target = Target::prepare(sh, WASM, may_install)?;
    // Most of the code is run seldom, and inlining is what makes it large.
    let rustflags = ["-Cllvm-args=-inlinehint-threshold=20", "-Cllvm-args=-inline-threshold=5"];
    let built = compile(sh, &target, "burgh-wasm", "wasm", &rustflags, &options)?;
    // Functions of like names have like code, which gzip finds only if they lie together.
    let passes =
        ["-O3", "--skip-pass=inlining-optimizing", "--reorder-functions-by-name", "--strip-debug"];
    // The lowest addresses are the far end of the stack, and a new memory is all zeros.
    let facts = ["--low-memory-unused", "--zero-filled-memory"];
    quietly(
        tool(sh, "binaryen/bin/wasm-opt").arg(built).args(passes).args(facts).arg("-o").arg(out),
    )
}

fn gzipped_size(sh: &Shell, file: &Path) -> Result<usize> {
    let script = "String(zlib.gzipSync(fs.readFileSync(process.argv[1]), { level: 9 }).length)";
    let size = cmd!(sh, "node --print {script} {file}").quiet().read()?.parse()?;
    eprintln!("{} is {size} bytes gzipped", file.file_name().unwrap_or_default().display());
    Ok(size)
}

/// Builds the npm package, and gives the folder that holds it.
pub(crate) fn pack(sh: &Shell, may_install: bool) -> Result<PathBuf> {
    let dist = build_scripts(sh)?;
    let (module, with_content) = (dist.join("burgh.wasm"), dist.join("burgh-content.wasm"));
    build_module(sh, "out-of-memory", &module, may_install)?;
    ensure!(
        gzipped_size(sh, &module)? <= MOST_GZIPPED_BYTES,
        "burgh.wasm may be at most {MOST_GZIPPED_BYTES} bytes gzipped"
    );
    build_module(sh, "out-of-memory,content", &with_content, may_install)?;
    gzipped_size(sh, &with_content)?;

    let (sources, package) = (root().join(SOURCES), empty_folder(sh, "js")?);
    copy_licences(sh, &sources)?;
    quietly(npm(sh).arg("pack").arg(sources).arg("--pack-destination").arg(&package))?;
    Ok(package)
}
