//! Containers, which know no kind of thing. Their pages are shared with snapshots until they are
//! written. Start with `state.rs`, which says what follows from declaring a column.

mod agenda;
mod cell;
mod chunks;
mod column;
mod daily;
mod ids;
mod journal;
mod lines;
mod log;
mod members;
mod pages;
mod record;
mod row;
mod row_set;
mod shared;
mod short_list;
mod simd;
mod sliced;
mod sort;
mod sound;
mod state;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod unread;
mod warm;

pub(crate) use agenda::Agenda;
pub(crate) use cell::{Cell, Comparison, Value, is_blank, plain_cells};
pub(crate) use chunks::{Chunk, Chunks, Hot, Layout, chunked, slice_of};
pub(crate) use column::Column;
pub(crate) use daily::Daily;
pub(crate) use ids::{Ids, Slot};
pub(crate) use journal::Journal;
pub(crate) use lines::{Line, Lines};
pub(crate) use log::Log;
pub(crate) use members::Members;
pub(crate) use pages::{Pages, Rows};
pub(crate) use record::{Record, RecordVisitor, record};
pub(crate) use row::{Row, Subject};
pub(crate) use row_set::RowSet;
pub(crate) use shared::{Scratch, Shared};
pub(crate) use short_list::push_with_room;
pub(crate) use simd::widest;
pub(crate) use sliced::Sliced;
pub(crate) use sort::{sort, sorted_by_key};
pub(crate) use sound::{Checked, Loaded, Stale, agree, impossible, in_order};
pub(crate) use state::{Cells, Changes, Head, Loader, Put, Saved, State, Visitor, declared, state};
pub(crate) use table::Table;

pub(crate) use warm::{WARM_BATCH, warm};
