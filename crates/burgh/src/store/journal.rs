use super::state::state;
use super::unread::Unread;
use crate::api::event::{Event, EventKind};
use crate::api::id::Id;

state! {
    /// The time, and the events that the host has asked for and not read yet. Nothing in the city
    /// depends on those.
    #[derive(Clone, Default)]
    pub(crate) struct Journal {
        /// The tick that is running, or that runs next.
        saved 110 tick: u64,
        /// One bit an `EventKind`.
        history 111 wanted: u64,
        history 112 events: Unread,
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
            self.events.push(event);
        }
    }

    pub(crate) fn removed(&mut self, thing: impl Into<Id>) {
        self.post(|tick| Event::Removed { tick, thing: thing.into() });
    }
}
