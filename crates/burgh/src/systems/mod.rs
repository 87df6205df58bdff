//! One module a kind of thing or system: its state, its commands, and what it does on its tick.
//!
//! A command checks all that it is given before it changes anything. A field marked "cache" follows
//! from the others: it is not saved, and the module's `recache` works it out.

mod back_off;
pub(crate) mod buildings;
pub(crate) mod catalog;
pub(crate) mod citizens;
pub(crate) mod coverage;
pub(crate) mod crews;
pub(crate) mod depots;
pub(crate) mod dispatch;
pub(crate) mod districts;
pub(crate) mod households;
pub(crate) mod islands;
pub(crate) mod jobs;
pub(crate) mod junctions;
pub(crate) mod lanes;
pub(crate) mod look_ahead;
pub(crate) mod matching;
pub(crate) mod modifiers;
pub(crate) mod network;
pub(crate) mod parks;
pub(crate) mod requests;
pub(crate) mod roads;
pub(crate) mod search;
pub(crate) mod seekers;
pub(crate) mod settings;
pub(crate) mod things;
pub(crate) mod wealth;
