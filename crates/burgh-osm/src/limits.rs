//! How large a map may be.

/// The largest map, in bytes, both as it is stored and once it is unpacked.
pub const MAX_BYTES: usize = 1 << 30;
/// The most roads that a map may make, once its ways are split at junctions.
pub const MAX_ROADS: usize = 300_000;
/// The most nodes, ways, relations and references to them, together. This bounds the memory.
pub(crate) const MAX_ELEMENTS: usize = 50_000_000;
