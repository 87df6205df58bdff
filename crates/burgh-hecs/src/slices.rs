//! Update-frame slicing on `hecs`: a slow system's entities are spread over sixteen slices, and
//! each firing visits one of them as plain columns.
//!
//! A slice is a marker component, so that `hecs` stores its entities side by side. The world is
//! the only state: despawn, and add or remove components, as you always do.
//!
//! ```
//! use burgh_hecs::slices::{self, Schedule, TICKS_PER_DAY};
//!
//! struct Rust(u32);
//!
//! let mut world = hecs::World::new();
//! let fence = slices::spawn::<Rust>(&mut world, (Rust(0), "fence"));
//!
//! let schedule = Schedule::new(4096, 1).unwrap();
//! for tick in 0..TICKS_PER_DAY {
//!     for chunk in slices::due(&world, schedule, tick) {
//!         let Some(mut column) = chunk.column_mut::<Rust>() else { continue };
//!         column.iter_mut().for_each(|rust| rust.0 += 1);
//!     }
//! }
//! // 64 firings, of which every sixteenth visits the fence.
//! assert_eq!(world.get::<&Rust>(fence).unwrap().0, 4);
//! ```

use core::any::TypeId;
use core::ops::{Deref, DerefMut};

pub use burgh_frame::{SLICES, Schedule, TICKS_PER_DAY};
use hecs::{Archetype, Component, DynamicBundle, Entity, EntityBuilder, NoSuchEntity, World};

/// The component that marks the entities of slice `N`.
pub(crate) struct Slice<const N: u8>;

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

fn slice_among(mut types: impl Iterator<Item = TypeId>) -> Option<u8> {
    types.find_map(|id| (0..).zip(&MARKERS).find(|(_, marker)| marker.0 == id).map(|it| it.0))
}

/// The slice with the fewest entities that have a `Kind`, the lowest on a tie.
pub fn emptiest<Kind: Component>(world: &World) -> u8 {
    let mut counts = [0; SLICES];
    for archetype in world.archetypes().filter(|archetype| archetype.has::<Kind>()) {
        if let Some(slice) = slice_among(archetype.component_types()) {
            counts[usize::from(slice)] += archetype.len();
        }
    }
    (0..SLICES as u8).min_by_key(|&slice| counts[usize::from(slice)]).unwrap_or(0)
}

/// Spawns an entity into the [`emptiest`] slice for its `Kind`: the component that its system
/// visits.
pub fn spawn<Kind: Component>(world: &mut World, components: impl DynamicBundle) -> Entity {
    let slice = emptiest::<Kind>(world);
    spawn_in(world, slice, EntityBuilder::new().add_bundle(components))
}

/// Spawns what is in `builder` into a given slice, taken modulo [`SLICES`].
pub fn spawn_in(world: &mut World, slice: u8, builder: &mut EntityBuilder) -> Entity {
    (MARKERS[usize::from(slice) % SLICES].1)(builder);
    world.spawn(builder.build())
}

/// Puts an entity that has no slice into one, taken modulo [`SLICES`], as after [`World::spawn_at`].
/// One that has a slice keeps it.
pub fn put(world: &mut World, entity: Entity, slice: u8) -> Result<(), NoSuchEntity> {
    let mut builder = EntityBuilder::new();
    if slice_of(world, entity).is_none() {
        (MARKERS[usize::from(slice) % SLICES].1)(&mut builder);
    }
    world.insert(entity, builder.build())
}

/// The slice of an entity, if it exists and has one.
pub fn slice_of(world: &World, entity: Entity) -> Option<u8> {
    slice_among(world.entity(entity).ok()?.component_types())
}

/// The entities of one slice that have the same components. Row `n` of each column is one entity.
#[derive(Clone, Copy)]
pub struct Chunk<'a>(&'a Archetype);

impl<'a> Chunk<'a> {
    /// Each entity's [`Entity::id`]: a key for dice that does not depend on the order of the rows.
    /// A rollback or a load must then keep the ids and [`World::freelist`], as [`Game`](crate::Game) does.
    pub fn ids(self) -> &'a [u32] {
        self.0.ids()
    }

    /// The column of `T`, if these entities have one.
    ///
    /// # Panics
    /// As `hecs` does, while that column is borrowed for writing.
    pub fn column<T: Component>(self) -> Option<impl Deref<Target = [T]> + 'a> {
        self.0.get::<&T>()
    }

    /// The same, for writing.
    ///
    /// # Panics
    /// As `hecs` does, while that column is borrowed.
    pub fn column_mut<T: Component>(self) -> Option<impl DerefMut<Target = [T]> + 'a> {
        self.0.get::<&mut T>()
    }
}

/// The chunks of a slice, taken modulo [`SLICES`]. None is empty.
pub fn chunks(world: &World, slice: u8) -> impl Iterator<Item = Chunk<'_>> {
    let marker = MARKERS[usize::from(slice) % SLICES].0;
    world.archetypes().filter(move |it| !it.is_empty() && it.has_dynamic(marker)).map(Chunk)
}

/// The chunks that a system on this schedule visits on `tick`: none unless it fires.
pub fn due(world: &World, schedule: Schedule, tick: u64) -> impl Iterator<Item = Chunk<'_>> {
    schedule.fires(tick).then(|| chunks(world, schedule.slice(tick))).into_iter().flatten()
}
