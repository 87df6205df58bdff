//! How large a scenario may be.

/// The largest scenario file, in bytes.
pub const MAX_BYTES: usize = 64 << 20;
/// The most citizens that a scenario can have made for it, by `[generate]` and `residents` together.
pub const MAX_CITIZENS: u32 = 10_000_000;
/// The most days that a scenario can speak of, and that one run can last.
pub const MAX_DAYS: u32 = 100_000;
