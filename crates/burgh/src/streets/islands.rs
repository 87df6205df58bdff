//! Which nodes can be driven to from each other. An *island* is a largest set in which every node
//! leads to every other: a strongly connected component.
//!
//! Each node has its island's label, so asking costs nothing. Most edits are settled by a look
//! around the edit itself:
//!
//! - A link within an island, or a closed one that a short detour replaces, changes nothing.
//! - A link that joins a small piece to an island relabels that piece.
//! - A closed two-way link that was all that held a small piece relabels that piece.
//!
//! Anything else, such as cutting a city in two, marks the labels as unknown. They are then worked
//! out anew in one pass over the network when they are next needed, however many edits came between.
//!
//! All of this is a cache. The labels' values depend on history, so only their equality may show.

use alloc::vec::Vec;

use super::network::{Link, Network, Travel};
use super::search::{NO_LIMIT, Search};
use crate::api::features;
use crate::api::id::NodeId;
use crate::store::{Column, Row, Value, state};

/// The most nodes that a look around an edit takes in.
const NEARBY: usize = 256;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Island(u32);

impl Value for Island {}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Islands {
        cache labels: Column<NodeId, Island>,
        cache last: u32,
        cache is_known: bool,
    }
}

impl Islands {
    /// For labels that are known.
    #[inline]
    pub(crate) fn of(&self, node: Row<NodeId>) -> Island {
        self.labels[node]
    }

    /// Only crews have them charted.
    #[inline]
    pub(crate) fn are_known(&self) -> bool {
        features::CREWS.is_built && self.is_known
    }

    /// Stops keeping them up under edits.
    pub(crate) fn forget(&mut self) {
        self.is_known = false;
    }

    fn new_label(&mut self) -> Island {
        self.is_known &= self.last < u32::MAX - 1;
        self.last = self.last.saturating_add(1);
        Island(self.last)
    }

    pub(crate) fn node_added(&mut self, node: Row<NodeId>) {
        if self.is_known {
            self.labels[node] = self.new_label();
        }
    }

    /// Follows a link that has been cut in two at a new junction.
    pub(crate) fn link_split(&mut self, link: Link, junction: Row<NodeId>) {
        let [start, end] = link.ends.map(|end| self.of(end));
        match self.is_known && link.is_open && start == end {
            true => self.labels[junction] = start,
            false => self.node_added(junction),
        }
    }

    /// Follows a link that is now open, and returns the nodes that it relabelled.
    pub(crate) fn opened(
        &mut self,
        network: &Network,
        search: &mut Search,
        link: Link,
    ) -> Vec<Row<NodeId>> {
        let [start, end] = link.ends;
        if !self.are_known() || self.of(start) == self.of(end) {
            return Vec::new();
        }
        for (near, far) in [(end, start), (start, end)] {
            // Every new cycle passes `far`. If all that hangs on the link outside its island is a
            // small piece, the nodes there that lead to the island and back are the ones that join.
            let island = self.of(far);
            let is_outside = |node| self.of(node) != island;
            let Some(piece) = flood(network, search, [near], Travel::EitherWay, is_outside, None)
            else {
                continue;
            };
            let [led_to, leading_back] =
                [[Travel::Backwards, Travel::Driving], [Travel::Driving, Travel::Backwards]].map(
                    |[towards_island, onwards]| {
                        let at_border = |&node: &Row<NodeId>| {
                            network.ways(node, towards_island).any(|way| !is_outside(way.to))
                        };
                        flood(
                            network,
                            search,
                            piece.iter().copied().filter(at_border),
                            onwards,
                            is_outside,
                            None,
                        )
                        .unwrap_or_default()
                    },
                );
            let joining: Vec<_> =
                led_to.into_iter().filter(|node| leading_back.contains(node)).collect();
            joining.iter().for_each(|&node| self.labels[node] = island);
            return joining;
        }
        self.forget();
        Vec::new()
    }

    /// Follows a link that was open and is gone, and returns the nodes that it relabelled.
    pub(crate) fn closed(
        &mut self,
        network: &Network,
        search: &mut Search,
        link: Link,
    ) -> Vec<Row<NodeId>> {
        let [start, end] = link.ends;
        if !self.are_known() || self.of(start) != self.of(end) {
            return Vec::new();
        }
        let island = self.of(start);
        let is_inside = |node| self.of(node) == island;
        let mut leads = |from, to| {
            flood(network, search, [from], Travel::Driving, is_inside, Some(to))
                .is_some_and(|it| it.last() == Some(&to))
        };
        if leads(start, end) && (link.one_way || leads(end, start)) {
            return Vec::new();
        }
        let piece = [(start, end), (end, start)].into_iter().find_map(|(near, far)| {
            flood(network, search, [near], Travel::EitherWay, is_inside, None)
                .filter(|piece| !piece.contains(&far))
        });
        let Some(piece) = piece else {
            self.forget();
            return Vec::new();
        };
        let label = self.new_label();
        piece.iter().for_each(|&node| self.labels[node] = label);
        piece
    }

    /// Works all labels out anew, by Kosaraju's two passes: one that orders the nodes by when a
    /// depth-first search is done with them, and one against the traffic in the reverse of that order.
    pub(crate) fn chart(&mut self, network: &Network) {
        let mut is_open = alloc::vec![false; network.nodes.rows() as usize];
        let (mut order, mut stack) = (Vec::with_capacity(is_open.len()), Vec::new());
        for (root, _) in network.nodes.iter() {
            let mut next = Some(root);
            loop {
                if let Some(node) =
                    next.filter(|node| !core::mem::replace(&mut is_open[node.place()], true))
                {
                    stack.push((node, network.all_ways(node).iter()));
                }
                let Some((node, ways)) = stack.last_mut() else { break };
                next = ways
                    .find(|way| way.allows(Travel::Driving) && !is_open[way.to.place()])
                    .map(|way| way.to);
                if next.is_none() {
                    order.push(*node);
                    stack.pop();
                }
            }
        }

        (self.last, self.is_known) = (0, true);
        let mut stack = Vec::new();
        for root in order.into_iter().rev() {
            if !core::mem::take(&mut is_open[root.place()]) {
                continue;
            }
            let label = self.new_label();
            stack.push(root);
            while let Some(node) = stack.pop() {
                self.labels.set(node, label);
                let before = network.ways(node, Travel::Backwards).map(|way| way.to);
                stack.extend(before.filter(|node| core::mem::take(&mut is_open[node.place()])));
            }
        }
    }
}

/// The `allowed` nodes that `starts` lead to, as far as `goal`; none if they are too many.
fn flood(
    network: &Network,
    search: &mut Search,
    starts: impl IntoIterator<Item = Row<NodeId>>,
    travel: Travel,
    allowed: impl Fn(Row<NodeId>) -> bool,
    goal: Option<Row<NodeId>>,
) -> Option<Vec<Row<NodeId>>> {
    let mut nodes = Vec::new();
    search.begin(network, starts);
    while let Some(here) = search.pop() {
        if !allowed(here.node) {
            continue;
        } else if nodes.len() == NEARBY {
            return None;
        }
        nodes.push(here.node);
        if goal == Some(here.node) {
            break;
        }
        search.expand(network, here, travel, NO_LIMIT);
    }
    Some(nodes)
}
