//! `cargo xtask playground`: builds the static page, and serves or tests it.

use std::net::TcpListener;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use xshell::Shell;

use crate::checkout::target_dir;
use crate::native;
use crate::package::npm::{compile, npm};
use crate::targets::{Target, WASM};

const SOURCES: &str = "playground";
/// The files of `burgh_scenario`'s `DEMO`, `GENERATED` and `TEMPLATE`. The page opens the first.
const BUILT_IN: [&str; 3] = ["demo", "generated", "template"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free.
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Only build the page, in `target/playground`.
    #[arg(long, conflicts_with_all = ["port", "test"])]
    build_only: bool,
    /// Test the page in headless Chromium and Firefox: on the PATH, or $CHROMIUM and $FIREFOX.
    #[arg(long, conflicts_with = "port")]
    test: bool,
    /// Add the wasm32 target with rustup if it is missing.
    #[arg(long)]
    install: bool,
}

pub(crate) fn run(sh: &Shell, args: Args) -> Result<()> {
    let site = target_dir(sh).join("playground");
    build(sh, &site, args.install)?;
    eprintln!("the page is in {}", site.display());

    let _inside = sh.push_dir(SOURCES);
    if args.test {
        let burgh = native::build(sh)?.burgh;
        npm(sh).arg("test").env("BURGH", burgh).env("BURGH_SITE", site).run()?;
    } else if !args.build_only {
        // The server would move to another port in silence.
        let port = TcpListener::bind(("127.0.0.1", args.port))
            .and_then(|listener| listener.local_addr())
            .with_context(|| format!("cannot use port {}: choose one with --port", args.port))?
            .port()
            .to_string();
        println!("Serving the playground at http://127.0.0.1:{port}; Ctrl+C stops it");
        let serve = npm(sh).args(["run", "--silent", "serve", "--"]).arg(site);
        // The server would let these override its address.
        serve.args(["--port", &port]).env_remove("HOST").env_remove("PORT").run()?;
    }
    Ok(())
}

fn build(sh: &Shell, site: &Path, may_install: bool) -> Result<()> {
    sh.remove_path(site)?;
    sh.write_file(site.join("scenarios.json"), scenarios(sh)?.to_string())?;
    let (target, options) = (Target::prepare(sh, WASM, may_install)?, ["--", "-Cstrip=symbols"]);
    let module = compile(sh, &target, "burgh-playground", "release", &[], &options)?;
    sh.copy_file(module, site.join("playground.wasm"))?;

    let _inside = sh.push_dir(SOURCES);
    npm(sh).args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).run()?;
    let out = format!("--outdir={}", site.display());
    npm(sh).args(["run", "--silent", "build", "--", &out]).run()?;
    Ok(sh.copy_file("page/index.html", site)?)
}

/// The page's menu: the built-in scenarios, then the examples.
fn scenarios(sh: &Shell) -> Result<Value> {
    let built_in = BUILT_IN.map(|name| format!("crates/burgh-scenario/scenarios/{name}.toml"));
    let mut files = Vec::from(built_in.map(Into::into));
    if sh.path_exists("docs/scenarios") {
        files.extend(sh.read_dir("docs/scenarios")?);
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "toml"));
    let entries = files.iter().map(|file| {
        let name = file.file_name().context("a scenario has no name")?.to_string_lossy();
        Ok(json!({ "file": name, "text": sh.read_file(file)? }))
    });
    entries.collect()
}
