//! What becomes of crews when the streets change under them.

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_num::Scalar;

use super::state::{Leg, Repair, Task, Upkeep, Works};
use super::work::Work;
use crate::api::id::*;
use crate::api::number::Number;
use crate::store::Row;
use crate::streets::route::MOST_TURNS;

/// The most ticks that a joined leg has behind it, or ahead. A save may hold none that is much longer than both.
const LONGEST_PART: u64 = 1 << 31;

/// A share of so many ticks.
pub(super) fn scaled(ticks: u64, share: Number) -> u64 {
    ((u128::from(ticks) * u128::from(share.to_bits().unsigned_abs())) >> Number::FRAC_NBITS) as u64
}

impl Upkeep {
    /// The crews whose leg ends at one of these nodes, in order.
    #[inline(always)]
    pub(super) fn heading_for(&self, nodes: [Row<NodeId>; 2]) -> Vec<(Row<CrewId>, Leg)> {
        if !self.has_depots() {
            return Vec::new();
        }
        let [first, second] = nodes.map(Some);
        let mut crews = Vec::new();
        for (start, headings) in (0..).step_by(64).zip(self.headings.chunks(64)) {
            // Asked of many at once, this has no branch.
            if headings.iter().fold(false, |any, &to| any | (to == first) | (to == second)) {
                let rows = (start..).zip(headings).filter(|&(_, &to)| to == first || to == second);
                crews.extend(rows.filter_map(|(index, _)| {
                    Some((Row::new(index), self.crews[Row::new(index)].leg?))
                }));
            }
        }
        crews
    }

    /// So much of a crew's leg was counted, and will not be driven as part of it.
    pub(super) fn cut_short(&mut self, crew: Row<CrewId>, centimetres: u32, ticks: u64) {
        let prepaid = &mut self.crews[crew].prepaid;
        prepaid.centimetres = prepaid.centimetres.saturating_add(centimetres);
        prepaid.ticks = prepaid.ticks.saturating_add(ticks.try_into().unwrap_or(u32::MAX));
    }
}

impl Works<'_> {
    pub(super) fn length_of(&self, road: Row<RoadId>) -> u32 {
        self.network.links[road].map_or(0, |link| link.length)
    }

    /// Ends a crew's leg where it is now, and sends it across country from there.
    fn turn_off(&mut self, crew: Row<CrewId>, leg: Leg, to: Row<NodeId>) {
        let (tick, here) = (self.journal.tick, leg.position(self.network, self.journal.tick));
        let ahead = match leg.road {
            Some(road) => {
                let rest = Number::ONE.minus(leg.progress(tick));
                rest.times_count(self.length_of(road)).round_to_int().unsigned_abs()
            }
            None => burgh_num::distance(here, self.network.nodes[leg.to].point),
        };
        if !matches!(leg.task, Task::Refill) {
            self.upkeep.cut_short(crew, ahead, leg.ends.saturating_sub(tick));
        }
        self.go_across_country(crew, here, to);
    }

    /// The road between these nodes is about to close. A crew on it gives up its job, and goes on
    /// across country to the node that it was heading for.
    pub(crate) fn leave_road(&mut self, road: Row<RoadId>, ends: [Row<NodeId>; 2]) {
        for (crew, leg) in
            self.upkeep.heading_for(ends).into_iter().filter(|(_, leg)| leg.road == Some(road))
        {
            self.upkeep.drop_job(crew);
            self.turn_off(crew, leg, leg.to);
        }
    }

    /// A node is about to go, and no depot stands on it any more. A crew that was heading there goes
    /// home across country.
    pub(crate) fn leave_node(&mut self, node: Row<NodeId>) {
        for (crew, leg) in self.upkeep.heading_for([node; 2]) {
            self.upkeep.drop_bookings(crew);
            match self.upkeep.crews[crew].depot.and_then(|depot| self.upkeep.depots[depot].node) {
                Some(home) => self.turn_off(crew, leg, home),
                None => self.upkeep.stand_down(crew, self.journal),
            }
        }
    }

    /// The road between `ends` has been cut at `fraction` of its length into two `halves`, of which
    /// the first is the old road. Each crew on it is put on the half where it is, at the same pace.
    pub(crate) fn follow_split(
        &mut self,
        ends: [Row<NodeId>; 2],
        junction: Row<NodeId>,
        halves: [Row<RoadId>; 2],
        fraction: Number,
    ) {
        let (tick, old) = (self.journal.tick, self.assets.on_link(halves[0]));
        for (crew, mut leg) in
            self.upkeep.heading_for(ends).into_iter().filter(|(_, leg)| leg.road == Some(halves[0]))
        {
            let (near, far, near_share) = match leg.to == ends[1] {
                true => (halves[0], halves[1], fraction),
                false => (halves[1], halves[0], Number::ONE.minus(fraction)),
            };
            let at_junction = leg.began + scaled(leg.ends - leg.began, near_share);
            let share = if tick < at_junction {
                let (ends, beyond) = (Schedule::CREWS.next(at_junction), self.length_of(far));
                self.upkeep.cut_short(crew, beyond, leg.ends.saturating_sub(ends));
                (leg.to, leg.road, leg.ends) = (junction, Some(near), ends);
                let route = &mut self.upkeep.crews[crew].route;
                if route.steps > 0 && route.turns.len() < MOST_TURNS {
                    route.turns.push(far);
                    route.steps += 1;
                }
                near_share
            } else {
                (leg.origin, leg.road, leg.began) =
                    (self.network.nodes[junction].point, Some(far), at_junction);
                Number::ONE.minus(near_share)
            };
            if let (Task::Repair(repair), Some(half)) = (leg.task, leg.road)
                && repair.target == old
            {
                leg.task = Task::Repair(Repair {
                    target: self.assets.on_link(half),
                    work: repair.work.times(share),
                    ..repair
                });
            }
            self.upkeep.put_leg(crew, leg);
        }
    }

    /// Two `halves` that meet at `junction` are about to be one road between `ends`: the first, which is
    /// `fraction` of it. Each crew on them is put on the whole where it is, and drives on to its end.
    pub(crate) fn follow_join(
        &mut self,
        ends: [Row<NodeId>; 2],
        junction: Row<NodeId>,
        halves: [Row<RoadId>; 2],
        fraction: Number,
    ) {
        let (tick, [kept, gone]) = (self.journal.tick, halves.map(|it| self.assets.on_link(it)));
        let mut crews = self.upkeep.heading_for(ends);
        crews.extend(self.upkeep.heading_for([junction; 2]));
        self.join_requests(kept, gone);
        for (crew, mut leg) in crews {
            if let Task::Repair(repair) = leg.task
                && [kept, gone].contains(&repair.target)
            {
                // It does the work that it planned, which is no longer all that the road needs.
                leg.task = Task::Repair(Repair { target: kept, finishes: false, ..repair });
            }
            if let Some(half) = halves.iter().position(|&half| leg.road == Some(half)) {
                let share = if half == 0 { fraction } else { Number::ONE.minus(fraction) };
                let mut done = leg.progress(tick).times(share);
                if leg.to == junction {
                    let ticks = self.charge_detour(crew, halves[1 - half]);
                    let end = (leg.ends + ticks).min(tick + LONGEST_PART);
                    (leg.to, leg.ends) = (ends[1 - half], Schedule::CREWS.next(end));
                    self.upkeep.crews[crew].route.clear();
                } else {
                    done = done.plus(Number::ONE.minus(share));
                    leg.origin = self.network.nodes[ends[1 - half]].point;
                    leg.ends = Schedule::CREWS.next(leg.ends.min(tick + LONGEST_PART));
                }
                // The leg is put as if it had begun at the far end, so that the crew stays where it is.
                let behind = done.over(Number::ONE.minus(done).at_least(Number::DELTA));
                let behind = scaled(leg.ends.saturating_sub(tick), behind).min(LONGEST_PART);
                (leg.road, leg.began) = (Some(halves[0]), tick.saturating_sub(behind));
            }
            self.upkeep.put_leg(crew, leg);
        }
    }

    /// Leaves `kept` one request for two roads: the one that somebody has in hand, or else its own.
    fn join_requests(&mut self, kept: Id, gone: Id) {
        let (around, [own, other]) =
            (self.around(), [kept, gone].map(|it| self.assets.request(it)));
        let is_taken =
            |row| !self.upkeep.requests[row].is_free() || self.upkeep.requests[row].helpers > 0;
        let Some(other) = other else { return };
        if own.is_some_and(|own| is_taken(own) || !is_taken(other)) {
            return self.close(other);
        }
        own.into_iter().for_each(|own| self.close(own));
        self.assets.of_mut(gone).set_request(around, gone.index(), None);
        self.assets.of_mut(kept).set_request(around, kept.index(), Some(other));
        self.upkeep.requests[other].work = Work::Mend(kept);
    }
}
