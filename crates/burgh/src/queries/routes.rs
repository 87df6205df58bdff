//! The ways that crews take, and how long those take them.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use burgh_maintenance::crew::ticks_for;

use crate::api::Route;
use crate::api::error::{Error, reason};
use crate::api::id::*;
use crate::api::number::{show_metres, show_minutes};
use crate::city::City;
use crate::store::Row;
use crate::streets::islands::Islands;
use crate::streets::network::{Travel, Way};
use crate::streets::search::Search;
use crate::upkeep::backlog::repair_rate;
use crate::upkeep::pace::Pace;
use crate::upkeep::state::{Assignee, Crew, Depot};

/// A depot, with the cost of the drive from there and its ticks.
type Nearest = Option<(u32, Row<DepotId>, u64)>;

/// # Queries on routes
impl City {
    /// The way that a crew of a trade would take from one node to another: the quickest if the trade is urgent,
    /// and else the shortest. With none, the error is `no_route`. It only borrows the city's buffers, and
    /// changes nothing.
    pub fn route(&mut self, trade: TradeId, from: NodeId, to: NodeId) -> Result<Route, Error> {
        let (trade, nodes) = (self.policies.catalog.trades.find(trade)?, &self.network.nodes);
        let (from, to, mut search) =
            (nodes.find(from)?, nodes.find(to)?, core::mem::take(&mut *self.search));
        let pace = Pace::new(trade, &self.assets, self.around());
        let route = self.ways_between(&mut search, from, &[to], &pace).map(|ways| {
            let ticks = ways.iter().map(|&way| pace.leg(pace.ticks_on(way))).sum();
            Route {
                roads: ways.iter().map(|way| self.assets.roads.table.id(way.road())).collect(),
                length: show_metres(ways.iter().map(|way| f64::from(way.length)).sum::<f64>()),
                ticks,
                minutes: show_minutes(ticks),
            }
        });
        *self.search = search;
        route.ok_or(Error::from_reason(reason::NO_ROUTE))
    }

    /// For the node with the index `i`: in place `2i` the index of the depot of a trade that has the best
    /// [`route`](Self::route) there, and in `2i + 1` that route's minutes. Only a depot counts that has crews,
    /// serves the node's district, and can get there and back; with none, both are NaN. It returns the length that
    /// would hold all, and searches the streets once, and once more for each depot that is kept to districts.
    pub fn fill_nearest_depots(&self, trade: TradeId, buffer: &mut [f32]) -> Result<u32, Error> {
        let (trade, nodes) = (self.policies.catalog.trades.find(trade)?, &self.network.nodes);
        let mut nearest = Vec::new();
        // A host may pass no buffer, only to learn the length.
        if !buffer.is_empty() {
            nearest.resize(nodes.rows() as usize, None);
            let depots = self.upkeep.depots.iter();
            let depots =
                depots.filter(|(_, it)| it.staffing.fleet() > 0 && it.trades.contains(&trade));
            let (kept, free): (Vec<_>, Vec<_>) = depots.partition(|(_, it)| it.districts.is_some());
            let (islands, mut search) = (self.charted(), Search::default());
            for group in [&free[..]].into_iter().chain(kept.chunks(1)) {
                self.find_nearest(group, trade, &islands, &mut search, &mut nearest);
            }
        }
        buffer.fill(f32::NAN);
        for (place, nearest) in buffer.as_chunks_mut().0.iter_mut().zip(nearest) {
            if let Some((_, depot, ticks)) = nearest {
                *place = [depot.index() as f32, show_minutes(ticks) as f32];
            }
        }
        Ok(2 * nodes.rows())
    }

    /// Notes each node to which one of these `depots`, which serve the same districts, is the nearest so far.
    fn find_nearest(
        &self,
        depots: &[(Row<DepotId>, &Depot)],
        trade: Row<TradeId>,
        islands: &Islands,
        search: &mut Search,
        nearest: &mut [Nearest],
    ) {
        let Some(&(_, any)) = depots.first() else { return };
        let (network, pace) = (&self.network, Pace::new(trade, &self.assets, self.around()));
        let is_served = |node: Row<NodeId>| any.serves(trade, network.nodes[node].district);
        let mut left = network.nodes.iter().filter(|&(node, _)| is_served(node)).count();
        // Each node's depot and ticks, which it hands on along the paths.
        let mut drives = alloc::vec![(Row::FIRST, 0); nearest.len()];
        for &(row, depot) in depots.iter().rev() {
            depot.node.into_iter().for_each(|home| drives[home.place()].0 = row);
        }
        search.begin(network, depots.iter().filter_map(|(_, depot)| depot.node));
        while let Some(here) = search.pop().filter(|_| left > 0) {
            if let Some((last, road)) = search.path_back(here.node).next() {
                let ((depot, ticks), way) =
                    (drives[last.place()], network.way(last, road, Travel::Driving));
                drives[here.node.place()] =
                    (depot, ticks + way.map_or(0, |it| pace.leg(pace.ticks_on(it))));
            }
            if is_served(here.node) {
                let ((depot, ticks), best) =
                    (drives[here.node.place()], &mut nearest[here.node.place()]);
                let found = (here.distance, depot, ticks);
                (*best, left) = (Some(best.map_or(found, |best| best.min(found))), left - 1);
            }
            search.expand_by(network, here, &pace, |to| islands.of(to) == islands.of(here.node));
        }
    }

    fn ways_between(
        &self,
        search: &mut Search,
        from: Row<NodeId>,
        goals: &[Row<NodeId>],
        pace: &Pace<'_>,
    ) -> Option<Vec<Way>> {
        let (goal, mut path) =
            (search.cheapest(&self.network, [(from, 0)], goals, pace)?, Vec::new());
        search.path_to(goal, &mut path);
        path.into_iter().map(|(node, road)| self.network.way(node, road, Travel::Driving)).collect()
    }

    /// What a crew means to take after its leg.
    pub(super) fn ways_ahead(&self, crew: &Crew) -> impl Iterator<Item = Way> + use<'_> {
        let (mut route, mut place) = (crew.route.clone(), crew.leg.map(|leg| (leg.to, leg.road)));
        core::iter::from_fn(move || {
            let way =
                place.and_then(|(node, came_by)| route.follow(&self.network, node, came_by))?;
            place = Some((way.to, Some(way.road())));
            Some(way)
        })
    }

    /// The tick on which a crew that is on its way to a request should be there, with the repairs that it has
    /// booked on that way. Where its route ends early, it will plan anew.
    pub(super) fn arrival(&self, row: Row<CrewId>, request: Row<RequestId>) -> Option<u64> {
        let (upkeep, around) = (&self.upkeep, self.around());
        let (crew, access) = (&upkeep.crews[row], upkeep.requests[request].site.access?);
        let (leg, pace) = (crew.leg?, Pace::new(upkeep.trade_of(row), &self.assets, around));
        let mut ways: Vec<_> = self.ways_ahead(crew).collect();
        let end = ways.last().map_or(leg.to, |way| way.to);
        if !access.entries().contains(&end) {
            ways.extend(self.ways_between(&mut Search::default(), end, access.entries(), &pace)?);
        }
        let repair = |way: Way| {
            let it = &upkeep.requests[self.assets.request(self.assets.on_link(way.road()))?];
            let ticks =
                ticks_for(it.work.amount(&self.assets, around), repair_rate(around, &it.site));
            (it.assignee == Assignee::Crew(row)).then_some(ticks)
        };
        let legs = ways
            .into_iter()
            .map(|way| pace.leg(pace.ticks_on(way).saturating_add(repair(way).unwrap_or(0))));
        Some(leg.ends.saturating_sub(leg.early.into()) + legs.sum::<u64>())
    }

    pub(super) fn charted(&self) -> Cow<'_, Islands> {
        // Without a depot nobody asks for a label.
        if self.islands.are_known() || !self.upkeep.has_depots() {
            return Cow::Borrowed(&self.islands);
        }
        let mut islands = Islands::default();
        islands.chart(&self.network);
        Cow::Owned(islands)
    }
}
