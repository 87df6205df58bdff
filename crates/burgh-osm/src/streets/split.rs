//! Splits a map's ways wherever two meet.

use std::collections::HashMap;

use super::roads::{Fate, Junction, Road, Streets};
use crate::geometry::{Location, Projection};
use crate::map::Map;
use crate::notes::Notes;
use crate::tags::street::{Direction, LanesTag, Street};
use crate::{Error, MAX_ROADS};

/// Beyond this many metres from its centre, a flat map is more than a percent out.
const MAX_RADIUS: f64 = 1_000_000.0;
/// If more than one way in this many is further out, the map itself is too large.
const STRAYS_ONE_IN: usize = 5;
/// The ten-millionths of a degree by which two nodes at 180° may differ and be one: about a metre.
const SEAM_GAP: i32 = 100;

/// A stretch of a way whose nodes are all in the file.
struct Run<'a> {
    way: i64,
    street: &'a Street,
    /// Places in the map's list.
    nodes: Vec<usize>,
}

impl Run<'_> {
    fn is_public(&self) -> bool {
        self.street.lanes().is_some()
    }
}

/// No way may cross 180°, so mappers end it there and begin another. This gives the eastern node for each western one.
fn seam(map: &Map) -> HashMap<usize, usize> {
    let ends = map
        .ways
        .iter()
        .filter(|way| way.street.is_some())
        .flat_map(|way| [map.nodes_of(way).first(), map.nodes_of(way).last()]);
    let on_seam =
        |&id: &i64| map.find(id).and_then(|node| Some((map.nodes[node].1.on_the_seam()?, node)));
    let mut ends: Vec<_> = ends.flatten().filter_map(on_seam).collect();
    ends.sort_unstable();
    ends.dedup();
    let pairs = ends.array_windows().filter(|[(a, _), (b, _)]| a.1 != b.1 && b.0 - a.0 <= SEAM_GAP);
    pairs
        .map(|&[(a, first), (_, second)]| if a.1 { (second, first) } else { (first, second) })
        .collect()
}

fn runs<'a>(map: &'a Map, notes: &mut Notes) -> Vec<Run<'a>> {
    let (seam, mut runs, mut cut, mut untidy, mut missing) = (seam(map), Vec::new(), 0, 0, 0);
    for way in &map.ways {
        let Some(street) = &way.street else { continue };
        let find = |&id: &i64| map.find(id).map(|node| seam.get(&node).copied().unwrap_or(node));
        let mut nodes: Vec<_> = map.nodes_of(way).iter().map(find).collect();
        nodes.dedup();
        if street.direction == Direction::Backward {
            nodes.reverse();
        }
        if let Some(lanes) = street.lanes() {
            cut += usize::from(nodes.contains(&None));
            untidy += usize::from(lanes.tag == LanesTag::Untidy);
            missing += usize::from(lanes.tag == LanesTag::Missing);
        }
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
    notes.leave_out(cut, "way", "in part or whole, where nodes are missing from the file");
    runs
}

/// Drops the odd way that is far from all the rest, as one with a node misplaced at 0°, 0° is.
fn drop_strays(map: &Map, runs: &mut Vec<Run<'_>>, notes: &mut Notes) -> Result<(), Error> {
    let public = || runs.iter().filter(|run| run.is_public());
    let middle =
        Location::median(public().map(|run| map.nodes[run.nodes[0]].1)).ok_or(Error::NoStreets)?;
    let far_node = |run: &Run<'_>| {
        run.nodes.iter().map(|&it| map.nodes[it]).find(|it| middle.is_beyond(MAX_RADIUS, it.1))
    };
    let (far, limit) = (Vec::from_iter(public().filter_map(far_node)), MAX_RADIUS / 1000.0);
    if far.len() * STRAYS_ONE_IN > public().count() {
        return Err(Error::TooLarge(format!(
            "node {} is more than {limit} km from its centre",
            far[0].0
        )));
    }
    runs.retain(|run| far_node(run).is_none());
    notes.leave_out(far.len(), "way", &format!("more than {limit} km from the rest"));
    Ok(())
}

/// For each node of the map, whether some of these runs meet or end there.
fn meetings<'a>(map: &Map, runs: impl Iterator<Item = &'a Run<'a>>) -> Vec<bool> {
    let mut visits = vec![0_u8; map.nodes.len()];
    for Run { nodes, .. } in runs {
        for &node in nodes.iter().chain(nodes.first()).chain(nodes.last()) {
            visits[node] = visits[node].saturating_add(1);
        }
    }
    visits.into_iter().map(|visits| visits > 1).collect()
}

pub(super) fn at_junctions<'a>(map: &'a Map, notes: &mut Notes) -> Result<Streets<'a>, Error> {
    let mut runs = runs(map, notes);
    drop_strays(map, &mut runs, notes)?;
    let public = || runs.iter().filter(|run| run.is_public());
    let is_crossing = meetings(map, public());
    let count = public().flat_map(|run| &run.nodes[1..]).filter(|&&node| is_crossing[node]).count();
    if count > MAX_ROADS {
        return Err(Error::TooLarge(format!("it has {count} roads, and the limit is {MAX_ROADS}")));
    }

    let projection =
        Projection::around(map.nodes.iter().zip(is_crossing).filter(|it| it.1).map(|it| it.0.1));
    let (mut junctions, mut junction_at) = (Vec::new(), Vec::with_capacity(map.nodes.len()));
    for (&(id, at), is_junction) in map.nodes.iter().zip(meetings(map, runs.iter())) {
        junction_at.push(is_junction.then_some(junctions.len() as u32));
        junctions
            .extend(is_junction.then(|| Junction { id: Some(id), point: projection.project(at) }));
    }

    let mut roads = Vec::with_capacity(count);
    for run @ Run { way, street, nodes } in &runs {
        let stops: Vec<_> = (0..nodes.len())
            .filter_map(|place| Some((place, junction_at[nodes[place]]? as usize)))
            .collect();
        for &[(first, from), (last, to)] in stops.array_windows() {
            let (shape, metres) =
                projection.trace(nodes[first..=last].iter().map(|&node| map.nodes[node].1));
            let fate = if run.is_public() { Fate::Scrap } else { Fate::Unused };
            roads.push(Road { way: *way, street, ends: [from, to], shape, metres, fate });
        }
    }
    Ok(Streets { projection, junctions, roads, networks: Vec::new() })
}
