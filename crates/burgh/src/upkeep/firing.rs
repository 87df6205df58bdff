//! One firing of the crews.

use burgh_frame::Schedule;

use super::state::{Assignee, Works};
use crate::api::number::Number;
use crate::store::Row;

impl Works<'_> {
    pub(crate) fn run(&mut self) {
        if self.upkeep.is_busy(self.rules) {
            self.keep_the_books();
            if self.upkeep.has_depots() {
                self.move_on();
                self.dispatch_urgent();
                self.dispatch();
            }
            self.close_the_day();
        }
        // After the arrivals, which may have been in time. A deadline passes with or without crews.
        self.miss_deadlines();
    }

    /// All that time alone brings: legs end, holds run out, and priorities rise.
    fn move_on(&mut self) {
        self.settle();
        while let Some(crew) = self.upkeep.arrivals.due(self.journal.tick) {
            self.arrive(crew);
        }
        while let Some(row) = self.upkeep.held.due(self.journal.tick) {
            self.upkeep.assign(row, Assignee::Nobody, Number::ZERO);
        }
        self.rank_anew();
    }

    /// Ranks a share of the requests by the priority that their targets have now, so that each has
    /// its turn at least once a day.
    fn rank_anew(&mut self) {
        let rows = self.upkeep.requests.rows();
        let share = u64::from(rows.div_ceil(Schedule::CREWS.firings_per_day()));
        let first = Schedule::CREWS.firing(self.journal.tick) * share;
        self.rank((first..first + share).map(|turn| (turn % u64::from(rows)) as u32));
    }

    /// The crews were switched on, or have their first depot. No rank was kept up until now.
    pub(crate) fn start(&mut self) {
        self.rank(0..self.upkeep.requests.rows());
    }

    fn rank(&mut self, requests: impl Iterator<Item = u32>) {
        let around = self.around();
        for row in requests.map(Row::new) {
            let Some(request) =
                self.upkeep.requests.get(row).filter(|it| it.is_free() && !it.unreachable)
            else {
                continue;
            };
            let urgency = request.current_urgency(self.assets, around);
            if request.urgency != urgency {
                self.upkeep.requests[row].urgency = urgency;
                self.upkeep.unsettle(row);
            }
        }
    }
}
