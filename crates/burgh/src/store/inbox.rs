use alloc::vec::Vec;

use crate::{Event, EventKind};

/// The events that the host has asked for and not read yet. Nothing in the city depends on it.
#[derive(Clone, Default)]
pub(crate) struct Inbox {
    /// One bit an `EventKind`.
    pub(crate) wanted: u32,
    pub(crate) events: Vec<Event>,
}

impl Inbox {
    #[inline]
    pub(crate) fn wants(&self, kind: EventKind) -> bool {
        self.wanted & (1 << kind as u32) != 0
    }

    #[inline]
    pub(crate) fn post(&mut self, event: Event) {
        if self.wants(event.kind()) {
            self.events.push(event);
        }
    }
}
