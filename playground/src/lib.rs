//! The playground's WebAssembly module. An instance holds one town, and answers the requests of
//! `page/protocol.ts` through the public API of `burgh`, `burgh-scenario` and `burgh-explain`.

mod changes;
mod exports;
mod history;
mod lists;
mod opening;
mod panels;
mod preview;
mod requests;
mod scenario_text;
mod session;
mod survey;
mod town;
