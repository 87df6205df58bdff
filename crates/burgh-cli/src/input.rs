//! Reading scenarios and saves.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use burgh::{City, TICKS_PER_DAY};
use burgh_explain::Line;
use burgh_scenario::{Diagnostics, MAX_BYTES, MAX_DAYS, Scenario, Script};

use crate::output::{self, Rendered};
use crate::{paths, text};

/// Several times the save of the largest city that the library allows people in.
const MAX_BINARY_BYTES: u64 = 4 << 30;
const DEFAULT_DAYS: u64 = 7;

/// A city with its script.
pub(crate) struct Town {
    pub(crate) label: String,
    pub(crate) city: City,
    pub(crate) script: Script,
}

impl Town {
    /// Its title, or else where it came from.
    pub(crate) fn title(&self) -> &str {
        self.script.title().unwrap_or(&self.label)
    }

    /// Lines of an explanation for the terminal, indented.
    pub(crate) fn indented(&self, lines: &[Line]) -> String {
        let indented = |line: &Line| {
            let words = line.plain(|id| self.script.name(id));
            match line.is_heading {
                true => format!("\n  {}\n", text::heading(&words)),
                false => format!("{}{}\n", "  ".repeat(line.depth + 1), text::printable(&words)),
            }
        };
        lines.iter().map(indented).collect()
    }
}

/// How long to run.
#[derive(clap::Args, Default)]
pub(crate) struct Length {
    /// Days to run [default: up to the scenario's `days` or last expectation, or else 7]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=u64::from(MAX_DAYS)))]
    days: Option<u64>,
    /// Ticks to run instead; a day has 262,144
    #[arg(long, value_name = "N", conflicts_with = "days")]
    #[arg(value_parser = clap::value_parser!(u64).range(..=u64::from(MAX_DAYS) * TICKS_PER_DAY))]
    ticks: Option<u64>,
}

impl Length {
    pub(crate) fn given(&self) -> Option<u64> {
        self.ticks.or(self.days.map(|days| days * TICKS_PER_DAY))
    }

    pub(crate) fn ticks(&self, town: &Town) -> u64 {
        let end = town.script.days().map(|days| u64::from(days) * TICKS_PER_DAY);
        let left = end
            .filter(|&end| end == 0 || end > town.city.tick())
            .map(|end| end.saturating_sub(town.city.tick()));
        self.given().or(left).unwrap_or(DEFAULT_DAYS * TICKS_PER_DAY)
    }
}

pub(crate) struct Input {
    label: String,
    /// Its name as a layer of content.
    layer: String,
    contents: Contents,
}

enum Contents {
    Scenario(String),
    Save(Vec<u8>),
}

/// Reads a file, but of anything that is no save or replay only enough to see that it is too large.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(
        path,
        |start| if start.starts_with(b"BURGH") { MAX_BINARY_BYTES } else { MAX_BYTES as u64 },
    )
}

/// Reads a file, unless it is larger than the `limit` for one that starts as it does.
pub(crate) fn read_up_to(path: &Path, limit: fn(&[u8]) -> u64) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(8).read_to_end(&mut bytes)?;
        let limit = limit(&bytes);
        if file.metadata()?.len() <= limit {
            file.by_ref().take(limit).read_to_end(&mut bytes)?;
        }
        if file.metadata()?.len().max(bytes.len() as u64) > limit {
            bail!("it is larger than the limit of {} MiB", limit >> 20);
        }
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// UTF-8, or the UTF-16 that Windows PowerShell writes.
fn decode(bytes: Vec<u8>) -> Result<String> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
                anyhow!("line {line} is not UTF-8 text: save a scenario as UTF-8")
            });
        }
    };
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).context("it is not valid UTF-16 text")
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (label, bytes) = (path.display().to_string(), read(path)?);
        let contents = if bytes.starts_with(b"BURGHRPL") {
            bail!("{label} is a replay: check it with `burgh replay`")
        } else if bytes.starts_with(b"BURGH") || (!bytes.is_empty() && b"BURGH".starts_with(&bytes))
        {
            Contents::Save(bytes)
        } else if burgh_osm::is_map(&bytes) {
            bail!("{label} is a map: make a scenario from it with `burgh import`")
        } else if bytes.is_empty() && path.extension().is_none_or(|extension| extension != "toml") {
            bail!("{label} is empty")
        } else {
            Contents::Scenario(
                decode(bytes)
                    .with_context(|| format!("{label} is neither a scenario nor a save"))?,
            )
        };
        Ok(Self { label, layer: paths::name_of(path), contents })
    }

    pub(crate) fn built_in(label: &str, text: &str) -> Self {
        Self { label: label.into(), layer: label.into(), contents: Contents::Scenario(text.into()) }
    }

    pub(crate) fn is_save(&self) -> bool {
        matches!(self.contents, Contents::Save(_))
    }

    pub(crate) fn scenario(&self, overrides: &[String]) -> Result<Scenario> {
        match &self.contents {
            Contents::Scenario(text) => Scenario::parse_with(text, overrides)
                .map(|it| it.named(&self.layer))
                .map_err(|errors| self.rendered(&errors)),
            Contents::Save(_) => {
                let wanted = text::printable(&overrides.join("`, `"));
                bail!("cannot set `{wanted}`: {} is a save, not a scenario", self.label)
            }
        }
    }

    /// Builds or loads the city, and prints any warnings.
    pub(crate) fn start(&self, overrides: &[String]) -> Result<Town> {
        match &self.contents {
            Contents::Save(bytes) if overrides.is_empty() => {
                let (city, script) =
                    Script::load(bytes).with_context(|| format!("cannot load {}", self.label))?;
                Ok(Town { label: self.label.clone(), city, script })
            }
            _ => {
                let scenario = self.scenario(overrides)?;
                output::tell(&scenario.warnings().render(&self.label, true));
                self.build(&scenario)
            }
        }
    }

    pub(crate) fn build(&self, scenario: &Scenario) -> Result<Town> {
        let (city, script) = scenario.start().map_err(|errors| self.rendered(&errors))?;
        Ok(Town { label: self.label.clone(), city, script })
    }

    pub(crate) fn rendered(&self, errors: &Diagnostics) -> anyhow::Error {
        Rendered(errors.render(&self.label, true)).into()
    }
}
