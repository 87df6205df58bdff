//! Dispatch for time: urgent work goes, in the order of rank, to the crew that can be there soonest.
//!
//! It comes before the routine work of a firing, takes from the same queues, and has no budget of nodes or
//! of money. Each request that it looks at either gets a crew or ends its queue's turn, so a firing searches
//! at most once for each crew.

use burgh_num::Scalar;

use super::backlog::Backlog;
use super::filing::Held;
use super::soonest::Soonest;
use super::state::{Leg, Start, Task, Works};
use crate::api::id::*;
use crate::api::number::Number;
use crate::store::Row;
use crate::streets::network::Travel;

impl Works<'_> {
    pub(super) fn dispatch_urgent(&mut self) {
        let around = self.around();
        // The queues whose first request ranks up to this have no crew for it.
        let mut passed = None;
        loop {
            self.settle();
            let open = self.upkeep.queues.all().iter().take_while(|it| it.0.held == Held::No);
            let firsts =
                open.filter(|it| around.terms(it.0.trade).is_urgent).map(|it| Some(it.1.first()));
            let Some(next @ Some((_, row))) = firsts.filter(|&it| it > passed).min() else {
                return;
            };
            if !self.hold_if_futile(row) && !self.send_soonest(row) {
                passed = next;
            }
        }
    }

    /// False if no crew can go.
    fn send_soonest(&mut self, row: Row<RequestId>) -> bool {
        let (around, mut starts) = (self.around(), core::mem::take(&mut *self.upkeep.starts));
        let Self { upkeep, assets, islands, search, .. } = self;
        let backlog = Backlog {
            upkeep,
            assets,
            islands,
            index: &upkeep.index,
            queues: &upkeep.queues,
            around,
        };
        let soonest = backlog.soonest(row, search, &mut starts);
        *self.upkeep.starts = starts;
        let Some(Soonest { start, goal, .. }) = soonest else { return false };

        let (crew, request) = (start.crew, self.upkeep.requests[row]);
        let leg = self.upkeep.crews[crew].leg;
        if let (None, Some(depot)) = (leg, self.upkeep.crews[crew].depot) {
            self.upkeep.depots[depot].idle.pop();
            self.load_up(crew, request.site.trade);
        }
        // What it gives up keeps its waiting, and so its place in its queue.
        self.upkeep.drop_bookings(crew);
        let load = self.upkeep.load_for(crew, request.site.trade, around);
        let left = self.work_in(&request).minus(request.shared).at_least(Number::ZERO);
        self.take_job(crew, row, left.at_most(self.shift_with(&request, load)));
        self.search.path_to(goal, &mut self.upkeep.path);
        // The nearer end of a pipe may have no way back. With no path, the crew plans its own.
        if self.islands.of(goal) != self.islands.of(start.node) {
            self.upkeep.path.clear();
        }
        self.take_path(crew);
        match leg {
            Some(leg) => self.divert(leg, start),
            None => self.set_out(crew, start.node, None),
        }
        true
    }

    /// Ends a crew's leg where it is, and has it make for its start at the pace of its new job.
    fn divert(&mut self, leg: Leg, Start { crew, node, delay, .. }: Start) {
        let (tick, network) = (self.journal.tick, self.network);
        let way = leg.road.and_then(|road| network.way(node, road, Travel::EitherWay));
        if way.is_none() && delay > 0 {
            // Across country it can only go on.
            return;
        }
        let length = way.map_or(0, |way| way.length);
        let behind =
            leg.progress(tick).times_count(length).round_to_int().unsigned_abs().min(length);
        if leg.task != Task::Refill {
            self.upkeep.cut_short(crew, length - behind, leg.ends.saturating_sub(tick));
        }
        let Some(way) = way.filter(|_| delay > 0) else { return self.set_out(crew, node, None) };
        self.charge_driving(crew, if node == leg.to { length - behind } else { behind });
        self.count_ticks(crew, delay, 0);
        // The leg is put as if it had been this one all along, so that the crew stays where it is.
        let began = tick.saturating_sub(self.pace(crew).ticks_on(way).saturating_sub(delay).into());
        let origin = network.nodes[way.to].point;
        let leg = Leg { task: Task::Drive, origin, to: node, began, ..leg };
        self.end_leg_at(crew, leg, tick + u64::from(delay));
    }
}
