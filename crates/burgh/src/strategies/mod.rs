//! `proptest` strategies for settings, definitions, commands and whole cities.
//!
//! What a seed gives may change from one release to the next.

mod commands;
mod draw;

use proptest::collection::vec;
use proptest::prelude::*;

use self::draw::Draw;
use crate::{City, Command, LaneTypeDef, ParkTypeDef, Settings};

/// A command whose ids are still to be chosen, so that a sequence can be generated, and shrunk,
/// before the city that it will meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan(u64);

impl Plan {
    /// The plan that a seed stands for.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A command of any kind, on things that `city` has, with everyday numbers. A few are still
    /// refused, such as an upgrade in the wrong mode.
    pub fn command(self, city: &City) -> Command {
        Draw::new(self.0, city, false).command()
    }

    /// The same, but some ids are stale or of the wrong kind, and some numbers are NaN, out of
    /// range, or at a limit.
    pub fn wild_command(self, city: &City) -> Command {
        Draw::new(self.0, city, true).command()
    }
}

/// Any [`Plan`].
pub fn plan() -> impl Strategy<Value = Plan> + Clone {
    // A smaller seed is no simpler, so a sequence shrinks only by losing plans.
    any::<u64>().no_shrink().prop_map(Plan)
}

fn drawn<T: core::fmt::Debug>(draw: fn(&mut Draw) -> T) -> impl Strategy<Value = T> + Clone {
    plan().prop_map(move |plan| draw(&mut Draw::new(plan.0, &City::new(0), false)))
}

/// Settings that a city accepts, with any of the systems on.
pub fn settings() -> impl Strategy<Value = Settings> + Clone {
    drawn(|draw| draw.settings(1))
}

/// A type of lane that a city accepts.
pub fn lane_type() -> impl Strategy<Value = LaneTypeDef> + Clone {
    drawn(|draw| draw.lane_type())
}

/// A type of park that a city accepts.
pub fn park_type() -> impl Strategy<Value = ParkTypeDef> + Clone {
    drawn(|draw| draw.park_type())
}

/// A [command](Plan::command) for this city as it is now.
pub fn command(city: &City) -> impl Strategy<Value = Command> + Clone + use<> {
    let city = std::sync::Arc::new(city.clone());
    plan().prop_map(move |plan| plan.command(&city))
}

/// A small city, made by up to 400 commands with some ticks after each.
pub fn city() -> impl Strategy<Value = City> + Clone {
    (plan(), settings(), vec((plan(), 0..1024_u64), 0..=400)).prop_map(|(seed, settings, moves)| {
        let mut city = City::new(seed.0);
        city.set_settings(settings).expect("drawn settings are in range");
        for (plan, ticks) in moves {
            // A refused command changes nothing.
            _ = city.apply(plan.command(&city));
            city.advance(ticks);
        }
        city
    })
}
