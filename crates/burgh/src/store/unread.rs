use alloc::vec::{Drain, Vec};
use core::borrow::Borrow;

use super::log::Log;
use super::state::{Cells, Put, State};
use crate::api::event::Event;
use crate::api::id::Kind;

/// The events that the host has not read. Those from before a snapshot are shared with it, and never written again.
#[derive(Clone, Default)]
pub(crate) struct Unread {
    shared: Log<Vec<Event>>,
    latest: Vec<Event>,
}

impl Unread {
    #[inline]
    pub(crate) fn push(&mut self, event: Event) {
        self.latest.push(event);
    }

    fn all(&self) -> Vec<Event> {
        let mut all = Vec::new();
        for part in self.shared.oldest_first() {
            all.extend_from_slice(part);
        }
        all.extend_from_slice(&self.latest);
        all
    }

    #[inline]
    pub(crate) fn drain(&mut self) -> Drain<'_, Event> {
        if self.shared.last().is_some() {
            *self = self.all().into();
        }
        self.latest.drain(..)
    }
}

impl From<Vec<Event>> for Unread {
    fn from(latest: Vec<Event>) -> Self {
        Self { shared: Log::default(), latest }
    }
}

impl State for Unread {
    fn share(&mut self) {
        if !self.latest.is_empty() {
            self.shared.push(core::mem::take(&mut self.latest));
        }
    }
}

impl Cells for Unread {
    type Cell = Vec<Event>;
    const KIND: Option<Kind> = None;

    fn rows(&self) -> u32 {
        1
    }

    fn cell(&self, _: u32) -> Option<impl Borrow<Vec<Event>>> {
        Some(self.all())
    }

    fn put(&mut self, row: u32, events: Vec<Event>) -> Put {
        (row == 0).then(|| *self = events.into()).ok_or("there is only one")
    }
}

#[test]
fn an_event_after_a_snapshot_copies_none_of_those_before_it() {
    let event = |tick| Event::ModifiersChanged { tick };
    let mut unread = Unread::from(Vec::from([event(1), event(2)]));
    unread.share();
    let snapshot = unread.clone();
    unread.push(event(3));
    assert!(core::ptr::eq(unread.shared.last().unwrap(), snapshot.shared.last().unwrap()));
    assert_eq!((unread.latest.len(), snapshot.all()), (1, Vec::from([event(1), event(2)])));
    assert!(unread.drain().eq([1, 2, 3].map(event)) && unread.all().is_empty());
}
