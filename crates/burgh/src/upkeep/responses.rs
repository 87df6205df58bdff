//! How the calls of one type have fared.

use alloc::vec::Vec;

use burgh_maintenance::histogram;

use crate::api::number::show_minutes;
use crate::api::{CallDay, CallTotals};
use crate::store::{Daily, record};

record! {
    #[derive(Copy)]
    struct Arrivals {
        saved 1 reached: u64,
        /// From opening to arrival, summed.
        saved 2 ticks: u64,
        saved 3 missed: u64,
    }
}

record! {
    struct Responses {
        saved 1 opened: u64,
        saved 2 done: u64,
        saved 3 cancelled: u64,
        saved 4 ever: Arrivals,
        saved 5 days: Daily<Arrivals>,
        saved 6 worst: u64,
        /// The calls that were reached, in the buckets of a [`histogram`], up to that of the worst.
        saved 7 counts: Vec<u64>,
    }
}

fn add(total: &mut u64, more: u64) {
    *total = total.saturating_add(more);
}

impl Arrivals {
    fn add(&mut self, more: Self) {
        add(&mut self.reached, more.reached);
        add(&mut self.ticks, more.ticks);
        add(&mut self.missed, more.missed);
    }

    fn show(self) -> CallDay {
        let mean_minutes = show_minutes(self.ticks) / self.reached.max(1) as f64;
        CallDay { reached: self.reached, mean_minutes, missed: self.missed }
    }
}

impl Responses {
    fn count(&mut self, tick: u64, more: Arrivals) {
        self.ever.add(more);
        self.days.today(tick).add(more);
    }

    fn count_in(&mut self, bucket: usize, calls: u64) {
        self.counts.resize(self.counts.len().max(bucket + 1), 0);
        add(&mut self.counts[bucket], calls);
    }

    pub(super) fn count_arrival(&mut self, tick: u64, waited: u64) {
        self.count(tick, Arrivals { reached: 1, ticks: waited, missed: 0 });
        self.count_in(histogram::bucket(waited), 1);
        self.worst = self.worst.max(waited);
    }

    pub(super) fn count_miss(&mut self, tick: u64) {
        self.count(tick, Arrivals { missed: 1, ..Arrivals::default() });
    }

    /// Takes over those of a type that is retired.
    pub(crate) fn take_over(&mut self, tick: u64, other: &Self) {
        add(&mut self.opened, other.opened);
        add(&mut self.done, other.done);
        add(&mut self.cancelled, other.cancelled);
        self.ever.add(other.ever);
        self.days.today(tick);
        self.days.figures.iter_mut().zip(other.days.at(tick)).for_each(|(day, more)| day.add(more));
        self.worst = self.worst.max(other.worst);
        other.counts.iter().enumerate().for_each(|(bucket, &calls)| self.count_in(bucket, calls));
    }

    pub(crate) fn show(&self, tick: u64) -> CallTotals {
        let ([today, yesterday], ever) = (self.days.at(tick).map(Arrivals::show), self.ever.show());
        CallTotals {
            opened: self.opened,
            reached: ever.reached,
            done: self.done,
            cancelled: self.cancelled,
            missed: ever.missed,
            mean_minutes: ever.mean_minutes,
            p90_minutes: show_minutes(histogram::percentile(&self.counts, 90).min(self.worst)),
            worst_minutes: show_minutes(self.worst),
            today,
            yesterday,
        }
    }
}
