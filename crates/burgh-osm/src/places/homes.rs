//! Which of the buildings that are drawn are homes, and how many live in each.

use rstar::{AABB, RTree};

use super::grid::Grid;
use super::land::Lands;
use super::sites::{Site, sites};
use crate::geometry::{Point, Projection};
use crate::map::Map;
use crate::tags::place::{Amenity, Building, Land, Sign};

pub(super) const FLOOR_PER_PERSON: f64 = 60.0;
pub(super) const PEOPLE_PER_FLAT: f64 = 2.3;
/// The footprints, in square metres, of what may be a home: a shed is smaller, a hall larger.
const HOME_FOOTPRINT: std::ops::Range<f64> = 30.0..3000.0;
/// On land for homes, a building of so many storeys is one whatever its footprint.
const TOWER_STOREYS: f32 = 4.0;
/// That of a home that is mapped as a point.
const USUAL_FOOTPRINT: f64 = 90.0;
/// The metres of a cell, for telling how closely homes stand.
const BLOCK: f64 = 80.0;

/// Where homes cover much of the ground it is dear, and they are tall: a storey more for each twentieth beyond 15%.
fn storeys_where(covered: f64) -> f64 {
    (2.0 + (covered - 0.15) * 20.0).clamp(2.0, 6.0)
}

pub(super) struct Home {
    pub(super) point: Point,
    pub(super) people: f64,
    pub(super) sign: Sign,
}

/// The schools and the like that are mapped as points. Each takes the whole building around it, whereas a clinic may be one
/// floor of a block of flats.
fn institutions(map: &Map, projection: &Projection) -> RTree<Point> {
    let all = sites(map, projection, |it| {
        it.amenity.is_some_and(|it| !matches!(it, Amenity::Clinic | Amenity::Park))
    });
    RTree::bulk_load(all.filter(|it| it.area == 0.0).map(|it| it.inner_point()).collect())
}

/// The homes, and where the other buildings stand.
pub(super) fn buildings(
    map: &Map,
    projection: &Projection,
    lands: &Lands<'_>,
) -> (Vec<Home>, Vec<Point>) {
    let institutions = institutions(map, projection);
    let holds_institution = |site: &Site<'_>| {
        let [low, high] = site.bounds();
        institutions.locate_in_envelope(AABB::from_corners(low, high)).next().is_some()
    };
    let (mut homes, mut footprints, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for site in sites(map, projection, |it| it.building.is_some()) {
        let point = site.inner_point();
        let is_home = |sign, storeys: Option<f32>| match (sign, lands.at(point)) {
            (Sign::Stated, _) => true,
            (Sign::AboveShop, _) => site.area < HOME_FOOTPRINT.end,
            (Sign::Guess, Some(Land::Work | Land::Open)) => false,
            (Sign::Guess, land) => {
                let is_tower = land.is_some() && storeys >= Some(TOWER_STOREYS);
                (is_tower || HOME_FOOTPRINT.contains(&site.area)) && !holds_institution(&site)
            }
        };
        match site.place.building {
            Some(Building::Home { storeys, flats, sign }) if is_home(sign, storeys) => {
                homes.push((storeys, flats, sign));
                footprints.push((point, if site.area > 0.0 { site.area } else { USUAL_FOOTPRINT }));
            }
            _ => others.push(point),
        }
    }
    let built = Grid::of(&footprints, BLOCK);
    let homes =
        homes.into_iter().zip(footprints).map(|((storeys, flats, sign), (point, footprint))| {
            let storeys = storeys.map_or_else(
                || storeys_where(built.around([point]) / (9.0 * BLOCK * BLOCK)),
                f64::from,
            );
            let people = flats.map_or((storeys * footprint / FLOOR_PER_PERSON).max(1.0), |it| {
                f64::from(it) * PEOPLE_PER_FLAT
            });
            Home { point, people, sign }
        });
    (homes.collect(), others)
}
