//! Running the city's ticks, and passing on its events.

use bevy_ecs::prelude::*;

use crate::Simulation;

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

/// An event of a kind chosen with [`City::subscribe`](burgh::City::subscribe).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct CityEvent(pub burgh::Event);

pub(crate) fn advance(
    pace: Res<Pace>,
    mut city: ResMut<Simulation>,
    mut events: MessageWriter<CityEvent>,
) {
    if !pace.paused {
        city.advance(pace.ticks_per_step);
    }
    events.write_batch(city.drain_events().map(CityEvent));
}
