//! Spreading services from their sources to doors. It knows nothing of parks or buildings.

pub(crate) mod checks;
pub(crate) mod footprints;
pub(crate) mod pace;
pub(crate) mod spread;
