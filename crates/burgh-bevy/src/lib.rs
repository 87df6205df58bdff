//! Burgh in Bevy: a city that steps in `FixedUpdate`, its events as messages, and entities linked to
//! its things.
//!
//! ```
//! use bevy_app::{App, FixedUpdate};
//! use burgh_bevy::burgh::Command;
//! use burgh_bevy::{BurghPlugin, CityId, Orders, Simulation};
//!
//! let mut app = App::new();
//! app.add_plugins(BurghPlugin { seed: 7 });
//! let world = app.world_mut();
//! let corner = world.spawn_empty().id();
//! world.resource_mut::<Orders>().add(0, corner, Command::AddNode { x: 100.0, y: 0.0 });
//!
//! world.run_schedule(FixedUpdate);
//! let id = world.get::<CityId>(corner).unwrap().0;
//! assert!(world.resource::<Simulation>().contains(id));
//! ```

mod links;
mod orders;
mod simulation;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
pub use burgh;
use burgh::City;

pub use crate::links::{CityId, Links, Orphaned, Unlinked};
pub use crate::orders::{Orders, Refused};
pub use crate::simulation::{LinkedSnapshot, Simulation};

/// Adds a [`Simulation`] with an empty city, unless the app has one, and runs [`CityStep`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BurghPlugin {
    /// The empty city's seed.
    pub seed: u64,
}

impl Plugin for BurghPlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Simulation>() {
            Simulation::replace(app.world_mut(), City::new(self.seed));
        }
        let systems = (
            links::link_spawned,
            links::remove_despawned,
            orders::carry_out,
            advance,
            links::unlink_stale,
        );
        app.init_resource::<Pace>()
            .init_resource::<Orders>()
            .init_resource::<Links>()
            .add_message::<CityEvent>()
            .add_message::<Orphaned>()
            .add_message::<Refused>()
            .add_message::<Unlinked>()
            .add_systems(FixedUpdate, systems.chain().in_set(CityStep));
    }
}

/// The plugin's work in `FixedUpdate`, in this order: removes the things of despawned entities,
/// carries out the [`Orders`], advances the city, writes its events, and unlinks what is gone.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CityStep;

/// How fast the city runs.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pace {
    /// A paused city runs no ticks, but still takes orders and writes their events.
    pub paused: bool,
    /// The speed: ticks in each run of `FixedUpdate`. Default 1.
    pub ticks_per_step: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { paused: false, ticks_per_step: 1 }
    }
}

/// An event of a kind chosen with [`City::subscribe`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct CityEvent(pub burgh::Event);

fn advance(pace: Res<Pace>, mut city: ResMut<Simulation>, mut events: MessageWriter<CityEvent>) {
    if !pace.paused {
        city.advance(pace.ticks_per_step);
    }
    events.write_batch(city.drain_events().map(CityEvent));
}
