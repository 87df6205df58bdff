//! The junction at which a thing joins the streets: the nearer end of the nearest road that gives access to it.

use petgraph::unionfind::UnionFind;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use crate::geometry::{self, Point};
use crate::notes::Notes;
use crate::streets::roads::{Fate, Road, Streets};

/// What lies more metres than this from any street is not in the town.
const FARTHEST: f64 = 1000.0;
/// A thing belongs to a part that is left out if a street there is nearer by so many metres.
const CLEARLY_NEARER: f64 = 50.0;
/// The same for a path or a private road. One of those may only lack its link on the map.
const FAR_NEARER: f64 = 300.0;

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub(super) road: usize,
    pub(super) junction: usize,
    /// To the road.
    pub(super) metres: f64,
    /// The metres of the road before it.
    pub(super) along: f64,
}

/// Why a thing has no door.
#[derive(Clone, Copy)]
pub(super) enum Lack {
    Remote,
    /// It goes with a part that is left out.
    CutOff,
}

/// How much has none, for each of those reasons.
#[derive(Default)]
pub(super) struct Lacking([f64; 2]);

impl Lacking {
    pub(super) fn count(&mut self, found: Result<Door, Lack>, amount: f64) -> Option<Door> {
        found.inspect_err(|&lack| self.0[lack as usize] += amount).ok()
    }

    pub(super) fn note(&self, noun: &str, notes: &mut Notes) {
        let [remote, cut_off] = self.0.map(|it| it.round() as usize);
        notes.leave_out(remote, noun, "with no street within 1 km");
        notes.leave_out(cut_off, noun, "on the roads that have no connection");
    }
}

/// The straight pieces of some roads, each with its road and the share of that which lies before its start and its end.
type Pieces = RTree<GeomWithData<Line<Point>, (usize, [f32; 2])>>;

pub(crate) struct Doors<'a> {
    pub(super) streets: &'a Streets<'a>,
    kept: Pieces,
    /// Each with the metres by which it must be nearer.
    left_out: [(Pieces, f64); 2],
}

fn pieces(streets: &Streets<'_>, is_wanted: impl Fn(&Road<'_>) -> bool) -> Pieces {
    let mut all = Vec::new();
    for (place, road) in streets.roads.iter().enumerate().filter(|it| is_wanted(it.1)) {
        let (whole, mut along) = (geometry::length(&road.shape), 0.0);
        for &[from, to] in road.shape.array_windows().filter(|[from, to]| from != to) {
            let before = along;
            along += geometry::distance(from, to);
            all.push(GeomWithData::new(
                Line::new(from, to),
                (place, [before, along].map(|it| (it / whole) as f32)),
            ));
        }
    }
    RTree::bulk_load(all)
}

/// For each junction, whether any way but a ferry leads there from the scenario's roads.
fn on_the_mainland(streets: &Streets<'_>) -> Vec<bool> {
    let (count, ways) =
        (streets.junctions.len(), || streets.roads.iter().filter(|it| !it.street.is_ferry));
    let (mut joined, mut is_reached) = (UnionFind::new(count), vec![false; count]);
    ways().for_each(|it| _ = joined.union(it.ends[0], it.ends[1]));
    ways()
        .filter(|it| it.is_in_scenario())
        .for_each(|it| is_reached[joined.find_mut(it.ends[0])] = true);
    (0..count).map(|it| is_reached[joined.find_mut(it)]).collect()
}

impl<'a> Doors<'a> {
    pub(crate) fn new(streets: &'a Streets<'a>) -> Self {
        let [kept, scrap] = [Fate::Kept, Fate::Scrap].map(|fate| {
            pieces(streets, |it| {
                it.fate == fate && it.street.lanes().is_some() && it.street.gives_access
            })
        });
        let is_on_the_mainland = on_the_mainland(streets);
        let paths = pieces(streets, |it| {
            it.fate == Fate::Unused && !it.street.is_ferry && !is_on_the_mainland[it.ends[0]]
        });
        Self { streets, kept, left_out: [(scrap, CLEARLY_NEARER), (paths, FAR_NEARER)] }
    }

    /// On a street that crews keep, however far.
    pub(super) fn nearest(&self, point: Point) -> Option<Door> {
        let (piece, squared) = self.kept.nearest_neighbor_with_distance_2(point)?;
        let (line, (road, [start, end])) = (piece.geom(), piece.data);
        let share = geometry::distance(line.from, line.nearest_point(&point))
            / geometry::distance(line.from, line.to);
        let share = f64::from(start) + share * f64::from(end - start);
        Some(Door {
            road,
            junction: self.streets.roads[road].ends[usize::from(share > 0.5)],
            along: share * self.streets.roads[road].metres,
            metres: squared.sqrt(),
        })
    }

    /// That of a thing with these points.
    pub(super) fn of(&self, points: &[Point]) -> Result<Door, Lack> {
        let door = points
            .iter()
            .filter_map(|&it| self.nearest(it))
            .min_by(|a, b| a.metres.total_cmp(&b.metres));
        let is_nearer = |(pieces, by): &(Pieces, f64)| {
            let within = door.map_or(FARTHEST, |it| FARTHEST.min(it.metres - by));
            within > 0.0
                && points
                    .iter()
                    .any(|&it| pieces.locate_within_distance(it, within * within).next().is_some())
        };
        match door {
            _ if self.left_out.iter().any(is_nearer) => Err(Lack::CutOff),
            Some(door) if door.metres <= FARTHEST => Ok(door),
            _ => Err(Lack::Remote),
        }
    }
}
