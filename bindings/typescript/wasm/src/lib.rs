//! Burgh as a WebAssembly module: the C interface of `burgh-ffi`, and memory for its arguments.
//! The npm package `burgh` wraps it.
//!
//! To build a module with exports of your own beside these, depend on this crate from a `cdylib`
//! and write `use burgh_wasm as _;`. The package's `init` loads that module just as well. Your
//! exports reach a city by [`with_city`], given what `address()` gives in JavaScript.
#![expect(unsafe_code, reason = "JavaScript holds this memory by its address")]

#[cfg(feature = "out-of-memory")]
mod out_of_memory;

use std::alloc::{Layout, alloc, dealloc};

pub use burgh_ffi::with_city;

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), 8).ok()
}

/// Gives `size` bytes aligned to 8, or null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn burgh_alloc(size: usize) -> *mut u8 {
    // SAFETY: the layout is never empty.
    layout(size).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// Takes back what `burgh_alloc` gave for this `size`.
#[unsafe(no_mangle)]
unsafe extern "C" fn burgh_dealloc(memory: *mut u8, size: usize) {
    if let Some(layout) = layout(size).filter(|_| !memory.is_null()) {
        // SAFETY: the caller got it from `burgh_alloc`, with this layout.
        unsafe { dealloc(memory, layout) }
    }
}
