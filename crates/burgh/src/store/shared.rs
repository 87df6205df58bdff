use alloc::sync::Arc;
use core::ops::{Deref, DerefMut};

/// A value that a city either owns or shares with snapshots, and copies on its first write.
///
/// A plain `Arc` would do the same, but at the price of an atomic operation on every write. This
/// way a host that takes no snapshots pays one well-predicted branch.
#[derive(Clone)]
pub(crate) enum Shared<T> {
    Own(T),
    WithSnapshots(Arc<T>),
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
            Self::WithSnapshots(value) => value,
        }
    }
}

impl<T: Clone + Default> Shared<T> {
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    pub(crate) fn to_mut(&mut self) -> &mut T {
        match self {
            Self::Own(value) => value,
            Self::WithSnapshots(_) => self.take_back(),
        }
    }

    #[cold]
    #[inline(never)]
    fn take_back(&mut self) -> &mut T {
        *self = match core::mem::take(self) {
            Self::WithSnapshots(value) => Self::Own(Arc::unwrap_or_clone(value)),
            own => own,
        };
        self.to_mut()
    }
}

/// State that can be made cheap to clone.
pub(crate) trait Share {
    /// Hands all that it owns over to be shared. No row is copied.
    fn share(&mut self);
}

impl<T: Default> Share for Shared<T> {
    fn share(&mut self) {
        if let Self::Own(value) = self {
            *self = Self::WithSnapshots(Arc::new(core::mem::take(value)));
        }
    }
}

/// Implements [`Share`] through the fields that are listed. Any other is copied by each snapshot.
macro_rules! shares {
    ($type:ty: $($field:ident),*) => {
        impl crate::store::Share for $type {
            fn share(&mut self) {
                $(self.$field.share();)*
            }
        }
    };
}

pub(crate) use shares;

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
