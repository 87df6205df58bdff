//! What can be done to a road: its make-up, its traffic and its repair.

use alloc::vec::Vec;

use burgh_frame::{SLICES, Schedule};
use burgh_maintenance::crew::road_work;
use burgh_num::Scalar;

use super::interface::{Access, Around, Maintained, Mend, Site, unless};
use super::lanes::Lane;
use super::wear::{Road, Roads};
use crate::api::error::{Error, at_most, reason, require};
use crate::api::explanations::Outlook;
use crate::api::id::*;
use crate::api::number::{self, Number, Wear, show, show_metres};
use crate::api::words::Status;
use crate::api::{self, RoadDef, Street, Traffic, features, limits};
use crate::policy::catalog::ROADS_TRADE;
use crate::policy::definitions::Modifier;
use crate::store::{Ids, Row, slice_of};
use crate::streets::network::Link;

impl Road {
    /// Checks all of a definition but its street.
    pub(crate) fn check(around: Around<'_>, def: &RoadDef) -> Result<(Self, Vec<Lane>), Error> {
        let (catalog, districts) = (&around.policies.catalog, &around.policies.districts);
        features::COVERAGE.require_if(def.walkable.is_some())?;
        at_most("lanes in one road", def.lanes.len(), limits::LANES_PER_ROAD)?;
        let lanes = def.lanes.iter().map(|lane| Lane::check(catalog, lane));
        let lanes = lanes.collect::<Result<_, _>>()?;
        let road = Self {
            status: def.status,
            native: def.native,
            maintained: def.maintained,
            passable: def.passable,
            district: districts.find_if_given(def.district)?,
            trade: catalog.trades.find_if_given(def.trade)?.unwrap_or(ROADS_TRADE),
            request: None,
        };
        Ok((road, lanes))
    }
}

impl Roads {
    /// For callers that have checked that there is room.
    pub(crate) fn add(&mut self, around: Around<'_>, road: Road, lanes: &[Lane]) -> Row<RoadId> {
        let row = self.table.insert_with_room(Road { request: None, ..road });
        self.replace_lanes(around, row, lanes);
        row
    }

    fn is_walkable(&self, row: Row<RoadId>) -> bool {
        self.walkable[row].unwrap_or(self.table[row].passable)
    }

    /// A link, open to all that may pass this road.
    pub(crate) fn opened(&self, row: Row<RoadId>, link: Link) -> Link {
        let Road { status, passable, .. } = self.table[row];
        let is_live = status == Status::Live;
        Link { is_open: is_live && passable, is_walkable: is_live && self.is_walkable(row), ..link }
    }

    pub(crate) fn set_walkable(&mut self, row: Row<RoadId>, walkable: Option<bool>) {
        if features::COVERAGE.is_built {
            self.walkable.set(row, walkable);
        }
    }

    /// All of a road's view but `claimed_by`.
    pub(crate) fn view(&self, around: Around<'_>, requests: &Ids, row: Row<RoadId>) -> api::Road {
        let (road, link, nodes) =
            (&self.table[row], around.network.links[row], &around.network.nodes);
        let (start, end) = self.lanes.wear_at_ends(row);
        api::Road {
            status: road.status,
            native: road.native,
            maintained: road.maintained,
            lanes: self.lanes.count(row),
            start_wear: show(start),
            end_wear: show(end),
            priority: self.priority(around, row.index()),
            speed_factor: show(self.speed_factor(around, row)),
            request: requests.typed(road.request),
            claimed_by: None,
            district: around.policies.districts.id_if_any(road.district),
            street: link.map(|link| Street {
                from: nodes.id(link.ends[0]),
                to: nodes.id(link.ends[1]),
                length: link.length_given.then(|| show_metres(link.length)),
                one_way: link.one_way,
            }),
            length: link.map_or(0.0, |link| show_metres(link.length)),
            slice: slice_of(row).into(),
            trade: around.policies.catalog.trades.id(road.trade),
            passable: road.passable,
            walkable: self.is_walkable(row),
        }
    }

    /// Changes how many lanes a road has. They must be within the limit.
    pub(crate) fn replace_lanes(&mut self, around: Around<'_>, row: Row<RoadId>, lanes: &[Lane]) {
        self.lanes.replace(row, lanes);
        self.change(around, row, |_, _| {});
    }

    /// Checks that a road has a lane with this number.
    pub(crate) fn lane_number(&self, row: Row<RoadId>, lane: u32) -> Result<usize, Error> {
        let count = self.lanes.count(row);
        require(count > 0, reason::NO_LANES)?;
        number::count("lane", lane, count - 1).map(|lane| lane as usize)
    }

    /// The wear of one vehicle on a lane. Only the relative part of a modifier applies to it.
    #[inline]
    pub(crate) fn per_vehicle(around: Around<'_>, modifier: Modifier, lane: &Lane) -> Number {
        let factor = around.policies.catalog.lane_types[lane.type_row()].traffic_factor;
        Modifier::new(Number::ZERO, modifier.relative()).apply(factor)
    }

    pub(crate) fn add_traffic(
        &mut self,
        around: Around<'_>,
        traffic: &[Traffic],
    ) -> Result<(), Error> {
        for entry in traffic {
            let row = self.table.find(entry.road)?;
            entry.lane.map(|lane| self.lane_number(row, lane)).transpose()?;
        }
        for entry in traffic.iter().filter(|entry| entry.vehicles > 0) {
            let (row, mut most) = (Row::new(entry.road.index()), Number::ZERO);
            let (skipped, taken) = entry.lane.map_or((0, usize::MAX), |lane| (lane as usize, 1));
            self.change_wear(around, row, |road, lanes| {
                let modifier = road.modifier(around, row);
                for lane in
                    lanes.iter_mut().skip(skipped).take(taken).filter(|lane| road.wears(lane))
                {
                    let amount = burgh_wear::traffic_wear(
                        Self::per_vehicle(around, modifier, lane),
                        entry.vehicles,
                    );
                    lane.wear = burgh_wear::worn(lane.wear, number::to_wear(amount));
                    most = most.max(amount);
                }
            });
            let today = self.traffic[row].today(around.tick);
            *today = today.plus(most);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn speed_factor(&self, around: Around<'_>, row: Row<RoadId>) -> Number {
        let wear = number::from_wear(self.lanes.wear(row));
        burgh_wear::speed_factor((wear, wear), around.rules.roads.slowdown)
    }
}

impl Maintained for Roads {
    fn things(&self) -> &Ids {
        self.table.all_ids()
    }

    fn is_kept_up(&self, _: Around<'_>, _: u32) -> bool {
        true
    }

    fn site(&self, around: Around<'_>, index: u32) -> Site {
        let row = Row::new(index);
        let road = &self.table[row];
        let access = around.network.links[row].map(|link| Access {
            nodes: link.ends,
            along: link.is_open.then_some(row),
            one_way: link.is_open && link.one_way,
        });
        Site {
            status: road.status,
            trade: road.trade,
            district: road.district_of(around, row),
            access,
        }
    }

    fn request(&self, index: u32) -> Option<Row<RequestId>> {
        self.table[Row::new(index)].request
    }

    fn set_request(&mut self, around: Around<'_>, index: u32, request: Option<Row<RequestId>>) {
        self.table[Row::new(index)].request = request;
        self.renew_due(around, Row::new(index));
    }

    fn set_maintained(&mut self, around: Around<'_>, index: u32, maintained: bool) {
        self.table[Row::new(index)].maintained = maintained;
        self.renew_due(around, Row::new(index));
    }

    fn is_maintained(&self, index: u32) -> bool {
        let road = &self.table[Row::new(index)];
        road.maintained && !road.native
    }

    fn priority(&self, around: Around<'_>, index: u32) -> i32 {
        let row = Row::new(index);
        let wear = self.lanes.wear(row);
        burgh_wear::priority((wear, wear), self.table[row].threshold(around))
    }

    fn urgency(&self, _: Around<'_>, _: u32, priority: i32) -> u8 {
        priority.clamp(0, 100) as u8
    }

    fn damage(&self, _: Around<'_>, index: u32) -> Number {
        number::from_wear(self.lanes.wear(Row::new(index))).over_count(10)
    }

    fn work(&self, around: Around<'_>, index: u32) -> Number {
        let row = Row::new(index);
        let road = &self.table[row];
        let wear = self
            .lanes
            .of(row)
            .filter(|lane| road.wears(lane))
            .map(|lane| number::from_wear(lane.wear));
        road_work(
            wear.sum(),
            number::metres(around.network.links[row].map_or(0, |link| link.length)),
        )
    }

    fn mend(&mut self, around: Around<'_>, index: u32, mend: Mend) {
        let row = Row::new(index);
        let before = self.lanes.wear(row);
        let peak = self.peak.today(around.tick);
        *peak = before.max(*peak);
        let share = match mend {
            Mend::Work(work) => work.over(self.work(around, index)).sat(),
            _ => Number::ONE,
        };
        let mended = |wear: Wear| {
            let number = number::from_wear(wear);
            match mend {
                Mend::Whole => Wear::ZERO,
                // Wear was rounded up on its way in: the amount that it was typed as clears it.
                Mend::Amount(amount) if number::to_wear(amount) >= wear => Wear::ZERO,
                Mend::Amount(amount) => number::to_wear(burgh_wear::repaired(number, amount)),
                Mend::Work(_) => number::to_wear(burgh_wear::repaired(number, number.times(share))),
            }
        };
        self.mended[row] = around.tick + 1;
        self.change_wear(around, row, |road, lanes| {
            lanes
                .iter_mut()
                .filter(|lane| road.wears(lane))
                .for_each(|lane| lane.wear = mended(lane.wear));
        });
    }

    fn next_request(&self, around: Around<'_>, index: u32) -> Result<u64, Outlook> {
        let row = Row::new(index);
        let road = &self.table[row];
        unless(road.status == Status::Preview, Outlook::NotLive)?;
        unless(road.native, Outlook::Native)?;
        unless(!road.maintained, Outlook::NotMaintained)?;
        let (alarm, modifier) =
            (burgh_wear::alarm_wear(road.threshold(around)), road.modifier(around, row));
        let lanes = self.lanes.of(row).filter(|lane| lane.ends().any());
        let visits = lanes.filter_map(|lane| {
            burgh_wear::visits_until(lane.wear, road.step(around, modifier, &lane), alarm)
        });
        let later_visits = visits.min().ok_or(Outlook::NeverNeedsWork)?.saturating_sub(1);
        let between_visits = Schedule::ROAD_WEAR.interval() * SLICES as u64;
        Ok(Schedule::ROAD_WEAR.next_visit(around.tick, slice_of(row))
            + u64::from(later_visits) * between_visits)
    }

    fn rates_changed(&mut self, _: Around<'_>) {
        self.mark_rates_stale();
    }

    fn modifiers_changed(&mut self, Around { policies, .. }: Around<'_>) {
        if self.trades.iter().any(|&it| policies.has_changed(policies.catalog.trades[it].stat)) {
            self.mark_rates_stale();
        }
    }
}
