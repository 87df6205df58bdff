//! Entities and city ids, both ways.

use alloc::sync::Arc;
use alloc::vec::Vec;

use burgh::{City, Error, Id, Snapshot};
use burgh_links::{Mark, Table};
use hecs::{Entity, NoSuchEntity, World};

use crate::city_id::{CityId, Dropped};

/// The links between one world and one city. A thing has at most one entity, and an entity one thing.
#[derive(Debug, Default)]
pub struct Links {
    table: Table<Entity>,
    dropped: Dropped,
}

/// What the host may have to act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// An entity's thing has left the city. The entity is still there, without its [`CityId`].
    Unlinked {
        /// The entity.
        entity: Entity,
        /// The id that it had.
        id: Id,
    },
    /// A restore brought back a thing, and linked it to the entity that it had then.
    Relinked {
        /// The entity.
        entity: Entity,
        /// The thing.
        id: Id,
    },
    /// A restore brought back a thing whose entity has been despawned. Spawn another, and link it.
    Orphaned {
        /// The thing.
        id: Id,
    },
    /// The city would not remove a despawned entity's thing, such as a definition.
    Refused {
        /// The thing, which stays.
        id: Id,
        /// Why.
        error: Error,
    },
}

/// A city and its links at one moment, from [`Links::snapshot`].
#[derive(Clone)]
pub struct LinkedSnapshot {
    city: Snapshot,
    links: Mark<Entity>,
    /// Tells whether the links were cleared since, after which a handle may be another entity's.
    dropped: Dropped,
}

impl LinkedSnapshot {
    /// The city's own snapshot, to query or to save.
    pub fn city(&self) -> &Snapshot {
        &self.city
    }
}

impl Links {
    /// No links.
    pub fn new() -> Self {
        Self::default()
    }

    /// Links an entity to a thing, in place of any link that either had.
    pub fn link(
        &mut self,
        world: &mut World,
        entity: Entity,
        thing: impl Into<Id>,
    ) -> Result<(), NoSuchEntity> {
        let id = thing.into();
        world.entity(entity)?;
        self.unlink(world, entity);
        if let Some(former) = self.table.insert(id, entity).filter(|&it| has(world, it, id)) {
            _ = world.remove_one::<CityId>(former);
        }
        world.insert_one(entity, CityId::new(id, entity, &self.dropped))
    }

    /// Unlinks an entity, so that its thing outlives it, and gives that thing.
    pub fn unlink(&mut self, world: &mut World, entity: Entity) -> Option<Id> {
        let id = world.remove_one::<CityId>(entity).ok()?.id();
        self.table.remove(id);
        Some(id)
    }

    /// The entity of a thing. One that was despawned is given until the next [`sync`](Self::sync).
    pub fn entity(&self, thing: impl Into<Id>) -> Option<Entity> {
        self.table.get(thing.into())
    }

    /// Every link, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (Id, Entity)> {
        self.table.iter()
    }

    /// Removes the things of despawned entities, in the order of their ids, and then unlinks the
    /// entities whose things are gone, for whatever reason. Call it once a frame.
    pub fn sync(&mut self, world: &mut World, city: &mut City) -> Vec<Change> {
        let mut changes = Vec::new();
        for id in self.take_despawned(world) {
            // It may have gone with another, as a citizen does with a household.
            if city.contains(id)
                && let Err(error) = city.remove(id)
            {
                changes.push(Change::Refused { id, error });
            }
        }
        let stale = self.table.stale(city);
        changes.extend(self.take_links(world, stale));
        changes
    }

    /// The city and the links as they are. Despawns since the last [`sync`](Self::sync) have not
    /// reached it.
    pub fn snapshot(&self, city: &mut City) -> LinkedSnapshot {
        let dropped = Arc::clone(&self.dropped);
        LinkedSnapshot { city: city.snapshot(), links: self.table.mark(), dropped }
    }

    /// Puts the city and the links back as they were. Despawns that waited remove nothing.
    ///
    /// If you roll your world back too, do that first, and respawn with [`World::spawn_at`]. From
    /// before a [`clear`](Self::clear), every thing that was linked comes back orphaned.
    pub fn restore(
        &mut self,
        world: &mut World,
        city: &mut City,
        snapshot: &LinkedSnapshot,
    ) -> Vec<Change> {
        city.restore(&snapshot.city);
        self.take_despawned(world);
        let mut changes = self.take_links(world, self.table.gained_since(&snapshot.links));
        let lost = self.table.lost_since(&snapshot.links);
        let is_same_world = Arc::ptr_eq(&self.dropped, &snapshot.dropped);
        for (id, entity) in lost.into_iter().filter(|&(id, _)| city.contains(id)) {
            let is_relinked = is_same_world && self.link(world, entity, id).is_ok();
            changes.push(match is_relinked {
                true => Change::Relinked { entity, id },
                false => Change::Orphaned { id },
            });
        }
        // A host despawns what is unlinked, and that would take the thing that it has got back.
        changes.retain(|change| match *change {
            Change::Unlinked { entity, .. } => world.get::<&CityId>(entity).is_err(),
            _ => true,
        });
        changes.extend(self.sync(world, city));
        changes
    }

    /// For a city that was loaded from an earlier save of the present one, whose ids name the same
    /// things: keeps the links to those that it has. Despawns that waited remove nothing.
    pub fn rewind(&mut self, world: &mut World, city: &mut City) -> Vec<Change> {
        self.take_despawned(world);
        self.table.forget_city();
        self.sync(world, city)
    }

    /// Unlinks every entity and removes nothing. Call it before you clear the world, or put another
    /// city in place, where an id may name another thing.
    pub fn clear(&mut self, world: &mut World) {
        self.take_despawned(world);
        self.take_links(world, self.table.iter().collect());
        *self = Self::new();
    }

    /// Forgets the links whose components are gone, and gives the things whose entities went too.
    fn take_despawned(&mut self, world: &World) -> Vec<Id> {
        let mut dropped = core::mem::take(&mut *self.dropped.lock());
        // The order of despawns may come from a query, and must not reach the city.
        dropped.sort_unstable();
        let mut despawned = Vec::new();
        for (id, entity) in dropped {
            if self.table.get(id) == Some(entity) && !has(world, entity, id) {
                self.table.remove(id);
                despawned.extend((!world.contains(entity)).then_some(id));
            }
        }
        despawned
    }

    fn take_links(&mut self, world: &mut World, links: Vec<(Id, Entity)>) -> Vec<Change> {
        let take = |(id, entity)| {
            self.table.remove(id);
            _ = world.remove_one::<CityId>(entity);
            Change::Unlinked { entity, id }
        };
        links.into_iter().map(take).collect()
    }
}

fn has(world: &World, entity: Entity, id: Id) -> bool {
    world.get::<&CityId>(entity).is_ok_and(|it| it.id() == id)
}
