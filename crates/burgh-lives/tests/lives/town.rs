//! Towns for the tests.

use burgh::*;
use burgh_lives::*;

pub(crate) struct Town {
    pub(crate) city: City,
    pub(crate) lives: Lives,
}

/// People age, and nothing else happens to them.
pub(crate) fn quiet(change: impl FnOnce(&mut LivesSettings)) -> LivesSettings {
    let mut it = LivesSettings::default();
    (it.mortality, it.fertility, it.leaving_home, it.parting) = (vec![0.0], 0.0, 0.0, 0.0);
    (it.arrivals, it.departures) = (0.0, 0.0);
    change(&mut it);
    it
}

pub(crate) fn her(years: f64) -> Person {
    Person { years, is_female: true }
}

pub(crate) fn him(years: f64) -> Person {
    Person { years, is_female: false }
}

/// Panics unless a count of chance events is within four standard deviations of what is expected.
#[track_caller]
pub(crate) fn assert_about(found: impl TryInto<u32>, expected: f64) {
    let found = f64::from(found.try_into().ok().unwrap());
    assert!((found - expected).abs() <= 4.0 * expected.sqrt(), "{found} is not about {expected}");
}

impl Town {
    pub(crate) fn new(settings: &LivesSettings) -> Self {
        let mut city = City::new(7);
        Self { lives: Lives::start(&mut city, settings).unwrap(), city }
    }

    /// At least so many people with the ages of a steady population, at a node for each 25.
    pub(crate) fn of(people: u32, settings: &LivesSettings) -> Self {
        let mut town = Self::new(settings);
        let nodes: Vec<_> =
            (0..people.div_ceil(25)).map(|x| town.city.add_node(x.into(), 0.0).unwrap()).collect();
        let mut left = people as usize;
        let families = town.lives.families(&town.city).unwrap().take_while(|it| {
            let is_wanted = left > 0;
            left = left.saturating_sub(it.len());
            is_wanted
        });
        let homes = nodes.iter().cycle().map(|&node| HouseholdDef::default().with_node(node));
        town.lives.add_families(&mut town.city, homes.zip(families)).unwrap();
        town
    }

    pub(crate) fn add<const N: usize>(
        &mut self,
        def: HouseholdDef,
        family: [Person; N],
    ) -> [CitizenId; N] {
        let before = self.city.snapshot();
        self.lives.add_families(&mut self.city, [(def, family)]).unwrap();
        let household = self.city.changed_since(&before, Kind::Household)[0].try_into().unwrap();
        self.city.members(household).unwrap().collect::<Vec<_>>().try_into().unwrap()
    }

    pub(crate) fn family<const N: usize>(&mut self, family: [Person; N]) -> [CitizenId; N] {
        self.add(HouseholdDef::default(), family)
    }

    pub(crate) fn many<const N: usize>(
        &mut self,
        count: usize,
        def: HouseholdDef,
        family: [Person; N],
    ) {
        self.lives.add_families(&mut self.city, std::iter::repeat_n((def, family), count)).unwrap();
    }

    pub(crate) fn years(&mut self, years: f64) -> Vec<LifeEvent> {
        let (days, mut events) =
            (years * self.lives.settings(&self.city).unwrap().days_per_year, Vec::new());
        let ticks = (days * TICKS_PER_DAY as f64) as u64;
        self.lives.advance(&mut self.city, ticks, |_, event| events.push(event)).unwrap();
        events
    }

    pub(crate) fn set(&mut self, change: impl FnOnce(&mut LivesSettings)) {
        let mut settings = self.lives.settings(&self.city).unwrap();
        change(&mut settings);
        Lives::start(&mut self.city, &settings).unwrap();
    }

    pub(crate) fn without_matching(mut self) -> Self {
        let mut settings = self.city.settings();
        settings.matching.enabled = false;
        self.city.set_settings(settings).unwrap();
        self
    }

    pub(crate) fn census(&self) -> Census {
        self.lives.census(&self.city).unwrap()
    }

    pub(crate) fn totals(&self) -> LivesTotals {
        self.lives.totals(&self.city).unwrap()
    }

    pub(crate) fn home(&self, citizen: CitizenId) -> HouseholdId {
        self.city.citizen(citizen).unwrap().household
    }

    pub(crate) fn explain(&self, citizen: CitizenId) -> LifeExplanation {
        self.lives.explain(&self.city, citizen).unwrap()
    }
}
