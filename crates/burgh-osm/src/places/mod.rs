//! What stands along the streets: homes, parks and services.

pub(crate) mod doors;
mod estimate;
mod grid;
mod homes;
mod land;
pub(crate) mod parks;
pub(crate) mod residents;
pub(crate) mod services;
pub(crate) mod sites;
pub(crate) mod stops;
