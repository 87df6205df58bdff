//! Where each request waits.
//!
//! A request that some depot can get to and back from is in the queue for its island and trade. Any
//! other is in no queue at all, and so costs nothing until an edit gives it hope. Edits only note
//! what they touch, and `settle` follows them up when the crews next fire.
//!
//! A request's place depends on nothing but the city as it is. That is why the notes need no saving:
//! a loaded city looks at every request, and those that were in their place stay there.

use alloc::vec::Vec;

use super::filing::{DepotIndex, Held, Queue, Queued, Queues, Served};
use super::state::{Assignee, Depot, Request, Upkeep, Works};
use crate::api::event::Event;
use crate::api::id::{DepotId, DistrictId, NodeId, RequestId};
use crate::api::number::Number;
use crate::api::settings::CrewRules;
use crate::api::words::Status;
use crate::assets::interface::{Around, Site};
use crate::policy::districts::DEFAULT_DISTRICT;
use crate::store::{Line, Row, Table, sort};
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
    /// Whether it reaches the requests in a queue, whoever they are held for.
    pub(super) fn is_for(&self, islands: &Islands, queue: Queue) -> bool {
        (self.districts.is_none() || queue.district.is_some())
            && self.serves(queue.trade, queue.district)
            && self.node.is_some_and(|home| queue.islands.contains(&islands.of(home)))
    }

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
        let (mut all, mut index) = (Vec::new(), Self::default());
        for (row, depot) in depots.iter() {
            let Some(node) = depot.node.filter(|_| depot.staffing.fleet() > 0) else { continue };
            for &trade in &depot.trades {
                let served = |district| (Served { island: islands.of(node), trade, district }, row);
                match &depot.districts {
                    Some(own) => all.extend(own.iter().map(|&it| served(Some(it)))),
                    None => all.push(served(None)),
                }
            }
        }
        sort(&mut all);
        for group in all.chunk_by(|left, right| left.0 == right.0) {
            index.depots.extend(group.iter().map(|it| it.1));
            index.offers.push((group[0].0, index.depots.len()));
        }
        index
    }

    /// The requests that may have another queue than under an `old` index. One more depot like its neighbours moves none, and
    /// one that is kept to a district only those there.
    pub(crate) fn moved_since(
        &self,
        old: &Self,
        requests: &Table<RequestId, Request>,
    ) -> Vec<Row<RequestId>> {
        let mut districts = Vec::new();
        for (one, other) in [(self, old), (old, self)] {
            let own = one.offers.iter().filter(|it| other.offering(it.0).is_empty());
            districts.extend(own.map(|it| it.0.district));
        }
        sort(&mut districts);
        match districts.first() {
            None => Vec::new(),
            Some(first) => requests.select(|it| {
                first.is_none()
                    || districts.binary_search(&it.site.district.or(Some(DEFAULT_DISTRICT))).is_ok()
            }),
        }
    }

    #[inline]
    fn offering(&self, served: Served) -> &[Row<DepotId>] {
        let Ok(place) = self.offers.binary_search_by_key(&served, |it| it.0) else { return &[] };
        &self.depots[place.checked_sub(1).map_or(0, |it| self.offers[it].1)..self.offers[place].1]
    }

    /// The depots that take from a queue.
    #[inline]
    pub(crate) fn serving<'a>(
        &'a self,
        depots: &'a Table<DepotId, Depot>,
        queue: Queue,
    ) -> impl Iterator<Item = (Row<DepotId>, &'a Depot)> {
        let open = self.kept_to(queue).chain(self.offering_in(queue, None));
        let held_for = if let Held::For(row) = queue.held {
            depots.get(row).map(|it| (row, it))
        } else {
            None
        };
        open.map(|row| (row, &depots[row])).chain(held_for)
    }

    /// Those of them that are kept to some districts, unless it is held.
    #[inline]
    pub(super) fn kept_to(&self, queue: Queue) -> impl Iterator<Item = Row<DepotId>> {
        queue.district.into_iter().flat_map(move |it| self.offering_in(queue, Some(it)))
    }

    #[inline]
    fn offering_in(
        &self,
        queue: Queue,
        district: Option<Row<DistrictId>>,
    ) -> impl Iterator<Item = Row<DepotId>> {
        let Queue { held, islands: [one, other], trade, .. } = queue;
        let on = |island, counts: bool| {
            if counts && held == Held::No {
                self.offering(Served { island, trade, district })
            } else {
                &[]
            }
        };
        on(one, true).iter().chain(on(other, other != one)).copied()
    }

    /// The queue for a site, if any depot reaches it.
    #[inline]
    pub(crate) fn queue_for(&self, islands: &Islands, site: &Site) -> Option<Queue> {
        let (trade, own) = (site.trade, Some(site.district.unwrap_or(DEFAULT_DISTRICT)));
        let is_offered =
            |island, district| !self.offering(Served { island, trade, district }).is_empty();
        let mut served =
            islands_of(islands, site).filter(|&it| is_offered(it, None) || is_offered(it, own));
        let first = served.next()?;
        let islands = [first, served.next().unwrap_or(first)];
        let district = own.filter(|_| islands.iter().any(|&it| is_offered(it, own)));
        Some(Queue { held: Held::No, islands, trade, district })
    }
}

/// The queues that are held for a depot.
pub(super) fn held_for(
    queues: &Queues,
    depot: Row<DepotId>,
) -> impl Iterator<Item = &Line<RequestId>> {
    let (all, held) = (queues.all(), Held::For(depot));
    all[all.partition_point(|it| it.0.held < held)..]
        .iter()
        .take_while(move |it| it.0.held == held)
        .map(|it| &it.1)
}

impl Upkeep {
    /// Where a request belongs, whose site has the queue `open`.
    #[inline]
    pub(super) fn place_of(
        &self,
        request: &Request,
        open: Option<Queue>,
        around: Around<'_>,
    ) -> Option<Queued> {
        let held = match request.assignee {
            Assignee::Nobody => Held::No,
            Assignee::Held { depot: Some(_), .. } if request.is_urgent(around) => Held::No,
            Assignee::Held { depot, .. } => {
                depot.and_then(|it| self.depots.find(it).ok()).map_or(Held::Aside, Held::For)
            }
            Assignee::Crew(_) | Assignee::Host => return None,
        };
        let open = open.filter(|_| !is_left_in_ruins(&request.site, &around.rules.crews))?;
        Some(Queued { queue: Queue { held, ..open }, rank: request.rank(around) })
    }

    /// A depot has moved or serves other things: what was its own may no longer be.
    pub(super) fn depot_changed(&mut self, depot: Row<DepotId>) {
        self.has_stale_index = true;
        if self.is_settled {
            let unsettled = self.unsettled.to_mut();
            unsettled
                .extend(held_for(&self.queues, depot).flat_map(Line::iter).map(|it| it.1.index()));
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

    /// Gives a loaded city its queues, so that queries need not work them out. It changes nothing that is saved.
    pub(crate) fn queue_after_load(&mut self) {
        if !self.rules.crews.enabled || !self.upkeep.has_depots() {
            return;
        }
        self.list_depots();
        let (around, upkeep) = (self.around(), &mut *self.upkeep);
        for &row in core::mem::take(&mut upkeep.unsettled).iter() {
            let (row, request) = (Row::new(row), &upkeep.requests[Row::new(row)]);
            let place = upkeep.place_of(
                request,
                upkeep.index.queue_for(self.islands, &request.site),
                around,
            );
            upkeep.put_in_queue(row, place);
            upkeep.file(row);
        }
        upkeep.needs_review = true;
    }

    /// Puts every request where it belongs.
    #[inline]
    pub(super) fn settle(&mut self) {
        let Upkeep { is_settled, has_stale_index, needs_review, .. } = *self.upkeep;
        if !self.islands.are_known() || !is_settled || has_stale_index || needs_review {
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

    #[cold]
    fn list_depots(&mut self) {
        let upkeep = &mut *self.upkeep;
        if !self.islands.are_known() {
            self.islands.chart(self.network);
            upkeep.is_settled = false;
        }
        let index = DepotIndex::of(&upkeep.depots, self.islands);
        let moved = match core::mem::take(&mut upkeep.needs_review) || !upkeep.is_settled {
            true => upkeep.requests.select(|_| true),
            false => index.moved_since(&upkeep.index, &upkeep.requests),
        };
        upkeep.unsettled.to_mut().extend(moved.into_iter().map(Row::index));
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
        let place = upkeep.place_of(&upkeep.requests[row], open, around);
        match (request.assignee, place) {
            (Assignee::Held { .. }, None) => upkeep.assign(row, Assignee::Nobody, Number::ZERO),
            _ => upkeep.put_in_queue(row, place),
        }
    }
}
