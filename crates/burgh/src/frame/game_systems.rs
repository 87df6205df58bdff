//! Running the game's own systems.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::marker::PhantomData;
use core::mem::take;

use burgh_frame::{SLICES, Schedule};

use super::chunk::{Chunk, Desk, Page};
use crate::api::columns::WrittenCell;
use crate::api::error::Error;
use crate::api::id::{Kind, TypedId};
use crate::api::limits;
use crate::city::City;
use crate::store::Sliced;
use crate::wiring::sources;

/// The places in a chunk: one page of each column.
const CHUNK: usize = Sliced::<i64>::PAGE;

/// # The game's own systems
impl City {
    /// Runs `ticks` ticks. Before each on which one of the `schedules` fires, it calls `fire` with that
    /// schedule, in the order of the list. It stops at the first error, with that tick still to run.
    pub fn advance_with<E>(
        &mut self,
        ticks: u64,
        schedules: &[Schedule],
        mut fire: impl FnMut(&mut Self, Schedule) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut from, end) = (self.tick(), self.tick().saturating_add(ticks).min(limits::TICKS));
        loop {
            let tick = schedules.iter().map(|it| it.next(from)).fold(end, u64::min);
            self.advance(tick.saturating_sub(self.tick()));
            if tick == end {
                return Ok(());
            }
            schedules.iter().filter(|it| it.fires(tick)).try_for_each(|&it| fire(self, it))?;
            from = tick + 1;
        }
    }

    /// Shows `visit` the slice that is due on this tick, a [`Chunk`] at a time.
    ///
    /// What it writes takes effect once it has seen them all, or after an error not at all. A recording has
    /// the cells that changed, so a replay needs no code of the game's.
    ///
    /// ```
    /// use burgh::*;
    ///
    /// // Sixteen firings a day, so each household is visited once.
    /// const RENT: Schedule = Schedule::new(16_384, 0).unwrap();
    ///
    /// let mut city = City::new(7);
    /// let owed = city.define_column(ColumnDef::int(Kind::Household))?;
    /// let home = city.add_household(HouseholdDef::default().with_money(900))?;
    /// city.advance_with(2 * TICKS_PER_DAY, &[RENT], |city, schedule| {
    ///     city.run_system(schedule, |chunk: &Chunk<HouseholdId>| {
    ///         let money = chunk.read::<i64>(ColumnId::MONEY)?;
    ///         for (owed, money) in chunk.write::<i64>(owed)?.iter_mut().zip(&*money) {
    ///             *owed += money / 10;
    ///         }
    ///         Ok(())
    ///     })
    /// })?;
    /// assert_eq!(city.number(home, owed)?, 180.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn run_system<K: TypedId>(
        &mut self,
        schedule: Schedule,
        mut visit: impl FnMut(&Chunk<'_, K>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let slice = usize::from(schedule.slice(self.tick()));
        let places = (self.table(K::KIND).rows() as usize).saturating_sub(slice).div_ceil(SLICES);
        let desk = RefCell::new(Desk { spare: take(&mut *self.spare_pages), ..Desk::default() });
        for first in (0..places).step_by(CHUNK) {
            desk.borrow_mut().lent.clear();
            let places = first..places.min(first + CHUNK);
            visit(&Chunk { city: self, desk: &desk, slice, places, kind: PhantomData })?;
        }
        let Desk { spare, written, .. } = desk.into_inner();
        *self.spare_pages = spare;
        written.into_iter().try_for_each(|page| self.take_in(K::KIND, slice, page))
    }

    fn take_in(&mut self, kind: Kind, slice: usize, page: Page) -> Result<(), Error> {
        let (Page { column, first, mut bits }, ids) = (page, self.table(kind));
        let values = self.game.columns.get(column);
        let index = |place| ((first + place) * SLICES + slice) as u32;
        for vacant in ids.vacant_in_slice(index(0)..index(bits.len() - 1) + 1) {
            bits[vacant as usize / SLICES - first] = values.declaration.default;
        }
        if values.declaration.refers_to.is_none() && self.recording.is_none() {
            bits = self.game.columns.get_mut(column).cells.put_page(slice, first, bits);
            sources::column_written(self, column, None);
        } else {
            // The recording, or the list of who refers to what, must hear of each cell that changed.
            let all =
                bits.iter().enumerate().map(|(place, &bits)| WrittenCell::new(index(place), bits));
            let changed: Vec<_> = all.filter(|it| values.cells.get(it.index) != it.bits).collect();
            if !changed.is_empty() {
                self.write_cells(self.policies.catalog.columns.id(column), &changed)?;
            }
        }
        self.spare_pages.extend(Some(bits).filter(|it| it.capacity() > 0));
        Ok(())
    }
}
