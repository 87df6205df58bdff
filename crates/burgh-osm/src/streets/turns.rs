//! Joins the ends of divided roads that the map's edge has cut.
//!
//! Out there, one side leads off the map and the other comes in, so no crew could drive either and get back. In the real town
//! it would turn somewhere beyond the edge. A made-up road with no lanes stands for that.

use std::collections::HashSet;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::reach::Parts;
use super::roads::{Fate, Road, Streets};
use crate::geometry::{self, Point};
use crate::notes::Notes;
use crate::tags::street::{Direction, Role, Street};

/// The metres within which any two loose ends are joined.
const NEAR: f64 = 300.0;
/// The same for two of one class. An extract keeps whole ways, and so cuts the two sides at different places.
const FAR: f64 = 1000.0;
/// The same for two of one name, and for motorways and trunk roads, whose ways are long.
const FARTHEST: f64 = 10_000.0;
/// The nearest ends that are considered for each.
const CANDIDATES: usize = 32;
/// Joining two ends can make a loop that is itself loose.
const ROUNDS: usize = 5;

static TURN: Street = Street {
    role: Role::Turn,
    name: None,
    direction: Direction::Forward,
    is_walkable: false,
    is_ferry: false,
    gives_access: false,
    is_residential: false,
};

/// A junction at which a one-way road enters a part with no way out, or leaves one with no way in.
type End<'a> = GeomWithData<Point, (usize, &'a Street)>;

/// Those of the first kind, and of the second.
fn loose_ends<'a>(
    streets: &Streets<'a>,
    parts: &Parts,
    largest: Option<usize>,
) -> [Vec<End<'a>>; 2] {
    let between = || streets.roads.iter().filter(|it| it.is_driven() && parts.inside(it).is_none());
    [1, 0].map(|side| {
        let mut is_loose = vec![true; parts.metres.len()];
        between().for_each(|it| is_loose[parts.of[it.ends[1 - side]]] = false);
        largest.into_iter().for_each(|it| is_loose[it] = false);
        let loose = between().filter(|it| is_loose[parts.of[it.ends[side]]]);
        loose
            .map(|it| End::new(streets.junctions[it.ends[side]].point, (it.ends[side], it.street)))
            .collect()
    })
}

fn belong_together(one: &End<'_>, other: &End<'_>) -> bool {
    let streets = [one.data.1, other.data.1];
    let classes = streets.map(|it| it.lanes().map(|it| it.class.name));
    let reach = match classes {
        [Some("motorway" | "trunk"), Some("motorway" | "trunk")] => FARTHEST,
        _ if streets[0].name.is_some() && streets[0].name == streets[1].name => FARTHEST,
        _ if classes[0] == classes[1] => FAR,
        _ => NEAR,
    };
    // The two ends of one road do not, or a lone one-way street would get a twin.
    !std::ptr::eq(streets[0], streets[1]) && geometry::distance(*one.geom(), *other.geom()) <= reach
}

/// From an end of the first kind, or to one of the second.
fn pair(side: usize, end: &End<'_>, other: &End<'_>) -> [usize; 2] {
    if side == 0 { [end.data.0, other.data.0] } else { [other.data.0, end.data.0] }
}

fn with_each_other(ends: &[Vec<End<'_>>; 2]) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for side in [0, 1] {
        let others = RTree::bulk_load(ends[1 - side].clone());
        for end in &ends[side] {
            let mut nearest = others.nearest_neighbor_iter(*end.geom()).take(CANDIDATES);
            pairs.extend(nearest.find(|it| belong_together(end, it)).map(|it| pair(side, end, it)));
        }
    }
    pairs
}

/// An end with no partner may still lie next to another street of the town, where the map lacks the few metres between.
fn with_the_town<'a>(
    ends: &[Vec<End<'a>>; 2],
    streets: &Streets<'a>,
    is_towns: impl Fn(&Road<'_>) -> bool,
) -> Vec<[usize; 2]> {
    let junctions = streets.roads.iter().filter(|it| is_towns(it)).flat_map(|road| {
        road.ends.map(|end| End::new(streets.junctions[end].point, (end, road.street)))
    });
    let (town, mut pairs) = (RTree::bulk_load(junctions.collect()), Vec::new());
    let mut own = HashSet::new();
    streets
        .roads
        .iter()
        .filter(|it| it.is_one_way())
        .for_each(|it| own.extend(it.ends.map(|end| (std::ptr::from_ref(it.street), end))));
    for (side, end) in
        [0, 1].into_iter().flat_map(|side| ends[side].iter().map(move |end| (side, end)))
    {
        let nearest = town.nearest_neighbor_iter_with_distance_2(*end.geom()).take(CANDIDATES);
        let mut near = nearest.take_while(|it| it.1 <= NEAR * NEAR).map(|it| it.0);
        pairs.extend(
            near.find(|it| !own.contains(&(std::ptr::from_ref(end.data.1), it.data.0)))
                .map(|it| pair(side, end, it)),
        );
    }
    pairs
}

pub(super) fn join_cut_ends(streets: &mut Streets<'_>) {
    for _ in 0..ROUNDS {
        let parts = Parts::new(streets);
        let largest = parts.longest_first().first().copied();
        let ends = loose_ends(streets, &parts, largest);
        let mut pairs = with_each_other(&ends);
        if pairs.is_empty() && largest.is_some() && ends.iter().any(|it| !it.is_empty()) {
            pairs = with_the_town(&ends, streets, |it| {
                it.street.lanes().is_some() && parts.inside(it) == largest
            });
        }
        pairs.sort_unstable();
        pairs.dedup();
        if pairs.is_empty() {
            return;
        }
        for ends in pairs {
            let shape = ends.map(|end| streets.junctions[end].point).to_vec();
            let (way, metres) = (streets.roads.len() as i64, geometry::length(&shape));
            streets.roads.push(Road { way, street: &TURN, ends, shape, metres, fate: Fate::Scrap });
        }
    }
}

pub(super) fn note(streets: &Streets<'_>, notes: &mut Notes) {
    let turns =
        streets.roads.iter().filter(|it| it.street.role == Role::Turn && it.is_in_scenario());
    notes.assume_for(
        turns.count(),
        "pair",
        "of one-way ends, such as the map's edge cuts",
        "a `turn` with no lanes that joins them",
    );
}
