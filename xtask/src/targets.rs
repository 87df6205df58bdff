//! Getting the standard library for a cross target, with no change outside `target/` unless asked.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
const LIBRARY_MANIFEST: &str = "lib/rustlib/src/rust/library/Cargo.toml";

/// A target that can be built for.
pub(crate) struct Target {
    pub(crate) triple: &'static str,
    /// Set where its libraries were built here rather than installed.
    sysroot: Option<PathBuf>,
}

impl Target {
    /// Uses the installed target; else adds it with rustup, if `may_install`; else builds its
    /// libraries under `target/`.
    pub(crate) fn prepare(sh: &Shell, triple: &'static str, may_install: bool) -> Result<Self> {
        let libraries = cmd!(sh, "rustc --print target-libdir --target {triple}").quiet().read()?;
        let target = Self { triple, sysroot: None };
        if has_libraries(sh, libraries.as_ref())
            || (may_install && cmd!(sh, "rustup target add {triple}").run().is_ok())
        {
            return Ok(target);
        }
        let sysroot = build_libraries(sh, triple).with_context(|| {
            format!("the target {triple} is missing: run `rustup target add {triple}`, or pass --install")
        })?;
        Ok(Self { sysroot: Some(sysroot), ..target })
    }

    /// `cargo <subcommand> --target <triple>`, with `rustflags` added to the user's own.
    pub(crate) fn cargo<'a>(&self, sh: &'a Shell, subcommand: &str, rustflags: &[&str]) -> Cmd<'a> {
        // A set RUSTFLAGS would override a per-target setting, so the two are merged.
        let own = sh.var("RUSTFLAGS").unwrap_or_default();
        let sysroot = self.sysroot.as_ref().map(|path| format!("--sysroot={}", path.display()));
        let flags = own.split_whitespace().chain(rustflags.iter().copied());
        let flags: Vec<_> = flags.chain(sysroot.as_deref()).collect();
        let triple = self.triple;
        cmd!(sh, "cargo {subcommand} --target {triple}")
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
    }
}

fn has_libraries(sh: &Shell, folder: &Path) -> bool {
    sh.read_dir(folder).is_ok_and(|files| !files.is_empty())
}

fn build_libraries(sh: &Shell, triple: &str) -> Result<PathBuf> {
    ensure!(triple == WASM || triple.contains("-none-"), "its libraries cannot be built here");
    let version = cmd!(sh, "rustc -V").quiet().read()?;
    let version = version.split(' ').nth(1).context("`rustc -V` gives no version")?;
    let home = crate::checkout::root().join("target/sysroot").join(version);
    let (sysroot, build) = (home.join("sysroot"), home.join("build"));
    let libraries = sysroot.join("lib/rustlib").join(triple).join("lib");
    if has_libraries(sh, &libraries) {
        return Ok(sysroot);
    }

    eprintln!("Building the libraries of {triple} in {}", home.display());
    let installed =
        PathBuf::from(cmd!(sh, "rustc --print sysroot").quiet().read()?).join(LIBRARY_MANIFEST);
    let manifest =
        if installed.exists() { installed } else { home.join("src").join(LIBRARY_MANIFEST) };
    if !manifest.exists() {
        let (cache, source) = (home.join("mamba"), home.join("src"));
        // micromamba notes each environment in the home folder.
        let fetch = cmd!(
            sh,
            "micromamba create -q -y -r {cache} -p {source} -c conda-forge --no-deps rust-src={version}"
        );
        if fetch.env("HOME", &home).run().is_err() {
            bail!("building it needs the `rust-src` component, or micromamba to fetch that");
        }
    }
    let crates: &[&str] = match triple {
        WASM => &["-p", "std", "-p", "panic_abort", "--features", "std/compiler-builtins-mem"],
        _ => &["-p", "alloc", "--features", "compiler-builtins-mem"],
    };
    let flags = "-Zforce-unstable-if-unmarked -Cembed-bitcode=yes";
    let cargo = cmd!(
        sh,
        "cargo build --quiet --locked --release --manifest-path {manifest} {crates...} --target {triple} --target-dir {build}"
    );
    cargo.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", flags).run()?;
    sh.create_dir(&libraries)?;
    for file in sh.read_dir(build.join(triple).join("release/deps"))? {
        if file.extension().is_some_and(|extension| extension == "rlib" || extension == "rmeta") {
            sh.copy_file(&file, &libraries)?;
        }
    }
    Ok(sysroot)
}
