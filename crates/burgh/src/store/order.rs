//! Order with little code. The standard sorts and `BTreeMap` take some KB for each type that uses
//! them, which a browser must fetch and a microcontroller must hold.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

use crate::api::id::Id;

/// A heapsort, for lists that are short or seldom sorted.
pub(crate) fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}

/// A value for each of some definitions, in the order of their ids.
#[derive(Clone, Default)]
pub(crate) struct ById<V>(Vec<(Id, V)>);

impl<V> ById<V> {
    fn place(&self, id: Id) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |entry| entry.0)
    }

    pub(crate) fn get(&self, id: Id) -> Option<&V> {
        self.place(id).ok().map(|place| &self.0[place].1)
    }

    /// Gives the value that it replaces.
    pub(crate) fn insert(&mut self, id: Id, value: V) -> Option<V> {
        match self.place(id) {
            Ok(place) => Some(core::mem::replace(&mut self.0[place].1, value)),
            Err(place) => {
                self.0.insert(place, (id, value));
                None
            }
        }
    }

    pub(crate) fn remove(&mut self, id: Id) -> Option<V> {
        self.place(id).ok().map(|place| self.0.remove(place).1)
    }

    /// The entries whose ids are at least this one.
    pub(crate) fn from(&self, id: Id) -> &[(Id, V)] {
        let (Ok(place) | Err(place)) = self.place(id);
        &self.0[place..]
    }
}
