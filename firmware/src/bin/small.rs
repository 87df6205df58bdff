//! Plays the small scene, writes its save to `own.burgh`, and goes on from a save in mapped storage.
#![no_std]
#![no_main]

use burgh::City;
use burgh_firmware::report;
use burgh_golden::small;

#[global_allocator]
static HEAP: embedded_alloc::LlffHeap = embedded_alloc::LlffHeap::empty();

// SAFETY: the memory map puts it where the board has this much, and nothing writes to it while we run.
unsafe extern "C" {
    safe static SAVE: [u8; 16 * 1024];
}

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: this runs once, before anything is allocated.
    unsafe {
        embedded_alloc::init!(HEAP, 53_248 - 128);
    }
    if play().and_then(|()| resume()).is_none() {
        burgh_firmware::fail("the scene failed")
    }
    semihosting::process::exit(0)
}

/// Inlined, its city would take up stack while the next one runs.
#[inline(never)]
fn play() -> Option<()> {
    let city = &mut City::new(7);
    small::build(city).ok()?;
    small::play_half(city).ok()?;
    burgh_firmware::write_save(|write| city.save_in_pieces(&[], write))?;
    small::play_half(city).ok()?;
    report("hash", city.hash())?;
    report("heap", HEAP.used() as u64)
}

#[inline(never)]
fn resume() -> Option<()> {
    // Its header has the length of its body, and 24 bytes go around that.
    let length = u32::from_le_bytes(*SAVE[12..].first_chunk()?) as usize + 24;
    let mut loaded = City::load(SAVE.get(..length)?);
    let city = loaded.as_mut().ok()?;
    small::play_half(city).ok()?;
    report("resumed", city.hash())
}
