//! Burgh's row of the benchmark, for Node.
#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "the clock and the output are imported, and the entry is exported")]

use burgh_bench::blueprint::Blueprint;
use burgh_bench::driver::{Times, play};
use burgh_bench::on_burgh::{OnBurgh, Setup};

// SAFETY: the driver supplies both with these types, and neither touches memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn seconds() -> f64;
    safe fn put(byte: u8);
}

/// Plays the reference city three times, and writes the figures as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    let (plan, mut hash) = (Blueprint::new(1_000_000), 0);
    let runs = (0..3).map(|_| {
        let mut engine = OnBurgh::new(&plan, Setup::FiveSystems);
        let times = play(&mut engine, || seconds());
        hash = engine.city.hash();
        times
    });
    let mut figures = runs.reduce(Times::least).unwrap_or_default().to_json();
    figures["hash"] = format!("{hash:016x}").into();
    figures.to_string().bytes().for_each(|byte| put(byte));
}
