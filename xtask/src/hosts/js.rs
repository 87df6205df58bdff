//! JavaScript: the npm package, and a TypeScript program that installs it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{Hashes, copy_sources, hash_of, package_dir, quietly, target_dir, wasm};
use crate::targets::{Target, WASM};

const SOURCES: &str = "crates/burgh-wasm/js";
const MOST_GZIPPED_BYTES: usize = 150_000;
const PROFILE: [&str; 4] = ["inherits='release'", "opt-level='z'", "lto='fat'", "codegen-units=1"];
/// Code that repeats itself compresses well, and these keep it alike: LLVM gives a function with
/// one caller a bonus of 15,000 for inlining, which the threshold takes back.
const LLVM_OPTIONS: [&str; 4] =
    ["inline-threshold=-15000", "max-store-memcpy=1", "max-store-memmove=1", "max-store-memset=1"];
/// A second round still finds some. The skipped passes make the module smaller, but its gzip larger.
const SHRINK: &str = "-g -Oz -Oz --one-caller-inline-max-function-size 12 --low-memory-unused \
    --skip-pass=merge-similar-functions --skip-pass=local-cse --skip-pass=code-folding";
const FINISH: &str = "--reorder-functions-by-name --strip-debug --strip-producers";

/// Compiles the package's TypeScript, and gives the folder of the result.
pub(crate) fn build_scripts(sh: &Shell) -> Result<PathBuf> {
    let _inside = sh.push_dir(crate::root().join(SOURCES));
    quietly(cmd!(sh, "npm ci --no-audit --no-fund"))?;
    sh.remove_path("dist")?;
    quietly(cmd!(sh, "npm run build"))?;
    Ok(sh.current_dir().join("dist"))
}

/// Compiles a crate that is, or links, `burgh-wasm`, and gives the module's path.
pub(crate) fn compile(
    sh: &Shell,
    package: &str,
    profile: &str,
    options: &[impl AsRef<OsStr>],
    may_install: bool,
) -> Result<PathBuf> {
    let build = Target::prepare(sh, WASM, may_install)?.cargo(sh, "rustc", &[]);
    // Cargo does no link-time optimisation while it also builds the rlib.
    let build = build.args(["--package", package, "--lib", "--crate-type=cdylib"]);
    quietly(build.args(["--profile", profile]).args(options))?;
    Ok(target_dir(sh).join(format!("{WASM}/{profile}/{}.wasm", package.replace('-', "_"))))
}

/// Builds the package's module, as small as it gets. Call [`build_scripts`] first.
fn build_module(sh: &Shell, out: &Path, may_install: bool) -> Result<()> {
    let mut options = PROFILE.map(|setting| format!("--config=profile.wasm.{setting}")).to_vec();
    options.push("--".into());
    options.extend(LLVM_OPTIONS.map(|it| format!("-Cllvm-args=-{it}")));
    let built = compile(sh, "burgh-wasm", "wasm", &options, may_install)?;
    let optimise = |module: Vec<u8>, passes: &str| {
        sh.write_file(out, module)?;
        quietly(sh.cmd(tool("wasm-opt")).arg(out).args(passes.split(' ')).arg("-o").arg(out))
    };
    optimise(wasm::trap_on_panic(&sh.read_binary_file(built)?)?, SHRINK)?;
    optimise(wasm::name_by_likeness(&sh.read_binary_file(out)?)?, FINISH)
}

fn tool(name: &str) -> PathBuf {
    crate::root().join(SOURCES).join("node_modules/.bin").join(name)
}

pub(super) fn run(sh: &Shell, scratch: &Path, may_install: bool) -> Result<Hashes> {
    let module = build_scripts(sh)?.join("burgh.wasm");
    build_module(sh, &module, may_install)?;
    let size = cmd!(sh, "gzip -9 --stdout {module}").output()?.stdout.len();
    eprintln!("burgh.wasm is {size} bytes gzipped");
    ensure!(
        size <= MOST_GZIPPED_BYTES,
        "burgh.wasm may be at most {MOST_GZIPPED_BYTES} bytes gzipped"
    );
    let package = package_dir(sh, "js")?;
    quietly(cmd!(sh, "npm pack ./{SOURCES} --pack-destination {package}"))?;

    let project = scratch.join("js");
    copy_sources(sh, &format!("{SOURCES}/example"), &project)?;
    copy_sources(sh, &format!("{SOURCES}/test"), &project)?;
    let _inside = sh.push_dir(&project);
    sh.write_file("package.json", r#"{ "private": true, "type": "module" }"#)?;
    quietly(cmd!(sh, "npm install --no-audit --no-fund").args(sh.read_dir(package)?))?;
    quietly(sh.cmd(tool("tsc")).args(["--strict", "--module", "nodenext", "town.ts"]))?;
    quietly(cmd!(sh, "node --test burgh.test.mjs"))?;
    Ok(vec![("js", hash_of(cmd!(sh, "node town.js"))?)])
}
