//! Lists that are mostly short, and are refilled again and again.

use smallvec::SmallVec;

use super::row::Row;

/// Adds to a list, in one large step if it is full. By doubling, each of many such lists would
/// allocate whenever it set a record of its own, which goes on for months of play. On a
/// microcontroller they double all the same, since it has no memory for the large step.
pub(crate) fn push_with_room<K>(list: &mut SmallVec<[Row<K>; 4]>, row: Row<K>) {
    if cfg!(not(target_os = "none")) && list.len() == list.capacity() {
        list.reserve(60);
    }
    list.push(row);
}
