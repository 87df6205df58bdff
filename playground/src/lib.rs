//! The playground's WebAssembly module. An instance holds one town in a worker, and answers the requests of
//! `page/protocol.ts` through the public API of `burgh`, `burgh-scenario` and `burgh-explain`.

mod areas;
mod changes;
mod edits;
mod exports;
mod layers;
mod lists;
mod live;
mod opening;
mod panels;
mod places;
mod preview;
mod replay;
mod requests;
mod session;
mod survey;
mod town;
