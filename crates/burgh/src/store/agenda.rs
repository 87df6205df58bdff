use alloc::vec::Vec;

use super::Link;

/// Things in the order of a key, lowest first and ties by index: a heap that can drop any entry.
///
/// It holds no stale entries, so the work that a tick does is the same before and after a load.
#[derive(Clone, Default)]
pub(crate) struct Agenda {
    heap: Vec<(i64, u32)>,
    /// Where in `heap` each thing is.
    places: Vec<Link>,
}

impl Agenda {
    /// The lowest key, and its thing.
    #[inline]
    pub(crate) fn first(&self) -> Option<(i64, u32)> {
        self.heap.first().copied()
    }

    /// The first thing, if its key is a tick that has come.
    #[inline]
    pub(crate) fn due(&self, tick: u64) -> Option<u32> {
        self.first().filter(|&(key, _)| key <= tick.cast_signed()).map(|(_, thing)| thing)
    }

    /// All entries, in no order that means anything.
    pub(crate) fn entries(&self) -> &[(i64, u32)] {
        &self.heap
    }

    /// Enters a thing, or gives it another key.
    pub(crate) fn set(&mut self, thing: u32, key: i64) {
        if self.places.len() <= thing as usize {
            self.places.resize(thing as usize + 1, Link::NONE);
        }
        let place = self.places[thing as usize].get().unwrap_or_else(|| {
            self.heap.push((key, thing));
            self.heap.len() as u32 - 1
        });
        self.settle(place as usize, (key, thing));
    }

    #[inline]
    pub(crate) fn remove(&mut self, thing: u32) {
        let Some(place) = self.places.get(thing as usize).and_then(|place| place.get()) else {
            return;
        };
        self.places[thing as usize] = Link::NONE;
        if let Some(last) = self.heap.pop().filter(|last| last.1 != thing) {
            self.settle(place as usize, last);
        }
    }

    /// Puts `entry` in the hole at `place`, or as far above or below it as it belongs.
    fn settle(&mut self, mut place: usize, entry: (i64, u32)) {
        while place > 0 && entry < self.heap[(place - 1) / 2] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        while let Some(left) = self.heap.get(2 * place + 1) {
            let right_is_less = self.heap.get(2 * place + 2).is_some_and(|right| right < left);
            let child = 2 * place + 1 + usize::from(right_is_less);
            if entry < self.heap[child] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, entry);
    }

    #[inline]
    fn put(&mut self, place: usize, entry: (i64, u32)) {
        self.heap[place] = entry;
        self.places[entry.1 as usize] = Link::to(place as u32);
    }
}
