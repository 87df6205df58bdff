use burgh::City;

use crate::content::{self, ContentReport, Keeper};
use crate::file::File;
use crate::names::Names;
use crate::source::SourceText;
use crate::{Diagnostics, shape, warnings};

/// A scenario whose keys and values have the right shape. [`start`](Self::start) checks the rest.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) source: SourceText,
    pub(crate) file: File,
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
        let source = SourceText::new(text, overrides)?;
        Ok(Self { file: shape::read(&source)?, source })
    }

    /// The seed that its city begins with.
    pub fn seed(&self) -> u64 {
        self.file.seed.unwrap_or(0)
    }

    /// Its title.
    pub fn title(&self) -> Option<&str> {
        self.file.title.as_deref()
    }

    /// The question that it was written to answer.
    pub fn question(&self) -> Option<&str> {
        self.file.question.as_deref()
    }

    /// The credit for its data, which whatever shows the city must show too.
    pub fn attribution(&self) -> Option<&str> {
        self.file.attribution.as_deref()
    }

    /// Takes its definitions and settings into a city by name, all or nothing, and leaves out its
    /// things, stand-ins, timeline and expectations. Ids stay as they are.
    ///
    /// This is for a city with no script. One from [`start`](Self::start) needs
    /// [`Script::apply_content`](crate::Script::apply_content), since its script may be all that knows the names.
    ///
    /// ```
    /// use burgh_scenario::Scenario;
    ///
    /// let mut city = burgh::City::new(1);
    /// Scenario::parse("park_type.lawn.pool = 4000")?.apply_content(&mut city)?;
    /// let report = Scenario::parse("park_type.lawn.pool = 5000")?.apply_content(&mut city)?;
    /// assert_eq!(report.changed(), ["park_type.lawn"]);
    /// # Ok::<(), burgh_scenario::Diagnostics>(())
    /// ```
    pub fn apply_content(&self, city: &mut City) -> Result<ContentReport, Diagnostics> {
        self.reload(city, Keeper::City).map(|(_, report)| report)
    }

    pub(crate) fn reload(
        &self,
        city: &mut City,
        keeper: Keeper<'_>,
    ) -> Result<(Names, ContentReport), Diagnostics> {
        content::reload(&self.file, city, keeper)
            .map_err(|problems| self.source.locate(problems, true))
    }

    /// What is allowed but probably a slip.
    pub fn warnings(&self) -> Diagnostics {
        self.source.locate(warnings::of(&self.file, &self.source), false)
    }
}
