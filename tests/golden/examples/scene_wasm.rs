//! Plays the scene in WebAssembly. Saves cross the boundary a byte at a time, so that no pointer
//! has to.
#![expect(unsafe_code, reason = "exported symbols need `no_mangle`")]

use std::cell::RefCell;

use burgh_golden::{formula_hash, town};

thread_local! {
    static OWN: RefCell<std::vec::IntoIter<u8>> = RefCell::default();
    static FOREIGN: RefCell<Vec<u8>> = RefCell::default();
}

/// Plays both halves, and keeps the save from between them. Gives the hash, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn play() -> u64 {
    let Ok(mut city) = town::first_half() else { return 0 };
    OWN.set(city.save().into_iter());
    town::play_half(&mut city).map_or(0, |()| city.hash())
}

/// The next byte of that save, or −1.
#[unsafe(no_mangle)]
pub extern "C" fn next_byte() -> i32 {
    OWN.with_borrow_mut(Iterator::next).map_or(-1, i32::from)
}

/// Takes the next byte of another target's save.
#[unsafe(no_mangle)]
pub extern "C" fn push_byte(byte: u8) {
    FOREIGN.with_borrow_mut(|save| save.push(byte));
}

/// Goes on from that save. Gives the hash, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn resume() -> u64 {
    town::resume(FOREIGN.take()).unwrap_or(0)
}

/// The hash of the `f32` formulas.
#[unsafe(no_mangle)]
pub extern "C" fn formulas() -> u64 {
    formula_hash()
}
