use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::make_room;
use crate::{Error, Id, Kind, limits, simd};

/// A typed id.
pub(crate) trait Key: Copy + Into<Id> {
    const KIND: Kind;

    /// Trusts nothing: the kind is checked with the generation, on use.
    fn of(id: Id) -> Self;
}

/// The index of another thing, or none, in four bytes. Whoever removes that thing clears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    pub(crate) const NONE: Self = Self(u32::MAX);

    pub(crate) const fn to(index: u32) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) fn get(self) -> Option<u32> {
        (self != Self::NONE).then_some(self.0)
    }
}

#[derive(Clone)]
struct Slot<T> {
    generation: u32,
    thing: Option<T>,
}

/// The things of one kind, by the index of their ids.
///
/// A new thing takes the lowest free index, so the ids to come follow from the slots alone and a
/// save needs no free list.
#[derive(Clone)]
pub(crate) struct Slots<K, T> {
    slots: Vec<Slot<T>>,
    /// One bit a slot, set while it is vacant.
    vacant: Vec<u64>,
    /// No word of `vacant` before this one has a bit set.
    first_vacant_word: usize,
    len: u32,
    key: PhantomData<K>,
}

impl<K, T> Default for Slots<K, T> {
    fn default() -> Self {
        let (slots, vacant) = Default::default();
        Self { slots, vacant, first_vacant_word: 0, len: 0, key: PhantomData }
    }
}

/// The most slots of a kind, and what to call them when there are too many.
fn limit(kind: Kind) -> (u32, &'static str) {
    match kind {
        Kind::Stat => (limits::DEFINITIONS, "stats"),
        Kind::Option => (limits::DEFINITIONS, "options"),
        Kind::Policy => (limits::DEFINITIONS, "policies"),
        Kind::BuildingType | Kind::UpgradeType | Kind::ParkType | Kind::LaneType => {
            (limits::DEFINITIONS, "types of one kind")
        }
        Kind::District => (limits::DISTRICTS, "districts"),
        // Each park and road has at most one, so that a tick can always open a request.
        Kind::Request => (2 * limits::THINGS, "requests"),
        _ => (limits::THINGS, "things of one kind"),
    }
}

fn fits(kind: Kind, count: usize) -> Result<(), Error> {
    let (limit, what) = limit(kind);
    crate::api::error::at_most(what, count, limit)
}

#[cold]
fn not_found(id: Id, kind: Kind) -> Error {
    if id.kind() == Some(kind) {
        Error::StaleId { id }
    } else {
        Error::WrongKind { id, expected: kind.name() }
    }
}

impl<K: Key, T> Slots<K, T> {
    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    /// One more than the highest index ever used.
    pub(crate) fn rows(&self) -> u32 {
        self.slots.len() as u32
    }

    pub(crate) fn room_for(&self, more: u32) -> Result<(), Error> {
        fits(K::KIND, self.len.saturating_add(more) as usize)
    }

    pub(crate) fn insert(&mut self, thing: T) -> Result<u32, Error> {
        self.room_for(1)?;
        Ok(self.insert_with_room(thing))
    }

    /// For callers that have checked `room_for`.
    #[inline]
    pub(crate) fn insert_with_room(&mut self, thing: T) -> u32 {
        if self.len == self.rows() {
            self.push(1, Some(thing));
            return self.rows() - 1;
        }
        while self.vacant[self.first_vacant_word] == 0 {
            self.first_vacant_word += 1;
        }
        let word = &mut self.vacant[self.first_vacant_word];
        let index = self.first_vacant_word * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.slots[index].thing = Some(thing);
        self.len += 1;
        index as u32
    }

    /// Appends a slot as a save has it.
    pub(crate) fn restore(&mut self, generation: u32, thing: Option<T>) -> Result<(), Error> {
        fits(K::KIND, self.slots.len() + 1)?;
        self.push(generation, thing);
        Ok(())
    }

    fn push(&mut self, generation: u32, thing: Option<T>) {
        let index = self.slots.len();
        self.vacant.resize(index / 64 + 1, 0);
        match thing {
            Some(_) => self.len += 1,
            None => self.vacant[index / 64] |= 1 << (index % 64),
        }
        make_room(&mut self.slots, 1);
        self.slots.push(Slot { generation, thing });
    }

    pub(crate) fn remove(&mut self, index: u32) -> T {
        let slot = &mut self.slots[index as usize];
        let thing = slot.thing.take().expect("links lead to present things");
        slot.generation = slot.generation.wrapping_add(1);
        let word = index as usize / 64;
        self.vacant[word] |= 1 << (index % 64);
        self.first_vacant_word = self.first_vacant_word.min(word);
        self.len -= 1;
        thing
    }

    /// The index of the thing that `id` names.
    #[inline]
    pub(crate) fn find(&self, id: impl Into<Id>) -> Result<u32, Error> {
        let id = id.into();
        match self.slots.get(id.index() as usize) {
            Some(Slot { generation, thing: Some(_) })
                if id == Id::new(K::KIND, id.index(), *generation) =>
            {
                Ok(id.index())
            }
            _ => Err(not_found(id, K::KIND)),
        }
    }

    pub(crate) fn link(&self, id: Option<K>) -> Result<Link, Error> {
        id.map_or(Ok(Link::NONE), |id| self.find(id).map(Link::to))
    }

    pub(crate) fn by_id(&self, id: impl Into<Id>) -> Result<&T, Error> {
        self.find(id).map(|index| &self[index])
    }

    pub(crate) fn by_id_mut(&mut self, id: impl Into<Id>) -> Result<&mut T, Error> {
        self.find(id).map(|index| &mut self[index])
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> Option<&T> {
        self.slots.get(index as usize)?.thing.as_ref()
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: u32) {
        simd::prefetch(&self.slots[index as usize]);
    }

    #[inline]
    pub(crate) fn generation(&self, index: u32) -> u32 {
        self.slots[index as usize].generation
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> K {
        K::of(Id::new(K::KIND, index, self.generation(index)))
    }

    pub(crate) fn linked(&self, link: Link) -> Option<K> {
        link.get().map(|index| self.id(index))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.slots).filter_map(|(index, slot)| Some((index, slot.thing.as_ref()?)))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.thing.as_ref())
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.thing.as_mut())
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = K> {
        self.iter().map(|(index, _)| self.id(index))
    }

    /// The index of the first thing from `start` on that is `wanted`. A loop over it may change
    /// the city between calls.
    pub(crate) fn next(&self, start: u32, wanted: impl Fn(&T) -> bool) -> Option<u32> {
        (start..self.rows()).find(|&index| self.get(index).is_some_and(&wanted))
    }
}

impl<K: Key, T> Index<u32> for Slots<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        self.get(index).expect("links lead to present things")
    }
}

impl<K: Key, T> IndexMut<u32> for Slots<K, T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.slots[index as usize].thing.as_mut().expect("links lead to present things")
    }
}
