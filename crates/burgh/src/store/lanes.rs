use alloc::vec::Vec;
use core::ops::Range;

use burgh_wear::Ends;

use super::{Link, make_room};
use crate::Status;
use crate::number::Wear;

/// What a visit does not read of a lane.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lane {
    pub(crate) lane_type: u16,
    /// In units of `1 / WHOLE_SPAN`.
    pub(crate) span: [u16; 2],
    pub(crate) status: Status,
}

impl Lane {
    pub(crate) const WHOLE_SPAN: u16 = 10_000;

    /// The ends of its road that it counts for.
    #[inline]
    pub(crate) fn ends(&self) -> Ends {
        let touches = |end| self.status != Status::Preview && self.span.contains(&end);
        Ends::new(touches(0), touches(Self::WHOLE_SPAN))
    }
}

/// The lanes of one slice's roads, as columns. A road's lanes lie side by side, so that a visit is
/// one straight loop and a road takes only the room that it needs, however wide others are.
#[derive(Clone, Default)]
pub(crate) struct Lanes {
    pub(crate) wear: Vec<Wear>,
    /// Cache: what a visit adds.
    pub(crate) steps: Vec<Wear>,
    /// Cache: whether high wear on this lane would make its road ask for work.
    pub(crate) watched: Vec<bool>,
    pub(crate) details: Vec<Lane>,
    /// None for the gap that a removed road left.
    pub(crate) roads: Vec<Link>,
    /// `wear_rate` has changed since the steps were worked out.
    pub(crate) steps_stale: bool,
    gaps: usize,
}

impl Lanes {
    /// Appends a road's lanes, with their caches still to fill, and returns the first row.
    pub(crate) fn push(&mut self, road: u32, lanes: &[(Lane, Wear)]) -> u32 {
        fn append<T>(column: &mut Vec<T>, rows: impl ExactSizeIterator<Item = T>) {
            make_room(column, rows.len());
            column.extend(rows);
        }
        let first = self.wear.len() as u32;
        append(&mut self.wear, lanes.iter().map(|lane| lane.1));
        append(&mut self.steps, lanes.iter().map(|_| Wear::ZERO));
        append(&mut self.watched, lanes.iter().map(|_| false));
        append(&mut self.details, lanes.iter().map(|lane| lane.0));
        append(&mut self.roads, lanes.iter().map(|_| Link::to(road)));
        first
    }

    pub(crate) fn rows(&self, rows: Range<usize>) -> impl Iterator<Item = (Lane, Wear)> {
        self.details[rows.clone()].iter().copied().zip(self.wear[rows].iter().copied())
    }

    /// Frees a road's rows. Once gaps make up a sixteenth they are closed, and `moved` gets each
    /// road with its new first row.
    pub(crate) fn free(&mut self, rows: Range<usize>, mut moved: impl FnMut(u32, u32)) {
        self.gaps += rows.len();
        self.watched[rows.clone()].fill(false);
        self.roads[rows].fill(Link::NONE);
        if self.gaps * 16 <= self.wear.len() {
            return;
        }
        let (mut kept, mut previous) = (0, None);
        for row in 0..self.wear.len() {
            let Some(road) = self.roads[row].get() else { continue };
            if previous.replace(road) != Some(road) {
                moved(road, kept as u32);
            }
            self.wear[kept] = self.wear[row];
            self.steps[kept] = self.steps[row];
            self.watched[kept] = self.watched[row];
            self.details[kept] = self.details[row];
            self.roads[kept] = self.roads[row];
            kept += 1;
        }
        self.wear.truncate(kept);
        self.steps.truncate(kept);
        self.watched.truncate(kept);
        self.details.truncate(kept);
        self.roads.truncate(kept);
        self.gaps = 0;
    }
}
