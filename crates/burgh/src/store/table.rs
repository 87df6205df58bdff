use alloc::vec::Vec;
use core::borrow::Borrow;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::cell::{Cell, Value};
use super::ids::{Ids, Slot};
use super::pages::Pages;
use super::row::Row;
use super::sort::sort;
use super::sound::{Checked, Loaded, Stale, impossible};
use super::state::{Cells, Changes, Put, State};
use crate::api::error::{Error, require};
use crate::api::features::Feature;
use crate::api::id::{Id, Key, Kind};

/// The things of one kind: their ids, and the record that each has. More about them may lie in any
/// [`Column`](super::Column) of that kind. [`State::erase`] removes one.
#[derive(Clone)]
pub(crate) struct Table<K, T> {
    ids: Ids,
    /// At the default where the index is vacant.
    records: Pages<T>,
    kind: PhantomData<K>,
}

impl<K: Key, T> Default for Table<K, T> {
    fn default() -> Self {
        Self { ids: Ids::new(K::KIND), records: Pages::default(), kind: PhantomData }
    }
}

const PRESENT: &str = "rows lead to present things";

impl<K: Key, T: Clone + Default> Table<K, T> {
    #[inline]
    fn holds(kind: Kind) -> bool {
        kind == K::KIND && Feature::of(K::KIND).is_built
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.ids.count()
    }

    /// One more than the highest index ever used.
    #[inline]
    pub(crate) fn rows(&self) -> u32 {
        self.ids.rows()
    }

    pub(crate) fn all_ids(&self) -> &Ids {
        &self.ids
    }

    pub(crate) fn room_for(&self, more: u32) -> Result<(), Error> {
        self.ids.room_for(more)
    }

    pub(crate) fn insert(&mut self, thing: T) -> Result<Row<K>, Error> {
        self.room_for(1)?;
        Ok(self.insert_with_room(thing))
    }

    /// For callers that have checked `room_for`.
    #[inline]
    pub(crate) fn insert_with_room(&mut self, thing: T) -> Row<K> {
        let index = self.ids.take();
        *self.records.touch(index) = thing;
        Row::new(index)
    }

    /// The row of the thing that `id` names.
    #[inline]
    pub(crate) fn find(&self, id: impl Into<Id>) -> Result<Row<K>, Error> {
        self.ids.find(id.into()).map(Row::new)
    }

    pub(crate) fn find_if_given(&self, id: Option<K>) -> Result<Option<Row<K>>, Error> {
        id.map(|id| self.find(id)).transpose()
    }

    /// The rows of several ids, in order and each once.
    pub(crate) fn find_set(&self, ids: &[K]) -> Result<Vec<Row<K>>, Error> {
        let mut rows = ids.iter().map(|&id| self.find(id)).collect::<Result<Vec<_>, _>>()?;
        sort(&mut rows);
        rows.dedup();
        Ok(rows)
    }

    pub(crate) fn by_id(&self, id: impl Into<Id>) -> Result<&T, Error> {
        self.find(id).map(|row| &self[row])
    }

    #[inline]
    pub(crate) fn get(&self, row: Row<K>) -> Option<&T> {
        self.records.get(row.index()).filter(|_| self.ids.is_present(row.index()))
    }

    #[inline]
    pub(crate) fn id(&self, row: Row<K>) -> K {
        K::of(Id::new(K::KIND, row.index(), self.ids.generation(row.index())))
    }

    /// Reads what [`id`](Self::id) does, for [`warm`](super::warm).
    #[inline]
    pub(crate) fn touch_id(&self, row: Row<K>) -> u32 {
        self.ids.generation(row.index())
    }

    pub(crate) fn id_if_any(&self, row: Option<Row<K>>) -> Option<K> {
        self.ids.typed(row)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Row<K>, &T)> {
        (0..self.rows()).map(Row::new).filter_map(|row| Some((row, self.get(row)?)))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, thing)| thing)
    }

    /// The rows of the things that are `wanted`, as a list: a loop over it may change the table.
    pub(crate) fn select(&self, mut wanted: impl FnMut(&T) -> bool) -> Vec<Row<K>> {
        self.iter().filter(|(_, thing)| wanted(thing)).map(|(row, _)| row).collect()
    }

    /// The same for all things, with no allocation.
    pub(crate) fn next_from(&self, index: u32) -> Option<Row<K>> {
        (index..self.rows()).find(|&index| self.ids.is_present(index)).map(Row::new)
    }

    /// Whether anything may have been written to either since one was a snapshot of the other.
    pub(crate) fn is_written_since(&self, other: &Self) -> bool {
        self.records.unshared(&other.records).next().is_some()
    }

    /// The thing with an index that a save gave.
    pub(crate) fn loaded(&mut self, index: u32) -> Result<&mut T, Error> {
        require(self.ids.is_present(index), "it refers to something that is not there")?;
        Ok(self.records.touch(index))
    }

    /// Runs a load's check on each thing, and names the first that fails.
    pub(crate) fn validate(
        &self,
        mut check: impl FnMut(Row<K>, &T) -> Result<(), Error>,
    ) -> Loaded {
        self.iter().try_for_each(|(row, thing)| check(row, thing).map_err(impossible(row)))
    }

    /// Names the first thing whose cache does not hold.
    pub(crate) fn check(
        &self,
        what: &'static str,
        mut holds: impl FnMut(Row<K>, &T) -> bool,
    ) -> Checked {
        let broken = self.iter().find(|&(row, thing)| !holds(row, thing));
        broken.map_or(Ok(()), |(row, _)| Err(Stale { thing: Some(self.id(row).into()), what }))
    }
}

impl<K: Key, T: Clone + Default> Index<Row<K>> for Table<K, T> {
    type Output = T;

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index(&self, row: Row<K>) -> &T {
        debug_assert!(self.ids.is_present(row.index()), "{PRESENT}");
        self.records.get(row.index()).expect(PRESENT)
    }
}

impl<K: Key, T: Clone + Default> IndexMut<Row<K>> for Table<K, T> {
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index_mut(&mut self, row: Row<K>) -> &mut T {
        debug_assert!(self.ids.is_present(row.index()), "{PRESENT}");
        self.records.touch(row.index())
    }
}

impl<K: Key, T: Value + Default> State for Table<K, T> {
    fn share(&mut self) {
        self.ids.share();
        self.records.share();
    }

    #[inline]
    fn remove_thing(&mut self, kind: Kind, index: u32) {
        if Self::holds(kind) {
            self.ids.free(index);
            *self.records.touch(index) = T::default();
        }
    }

    fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
        if changes.kind == K::KIND {
            self.ids.changes(&other.ids, &mut changes.rows);
            if const { !Changes::leave_out(K::KIND) } {
                changes.in_pages(&self.records, &other.records);
            }
        }
    }

    #[inline(always)]
    fn ids(&self, kind: Kind) -> Option<&Ids> {
        (kind == K::KIND).then_some(&self.ids)
    }

    fn push_slot(&mut self, kind: Kind, slot: Slot) {
        if Self::holds(kind) {
            self.records.touch(self.ids.rows());
            self.ids.push(slot);
        }
    }
}

impl<K: Key, T: Cell + Default> Cells for Table<K, T> {
    type Cell = T;
    const KIND: Option<Kind> = Some(K::KIND);
    const NAMES_ITS_FIELDS: bool = true;

    fn rows(&self) -> u32 {
        self.ids.rows()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<T>> {
        self.records.get(row)
    }

    fn put(&mut self, row: u32, cell: T) -> Put {
        *self.records.touch(row) = cell;
        Ok(())
    }
}
