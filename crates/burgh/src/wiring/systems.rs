//! The list of systems, and the loop that fires them.

use burgh_frame::Schedule;

use super::{efficiency, people, visits};
use crate::api::features::{self, Feature};
use crate::city::City;

struct System {
    /// Its name, and whether this build has it.
    feature: Feature,
    schedule: Schedule,
    /// Whether a firing could do anything.
    is_on: fn(&City) -> bool,
    run: fn(&mut City),
    /// Whether a city needs it, though none of its columns is in use.
    is_needed: fn(&City) -> bool,
}

impl System {
    /// One that every build has.
    const fn core(name: &'static str, schedule: Schedule, run: fn(&mut City)) -> Self {
        Self {
            feature: Feature::new(name, true),
            schedule,
            is_on: |_| true,
            run,
            is_needed: |_| true,
        }
    }

    const fn only_while(self, is_on: fn(&City) -> bool) -> Self {
        Self { is_on, ..self }
    }

    /// One that a build can leave out, and which then keeps none of its code.
    const fn optional(
        feature: Feature,
        schedule: Schedule,
        run: fn(&mut City),
        is_needed: fn(&City) -> bool,
    ) -> Self {
        Self {
            feature,
            schedule,
            is_on: |_| true,
            run: if feature.is_built { run } else { |_| {} },
            is_needed,
        }
    }
}

static SYSTEMS: &[System] = &[
    System::core("modifiers", Schedule::MODIFIERS, |city| _ = visits::modifiers(city)),
    System::core("wealth", Schedule::WEALTH_SUPPORT, |city| {
        city.people.pay_support(&city.rules, city.seed, &mut city.journal)
    })
    .only_while(|city| city.rules.wealth_support.enabled && city.rules.wealth_support.support_poor),
    System::core("parks", Schedule::PARKS, |city| visits::pools(city, |all| &mut all.parks)),
    System::core("roads", Schedule::ROAD_WEAR, visits::roads),
    System::core("partners", Schedule::PARTNER_SEARCH, |city| {
        city.people.search_partners(&city.rules.partner_search, city.seed, &mut city.journal)
    })
    .only_while(|city| city.rules.partner_search.enabled),
    System::optional(features::CREWS, Schedule::CREWS, |city| city.works().run(), |_| false)
        .only_while(|city| {
            city.upkeep.is_busy(&city.rules) || city.upkeep.deadlines.first().is_some()
        }),
    System::optional(features::COVERAGE, Schedule::COVERAGE, visits::coverage, |city| {
        city.rules.coverage.enabled && city.policies.catalog.gives_services()
    })
    .only_while(|city| !city.coverage.is_dormant()),
    System::optional(features::MATCHING, Schedule::MATCHING, people::match_seekers, |city| {
        city.rules.matching.enabled
    })
    .only_while(|city| city.rules.matching.enabled),
    System::optional(
        features::BUILDINGS,
        Schedule::BUILDINGS,
        |city| visits::pools(city, |all| &mut all.buildings),
        |city| city.policies.catalog.building_types.values().any(|it| it.upkeep.is_some()),
    ),
    System::optional(features::RULES, Schedule::RULES, efficiency::run, |city| {
        city.policies.catalog.building_types.values().any(|it| it.efficiency_stat.is_some())
    })
    .only_while(efficiency::is_on),
];

/// A system that a city needs, and that this build leaves out.
pub(crate) fn missing_system(city: &City) -> Option<&'static str> {
    let mut missing = SYSTEMS.iter().filter(|system| !system.feature.is_built);
    missing.find(|system| (system.is_needed)(city)).map(|system| system.feature.name)
}

/// The name and the schedule of each system in this build, for a profiler, or to keep a host's own
/// systems off their ticks.
pub fn systems() -> impl Iterator<Item = (&'static str, Schedule)> {
    SYSTEMS.iter().filter(|it| it.feature.is_built).map(|it| (it.feature.name, it.schedule))
}

/// Systems fire only on multiples of this, and all their schedules repeat after `PERIOD` ticks.
const GRAIN: u64 = 8;
const PERIOD: u64 = 4096;
const NOBODY: u8 = u8::MAX;

/// The system that has each tick on which one can fire. Two that clash do not compile.
static TIMETABLE: [u8; (PERIOD / GRAIN) as usize] = {
    let (mut timetable, mut number) = ([NOBODY; _], 0);
    while number < SYSTEMS.len() {
        let schedule = SYSTEMS[number].schedule;
        let mut tick = schedule.next(0);
        assert!(
            tick.is_multiple_of(GRAIN)
                && schedule.interval() >= GRAIN
                && schedule.interval() <= PERIOD
        );
        while tick < PERIOD {
            assert!(timetable[(tick / GRAIN) as usize] == NOBODY, "two systems share a tick");
            timetable[(tick / GRAIN) as usize] = number as u8;
            tick += schedule.interval();
        }
        number += 1;
    }
    timetable
};

impl City {
    #[inline]
    pub(crate) fn run_until(&mut self, end: u64) {
        self.forget_preview();
        let mut tick = self.journal.tick.next_multiple_of(GRAIN);
        while tick < end {
            let system = SYSTEMS.get(usize::from(TIMETABLE[(tick % PERIOD / GRAIN) as usize]));
            if let Some(system) = system.filter(|system| (system.is_on)(self)) {
                self.journal.tick = tick;
                (system.run)(self);
            }
            tick += GRAIN;
        }
        self.journal.tick = end;
    }
}
