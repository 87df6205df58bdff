//! Drops the junctions and bends that a scenario has no use for.

use super::roads::{Fate, Streets};
use crate::geometry;

/// The metres by which a curve may be off once it is simplified.
const TOLERANCE: f64 = 3.0;
/// With more bends than this, a scenario might pass its limits, so all curves get coarser.
const MOST_BENDS: usize = 300_000;

/// Makes one road of two stretches of a way that meet where nothing else does.
pub(super) fn undo_idle_splits(streets: &mut Streets<'_>) {
    let mut meeting = vec![0; streets.junctions.len()];
    let used = streets.roads.iter().filter(|it| it.is_in_scenario());
    used.flat_map(|it| it.ends).for_each(|end| meeting[end] += 1);
    streets.roads.dedup_by(|next, road| {
        let is_idle = if road.is_in_scenario() {
            meeting[next.ends[0]] == 2
        } else {
            road.fate == Fate::Scrap
        };
        let goes_on =
            (next.way, next.fate, next.ends[0]) == (road.way, road.fate, road.ends[1]) && is_idle;
        if goes_on {
            meeting[next.ends[0]] -= if road.is_in_scenario() { 2 } else { 0 };
            (road.ends[1], road.metres) = (next.ends[1], road.metres + next.metres);
            road.shape.extend(&next.shape[1..]);
        }
        goes_on
    });
    streets.networks.iter_mut().for_each(|network| network.retain(|&it| meeting[it] > 0));
}

pub(super) fn straighten(streets: &mut Streets<'_>) {
    let mut tolerance = TOLERANCE;
    loop {
        streets
            .roads
            .iter_mut()
            .for_each(|road| road.shape = geometry::simplified(&road.shape, tolerance));
        let bends =
            streets.roads.iter().filter(|it| it.is_in_scenario()).map(|it| it.shape.len() - 2);
        if bends.sum::<usize>() <= MOST_BENDS {
            return;
        }
        tolerance *= 2.0;
    }
}
