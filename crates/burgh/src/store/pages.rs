use alloc::vec::Vec;
use core::ops::Range;

use super::shared::Shared;

/// Some rows of a table, by number.
pub(crate) type Rows = Range<u32>;

/// The most bytes in a page. A microcontroller has no room for a large one that is half empty.
const PAGE_BYTES: usize = if cfg!(any(target_os = "none", test)) { 768 } else { 12_288 };

/// Rows in pages of 6 to 12 KB, and of at least `LEAST` rows: what every table is made of.
///
/// ```text
///   city      [ own | shared | shared | own ]     A snapshot marks every page as shared and copies
///                        |        |               the pointers. The next write to a page copies
///   snapshot  [  *  |    *   |    *   |  *  ]     that page alone.
/// ```
///
/// Growing adds a page and moves no row. A page holds only as many rows as have been touched, so a
/// small city stays small, and a table that few things use takes next to nothing.
pub(crate) struct Pages<T, const LEAST: usize = 1>(Vec<Shared<Vec<T>>>);

impl<T: Clone, const LEAST: usize> Clone for Pages<T, LEAST> {
    /// Out of line, since a city has a hundred of these.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T, const LEAST: usize> Default for Pages<T, LEAST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const LEAST: usize> Pages<T, LEAST> {
    /// The rows in a page: a power of two.
    pub(crate) const PAGE: usize = match PAGE_BYTES.checked_div(size_of::<T>()) {
        Some(rows) if rows / 2 >= LEAST => (rows / 2 + 1).next_power_of_two(),
        Some(_) => LEAST.next_power_of_two(),
        None => 1 << 24,
    };

    #[inline(never)]
    pub(crate) fn share(&mut self)
    where
        T: Clone,
    {
        self.0.iter_mut().filter(|page| !page.is_empty()).for_each(Shared::share);
    }

    /// One more than the highest row that has been touched.
    pub(crate) fn len(&self) -> u32 {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * Self::PAGE + last.len()) as u32
    }

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    pub(crate) fn get(&self, row: u32) -> Option<&T> {
        self.0.get(row as usize / Self::PAGE)?.get(row as usize % Self::PAGE)
    }

    /// Rows that have been touched, and lie in one page.
    #[inline]
    pub(crate) fn run(&self, rows: Rows) -> &[T] {
        let start = rows.start as usize;
        &self.page(start / Self::PAGE)[start % Self::PAGE..][..rows.len()]
    }

    /// Those that have been touched, of some rows in one page.
    #[inline]
    pub(crate) fn touched(&self, rows: Rows) -> &[T] {
        let start = rows.start as usize;
        let rest = self.page(start / Self::PAGE).get(start % Self::PAGE..).unwrap_or_default();
        &rest[..rest.len().min(rows.len())]
    }

    /// The rows of a page that have been touched.
    #[inline]
    pub(crate) fn page(&self, number: usize) -> &[T] {
        self.0.get(number).map_or(&[], |page| page)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        let pages = (0..).step_by(Self::PAGE).zip(&self.0);
        pages.flat_map(|(first, page)| (first..).zip(page.iter()))
    }

    /// The rows of each page that the two do not share: all that may differ.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rows> {
        (0..self.0.len().max(other.0.len())).filter_map(move |number| {
            let (own, other) = (self.page(number), other.page(number));
            let first = (number * Self::PAGE) as u32;
            (!core::ptr::eq(own, other)).then(|| first..first + own.len().max(other.len()) as u32)
        })
    }
}

/// What to reserve in a page of `length` rows before it gains `row`. A table's first page grows by halves, to spare a
/// microcontroller; the rest come whole.
#[inline(never)]
fn room_to_add(row: usize, full: usize, length: usize, capacity: usize) -> usize {
    let rows = row % full + 1;
    match (rows <= capacity, row < full) {
        (true, _) => 0,
        (false, true) => (rows + rows / 2).min(full) - length,
        (false, false) => full - length,
    }
}

impl<T: Clone + Default, const LEAST: usize> Pages<T, LEAST> {
    /// A row, which is made with its default if it has not been touched.
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    pub(crate) fn touch(&mut self, row: u32) -> &mut T {
        if self.get(row).is_none() {
            self.grow_to(row as usize);
        }
        &mut self.0[row as usize / Self::PAGE].to_mut()[row as usize % Self::PAGE]
    }

    /// The same, but the rows that it makes are `blank`.
    #[inline]
    pub(crate) fn touch_with(&mut self, row: u32, blank: T) -> &mut T {
        if self.get(row).is_none() {
            let known = self.page(row as usize / Self::PAGE).len();
            self.grow_to(row as usize);
            self.0[row as usize / Self::PAGE].to_mut()[known..].fill(blank);
        }
        self.touch(row)
    }

    /// Puts other rows in the place of a page's. Gives back the old ones, unless a snapshot shares them.
    pub(crate) fn replace_page(&mut self, number: usize, rows: Vec<T>) -> Vec<T> {
        self.0.resize_with(self.0.len().max(number + 1), Shared::default);
        match core::mem::replace(&mut self.0[number], Shared::Own(rows)) {
            Shared::Own(old) => old,
            Shared::WithSnapshots(..) => Vec::new(),
        }
    }

    #[inline(never)]
    fn grow_to(&mut self, row: usize) {
        while self.0.len() <= row / Self::PAGE {
            self.0.push(Shared::default());
        }
        let page = self.0[row / Self::PAGE].to_mut();
        page.reserve_exact(room_to_add(row, Self::PAGE, page.len(), page.capacity()));
        while page.len() <= row % Self::PAGE {
            page.push(T::default());
        }
    }

    /// The same as [`run`](Self::run), for writing.
    #[inline]
    pub(crate) fn run_mut(&mut self, rows: Rows) -> &mut [T] {
        let start = rows.start as usize;
        match self.0.get_mut(start / Self::PAGE) {
            Some(page) if !rows.is_empty() => {
                &mut page.to_mut()[start % Self::PAGE..][..rows.len()]
            }
            _ => &mut [],
        }
    }

    pub(crate) fn pages_mut(&mut self) -> impl Iterator<Item = (u32, &mut [T])> {
        (0..).step_by(Self::PAGE).zip(self.0.iter_mut().map(|page| &mut page.to_mut()[..]))
    }
}

#[test]
fn only_the_first_page_grows_by_steps_and_none_beyond_its_size() {
    let (mut pages, mut steps) = (Pages::<u64>::default(), Vec::new());
    for row in 0..130 {
        pages.touch(row);
        steps.push((row / 64, pages.0[row as usize / 64].capacity()));
    }
    steps.dedup();
    // Each time to one and a half times the rows that are needed.
    let first = [1, 3, 6, 10, 16, 25, 39, 60, 64].map(|room| (0, room));
    assert_eq!(steps, [&first[..], &[(1, 64), (2, 64)]].concat());
}
