//! The plain data that crosses the boundary. The bindings for other languages are generated from
//! these files.

pub(crate) mod command;
pub(crate) mod defs;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod explanations;
pub(crate) mod id;
pub(crate) mod settings;
pub(crate) mod views;
pub(crate) mod words;
