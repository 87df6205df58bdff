//! Any body under a valid checksum is refused, or gives a city that works.
#![no_main]

use std::sync::LazyLock;

use burgh::City;
use burgh_tests::damage::{exercise, sealed};

static BLANK: LazyLock<Vec<u8>> = LazyLock::new(|| City::new(0).save());

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    _ = City::load(body);
    if let Ok(city) = City::load(&sealed(&BLANK, body)) {
        exercise(city);
    }
});
