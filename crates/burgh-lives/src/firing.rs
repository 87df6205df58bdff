//! The sliced system: each firing sifts a sixteenth of the citizens, and visits the few to whom something may happen.

use alloc::vec::Vec;

use burgh::{City, Error, Schedule};

use crate::columns::Lives;
use crate::events::LifeEvent;
use crate::sieve::Sieve;
use crate::town::{Now, Town};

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
            sieve.sift(chunk, &mut found).map(|more| living += more)
        })?;
        sieve.thin_out(self.city, &mut found)?;
        for suspect in found {
            if suspect.is_out_of_date
                && !now.is_enrolled(self.city, suspect.citizen)
                && let Ok(it) = self.city.citizen(suspect.citizen)
            {
                self.enrol_residents(it.household, steady.get_or_insert_with(|| now.steady()))?;
            }
            self.visit(suspect)?;
        }
        self.bring_newcomers(living)
    }
}
