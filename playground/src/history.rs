//! A run that can be gone back in. A run is the same every time, so its beginning and the user's
//! changes give any moment of it; checkpoints only shorten the way.

use std::borrow::Cow;

use burgh::{City, Command, Id, Outcome, Snapshot, TICKS_PER_DAY};
use burgh_scenario::{ContentReport, Diagnostics, Scenario, Script};

use crate::town::Town;

/// With more, every other one is dropped.
const MOST_CHECKPOINTS: usize = 32;

pub(crate) enum Action {
    /// With the things that they added.
    Commands(Vec<Command>, Vec<Id>),
    Content(Box<Scenario>),
}

/// One change that the user made.
pub(crate) struct Entry {
    pub(crate) tick: u64,
    pub(crate) label: String,
    pub(crate) action: Action,
}

/// The town on arriving at a tick, before any change made on it.
struct Checkpoint {
    city: Snapshot,
    script: Script,
    made: usize,
}

pub(crate) struct History {
    city: City,
    script: Script,
    entries: Vec<Entry>,
    /// The entries that the city has had. The others lie ahead, after going back.
    made: usize,
    /// Never empty: the first is the town as it was opened.
    checkpoints: Vec<Checkpoint>,
    checkpoint_ticks: u64,
}

impl History {
    pub(crate) fn new(mut city: City, script: Script) -> Self {
        let first = Checkpoint { city: city.snapshot(), script: script.clone(), made: 0 };
        let (entries, checkpoints) = (Vec::new(), vec![first]);
        Self { city, script, entries, made: 0, checkpoints, checkpoint_ticks: TICKS_PER_DAY }
    }

    pub(crate) fn town(&self) -> Town<'_> {
        Town { city: &self.city, script: &self.script }
    }

    pub(crate) fn as_opened(&self) -> &City {
        self.checkpoints[0].city.city()
    }

    pub(crate) fn first_text(&self) -> Cow<'_, str> {
        self.checkpoints[0].script.effective_text()
    }

    /// The changes up to now, and those that lie ahead.
    pub(crate) fn entries(&self) -> (&[Entry], &[Entry]) {
        self.entries.split_at(self.made)
    }

    /// Whether no tick has run since the city was opened or changed.
    pub(crate) fn is_fresh(&self) -> bool {
        let changed = self.entries().0.last().map(|entry| entry.tick);
        changed.unwrap_or(self.as_opened().tick()) == self.city.tick()
    }

    pub(crate) fn what_if(&mut self, commands: &[Command]) -> anyhow::Result<City> {
        Ok(self.city.what_if(commands)?)
    }

    pub(crate) fn give(
        &mut self,
        label: String,
        commands: Vec<Command>,
    ) -> anyhow::Result<Vec<Id>> {
        let added = added(&self.city.apply_all(&commands)?);
        self.note(label, Action::Commands(commands, added.clone()));
        Ok(added)
    }

    pub(crate) fn apply_content(
        &mut self,
        scenario: Scenario,
    ) -> Result<ContentReport, Diagnostics> {
        let report = self.script.reload(&mut self.city, &scenario)?;
        let names = [report.added(), report.changed()].concat();
        if !names.is_empty() {
            self.note(format!("Applied {}", names.join(", ")), Action::Content(scenario.into()));
        }
        Ok(report)
    }

    fn note(&mut self, label: String, action: Action) {
        self.drop_future();
        self.entries.push(Entry { tick: self.city.tick(), label, action });
        self.made += 1;
    }

    fn drop_future(&mut self) {
        let now = self.city.tick();
        self.entries.truncate(self.made);
        self.checkpoints.retain(|checkpoint| checkpoint.city.tick() <= now);
    }

    /// Goes back to the moment before the last change, and forgets what came after.
    pub(crate) fn undo(&mut self) {
        let Some(last) = self.made.checked_sub(1) else { return };
        let tick = self.entries[last].tick;
        self.entries.truncate(last);
        self.restore(tick);
        self.run_to(tick);
        self.drop_future();
    }

    /// Goes to any tick since the opening, with the changes that were made on it.
    pub(crate) fn go_to(&mut self, tick: u64) {
        self.restore(tick);
        self.run_to(tick);
    }

    fn restore(&mut self, tick: u64) {
        let later = self.checkpoints.partition_point(|it| it.city.tick() <= tick);
        let checkpoint = &self.checkpoints[later.saturating_sub(1)];
        self.city.restore(&checkpoint.city);
        (self.script, self.made) = (checkpoint.script.clone(), checkpoint.made);
    }

    /// Runs on, making again any changes that lie on the way.
    pub(crate) fn run_to(&mut self, end: u64) {
        let end = end.min(burgh::limits::TICKS);
        loop {
            let now = self.city.tick();
            while let Some(entry) = self.entries.get(self.made).filter(|entry| entry.tick == now) {
                // The same city took it before, so it cannot be refused.
                match &entry.action {
                    Action::Commands(commands, _) => _ = self.city.apply_all(commands),
                    Action::Content(scenario) => _ = self.script.reload(&mut self.city, scenario),
                }
                self.made += 1;
            }
            if now >= end {
                return;
            }
            let next_change = self.entries.get(self.made).map_or(end, |entry| entry.tick);
            let next_checkpoint = (now + 1).next_multiple_of(self.checkpoint_ticks);
            let stop = end.min(next_change).min(next_checkpoint);
            self.script.advance(&mut self.city, stop - now);
            // A host's save may ask for events, and nobody here reads them.
            drop(self.city.drain_events());
            if stop == next_checkpoint && self.checkpoints.iter().all(|it| it.city.tick() < stop) {
                self.keep_checkpoint();
            }
        }
    }

    fn keep_checkpoint(&mut self) {
        let (city, script) = (self.city.snapshot(), self.script.clone());
        self.checkpoints.push(Checkpoint { city, script, made: self.made });
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.checkpoint_ticks *= 2;
            let (first, every) = (self.as_opened().tick(), self.checkpoint_ticks);
            self.checkpoints
                .retain(|it| it.city.tick() == first || it.city.tick().is_multiple_of(every));
        }
    }
}

fn added(outcomes: &[Outcome]) -> Vec<Id> {
    let added = outcomes.iter().flat_map(|outcome| match outcome {
        Outcome::Added(id) => vec![*id],
        Outcome::Split(split) => vec![split.node.into(), split.road.into()],
        _ => Vec::new(),
    });
    added.collect()
}
