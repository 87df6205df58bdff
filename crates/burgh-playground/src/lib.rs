//! The playground's WebAssembly module: the exports of `burgh-wasm`, and a few that run a
//! scenario's script on a city of the JavaScript package.
#![expect(unsafe_code, reason = "JavaScript holds cities and bytes by their addresses")]

mod exports;
mod replies;
