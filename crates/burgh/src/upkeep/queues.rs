//! Where each request waits.
//!
//! A request that some depot can get to and back from is in the queue for its island and trade. Any
//! other is in no queue at all, and so costs nothing until an edit gives it hope. Edits only note
//! what they touch, and `settle` follows them up when the crews next fire.
//!
//! A request's place depends on nothing but the city as it is. That is why the notes need no saving:
//! a loaded city looks at every request, and those that were in their place stay there.

use alloc::vec::Vec;

use super::state::{Assignee, Depot, DepotIndex, Queue, Served, Upkeep, Works};
use crate::api::event::Event;
use crate::api::id::{DepotId, NodeId, RequestId};
use crate::api::number::Number;
use crate::api::settings::CrewRules;
use crate::api::words::Status;
use crate::assets::interface::Site;
use crate::policy::districts::DEFAULT_DISTRICT;
use crate::store::{Row, Table, sort};
use crate::streets::islands::{Island, Islands};

/// The islands from which a crew can work on a site and get back: two at most, for a ruin or a pipe.
#[inline]
fn islands_of(islands: &Islands, site: &Site) -> impl Iterator<Item = Island> + use<> {
    let ends =
        site.access.map(|access| (access.nodes.map(|node| islands.of(node)), access.one_way));
    ends.filter(|&([start, end], one_way)| !one_way || start == end)
        .into_iter()
        .flat_map(|(ends, _)| ends)
}

#[inline]
pub(crate) fn is_left_in_ruins(site: &Site, rules: &CrewRules) -> bool {
    site.status == Status::Destroyed && !rules.mend_ruins
}

impl Depot {
    /// Whether its crews may work on a site, and can get there and back.
    #[inline]
    pub(crate) fn reaches(&self, islands: &Islands, site: &Site) -> bool {
        self.serves(site.trade, site.district)
            && self.node.is_some_and(|home| {
                islands_of(islands, site).any(|island| island == islands.of(home))
            })
    }
}

impl DepotIndex {
    pub(crate) fn of(depots: &Table<DepotId, Depot>, islands: &Islands) -> Self {
        let (mut placed, mut offers) = (Vec::new(), Vec::new());
        for (row, depot) in depots.iter() {
            let Some(node) = depot.node.filter(|_| depot.staffing.fleet() > 0) else { continue };
            let island = islands.of(node);
            for &trade in &depot.trades {
                placed.push((island, trade, row));
                let served = |district| Served { island, trade, district };
                match &depot.districts {
                    Some(own) => offers.extend(own.iter().map(|&it| served(Some(it)))),
                    None => offers.push(served(None)),
                }
            }
        }
        sort(&mut placed);
        sort(&mut offers);
        offers.dedup();
        let any_kept_to_districts = offers.iter().any(|offer| offer.district.is_some());
        Self { depots: placed, any_kept_to_districts, offers }
    }

    /// The depots that take from a queue.
    #[inline]
    pub(crate) fn serving<'a>(
        &'a self,
        depots: &'a Table<DepotId, Depot>,
        queue: Queue,
    ) -> impl Iterator<Item = (Row<DepotId>, &'a Depot)> {
        let on = |key| {
            let first = self.depots.partition_point(|it| (it.0, it.1) < key);
            &self.depots[first..self.depots.partition_point(|it| (it.0, it.1) <= key)]
        };
        let ([near, far], (trade, district), held_for) = match queue {
            Queue::Open { islands: [one, other], trade, district } => (
                [on((one, trade)), if one == other { &[] } else { on((other, trade)) }],
                (trade, district),
                None,
            ),
            Queue::HeldFor(depot) => {
                ([&[][..]; 2], Default::default(), depots.get(depot).map(|it| (depot, it)))
            }
        };
        let placed = near.iter().chain(far).map(|&(.., row)| (row, &depots[row]));
        placed
            .filter(move |(_, depot)| {
                depot.districts.is_none() || depot.serves(trade, Some(district))
            })
            .chain(held_for)
    }

    /// The queue for a site, if any depot reaches it.
    #[inline]
    pub(crate) fn queue_for(&self, islands: &Islands, site: &Site) -> Option<Queue> {
        let district =
            site.district.filter(|_| self.any_kept_to_districts).unwrap_or(DEFAULT_DISTRICT);
        let is_offered = |island, district| {
            self.offers.binary_search(&Served { island, trade: site.trade, district }).is_ok()
        };
        let mut served = islands_of(islands, site)
            .filter(|&island| is_offered(island, None) || is_offered(island, Some(district)));
        let first = served.next()?;
        let islands = [first, served.next().unwrap_or(first)];
        Some(Queue::Open { islands, trade: site.trade, district })
    }
}

impl Upkeep {
    /// A depot has moved or serves other things: what was its own may no longer be.
    pub(super) fn depot_changed(&mut self, depot: Row<DepotId>) {
        self.has_stale_index = true;
        if self.is_settled {
            let unsettled = self.unsettled.to_mut();
            unsettled.extend(self.queues.things(Queue::HeldFor(depot)).map(Row::index));
            for &crew in &self.depots[depot].roster {
                self.crews[crew].bookings.iter().for_each(|row| unsettled.push(row.index()));
            }
        }
    }

    /// These nodes are on another island now.
    pub(crate) fn relabelled(&mut self, nodes: &[Row<NodeId>]) {
        for &node in nodes {
            if self.depots_at.unordered(node).next().is_some() {
                return self.unsettle_all();
            }
            for row in self.at_node[node].clone() {
                self.unsettle(row);
            }
        }
    }
}

impl Works<'_> {
    /// The crews were switched off, or their last depot is gone. All go home, and what dispatch knew
    /// is forgotten, since nothing keeps it up.
    pub(crate) fn stop(&mut self) {
        let upkeep = &mut *self.upkeep;
        upkeep.stand_down_all(self.journal);
        upkeep.unsettle_all();
        for row in upkeep.requests.select(|_| true) {
            if upkeep.requests[row].is_free() {
                upkeep.assign(row, Assignee::Nobody, Number::ZERO);
                (upkeep.requests[row].failures, upkeep.requests[row].unreachable) = (0, false);
            }
            upkeep.unfile(row);
        }
        self.islands.forget();
    }

    /// Puts every request where it belongs.
    #[inline]
    pub(super) fn settle(&mut self) {
        if !self.islands.are_known() || !self.upkeep.is_settled || self.upkeep.has_stale_index {
            self.list_depots();
        }
        while !self.upkeep.unsettled.is_empty() {
            let unsettled = self.upkeep.unsettled.to_mut();
            // In the order of their ids, which is that of the events.
            sort(unsettled);
            unsettled.dedup();
            let noted = unsettled.len();
            for place in 0..noted {
                self.settle_one(Row::new(self.upkeep.unsettled[place]));
            }
            self.upkeep.unsettled.to_mut().drain(..noted);
        }
    }

    /// One more depot like its neighbours moves no request to another queue, so all are looked at
    /// again only if something is served that was not, or no longer is.
    #[cold]
    fn list_depots(&mut self) {
        let upkeep = &mut *self.upkeep;
        if !self.islands.are_known() {
            self.islands.chart(self.network);
            upkeep.is_settled = false;
        }
        let index = DepotIndex::of(&upkeep.depots, self.islands);
        if !upkeep.is_settled || index.offers != upkeep.index.offers {
            let unsettled = upkeep.unsettled.to_mut();
            unsettled.clear();
            unsettled.extend(upkeep.requests.iter().map(|(row, _)| row.index()));
        }
        (*upkeep.index.to_mut(), upkeep.has_stale_index, upkeep.is_settled) = (index, false, true);
    }

    fn settle_one(&mut self, row: Row<RequestId>) {
        let Some(&request) = self.upkeep.requests.get(row) else { return };
        let (around, site, upkeep) = (self.around(), request.site, &mut *self.upkeep);
        if !request.is_filed {
            upkeep.file(row);
        }
        let is_wanted = !is_left_in_ruins(&site, &self.rules.crews);
        // Urgent work may be booked or held only from before it was urgent.
        let is_urgent = request.is_urgent(around);
        match request.assignee {
            Assignee::Host => return,
            Assignee::Crew(crew) => {
                let reaches = |depot| upkeep.depots[depot].reaches(self.islands, &site);
                let crew = &upkeep.crews[crew];
                let is_job = crew.job.is_some_and(|job| job.request == upkeep.requests.id(row));
                if !(is_wanted && crew.depot.is_some_and(reaches) && (is_job || !is_urgent)) {
                    upkeep.release(row);
                }
                return;
            }
            Assignee::Held { depot: Some(_), .. } if is_urgent => {
                return upkeep.assign(row, Assignee::Nobody, Number::ZERO);
            }
            Assignee::Nobody | Assignee::Held { .. } => {}
        }

        let open = upkeep.index.queue_for(self.islands, &site);
        if request.unreachable != open.is_none() {
            upkeep.requests[row].unreachable = open.is_none();
            if open.is_none() {
                let (request, target) = (upkeep.requests.id(row), request.target());
                self.journal.post(|tick| Event::RequestUnreachable { tick, request, target });
            } else {
                // It was not ranked anew while it had no hope.
                upkeep.requests[row].urgency = request.current_urgency(self.assets, around);
            }
        }
        let queue = match (request.assignee, open.filter(|_| is_wanted)) {
            (Assignee::Held { .. }, None) => {
                return upkeep.assign(row, Assignee::Nobody, Number::ZERO);
            }
            (Assignee::Held { depot, .. }, _) => {
                depot.and_then(|id| upkeep.depots.find(id).ok()).map(Queue::HeldFor)
            }
            (_, open) => open,
        };
        if request.queue != queue {
            request.queue.inspect(|&old| upkeep.queues.remove(old, row));
            upkeep.requests[row].queue = queue;
        }
        let rank = upkeep.requests[row].rank(around);
        if let Some(queue) = queue.filter(|&queue| upkeep.queues.key(queue, row) != Some(rank)) {
            upkeep.queues.set(queue, row, rank);
        }
    }
}
