//! What may happen to one citizen on a visit. All of it is done with the commands that any host has.

use alloc::vec::Vec;

use burgh::{Age, CitizenDef, CitizenId, Error, HouseholdDef, HouseholdId, Id, Money, Sex, Status};

use crate::columns::Role;
use crate::events::LifeEventKind;
use crate::settings::MOST_BIRTHS;
use crate::sieve::Suspect;
use crate::town::{
    Purpose, Town, is_grown, is_live, living, local, most_owed, rolls, scaled, unless_full,
};

impl Town<'_> {
    fn roll(&self, purpose: Purpose, citizen: CitizenId) -> f64 {
        rolls(self.city, purpose, citizen.index())()
    }

    pub(crate) fn visit(
        &mut self,
        suspect @ Suspect { citizen, .. }: Suspect,
    ) -> Result<(), Error> {
        // They may have gone with one who was visited before them.
        let (now, Ok(it)) = (self.now, self.city.citizen(citizen)) else { return Ok(()) };
        if it.status == Status::Preview || !is_live(self.city, it.household) {
            return Ok(());
        } else if it.dead || it.status == Status::Destroyed {
            return self.bury(citizen, it.household);
        }
        let years = now.years(self.city, citizen)?;
        if now.settings.stage(years) != it.age {
            self.city.set_age(citizen, now.settings.stage(years))?;
            self.tell(LifeEventKind::Aged, citizen, None)?;
        }
        if suspect.may_die && self.dies(citizen, it.household, years)? {
            return self.bury(citizen, it.household);
        } else if suspect.may_depart && self.departs(citizen, it.household)? {
            return self.depart(it.household);
        } else if suspect.may_give_birth {
            self.maybe_give_birth(citizen, it.household, years)?;
        }
        let is_unsettled =
            suspect.is_out_of_date || suspect.may_move || suspect.needs_looking_in_on;
        match is_unsettled.then(|| now.has_role(self.city, citizen, Role::Dependent)) {
            Some(true) => self.visit_dependant(citizen, it.household),
            Some(false) => self.maybe_part(citizen, it.household),
            None => Ok(()),
        }
    }

    fn dies(&self, citizen: CitizenId, household: HouseholdId, years: f64) -> Result<bool, Error> {
        let chance =
            self.now.dying(years as usize, local(self.city, household, self.now.mortality)?);
        Ok(self.roll(Purpose::Death, citizen) < self.now.window(years).dying(chance))
    }

    /// A household departs by the roll of its first member, so a large one is no likelier to.
    fn departs(&self, citizen: CitizenId, household: HouseholdId) -> Result<bool, Error> {
        if living(self.city, household)?.next() != Some(citizen) {
            return Ok(false);
        }
        let rate = scaled(
            self.now.settings.departures,
            local(self.city, household, self.now.departures)?,
            1.0,
        );
        Ok(self.roll(Purpose::Departure, citizen) < rate * self.now.step)
    }

    fn visit_dependant(&mut self, citizen: CitizenId, household: HouseholdId) -> Result<(), Error> {
        if !is_grown(self.city, citizen) {
            return self.guardians(household)?.map_or(Ok(()), |it| self.foster(household, it));
        }
        self.find_head(household)?;
        // The host may have moved them in with a partner.
        let mut others = living(self.city, household)?
            .filter(|&it| self.now.has_role(self.city, it, Role::Independent));
        let head = others.next().filter(|_| others.next().is_none());
        drop(others);
        if head.map(|it| self.now.could_be_partners(self.city, [it, citizen])).transpose()?
            == Some(true)
            && self.now.settings.kin_apart
        {
            return self.set_role(citizen, Role::Independent);
        }
        let leaves =
            self.roll(Purpose::Move, citizen) < self.now.settings.leaving_home * self.now.step;
        if leaves && self.now.has_role(self.city, citizen, Role::Dependent) {
            let shares = self.city.household(household)?.members;
            self.move_out(LifeEventKind::LeftHome, &[citizen], household, shares)?;
        }
        Ok(())
    }

    fn maybe_part(&mut self, citizen: CitizenId, household: HouseholdId) -> Result<(), Error> {
        // Either of the two may go.
        if self.roll(Purpose::Move, citizen) >= self.now.settings.parting * self.now.step / 2.0
            || self.now.partner(self.city, citizen)?.is_none()
        {
            return Ok(());
        }
        let goes = |&it: &CitizenId| {
            self.city.reference(it, self.now.lives.mother) == Ok(Some(citizen.into()))
        };
        let movers: Vec<_> =
            [citizen].into_iter().chain(living(self.city, household)?.filter(goes)).collect();
        self.move_out(LifeEventKind::Parted, &movers, household, 2)
    }

    /// Gives people a household of their own, with one of so many `shares` of the old one's money and goods. The
    /// first of them heads it.
    fn move_out(
        &mut self,
        why: LifeEventKind,
        movers: &[CitizenId],
        former: HouseholdId,
        shares: u32,
    ) -> Result<(), Error> {
        let old = self.city.household(former)?;
        let [money, goods] = [old.money, old.goods].map(|it| it / shares.cast_signed());
        let mut def = HouseholdDef::from(old).with_money(money).with_goods(goods);
        def.node = self.find_home(movers[0].index())?.or(old.node);
        let Some(household) = unless_full(self.city.add_household(def))? else { return Ok(()) };
        self.city.set_money(&[Money::new(former, old.money - money)])?;
        self.city.set_goods(former, old.goods - goods)?;
        self.set_role(movers[0], Role::Independent)?;
        movers.iter().try_for_each(|&it| self.city.move_citizen(it, household))?;
        movers.iter().try_for_each(|&it| self.tell(why, it, Some(former)))
    }

    fn maybe_give_birth(
        &mut self,
        mother: CitizenId,
        household: HouseholdId,
        years: f64,
    ) -> Result<(), Error> {
        let (now, lives) = (self.now, self.now.lives);
        let fertility = scaled(
            now.settings.fertility,
            local(self.city, household, now.fertility)?,
            MOST_BIRTHS,
        );
        let (roll, chance) = (
            self.roll(Purpose::Birth, mother),
            fertility * now.share_of_births(years as usize) * now.window(years).years(),
        );
        if roll >= now.catching_up * chance {
            return Ok(());
        }
        let (partner, owed) =
            (now.partner(self.city, mother)?, self.city.number(Id::CITY, lives.births_owed)?);

        let (is_born, owed) = match (partner, roll < chance) {
            (Some(_), true) => (true, owed),
            (Some(_), false) if owed >= 1.0 => (true, owed - 1.0),
            (None, true) => (false, most_owed(self.city).min(owed + 1.0)),
            _ => return Ok(()),
        };
        self.city.set_number(Id::CITY, lives.births_owed, owed)?;
        if is_born { self.give_birth([Some(mother), partner], household) } else { Ok(()) }
    }

    fn give_birth(
        &mut self,
        parents: [Option<CitizenId>; 2],
        household: HouseholdId,
    ) -> Result<(), Error> {
        let is_girl = parents[0].is_some_and(|mother| self.roll(Purpose::Sex, mother) < 0.5);
        let baby = CitizenDef::new(Age::Child, if is_girl { Sex::Female } else { Sex::Male });
        let Some(baby) = unless_full(self.city.add_citizen(household, baby))? else {
            return Ok(());
        };
        self.set_years(baby, 0.0)?;
        self.set_role(baby, Role::Dependent)?;
        self.set_parents(&[baby], parents)?;
        self.count(self.now.lives.births, 1)?;
        self.tell(LifeEventKind::Born, baby, None)
    }

    /// Counts and tells of a death, unless it was before they had an age.
    fn mourn(&mut self, citizen: CitizenId) -> Result<(), Error> {
        if self.now.known_years(self.city, citizen)?.is_none() {
            return Ok(());
        }
        self.count(self.now.lives.deaths, 1)?;
        self.tell(LifeEventKind::Died, citizen, None)
    }

    fn bury(&mut self, citizen: CitizenId, household: HouseholdId) -> Result<(), Error> {
        self.city.set_dead(citizen, true)?;
        self.mourn(citizen)?;
        // The way to the children's kin leads through the dead, so it is asked first.
        let guardians = self.guardians(household)?;
        self.city.remove(citizen)?;
        match guardians {
            Some(guardians) => self.foster(household, guardians),
            None if self.city.household(household)?.members == 0 => self.city.remove(household),
            None => self.find_head(household),
        }
    }

    fn depart(&mut self, household: HouseholdId) -> Result<(), Error> {
        let members: Vec<_> = self.city.members(household)?.collect();
        for member in members {
            let it = self.city.citizen(member)?;
            match it.status {
                Status::Preview => {}
                Status::Live if !it.dead => {
                    self.count(self.now.lives.departures, 1)?;
                    self.tell(LifeEventKind::Departed, member, None)?;
                }
                _ => self.mourn(member)?,
            }
        }
        self.city.remove(household)
    }
}
