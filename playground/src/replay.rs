//! Takes the town to any moment of any run. A run is the same every time, so its steps give each moment of it.
//! The page keeps those, and leads the way; checkpoints only shorten it.

use std::rc::Rc;

use burgh::{City, Kind, Snapshot, TICKS_PER_DAY};
use burgh_scenario::{Diagnostics, Performed, Script};
use serde::{Deserialize, Serialize};

use crate::town::Town;

/// What the checkpoints of a town may take together, if each shares nothing with the next.
const CHECKPOINT_BYTES: u64 = 150 << 20;
/// About what each of these adds to a city's size.
const BYTES: [(Kind, u64); 4] =
    [(Kind::Citizen, 30), (Kind::Household, 40), (Kind::Road, 200), (Kind::Node, 100)];
const MOST_CHECKPOINTS: u64 = 64;

/// One change that the user made, as entries of the timeline.
#[derive(Deserialize, PartialEq)]
pub(crate) struct Step {
    tick: u64,
    entries: Vec<String>,
}

/// A tick, and how many of a run's steps have been made by then.
#[derive(Serialize)]
pub(crate) struct Moment {
    tick: u64,
    made: usize,
}

/// The town on arriving at a tick, before any step on it.
struct Checkpoint {
    city: Snapshot,
    script: Script,
    made: Vec<Rc<Step>>,
}

pub(crate) struct Replay {
    city: City,
    script: Script,
    made: Vec<Rc<Step>>,
    /// In the order of their ticks, and never empty: the first is the town as it was opened.
    checkpoints: Vec<Checkpoint>,
}

/// Whether a town that has had the steps `made` by the tick `now` is on its way to having had all `steps` by `tick`.
fn leads_to(made: &[Rc<Step>], now: u64, steps: &[Step], tick: u64) -> bool {
    made.len() <= steps.len()
        && made.iter().zip(steps).all(|(made, step)| **made == *step)
        && now <= steps.get(made.len()).map_or(tick, |next| next.tick)
}

impl Replay {
    pub(crate) fn new(mut city: City, script: Script) -> Self {
        let first = Checkpoint { city: city.snapshot(), script: script.clone(), made: Vec::new() };
        Self { city, script, made: Vec::new(), checkpoints: vec![first] }
    }

    pub(crate) fn town(&self) -> Town<'_> {
        Town { city: &self.city, script: &self.script }
    }

    pub(crate) fn as_opened(&self) -> &City {
        self.checkpoints[0].city.city()
    }

    /// Whether no tick has run since the city was opened or changed.
    pub(crate) fn is_fresh(&self) -> bool {
        self.made.last().map_or(self.as_opened().tick(), |step| step.tick) == self.city.tick()
    }

    /// A copy of the city, with its modifiers and coverage in force.
    pub(crate) fn caught_up(&mut self) -> anyhow::Result<City> {
        Ok(self.city.what_if(&[])?)
    }

    /// Makes a step of what `perform` does, if it does anything.
    pub(crate) fn step(
        &mut self,
        perform: impl FnOnce(&mut Script, &mut City) -> Result<Performed, Diagnostics>,
    ) -> Result<Performed, Diagnostics> {
        let done = perform(&mut self.script, &mut self.city)?;
        if !done.entries.is_empty() {
            self.made.push(Step { tick: self.city.tick(), entries: done.entries.clone() }.into());
        }
        Ok(done)
    }

    /// Goes to the latest moment at hand on the way to `tick`, in the run that has had these steps by then.
    pub(crate) fn rewind(&mut self, steps: &[Step], tick: u64) -> Moment {
        let on_the_way =
            self.checkpoints.iter().rfind(|it| leads_to(&it.made, it.city.tick(), steps, tick));
        let (best, now) = (on_the_way.unwrap_or(&self.checkpoints[0]), self.city.tick());
        if best.city.tick() > now || !leads_to(&self.made, now, steps, tick) {
            self.city.restore(&best.city);
            (self.script, self.made) = (best.script.clone(), best.made.clone());
        }
        Moment { tick: self.city.tick(), made: self.made.len() }
    }

    /// Runs towards a tick, but not past a midnight.
    pub(crate) fn advance(&mut self, tick: u64) {
        let (now, midnight) =
            (self.city.tick(), (self.city.tick() + 1).next_multiple_of(TICKS_PER_DAY));
        self.script.advance(&mut self.city, tick.min(midnight).saturating_sub(now));
        // A host's save may ask for events, and nobody here reads them.
        drop(self.city.drain_events());
        if self.city.tick() == midnight
            && !self.checkpoints.iter().any(|it| it.city.tick() == midnight && it.made == self.made)
        {
            self.keep_checkpoint();
        }
    }

    fn keep_checkpoint(&mut self) {
        let bytes: u64 =
            BYTES.iter().map(|&(kind, each)| each * u64::from(self.city.count(kind))).sum();
        if self.checkpoints.len() as u64
            >= (CHECKPOINT_BYTES / bytes.max(1)).clamp(2, MOST_CHECKPOINTS)
        {
            self.checkpoints.remove(self.least_useful());
        }
        let place = self.checkpoints.partition_point(|it| it.city.tick() <= self.city.tick());
        let (city, script, made) = (self.city.snapshot(), self.script.clone(), self.made.clone());
        self.checkpoints.insert(place, Checkpoint { city, script, made });
    }

    /// The place of the checkpoint whose loss leaves the shortest gap, so that the rest stay spread over the days.
    fn least_useful(&self) -> usize {
        let tick = |place: usize| {
            self.checkpoints.get(place).map_or(self.city.tick(), |it| it.city.tick())
        };
        (1..self.checkpoints.len())
            .min_by_key(|&place| tick(place + 1).max(tick(place)) - tick(place - 1))
            .unwrap_or(1)
    }
}
