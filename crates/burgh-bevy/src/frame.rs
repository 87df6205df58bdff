//! The city as a resource that a rollback library can save and load by itself.

use std::hash::{Hash, Hasher};

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use burgh::Snapshot;

use crate::links::{self, Waiting};
use crate::{Links, Orders, Simulation, Unlinked, replace};

/// The city at the end of a frame, with the orders and despawns that wait for the next, for a library such as
/// `bevy_ggrs` that rolls resources back by cloning them. A clone costs next to nothing, and its hash is the
/// city's [`sync_hash`](burgh::City::sync_hash).
///
/// It holds no links: that library brings entities back itself, and so must roll back their
/// [`CityId`](crate::CityId).
#[derive(Resource, Clone, Debug)]
pub struct CityFrame {
    city: Snapshot,
    orders: Orders,
    links: Waiting,
}

impl CityFrame {
    /// A system that notes the city as it is. Run it before the library saves its resources.
    pub fn save(world: &mut World) {
        let city = world.resource_mut::<Simulation>().bypass_change_detection().snapshot();
        let (orders, links) =
            (world.resource::<Orders>().clone(), world.resource::<Links>().waiting.clone());
        world.insert_resource(Self { city, orders, links });
    }

    /// A system that puts the city back as this resource has it. Run it once the library has loaded all else.
    pub fn load(world: &mut World) {
        let Some(Self { city, orders, links }) = world.get_resource().cloned() else { return };
        world.resource_mut::<Simulation>().restore(&city);
        replace::forget_what_waits(world);
        replace::forget::<Unlinked>(world);
        world.insert_resource(orders);
        world.resource_mut::<Links>().waiting = links;
        links::unlink_stale(world);
    }
}

impl Hash for CityFrame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.city.city().sync_hash(self.city.tick()));
    }
}

/// An entity that a rollback brings back is another `Entity`.
impl MapEntities for CityFrame {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for entity in self.orders.entities().chain(self.links.reserved.values_mut()) {
            *entity = mapper.get_mapped(*entity);
        }
    }
}
