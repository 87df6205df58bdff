//! Any text gives diagnostics that can be shown, or a sound city that runs.
#![no_main]

use burgh_scenario::Scenario;

/// A generated city of millions is valid, and would only time the fuzzer out.
fn may_be_huge(text: &str) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != '_');
    text.contains("generate") && numbers.any(|number| number.len() > 3)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if may_be_huge(text) {
        return;
    }
    match Scenario::parse(text).and_then(|scenario| scenario.start()) {
        Ok((mut city, mut script)) => {
            script.advance(&mut city, 20_000);
            city.check_invariants().unwrap();
        }
        Err(diagnostics) => assert!(!diagnostics.render("fuzz.toml", false).is_empty()),
    }
});
