use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// Sorts things as numbers, and makes each from its number again. That is the fastest way, and the five
/// core systems then share one sort.
pub(crate) fn sorted_by_key<T>(
    keys: impl Iterator<Item = u64>,
    thing: impl FnMut(u64) -> T,
) -> impl Iterator<Item = T> {
    let mut keys: Vec<u64> = keys.collect();
    if cfg!(target_os = "none") {
        // The usual sort takes 5 KB of a microcontroller's flash.
        keys = BinaryHeap::from(keys).into_sorted_vec();
    } else {
        keys.sort_unstable();
    }
    keys.into_iter().map(thing)
}
