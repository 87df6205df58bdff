//! Where things lie in the checkout, and copying them out of it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

/// The root of the checkout.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

/// Cargo's folder for what it builds.
pub(crate) fn target_dir(sh: &Shell) -> PathBuf {
    root().join(sh.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into()))
}

/// Copies the files under `from` that git does not ignore, committed or not.
pub(crate) fn copy_sources(sh: &Shell, from: &str, to: &Path) -> Result<()> {
    let from = root().join(from);
    let files =
        cmd!(sh, "git -C {from} ls-files -z --cached --others --exclude-standard").read()?;
    for file in files.split('\0').filter(|file| from.join(file).is_file()) {
        sh.write_file(to.join(file), sh.read_binary_file(from.join(file))?)?;
    }
    Ok(())
}

/// The version of every package: that of the crates.
pub(crate) fn version(sh: &Shell) -> Result<String> {
    let manifest = root().join("crates/burgh-ffi/Cargo.toml");
    let id = cmd!(sh, "cargo pkgid --manifest-path {manifest}").quiet().read()?;
    Ok(id.rsplit(['#', '@']).next().unwrap_or_default().into())
}

/// An empty folder for a host's finished package.
pub(crate) fn empty_folder(sh: &Shell, host: &str) -> Result<PathBuf> {
    let folder = target_dir(sh).join("hosts").join(host);
    sh.remove_path(&folder)?;
    Ok(sh.create_dir(folder)?)
}

pub(crate) const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub(crate) fn copy_licences(sh: &Shell, to: &Path) -> Result<()> {
    let to = sh.create_dir(to)?;
    LICENCES.iter().try_for_each(|name| Ok(sh.copy_file(root().join(name), &to)?))
}
