//! Commands whose order does not depend on the order of systems or queries.

use bevy_ecs::prelude::*;
use burgh::{BatchError, Command, Error, Outcome};

use crate::{Links, Simulation, links};

/// Commands for the next step. They are carried out by their keys, and equal keys by their
/// contents, so the city is the same in whatever order they were given.
///
/// Take a key from your own data, such as a tile's number or an id's bits, never from an `Entity`.
#[derive(Resource, Clone, Debug, Default)]
pub struct Orders(Vec<Order>);

#[derive(Clone, Debug)]
struct Order {
    rank: (u64, Vec<u8>),
    commands: Vec<Command>,
    entity: Option<Entity>,
    answer: Answer,
}

/// What is told of an order that is carried out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    Nothing,
    Outcomes,
    Inverse,
}

impl Orders {
    /// Gives a command.
    pub fn give(&mut self, key: u64, command: Command) {
        self.push(key, vec![command], None, Answer::Nothing);
    }

    /// Gives commands that are carried out together or not at all, such as an [`Order`](burgh::Order) or its inverse.
    /// A [`Done`] message has the ids of what they made.
    pub fn give_all(&mut self, key: u64, commands: impl Into<Vec<Command>>) {
        self.push(key, commands.into(), None, Answer::Outcomes);
    }

    /// The same, and the message has their inverse too.
    pub fn give_undoable(&mut self, key: u64, commands: impl Into<Vec<Command>>) {
        self.push(key, commands.into(), None, Answer::Inverse);
    }

    /// Gives a command that adds a thing, and links `entity` to that. If the entity is despawned
    /// first, nothing is added. If it is only reserved, the first step after its spawning links it.
    ///
    /// Equal commands need different keys. Else nothing says which entity gets which thing, and
    /// all of them are [`Refused`].
    pub fn add(&mut self, key: u64, entity: Entity, command: Command) {
        self.push(key, vec![command], Some(entity), Answer::Nothing);
    }

    fn push(&mut self, key: u64, commands: Vec<Command>, entity: Option<Entity>, answer: Answer) {
        self.0.push(Order { rank: (key, Command::encode(&commands)), commands, entity, answer });
    }

    pub(crate) fn entities(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.0.iter_mut().filter_map(|order| order.entity.as_mut())
    }
}

/// The city refused an order, or the removal of a despawned entity's thing.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The command, or of several the first that was refused.
    pub command: Command,
    /// The entity that was to be linked.
    pub entity: Option<Entity>,
    /// Why.
    pub error: Error,
}

/// The city has carried out an order of [`Orders::give_all`] or [`Orders::give_undoable`].
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Done {
    /// The key that it was given with.
    pub key: u64,
    /// What each command gave.
    pub outcomes: Vec<Outcome>,
    /// The order that undoes it, if that was asked for.
    pub inverse: Option<burgh::Order>,
}

pub(crate) fn carry_out(world: &mut World) {
    let mut orders = std::mem::take(&mut world.resource_mut::<Orders>().0);
    orders.retain(|order| order.entity.is_none_or(|entity| world.entities().contains(entity)));
    orders.sort_by(|a, b| a.rank.cmp(&b.rank));
    for equals in orders.chunk_by(|a, b| a.rank == b.rank) {
        for Order { commands, entity, answer, rank } in equals {
            if equals.len() > 1 && entity.is_some() {
                let reason = "equal commands for entities need different keys";
                let error = Error::NotPossible { reason };
                world.write_message(Refused {
                    command: commands[0].clone(),
                    entity: *entity,
                    error,
                });
            } else if let Some((outcomes, inverse)) = apply(world, commands, *entity, *answer)
                && *answer != Answer::Nothing
            {
                world.write_message(Done { key: rank.0, outcomes, inverse });
            }
        }
    }
}

pub(crate) fn remove_despawned(world: &mut World) {
    for thing in std::mem::take(&mut world.resource_mut::<Links>().waiting.despawned) {
        // It may have gone with another, as a citizen does with a household.
        if world.resource::<Simulation>().contains(thing) {
            apply(world, &[Command::Remove { thing }], None, Answer::Nothing);
        }
    }
}

fn apply(
    world: &mut World,
    commands: &[Command],
    entity: Option<Entity>,
    answer: Answer,
) -> Option<(Vec<Outcome>, Option<burgh::Order>)> {
    let mut city = world.resource_mut::<Simulation>();
    let result = match answer {
        Answer::Inverse => city.apply_undoable(commands).map(|it| (it.outcomes, Some(it.inverse))),
        _ => city.apply_all(commands).map(|outcomes| (outcomes, None)),
    };
    match result {
        Ok((outcomes, inverse)) => {
            if let (Some(&Outcome::Added(id)), Some(entity)) = (outcomes.first(), entity) {
                links::link_when_spawned(world, entity, id);
            }
            Some((outcomes, inverse))
        }
        Err(BatchError { index, error, .. }) => {
            world.write_message(Refused {
                command: commands[index as usize].clone(),
                entity,
                error,
            });
            None
        }
    }
}
