//! The outlines of places, on the plane.

use std::collections::{HashMap, HashSet};

use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, RTree};

use crate::geometry::{self, Location, Point, Projection};
use crate::map::Map;
use crate::tags::place::{Amenity, Place};

/// No real point lies in more outlines of one kind. A crafted map could otherwise take for ever.
const MOST_OVERLAPPING: usize = 32;
/// A point and an outline of one name are one thing within so many metres.
const SAME_NAME_WITHIN: f64 = 150.0;

/// A place, as far as the file has its nodes.
pub(crate) struct Site<'a> {
    /// Such as `way 12`.
    label: (&'static str, i64),
    pub(crate) place: &'a Place,
    name: Option<&'a str>,
    /// Each ends where it began, and none is empty. The outer ones come first.
    rings: Vec<Vec<Point>>,
    outer: usize,
    /// In square metres, without its holes.
    pub(crate) area: f64,
}

impl<'a> Site<'a> {
    fn new(
        label: (&'static str, i64),
        place: &'a Place,
        [mut rings, mut holes]: [Vec<Vec<Point>>; 2],
    ) -> Option<Self> {
        let [whole, lost] = [&mut rings, &mut holes].map(|rings| {
            rings.retain(|ring| !ring.is_empty());
            // One that the extract has cut is closed by a straight line.
            rings
                .iter_mut()
                .filter(|ring| ring.first() != ring.last())
                .for_each(|ring| ring.push(ring[0]));
            rings.iter().map(|ring| geometry::area(ring)).sum::<f64>()
        });
        let outer = rings.len();
        rings.append(&mut holes);
        (outer > 0).then(|| Self {
            label,
            place,
            name: place.name.as_deref(),
            rings,
            outer,
            area: (whole - lost).max(0.0),
        })
    }

    pub(crate) fn name(&self) -> String {
        self.name.map_or_else(|| format!("{} {}", self.label.0, self.label.1), String::from)
    }

    pub(super) fn bounds(&self) -> [Point; 2] {
        geometry::bounds(self.rings.iter().flatten().copied())
    }

    /// A point within it, whatever its shape: the middle of its widest stretch at half its height.
    pub(super) fn inner_point(&self) -> Point {
        let [low, high] = self.bounds();
        let y = low[1].midpoint(high[1]);
        let mut borders: Vec<_> = self.edges().filter_map(|edge| crossing(&edge, y)).collect();
        borders.sort_by(f64::total_cmp);
        let widest =
            borders.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)));
        widest.map_or(self.rings[0][0], |&[west, east]| [west.midpoint(east), y])
    }

    /// Points all round it, about `step` metres apart, or farther if there would be over `most`.
    pub(super) fn border(&self, step: f64, most: usize) -> Vec<Point> {
        let outer = &self.rings[..self.outer];
        let step =
            step.max(outer.iter().map(|ring| geometry::length(ring)).sum::<f64>() / most as f64);
        let along = outer.iter().flat_map(|ring| {
            ring.iter().copied().chain(geometry::stretches(ring, step).map(|it| it.0))
        });
        let points: Vec<_> = along.collect();
        points.iter().copied().step_by(points.len().div_ceil(most)).collect()
    }

    fn edges(&self) -> impl Iterator<Item = Line<Point>> {
        self.rings
            .iter()
            .flat_map(|ring| ring.array_windows().map(|&[from, to]| Line::new(from, to)))
    }
}

/// How far east an edge crosses a line of latitude.
fn crossing(&Line { from, to }: &Line<Point>, y: f64) -> Option<f64> {
    ((from[1] <= y) != (to[1] <= y))
        .then(|| from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]))
}

/// Joins ways end to end into rings. A ring stays open where the extract has cut it.
fn rings(map: &Map, ways: &[i64]) -> Vec<Vec<i64>> {
    let mut ways = ways.to_vec();
    ways.sort_unstable();
    ways.dedup();
    let mut pieces: Vec<_> = ways.iter().map(|&id| Some(map.nodes_of(map.way(id)?))).collect();
    // By place and not by id, since a member that comes with its geometry has no ids.
    let spot = |id: i64| map.find(id).map_or(id, |node| Location::as_id(Some(map.nodes[node].1)));
    let mut ending_at = HashMap::<i64, Vec<usize>>::new();
    for (place, nodes) in pieces.iter().enumerate() {
        let ends = nodes.iter().flat_map(|nodes| [nodes.first(), nodes.last()]).flatten();
        ends.for_each(|&end| ending_at.entry(spot(end)).or_default().push(place));
    }
    let mut rings = Vec::new();
    for first in 0..pieces.len() {
        let mut ring = pieces[first].take().unwrap_or_default().to_vec();
        // From one end, and then from the other if it is still open.
        for _ in 0..2 {
            while let Some(end) =
                ring.last().map(|&it| spot(it)).filter(|&end| end != spot(ring[0]))
                && let Some(place) = ending_at.get_mut(&end).and_then(Vec::pop)
            {
                match pieces[place].take() {
                    Some(next) if spot(next[0]) == end => ring.extend(next),
                    Some(next) => ring.extend(next.iter().rev()),
                    None => {}
                }
            }
            ring.reverse();
        }
        rings.push(ring);
    }
    rings
}

/// The places that are `wanted`: outlines, and then points.
pub(super) fn sites<'a>(
    map: &'a Map,
    projection: &'a Projection,
    wanted: impl Fn(&Place) -> bool + Copy,
) -> impl Iterator<Item = Site<'a>> {
    let points = move |nodes: &[i64]| -> Vec<Point> {
        nodes
            .iter()
            .filter_map(|&id| Some(projection.project(map.nodes[map.find(id)?].1)))
            .collect()
    };
    let multipolygons = map.multipolygons.iter().filter(move |it| wanted(&it.place));
    // Mappers often repeat a multipolygon's tags on its outline.
    let outlines: HashSet<_> = multipolygons
        .clone()
        .flat_map(|it| it.outer.iter().map(|&way| (way, it.place.building.is_some())))
        .collect();
    let simple = map.ways.iter().filter_map(move |way| {
        let place = way.place.as_ref().filter(|it| {
            wanted(it) && !(it.building.is_some() && outlines.contains(&(way.id, true)))
        })?;
        Site::new(("way", way.id), place, [vec![points(map.nodes_of(way))], Vec::new()])
    });
    let joined = multipolygons.filter_map(move |it| {
        let rings = [&it.outer, &it.inner]
            .map(|ways| rings(map, ways).iter().map(|ring| points(ring)).collect());
        Site::new(("relation", it.id), &it.place, rings)
    });
    let dots = map.points.iter().filter(move |it| wanted(&it.1));
    simple.chain(joined).chain(dots.filter_map(move |(id, place)| {
        Site::new(("node", *id), place, [vec![points(&[*id])], Vec::new()])
    }))
}

/// Sites, to be found by a point within them.
pub(super) struct Areas<'a> {
    pub(super) sites: Vec<Site<'a>>,
    boxes: RTree<GeomWithData<Rectangle<Point>, usize>>,
    edges: Vec<RTree<Line<Point>>>,
}

impl<'a> Areas<'a> {
    /// It sorts them by area, the largest first.
    pub(super) fn new(sites: impl Iterator<Item = Site<'a>>) -> Self {
        let mut sites: Vec<_> = sites.collect();
        sites.sort_by(|a, b| b.area.total_cmp(&a.area));
        let boxed = |(place, site): (usize, &Site<'_>)| {
            GeomWithData::new(Rectangle::from_corners(site.bounds()[0], site.bounds()[1]), place)
        };
        let boxes = RTree::bulk_load(sites.iter().enumerate().map(boxed).collect());
        Self {
            edges: sites.iter().map(|site| RTree::bulk_load(site.edges().collect())).collect(),
            sites,
            boxes,
        }
    }

    /// The numbers of those whose boxes come within so many metres of a point.
    fn near(&self, [x, y]: Point, metres: f64) -> impl Iterator<Item = usize> {
        let around = AABB::from_corners([x - metres, y - metres], [x + metres, y + metres]);
        self.boxes.locate_in_envelope_intersecting(around).take(MOST_OVERLAPPING).map(|it| it.data)
    }

    /// The numbers of those that hold it: a line from there to the east leaves such a one once more than it enters it.
    pub(super) fn holding(&self, [x, y]: Point) -> impl Iterator<Item = usize> {
        self.near([x, y], 0.0).filter(move |&site| {
            let edges = self.edges[site]
                .locate_in_envelope_intersecting(AABB::from_corners([x, y], [f64::MAX, y]));
            edges.filter(|edge| crossing(edge, y).is_some_and(|at| at > x)).count() % 2 == 1
        })
    }
}

/// Each amenity of these kinds once, in the order of the map. What lies within another is a part of that, or the same again: a
/// flower bed in a park, a school's building in its grounds, or a point that names an outline.
pub(super) fn amenities<'a>(
    map: &'a Map,
    projection: &'a Projection,
    kinds: &[Amenity],
) -> Vec<Site<'a>> {
    let mut areas =
        Areas::new(sites(map, projection, |it| it.amenity.is_some_and(|it| kinds.contains(&it))));
    let mut is_part = vec![false; areas.sites.len()];
    for (number, is_part) in is_part.iter_mut().enumerate() {
        let Site { name, area, .. } = areas.sites[number];
        let point = areas.sites[number].inner_point();
        let namesakes = areas
            .near(point, SAME_NAME_WITHIN)
            .filter(|&it| area == 0.0 && name.is_some() && areas.sites[it].name == name);
        let kind = |site: usize| areas.sites[site].place.amenity;
        let can_hold = |&it: &usize| {
            it < number
                && [kind(it), kind(number)] != [Amenity::Clinic, Amenity::Hospital].map(Some)
        };
        if let Some(whole) = areas.holding(point).chain(namesakes).filter(can_hold).min() {
            *is_part = true;
            areas.sites[whole].name = areas.sites[whole].name.or(name);
        }
    }
    let mut kept: Vec<_> =
        areas.sites.into_iter().zip(is_part).filter(|it| !it.1).map(|it| it.0).collect();
    kept.sort_by_key(|it| (std::cmp::Reverse(it.label.0), it.label.1));
    kept
}
