//! A population whose ages never change: as many are born as die, so each age is as common as reaching it.
//!
//! Families are drawn so that their members, taken together, have just those ages:
//!
//! - A family begins with one person. A grown one proposes a partner of about their age, who is accepted no more
//!   often than that age is reached. That makes a pair as likely from either end, so every second pair is thrown back.
//! - Each grown member brings a child of some age by chance: that of a birth so many years ago, times the children of
//!   that age for each grown-up of their own.
//! - Under a harsh table there are more children than the grown can bring. The rest begin a family by themselves.

use core::ops::Range;

use crate::births::{BEARING_YEARS, share_of_births};
use crate::life_table::{LifeTable, MOST_YEARS};

/// The share of the grown who have a partner, unless that one has died.
const PARTNERED: f64 = 0.85;
/// The share of couples who are of one sex.
const ALIKE: f64 = 0.05;
/// The most years between partners.
const GAP: usize = 4;

/// A member of a [`Family`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Person {
    /// Their age, with the part of a year since their birthday.
    pub years: f64,
    /// Their sex.
    pub is_female: bool,
}

/// One or two grown people, and then their children, the youngest first.
pub type Family = heapless::Vec<Person, 24>;

/// The ages under a life table, to draw from.
#[derive(Clone, Debug)]
pub struct SteadyPopulation {
    lived: [f64; MOST_YEARS],
    /// How often a family begins with each age.
    firsts: [f64; MOST_YEARS],
    adult: usize,
}

/// The year at `share` of the way through these weights, and how far into it that is.
fn quantile(weights: &[f64], share: f64) -> Option<f64> {
    let (mut left, mut last) = (share * weights.iter().sum::<f64>(), None);
    for (year, &weight) in weights.iter().enumerate().filter(|it| *it.1 > 0.0) {
        last = Some(year as f64 + (left / weight).min(0.999_999));
        if left < weight {
            break;
        }
        left -= weight;
    }
    last
}

impl SteadyPopulation {
    /// People are grown from the age `adult` on.
    pub fn new(table: LifeTable<'_>, adult: usize) -> Self {
        let mut lived = [0.0; MOST_YEARS];
        lived
            .iter_mut()
            .zip(table.years_lived().take(table.span()))
            .for_each(|(place, years)| *place = years);
        let mut it = Self { lived, firsts: lived, adult: adult.min(MOST_YEARS) };
        for child in 0..it.adult {
            let parents = child + it.adult..(child + it.adult + BEARING_YEARS).min(MOST_YEARS);
            let brought: f64 = parents.map(|parent| lived[parent] * it.brings(parent, child)).sum();
            // What rounding leaves is nobody.
            it.firsts[child] =
                Some(lived[child] - brought).filter(|&left| left > 1e-9).unwrap_or(0.0);
        }
        it
    }

    /// The chance that one grown person brings a child of an age. Two together bring at most one.
    fn brings(&self, parent: usize, child: usize) -> f64 {
        let births = self.lived[child] * share_of_births(parent.saturating_sub(child), self.adult);
        if births > 0.0 { (births / self.lived[parent]).min(0.5) } else { 0.0 }
    }

    /// The age below which lie a `share` of those whose age is within `years`. If nobody lives that long, the
    /// first of those years stands in.
    pub fn age(&self, years: Range<usize>, share: f64) -> f64 {
        let weights = self.lived.get(years.start..years.end.min(MOST_YEARS)).unwrap_or_default();
        years.start as f64 + quantile(weights, share).unwrap_or(share)
    }

    /// Draws a family. `roll` gives numbers from 0 to below 1, evenly.
    pub fn family(&self, mut roll: impl FnMut() -> f64) -> Family {
        let mut family = Family::new();
        // Half of all tries stand at least, so the limit is only for dice that are not fair.
        for _ in 0..64 {
            family = self.grown_ups(&mut roll);
            if family.len() == 1 || roll() < 0.5 {
                break;
            }
        }
        let grown = family.iter().take_while(|it| it.years as usize >= self.adult).count();
        for child in 0..self.adult {
            let chance: f64 =
                family[..grown].iter().map(|it| self.brings(it.years as usize, child)).sum();
            if chance > 0.0 && roll() < chance {
                _ = family.push(Person { years: child as f64 + roll(), is_female: roll() < 0.5 });
            }
        }
        family
    }

    fn grown_ups(&self, roll: &mut impl FnMut() -> f64) -> Family {
        let first = Person {
            years: quantile(&self.firsts, roll()).unwrap_or(0.0),
            is_female: roll() < 0.5,
        };
        let year = first.years as usize;
        let other = (year + (roll() * (2 * GAP + 1) as f64) as usize).saturating_sub(GAP);
        let reached = self.lived.get(other).filter(|_| year.min(other) >= self.adult);
        let partner = reached
            .is_some_and(|reached| roll() < PARTNERED * (reached / self.lived[year]).min(1.0))
            .then(|| Person {
                years: other as f64 + roll(),
                is_female: first.is_female == (roll() < ALIKE),
            });
        [first].into_iter().chain(partner).collect()
    }
}
