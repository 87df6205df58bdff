//! Parents and children, and who takes in those who are left alone.
//!
//! Kinship is kept twice. References to the parents lead to the kin who are alive, for fostering. They are cleared
//! when a parent dies, so matching goes by two *lines* instead: numbers that pass from mother to child and from father
//! to child. Parents, brothers and sisters, half ones too, and the parents' own brothers and sisters all share one.

use alloc::vec::Vec;

use burgh::{CitizenId, City, ColumnId, Error, HouseholdId, HouseholdKind, Id};

use crate::columns::{Lives, Role};
use crate::events::LifeEventKind;
use crate::town::{GENERATION, Now, Purpose, Town, is_grown, is_live, rolls, unless_full};

/// Parents are one step away; grandparents, brothers and sisters two; aunts and uncles three.
const STEPS: usize = 3;
const MOST_KIN: usize = 64;
/// Strangers take in children only while they are fewer than this.
const CROWDED: u32 = 6;
const STRANGERS_ASKED: usize = 64;

impl Town<'_> {
    fn new_line(&mut self) -> Result<f64, Error> {
        self.count(self.now.lives.last_line, 1)?;
        self.city.number(Id::CITY, self.now.lives.last_line)
    }

    /// A parent's line, which begins with them if they have none. Children with no parent still share one.
    fn line_of(&mut self, parent: Option<CitizenId>, lines: ColumnId) -> Result<f64, Error> {
        let Some(parent) = parent else { return self.new_line() };
        if self.city.number(parent, lines)? == 0.0 {
            let line = self.new_line()?;
            self.city.set_number(parent, lines, line)?;
        }
        self.city.number(parent, lines)
    }

    /// The mother comes first.
    pub(crate) fn set_parents(
        &mut self,
        children: &[CitizenId],
        parents: [Option<CitizenId>; 2],
    ) -> Result<(), Error> {
        let lives = self.now.lives;
        let sides = [(lives.mother, lives.mother_line), (lives.father, lives.father_line)];
        for (parent, (references, lines)) in
            parents.into_iter().zip(sides).filter(|_| !children.is_empty())
        {
            let line = self.line_of(parent, lines)?;
            for &child in children {
                self.city.set_reference(child, references, parent.map(Id::from))?;
                self.city.set_number(child, lines, line)?;
            }
        }
        Ok(())
    }

    /// The kin of some children, the nearest first.
    fn kin_of(&self, children: &[CitizenId]) -> Result<Vec<CitizenId>, Error> {
        let mut found: Vec<_> = children.iter().take(MOST_KIN / 4).map(|&it| (it, 0)).collect();
        let mut place = 0;
        while let Some(&(citizen, steps)) =
            found.get(place).filter(|it| it.1 < STEPS && found.len() < MOST_KIN)
        {
            for parents in [self.now.lives.mother, self.now.lives.father] {
                for other in self
                    .city
                    .reference(citizen, parents)?
                    .into_iter()
                    .chain(self.city.referrers(citizen, parents)?)
                {
                    let other = other.try_into()?;
                    if found.iter().all(|it| it.0 != other) {
                        found.push((other, steps + 1));
                    }
                }
            }
            place += 1;
        }
        Ok(found.into_iter().map(|it| it.0).collect())
    }

    /// The household that would take in a household's children, if no adult is left in it.
    pub(crate) fn guardians(&self, household: HouseholdId) -> Result<Option<HouseholdId>, Error> {
        let (city, children) = (&*self.city, self.living(household)?);
        if !self.now.settings.fostering
            || children.is_empty()
            || children.iter().any(|&it| is_grown(city, it))
        {
            return Ok(None);
        }
        let home_of = |citizen| {
            city.citizen(citizen)
                .ok()
                .map(|it| it.household)
                .filter(|&home| is_grown(city, citizen) && is_live(city, home))
        };
        let has_room = |home: &HouseholdId| {
            city.household(*home)
                .is_ok_and(|it| it.kind == HouseholdKind::Resident && it.members < CROWDED)
        };
        let mut roll = rolls(city, Purpose::Guardian, household.index());
        let mut strangers = (0..STRANGERS_ASKED).filter_map(|_| {
            // One who is much the same age would be taken for a partner once the child is grown.
            let is_older = |&it: &CitizenId| {
                self.now
                    .years(city, it)
                    .is_ok_and(|it| it >= f64::from(self.now.settings.adult_at) + GENERATION)
            };
            home_of(self.pick(roll()).filter(is_older)?)
        });
        Ok(self
            .kin_of(&children)?
            .into_iter()
            .find_map(home_of)
            .or_else(|| strangers.find(has_room)))
    }

    /// Moves a household's children, and its money, in with their `guardians`.
    pub(crate) fn foster(
        &mut self,
        household: HouseholdId,
        guardians: HouseholdId,
    ) -> Result<(), Error> {
        let children = self.living(household)?;
        if unless_full(self.city.merge_households(guardians, household))?.is_none() {
            return Ok(());
        }
        children
            .into_iter()
            .try_for_each(|it| self.tell(LifeEventKind::TakenIn, it, Some(household)))
    }

    /// With no parent left, the first grown child heads a household. Left a dependant, they would walk out on
    /// the partner whom they find.
    pub(crate) fn find_head(&mut self, household: HouseholdId) -> Result<(), Error> {
        if self.now.couple(self.city, household)?[0].is_some() {
            return Ok(());
        }
        let is_heir = |&it: &CitizenId| {
            is_grown(self.city, it) && self.now.has_role(self.city, it, Role::Dependent)
        };
        self.living(household)?
            .into_iter()
            .find(is_heir)
            .map_or(Ok(()), |it| self.set_role(it, Role::Independent))
    }
}

impl Lives {
    /// Says whose child somebody is, for matching and for fostering. Tell it of parents before their children.
    pub fn set_parents(
        &self,
        city: &mut City,
        child: CitizenId,
        mother: Option<CitizenId>,
        father: Option<CitizenId>,
    ) -> Result<(), Error> {
        [Some(child), mother, father]
            .into_iter()
            .flatten()
            .try_for_each(|it| city.citizen(it).map(drop))?;
        if [mother, father].contains(&Some(child)) {
            return Err(Error::NotPossible { reason: "nobody is their own parent" });
        }
        let now = Now::of(*self, city)?;
        Town { city, now: &now, hear: &mut |_, _| {} }.set_parents(&[child], [mother, father])
    }
}
