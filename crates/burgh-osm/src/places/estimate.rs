//! Where people live whose homes nobody has drawn.
//!
//! Residential streets and land suggest how many live at each spot. Whether that guess is needed is then decided road by
//! road. Where mappers have been, there are buildings, and what they left empty is empty. Where they have not, a stray
//! house is far too little for what the streets around it suggest.

use std::collections::BTreeMap;

use super::doors::{Doors, Lacking};
use super::grid::{Grid, Spot, cell};
use super::land::Lands;
use crate::geometry;
use crate::tags::place::Land;

pub(super) const STREET_PER_PERSON: f64 = 10.0;
pub(super) const PEOPLE_PER_HECTARE: f64 = 25.0;
/// The metres between two spots, unless the map is so vast that there would be over `MOST_SPOTS`.
const STEP: f64 = 50.0;
const MOST_SPOTS: f64 = 1e6;
/// A road's homes are mapped if the buildings around it house a share of the guess there: a small one close by, or a large
/// one in the neighbourhood. Each pair is the metres of a cell, of which eight around each of the road's count, and that share.
const MAPPED: [(f64, f64); 2] = [(150.0, 1.0 / 12.0), (750.0, 0.5)];

fn guesses(doors: &Doors<'_>, lands: &Lands<'_>) -> Vec<Spot> {
    let roads = || doors.streets.roads.iter().filter(|it| it.street.is_residential);
    let step = STEP.max(roads().map(|it| it.metres).sum::<f64>() / MOST_SPOTS);
    let along = roads()
        .flat_map(|it| geometry::stretches(&it.shape, step))
        .filter(|it| lands.at(it.0) != Some(Land::Work));
    let mut spots: Vec<_> =
        along.map(|(point, metres)| (point, metres / STREET_PER_PERSON)).collect();
    // Land beside such a street has been counted with it.
    let counted = Grid::of(&spots, step);
    let land = lands.for_homes(STEP).filter(|it| counted.around([it.0]) == 0.0);
    spots.extend(land.map(|(point, area)| (point, area / 10_000.0 * PEOPLE_PER_HECTARE)));
    spots
}

/// The junction and the people of each guess that is needed, given the buildings that are `drawn`.
pub(super) fn unmapped(
    doors: &Doors<'_>,
    lands: &Lands<'_>,
    drawn: &[Spot],
    lacking: &mut Lacking,
) -> Vec<(usize, f64)> {
    let guesses = guesses(doors, lands);
    let scales =
        MAPPED.map(|(size, share)| ([drawn, &guesses].map(|it| Grid::of(it, size)), share));
    let is_mapped = |spots: &[(Spot, _)]| {
        let points = || spots.iter().map(|it| it.0.0);
        scales.iter().any(|([drawn, guessed], share)| {
            drawn.around(points()) >= guessed.around(points()) * share
        })
    };
    // Those that have no door go by their cell.
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &spot in &guesses {
        let door = doors.of(&[spot.0]);
        groups
            .entry(door.map(|it| it.road).map_err(|_| cell(spot.0, MAPPED[0].0)))
            .or_default()
            .push((spot, door));
    }
    let needed = groups.into_values().filter(|spots| !is_mapped(spots)).flatten();
    needed
        .filter_map(|((_, people), door)| Some((lacking.count(door, people)?.junction, people)))
        .collect()
}
