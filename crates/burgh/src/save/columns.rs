//! Columns as bytes: the body of a save, and what a hash reads.
//!
//! A column is its tag, then each row that is not at its default, then a 0. A row is how far it lies
//! after the one before, and its cell. A column with no such row is left out whole.

use super::walk::{AnyColumn, Use, each_column, part_of};
use crate::api::encoding::{Reader, put};
use crate::api::error::{Error, at_most, require};
use crate::api::features::Feature;
use crate::api::id::{Kind, Part};
use crate::api::limits;
use crate::api::load_error::LoadError;
use crate::city::City;
use crate::store::*;
use alloc::vec::Vec;

/// The shares that `sync_hash` takes in turn. Their number is prime, so that a host which compares
/// only every so many rounds still comes to each of them.
const SHARES: u32 = 1021;
/// The bytes that are gathered before they are passed on. It is part of what every hash is.
const PIECE: usize = 512;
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

/// Appends the chosen rows to `bytes`. `pass_on` may take those away whenever a piece is full.
pub(super) fn write(
    city: &City,
    selection: Selection,
    bytes: &mut Vec<u8>,
    pass_on: &mut dyn FnMut(&mut Vec<u8>),
) {
    let mut writer = Writer { selection, bytes, pass_on };
    for &kind in Kind::ALL {
        let ids = city.table(kind);
        if let Selection::Share(_) = selection {
            put(writer.bytes, &ids.rows());
        }
        let head =
            Head { tag: ids_tag(kind), name: "ids", part: None, is_hashed: true, of_game: None };
        let cell = &|row, how: Use<'_>| {
            if let (Some(slot), Use::Write(bytes)) = (ids.slot(row), how) {
                put(bytes, &slot_number(slot));
            }
            true
        };
        writer.column(&AnyColumn {
            head,
            kind: Some(kind),
            rows: ids.rows(),
            rows_per_share: 32,
            cell,
        });
    }
    each_column(city, &mut |column| writer.column(column));
}

struct Writer<'a> {
    selection: Selection,
    bytes: &'a mut Vec<u8>,
    pass_on: &'a mut dyn FnMut(&mut Vec<u8>),
}

impl Writer<'_> {
    fn column(&mut self, column: &AnyColumn<'_>) {
        let AnyColumn { head, kind, rows, rows_per_share: size, cell } = *column;
        let part = part_of(head, kind);
        // Blocks of `size` rows, from the block `first` on and `step` blocks apart.
        let (first, step) = match self.selection {
            Selection::Save => (0, 1),
            _ if !head.is_hashed => return,
            Selection::Hash(wanted) if wanted != part => return,
            // Each column starts at another round, so that the small ones do not all fall on the first.
            Selection::Share(round) if part != Part::City => {
                (((round % u64::from(SHARES)) as u32 + head.tag * 13) % SHARES, SHARES)
            }
            Selection::Hash(_) | Selection::Share(_) => (0, 1),
        };
        // One more than the last row that was written.
        let mut done = 0;
        for start in (first * size..rows).step_by((step * size) as usize) {
            for row in start..(start + size).min(rows) {
                let before = self.bytes.len();
                if done == 0 {
                    put(self.bytes, &head.tag);
                }
                put(self.bytes, &(row + 1 - done));
                if !cell(row, Use::Write(self.bytes)) {
                    self.bytes.truncate(before);
                    continue;
                }
                done = row + 1;
                // A piece ends only after a row that was written. Which blank rows a column holds follows from
                // its history, and a hash must not.
                if self.bytes.len() >= PIECE {
                    (self.pass_on)(self.bytes);
                }
            }
        }
        if done > 0 {
            self.bytes.push(0);
        }
    }
}

/// Appends a slot to a table. It is the only way for a load to grow one, so memory follows the bytes read.
pub(super) fn push_slot(city: &mut City, kind: Kind, slot: Slot) -> Loaded {
    let Feature { name: system, is_built } = Feature::of(kind);
    if !is_built {
        return Err(LoadError::MissingSystem { system });
    }
    let (row, (limit, what)) = (city.table(kind).rows(), kind.limit());
    let blame = |cause| LoadError::Impossible { section: kind.name(), row, cause };
    at_most(what, row as usize + 1, limit).map_err(blame).map(|()| city.push_slot(kind, slot))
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
        let generation = u32::try_from(number >> 1).ok().filter(|_| row == city.table(kind).rows());
        let generation = generation.ok_or(reader.malformed())?;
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

/// Fills the column that has the reader's tag.
struct Filler<'a, 'b> {
    reader: &'a mut Reader<'b>,
    /// The rows of each kind's table.
    sizes: Vec<u32>,
    loaded: Loaded,
}

impl Filler<'_, '_> {
    /// `read_cell` reads a cell and puts it in its row. It is all that is compiled for each column.
    fn fill(
        &mut self,
        name: &'static str,
        kind: Option<Kind>,
        read_cell: &mut dyn FnMut(u32, &mut Reader<'_>) -> postcard::Result<Put>,
    ) {
        let commonest = self.sizes.iter().copied().fold(1, u32::max);
        let rows = kind.map_or((ROWS_PER_THING * commonest).max(limits::COLUMN_LENGTH), |kind| {
            self.sizes[kind as usize]
        });
        let section = kind.map_or(name, Kind::name);
        self.reader.section = section;
        self.loaded = each_row(self.reader, rows, &mut |row, reader| {
            let put = read_cell(row, reader).map_err(|error| reader.explain(error))?;
            put.map_err(|it| LoadError::Impossible { section, row, cause: Error::from_reason(it) })
        });
    }
}

impl Loader for Filler<'_, '_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, column: &mut C) {
        if head.tag == self.reader.tag {
            self.fill(head.name, column.kind(), &mut |row, reader| {
                reader.decode().map(|cell| column.put(row, cell))
            });
        }
    }

    fn missing(&mut self, tag: u32, system: &'static str) {
        if tag == self.reader.tag {
            self.loaded = Err(LoadError::MissingSystem { system });
        }
    }
}
