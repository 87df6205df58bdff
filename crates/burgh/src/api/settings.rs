use serde::{Deserialize, Serialize};

/// The constants of the rules, and which systems run.
///
/// ```
/// let mut city = burgh::City::new(7);
/// let mut settings = city.settings();
/// settings.wealth_support.enabled = true;
/// settings.wealth_support.minimum = 1000;
/// city.set_settings(settings)?;
/// # Ok::<(), burgh::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// Park decay and the steps of coverage.
    pub parks: ParkSettings,
    /// When roads ask for work, and how wear slows them.
    pub roads: RoadSettings,
    /// Support for poor households. Off by default.
    pub wealth_support: WealthSettings,
    /// Who starts to look for a partner. On by default.
    pub partner_search: PartnerSettings,
    /// The built-in repair crews. Off by default.
    pub crews: CrewSettings,
    /// The spread of park coverage along the streets. Off by default.
    pub coverage: CoverageSettings,
    /// The built-in matchmaker. Off by default.
    pub matching: MatchingSettings,
}

/// Park decay and the steps of coverage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParkSettings {
    /// The maintenance that an empty park loses in a day, before each visit rounds it down.
    /// From 0 to 10,000,000.
    pub base_decay: u32,
    /// What each renter adds to that. From 0 to 10,000,000.
    pub renter_decay: u32,
    /// A park asks for work once it has lost more than this percentage of its pool. From 0 to 100.
    pub threshold: u32,
    /// The percentage of the pool where coverage step 1 begins. From 0 to 100.
    pub first_step: u32,
    /// The percentage where step 2 begins. From 0 to 100.
    pub second_step: u32,
    /// The percentage above which step 3 begins. From 0 to 100.
    pub third_step: u32,
    /// The magnitude's factor at step 0. From 0 to 100.
    pub magnitude_base: f64,
    /// What step 1 adds to it. From 0 to 100.
    pub magnitude_first: f64,
    /// What each later step adds to it. From 0 to 100.
    pub magnitude_later: f64,
    /// The range's factor at step 0. From 0 to 100.
    pub range_base: f64,
    /// What each step adds to it. From 0 to 100.
    pub range_step: f64,
}

impl Default for ParkSettings {
    fn default() -> Self {
        use crate::number::{Number, show};
        let upkeep = burgh_maintenance::Upkeep::default();
        let steps = burgh_coverage::Steps::<Number>::default();
        Self {
            base_decay: upkeep.base_decay,
            renter_decay: upkeep.renter_decay,
            threshold: upkeep.threshold.into(),
            first_step: steps.percentages[0].into(),
            second_step: steps.percentages[1].into(),
            third_step: steps.percentages[2].into(),
            magnitude_base: show(steps.magnitude_base),
            magnitude_first: show(steps.magnitude_first),
            magnitude_later: show(steps.magnitude_later),
            range_base: show(steps.range_base),
            range_step: show(steps.range_step),
        }
    }
}

/// When roads ask for work, and how wear slows them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RoadSettings {
    /// The percentage of full wear that a road bears without asking for work. From 0 to 100.
    pub threshold: u32,
    /// The share of its speed that a worn-out road has lost. From 0 to 0.99.
    pub slowdown: f64,
}

impl Default for RoadSettings {
    fn default() -> Self {
        Self { threshold: burgh_wear::THRESHOLD.into(), slowdown: 0.5 }
    }
}

/// Support for poor households. It is paid only while both switches are on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WealthSettings {
    /// Whether the game mode is on.
    pub enabled: bool,
    /// Whether the game mode supports the poor.
    pub support_poor: bool,
    /// The wealth, money plus goods, that households are topped up to.
    pub minimum: i32,
}

impl Default for WealthSettings {
    fn default() -> Self {
        Self { enabled: false, support_poor: true, minimum: 0 }
    }
}

/// Who starts to look for a partner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PartnerSettings {
    /// Whether the system runs.
    pub enabled: bool,
    /// The chance, on each of four visits a day, that a single citizen starts to look. From 0 to 1.
    pub rate: f64,
    /// The share of citizens who want their own sex. From 0 to 1.
    pub same: f64,
    /// The share who want either. With `same`, it is at most 1. From 0 to 1.
    pub any: f64,
}

impl Default for PartnerSettings {
    fn default() -> Self {
        Self { enabled: true, rate: 0.08, same: 0.04, any: 0.06 }
    }
}

/// The built-in repair crews. One unit of work takes one point of wear off 100 m of one lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CrewSettings {
    /// Whether the system runs.
    pub enabled: bool,
    /// The kilometres that a crew drives in a day on new roads. From 0.01 to 1,000,000.
    pub speed: f64,
    /// The work that a crew does in a day. From 0.01 to 1,000,000.
    pub repair_rate: f64,
    /// The work that a crew can do before it must refill. From 0.01 to 1,000,000.
    pub load: f64,
    /// The ticks that a refill takes. From 0 to 10,000,000.
    pub refill_ticks: u32,
    /// The points of park maintenance in one unit of work. From 1 to 1,000,000.
    pub park_points: u32,
    /// The points of priority that a day of waiting counts as. From 1 to 1,000,000.
    pub priority_per_day: u32,
    /// The ticks of waiting that 100 m of driving cancels, when a crew chooses its next job.
    /// From 0 to 10,000,000.
    pub ticks_per_100_m: u32,
    /// The nodes around it that a crew looks over for its next job. From 1 to 1024.
    pub nearby_nodes: u32,
    /// The nodes that dispatch may search each time it fires, for each 65,536 in the network.
    /// From 1 to 1,000,000.
    pub search_budget: u32,
    /// The cost of keeping one crew for a day. From 0 to 1,000,000.
    pub cost_per_day: f64,
    /// The cost of driving a kilometre. From 0 to 1,000,000.
    pub cost_per_km: f64,
    /// The cost of one unit of work. From 0 to 1,000,000.
    pub cost_per_work: f64,
}

impl Default for CrewSettings {
    fn default() -> Self {
        Self {
            enabled: false,
            speed: 96.0,
            repair_rate: 240.0,
            load: 240.0,
            refill_ticks: 1024,
            park_points: 100,
            priority_per_day: 10,
            ticks_per_100_m: 16_384,
            nearby_nodes: 24,
            search_budget: 64,
            cost_per_day: 100.0,
            cost_per_km: 1.0,
            cost_per_work: 2.0,
        }
    }
}

/// The spread of park coverage along the streets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CoverageSettings {
    /// Whether the system runs.
    pub enabled: bool,
    /// How often in a day all parks are spread anew, if the budget allows. From 1 to 256.
    pub rounds_per_day: u32,
    /// The nodes that it may search each time it fires, for each 65,536 in the network.
    /// From 1 to 1,000,000.
    pub search_budget: u32,
}

impl Default for CoverageSettings {
    fn default() -> Self {
        Self { enabled: false, rounds_per_day: 8, search_budget: 96 }
    }
}

/// The built-in matchmaker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchingSettings {
    /// Whether the system runs.
    pub enabled: bool,
    /// The couples that it may form each time it fires, every 256 ticks. From 1 to 1,000,000.
    pub couples_per_firing: u32,
}

impl Default for MatchingSettings {
    fn default() -> Self {
        Self { enabled: false, couples_per_firing: 32 }
    }
}
