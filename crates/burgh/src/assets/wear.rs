//! The state of roads, and the sliced system that wears them.
//!
//! Wear is worked out when it is read, as `lanes.rs` tells. Each road notes the visit on which it will
//! ask for work, and a visit only scans those numbers. That holds as long as every change to a road
//! goes through [`Roads::change`].

use alloc::vec::Vec;

use burgh_frame::{SLICES, Schedule};

use super::interface::Around;
use super::lanes::{Lane, Lanes};
use crate::api::id::*;
use crate::api::number::{self, Number, Wear};
use crate::api::words::Status;
use crate::policy::definitions::Modifier;
use crate::store::*;

record! {
    #[derive(Copy)]
    struct Road {
        saved 1 status: Status,
        saved 2 native: bool,
        saved 3 maintained: bool,
        saved 4 passable: bool,
        saved 5 trade: Row<TradeId>,
        /// Its own. See `district_of` for the one that it is in.
        saved 6 district: Option<Row<DistrictId>>,
        cache request: Option<Row<RequestId>>,
    }
}

impl Road {
    #[inline]
    pub(super) fn threshold(&self, around: Around<'_>) -> u8 {
        around.threshold(self.trade, around.rules.roads.threshold)
    }

    /// Whether it asks for work when it needs some.
    #[inline]
    pub(crate) fn asks(&self) -> bool {
        self.maintained && !self.native && self.status != Status::Preview
    }

    /// Whether time and traffic touch this lane of it.
    #[inline]
    pub(crate) fn wears(&self, lane: &Lane) -> bool {
        self.status != Status::Preview && lane.status != Status::Preview
    }

    /// The trade whose services it carries: its own, while it is live.
    #[inline]
    pub(crate) fn carrier(&self) -> Option<Row<TradeId>> {
        (self.status == Status::Live).then_some(self.trade)
    }

    /// What a visit adds to one of its lanes, under the modifier of its trade.
    #[inline]
    pub(crate) fn step(&self, around: Around<'_>, modifier: Modifier, lane: &Lane) -> Wear {
        if !self.wears(lane) {
            Wear::ZERO
        } else if self.native {
            burgh_wear::native_step()
        } else {
            let time_factor = around.policies.catalog.lane_types[lane.type_row()].time_factor;
            number::to_wear(burgh_wear::step(modifier.apply(time_factor)))
        }
    }

    /// The district that it is in, if it has this row: its own, or else its nodes'.
    #[inline]
    pub(crate) fn district_of(
        &self,
        around: Around<'_>,
        row: Row<RoadId>,
    ) -> Option<Row<DistrictId>> {
        self.district.or_else(|| around.network.district_along(row))
    }

    #[inline]
    pub(crate) fn modifier(&self, around: Around<'_>, row: Row<RoadId>) -> Modifier {
        around.policies.trade_modifier(self.district_of(around, row), self.trade)
    }
}

const NEVER: u32 = u32::MAX;

chunked! {
    struct RoadChunks of RoadId {
        /// The visit on which each asks for work.
        cache due: Due(u32) = NEVER,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Roads {
        saved 540 table: Table<RoadId, Road>,
        saved 541 lanes: Lanes,
        nested chunks: Chunks<RoadChunks>,
        /// One more than the tick on which each was last mended, or 0.
        history 542 mended: Column<RoadId, u64>,
        /// The wear that traffic has brought.
        history 543 traffic: Column<RoadId, Daily<Number>>,
        /// The highest wear that was mended.
        history 544 peak: Daily<Wear> as Roads,
        /// With none, it is walkable while it is passable. Few have one, so it lies apart from the record.
        saved 545 walkable: Column<RoadId, Option<bool>> where COVERAGE,
        /// One bit for each slice whose steps are from before a change of rates.
        cache stale_slices: u16,
        /// Every trade that a road has had.
        cache trades: Vec<Row<TradeId>>,
    }
}

impl Roads {
    /// Visits the slice that is due, and lists in order the roads that need work and have no request.
    pub(crate) fn visit(&mut self, around: Around<'_>, needy: &mut Vec<u32>) {
        let slice = Schedule::ROAD_WEAR.slice(around.tick);
        self.renew_rates(around, slice);
        self.lanes.firings += 1;
        let now = self.lanes.visits(slice);
        for (chunk, due) in self.chunks.due::<&Due>(slice) {
            for (first, due) in (0..).step_by(64).zip(due.chunks(64)) {
                // Branch once for each road that is due, and not once a road.
                let mut flags = [false; 64];
                flags.iter_mut().zip(due).for_each(|(flag, &due)| *flag = due <= now);
                burgh_frame::for_each_set(&flags, |place| needy.push(chunk.index(first + place)));
            }
        }
    }

    /// A rate or the threshold has changed: each slice takes that up at its next visit.
    pub(crate) fn mark_rates_stale(&mut self) {
        self.stale_slices = u16::MAX;
    }

    fn has_stale_rates(&self, slice: u8) -> bool {
        self.stale_slices >> slice & 1 == 1
    }

    fn renew_rates(&mut self, around: Around<'_>, slice: u8) {
        if self.has_stale_rates(slice) {
            self.stale_slices &= !(1 << slice);
            for row in (slice.into()..self.table.rows()).step_by(SLICES).map(Row::new) {
                if self.table.get(row).is_some() {
                    self.change(around, row, |_, _| {});
                }
            }
        }
    }

    /// Brings what a request for each of these roads reads into the cache.
    #[inline]
    pub(crate) fn warm_for_requests(
        &self,
        around: Around<'_>,
        rows: impl Iterator<Item = Row<RoadId>> + Clone,
    ) {
        warm(rows.clone().map(|row| {
            self.table[row].trade.index()
                ^ self.table.touch_id(row)
                ^ self.lanes.touch_gauge(row)
                ^ around.network.links[row].map_or(0, |link| link.length)
        }));
        warm(rows.map(|row| around.network.district_along(row).map_or(0, Row::index)));
    }

    /// The same for what a repair reads.
    #[inline]
    pub(crate) fn warm_for_repairs(&self, rows: impl Iterator<Item = Row<RoadId>> + Clone) {
        warm(rows.clone().map(|row| {
            self.table[row].trade.index() ^ self.mended[row] as u32 ^ self.lanes.touch_gauge(row)
        }));
        warm(rows.map(|row| self.lanes.touch_lanes(row)));
    }

    /// Changes a road or its lanes.
    #[inline]
    pub(crate) fn change(
        &mut self,
        around: Around<'_>,
        row: Row<RoadId>,
        change: impl FnOnce(&mut Road, &mut [Lane]),
    ) {
        let mut road = self.table[row];
        self.lanes.change(row, |lanes| {
            change(&mut road, lanes);
            let modifier = road.modifier(around, row);
            lanes.iter_mut().for_each(|lane| lane.step = road.step(around, modifier, lane));
        });
        if self.table[row] != road {
            self.table[row] = road;
        }
        if !self.trades.contains(&road.trade) {
            self.trades.push(road.trade);
        }
        self.renew_due(around, row);
    }

    /// The same for a change to its wear alone.
    #[inline]
    pub(super) fn change_wear(
        &mut self,
        around: Around<'_>,
        row: Row<RoadId>,
        change: impl FnOnce(&Road, &mut [Lane]),
    ) {
        let road = &self.table[row];
        self.lanes.change(row, |lanes| change(road, lanes));
        // While it has a request it is due never, whatever its wear.
        if road.request.is_none() {
            self.renew_due(around, row);
        }
    }

    #[inline]
    pub(super) fn renew_due(&mut self, around: Around<'_>, row: Row<RoadId>) {
        let road = &self.table[row];
        let due = (road.asks() && road.request.is_none()).then(|| {
            self.lanes.visit_reaching(row, burgh_wear::alarm_wear(road.threshold(around)))
        });
        self.chunks.set::<Due>(row, due.flatten().unwrap_or(NEVER));
    }

    pub(super) fn complete(&mut self, around: Around<'_>) -> Loaded {
        let catalog = &around.policies.catalog;
        self.table.validate(|row, _| self.lanes.of(row).try_for_each(|it| it.validate(catalog)))?;
        // No lane has a step yet, so the visits that this adds bring no wear.
        self.lanes.firings = Schedule::ROAD_WEAR.firing(Schedule::ROAD_WEAR.next(around.tick));
        self.table.select(|_| true).into_iter().for_each(|row| self.change(around, row, |_, _| {}));
        Ok(())
    }

    pub(super) fn check_caches(&self, fresh: &Self, _: Around<'_>) -> Checked {
        agree("the count of firings is out of date", self.lanes.firings == fresh.lanes.firings)?;
        self.table.check("its request, steps or due visit are out of date", |row, road| {
            let next_visit = self.lanes.visits(slice_of(row)) + 1;
            let [due, fresh_due] =
                [self, fresh].map(|it| it.chunks.get::<Due>(row).max(next_visit));
            let (start, end) = self.lanes.wear_at_ends(row);
            road.request == fresh.table[row].request
                && self.lanes.wear(row) == start.max(end)
                && self.trades.contains(&road.trade)
                && (self.has_stale_rates(slice_of(row))
                    || (due == fresh_due && self.lanes.of(row).eq(fresh.lanes.of(row))))
        })
    }
}
