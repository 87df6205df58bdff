//! One open town, and which version of it each view reads.

use anyhow::Result;
use burgh::City;
use serde_json::Value;

use crate::changes::Change;
use crate::history::History;
use crate::town::Town;

pub(crate) struct Session {
    history: History,
    /// Modifiers and coverage follow a change only as ticks run. While none has, this copy shows
    /// what they will be.
    caught_up: Option<City>,
    previewed: Option<City>,
}

impl Session {
    pub(crate) fn new(history: History) -> Self {
        Self { history, caught_up: None, previewed: None }
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// The copies are of the town as it was, so they go.
    pub(crate) fn history_mut(&mut self) -> &mut History {
        (self.caught_up, self.previewed) = (None, None);
        &mut self.history
    }

    /// The town itself, which is saved and hashed.
    pub(crate) fn present(&self) -> Town<'_> {
        self.history.town()
    }

    /// Makes [`caught_up`](Self::caught_up) ready.
    pub(crate) fn catch_up(&mut self) -> Result<()> {
        if self.caught_up.is_none() && self.history.is_fresh() {
            self.caught_up = Some(self.history.what_if(&[])?);
        }
        Ok(())
    }

    pub(crate) fn caught_up(&self) -> Town<'_> {
        let present = self.present();
        Town { city: self.caught_up.as_ref().unwrap_or(present.city), ..present }
    }

    /// What the panels read.
    pub(crate) fn shown(&mut self) -> Result<Town<'_>> {
        self.catch_up()?;
        Ok(self.caught_up())
    }

    /// What the map reads.
    pub(crate) fn drawn(&mut self) -> Result<Town<'_>> {
        self.catch_up()?;
        let shown = self.caught_up();
        Ok(Town { city: self.previewed.as_ref().unwrap_or(shown.city), ..shown })
    }

    pub(crate) fn show_preview(&mut self, city: City) {
        self.previewed = Some(city);
    }

    /// Whether there was one.
    pub(crate) fn end_preview(&mut self) -> bool {
        self.previewed.take().is_some()
    }

    /// Gives the things that it added.
    pub(crate) fn change(&mut self, change: &Change) -> Result<Value> {
        let (label, commands) = change.plan(self.present())?;
        let added = self.history_mut().give(label, commands)?;
        Ok(self.present().things(added.into_iter()))
    }

    /// Moves through the run, and gives the tick that it came to.
    pub(crate) fn travel(&mut self, way: impl FnOnce(&mut History)) -> Value {
        way(self.history_mut());
        self.present().city.tick().into()
    }
}
