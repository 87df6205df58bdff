//! Any bytes from a peer are refused, or give commands that leave a city sound.
#![no_main]

use std::sync::LazyLock;

use burgh::City;
use burgh_tests::damage::{obey, specimen};

static CITY: LazyLock<City> = LazyLock::new(|| specimen().expect("its commands are sound"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = obey(&CITY, bytes);
});
