//! Plays the scene, writes its save to `own.burgh`, and goes on from `foreign.burgh`.
#![no_std]
#![no_main]

extern crate alloc;

use burgh_firmware::report;
use burgh_frame::TICKS_PER_DAY;
use burgh_golden::town;
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use semihosting::fs;
use semihosting::io::Read;

#[global_allocator]
static HEAP: embedded_alloc::LlffHeap = embedded_alloc::LlffHeap::empty();

/// Under QEMU with `-icount shift=0`, an instruction takes a nanosecond and SysTick runs at 25 MHz.
const INSTRUCTIONS_PER_COUNT: u32 = 40;
const SYSTICK_TOP: u32 = 0x00ff_ffff;

#[cortex_m_rt::entry]
fn main() -> ! {
    // SAFETY: this runs once, before anything is allocated.
    unsafe {
        embedded_alloc::init!(HEAP, 219 * 1024);
    }
    if play().and_then(|()| resume()).is_none() {
        burgh_firmware::fail("the scene failed")
    }
    semihosting::process::exit(0)
}

/// Errors are dropped rather than printed: formatting them would be a tenth of the flash.
/// Inlined, its city would take up stack while the next one runs.
#[inline(never)]
fn play() -> Option<()> {
    let mut city = town::built().ok()?;
    town::play_half(&mut city).ok()?;
    burgh_firmware::write_save(|write| city.save_in_pieces(&[], write))?;
    town::play_half(&mut city).ok()?;
    report("hash", city.hash())?;
    report("heap", HEAP.used() as u64)?;

    let mut systick = cortex_m::Peripherals::take()?.SYST;
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(SYSTICK_TOP);
    systick.clear_current();
    systick.enable_counter();
    city.advance(TICKS_PER_DAY);
    let counts = (!systick.has_wrapped()).then(|| SYSTICK_TOP - SYST::get_current())?;
    report("instructions", (counts * INSTRUCTIONS_PER_COUNT).into())
}

#[inline(never)]
fn resume() -> Option<()> {
    let mut file = fs::File::open(c"foreign.burgh").ok()?;
    let mut save = alloc::vec![0; file.metadata().ok()?.len() as usize];
    file.read_exact(&mut save).ok()?;
    report("resumed", town::resume(save)?)
}
