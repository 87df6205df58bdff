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

mod advance;
mod frame;
mod links;
mod orders;
mod replace;
mod simulation;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
pub use burgh;
use burgh::City;

pub use crate::advance::{CityEvent, Pace};
pub use crate::frame::CityFrame;
pub use crate::links::{CityId, Links, Orphaned, Unlinked};
pub use crate::orders::{Done, Orders, Refused};
pub use crate::replace::LinkedSnapshot;
pub use crate::simulation::Simulation;

/// Adds a [`Simulation`] with an empty city, unless the app has one, and runs [`CityStep`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BurghPlugin {
    /// The empty city's seed.
    pub seed: u64,
}

impl BurghPlugin {
    /// The same plugin with its [`CityStep`] in another schedule than `FixedUpdate`, such as that of `bevy_ggrs`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> impl Plugin {
        let schedule = schedule.intern();
        move |app: &mut App| self.add_to(app, schedule)
    }

    fn add_to(self, app: &mut App, schedule: InternedScheduleLabel) {
        if !app.world().contains_resource::<Simulation>() {
            Simulation::replace(app.world_mut(), City::new(self.seed));
        }
        let systems = (
            links::link_spawned,
            orders::remove_despawned,
            orders::carry_out,
            advance::advance,
            links::unlink_stale,
        );
        app.init_resource::<Pace>()
            .init_resource::<Orders>()
            .init_resource::<Links>()
            .add_message::<CityEvent>()
            .add_message::<Done>()
            .add_message::<Orphaned>()
            .add_message::<Refused>()
            .add_message::<Unlinked>()
            .add_systems(schedule, systems.chain().in_set(CityStep));
    }
}

impl Plugin for BurghPlugin {
    fn build(&self, app: &mut App) {
        self.add_to(app, FixedUpdate.intern());
    }
}

/// The plugin's work in `FixedUpdate`, in this order: removes the things of despawned entities,
/// carries out the [`Orders`], advances the city, writes its events, and unlinks what is gone.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CityStep;
