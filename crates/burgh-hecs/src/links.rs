//! Entities and city ids, both ways.

use alloc::sync::Arc;
use alloc::vec::Vec;

use burgh::links::{Mark, Table};
use burgh::{City, Error, Id, Snapshot};
use hecs::{Archetype, Entity, NoSuchEntity, World};

use crate::city_id::{CityId, Dropped};

/// The links between one world and one city. A thing has at most one entity, and an entity one thing.
#[derive(Debug, Default)]
pub struct Links {
    table: Table<Entity>,
    dropped: Dropped,
    lineage: Lineage,
}

/// Is replaced by a clear or a load, after which a handle may be another entity's.
type Lineage = Arc<()>;

/// All that [`Links`] knows, to go with a copy of its world.
#[derive(Clone)]
pub(crate) struct LinksCopy {
    pub(crate) table: Mark<Entity>,
    /// The links whose components have gone since the last sync.
    pub(crate) waiting: Vec<(Id, Entity)>,
    pub(crate) lineage: Lineage,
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
    /// An entity and its thing are both there, but the [`CityId`] went without an
    /// [`unlink`](Links::unlink), as it does when a world is rebuilt. If the handle still means the
    /// same entity, link them again.
    Lost {
        /// The entity.
        entity: Entity,
        /// The thing.
        id: Id,
    },
    /// A thing stays or has come back, as after a restore, but its entity is not in the world. Spawn
    /// another, and link it.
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
    lineage: Lineage,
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
        // A component that was moved here must not take another entity's link along.
        (self.table.get(id) == Some(entity)).then(|| self.table.remove(id))?;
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
        let mut broken = self.take_dropped(world);
        for (id, _) in broken.extract_if(.., |&mut (_, entity)| !world.contains(entity)) {
            // It may have gone with another, as a citizen does with a household.
            if city.contains(id)
                && let Err(error) = city.remove(id)
            {
                changes.push(Change::Refused { id, error });
            }
        }
        broken.extend(self.take_absent(world));
        changes.extend(tell(world, city, broken));
        let stale = self.table.stale(city);
        changes.extend(self.take_links(world, stale));
        changes
    }

    /// The city and the links as they are. Despawns since the last [`sync`](Self::sync) have not
    /// reached it.
    pub fn snapshot(&self, city: &mut City) -> LinkedSnapshot {
        let lineage = Arc::clone(&self.lineage);
        LinkedSnapshot { city: city.snapshot(), links: self.table.mark(), lineage }
    }

    /// Puts the city and the links back as they were. Despawns that waited remove nothing.
    ///
    /// To roll your world back too, use a [`Game`](crate::Game). From before a
    /// [`clear`](Self::clear) or a [`load`](crate::Game::load), every thing that was linked comes back
    /// orphaned.
    pub fn restore(
        &mut self,
        world: &mut World,
        city: &mut City,
        snapshot: &LinkedSnapshot,
    ) -> Vec<Change> {
        city.restore(&snapshot.city);
        let mut broken = [self.take_dropped(world), self.take_absent(world)].concat();
        // The others were not there then, or are made again below.
        broken.retain(|&(id, entity)| snapshot.links.get(id) == Some(entity) && !city.contains(id));
        let mut changes = tell(world, city, broken);
        changes.extend(self.take_links(world, self.table.gained_since(&snapshot.links)));
        let lost = self.table.lost_since(&snapshot.links);
        let is_same_world = Arc::ptr_eq(&self.lineage, &snapshot.lineage);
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
    /// things: keeps the links to those that it has. Despawns that waited remove nothing, and
    /// leave their things orphaned.
    pub fn rewind(&mut self, world: &mut World, city: &mut City) -> Vec<Change> {
        let broken = self.take_dropped(world);
        let mut changes = tell(world, city, broken);
        self.table.forget_city();
        changes.extend(self.sync(world, city));
        changes
    }

    /// Unlinks every entity and removes nothing. Call it before you clear the world, or put another
    /// city in place, where an id may name another thing.
    pub fn clear(&mut self, world: &mut World) {
        self.take_links(world, self.table.iter().collect());
        *self = Self::new();
    }

    pub(crate) fn copy(&self, world: &World) -> LinksCopy {
        let (table, lineage) = (self.table.mark(), Arc::clone(&self.lineage));
        LinksCopy { table, waiting: self.waiting(world), lineage }
    }

    /// The links of a copy. Each entity that had a [`CityId`] needs one from [`Self::component`].
    pub(crate) fn from_copy(copy: &LinksCopy) -> Self {
        let LinksCopy { table, waiting, lineage } = copy.clone();
        Self { table: table.into(), dropped: Arc::new(waiting.into()), lineage }
    }

    pub(crate) fn component(&self, id: Id, entity: Entity) -> CityId {
        CityId::new(id, entity, &self.dropped)
    }

    /// The links whose components were dropped.
    fn waiting(&self, world: &World) -> Vec<(Id, Entity)> {
        let mut links = self.dropped.lock().clone();
        links.retain(|&(id, entity)| self.table.get(id) == Some(entity) && !has(world, entity, id));
        // The order of despawns may come from a query, and must not reach the city.
        links.sort_unstable();
        links.dedup();
        links
    }

    fn take_dropped(&mut self, world: &World) -> Vec<(Id, Entity)> {
        let links = self.waiting(world);
        *self.dropped.lock() = Vec::new();
        links.iter().for_each(|&(id, _)| _ = self.table.remove(id));
        links
    }

    /// Forgets the links whose components live on elsewhere, as in a world that this one replaced.
    fn take_absent(&mut self, world: &World) -> Vec<(Id, Entity)> {
        let linked = world.archetypes().filter(|it| it.has::<CityId>()).map(Archetype::len);
        if linked.sum::<u32>() as usize >= self.table.len() {
            return Vec::new();
        }
        let links: Vec<_> = self.iter().filter(|&(id, entity)| !has(world, entity, id)).collect();
        links.iter().for_each(|&(id, _)| _ = self.table.remove(id));
        links
    }

    fn take_links(&mut self, world: &mut World, links: Vec<(Id, Entity)>) -> Vec<Change> {
        let take = |(id, entity)| {
            self.table.remove(id);
            if has(world, entity, id) {
                _ = world.remove_one::<CityId>(entity);
            }
            Change::Unlinked { entity, id }
        };
        links.into_iter().map(take).collect()
    }
}

/// Says what is left of each broken link.
fn tell(world: &World, city: &City, broken: Vec<(Id, Entity)>) -> Vec<Change> {
    let change = |(id, entity)| match (world.contains(entity), city.contains(id)) {
        (true, true) => Some(Change::Lost { entity, id }),
        (false, true) => Some(Change::Orphaned { id }),
        // A host despawns what is unlinked, and this entity may have another thing by now.
        (true, false) if !world.satisfies::<&CityId>(entity) => {
            Some(Change::Unlinked { entity, id })
        }
        (_, false) => None,
    };
    broken.into_iter().filter_map(change).collect()
}

fn has(world: &World, entity: Entity, id: Id) -> bool {
    world.get::<&CityId>(entity).is_ok_and(|it| it.id() == id)
}
