//! What parks and buildings have in common: a pool of maintenance that drains at a steady rate. A
//! kind that implements [`Pooled`] is [`Maintained`].

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_maintenance::{crew, loss_on_visit, visits_to_lose};
use burgh_num::Scalar;

use super::interface::{Access, Around, Decay, Maintained, Mend, PoolState, Site, unless};
use crate::api::error::Error;
use crate::api::explanations::Outlook;
use crate::api::id::{DistrictId, Key, NodeId, RequestId};
use crate::api::number::{self, Number};
use crate::api::words::Status;
use crate::store::{Column, Ids, Journal, Loaded, Row, impossible, record, state};

record! {
    /// All that most visits touch. All zeros, it stands for nothing that decays.
    #[derive(Copy)]
    struct Pool {
        saved 1 maintenance: u16,
        /// While the maintenance stays at or above this, a visit does nothing but drain it.
        cache check_below: u16,
        /// 0 unless it is live.
        cache daily_loss: u32,
    }
}

/// Above every pool, so that the next visit checks the thing in full.
pub(crate) const CHECK_NEXT_VISIT: u16 = u16::MAX;

record! {
    #[derive(Copy)]
    struct Care {
        saved 1 is_left_alone: bool,
        cache request: Option<Row<RequestId>>,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Pools<K> {
        saved 1 pool: Column<K, Pool>,
        saved 2 care: Column<K, Care>,
        /// One more than the tick on which each was last mended, or 0.
        history 3 mended: Column<K, u64>,
    }
}

impl<K> Pools<K> {
    /// Drains every pool, and lists those for which a visit has more to do.
    pub(crate) fn drain(&mut self, visit_of_day: u8, notable: &mut Vec<u32>) {
        for (first, page) in self.pool.pages.pages_mut() {
            for (index, pool) in (first..).zip(page) {
                pool.maintenance =
                    pool.maintenance.saturating_sub(loss_on_visit(pool.daily_loss, visit_of_day));
                if pool.maintenance < pool.check_below {
                    notable.push(index);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn maintenance(&self, row: Row<K>) -> u16 {
        self.pool[row].maintenance
    }

    fn may_ask(&self, row: Row<K>) -> bool {
        !self.care[row].is_left_alone && self.care[row].request.is_none()
    }
}

/// Where a thing with a pool is, and whether it is in use.
pub(crate) struct Standing {
    pub(crate) status: Status,
    pub(crate) node: Option<Row<NodeId>>,
    pub(crate) district: Option<Row<DistrictId>>,
}

/// A kind of thing that has a pool. It says what is particular to it, and the rest follows.
pub(crate) trait Pooled: Clone {
    type Key: Key;
    const SCHEDULE: Schedule;

    fn table_ids(&self) -> &Ids;
    fn pools(&self) -> &Pools<Self::Key>;
    fn pools_mut(&mut self) -> &mut Pools<Self::Key>;
    fn standing(&self, around: Around<'_>, row: Row<Self::Key>) -> Standing;
    /// None for one that needs no upkeep.
    fn decay(&self, around: Around<'_>, row: Row<Self::Key>) -> Option<Decay>;
    /// Brings up to date what follows from a live thing's maintenance at a visit. Returns the least
    /// maintenance for which that still holds.
    fn visited(&mut self, around: Around<'_>, row: Row<Self::Key>, journal: &mut Journal) -> u16;

    /// Brings up to date what follows from its maintenance at once.
    fn maintenance_changed(&mut self, _around: Around<'_>, _row: Row<Self::Key>) {}

    /// Follows a refresh of the modifiers.
    fn refreshed(&mut self, around: Around<'_>) {
        let policies = around.policies;
        if policies.catalog.trades.values().any(|trade| policies.has_changed(trade.stat)) {
            self.renew_all(around);
        }
    }

    #[inline]
    fn size(&self, around: Around<'_>, row: Row<Self::Key>) -> u16 {
        self.decay(around, row).map_or(0, |decay| decay.size)
    }

    #[inline]
    fn is_live(&self, around: Around<'_>, row: Row<Self::Key>) -> bool {
        self.table_ids().is_present(row.index())
            && self.standing(around, row).status == Status::Live
    }

    #[inline]
    fn need(&self, around: Around<'_>, row: Row<Self::Key>) -> i32 {
        let (Some(decay), mut rules) = (self.decay(around, row), around.rules.parks.upkeep())
        else {
            return 0;
        };
        rules.threshold = around.threshold(decay.trade, around.rules.parks.threshold);
        rules.priority(decay.size, self.pools().maintenance(row))
    }

    /// The priority with which a thing that is being visited asks for work, if it does.
    fn asks(&self, around: Around<'_>, row: Row<Self::Key>) -> Option<i32> {
        let may_ask = self.is_live(around, row) && self.pools().may_ask(row);
        may_ask.then(|| self.need(around, row)).filter(|&priority| priority > 0)
    }

    /// The rest of a visit. Later ones skip the thing until its maintenance falls below the level at
    /// which something changes, or at which it asks for work.
    fn finish_visit(&mut self, around: Around<'_>, row: Row<Self::Key>, journal: &mut Journal) {
        let mut level = 0;
        if self.is_live(around, row) {
            let asks_below = i32::from(self.pools().maintenance(row)) + self.need(around, row);
            let asks_below = if self.pools().may_ask(row) { asks_below as u16 } else { 0 };
            level = self.visited(around, row, journal).max(asks_below);
        }
        self.pools_mut().pool[row].check_below = level;
    }

    /// Follows a change to the thing, its type or its modifiers.
    fn renew(&mut self, around: Around<'_>, row: Row<Self::Key>) {
        self.fill(around, row, self.pools().maintenance(row));
    }

    /// The same, and sets its maintenance. It keeps no more than its pool holds.
    fn fill(&mut self, around: Around<'_>, row: Row<Self::Key>, maintenance: u16) {
        let Standing { status, district, .. } = self.standing(around, row);
        let pool = self.decay(around, row).map(|decay| {
            let modifier = around.policies.trade_modifier(district, decay.trade);
            let loss = modifier.apply(Number::ONE.times_count(decay.per_day)).round_to_int();
            Pool {
                maintenance: maintenance.min(decay.size),
                check_below: CHECK_NEXT_VISIT,
                daily_loss: if status == Status::Live { loss.max(0).unsigned_abs() } else { 0 },
            }
        });
        self.pools_mut().pool.set(row, pool.unwrap_or_default());
        self.maintenance_changed(around, row);
    }

    fn renew_all(&mut self, around: Around<'_>) {
        for index in 0..self.pools().pool.pages.len() {
            if self.table_ids().is_present(index) {
                self.renew(around, Row::new(index));
            }
        }
    }

    /// Checks the pools that a save gave, and works out their caches.
    fn complete_pools(&mut self, around: Around<'_>) -> Loaded {
        for row in (0..self.table_ids().rows()).map(Row::new) {
            if self.table_ids().is_present(row.index()) {
                let (maintenance, size) = (self.pools().maintenance(row), self.size(around, row));
                number::count("maintenance", maintenance.into(), size.into())
                    .map_err(impossible(row))?;
                self.renew(around, row);
            }
        }
        Ok(())
    }

    /// Whether a thing's pool is as in the same state freshly loaded, on which it tries a visit: where
    /// visits skip the thing, one must change nothing.
    fn has_pool_of(&self, fresh: &mut Self, around: Around<'_>, row: Row<Self::Key>) -> bool {
        let kept = self.pools();
        if kept.pool[row].check_below != CHECK_NEXT_VISIT {
            fresh.finish_visit(around, row, &mut Journal::default());
        }
        kept.care[row] == fresh.pools().care[row]
            && (self.decay(around, row).is_none() || kept.pool[row] == fresh.pools().pool[row])
    }
}

impl<P: Pooled> Maintained for P {
    fn things(&self) -> &Ids {
        self.table_ids()
    }

    fn is_kept_up(&self, around: Around<'_>, index: u32) -> bool {
        self.decay(around, Row::new(index)).is_some()
    }

    fn site(&self, around: Around<'_>, index: u32) -> Site {
        let Standing { status, node, district } = self.standing(around, Row::new(index));
        let trade = self.decay(around, Row::new(index)).map_or(Row::FIRST, |decay| decay.trade);
        Site { status, trade, district, access: node.map(Access::at) }
    }

    fn request(&self, index: u32) -> Option<Row<RequestId>> {
        self.pools().care[Row::new(index)].request
    }

    fn set_request(&mut self, _: Around<'_>, index: u32, request: Option<Row<RequestId>>) {
        let (pools, row) = (self.pools_mut(), Row::new(index));
        (pools.care[row].request, pools.pool[row].check_below) = (request, CHECK_NEXT_VISIT);
    }

    fn set_maintained(&mut self, around: Around<'_>, index: u32, maintained: bool) {
        if self.is_maintained(index) != maintained {
            self.pools_mut().care[Row::new(index)].is_left_alone = !maintained;
            self.renew(around, Row::new(index));
        }
    }

    fn is_maintained(&self, index: u32) -> bool {
        !self.pools().care[Row::new(index)].is_left_alone
    }

    fn priority(&self, around: Around<'_>, index: u32) -> i32 {
        self.need(around, Row::new(index))
    }

    fn urgency(&self, around: Around<'_>, index: u32, priority: i32) -> u8 {
        crew::park_urgency(priority, self.size(around, Row::new(index))).min(100) as u8
    }

    fn damage(&self, around: Around<'_>, index: u32) -> Number {
        let (size, left) = size_and_maintenance(self, around, index);
        Number::from_int((size - left).into()).over_count(size.into())
    }

    fn work(&self, around: Around<'_>, index: u32) -> Number {
        let (size, left) = size_and_maintenance(self, around, index);
        crew::park_work(size - left, around.rules.crews.park_points)
    }

    fn mend(&mut self, around: Around<'_>, index: u32, mend: Mend) {
        let (row, (size, left)) = (Row::new(index), size_and_maintenance(self, around, index));
        let points = match mend {
            Mend::Whole => size.into(),
            Mend::Work(work) => work.times_count(around.rules.crews.park_points).round_to_int(),
            Mend::Amount(points) => points.round_to_int(),
        };
        let pools = self.pools_mut();
        let pool = &mut pools.pool[row];
        pool.maintenance = points.saturating_add(left.into()).clamp(0, size.into()) as u16;
        (pool.check_below, pools.mended[row]) = (CHECK_NEXT_VISIT, around.tick + 1);
        self.maintenance_changed(around, row);
    }

    fn next_request(&self, around: Around<'_>, index: u32) -> Result<u64, Outlook> {
        let (row, pools, schedule) = (Row::new(index), self.pools(), Self::SCHEDULE);
        unless(!self.is_live(around, row), Outlook::NotLive)?;
        unless(pools.care[row].is_left_alone, Outlook::NotMaintained)?;
        let to_lose = (1 - self.need(around, row)).max(0) as u16;
        unless(to_lose > pools.maintenance(row), Outlook::NeverNeedsWork)?;
        let next = schedule.next(around.tick);
        let visits =
            visits_to_lose(to_lose, pools.pool[row].daily_loss, schedule.firing(next) as u8);
        let later_visits = visits.ok_or(Outlook::NeverNeedsWork)?.saturating_sub(1);
        Ok(next + u64::from(later_visits) * schedule.interval())
    }

    fn rates_changed(&mut self, around: Around<'_>) {
        self.renew_all(around);
    }

    fn modifiers_changed(&mut self, around: Around<'_>) {
        self.refreshed(around);
    }

    fn has_pools(&self) -> bool {
        true
    }

    fn pool(&self, around: Around<'_>, index: u32) -> PoolState {
        let (row, pools) = (Row::new(index), self.pools());
        let Pool { maintenance, daily_loss, .. } = pools.pool[row];
        let mended = pools.mended[row].checked_sub(1);
        PoolState { decay: self.decay(around, row), maintenance, daily_loss, mended }
    }

    fn set_maintenance(&mut self, around: Around<'_>, index: u32, to: u32) -> Result<(), Error> {
        let row = Row::new(index);
        let maintenance = number::count("maintenance", to, self.size(around, row).into())?;
        self.fill(around, row, maintenance as u16);
        Ok(())
    }
}

#[inline]
fn size_and_maintenance(things: &impl Pooled, around: Around<'_>, index: u32) -> (u16, u16) {
    (things.size(around, Row::new(index)), things.pools().maintenance(Row::new(index)))
}
