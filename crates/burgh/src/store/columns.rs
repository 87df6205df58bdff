use core::any::TypeId;
use core::marker::PhantomData;

use burgh_frame::{SLICES, Slices};
use hecs::{Archetype, Component, Entity, EntityBuilder, World};

/// Marks the entities of slice `N`, so that each slice is an archetype of its own.
struct Slice<const N: u8>;

type Marker = (TypeId, fn(&mut EntityBuilder));

const fn marker<const N: u8>() -> Marker {
    (TypeId::of::<Slice<N>>(), |builder| _ = builder.add(Slice::<N>))
}

#[rustfmt::skip]
static MARKERS: [Marker; SLICES] = [
    marker::<0>(), marker::<1>(), marker::<2>(), marker::<3>(),
    marker::<4>(), marker::<5>(), marker::<6>(), marker::<7>(),
    marker::<8>(), marker::<9>(), marker::<10>(), marker::<11>(),
    marker::<12>(), marker::<13>(), marker::<14>(), marker::<15>(),
];

/// The one or two columns that a sliced system reads for a kind of thing: one archetype a slice.
///
/// A thing's entity is the index of its id. Entities are emptied and never despawned, so neither
/// the free list nor the generations of `hecs` come into play.
pub(crate) struct Columns<A, B = ()> {
    world: World,
    builder: EntityBuilder,
    slices: Slices,
    columns: PhantomData<(A, B)>,
}

impl<A, B> Default for Columns<A, B> {
    fn default() -> Self {
        let (world, builder, slices) = Default::default();
        Self { world, builder, slices, columns: PhantomData }
    }
}

#[inline]
fn entity(index: u32) -> Entity {
    Entity::from_bits(1 << 32 | u64::from(index)).unwrap_or(Entity::DANGLING)
}

const PRESENT: &str = "every thing has a row";

impl<A: Component + Copy, B: Component + Copy> Columns<A, B> {
    /// Gives a new thing a row in the emptiest slice.
    pub(crate) fn join(&mut self, index: u32, row: (A, B)) {
        let slice = self.slices.join();
        self.put(index, slice, row);
    }

    /// Gives a thing a row in the slice that it had, or holds its index vacant. Indices must come
    /// in order: `hecs` takes quadratic time otherwise.
    pub(crate) fn restore(&mut self, index: u32, row: Option<(u8, (A, B))>) {
        match row {
            Some((slice, row)) => {
                self.slices.rejoin(slice);
                self.put(index, slice, row);
            }
            None => self.empty(index),
        }
    }

    pub(crate) fn slice_of(&self, index: u32) -> u8 {
        let row = self.world.entity(entity(index)).expect(PRESENT);
        let mut slices = row
            .component_types()
            .filter_map(|column| MARKERS.iter().position(|marker| marker.0 == column));
        slices.next().expect(PRESENT) as u8
    }

    pub(crate) fn leave(&mut self, index: u32) {
        self.slices.leave(self.slice_of(index));
        self.empty(index);
    }

    fn put(&mut self, index: u32, slice: u8, (a, b): (A, B)) {
        (MARKERS[usize::from(slice)].1)(self.builder.add(a).add(b));
        self.world.spawn_at(entity(index), self.builder.build());
    }

    fn empty(&mut self, index: u32) {
        self.world.spawn_at(entity(index), self.builder.build());
    }

    pub(crate) fn slices(&self) -> &Slices {
        &self.slices
    }

    /// A slice's rows, unless it never had any.
    pub(crate) fn slice(&self, slice: u8) -> Option<&Archetype> {
        let marker = MARKERS[usize::from(slice)].0;
        self.world.archetypes().find(|archetype| archetype.has_dynamic(marker))
    }

    pub(crate) fn get<T: Component + Copy>(&self, index: u32) -> T {
        *self.world.get::<&T>(entity(index)).expect(PRESENT)
    }

    #[inline]
    pub(crate) fn get_mut<T: Component>(&mut self, index: u32) -> &mut T {
        self.world.query_one_mut::<&mut T>(entity(index)).expect(PRESENT)
    }

    /// Changes one column for many things, through one view: several times faster than `get_mut`.
    #[inline]
    pub(crate) fn update<T: Component, V>(
        &mut self,
        changes: impl Iterator<Item = (u32, V)>,
        change: impl Fn(&mut T, V),
    ) {
        let mut view = self.world.view_mut::<&mut T>();
        for (index, value) in changes {
            change(view.get_mut(entity(index)).expect(PRESENT), value);
        }
    }
}

impl<A: Component + Copy, B: Component + Copy> Clone for Columns<A, B> {
    fn clone(&self) -> Self {
        let mut copy = Self { slices: self.slices.clone(), ..Self::default() };
        for index in 0..self.world.len() {
            copy.empty(index);
        }
        for slice in 0..SLICES as u8 {
            let Some(rows) = self.slice(slice) else { continue };
            let (a, b) = (rows.get::<&A>().expect(PRESENT), rows.get::<&B>().expect(PRESENT));
            for (row, &index) in rows.ids().iter().enumerate() {
                copy.put(index, slice, (a[row], b[row]));
            }
        }
        copy
    }
}
