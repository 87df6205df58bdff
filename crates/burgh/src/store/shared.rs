use alloc::sync::Arc;
use core::ops::{Deref, DerefMut};

/// A value that a city either owns or shares with snapshots, and copies on its first write.
///
/// A plain `Arc` would do the same, but at the price of an atomic operation on every write. This
/// way a host that takes no snapshots pays one well-predicted branch.
#[derive(Clone)]
pub(crate) enum Shared<T> {
    Own(T),
    /// With the way to get it back, so that a program which takes no snapshots holds no code for copying.
    WithSnapshots(Arc<T>, fn(Arc<T>) -> T),
}

impl<T: Default> Default for Shared<T> {
    fn default() -> Self {
        Self::Own(T::default())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    fn deref(&self) -> &T {
        match self {
            Self::Own(value) => value,
            Self::WithSnapshots(value, _) => value,
        }
    }
}

impl<T: Clone + Default> Shared<T> {
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    pub(crate) fn to_mut(&mut self) -> &mut T {
        match self {
            Self::Own(value) => value,
            Self::WithSnapshots(..) => self.take_back(),
        }
    }

    #[cold]
    #[inline(never)]
    fn take_back(&mut self) -> &mut T {
        *self = match core::mem::take(self) {
            Self::WithSnapshots(value, get_back) => Self::Own(get_back(value)),
            own => own,
        };
        self.to_mut()
    }
}

impl<T: Clone + Default> Shared<T> {
    /// Hands the value over to be shared, so that a clone copies nothing.
    #[inline(never)]
    pub(crate) fn share(&mut self) {
        if let Self::Own(value) = self {
            *self = Self::WithSnapshots(Arc::new(core::mem::take(value)), Arc::unwrap_or_clone);
        }
    }
}

/// A buffer that means nothing between uses, kept so that a tick need not allocate. A clone is empty.
#[derive(Default)]
pub(crate) struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
