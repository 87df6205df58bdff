//! The shortest drive from anywhere to a few places that seldom move, looked up instead of searched for.
//!
//! Each place keeps the distances *to* it, as far out as anybody has asked from. A drive then takes at each node the
//! first road that leads nearer by its whole length. That depends on the streets alone, and not on how much is kept.

use alloc::vec::Vec;

use super::network::{Network, Travel, Way};
use super::repair::{Kept, Repair};
use super::search::NO_LIMIT;
use crate::api::id::{NodeId, RoadId};
use crate::store::{Row, Shared, State};

/// All places together keep at most so many distances for each node of the network. Beyond that the largest are dropped.
const MOST_PER_NODE: usize = 64;
/// The centimetres that a place reaches at least.
const LEAST_REACH: u32 = 100_000;

#[derive(Clone, Default)]
pub(crate) struct WaysTo {
    places: Shared<Vec<Kept>>,
    /// The distances that they hold.
    size: usize,
}

impl State for WaysTo {
    fn share(&mut self) {
        self.places.share();
    }
}

impl WaysTo {
    /// Lists the drive from `start` to the place with this number, which is at `goal`: each road, with the node from which it
    /// is entered. False if there is none, or if it takes a road of no length, along which distance shows no direction.
    pub(crate) fn find(
        &mut self,
        network: &Network,
        repair: &mut Repair,
        start: Row<NodeId>,
        (place, goal): (usize, Row<NodeId>),
        path: &mut Vec<(Row<NodeId>, Row<RoadId>)>,
    ) -> bool {
        let mut limit = network.straight_line([start, goal]).saturating_add(1);
        let mut left = loop {
            self.renew(network, repair, place, goal, limit);
            let kept = &self.places[place];
            match kept.distances().get(start) {
                Some(left) => break left,
                None if kept.limit() == NO_LIMIT => return false,
                None => limit = kept.limit() + 1,
            }
        };
        let (distances, mut node) = (self.places[place].distances(), start);
        path.clear();
        while node != goal {
            let leads_on = |way: &Way| {
                (1..=left).contains(&way.length) && distances.get(way.to) == Some(left - way.length)
            };
            let Some(way) = network.ways(node, Travel::Driving).find(leads_on) else {
                return false;
            };
            path.push((node, way.road()));
            (node, left) = (way.to, left - way.length);
        }
        true
    }

    /// Brings a place's distances up to date, as far as `limit` or farther.
    fn renew(
        &mut self,
        network: &Network,
        repair: &mut Repair,
        place: usize,
        goal: Row<NodeId>,
        limit: u32,
    ) {
        if self
            .places
            .get(place)
            .is_some_and(|it| it.is_current(network, limit) && it.starts() == [goal])
        {
            return;
        }
        let places = self.places.to_mut();
        places.resize_with(places.len().max(place + 1), Kept::default);
        let kept = &mut places[place];
        // Going farther means beginning anew, so it goes a good deal farther.
        let limit =
            if limit <= kept.limit() { kept.limit() } else { limit.saturating_add(limit / 2) };
        let leads_here = |way: Way| way.allows(Travel::Backwards);
        repair.run(network, kept, [goal].into_iter(), limit.max(LEAST_REACH), &leads_here);
        self.size -= kept.distances().len();
        kept.accept(repair);
        self.size += kept.distances().len();

        while self.size > MOST_PER_NODE.saturating_mul(network.nodes.rows() as usize) {
            let others = places.iter_mut().enumerate().filter(|it| it.0 != place);
            let Some((_, largest)) = others.max_by_key(|it| it.1.distances().len()) else { return };
            self.size -= core::mem::take(largest).distances().len();
        }
    }
}
