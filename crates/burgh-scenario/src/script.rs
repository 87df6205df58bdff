use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use burgh::{City, Id, LoadError, RoadId, ServiceId, TICKS_PER_DAY};
use burgh_lives::Lives;
use serde::{Deserialize, Serialize};

use crate::calls::Callers;
use crate::content::layering::{self, Origin};
use crate::content::{Layer, SavedSwitches};
use crate::curves::Curves;
use crate::file;
use crate::measure::{self, DayStart};
use crate::named_measures::{self, NamedMeasure};
use crate::names::{Names, names_of};
use crate::source::{Path, Problem, SourceText};
use crate::stand_in::{StandIn, TICKS_PER_TURN};
use crate::timeline::{self, TimelineEntry};
use crate::verdict::Seen;
use crate::{ContentReport, Diagnostics, Measures, Scenario, Verdict, build, rewrite};

/// What a scenario has besides its city: names, daily traffic and money, the timeline and the
/// expectations. The default has none of them. Clones share all that is large.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub(crate) kept: Kept,
    title: Option<String>,
    question: Option<String>,
    attribution: Option<String>,
    days: Option<u32>,
    usual: file::StandIn,
    listed_households: usize,

    /// The scenario's own content.
    layer: Option<Arc<Layer>>,
    /// In the order in which they are taken.
    pub(crate) timeline: Arc<[TimelineEntry]>,
    /// Where the scenario's districts put their policies' sliders, by the names of both.
    pub(crate) local_sliders: Arc<[(String, String, Option<f64>)]>,
    verdicts: Vec<Verdict>,
    /// The attachment of a save that a host wrote, which goes back into the next one.
    host_attachment: Option<Arc<[u8]>>,
    /// The tick of such a save, before which a day's amounts are not known.
    counted_from: u64,
}

/// What a save carries, as JSON. The rest is read from the source again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kept {
    source: SourceText,
    pub(crate) names: Names,
    pub(crate) stand_in: Arc<StandIn>,
    pub(crate) day_start: DayStart,
    #[serde(default)]
    callers: Callers,
    /// For each expectation, the last check of it.
    #[serde(default)]
    seen: Vec<Option<Seen>>,
    #[serde(default, skip_serializing_if = "Curves::is_as_listed")]
    pub(crate) curves: Curves,
    /// The entries that have been performed, each as an inline table with its day.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) performed: Vec<Arc<str>>,
    /// The last tick at which one was. What the scenario itself does at its start has been done.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) begun: Option<u64>,
    /// Only a save of an earlier release brings these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    later_switches: Option<Arc<SavedSwitches>>,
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

impl Scenario {
    /// Builds its city, and the script that stands in for the host.
    pub fn start(&self) -> Result<(City, Script), Diagnostics> {
        let located = |problems| self.source.locate(problems, true);
        if !self.lacking.is_empty() {
            return Err(located(self.lacking.clone()));
        }
        let (city, names, stand_in) = build::city(&self.file).map_err(located)?;
        let kept = Kept { source: self.source.clone(), names, stand_in, ..Kept::default() };
        let script = Script::from_kept(kept, self).map_err(|problem| located(vec![problem]))?;
        script.rehearse(&city).map_err(located)?;
        Ok((city, script))
    }
}

impl Script {
    fn from_kept(mut kept: Kept, Scenario { file, layer, .. }: &Scenario) -> Result<Self, Problem> {
        kept.curves.list(file, &kept.names)?;
        let local_sliders = file.district.iter().flat_map(|(name, district)| {
            district.policies.iter().map(move |on| (name.clone(), on.policy.clone(), on.slider))
        });
        let verdicts = file.expect.iter().enumerate().map(|(place, expectation)| {
            let seen = kept.seen.get(place).copied().flatten();
            Verdict::new(expectation, seen, &Path::new("expect").at(place))
        });
        Ok(Self {
            title: file.title.clone(),
            question: file.question.clone(),
            attribution: file.attribution.clone(),
            days: file.days,
            usual: file.stand_in.unwrap_or_default(),
            layer: Some(layer.clone().at_bottom(kept.later_switches.as_deref()).into()),
            listed_households: file.household.len(),
            timeline: timeline::sorted(&file.timeline, false).into(),
            local_sliders: local_sliders.collect(),
            verdicts: verdicts.collect::<Result<_, _>>()?,
            host_attachment: None,
            counted_from: 0,
            kept,
        })
    }

    /// Runs the city for `ticks`, with the timeline, traffic, money, calls and lives, and checks expectations
    /// as their days end. How a run is cut into calls makes no difference.
    pub fn advance(&mut self, city: &mut City, ticks: u64) {
        let end = city.tick().saturating_add(ticks).min(burgh::limits::TICKS);
        while city.tick() < end {
            let now = city.tick();
            self.begin_tick(city);
            if now.is_multiple_of(TICKS_PER_TURN) {
                _ = self.kept.stand_in.take_turn(city, &self.usual, self.listed_households);
                // A host's save has no scenario, and its calls are the host's to open and to cancel.
                if self.layer.is_some() {
                    self.kept.callers.take_turn(city);
                }
            }
            let next_call = self.kept.callers.open_due(city);
            let next_turn = (now + 1).next_multiple_of(TICKS_PER_TURN);
            let stops = [
                self.timeline.get(self.entries_before(now + 1)).map(TimelineEntry::tick),
                next_call,
                Some(next_turn),
            ];
            let stop = stops.into_iter().flatten().fold(end, u64::min);
            // Lives fail only where a host has spoilt their columns. The rest of the city goes on.
            _ = Lives::of(city).and_then(|lives| lives.advance(city, stop - now, |_, _| {}));
            city.advance(stop - city.tick());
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
                city,
                &self.kept.names,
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

    /// The mean coverage at the door of each service, over the demand for it.
    pub fn service_coverage(&self, city: &City) -> Vec<(ServiceId, f64)> {
        city.all().map(|service| (service, measure::mean_coverage(city, service))).collect()
    }

    /// The series of each of the game's columns and types of call. In a column's mean, a reference counts as 1 if it
    /// names something.
    pub fn named_measures(&self, city: &City) -> Vec<NamedMeasure> {
        named_measures::of(city, &self.kept.names)
    }

    /// The points to draw a road by, in metres: its start, the bends of its `shape`, and its end. A road that no longer lies
    /// between the nodes that the scenario gave it is straight, and one that is off the network has none.
    pub fn course(&self, city: &City, road: RoadId) -> Result<Vec<[f64; 2]>, burgh::Error> {
        self.kept.curves.course(city, road)
    }

    pub(crate) fn traffic(&self, city: &City, road: RoadId) -> u32 {
        self.kept.stand_in.traffic(city, &self.usual, road)
    }

    /// As [`Scenario::apply_content`], for the city of this script, which knows the names of its
    /// definitions and learns those that are added.
    pub fn apply_content(
        &mut self,
        city: &mut City,
        content: &Scenario,
    ) -> Result<ContentReport, Diagnostics> {
        let report = content.apply(city, self.origin())?;
        self.learn(&names_of(city, &self.kept.names));
        Ok(report)
    }

    /// The same for an edited version of the scenario itself, whatever its name or title.
    pub fn reload(
        &mut self,
        city: &mut City,
        edited: &Scenario,
    ) -> Result<ContentReport, Diagnostics> {
        let layer = edited.layer.clone().of_the_scenario();
        self.apply_content(
            city,
            &Scenario {
                layer,
                file: Default::default(),
                source: edited.source.clone(),
                lacking: Vec::new(),
            },
        )
    }

    /// As [`layers`](crate::layers), with the scenario itself as the lowest.
    pub fn layers(&self, city: &City) -> Vec<String> {
        layering::labels(city, self.layer.as_deref())
    }

    /// As [`remove_layer`](crate::remove_layer), for the city of this script.
    pub fn remove_layer(&self, city: &mut City, name: &str) -> Result<ContentReport, Diagnostics> {
        layering::remove(name, city, self.origin())
            .map_err(|it| SourceText::default().locate(it, true))
    }

    pub(crate) fn origin(&self) -> Origin<'_> {
        Origin { names: &self.kept.names, layer: self.layer.as_deref() }
    }

    pub(crate) fn learn(&mut self, names: &Names) {
        for (id, name) in names.iter() {
            if self.kept.names.get(id).is_none() {
                self.kept.names.pass_on(id, name);
            }
        }
    }

    /// Whether a day has just ended whose amounts were counted from its start.
    pub fn ends_whole_day(&self, city: &City) -> bool {
        city.tick().is_multiple_of(TICKS_PER_DAY)
            && city.tick() >= self.counted_from + TICKS_PER_DAY
    }

    /// The expectations, as far as they have been checked. A save keeps them.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The scenario's title.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The question that the scenario was written to answer.
    pub fn question(&self) -> Option<&str> {
        self.question.as_deref()
    }

    /// The credit for the scenario's data, which whatever shows the city must show too.
    pub fn attribution(&self) -> Option<&str> {
        self.attribution.as_deref()
    }

    /// The overrides that the scenario was read with, each `KEY=VALUE`.
    pub fn overrides(&self) -> &[String] {
        &self.kept.source.overrides
    }

    /// The scenario's text with its overrides written in, and what has been [performed](Self::perform) added to its
    /// timeline. It builds the city as it began, and runs as this one has.
    pub fn effective_text(&self) -> Cow<'_, str> {
        let unwritten =
            |_| format!("# Run with the overrides {:?}.\n{}", self.overrides(), self.text());
        let text = match self.overrides() {
            [] => Cow::from(self.text()),
            overrides => {
                crate::with_overrides(self.text(), overrides).unwrap_or_else(unwritten).into()
            }
        };
        // A host's save has no scenario that could build what the entries name.
        match self.kept.performed.is_empty() || self.layer.is_none() {
            true => text,
            false => rewrite::with_entries(&text, &self.kept.performed).into(),
        }
    }

    /// The entries of the timeline, past and to come, in the order in which they are taken.
    pub fn timeline(&self) -> &[TimelineEntry] {
        &self.timeline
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

    /// Names a thing that the host has added. Returns false, and does nothing, if the thing has a
    /// name already, or a scenario could not give it this one.
    pub fn set_name(&mut self, thing: impl Into<Id>, name: &str) -> bool {
        let id = thing.into();
        self.name(id) == id.to_string()
            && self.kept.names.give(id, Some(name), &Path::default()).is_ok()
    }

    /// All names that were given, in the order of their ids. A thing may have been removed since.
    pub fn names(&self) -> impl Iterator<Item = (Id, &str)> {
        self.kept.names.iter()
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
        let mut script = match attachment.strip_prefix(TAG.as_bytes()) {
            Some(json) => Self::from_json(json).map_err(ResumeError::Script)?,
            None if attachment.starts_with(TAG_OF_ANY_VERSION.as_bytes()) => {
                return Err(ResumeError::Script("it is from a newer Burgh".into()));
            }
            None => Self {
                kept: Kept { day_start: DayStart::of(&city), ..Kept::default() },
                host_attachment: Some(attachment.into()),
                counted_from: city.tick(),
                ..Self::default()
            },
        };
        script.learn(&names_of(&city, &script.kept.names));
        Ok((city, script))
    }

    fn from_json(json: &[u8]) -> Result<Self, String> {
        Self::from_source(serde_json::from_slice(json).map_err(|error| error.to_string())?)
    }

    fn from_source(kept: Kept) -> Result<Self, String> {
        let scenario = Scenario::read(kept.source.clone()).map_err(|errors| errors.to_string())?;
        let performed =
            Scenario::of_entries(&kept.performed).map_err(|errors| errors.to_string())?;
        let mut script = Self::from_kept(kept, &scenario)
            .map_err(|problem| scenario.source.locate(vec![problem], true).to_string())?;
        script.add_to_timeline(&performed);
        Ok(script)
    }
}
