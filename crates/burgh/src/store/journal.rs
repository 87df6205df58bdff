use alloc::vec::Vec;

use super::shared::{Share, Shared};
use crate::api::event::{Event, EventKind};
use crate::api::id::Id;

/// The time, and the events that the host has asked for and not read yet. Nothing in the city
/// depends on those.
#[derive(Clone, Default)]
pub(crate) struct Journal {
    /// The tick that is running, or that runs next.
    pub(crate) tick: u64,
    /// One bit an `EventKind`.
    pub(crate) wanted: u64,
    pub(crate) events: Shared<Vec<Event>>,
}

impl Share for Journal {
    fn share(&mut self) {
        self.events.share();
    }
}

impl Journal {
    #[inline]
    pub(crate) fn wants(&self, kind: EventKind) -> bool {
        self.wanted & (1 << kind as u32) != 0
    }

    #[inline]
    pub(crate) fn post(&mut self, event: impl FnOnce(u64) -> Event) {
        let event = event(self.tick);
        if self.wants(event.kind()) {
            self.events.to_mut().push(event);
        }
    }

    pub(crate) fn removed(&mut self, thing: impl Into<Id>) {
        self.post(|tick| Event::Removed { tick, thing: thing.into() });
    }
}
