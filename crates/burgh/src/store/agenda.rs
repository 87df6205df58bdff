use alloc::vec::Vec;

use super::Link;

/// A key, and the index of its thing.
type Entry = (i64, u32);

/// Things in the order of a key, lowest first and ties by index: a heap that can drop any entry.
///
/// It holds no stale entries, so the work that a tick does is the same before and after a load.
#[derive(Clone, Default)]
pub(crate) struct Agenda {
    heap: Vec<Entry>,
    places: Places,
}

impl Agenda {
    /// The lowest key, and its thing.
    #[inline]
    pub(crate) fn first(&self) -> Option<Entry> {
        self.heap.first().copied()
    }

    /// The first thing, if its key is a tick that has come.
    #[inline]
    pub(crate) fn due(&self, tick: u64) -> Option<u32> {
        self.first().filter(|&(key, _)| key <= tick.cast_signed()).map(|(_, thing)| thing)
    }

    /// Fills an empty list with all things whose key is a tick that has come, in no useful order.
    pub(crate) fn all_due(&self, tick: u64, things: &mut Vec<u32>) {
        let is_due = |&place: &u32| {
            self.heap.get(place as usize).is_some_and(|entry| entry.0 <= tick.cast_signed())
        };
        things.extend([0].into_iter().filter(is_due));
        let mut done = 0;
        while let Some(&place) = things.get(done) {
            things.extend([2 * place + 1, 2 * place + 2].into_iter().filter(is_due));
            things[done] = self.heap[place as usize].1;
            done += 1;
        }
    }

    /// All entries, the first one first and the rest in no order that means anything.
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.heap
    }

    /// Enters a thing, or gives it another key.
    pub(crate) fn set(&mut self, thing: u32, key: i64) {
        self.places.set(&mut self.heap, thing, key);
    }

    #[inline]
    pub(crate) fn remove(&mut self, thing: u32) {
        self.places.remove(&mut self.heap, thing);
    }
}

/// An [`Agenda`] for each of any number of labels. A thing is in one at most.
#[derive(Clone, Default)]
pub(crate) struct Agendas {
    /// In the order of their labels. None is empty.
    heaps: Vec<(u64, Vec<Entry>)>,
    /// Emptied heaps, kept so that a tick need not allocate.
    spare: Vec<Vec<Entry>>,
    places: Places,
}

impl Agendas {
    fn find(&self, label: u64) -> Result<usize, usize> {
        self.heaps.binary_search_by_key(&label, |&(label, _)| label)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.heaps.is_empty()
    }

    pub(crate) fn first(&self, label: u64) -> Option<Entry> {
        self.heaps[self.find(label).ok()?].1.first().copied()
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (u64, &[Entry])> {
        self.heaps.iter().map(|(label, heap)| (*label, heap.as_slice()))
    }

    pub(crate) fn set(&mut self, label: u64, thing: u32, key: i64) {
        let at = self.find(label).unwrap_or_else(|at| {
            self.heaps.insert(at, (label, self.spare.pop().unwrap_or_default()));
            at
        });
        self.places.set(&mut self.heaps[at].1, thing, key);
    }

    pub(crate) fn remove(&mut self, label: u64, thing: u32) {
        let Ok(at) = self.find(label) else { return };
        self.places.remove(&mut self.heaps[at].1, thing);
        if self.heaps[at].1.is_empty() {
            self.spare.push(self.heaps.remove(at).1);
        }
    }
}

/// Where in its heap each thing is.
#[derive(Clone, Default)]
struct Places(Vec<Link>);

impl Places {
    fn set(&mut self, heap: &mut Vec<Entry>, thing: u32, key: i64) {
        if self.0.len() <= thing as usize {
            self.0.resize(thing as usize + 1, Link::NONE);
        }
        let place = self.0[thing as usize].get().unwrap_or_else(|| {
            heap.push((key, thing));
            heap.len() as u32 - 1
        });
        self.settle(heap, place as usize, (key, thing));
    }

    #[inline]
    fn remove(&mut self, heap: &mut Vec<Entry>, thing: u32) {
        let Some(place) = self.0.get(thing as usize).and_then(|place| place.get()) else { return };
        self.0[thing as usize] = Link::NONE;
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
        self.0[entry.1 as usize] = Link::to(place as u32);
    }
}
