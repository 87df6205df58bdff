//! How many people live at each junction.

use rstar::{AABB, RTree};

use super::doors::{Doors, Lacking};
use super::estimate::{self, PEOPLE_PER_HECTARE, STREET_PER_PERSON};
use super::grid::Grid;
use super::land::Lands;
use super::sites::sites;
use crate::map::Map;
use crate::notes::{Notes, counted};
use crate::shares::share_out;
use crate::tags::place::{Amenity, Building, Land, Sign};

const FLOOR_PER_PERSON: f64 = 60.0;
const PEOPLE_PER_FLAT: f64 = 2.3;
/// The footprints, in square metres, of what may be a home: a shed is smaller, a hall larger.
const HOME_FOOTPRINT: std::ops::Range<f64> = 30.0..3000.0;
/// On land for homes, a building of so many storeys is one whatever its footprint.
const TOWER_STOREYS: f32 = 4.0;
/// That of a home that is mapped as a point.
const USUAL_FOOTPRINT: f64 = 90.0;
/// A building in which nobody lives still shows that mappers have been there, as a home of so many people would.
const WEIGHT_OF_OTHERS: f64 = 1.0;
/// A count is in doubt if the map gives one settlement so many times as much.
const DOUBTFUL_BEYOND: f64 = 1.25;
/// The metres of a cell, for telling how closely homes stand.
const BLOCK: f64 = 80.0;

/// Where homes cover much of the ground it is dear, and they are tall: a storey more for each twentieth beyond 15%.
fn storeys_where(covered: f64) -> f64 {
    (2.0 + (covered - 0.15) * 20.0).clamp(2.0, 6.0)
}

pub(crate) fn residents(
    map: &Map,
    doors: &Doors<'_>,
    wanted: Option<u32>,
    notes: &mut Notes,
) -> Vec<u32> {
    let (streets, lands) = (doors.streets, Lands::of(map, &doors.streets.projection));
    let (mut homes, mut footprints, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
    // A clinic may be one floor of a block of flats. The others take their whole building.
    let institutions = sites(map, &streets.projection, |it| {
        it.amenity.is_some_and(|it| !matches!(it, Amenity::Clinic | Amenity::Park))
    });
    let institutions = RTree::bulk_load(
        institutions.filter(|it| it.area == 0.0).map(|it| it.inner_point()).collect(),
    );
    for site in sites(map, &streets.projection, |it| it.building.is_some()) {
        let point = site.inner_point();
        let is_home = |sign, storeys: Option<f32>| match (sign, lands.at(point)) {
            (Sign::Stated, _) => true,
            (Sign::AboveShop, _) => site.area < HOME_FOOTPRINT.end,
            (Sign::Guess, Some(Land::Work | Land::Open)) => false,
            (Sign::Guess, land) => {
                let [low, high] = site.bounds();
                let is_tower = land.is_some() && storeys >= Some(TOWER_STOREYS);
                (is_tower || HOME_FOOTPRINT.contains(&site.area))
                    && institutions
                        .locate_in_envelope(AABB::from_corners(low, high))
                        .next()
                        .is_none()
            }
        };
        match site.place.building {
            Some(Building::Home { storeys, flats, sign }) if is_home(sign, storeys) => {
                homes.push((storeys, flats, sign));
                footprints.push((point, if site.area > 0.0 { site.area } else { USUAL_FOOTPRINT }));
            }
            _ => drawn.push((point, WEIGHT_OF_OTHERS)),
        }
    }
    let (built, mut people) = (Grid::of(&footprints, BLOCK), vec![0.0; streets.junctions.len()]);
    let (mut guessed, mut lacking) = (0, Lacking::default());
    for ((storeys, flats, sign), (point, footprint)) in homes.into_iter().zip(footprints) {
        let storeys = storeys.map_or_else(
            || storeys_where(built.around([point]) / (9.0 * BLOCK * BLOCK)),
            f64::from,
        );
        let housed = flats.map_or((storeys * footprint / FLOOR_PER_PERSON).max(1.0), |it| {
            f64::from(it) * PEOPLE_PER_FLAT
        });
        drawn.push((point, housed));
        if let Some(door) = lacking.count(doors.of(&[point]), housed) {
            people[door.junction] += housed;
            guessed += usize::from(sign == Sign::Guess);
        }
    }
    notes.assume_for(
        guessed,
        "building",
        "of no stated use",
        "that people live there, on two to six storeys as the houses stand closer",
    );

    let in_homes: f64 = people.iter().sum();
    estimate::unmapped(doors, &lands, &drawn, &mut lacking)
        .into_iter()
        .for_each(|(junction, more)| people[junction] += more);
    lacking.note("resident", notes);
    let has_any_sign = people.iter().any(|&it| it > 0.0);
    if !has_any_sign {
        for (road, _) in streets.mended().filter(|it| it.0.street.gives_access) {
            road.ends.iter().for_each(|&end| people[end] += road.metres / STREET_PER_PERSON / 2.0);
        }
    }
    let found: f64 = people.iter().sum();
    let total = wanted.unwrap_or((found.round() as u32).min(burgh_scenario::MAX_CITIZENS));
    let citizens = counted(total as usize, "citizen");
    if found == 0.0 {
        notes
            .assume(format!("{citizens}, at one junction, since no street gives access to a home"));
        people[streets.networks[0][0]] = 1.0;
    } else if has_any_sign {
        let estimated = (100.0 * (1.0 - in_homes / found)).round();
        notes.assume(format!(
            "{citizens}, of whom {estimated}% are estimated, where the map has few homes or none"
        ));
        if in_homes > 0.0 {
            notes.assume(format!("in the homes that are drawn, one person to {FLOOR_PER_PERSON} m² of floor, or {PEOPLE_PER_FLAT} to a flat"));
        }
        if in_homes < found {
            notes.assume(format!("for that estimate, one person to {STREET_PER_PERSON} m of residential street, and {PEOPLE_PER_HECTARE} to a hectare of other residential land"));
        }
    } else {
        notes.assume(format!("{citizens}, of whom 100% are estimated: one to {STREET_PER_PERSON} m of street, since the map has no homes and nothing residential"));
    }
    if wanted.is_some() && found > 0.0 {
        notes.assume(format!(
            "that the citizens who were asked for live as the {} that this gives would",
            found.round()
        ));
    }
    // The extract may hold only a part of that settlement, so its number cannot be taken over.
    let stated = map.stated_population;
    if wanted.is_none() && f64::from(stated) > DOUBTFUL_BEYOND * found {
        notes.doubt(&format!(
            "the map says that one of its towns has {stated} people, so homes may be missing. If it holds all of that town, give `--citizens`"
        ));
    }
    share_out(total, &people)
}
