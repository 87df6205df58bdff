//! The fields in which two cities differ.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt::{self, Debug};

use super::walk::part_of;
use crate::api::id::{ColumnId, Id, Kind, Part};
use crate::city::City;
use crate::store::{Cell, Cells, Comparison, Head, Row, Saved, Visitor};

/// One field in which two cities differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The part of the state.
    pub part: Part,
    /// The thing, unless the field is the city's own.
    pub thing: Option<Id>,
    /// The field, such as `lanes[2].wear`. Other things appear in values by their index.
    pub field: String,
    /// Its value in the first city.
    pub left: String,
    /// Its value in the second.
    pub right: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.thing {
            Some(thing) => write!(f, "{thing}")?,
            None => write!(f, "{}", self.part)?,
        }
        write!(f, " {}: {} | {}", self.field, self.left, self.right)
    }
}

impl City {
    /// The first `most` fields in which this city and another differ. With none, their hashes are
    /// equal.
    pub fn diff(&self, other: &City, most: u32) -> Vec<Difference> {
        let mut differ = Differ { cities: [self, other], all: Vec::new(), most: most as usize };
        Kind::ALL.iter().for_each(|&kind| differ.ids(kind));
        Self::visit([self, other], 0, &mut differ);
        differ.all
    }
}

struct Differ<'a> {
    cities: [&'a City; 2],
    all: Vec<Difference>,
    most: usize,
}

impl Differ<'_> {
    fn note(&mut self, part: Part, thing: Option<Id>, field: &str, [left, right]: [&dyn Debug; 2]) {
        if self.all.len() < self.most {
            let (field, left, right) = (field.into(), format!("{left:?}"), format!("{right:?}"));
            self.all.push(Difference { part, thing, field, left, right });
        }
    }

    fn ids(&mut self, kind: Kind) {
        let tables = self.cities.map(|city| city.table(kind));
        for row in 0..tables[0].rows().max(tables[1].rows()) {
            let [left, right] = tables.map(|ids| ids.slot(row));
            if left == right {
                continue;
            }
            let thing = tables[0].at(row).or(tables[1].at(row)).or(Some(Id::new(kind, row, 1)));
            let [is_left, is_right] = tables.map(|ids| ids.is_present(row));
            let [left, right] = [left, right].map(|slot| slot.map_or(1, |slot| slot.generation));
            match is_left != is_right || left == right {
                true => self.note(kind.part(), thing, "exists", [&is_left, &is_right]),
                false => self.note(kind.part(), thing, "generation", [&left, &right]),
            }
        }
    }
}

/// Compares the two cells of a row. Without a comparison, it only tells whether they are the same.
type Compare<'a> = &'a dyn Fn(u32, Option<&mut Comparison<'_>>) -> bool;

impl Differ<'_> {
    fn rows(&mut self, head: Head, kind: Option<Kind>, rows: u32, compare: Compare<'_>) {
        let part = part_of(head, kind);
        for row in (0..rows).filter(|&row| !compare(row, None)) {
            if self.all.len() == self.most {
                return;
            }
            let thing = match kind.map(|kind| self.cities.map(|city| city.table(kind).at(row))) {
                Some([Some(thing), Some(_)]) => Some(thing),
                // That only one of them has it says all.
                Some(_) => continue,
                None => None,
            };
            let path = match (thing, head.of_game) {
                (_, Some(column)) => column_path(self.cities[0], column),
                (None, _) if rows > 1 => format!("{}[{row}]", head.name),
                _ => head.name.into(),
            };
            let mut note = |field: &str, left: &dyn Debug, right: &dyn Debug| {
                self.note(part, thing, field, [left, right])
            };
            compare(row, Some(&mut Comparison::new(path, &mut note)));
        }
    }
}

fn column_path(city: &City, column: Row<ColumnId>) -> String {
    let id = city.policies.catalog.columns.id(column);
    match city.policies.catalog.name(id) {
        "" => format!("{id}"),
        name => format!("columns.{name}"),
    }
}

impl Visitor for Differ<'_> {
    fn column<Which, C: Cells<Which>>(&mut self, head: Head, pair: [&C; 2]) {
        let rows = if head.is_hashed { pair[0].rows().max(pair[1].rows()) } else { 0 };
        let head = Head { name: if C::NAMES_ITS_FIELDS { "" } else { head.name }, ..head };
        self.rows(head, pair[0].kind(), rows, &|row, comparison| {
            let (blank, left, right) = (C::Cell::default(), pair[0].cell(row), pair[1].cell(row));
            let left = left.as_ref().map_or(&blank, Borrow::borrow);
            let right = right.as_ref().map_or(&blank, Borrow::borrow);
            comparison.into_iter().for_each(|comparison| left.compare(right, comparison));
            left.same(right)
        });
    }
}
