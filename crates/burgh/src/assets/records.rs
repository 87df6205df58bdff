//! What this folder adds to saves, and how it checks and completes what a save gave it.

use super::all::Assets;
use super::buildings::{BuildingUpkeep, decay_of};
use super::interface::Around;
use super::parks::Parks;
use super::pools::LOOK;
use super::wear::Roads;
use crate::api::error::{Error, require};
use crate::api::id::*;
use crate::api::part::Part;
use crate::api::{limits, number};
use crate::policy::catalog::ROADS_TRADE;
use crate::store::*;

fields!(RoadUse { trade: Row<TradeId>, passable: bool });

pub(crate) static ROAD_USE: Section<Assets, RoadUse> = Section {
    head: Head::new(40, "use", Part::Roads).of(Kind::Road),
    rows: |it| it.roads.table.rows(),
    capture: |it, row| {
        let road = it
            .roads
            .table
            .get(Row::new(row))
            .filter(|road| road.trade != ROADS_TRADE || !road.passable)?;
        Some(RoadUse { trade: road.trade, passable: road.passable })
    },
    restore: |it, row, RoadUse { trade, passable }| {
        it.roads.table.loaded(row).map(|road| (road.trade, road.passable) = (trade, passable))
    },
};

pub(crate) static ROAD_MENDED: Section<Assets, u64> = Section {
    head: Head::new(41, "mended", Part::Roads).of(Kind::Road).not_hashed(),
    rows: |it| it.roads.table.rows(),
    capture: |it, row| Some(it.roads.table.get(Row::new(row))?.mended).filter(|&tick| tick > 0),
    restore: |it, row, mended| it.roads.table.loaded(row).map(|road| road.mended = mended),
};

pub(crate) static ROAD_TRAFFIC: Section<Assets, Daily<i64>> = Section {
    head: Head::new(42, "traffic", Part::Roads).of(Kind::Road).not_hashed(),
    rows: |it| it.roads.traffic.pages.len(),
    capture: |it, row| it.roads.traffic.get(Row::new(row)),
    restore: |it, row, days| {
        it.roads.table.present(Row::new(row)).map(|row| it.roads.traffic[row] = days)
    },
};

pub(crate) static PEAK_WEAR: Section<Assets, Daily<i32>> = Section {
    head: Head::new(43, "peak_wear", Part::Roads).not_hashed(),
    rows: |_| 1,
    capture: |it, _| it.roads.peak.if_used(),
    restore: |it, _, peak| {
        it.roads.peak = peak;
        Ok(())
    },
};

pub(crate) static PARK_MENDED: Section<Assets, u64> = Section {
    head: Head::new(44, "mended", Part::Parks).of(Kind::Park).not_hashed(),
    rows: |it| it.parks.table.rows(),
    capture: |it, row| it.parks.upkeep.care[Row::new(row)].mended,
    restore: |it, row, tick| {
        it.parks
            .table
            .present(Row::new(row))
            .map(|row| it.parks.upkeep.care[row].mended = Some(tick))
    },
};

/// The buildings themselves are another folder's, so `complete` checks that they exist.
fn building(row: u32) -> Result<Row<BuildingId>, Error> {
    number::count("building", row, limits::THINGS - 1).map(Row::new)
}

fields!(BuildingCare { maintenance: u16, maintained: bool });

pub(crate) static BUILDING_CARE: Section<Assets, BuildingCare> = Section {
    head: Head::new(45, "upkeep", Part::Buildings).of(Kind::Building),
    rows: |it| it.buildings.upkeep.pools.pages.len().max(it.buildings.upkeep.care.pages.len()),
    capture: |it, row| {
        let (upkeep, row) = (&it.buildings.upkeep, Row::new(row));
        let record = BuildingCare {
            maintenance: upkeep.maintenance(row),
            maintained: !upkeep.care[row].is_left_alone,
        };
        (record.maintenance > 0 || !record.maintained).then_some(record)
    },
    restore: |it, row, record| {
        let (upkeep, row) = (&mut it.buildings.upkeep, building(row)?);
        (upkeep.pools[row].maintenance, upkeep.care[row].is_left_alone) =
            (record.maintenance, !record.maintained);
        Ok(())
    },
};

pub(crate) static BUILDING_MENDED: Section<Assets, u64> = Section {
    head: Head::new(46, "mended", Part::Buildings).of(Kind::Building).not_hashed(),
    rows: |it| it.buildings.upkeep.care.pages.len(),
    capture: |it, row| it.buildings.upkeep.care[Row::new(row)].mended,
    restore: |it, row, tick| {
        building(row).map(|row| it.buildings.upkeep.care[row].mended = Some(tick))
    },
};

impl Assets {
    /// Checks what a save gave this folder, and works out its caches.
    pub(crate) fn complete(&mut self, around: Around<'_>) -> Loaded {
        let (catalog, districts) = (&around.policies.catalog, &around.policies.districts);
        self.roads.table.validate(|row, road| {
            catalog.lane_types.all_present(self.roads.lanes(row).map(|lane| lane.type_row()))?;
            catalog.trades.present(road.trade)?;
            districts.all_present(road.district)
        })?;
        for row in self.roads.table.select(|_| true) {
            self.roads.change(around, row, |_, _| {});
        }

        self.parks.table.validate(|row, park| {
            let size = catalog.park_types[catalog.park_types.present(park.park_type)?].pool;
            number::count("maintenance", self.parks.upkeep.maintenance(row).into(), size.into())?;
            districts.all_present(park.district)?;
            around.network.nodes.all_present(park.node)
        })?;
        for (row, park) in self.parks.table.iter() {
            self.parks.at_nodes.relocate(row, None, park.node);
        }
        self.parks.renew_all(around);

        let (upkeep, buildings) = (&self.buildings.upkeep, &around.policies.buildings.table);
        for (index, _) in upkeep.care.pages.iter() {
            let row = Row::new(index);
            let size = decay_of(around.policies, row).map_or(0, |decay| decay.pool);
            let fits = upkeep.maintenance(row) <= size
                && (buildings.get(row).is_some() || upkeep.care.get(row).is_none());
            require(fits, "its upkeep does not fit it").map_err(impossible(row))?;
        }
        buildings.iter().for_each(|(row, _)| self.buildings.renew(around, row, None));
        Ok(())
    }
}

impl Roads {
    /// Compares the caches with those of the same state, freshly loaded.
    pub(crate) fn check(&self, fresh: &Self) -> Checked {
        let (kept, new) = (self, fresh);
        agree(
            "the count of firings is out of date",
            kept.firings == new.firings && kept.due.slices() == new.due.slices(),
        )?;
        kept.table.check("its request, steps or due visit are out of date", |row, road| {
            let slice = kept.due.slice_of(row);
            let [due, new_due] =
                [kept, new].map(|it| it.due.get(row).0.max(kept.visits(slice) + 1));
            let (start, end) = kept.wear_at_ends(row);
            road.request == new.table[row].request
                && kept.wear(row) == start.max(end)
                && kept.trades.contains(&road.trade)
                && (kept.stale_slices >> slice & 1 == 1
                    || (due == new_due && kept.lanes(row).eq(new.lanes(row))))
        })
    }
}

impl Parks {
    pub(crate) fn check(&self, fresh: &Self, around: Around<'_>) -> Checked {
        let (kept, mut new) = (self, fresh.clone());
        kept.table.check("its request, decay or coverage is out of date", |row, park| {
            if kept.upkeep.pools[row].look_below != LOOK {
                // Visits pass this park over, so looking at it must change nothing.
                new.look_at(around, row, &mut Journal::default());
            }
            (*park, kept.upkeep.pools[row], kept.upkeep.care[row])
                == (new.table[row], new.upkeep.pools[row], new.upkeep.care[row])
                && park.node.is_none_or(|node| kept.at_nodes.unordered(node).any(|it| it == row))
        })
    }
}

impl BuildingUpkeep {
    pub(crate) fn check(&self, fresh: &Self, around: Around<'_>) -> Checked {
        let (kept, mut new) = (self, fresh.clone());
        around.policies.buildings.table.check("its request or decay is out of date", |row, _| {
            let is_passed_over = kept.upkeep.pools[row].look_below != LOOK;
            if is_passed_over {
                new.look_at(around, row);
            }
            let has_upkeep = decay_of(around.policies, row).is_some();
            kept.upkeep.care[row] == new.upkeep.care[row]
                && (!has_upkeep || kept.upkeep.pools[row] == new.upkeep.pools[row])
        })
    }
}
