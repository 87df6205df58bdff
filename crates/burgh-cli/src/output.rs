//! Writing to stdout, to stderr and to files.

use std::fmt;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::destination::{self, Destination};
use crate::text;

/// What to write besides the text on the terminal.
#[derive(clap::Args, Default)]
pub(crate) struct Outputs {
    /// Print JSON on stdout, and nothing else there
    #[arg(long)]
    pub(crate) json: bool,
    /// Write the numbers as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one self-contained page with charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

/// What a command has found, as a table, as JSON and as text.
pub(crate) trait Findings {
    fn csv_rows(&self) -> Vec<Vec<String>>;
    fn json(&self) -> impl Serialize;
    fn text(&self) -> Result<String>;
}

impl Outputs {
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.csv, &self.report].into_iter().filter_map(Option::as_deref)
    }

    /// Writes each output that was asked for, whatever becomes of the others.
    pub(crate) fn write(
        &self,
        findings: &impl Findings,
        report: impl FnOnce() -> Result<String>,
    ) -> Vec<Result<()>> {
        let csv = self.csv.as_ref().map(|path| write_csv(path, findings.csv_rows()));
        let report = self.report.as_ref().map(|path| write(path, report()?.as_bytes()));
        let printed = match self.json {
            true => print_json(&findings.json()),
            false => findings.text().and_then(|text| print(&text)),
        };
        csv.into_iter().chain(report).chain([printed]).collect()
    }
}

/// Fails now, rather than after a long run, if a file could not be written, or would replace
/// another of them or one that is to be `kept`.
pub(crate) fn check<'a>(written: impl IntoIterator<Item = &'a Path>, kept: &[&Path]) -> Result<()> {
    let mut taken: Vec<_> = kept.iter().flat_map(|path| path.canonicalize()).collect();
    for path in written {
        let mut check = || {
            if let Destination::File(file) = Destination::of(path)? {
                destination::beside(&file)?;
                ensure!(!taken.contains(&file), "this command also reads or writes that file");
                taken.push(file);
            }
            Ok(())
        };
        check().with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Errors that are ready to print.
#[derive(Debug)]
pub(crate) struct Rendered(pub(crate) String);

impl fmt::Display for Rendered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rendered {}

/// An error as the terminal shows it.
pub(crate) fn error_lines(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Rendered>() {
        Some(Rendered(lines)) => lines.clone(),
        None => format!("{} {error:#}\n", text::alarming("error:")),
    }
}

/// One error that tells of every output that failed.
pub(crate) fn all_written(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let errors: String =
        results.into_iter().filter_map(Result::err).map(|it| error_lines(&it)).collect();
    if errors.is_empty() { Ok(()) } else { Err(Rendered(errors).into()) }
}

/// A reader that has seen enough, as `head` has, is no error.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub(crate) fn print(text: &str) -> Result<()> {
    unless_closed(anstream::stdout().write_all(text.as_bytes())).context("cannot write to stdout")
}

/// Writes to stderr. If that fails there is nowhere left to say so, and the work still counts.
pub(crate) fn tell(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

fn print_json(value: &impl Serialize) -> Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut stdout, value).map_err(io::Error::from);
    unless_closed(written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()))
        .context("cannot write to stdout")
}

/// Whether two paths, however they are spelt, lead to one file that exists.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = Destination::of(path).and_then(|destination| match destination {
        Destination::Stdout => unless_closed(destination.write(bytes)),
        _ => destination.write(bytes),
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// A CSV cell for users' text, which a spreadsheet must not take for a formula.
pub(crate) fn text_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}

fn write_csv(path: &Path, rows: Vec<Vec<String>>) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row))?;
    write(path, &writer.into_inner()?)
}
