//! What a column can hold.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Write};
use core::num::NonZeroU32;

use serde::Serialize;
use serde::de::DeserializeOwned;
use smallvec::SmallVec;

use super::row::{Row, Subject};
use crate::api::event::Event;
use crate::api::id::*;
use crate::api::number::{Number, Tally, Wear, show};
use crate::api::words::*;

/// Anything in a column, saved or not.
pub(crate) trait Value: Clone + PartialEq {
    /// Gives the kind and index of each thing that it holds by [`Row`]. Those must exist.
    fn references(&self, _visit: &mut dyn FnMut(Kind, u32)) {}
}

/// A value that can be saved, hashed and compared.
pub(crate) trait Cell: Value + Debug + Serialize + DeserializeOwned {
    /// Whether the two are equal but for their caches.
    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }

    /// Notes where two cells that are not the same differ.
    fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
        comparison.note(self, other);
    }
}

/// Whether a cell is at its default, and so is left out of saves and hashes.
#[inline]
pub(crate) fn is_blank<T: Cell + Default>(cell: &T) -> bool {
    cell.same(&T::default())
}

type Note<'a> = &'a mut dyn FnMut(&str, &dyn Debug, &dyn Debug);

/// A walk through two cells, down to the fields that differ.
pub(crate) struct Comparison<'a> {
    path: String,
    note: Note<'a>,
}

impl<'a> Comparison<'a> {
    /// `note` gets the path of each such field, which begins with `path`, and its two values.
    pub(crate) fn new(path: String, note: Note<'a>) -> Self {
        Self { path, note }
    }

    /// Compares two parts, which add `step` to the path.
    pub(crate) fn part<T: Cell>(&mut self, step: fmt::Arguments<'_>, left: &T, right: &T) {
        if !left.same(right) {
            let length = self.path.len();
            _ = self.path.write_fmt(step);
            left.compare(right, self);
            self.path.truncate(length);
        }
    }

    pub(crate) fn note(&mut self, left: &dyn Debug, right: &dyn Debug) {
        (self.note)(self.path.trim_start_matches('.'), left, right);
    }

    fn lists<T: Cell>(&mut self, left: &[T], right: &[T]) {
        self.part(format_args!(".length"), &(left.len() as u64), &(right.len() as u64));
        for (place, (left, right)) in left.iter().zip(right).enumerate() {
            self.part(format_args!("[{place}]"), left, right);
        }
    }
}

/// Makes cells of types that hold no row and no cache, and are compared whole.
macro_rules! plain_cells {
    ($($type:ty),*) => {$(
        impl crate::store::Value for $type {}
        impl crate::store::Cell for $type {}
    )*};
}

pub(crate) use plain_cells;

impl Value for i128 {}

plain_cells!((), bool, u8, u16, u32, u64, i32, i64, f64, NonZeroU32, String, Tally);
plain_cells!(Status, Mode, HouseholdKind, Age, Sex, Event, Id);
// An id may be stale, so unlike a row it is no reference.
for_each_id!(plain_cells);

impl Value for Number {}
impl Value for Wear {}

impl Cell for Number {
    fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
        comparison.note(&show(*self), &show(*other));
    }
}

impl Cell for Wear {
    fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
        comparison.note(&show(*self), &show(*other));
    }
}

impl<K: Subject> Value for Row<K> {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        K::KIND.into_iter().for_each(|kind| visit(kind, self.index()));
    }
}

impl<K: Subject> Cell for Row<K> {}

impl<T: Value> Value for Option<T> {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        self.iter().for_each(|value| value.references(visit));
    }
}

impl<T: Cell> Cell for Option<T> {
    #[inline]
    fn same(&self, other: &Self) -> bool {
        same_lists(self.as_slice(), other.as_slice())
    }

    fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
        match (self, other) {
            (Some(left), Some(right)) => left.compare(right, comparison),
            _ => comparison.note(self, other),
        }
    }
}

#[inline]
fn same_lists<T: Cell>(left: &[T], right: &[T]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left.same(right))
}

macro_rules! lists {
    ($($type:ty),*) => {$(
        impl<T: Value> Value for $type {
            fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
                self.iter().for_each(|value| value.references(visit));
            }
        }

        impl<T: Cell> Cell for $type {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                same_lists(self, other)
            }

            fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
                comparison.lists(self, other);
            }
        }
    )*};
}

lists!(Vec<T>, SmallVec<[T; 1]>, SmallVec<[T; 4]>, SmallVec<[T; 8]>, [T; 2]);
