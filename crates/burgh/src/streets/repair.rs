//! Distances that are kept, and repaired after edits instead of being searched anew.
//!
//! An edit visits none of them: it only stamps the ends of its link. Whoever next wants a [`Kept`] has it repaired, at the
//! cost of the distances that change, in two steps (after Ramalingam and Reps, 1996):
//!
//! 1. *Drop* the distances that may be too short now. A stamped node keeps its own if a nearer neighbour that has kept
//!    its distance still leads to it in no more. Otherwise it loses it, and the neighbours beyond it are asked the same.
//!    Nodes are asked nearest first, so that those nearer neighbours have had their answer.
//! 2. *Spread* from the stamped nodes and from around the dropped ones, as a search from the starts would have.
//!
//! A first search is the second step alone. Either way the result is the shortest distances, whatever the history.

use alloc::sync::Arc;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::distances::{Distances, UNREACHED, Unpacked};
use super::frontier::{Frontier, Reached};
use super::network::{Network, Way};

use super::search::further;
use super::stamps::{BLOCK, places_in};
use crate::api::id::NodeId;
use crate::store::{Row, sort};

/// The distances from the nearest of some starts, as they were when last brought up to date.
#[derive(Clone, Default)]
pub(crate) struct Kept {
    distances: Option<Arc<Distances>>,
    /// In order. While there are none, nothing is known of how the distances came about.
    starts: SmallVec<[Row<NodeId>; 4]>,
    /// They reach every node that is nearer than so many centimetres.
    limit: u32,
    /// The network's stamp at that time.
    checked_at: u64,
}

impl From<Distances> for Kept {
    fn from(distances: Distances) -> Self {
        Self { distances: Some(distances.into()), ..Self::default() }
    }
}

impl Kept {
    #[inline]
    pub(crate) fn distances(&self) -> &Distances {
        static NONE: Distances = Distances::NONE;
        self.distances.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn nothing() -> &'static Self {
        static NOTHING: Kept =
            Kept { distances: None, starts: SmallVec::new_const(), limit: 0, checked_at: 0 };
        &NOTHING
    }

    pub(super) fn starts(&self) -> &[Row<NodeId>] {
        &self.starts
    }

    pub(super) fn limit(&self) -> u32 {
        self.limit
    }

    /// Whether a repair would begin from nothing, as it does after a load.
    pub(crate) fn is_forgotten(&self) -> bool {
        self.starts.is_empty()
    }

    /// Whether nothing at all has been edited since, and it goes as far as `limit`.
    #[inline]
    pub(crate) fn is_current(&self, network: &Network, limit: u32) -> bool {
        self.checked_at == network.edits.now() && self.limit >= limit && !self.is_forgotten()
    }

    /// Takes over what `repair` has just found for it.
    pub(crate) fn accept(&mut self, repair: &Repair) {
        self.starts.clear();
        self.starts.extend_from_slice(&repair.starts);
        (self.limit, self.checked_at) = (repair.limit, repair.checked_at);
        let Some(new) = repair.changed() else { return };
        match self.distances.as_mut().and_then(Arc::get_mut) {
            Some(own) => own.copy(new),
            None => self.distances = Some(new.clone().into()),
        }
    }
}

/// The blocks that a repair has looked at, unpacked.
#[derive(Default)]
struct Draft {
    /// For each block of the network, one more than its place in `blocks`, or 0.
    places: Vec<u32>,
    blocks: Vec<Unpacked>,
    numbers: Vec<u32>,
}

impl Draft {
    #[inline]
    fn at(&mut self, old: &Distances, node: Row<NodeId>) -> &mut u32 {
        let number = node.place() / BLOCK;
        let place = match self.places.get(number) {
            Some(&place @ 1..) => place,
            _ => self.unpack(old, number),
        };
        &mut self.blocks[place as usize - 1][node.place() % BLOCK]
    }

    #[inline(never)]
    fn unpack(&mut self, old: &Distances, number: usize) -> u32 {
        self.places.resize(self.places.len().max(number + 1), 0);
        self.blocks.push(old.unpack(number as u32));
        self.numbers.push(number as u32);
        self.places[number] = self.blocks.len() as u32;
        self.places[number]
    }

    fn block(&self, number: u32) -> &Unpacked {
        &self.blocks[self.places[number as usize] as usize - 1]
    }

    fn clear(&mut self) {
        self.numbers.drain(..).for_each(|number| self.places[number as usize] = 0);
        self.blocks.clear();
    }

    /// Packs its blocks, with those of `old` that it has not looked at.
    fn pack(&mut self, old: &Distances, new: &mut Distances) {
        let mut untouched = old.blocks().peekable();
        new.clear();
        sort(&mut self.numbers);
        for &number in &self.numbers {
            while let Some(block) = untouched.next_if(|it| it.number <= number) {
                if block.number < number {
                    new.append(block);
                }
            }
            new.pack(number, self.block(number));
        }
        untouched.for_each(|block| new.append(block));
    }
}

/// Room for repairs, and the result of the last one.
#[derive(Default)]
pub(crate) struct Repair {
    draft: Draft,
    frontier: Frontier,
    /// The nodes that were stamped or dropped.
    doubted: Vec<Row<NodeId>>,
    found: Distances,
    is_changed: bool,
    starts: Vec<Row<NodeId>>,
    limit: u32,
    checked_at: u64,
}

impl Repair {
    /// The new distances, unless they are the old ones.
    pub(crate) fn changed(&self) -> Option<&Distances> {
        self.is_changed.then_some(&self.found)
    }

    /// Works out what `kept` is now, from these `starts` and at least as far as `limit`, along the ways that are `taken`.
    pub(crate) fn run(
        &mut self,
        network: &Network,
        kept: &Kept,
        starts: impl Iterator<Item = Row<NodeId>>,
        limit: u32,
        taken: &impl Fn(Way) -> bool,
    ) {
        self.starts.clear();
        self.starts.extend(starts);
        sort(&mut self.starts);
        // What reaches much farther than is wanted would cost more to keep up than to search anew.
        let is_of_use = (kept.limit / 2..=kept.limit).contains(&limit)
            && kept.starts.iter().any(|it| self.is_start(it));
        let nothing = Kept { limit, ..Kept::default() };
        let old = if is_of_use { kept } else { &nothing };
        (self.limit, self.checked_at) = (old.limit, network.edits.now());

        self.draft.clear();
        self.doubt(network, old);
        self.drop_unsupported(network, old.distances(), taken);
        self.spread(network, old.distances(), taken);

        let is_edited = |&it: &u32| *self.draft.block(it) != old.distances().unpack(it);
        self.is_changed = !is_of_use || self.draft.numbers.iter().any(is_edited);
        if self.is_changed {
            self.draft.pack(old.distances(), &mut self.found);
            self.is_changed = self.found != *kept.distances();
        }
    }

    fn is_start(&self, node: &Row<NodeId>) -> bool {
        self.starts.binary_search(node).is_ok()
    }

    /// An edit that matters has an end among the nodes that were reached, so only those are looked at.
    fn doubt(&mut self, network: &Network, old: &Kept) {
        self.doubted.clear();
        for block in old.distances().blocks() {
            let stamped = network.edits.since(old.checked_at, block.number) & block.reached;
            self.doubted.extend(places_in(stamped).map(|place| block.node(place)));
        }
        for &start in &old.starts {
            if !self.is_start(&start) {
                self.doubted.push(start);
            }
        }
    }

    fn drop_unsupported(
        &mut self,
        network: &Network,
        old: &Distances,
        taken: &impl Fn(Way) -> bool,
    ) {
        self.frontier.clear();
        for &node in &self.doubted {
            self.frontier.push(Reached { node, distance: *self.draft.at(old, node) });
        }
        while let Some(Reached { node, distance }) = self.frontier.pop() {
            let ways = network.all_ways(node);
            if *self.draft.at(old, node) == UNREACHED || (distance == 0 && self.is_start(&node)) {
                continue;
            }
            // Only a nearer node counts, or two at one spot would hold each other up.
            let leads_here = |way: &Way| {
                let before = *self.draft.at(old, way.to);
                before < distance
                    && further(before, way.length) <= distance
                    && taken(way.reversed())
            };
            if ways.iter().any(leads_here) {
                continue;
            }
            *self.draft.at(old, node) = UNREACHED;
            self.doubted.push(node);
            for way in ways {
                let beyond = *self.draft.at(old, way.to);
                if (further(distance, way.length)..UNREACHED).contains(&beyond) {
                    self.frontier.push(Reached { node: way.to, distance: beyond });
                }
            }
        }
    }

    fn spread(&mut self, network: &Network, old: &Distances, taken: &impl Fn(Way) -> bool) {
        let Self { draft, frontier, doubted, starts, limit, .. } = self;
        frontier.clear();
        for &node in doubted.iter() {
            let ways = network.all_ways(node).iter().filter(|way| taken(way.reversed()));
            let neighbours =
                ways.map(|way| (*draft.at(old, way.to), way.length)).filter(|it| it.0 != UNREACHED);
            let best = neighbours
                .map(|(before, length)| further(before, length))
                .fold(UNREACHED, u32::min);
            let known = draft.at(old, node);
            if best.min(*known) < *limit {
                *known = best.min(*known);
                frontier.push(Reached { node, distance: *known });
            }
        }
        for &node in starts.iter().filter(|_| *limit > 0) {
            if core::mem::take(draft.at(old, node)) > 0 {
                frontier.push(Reached { node, distance: 0 });
            }
        }
        while let Some(here) = frontier.pop() {
            if *draft.at(old, here.node) < here.distance {
                continue;
            }
            for &way in network.all_ways(here.node) {
                let (distance, known) = (further(here.distance, way.length), draft.at(old, way.to));
                if distance < (*known).min(*limit) && taken(way) {
                    *known = distance;
                    frontier.push(Reached { node: way.to, distance });
                }
            }
        }
    }
}
