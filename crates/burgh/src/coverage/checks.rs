//! How this folder checks and completes what a save gave it.

use super::ground::Ground;
use super::pace::MOST_EDITS;
use super::spread::Spread;
use crate::api::error::require;
use crate::api::limits;
use crate::api::load_error::LoadError;

use crate::store::*;
use crate::streets::frontier::Reached;
use crate::streets::repair::Repair;

impl Spread {
    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(&mut self, ground: &Ground<'_>, is_on: bool) -> Loaded {
        let blame = |row| move |cause| LoadError::Impossible { section: "source", row, cause };
        let is_possible =
            self.round.edited_at.len() <= MOST_EDITS && self.round.credit <= limits::THINGS;
        require(is_possible, "its round is impossible").map_err(blame(0))?;
        let keys = if is_on { ground.sources.keys() } else { 0 };
        let known = self.footprints.iter().map(|(key, _)| key);
        let last =
            known.chain(self.placed.things()).chain(self.waiting.things()).max().map(Row::index);
        require(last.is_none_or(|last| last < keys), "there is no such source")
            .map_err(blame(last.unwrap_or(0)))?;

        for (key, footprint) in core::mem::take(&mut self.footprints).iter() {
            let is_there =
                |door: Reached| ground.network.nodes.all_ids().is_present(door.node.index());
            require(
                footprint.doors.distances().within(u32::MAX).all(is_there),
                "it refers to something that is not there",
            )
            .map_err(blame(key.index()))?;
            self.add_to_doors(footprint);
            self.lay(key, self.footprints.of[key].len(), footprint.clone());
        }
        let missed = is_on.then(|| self.missed(ground)).flatten();
        require(missed.is_none(), "it would never be spread").map_err(blame(missed.unwrap_or(0)))
    }

    /// A source that has something to give, and that neither a round nor a hurry would come to.
    fn missed(&self, ground: &Ground<'_>) -> Option<u32> {
        (0..ground.sources.keys())
            .find(|&key| !self.knows(Row::new(key)) && ground.sources.get(Row::new(key)).is_some())
    }

    /// Compares the caches with those of the same state, freshly loaded. It brings both up to date,
    /// which the caches must not change the result of, so both are copies.
    pub(crate) fn check(&mut self, fresh: &mut Self, ground: &Ground<'_>, is_on: bool) -> Checked {
        agree("a new source would be missed", !is_on || self.missed(ground).is_none())?;
        self.demands.check(ground)?;
        for catches_up in [false, is_on] {
            if catches_up {
                let [kept, new] =
                    [&mut *self, &mut *fresh].map(|it| it.catch_up(ground, &mut Repair::default()));
                agree("a source would miss a change", kept == new)?;
            }
            agree(
                "the count or the size of the footprints is out of date",
                (self.count, self.total_size) == (fresh.count, fresh.total_size),
            )?;
            ground.network.nodes.check("its coverage is out of date", |node, _| {
                ground
                    .services
                    .iter()
                    .all(|(service, _)| self.at(service, node) == fresh.at(service, node))
            })?;
        }
        Ok(())
    }
}
