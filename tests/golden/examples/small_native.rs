//! Plays the small scene natively, and swaps saves as `scene_native` does.

use burgh::City;
use burgh_golden::small;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut city = City::new(7);
    small::build(&mut city)?;
    small::play_half(&mut city)?;
    std::fs::write("own.burgh", city.save())?;
    small::play_half(&mut city)?;
    println!("hash {:016x}", city.hash());
    if let Ok(save) = std::fs::read("foreign.burgh") {
        let mut city = City::load(&save)?;
        small::play_half(&mut city)?;
        println!("resumed {:016x}", city.hash());
    }
    Ok(())
}
