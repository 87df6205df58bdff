//! Which nodes can be driven to from each other. An *island* is a largest set in which every node
//! leads to every other: a strongly connected component.
//!
//! Each node has its island's label, so asking costs nothing. Most edits are settled by a look
//! around the edit itself:
//!
//! - A link within an island, or a closed one that a short detour replaces, changes nothing.
//! - A link that joins a small piece to an island relabels that piece.
//! - A closed link that leaves small pieces with no way in, or no way out, relabels those pieces.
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

/// The most detours that it tries.
const MOST_DETOURS: usize = 32;

/// Nodes that have left an island, and the label that they have for the moment.
struct CutOff {
    nodes: Vec<Row<NodeId>>,
    label: Island,
}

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
        let Some(cut_off) = self.cut_off(network, search, link) else {
            self.forget();
            return Vec::new();
        };
        // They share one label for now, and each island among them gets its own.
        for &node in &cut_off.nodes {
            let is_left = |it| self.of(it) == cut_off.label;
            let onwards =
                flood(network, search, [node], Travel::Driving, is_left, None).unwrap_or_default();
            let is_onwards = |it| onwards.contains(&it);
            let island = flood(network, search, [node], Travel::Backwards, is_onwards, None)
                .unwrap_or_default();
            let label = self.new_label();
            island.into_iter().for_each(|it| self.labels[it] = label);
        }
        cut_off.nodes
    }

    /// Takes out of an island what no longer belongs to it without a link. None if a look around cannot tell.
    ///
    /// Any drive through the link, or through what has been taken out, left the rest at one of the `exits` and came back at
    /// one of the `entries`. So the rest is whole if each exit still leads to each entry. Where one does not, either all
    /// that the exit leads to or all that leads to the entry goes too, whichever is small.
    fn cut_off(&mut self, network: &Network, search: &mut Search, link: Link) -> Option<CutOff> {
        let ([start, end], island) = (link.ends, self.of(link.ends[0]));
        let mut cut_off = CutOff { nodes: Vec::new(), label: self.new_label() };
        let mut borders =
            [[start, end], [end, start]].map(|it| it[..if link.one_way { 1 } else { 2 }].to_vec());
        let (mut leading, mut side) = (Vec::new(), 0);
        loop {
            let is_inside = |node| self.of(node) == island;
            borders.iter_mut().for_each(|border| border.retain(|&it| is_inside(it)));
            let [exits, entries] = &borders;
            let mut pairs =
                exits.iter().flat_map(|&exit| entries.iter().map(move |&entry| [exit, entry]));
            let Some(pair) = pairs.find(|it| it[0] != it[1] && !leading.contains(it)) else {
                return Some(cut_off);
            };
            // The side that was small last time is tried first, since one-way streets come in chains.
            let travels = [Travel::Driving, Travel::Backwards];
            let found;
            (side, found) = [side, 1 - side].into_iter().find_map(|side| {
                Some((
                    side,
                    flood(
                        network,
                        search,
                        [pair[side]],
                        travels[side],
                        is_inside,
                        Some(pair[1 - side]),
                    )?,
                ))
            })?;
            if found.last() == Some(&pair[1 - side]) {
                leading.push(pair);
            } else {
                for &node in &found {
                    self.labels[node] = cut_off.label;
                    borders[side].extend(network.ways(node, travels[1 - side]).map(|way| way.to));
                }
                cut_off.nodes.extend(found);
            }
            if cut_off.nodes.len() > NEARBY || leading.len() > MOST_DETOURS {
                return None;
            }
        }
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
