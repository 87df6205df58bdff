use alloc::vec::Vec;
use core::marker::PhantomData;

use super::row::Row;
use super::shared::{Share, Shared};

/// A key, and the index of its thing.
type Entry = (i64, u32);

/// Things in the order of a key, lowest first and ties by index: a heap that can drop any entry.
///
/// It holds no stale entries, so the work that a tick does is the same before and after a load.
#[derive(Clone, Default)]
pub(crate) struct Agenda<K>(Shared<(Vec<Entry>, Places)>, PhantomData<K>);

impl<K> Share for Agenda<K> {
    fn share(&mut self) {
        self.0.share();
    }
}

impl<K> Agenda<K> {
    #[inline]
    pub(crate) fn first(&self) -> Option<Row<K>> {
        self.0.0.first().map(|&(_, thing)| Row::new(thing))
    }

    /// The first thing, if its key is a tick that has come.
    #[inline]
    pub(crate) fn due(&self, tick: u64) -> Option<Row<K>> {
        self.0.0.first().filter(|entry| entry.0 <= tick.cast_signed()).and(self.first())
    }

    pub(crate) fn key(&self, thing: Row<K>) -> Option<i64> {
        let (heap, places) = &*self.0;
        Some(heap[(*places.0.get(thing.place())?)?.place()].0)
    }

    /// Each thing with its key, in the order of the things.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Row<K>, i64)> {
        (0..self.0.1.0.len() as u32)
            .map(Row::new)
            .filter_map(|thing| Some((thing, self.key(thing)?)))
    }

    /// Enters a thing, or gives it another key.
    pub(crate) fn set(&mut self, thing: Row<K>, key: i64) {
        let (heap, places) = self.0.to_mut();
        places.set(heap, thing.index(), key);
    }

    #[inline]
    pub(crate) fn remove(&mut self, thing: Row<K>) {
        if self.key(thing).is_some() {
            let (heap, places) = self.0.to_mut();
            places.remove(heap, thing.index());
        }
    }
}

/// An [`Agenda`] for each of any number of labels. A thing is in one at most.
#[derive(Clone, Default)]
pub(crate) struct Agendas<L, K>(Shared<Heaps<L>>, PhantomData<K>);

#[derive(Clone, Default)]
struct Heaps<L> {
    /// In the order of their labels. None is empty.
    heaps: Vec<(L, Vec<Entry>)>,
    /// Emptied heaps, kept so that a tick need not allocate.
    spare: Vec<Vec<Entry>>,
    places: Places,
}

impl<L: Default, K> Share for Agendas<L, K> {
    fn share(&mut self) {
        self.0.share();
    }
}

impl<L: Copy + Default + Ord, K> Agendas<L, K> {
    fn find(&self, label: L) -> Result<usize, usize> {
        self.0.heaps.binary_search_by_key(&label, |&(label, _)| label)
    }

    /// Each label, with its lowest key and that key's thing.
    pub(crate) fn firsts(&self) -> impl Iterator<Item = (L, i64, Row<K>)> {
        self.0.heaps.iter().map(|(label, heap)| (*label, heap[0].0, Row::new(heap[0].1)))
    }

    /// The things under a label, in no order that may show.
    pub(crate) fn things(&self, label: L) -> impl ExactSizeIterator<Item = Row<K>> {
        let heap = self.find(label).map_or(&[][..], |at| &self.0.heaps[at].1);
        heap.iter().map(|entry| Row::new(entry.1))
    }

    pub(crate) fn key(&self, label: L, thing: Row<K>) -> Option<i64> {
        let place = (*self.0.places.0.get(thing.place())?)?.place();
        let entry = self.0.heaps[self.find(label).ok()?].1.get(place)?;
        (entry.1 == thing.index()).then_some(entry.0)
    }

    pub(crate) fn set(&mut self, label: L, thing: Row<K>, key: i64) {
        let found = self.find(label);
        let Heaps { heaps, spare, places } = self.0.to_mut();
        let at = found.unwrap_or_else(|at| {
            heaps.insert(at, (label, spare.pop().unwrap_or_default()));
            at
        });
        places.set(&mut heaps[at].1, thing.index(), key);
    }

    pub(crate) fn remove(&mut self, label: L, thing: Row<K>) {
        let Ok(at) = self.find(label) else { return };
        let Heaps { heaps, spare, places } = self.0.to_mut();
        places.remove(&mut heaps[at].1, thing.index());
        if heaps[at].1.is_empty() {
            spare.push(heaps.remove(at).1);
        }
    }
}

/// Where in its heap each thing is.
#[derive(Clone, Default)]
struct Places(Vec<Option<Row<Entry>>>);

impl Places {
    fn set(&mut self, heap: &mut Vec<Entry>, thing: u32, key: i64) {
        if self.0.len() <= thing as usize {
            self.0.resize(thing as usize + 1, None);
        }
        let place = self.0[thing as usize].map(Row::index).unwrap_or_else(|| {
            heap.push((key, thing));
            heap.len() as u32 - 1
        });
        self.settle(heap, place as usize, (key, thing));
    }

    #[inline]
    fn remove(&mut self, heap: &mut Vec<Entry>, thing: u32) {
        let Some(place) = self.0.get(thing as usize).and_then(|place| place.map(Row::index)) else {
            return;
        };
        self.0[thing as usize] = None;
        if let Some(last) = heap.pop().filter(|last| last.1 != thing) {
            self.settle(heap, place as usize, last);
        }
    }

    /// Puts `entry` in the hole at `place`, or as far above or below it as it belongs.
    fn settle(&mut self, heap: &mut [Entry], mut place: usize, entry: Entry) {
        while place > 0 && entry < heap[(place - 1) / 2] {
            self.put(heap, place, heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        while let Some(left) = heap.get(2 * place + 1) {
            let right_is_less = heap.get(2 * place + 2).is_some_and(|right| right < left);
            let child = 2 * place + 1 + usize::from(right_is_less);
            if entry < heap[child] {
                break;
            }
            self.put(heap, place, heap[child]);
            place = child;
        }
        self.put(heap, place, entry);
    }

    #[inline]
    fn put(&mut self, heap: &mut [Entry], place: usize, entry: Entry) {
        heap[place] = entry;
        self.0[entry.1 as usize] = Some(Row::new(place as u32));
    }
}
