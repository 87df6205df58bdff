use super::pages::{Pages, Rows};

/// A set of row numbers that gives up its lowest first.
#[derive(Clone, Default)]
pub(crate) struct RowSet {
    /// One bit a row.
    words: Pages<u64>,
    /// No word before this one has a bit set.
    first_word: u32,
    len: u32,
}

/// The rows whose bits are set in the word with this number.
fn rows_in(number: u32, word: u64) -> impl Iterator<Item = u32> {
    let words = core::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
    words.take_while(|&word| word != 0).map(move |word| number * 64 + word.trailing_zeros())
}

impl RowSet {
    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    #[inline]
    fn word(&self, number: u32) -> u64 {
        self.words.get(number).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn contains(&self, row: u32) -> bool {
        self.len != 0 && self.word(row / 64) >> (row % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, row: u32) {
        self.first_word = if self.len == 0 { row / 64 } else { self.first_word.min(row / 64) };
        let (word, bit) = (self.words.touch(row / 64), 1 << (row % 64));
        self.len += u32::from(*word & bit == 0);
        *word |= bit;
    }

    pub(crate) fn remove(&mut self, row: u32) {
        if self.contains(row) {
            *self.words.touch(row / 64) &= !(1 << (row % 64));
            self.len -= 1;
        }
    }

    #[inline]
    pub(crate) fn pop_lowest(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        self.first_word = (self.first_word..self.words.len()).find(|&it| self.word(it) != 0)?;
        let word = self.words.touch(self.first_word);
        let row = self.first_word * 64 + word.trailing_zeros();
        *word &= *word - 1;
        Some(row)
    }

    /// In order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        self.words.iter().flat_map(|(number, &word)| rows_in(number, word))
    }

    /// Those of some rows that lie a multiple of 16 after the first.
    pub(super) fn every_sixteenth(&self, rows: Rows) -> impl Iterator<Item = u32> {
        let mask = 0x0001_0001_0001_0001 << (rows.start % 16);
        let words = rows.start / 64..if self.len == 0 { 0 } else { rows.end.div_ceil(64) };
        let found = words.flat_map(move |number| rows_in(number, self.word(number) & mask));
        found.filter(move |row| rows.contains(row))
    }

    /// The rows that only one of the two has.
    pub(super) fn differing<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u32> {
        let written = self.words.unshared(&other.words).flatten();
        written.flat_map(|number| rows_in(number, self.word(number) ^ other.word(number)))
    }

    pub(super) fn share(&mut self) {
        self.words.share();
    }

    #[cfg(test)]
    pub(super) fn shares_all_with(&self, other: &Self) -> bool {
        self.words.unshared(&other.words).next().is_none()
    }
}
