//! Putting another city, or an earlier one, in the place of the present one.

use bevy_ecs::prelude::*;
use burgh::{City, Snapshot};

use crate::{CityEvent, Done, Links, Orders, Refused, Simulation, links};

/// The city and its links at one moment, from [`Simulation::snapshot`].
#[derive(Clone)]
pub struct LinkedSnapshot {
    city: Snapshot,
    links: links::Kept,
}

impl LinkedSnapshot {
    /// The city's own snapshot, to query or to save.
    pub fn city(&self) -> &Snapshot {
        &self.city
    }
}

impl Simulation {
    /// Puts any city in place, such as one from [`City::load`].
    ///
    /// Every entity is [`Unlinked`](crate::Unlinked), since its id may name another thing there.
    /// Waiting orders and despawns, and [`CityEvent`] and [`Refused`] messages, are forgotten.
    pub fn replace(world: &mut World, city: City) {
        Self::put(world, city);
        links::unlink_all(world);
    }

    /// The same for an earlier state of the present city, whose ids name the same things: entities
    /// keep their links to the things that it has.
    pub fn rewind(world: &mut World, city: City) {
        Self::put(world, city);
        links::unlink_stale(world);
    }

    /// The city and its links as they are, at a cost that follows what has changed. Waiting orders
    /// and despawns are not in it.
    pub fn snapshot(world: &mut World) -> LinkedSnapshot {
        let city = world.resource_mut::<Self>().bypass_change_detection().0.snapshot();
        LinkedSnapshot { city, links: links::keep(world) }
    }

    /// Puts the city and its links back as they were, and forgets what [`replace`](Self::replace)
    /// does.
    ///
    /// An entity that was linked since is [`Unlinked`](crate::Unlinked). A thing that comes back gets
    /// its entity again, or is [`Orphaned`](crate::Orphaned) if that has been despawned. Earlier
    /// messages of those kinds go if they no longer hold; one that still holds may come again.
    pub fn restore(world: &mut World, snapshot: &LinkedSnapshot) {
        world.resource_mut::<Self>().0.restore(&snapshot.city);
        forget_what_waits(world);
        links::put_back(world, &snapshot.links);
    }

    fn put(world: &mut World, city: City) {
        world.insert_resource(Self(city));
        world.get_resource_or_init::<Links>().entities.forget_city();
        forget_what_waits(world);
    }
}

pub(crate) fn forget_what_waits(world: &mut World) {
    world.insert_resource(Orders::default());
    world.resource_mut::<Links>().waiting.despawned.clear();
    forget::<CityEvent>(world);
    forget::<Refused>(world);
    forget::<Done>(world);
}

pub(crate) fn forget<M: Message>(world: &mut World) {
    if let Some(mut messages) = world.get_resource_mut::<Messages<M>>() {
        messages.clear();
    }
}
