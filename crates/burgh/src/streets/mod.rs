//! The street network: nodes, the links between them, searches, and what is connected to what. It
//! knows nothing of crews or coverage.

pub(crate) mod checks;
pub(crate) mod distances;
pub(crate) mod frontier;
pub(crate) mod islands;
pub(crate) mod network;
pub(crate) mod repair;
pub(crate) mod route;
pub(crate) mod search;
pub(crate) mod stamps;
#[cfg(test)]
mod tests;
pub(crate) mod ways_to;
