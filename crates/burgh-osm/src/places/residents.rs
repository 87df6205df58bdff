//! How many people live at each junction.

use super::doors::{Doors, Lacking};
use super::estimate::{self, PEOPLE_PER_HECTARE, STREET_PER_PERSON};
use super::homes::{self, FLOOR_PER_PERSON, PEOPLE_PER_FLAT};
use super::land::Lands;
use crate::map::Map;
use crate::notes::{Notes, counted};
use crate::shares::share_out;
use crate::tags::place::Sign;

/// A building in which nobody lives still shows that mappers have been there, as a home of so many people would.
const WEIGHT_OF_OTHERS: f64 = 1.0;
/// A count is in doubt if the map gives one settlement so many times as much.
const DOUBTFUL_BEYOND: f64 = 1.25;

pub(crate) fn residents(
    map: &Map,
    doors: &Doors<'_>,
    wanted: Option<u32>,
    notes: &mut Notes,
) -> Vec<u32> {
    let (streets, lands) = (doors.streets, Lands::of(map, &doors.streets.projection));
    let (homes, others) = homes::buildings(map, &streets.projection, &lands);
    let mut drawn = Vec::from_iter(others.into_iter().map(|it| (it, WEIGHT_OF_OTHERS)));
    let (mut people, mut guessed, mut lacking) =
        (vec![0.0; streets.junctions.len()], 0, Lacking::default());
    for home in homes {
        drawn.push((home.point, home.people));
        if let Some(door) = lacking.count(doors.of(&[home.point]), home.people) {
            people[door.junction] += home.people;
            guessed += usize::from(home.sign == Sign::Guess);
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
