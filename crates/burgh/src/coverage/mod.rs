//! Spreading services from their sources to doors. It knows nothing of parks or buildings.

pub(crate) mod checks;
pub(crate) mod demand;
pub(crate) mod footprints;
pub(crate) mod ground;
pub(crate) mod pace;
pub(crate) mod spread;
