//! What decays and asks for work: roads, parks and buildings, behind one interface.

pub(crate) mod all;
pub(crate) mod buildings;
pub(crate) mod interface;
pub(crate) mod lanes;
pub(crate) mod parks;
pub(crate) mod pools;
pub(crate) mod records;
pub(crate) mod roads;
pub(crate) mod wear;
