//! A column that lies slice by slice, and is made while the city runs.
//!
//! A `hecs` component is a type, and so cannot be declared by a command. This is the same layout in
//! plain pages: the cells of one slice lie together, so a firing reads and copies only those.

use alloc::vec::Vec;
use core::ops::Range;

use burgh_frame::SLICES;

use super::pages::Pages;
use super::state::State;

/// Cells that were never written are `blank`, and take no room.
#[derive(Clone, Default)]
pub(crate) struct Sliced<T> {
    /// Empty until the first write.
    slices: Vec<Pages<T>>,
    blank: T,
}

impl<T: Copy + Default + PartialEq> Sliced<T> {
    /// The cells in a page.
    pub(crate) const PAGE: usize = Pages::<T>::PAGE;

    pub(crate) fn new(blank: T) -> Self {
        Self { slices: Vec::new(), blank }
    }

    /// All cells from this index on are blank.
    pub(crate) fn rows(&self) -> u32 {
        self.slices.iter().map(Pages::len).max().unwrap_or(0) * SLICES as u32
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> T {
        let pages = self.slices.get(index as usize % SLICES);
        pages.and_then(|pages| pages.get(index / SLICES as u32)).copied().unwrap_or(self.blank)
    }

    fn slice_mut(&mut self, slice: usize) -> &mut Pages<T> {
        self.slices.resize_with(SLICES, Pages::default);
        &mut self.slices[slice]
    }

    /// Writes a cell, unless it has that value already: that would copy or make a page for nothing.
    #[inline]
    pub(crate) fn set(&mut self, index: u32, cell: T) {
        if self.get(index) != cell {
            let blank = self.blank;
            let pages = self.slice_mut(index as usize % SLICES);
            *pages.touch_with(index / SLICES as u32, blank) = cell;
        }
    }

    /// The cells at some places of a slice, which lie in one page. The blank ones at the end may be left out.
    #[inline]
    pub(crate) fn run(&self, slice: usize, places: Range<usize>) -> &[T] {
        let page = self.slices.get(slice).map_or(&[][..], |it| it.page(places.start / Self::PAGE));
        let rest = page.get(places.start % Self::PAGE..).unwrap_or_default();
        &rest[..rest.len().min(places.len())]
    }

    /// Puts `cells` in the place of the page that begins at `first`, unless that would change nothing.
    /// Gives back a buffer that is free.
    pub(crate) fn put_page(&mut self, slice: usize, first: usize, cells: Vec<T>) -> Vec<T> {
        let old = self.run(slice, first..first + cells.len());
        let (stored, beyond) = cells.split_at(old.len());
        if stored == old && beyond.iter().all(|&cell| cell == self.blank) {
            return cells;
        }
        self.slice_mut(slice).replace_page(first / Self::PAGE, cells)
    }

    /// Gives each index whose cell may differ in `other`. It costs the pages written.
    pub(crate) fn unshared(&self, other: &Self, visit: &mut dyn FnMut(u32)) {
        let none = Pages::default();
        for slice in 0..SLICES {
            let [own, other] = [self, other].map(|it| it.slices.get(slice).unwrap_or(&none));
            let places = own.unshared(other).flatten();
            places.for_each(|place| visit(place * SLICES as u32 + slice as u32));
        }
    }
}

/// It knows no kind of thing, so its owner resets its cells.
impl<T: Clone> State for Sliced<T> {
    fn share(&mut self) {
        self.slices.iter_mut().for_each(Pages::share);
    }
}
