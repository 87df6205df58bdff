use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::pages::Pages;
use super::row::Row;
use super::shared::Share;

/// One more value for each thing of a kind. Until it is written it is the default, and takes no
/// room; whoever removes the thing resets it.
pub(crate) struct Side<K, T> {
    pub(crate) pages: Pages<T>,
    blank: T,
    kind: PhantomData<fn() -> K>,
}

impl<K, T: Default> Default for Side<K, T> {
    fn default() -> Self {
        Self { pages: Pages::default(), blank: T::default(), kind: PhantomData }
    }
}

impl<K, T: Clone> Clone for Side<K, T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), blank: self.blank.clone(), kind: PhantomData }
    }
}

impl<K, T> Share for Side<K, T> {
    fn share(&mut self) {
        self.pages.share();
    }
}

impl<K, T: Clone + Default + PartialEq> Side<K, T> {
    /// Writes a value, unless it is there already: that would copy or make a page for nothing.
    #[inline]
    pub(crate) fn set(&mut self, row: Row<K>, value: T) {
        if self[row] != value {
            self[row] = value;
        }
    }

    pub(crate) fn reset(&mut self, row: Row<K>) {
        self.set(row, T::default());
    }

    /// The value, unless it is the default.
    pub(crate) fn get(&self, row: Row<K>) -> Option<T> {
        (self[row] != self.blank).then(|| self[row].clone())
    }
}

impl<K, T> Index<Row<K>> for Side<K, T> {
    type Output = T;

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index(&self, row: Row<K>) -> &T {
        self.pages.get(row.index()).unwrap_or(&self.blank)
    }
}

impl<K, T: Clone + Default> IndexMut<Row<K>> for Side<K, T> {
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index_mut(&mut self, row: Row<K>) -> &mut T {
        self.pages.touch(row.index())
    }
}
