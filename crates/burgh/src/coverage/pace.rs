//! Which sources are brought up to date on a firing.
//!
//! Each firing serves three lines, and each of them moves on whatever the others hold:
//!
//! 1. What the host has placed or moved, latest first, so that a player sees it at once.
//! 2. Those same sources and the ones near an edit of the streets, longest-waiting first, so that one
//!    which moves all the time keeps no other waiting.
//! 3. The *round*, which takes all sources in turn. It catches every slower change (demand, upkeep,
//!    efficiency, modifiers), and whatever the first two lines are too long for.
//!
//! The round is what bounds the age of a door. Large footprints make it last longer, but never more than
//! half a day. It goes from the highest key downwards, so sources that are added do not prolong it. A
//! change that has just missed one round is therefore in force by the end of the next, within a day.
//!
//! The pace depends only on what a save keeps, and never on whether a cache spared a source its work.

use alloc::vec::Vec;

use burgh_frame::Schedule;

use super::footprints::Footprint;
use super::ground::{Ground, SourceKey};
use super::spread::Spread;
use crate::api::id::{NodeId, ServiceId};
use crate::api::settings::CoverageRules;
use crate::store::{Row, sort};
use crate::streets::network::Network;
use crate::streets::repair::Repair;

/// The nodes that a firing may reach for each unit of `search_budget`: in a hurry, and in a round.
const NODES_IN_A_HURRY: u64 = 32;
const NODES_IN_A_ROUND: u64 = 1;
/// The firings' worth of sources that one firing's edits may put first.
const FIRINGS_PER_EDIT: u64 = 32;
/// Edits beyond these in one firing are left to the round.
pub(super) const MOST_EDITS: usize = 16;

impl Spread {
    /// Whether a firing would have nothing to do. So it is while the system is off.
    #[inline]
    pub(crate) fn is_dormant(&self) -> bool {
        self.count == 0 && self.placed.first().or(self.waiting.first()).is_none()
    }

    /// Has a source go before all others.
    pub(crate) fn hurry(&mut self, source: Row<SourceKey>, tick: u64) {
        self.placed.set(source, -1 - tick.cast_signed());
        self.queue(source, tick.cast_signed());
    }

    /// Has a source wait in line, unless it has a place there already.
    pub(crate) fn queue(&mut self, source: Row<SourceKey>, since: i64) {
        if self.waiting.key(source).is_none() {
            self.waiting.set(source, since);
        }
    }

    /// The same for all from the key `first` on that have something to give.
    pub(crate) fn queue_all(&mut self, ground: &Ground<'_>, first: u32, since: i64) {
        for source in (first..ground.sources.keys()).map(Row::new) {
            if ground.sources.get(source).is_some() {
                self.queue(source, since);
            }
        }
    }

    /// Whether every source that was waiting on this tick has been spread since.
    pub(crate) fn has_served(&self, tick: i64) -> bool {
        self.waiting
            .first()
            .and_then(|first| self.waiting.key(first))
            .is_none_or(|since| since > tick)
    }

    /// Whether a source has been spread, or is about to be.
    pub(crate) fn knows(&self, source: Row<SourceKey>) -> bool {
        !self.footprints.of[source].is_empty()
            || self.waiting.key(source).or(self.placed.key(source)).is_some()
    }

    /// A link between these nodes has opened, closed or changed its length.
    pub(crate) fn street_changed(&mut self, network: &Network, ends: [Row<NodeId>; 2]) {
        if !self.has_footprints() {
            return;
        }
        for end in ends {
            let point = network.nodes[end].point;
            if self.round.edited_at.len() < MOST_EDITS && !self.round.edited_at.contains(&point) {
                self.round.edited_at.push(point);
            }
        }
    }

    /// A service has another demand, falloff or carrier. Its sources go first, and are returned.
    pub(crate) fn service_changed(
        &mut self,
        service: Row<ServiceId>,
        tick: u64,
    ) -> Vec<Row<SourceKey>> {
        let gives_it = |it: &Footprint| it.contributions.iter().any(|it| it.service == service);
        let sources = self.footprints.iter().filter(|(_, footprint)| gives_it(footprint));
        let sources: Vec<_> = sources.map(|(key, _)| key).collect();
        for &source in &sources {
            self.doubt(source);
            self.hurry(source, tick);
        }
        self.demands.forget(service);
        sources
    }

    /// The same for one that is going: takes it all off the doors, and tells whether there was any.
    pub(crate) fn remove_service(&mut self, service: Row<ServiceId>, tick: u64) -> bool {
        let sources = self.service_changed(service, tick);
        sources.iter().for_each(|&source| _ = self.withdraw(source));
        self.sums.get_mut(service.place()).map(core::mem::take);
        !sources.is_empty()
    }

    fn cost(&self, source: Row<SourceKey>) -> u64 {
        self.footprints.of[source].iter().map(|it| 8 + u64::from(it.size)).sum::<u64>().max(1)
    }

    /// One firing. Tells whether any source's contributions changed.
    pub(crate) fn run(
        &mut self,
        ground: &Ground<'_>,
        repair: &mut Repair,
        rules: &CoverageRules,
        tick: u64,
    ) -> bool {
        let budget = u64::from(rules.search_budget)
            * u64::from(ground.network.nodes.len().div_ceil(1 << 16).max(1));
        if !self.round.edited_at.is_empty() {
            self.hurry_near_edits(ground, budget * NODES_IN_A_HURRY * FIRINGS_PER_EDIT, tick);
        }
        let (mut changed, mut left) = (false, budget * NODES_IN_A_HURRY);
        while let Some(source) = self.placed.first().filter(|_| left > 0) {
            changed |= self.serve(ground, repair, source);
            left = left.saturating_sub(self.cost(source));
        }
        // The longest-waiting has its turn even when the latest have used up the budget.
        left = left.max(1);
        while let Some(source) = self.waiting.first().filter(|_| left > 0) {
            changed |= self.serve(ground, repair, source);
            left = left.saturating_sub(self.cost(source));
        }
        changed | self.run_round(ground, repair, rules, budget * NODES_IN_A_ROUND)
    }

    /// This firing's share of the round, at a pace of about `budget` nodes.
    fn run_round(
        &mut self,
        ground: &Ground<'_>,
        repair: &mut Repair,
        rules: &CoverageRules,
        budget: u64,
    ) -> bool {
        let (keys, firings_per_day) = (ground.sources.keys(), Schedule::COVERAGE.firings_per_day());
        let needed = (self.total_size / budget).min(u32::MAX.into()) as u32;
        let firings = needed.max(firings_per_day / rules.rounds_per_day).min(firings_per_day / 2);
        let (credit, mut changed) = (self.round.credit + keys, false);
        for _ in 0..(credit / firings).min(keys) {
            self.round.left = self.round.left.checked_sub(1).unwrap_or(keys - 1).min(keys - 1);
            let source = Row::new(self.round.left);
            changed |= self.knows(source) && self.serve(ground, repair, source);
        }
        self.round.credit = credit % firings;
        changed
    }

    fn serve(&mut self, ground: &Ground<'_>, repair: &mut Repair, source: Row<SourceKey>) -> bool {
        self.placed.remove(source);
        self.waiting.remove(source);
        self.renew(ground, repair, source)
    }

    /// Brings every door up to date at once.
    pub(crate) fn catch_up(&mut self, ground: &Ground<'_>, repair: &mut Repair) -> bool {
        self.round.edited_at.clear();
        let mut changed = false;
        for source in (0..ground.sources.keys()).map(Row::new) {
            changed |= self.serve(ground, repair, source);
        }
        changed
    }

    /// The same, where only the sources that are waiting can have changed.
    pub(crate) fn serve_all_waiting(&mut self, ground: &Ground<'_>, repair: &mut Repair) -> bool {
        let mut changed = false;
        while let Some(source) = self.waiting.first() {
            changed |= self.serve(ground, repair, source);
        }
        changed
    }

    /// Puts the sources that have an edit within range as the crow flies next in line, nearest first.
    #[cold]
    fn hurry_near_edits(&mut self, ground: &Ground<'_>, mut budget: u64, tick: u64) {
        let near = self.footprints.iter().filter_map(|(key, footprint)| {
            let source = ground.sources.get(key)?;
            let starts = source.starts().map(|node| ground.network.nodes[node].point);
            let from_edits = |start| {
                self.round.edited_at.iter().map(move |&edit| burgh_num::distance(edit, start))
            };
            let distance = starts.flat_map(from_edits).min()?;
            (distance < footprint.limit()).then_some((distance, key))
        });
        let mut near: Vec<_> = near.collect();
        sort(&mut near);
        for (_, source) in near {
            if budget > 0 {
                self.queue(source, tick.cast_signed());
            }
            budget = budget.saturating_sub(self.cost(source));
        }
        self.round.edited_at.clear();
    }
}
