//! The city as a resource.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use burgh::City;

/// The city. Commands given here act at once, in your order: from a query, use [`Orders`](crate::Orders).
///
/// Never assign a city through this resource: what was meant for the old one would reach the new
/// one. Use [`replace`](Self::replace), [`rewind`](Self::rewind) or [`restore`](Self::restore).
///
/// ```compile_fail,E0423
/// let _ = burgh_bevy::Simulation(burgh_bevy::burgh::City::new(7));
/// ```
#[derive(Resource, Debug)]
pub struct Simulation(pub(crate) City);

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
