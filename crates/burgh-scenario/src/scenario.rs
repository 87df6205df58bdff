use burgh::City;

use crate::file::File;
use crate::source::Source;
use crate::{Diagnostics, Script, build, shape, warnings};

/// The largest scenario file, in bytes.
pub const MAX_BYTES: usize = 64 << 20;
/// The most days that a scenario can speak of, and that one run can last.
pub const MAX_DAYS: u32 = 100_000;

/// A scenario whose keys and values have the right shape. [`start`](Self::start) checks the rest.
#[derive(Clone, Debug)]
pub struct Scenario {
    source: Source,
    file: File,
}

impl Scenario {
    /// Reads a scenario.
    pub fn parse(text: &str) -> Result<Self, Diagnostics> {
        Self::parse_with(text, &[])
    }

    /// Reads a scenario with some values replaced. Each override is `KEY=VALUE`, where the key is a
    /// dotted path that picks from lists by name, by position from 0, or with `*` all:
    /// `depot.north.crews=3`.
    pub fn parse_with(text: &str, overrides: &[String]) -> Result<Self, Diagnostics> {
        if text.len() > MAX_BYTES {
            let message = format!("a scenario can have at most {} MiB", MAX_BYTES >> 20);
            return Err(Source::default().error(0..0, message).into());
        }
        let source = Source {
            text: text.trim_start_matches('\u{feff}').into(),
            overrides: overrides.into(),
        };
        Ok(Self { file: shape::read(&source)?, source })
    }

    /// The seed that its city begins with.
    pub fn seed(&self) -> u64 {
        self.file.seed.unwrap_or(0)
    }

    /// Builds its city, and the script that stands in for the host.
    pub fn start(&self) -> Result<(City, Script), Diagnostics> {
        let located = |problems| self.source.locate(problems, true);
        let (city, names, stand_in) = build::city(&self.file).map_err(located)?;
        let script =
            Script::new(self.source.clone(), &self.file, names, stand_in).map_err(located)?;
        script.rehearse(&city).map_err(located)?;
        Ok((city, script))
    }

    /// What is allowed but probably a slip.
    pub fn warnings(&self) -> Diagnostics {
        self.source.locate(warnings::of(&self.file, &self.source), false)
    }
}
