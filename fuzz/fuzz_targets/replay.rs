//! Any body of any format, under a valid checksum, is refused or plays.
#![no_main]

use burgh_tests::damage::{play, sealed_as_it_says};

libfuzzer_sys::fuzz_target!(|input: &[u8]| play(&sealed_as_it_says(b"BURGHRPL", input)));
