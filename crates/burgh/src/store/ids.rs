use super::pages::{Pages, Rows};
use super::row::Row;
use super::row_set::RowSet;
use crate::api::error::{Error, at_most};
use crate::api::id::{Id, Key, Kind};

/// One index of a table. Vacant ones are saved too, so that stale ids stay stale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub(crate) generation: u32,
    pub(crate) is_vacant: bool,
}

/// Which things of a kind exist. It is small and lies apart from their data, so checking an id
/// seldom waits for memory.
///
/// A new thing takes the lowest vacant index, so the ids to come follow from the slots alone and a
/// save needs no free list.
#[derive(Clone)]
pub(crate) struct Ids {
    kind: Kind,
    rows: u32,
    vacant: RowSet,
    /// How often each index has been freed: one less than its generation.
    removals: Pages<u32>,
}

impl Ids {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, rows: 0, vacant: RowSet::default(), removals: Pages::default() }
    }

    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.rows - self.vacant.len()
    }

    /// One more than the highest index ever used.
    #[inline]
    pub(crate) fn rows(&self) -> u32 {
        self.rows
    }

    #[inline]
    pub(crate) fn is_present(&self, index: u32) -> bool {
        index < self.rows && !self.vacant.contains(index)
    }

    #[inline]
    pub(super) fn generation(&self, index: u32) -> u32 {
        self.removals.get(index).map_or(1, |removals| removals.wrapping_add(1))
    }

    /// The id of the thing with this index, if there is one.
    #[inline]
    pub(crate) fn at(&self, index: u32) -> Option<Id> {
        self.is_present(index).then(|| Id::new(self.kind, index, self.generation(index)))
    }

    /// The index of the thing that `id` names.
    #[inline]
    pub(crate) fn find(&self, id: Id) -> Result<u32, Error> {
        match self.at(id.index()) == Some(id) {
            true => Ok(id.index()),
            false => Err(Error::not_found(id, self.kind)),
        }
    }

    /// The id of a thing that another refers to.
    #[inline]
    pub(crate) fn typed<K: Key>(&self, row: Option<Row<K>>) -> Option<K> {
        row.map(|row| K::of(Id::new(self.kind, row.index(), self.generation(row.index()))))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Id> {
        (0..self.rows).filter_map(|index| self.at(index))
    }

    pub(super) fn vacant(&self) -> impl Iterator<Item = u32> {
        self.vacant.iter()
    }

    /// Those of some `indices` that are vacant, and lie in the slice of the first.
    pub(crate) fn vacant_in_slice(&self, indices: Rows) -> impl Iterator<Item = u32> {
        self.vacant.every_sixteenth(indices)
    }

    /// Whether an id of this kind named a thing that has been removed.
    pub(crate) fn has_had(&self, id: Id) -> bool {
        (1..self.generation(id.index())).contains(&id.generation())
    }

    pub(crate) fn room_for(&self, more: u32) -> Result<(), Error> {
        let (limit, what) = self.kind.limit();
        at_most(what, self.count().saturating_add(more) as usize, limit)
    }

    #[inline]
    pub(super) fn take(&mut self) -> u32 {
        self.vacant.pop_lowest().unwrap_or_else(|| {
            self.rows += 1;
            self.rows - 1
        })
    }

    #[inline]
    pub(super) fn free(&mut self, index: u32) {
        let removals = self.removals.touch(index);
        *removals = removals.wrapping_add(1);
        self.vacant.insert(index);
    }

    pub(crate) fn slot(&self, index: u32) -> Option<Slot> {
        let (generation, is_vacant) = (self.generation(index), self.vacant.contains(index));
        (index < self.rows).then_some(Slot { generation, is_vacant })
    }

    pub(super) fn push(&mut self, Slot { generation, is_vacant }: Slot) {
        if generation != 1 {
            *self.removals.touch(self.rows) = generation.wrapping_sub(1);
        }
        if is_vacant {
            self.vacant.insert(self.rows);
        }
        self.rows += 1;
    }

    /// The indices that stand for another thing in `other`, or for none. It costs the pages written.
    pub(crate) fn changes(&self, other: &Self, rows: &mut RowSet) {
        let grown = self.rows.min(other.rows)..self.rows.max(other.rows);
        let written = self.removals.unshared(&other.removals).flatten();
        for index in grown.chain(written).chain(self.vacant.differing(&other.vacant)) {
            if self.at(index) != other.at(index) {
                rows.insert(index);
            }
        }
    }

    pub(super) fn share(&mut self) {
        self.vacant.share();
        self.removals.share();
    }
}

#[test]
fn snapshots_share_the_generations_and_the_vacant_indices() {
    let mut ids = Ids::new(Kind::Road);
    ids.push(Slot { generation: 2, is_vacant: true });
    ids.share();
    let copy = ids.clone();
    assert_eq!(ids.removals.unshared(&copy.removals).next(), None);
    assert!(ids.vacant.shares_all_with(&copy.vacant));
}
