//! Shortest paths along the streets, nearest node first.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::frontier::{Frontier, Reached};
use super::network::{Network, Travel, Way};
use crate::api::id::{NodeId, RoadId};
use crate::store::Row;

pub(crate) const NO_LIMIT: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The search that last reached the node, so that starting one clears nothing.
    search: u32,
    distance: u32,
    /// The node before it on its path, and the road between the two. A start has none.
    came: Option<(Row<NodeId>, Row<RoadId>)>,
}

/// A search begins and ends within one call into the city, so none is ever saved.
#[derive(Default)]
pub(crate) struct Search {
    marks: Vec<Mark>,
    number: u32,
    /// An entry that no longer matches its mark is skipped.
    frontier: Frontier,
}

/// The length of a path with one more way. Only a limit may end a search early, not a path too long to count.
#[inline]
pub(super) fn further(distance: u32, length: u32) -> u32 {
    distance.saturating_add(length).min(NO_LIMIT - 1)
}

/// What a search adds up.
pub(crate) trait Cost {
    fn of(&self, way: Way) -> u32;
    /// What no drive of so many centimetres falls short of.
    fn at_least(&self, centimetres: u32) -> u32;
}

struct Length;

impl Cost for Length {
    #[inline]
    fn of(&self, way: Way) -> u32 {
        way.length
    }

    #[inline]
    fn at_least(&self, centimetres: u32) -> u32 {
        centimetres
    }
}

impl Search {
    pub(crate) fn begin(
        &mut self,
        network: &Network,
        starts: impl IntoIterator<Item = Row<NodeId>>,
    ) {
        if self.number == u32::MAX {
            *self = Self::default();
        }
        self.number += 1;
        self.frontier.clear();
        self.marks.resize(self.marks.len().max(network.nodes.rows() as usize), Mark::default());
        for node in starts {
            if self.mark(node, 0, None) {
                self.queue(node, 0);
            }
        }
    }

    /// Notes a path to a node, if it is the shortest so far.
    #[inline]
    fn mark(
        &mut self,
        node: Row<NodeId>,
        distance: u32,
        came: Option<(Row<NodeId>, Row<RoadId>)>,
    ) -> bool {
        let mark = &mut self.marks[node.place()];
        let is_shorter = mark.search != self.number || distance < mark.distance;
        if is_shorter {
            *mark = Mark { search: self.number, distance, came };
        }
        is_shorter
    }

    #[inline]
    fn queue(&mut self, node: Row<NodeId>, distance: u32) {
        self.frontier.push(Reached { node, distance });
    }

    /// The nearest node that is left. The search goes beyond it only if it is [expanded](Self::expand).
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Reached> {
        loop {
            let next = self.frontier.pop()?;
            if self.marks[next.node.place()].distance == next.distance {
                return Some(next);
            }
        }
    }

    /// Reaches for the neighbours of a node that are nearer than `limit`.
    #[inline]
    pub(crate) fn expand(&mut self, network: &Network, here: Reached, travel: Travel, limit: u32) {
        for way in network.ways(here.node, travel) {
            self.reach(here, way, limit);
        }
    }

    #[inline]
    fn reach(&mut self, here: Reached, way: Way, limit: u32) {
        let distance = further(here.distance, way.length);
        if distance < limit && self.mark(way.to, distance, Some((here.node, way.road()))) {
            self.queue(way.to, distance);
        }
    }

    /// The first of a few `goals` that a drive from `start` can come to.
    pub(crate) fn drive_to(
        &mut self,
        network: &Network,
        start: Row<NodeId>,
        goals: &[Row<NodeId>],
    ) -> Option<Row<NodeId>> {
        self.cheapest(network, [(start, 0)], goals, &Length)
    }

    /// The same by any cost, from the best of several starts, each of which has cost something already. It
    /// tries first the nodes through which the way might be cheapest (A*), and so looks at far fewer than a
    /// search all round, and never at a start that is hopeless. The order of the starts makes no difference.
    pub(crate) fn cheapest(
        &mut self,
        network: &Network,
        starts: impl IntoIterator<Item = (Row<NodeId>, u32)>,
        goals: &[Row<NodeId>],
        cost: &impl Cost,
    ) -> Option<Row<NodeId>> {
        goals.first()?;
        self.begin(network, []);
        let points: SmallVec<[_; 16]> =
            goals.iter().map(|&goal| network.nodes[goal].point).collect();
        let reach = |search: &mut Self, node, so_far: u32, came| {
            if search.mark(node, so_far, came) {
                search.queue(
                    node,
                    so_far.saturating_add(cost.at_least(network.least_distance(node, &points))),
                );
            }
        };
        starts.into_iter().for_each(|(node, so_far)| reach(self, node, so_far, None));
        loop {
            let node = self.frontier.pop()?.node;
            if goals.contains(&node) {
                return Some(node);
            }
            let so_far = self.marks[node.place()].distance;
            for way in network.ways(node, Travel::Driving) {
                // Most ways that lead back cannot be cheaper, and what they really cost takes longer to tell.
                let least = so_far.saturating_add(cost.at_least(way.length));
                if self.distance(way.to).is_none_or(|known| least < known) {
                    reach(
                        self,
                        way.to,
                        so_far.saturating_add(cost.of(way)),
                        Some((node, way.road())),
                    );
                }
            }
        }
    }

    /// As [`expand`](Self::expand), for a drive by any cost to the nodes that are `wanted`.
    pub(crate) fn expand_by(
        &mut self,
        network: &Network,
        here: Reached,
        cost: &impl Cost,
        wanted: impl Fn(Row<NodeId>) -> bool,
    ) {
        for mut way in network.ways(here.node, Travel::Driving).filter(|way| wanted(way.to)) {
            way.length = cost.of(way);
            self.reach(here, way, NO_LIMIT);
        }
    }

    pub(crate) fn distance(&self, node: Row<NodeId>) -> Option<u32> {
        self.marks
            .get(node.place())
            .filter(|mark| mark.search == self.number)
            .map(|mark| mark.distance)
    }

    /// Lists the path to a node that was found: each road, with the node from which it is entered.
    pub(crate) fn path_to(&self, node: Row<NodeId>, path: &mut Vec<(Row<NodeId>, Row<RoadId>)>) {
        path.clear();
        path.extend(self.path_back(node));
        path.reverse();
    }

    /// The path from a node that was popped back to its start: each road, with the node beyond it.
    pub(crate) fn path_back(
        &self,
        node: Row<NodeId>,
    ) -> impl Iterator<Item = (Row<NodeId>, Row<RoadId>)> {
        core::iter::successors(self.marks[node.place()].came, |&(node, _)| {
            self.marks[node.place()].came
        })
    }
}
