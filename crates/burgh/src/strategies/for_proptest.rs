//! Plans, and what they make, as `proptest` strategies.

use proptest::collection::vec;
use proptest::prelude::*;

use super::draw::Draw;
use super::plans::Plan;
use crate::{City, Command, LaneTypeDef, ParkTypeDef, Settings};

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
