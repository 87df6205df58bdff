//! Entities and city ids, both ways.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use burgh::Id;
use burgh::links::{Mark, Table};

use crate::Simulation;

/// Links its entity to a thing in the city. Another entity that had this id is [`Unlinked`].
///
/// Despawning the entity removes the thing at the next step. Removing this component only unlinks.
/// A clone of the entity is not linked.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = link, on_discard = unlink, on_despawn = note_despawn)]
#[component(clone_behavior = Ignore)]
pub struct CityId(pub Id);

/// Finds the entity that has a [`CityId`].
#[derive(Resource, Debug, Default)]
pub struct Links {
    pub(crate) entities: Table<Entity>,
    pub(crate) waiting: Waiting,
}

/// What the next step must see to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waiting {
    /// Links that wait for their entities to be spawned.
    pub(crate) reserved: BTreeMap<Id, Entity>,
    /// In the order of ids, since the order of despawns may come from a query.
    pub(crate) despawned: BTreeSet<Id>,
}

impl Links {
    /// The entity that is linked to a thing.
    pub fn entity(&self, thing: impl Into<Id>) -> Option<Entity> {
        self.entities.get(thing.into())
    }
}

/// An entity lost its [`CityId`]: the thing left the city, or another entity took the id. The
/// entity is still there, and despawning it now does nothing to the city.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unlinked {
    /// The entity.
    pub entity: Entity,
    /// The id that it had.
    pub id: Id,
}

/// A restore brought back a thing whose entity has been despawned. Spawn another with its [`CityId`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orphaned {
    /// The thing.
    pub id: Id,
}

fn link(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&CityId(id)) = world.get(entity) else { return };
    let Some(mut links) = world.get_resource_mut::<Links>() else { return };
    links.waiting.despawned.remove(&id);
    links.waiting.reserved.remove(&id);
    if let Some(former) = links.entities.insert(id, entity) {
        world.commands().queue(move |world: &mut World| take_link(world, former, id));
    }
}

fn unlink(mut world: DeferredWorld, context: HookContext) {
    if let Some((id, mut links)) = own_link(&mut world, context.entity) {
        links.entities.remove(id);
    }
}

fn note_despawn(mut world: DeferredWorld, context: HookContext) {
    if let Some((id, mut links)) = own_link(&mut world, context.entity) {
        links.waiting.despawned.insert(id);
    }
}

/// The entity's id, unless another has taken it.
fn own_link<'a>(world: &'a mut DeferredWorld, entity: Entity) -> Option<(Id, Mut<'a, Links>)> {
    let &CityId(id) = world.get(entity)?;
    let links = world.get_resource_mut::<Links>()?;
    (links.entity(id) == Some(entity)).then_some((id, links))
}

fn take_link(world: &mut World, entity: Entity, id: Id) {
    if world.get(entity) == Some(&CityId(id)) {
        world.entity_mut(entity).remove::<CityId>();
        world.write_message(Unlinked { entity, id });
    }
}

/// `Commands` hands out an entity before it spawns it. Only the link waits for that, so the moment
/// at which Bevy applies its commands does not reach the city.
pub(crate) fn link_when_spawned(world: &mut World, entity: Entity, id: Id) {
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert(CityId(id));
    } else if world.entities().contains(entity) {
        world.resource_mut::<Links>().waiting.reserved.insert(id, entity);
    } else {
        world.resource_mut::<Links>().waiting.despawned.insert(id);
    }
}

pub(crate) fn link_spawned(world: &mut World) {
    for (id, entity) in std::mem::take(&mut world.resource_mut::<Links>().waiting.reserved) {
        link_when_spawned(world, entity, id);
    }
}

pub(crate) fn unlink_stale(world: &mut World) {
    let stale = world.resource_scope(|world, mut links: Mut<Links>| {
        let mut city = world.resource_mut::<Simulation>();
        let mut stale = links.entities.stale(city.bypass_change_detection());
        let reserved = links.waiting.reserved.iter().map(|(&id, &entity)| (id, entity));
        stale.extend(reserved.filter(|&(id, _)| !city.contains(id)));
        stale
    });
    take_links(world, stale);
}

pub(crate) fn unlink_all(world: &mut World) {
    let links = world.resource::<Links>();
    let reserved = links.waiting.reserved.iter().map(|(&id, &entity)| (id, entity));
    take_links(world, links.entities.iter().chain(reserved).collect());
}

/// The links to keep beside a snapshot, those that wait for their entities among them.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    entities: Mark<Entity>,
    reserved: BTreeMap<Id, Entity>,
}

pub(crate) fn keep(world: &World) -> Kept {
    let links = world.resource::<Links>();
    Kept { entities: links.entities.mark(), reserved: links.waiting.reserved.clone() }
}

pub(crate) fn put_back(world: &mut World, kept: &Kept) {
    let links = world.resource::<Links>();
    let reserved = |all: &BTreeMap<Id, Entity>| all.clone().into_iter();
    let mut gained = links.entities.gained_since(&kept.entities);
    gained.extend(reserved(&links.waiting.reserved));
    gained.retain(|(id, entity)| kept.reserved.get(id) != Some(entity));
    take_links(world, gained);

    let mut lost = world.resource::<Links>().entities.lost_since(&kept.entities);
    lost.extend(reserved(&kept.reserved));
    for (id, entity) in lost {
        let is_linked = world.get(entity) == Some(&CityId(id));
        if is_linked || !world.resource::<Simulation>().contains(id) {
            continue;
        } else if world.entities().contains(entity) {
            link_when_spawned(world, entity, id);
        } else {
            world.write_message(Orphaned { id });
        }
    }
    unlink_stale(world);
    keep_true_messages(world);
}

/// A host despawns what is unlinked and spawns for what is orphaned. After a restore, an unread
/// message of either kind may no longer be true, and acting on it would remove or steal a thing.
fn keep_true_messages(world: &mut World) {
    retain(world, |world, it: &Unlinked| {
        world.get_entity(it.entity).is_ok_and(|entity| !entity.contains::<CityId>())
    });
    let mut told = BTreeSet::new();
    retain(world, |world, &Orphaned { id }| {
        let is_orphan = world.resource::<Links>().entity(id).is_none();
        is_orphan && world.resource::<Simulation>().contains(id) && told.insert(id)
    });
}

/// Bevy cannot take one message back, so if any must go, the others are written again.
fn retain<M: Message + Copy>(world: &mut World, mut holds: impl FnMut(&World, &M) -> bool) {
    let Some(messages) = world.get_resource::<Messages<M>>() else { return };
    let kept: Vec<M> =
        messages.get_cursor().read(messages).filter(|it| holds(world, it)).copied().collect();
    if kept.len() < messages.len() {
        world.resource_mut::<Messages<M>>().clear();
        world.write_message_batch(kept);
    }
}

fn take_links(world: &mut World, links: Vec<(Id, Entity)>) {
    for (id, entity) in links {
        if world.resource_mut::<Links>().waiting.reserved.remove(&id).is_some() {
            world.write_message(Unlinked { entity, id });
        } else {
            take_link(world, entity, id);
        }
    }
}
