//! The plain data that crosses the boundary, and how its numbers become the city's own. The
//! bindings for other languages are generated from these files.
//!
//! A thing is made from a `Def`: start from `new` or `default`, then use `with_…` or set the fields.
//! A query gives a *view*: a copy, which does not follow later changes.

pub(crate) mod assets;
pub(crate) mod calls;
pub(crate) mod changes;
pub(crate) mod columns;
pub(crate) mod content;
pub(crate) mod declare_settings;
pub(crate) mod encoding;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod explanations;
pub(crate) mod features;
pub(crate) mod id;
pub mod limits;
pub(crate) mod load_error;
pub(crate) mod number;
pub(crate) mod people;
pub(crate) mod places;
pub(crate) mod services;
mod setters;
pub(crate) mod settings;
pub(crate) mod ties;
pub(crate) mod totals;
pub(crate) mod trades;
pub(crate) mod upkeep;
pub(crate) mod wire;
pub(crate) mod words;

pub(crate) use assets::*;
pub(crate) use calls::*;
pub(crate) use people::*;
pub(crate) use places::*;
pub(crate) use totals::*;
pub(crate) use trades::*;
pub(crate) use upkeep::*;
