//! A way to drive, in little memory.

use smallvec::SmallVec;

use super::network::{Network, Travel, Way};
use crate::api::id::{NodeId, RoadId};
use crate::store::{Row, plain_cells, push_with_room};

/// A longer route is planned anew where these run out.
pub(crate) const MOST_TURNS: usize = 512;

/// It holds a road only where there is a choice, so a long street with no junctions costs nothing.
/// Edits may leave it leading nowhere; whoever follows it then plans anew.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Route {
    /// The roads to take at the next junctions, the first one last.
    pub(crate) turns: SmallVec<[Row<RoadId>; 4]>,
    /// The roads that are left, those with no choice included.
    pub(crate) steps: u32,
}

// Its roads may be gone, so they are not references.
plain_cells!(Route);

/// The only way on from a node, for one who came by this road.
fn only_way_on(network: &Network, node: Row<NodeId>, came_by: Option<Row<RoadId>>) -> Option<Way> {
    let came_by = came_by?;
    let mut ways = network.ways(node, Travel::Driving).filter(|way| way.road() != came_by);
    ways.next().filter(|_| ways.next().is_none())
}

impl Route {
    pub(crate) fn clear(&mut self) {
        self.turns.clear();
        self.steps = 0;
    }

    /// Sets it to a path: each road, with the node from which it is entered.
    pub(crate) fn plan(&mut self, network: &Network, path: &[(Row<NodeId>, Row<RoadId>)]) {
        self.clear();
        let mut came_by = None;
        for &(node, road) in path {
            if only_way_on(network, node, came_by.replace(road)).is_none() {
                if self.turns.len() == MOST_TURNS {
                    break;
                }
                push_with_room(&mut self.turns, road);
            }
            self.steps += 1;
        }
        self.turns.reverse();
    }

    /// Whether an edit has closed the next turn to one who is at `node`.
    #[inline]
    pub(crate) fn is_cut(&self, network: &Network, node: Row<NodeId>) -> bool {
        self.turns.last().is_some_and(|&road| {
            network.links[road].is_none_or(|it| !it.is_open || (it.one_way && it.ends[1] == node))
        })
    }

    /// Takes the next step from `node`. With none to take, the route is empty.
    #[inline]
    pub(crate) fn follow(
        &mut self,
        network: &Network,
        node: Row<NodeId>,
        came_by: Option<Row<RoadId>>,
    ) -> Option<Way> {
        self.steps = self.steps.checked_sub(1)?;
        let turn = self.turns.last().and_then(|&road| network.way(node, road, Travel::Driving));
        let way =
            turn.inspect(|_| _ = self.turns.pop()).or_else(|| only_way_on(network, node, came_by));
        if way.is_none() || self.steps == 0 {
            self.clear();
        }
        way
    }
}
