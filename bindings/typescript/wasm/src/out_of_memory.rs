//! An allocation that fails ends in a trap, which says nothing of its cause. This notes it first.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

fn noted(memory: *mut u8) -> *mut u8 {
    HAS_FAILED.store(memory.is_null(), Ordering::Relaxed);
    memory
}

// SAFETY: every call goes to `System` as it came.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        noted(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises.
        noted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Whether the last allocation failed.
#[unsafe(no_mangle)]
extern "C" fn burgh_is_out_of_memory() -> bool {
    HAS_FAILED.load(Ordering::Relaxed)
}
