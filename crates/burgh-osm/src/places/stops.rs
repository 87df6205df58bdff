//! Junctions for what stands in the middle of a long road. At either end, it would be far from its neighbours.

use std::collections::BTreeMap;

use super::doors::Doors;
use super::sites::sites;
use crate::map::Map;
use crate::streets::roads::Streets;

/// No building or park joins its road more metres than this from where it stands.
const FARTHEST_STOP: f64 = 600.0;

pub(crate) fn cut_long_roads(map: &Map, streets: &mut Streets<'_>) {
    if streets.mended().all(|it| it.0.metres <= 2.0 * FARTHEST_STOP) {
        return;
    }
    let (doors, mut wanted) = (Doors::new(streets), BTreeMap::<_, Vec<_>>::new());
    for site in sites(map, &streets.projection, |it| it.amenity.is_some() || it.building.is_some())
    {
        let points = match site.place.amenity {
            Some(_) => site.border(50.0, 200),
            None => vec![site.inner_point()],
        };
        for door in points.into_iter().flat_map(|it| doors.of(&[it])) {
            wanted.entry(door.road).or_default().push(door.along);
        }
    }
    for (road, mut stops) in wanted {
        stops.sort_by(f64::total_cmp);
        let (mut last, end) = (0.0, streets.roads[road].metres);
        stops.retain(|&stop| {
            let is_needed = (stop - last).min(end - stop) > FARTHEST_STOP;
            last = if is_needed { stop } else { last };
            is_needed
        });
        streets.cut(road, &stops);
    }
}
