//! All that joins the folders: the table of commands with their handlers, and the table of systems.
//! A folder never calls another above it. It returns a fact, and the code here passes that on.

mod buildings;
mod built_in_columns;
mod calls;
pub(crate) mod catch_up;
pub(crate) mod columns;
pub(crate) mod commands;
mod crews;
pub(crate) mod declare_commands;
mod definitions;
mod districts;
mod efficiency;
mod entrances;
pub(crate) mod junctions;
mod local;
mod parks;
mod people;
mod reinstate;
mod retire;
mod roads;
mod settings;
pub(crate) mod sources;
mod streets;
pub(crate) mod systems;
pub(crate) mod thing;
mod things;
mod visits;
