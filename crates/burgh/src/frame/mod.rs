//! What a host does with a city as a whole: run it, take its events, go back in time, and record it.

mod clock;
mod events;
pub(crate) mod playback;
pub(crate) mod replay;
pub(crate) mod snapshot;
