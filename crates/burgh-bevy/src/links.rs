//! Entities and city ids, both ways.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use burgh::{City, Command, Id};

use crate::{Simulation, orders};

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
    entities: BTreeMap<Id, Entity>,
    /// Links that wait for their entities to be spawned.
    reserved: BTreeMap<Id, Entity>,
    /// In the order of ids, since the order of despawns may come from a query.
    pub(crate) despawned: BTreeSet<Id>,
}

impl Links {
    /// The entity that is linked to a thing.
    pub fn entity(&self, thing: impl Into<Id>) -> Option<Entity> {
        self.entities.get(&thing.into()).copied()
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

fn link(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&CityId(id)) = world.get(entity) else { return };
    let Some(mut links) = world.get_resource_mut::<Links>() else { return };
    links.despawned.remove(&id);
    links.reserved.remove(&id);
    if let Some(former) = links.entities.insert(id, entity) {
        world.commands().queue(move |world: &mut World| take_link(world, former, id));
    }
}

fn unlink(mut world: DeferredWorld, context: HookContext) {
    if let Some((id, mut links)) = own_link(&mut world, context.entity) {
        links.entities.remove(&id);
    }
}

fn note_despawn(mut world: DeferredWorld, context: HookContext) {
    if let Some((id, mut links)) = own_link(&mut world, context.entity) {
        links.despawned.insert(id);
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
        world.resource_mut::<Links>().reserved.insert(id, entity);
    } else {
        world.resource_mut::<Links>().despawned.insert(id);
    }
}

pub(crate) fn link_spawned(world: &mut World) {
    for (id, entity) in std::mem::take(&mut world.resource_mut::<Links>().reserved) {
        link_when_spawned(world, entity, id);
    }
}

pub(crate) fn remove_despawned(world: &mut World) {
    for thing in std::mem::take(&mut world.resource_mut::<Links>().despawned) {
        // It may have gone with another, as a citizen does with a household.
        if world.resource::<Simulation>().contains(thing) {
            orders::apply(world, Command::Remove { thing }, None);
        }
    }
}

pub(crate) fn unlink_stale(world: &mut World) {
    unlink_unless(world, |city, id| city.contains(id));
}

pub(crate) fn unlink_unless(world: &mut World, holds: impl Fn(&City, Id) -> bool) {
    let (city, links) = (world.resource::<Simulation>(), world.resource::<Links>());
    let all = links.entities.iter().chain(&links.reserved).map(|(&id, &entity)| (id, entity));
    for (id, entity) in all.filter(|&(id, _)| !holds(city, id)).collect::<Vec<_>>() {
        if world.resource_mut::<Links>().reserved.remove(&id).is_some() {
            world.write_message(Unlinked { entity, id });
        } else {
            take_link(world, entity, id);
        }
    }
}
