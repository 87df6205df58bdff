//! The game's columns as saves, hashes and diffs see them: as more columns, like those declared in code.
//!
//! The declarations come first, under the base tag. The cells of the column with index `i` follow under
//! the tag `base + 1 + i`.

use core::borrow::Borrow;
use core::fmt;

use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::declaration::{Declaration, target_of};
use super::values::Values;
use crate::api::error::require;
use crate::api::features;
use crate::api::id::{ColumnId, Kind, Part};
use crate::store::*;

/// A cell as its distance from the column's default, so that the default is blank, and is left out.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Offset {
    offset: i64,
    #[serde(skip)]
    declaration: Declaration,
}

impl PartialEq for Offset {
    fn eq(&self, other: &Self) -> bool {
        self.offset == other.offset
    }
}

impl fmt::Debug for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.offset.wrapping_add(self.declaration.default);
        match self.declaration.refers_to {
            Some(_) => target_of(bits).fmt(f),
            None if self.declaration.column_type == Default::default() => bits.fmt(f),
            None => self.declaration.number(bits).fmt(f),
        }
    }
}

impl Value for Offset {
    fn references(&self, visit: &mut dyn FnMut(Kind, u32)) {
        if let Some((kind, index)) = self.declaration.refers_to.zip(target_of(self.offset)) {
            visit(kind, index);
        }
    }
}

impl Cell for Offset {}

impl Cells for Values {
    type Cell = Offset;
    const KIND: Option<Kind> = None;

    fn kind(&self) -> Option<Kind> {
        self.declaration.on
    }

    fn rows(&self) -> u32 {
        if self.declaration.on.is_some() { self.cells.rows() } else { self.declaration.length() }
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Offset>> {
        let declaration = self.declaration;
        Some(Offset { offset: self.cells.get(row).wrapping_sub(declaration.default), declaration })
    }

    fn put(&mut self, row: u32, Offset { offset, .. }: Offset) -> Put {
        if self.declaration.on.is_none() && row >= self.declaration.length() {
            return Err("it belongs to nothing");
        } else if self.declaration.refers_to.is_some() && u32::try_from(offset).is_err() {
            return Err("it refers to something that is not there");
        }
        self.cells.set(row, offset.wrapping_add(self.declaration.default));
        Ok(())
    }
}

impl Cells for Columns {
    type Cell = Option<Declaration>;
    const KIND: Option<Kind> = Some(Kind::Column);
    const NAMES_ITS_FIELDS: bool = true;

    fn rows(&self) -> u32 {
        self.all.len() as u32
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<Self::Cell>> {
        self.all.get(row as usize).map(|it| it.as_ref().map(|it| it.declaration))
    }

    fn put(&mut self, row: u32, cell: Self::Cell) -> Put {
        let declaration =
            cell.filter(|it| it.validate().is_ok()).ok_or("it cannot be declared so")?;
        Columns::put(self, Row::new(row), Values::new(declaration));
        Ok(())
    }
}

fn head_of_declarations(base: u32) -> Head {
    Head { tag: base, name: "columns", part: None, is_hashed: true, of_game: None }
}

/// The city's own cells are few and matter most, so every round of `sync_hash` takes them in.
fn head_of(base: u32, row: Row<ColumnId>, values: &Values) -> Head {
    let part = Some(if values.declaration.on.is_some() { Part::Columns } else { Part::City });
    Head { tag: base + 1 + row.index(), part, of_game: Some(row), ..head_of_declarations(base) }
}

impl Saved for Columns {
    fn visit([left, right]: [&Self; 2], base: u32, visitor: &mut impl Visitor) {
        if !features::COLUMNS.is_built {
            return;
        }
        visitor.column::<(), _>(head_of_declarations(base), [left, right]);
        for (row, left) in left.iter() {
            // Where the two declare a column differently, that says all.
            let right = right.all.get(row.place()).and_then(Option::as_ref);
            if let Some(right) = right.filter(|it| it.declaration == left.declaration) {
                visitor.column::<(), _>(head_of(base, row, left), [left, right]);
            }
        }
    }

    fn load(&mut self, base: u32, loader: &mut impl Loader) {
        if !features::COLUMNS.is_built {
            return;
        }
        loader.column::<(), _>(head_of_declarations(base), self);
        for (index, values) in (0..).zip(&mut self.all) {
            if let Some(values) = values {
                loader.column::<(), _>(head_of(base, Row::new(index), values), values);
            }
        }
    }
}

impl Columns {
    /// Checks what a save gave, whose references have been checked, and lists who refers to what.
    pub(crate) fn complete(&mut self, ids: &Table<ColumnId, ()>) -> Loaded {
        ids.validate(|row, ()| {
            require(self.all.get(row.place()).is_some_and(Option::is_some), "it is not declared")
        })?;
        for values in self.all.iter_mut().flatten().filter(|it| it.declaration.refers_to.is_some())
        {
            for index in 0..values.cells.rows() {
                let target = target_of(values.cells.get(index)).map(Row::new);
                values.referrers.relocate(Row::new(index), None, target);
            }
        }
        Ok(())
    }

    /// Compares the caches with those of the same state, freshly loaded. `rows` gives the size of a kind's table.
    pub(crate) fn check(&self, fresh: &Self, rows: impl Fn(Kind) -> u32) -> Checked {
        let agrees = |(row, values): (_, &Values)| {
            let mut targets = 0..values.declaration.refers_to.map_or(0, &rows);
            targets.all(|target| values.holders(target).eq(fresh.get(row).holders(target)))
        };
        agree("the referrers of a column are out of date", self.iter().all(agrees))
    }
}
