//! What each source has given, and to which doors.
//!
//! A source keeps a *footprint* for each thing that carries its services, such as the streets and the
//! pipes: the nodes that it reached, with their distances. Edits do not visit the footprints that they spoil.
//! They only stamp their nodes with a rising count, and a footprint notes the count at which it was last known
//! to be right. It is right still if none of its nodes has a later stamp.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::borrow::Borrow;

use burgh_coverage::Slope;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ground::{Carrier, Offers, SourceKey};
use crate::api::id::{Kind, NodeId, ServiceId};
use crate::api::limits;
use crate::api::number::Number;
use crate::api::services::Falloff;
use crate::store::*;
use crate::streets::search::Reached;

record! {
    /// What a source has given of one service.
    #[derive(Copy)]
    struct Contribution {
        saved 1 service: Row<ServiceId>,
        saved 2 range: Number,
        /// At its own door, crowding included.
        saved 3 strength: Number,
        saved 4 falloff: Falloff,
    }
}

/// What a source's contributions were worked out from.
#[derive(Clone, PartialEq)]
pub(super) struct Basis {
    pub(super) offers: Offers,
    /// The count of changes to people and to demand.
    pub(super) changes: u64,
}

/// A search for a source's doors. Its entrances are not here: a change to those forgets the search.
#[derive(Clone, Copy)]
pub(super) struct Searched {
    pub(super) node: Option<Row<NodeId>>,
    pub(super) carrier: Carrier,
    /// In centimetres.
    pub(super) limit: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Footprint {
    pub(crate) contributions: SmallVec<[Contribution; 1]>,
    /// Nearest first. They may go on beyond the range of the contributions, and are then a cache.
    pub(super) doors: Arc<Vec<Reached>>,
    /// The nodes that were in range when it was spread: the measure of what that costs.
    pub(super) size: u32,
    /// Cache: what found the doors.
    pub(super) searched: Option<Searched>,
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
    pub(crate) of: Column<SourceKey, SmallVec<[Footprint; 1]>>,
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

    /// Whether this search would find the doors that a footprint has.
    pub(super) fn is_right(&self, old: &Footprint, wanted: Searched) -> bool {
        let is_unedited = |door: &Reached| self.edited[door.node] <= old.checked_at;
        let serves = |it: Searched| {
            (it.node, it.carrier) == (wanted.node, wanted.carrier) && it.limit >= wanted.limit
        };
        old.searched.is_some_and(serves)
            && (old.checked_at == self.now() || old.doors.iter().all(is_unedited))
    }

    /// A footprint's doors that are nearer than `limit`, but for those that have been removed.
    #[inline]
    pub(super) fn doors<'a>(
        &'a self,
        footprint: &'a Footprint,
        limit: u32,
    ) -> impl Iterator<Item = Reached> {
        self.remaining(footprint, within(&footprint.doors, limit))
    }

    /// Those at no distance. They come first, so this reads no more of a large footprint than its head.
    pub(super) fn starts<'a>(&'a self, footprint: &'a Footprint) -> impl Iterator<Item = Reached> {
        self.remaining(footprint, &footprint.doors).take_while(|door| door.distance == 0)
    }

    #[inline]
    fn remaining<'a>(
        &'a self,
        footprint: &Footprint,
        doors: &'a [Reached],
    ) -> impl Iterator<Item = Reached> + use<'a> {
        let (then, may_be_void) = (footprint.checked_at, self.last_removal > footprint.checked_at);
        doors.iter().copied().filter(move |door| !(may_be_void && self.removed[door.node] > then))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Row<SourceKey>, &Footprint)> {
        self.of.pages.iter().flat_map(|(key, all)| all.iter().map(move |it| (Row::new(key), it)))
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
    type Cell = Vec<SavedFootprint>;
    const KIND: Option<Kind> = None;
    // One can be as large as thousands of other rows.
    const ROWS_PER_SHARE: u32 = 1;

    fn rows(&self) -> u32 {
        self.of.pages.len()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Self::Cell>> {
        let saved = |it: &Footprint| {
            let mut before = 0;
            let doors = self.doors(it, it.limit()).map(|Reached { node, distance }| SavedDoor {
                node,
                farther: distance - core::mem::replace(&mut before, distance),
            });
            SavedFootprint {
                size: it.size,
                contributions: it.contributions.clone(),
                doors: doors.collect(),
            }
        };
        Some(self.of[Row::new(row)].iter().map(saved).collect::<Vec<_>>())
    }

    fn put(&mut self, row: u32, cell: Self::Cell) -> Put {
        let services: usize = cell.iter().map(|it| it.contributions.len().max(1)).sum();
        if services > limits::SERVICES_PER_BUILDING as usize {
            return Err("it gives too many services");
        }
        let footprints = cell.into_iter().map(|SavedFootprint { size, contributions, doors }| {
            let mut distance = 0_u32;
            let doors = doors.into_iter().map(|SavedDoor { node, farther }| {
                distance = distance.saturating_add(farther);
                Reached { node, distance }
            });
            let doors = Arc::new(doors.collect());
            let footprint = Footprint { contributions, doors, size, ..Footprint::default() };
            let is_in_range = footprint.doors.is_empty() || distance < footprint.limit();
            is_in_range.then_some(footprint).ok_or("it has a door beyond its range")
        });
        self.of[Row::new(row)] = footprints.collect::<Result<_, _>>()?;
        Ok(())
    }
}
