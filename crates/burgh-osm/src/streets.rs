//! Splits a map's ways at their junctions.

use std::collections::{BTreeMap, HashMap};

use crate::geometry::{Location, Point, Projection};
use crate::map::Map;
use crate::notes::Notes;
use crate::tags::{Direction, Feature, LanesTag, Street};
use crate::{Error, MAX_ROADS};

/// Beyond this many metres from its centre, a flat map is more than a percent out.
const MAX_RADIUS: f64 = 1_000_000.0;
/// If more than one way in this many is further out, the map itself is too large.
const STRAYS_ONE_IN: usize = 5;
/// Two nodes may lie on one spot, but a road has a length.
const SHORTEST_ROAD: f64 = 0.1;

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
    /// It connects to nothing.
    Scrap,
}

/// A stretch of a way from one junction to the next, in the direction of its traffic.
pub(crate) struct Road {
    pub(crate) way: i64,
    pub(crate) street: Street,
    /// Places in the list of junctions.
    pub(crate) ends: [usize; 2],
    pub(crate) shape: Vec<Point>,
    pub(crate) metres: f64,
    pub(crate) fate: Fate,
}

pub(crate) struct Streets {
    pub(crate) projection: Projection,
    pub(crate) junctions: Vec<Junction>,
    pub(crate) roads: Vec<Road>,
}

impl Streets {
    pub(crate) fn kept(&self) -> impl Iterator<Item = &Road> {
        self.roads.iter().filter(|road| road.fate == Fate::Kept)
    }
}

/// A stretch of a way whose nodes are all in the file.
struct Run<'a> {
    way: i64,
    street: &'a Street,
    nodes: Vec<(i64, Location)>,
}

fn runs<'a>(map: &'a Map, notes: &mut Notes) -> Vec<Run<'a>> {
    let (mut runs, mut others, mut cut, mut untidy, mut missing) = (Vec::new(), 0, 0, 0, 0);
    for way in &map.ways {
        others += usize::from(matches!(way.feature, Some(Feature::OtherHighway)));
        let Some(Feature::Street(street)) = &way.feature else { continue };
        let mut nodes: Vec<_> =
            map.nodes_of(way).iter().map(|&id| Some((id, map.location(id)?))).collect();
        nodes.dedup();
        if street.direction == Direction::Backward {
            nodes.reverse();
        }
        cut += usize::from(nodes.contains(&None));
        untidy += usize::from(street.lanes_tag == LanesTag::Untidy);
        missing += usize::from(street.lanes_tag == LanesTag::Missing);
        // A way may leave the extract and come back. To join the two ends would invent a road.
        let stretches = nodes.split(Option::is_none).filter(|nodes| nodes.len() > 1);
        runs.extend(stretches.map(|nodes| Run {
            way: way.id,
            street,
            nodes: nodes.iter().flatten().copied().collect(),
        }));
    }
    notes.assume_for(missing, "way", "with no usable `lanes` tag", "the usual lanes of the class");
    notes.assume_for(
        untidy,
        "way",
        "with a `lanes` tag such as `2;3`",
        "its first number, rounded",
    );
    notes.leave_out(others, "way", "that crews do not keep, such as paths, tracks and driveways");
    notes.leave_out(cut, "way", "in part or whole, where nodes are missing from the file");
    runs
}

/// Drops the odd way that is far from all the rest, as one with a node misplaced at 0°, 0° is.
fn drop_strays(runs: &mut Vec<Run<'_>>, notes: &mut Notes) -> Result<(), Error> {
    let Some(middle) = Location::median(runs.iter().map(|run| run.nodes[0].1)) else {
        return Ok(());
    };
    let far_node = |run: &Run<'_>| {
        run.nodes.iter().find(|(_, at)| at.metres_to(middle) > MAX_RADIUS).map(|&(id, _)| id)
    };
    let far: Vec<_> = runs.iter().filter_map(far_node).collect();
    let limit = MAX_RADIUS / 1000.0;
    if far.len() * STRAYS_ONE_IN > runs.len() {
        let id = far[0];
        return Err(Error::TooLarge(format!("node {id} is more than {limit} km from its centre")));
    }
    runs.retain(|run| far_node(run).is_none());
    notes.leave_out(far.len(), "way", &format!("more than {limit} km from the rest"));
    Ok(())
}

pub(crate) fn split(map: &Map, notes: &mut Notes) -> Result<Streets, Error> {
    let mut runs = runs(map, notes);
    drop_strays(&mut runs, notes)?;
    let mut visits = HashMap::<i64, u32>::new();
    for Run { nodes, .. } in &runs {
        // Counting the ends twice makes them junctions too.
        for (id, _) in nodes.iter().chain(nodes.first()).chain(nodes.last()) {
            *visits.entry(*id).or_default() += 1;
        }
    }
    let is_junction = |(id, _): &(i64, Location)| visits[id] > 1;
    let roads =
        runs.iter().flat_map(|run| &run.nodes[1..]).filter(|node| is_junction(node)).count();
    match roads {
        0 => return Err(Error::NoStreets),
        1..=MAX_ROADS => {}
        _ => {
            return Err(Error::TooLarge(format!(
                "it has {roads} roads, and the limit is {MAX_ROADS}"
            )));
        }
    }

    let nodes = runs.iter().flat_map(|run| &run.nodes).copied();
    let locations: BTreeMap<_, _> = nodes.filter(is_junction).collect();
    let projection = Projection::around(locations.values().copied());
    let junctions: Vec<_> =
        locations.iter().map(|(&id, &at)| Junction { id, point: projection.project(at) }).collect();

    let mut roads = Vec::with_capacity(roads);
    for Run { way, street, nodes } in &runs {
        let stops: Vec<_> = (0..nodes.len()).filter(|&place| is_junction(&nodes[place])).collect();
        for &[first, last] in stops.array_windows() {
            let stretch = &nodes[first..=last];
            let metres: f64 = stretch.array_windows().map(|[(_, a), (_, b)]| a.metres_to(*b)).sum();
            roads.push(Road {
                way: *way,
                street: Street::clone(street),
                ends: [first, last].map(|end| junctions.partition_point(|it| it.id < nodes[end].0)),
                shape: stretch.iter().map(|&(_, at)| projection.project(at)).collect(),
                metres: metres.max(SHORTEST_ROAD),
                fate: Fate::Scrap,
            });
        }
    }
    Ok(Streets { projection, junctions, roads })
}
