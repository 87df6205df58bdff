//! Definitions and districts, and the modifiers that follow from them.

pub(crate) mod catalog;
pub(crate) mod checks;
pub(crate) mod definitions;
pub(crate) mod districts;
pub(crate) mod modifiers;
pub(crate) mod replace;
pub(crate) mod rules;
pub(crate) mod services;
pub(crate) mod state;
mod trade_defs;
pub(crate) mod trades;
pub(crate) mod zoning;
