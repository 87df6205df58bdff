//! Percentiles of waiting times, from counts in buckets.
//!
//! Times under 128 have a bucket each. From there on, each doubling is cut into 64 buckets, so no
//! bucket is wider than 1/64 of the times in it, and [`BUCKETS`] of them hold any `u64`.

const BITS: u32 = 6;

/// The number of buckets.
pub const BUCKETS: usize = bucket(u64::MAX) + 1;

/// The bucket that counts a time. A longer time never has an earlier one.
pub const fn bucket(time: u64) -> usize {
    let shift = (time | 1).ilog2().saturating_sub(BITS);
    ((shift as u64) << BITS) as usize + (time >> shift) as usize
}

/// The longest time that a bucket counts.
pub fn longest_in(bucket: usize) -> u64 {
    let bucket = bucket.min(BUCKETS - 1) as u64;
    let shift = (bucket >> BITS).saturating_sub(1);
    ((bucket - (shift << BITS)) << shift) | ((1 << shift) - 1)
}

/// A time that at least `percent` of those counted do not exceed, and at most 1/64 above the least
/// such time. It is 0 if none was counted.
pub fn percentile(counts: &[u64], percent: u8) -> u64 {
    let all: u128 = counts.iter().copied().map(u128::from).sum();
    let (wanted, mut seen) = ((all * u128::from(percent.min(100))).div_ceil(100), 0);
    let is_enough = |&count: &u64| {
        seen += u128::from(count);
        seen >= wanted
    };
    counts.iter().position(is_enough).map_or(0, longest_in)
}
