//! `cargo xtask semver`: runs `cargo-semver-checks` on the published crates.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::hosts::{rust, target_dir};

/// The commit of the last release.
const RELEASE: &str = "d45ec2e";

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let version = cmd!(sh, "cargo semver-checks --version").quiet().ignore_stderr().read();
    version.context("cargo-semver-checks is missing: run `cargo install cargo-semver-checks`")?;

    let scratch = target_dir(sh).join("semver");
    let release = scratch.join(RELEASE);
    if !release.exists() {
        let archive = sh.create_dir(&scratch)?.join("release.tar");
        cmd!(sh, "git archive --output {archive} {RELEASE}").quiet().run()?;
        sh.create_dir(&release)?;
        cmd!(sh, "tar -xf {archive} -C {release}").quiet().run()?;
    }
    let published = rust::published(sh)?;
    let names = published.iter().filter_map(|it| it["name"].as_str());
    let is_library = |name: &&str| release.join(format!("crates/{name}/src/lib.rs")).exists();
    let names: Vec<_> = names.filter(is_library).collect();

    // Left to itself, the tool builds the dependencies anew for each crate and each side.
    let packages: Vec<_> = names.iter().flat_map(|name| ["--package", name]).collect();
    let describe = |folder: &std::path::Path, side: &str| -> Result<_> {
        let (manifest, packages) = (folder.join("Cargo.toml"), &packages);
        cmd!(sh, "cargo doc --quiet --locked --lib --no-deps --all-features --manifest-path {manifest} {packages...}")
            .env("CARGO_TARGET_DIR", scratch.join("build"))
            .env("RUSTC_BOOTSTRAP", "1")
            .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow")
            .run()?;
        let kept = sh.create_dir(scratch.join(side))?;
        for name in &names {
            sh.copy_file(scratch.join("build/doc").join(json_of(name)), &kept)?;
        }
        Ok(kept)
    };
    let (before, now) = (describe(&release, "before")?, describe(crate::root(), "now")?);
    for name in &names {
        let (before, now) = (before.join(json_of(name)), now.join(json_of(name)));
        // A minor release may add, and may break nothing, whatever the version numbers say.
        cmd!(sh, "cargo semver-checks --release-type minor --baseline-rustdoc {before} --current-rustdoc {now}")
            .quiet()
            .run()
            .with_context(|| format!("{name} breaks what the release {RELEASE} offered"))?;
    }
    println!("{} crates offer all that they did in {RELEASE}.", names.len());
    Ok(())
}

fn json_of(name: &str) -> String {
    name.replace('-', "_") + ".json"
}
