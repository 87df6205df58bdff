//! The sliced system.
//!
//! On most visits nothing happens, so a firing has two halves. The first reads three plain slices, and holds each
//! citizen's rolls against the highest chance that anybody of their age has anywhere. The second visits the few who
//! pass, with the same rolls and their real chances. So only those cost a look at their household and their street.

use alloc::vec::Vec;

use burgh::{Chunk, CitizenId, City, Error, Modifier, Real, Schedule, StatId};
use burgh_demography::{MOST_YEARS, Window, share_of_births};

use crate::columns::{Lives, Role};
use crate::events::LifeEvent;
use crate::settings::MOST_BIRTHS;
use crate::town::{Now, Purpose, Town, scaled};
use crate::visit::CATCHING_UP;

/// For one year of age: its stage as `ColumnId::AGE` has it, and the rolls below which something may happen.
#[derive(Clone, Copy)]
struct Year {
    stage: u8,
    death: u64,
    birth: u64,
    /// For one who is on their own, and for a dependant.
    moves: [u64; 2],
}

struct Sieve {
    years: Vec<Year>,
    departure: u64,
    now: Real,
    /// A dependant whose birthday is less long ago is looked in on, in case the host has taken their parents away.
    since_birthday: Real,
}

/// The number of rolls that a chance takes, and a few more against rounding.
fn rolls_below(chance: f64) -> u64 {
    (chance * 1.001 * 4_294_967_296.0) as u64
}

impl Sieve {
    fn new(now: &Now, city: &City) -> Result<Self, Error> {
        let highest = |stat: Option<StatId>| {
            stat.map_or(Ok(Modifier::default()), |it| city.highest_modifier(it))
        };
        let (settings, table, window) = (&now.settings, now.table(), Window::worst(now.step));
        let (mortality, fertility) = (
            highest(now.mortality)?,
            scaled(settings.fertility, highest(now.fertility)?, MOST_BIRTHS),
        );
        let year = |year: usize| Year {
            stage: settings.stage(year as f64) as u8 + 1,
            death: rolls_below(window.dying(scaled(table.chance(year), mortality, 1.0))),
            birth: rolls_below(CATCHING_UP * fertility * share_of_births(year) * window.years()),
            moves: [
                settings.parting / 2.0,
                settings.leaving_home * f64::from(year >= settings.adult_at as usize),
            ]
            .map(|rate| rolls_below(rate * now.step)),
        };
        Ok(Self {
            years: (0..=MOST_YEARS).map(year).collect(),
            departure: rolls_below(
                scaled(settings.departures, highest(now.departures)?, 1.0) * now.step,
            ),
            now: Real::saturating_from_num(now.year),
            since_birthday: Real::saturating_from_num(if settings.ageing { now.step } else { 1.0 }),
        })
    }

    /// Adds those of a chunk who need a visit to `found`, and counts the living.
    fn sift(
        &self,
        lives: Lives,
        chunk: &Chunk<'_, CitizenId>,
        found: &mut Vec<CitizenId>,
    ) -> Result<u32, Error> {
        let (stages, born, roles) =
            (chunk.ages(), chunk.read::<Real>(lives.born)?, chunk.read::<i64>(lives.role)?);
        let [death, birth, moving, departure] =
            [Purpose::Death, Purpose::Birth, Purpose::Move, Purpose::Departure]
                .map(|it| chunk.dice(it as u32));
        let mut living = 0;
        for (((citizen, &stage), &born), &role) in
            chunk.ids().zip(&*stages).zip(&*born).zip(&*roles)
        {
            let Some(citizen) = citizen else { continue };
            let (age, key) =
                (self.now.saturating_sub(born).max(Real::ZERO), u64::from(citizen.index()));
            let (year, is_dependant) = (
                &self.years[age.to_num::<usize>().min(MOST_YEARS)],
                role == Role::Dependent as i64,
            );
            let is_enrolled = role != Role::Unknown as i64;
            living += u32::from(is_enrolled & (stage > 0));
            // With no early way out, there is one branch to predict for each citizen.
            if !is_enrolled
                | (stage != year.stage)
                | (is_dependant & (age.frac() < self.since_birthday))
                | (u64::from(death.roll(key)) < year.death)
                | (u64::from(birth.roll(key)) < year.birth)
                | (u64::from(moving.roll(key)) < year.moves[usize::from(is_dependant)])
                | (u64::from(departure.roll(key)) < self.departure)
            {
                found.push(citizen);
            }
        }
        Ok(living)
    }
}

impl Lives {
    /// Runs `ticks` ticks of the city with its lives, in place of [`City::advance`]. How a run is cut into calls
    /// makes no difference.
    ///
    /// `hear` is told of each event as it happens. Those who die or depart are still in the city then, with their cells.
    pub fn advance(
        &self,
        city: &mut City,
        ticks: u64,
        mut hear: impl FnMut(&City, LifeEvent),
    ) -> Result<(), Error> {
        city.advance_with(ticks, &[self.schedule(city)?], |city, _| self.fire(city, &mut hear))
    }

    /// When to [`fire`](Self::fire), for a game that has systems of its own. It changes only with `days_per_year`.
    pub fn schedule(&self, city: &City) -> Result<Schedule, Error> {
        Ok(Now::of(*self, city)?.schedule)
    }

    /// Visits the slice of citizens that is due. Call it once before each tick on which the [`schedule`](Self::schedule) fires.
    pub fn fire(
        &self,
        city: &mut City,
        mut hear: impl FnMut(&City, LifeEvent),
    ) -> Result<(), Error> {
        let now = Now::of(*self, city)?;
        if now.settings.enabled { Town { city, now: &now, hear: &mut hear }.fire() } else { Ok(()) }
    }
}

impl Town<'_> {
    fn fire(&mut self) -> Result<(), Error> {
        let (now, sieve) = (self.now, Sieve::new(self.now, self.city)?);
        let (mut found, mut living, mut steady) = (Vec::new(), 0, None);
        self.city.run_system(now.schedule, |chunk| {
            sieve.sift(now.lives, chunk, &mut found).map(|more| living += more)
        })?;
        for citizen in found {
            // They may have gone with one who was visited before them.
            let Ok(it) = self.city.citizen(citizen) else { continue };
            if now.has_role(self.city, citizen, Role::Unknown) {
                self.enrol_residents(it.household, steady.get_or_insert_with(|| now.steady()))?;
            }
            self.visit(citizen)?;
        }
        self.bring_newcomers(living)
    }
}
