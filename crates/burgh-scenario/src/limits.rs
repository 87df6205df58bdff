//! How large a scenario may be.

/// The largest scenario file, in bytes.
pub const MAX_BYTES: usize = 64 << 20;
/// The most citizens that a scenario can have made for it, by `[generate]` and `residents` together.
pub const MAX_CITIZENS: u32 = 10_000_000;
/// The most days that a scenario can speak of, and that one run can last.
pub const MAX_DAYS: u32 = 100_000;
/// The most calls of one type that come by chance in a day, on average. A higher rate acts as this.
pub const MAX_CALLS_PER_DAY: u32 = 1_000_000;
