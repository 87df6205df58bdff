//! What all parts read: the settings and the clock on one tick, and a household's people.

use alloc::boxed::Box;
use alloc::vec::Vec;

use burgh::{
    CitizenId, City, ColumnId, Error, HouseholdId, Id, Kind, Modifier, Schedule, StatId, Status,
    TICKS_PER_DAY,
};
use burgh_demography::{LifeTable, SteadyPopulation, Window, share_of_births};

use crate::columns::{Lives, Role, UNBORN};
use crate::events::{LifeEvent, LifeEventKind};
use crate::settings::LivesSettings;

/// The stats that are applied, at each home, to the settings of the same names.
pub const STATS: [&str; 3] = ["mortality", "fertility", "departures"];
/// Everybody is visited at least so often in a year, and once a day.
const VISITS_PER_YEAR: f64 = 12.0;
/// Of two in a household who are so many years apart, the younger is taken for the other's child.
pub(crate) const GENERATION: f64 = 18.0;
const SLICES: u64 = 16;

/// What a roll is for. The numbers are far from those that a game would give its own dice.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Death = 0x4c49_5600,
    Birth,
    Move,
    Departure,
    Sex,
    Home,
    Guardian,
    Newcomers,
    FirstAge,
}

/// A roll as a number from 0 to below 1.
#[inline]
pub(crate) fn share(roll: u32) -> f64 {
    f64::from(roll) / 4_294_967_296.0
}

/// The rolls for one `key` on this tick, as many as are asked for.
pub(crate) fn rolls(city: &City, purpose: Purpose, key: u32) -> impl FnMut() -> f64 + use<> {
    let (dice, mut count) = (city.dice(purpose as u32), 0_u64);
    move || {
        count += 1;
        share(dice.roll((count - 1) << 32 | u64::from(key)))
    }
}

/// The rules of life on one tick.
pub(crate) struct Now {
    pub(crate) lives: Lives,
    pub(crate) settings: LivesSettings,
    pub(crate) year: f64,
    pub(crate) schedule: Schedule,
    /// The years between two visits to a citizen.
    pub(crate) step: f64,
    /// Only couples have children, yet `fertility` counts every woman. So a birth that falls to a woman with no
    /// partner is *owed*, and a woman with one has this many times her own chance: from 1 to 3, as more are owed.
    pub(crate) catching_up: f64,
    is_mortal: bool,
    pub(crate) mortality: Option<StatId>,
    pub(crate) fertility: Option<StatId>,
    pub(crate) departures: Option<StatId>,
}

impl Now {
    pub(crate) fn of(lives: Lives, city: &City) -> Result<Self, Error> {
        let settings = lives.settings(city)?;
        let ticks_per_year = settings.days_per_year * TICKS_PER_DAY as f64;
        let passed =
            (city.tick() as f64 - city.number(Id::CITY, lives.since_tick)?) / ticks_per_year;
        let year = city.number(Id::CITY, lives.since_year)?
            + if settings.enabled && settings.ageing { passed } else { 0.0 };
        let between_visits = ((ticks_per_year / VISITS_PER_YEAR) as u64).min(TICKS_PER_DAY);
        let schedule = Schedule::new(1 << (between_visits / SLICES).ilog2(), 5);
        let schedule = schedule.ok_or(Error::NotPossible { reason: "a year is too short" })?;
        let step = (SLICES * schedule.interval()) as f64 / ticks_per_year;
        let [mortality, fertility, departures] = STATS.map(|name| city.find(name));
        let catching_up = 1.0
            + (16.0 * city.number(Id::CITY, lives.births_owed)? / most_owed(city)).clamp(0.0, 2.0);
        let is_mortal = settings.mortality.iter().any(|&it| it > 0.0);
        Ok(Self {
            lives,
            settings,
            year,
            schedule,
            step,
            catching_up,
            is_mortal,
            mortality,
            fertility,
            departures,
        })
    }

    /// On the heap, since its tables are 4 KB, and a chip has little stack.
    #[inline(never)]
    pub(crate) fn steady(&self) -> Box<SteadyPopulation> {
        let table =
            LifeTable::new(&self.settings.mortality).expect("the settings have been checked");
        Box::new(SteadyPopulation::new(table, self.settings.adult_at as usize))
    }

    /// The chance of dying within a year of age. Only a table of nothing but 0 is switched off.
    #[inline]
    pub(crate) fn dying(&self, year: usize, modifier: Modifier) -> f64 {
        if self.is_mortal {
            modifier
                .apply(self.settings.mortality[year.min(self.settings.mortality.len() - 1)])
                .clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    #[inline]
    pub(crate) fn share_of_births(&self, year: usize) -> f64 {
        share_of_births(year, self.settings.adult_at as usize)
    }

    /// The part of their year that a visit at this age answers for.
    pub(crate) fn window(&self, years: f64) -> Window {
        match self.settings.ageing {
            true => Window::around(years - years as u64 as f64, self.step),
            false => Window::standing(self.step),
        }
    }

    pub(crate) fn known_years(
        &self,
        city: &City,
        citizen: CitizenId,
    ) -> Result<Option<f64>, Error> {
        let born = city.number(citizen, self.lives.born)?;
        Ok((born != UNBORN).then(|| (self.year - born).max(0.0)))
    }

    /// For one who is enrolled.
    pub(crate) fn years(&self, city: &City, citizen: CitizenId) -> Result<f64, Error> {
        Ok(self.known_years(city, citizen)?.unwrap_or(0.0))
    }

    pub(crate) fn has_role(&self, city: &City, citizen: CitizenId, role: Role) -> bool {
        city.number(citizen, self.lives.role) == Ok(f64::from(role as u8))
    }

    pub(crate) fn is_enrolled(&self, city: &City, citizen: CitizenId) -> bool {
        [Role::Independent, Role::Dependent].into_iter().any(|it| self.has_role(city, citizen, it))
    }

    /// Whether two could be partners: neither kin nor a generation apart, unless matching pairs such people.
    pub(crate) fn could_be_partners(
        &self,
        city: &City,
        pair: [CitizenId; 2],
    ) -> Result<bool, Error> {
        let gap = (self.years(city, pair[0])? - self.years(city, pair[1])?).abs();
        let share = |lines| {
            let [one, other] = pair.map(|it| city.number(it, lines));
            one == other && one != Ok(0.0)
        };
        let are_kin = share(self.lives.mother_line) || share(self.lives.father_line);
        Ok(!self.settings.kin_apart
            || (!are_kin && (gap < GENERATION || gap <= self.settings.partner_gap + 1e-6)))
    }

    /// The first living member who is on their own, and the next such if that is their partner.
    pub(crate) fn couple(
        &self,
        city: &City,
        household: HouseholdId,
    ) -> Result<[Option<CitizenId>; 2], Error> {
        let mut heads =
            living(city, household)?.filter(|&it| self.has_role(city, it, Role::Independent));
        Ok(match (heads.next(), heads.next()) {
            (Some(head), Some(other)) if self.could_be_partners(city, [head, other])? => {
                [Some(head), Some(other)]
            }
            (head, _) => [head, None],
        })
    }

    pub(crate) fn partner(
        &self,
        city: &City,
        citizen: CitizenId,
    ) -> Result<Option<CitizenId>, Error> {
        Ok(match self.couple(city, city.citizen(citizen)?.household)? {
            [one, other] | [other, one] if one == Some(citizen) => other,
            _ => None,
        })
    }
}

/// Less than a year's births are kept, or a town that has long had no couples would get a wave of them.
pub(crate) fn most_owed(city: &City) -> f64 {
    f64::from(4 + city.count(Kind::Citizen) / 128)
}

/// What a stat does at a household's door. One that the host has retired does nothing.
pub(crate) fn local(
    city: &City,
    household: HouseholdId,
    stat: Option<StatId>,
) -> Result<Modifier, Error> {
    stat.map_or(Ok(Modifier::default()), |stat| city.local_modifier(household, stat))
}

/// A rate under a modifier. One that is switched off stays so.
#[inline]
pub(crate) fn scaled(rate: f64, modifier: Modifier, most: f64) -> f64 {
    if rate > 0.0 { modifier.apply(rate).clamp(0.0, most) } else { 0.0 }
}

pub(crate) fn is_living(city: &City, citizen: CitizenId) -> bool {
    city.number(citizen, ColumnId::AGE).is_ok_and(|stage| stage > 0.0)
}

pub(crate) fn is_grown(city: &City, citizen: CitizenId) -> bool {
    city.number(citizen, ColumnId::AGE).is_ok_and(|stage| stage >= 3.0)
}

pub(crate) fn is_live(city: &City, household: HouseholdId) -> bool {
    city.household(household).is_ok_and(|it| it.status == Status::Live)
}

pub(crate) fn living(
    city: &City,
    household: HouseholdId,
) -> Result<impl Iterator<Item = CitizenId>, Error> {
    Ok(city.members(household)?.filter(|&it| is_living(city, it)))
}

/// A city whose lives are being changed.
pub(crate) struct Town<'a> {
    pub(crate) city: &'a mut City,
    pub(crate) now: &'a Now,
    pub(crate) hear: &'a mut dyn FnMut(&City, LifeEvent),
}

impl Town<'_> {
    pub(crate) fn living(&self, household: HouseholdId) -> Result<Vec<CitizenId>, Error> {
        Ok(living(self.city, household)?.collect())
    }

    pub(crate) fn set_role(&mut self, citizen: CitizenId, role: Role) -> Result<(), Error> {
        self.city.set_number(citizen, self.now.lives.role, (role as u8).into())
    }

    pub(crate) fn count(&mut self, total: ColumnId, more: usize) -> Result<(), Error> {
        self.city.add_number(Id::CITY, total, more as f64)
    }

    pub(crate) fn tell(
        &mut self,
        kind: LifeEventKind,
        citizen: CitizenId,
        former: Option<HouseholdId>,
    ) -> Result<(), Error> {
        let (years, household) =
            (self.now.years(self.city, citizen)?, self.city.citizen(citizen)?.household);
        (self.hear)(
            self.city,
            LifeEvent { kind, tick: self.city.tick(), citizen, years, household, former },
        );
        Ok(())
    }
}

/// What one of the city's limits has no room for does not happen.
pub(crate) fn unless_full<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Full { .. }) => Ok(None),
        other => other.map(Some),
    }
}
