//! Taking in the people whom a host has added: each gets an age, a role, and the parents that their household suggests.

use alloc::vec::Vec;

use burgh::{CitizenId, City, Dice, Error, HouseholdId, Sex};
use burgh_demography::SteadyPopulation;

use crate::columns::{Lives, Role};
use crate::events::LifeEventKind;
use crate::settings::within;
use crate::town::{GENERATION, Now, Purpose, Town, is_grown, is_live, share};

pub(crate) const OLDEST: f64 = 1000.0;

impl Now {
    /// A citizen's age, or with none yet the one that they will get: one that fits their stage, by the ages of a
    /// steady population.
    pub(crate) fn years_or_drawn(
        &self,
        city: &City,
        citizen: CitizenId,
        steady: &SteadyPopulation,
    ) -> Result<f64, Error> {
        if let Some(years) = self.known_years(city, citizen)? {
            return Ok(years);
        }
        let (it, dice) =
            (city.citizen(citizen)?, Dice::new(city.seed(), Purpose::FirstAge as u64, 0));
        let own = share(dice.roll(citizen.to_bits()));
        let firsts: Vec<_> =
            city.members(it.household)?.take(2).filter(|&it| is_grown(city, it)).collect();
        let (is_in_couple, ages) = (firsts.contains(&citizen), self.settings.years_of(it.age));
        for &partner in firsts.iter().filter(|_| is_in_couple) {
            let near = self.known_years(city, partner)?.map(|it| it + 6.0 * (own - 0.5));
            if let Some(years) = near.filter(|_| !ages.is_empty()) {
                // Beyond their stage, they are in its nearest year.
                return Ok(years.clamp(ages.start as f64 + own, ages.end as f64 - 1.0 + own));
            }
        }
        // Partners get ages near one that they share. Folding it back at the ends keeps every age as likely.
        let near = (share(dice.roll(it.household.to_bits())) + (own - 0.5) / 8.0).abs();
        let place = if is_in_couple { 1.0 - (1.0 - near).abs() } else { own };
        Ok(steady.age(ages, place.min(0.999_999)))
    }
}

impl Town<'_> {
    pub(crate) fn set_years(&mut self, citizen: CitizenId, years: f64) -> Result<(), Error> {
        self.city.set_number(citizen, self.now.lives.born, self.now.year - years)?;
        self.city.set_age(citizen, self.now.settings.stage(years))
    }

    /// Enrols those in a live household who are not yet. Unless they are applicants whom the host has let in,
    /// they have a home already, and so their node has one for them.
    pub(crate) fn enrol_residents(
        &mut self,
        household: HouseholdId,
        steady: &SteadyPopulation,
    ) -> Result<(), Error> {
        if !is_live(self.city, household) {
            return Ok(());
        }
        let new = self.unenrolled(household)?;
        let ages: Result<Vec<_>, _> =
            new.iter().map(|&it| self.now.years_or_drawn(self.city, it, steady)).collect();
        let mut arrivals = 0;
        for (&citizen, years) in new.iter().zip(ages?) {
            self.set_years(citizen, years)?;
            if self.now.has_role(self.city, citizen, Role::Applicant) {
                arrivals += 1;
                self.tell(LifeEventKind::Arrived, citizen, None)?;
            }
        }
        if arrivals > 0 {
            self.count(self.now.lives.arrivals, arrivals)?;
        }
        self.enrol(household, arrivals == 0)
    }

    fn unenrolled(&self, household: HouseholdId) -> Result<Vec<CitizenId>, Error> {
        let mut members = self.living(household)?;
        members.retain(|&it| !self.now.is_enrolled(self.city, it));
        Ok(members)
    }

    /// Gives a role to the members who have an age and none yet.
    pub(crate) fn enrol(&mut self, household: HouseholdId, adds_homes: bool) -> Result<(), Error> {
        let (new, mut children) = (self.unenrolled(household)?, Vec::new());
        for &citizen in &new {
            let is_child = match self.now.couple(self.city, household)? {
                _ if !is_grown(self.city, citizen) => true,
                [Some(first), _] => {
                    self.now.years(self.city, first)? - self.now.years(self.city, citizen)?
                        >= GENERATION
                }
                _ => false,
            };
            self.set_role(citizen, if is_child { Role::Dependent } else { Role::Independent })?;
            let has_parents = self.city.number(citizen, self.now.lives.mother_line)? != 0.0;
            children.extend((is_child && !has_parents).then_some(citizen));
        }
        let mut parents = self.now.couple(self.city, household)?;
        let is_male = |it: Option<CitizenId>| {
            it.is_some_and(|it| self.city.citizen(it).is_ok_and(|it| it.sex == Sex::Male))
        };
        if is_male(parents[0]) && !is_male(parents[1]) {
            parents.reverse();
        }
        self.set_parents(&children, parents)?;
        match self.city.household(household)?.node.filter(|_| adds_homes && !new.is_empty()) {
            Some(node) => self.city.add_number(node, self.now.lives.homes, new.len() as f64),
            None => Ok(()),
        }
    }
}

impl Lives {
    /// Sets a citizen's age in years, from 0 to 1,000, and with it their stage of life.
    pub fn set_years(&self, city: &mut City, citizen: CitizenId, years: f64) -> Result<(), Error> {
        within("years", years, 0.0, OLDEST)?;
        let now = Now::of(*self, city)?;
        let mut town = Town { city, now: &now, hear: &mut |_, _| {} };
        town.set_years(citizen, years)?;
        match !is_grown(town.city, citizen) && now.has_role(town.city, citizen, Role::Independent) {
            true => town.set_role(citizen, Role::Dependent),
            false => Ok(()),
        }
    }
}
