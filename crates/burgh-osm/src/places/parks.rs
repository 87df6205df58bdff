//! Parks, and their entrances.

use super::doors::{Doors, Lacking};
use super::sites::amenities;
use crate::geometry;
use crate::map::Map;
use crate::notes::Notes;
use crate::tags::place::Amenity;

/// A park can be entered from any street within so many metres of its border.
const BESIDE: f64 = 50.0;
/// But not from that street's end if it lies farther off than this.
const FARTHEST_ENTRANCE: f64 = 300.0;
/// The points of a border that are tried, and so the most entrances.
const MOST_POINTS: usize = 2000;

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
    /// The others by which it is entered.
    pub(crate) entrances: Vec<usize>,
}

pub(crate) fn parks(map: &Map, doors: &Doors<'_>, notes: &mut Notes) -> Vec<Park> {
    let (streets, mut parks, mut lacking) = (doors.streets, Vec::new(), Lacking::default());
    for site in amenities(map, &streets.projection, &[Amenity::Park]) {
        let border = site.border(BESIDE, MOST_POINTS);
        let Some(main) = lacking.count(doors.of(&border), 1.0) else { continue };
        let entrance = |&point| {
            let door = doors
                .nearest(point)
                .filter(|it| it.metres <= BESIDE && it.junction != main.junction)?;
            (geometry::distance(point, streets.junctions[door.junction].point) <= FARTHEST_ENTRANCE)
                .then_some(door.junction)
        };
        let mut entrances: Vec<_> = border.iter().filter_map(entrance).collect();
        entrances.sort_unstable();
        entrances.dedup();
        let size =
            PARK_SIZES.iter().rfind(|size| site.area >= size.least_area).unwrap_or(&PARK_SIZES[0]);
        parks.push(Park { name: site.name(), size, junction: main.junction, entrances });
    }
    notes.assume_for(
        parks.len(),
        "park",
        "on the map",
        "a range and a capacity that follow the area",
    );
    lacking.note("park", notes);
    parks
}
