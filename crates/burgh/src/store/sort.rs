use alloc::vec::Vec;

/// Sorts things as numbers, and makes each from its number again. That is the fastest way, and the five
/// core systems then share one copy of the standard sort, which takes 4 KB for each type.
pub(crate) fn sorted_by_key<T>(
    keys: impl Iterator<Item = u64>,
    thing: impl FnMut(u64) -> T,
) -> impl Iterator<Item = T> {
    let mut keys: Vec<u64> = keys.collect();
    keys.sort_unstable();
    keys.into_iter().map(thing)
}
