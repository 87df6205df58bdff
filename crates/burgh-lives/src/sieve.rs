//! Finding the few citizens of a slice to whom something may happen.
//!
//! It reads three plain slices, and holds each citizen's rolls against the highest chance that anybody of their age
//! has anywhere. Only those who pass cost a look at their household and their street, where the same rolls are held
//! against their real chances.

use alloc::vec::Vec;

use burgh::{Chunk, CitizenId, City, Error, Modifier, Real, Sex, StatId};
use burgh_demography::{MOST_YEARS, Window};

use crate::columns::Role;
use crate::settings::MOST_BIRTHS;
use crate::town::{Now, Purpose, scaled, share};

/// A citizen who needs a visit, and what for.
#[derive(Clone, Copy)]
pub(crate) struct Suspect {
    pub(crate) citizen: CitizenId,
    /// They are new, dead, or in the wrong stage of life.
    pub(crate) is_out_of_date: bool,
    /// A dependant is looked in on once a year, in case the host has taken their parents away.
    pub(crate) needs_looking_in_on: bool,
    pub(crate) may_die: bool,
    pub(crate) may_give_birth: bool,
    pub(crate) may_move: bool,
    pub(crate) may_depart: bool,
}

impl Suspect {
    fn needs_visit(&self) -> bool {
        self.is_out_of_date
            | self.needs_looking_in_on
            | self.may_die
            | self.may_give_birth
            | self.may_move
            | self.may_depart
    }
}

/// For one year of age: its stage as `ColumnId::AGE` has it, and the rolls below which something may happen.
#[derive(Clone, Copy)]
struct Year {
    stage: u8,
    death: u64,
    birth: u64,
    /// For one who is on their own, and for a dependant.
    moves: [u64; 2],
}

pub(crate) struct Sieve<'a> {
    now: &'a Now,
    years: Vec<Year>,
    departure: u64,
    mortality: Modifier,
    fertility: f64,
}

/// The number of rolls that a chance takes, and a few more against rounding.
fn rolls_below(chance: f64) -> u64 {
    (chance * 1.001 * 4_294_967_296.0) as u64
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(now: &'a Now, city: &City) -> Result<Self, Error> {
        let highest = |stat: Option<StatId>| {
            stat.map_or(Ok(Modifier::default()), |it| city.highest_modifier(it))
        };
        let (settings, window) = (&now.settings, Window::worst(now.step));
        let mortality = highest(now.mortality)?;
        let fertility =
            now.catching_up * scaled(settings.fertility, highest(now.fertility)?, MOST_BIRTHS);
        let year = |year: usize| Year {
            stage: settings.stage(year as f64) as u8 + 1,
            death: rolls_below(window.dying(now.dying(year, mortality))),
            birth: rolls_below(fertility * now.share_of_births(year) * window.years()),
            moves: [
                settings.parting / 2.0,
                settings.leaving_home * f64::from(year >= settings.adult_at as usize),
            ]
            .map(|rate| rolls_below(rate * now.step)),
        };
        let departure =
            rolls_below(scaled(settings.departures, highest(now.departures)?, 1.0) * now.step);
        Ok(Self {
            now,
            years: (0..=MOST_YEARS).map(year).collect(),
            departure,
            mortality,
            fertility,
        })
    }

    /// Adds those of a chunk who need a visit to `found`, and counts the living.
    pub(crate) fn sift(
        &self,
        chunk: &Chunk<'_, CitizenId>,
        found: &mut Vec<Suspect>,
    ) -> Result<u32, Error> {
        let (now, lives) = (self.now, self.now.lives);
        let (stages, born, roles) =
            (chunk.ages(), chunk.read::<Real>(lives.born)?, chunk.read::<i64>(lives.role)?);
        let dice = [Purpose::Death, Purpose::Birth, Purpose::Move, Purpose::Departure]
            .map(|it| chunk.dice(it as u32));
        let (clock, since_birthday) = (
            Real::saturating_from_num(now.year),
            Real::from_num(if now.settings.ageing { now.step } else { 1.0 }),
        );
        let mut living = 0;
        for (((index, &stage), &born), &role) in
            chunk.indices().zip(&*stages).zip(&*born).zip(&*roles)
        {
            let age = clock.saturating_sub(born).max(Real::ZERO);
            let year = &self.years[age.to_num::<usize>().min(MOST_YEARS)];
            let is_dependant = role == Role::Dependent as i64;
            let is_enrolled = is_dependant | (role == Role::Independent as i64);
            let roll = |purpose: usize| dice[purpose].roll(index.into());
            let [death, birth, moving, departure] = [roll(0), roll(1), roll(2), roll(3)];
            let reasons @ [
                is_out_of_date,
                needs_looking_in_on,
                may_die,
                may_give_birth,
                may_move,
                may_depart,
            ] = [
                !is_enrolled | (stage != year.stage),
                is_dependant & (age.frac() < since_birthday),
                u64::from(death) < year.death,
                u64::from(birth) < year.birth,
                u64::from(moving) < year.moves[usize::from(is_dependant)],
                u64::from(departure) < self.departure,
            ];
            living += u32::from(is_enrolled & (stage > 0));
            // With no early way out, there is one branch to predict for each citizen.
            if reasons.iter().fold(false, |any, it| any | it)
                && let Some(citizen) = chunk.at(index)
            {
                // Their own part of the year is mostly half as long as the worst.
                let (years, window) = (age.to_num::<f64>(), now.window(age.to_num()));
                let dying = || window.dying(now.dying(years as usize, self.mortality));
                let may_give_birth = may_give_birth
                    && share(birth)
                        < 1.001
                            * self.fertility
                            * now.share_of_births(years as usize)
                            * window.years();
                let may_die = may_die && share(death) < 1.001 * dying();
                let suspect = Suspect {
                    citizen,
                    is_out_of_date,
                    needs_looking_in_on,
                    may_die,
                    may_give_birth,
                    may_move,
                    may_depart,
                };
                found.extend(suspect.needs_visit().then_some(suspect));
            }
        }
        Ok(living)
    }

    /// Clears the men who rolled a birth and the children who live with their mother, who are most of those found.
    /// Each look waits for memory, and in short loops of their own the waits overlap.
    pub(crate) fn thin_out(&self, city: &City, found: &mut Vec<Suspect>) -> Result<(), Error> {
        let mut children = Vec::new();
        for (place, suspect) in found.iter().enumerate().filter(|it| it.1.needs_looking_in_on) {
            children.push((place, city.reference(suspect.citizen, self.now.lives.mother)?));
        }
        for (place, mother) in children {
            let Some(mother) = mother else { continue };
            let homes = [found[place].citizen, mother.try_into()?]
                .map(|it| city.citizen(it).map(|it| it.household));
            found[place].needs_looking_in_on = homes[0] != homes[1];
        }
        for suspect in found.iter_mut().filter(|it| it.may_give_birth) {
            suspect.may_give_birth = city.citizen(suspect.citizen)?.sex == Sex::Female;
        }
        found.retain(Suspect::needs_visit);
        Ok(())
    }
}
