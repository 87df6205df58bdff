//! Rust, hecs and Bevy, from the packaged crates; and the README's example and the command, from git.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::agreement::Hashes;
use super::guides;
use crate::checkout::{LICENCES, copy_sources, target_dir, version};
use crate::programs::{hash_of, quietly};

/// The hash alone, for when the packages are not what is being checked.
pub(super) fn run_in_place(sh: &Shell, package: &str, example: &str) -> Result<u64> {
    hash_of(cmd!(sh, "cargo run --quiet --package {package} --example {example}"))
}

/// What `cargo metadata` says of each crate that is published.
pub(crate) fn published(sh: &Shell) -> Result<Vec<Value>> {
    let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").quiet().read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    Ok(packages.iter().filter(|it| it["publish"].is_null()).cloned().collect())
}

pub(super) fn run(sh: &Shell, scratch: &Path) -> Result<Hashes> {
    let (published, project) = (published(sh)?, scratch.join("crates"));
    unpack(sh, &published, &project)?;

    let version = version(sh)?;
    let hosts = [
        ("rust", "burgh", String::new()),
        ("hecs", "burgh-hecs", String::new()),
        ("bevy", "burgh-bevy", bevy_crates("0.20")),
    ];
    for (host, package, others) in &hosts {
        let code = sh.read_file(format!("crates/{package}/examples/town.rs"))?;
        let (name, dependencies) =
            (format!("{host}-town"), format!("{package} = {version:?}\n{others}"));
        new_program(sh, &project.join(&name), &name, &dependencies, &code)?;
    }
    let built = build(sh, &project)?;
    let run = |host| Ok((host, hash_of(sh.cmd(built.join(format!("{host}-town"))))?));
    let mut hashes = hosts.map(|(host, ..)| run(host)).into_iter().collect::<Result<Hashes>>()?;

    let url = repository(sh, scratch)?;
    hashes.push(("bevy-0.19", earlier_bevy(sh, scratch, &url)?));
    readme_and_command(sh, scratch, &url)?;
    Ok(hashes)
}

fn bevy_crates(version: &str) -> String {
    let line = |name| format!("{name} = {{ version = {version:?}, default-features = false }}\n");
    ["bevy_app", "bevy_ecs", "bevy_time"].map(line).concat()
}

/// Runs the plugin's example and its tests on the Bevy that our oldest Rust gets, and that `bevy_ggrs` is built for.
fn earlier_bevy(sh: &Shell, scratch: &Path, url: &str) -> Result<u64> {
    let project = scratch.join("earlier-bevy");
    let plugin = format!("burgh-bevy = {{ git = {url:?}, package = \"burgh-bevy-0-19\" }}\n");
    let code = sh.read_file("crates/burgh-bevy/examples/town.rs")?;
    new_program(
        sh,
        &project,
        "earlier-bevy",
        &(plugin + &bevy_crates("0.19") + "bevy_ggrs = \"0.22\"\n"),
        &code,
    )?;
    for tests in ["crates/burgh-bevy/tests", "crates/burgh-bevy-0-19/tests"] {
        copy_sources(sh, tests, &project.join("tests"))?;
    }
    let hash = hash_of(sh.cmd(build(sh, &project)?.join("earlier-bevy")))?;
    let (_, _settings) = share_builds(sh);
    quietly(cmd!(sh, "cargo test --manifest-path {project}/Cargo.toml --test '*'"))?;
    Ok(hash)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Packages the crates, and unpacks them as one workspace. Building that stands in for cargo's own
/// verifying, which would build the shared crates once for each.
fn unpack(sh: &Shell, crates: &[Value], project: &Path) -> Result<()> {
    let names = crates.iter().flat_map(|it| ["--package", text(&it["name"])]);
    quietly(cmd!(sh, "cargo package --allow-dirty --no-verify {names...}"))?;
    sh.create_dir(project)?;
    let mut manifest =
        "[workspace]\nresolver = \"3\"\nmembers = [\"*\"]\n[patch.crates-io]\n".to_owned();
    for package in crates {
        let name = text(&package["name"]);
        for field in ["description", "license", "rust_version"] {
            ensure!(package[field].is_string(), "{name} has no {field}");
        }
        let folder = format!("{name}-{}", text(&package["version"]));
        let archive = target_dir(sh).join(format!("package/{folder}.crate"));
        // With the archive's old times, cargo would take an earlier run's build as fresh.
        cmd!(sh, "tar -xzmf {archive} -C {project}").quiet().run()?;
        for licence in LICENCES {
            let text = sh.read_file(project.join(&folder).join(licence)).ok();
            ensure!(text == Some(sh.read_file(licence)?), "{name} needs a link to {licence}");
        }
        manifest += &format!("{name} = {{ path = {folder:?} }}\n");
    }
    Ok(sh.write_file(project.join("Cargo.toml"), manifest)?)
}

fn new_program(
    sh: &Shell,
    folder: &Path,
    name: &str,
    dependencies: &str,
    code: &str,
) -> Result<()> {
    let manifest =
        format!("[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n{dependencies}\n");
    sh.write_file(folder.join("Cargo.toml"), manifest)?;
    Ok(sh.write_file(folder.join("src/main.rs"), code)?)
}

/// Makes the scratch projects share their builds of other people's crates.
fn share_builds(sh: &Shell) -> (PathBuf, [xshell::PushEnv<'_>; 3]) {
    let shared = target_dir(sh).join("hosts/build");
    let settings = [
        sh.push_env("CARGO_TARGET_DIR", &shared),
        sh.push_env("CARGO_PROFILE_DEV_DEBUG", "0"),
        // `cargo install` would take the checkout's own level, and so share nothing.
        sh.push_env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
    ];
    (shared.join("debug"), settings)
}

/// Builds a project with the checkout's versions, and gives the folder of its programs.
fn build(sh: &Shell, project: &Path) -> Result<PathBuf> {
    sh.copy_file("Cargo.lock", project)?;
    let (programs, _settings) = share_builds(sh);
    let manifest = project.join("Cargo.toml");
    quietly(cmd!(sh, "cargo build --workspace --manifest-path {manifest}"))?;
    Ok(programs)
}

/// Makes a repository of the files as they are now, which need not be committed, and gives its URL.
fn repository(sh: &Shell, scratch: &Path) -> Result<String> {
    let repository = scratch.join("burgh");
    copy_sources(sh, ".", &repository)?;
    let settings =
        ["-c", "user.name=xtask", "-c", "user.email=xtask@localhost", "-c", "commit.gpgsign=false"];
    for step in [&["init"][..], &["add", "."], &["commit", "--message=Snapshot"]] {
        quietly(cmd!(sh, "git -C {repository} {settings...} {step...}"))?;
    }
    let path = repository.display().to_string().replace('\\', "/");
    Ok(format!("file:///{}", path.trim_start_matches('/')))
}

fn readme_and_command(sh: &Shell, scratch: &Path, url: &str) -> Result<()> {
    let readme = sh.read_file("README.md")?;
    let example =
        *guides::code_blocks(&readme, "rust").first().context("the README shows no Rust")?;
    let project = scratch.join("readme");
    new_program(sh, &project, "readme", &format!("burgh = {{ git = {url:?} }}"), example)?;
    quietly(sh.cmd(build(sh, &project)?.join("readme")))?;

    let (programs, _settings) = share_builds(sh);
    // `cargo install` takes what an earlier run built from another commit for fresh.
    for built in sh.read_dir(programs.join(".fingerprint"))? {
        if built.file_name().is_some_and(|it| it.to_string_lossy().starts_with("burgh-")) {
            sh.remove_path(built)?;
        }
    }
    let home = scratch.join("installed");
    quietly(cmd!(sh, "cargo install --debug --locked --root {home} --git {url} burgh-cli"))?;
    let _elsewhere = sh.push_dir(&home);
    quietly(sh.cmd(home.join("bin/burgh")))
}

/// `cargo run` gets every feature that any default member asks for.
#[test]
fn the_demo_builds_no_library_that_only_tests_need() {
    let sh = Shell::new().unwrap();
    sh.change_dir(crate::checkout::root());
    let trees =
        cmd!(sh, "cargo tree --edges normal,build --prefix none --no-dedupe").read().unwrap();
    let demo = trees.split("\n\n").find(|tree| tree.starts_with("burgh-cli ")).unwrap();
    let needs = |name| demo.lines().any(|line| line.split(' ').next() == Some(name));
    assert_eq!(["burgh", "proptest", "rand"].map(needs), [true, false, false]);
}
