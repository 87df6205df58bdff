//! Lanes, and their wear.
//!
//! By the rule, each visit adds a step to every lane of a slice's roads. Doing that would read and
//! write every lane sixteen times a day, although all that a visit can *do* is open a request. So
//! wear is worked out when it is read:
//!
//! ```text
//!   wear now = wear as of the road's last change + step × the visits since
//! ```
//!
//! That is exact in fixed point. A save has the wear as it is now.

use alloc::vec::Vec;
use core::borrow::Borrow;

use burgh_frame::SLICES;
use burgh_wear::{Ends, worn_after};
use smallvec::SmallVec;

use crate::api::error::{Error, require};
use crate::api::id::{Kind, LaneTypeId, RoadId};
use crate::api::number::{self, Wear, show};
use crate::api::words::Status;
use crate::api::{LaneDef, limits};
use crate::policy::catalog::Catalog;
use crate::store::*;

record! {
    #[derive(Copy)]
    struct Lane {
        /// As of the visit that its road's `Gauge` names.
        saved 1 wear: Wear,
        /// What each later visit adds.
        cache step: Wear,
        /// The index alone, so that four lanes fit a cache line.
        saved 2 lane_type: u16,
        /// In units of `1 / WHOLE_SPAN`.
        saved 3 span: [u16; 2],
        saved 4 status: Status,
    }
}

impl Lane {
    pub(crate) const WHOLE_SPAN: u16 = 10_000;

    pub(crate) fn check(catalog: &Catalog, def: &LaneDef) -> Result<Self, Error> {
        let span = |at| number::check("span", at, 0.0, 1.0).map(Self::span_units);
        Ok(Self {
            lane_type: catalog.lane_types.find(def.lane_type)?.index() as u16,
            span: [span(def.span_from)?, span(def.span_to)?],
            status: def.status,
            wear: number::wear(def.wear)?,
            step: Wear::ZERO,
        })
    }

    pub(crate) fn view(self, catalog: &Catalog) -> LaneDef {
        let [span_from, span_to] = self.span.map(|at| f64::from(at) / f64::from(Self::WHOLE_SPAN));
        let lane_type = catalog.lane_types.id(self.type_row());
        LaneDef { lane_type, status: self.status, wear: show(self.wear), span_from, span_to }
    }

    /// For a lane that a save gave.
    pub(super) fn validate(self, catalog: &Catalog) -> Result<(), Error> {
        require(catalog.lane_types.get(self.type_row()).is_some(), "a lane's type is not there")?;
        require(self.span.iter().all(|&at| at <= Self::WHOLE_SPAN), "a lane goes beyond its road")
    }

    pub(super) fn span_units(at: f64) -> u16 {
        let units = libm::round(at * f64::from(Self::WHOLE_SPAN)) as u16;
        // Rounding must not make a lane touch an end that it only comes near.
        if at > 0.0 && at < 1.0 { units.clamp(1, Self::WHOLE_SPAN - 1) } else { units }
    }

    #[inline]
    pub(crate) fn type_row(&self) -> Row<LaneTypeId> {
        Row::new(self.lane_type.into())
    }

    /// The ends of its road that it counts for.
    #[inline]
    pub(crate) fn ends(&self) -> Ends {
        match self.status {
            Status::Preview => Ends::new(false, false),
            _ => Ends::touching(self.span.contains(&0), self.span.contains(&Self::WHOLE_SPAN)),
        }
    }
}

/// Where a road's lanes lie, and their highest wear: crews and overlays ask for nothing else.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gauge {
    /// The visits that the road had had when its lanes were last written.
    visits: u32,
    /// Whether one lane has both the highest wear and the largest step, as after any whole repair.
    /// Otherwise the lanes must be read.
    has_leader: bool,
    wear: Wear,
    step: Wear,
    first_lane: u32,
    lane_count: u8,
}

impl Gauge {
    #[inline]
    fn rows(&self) -> Rows {
        self.first_lane..self.first_lane + u32::from(self.lane_count)
    }
}

type LanePages = Pages<Lane, { limits::LANES_PER_ROAD as usize }>;

/// Each road's lanes lie side by side in one page, so a road takes only the room that it needs,
/// however wide others are. A run that is given up waits for the next road of that width.
#[derive(Clone, Default)]
pub(crate) struct Lanes {
    rows: LanePages,
    /// The first rows of the free runs, by their length.
    free: Shared<Vec<Vec<u32>>>,
    gauges: Column<RoadId, Gauge>,
    /// How often the system has fired.
    pub(crate) firings: u64,
}

impl Lanes {
    /// The visits that a slice has had.
    #[inline]
    pub(super) fn visits(&self, slice: u8) -> u32 {
        ((self.firings + u64::from(SLICES as u8 - 1 - slice)) / SLICES as u64) as u32
    }

    #[inline]
    pub(super) fn count(&self, road: Row<RoadId>) -> u32 {
        self.gauges[road].lane_count.into()
    }

    /// A road's lanes, with their wear as it is now.
    #[inline]
    pub(crate) fn of(&self, road: Row<RoadId>) -> impl Iterator<Item = Lane> {
        self.at_visit(road, self.visits(slice_of(road)))
    }

    #[inline]
    fn at_visit(&self, road: Row<RoadId>, visit: u32) -> impl Iterator<Item = Lane> {
        let gauge = &self.gauges[road];
        let (lanes, since) = (self.rows.run(gauge.rows()).iter(), visit - gauge.visits);
        lanes.map(move |lane| Lane { wear: worn_after(lane.wear, lane.step, since), ..*lane })
    }

    /// Whether a road's lanes are the same in two states, but for the wear that time alone brings.
    pub(crate) fn are_same(&self, other: &Self, road: Row<RoadId>) -> bool {
        let visit = self.visits(slice_of(road)).max(other.visits(slice_of(road)));
        let [own, others] = [self, other].map(|it| it.at_visit(road, visit));
        self.count(road) == other.count(road) && own.zip(others).all(|(own, it)| own.same(&it))
    }

    /// A road's wear at its start and its end.
    pub(crate) fn wear_at_ends(&self, road: Row<RoadId>) -> (Wear, Wear) {
        burgh_wear::road_wear(self.of(road).map(|lane| (lane.wear, lane.ends())))
    }

    /// The higher of those two.
    #[inline]
    pub(crate) fn wear(&self, road: Row<RoadId>) -> Wear {
        self.read(road, &self.gauges[road])
    }

    #[inline(always)]
    fn read(&self, road: Row<RoadId>, gauge: &Gauge) -> Wear {
        if gauge.has_leader {
            return worn_after(gauge.wear, gauge.step, self.visits(slice_of(road)) - gauge.visits);
        }
        let (start, end) = self.wear_at_ends(road);
        start.max(end)
    }

    /// Shows the same at each index of a buffer, with none where there is no road.
    #[inline]
    pub(crate) fn fill_wear<T>(&self, buffer: &mut [T], show: impl Fn(Option<Wear>) -> T) {
        // A road with no lanes has a leader, so only a vacant index has neither.
        self.gauges.fill(buffer, |road, gauge| {
            show((gauge.has_leader || gauge.lane_count > 0).then(|| self.read(road, gauge)))
        });
    }

    /// The visit on which a road's wear reaches `alarm`, if it ever does.
    #[inline]
    pub(super) fn visit_reaching(&self, road: Row<RoadId>, alarm: Wear) -> Option<u32> {
        let gauge = &self.gauges[road];
        let visits = if gauge.has_leader {
            burgh_wear::visits_until(gauge.wear, gauge.step, alarm)
        } else {
            let lanes = self.rows.run(gauge.rows()).iter().filter(|lane| lane.ends().any());
            lanes.filter_map(|lane| burgh_wear::visits_until(lane.wear, lane.step, alarm)).min()
        };
        visits.map(|visits| gauge.visits.saturating_add(visits))
    }

    /// Brings a road's lanes up to date, changes them, and works out its gauge anew.
    #[inline]
    pub(super) fn change(&mut self, road: Row<RoadId>, change: impl FnOnce(&mut [Lane])) {
        let (visits, gauge) = (self.visits(slice_of(road)), &mut self.gauges[road]);
        let (lanes, since) = (self.rows.run_mut(gauge.rows()), visits - gauge.visits);
        lanes.iter_mut().for_each(|lane| lane.wear = worn_after(lane.wear, lane.step, since));
        change(lanes);

        let counted = || lanes.iter().filter(|lane| lane.ends().any());
        let (wear, step) = counted().map(|lane| (lane.wear, lane.step)).max().unwrap_or_default();
        let has_leader = counted().all(|lane| lane.step <= step);
        *gauge = Gauge { visits, has_leader, wear, step, ..*gauge };
    }

    /// Gives a road other lanes, with their wear as it is now. A `change` must follow.
    pub(super) fn replace(&mut self, road: Row<RoadId>, lanes: &[Lane]) {
        self.free_run(road);
        let (first_lane, visits) = (self.store_run(lanes), self.visits(slice_of(road)));
        self.gauges[road] =
            Gauge { visits, first_lane, lane_count: lanes.len() as u8, ..Gauge::default() };
    }

    fn store_run(&mut self, lanes: &[Lane]) -> u32 {
        let (count, page) = (lanes.len() as u32, LanePages::PAGE as u32);
        if count == 0 {
            return 0;
        }
        let has_free = self.free.get(lanes.len()).is_some_and(|runs| !runs.is_empty());
        let free = has_free.then(|| self.free.to_mut()[lanes.len()].pop()).flatten();
        let end = self.rows.len();
        let first = free.unwrap_or(if end % page + count > page {
            end.next_multiple_of(page)
        } else {
            end
        });
        self.rows.touch(first + count - 1);
        self.rows.run_mut(first..first + count).copy_from_slice(lanes);
        first
    }

    fn free_run(&mut self, road: Row<RoadId>) {
        let rows = self.gauges[road].rows();
        if !rows.is_empty() {
            let free = self.free.to_mut();
            free.resize(free.len().max(rows.len() + 1), Vec::new());
            free[rows.len()].push(rows.start);
        }
    }

    /// Something of a road's gauge, to [`warm`] it.
    #[inline]
    pub(super) fn touch_gauge(&self, road: Row<RoadId>) -> u32 {
        self.gauges[road].visits ^ self.gauges[road].first_lane
    }

    /// The same of its lanes.
    #[inline]
    pub(super) fn touch_lanes(&self, road: Row<RoadId>) -> u32 {
        let run = self.rows.run(self.gauges[road].rows());
        run.first()
            .zip(run.last())
            .map_or(0, |(first, last)| u32::from(first.lane_type ^ last.lane_type))
    }
}

impl State for Lanes {
    fn share(&mut self) {
        self.rows.share();
        self.free.share();
        self.gauges.pages.share();
    }

    #[inline]
    fn remove_thing(&mut self, kind: Kind, index: u32) {
        if kind == Kind::Road {
            self.free_run(Row::new(index));
            self.gauges.reset(Row::new(index));
        }
    }

    /// Whatever changes a road's lanes writes its gauge.
    fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
        if changes.kind == Kind::Road {
            let written = self.gauges.pages.unshared(&other.gauges.pages).flatten();
            written
                .filter(|&it| !self.are_same(other, Row::new(it)))
                .for_each(|it| changes.rows.insert(it));
        }
    }
}

impl Cells for Lanes {
    type Cell = SmallVec<[Lane; 8]>;
    const KIND: Option<Kind> = Some(Kind::Road);

    fn rows(&self) -> u32 {
        self.gauges.pages.len()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Self::Cell>> {
        Some(self.of(Row::new(row)).collect::<Self::Cell>())
    }

    fn put(&mut self, row: u32, lanes: Self::Cell) -> Put {
        let is_in_range = |lane: &Lane| (Wear::ZERO..=burgh_wear::max_wear()).contains(&lane.wear);
        if lanes.len() > limits::LANES_PER_ROAD as usize {
            return Err("it has too many lanes");
        } else if !lanes.iter().all(is_in_range) {
            return Err("a wear is out of range");
        }
        self.replace(Row::new(row), &lanes);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
