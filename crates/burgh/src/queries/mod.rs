//! Reading a city, where that spans several kinds. Nothing here changes it.

mod calls;
mod changes;
mod crews;
mod definitions;
mod doors;
mod explain_coverage;
mod explain_decay;
mod explain_service;
mod explain_stat;
mod explain_waits;
mod lists;
mod money;
mod overlays;
mod routes;
