//! What the firmwares share: their ways to the emulator.
#![no_std]

// It has the critical sections that the heap takes.
use cortex_m as _;
use semihosting::io::Write;
use semihosting::{fs, io, process};

/// The board's own interrupts. None is ever enabled, and the default table for them takes 960 bytes.
// SAFETY: `cortex-m-rt` asks for this name in this section, and nothing else defines it.
#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [usize; 1] = [0];

/// Writes the pieces of a save to `own.burgh`.
pub fn write_save(save: impl FnOnce(&mut dyn FnMut(&[u8]))) -> Option<()> {
    let (mut file, mut is_written) = (fs::File::create(c"own.burgh").ok()?, true);
    save(&mut |piece| is_written &= file.write_all(piece).is_ok());
    is_written.then_some(())
}

/// Prints a `key value` line with the value in hexadecimal. `core::fmt` would take 3 KB for that.
pub fn report(key: &str, value: u64) -> Option<()> {
    let digits: [u8; 16] =
        core::array::from_fn(|at| b"0123456789abcdef"[(value >> (60 - 4 * at)) as usize % 16]);
    let mut out = io::stdout().ok()?;
    [key.as_bytes(), b" ", &digits, b"\n"].iter().try_for_each(|part| out.write_all(part)).ok()
}

pub fn fail(what: &str) -> ! {
    _ = io::stdout().and_then(|mut out| out.write_all(what.as_bytes()));
    process::exit(1)
}

/// It does not say where or why, so that those texts take no flash. The desktop's run of a scene does.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    fail("panic")
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    // SAFETY: the handler only prints and exits. It is `unsafe` because it cannot be masked.
    fail("hard fault")
}
