//! Columns as bytes: the body of a save, and what a hash reads.
//!
//! A column is its tag, then each row that is not at its default, then a 0. A row is how far it lies
//! after the one before, and its cell. A column with no such row is left out whole.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::walk::{AnyCells, AnyColumn, As, PIECE, PassOn, Use, Writer, each_column, part_of};
use crate::api::encoding::{Reader, put};
use crate::api::error::{Error, at_most, require};
use crate::api::features::Feature;
use crate::api::id::{Kind, Part};
use crate::api::limits;
use crate::api::load_error::LoadError;
use crate::city::City;
use crate::store::*;

/// The shares that `sync_hash` takes in turn. Their number is prime, so that a host which compares
/// only every so many rounds still comes to each of them.
const SHARES: u32 = 1021;

/// A column that belongs to no one kind has at most so many rows for each thing of the commonest, or those of a table.
const ROWS_PER_THING: u32 = 4;

/// The ids of each kind are a column, whose tag is the kind's number plus one.
fn ids_tag(kind: Kind) -> u32 {
    kind as u32 + 1
}

/// A slot as one number, which is never 0.
fn slot_number(Slot { generation, is_vacant }: Slot) -> u64 {
    (u64::from(generation) << 1 | u64::from(is_vacant)) + 1
}

impl AnyCells for Ids {
    fn visit(&self, rows: Rows, how: Use<'_, '_>) {
        let Use::Write(writer) = how else { return };
        for (row, slot) in rows.filter_map(|row| Some((row, self.slot(row)?))) {
            put(writer.row(row), &slot_number(slot));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Selection {
    Save,
    Hash(Part),
    /// What `sync_hash` reads on this round.
    Share(u64),
}

/// A buffer for one piece, with room for the row that fills it.
pub(super) fn piece() -> Vec<u8> {
    Vec::with_capacity(2 * PIECE)
}

/// Appends the chosen rows to `bytes`.
pub(super) fn write<'a>(
    city: &City,
    selection: Selection,
    bytes: &'a mut Vec<u8>,
    pass_on: PassOn<'a>,
) {
    let writer = &mut Writer { bytes, pass_on, tag: 0, done: 0 };
    for &kind in Kind::ALL {
        let ids = city.table(kind);
        if let Selection::Share(_) = selection {
            put(writer.bytes, &ids.rows());
        }
        let head =
            Head { tag: ids_tag(kind), name: "ids", part: None, is_hashed: true, of_game: None };

        write_column(
            &AnyColumn { head, kind: Some(kind), rows: ids.rows(), rows_per_share: 32, cells: ids },
            selection,
            writer,
        );
    }
    each_column(city, &mut |column| write_column(column, selection, writer));
}

fn write_column(column: &AnyColumn<'_>, selection: Selection, writer: &mut Writer<'_>) {
    let AnyColumn { head, kind, rows, rows_per_share: size, cells } = *column;
    let part = part_of(head, kind);
    (writer.tag, writer.done) = (head.tag, 0);
    match selection {
        Selection::Hash(_) | Selection::Share(_) if !head.is_hashed => {}
        Selection::Hash(wanted) if wanted != part => {}
        Selection::Share(round) if part != Part::City => {
            // Each column starts at another round, so that the small ones do not all fall on the first.
            let first = ((round % u64::from(SHARES)) as u32 + head.tag * 13) % SHARES;
            for start in (first * size..rows).step_by((SHARES * size) as usize) {
                cells.visit(start..rows.min(start + size), Use::Write(writer));
            }
        }
        _ => cells.visit(0..rows, Use::Write(writer)),
    }
    if writer.done > 0 {
        writer.bytes.push(0);
    }
}

/// Appends a slot to a table. It is the only way for a load to grow one, so memory follows the bytes read.
pub(super) fn push_slot(city: &mut City, kind: Kind, slot: Slot) -> Loaded {
    let Feature { name: system, is_built } = Feature::of(kind);
    if !is_built {
        return Err(LoadError::MissingSystem { system });
    }
    let (rows, (limit, what)) = (city.table(kind).rows(), kind.limit());
    let blame = |cause| LoadError::Impossible { section: kind.name(), row: limit, cause };
    at_most(what, rows as usize + 1, limit).map_err(blame).map(|()| city.push_slot(kind, slot))
}

/// Reads columns up to the tag 0.
pub(super) fn read(city: &mut City, reader: &mut Reader<'_>) -> Loaded {
    let mut seen = Vec::new();
    loop {
        reader.section = "columns";
        reader.tag = reader.take()?;
        let tag = reader.tag;
        if tag == 0 {
            return Ok(());
        } else if seen.contains(&tag) {
            return Err(reader.malformed());
        }
        seen.push(tag);
        if let Some(&kind) = Kind::ALL.iter().find(|&&kind| ids_tag(kind) == tag) {
            read_ids(city, kind, reader)?;
            continue;
        }
        let sizes = Kind::ALL.iter().map(|&kind| city.table(kind).rows()).collect();
        let mut filler = Filler { reader, sizes, loaded: Err(LoadError::UnknownAddition { tag }) };
        Saved::load(city, 0, &mut filler);
        filler.loaded?;
    }
}

fn read_ids(city: &mut City, kind: Kind, reader: &mut Reader<'_>) -> Loaded {
    reader.section = kind.name();

    each_row(reader, u32::MAX, &mut |row, reader| {
        let number = reader.take::<u64>()?.wrapping_sub(1);
        let generation = u32::try_from(number >> 1)
            .ok()
            .filter(|_| row == city.table(kind).rows())
            .ok_or_else(|| reader.malformed())?;
        push_slot(city, kind, Slot { generation, is_vacant: number & 1 == 1 })
    })
}

fn each_row(
    reader: &mut Reader<'_>,
    rows: u32,
    read_cell: &mut dyn FnMut(u32, &mut Reader<'_>) -> Loaded,
) -> Loaded {
    let mut done = 0_u32;
    while let step @ 1.. = reader.take::<u32>()? {
        done = done.saturating_add(step);
        let (section, row) = (reader.section, done - 1);
        require(row < rows, "it belongs to nothing").map_err(|cause| LoadError::Impossible {
            section,
            row,
            cause,
        })?;
        read_cell(row, reader)?;
    }
    Ok(())
}

/// Reads a cell and puts it in its row. It is all that is compiled for each column.
trait ReadCell {
    fn read(&mut self, row: u32, reader: &mut Reader<'_>) -> postcard::Result<Put>;
}

impl<Which, C: Cells<Which>> ReadCell for As<Which, &mut C> {
    fn read(&mut self, row: u32, reader: &mut Reader<'_>) -> postcard::Result<Put> {
        reader.decode().map(|cell| self.0.put(row, cell))
    }
}

/// Fills the column that has the reader's tag.
struct Filler<'a, 'b> {
    reader: &'a mut Reader<'b>,
    /// The rows of each kind's table.
    sizes: Vec<u32>,
    loaded: Loaded,
}

impl Filler<'_, '_> {
    fn fill(&mut self, name: &'static str, kind: Option<Kind>, cells: &mut dyn ReadCell) {
        let commonest = self.sizes.iter().copied().fold(1, u32::max);
        let rows = kind.map_or((ROWS_PER_THING * commonest).max(limits::COLUMN_LENGTH), |kind| {
            self.sizes[kind as usize]
        });
        let section = kind.map_or(name, Kind::name);
        self.reader.section = section;
        self.loaded = each_row(self.reader, rows, &mut |row, reader| {
            let put = cells.read(row, reader).map_err(|error| reader.explain(error))?;
            put.map_err(|it| LoadError::Impossible { section, row, cause: Error::from_reason(it) })
        });
    }
}

impl Loader for Filler<'_, '_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, column: &mut C) {
        if head.tag == self.reader.tag {
            column.make_room(column.kind().map_or(0, |kind| self.sizes[kind as usize]));
            self.fill(head.name, column.kind(), &mut As(column, PhantomData));
        }
    }

    fn missing(&mut self, tag: u32, system: &'static str) {
        if tag == self.reader.tag {
            self.loaded = Err(LoadError::MissingSystem { system });
        }
    }
}
