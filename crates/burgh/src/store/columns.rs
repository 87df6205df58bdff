use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Deref;

use burgh_frame::{SLICES, Slices};
use hecs::{Component, Entity, EntityBuilder, World};

use super::pages::Rows;
use super::row::Row;
use super::shared::{Share, Shared};
use super::side::Side;
use super::warm::warm;
use crate::api::id::{Id, Key};

const BLOCK_ROWS: u32 = 8192;
const PRESENT: &str = "every thing has a seat, and every seat a block";

/// Some things of one slice, as columns.
#[derive(Clone, Default)]
pub(crate) struct Block<A, B> {
    /// The index of each row's thing.
    pub(crate) things: Shared<Vec<u32>>,
    pub(crate) first: Shared<Vec<A>>,
    pub(crate) second: Shared<Vec<B>>,
}

/// Where a thing's row is. It repeats the generation, so that a bulk write can check an id and find
/// its row in one read.
#[derive(Clone, Copy, PartialEq)]
struct Seat {
    generation: u32,
    /// The row within the slice, times `SLICES`, plus the slice.
    place: u32,
}

impl Default for Seat {
    fn default() -> Self {
        Self { generation: 0, place: u32::MAX }
    }
}

impl Seat {
    #[inline(always)]
    fn slice(self) -> usize {
        self.place as usize % SLICES
    }

    /// The number of its block among all blocks, as if every slice had as many.
    #[inline(always)]
    fn block(self) -> usize {
        (self.place / BLOCK_ROWS) as usize / SLICES * SLICES + self.slice()
    }

    #[inline(always)]
    fn row(self) -> usize {
        (self.place / SLICES as u32 % BLOCK_ROWS) as usize
    }
}

/// The one or two columns that a sliced system reads for a kind of thing.
///
/// They lie in a `hecs` world, sliced by `burgh-slices`. An entity there is not one thing but a
/// [`Block`] of them, so that a snapshot shares whole blocks and no table ever doubles.
pub(crate) struct Columns<K, A, B = ()> {
    world: World,
    /// By `Seat::block`.
    blocks: Vec<Option<Entity>>,
    /// The blocks of a clone, until it is first written. Most clones are snapshots, which never are,
    /// and a world takes more of a microcontroller's memory than a small town's columns do.
    parked: Vec<Option<Box<Block<A, B>>>>,
    seats: Side<K, Seat>,
    slices: Slices,
}

/// A block that is being read, wherever it lies.
enum Held<'a, T: Component> {
    Parked(&'a T),
    InWorld(hecs::Ref<'a, T>),
}

impl<T: Component> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Parked(block) => block,
            Self::InWorld(block) => block,
        }
    }
}

impl<K, A, B> Default for Columns<K, A, B> {
    fn default() -> Self {
        let (world, blocks, parked, seats, slices) = Default::default();
        Self { world, blocks, parked, seats, slices }
    }
}

pub(crate) trait Cell: Component + Copy + PartialEq {}
impl<T: Component + Copy + PartialEq> Cell for T {}

impl<K: Key, A: Cell, B: Cell> Columns<K, A, B> {
    /// Gives a new thing a row in the emptiest slice, and returns that slice.
    pub(crate) fn join(&mut self, thing: K, cells: (A, B)) -> u8 {
        let slice = self.slices.clone().join();
        self.join_slice(thing, slice, cells);
        slice
    }

    pub(crate) fn join_slice(&mut self, thing: K, slice: u8, (first, second): (A, B)) {
        fn push<T: Clone>(column: &mut Shared<Vec<T>>, cell: T) {
            let column = column.to_mut();
            if column.len() == column.capacity() {
                column.reserve_exact(
                    (column.len() / 2).max(4).min(BLOCK_ROWS as usize - column.len()),
                );
            }
            column.push(cell);
        }
        let id: Id = thing.into();
        let place = self.slices.count(slice) * SLICES as u32 + u32::from(slice);
        let seat = Seat { generation: id.generation(), place };
        self.slices.rejoin(slice);
        self.seats[Row::new(id.index())] = seat;
        self.wake();
        self.blocks.resize(self.blocks.len().max(seat.block() + 1), None);
        self.blocks[seat.block()].get_or_insert_with(|| {
            let (things, first, second) = Default::default();
            let block = Box::new(Block::<A, B> { things, first, second });
            burgh_slices::spawn_in(&mut self.world, slice, EntityBuilder::new().add(block))
        });
        let block = self.block_mut(seat.block());
        push(&mut block.things, id.index());
        push(&mut block.first, first);
        push(&mut block.second, second);
    }

    /// The slice's last row takes the place that is freed.
    pub(crate) fn leave(&mut self, thing: Row<K>) {
        let seat = core::mem::take(&mut self.seats[thing]);
        let slice = seat.slice() as u8;
        self.slices.leave(slice);
        let place = self.slices.count(slice) * SLICES as u32 + u32::from(slice);
        let last = self.block_mut(Seat { place, ..seat }.block());
        let moved = last.things.to_mut().pop().expect(PRESENT);
        let cells = last.first.to_mut().pop().zip(last.second.to_mut().pop()).expect(PRESENT);
        if moved != thing.index() {
            let (block, row) = (self.block_mut(seat.block()), seat.row());
            block.things.to_mut()[row] = moved;
            (block.first.to_mut()[row], block.second.to_mut()[row]) = cells;
            self.seats[Row::new(moved)].place = seat.place;
        }
    }

    /// Whatever writes calls this first.
    #[inline]
    fn wake(&mut self) {
        if !self.parked.is_empty() {
            self.spawn_parked();
        }
    }

    #[cold]
    #[inline(never)]
    fn spawn_parked(&mut self) {
        let mut builder = EntityBuilder::new();
        for block in core::mem::take(&mut self.parked) {
            let slice = (self.blocks.len() % SLICES) as u8;
            let spawn = |block| burgh_slices::spawn_in(&mut self.world, slice, builder.add(block));
            self.blocks.push(block.map(spawn));
        }
    }

    fn block_count(&self) -> usize {
        self.blocks.len() + self.parked.len()
    }

    #[inline]
    fn block_mut(&mut self, number: usize) -> &mut Block<A, B> {
        self.wake();
        let entity = self.blocks[number].expect(PRESENT);
        self.world
            .query_one_mut::<&mut Box<Block<A, B>>>(entity)
            .unwrap_or_else(|_| unreachable!("{PRESENT}"))
    }

    fn block(&self, number: usize) -> Option<Held<'_, Box<Block<A, B>>>> {
        match self.parked.get(number) {
            Some(block) => block.as_ref().map(Held::Parked),
            None => self.world.get::<&_>((*self.blocks.get(number)?)?).ok().map(Held::InWorld),
        }
    }

    pub(crate) fn slices(&self) -> &Slices {
        &self.slices
    }

    pub(crate) fn slice_of(&self, thing: Row<K>) -> u8 {
        self.seats[thing].slice() as u8
    }

    pub(crate) fn get(&self, thing: Row<K>) -> (A, B) {
        let seat = self.seats[thing];
        let block = self.block(seat.block()).expect(PRESENT);
        (block.first[seat.row()], block.second[seat.row()])
    }

    #[inline]
    pub(crate) fn set_first(&mut self, thing: Row<K>, cell: A) {
        let seat = self.seats[thing];
        write(&mut self.block_mut(seat.block()).first, seat.row(), cell);
    }

    pub(crate) fn set_second(&mut self, thing: Row<K>, cell: B) {
        let seat = self.seats[thing];
        write(&mut self.block_mut(seat.block()).second, seat.row(), cell);
    }

    /// Visits a slice, block by block.
    #[inline(always)]
    pub(crate) fn visit(&mut self, slice: u8, mut visit: impl FnMut(&mut Block<A, B>)) {
        self.wake();
        for chunk in burgh_slices::chunks(&self.world, slice) {
            for block in &mut *chunk.column_mut::<Box<Block<A, B>>>().expect(PRESENT) {
                visit(block);
            }
        }
    }

    /// Changes each thing's first cell by the value that a list has at its index.
    #[inline]
    pub(crate) fn write_by_index<W: Copy>(&mut self, values: &[W], new: impl Fn(A, W) -> A) {
        // Neighbours in the list lie in different slices. So sixteen blocks take turns with a few
        // rows each, and all read one short stretch of the list while it is in the nearest cache.
        const TURN: usize = 128;
        self.wake();
        for blocks in
            in_hand::<K, A, B>(&mut self.world, &self.seats, self.blocks.len()).chunks_mut(SLICES)
        {
            for first in (0..BLOCK_ROWS as usize).step_by(TURN) {
                for (cells, _, things) in blocks.iter_mut().filter(|block| block.0.len() > first) {
                    for (cell, &index) in cells[first..].iter_mut().zip(&things[first..]).take(TURN)
                    {
                        if let Some(&value) = values.get(index as usize) {
                            *cell = new(*cell, value);
                        }
                    }
                }
            }
        }
    }

    /// Sets the first cell of several things, with fewer waits for memory than one by one.
    #[inline]
    pub(crate) fn set_each_first(&mut self, things: impl Iterator<Item = Row<K>> + Clone, cell: A) {
        warm(things.clone().map(|thing| self.seats[thing].place));
        self.wake();
        let mut view = self.world.view_mut::<&mut Box<Block<A, B>>>();
        for seat in things.map(|thing| self.seats[thing]) {
            let block = view.get_mut(self.blocks[seat.block()].expect(PRESENT)).expect(PRESENT);
            block.first.to_mut()[seat.row()] = cell;
        }
    }

    /// Visits every thing, in the order of their ids.
    pub(crate) fn in_order(&mut self, mut visit: impl FnMut(Row<K>, &mut A, B)) {
        self.wake();
        let mut columns = in_hand(&mut self.world, &self.seats, self.blocks.len());
        for (index, seat) in self.seats.pages.iter().filter(|(_, seat)| seat.place != u32::MAX) {
            let (first, second, _) = &mut columns[seat.block()];
            visit(Row::new(index), &mut first[seat.row()], second[seat.row()]);
        }
    }

    /// Changes the first column for many things at once, or for none: the error is the first id
    /// that names nothing. `places` is a buffer.
    #[inline]
    pub(crate) fn write_all<W>(
        &mut self,
        writes: &[W],
        thing: impl Fn(&W) -> K,
        new: impl Fn(A, &W) -> A,
        places: &mut Vec<u32>,
    ) -> Result<(), Id> {
        places.resize(places.len().max(writes.len()), 0);
        for (write, place) in writes.iter().zip(places.iter_mut()) {
            let id: Id = thing(write).into();
            let seat = self.seats[Row::new(id.index())];
            if id != Id::new(K::KIND, id.index(), seat.generation) || seat.place == u32::MAX {
                return Err(id);
            }
            *place = (seat.block() * BLOCK_ROWS as usize + seat.row()) as u32;
        }
        let places = places
            .iter()
            .map(|&place| ((place / BLOCK_ROWS) as usize, (place % BLOCK_ROWS) as usize));
        self.wake();
        if writes.len() < 4 * self.blocks.len() {
            for (write, (block, row)) in writes.iter().zip(places) {
                let cell = &mut self.block_mut(block).first.to_mut()[row];
                *cell = new(*cell, write);
            }
        } else {
            // So many writes touch nearly every block.
            let mut columns = in_hand::<K, A, B>(&mut self.world, &self.seats, self.blocks.len());
            for (write, (block, row)) in writes.iter().zip(places) {
                let cell = &mut columns[block].0[row];
                *cell = new(*cell, write);
            }
        }
        Ok(())
    }

    /// The things whose first cell or seat may differ between the two.
    pub(crate) fn unshared(&self, other: &Self, rows: &mut Vec<Rows>) {
        rows.extend(self.seats.pages.unshared(&other.seats.pages));
        for number in 0..self.block_count() {
            let (Some(own), Some(other)) = (self.block(number), other.block(number)) else {
                continue;
            };
            if !core::ptr::eq(&own.first[..], &other.first[..]) {
                let cells = own.first.iter().zip(other.first.iter()).zip(own.things.iter());
                rows.extend(
                    cells.filter(|((own, other), _)| own != other).map(|(_, &it)| it..it + 1),
                );
            }
        }
    }
}

/// The columns of all blocks by their number, with the first ready for writing.
fn in_hand<'a, K, A: Cell, B: Cell>(
    world: &'a mut World,
    seats: &Side<K, Seat>,
    blocks: usize,
) -> Vec<(&'a mut [A], &'a [B], &'a [u32])> {
    let mut columns: Vec<_> = (0..blocks).map(|_| Default::default()).collect();
    for block in world.query_mut::<&mut Box<Block<A, B>>>() {
        if let Some(&thing) = block.things.first() {
            columns[seats[Row::new(thing)].block()] =
                (&mut block.first.to_mut()[..], &block.second[..], &block.things[..]);
        }
    }
    columns
}

/// Leaves a shared column shared, where it can.
#[inline]
fn write<T: Cell>(column: &mut Shared<Vec<T>>, row: usize, cell: T) {
    if column[row] != cell {
        column.to_mut()[row] = cell;
    }
}

impl<K: Key, A: Cell, B: Cell> Share for Columns<K, A, B> {
    fn share(&mut self) {
        self.seats.share();
        self.wake();
        for block in self.world.query_mut::<&mut Box<Block<A, B>>>() {
            block.things.share();
            block.first.share();
            block.second.share();
        }
    }
}

impl<K: Key, A: Cell, B: Cell> Clone for Columns<K, A, B> {
    fn clone(&self) -> Self {
        let blocks = (0..self.block_count()).map(|number| Some(Box::clone(&*self.block(number)?)));
        let (seats, slices) = (self.seats.clone(), self.slices.clone());
        Self { world: World::new(), blocks: Vec::new(), parked: blocks.collect(), seats, slices }
    }
}
