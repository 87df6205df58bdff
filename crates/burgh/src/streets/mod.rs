//! The street network: nodes, the links between them, searches, and what is connected to what. It
//! knows nothing of crews or coverage.

pub(crate) mod checks;
pub(crate) mod islands;
pub(crate) mod network;
pub(crate) mod route;
pub(crate) mod search;
