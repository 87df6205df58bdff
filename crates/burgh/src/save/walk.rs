//! The saved columns of a city, whatever their types.

use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::api::encoding::put;
use crate::api::id::{Kind, Part};
use crate::city::City;
use crate::store::*;

/// The bytes that are gathered before they are passed on. It is part of what every hash is.
pub(super) const PIECE: usize = 512;

/// What may take the bytes away whenever a piece is full.
pub(super) type PassOn<'a> = Option<&'a mut dyn FnMut(&mut Vec<u8>)>;

/// Appends the rows of one column after another.
pub(super) struct Writer<'a> {
    pub(super) bytes: &'a mut Vec<u8>,

    pub(super) pass_on: PassOn<'a>,
    pub(super) tag: u32,
    /// One more than the last row that was written.
    pub(super) done: u32,
}

impl Writer<'_> {
    /// Begins a row that is not blank, and gives the bytes to append its cell to.
    #[cfg_attr(not(any(target_family = "wasm", target_os = "none")), inline(always))]
    pub(super) fn row(&mut self, row: u32) -> &mut Vec<u8> {
        // A piece ends only between rows that are written. Which blank rows a column holds follows from its
        // history, and a hash must not.
        if self.bytes.len() >= PIECE
            && let Some(pass_on) = &mut self.pass_on
        {
            pass_on(self.bytes);
        }
        match core::mem::replace(&mut self.done, row + 1) {
            done @ 1.. if done == row => self.bytes.push(1),
            done => self.skip_to(row, done),
        }
        self.bytes
    }

    #[inline(never)]
    fn skip_to(&mut self, row: u32, done: u32) {
        if done == 0 {
            put(self.bytes, &self.tag);
        }
        put(self.bytes, &(row + 1 - done));
    }
}

/// What to do with each cell.
pub(super) enum Use<'a, 'b> {
    /// Unless it is at its default.
    Write(&'a mut Writer<'b>),
    /// Tell the one of its row and whether it is blank, and then the other of each thing that it refers to. A blank one may
    /// refer to the first of a kind.
    References(&'a mut dyn FnMut(u32, bool), &'a mut dyn FnMut(Kind, u32)),
}

/// A closure would do, but each of those brings two more functions that nothing calls, and a chip has no room for them.
pub(super) trait AnyCells {
    fn visit(&self, rows: Rows, how: Use<'_, '_>);
}

/// A column, with the way in which it is one.
pub(super) struct As<Which, C>(pub(super) C, pub(super) PhantomData<Which>);

impl<Which, C: Cells<Which>> AnyCells for As<Which, &C> {
    fn visit(&self, rows: Rows, mut how: Use<'_, '_>) {
        self.0.each(rows, |row, cell| match &mut how {
            Use::Write(_) if is_blank(cell) => {}
            Use::Write(writer) => put(writer.row(row), cell),
            Use::References(visit_row, visit) => {
                visit_row(row, is_blank(cell));
                cell.references(*visit);
            }
        });
    }
}

pub(super) struct AnyColumn<'a> {
    pub(super) head: Head,
    pub(super) kind: Option<Kind>,
    pub(super) rows: u32,
    pub(super) rows_per_share: u32,
    pub(super) cells: &'a dyn AnyCells,
}

pub(super) fn part_of(head: Head, kind: Option<Kind>) -> Part {
    head.part.or(kind.map(Kind::part)).unwrap_or(Part::City)
}

struct Walk<'a>(&'a mut dyn FnMut(&AnyColumn<'_>));

impl Visitor for Walk<'_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, [column, _]: [&C; 2]) {
        let cells = &As(column, PhantomData);
        let (rows, rows_per_share) = (column.rows(), C::ROWS_PER_SHARE);
        (self.0)(&AnyColumn { head, kind: column.kind(), rows, rows_per_share, cells });
    }
}

pub(super) fn each_column(city: &City, visit: &mut dyn FnMut(&AnyColumn<'_>)) {
    City::visit([city; 2], 0, &mut Walk(visit));
}

#[test]
fn no_two_columns_share_a_tag() {
    // The first 63 are kept for the ids of kinds.
    let mut tags: Vec<_> = (0..64).collect();
    each_column(&City::new(7), &mut |column| tags.push(column.head.tag));
    tags.sort_unstable();
    assert!(tags.len() > 90 && in_order(&tags).is_ok(), "{tags:?}");
}
