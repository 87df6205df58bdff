//! Starting lives in a city, and changing their settings.

use alloc::vec::Vec;

use burgh::{City, Error, HouseholdId, Id, Redefinition, StatId};
use burgh_demography::MOST_YEARS;

use crate::columns::{Lives, NO_CHANCE};
use crate::settings::LivesSettings;
use crate::town::{Now, STATS, Town};

impl Lives {
    /// Starts lives in a city, or gives them other settings, and gives an age to everybody who has none. It does
    /// all of that or nothing.
    ///
    /// Switching lives on switches matching on too, since no town lasts without couples. To pair people yourself,
    /// switch that off again.
    pub fn start(city: &mut City, settings: &LivesSettings) -> Result<Self, Error> {
        settings.check()?;
        let before = city.snapshot();
        Self::apply(city, settings).inspect_err(|_| city.restore(&before))
    }

    fn apply(city: &mut City, settings: &LivesSettings) -> Result<Self, Error> {
        let was_on = Self::of(city).and_then(|it| it.settings(city)).is_ok_and(|it| it.enabled);
        let mut of_city = city.settings();
        of_city.matching.enabled |= settings.enabled && !was_on;
        city.set_settings(of_city)?;

        let lives = match Self::of(city) {
            Ok(lives) => lives.restart_clock(city, settings)?,
            Err(_) => Self::first_start(city)?,
        };
        let mut table = settings.mortality.clone();
        table.resize(MOST_YEARS, NO_CHANCE);
        city.write_column(lives.mortality, None, &table)?;
        city.write_column(lives.settings, None, &settings.to_cells())?;
        lives.set_gaps(city, settings)?;

        let (now, households) = (Now::of(lives, city)?, city.all().collect::<Vec<HouseholdId>>());
        let (steady, mut town) = (now.steady(), Town { city, now: &now, hear: &mut |_, _| {} });
        households.into_iter().try_for_each(|it| town.enrol_residents(it, &steady)).map(|()| lives)
    }

    fn first_start(city: &mut City) -> Result<Self, Error> {
        let lives = Self::define(city)?;
        for name in STATS {
            if city.find::<StatId>(name).is_none() {
                city.define_stat(name)?;
            }
        }

        city.set_number(Id::CITY, lives.since_tick, city.tick() as f64).map(|()| lives)
    }

    /// Has the clock go on from here, if its pace is about to change.
    fn restart_clock(self, city: &mut City, new: &LivesSettings) -> Result<Self, Error> {
        let pace = |it: &LivesSettings| (it.enabled && it.ageing).then_some(it.days_per_year);
        // Settings that a host has spoilt can still be replaced.
        if let Some(now) = Now::of(self, city).ok().filter(|now| pace(&now.settings) != pace(new)) {
            city.set_number(Id::CITY, self.since_year, now.year)?;
            city.set_number(Id::CITY, self.since_tick, city.tick() as f64)?;
        }
        Ok(self)
    }

    /// Tells the core's matching whom to pass over.
    fn set_gaps(self, city: &mut City, settings: &LivesSettings) -> Result<(), Error> {
        let mut born = city.column(self.born)?;
        born.most_gap = settings.kin_apart.then_some(settings.partner_gap);
        let line = city.column(self.mother_line)?.with_least_gap(settings.kin_apart.into());
        let columns = [(self.born, born), (self.mother_line, line), (self.father_line, line)];
        city.redefine(&columns.map(|(id, def)| Redefinition::Column(id, def)))
    }
}
