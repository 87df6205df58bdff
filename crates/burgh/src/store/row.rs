use core::cmp::Ordering;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU32;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::api::id::{Key, Kind};

/// What the rows of a column stand for: a kind of thing, or something that has no ids.
pub(crate) trait Subject {
    const KIND: Option<Kind>;
}

impl<K: Key> Subject for K {
    const KIND: Option<Kind> = Some(<K as Key>::KIND);
}

/// The index of a thing whose id is a `K`. It has no generation: whoever removes the thing clears
/// the rows that point at it. An `Option` of it takes no more room.
pub(crate) struct Row<K>(NonZeroU32, PhantomData<fn() -> K>);

impl<K> Row<K> {
    pub(crate) const FIRST: Self = Self::new(0);

    #[inline(always)]
    pub(crate) const fn new(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index), PhantomData)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> u32 {
        self.0.get() - 1
    }

    #[inline(always)]
    pub(crate) const fn place(self) -> usize {
        self.index() as usize
    }
}

// Deriving these would ask the same of `K`.
impl<K> Clone for Row<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Row<K> {}

impl<K> Default for Row<K> {
    fn default() -> Self {
        Self::FIRST
    }
}

impl<K> PartialEq for Row<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K> Eq for Row<K> {}

impl<K> PartialOrd for Row<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Ord for Row<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<K> fmt::Debug for Row<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl<K> Serialize for Row<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.index().serialize(serializer)
    }
}

/// A row from a file may name nothing, so a load checks every reference.
impl<'de, K> Deserialize<'de> for Row<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(Self::new)
    }
}
