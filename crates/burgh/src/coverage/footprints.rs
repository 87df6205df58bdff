//! What each source has given, and to which doors.
//!
//! A source keeps a *footprint* for each thing that carries its services, such as the streets and the
//! pipes: the nodes that it reached, with their distances. Edits do not visit the footprints that they spoil.
//! Each is repaired when its source next has its turn.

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
use crate::streets::distances::Distances;
use crate::streets::frontier::Reached;
use crate::streets::repair::Kept;
use crate::streets::stamps::Stamps;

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

impl Contribution {
    pub(super) fn switched_off(self) -> Self {
        Self { strength: Number::ZERO, ..self }
    }
}

/// What a source's contributions were worked out from.
#[derive(Clone, PartialEq)]
pub(super) struct Basis {
    /// Its entrances are not here: a change to those drops the basis.
    pub(super) node: Option<Row<NodeId>>,
    pub(super) offers: Offers,
    /// The count of changes to people and to demand.
    pub(super) changes: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Footprint {
    pub(crate) contributions: SmallVec<[Contribution; 1]>,
    /// They may go on beyond the range of the contributions, and are then a cache.
    pub(super) doors: Kept,
    /// The nodes that were in range when it was spread: the measure of what that costs.
    pub(super) size: u32,
    /// Cache: what the doors were searched along.
    pub(super) carrier: Carrier,
    /// Cache: the stamp of the last removal before they were.
    pub(super) removals: u64,
    /// Cache.
    pub(super) basis: Option<Basis>,
}

impl Footprint {
    pub(super) fn limit(&self) -> u32 {
        self.contributions.iter().map(|it| Slope::limit_of(it.range)).max().unwrap_or(0)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Footprints {
    pub(crate) of: Column<SourceKey, SmallVec<[Footprint; 1]>>,
    /// A door from before a removal does not mean the node that has that index now.
    pub(super) removed: Stamps,
}

impl Footprints {
    /// A footprint's doors that are in range, but for those that have been removed.
    pub(super) fn doors<'a>(&'a self, footprint: &'a Footprint) -> impl Iterator<Item = Reached> {
        let limit = footprint.limit();
        footprint.doors.distances().blocks().flat_map(move |block| {
            let void = self.removed.since(footprint.removals, block.number);
            let counted = block
                .iter()
                .filter(move |&(place, distance)| distance < limit && void >> place & 1 == 0);
            counted.map(move |(place, distance)| Reached { node: block.node(place), distance })
        })
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Row<SourceKey>, &Footprint)> {
        self.of.pages.iter().flat_map(|(key, all)| all.iter().map(move |it| (Row::new(key), it)))
    }
}

impl State for Footprints {
    fn share(&mut self) {
        self.of.pages.share();
        self.removed.share();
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

/// Doors are saved in the order of their nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedDoor {
    /// The indices between it and the door before.
    skipped: u32,
    distance: u32,
}

pub(crate) fn saved_doors(doors: impl Iterator<Item = Reached>) -> Vec<SavedDoor> {
    let (mut saved, mut next) = (Vec::new(), 0);
    // Unlike `collect`, this lets each block have a loop of its own.
    doors.for_each(|Reached { node, distance }| {
        saved.push(SavedDoor { skipped: node.index() - next, distance });
        next = node.index() + 1;
    });
    saved
}

// `Spread::complete` checks that the nodes are there.
plain_cells!(SavedDoor);

impl Cells for Footprints {
    type Cell = Vec<SavedFootprint>;
    const KIND: Option<Kind> = None;
    // One can be as large as thousands of other rows.
    const ROWS_PER_SHARE: u32 = 1;

    fn rows(&self) -> u32 {
        self.of.pages.len()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Self::Cell>> {
        let saved = |it: &Footprint| SavedFootprint {
            size: it.size,
            contributions: it.contributions.clone(),
            doors: saved_doors(self.doors(it)),
        };
        Some(self.of[Row::new(row)].iter().map(saved).collect::<Vec<_>>())
    }

    fn put(&mut self, row: u32, cell: Self::Cell) -> Put {
        let services: usize = cell.iter().map(|it| it.contributions.len().max(1)).sum();
        if services > limits::SERVICES_PER_BUILDING as usize {
            return Err("it gives too many services");
        }
        let footprints = cell.into_iter().map(|SavedFootprint { size, contributions, doors }| {
            let footprint = Footprint { contributions, size, ..Footprint::default() };
            let (mut distances, mut next, limit) = (Distances::default(), 0_u32, footprint.limit());
            for SavedDoor { skipped, distance } in doors {
                next = next.saturating_add(skipped).saturating_add(1);
                if next > limits::THINGS {
                    return Err("it refers to something that is not there");
                } else if distance >= limit {
                    return Err("it has a door beyond its range");
                }
                distances.push(Reached { node: Row::new(next - 1), distance });
            }
            Ok(Footprint { doors: distances.into(), ..footprint })
        });
        self.of[Row::new(row)] = footprints.collect::<Result<_, _>>()?;
        Ok(())
    }
}
