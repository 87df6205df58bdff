//! Crews on the move. A trip is a chain of *legs*, each along one road or standing at one node.

use burgh_frame::Schedule;

use burgh_num::Scalar;
use smallvec::SmallVec;

use super::pace::Pace;
use super::state::{Assignee, Job, Leg, Task, Upkeep, Works};
use crate::api::id::*;
use crate::api::number::{self, Number, Point};
use crate::store::Row;
use crate::streets::network::{Network, Travel, Way};

impl Leg {
    /// How much of it is done, 0 to 1.
    pub(crate) fn progress(&self, tick: u64) -> Number {
        let whole = (self.ends - self.began).max(1);
        Number::from_bits((((tick - self.began).min(whole) << 16) / whole).cast_signed() << 16)
    }

    pub(crate) fn position(&self, network: &Network, tick: u64) -> Point {
        number::between(self.origin, network.nodes[self.to].point, self.progress(tick))
    }
}

impl Works<'_> {
    pub(super) fn arrive(&mut self, crew: Row<CrewId>) {
        match self.upkeep.crews[crew].leg {
            Some(Leg { task: Task::Drive, to, road, .. }) => self.set_out(crew, to, road),
            Some(Leg { task: Task::Repair(repair), to, road, .. }) => {
                self.finish(crew, repair);
                self.set_out(crew, to, road);
            }
            Some(Leg { task: Task::Refill, .. }) | None => {
                self.upkeep.stand_down(crew, self.journal)
            }
        }
    }

    /// Starts a crew's next leg from `node`.
    pub(super) fn set_out(
        &mut self,
        crew: Row<CrewId>,
        node: Row<NodeId>,
        came_by: Option<Row<RoadId>>,
    ) {
        let upkeep = &*self.upkeep;
        let Some(home) = upkeep.crews[crew].depot.and_then(|depot| upkeep.depots[depot].node)
        else {
            return self.upkeep.stand_down(crew, self.journal);
        };
        if let Some(Job { request, share: Some(_) }) = upkeep.crews[crew].job {
            let is_wanted = upkeep
                .requests
                .by_id(request)
                .is_ok_and(|it| it.assignee != Assignee::Host && self.is_for_depot_of(crew, it));
            if !is_wanted {
                self.upkeep.drop_job(crew);
            }
        }
        if self.islands.of(node) != self.islands.of(home) {
            self.upkeep.drop_bookings(crew);
            return self.go_across_country(crew, self.network.nodes[node].point, home);
        }

        let it = &self.upkeep.crews[crew];
        let is_going_home = it.job.is_none() && it.route.steps > 0;
        if is_going_home && self.take_job_at(crew, node) {
            self.upkeep.crews[crew].route.clear();
        }
        // If an edit has cut the way to urgent work, another crew may be sooner now, so dispatch decides again.
        let it = &self.upkeep.crews[crew];
        let is_hurrying = it.job.is_some() && it.route.steps > 0 && self.terms_of(crew).is_urgent;
        if !(is_hurrying && it.route.is_cut(self.network, node)) && self.go_on(crew, node, came_by)
        {
            return;
        }
        if is_hurrying {
            self.upkeep.drop_job(crew);
        }
        self.plan(crew, node, home);
        if !self.go_on(crew, node, None) {
            self.upkeep.drop_bookings(crew);
            let (origin, ticks) =
                (self.network.nodes[node].point, self.terms_of(crew).refill_ticks);
            match node == home {
                true => self.begin(crew, Task::Refill, origin, (node, None), ticks),
                false => self.go_across_country(crew, origin, home),
            }
        }
    }

    /// Takes the next step of a crew's route, or at its end begins its job; false if it can do neither.
    fn go_on(
        &mut self,
        crew: Row<CrewId>,
        node: Row<NodeId>,
        came_by: Option<Row<RoadId>>,
    ) -> bool {
        if let Some(way) = self.upkeep.crews[crew].route.follow(self.network, node, came_by) {
            let work = self.plan_passing(crew, way.road());
            self.drive(
                crew,
                node,
                way,
                work.map_or((Task::Drive, 0), |(repair, ticks)| (Task::Repair(repair), ticks)),
            );
            return true;
        }
        let Some(job) = self.upkeep.crews[crew].job else { return false };
        let row = Row::new(job.request.index());
        let request = &self.upkeep.requests[row];
        let access = request.site.access.filter(|access| access.entries().contains(&node));
        let Some(access) = access else { return false };
        if request.work.is_call() {
            self.reach_call(row, Some(crew), self.ready_at(crew));
        }
        let (repair, ticks) = self.plan_job(crew, row, job.share);
        match access.along.and_then(|link| self.network.way(node, link, Travel::Driving)) {
            Some(way) => self.drive(crew, node, way, (Task::Repair(repair), ticks)),
            None => {
                self.count_ticks(crew, 0, ticks);
                self.begin(
                    crew,
                    Task::Repair(repair),
                    self.network.nodes[node].point,
                    (node, None),
                    ticks,
                );
            }
        }
        true
    }

    /// Sets a crew on the best way to its job, to a new one if it has none, or else home.
    fn plan(&mut self, crew: Row<CrewId>, node: Row<NodeId>, home: Row<NodeId>) {
        let job_site = match self.upkeep.crews[crew].job {
            Some(job) => self.find_way_to(crew, Row::new(job.request.index()), node),
            None => self.choose_job(crew, node),
        };
        let goal = match job_site {
            Some(goal) => Some(goal),
            None => {
                self.upkeep.drop_bookings(crew);
                let Upkeep { ways_home, crews, path, .. } = self.upkeep;
                let depot = crews[crew].depot.map_or(0, Row::place);
                if ways_home.find(self.network, self.repair, node, (depot, home), path) {
                    return self.take_path(crew);
                }
                self.search.drive_to(self.network, node, &[home])
            }
        };
        if let Some(goal) = goal {
            self.search.path_to(goal, &mut self.upkeep.path);
            self.take_path(crew);
        }
    }

    /// Searches as far as a node from which a request can be worked on, and from which a way leads back.
    fn find_way_to(
        &mut self,
        crew: Row<CrewId>,
        row: Row<RequestId>,
        from: Row<NodeId>,
    ) -> Option<Row<NodeId>> {
        let access = self.upkeep.requests[row].site.access?;
        let entries = access.entries().iter().copied();
        let entries: SmallVec<[_; 2]> =
            entries.filter(|&it| self.islands.of(it) == self.islands.of(from)).collect();
        let pace = Pace::new(self.upkeep.trade_of(crew), self.assets, self.around());
        self.search.cheapest(self.network, [(from, 0)], &entries, &pace)
    }

    /// Charges a crew's depot for a drive, and returns its ticks.
    fn travel(&mut self, crew: Row<CrewId>, centimetres: u32, speed_factor: Number) -> u32 {
        self.charge_driving(crew, centimetres);
        self.pace(crew).ticks_at(centimetres, speed_factor)
    }

    /// Charges for a road that an edit has added to a crew's leg, and returns its ticks.
    pub(super) fn charge_detour(&mut self, crew: Row<CrewId>, road: Row<RoadId>) -> u64 {
        let length = self.network.links[road].map_or(0, |link| link.length);
        let ticks = self.travel(crew, length, self.assets.speed_on(self.around(), road));
        self.count_ticks(crew, ticks, 0);
        ticks.into()
    }

    fn drive(
        &mut self,
        crew: Row<CrewId>,
        from: Row<NodeId>,
        way: Way,
        (task, work_ticks): (Task, u32),
    ) {
        let ticks = self.travel(crew, way.length, self.assets.speed_on(self.around(), way.road()));
        self.count_ticks(crew, ticks, work_ticks);
        let origin = self.network.nodes[from].point;
        self.begin(
            crew,
            task,
            origin,
            (way.to, Some(way.road())),
            ticks.saturating_add(work_ticks),
        );
    }

    /// Sends a crew that has no street to take straight to a node, at half speed.
    pub(super) fn go_across_country(&mut self, crew: Row<CrewId>, origin: Point, to: Row<NodeId>) {
        let ticks = self.travel(
            crew,
            burgh_num::distance(origin, self.network.nodes[to].point),
            Number::ratio(1, 2),
        );
        self.count_ticks(crew, ticks, 0);
        self.begin(crew, Task::Drive, origin, (to, None), ticks);
    }

    fn begin(
        &mut self,
        crew: Row<CrewId>,
        task: Task,
        origin: Point,
        (to, road): (Row<NodeId>, Option<Row<RoadId>>),
        ticks: u32,
    ) {
        let (began, over) = (self.journal.tick, self.ready_at(crew) + u64::from(ticks.max(1)));
        let leg = Leg { task, origin, to, road, began, ..Leg::default() };
        self.end_leg_at(crew, leg, over);
    }

    /// The tick on which a crew's last leg was really over, if that ends now.
    fn ready_at(&self, crew: Row<CrewId>) -> u64 {
        let tick = self.journal.tick;
        let last = self.upkeep.crews[crew].leg.filter(|leg| leg.ends == tick);
        tick.saturating_sub(last.map_or(0, |leg| leg.early.into()))
    }

    /// Gives a crew a leg that is `over` on that tick. It ends on the next firing, so that the crew never stands
    /// still between two legs. For an urgent crew, that can be the firing under way.
    pub(super) fn end_leg_at(&mut self, crew: Row<CrewId>, leg: Leg, over: u64) {
        let ends = Schedule::CREWS.next(over.max(self.journal.tick));
        let early = if self.terms_of(crew).is_urgent { (ends - over) as u8 } else { 0 };
        self.upkeep.put_leg(crew, Leg { ends, early, ..leg });
    }
}
