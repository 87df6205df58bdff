use std::sync::Arc;

use burgh::City;

use crate::content::layering::{self, Origin};
use crate::content::{ContentReport, Layer};
use crate::file::File;
use crate::names::Names;
use crate::source::{Problem, SourceText};
use crate::{Diagnostics, shape, warnings};

/// A scenario whose keys and values have the right shape. [`start`](Self::start) checks the rest.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) source: SourceText,
    pub(crate) file: File,
    pub(crate) layer: Layer,
    /// The keys that its content lacks to build a city alone.
    pub(crate) lacking: Vec<Problem>,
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
        Self::read(SourceText::new(text, overrides)?)
    }

    pub(crate) fn read(source: SourceText) -> Result<Self, Diagnostics> {
        let (stated, streets) = shape::stated(&source)?;
        let layer = Layer::of(&stated).map_err(|problem| source.locate(vec![problem], true))?;
        let (mut file, lacking) = shape::read(stated, &source)?;
        file.node.extend(streets.node);
        file.road.extend(streets.road);
        Ok(Self { layer: layer.named(source.name.clone()), file, lacking, source })
    }

    /// One that has only a timeline of these entries, each an inline table.
    pub(crate) fn of_entries(entries: &[Arc<str>]) -> Result<Self, Diagnostics> {
        Self::parse(&format!("timeline = [\n{}\n]", entries.join(",\n")))
    }

    /// The same, with the name that tells it from other files as a layer of content: its path, or a mod's name.
    /// Without one, its `title` does that.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.source.name = Some(name.to_owned()).filter(|it| !it.is_empty());
        self.layer = self.layer.named(self.source.name.clone());
        self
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

    /// Lays the keys of its definitions and settings over a city's, all or nothing, and leaves out its things,
    /// stand-ins, timeline and expectations. Ids stay as they are.
    ///
    /// It is a new layer on top, unless it has the [name](Self::named) of one that is there. Then it takes that one's
    /// place, and a key that it no longer states goes back to what lies beneath.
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
        self.apply(city, Origin { names: &Names::default(), layer: None })
    }

    pub(crate) fn apply(
        &self,
        city: &mut City,
        origin: Origin<'_>,
    ) -> Result<ContentReport, Diagnostics> {
        layering::apply(&self.layer, city, origin)
            .map_err(|problems| self.source.locate(problems, true))
    }

    /// What is allowed but probably a slip.
    pub fn warnings(&self) -> Diagnostics {
        self.source.locate(warnings::of(&self.file, &self.source), false)
    }
}

/// The names, or else the titles, of the layers of content that a city has had, the lowest first. For one with a
/// script, see [`Script::layers`](crate::Script::layers).
pub fn layers(city: &City) -> Vec<String> {
    layering::labels(city, None)
}

/// Takes a layer of content away, all or nothing. Its keys go back to what lies beneath it, and its definitions
/// are retired, or the error says what still uses one. A column's values go with it.
///
/// For a city with a script, see [`Script::remove_layer`](crate::Script::remove_layer).
pub fn remove_layer(city: &mut City, name: &str) -> Result<ContentReport, Diagnostics> {
    let removed = layering::remove(name, city, Origin { names: &Names::default(), layer: None });
    removed.map_err(|problems| SourceText::default().locate(problems, true))
}
