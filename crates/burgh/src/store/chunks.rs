//! The columns that sliced systems scan, in a `hecs` world.
//!
//! A sliced system visits a sixteenth of its things on each firing. A thing's slice follows from its
//! index, and each slice is cut into *chunks*. A chunk is one entity, and each hot column is one of its
//! components: a plain array with a cell for each of the chunk's things.
//!
//! ```text
//!   entity   Chunk      Money              Floor
//!   0        first: 0   [#0, #16, #32, …]  [#0, #16, #32, …]    slice 0
//!   1        first: 1   [#1, #17, #33, …]  [#1, #17, #33, …]    slice 1
//!   …
//!   16       first: 131072  …                                   slice 0 again
//! ```
//!
//! So a firing is a query: `due::<(&mut Money, &Floor)>(slice)`. A vacant index keeps its cell, at a
//! blank value that no system acts on, and so no row ever moves. Ids take the lowest vacant index, which
//! keeps the slices even.
//!
//! Snapshots share each array until it is written. The slice is a number in [`Chunk`], not a marker
//! component, since sixteen archetypes would take more memory than a microcontroller's town does. Chunks
//! are spawned in order into that one archetype and never despawned, so queries give them in order too.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::marker::PhantomData;
use core::ops::{DerefMut, Range};

use burgh_frame::SLICES;
use hecs::{Component, Entity, Query, World};

use super::cell::{Cell, Value};
use super::ids::Ids;
use super::row::Row;
use super::shared::Shared;
use super::simd::widest;
use super::state::{Cells, Changes, Put};
use crate::api::error::Error;
use crate::api::id::{Id, Key, Kind};

/// The things in a full chunk. Tests cross the borders between chunks with fewer.
const CHUNK_ROWS: usize = if cfg!(test) { 192 } else { 8192 };
/// The indices that one chunk of each slice holds between them.
const BAND: usize = CHUNK_ROWS * SLICES;
/// The rows of each slice that a bulk write takes together.
const TILE: usize = 16;
const COMPLETE: &str = "every chunk has every column";

#[inline]
pub(crate) fn slice_of<K>(row: Row<K>) -> u8 {
    (row.place() % SLICES) as u8
}

/// The component that says which things an entity holds.
#[derive(Clone, Copy)]
pub(crate) struct Chunk {
    first: u32,
}

impl Chunk {
    /// The index of the thing at a place in its columns.
    #[inline]
    pub(crate) fn index(self, place: usize) -> u32 {
        self.first + (place * SLICES) as u32
    }

    /// The place of one of its things.
    #[inline]
    pub(crate) fn place<K>(self, row: Row<K>) -> usize {
        (row.index() - self.first) as usize / SLICES
    }
}

/// The number of a thing's chunk, and its place there.
#[inline]
fn locate(index: usize) -> (usize, usize) {
    (index / BAND * SLICES + index % SLICES, index % BAND / SLICES)
}

/// Neighbours in a list lie in different slices. So a band's chunks take turns with a few rows each, and all read one *tile*
/// of the list while it is in the nearest cache. Its size is fixed, so that the compiler vectorises a turn.
#[inline(always)]
fn write_tiles<T: Copy, W: Copy>(
    band: &mut [&mut [T]],
    tiles: &[[[W; SLICES]; TILE]],
    new: impl Fn(T, W) -> T + Copy,
) {
    for (number, tile) in tiles.iter().enumerate() {
        for (slice, cells) in band.iter_mut().enumerate() {
            let cells = &mut cells.as_chunks_mut::<TILE>().0[number];
            // Read before any is written, or the compiler would fear that the two overlap.
            let mut values = [tile[0][0]; TILE];
            for place in 0..TILE {
                values[place] = tile[place][slice % SLICES];
            }
            for place in 0..TILE {
                cells[place] = new(cells[place], values[place]);
            }
        }
    }
}

/// A hot column, as the component that holds one chunk of it. Writing through it copies a shared array.
pub(crate) trait Hot: Component + DerefMut<Target = [Self::Cell]> {
    type Cell: Copy + Value;
    const BLANK: Self::Cell;

    fn array(&mut self) -> &mut Shared<Vec<Self::Cell>>;

    /// It grows by halves, so that a small town's chunks stay small.
    fn grow_to(&mut self, rows: usize) {
        let cells = self.array().to_mut();
        if rows > cells.capacity() {
            let more = (cells.len() / 2).max(4).max(rows - cells.len());
            cells.reserve_exact(more.min(CHUNK_ROWS - cells.len()));
        }
        cells.resize(rows, Self::BLANK);
    }
}

/// The hot columns of one kind of thing. [`chunked!`] implements it.
pub(crate) trait Layout {
    type Key: Key;

    fn spawn(world: &mut World, chunk: Chunk) -> Entity;
    fn grow_to(world: &mut World, chunk: Entity, rows: usize);
    /// Spawns a clone of each chunk, in order.
    fn copy(from: &World, to: &mut World) -> Vec<Entity>;
}

pub(crate) struct Chunks<L> {
    world: World,
    entities: Vec<Entity>,
    /// The things from this index on have blank cells, which are not stored.
    rows: u32,
    layout: PhantomData<L>,
}

impl<L> Default for Chunks<L> {
    fn default() -> Self {
        Self { world: World::new(), entities: Vec::new(), rows: 0, layout: PhantomData }
    }
}

impl<L: Layout> Clone for Chunks<L> {
    fn clone(&self) -> Self {
        let mut world = World::new();
        let entities = L::copy(&self.world, &mut world);
        Self { world, entities, rows: self.rows, layout: PhantomData }
    }
}

impl<L: Layout> Chunks<L> {
    /// Every chunk, in order.
    #[inline]
    pub(crate) fn all<Q: Query>(&mut self) -> impl Iterator<Item = (Chunk, Q::Item<'_>)> {
        self.world.query_mut::<(&Chunk, Q)>().into_iter().map(|(&chunk, columns)| (chunk, columns))
    }

    /// The chunks of one slice, in order.
    #[inline]
    pub(crate) fn due<Q: Query>(
        &mut self,
        slice: u8,
    ) -> impl Iterator<Item = (Chunk, Q::Item<'_>)> {
        self.all::<Q>()
            .filter(move |(chunk, _)| chunk.first as usize % SLICES == usize::from(slice))
    }

    /// Visits every thing in the order of the indices, with its chunk's columns and its place in them.
    pub(crate) fn in_order<Q: Query>(
        &mut self,
        mut visit: impl FnMut(Row<L::Key>, &mut Q::Item<'_>, usize),
    ) {
        let (rows, mut chunks) = (self.rows as usize, self.all::<Q>());
        for first in (0..rows).step_by(BAND) {
            let mut band: [_; SLICES] = core::array::from_fn(|_| chunks.next());
            for index in first..rows.min(first + BAND) {
                let (_, columns) = band[index % SLICES].as_mut().expect(COMPLETE);
                visit(Row::new(index as u32), columns, locate(index).1);
            }
        }
    }

    #[inline]
    pub(crate) fn grow_to(&mut self, rows: u32) {
        while self.rows < rows {
            // The last new row of each slice in this band tells how long its chunk is to be.
            let end = (rows as usize).min((self.rows as usize + 1).next_multiple_of(BAND));
            let bottom = self.rows as usize;
            for first in bottom..end.min(bottom + SLICES) {
                let (number, place) = locate(first + (end - 1 - first) / SLICES * SLICES);
                if number == self.entities.len() {
                    self.entities.push(L::spawn(&mut self.world, Chunk { first: first as u32 }));
                }
                L::grow_to(&mut self.world, self.entities[number], place + 1);
            }
            self.rows = end as u32;
        }
    }

    pub(crate) fn get<C: Hot>(&self, row: Row<L::Key>) -> C::Cell {
        if row.index() >= self.rows {
            return C::BLANK;
        }
        let (number, place) = locate(row.place());
        self.world.get::<&C>(self.entities[number]).unwrap_or_else(|_| panic!("{COMPLETE}"))[place]
    }

    /// Shows the cells at some places of a slice, which lie in one chunk. Those past the last are left out.
    pub(crate) fn read_run<C: Hot>(
        &self,
        slice: usize,
        places: Range<usize>,
        read: impl FnOnce(&[C::Cell]),
    ) {
        let (number, place) = locate(places.start * SLICES + slice);
        let column = self.entities.get(number).and_then(|&it| self.world.get::<&C>(it).ok());
        let rest = column.as_ref().and_then(|it| it.get(place..)).unwrap_or_default();
        read(&rest[..rest.len().min(places.len())]);
    }

    /// Writes a cell, unless it has that value already: that would copy a shared array for nothing.
    #[inline]
    pub(crate) fn set<C: Hot>(&mut self, row: Row<L::Key>, cell: C::Cell) {
        self.grow_to(row.index() + 1);
        let (number, place) = locate(row.place());
        let column = self.world.query_one_mut::<&mut C>(self.entities[number]);
        let column = column.unwrap_or_else(|_| panic!("{COMPLETE}"));
        if column[place] != cell {
            column[place] = cell;
        }
    }

    /// Changes the cells of many things, or of none: the error is for the first id that names nothing.
    #[inline]
    pub(crate) fn write_each<C: Hot, W>(
        &mut self,
        ids: &Ids,
        writes: &[W],
        thing: impl Fn(&W) -> L::Key,
        new: impl Fn(C::Cell, &W) -> C::Cell,
    ) -> Result<(), Error> {
        let id = |write| -> Id { thing(write).into() };
        writes.iter().try_for_each(|write| ids.find(id(write)).map(drop))?;
        self.grow_to(ids.rows());
        let places = writes.iter().map(|write| (write, locate(id(write).index() as usize)));
        if writes.len() < 4 * self.entities.len() {
            let mut chunks = self.world.view_mut::<&mut C>();
            for (write, (number, place)) in places {
                let cell = &mut chunks.get_mut(self.entities[number]).expect(COMPLETE)[place];
                *cell = new(*cell, write);
            }
        } else {
            // So many writes touch nearly every chunk, so all are made writable at once.
            let mut chunks: Vec<_> = self.all::<&mut C>().map(|it| &mut it.1[..]).collect();
            for (write, (number, place)) in places {
                chunks[number][place] = new(chunks[number][place], write);
            }
        }
        Ok(())
    }

    /// Changes each thing's cell by the value that a list has at its index.
    #[inline]
    pub(crate) fn write_by_index<C: Hot, W: Copy>(
        &mut self,
        ids: &Ids,
        values: &[W],
        new: impl Fn(C::Cell, W) -> C::Cell + Copy,
    ) {
        self.grow_to(ids.rows());
        let values = &values[..values.len().min(self.rows as usize)];
        let mut chunks: Vec<_> = self.all::<&mut C>().map(|(_, column)| &mut column[..]).collect();
        for (band, values) in chunks.chunks_mut(SLICES).zip(values.chunks(BAND)) {
            let (tiles, _) = values.as_chunks::<SLICES>().0.as_chunks::<TILE>();
            widest(
                #[inline(always)]
                || write_tiles(band, tiles, new),
            );
            for (index, &value) in values.iter().enumerate().skip(tiles.len() * TILE * SLICES) {
                let cell = &mut band[index % SLICES][index / SLICES];
                *cell = new(*cell, value);
            }
        }
        for (number, place) in ids.vacant().map(|index| locate(index as usize)) {
            chunks[number][place] = C::BLANK;
        }
    }

    /// One column's part of [`State::changes`](super::State::changes).
    pub(crate) fn changes_in<C: Hot>(&self, other: &Self, changes: &mut Changes<'_>) {
        for number in 0..self.entities.len().max(other.entities.len()) {
            let columns =
                [self, other].map(|it| it.world.get::<&C>(*it.entities.get(number)?).ok());
            let [left, right] = columns.each_ref().map(|it| it.as_ref().map_or(&[][..], |it| it));
            if core::ptr::eq(left, right) {
                continue;
            }
            let chunk = Chunk { first: (number / SLICES * BAND + number % SLICES) as u32 };
            for place in 0..left.len().max(right.len()) {
                let [left, right] = [left, right].map(|it| *it.get(place).unwrap_or(&C::BLANK));
                if changes.differ(&left, &right) {
                    changes.rows.insert(chunk.index(place));
                }
            }
        }
    }
}

impl<L: Layout, C: Hot<Cell: Cell + Default>> Cells<(C,)> for Chunks<L> {
    type Cell = C::Cell;
    const KIND: Option<Kind> = Some(L::Key::KIND);

    fn rows(&self) -> u32 {
        self.rows
    }

    fn cell(&self, row: u32) -> Option<impl Borrow<C::Cell>> {
        Some(self.get::<C>(Row::new(row)))
    }

    /// Neighbours lie in different chunks, so all of a band's are looked up first.
    fn each(&self, rows: Range<u32>, mut visit: impl FnMut(u32, &C::Cell)) {
        let (start, end) = (rows.start as usize, rows.end.min(self.rows) as usize);
        for band in start / BAND..end.div_ceil(BAND) {
            let chunk =
                |slice| self.world.get::<&C>(*self.entities.get(band * SLICES + slice)?).ok();
            let chunks: [_; SLICES] = core::array::from_fn(chunk);
            for index in start.max(band * BAND)..end.min((band + 1) * BAND) {
                visit(
                    index as u32,
                    &chunks[index % SLICES].as_ref().expect(COMPLETE)[locate(index).1],
                );
            }
        }
    }

    fn make_room(&mut self, rows: u32) {
        self.grow_to(rows);
    }

    fn put(&mut self, row: u32, cell: C::Cell) -> Put {
        self.set::<C>(Row::new(row), cell);
        Ok(())
    }
}

/// Declares the hot columns of a kind: lines as in [`state!`](super::state), each with its component
/// and its blank value. That of a saved column is its type's default.
macro_rules! chunked {
    ($(#[$attribute:meta])* struct $name:ident of $key:ty {
        $($(#[$doc:meta])* $how:ident $($tag:literal)? $field:ident: $column:ident($cell:ty) = $blank:expr,)+
    }) => {
        $(#[$attribute])*
        pub(crate) enum $name {}

        $(
            $(#[$doc])*
            #[derive(Clone, Default)]
            pub(crate) struct $column(crate::store::Shared<alloc::vec::Vec<$cell>>);
        )+

        const _: () = {
            use alloc::vec::Vec;

            use hecs::{Entity, World};

            use crate::api::id::{Key, Kind};
            use crate::store::{Changes, Chunk, Chunks, Hot, Layout, Loader, Row, Saved, Shared, State, Visitor};

            $(
                impl core::ops::Deref for $column {
                    type Target = [$cell];

                    #[inline]
                    fn deref(&self) -> &[$cell] {
                        &self.0
                    }
                }

                impl core::ops::DerefMut for $column {
                    #[inline]
                    fn deref_mut(&mut self) -> &mut [$cell] {
                        self.0.to_mut()
                    }
                }

                impl Hot for $column {
                    type Cell = $cell;
                    const BLANK: $cell = $blank;

                    fn array(&mut self) -> &mut Shared<Vec<$cell>> {
                        &mut self.0
                    }
                }
            )+

            impl Layout for $name {
                type Key = $key;

                fn spawn(world: &mut World, chunk: Chunk) -> Entity {
                    world.spawn((chunk, $($column::default()),+))
                }

                fn grow_to(world: &mut World, chunk: Entity, rows: usize) {
                    $(world.query_one_mut::<&mut $column>(chunk).into_iter().for_each(|it| it.grow_to(rows));)+
                }

                fn copy(from: &World, to: &mut World) -> Vec<Entity> {
                    let mut chunks = from.query::<(&Chunk, $(&$column),+)>();
                    let chunks = chunks.iter();
                    chunks.map(|(&chunk, $($field),+)| to.spawn((chunk, $($field.clone()),+))).collect()
                }
            }

            impl State for Chunks<$name> {
                fn share(&mut self) {
                    $(self.all::<&mut $column>().for_each(|(_, column)| column.0.share());)+
                }

                #[inline]
                fn remove_thing(&mut self, kind: Kind, index: u32) {
                    if kind == <$key as Key>::KIND {
                        $(self.set::<$column>(Row::new(index), $blank);)+
                    }
                }

                fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
                    if changes.kind == <$key as Key>::KIND {
                        $(self.changes_in::<$column>(other, changes);)+
                    }
                }
            }

            #[allow(unused_variables, reason = "some kinds have nothing but caches")]
            impl Saved for Chunks<$name> {
                fn visit(pair: [&Self; 2], base: u32, visitor: &mut impl Visitor) {
                    $($(crate::store::declared!(visit visitor base pair; $how $tag $field; ($column,));)?)+
                }

                fn load(&mut self, base: u32, loader: &mut impl Loader) {
                    $($(crate::store::declared!(load loader base self; $how $tag $field; ($column,));)?)+
                }
            }
        };
    };
}

pub(crate) use chunked;
