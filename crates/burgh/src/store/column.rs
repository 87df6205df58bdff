use core::borrow::Borrow;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::cell::{Cell, Value};
use super::pages::Pages;
use super::row::{Row, Subject};
use super::state::{Cells, Changes, Put, State};
use crate::api::id::Kind;

/// One more value for each thing of a kind. Until it is written it is the default, and takes no room.
pub(crate) struct Column<K, T> {
    pub(crate) pages: Pages<T>,
    blank: T,
    kind: PhantomData<fn() -> K>,
}

// Deriving these would ask the same of `K`.
impl<K, T: Default> Default for Column<K, T> {
    fn default() -> Self {
        Self { pages: Pages::default(), blank: T::default(), kind: PhantomData }
    }
}

impl<K, T: Clone> Clone for Column<K, T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), blank: self.blank.clone(), kind: PhantomData }
    }
}

impl<K, T: Clone + Default + PartialEq> Column<K, T> {
    /// Writes a value, unless it is there already: that would copy or make a page for nothing.
    #[inline]
    pub(crate) fn set(&mut self, row: Row<K>, value: T) {
        if self[row] != value {
            self[row] = value;
        }
    }

    #[inline]
    pub(crate) fn reset(&mut self, row: Row<K>) {
        self.set(row, T::default());
    }

    /// The value, unless it is the default.
    pub(crate) fn get(&self, row: Row<K>) -> Option<T> {
        (self[row] != self.blank).then(|| self[row].clone())
    }

    /// Shows the value at each index of a buffer, a page at a time.
    #[inline]
    pub(crate) fn fill<S>(&self, buffer: &mut [S], show: impl Fn(Row<K>, &T) -> S) {
        for (number, part) in buffer.chunks_mut(Pages::<T>::PAGE).enumerate() {
            let (cells, first) = (self.pages.page(number), (number * Pages::<T>::PAGE) as u32);
            let (touched, rest) = part.split_at_mut(part.len().min(cells.len()));
            for ((shown, cell), index) in touched.iter_mut().zip(cells).zip(first..) {
                *shown = show(Row::new(index), cell);
            }
            for (shown, index) in rest.iter_mut().zip(first + cells.len() as u32..) {
                *shown = show(Row::new(index), &self.blank);
            }
        }
    }
}

impl<K, T> Index<Row<K>> for Column<K, T> {
    type Output = T;

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index(&self, row: Row<K>) -> &T {
        self.pages.get(row.index()).unwrap_or(&self.blank)
    }
}

impl<K, T: Clone + Default> IndexMut<Row<K>> for Column<K, T> {
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn index_mut(&mut self, row: Row<K>) -> &mut T {
        self.pages.touch(row.index())
    }
}

impl<K: Subject, T: Value + Default> State for Column<K, T> {
    fn share(&mut self) {
        self.pages.share();
    }

    #[inline]
    fn remove_thing(&mut self, kind: Kind, index: u32) {
        if K::KIND == Some(kind) {
            self.reset(Row::new(index));
        }
    }

    fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
        if const { matches!(K::KIND, Some(kind) if !Changes::leave_out(kind)) }
            && K::KIND == Some(changes.kind)
        {
            changes.in_pages(&self.pages, &other.pages);
        }
    }
}

impl<K: Subject, T: Cell + Default> Cells for Column<K, T> {
    type Cell = T;
    const KIND: Option<Kind> = K::KIND;

    fn rows(&self) -> u32 {
        self.pages.len()
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<T>> {
        self.pages.get(row)
    }

    fn put(&mut self, row: u32, cell: T) -> Put {
        *self.pages.touch(row) = cell;
        Ok(())
    }
}
