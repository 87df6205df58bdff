//! Views of requests, depots and crews, and what those can reach.

use alloc::vec::Vec;

use burgh_frame::Schedule;

use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::{Point, factors_of, show, show_metres};
use crate::api::upkeep::*;
use crate::api::words::Status;
use crate::assets::interface::{Around, Site, kept_up};
use crate::city::City;
use crate::upkeep::backlog::Backlog;
use crate::upkeep::filing::DepotIndex;
use crate::upkeep::queues::is_left_in_ruins;
use crate::upkeep::state::{self, Assignee, Task};

/// # Queries on requests and crews
impl City {
    /// An open request.
    pub fn request(&self, request: RequestId) -> Result<Request, Error> {
        let row = self.upkeep.requests.find(request)?;
        let request = &self.upkeep.requests[row];
        let (state, crew) = match request.assignee {
            Assignee::Crew(crew) => (RequestState::WithCrew, Some(self.upkeep.crews.id(crew))),
            Assignee::Host => (RequestState::WithHost, None),
            _ if request.unreachable => (RequestState::Unreachable, None),
            _ if request.helpers > 0 => (RequestState::WithCrew, None),
            _ => (RequestState::Waiting, None),
        };
        Ok(Request {
            target: request.target(),
            priority: request.priority,
            opened: request.opened,
            dispatch_index: request.dispatch_index,
            group: request.group.into(),
            state,
            crew,
            current_priority: request.current_priority(&self.assets, self.around()),
            trade: self.policies.catalog.trades.id(request.site.trade),
            call: request.work.is_call().then(|| self.show_call(row)).flatten(),
        })
    }

    /// A depot.
    pub fn depot(&self, depot: DepotId) -> Result<Depot, Error> {
        Ok(self.upkeep.depot_view(&self.policies, &self.network, self.upkeep.depots.find(depot)?))
    }

    /// What would make this depot again: for a host that undoes a removal.
    pub fn depot_def(&self, depot: DepotId) -> Result<DepotDef, Error> {
        let Depot { status, node, crews, efficiency, trades, districts, .. } = self.depot(depot)?;
        Ok(DepotDef { crews, node, status, efficiency: factors_of(efficiency), trades, districts })
    }

    /// A crew.
    pub fn crew(&self, crew: CrewId) -> Result<Crew, Error> {
        let row = self.upkeep.crews.find(crew)?;
        let (crew, terms) =
            (&self.upkeep.crews[row], self.around().terms(self.upkeep.trade_of(row)));
        let request = crew.job.map(|job| job.request).filter(|&request| self.contains(request));
        let activity = match crew.leg.map(|leg| leg.task) {
            None if crew.depot.is_none() => Activity::Spare,
            None => Activity::Idle,
            Some(Task::Drive) if request.is_none() => Activity::Returning,
            Some(Task::Drive) => Activity::Driving,
            Some(Task::Repair(_)) => Activity::Repairing,
            Some(Task::Refill) => Activity::Refilling,
        };
        let road = crew.leg.and_then(|leg| leg.road);
        let link = road.and_then(|road| self.network.links[road]);
        Ok(Crew {
            depot: self.upkeep.depots.id_if_any(crew.depot),
            activity,
            position: self
                .point_of(crew)
                .map(|[x, y]| Position { x: show_metres(x), y: show_metres(y) }),
            road: self.assets.roads.table.id_if_any(road),
            request,
            load: show(if activity == Activity::Idle { terms.load } else { crew.load }),
            heading: self.network.nodes.id_if_any(crew.leg.map(|leg| leg.to)),
            forwards: crew.leg.zip(link).is_some_and(|(leg, link)| leg.to == link.ends[1]),
            trade: self.policies.catalog.trades.id_if_any(crew.paid_by),
            progress: crew.leg.map_or(0.0, |leg| show(leg.progress(self.journal.tick))),
        })
    }

    /// The roads that a crew means to take after the one that it is on: to its job, or with none,
    /// home. It ends early where an edit has cut the way, and the crew then plans anew.
    pub fn crew_route(&self, crew: CrewId) -> Result<Vec<RoadId>, Error> {
        let ways = self.ways_ahead(self.upkeep.crews.by_id(crew)?);
        Ok(ways.map(|way| self.assets.roads.table.id(way.road())).collect())
    }

    /// Whether a depot that has crews, and serves a road, park, building or request, can get there and back.
    /// While crews are off it may chart the whole network, so then ask [`out_of_reach`](Self::out_of_reach) once.
    pub fn is_reachable(&self, target: impl Into<Id>) -> Result<bool, Error> {
        let target = target.into();
        let site = match target.kind() {
            Some(Kind::Request) => self.upkeep.requests.by_id(target)?.site,
            _ => self.assets.find(self.around(), target).map(|()| self.site_of(target))?,
        };
        let islands = self.charted();
        Ok(self
            .upkeep
            .depots
            .values()
            .any(|depot| depot.staffing.fleet() > 0 && depot.reaches(&islands, &site)))
    }

    /// Every road, park and building with an upkeep that is not [reachable](Self::is_reachable).
    pub fn out_of_reach(&self) -> Vec<Id> {
        let islands = self.charted();
        let index = DepotIndex::of(&self.upkeep.depots, &islands);
        let assets = self.assets.all().flat_map(|kind| kept_up(kind, self.around()));
        assets.filter(|&id| index.queue_for(&islands, &self.site_of(id)).is_none()).collect()
    }

    /// What is [out of reach](Self::out_of_reach), and would wait for a crew in vain. That leaves
    /// out previews, native roads, what is not maintained, and ruins unless crews mend those. It is empty
    /// while crews are off or have no depot, since the host then does the work.
    pub fn cut_off(&self) -> Vec<Id> {
        let has_crews = self.rules.crews.enabled && self.upkeep.has_depots();
        let mut things = if has_crews { self.out_of_reach() } else { Vec::new() };
        things.retain(|&id| {
            let site = self.site_of(id);
            self.assets.of(id).is_maintained(id.index())
                && site.status != Status::Preview
                && !is_left_in_ruins(&site, &self.rules.crews)
        });
        things
    }

    /// Lends out the waiting requests as the crews' next firing will see them.
    pub(super) fn with_backlog<R>(&self, read: impl FnOnce(&Backlog<'_>) -> R) -> R {
        let (upkeep, assets, islands) = (&self.upkeep, &self.assets, &*self.charted());
        let around = Around { tick: Schedule::CREWS.next(self.journal.tick), ..self.around() };
        let are_islands_kept = self.islands.are_known();
        let is_index_kept = are_islands_kept && upkeep.is_settled && !upkeep.has_stale_index;
        let new = (!is_index_kept).then(|| DepotIndex::of(&upkeep.depots, islands));
        let index = new.as_ref().unwrap_or(&upkeep.index);
        let backlog = Backlog { upkeep, assets, islands, index, queues: &upkeep.queues, around };
        read(&Backlog { queues: &backlog.queues_at_next_firing(are_islands_kept), ..backlog })
    }

    pub(super) fn site_of(&self, asset: Id) -> Site {
        self.assets.site(self.around(), asset)
    }

    pub(super) fn point_of(&self, crew: &state::Crew) -> Option<Point> {
        let at_home = || Some(self.network.nodes[self.upkeep.depots[crew.depot?].node?].point);
        crew.leg.map(|leg| leg.position(&self.network, self.journal.tick)).or_else(at_home)
    }
}
