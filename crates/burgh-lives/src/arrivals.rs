//! Households that come to the city.

use burgh::{
    CitizenDef, City, Error, HouseholdDef, HouseholdId, Id, Kind, NodeId, Sex, Status, limits,
};
use burgh_demography::{Family, Person};

use crate::columns::{Lives, Role};
use crate::enrolment::OLDEST;
use crate::events::LifeEventKind;
use crate::settings::within;
use crate::town::{Now, Purpose, Town, living, rolls, unless_full};

/// The keys of the families that a host asks for begin here, far from those of the newcomers.
const FOUNDERS: u32 = 1 << 31;

impl Town<'_> {
    /// Adds a household whole, or not at all.
    fn add_family(
        &mut self,
        def: HouseholdDef,
        family: &[Person],
        adds_homes: bool,
    ) -> Result<HouseholdId, Error> {
        let room = limits::MEMBERS.min(limits::THINGS - self.city.count(Kind::Citizen));
        if family.len() > room as usize {
            return Err(Error::Full { what: "people for one more household", limit: room });
        }
        let household = self.city.add_household(def)?;
        for &Person { years, is_female } in family {
            let sex = if is_female { Sex::Female } else { Sex::Male };
            let citizen = self
                .city
                .add_citizen(household, CitizenDef::new(self.now.settings.stage(years), sex))?;
            self.city.set_number(citizen, self.now.lives.born, self.now.year - years)?;
            if def.status == Status::Preview && !adds_homes {
                self.set_role(citizen, Role::Applicant)?;
            }
        }
        if def.status == Status::Live {
            self.enrol(household, adds_homes)?;
        }
        Ok(household)
    }

    /// Brings the newcomers that are due for so many `people`, in the years between two visits to them.
    pub(crate) fn bring_newcomers(&mut self, people: u32) -> Result<(), Error> {
        let (lives, settings) = (self.now.lives, &self.now.settings);
        if settings.arrivals == 0.0 {
            return Ok(());
        }
        let mut due = self.city.number(Id::CITY, lives.arrivals_due)?.min(1.0)
            + settings.arrivals * f64::from(people) * self.now.step;
        let mut steady = None;
        // A family comes whole, and those too many are taken off the next.
        for key in limits::THINGS..FOUNDERS {
            if due < 1.0 {
                break;
            }
            let mut roll = rolls(self.city, Purpose::Newcomers, key);
            let family = steady.get_or_insert_with(|| self.now.steady()).family(&mut roll);
            due -= family.len() as f64;
            // They are as well off as some household that is here.
            let like = (0..8).find_map(|_| self.neighbours(roll()));
            let mut def = like.map_or_else(HouseholdDef::default, |it| {
                HouseholdDef::default().with_money(it.money).with_goods(it.goods)
            });
            def.node = self.find_home(key)?.or(like.and_then(|it| it.node));
            def.status = if settings.hold_newcomers { Status::Preview } else { Status::Live };
            let Some(household) = unless_full(self.add_family(def, &family, false))? else {
                continue;
            };
            self.count(lives.arrivals, if settings.hold_newcomers { 0 } else { family.len() })?;
            let kind = if settings.hold_newcomers {
                LifeEventKind::Applied
            } else {
                LifeEventKind::Arrived
            };
            self.living(household)?.into_iter().try_for_each(|it| self.tell(kind, it, None))?;
        }
        self.city.set_number(Id::CITY, lives.arrivals_due, due)
    }
}

impl Lives {
    /// Families without end, whose members have the ages of a steady population: for founding a town. They depend
    /// on the seed, the tick and the number of households.
    pub fn families(&self, city: &City) -> Result<impl Iterator<Item = Family> + use<>, Error> {
        let steady = Now::of(*self, city)?.steady();
        let mut roll = rolls(city, Purpose::Newcomers, FOUNDERS + city.count(Kind::Household));
        Ok(core::iter::repeat_with(move || steady.family(&mut roll)))
    }

    /// Adds households of people who live here already, and so are no arrivals. In each, the first two who are
    /// grown are a couple, and the children are theirs. It stops at the first that is refused.
    pub fn add_families<F: AsRef<[Person]>>(
        &self,
        city: &mut City,
        families: impl IntoIterator<Item = (HouseholdDef, F)>,
    ) -> Result<(), Error> {
        let now = Now::of(*self, city)?;
        let mut town = Town { city, now: &now, hear: &mut |_, _| {} };
        families.into_iter().try_for_each(|(def, family)| {
            family.as_ref().iter().try_for_each(|it| within("years", it.years, 0.0, OLDEST))?;
            town.add_family(def, family.as_ref(), true).map(drop)
        })
    }

    /// Lets a household move in that has applied, at `node` or else where it meant to. To refuse one, remove it.
    pub fn admit(
        &self,
        city: &mut City,
        household: HouseholdId,
        node: Option<NodeId>,
    ) -> Result<(), Error> {
        let now = Now::of(*self, city)?;
        if !living(city, household)?.any(|it| now.has_role(city, it, Role::Applicant)) {
            return Err(Error::NotPossible { reason: "the household has not applied to move in" });
        }
        node.map_or(Ok(()), |_| city.set_node(household, node))?;
        city.confirm(household)?;
        Town { city, now: &now, hear: &mut |_, _| {} }.enrol_residents(household, &now.steady())
    }
}
