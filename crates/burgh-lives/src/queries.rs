//! Ages, counts and chances.

use alloc::vec::Vec;

use burgh::{CitizenId, City, Error, Id, Modifier, Sex, StatId};

use crate::columns::{Lives, Role};
use crate::enrolment::OLDEST;
use crate::settings::MOST_BIRTHS;
use crate::town::{Now, is_grown, is_live, is_living, local, scaled};

/// The people who have come and gone since lives were started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LivesTotals {
    /// Those born.
    pub births: u64,
    /// Those who have died, also by the host's `set_dead`.
    pub deaths: u64,
    /// Those who have moved to the city.
    pub arrivals: u64,
    /// Those who have left it.
    pub departures: u64,
}

/// The living members of all live households.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// How many there are.
    pub citizens: u32,
    /// In years; 0 of nobody.
    pub mean_age: f64,
    /// A count for each year of age, up to the oldest citizen's, or to 1,000.
    pub female: Vec<u32>,
    /// The same, and as long.
    pub male: Vec<u32>,
}

/// The chance of something within a year, and what it comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// By the settings, at this age.
    pub usual: f64,
    /// The stat that changes it. `explain_local_stat` says where that comes from.
    pub stat: Option<StatId>,
    /// That stat at their home.
    pub modifier: Modifier,
    /// What their chance comes to.
    pub value: f64,
}

/// A citizen's age, kin and chances. It takes no heed of whether lives are switched on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LifeExplanation {
    /// Their age.
    pub years: f64,
    /// Their partner.
    pub partner: Option<CitizenId>,
    /// Their mother, while she lives in the city.
    pub mother: Option<CitizenId>,
    /// The same for their father, or whoever was their mother's partner.
    pub father: Option<CitizenId>,
    /// Of dying within this year of age.
    pub dying: Odds,
    /// Of giving birth. Its value is 0 with no partner, and up to three times as high while births are owed.
    pub birth: Odds,
    /// The births that fell to women with no partner, and that couples have not made up for yet.
    pub births_owed: u32,
    /// Of their household leaving the city.
    pub departure: Odds,
    /// Of leaving home; 0 unless they are grown, and have not left.
    pub leaving_home: f64,
    /// Of parting from their partner; 0 with none.
    pub parting: f64,
}

impl Now {
    /// Nearly everybody has an age, so the tables to draw one from are made only if they are needed.
    fn years_of_one(&self, city: &City, citizen: CitizenId) -> Result<f64, Error> {
        let drawn = || self.years_or_drawn(city, citizen, &self.steady());
        self.known_years(city, citizen)?.map_or_else(drawn, Ok)
    }
}

impl Lives {
    /// The years that have passed since lives were started.
    pub fn year(&self, city: &City) -> Result<f64, Error> {
        Ok(Now::of(*self, city)?.year)
    }

    /// A citizen's age. For many, read the column [`born`](Self::born) and take it from the [`year`](Self::year).
    pub fn years(&self, city: &City, citizen: CitizenId) -> Result<f64, Error> {
        Now::of(*self, city)?.years_of_one(city, citizen)
    }

    /// The totals.
    pub fn totals(&self, city: &City) -> Result<LivesTotals, Error> {
        let total = |column| city.number(Id::CITY, column).map(|it| it as u64);
        Ok(LivesTotals {
            births: total(self.births)?,
            deaths: total(self.deaths)?,
            arrivals: total(self.arrivals)?,
            departures: total(self.departures)?,
        })
    }

    /// Counts everybody by age and sex. It reads every citizen.
    pub fn census(&self, city: &City) -> Result<Census, Error> {
        let (now, mut census, mut sum) = (Now::of(*self, city)?, Census::default(), 0.0);
        let steady = now.steady();
        for citizen in city.all().filter(|&it| is_living(city, it)) {
            let it = city.citizen(citizen)?;
            if is_live(city, it.household) {
                let years = now.years_or_drawn(city, citizen, &steady)?;
                let year = years.min(OLDEST) as usize;
                for counts in [&mut census.female, &mut census.male] {
                    counts.resize(counts.len().max(year + 1), 0);
                }
                (if it.sex == Sex::Female { &mut census.female } else { &mut census.male })
                    [year] += 1;
                (census.citizens, sum) = (census.citizens + 1, sum + years);
            }
        }
        Ok(Census { mean_age: sum / f64::from(census.citizens.max(1)), ..census })
    }

    /// What may happen to a citizen, and why.
    pub fn explain(&self, city: &City, citizen: CitizenId) -> Result<LifeExplanation, Error> {
        let (now, it) = (Now::of(*self, city)?, city.citizen(citizen)?);
        let (settings, years, partner) =
            (&now.settings, now.years_of_one(city, citizen)?, now.partner(city, citizen)?);
        let odds = |rate: f64, stat, most, share: f64| {
            let modifier = local(city, it.household, stat)?;
            Ok::<_, Error>(Odds {
                usual: rate * share,
                stat,
                modifier,
                value: scaled(rate, modifier, most) * share,
            })
        };
        let parent = |column| city.reference(citizen, column)?.map(CitizenId::try_from).transpose();
        let share = if it.sex == Sex::Female { now.share_of_births(years as usize) } else { 0.0 };
        let birth = odds(settings.fertility, now.fertility, MOST_BIRTHS, share)?;
        let dying = odds(now.dying(years as usize, Modifier::default()), now.mortality, 1.0, 1.0)?;
        let may_leave = is_grown(city, citizen) && now.has_role(city, citizen, Role::Dependent);
        Ok(LifeExplanation {
            years,
            partner,
            mother: parent(self.mother)?,
            father: parent(self.father)?,
            dying: Odds { value: now.dying(years as usize, dying.modifier), ..dying },
            birth: Odds { value: partner.map_or(0.0, |_| birth.value), ..birth },
            births_owed: city.number(Id::CITY, self.births_owed)? as u32,
            departure: odds(settings.departures, now.departures, 1.0, 1.0)?,
            leaving_home: if may_leave { settings.leaving_home } else { 0.0 },
            parting: partner.map_or(0.0, |_| settings.parting),
        })
    }
}
