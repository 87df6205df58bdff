//! The scene of `cargo xtask cross`, on this machine alone.

use burgh_golden::{formula_hash, small, town};

#[test]
fn the_scene_gives_the_golden_hashes() {
    let mut city = town::first_half().unwrap();
    town::play_half(&mut city).unwrap();
    let mut village = burgh::City::new(7);
    small::build(&mut village).unwrap();
    (0..2).for_each(|_| small::play_half(&mut village).unwrap());
    assert_eq!(village.count(burgh::Kind::Citizen), 1000);
    let [hash, formulas, small] = [city.hash(), formula_hash(), village.hash()];
    assert_eq!(
        format!("hash {hash:016x}\nformulas {formulas:016x}\nsmall {small:016x}\n"),
        include_str!("../golden/golden.txt"),
        "if a result was meant to change, run `cargo xtask bless`"
    );
}
