//! Any body of any format, under a valid checksum, is refused or gives a city that works.
#![no_main]

use burgh::City;
use burgh_tests::damage::{exercise, sealed_as_it_says};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = City::load(input);
    if let Ok(city) = City::load(&sealed_as_it_says(b"BURGHSAV", input)) {
        exercise(city);
    }
});
