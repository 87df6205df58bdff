//! What the page calls. An instance of the module holds one script.
//!
//! Each function that takes a city gives a status code, as those of the C interface do, and leaves
//! its answer for `playground_reply`. The city must be a live one of this instance.

use std::cell::RefCell;
use std::ffi::c_void;

use burgh::City;
use burgh_scenario::Script;
use burgh_wasm::with_city;

use crate::replies;

thread_local! {
    static SCRIPT: RefCell<Script> = RefCell::default();
    static REPLY: RefCell<Vec<u8>> = RefCell::default();
}

/// # Safety
/// `city` is a live city.
unsafe fn answer(city: *mut c_void, body: impl FnOnce(&mut City, &mut Script) -> Vec<u8>) -> u32 {
    // SAFETY: as the caller promises.
    unsafe {
        with_city(city, |city| REPLY.set(SCRIPT.with_borrow_mut(|script| body(city, script))))
    }
}

#[unsafe(no_mangle)]
extern "C" fn playground_reply() -> *const u8 {
    REPLY.with_borrow(|reply| reply.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn playground_reply_size() -> usize {
    REPLY.with_borrow(Vec::len)
}

/// Puts the scenario or save in `file` in place of the city and the script, unless it has errors.
#[unsafe(no_mangle)]
unsafe extern "C" fn playground_open(city: *mut c_void, file: *const u8, size: usize) -> u32 {
    // SAFETY: the city is live, and `file` is `size` bytes from `burgh_alloc` that the page filled.
    unsafe {
        let file = std::slice::from_raw_parts(file, size);
        answer(city, |city, script| replies::open(file, city, script).to_string().into())
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn playground_advance(city: *mut c_void, ticks: u32) -> u32 {
    // SAFETY: the city is live.
    unsafe {
        answer(city, |city, script| {
            script.advance(city, ticks.into());
            Vec::new()
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn playground_measure(city: *mut c_void) -> u32 {
    // SAFETY: the city is live.
    unsafe { answer(city, |city, script| replies::reading(city, script).to_string().into()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn playground_name(city: *mut c_void, id: u64) -> u32 {
    // SAFETY: the city is live.
    unsafe { answer(city, |_, script| script.name(burgh::Id::from_bits(id)).as_bytes().into()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn playground_save(city: *mut c_void) -> u32 {
    // SAFETY: the city is live.
    unsafe { answer(city, |city, script| script.save(city)) }
}
