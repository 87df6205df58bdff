//! Joins the ends of divided roads that the map's edge has cut.
//!
//! Out there, one side leads off the map and the other comes in, so no crew could drive either and get back. In the real town
//! it would turn somewhere beyond the edge. A made-up road with no lanes stands for that.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::reach::Parts;
use super::{Fate, Road, Streets};
use crate::geometry::{self, Point};
use crate::notes::Notes;
use crate::tags::street::{Direction, Role, Street};

/// The metres within which any two loose ends are joined.
const NEAR: f64 = 300.0;
/// The same for two of one class or name. An extract keeps whole ways, and so cuts the two sides at different places.
const FAR: f64 = 1000.0;
/// The same for motorways and trunk roads, whose ways are long.
const FARTHEST: f64 = 10_000.0;
/// The nearest ends that are considered for each.
const CANDIDATES: usize = 32;
/// Joining two ends can make a loop that is itself loose.
const ROUNDS: usize = 3;

static TURN: Street = Street {
    role: Role::Turn,
    name: None,
    direction: Direction::Forward,
    is_walkable: false,
    gives_access: false,
    is_residential: false,
};

/// A junction at which a one-way road enters a part with no way out, or leaves one with no way in.
type End<'a> = GeomWithData<Point, (usize, &'a Street)>;

/// Those of the first kind, and of the second.
fn loose_ends<'a>(streets: &Streets<'a>) -> [Vec<End<'a>>; 2] {
    let parts = Parts::new(streets);
    let largest = parts.longest_first().first().copied().filter(|&it| parts.metres[it] > 0.0);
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
        _ if classes[0] == classes[1]
            || (streets[0].name.is_some() && streets[0].name == streets[1].name) =>
        {
            FAR
        }
        _ => NEAR,
    };
    // The two ends of one road do not, or a lone one-way street would get a twin.
    !std::ptr::eq(streets[0], streets[1]) && geometry::distance(*one.geom(), *other.geom()) <= reach
}

pub(super) fn join_cut_ends(streets: &mut Streets<'_>) {
    for _ in 0..ROUNDS {
        let (ends, mut pairs) = (loose_ends(streets), Vec::new());
        for side in [0, 1] {
            let others = RTree::bulk_load(ends[1 - side].clone());
            for end in &ends[side] {
                let partner = others
                    .nearest_neighbor_iter(*end.geom())
                    .take(CANDIDATES)
                    .find(|it| belong_together(end, it));
                pairs.extend(partner.map(|it| {
                    if side == 0 { [end.data.0, it.data.0] } else { [it.data.0, end.data.0] }
                }));
            }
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
