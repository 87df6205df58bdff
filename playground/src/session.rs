//! One open town, and which version of it each view reads.

use anyhow::Result;
use burgh::City;
use burgh_scenario::Script;

use crate::replay::Replay;
use crate::town::Town;

pub(crate) struct Session {
    replay: Replay,
    /// Modifiers and coverage follow a change only as ticks run. While none has, this copy shows
    /// what they will be.
    caught_up: Option<City>,
    previewed: Option<(City, Script)>,
    /// What tells the drawn streets from others. It is forgotten whenever they may have changed.
    pub(crate) layout: Option<String>,
}

impl Session {
    pub(crate) fn new(replay: Replay) -> Self {
        Self { replay, caught_up: None, previewed: None, layout: None }
    }

    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The copies are of the town as it was, so they go.
    pub(crate) fn replay_mut(&mut self) -> &mut Replay {
        (self.caught_up, self.previewed, self.layout) = (None, None, None);
        &mut self.replay
    }

    /// Runs towards a tick, and gives the one that it came to.
    pub(crate) fn advance(&mut self, tick: u64) -> u64 {
        self.end_preview();
        let (from, layout) = (self.present().city.tick(), self.layout.take());
        self.replay_mut().advance(tick);
        let Town { city, script } = self.replay.town();
        // Only the timeline builds while the city runs.
        let next = script.timeline().partition_point(|it| it.tick() < from);
        self.layout = layout
            .filter(|_| script.timeline().get(next).is_none_or(|it| it.tick() >= city.tick()));
        city.tick()
    }

    /// The town itself, which is saved and hashed.
    pub(crate) fn present(&self) -> Town<'_> {
        self.replay.town()
    }

    /// Makes [`caught_up`](Self::caught_up) ready.
    pub(crate) fn catch_up(&mut self) -> Result<()> {
        if self.caught_up.is_none() && self.replay.is_fresh() {
            self.caught_up = Some(self.replay.caught_up()?);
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
        Ok(self.previewed.as_ref().map_or(self.caught_up(), |(city, script)| Town { city, script }))
    }

    pub(crate) fn show_preview(&mut self, city: City, script: Script) {
        (self.previewed, self.layout) = (Some((city, script)), None);
    }

    pub(crate) fn end_preview(&mut self) {
        if self.previewed.take().is_some() {
            self.layout = None;
        }
    }
}
