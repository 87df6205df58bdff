//! The roads and junctions that each step works on.

use crate::geometry::{self, Point, Projection};
use crate::tags::street::{Direction, Lanes, Street};

pub(crate) struct Junction {
    /// The id of its node in OpenStreetMap, unless it was put in for a door.
    pub(crate) id: Option<i64>,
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
    pub(super) fn is_driven(&self) -> bool {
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
    /// The junctions of each network that gets depots, in rising order. The longest network comes first.
    pub(crate) networks: Vec<Vec<usize>>,
}

impl<'a> Streets<'a> {
    /// Puts junctions into a road, so many metres from its start, in rising order.
    pub(crate) fn cut(&mut self, place: usize, stops: &[f64]) {
        for &stop in stops.iter().rev() {
            let (road, middle) = (&mut self.roads[place], self.junctions.len());
            let shape = geometry::split_off(&mut road.shape, stop / road.metres);
            self.junctions.push(Junction { id: None, point: shape[0] });
            let rest =
                Road { ends: [middle, road.ends[1]], shape, metres: road.metres - stop, ..*road };
            (road.ends[1], road.metres) = (middle, stop);
            let network =
                self.networks.iter_mut().find(|it| it.binary_search(&rest.ends[1]).is_ok());
            network.into_iter().for_each(|it| it.push(middle));
            self.roads.push(rest);
        }
    }

    /// The roads that crews mend.
    pub(crate) fn mended(&self) -> impl Iterator<Item = (&Road<'a>, Lanes)> {
        self.roads
            .iter()
            .filter(|it| it.fate == Fate::Kept)
            .filter_map(|it| Some((it, it.street.lanes()?)))
    }
}
