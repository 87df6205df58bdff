//! The saved columns of a city, whatever their types.

use alloc::vec::Vec;
use core::borrow::Borrow;

use crate::api::encoding::put;
use crate::api::id::{Kind, Part};
use crate::city::City;
use crate::store::*;

/// What to do with a cell.
pub(super) enum Use<'a> {
    /// Append it, unless it is at its default.
    Write(&'a mut Vec<u8>),
    References(&'a mut dyn FnMut(Kind, u32)),
}

pub(super) struct AnyColumn<'a> {
    pub(super) head: Head,
    pub(super) kind: Option<Kind>,
    pub(super) rows: u32,
    pub(super) rows_per_share: u32,
    /// Uses the cell of a row, and tells whether it is other than the default.
    pub(super) cell: &'a dyn Fn(u32, Use<'_>) -> bool,
}

pub(super) fn part_of(head: Head, kind: Option<Kind>) -> Part {
    head.part.or(kind.map(Kind::part)).unwrap_or(Part::City)
}

struct Walk<'a>(&'a mut dyn FnMut(&AnyColumn<'_>));

impl Visitor for Walk<'_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, [column, _]: [&C; 2]) {
        let cell = &|row, how: Use<'_>| {
            let Some(cell) = column.cell(row) else { return false };
            let is_used = !is_blank(cell.borrow());
            match how {
                Use::Write(bytes) if is_used => put(bytes, cell.borrow()),
                Use::Write(_) => {}
                Use::References(visit) => cell.borrow().references(visit),
            }
            is_used
        };
        let (rows, rows_per_share) = (column.rows(), C::ROWS_PER_SHARE);
        (self.0)(&AnyColumn { head, kind: column.kind(), rows, rows_per_share, cell });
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
