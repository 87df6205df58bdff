use std::borrow::Cow;
use std::fmt;

use burgh::{City, Id, LoadError, TICKS_PER_DAY};
use serde::{Deserialize, Serialize};

use crate::file::{self, File};
use crate::measure::Ledger;
use crate::names::Names;
use crate::source::{Path, Problem, Source};
use crate::stand_in::{StandIn, TICKS_PER_TURN};
use crate::timeline::{self, Step};
use crate::verdict::Seen;
use crate::{Measures, Verdict, shape};

/// What a scenario has besides its city: names, daily traffic and money, the timeline and the
/// expectations. The default has none of them.
#[derive(Clone, Debug, Default)]
pub struct Script {
    kept: Kept,
    title: Option<String>,
    days: Option<u32>,
    usual: file::StandIn,
    listed_households: usize,
    timeline: Vec<Step>,
    verdicts: Vec<Verdict>,
    /// The attachment of a save that a host wrote, which goes back into the next one.
    host_attachment: Option<Vec<u8>>,
}

/// What a save carries, as JSON. The rest is read from the source again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Kept {
    source: Source,
    names: Names,
    stand_in: StandIn,
    day_start: Ledger,
    /// For each expectation, the last check of it.
    #[serde(default)]
    seen: Vec<Option<Seen>>,
}

/// Begins the attachment of a save, and names its version.
const TAG: &str = "burgh-scenario 1\n";
const TAG_OF_ANY_VERSION: &str = "burgh-scenario ";

/// Why a run cannot go on from a save.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ResumeError {
    /// The city does not load.
    City(LoadError),
    /// The scenario that the save carries cannot be read; here is why.
    Script(String),
}

impl fmt::Display for ResumeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::City(error) => error.fmt(f),
            Self::Script(cause) => write!(f, "the scenario in it cannot be read: {cause}"),
        }
    }
}

impl std::error::Error for ResumeError {}

impl Script {
    pub(crate) fn new(
        source: Source,
        file: &File,
        names: Names,
        stand_in: StandIn,
    ) -> Result<Self, Vec<Problem>> {
        Self::from_kept(Kept { source, names, stand_in, ..Kept::default() }, file)
            .map_err(|problem| vec![problem])
    }

    fn from_kept(kept: Kept, file: &File) -> Result<Self, Problem> {
        let verdicts = file.expect.iter().enumerate().map(|(place, expectation)| {
            let seen = kept.seen.get(place).copied().flatten();
            Verdict::new(expectation, seen, &Path::new("expect").at(place))
        });
        Ok(Self {
            title: file.title.clone(),
            days: file.days,
            usual: file.stand_in.unwrap_or_default(),
            listed_households: file.household.len(),
            timeline: timeline::compile(file, &kept.names)?,
            verdicts: verdicts.collect::<Result<_, _>>()?,
            host_attachment: None,
            kept,
        })
    }

    /// Tries the whole timeline on a copy, so that a slip in it shows now and not on its day.
    pub(crate) fn rehearse(&self, city: &City) -> Result<(), Vec<Problem>> {
        if self.timeline.is_empty() {
            return Ok(());
        }
        let (mut city, mut stand_in) = (city.clone(), StandIn::default());
        self.timeline.iter().try_for_each(|step| {
            step.take(&mut city, &mut stand_in).map_err(|error| match error {
                burgh::Error::StaleId { id } => {
                    vec![step.path.problem(format!("`{}` has been removed by then", self.name(id)))]
                }
                error => vec![step.path.refused(error)],
            })
        })
    }

    /// Runs the city for `ticks`, with the timeline, traffic and money, and checks expectations as
    /// their days end. How a run is cut into calls makes no difference.
    pub fn advance(&mut self, city: &mut City, ticks: u64) {
        let end = city.tick().saturating_add(ticks).min(burgh::limits::TICKS);
        while city.tick() < end {
            let now = city.tick();
            if now.is_multiple_of(TICKS_PER_DAY) {
                self.kept.day_start = Ledger::of(city);
            }
            let mut steps = self.timeline[self.timeline.partition_point(|step| step.tick < now)..]
                .iter()
                .peekable();
            // After the rehearsal, a command is refused only if its thing has gone since, as a
            // household does when it moves in with another. There is then nothing to change.
            while let Some(step) = steps.next_if(|step| step.tick == now) {
                _ = step.take(city, &mut self.kept.stand_in);
            }
            if now.is_multiple_of(TICKS_PER_TURN) {
                _ = self.kept.stand_in.take_turn(city, &self.usual, self.listed_households);
            }
            let next_turn = (now + 1).next_multiple_of(TICKS_PER_TURN);
            city.advance(steps.next().map_or(end, |step| step.tick).min(next_turn).min(end) - now);
            if city.tick().is_multiple_of(TICKS_PER_DAY) {
                self.check_expectations(city);
            }
        }
    }

    fn check_expectations(&mut self, city: &City) {
        let (day, mut measures) = ((city.tick() / TICKS_PER_DAY) as u32, None);
        for verdict in self.verdicts.iter_mut().filter(|verdict| verdict.is_due(day)) {
            verdict.check(
                day,
                measures.get_or_insert_with(|| Measures::of(city, &self.kept.day_start)),
            );
        }
        if measures.is_some() {
            self.kept.seen = self.verdicts.iter().map(Verdict::seen).collect();
        }
    }

    /// The daily series now. Amounts "that day" are those of the day under way, or just ended.
    pub fn measure(&self, city: &City) -> Measures {
        Measures::of(city, &self.kept.day_start)
    }

    /// The expectations, as far as they have been checked. A save keeps them.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The scenario's title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The scenario's text, without its overrides.
    pub fn text(&self) -> &str {
        &self.kept.source.text
    }

    /// The days that the scenario is meant to run: its `days`, or up to its last expectation if
    /// that is later.
    pub fn days(&self) -> Option<u32> {
        self.verdicts.iter().map(Verdict::last_day).chain(self.days).max()
    }

    /// A thing's name, or else its kind and index, as in `road#12`.
    pub fn name(&self, thing: impl Into<Id>) -> Cow<'_, str> {
        self.kept.names.of(thing.into())
    }

    /// All names that were given, in the order of their ids. A thing may have been removed since.
    pub fn names(&self) -> impl Iterator<Item = (Id, &str)> {
        self.kept.names.iter()
    }

    /// The state of the city in the shape that `burgh run --json` prints.
    pub fn state<'a>(&'a self, city: &'a City) -> impl Serialize + 'a {
        crate::state::State { city, script: self }
    }

    /// A save of the city that carries this script. [`City::load`] opens it too.
    ///
    /// If the script came from a host's save, this carries that host's attachment instead.
    pub fn save(&self, city: &City) -> Vec<u8> {
        if let Some(attachment) = &self.host_attachment {
            return city.save_with(attachment);
        }
        let kept = serde_json::to_string(&self.kept).expect("all keys are numbers or text");
        city.save_with([TAG, &kept].concat().as_bytes())
    }

    /// The city in a save, and its script; one that does nothing if the save carries none.
    pub fn load(save: &[u8]) -> Result<(City, Self), ResumeError> {
        let city = City::load(save).map_err(ResumeError::City)?;
        let attachment = City::attachment(save).map_err(ResumeError::City)?;
        let script = match attachment.strip_prefix(TAG.as_bytes()) {
            Some(json) => Self::from_json(json).map_err(ResumeError::Script)?,
            None if attachment.starts_with(TAG_OF_ANY_VERSION.as_bytes()) => {
                return Err(ResumeError::Script("it is from a newer Burgh".into()));
            }
            None => {
                let stats = city
                    .stats()
                    .flat_map(|stat| city.stat_name(stat).map(|name| (stat.into(), name.into())));
                let options = city
                    .options()
                    .flat_map(|id| city.option_name(id).map(|name| (id.into(), name.into())));
                let names = Names::from(stats.chain(options).collect::<Vec<_>>());
                Self {
                    kept: Kept { names, day_start: Ledger::of(&city), ..Kept::default() },
                    host_attachment: Some(attachment.into()),
                    ..Self::default()
                }
            }
        };
        Ok((city, script))
    }

    fn from_json(json: &[u8]) -> Result<Self, String> {
        let kept: Kept = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        let source = kept.source.clone();
        let file = shape::read(&source).map_err(|errors| errors.to_string())?;
        Self::from_kept(kept, &file)
            .map_err(|problem| source.locate(vec![problem], true).to_string())
    }
}
