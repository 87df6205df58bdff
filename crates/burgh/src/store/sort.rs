use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// Sorts a list without allocating.
pub(crate) fn sort<T: Ord>(list: &mut Vec<T>) {
    if cfg!(any(target_family = "wasm", target_os = "none")) {
        // The usual sort is 5 KB of code for each type, which a chip or a web page cannot spare.
        *list = BinaryHeap::from(core::mem::take(list)).into_sorted_vec();
    } else {
        list.sort_unstable();
    }
}

/// Sorts things as numbers, and makes each from its number again. That is the fastest way, and the five
/// core systems then share one sort.
pub(crate) fn sorted_by_key<T>(
    keys: impl Iterator<Item = u64>,
    thing: impl FnMut(u64) -> T,
) -> impl Iterator<Item = T> {
    let mut keys: Vec<u64> = keys.collect();
    if cfg!(target_os = "none") {
        sort(&mut keys);
    } else {
        keys.sort_unstable();
    }
    keys.into_iter().map(thing)
}
