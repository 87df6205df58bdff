//! Parks and homes, each at the junction nearest to its outline.

use std::collections::HashMap;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::geometry::{self, Point};
use crate::map::Map;
use crate::notes::Notes;
use crate::streets::Streets;
use crate::tags::Feature;

/// What lies more metres than this from any street is not in the town.
const FARTHEST: f64 = 1000.0;
/// A long, straight road is given points this many metres apart to be found by.
const SPACING: f64 = 200.0;
const FLOOR_PER_PERSON: f64 = 60.0;
/// The footprints, in square metres, of what may be a home: a shed is smaller, a hall larger.
const HOME_FOOTPRINT: std::ops::Range<f64> = 30.0..3000.0;
const STREET_PER_PERSON: f64 = 10.0;

/// A size of park, which becomes a park type.
#[derive(PartialEq)]
pub(crate) struct ParkSize {
    pub(crate) name: &'static str,
    /// In square metres.
    least_area: f64,
    pub(crate) pool: u32,
    pub(crate) range: u32,
    pub(crate) capacity: u32,
}

#[rustfmt::skip]
pub(crate) static PARK_SIZES: [ParkSize; 4] = [
    ParkSize { name: "pocket", least_area: 0.0, pool: 6000, range: 1000, capacity: 800 },
    ParkSize { name: "small", least_area: 2500.0, pool: 8000, range: 2500, capacity: 1600 },
    ParkSize { name: "medium", least_area: 20_000.0, pool: 16_000, range: 4000, capacity: 4000 },
    ParkSize { name: "large", least_area: 200_000.0, pool: 32_000, range: 10_000, capacity: 15_000 },
];

pub(crate) struct Park {
    pub(crate) name: String,
    pub(crate) size: &'static ParkSize,
    pub(crate) junction: usize,
}

/// Points along the streets that crews keep, each with the nearer end of its road.
pub(crate) struct Doors<'a> {
    streets: &'a Streets,
    points: RTree<GeomWithData<Point, usize>>,
}

impl<'a> Doors<'a> {
    pub(crate) fn new(streets: &'a Streets) -> Self {
        // Spaced more widely on a vast map, so that their number stays in bounds.
        let spacing = SPACING.max(streets.kept().map(|road| road.metres).sum::<f64>() / 1e6);
        let mut points = Vec::new();
        for road in streets.kept() {
            let mut along = 0.0;
            for &[a, b] in road.shape.array_windows() {
                let length = geometry::distance(a, b);
                let steps = (length / spacing).ceil();
                points.extend((0..steps as u32).map(|step| {
                    let share = f64::from(step) / steps;
                    let end = usize::from(along + share * length > road.metres / 2.0);
                    GeomWithData::new(
                        [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis])),
                        road.ends[end],
                    )
                }));
                along += length;
            }
            points.push(GeomWithData::new(streets.junctions[road.ends[1]].point, road.ends[1]));
        }
        Self { streets, points: RTree::bulk_load(points) }
    }

    fn nearest(&self, outline: &[Point]) -> Option<usize> {
        let found =
            outline.iter().filter_map(|&point| self.points.nearest_neighbor_with_distance_2(point));
        let (door, squared) = found.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (squared <= FARTHEST * FARTHEST).then_some(door.data)
    }
}

/// A park or a home, as far as the file has its nodes.
struct Site<'a> {
    /// Such as `way 12`.
    label: (&'static str, i64),
    feature: &'a Feature,
    outline: Vec<Point>,
    area: f64,
}

/// Joins ways end to end into rings. A ring stays open where the extract has cut it.
fn rings(map: &Map, ways: &[i64]) -> Vec<Vec<i64>> {
    let mut ways = ways.to_vec();
    ways.sort_unstable();
    ways.dedup();
    let mut pieces: Vec<_> = ways.iter().map(|&id| Some(map.nodes_of(map.way(id)?))).collect();
    let mut ending_at = HashMap::<i64, Vec<usize>>::new();
    for (place, nodes) in pieces.iter().enumerate() {
        let ends = nodes.iter().flat_map(|nodes| [nodes.first(), nodes.last()]).flatten();
        ends.for_each(|&end| ending_at.entry(end).or_default().push(place));
    }
    let mut rings = Vec::new();
    for first in 0..pieces.len() {
        let mut ring = pieces[first].take().unwrap_or_default().to_vec();
        while let Some(&end) = ring.last().filter(|&end| Some(end) != ring.first())
            && let Some(place) = ending_at.get_mut(&end).and_then(Vec::pop)
        {
            match pieces[place].take() {
                Some(next) if next.first() == Some(&end) => ring.extend(next),
                Some(next) => ring.extend(next.iter().rev()),
                None => {}
            }
        }
        rings.push(ring);
    }
    rings
}

fn sites<'a>(
    map: &'a Map,
    streets: &'a Streets,
    is_wanted: fn(&Feature) -> bool,
) -> impl Iterator<Item = Site<'a>> {
    let points = move |nodes: &[i64]| -> Vec<Point> {
        nodes.iter().filter_map(|&id| Some(streets.projection.project(map.location(id)?))).collect()
    };
    let simple = map.ways.iter().filter_map(move |way| {
        let feature = way.feature.as_ref().filter(|feature| is_wanted(feature))?;
        let outline = points(map.nodes_of(way));
        Some(Site { label: ("way", way.id), feature, area: geometry::area(&outline), outline })
    });
    let joined = map.multipolygons.iter().filter(move |it| is_wanted(&it.feature)).map(move |it| {
        let [outer, inner] = [&it.outer, &it.inner]
            .map(|ways| rings(map, ways).iter().map(|ring| points(ring)).collect::<Vec<_>>());
        let [whole, holes] = [&outer, &inner]
            .map(|rings| rings.iter().map(|ring| geometry::area(ring)).sum::<f64>());
        Site {
            label: ("relation", it.id),
            feature: &it.feature,
            outline: outer.concat(),
            area: (whole - holes).max(0.0),
        }
    });
    simple.chain(joined)
}

pub(crate) fn parks(map: &Map, doors: &Doors<'_>, notes: &mut Notes) -> Vec<Park> {
    let (mut parks, mut remote) = (Vec::new(), 0);
    for site in sites(map, doors.streets, |feature| matches!(feature, Feature::Park { .. })) {
        let (Feature::Park { name }, Some(junction)) = (site.feature, doors.nearest(&site.outline))
        else {
            remote += 1;
            continue;
        };
        parks.push(Park {
            name: name
                .as_deref()
                .map_or_else(|| format!("{} {}", site.label.0, site.label.1), String::from),
            size: PARK_SIZES
                .iter()
                .rfind(|size| site.area >= size.least_area)
                .unwrap_or(&PARK_SIZES[0]),
            junction,
        });
    }
    notes.assume_for(
        parks.len(),
        "park",
        "on the map",
        "a range and a capacity that follow the area",
    );
    notes.leave_out(remote, "park", "with no outline within 1 km of a street");
    parks
}

/// The people who live at each junction.
pub(crate) fn residents(
    map: &Map,
    doors: &Doors<'_>,
    networks: &[Vec<usize>],
    wanted: Option<u32>,
    notes: &mut Notes,
) -> Vec<u32> {
    let streets = doors.streets;
    let mut people = vec![0.0; streets.junctions.len()];
    let (mut homes, mut guessed, mut remote) = (0, 0, 0);
    for site in sites(map, streets, |feature| matches!(feature, Feature::Home { .. })) {
        let &Feature::Home { storeys, is_certain } = site.feature else { continue };
        if !is_certain && !HOME_FOOTPRINT.contains(&site.area) {
            continue;
        }
        // A house is small beside a street, so one corner will do.
        let Some(junction) = doors.nearest(&site.outline[..site.outline.len().min(1)]) else {
            remote += 1;
            continue;
        };
        people[junction] += (site.area * f64::from(storeys) / FLOOR_PER_PERSON).max(1.0);
        (homes, guessed) = (homes + 1, guessed + usize::from(!is_certain));
    }
    notes.assume_for(guessed, "building", "of no stated use", "that people live there");
    notes.leave_out(remote, "home", "with no outline within 1 km of a street");

    if homes == 0 {
        let has_side_streets = streets.kept().any(|road| road.street.class.has_homes);
        for road in streets.kept().filter(|road| road.street.class.has_homes || !has_side_streets) {
            road.ends.iter().for_each(|&end| people[end] += road.metres / STREET_PER_PERSON / 2.0);
        }
        if streets.kept().next().is_none() {
            people[networks[0][0]] = 1.0;
        }
    }
    let found: f64 = people.iter().sum();
    let total = wanted.unwrap_or((found.round() as u32).min(burgh_scenario::MAX_CITIZENS));
    let citizens = crate::notes::counted(total as usize, "citizen");
    notes.assume(match (homes, wanted) {
        (0, None) => format!(
            "{citizens}, one to {STREET_PER_PERSON} m of street, since the map has no homes"
        ),
        (0, _) => "that the citizens live along the streets, since the map has no homes".into(),
        (_, None) => format!(
            "{citizens}, one to {FLOOR_PER_PERSON} m² of floor in the homes that the map has"
        ),
        _ => "that the citizens are shared among the homes by floor area".into(),
    });
    share_out(total, &people)
}

/// Whole shares of `total` in proportion to `weights`, which add up exactly.
pub(crate) fn share_out(total: u32, weights: &[f64]) -> Vec<u32> {
    let (all, mut so_far, mut given) = (weights.iter().sum::<f64>(), 0.0, 0);
    let share = |weight: &f64| {
        so_far += weight;
        let due = (so_far / all * f64::from(total)).round() as u32;
        due - std::mem::replace(&mut given, due)
    };
    weights.iter().map(share).collect()
}
