use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::pages::{Pages, Rows};
use super::row::Row;
use super::row_set::RowSet;
use super::section::SlotRecord;
use super::shared::Share;
use super::sound::{Checked, Loaded, Stale, impossible};
use crate::api::error::{Error, at_most, require};
use crate::api::id::{Id, Key};

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    thing: Option<T>,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { generation: 1, thing: None }
    }
}

/// The things of one kind, by the index of their ids.
///
/// A new thing takes the lowest free index, so the ids to come follow from the slots alone and a
/// save needs no free list.
#[derive(Clone)]
pub(crate) struct Slots<K, T> {
    slots: Pages<Slot<T>>,
    vacant: RowSet,
    kind: PhantomData<K>,
}

impl<K, T> Default for Slots<K, T> {
    fn default() -> Self {
        Self { slots: Pages::default(), vacant: RowSet::default(), kind: PhantomData }
    }
}

impl<K, T> Share for Slots<K, T> {
    fn share(&mut self) {
        self.slots.share();
        self.vacant.share();
    }
}

const PRESENT: &str = "rows lead to present things";

impl<K: Key, T: Clone> Slots<K, T> {
    pub(crate) fn len(&self) -> u32 {
        self.rows() - self.vacant.len()
    }

    /// One more than the highest index ever used.
    pub(crate) fn rows(&self) -> u32 {
        self.slots.len()
    }

    pub(crate) fn room_for(&self, more: u32) -> Result<(), Error> {
        let (limit, what) = K::KIND.limit();
        at_most(what, self.len().saturating_add(more) as usize, limit)
    }

    pub(crate) fn insert(&mut self, thing: T) -> Result<Row<K>, Error> {
        self.room_for(1)?;
        Ok(self.insert_with_room(thing))
    }

    /// For callers that have checked `room_for`.
    #[inline]
    pub(crate) fn insert_with_room(&mut self, thing: T) -> Row<K> {
        let index = self.vacant.pop_lowest().unwrap_or_else(|| self.rows());
        self.slots.touch(index).thing = Some(thing);
        Row::new(index)
    }

    #[inline]
    pub(crate) fn remove(&mut self, row: Row<K>) -> T {
        let slot = self.slots.touch(row.index());
        slot.generation = slot.generation.wrapping_add(1);
        self.vacant.insert(row.index());
        slot.thing.take().expect(PRESENT)
    }

    /// The row of the thing that `id` names.
    #[inline]
    pub(crate) fn find(&self, id: impl Into<Id>) -> Result<Row<K>, Error> {
        let id = id.into();
        match self.slots.get(id.index()) {
            Some(Slot { generation, thing: Some(_) })
                if id == Id::new(K::KIND, id.index(), *generation) =>
            {
                Ok(Row::new(id.index()))
            }
            _ => Err(Error::not_found(id, K::KIND)),
        }
    }

    pub(crate) fn find_if_given(&self, id: Option<K>) -> Result<Option<Row<K>>, Error> {
        id.map(|id| self.find(id)).transpose()
    }

    /// The rows of several ids, in order and each once.
    pub(crate) fn find_set(&self, ids: &[K]) -> Result<Vec<Row<K>>, Error> {
        let mut rows = ids.iter().map(|&id| self.find(id)).collect::<Result<Vec<_>, _>>()?;
        rows.sort_unstable();
        rows.dedup();
        Ok(rows)
    }

    pub(crate) fn by_id(&self, id: impl Into<Id>) -> Result<&T, Error> {
        self.find(id).map(|row| &self[row])
    }

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    pub(crate) fn get(&self, row: Row<K>) -> Option<&T> {
        self.slots.get(row.index())?.thing.as_ref()
    }

    #[inline]
    pub(crate) fn id(&self, row: Row<K>) -> K {
        let generation = self.slots.get(row.index()).map_or(0, |slot| slot.generation);
        K::of(Id::new(K::KIND, row.index(), generation))
    }

    pub(crate) fn id_if_any(&self, row: Option<Row<K>>) -> Option<K> {
        row.map(|row| self.id(row))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Row<K>, &T)> {
        self.slots.iter().filter_map(|(index, slot)| Some((Row::new(index), slot.thing.as_ref()?)))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, thing)| thing)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = K> {
        self.iter().map(|(row, _)| self.id(row))
    }

    /// The rows of the things that are `wanted`, as a list: a loop over it may change the table.
    pub(crate) fn select(&self, mut wanted: impl FnMut(&T) -> bool) -> Vec<Row<K>> {
        let mut rows = Vec::new();
        for (row, thing) in self.iter() {
            if wanted(thing) {
                rows.push(row);
            }
        }
        rows
    }

    /// The same for all things, with no allocation.
    pub(crate) fn next_from(&self, index: u32) -> Option<Row<K>> {
        (index..self.rows()).map(Row::new).find(|&row| self.get(row).is_some())
    }

    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rows> {
        self.slots.unshared(&other.slots)
    }

    /// A slot as a save has it.
    pub(crate) fn capture<R>(
        &self,
        index: u32,
        record: impl FnOnce(Row<K>, &T) -> R,
    ) -> Option<SlotRecord<R>> {
        let Slot { generation, thing } = self.slots.get(index)?;
        let thing = thing.as_ref().map(|thing| record(Row::new(index), thing));
        Some(SlotRecord { generation: *generation, thing })
    }

    /// Appends a slot as a save has it, or replaces a built-in one.
    pub(crate) fn restore(&mut self, index: u32, slot: SlotRecord<T>) -> Result<(), Error> {
        let (limit, what) = K::KIND.limit();
        at_most(what, index as usize + 1, limit)?;
        require(index <= self.rows(), "a slot before it is missing")?;
        if slot.thing.is_none() {
            self.vacant.insert(index);
        }
        *self.slots.touch(index) = Slot { generation: slot.generation, thing: slot.thing };
        Ok(())
    }

    /// Checks that a row from a save names a thing.
    pub(crate) fn present(&self, row: Row<K>) -> Result<Row<K>, Error> {
        require(self.get(row).is_some(), "it refers to something that is not there").map(|()| row)
    }

    pub(crate) fn all_present(&self, rows: impl IntoIterator<Item = Row<K>>) -> Result<(), Error> {
        rows.into_iter().try_for_each(|row| self.present(row).map(drop))
    }

    /// The thing that an addition in a save belongs to.
    pub(crate) fn loaded(&mut self, index: u32) -> Result<&mut T, Error> {
        self.present(Row::new(index)).map(|row| &mut self[row])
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

impl<K: Key, T: Clone> Index<Row<K>> for Slots<K, T> {
    type Output = T;

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index(&self, row: Row<K>) -> &T {
        self.get(row).expect(PRESENT)
    }
}

impl<K: Key, T: Clone> IndexMut<Row<K>> for Slots<K, T> {
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index_mut(&mut self, row: Row<K>) -> &mut T {
        self.slots.touch(row.index()).thing.as_mut().expect(PRESENT)
    }
}

/// A table of any kind.
pub(crate) trait AnySlots {
    fn count(&self) -> u32;
    fn row_count(&self) -> u32;
    /// The id of the thing with this index, if there is one.
    fn id_at(&self, index: u32) -> Option<Id>;
}

impl<K: Key, T: Clone> AnySlots for Slots<K, T> {
    fn count(&self) -> u32 {
        self.len()
    }

    fn row_count(&self) -> u32 {
        self.rows()
    }

    fn id_at(&self, index: u32) -> Option<Id> {
        self.get(Row::new(index)).map(|_| self.id(Row::new(index)).into())
    }
}
