//! Finds the networks in which a crew can drive anywhere and back.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use crate::notes::Notes;
use crate::streets::{Fate, Streets};
use crate::tags::Direction;

/// A network is a town of its own, and no scrap, with this share of all roads or this length.
const LEAST_SHARE: f64 = 0.1;
const LEAST_METRES: f64 = 20_000.0;

/// Settles each road's fate, and returns the junctions of each network that gets depots, the
/// longest network first.
pub(crate) fn networks(
    streets: &mut Streets,
    depots: Option<u32>,
    notes: &mut Notes,
) -> Vec<Vec<usize>> {
    let count = streets.junctions.len();
    let (mut graph, mut joined) = (DiGraph::<(), ()>::new(), UnionFind::new(count));
    (0..count).for_each(|_| _ = graph.add_node(()));
    for road in &streets.roads {
        let [from, to] = road.ends.map(NodeIndex::new);
        graph.add_edge(from, to, ());
        if road.street.direction == Direction::Both {
            graph.add_edge(to, from, ());
        }
        joined.union(from.index(), to.index());
    }
    let networks = kosaraju_scc(&graph).into_iter();
    let networks: Vec<Vec<_>> =
        networks.map(|nodes| nodes.into_iter().map(NodeIndex::index).collect()).collect();
    let mut network_of = vec![0; count];
    for (network, junctions) in networks.iter().enumerate() {
        junctions.iter().for_each(|&junction| network_of[junction] = network);
    }

    let inside =
        |ends: [usize; 2]| Some(network_of[ends[0]]).filter(|&it| it == network_of[ends[1]]);
    let mut metres = vec![0.0; networks.len()];
    for road in &streets.roads {
        inside(road.ends).inspect(|&network| metres[network] += road.metres);
    }
    let least =
        LEAST_METRES.min(LEAST_SHARE * streets.roads.iter().map(|it| it.metres).sum::<f64>());
    let mut chosen: Vec<_> = (0..networks.len()).collect();
    chosen.sort_by(|&a, &b| metres[b].total_cmp(&metres[a]));
    let towns = chosen.partition_point(|&network| metres[network] >= least);
    // Each needs a depot, unless the user wants none at all.
    let most = depots.filter(|&depots| depots > 0).map_or(usize::MAX, |depots| depots as usize);
    chosen.truncate(towns.clamp(1, most));

    let (mut is_chosen, mut is_joined) = (vec![false; networks.len()], vec![false; count]);
    for &network in &chosen {
        is_chosen[network] = true;
        is_joined[joined.find_mut(networks[network][0])] = true;
    }
    for road in &mut streets.roads {
        if inside(road.ends).is_some_and(|network| is_chosen[network]) {
            road.fate = Fate::Kept;
        } else if is_joined[joined.find_mut(road.ends[0])] {
            road.fate = Fate::Fringe;
        }
    }

    let with = |fate| streets.roads.iter().filter(move |road| road.fate == fate);
    let which = "that one-way streets keep crews from reaching or leaving";
    notes.assume_for(with(Fate::Fringe).count(), "road", which, "no wear (`native = true`)");
    let kilometres = with(Fate::Scrap).map(|road| road.metres).sum::<f64>() / 1000.0;
    let which = format!("with no connection to a depot, {kilometres:.1} km in all");
    notes.leave_out(with(Fate::Scrap).count(), "road", &which);
    chosen.into_iter().map(|network| networks[network].clone()).collect()
}
