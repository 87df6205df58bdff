//! Containers, which know no kind of thing. Their pages are shared with snapshots until they are
//! written, and none lets the order of its rows be seen from outside.
//!
//! Reaching a row is always inlined, except in WebAssembly, where thousands of copies would have to
//! be fetched.

mod agenda;
mod columns;
mod compare;
mod daily;
mod journal;
mod log;
mod members;
mod order;
mod pages;
mod row;
mod row_set;
mod saved;
mod section;
mod shared;
mod short_list;
mod side;
mod simd;
mod slots;
mod sound;
mod warm;

pub(crate) use agenda::{Agenda, Agendas};
pub(crate) use columns::Columns;
pub(crate) use compare::Value;
pub(crate) use daily::Daily;
pub(crate) use journal::Journal;
pub(crate) use log::Log;
pub(crate) use members::Members;
pub(crate) use order::{ById, sorted};
pub(crate) use pages::{Pages, Rows};
pub(crate) use row::Row;
pub(crate) use row_set::RowSet;
pub(crate) use saved::{Describe, Plain, Real, Saved, describe_record, fields};
pub(crate) use section::{AnySection, Head, Owns, Section, SlotRecord};
pub(crate) use shared::{Scratch, Share, Shared, shares};
pub(crate) use short_list::push_with_room;
pub(crate) use side::Side;
pub(crate) use simd::widest;
pub(crate) use slots::{AnySlots, Slots};
pub(crate) use sound::{Checked, Loaded, Stale, agree, impossible, in_order};
pub(crate) use warm::{WARM_BATCH, warm};
