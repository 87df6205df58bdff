//! Any number of waiting lines, each in the order of a key. Unlike a heap, a line can be read from its front, and tells
//! how many stand before a place without visiting them.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::row::Row;
use super::shared::{Scratch, Shared};
use super::state::State;

/// The most entries that lie together. Entering one moves up to so many, and the first write after a clone copies them.
const RUN: usize = if cfg!(any(target_os = "none", test)) { 8 } else { 128 };

/// A key, and the thing that has it. Ties go by the thing.
pub(crate) type Entry<K> = (i64, Row<K>);
type Run<K> = Arc<Vec<Entry<K>>>;

/// Neither it nor any of its runs is empty.
#[derive(Clone, Default)]
pub(crate) struct Line<K> {
    /// Each with its first entry, so that a search reads only one of them.
    runs: Vec<(Entry<K>, Run<K>)>,
    /// Once more, since all lines' firsts are compared often.
    first: Entry<K>,
    len: u32,
}

impl<K> Line<K> {
    #[inline]
    pub(crate) fn first(&self) -> Entry<K> {
        self.first
    }

    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Entry<K>> {
        self.runs.iter().flat_map(|run| run.1.iter().copied())
    }

    /// The run in which an entry belongs, and its place there.
    fn locate(&self, entry: Entry<K>) -> (usize, usize) {
        let run = self.runs[1..].partition_point(|run| run.0 <= entry);
        (run, self.runs[run].1.partition_point(|&it| it < entry))
    }

    pub(crate) fn count_before(&self, entry: Entry<K>) -> u32 {
        let (run, place) = self.locate(entry);
        (self.runs[..run].iter().map(|run| run.1.len()).sum::<usize>() + place) as u32
    }
}

#[derive(Clone, Default)]
pub(crate) struct Lines<L, K> {
    /// In the order of their labels.
    lines: Shared<Vec<(L, Line<K>)>>,
    /// What has been emptied is kept, so that a tick need not allocate.
    spare_lines: Scratch<Vec<Line<K>>>,
    spare_runs: Scratch<Vec<Run<K>>>,
}

impl<L: Clone, K: Clone> State for Lines<L, K> {
    fn share(&mut self) {
        self.lines.share();
    }
}

impl<L: Copy + Ord, K: Clone + Default> Lines<L, K> {
    #[inline]
    pub(crate) fn all(&self) -> &[(L, Line<K>)] {
        &self.lines
    }

    fn find(&self, label: L) -> Result<usize, usize> {
        self.lines.binary_search_by_key(&label, |it| it.0)
    }

    /// For an entry that is not there.
    pub(crate) fn insert(&mut self, label: L, entry: Entry<K>) {
        let (found, lines) = (self.find(label), self.lines.to_mut());
        let mut new_run = |entries: &[Entry<K>]| {
            let mut run = self.spare_runs.pop().unwrap_or_default();
            Arc::make_mut(&mut run).clear();
            Arc::make_mut(&mut run).extend_from_slice(entries);
            (entries[0], run)
        };
        let line = match found {
            Ok(at) => &mut lines[at].1,
            Err(at) => {
                let mut runs = self.spare_lines.pop().unwrap_or_default().runs;
                runs.push(new_run(&[entry]));
                return lines.insert(at, (label, Line { runs, first: entry, len: 1 }));
            }
        };
        let (number, place) = line.locate(entry);
        let (first, run) = &mut line.runs[number];
        let run = Arc::make_mut(run);
        run.insert(place, entry);
        *first = run[0];
        if run.len() == RUN {
            let second = new_run(run.drain(RUN / 2..).as_slice());
            line.runs.insert(number + 1, second);
        }
        (line.first, line.len) = (line.first.min(entry), line.len + 1);
    }

    /// For one that is.
    pub(crate) fn remove(&mut self, label: L, entry: Entry<K>) {
        let Ok(at) = self.find(label) else { return };
        let lines = self.lines.to_mut();
        let line = &mut lines[at].1;
        let (number, place) = line.locate(entry);
        let (first, run) = &mut line.runs[number];
        Arc::make_mut(run).remove(place);
        *first = run.first().copied().unwrap_or(entry);
        line.len -= 1;
        // Thin runs join the one before, or counting would visit as many runs as entries.
        let left = line.runs[number].1.len();
        let before = number
            .checked_sub(1)
            .filter(|&it| left < RUN / 4 && line.runs[it].1.len() + left < RUN / 2);
        if before.is_some() || line.runs[number].1.is_empty() {
            let (_, run) = line.runs.remove(number);
            before
                .into_iter()
                .for_each(|it| Arc::make_mut(&mut line.runs[it].1).extend_from_slice(&run));
            self.spare_runs.push(run);
        }
        match line.runs.first() {
            Some(run) => line.first = run.0,
            None => self.spare_lines.push(lines.remove(at).1),
        }
    }
}
