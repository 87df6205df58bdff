//! Which sources are brought up to date on a firing.
//!
//! What the host has just placed or moved goes first, then what stands near an edit of the streets.
//! Apart from those, a *round* takes all sources in turn, and so catches every slower change: crowds,
//! upkeep, efficiency and modifiers. Large footprints make a round last longer, up to half a day.
//!
//! The pace depends only on what a save keeps, and never on whether a cache spared a source its work.

use alloc::vec::Vec;

use burgh_frame::Schedule;

use super::spread::{Coverage, Ground, Source, SourceKey};
use crate::api::id::{NodeId, ServiceId};
use crate::api::settings::CoverageRules;
use crate::store::Row;
use crate::streets::network::Network;
use crate::streets::search::Search;

/// The nodes that a firing may reach for each unit of `search_budget`: in a hurry, and in a round.
const NODES_IN_A_HURRY: u64 = 32;
const NODES_IN_A_ROUND: u64 = 1;
/// The firings' worth of sources that one firing's edits may put first.
const FIRINGS_PER_EDIT: u64 = 32;
/// Edits beyond these in one firing are left to the round.
pub(super) const MOST_EDITS: usize = 16;

impl Coverage {
    /// Has a source go first. The latest goes before all others.
    pub(crate) fn hurry(&mut self, source: Row<SourceKey>, tick: u64) {
        self.urgent.set(source, -1 - tick.cast_signed());
    }

    /// A link between these nodes has opened, closed or changed its length.
    pub(crate) fn street_changed(&mut self, network: &Network, ends: [Row<NodeId>; 2]) {
        for end in ends {
            self.stamp(end);
            let point = network.nodes[end].point;
            if self.edited_at.len() < MOST_EDITS && !self.edited_at.contains(&point) {
                self.edited_at.push(point);
            }
        }
    }

    /// Takes all of a service off the doors, and tells whether there was any. Its sources go first.
    pub(crate) fn remove_service(&mut self, service: Row<ServiceId>, tick: u64) -> bool {
        let gives_it = |source: &Source| source.gifts.iter().any(|gift| gift.service == service);
        let givers =
            self.sources.pages.iter().filter(|(_, source)| source.as_ref().is_some_and(gives_it));
        let givers: Vec<_> = givers.map(|(key, _)| Row::new(key)).collect();
        for &source in &givers {
            self.withdraw(source);
            self.hurry(source, tick);
        }
        self.sums.get_mut(service.place()).map(core::mem::take);
        !givers.is_empty()
    }

    fn cost(&self, source: Row<SourceKey>) -> u64 {
        self.sources[source].as_ref().map_or(1, |source| 8 + u64::from(source.size))
    }

    /// One firing. Tells whether any source's gifts changed.
    pub(crate) fn run(
        &mut self,
        ground: &Ground<'_>,
        search: &mut Search,
        rules: &CoverageRules,
        tick: u64,
    ) -> bool {
        let budget = u64::from(rules.search_budget)
            * u64::from(ground.network.nodes.len().div_ceil(1 << 16).max(1));
        if !self.edited_at.is_empty() {
            self.hurry_near_edits(budget * NODES_IN_A_HURRY * FIRINGS_PER_EDIT, tick);
        }
        let mut changed = self.run_urgent(ground, search, budget * NODES_IN_A_HURRY);

        let (keys, firings_per_day) = (ground.sources.keys(), Schedule::COVERAGE.firings_per_day());
        let needed = (self.total_size / (budget * NODES_IN_A_ROUND))
            .min((firings_per_day / 2).into()) as u32;
        let firings = needed.max(firings_per_day / rules.rounds_per_day);
        let credit = self.turn.1 + keys;
        for _ in 0..(credit / firings).min(keys) {
            // A source that has just begun to give was hurried, so the round needs only those that did before.
            let source = Row::new(self.turn.0 % keys);
            changed |= self.sources[source].is_some() && self.renew(ground, search, source);
            self.turn.0 = (self.turn.0 % keys + 1) % keys;
        }
        self.turn.1 = credit % firings;
        changed
    }

    fn run_urgent(&mut self, ground: &Ground<'_>, search: &mut Search, mut budget: u64) -> bool {
        let mut changed = false;
        while budget > 0 {
            let source = match (self.urgent.first(), self.sweep) {
                (Some(source), _) => source,
                (None, Some(key)) if key < ground.sources.keys() => {
                    self.sweep = Some(key + 1);
                    Row::new(key)
                }
                _ => {
                    self.sweep = None;
                    return self.inherited.take().is_some() | changed;
                }
            };
            self.urgent.remove(source);
            changed |= self.renew(ground, search, source);
            budget = budget.saturating_sub(self.cost(source));
        }
        changed
    }

    /// Brings every door up to date at once.
    pub(crate) fn catch_up(&mut self, ground: &Ground<'_>, search: &mut Search) -> bool {
        self.edited_at.clear();
        self.sweep = Some(0);
        self.run_urgent(ground, search, u64::MAX)
    }

    /// Puts the sources that have an edit within range as the crow flies next in line, nearest first.
    #[cold]
    fn hurry_near_edits(&mut self, mut budget: u64, tick: u64) {
        let near = self.sources.pages.iter().filter_map(|(key, source)| {
            let source = source.as_ref()?;
            let distance =
                self.edited_at.iter().map(|&edit| burgh_num::distance(edit, source.point)).min()?;
            (distance < source.limit()).then_some(u64::from(distance) << 32 | u64::from(key))
        });
        let mut near: Vec<u64> = near.collect();
        near.sort_unstable();
        for source in near.into_iter().map(|entry| Row::new(entry as u32)) {
            if budget > 0 && self.urgent.key(source).is_none() {
                self.urgent.set(source, tick.cast_signed());
            }
            budget = budget.saturating_sub(self.cost(source));
        }
        self.edited_at.clear();
    }
}
