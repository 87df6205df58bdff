//! Playing the scene, and reading what it prints.

use std::collections::BTreeMap;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use crate::checkout::target_dir;

/// The `key value` lines that a run printed.
pub(super) struct Report(pub(super) BTreeMap<String, String>);

impl Report {
    pub(super) fn new(output: &str) -> Self {
        let pairs = output.lines().filter_map(|line| line.split_once(' '));
        Self(pairs.map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub(super) fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("missing", String::as_str)
    }

    /// A count that a firmware has printed, as it prints all, in hexadecimal.
    pub(super) fn count(&self, key: &str) -> Option<u64> {
        u64::from_str_radix(self.0.get(key)?, 16).ok()
    }
}

/// The scene as it is built for one target, and the way to run it.
///
/// A run writes its save to `own.burgh`, and goes on from `foreign.burgh`, in the current folder.
pub(super) struct Player<'a> {
    pub(super) program: PathBuf,
    run: Box<Run<'a>>,
}

type Run<'a> = dyn Fn(&Path) -> Result<String> + 'a;

impl<'a> Player<'a> {
    pub(super) fn new(program: PathBuf, run: impl Fn(&Path) -> Result<String> + 'a) -> Self {
        Self { program, run: Box::new(run) }
    }

    pub(super) fn native(sh: &'a Shell, profile: &str, example: &str) -> Self {
        let program = target_dir(sh).join(profile).join("examples").join(example);
        Self::new(program.with_extension(EXE_EXTENSION), |it| Ok(sh.cmd(it).quiet().read()?))
    }

    /// Plays the scene, going on from the `foreign` save if there is one. Gives its own save too.
    pub(super) fn play(&self, sh: &Shell, foreign: Option<&[u8]>) -> Result<(Report, Vec<u8>)> {
        let desk = sh.create_temp_dir()?;
        let _at_desk = sh.push_dir(desk.path());
        foreign.map(|save| sh.write_file("foreign.burgh", save)).transpose()?;
        Ok((Report::new(&(self.run)(&self.program)?), sh.read_binary_file("own.burgh")?))
    }
}
