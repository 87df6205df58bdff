use alloc::vec::Vec;
use core::borrow::Borrow;
use core::marker::PhantomData;

use super::row::{Row, Subject};
use super::shared::Shared;
use super::state::{Cells, Put, State};
use crate::api::id::Kind;

/// Entries sort by key, and then by the index of their thing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Entry {
    key: i64,
    thing: u32,
}

/// Things in the order of a key, lowest first and ties by index: a heap that can drop any entry.
///
/// It holds no stale entries, so the work that a tick does is the same before and after a load.
#[derive(Clone, Default)]
pub(crate) struct Agenda<K> {
    heap: Shared<Heap>,
    kind: PhantomData<K>,
}

#[derive(Clone, Default)]
struct Heap {
    entries: Vec<Entry>,
    /// Where in `entries` each thing is.
    places: Vec<Option<Row<Entry>>>,
}

impl<K> State for Agenda<K> {
    fn share(&mut self) {
        self.heap.share();
    }
}

/// A save has each thing's key, and not the order in the heap.
impl<K: Subject> Cells for Agenda<K> {
    type Cell = Option<i64>;
    const KIND: Option<Kind> = K::KIND;

    fn rows(&self) -> u32 {
        self.heap.places.len() as u32
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Option<i64>>> {
        Some(self.key(Row::new(row)))
    }

    fn put(&mut self, row: u32, key: Option<i64>) -> Put {
        key.into_iter().for_each(|key| self.set(Row::new(row), key));
        Ok(())
    }
}

impl<K> Agenda<K> {
    #[inline]
    pub(crate) fn first(&self) -> Option<Row<K>> {
        self.heap.entries.first().map(|entry| Row::new(entry.thing))
    }

    /// The first thing, if its key is a tick that has come.
    #[inline]
    pub(crate) fn due(&self, tick: u64) -> Option<Row<K>> {
        self.heap.entries.first().filter(|entry| entry.key <= tick.cast_signed()).and(self.first())
    }

    pub(crate) fn key(&self, thing: Row<K>) -> Option<i64> {
        Some(self.heap.entries[self.heap.place_of(thing.index())?].key)
    }

    /// All things whose key is a tick that has come, in no order that may show. It costs only those.
    pub(crate) fn all_due(&self, tick: u64) -> Vec<Row<K>> {
        let (entries, mut places, mut due) = (&self.heap.entries, Vec::from([0]), Vec::new());
        while let Some(place) = places.pop() {
            if let Some(entry) = entries.get(place).filter(|it| it.key <= tick.cast_signed()) {
                due.push(Row::new(entry.thing));
                places.extend([2 * place + 1, 2 * place + 2]);
            }
        }
        due
    }

    /// Its things, in no order that may show.
    pub(crate) fn things(&self) -> impl Iterator<Item = Row<K>> {
        self.heap.entries.iter().map(|entry| Row::new(entry.thing))
    }

    /// Enters a thing, or gives it another key.
    pub(crate) fn set(&mut self, thing: Row<K>, key: i64) {
        self.heap.to_mut().set(Entry { key, thing: thing.index() });
    }

    #[inline]
    pub(crate) fn remove(&mut self, thing: Row<K>) {
        if self.key(thing).is_some() {
            self.heap.to_mut().remove(thing.index());
        }
    }
}

impl Heap {
    #[inline]
    fn place_of(&self, thing: u32) -> Option<usize> {
        self.places.get(thing as usize)?.map(Row::place)
    }

    fn set(&mut self, entry: Entry) {
        self.places.resize(self.places.len().max(entry.thing as usize + 1), None);
        let place = self.place_of(entry.thing).unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() - 1
        });
        self.settle(place, entry);
    }

    #[inline]
    fn remove(&mut self, thing: u32) {
        let Some(place) = self.place_of(thing) else { return };
        self.places[thing as usize] = None;
        if let Some(last) = self.entries.pop().filter(|last| last.thing != thing) {
            self.settle(place, last);
        }
    }

    /// Puts `entry` in the hole at `place`, or as far above or below it as it belongs.
    fn settle(&mut self, mut place: usize, entry: Entry) {
        while place > 0 && entry < self.entries[(place - 1) / 2] {
            self.put(place, self.entries[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        while let Some(left) = self.entries.get(2 * place + 1) {
            let right_is_less = self.entries.get(2 * place + 2).is_some_and(|right| right < left);
            let child = 2 * place + 1 + usize::from(right_is_less);
            if entry < self.entries[child] {
                break;
            }
            self.put(place, self.entries[child]);
            place = child;
        }
        self.put(place, entry);
    }

    #[inline]
    fn put(&mut self, place: usize, entry: Entry) {
        self.entries[place] = entry;
        self.places[entry.thing as usize] = Some(Row::new(place as u32));
    }
}

#[test]
fn snapshots_share_the_heap() {
    let mut agenda = Agenda::<()>::default();
    agenda.share();
    assert!(core::ptr::eq(&*agenda.heap, &*agenda.clone().heap));
}
