//! Where people live whose homes nobody has drawn.
//!
//! Residential streets and land suggest how many live at each spot. Whether that guess is needed is then decided road by
//! road. Where mappers have been, there are buildings, and what they left empty is empty. Where they have not, a stray
//! house is far too little for what the streets around it suggest.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::doors::{Doors, Lacking};
use super::land::Lands;
use crate::geometry::{self, Point};
use crate::tags::place::Land;

pub(super) const STREET_PER_PERSON: f64 = 10.0;
pub(super) const PEOPLE_PER_HECTARE: f64 = 25.0;
/// The metres between two spots, unless the map is so vast that there would be over `MOST_SPOTS`.
const STEP: f64 = 50.0;
const MOST_SPOTS: f64 = 1e6;
/// A road's homes are mapped if the buildings around it house a share of the guess there: a small one close by, or a large
/// one in the neighbourhood. Each pair is the metres of a cell, of which eight around each of the road's count, and that share.
const MAPPED: [(f64, f64); 2] = [(150.0, 1.0 / 12.0), (750.0, 0.5)];

/// People at a point.
pub(super) type Spot = (Point, f64);
type Cell = [i32; 2];

fn cell(point: Point, size: f64) -> Cell {
    point.map(|it| (it / size).floor() as i32)
}

fn around([x, y]: Cell) -> impl Iterator<Item = Cell> {
    (0..9).map(move |it| [x + it % 3 - 1, y + it / 3 - 1])
}

fn guesses(doors: &Doors<'_>, lands: &Lands<'_>) -> Vec<Spot> {
    let roads = || doors.streets.roads.iter().filter(|it| it.street.is_residential);
    let step = STEP.max(roads().map(|it| it.metres).sum::<f64>() / MOST_SPOTS);
    let along = roads()
        .flat_map(|it| geometry::stretches(&it.shape, step))
        .filter(|it| lands.at(it.0) != Some(Land::Work));
    let mut spots: Vec<_> =
        along.map(|(point, metres)| (point, metres / STREET_PER_PERSON)).collect();
    // Land beside such a street has been counted with it.
    let counted: HashSet<_> = spots.iter().map(|it| cell(it.0, step)).collect();
    let land = lands
        .for_homes(STEP)
        .filter(|it| !around(cell(it.0, step)).any(|it| counted.contains(&it)));
    spots.extend(land.map(|(point, area)| (point, area / 10_000.0 * PEOPLE_PER_HECTARE)));
    spots
}

/// The people in each cell: by the buildings, and by the guesses.
fn by_cell(sides: [&[Spot]; 2], size: f64) -> HashMap<Cell, [f64; 2]> {
    let mut cells = HashMap::<_, [f64; 2]>::new();
    for (side, spots) in sides.into_iter().enumerate() {
        spots.iter().for_each(|&(point, people)| {
            cells.entry(cell(point, size)).or_default()[side] += people
        });
    }
    cells
}

/// The junction and the people of each guess that is needed, given the buildings that are `drawn`.
pub(super) fn unmapped(
    doors: &Doors<'_>,
    lands: &Lands<'_>,
    drawn: &[Spot],
    lacking: &mut Lacking,
) -> Vec<(usize, f64)> {
    let guesses = guesses(doors, lands);
    let scales = MAPPED.map(|(size, share)| (by_cell([drawn, &guesses], size), size, share));
    let is_mapped = |spots: &[(Spot, _)]| {
        scales.iter().any(|(cells, size, share)| {
            let mut near: Vec<_> = spots.iter().map(|it| cell(it.0.0, *size)).collect();
            near.dedup();
            near = near.into_iter().flat_map(around).collect();
            near.sort_unstable();
            near.dedup();
            let [drawn, guessed] = near
                .iter()
                .filter_map(|it| cells.get(it))
                .fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]]);
            drawn >= guessed * share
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
