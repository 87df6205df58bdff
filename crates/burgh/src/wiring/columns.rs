//! Commands and queries on columns.

use alloc::vec::Vec;

use burgh_frame::SLICES;
use burgh_num::Dice;

use super::built_in_columns::{BuiltIn, built_in};
use super::sources;
use super::thing::Thing;
use crate::api::columns::{ColumnDef, WrittenCell};
use crate::api::error::{Error, reason, require};
use crate::api::id::*;
use crate::api::{features, limits, number};
use crate::city::City;
use crate::game::declaration::{Declaration, reference_to, target_of};
use crate::game::values::Values;
use crate::store::Row;

impl Thing for ColumnId {}

/// A column that is being read.
#[derive(Clone, Copy)]
pub(crate) enum AnyColumn<'a> {
    Ours(&'static BuiltIn),
    Games(&'a Values),
}

impl AnyColumn<'_> {
    pub(crate) fn declaration(self) -> Declaration {
        match self {
            Self::Ours(column) => column.declaration,
            Self::Games(values) => values.declaration,
        }
    }

    /// For an index whose thing is there.
    #[inline]
    pub(crate) fn bits(self, city: &City, index: u32) -> i64 {
        match self {
            Self::Ours(column) => (column.bits)(city, index),
            Self::Games(values) => values.cells.get(index),
        }
    }
}

impl City {
    pub(crate) fn any_column(&self, column: ColumnId) -> Result<AnyColumn<'_>, Error> {
        features::COLUMNS.require_if(true)?;
        match built_in(column) {
            Some(ours) => Ok(AnyColumn::Ours(ours)),
            None => Ok(AnyColumn::Games(self.game.columns.get(self.own_column(column)?))),
        }
    }

    /// The row of a column that may be written.
    pub(crate) fn own_column(&self, column: ColumnId) -> Result<Row<ColumnId>, Error> {
        require(built_in(column).is_none(), reason::READ_ONLY)?;
        self.policies.catalog.columns.find(column)
    }

    /// The index of a thing's cell, in a column that is `on` its kind.
    fn cell_of(&self, on: Option<Kind>, thing: Id) -> Result<u32, Error> {
        match on {
            Some(kind) => self.table(kind).find(thing),
            None if thing == Id::CITY => Ok(0),
            None => Err(Error::WrongKind { id: thing, expected: "the city" }),
        }
    }

    /// The thing that has the cell with an index.
    fn holder(&self, column: Declaration, index: u32) -> Option<Id> {
        column.on.map_or((index < column.length()).then_some(Id::CITY), |kind| {
            self.table(kind).at(index)
        })
    }

    /// The thing that the bits of a reference name.
    #[inline]
    pub(crate) fn target(&self, kind: Kind, bits: i64) -> Option<Id> {
        self.table(kind).at(target_of(bits)?)
    }

    /// The indices that a bulk read gives: all, or those of one slice.
    fn indices(
        &self,
        column: Declaration,
        slice: Option<u32>,
    ) -> Result<impl ExactSizeIterator<Item = u32> + use<>, Error> {
        let first = number::count("slice", slice.unwrap_or(0), SLICES as u32 - 1)?;
        let rows = column.on.map_or(column.length(), |kind| self.table(kind).rows());
        Ok((first..rows).step_by(if slice.is_some() { SLICES } else { 1 }))
    }
}

/// # Queries on columns
impl City {
    /// How a column is declared.
    pub fn column(&self, column: ColumnId) -> Result<ColumnDef, Error> {
        Ok(self.any_column(column)?.declaration().view())
    }

    /// The number that a thing has in a column. For the city's own, the thing is [`Id::CITY`].
    pub fn number(&self, thing: impl Into<Id>, column: ColumnId) -> Result<f64, Error> {
        let column = self.any_column(column)?;
        let declaration = column.declaration();
        declaration.require_numbers()?;
        Ok(declaration.number(column.bits(self, self.cell_of(declaration.on, thing.into())?)))
    }

    /// What a thing's cell in a column of references names, if anything.
    pub fn reference(&self, thing: impl Into<Id>, column: ColumnId) -> Result<Option<Id>, Error> {
        let column = self.any_column(column)?;
        let (on, kind) = (column.declaration().on, column.declaration().target_kind()?);
        Ok(self.target(kind, column.bits(self, self.cell_of(on, thing.into())?)))
    }

    /// The things that refer to `target` in a column of the game's, in order. It costs only those.
    pub fn referrers(&self, target: impl Into<Id>, column: ColumnId) -> Result<Vec<Id>, Error> {
        let values = self.game.columns.get(self.own_column(column)?);
        let target = self.table(values.declaration.target_kind()?).find(target.into())?;
        Ok(values.holders(target).filter_map(|it| self.holder(values.declaration, it)).collect())
    }

    /// A whole column by index, or with a `slice` from 0 to 15 the indices `slice`, `slice + 16` and so on.
    /// A reference reads as the index that it names, or -1. Where there is no thing, there is NaN.
    pub fn read_column(&self, column: ColumnId, slice: Option<u32>) -> Result<Vec<f64>, Error> {
        let column = self.any_column(column)?;
        let declaration = column.declaration();
        let ids = declaration.on.map(|kind| self.table(kind));
        // Bits are one more than the index that they name.
        let shift = i64::from(declaration.refers_to.is_some());
        let read = |index| match ids.is_none_or(|ids| ids.is_present(index)) {
            true => declaration.number(column.bits(self, index) - shift),
            false => f64::NAN,
        };
        Ok(self.indices(declaration, slice)?.map(read).collect())
    }

    /// The dice of the game's own for a `purpose` on this tick, which [`roll_dice`](Self::roll_dice) keys by index.
    pub fn dice(&self, purpose: u32) -> Dice {
        // Our own purposes lie below these.
        Dice::new(self.seed, 1 << 32 | u64::from(purpose), self.journal.tick)
    }

    /// A roll, uniform over all 32 bits, for each place of a bulk read. It depends only on the seed, the
    /// tick, the index and `purpose`, which tells one use of the dice from another.
    pub fn roll_dice(
        &self,
        kind: Kind,
        slice: Option<u32>,
        purpose: u32,
    ) -> Result<Vec<u32>, Error> {
        let dice = self.dice(purpose);
        Ok(self
            .indices(Declaration { on: Some(kind), ..Declaration::default() }, slice)?
            .map(|index| dice.roll(index.into()))
            .collect())
    }
}

pub(super) fn define(city: &mut City, def: ColumnDef) -> Result<ColumnId, Error> {
    features::COLUMNS.require_if(true)?;
    let declaration = Declaration::check(def)?;
    let row = city.policies.catalog.columns.insert(())?;
    city.game.columns.put(row, Values::new(declaration));
    Ok(city.policies.catalog.columns.id(row))
}

/// The cells that a column would have under another definition, unless that is the one that it has.
pub(super) fn redefined(
    city: &City,
    column: ColumnId,
    def: ColumnDef,
) -> Result<Option<(Row<ColumnId>, Values)>, Error> {
    let (row, new) = (city.own_column(column)?, Declaration::check(def)?);
    let old = city.game.columns.get(row).declaration;
    let things = old.on.map(|kind| city.table(kind));
    (old != new).then(|| Ok((row, city.game.columns.redeclared(row, new, things)?))).transpose()
}

/// Writes one cell, with the bits that `new` makes of its old ones.
fn change(
    city: &mut City,
    thing: Id,
    column: ColumnId,
    new: &dyn Fn(&City, Declaration, i64) -> Result<i64, Error>,
) -> Result<(), Error> {
    let row = city.own_column(column)?;
    let values = city.game.columns.get(row);
    let index = city.cell_of(values.declaration.on, thing)?;
    let bits = new(city, values.declaration, values.cells.get(index))?;
    city.game.columns.get_mut(row).set(index, bits);
    sources::column_written(city, row, Some(index));
    Ok(())
}

pub(super) fn set_number(
    city: &mut City,
    thing: Id,
    column: ColumnId,
    value: f64,
) -> Result<(), Error> {
    change(city, thing, column, &|_, it, _| {
        it.require_numbers().and_then(|()| it.bits_of("value", value))
    })
}

pub(super) fn add_number(
    city: &mut City,
    thing: Id,
    column: ColumnId,
    amount: f64,
) -> Result<(), Error> {
    change(city, thing, column, &|_, it, old| {
        it.require_numbers()?;
        let sum = old.saturating_add(it.bits_of("amount", amount)?);
        number::check("the sum", it.number(sum), -it.limit(), it.limit()).map(|_| sum)
    })
}

pub(super) fn set_reference(
    city: &mut City,
    thing: Id,
    column: ColumnId,
    target: Option<Id>,
) -> Result<(), Error> {
    change(city, thing, column, &|city, it, _| {
        let ids = city.table(it.target_kind()?);
        Ok(reference_to(target.map(|target| ids.find(target)).transpose()?))
    })
}

pub(super) fn write(
    city: &mut City,
    column: ColumnId,
    slice: Option<u32>,
    values: &[f64],
) -> Result<(), Error> {
    let declaration = city.game.columns.get(city.own_column(column)?).declaration;
    let indices = city.indices(declaration, slice)?;
    require(values.len() <= indices.len(), reason::TOO_MANY_VALUES)?;
    let shift = i64::from(declaration.refers_to.is_some());
    let given = indices.zip(values).filter(|&(index, _)| city.holder(declaration, index).is_some());
    let cells = given.map(|(index, &value)| {
        Ok(WrittenCell::new(index, declaration.bits_of("value", value)? + shift))
    });
    write_cells(city, column, &cells.collect::<Result<Vec<_>, Error>>()?)
}

pub(super) fn write_cells(
    city: &mut City,
    column: ColumnId,
    cells: &[WrittenCell],
) -> Result<(), Error> {
    let row = city.own_column(column)?;
    let declaration = city.game.columns.get(row).declaration;
    for &WrittenCell { index, bits } in cells {
        let is_in_range = (1..=i64::from(3 * limits::THINGS)).contains(&bits);
        let is_there = |kind| bits == 0 || (is_in_range && city.target(kind, bits).is_some());
        require(
            city.holder(declaration, index).is_some() && declaration.refers_to.is_none_or(is_there),
            reason::VACANT_INDEX,
        )?;
    }
    let values = city.game.columns.get_mut(row);
    cells.iter().for_each(|cell| values.set(cell.index, cell.bits));
    sources::column_written(city, row, None);
    Ok(())
}
