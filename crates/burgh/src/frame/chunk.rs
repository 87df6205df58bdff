//! What a sliced system of the game's sees of the city: one chunk of the due slice at a time.
//!
//! A chunk lends out *copies* of the cells that are to be written. So the city does not change while a system
//! runs, and the system can ask it anything. Those copies wait on the [`Desk`], and take the place of their
//! pages once every chunk has been seen.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Range};

use burgh_frame::SLICES;
use burgh_num::Dice;

use crate::api::columns::ColumnType;
use crate::api::error::{Error, reason, require};
use crate::api::id::*;
use crate::city::City;
use crate::game::declaration::reference_to;
use crate::people::state::Money;
use crate::store::Row;
use crate::wiring::columns::AnyColumn;

/// A real number as a column holds it: in fixed point, so that a system gives the same bits everywhere.
pub type Real = burgh_num::I32F32;

/// How a system sees a column's cells: as `i64`, as [`Real`], or as an `Option` of a typed id.
pub trait CellType: sealed::Convert {}

mod sealed {
    use super::*;

    /// A list of numbers is converted where it lies, at no cost.
    pub trait Convert: Clone + 'static {
        const TYPE: ColumnType;
        const REFERS_TO: Option<Kind> = None;

        fn from_bits(bits: Vec<i64>, city: &City) -> Vec<Self>;
        fn into_bits(cells: Vec<Self>, city: &City) -> Vec<i64>;

        /// The same cells with no copy, if this type is only a name for their bits.
        fn view(_: &[i64]) -> Option<&[Self]> {
            None
        }
    }
}

impl CellType for i64 {}
impl CellType for Real {}
impl<K: TypedId> CellType for Option<K> {}

impl sealed::Convert for i64 {
    const TYPE: ColumnType = ColumnType::Int;

    #[inline]
    fn from_bits(bits: Vec<i64>, _: &City) -> Vec<Self> {
        bits
    }

    #[inline]
    fn into_bits(cells: Vec<Self>, _: &City) -> Vec<i64> {
        cells
    }

    #[inline]
    fn view(bits: &[i64]) -> Option<&[Self]> {
        Some(bits)
    }
}

impl sealed::Convert for Real {
    const TYPE: ColumnType = ColumnType::Real;

    #[inline]
    fn from_bits(bits: Vec<i64>, _: &City) -> Vec<Self> {
        bits.into_iter().map(Real::from_bits).collect()
    }

    #[inline]
    fn into_bits(cells: Vec<Self>, _: &City) -> Vec<i64> {
        cells.into_iter().map(Real::to_bits).collect()
    }

    #[inline]
    fn view(bits: &[i64]) -> Option<&[Self]> {
        Some(bytemuck::cast_slice(bits))
    }
}

impl<K: TypedId> sealed::Convert for Option<K> {
    const TYPE: ColumnType = ColumnType::Reference;
    const REFERS_TO: Option<Kind> = Some(K::KIND);

    fn from_bits(bits: Vec<i64>, city: &City) -> Vec<Self> {
        bits.into_iter().map(|bits| city.target(K::KIND, bits).map(K::of)).collect()
    }

    fn into_bits(cells: Vec<Self>, city: &City) -> Vec<i64> {
        let index = |target: K| city.table(K::KIND).find(target.into()).ok();
        cells.into_iter().map(|cell| reference_to(cell.and_then(index))).collect()
    }
}

/// The new cells of one column in one chunk.
pub(super) struct Page {
    pub(super) column: Row<ColumnId>,
    /// The place in the slice at which the chunk begins.
    pub(super) first: usize,
    pub(super) bits: Vec<i64>,
}

#[derive(Default)]
pub(super) struct Desk {
    pub(super) spare: Vec<Vec<i64>>,
    pub(super) written: Vec<Page>,
    /// The columns that the chunk at hand has lent for writing.
    pub(super) lent: Vec<Row<ColumnId>>,
}

/// Some things of one slice, side by side. Every list that it gives has an entry for each of its places.
///
/// A place whose thing was removed has the column's default, and what is written there is dropped. How many
/// places a chunk has differs between machines, so let no result depend on it.
pub struct Chunk<'a, K> {
    pub(super) city: &'a City,
    pub(super) desk: &'a RefCell<Desk>,
    pub(super) slice: usize,
    pub(super) places: Range<usize>,
    pub(super) kind: PhantomData<K>,
}

impl<K: TypedId> Chunk<'_, K> {
    /// The city, as it was before the system began.
    pub fn city(&self) -> &City {
        self.city
    }

    /// The index of each place. That is cheaper than its [id](Self::ids), which [`at`](Self::at) gives for the few that matter.
    #[inline]
    pub fn indices(&self) -> impl ExactSizeIterator<Item = u32> + use<K> {
        let slice = self.slice;
        self.places.clone().map(move |place| (place * SLICES + slice) as u32)
    }

    /// The thing that has an index, if any.
    #[inline]
    pub fn at(&self, index: u32) -> Option<K> {
        self.city.table(K::KIND).at(index).map(K::of)
    }

    /// The thing at each place.
    #[inline]
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Option<K>> {
        let ids = self.city.table(K::KIND);
        self.indices().map(|index| ids.at(index).map(K::of))
    }

    /// The dice for a `purpose` on this tick. Key them by a thing's index.
    pub fn dice(&self, purpose: u32) -> Dice {
        self.city.dice(purpose)
    }

    /// One roll of those for each place, as [`City::roll_dice`] gives them.
    #[inline]
    pub fn rolls(&self, purpose: u32) -> impl ExactSizeIterator<Item = u32> + use<K> {
        let dice = self.dice(purpose);
        self.indices().map(move |index| dice.roll(index.into()))
    }

    /// The cells of a column, the game's or one of ours.
    #[inline]
    pub fn read<T: CellType>(&self, column: ColumnId) -> Result<impl Deref<Target = [T]>, Error> {
        self.lend(column, None)
    }

    /// The cells of a column of the game's, to change. A reference to something that is gone becomes none.
    #[inline]
    pub fn write<T: CellType>(
        &self,
        column: ColumnId,
    ) -> Result<impl DerefMut<Target = [T]>, Error> {
        let row = self.city.own_column(column)?;
        require(!self.desk.borrow().lent.contains(&row), reason::WRITTEN_TWICE)?;
        self.lend(column, Some(row)).inspect(|_| self.desk.borrow_mut().lent.push(row))
    }

    #[inline]
    fn lend<T: CellType>(
        &self,
        id: ColumnId,
        row: Option<Row<ColumnId>>,
    ) -> Result<Loan<'_, T>, Error> {
        let column = self.city.any_column(id)?;
        let declaration = column.declaration();
        require(declaration.on == Some(K::KIND), reason::OTHER_KIND)?;
        require(
            (declaration.column_type, declaration.refers_to) == (T::TYPE, T::REFERS_TO),
            reason::OTHER_TYPE,
        )?;
        let whole_run = match column {
            AnyColumn::Games(values) if row.is_none() => {
                T::view(values.cells.run(self.slice, self.places.clone()))
            }
            _ => None,
        };
        let cells = match whole_run.filter(|run| run.len() == self.places.len()) {
            Some(run) => Cow::Borrowed(run),
            None => Cow::Owned(T::from_bits(self.copy(id, column), self.city)),
        };
        Ok(Loan { cells, row, first: self.places.start, city: self.city, desk: self.desk })
    }

    fn copy(&self, id: ColumnId, column: AnyColumn<'_>) -> Vec<i64> {
        let (city, places) = (self.city, self.places.clone());
        let mut bits = self.desk.borrow_mut().spare.pop().unwrap_or_default();
        bits.clear();
        bits.reserve_exact(places.len());
        // Money lies slice by slice, as the game's columns do. The rest of ours is gathered.
        match column {
            AnyColumn::Games(values) => {
                bits.extend_from_slice(values.cells.run(self.slice, places))
            }
            _ if id == ColumnId::MONEY => {
                let chunks = &city.people.household_chunks;
                chunks.read_run::<Money>(self.slice, places, |run| {
                    bits.extend(run.iter().map(|&it| i64::from(it)))
                })
            }
            _ => bits.extend(
                self.ids().map(|id| id.map_or(0, |id| column.bits(city, id.into().index()))),
            ),
        }
        bits.resize(self.places.len(), column.declaration().default);
        bits
    }
}

impl Chunk<'_, CitizenId> {
    /// The cells of [`ColumnId::AGE`] as they lie, a byte each. That is faster than to [`read`](Self::read) them.
    #[inline]
    pub fn ages(&self) -> impl Deref<Target = [u8]> {
        let mut ages = Cow::Borrowed(self.city.people.ages.run(self.slice, self.places.clone()));
        if ages.len() < self.places.len() {
            ages.to_mut().resize(self.places.len(), 0);
        }
        ages
    }
}

/// Cells that go back to the desk when the system is done with them.
struct Loan<'a, T: CellType> {
    cells: Cow<'a, [T]>,
    /// Their column, if they are for writing.
    row: Option<Row<ColumnId>>,
    first: usize,
    city: &'a City,
    desk: &'a RefCell<Desk>,
}

impl<T: CellType> Deref for Loan<'_, T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.cells
    }
}

impl<T: CellType> DerefMut for Loan<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.cells.to_mut()
    }
}

impl<T: CellType> Drop for Loan<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let Cow::Owned(cells) = core::mem::take(&mut self.cells) else { return };
        let bits = T::into_bits(cells, self.city);
        let mut desk = self.desk.borrow_mut();
        match self.row {
            Some(column) => desk.written.push(Page { column, first: self.first, bits }),
            None => desk.spare.push(bits),
        }
    }
}
