//! Finds the networks in which a crew can drive anywhere and back.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use super::roads::{Fate, Road, Streets};
use crate::notes::Notes;
use crate::tags::street::Role;

/// A network is a town of its own, and no scrap, with this share of all roads or this length.
const LEAST_SHARE: f64 = 0.1;
const LEAST_METRES: f64 = 20_000.0;

/// The largest sets of junctions that can all be driven to from each other.
pub(super) struct Parts {
    /// The number of each junction's.
    pub(super) of: Vec<usize>,
    /// The length of the town's own roads in each.
    pub(super) metres: Vec<f64>,
}

impl Parts {
    pub(super) fn new(streets: &Streets<'_>) -> Self {
        let mut graph = DiGraph::<(), ()>::new();
        streets.junctions.iter().for_each(|_| _ = graph.add_node(()));
        for road in streets.roads.iter().filter(|it| it.is_driven()) {
            let [from, to] = road.ends.map(NodeIndex::new);
            graph.add_edge(from, to, ());
            if !road.is_one_way() {
                graph.add_edge(to, from, ());
            }
        }
        let all = kosaraju_scc(&graph);
        let mut parts = Self { of: vec![0; streets.junctions.len()], metres: vec![0.0; all.len()] };
        for (part, junctions) in all.iter().enumerate() {
            junctions.iter().for_each(|junction| parts.of[junction.index()] = part);
        }
        for road in streets.roads.iter().filter(|it| it.street.lanes().is_some()) {
            parts.inside(road).inspect(|&part| parts.metres[part] += road.metres);
        }
        parts
    }

    /// The part that has both ends of a road.
    pub(super) fn inside(&self, road: &Road<'_>) -> Option<usize> {
        Some(self.of[road.ends[0]]).filter(|&it| it == self.of[road.ends[1]])
    }

    /// Those that have any length.
    pub(super) fn longest_first(&self) -> Vec<usize> {
        let mut parts: Vec<_> =
            (0..self.metres.len()).filter(|&it| self.metres[it] > 0.0).collect();
        parts.sort_by(|&a, &b| self.metres[b].total_cmp(&self.metres[a]));
        parts
    }
}

/// Chooses the networks that get depots, and settles the fate of each road that is driven.
pub(super) fn settle(streets: &mut Streets<'_>, depots: Option<u32>) {
    let (parts, public) =
        (Parts::new(streets), || streets.roads.iter().filter(|it| it.street.lanes().is_some()));
    let least = LEAST_METRES.min(LEAST_SHARE * public().map(|it| it.metres).sum::<f64>());
    let mut chosen = parts.longest_first();
    let towns = chosen.partition_point(|&part| parts.metres[part] >= least);
    // Each needs a depot, unless the user wants none at all.
    let most = depots.filter(|&depots| depots > 0).map_or(usize::MAX, |depots| depots as usize);
    chosen.truncate(towns.clamp(1, most));
    if chosen.is_empty() {
        // One-way streets that lead nowhere are all that the map has.
        chosen.extend(public().next().map(|it| parts.of[it.ends[0]]));
    }

    let (mut number_of, mut joined) =
        (vec![None; parts.metres.len()], UnionFind::new(parts.metres.len()));
    for road in streets.roads.iter().filter(|it| it.is_driven()) {
        joined.union(parts.of[road.ends[0]], parts.of[road.ends[1]]);
    }
    let mut is_joined = vec![false; parts.metres.len()];
    for (number, &part) in chosen.iter().enumerate() {
        (number_of[part], is_joined[joined.find_mut(part)]) = (Some(number), true);
    }
    for road in streets.roads.iter_mut().filter(|it| it.is_driven()) {
        if parts.inside(road).is_some_and(|part| number_of[part].is_some()) {
            road.fate = Fate::Kept;
        } else if is_joined[joined.find_mut(parts.of[road.ends[0]])] {
            road.fate = if road.street.role == Role::Turn { Fate::Unused } else { Fate::Fringe };
        }
    }
    streets.networks = vec![Vec::new(); chosen.len()];
    for (junction, &part) in parts.of.iter().enumerate() {
        number_of[part].inspect(|&number| streets.networks[number].push(junction));
    }
}

pub(super) fn note(streets: &Streets<'_>, notes: &mut Notes) {
    let with = |fate| {
        streets
            .roads
            .iter()
            .filter(move |it| it.fate == fate)
            .filter_map(|it| Some((it.metres, it.street.lanes()?)))
    };
    let [kept, fringe] = [Fate::Kept, Fate::Fringe]
        .map(|fate| with(fate).map(|(metres, lanes)| metres * f64::from(lanes.count)).sum::<f64>());
    let which = format!(
        "that one-way streets keep crews from reaching or leaving, {:.1}% of all lane",
        100.0 * fringe / (kept + fringe).max(1.0)
    );
    notes.assume_for(with(Fate::Fringe).count(), "road", &which, "no wear (`native = true`)");
    let kilometres = with(Fate::Scrap).map(|it| it.0).sum::<f64>() / 1000.0;
    notes.leave_out(
        with(Fate::Scrap).count(),
        "road",
        &format!("with no connection to a depot, {kilometres:.1} km in all"),
    );
}
