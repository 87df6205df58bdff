//! JavaScript: a TypeScript program that installs the npm package.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::agreement::{EARLIER_REPLAY, Hashes};
use crate::checkout::{copy_sources, root};
use crate::package::npm::{SOURCES, npm, pack, tool};
use crate::programs::{hash_of, quietly};

/// Installs the package in a project made of these folders, and compiles its `program`.
fn install(sh: &Shell, package: &Path, folders: &[&str], program: &str) -> Result<()> {
    for folder in folders {
        copy_sources(sh, &format!("{SOURCES}/{folder}"), &sh.current_dir())?;
    }
    if !sh.path_exists("package.json") {
        sh.write_file("package.json", r#"{ "type": "module" }"#)?;
    }
    quietly(npm(sh).args(["install", "--no-audit", "--no-fund"]).args(sh.read_dir(package)?))?;
    quietly(tool(sh, "typescript/bin/tsc").args(["--strict", "--module", "nodenext", program]))
}

pub(super) fn run(sh: &Shell, scratch: &Path, may_install: bool) -> Result<Hashes> {
    let package = pack(sh, may_install)?;
    let _inside = sh.push_dir(sh.create_dir(scratch.join("js"))?);
    install(sh, &package, &["example", "test"], "town.ts")?;
    for project in ["types/tsconfig.browser.json", "types/tsconfig.node.json"] {
        quietly(tool(sh, "typescript/bin/tsc").args(["--project", project]))?;
    }
    sh.copy_file(root().join(EARLIER_REPLAY), "earlier.replay")?;
    quietly(cmd!(sh, "node --test"))?;
    Ok(vec![("js", hash_of(cmd!(sh, "node town.js"))?)])
}

/// The benchmark's figures for the package as it ships, on the city in `save`.
pub(crate) fn bench_row(sh: &Shell, save: &Path, may_install: bool) -> Result<serde_json::Value> {
    let (package, project) = (pack(sh, may_install)?, sh.create_temp_dir()?);
    let _inside = sh.push_dir(project.path());
    install(sh, &package, &["bench"], "day.ts")?;
    Ok(serde_json::from_str(&cmd!(sh, "node day.js {save}").quiet().read()?)?)
}
