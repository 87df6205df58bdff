//! Parks: their decay, and the coverage that their upkeep earns.

use burgh_frame::Schedule;

use super::entrances::Entrances;
use super::interface::{Around, Decay, Maintained};
use super::pools::{CHECK_NEXT_VISIT, Pooled, Pools, Standing};
use crate::api::error::Error;
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::words::Status;
use crate::api::{self, ParkDef, number};
use crate::policy::catalog::{PARK_ENTERTAINMENT, PARKS_TRADE};
use crate::policy::definitions::{ParkType, Reach, show_coverage};
use crate::store::*;

record! {
    #[derive(Copy)]
    struct Park {
        saved 1 park_type: Row<ParkTypeId>,
        saved 2 status: Status,
        saved 3 renters: u32,
        /// Its own. See `district_of` for the one that it is in.
        saved 4 district: Option<Row<DistrictId>>,
        saved 5 node: Option<Row<NodeId>>,
        /// What its last visit gave it.
        saved 6 coverage: Option<Reach>,
    }
}

impl Park {
    /// The district that it is in: its own, or else its node's.
    #[inline]
    pub(crate) fn district_of(&self, around: Around<'_>) -> Option<Row<DistrictId>> {
        self.district.or_else(|| around.network.district(self.node))
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Parks {
        saved 520 table: Table<ParkId, Park>,
        nested 525 entrances: Entrances<ParkId>,
        nested 530 upkeep: Pools<ParkId>,
        cache at_nodes: Members<NodeId, ParkId>,
    }
}

impl Parks {
    pub(crate) fn add(&mut self, around: Around<'_>, def: ParkDef) -> Result<Row<ParkId>, Error> {
        let park_types = &around.policies.catalog.park_types;
        let park_type = park_types.find(def.park_type)?;
        let size = park_types[park_type].pool.into();
        let maintenance = number::count("maintenance", def.maintenance.unwrap_or(size), size)?;
        let node = around.network.nodes.find_if_given(def.node)?;
        let row = self.table.insert(Park {
            park_type,
            status: def.status,
            renters: def.renters,
            district: around.policies.districts.find_if_given(def.district)?,
            node,
            coverage: None,
        })?;
        self.at_nodes.relocate(row, None, node);
        self.set_maintained(around, row.index(), def.maintained);
        self.fill(around, row, maintenance as u16);
        Ok(row)
    }

    pub(crate) fn view(&self, around: Around<'_>, requests: &Ids, row: Row<ParkId>) -> api::Park {
        let (park, care) = (&self.table[row], &self.upkeep.care[row]);
        api::Park {
            park_type: around.policies.catalog.park_types.id(park.park_type),
            status: park.status,
            maintenance: self.upkeep.maintenance(row).into(),
            pool: self.size(around, row).into(),
            priority: self.need(around, row),
            renters: park.renters,
            maintained: !care.is_left_alone,
            request: requests.typed(care.request),
            coverage: park.coverage.map(show_coverage),
            district: around.policies.districts.id_if_any(park.district),
            node: around.network.nodes.id_if_any(park.node),
        }
    }

    pub(crate) fn change(
        &mut self,
        around: Around<'_>,
        row: Row<ParkId>,
        change: impl FnOnce(&mut Park),
    ) {
        let node = self.table[row].node;
        change(&mut self.table[row]);
        self.at_nodes.relocate(row, node, self.table[row].node);
        self.renew(around, row);
    }

    #[inline]
    pub(crate) fn type_of<'a>(&self, around: Around<'a>, row: Row<ParkId>) -> &'a ParkType {
        &around.policies.catalog.park_types[self.table[row].park_type]
    }

    #[inline]
    pub(crate) fn step(&self, around: Around<'_>, row: Row<ParkId>) -> u8 {
        around.rules.parks.steps().step(self.size(around, row), self.upkeep.maintenance(row))
    }

    /// The coverage that a park has earned as it is now.
    #[inline]
    pub(crate) fn coverage(&self, around: Around<'_>, row: Row<ParkId>) -> Option<Reach> {
        let designed = self.type_of(around, row).coverage?;
        let scaled = around.rules.parks.steps().scale(designed, self.step(around, row));
        let entertainment =
            around.policies.modifier(self.table[row].district_of(around), PARK_ENTERTAINMENT);
        Some(Reach::new(scaled.range(), scaled.capacity(), entertainment.apply(scaled.magnitude())))
    }

    pub(super) fn complete(&mut self, around: Around<'_>) -> Loaded {
        self.table.iter().for_each(|(row, park)| self.at_nodes.relocate(row, None, park.node));
        self.entrances.complete()?;
        self.complete_pools(around)
    }

    pub(super) fn check_caches(&self, fresh: &Self, around: Around<'_>) -> Checked {
        self.entrances.check_caches(&fresh.entrances)?;
        let mut fresh = fresh.clone();
        self.table.check("its request, decay or coverage is out of date", |row, park| {
            self.has_pool_of(&mut fresh, around, row)
                && *park == fresh.table[row]
                && self.at_nodes.has(row, park.node)
        })
    }
}

impl Pooled for Parks {
    type Key = ParkId;
    const SCHEDULE: Schedule = Schedule::PARKS;

    fn table_ids(&self) -> &Ids {
        self.table.all_ids()
    }

    fn pools(&self) -> &Pools<ParkId> {
        &self.upkeep
    }

    fn pools_mut(&mut self) -> &mut Pools<ParkId> {
        &mut self.upkeep
    }

    #[inline]
    fn standing(&self, around: Around<'_>, row: Row<ParkId>) -> Standing {
        let park = &self.table[row];
        Standing { status: park.status, node: park.node, district: park.district_of(around) }
    }

    #[inline]
    fn decay(&self, around: Around<'_>, row: Row<ParkId>) -> Option<Decay> {
        let (park_type, mut rules) = (self.type_of(around, row), around.rules.parks.upkeep());
        rules.base_decay = park_type.decay.unwrap_or(rules.base_decay);
        let per_day = rules.daily_loss(self.table[row].renters);
        Some(Decay { trade: PARKS_TRADE, size: park_type.pool, base: rules.base_decay, per_day })
    }

    fn visited(&mut self, around: Around<'_>, row: Row<ParkId>, journal: &mut Journal) -> u16 {
        let coverage = self.coverage(around, row);
        if self.table[row].coverage != coverage {
            self.table[row].coverage = coverage;
            journal.post(|tick| Event::CoverageChanged { tick, park: self.table.id(row) });
        }
        let steps = around.rules.parks.steps().thresholds(self.size(around, row));
        let maintenance = u32::from(self.upkeep.maintenance(row));
        steps.into_iter().filter(|&least| least <= maintenance).max().unwrap_or(0) as u16
    }

    fn refreshed(&mut self, around: Around<'_>) {
        let policies = around.policies;
        if policies.has_changed(policies.catalog.trades[PARKS_TRADE].stat) {
            self.renew_all(around);
        } else if policies.has_changed(Some(PARK_ENTERTAINMENT)) {
            for (first, page) in self.upkeep.pool.pages.pages_mut() {
                let present =
                    (first..).zip(page).filter(|it| self.table.all_ids().is_present(it.0));
                present.for_each(|(_, pool)| pool.check_below = CHECK_NEXT_VISIT);
            }
        }
    }
}
