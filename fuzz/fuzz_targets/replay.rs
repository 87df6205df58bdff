//! Any body under a valid checksum is refused, or plays to its end or to a desync.
#![no_main]

use std::sync::LazyLock;

use burgh::City;
use burgh_tests::damage::{play, sealed};

static BLANK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut city = City::new(0);
    city.start_recording(1);
    city.stop_recording().expect("it was started").to_bytes()
});

libfuzzer_sys::fuzz_target!(|body: &[u8]| play(&sealed(&BLANK, body)));
