//! Definitions, districts and buildings, and the modifiers that follow from them.

pub(crate) mod buildings;
pub(crate) mod catalog;
pub(crate) mod definitions;
pub(crate) mod districts;
pub(crate) mod modifiers;
pub(crate) mod records;
pub(crate) mod replace;
pub(crate) mod state;
pub(crate) mod zoning;
