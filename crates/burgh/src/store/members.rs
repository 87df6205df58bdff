use alloc::vec::Vec;

use super::row::Row;
use super::shared::Share;
use super::side::Side;

/// Which things `M` stand at each place `P`. Each joins and leaves in constant time, since a
/// place's members are a doubly linked list that runs through a side table.
#[derive(Clone, Default)]
pub(crate) struct Members<P, M> {
    first: Side<P, Option<Row<M>>>,
    /// The member before each, and the one after.
    neighbours: Side<M, [Option<Row<M>>; 2]>,
}

impl<P, M> Share for Members<P, M> {
    fn share(&mut self) {
        self.first.share();
        self.neighbours.share();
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

    pub(crate) fn sorted(&self, place: Row<P>) -> Vec<Row<M>> {
        let mut indices: Vec<u32> = self.unordered(place).map(Row::index).collect();
        indices.sort_unstable();
        indices.into_iter().map(Row::new).collect()
    }
}
