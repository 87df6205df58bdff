//! Rust and Bevy, from the packaged crates; and the README's example and the command, from git.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::{Hashes, copy_sources, guides, hash_of, quietly, target_dir};

/// The hash alone, for when the packages are not what is being checked.
pub(super) fn run_in_place(sh: &Shell) -> Result<Hashes> {
    Ok(vec![("rust", hash_of(cmd!(sh, "cargo run --quiet --package burgh-ffi --example town"))?)])
}

pub(super) fn run(sh: &Shell, scratch: &Path) -> Result<Hashes> {
    let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let published: Vec<_> = packages.iter().filter(|it| it["publish"].is_null()).collect();
    let project = scratch.join("crates");
    unpack(sh, &published, &project)?;

    let plugin = published.iter().find(|it| it["name"] == "burgh-bevy").context("no burgh-bevy")?;
    let version = text(&plugin["version"]);
    let bevy = plugin["dependencies"].as_array().into_iter().flatten();
    let bevy = bevy.filter(|it| text(&it["name"]).starts_with("bevy")).map(|it| {
        let (name, version) = (text(&it["name"]), &it["req"]);
        format!("{name} = {{ version = {version}, default-features = false }}\n")
    });
    let bevy = format!("burgh-bevy = {version:?}\n{}", bevy.collect::<String>());
    for (name, dependencies, example) in
        [("town", format!("burgh = {version:?}"), "burgh-ffi"), ("bevy-town", bevy, "burgh-bevy")]
    {
        let code = sh.read_file(format!("crates/{example}/examples/town.rs"))?;
        new_program(sh, &project.join(name), name, &dependencies, &code)?;
    }
    let built = build(sh, &project)?;
    let [rust, bevy] = ["town", "bevy-town"].map(|name| hash_of(sh.cmd(built.join(name))));
    from_git(sh, scratch)?;
    Ok(vec![("rust", rust?), ("bevy", bevy?)])
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Packages the crates, and unpacks them as one workspace. Building that stands in for cargo's own
/// verifying, which would build the shared crates once for each.
fn unpack(sh: &Shell, crates: &[&Value], project: &Path) -> Result<()> {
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
fn share_builds(sh: &Shell) -> (PathBuf, [xshell::PushEnv<'_>; 2]) {
    let shared = target_dir(sh).join("hosts/build");
    let settings =
        [sh.push_env("CARGO_TARGET_DIR", &shared), sh.push_env("CARGO_PROFILE_DEV_DEBUG", "0")];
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

fn from_git(sh: &Shell, scratch: &Path) -> Result<()> {
    // A repository of the files as they are now, which need not be committed.
    let repository = scratch.join("burgh");
    copy_sources(sh, ".", &repository)?;
    let settings =
        ["-c", "user.name=xtask", "-c", "user.email=xtask@localhost", "-c", "commit.gpgsign=false"];
    for step in [&["init"][..], &["add", "."], &["commit", "--message=Snapshot"]] {
        quietly(cmd!(sh, "git -C {repository} {settings...} {step...}"))?;
    }
    let url = format!("file://{}", repository.display());

    let readme = sh.read_file("README.md")?;
    let example =
        *guides::code_blocks(&readme, "rust").first().context("the README shows no Rust")?;
    let project = scratch.join("readme");
    new_program(sh, &project, "readme", &format!("burgh = {{ git = {url:?} }}"), example)?;
    quietly(sh.cmd(build(sh, &project)?.join("readme")))?;

    let (_, _settings) = share_builds(sh);
    let home = scratch.join("installed");
    quietly(cmd!(sh, "cargo install --debug --locked --root {home} --git {url} burgh-cli"))?;
    let _elsewhere = sh.push_dir(&home);
    quietly(sh.cmd(home.join("bin/burgh")))
}
