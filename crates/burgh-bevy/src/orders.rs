//! Commands whose order does not depend on the order of systems or queries.

use bevy_ecs::prelude::*;
use burgh::{Command, Error, Outcome};

use crate::{Links, Simulation, links};

/// Commands for the next step. They are carried out by their keys, and equal keys by their
/// contents, so the city is the same in whatever order they were given.
///
/// Take a key from your own data, such as a tile's number or an id's bits, never from an `Entity`.
#[derive(Resource, Debug, Default)]
pub struct Orders(Vec<Order>);

#[derive(Debug)]
struct Order {
    rank: (u64, Vec<u8>),
    command: Command,
    entity: Option<Entity>,
}

impl Orders {
    /// Gives a command.
    pub fn give(&mut self, key: u64, command: Command) {
        self.push(key, command, None);
    }

    /// Gives a command that adds a thing, and links `entity` to that. If the entity is despawned
    /// first, nothing is added. If it is only reserved, the first step after its spawning links it.
    ///
    /// Equal commands need different keys. Else nothing says which entity gets which thing, and
    /// all of them are [`Refused`].
    pub fn add(&mut self, key: u64, entity: Entity, command: Command) {
        self.push(key, command, Some(entity));
    }

    fn push(&mut self, key: u64, command: Command, entity: Option<Entity>) {
        let contents = Command::encode(std::slice::from_ref(&command));
        self.0.push(Order { rank: (key, contents), command, entity });
    }
}

/// The city refused an order, or the removal of a despawned entity's thing.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The command.
    pub command: Command,
    /// The entity that was to be linked.
    pub entity: Option<Entity>,
    /// Why.
    pub error: Error,
}

pub(crate) fn carry_out(world: &mut World) {
    let mut orders = std::mem::take(&mut world.resource_mut::<Orders>().0);
    orders.retain(|order| order.entity.is_none_or(|entity| world.entities().contains(entity)));
    orders.sort_by(|a, b| a.rank.cmp(&b.rank));
    for equals in orders.chunk_by(|a, b| a.rank == b.rank) {
        for Order { command, entity, .. } in equals {
            if equals.len() > 1 && entity.is_some() {
                let reason = "equal commands for entities need different keys";
                let error = Error::NotPossible { reason };
                world.write_message(Refused { command: command.clone(), entity: *entity, error });
            } else {
                apply(world, command.clone(), *entity);
            }
        }
    }
}

pub(crate) fn remove_despawned(world: &mut World) {
    for thing in std::mem::take(&mut world.resource_mut::<Links>().despawned) {
        // It may have gone with another, as a citizen does with a household.
        if world.resource::<Simulation>().contains(thing) {
            apply(world, Command::Remove { thing }, None);
        }
    }
}

fn apply(world: &mut World, command: Command, entity: Option<Entity>) {
    match world.resource_mut::<Simulation>().apply(command.clone()) {
        Ok(Outcome::Added(id)) => {
            if let Some(entity) = entity {
                links::link_when_spawned(world, entity, id);
            }
        }
        Ok(_) => {}
        Err(error) => {
            world.write_message(Refused { command, entity, error });
        }
    }
}
