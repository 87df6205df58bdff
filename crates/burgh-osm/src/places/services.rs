//! Schools, hospitals, clinics and fire stations. A map says where they are; every number here is a guess.

use burgh::limits::CREWS_PER_DEPOT;
use burgh_scenario::YOUNG_SHARE;

use super::doors::{Doors, Lacking};
use super::sites::amenities;
use crate::map::Map;
use crate::notes::{Notes, counted};
use crate::tags::place::Amenity;

/// Fires and other emergencies a day, for each 1,000 people: about 11 a year.
pub(crate) const CALL_RATE: f64 = 0.03;
pub(crate) const DEADLINE_MINUTES: u32 = 8;
pub(crate) const ENGINE_KM_PER_HOUR: u32 = 50;
const LEAST_ENGINES: u32 = 2;
/// A call takes an hour, so an engine with this many a day is out for a sixth of its time.
const CALLS_PER_ENGINE: f64 = 4.0;

/// What becomes a building type.
pub(crate) struct Facility {
    amenity: Amenity,
    pub(crate) name: &'static str,
    pub(crate) service: &'static str,
    /// In metres.
    pub(crate) range: u32,
    /// Its capacity against the others of its service.
    size: f64,
    /// The capacities that are believable. If the town would need more, the map lacks some.
    capacities: [f64; 2],
}

pub(crate) const EDUCATION: &str = "education";
const HEALTH: &str = "health";

#[rustfmt::skip]
static FACILITIES: [Facility; 3] = [
    Facility { amenity: Amenity::School, name: "school", service: EDUCATION, range: 3000, size: 1.0, capacities: [100.0, 3000.0] },
    Facility { amenity: Amenity::Hospital, name: "hospital", service: HEALTH, range: 15_000, size: 10.0, capacities: [5000.0, 300_000.0] },
    Facility { amenity: Amenity::Clinic, name: "clinic", service: HEALTH, range: 3000, size: 1.0, capacities: [500.0, 30_000.0] },
];

pub(crate) struct Named {
    pub(crate) name: String,
    pub(crate) junction: usize,
}

pub(crate) struct Buildings {
    pub(crate) facility: &'static Facility,
    pub(crate) capacity: u32,
    pub(crate) all: Vec<Named>,
}

pub(crate) struct Services {
    /// None is empty.
    pub(crate) buildings: Vec<Buildings>,
    pub(crate) stations: Vec<Named>,
    /// Those of each station.
    pub(crate) engines: u32,
}

/// Those of one kind that do not lie within another of the `rivals`.
fn find(
    map: &Map,
    doors: &Doors<'_>,
    (amenity, noun): (Amenity, &str),
    rivals: &[Amenity],
    notes: &mut Notes,
) -> Vec<Named> {
    let (sites, mut lacking) =
        (amenities(map, &doors.streets.projection, rivals), Lacking::default());
    let named = sites.iter().filter(|it| it.place.amenity == Some(amenity)).filter_map(|site| {
        let door = lacking.count(doors.of(&site.border(50.0, 200)), 1.0)?;
        Some(Named { name: site.name(), junction: door.junction })
    });
    let named = named.collect();
    lacking.note(noun, notes);
    named
}

pub(crate) fn services(map: &Map, doors: &Doors<'_>, citizens: u32, notes: &mut Notes) -> Services {
    let mut buildings = Vec::new();
    for (service, demand, whom) in
        [(EDUCATION, YOUNG_SHARE, "children and teens"), (HEALTH, 1.0, "people")]
    {
        let facilities = || FACILITIES.iter().filter(|it| it.service == service);
        let rivals: Vec<_> = facilities().map(|it| it.amenity).collect();
        let found: Vec<_> = facilities()
            .map(|it| (it, find(map, doors, (it.amenity, it.name), &rivals, notes)))
            .filter(|it| !it.1.is_empty())
            .collect();
        let sizes: f64 = found.iter().map(|(it, all)| it.size * all.len() as f64).sum();
        if found.is_empty() {
            notes.lack(&format!(
                "any {}, so there is no `{service}`",
                Vec::from_iter(facilities().map(|it| it.name)).join(" or ")
            ));
        }
        for (facility, all) in found {
            let (needed, [least, most]) =
                (f64::from(citizens) * demand * facility.size / sizes, facility.capacities);
            let capacity = (needed.clamp(least, most).round() as u32).next_multiple_of(10);
            let why = if needed > most {
                "too few for the town, so the map probably lacks some"
            } else {
                "enough for the town in all"
            };
            let guess = format!(
                "a guess: each reaches {} km, and has room for {capacity} {whom}, which is {why}",
                facility.range / 1000
            );
            notes.assume_for(all.len(), facility.name, "on the map", &guess);
            buildings.push(Buildings { facility, capacity, all });
        }
    }

    let stations =
        find(map, doors, (Amenity::FireStation, "fire station"), &[Amenity::FireStation], notes);
    let calls = CALL_RATE * f64::from(citizens) / 1000.0;
    let engines = ((calls / stations.len().max(1) as f64 / CALLS_PER_ENGINE).ceil() as u32)
        .clamp(LEAST_ENGINES, CREWS_PER_DEPOT);
    if stations.is_empty() {
        notes.lack("any fire station, so there are no calls");
    } else {
        notes.assume_for(
            stations.len(),
            "fire station",
            "on the map",
            &format!(
                "a guess: each has {}, which drive at {ENGINE_KM_PER_HOUR} km/h",
                counted(engines as usize, "engine")
            ),
        );
        notes.assume(format!("as a guess, {CALL_RATE} calls a day for each 1,000 people, {calls:.1} in all, each an hour's work and to be reached in {DEADLINE_MINUTES} minutes"));
    }
    Services { buildings, stations, engines }
}
