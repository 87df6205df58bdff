//! Burgh as a C library. Its interface is `include/burgh.h`; Rust needs only [`with_city`].
//!
//! No struct here mirrors one of the header. The library walks the program's structs field by
//! field, by C's rules of alignment, so both must have the same ABI version.
#![expect(unsafe_code, reason = "this crate is the edge where C's pointers come in")]

#[macro_use]
mod macros;

mod abi;
mod extras;
mod failure;
mod generated;
mod generated_codes;
mod handle;
mod lifecycle;
mod lives;
mod reader;
mod wire;
mod writer;
mod written;

pub use crate::handle::with_city;
