//! Plays the scene natively. Like the firmware, it writes its save to `own.burgh` and, if there is
//! a `foreign.burgh`, goes on from that too.

use burgh_golden::{formula_hash, town};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut city = town::first_half()?;
    std::fs::write("own.burgh", city.save())?;
    town::play_half(&mut city)?;
    println!("hash {:016x}", city.hash());
    println!("formulas {:016x}", formula_hash());
    if let Ok(save) = std::fs::read("foreign.burgh") {
        println!("resumed {:016x}", town::resume(save).ok_or("cannot go on from the save")?);
    }
    Ok(())
}
