//! Runs every formula crate with no allocator: this would not link if one needed it.
#![no_std]
#![no_main]

use burgh_firmware as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    semihosting::println!("formulas {:016x}", burgh_golden::formula_hash());
    semihosting::process::exit(0)
}
