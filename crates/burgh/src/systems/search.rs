//! Shortest paths along the streets, one node at a time, so that a search can span many ticks.
//!
//! The network may change in between. A node that is settled stays so; whoever uses a path checks
//! each step of it again.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::junctions::Junction;
use super::network::Nodes;
use crate::simd::prefetch;

pub(crate) const NO_LIMIT: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The search that reached the node, plus one once it has settled it.
    stamp: u32,
    distance: u32,
    from: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    marks: Vec<Mark>,
    /// Even, and new for each search, so that starting one clears nothing.
    stamp: u32,
    /// Distance, then node, in one number. An entry that no longer matches its mark is skipped.
    frontier: BinaryHeap<Reverse<u64>>,
    /// Nearest first.
    pub(crate) settled: Vec<u32>,
}

/// A node that a search has reached.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reached {
    pub(crate) node: u32,
    /// In centimetres.
    pub(crate) distance: u32,
    /// The node before it on the path; itself for a start.
    pub(crate) from: u32,
}

impl Search {
    pub(crate) fn begin(&mut self, junctions: &[Junction], starts: impl IntoIterator<Item = u32>) {
        if self.stamp >= u32::MAX - 3 {
            *self = Self::default();
        }
        self.stamp += 2;
        self.frontier.clear();
        self.settled.clear();
        self.fit(junctions);
        for node in starts {
            self.reach(Reached { node, distance: 0, from: node });
        }
    }

    #[inline]
    fn fit(&mut self, junctions: &[Junction]) {
        if self.marks.len() < junctions.len() {
            self.marks.resize(junctions.len(), Mark::default());
        }
    }

    #[inline]
    pub(crate) fn reach(&mut self, Reached { node, distance, from }: Reached) {
        let mark = &mut self.marks[node as usize];
        if mark.stamp < self.stamp || (mark.stamp == self.stamp && distance < mark.distance) {
            *mark = Mark { stamp: self.stamp, distance, from };
            self.frontier.push(Reverse(u64::from(distance) << 32 | u64::from(node)));
        }
    }

    #[inline]
    pub(crate) fn settle(&mut self, Reached { node, distance, from }: Reached) {
        self.marks[node as usize] = Mark { stamp: self.stamp + 1, distance, from };
        self.settled.push(node);
    }

    /// The node that a frontier entry stands for, unless it is out of date.
    #[inline]
    fn pending(&self, Reverse(entry): Reverse<u64>) -> Option<Reached> {
        let reached = self.reached(entry as u32);
        let current = self.marks[entry as u32 as usize].stamp == self.stamp;
        (current && reached.distance == (entry >> 32) as u32).then_some(reached)
    }

    /// Settles the nearest node that is left, among those nearer than `limit`.
    #[inline]
    pub(crate) fn next(&mut self, junctions: &[Junction], limit: u32) -> Option<Reached> {
        self.fit(junctions);
        let here = loop {
            let entry = self.frontier.pop()?;
            if let Some(reached) = self.pending(entry) {
                break reached;
            }
        };
        self.settle(here);
        for way in junctions[here.node as usize].open_ways() {
            let distance = farther(here.distance, way.length);
            if distance < limit {
                prefetch(&junctions[way.to as usize]);
                self.reach(Reached { node: way.to, distance, from: here.node });
            }
        }
        Some(here)
    }

    #[inline]
    pub(crate) fn prefetch(&self, node: u32) {
        self.marks.get(node as usize).into_iter().for_each(prefetch);
    }

    /// What is known of a node that this search has reached.
    #[inline]
    pub(crate) fn reached(&self, node: u32) -> Reached {
        let Mark { distance, from, .. } = self.marks[node as usize];
        Reached { node, distance, from }
    }

    pub(crate) fn has_settled(&self, node: u32) -> bool {
        self.marks.get(node as usize).is_some_and(|mark| mark.stamp == self.stamp + 1)
    }

    /// Whether a node with this index was settled, and has been removed since.
    pub(crate) fn has_forgotten(&self, node: u32) -> bool {
        self.has_settled(node) && self.reached(node).distance == NO_LIMIT
    }

    /// Where a new way from a settled node leads.
    pub(crate) fn beyond(
        &mut self,
        junctions: &[Junction],
        from: u32,
        node: u32,
        length: u32,
    ) -> Reached {
        self.fit(junctions);
        Reached { node, distance: farther(self.reached(from).distance, length), from }
    }

    /// The path from a settled node back to its start, both included.
    pub(crate) fn path_back(&self, node: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(node), |&node| {
            Some(self.marks[node as usize].from).filter(|&from| from != node)
        })
    }

    /// The nodes that are reached and not settled, nearest first.
    pub(crate) fn frontier(&self) -> Vec<Reached> {
        let mut entries: Vec<u64> = self.frontier.iter().map(|entry| entry.0).collect();
        entries.sort_unstable();
        entries.dedup();
        entries.into_iter().filter_map(|entry| self.pending(Reverse(entry))).collect()
    }

    /// Puts a removed node out of reach, so that a new one with its index inherits nothing.
    pub(crate) fn forget(&mut self, node: u32) {
        if let Some(mark) = self.marks.get_mut(node as usize) {
            mark.distance = NO_LIMIT;
        }
    }
}

/// Only a limit may end a search early, not a path too long to count.
#[inline]
fn farther(distance: u32, length: u32) -> u32 {
    distance.saturating_add(length).min(NO_LIMIT - 1)
}

/// A firing's budget: the setting, for each 65,536 nodes or part of that.
pub(crate) fn budget(nodes: &Nodes, setting: u32) -> u32 {
    setting * nodes.len().div_ceil(1 << 16).max(1)
}

/// What settling a node takes of a tick's budget: more at a hub than at a crossroads.
#[inline]
pub(crate) fn cost(junction: &Junction) -> u32 {
    1 + (junction.ways.len() as u32 + junction.sites) / 8
}
