//! Spreading services from their sources to doors. It knows nothing of parks or buildings.

pub(crate) mod pace;
pub(crate) mod records;
pub(crate) mod spread;
