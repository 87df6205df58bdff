//! From a map's ways to the town's roads.
//!
//! Every way that can be driven or walked is first split wherever two meet. The town's own roads are all used. Of the others,
//! only those are that join its parts or shorten a walk. Last, the splits that nothing came of are undone.

mod links;
mod reach;
mod search;
mod split;
mod turns;

use crate::Error;
use crate::geometry::{self, Point, Projection};
use crate::map::Map;
use crate::notes::Notes;
use crate::tags::street::{Direction, Lanes, Street};

/// The metres by which a curve may be off once it is simplified.
const TOLERANCE: f64 = 3.0;
/// With more bends than this, a scenario might pass its limits, so all curves get coarser.
const MOST_BENDS: usize = 300_000;

pub(crate) struct Junction {
    /// The id of its node in OpenStreetMap.
    pub(crate) id: i64,
    pub(crate) point: Point,
}

/// What becomes of a road.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    /// Crews can drive to it and back.
    Kept,
    /// It joins the network, but one-way streets keep crews from it or on it.
    Fringe,
    /// It could be driven, but connects to nothing.
    Scrap,
    /// It is there to be walked.
    Footway,
    /// It is not the town's, and nobody needs it.
    Unused,
}

/// A stretch of a way from one junction to the next, in the direction of its traffic.
pub(crate) struct Road<'a> {
    pub(crate) way: i64,
    pub(crate) street: &'a Street,
    /// Places in the list of junctions.
    pub(crate) ends: [usize; 2],
    /// With its ends.
    pub(crate) shape: Vec<Point>,
    pub(crate) metres: f64,
    pub(crate) fate: Fate,
}

impl Road<'_> {
    fn is_driven(&self) -> bool {
        matches!(self.fate, Fate::Kept | Fate::Fringe | Fate::Scrap)
    }

    pub(crate) fn is_one_way(&self) -> bool {
        self.street.direction != Direction::Both
    }

    pub(crate) fn is_in_scenario(&self) -> bool {
        !matches!(self.fate, Fate::Scrap | Fate::Unused)
    }
}

pub(crate) struct Streets<'a> {
    pub(crate) projection: Projection,
    /// Some have no road that is used.
    pub(crate) junctions: Vec<Junction>,
    pub(crate) roads: Vec<Road<'a>>,
    /// The junctions of each network that gets depots, the longest network first.
    pub(crate) networks: Vec<Vec<usize>>,
}

impl<'a> Streets<'a> {
    pub(crate) fn of(map: &'a Map, depots: Option<u32>, notes: &mut Notes) -> Result<Self, Error> {
        let mut streets = split::at_junctions(map, notes)?;
        links::join_parts(&mut streets);
        turns::join_cut_ends(&mut streets);
        reach::settle(&mut streets, depots);
        links::shorten_walks(&mut streets);
        streets.undo_idle_splits();
        streets.simplify();
        links::note(&streets, notes);
        turns::note(&streets, notes);
        reach::note(&streets, notes);
        Ok(streets)
    }

    /// The roads that crews mend.
    pub(crate) fn mended(&self) -> impl Iterator<Item = (&Road<'a>, Lanes)> {
        self.roads
            .iter()
            .filter(|it| it.fate == Fate::Kept)
            .filter_map(|it| Some((it, it.street.lanes()?)))
    }

    /// Makes one road of two stretches of a way that meet where nothing else does.
    fn undo_idle_splits(&mut self) {
        let mut meeting = vec![0; self.junctions.len()];
        let used = self.roads.iter().filter(|it| it.is_in_scenario());
        used.flat_map(|it| it.ends).for_each(|end| meeting[end] += 1);
        self.roads.dedup_by(|next, road| {
            let is_idle = if road.is_in_scenario() { meeting[next.ends[0]] == 2 } else { true };
            let goes_on = (next.way, next.fate, next.ends[0])
                == (road.way, road.fate, road.ends[1])
                && is_idle;
            if goes_on {
                meeting[next.ends[0]] -= if road.is_in_scenario() { 2 } else { 0 };
                (road.ends[1], road.metres) = (next.ends[1], road.metres + next.metres);
                road.shape.extend(&next.shape[1..]);
            }
            goes_on
        });
        self.networks.iter_mut().for_each(|network| network.retain(|&it| meeting[it] > 0));
    }

    fn simplify(&mut self) {
        let mut tolerance = TOLERANCE;
        loop {
            self.roads
                .iter_mut()
                .for_each(|road| road.shape = geometry::simplified(&road.shape, tolerance));
            let bends =
                self.roads.iter().filter(|it| it.is_in_scenario()).map(|it| it.shape.len() - 2);
            if bends.sum::<usize>() <= MOST_BENDS {
                return;
            }
            tolerance *= 2.0;
        }
    }
}
