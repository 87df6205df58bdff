//! Every setting, declared once. From each line come the public field with its default and its
//! range, the checked copy that systems read, and its place in saves, replays and bindings.
//!
//! Files hold a setting by its `tag`, so a new one takes a tag that has never been used.

use alloc::vec::Vec;

use super::declare_settings::{Setting, settings};
use super::error::{Error, reason, require};
use super::number::Number;

/// Settings as a file has them: each one's tag, and its value as a number.
pub(crate) type SettingValues = Vec<(u32, Option<f64>)>;

settings! {
    /// Park decay and the steps of coverage.
    #[setting(group = parks, rules = ParkRules, doc = "Park decay and the steps of coverage.")]
    pub struct ParkSettings {
        /// The maintenance that an empty park loses in a day, unless its type has a decay of its own.
        #[setting(default = 400, min = 0, max = 10_000_000, tag = 1)]
        pub base_decay: u32,
        /// What each renter adds to that.
        #[setting(default = 50, min = 0, max = 10_000_000, tag = 2)]
        pub renter_decay: u32,
        /// A park or building asks for work once it has lost more than this percentage of its pool.
        #[setting(default = 10, min = 0, max = 100, tag = 3)]
        pub threshold: u32,
        /// The percentage of the pool where coverage step 1 begins.
        #[setting(default = 30, min = 0, max = 100, tag = 4)]
        pub first_step: u32,
        /// The percentage where step 2 begins.
        #[setting(default = 60, min = 0, max = 100, tag = 5)]
        pub second_step: u32,
        /// The percentage above which step 3 begins.
        #[setting(default = 90, min = 0, max = 100, tag = 6)]
        pub third_step: u32,
        /// The magnitude's factor at step 0.
        #[setting(default = 0.95, min = 0, max = 100, tag = 7)]
        pub magnitude_base: f64,
        /// What step 1 adds to it.
        #[setting(default = 0.05, min = 0, max = 100, tag = 8)]
        pub magnitude_first: f64,
        /// What each later step adds to it.
        #[setting(default = 0.1, min = 0, max = 100, tag = 9)]
        pub magnitude_later: f64,
        /// The range's factor at step 0.
        #[setting(default = 0.95, min = 0, max = 100, tag = 10)]
        pub range_base: f64,
        /// What each step adds to it.
        #[setting(default = 0.05, min = 0, max = 100, tag = 11)]
        pub range_step: f64,
    }

    /// When roads ask for work, and how wear slows them.
    #[setting(group = roads, rules = RoadRules, doc = "When roads ask for work, and how wear slows them.")]
    pub struct RoadSettings {
        /// The percentage of full wear that a road bears without asking for work.
        #[setting(default = 10, min = 0, max = 100, tag = 12)]
        pub threshold: u32,
        /// The share of its speed that a worn-out road has lost.
        #[setting(default = 0.5, min = 0, max = 0.99, tag = 13)]
        pub slowdown: f64,
    }

    /// Support for poor households. It is paid only while both switches are on.
    #[setting(group = wealth_support, rules = WealthRules, doc = "Support for poor households. Off by default.")]
    pub struct WealthSettings {
        /// Whether the game mode is on.
        #[setting(default = false, tag = 14)]
        pub enabled: bool,
        /// Whether the game mode supports the poor.
        #[setting(default = true, tag = 15)]
        pub support_poor: bool,
        /// The wealth, money plus goods, that households are topped up to.
        #[setting(default = 0, tag = 16)]
        pub minimum: i32,
    }

    /// Who starts to look for a partner.
    #[setting(group = partner_search, rules = PartnerRules, doc = "Who starts to look for a partner. On by default.")]
    pub struct PartnerSettings {
        /// Whether the system runs.
        #[setting(default = true, tag = 17)]
        pub enabled: bool,
        /// The chance, on each of four visits a day, that a single citizen starts to look.
        #[setting(default = 0.08, min = 0, max = 1, tag = 18)]
        pub rate: f64,
        /// The share of citizens who want their own sex.
        #[setting(default = 0.04, min = 0, max = 1, tag = 19)]
        pub same: f64,
        /// The share who want either. With `same`, it is at most 1.
        #[setting(default = 0.06, min = 0, max = 1, tag = 20)]
        pub any: f64,
    }

    /// The built-in repair crews. One unit of work takes one point of wear off 100 m of one lane.
    #[setting(group = crews, rules = CrewRules, doc = "The built-in repair crews. On by default.")]
    pub struct CrewSettings {
        /// Whether the system runs. It costs nothing while the city has no depot.
        #[setting(default = true, tag = 21)]
        pub enabled: bool,
        /// The kilometres that a crew drives in a day on new roads.
        #[setting(default = 96.0, min = 0.01, max = 1_000_000, tag = 22)]
        pub speed: f64,
        /// The work that a crew does in a day.
        #[setting(default = 240.0, min = 0.01, max = 1_000_000, tag = 23)]
        pub repair_rate: f64,
        /// The work that a crew can do before it must refill.
        #[setting(default = 240.0, min = 0.01, max = 1_000_000, tag = 24)]
        pub load: f64,
        /// The ticks that a refill takes.
        #[setting(default = 1024, min = 0, max = 10_000_000, tag = 25)]
        pub refill_ticks: u32,
        /// The points of a park's or a building's maintenance in one unit of work.
        #[setting(default = 100, min = 1, max = 1_000_000, tag = 26)]
        pub park_points: u32,
        /// The points of priority that a day of waiting counts as.
        #[setting(default = 10, min = 1, max = 1_000_000, tag = 27)]
        pub priority_per_day: u32,
        /// The ticks of waiting that 100 m of driving cancels, when a crew chooses its next job.
        #[setting(default = 16_384, min = 0, max = 10_000_000, tag = 28)]
        pub ticks_per_100_m: u32,
        /// The nodes around it that a crew looks over for its next job.
        #[setting(default = 24, min = 1, max = 1024, tag = 29)]
        pub nearby_nodes: u32,
        /// The nodes after which dispatch starts no more searches on one firing, for each 65,536 in
        /// the network.
        #[setting(default = 64, min = 1, max = 1_000_000, tag = 30)]
        pub search_budget: u32,
        /// The cost of keeping one crew for a day.
        #[setting(default = 100.0, min = 0, max = 1_000_000, tag = 31)]
        pub cost_per_day: f64,
        /// The cost of driving a kilometre.
        #[setting(default = 1.0, min = 0, max = 1_000_000, tag = 32)]
        pub cost_per_km: f64,
        /// The cost of one unit of work.
        #[setting(default = 2.0, min = 0, max = 1_000_000, tag = 33)]
        pub cost_per_work: f64,
        /// Whether crews mend ruins too.
        #[setting(default = false, tag = 39)]
        pub mend_ruins: bool,
    }

    /// The spread of coverage along the streets.
    #[setting(group = coverage, rules = CoverageRules, doc = "The spread of coverage along the streets. On by default.")]
    pub struct CoverageSettings {
        /// Whether the system runs. It costs nothing while no park or building gives a service.
        #[setting(default = true, tag = 34)]
        pub enabled: bool,
        /// How often in a day each source is looked at anew, if the budget allows. It is never less than twice.
        #[setting(default = 8, min = 1, max = 256, tag = 35)]
        pub rounds_per_day: u32,
        /// Scales the nodes that it may reach each time it fires, for each 65,536 in the network.
        #[setting(default = 96, min = 1, max = 1_000_000, tag = 36)]
        pub search_budget: u32,
    }

    /// The built-in matchmaker.
    #[setting(group = matching, rules = MatchingRules, doc = "The built-in matchmaker. Off by default.")]
    pub struct MatchingSettings {
        /// Whether the system runs.
        #[setting(default = false, tag = 37)]
        pub enabled: bool,
        /// The couples that it may form each time it fires, every 256 ticks.
        #[setting(default = 32, min = 1, max = 1_000_000, tag = 38)]
        pub couples_per_firing: u32,
    }

    /// The most that may be spent in one day. Left out, there is no limit.
    #[setting(group = budget, rules = BudgetRules, doc = "The most that may be spent in a day. No limits by default.")]
    pub struct BudgetSettings {
        /// For wealth support.
        #[setting(default = None, min = 0, max = 1e12, tag = 40)]
        pub support: Option<f64>,
        /// For the built-in crews: their wages, driving and work.
        #[setting(default = None, min = 0, max = 1e12, tag = 41)]
        pub upkeep: Option<f64>,
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(&Settings::default()).unwrap_or_else(|_| panic!("a default is out of range"))
    }
}

impl Rules {
    pub(crate) fn new(settings: &Settings) -> Result<Self, Error> {
        let rules = Self::hold(settings)?;
        // Both shares were rounded up, so a sum of exactly 1 may be a last bit over.
        let shares = rules.partner_search.same + rules.partner_search.any;
        require(shares <= Number::ONE + Number::DELTA, reason::SHARES_OVER_ONE)?;
        Ok(rules)
    }
}

impl ParkRules {
    #[inline]
    pub(crate) fn upkeep(&self) -> burgh_maintenance::Upkeep {
        let mut upkeep = burgh_maintenance::Upkeep::default();
        upkeep.base_decay = self.base_decay;
        upkeep.renter_decay = self.renter_decay;
        upkeep.threshold = self.threshold as u8;
        upkeep
    }

    #[inline]
    pub(crate) fn steps(&self) -> burgh_coverage::Steps<Number> {
        let mut steps = burgh_coverage::Steps::default();
        steps.percentages = [self.first_step, self.second_step, self.third_step].map(|at| at as u8);
        steps.magnitude_base = self.magnitude_base;
        steps.magnitude_first = self.magnitude_first;
        steps.magnitude_later = self.magnitude_later;
        steps.range_base = self.range_base;
        steps.range_step = self.range_step;
        steps
    }
}

impl CoverageRules {
    /// The firings of the rules' system in a round, which lasts half a day at most.
    pub(crate) fn turns_in_round(&self) -> u32 {
        burgh_frame::Schedule::RULES.firings_per_day() / self.rounds_per_day.max(2)
    }
}
