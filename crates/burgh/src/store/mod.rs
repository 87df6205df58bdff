//! Containers. None lets the order of its rows be seen from outside.

mod agenda;
mod columns;
mod inbox;
mod lanes;
mod slots;

pub(crate) use agenda::{Agenda, Agendas};
pub(crate) use columns::Columns;
pub(crate) use inbox::Inbox;
pub(crate) use lanes::{Lane, Lanes};
pub(crate) use slots::{Key, Link, Slots};

/// Makes room for `more` rows, growing by a sixteenth: a large city should not hold twice its size.
pub(crate) fn make_room<T>(rows: &mut alloc::vec::Vec<T>, more: usize) {
    if rows.capacity() - rows.len() < more {
        rows.reserve_exact(more.max(rows.len() / 16).max(4));
    }
}
