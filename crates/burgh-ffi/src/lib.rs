//! Burgh as a C library. Its interface is `include/burgh.h`; Rust needs only [`with_city`].
//!
//! No struct here mirrors one of the header. A program says how many fields each of its structs
//! has, and the library walks them field by field, by C's rules of alignment. So any struct can
//! grow at its end, even inside another or in an array, and old programs go on working.
#![expect(unsafe_code, reason = "this crate is the edge where C's pointers come in")]

#[macro_use]
mod macros;

mod extras;
mod failure;
mod generated;
mod handle;
mod layout;
mod lifecycle;
mod reader;
mod wire;
mod writer;

pub use crate::handle::with_city;
