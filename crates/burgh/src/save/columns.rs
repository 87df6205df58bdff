//! Columns as bytes: the body of a save, and what a hash reads.
//!
//! A column is its tag, then each row that is not at its default, then a 0. A row is how far it lies
//! after the one before, and its cell. A column with no such row is left out whole.

use alloc::vec::Vec;
use core::borrow::Borrow;

use crate::api::encoding::{Reader, put};
use crate::api::error::{at_most, require};
use crate::api::id::{Kind, Part};
use crate::api::load_error::LoadError;
use crate::city::City;
use crate::store::*;

/// The shares that `sync_hash` takes in turn. Their number is prime, so that a host which compares
/// only every so many rounds still comes to each of them.
const SHARES: u32 = 1021;
/// The bytes that are gathered before they are passed on. It is part of what every hash is.
const PIECE: usize = 1024;
/// A column that belongs to no one kind has at most so many rows for each thing of the commonest.
const ROWS_PER_THING: u32 = 4;

/// The ids of each kind are a column, whose tag is the kind's number plus one.
fn ids_tag(kind: Kind) -> u32 {
    kind as u32 + 1
}

/// A slot as one number, which is never 0.
fn slot_number(Slot { generation, is_vacant }: Slot) -> u64 {
    (u64::from(generation) << 1 | u64::from(is_vacant)) + 1
}

pub(super) fn part_of(head: Head, kind: Option<Kind>) -> Part {
    head.part.or(kind.map(Kind::part)).unwrap_or(Part::City)
}

#[derive(Clone, Copy)]
pub(super) enum Selection {
    Save,
    Hash(Part),
    /// What `sync_hash` reads on this round.
    Share(u64),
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
        let head = Head { tag: ids_tag(kind), name: "ids", part: None, is_hashed: true };
        let extent = Extent { kind: Some(kind), rows: ids.rows(), rows_per_share: 32 };
        writer.rows(head, extent, &|row, bytes| {
            ids.slot(row).inspect(|&it| put(bytes, &slot_number(it))).is_some()
        });
    }
    City::visit([city; 2], 0, &mut writer);
}

struct Writer<'a> {
    selection: Selection,
    bytes: &'a mut Vec<u8>,
    pass_on: &'a mut dyn FnMut(&mut Vec<u8>),
}

struct Extent {
    kind: Option<Kind>,
    rows: u32,
    rows_per_share: u32,
}

impl Writer<'_> {
    /// `write_cell` appends the cell of a row, and returns false if that is at its default.
    fn rows(&mut self, head: Head, extent: Extent, write_cell: &dyn Fn(u32, &mut Vec<u8>) -> bool) {
        let (Extent { rows, rows_per_share: size, .. }, part) =
            (&extent, part_of(head, extent.kind));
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
        for start in (first * size..*rows).step_by((step * size) as usize) {
            for row in start..(start + size).min(*rows) {
                let before = self.bytes.len();
                if done == 0 {
                    put(self.bytes, &head.tag);
                }
                put(self.bytes, &(row + 1 - done));
                match write_cell(row, self.bytes) {
                    true => done = row + 1,
                    false => self.bytes.truncate(before),
                }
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

impl Visitor for Writer<'_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, [column, _]: [&C; 2]) {
        let extent =
            Extent { kind: C::KIND, rows: column.rows(), rows_per_share: C::ROWS_PER_SHARE };
        self.rows(head, extent, &|row, bytes| {
            let cell = column.cell(row).filter(|cell| !is_blank(cell.borrow()));
            cell.inspect(|cell| put(bytes, cell.borrow())).is_some()
        });
    }
}

/// Appends a slot to a table. It is the only way for a load to grow one, so memory follows the bytes read.
pub(super) fn push_slot(city: &mut City, kind: Kind, slot: Slot) -> Loaded {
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
    fn most_rows(&self, kind: Option<Kind>) -> u32 {
        let commonest = self.sizes.iter().copied().fold(1, u32::max);
        kind.map_or(ROWS_PER_THING * commonest, |kind| self.sizes[kind as usize])
    }
}

impl Loader for Filler<'_, '_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, column: &mut C) {
        if head.tag == self.reader.tag {
            let (section, rows) = (C::KIND.map_or(head.name, Kind::name), self.most_rows(C::KIND));
            self.reader.section = section;
            self.loaded = each_row(self.reader, rows, &mut |row, reader| {
                column.put(row, reader.take()?).map_err(|cause| LoadError::Impossible {
                    section,
                    row,
                    cause,
                })
            });
        }
    }
}

#[test]
fn no_two_columns_share_a_tag() {
    struct Tags(Vec<u32>);

    impl Visitor for Tags {
        fn column<Which, C: Cells<Which>>(&mut self, head: Head, _: [&C; 2]) {
            self.0.push(head.tag);
        }
    }

    // The first 63 are kept for the ids of kinds.
    let mut tags = Tags((0..64).collect());
    City::visit([&City::new(7); 2], 0, &mut tags);
    tags.0.sort_unstable();
    assert!(tags.0.len() > 100 && in_order(&tags.0).is_ok(), "{:?}", tags.0);
}
