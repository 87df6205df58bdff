//! The playground's WebAssembly module: the exports of `burgh-wasm`, and a few that run a
//! scenario's script on a city of the JavaScript package.
//!
//! A script needs the `City` inside a handle, which `burgh-ffi` keeps to itself. So the sources of
//! `burgh-ffi` and `burgh-wasm` are compiled here as modules, rather than linked as crates.
#![expect(unsafe_code, reason = "JavaScript holds cities and bytes by their addresses")]

extern crate self as burgh_ffi;

#[macro_use]
#[path = "../../burgh-ffi/src/macros.rs"]
mod macros;

#[path = "../../burgh-ffi/src/failure.rs"]
mod failure;
#[path = "../../burgh-ffi/src/generated.rs"]
mod generated;
#[path = "../../burgh-ffi/src/handle.rs"]
mod handle;
#[path = "../../burgh-ffi/src/layout.rs"]
mod layout;
#[path = "../../burgh-ffi/src/lifecycle.rs"]
mod lifecycle;
#[allow(unused_imports, reason = "its import of `burgh_ffi` links nothing here")]
#[path = "../../burgh-wasm/src/lib.rs"]
mod memory;
#[path = "../../burgh-ffi/src/reader.rs"]
mod reader;
#[path = "../../burgh-ffi/src/writer.rs"]
mod writer;

mod exports;
mod replies;
