//! What parks and buildings have in common: a pool of maintenance that drains at a steady rate.

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_maintenance::{crew, loss_on_visit, visits_to_lose};
use burgh_num::Scalar;

use super::interface::{Around, Mend, unless};
use crate::api::explanations::Outlook;
use crate::api::id::RequestId;
use crate::api::number::Number;
use crate::policy::definitions::Modifier;
use crate::store::{Row, Share, Side};

/// All that most visits touch. All zeros, it stands for nothing that decays.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Pool {
    pub(crate) maintenance: u16,
    /// Cache: while the maintenance stays at or above this, a visit does nothing but drain it.
    pub(crate) look_below: u16,
    /// Cache: 0 unless it is live.
    pub(crate) daily_loss: u32,
}

/// Above every pool, so that the next visit takes a look.
pub(crate) const LOOK: u16 = u16::MAX;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Care {
    pub(crate) is_left_alone: bool,
    /// Cache.
    pub(crate) request: Option<Row<RequestId>>,
    /// The tick on which it was last mended. Only explanations read it.
    pub(crate) mended: Option<u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Pools<K> {
    pub(crate) pools: Side<K, Pool>,
    pub(crate) care: Side<K, Care>,
}

impl<K> Share for Pools<K> {
    fn share(&mut self) {
        self.pools.share();
        self.care.share();
    }
}

/// A daily loss after its trade's modifier.
pub(crate) fn modified(loss: u32, modifier: Modifier) -> u32 {
    modifier.apply(Number::ONE.times_count(loss)).round_to_int().max(0).unsigned_abs()
}

/// These take the `size` of the pool from whoever knows the type.
impl<K> Pools<K> {
    /// Drains every pool, and lists those for which a visit has more to do.
    pub(crate) fn drain(&mut self, visit_of_day: u8, notable: &mut Vec<u32>) {
        for (first, page) in self.pools.pages.pages_mut() {
            for (index, pool) in (first..).zip(page) {
                pool.maintenance =
                    pool.maintenance.saturating_sub(loss_on_visit(pool.daily_loss, visit_of_day));
                if pool.maintenance < pool.look_below {
                    notable.push(index);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn maintenance(&self, row: Row<K>) -> u16 {
        self.pools[row].maintenance
    }

    #[inline]
    pub(super) fn priority(&self, around: Around<'_>, row: Row<K>, size: u16) -> i32 {
        around.rules.parks.upkeep().priority(size, self.maintenance(row))
    }

    pub(super) fn may_ask(&self, row: Row<K>) -> bool {
        !self.care[row].is_left_alone && self.care[row].request.is_none()
    }

    /// Has visits pass it over until it falls below `holds_to`, or far enough to ask for work.
    pub(super) fn rest(&mut self, around: Around<'_>, row: Row<K>, size: u16, holds_to: u16) {
        let asks_below = i32::from(self.maintenance(row)) + self.priority(around, row, size);
        self.pools[row].look_below =
            holds_to.max(if self.may_ask(row) { asks_below as u16 } else { 0 });
    }

    pub(super) fn change_care(&mut self, row: Row<K>, change: impl FnOnce(&mut Care)) {
        change(&mut self.care[row]);
        self.pools[row].look_below = LOOK;
    }

    pub(super) fn damage(&self, row: Row<K>, size: u16) -> Number {
        Number::from_int((size - self.maintenance(row)).into()).over_count(size.into())
    }

    pub(super) fn work(&self, around: Around<'_>, row: Row<K>, size: u16) -> Number {
        crew::park_work(size - self.maintenance(row), around.rules.crews.park_points)
    }

    pub(super) fn mend(&mut self, around: Around<'_>, row: Row<K>, size: u16, mend: Mend) {
        let points = match mend {
            Mend::Whole => size.into(),
            Mend::Work(work) => work.times_count(around.rules.crews.park_points).round_to_int(),
            Mend::Amount(points) => points.round_to_int(),
        };
        let filled = points.saturating_add(self.maintenance(row).into());
        self.pools[row].maintenance = filled.clamp(0, size.into()) as u16;
        self.change_care(row, |care| care.mended = Some(around.tick));
    }

    pub(super) fn next_request(
        &self,
        around: Around<'_>,
        row: Row<K>,
        size: u16,
        schedule: Schedule,
    ) -> Result<u64, Outlook> {
        unless(self.care[row].is_left_alone, Outlook::NotMaintained)?;
        let to_lose = (1 - self.priority(around, row, size)).max(0) as u16;
        unless(to_lose > self.maintenance(row), Outlook::NeverNeedsWork)?;
        let next = schedule.next(around.tick);
        let visits =
            visits_to_lose(to_lose, self.pools[row].daily_loss, schedule.firing(next) as u8);
        let later_visits = visits.ok_or(Outlook::NeverNeedsWork)?.saturating_sub(1);
        Ok(next + u64::from(later_visits) * schedule.interval())
    }

    pub(super) fn forget(&mut self, row: Row<K>) {
        self.pools.reset(row);
        self.care.reset(row);
    }
}

pub(super) fn urgency(priority: i32, size: u16) -> u8 {
    crew::park_urgency(priority, size).min(100) as u8
}
