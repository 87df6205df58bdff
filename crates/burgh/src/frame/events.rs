//! Subscribing to events, and taking them.

use alloc::vec::Vec;

use crate::api::event::{Event, EventKind};
use crate::city::City;

fn bits(kinds: &[EventKind]) -> u64 {
    kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u32)
}

/// # Events
impl City {
    /// Chooses the kinds of event to keep from now on; at first, none are. Those kept wait until
    /// they are read, however many ticks pass.
    ///
    /// This is no command: it changes neither the simulation nor the hash. A save keeps it.
    pub fn subscribe(&mut self, kinds: &[EventKind]) {
        self.journal.wanted = bits(kinds);
    }

    /// Keeps these kinds of event as well as those that are kept already.
    pub fn subscribe_also(&mut self, kinds: &[EventKind]) {
        self.journal.wanted |= bits(kinds);
    }

    /// Keeps no more of these kinds of event. Those that are waiting can still be read.
    pub fn unsubscribe(&mut self, kinds: &[EventKind]) {
        self.journal.wanted &= !bits(kinds);
    }

    /// Takes the events that have not been read, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.drain_events().collect()
    }

    /// The same as [`take_events`](Self::take_events), without allocating. All are taken, even if
    /// the iterator is dropped early.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> {
        self.journal.events.drain()
    }
}
