//! What each source has given, and to which doors.
//!
//! A source keeps its *footprint*: the nodes that it reached, with their distances. Edits do not visit
//! the footprints that they spoil. They only stamp their nodes with a rising count, and a footprint notes
//! the count at which it was last known to be right. It is right still if none of its nodes has a later stamp.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::borrow::Borrow;

use burgh_coverage::Slope;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::api::id::{Kind, NodeId, ServiceId};
use crate::api::limits;
use crate::api::number::{Number, Point};
use crate::policy::definitions::Offer;
use crate::store::*;
use crate::streets::search::Reached;

/// What the wiring numbers parks and buildings by.
#[derive(Clone, Copy, Default)]
pub(crate) struct SourceKey;

impl Subject for SourceKey {
    const KIND: Option<Kind> = None;
}

pub(crate) type Offers = SmallVec<[Offer; 1]>;

record! {
    /// What a source has given of one service.
    #[derive(Copy)]
    struct Contribution {
        saved 1 service: Row<ServiceId>,
        saved 2 range: Number,
        /// At its own door, crowding included.
        saved 3 strength: Number,
    }
}

/// What a source's contributions were worked out from.
#[derive(Clone, PartialEq)]
pub(super) struct Basis {
    pub(super) offers: Offers,
    /// The count of people's moves.
    pub(super) moves: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Footprint {
    pub(crate) point: Point,
    pub(crate) contributions: SmallVec<[Contribution; 1]>,
    /// Nearest first. They may go on beyond the range of the contributions, and are then a cache.
    pub(super) doors: Arc<Vec<Reached>>,
    /// The nodes that were in range when it was spread: the measure of what that costs.
    pub(super) size: u32,
    /// Cache: the centimetres that the doors were searched to.
    pub(super) searched_to: u32,
    /// Cache: the stamp at which the doors were last known to be right.
    pub(super) checked_at: u64,
    /// Cache.
    pub(super) basis: Option<Basis>,
}

impl Footprint {
    pub(super) fn limit(&self) -> u32 {
        self.contributions.iter().map(|it| Slope::limit_of(it.range)).max().unwrap_or(0)
    }
}

pub(super) fn within(doors: &[Reached], limit: u32) -> &[Reached] {
    &doors[..doors.partition_point(|door| door.distance < limit)]
}

#[derive(Clone, Default)]
pub(crate) struct Footprints {
    pub(crate) of: Column<SourceKey, Option<Footprint>>,
    /// Counts the edits of the streets. The stamps outlive their nodes.
    edits: u64,
    edited: Column<NodeId, u64>,
    /// The same for removals. A door from before one does not mean the node that has that index now.
    last_removal: u64,
    removed: Column<NodeId, u64>,
}

impl Footprints {
    /// The stamp that a footprint gets if it is found to be right now. A load leaves all at 0.
    pub(super) fn now(&self) -> u64 {
        self.edits + 1
    }

    /// A link at this node has opened, closed or changed its length.
    pub(super) fn stamp(&mut self, node: Row<NodeId>) {
        self.edits += 1;
        self.edited[node] = self.now();
    }

    pub(super) fn stamp_removal(&mut self, node: Row<NodeId>) {
        self.stamp(node);
        (self.last_removal, self.removed[node]) = (self.now(), self.now());
    }

    /// Whether a search from `node` as far as `limit` would find the doors that a footprint has.
    pub(super) fn is_right(&self, old: &Footprint, node: Row<NodeId>, limit: u32) -> bool {
        let is_unedited = |door: &Reached| self.edited[door.node] <= old.checked_at;
        old.searched_to >= limit
            && old.doors.first().is_some_and(|door| door.node == node)
            && (old.checked_at == self.now() || old.doors.iter().all(is_unedited))
    }

    /// A footprint's doors that are nearer than `limit`, but for those that have been removed.
    #[inline]
    pub(super) fn doors<'a>(
        &'a self,
        footprint: &'a Footprint,
        limit: u32,
    ) -> impl Iterator<Item = Reached> {
        let (then, may_be_void) = (footprint.checked_at, self.last_removal > footprint.checked_at);
        let doors = within(&footprint.doors, limit).iter().copied();
        doors.filter(move |door| !(may_be_void && self.removed[door.node] > then))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Row<SourceKey>, &Footprint)> {
        self.of.pages.iter().filter_map(|(key, it)| Some((Row::new(key), it.as_ref()?)))
    }
}

impl State for Footprints {
    fn share(&mut self) {
        self.of.pages.share();
        self.edited.pages.share();
        self.removed.pages.share();
    }
}

record! {
    /// A footprint as a save has it, with only the doors that count.
    struct SavedFootprint {
        saved 1 point: Point,
        saved 2 size: u32,
        saved 3 contributions: SmallVec<[Contribution; 1]>,
        saved 4 doors: Vec<SavedDoor>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedDoor {
    pub(crate) node: Row<NodeId>,
    /// How much farther it is than the one before.
    pub(crate) farther: u32,
}

impl Value for SavedDoor {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        self.node.references(visit);
    }
}

impl Cell for SavedDoor {}

impl Cells for Footprints {
    type Cell = Option<SavedFootprint>;
    const KIND: Option<Kind> = None;
    // One can be as large as thousands of other rows.
    const ROWS_PER_SHARE: u32 = 1;

    fn rows(&self) -> u32 {
        self.of.pages.len()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Self::Cell>> {
        let (it, mut before) = (self.of[Row::new(row)].as_ref()?, 0);
        let doors = self.doors(it, it.limit()).map(|Reached { node, distance }| SavedDoor {
            node,
            farther: distance - core::mem::replace(&mut before, distance),
        });
        let (contributions, doors) = (it.contributions.clone(), doors.collect());
        Some(Some(SavedFootprint { point: it.point, size: it.size, contributions, doors }))
    }

    fn put(&mut self, row: u32, cell: Self::Cell) -> Put {
        let Some(SavedFootprint { point, size, contributions, doors }) = cell else {
            return Ok(());
        };
        if contributions.len() > limits::SERVICES_PER_BUILDING as usize {
            return Err("it gives too many services");
        }
        let mut distance = 0_u32;
        let doors = doors.into_iter().map(|SavedDoor { node, farther }| {
            distance = distance.saturating_add(farther);
            Reached { node, distance }
        });
        let doors = Arc::new(doors.collect());
        let footprint = Footprint { point, contributions, doors, size, ..Footprint::default() };
        if !footprint.doors.is_empty() && distance >= footprint.limit() {
            return Err("it has a door beyond its range");
        }
        self.of[Row::new(row)] = Some(footprint);
        Ok(())
    }
}
