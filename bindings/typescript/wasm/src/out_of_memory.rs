//! An allocation that fails ends in a trap, which says nothing of its cause. This notes it first.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Less code than the standard library's allocator.
#[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
static HEAP: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
#[cfg(not(all(target_family = "wasm", not(target_feature = "atomics"))))]
static HEAP: std::alloc::System = std::alloc::System;

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

fn noted(memory: *mut u8) -> *mut u8 {
    HAS_FAILED.store(memory.is_null(), Ordering::Relaxed);
    memory
}

// SAFETY: every call goes to `HEAP` as it came.
unsafe impl GlobalAlloc for Watched {
    // Inlined at each of its callers, the note would make the module larger.
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        noted(unsafe { HEAP.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        noted(unsafe { HEAP.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { HEAP.dealloc(memory, layout) }
    }
}

/// Whether the last allocation failed.
#[unsafe(no_mangle)]
extern "C" fn burgh_is_out_of_memory() -> bool {
    HAS_FAILED.load(Ordering::Relaxed)
}
