//! The people of a new town with lives: families who have the ages of a steady population, so that no wave of deaths
//! or births follows from the start.

use burgh::{CitizenId, City, Error, HouseholdDef};
use burgh_lives::{Lives, Person};
use burgh_num::Dice;

const BIRTHDAY_DICE: u64 = 103;
/// The children who may wait for a family with room.
const MOST_WAITING: usize = 16;

/// An age in whole years gets a birthday by chance.
pub(crate) fn with_birthday(city: &City, citizen: CitizenId, years: f64) -> f64 {
    let roll = Dice::new(city.seed(), BIRTHDAY_DICE, 0).roll(citizen.to_bits());
    // Never so near a birthday that rounding could move it to another year.
    let part = (f64::from(roll >> 16) + 0.5) / 65_536.0;
    if years.fract() == 0.0 { (years + part).min(1000.0) } else { years }
}

/// Adds exactly so many people for each of some `places`, in the households that `home` gives for that place.
pub(crate) fn add<P: Copy>(
    city: &mut City,
    lives: Lives,
    mut places: impl Iterator<Item = (P, u32)>,
    mut home: impl FnMut(P) -> HouseholdDef,
) -> Result<(), Error> {
    let (mut families, adult) = (lives.families(city)?, f64::from(lives.settings(city)?.adult_at));
    let (mut place, mut waiting) = (None::<(P, u32)>, Vec::<Person>::new());
    let households = std::iter::from_fn(|| {
        let (at, left) = place.filter(|it| it.1 > 0).or_else(|| places.find(|it| it.1 > 0))?;
        let mut family = families.next()?.to_vec();
        // Children for whom a place had no room go to the next parents, or small places would make a town old.
        if family.iter().any(|it| it.years < adult + 30.0) {
            family.extend(waiting.drain(waiting.len().saturating_sub(2)..));
        }
        let cut = family.split_off(family.len().min(left as usize));
        waiting.extend(cut.into_iter().filter(|it| it.years < adult));
        waiting.truncate(MOST_WAITING);
        place = Some((at, left - family.len() as u32));
        Some((home(at), family))
    });
    lives.add_families(city, households)
}
