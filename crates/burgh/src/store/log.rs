use alloc::sync::Arc;
use alloc::vec::Vec;

/// A list that only grows, and that clones share: each entry points at the one before it.
pub(crate) struct Log<T>(Option<Arc<(T, Log<T>)>>);

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Log<T> {
    pub(crate) fn push(&mut self, entry: T) {
        *self = Self(Some(Arc::new((entry, core::mem::take(self)))));
    }

    pub(crate) fn last(&self) -> Option<&T> {
        self.0.as_ref().map(|link| &link.0)
    }

    pub(crate) fn oldest_first(&self) -> impl Iterator<Item = &T> {
        let links = core::iter::successors(self.0.as_ref(), |link| link.1.0.as_ref());
        links.map(|link| &link.0).collect::<Vec<_>>().into_iter().rev()
    }
}

/// In a loop, since dropping each entry from within the next would overflow the stack.
impl<T> Drop for Log<T> {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}
