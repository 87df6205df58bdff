//! The limits of size. A command that would pass one is refused.

/// The last tick, about 33 million days in. The clock stops there.
pub const TICKS: u64 = 1 << 43;
/// Things of one kind at a time: citizens, households, roads, nodes and so on.
pub const THINGS: u32 = 1 << 24;
/// Stats, options, policies, services, trades, rules, and types of each kind; also the effects or options of one policy.
pub const DEFINITIONS: u32 = 4096;
/// Columns of the game's own.
pub const COLUMNS: u32 = 1024;
/// The numbers in one column of the city's own.
pub const COLUMN_LENGTH: u32 = 4096;
/// Districts, the default one included.
pub const DISTRICTS: u32 = 1024;
/// The bytes in a name.
pub const NAME_BYTES: u32 = 1024;
/// The effects of one building or upgrade type, and of one building with its upgrades merged.
pub const EFFECTS_PER_BUILDING: u32 = 256;
/// The merged effects of all buildings together.
pub const BUILDING_EFFECTS: u32 = 1 << 22;
/// The upgrades of one building.
pub const UPGRADES_PER_BUILDING: u32 = 256;
/// The lanes of one road.
pub const LANES_PER_ROAD: u32 = 255;
/// The roads that meet at one node.
pub const ROADS_PER_NODE: u32 = 1024;
/// The members of one household.
pub const MEMBERS: u32 = 1000;
/// The crews of one depot, before its efficiency.
pub const CREWS_PER_DEPOT: u32 = 10_000;
/// The crews of all depots together, and the spare ones.
pub const CREWS: u32 = 1 << 18;
/// The crews that are sent to one job at once. A larger job takes several trips.
pub const CREWS_PER_JOB: u32 = 64;
/// The calls that are open at one time.
pub const CALLS: u32 = 1 << 22;
/// The minutes of a call's deadline: about 19 years.
pub const DEADLINE_MINUTES: f64 = 1e7;
/// The size of a real number, where its field states no other range.
pub const NUMBER: f64 = 1e9;
/// The size of a whole number in a column. Up to it, every language holds one exactly.
pub const WHOLE: f64 = 9_007_199_254_740_991.0;
/// The bytes in the record of a city's content.
pub const CONTENT_RECORD_BYTES: u32 = 1 << 28;
/// The size of a coordinate, a length or a range, in metres.
pub const METRES: f64 = 1e7;
/// One factor of an efficiency, and the most that a stat raises an efficiency to.
pub const EFFICIENCY_FACTOR: f64 = 1000.0;
/// The services that one type of building gives.
pub const SERVICES_PER_BUILDING: u32 = 256;
/// The maintenance that a type of park or building loses in a day.
pub const DECAY: u32 = 10_000_000;
/// The entrances of one park or building.
pub const ENTRANCES: u32 = 4096;
/// The points of one rule's curve.
pub const CURVE_POINTS: u32 = 256;
/// The rounds that `catch_up` and `what_if` follow a chain or a loop of rules for.
pub const CATCH_UP_ROUNDS: u32 = 64;
