//! The city as a resource, and putting another in its place.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use burgh::City;

use crate::{CityEvent, Links, Orders, Refused, links};

/// The city. Commands given here act at once, in your order: from a query, use [`Orders`].
///
/// Never assign a city through this resource: what was meant for the old one would reach the new
/// one. Use [`replace`](Self::replace) or [`rewind`](Self::rewind).
///
/// ```compile_fail,E0423
/// let _ = burgh_bevy::Simulation(burgh_bevy::burgh::City::new(7));
/// ```
#[derive(Resource, Debug)]
pub struct Simulation(City);

impl Simulation {
    /// Puts any city in place, such as one from [`City::load`].
    ///
    /// Every entity is [`Unlinked`](crate::Unlinked), since its id may name another thing there.
    /// Waiting orders and despawns, and [`CityEvent`] and [`Refused`] messages, are forgotten.
    pub fn replace(world: &mut World, city: City) {
        Self::put(world, city);
        links::unlink_unless(world, |_, _| false);
    }

    /// The same for an earlier state of the present city, whose ids name the same things: entities
    /// keep their links to the things that it has.
    pub fn rewind(world: &mut World, city: City) {
        Self::put(world, city);
        links::unlink_stale(world);
    }

    fn put(world: &mut World, city: City) {
        world.insert_resource(Self(city));
        world.insert_resource(Orders::default());
        world.get_resource_or_init::<Links>().despawned.clear();
        forget::<CityEvent>(world);
        forget::<Refused>(world);
    }
}

fn forget<M: Message>(world: &mut World) {
    if let Some(mut messages) = world.get_resource_mut::<Messages<M>>() {
        messages.clear();
    }
}

impl Deref for Simulation {
    type Target = City;

    fn deref(&self) -> &City {
        &self.0
    }
}

impl DerefMut for Simulation {
    fn deref_mut(&mut self) -> &mut City {
        &mut self.0
    }
}
