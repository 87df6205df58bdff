use alloc::sync::Arc;
use alloc::vec::Vec;

/// A list that only grows, and that clones share: each entry points at the one before it.
pub(crate) struct Log<T> {
    last: Option<Arc<Entry<T>>>,
}

struct Entry<T> {
    value: T,
    earlier: Log<T>,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { last: None }
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self { last: self.last.clone() }
    }
}

impl<T> Log<T> {
    pub(crate) fn push(&mut self, value: T) {
        self.last = Some(Arc::new(Entry { value, earlier: core::mem::take(self) }));
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.last.as_ref().map(|entry| &entry.value)
    }

    pub(crate) fn oldest_first(&self) -> impl Iterator<Item = &T> {
        let entries = core::iter::successors(self.last.as_ref(), |it| it.earlier.last.as_ref());
        entries.map(|entry| &entry.value).collect::<Vec<_>>().into_iter().rev()
    }
}

/// In a loop, since dropping each entry from within the next would overflow the stack.
impl<T> Drop for Log<T> {
    fn drop(&mut self) {
        while let Some(mut entry) = self.last.take().and_then(Arc::into_inner) {
            self.last = entry.earlier.last.take();
        }
    }
}
