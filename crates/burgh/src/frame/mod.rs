//! What a host does with a city as a whole: run it with its own systems, take its events, give it orders,
//! go back in time, and record it.

mod before;
pub(crate) mod chunk;
mod clock;
mod events;
mod game_systems;
pub(crate) mod order;
pub(crate) mod playback;
mod rebuild;
pub(crate) mod replay;
pub(crate) mod snapshot;
pub(crate) mod undo;
