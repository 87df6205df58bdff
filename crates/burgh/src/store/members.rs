use alloc::vec::Vec;

use super::column::Column;
use super::row::Row;
use super::sort::sorted_by_key;
use super::state::State;

/// Which things `M` stand at each place `P`. Each joins and leaves in constant time, since a
/// place's members are a doubly linked list that runs through a column.
#[derive(Clone, Default)]
pub(crate) struct Members<P, M> {
    first: Column<P, Option<Row<M>>>,
    /// The member before each, and the one after.
    neighbours: Column<M, [Option<Row<M>>; 2]>,
}

impl<P, M> State for Members<P, M> {
    fn share(&mut self) {
        self.first.pages.share();
        self.neighbours.pages.share();
    }
}

impl<P, M> Members<P, M> {
    pub(crate) fn relocate(&mut self, member: Row<M>, from: Option<Row<P>>, to: Option<Row<P>>) {
        if let Some(from) = from {
            let [before, after] = self.neighbours[member];
            match before {
                Some(before) => self.neighbours[before][1] = after,
                None => self.first[from] = after,
            }
            if let Some(after) = after {
                self.neighbours[after][0] = before;
            }
        }
        if let Some(to) = to {
            let after = self.first[to].replace(member);
            self.neighbours[member] = [None, after];
            if let Some(after) = after {
                self.neighbours[after][0] = Some(member);
            }
        }
    }

    /// In an order that history has left, and which must not show.
    #[inline]
    pub(crate) fn unordered(&self, place: Row<P>) -> impl Iterator<Item = Row<M>> {
        core::iter::successors(self.first[place], |&member| self.neighbours[member][1])
    }

    /// Whether a thing is listed at its place, if it has one.
    pub(crate) fn has(&self, member: Row<M>, place: Option<Row<P>>) -> bool {
        place.is_none_or(|place| self.unordered(place).any(|listed| listed == member))
    }

    pub(crate) fn sorted(&self, place: Row<P>) -> Vec<Row<M>> {
        sorted_by_key(self.unordered(place).map(|row| row.index().into()), |key| {
            Row::new(key as u32)
        })
        .collect()
    }
}

#[test]
fn snapshots_share_the_lists() {
    let mut members = Members::<(), ()>::default();
    (0..2).for_each(|index| members.relocate(Row::new(index), None, Some(Row::FIRST)));
    members.share();
    let copy = members.clone();
    assert_eq!(members.first.pages.unshared(&copy.first.pages).next(), None);
    assert_eq!(members.neighbours.pages.unshared(&copy.neighbours.pages).next(), None);
}
