//! Writing to stdout and to files.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

/// What to write besides the text on the terminal.
#[derive(clap::Args, Default)]
pub(crate) struct Outputs {
    /// Print JSON on stdout, and nothing else there
    #[arg(long)]
    pub(crate) json: bool,
    /// Write the numbers as CSV
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
    /// Write one self-contained page with charts
    #[arg(long, value_name = "FILE.html")]
    pub(crate) report: Option<PathBuf>,
}

impl Outputs {
    /// Fails now, rather than after a long run, if a file could not be written or would replace
    /// another of this run's.
    pub(crate) fn check(&self, others: &[&Option<PathBuf>], kept: &[&Path]) -> Result<()> {
        let mut taken: Vec<_> = kept.iter().flat_map(|path| path.canonicalize()).collect();
        for path in [&self.csv, &self.report].iter().chain(others).copied().flatten() {
            let mut check = || {
                ensure!(!path.is_dir(), "it is a folder");
                if is_stream(path) {
                    return Ok(());
                }
                let folder = folder(path).canonicalize()?;
                beside(path)?;
                let whole = path
                    .canonicalize()
                    .unwrap_or(folder.join(path.file_name().unwrap_or_default()));
                ensure!(!taken.contains(&whole), "this command also reads or writes that file");
                taken.push(whole);
                Ok(())
            };
            check().with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

/// A reader that has seen enough, as `head` has, is no error.
fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to stdout")
        }
        _ => Ok(()),
    }
}

pub(crate) fn print(text: &str) -> Result<()> {
    unless_closed(anstream::stdout().write_all(text.as_bytes()))
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut stdout, value).map_err(io::Error::from);
    unless_closed(written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()))
}

/// Whether two paths, however they are spelt, lead to one file that exists.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A pipe or a device, which must be written to and not replaced.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Not `tempfile_in`, whose files only their owner can read.
    tempfile::Builder::new().make_in(folder(path), |path| std::fs::File::create_new(path))
}

/// Writes a file whole or not at all: a crash leaves the old one as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        if is_stream(path) {
            return std::fs::write(path, bytes);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let mut file = beside(&target)?;
        if let Ok(old) = target.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A CSV cell for users' text, which a spreadsheet must not take for a formula.
pub(crate) fn text_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

pub(crate) fn write_csv(path: &Path, rows: impl IntoIterator<Item = Vec<String>>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    write(path, &writer.into_inner()?)
}
