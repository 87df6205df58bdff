//! The scene of `cargo xtask cross`, on this machine alone.

use burgh_golden::{formula_hash, town};

#[test]
fn the_scene_gives_the_golden_hashes() {
    let mut city = town::first_half().unwrap();
    town::play_half(&mut city).unwrap();
    assert_eq!(
        format!("hash {:016x}\nformulas {:016x}\n", city.hash(), formula_hash()),
        include_str!("../golden/golden.txt"),
        "if a result was meant to change, run `cargo xtask bless`"
    );
}
