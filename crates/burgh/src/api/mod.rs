//! The plain data that crosses the boundary, and how its numbers become the city's own. The
//! bindings for other languages are generated from these files.

pub(crate) mod content;
pub(crate) mod decimal;
pub(crate) mod declare_settings;
pub(crate) mod defs;
mod defs_of_views;
pub(crate) mod encoding;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod explanations;
pub(crate) mod id;
pub mod limits;
pub(crate) mod load_error;
pub(crate) mod number;
pub(crate) mod part;
mod setters;
pub(crate) mod settings;
pub(crate) mod views;
pub(crate) mod wire;
pub(crate) mod words;
