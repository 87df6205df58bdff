//! The game's own state: its columns, and the ids that things had before an undo brought them back.

pub(crate) mod columns;
pub(crate) mod declaration;
mod saved;
pub(crate) mod state;
mod successors;
pub(crate) mod values;
