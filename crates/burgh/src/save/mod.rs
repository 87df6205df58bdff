//! Saves, hashes and diffs: readers of one list of sections, so that none can miss a field that
//! another has. `docs/save-format.md` describes the bytes.

pub(crate) mod diff;
pub(crate) mod envelope;
pub(crate) mod file;
mod hash;
pub(crate) mod invariants;
mod sections;
mod settings;
mod v1;
