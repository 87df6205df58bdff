use super::pages::Pages;
use super::shared::Share;

/// A set of row numbers that gives up its lowest first.
#[derive(Clone, Default)]
pub(crate) struct RowSet {
    /// One bit a row.
    words: Pages<u64>,
    /// No word before this one has a bit set.
    first_word: u32,
    len: u32,
}

impl Share for RowSet {
    fn share(&mut self) {
        self.words.share();
    }
}

impl RowSet {
    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    pub(crate) fn contains(&self, row: u32) -> bool {
        self.words.get(row / 64).is_some_and(|word| word >> (row % 64) & 1 == 1)
    }

    /// For a row that is not in it.
    #[inline]
    pub(crate) fn insert(&mut self, row: u32) {
        *self.words.touch(row / 64) |= 1 << (row % 64);
        self.first_word = if self.len == 0 { row / 64 } else { self.first_word.min(row / 64) };
        self.len += 1;
    }

    /// For a row that is in it.
    pub(crate) fn remove(&mut self, row: u32) {
        *self.words.touch(row / 64) &= !(1 << (row % 64));
        self.len -= 1;
    }

    #[inline]
    pub(crate) fn pop_lowest(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        while self.words.get(self.first_word).is_none_or(|&word| word == 0) {
            self.first_word += 1;
        }
        let word = self.words.touch(self.first_word);
        let row = self.first_word * 64 + word.trailing_zeros();
        *word &= *word - 1;
        Some(row)
    }
}
