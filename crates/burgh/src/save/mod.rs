//! Saves, hashes and diffs. Each walks the columns that the city declares, so none can miss one that
//! another has. `docs/save-format.md` describes the bytes.

mod columns;
mod complete;
pub(crate) mod diff;
pub(crate) mod envelope;
mod file;
mod hash;
pub(crate) mod invariants;
pub(crate) mod migrations;
mod settings;

mod walk;
