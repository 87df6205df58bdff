//! Writes today's formats as `tests/fixtures/NAME.burgh` and `NAME.replay`: `fixtures NAME`.
//! It never replaces a file, since an old fixture stands for what users have saved.

use std::collections::HashSet;
use std::error::Error;
use std::fs::File;
use std::io::Write;

use burgh::strategies::Plan;
use burgh::{EventKind, TICKS_PER_DAY};
use burgh_tests::damage::specimen;

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).ok_or("usage: fixtures NAME")?;
    let mut city = specimen()?;
    city.subscribe(EventKind::ALL);
    city.close_request(city.requests().last().ok_or("no request")?)?;
    let save = city.save_with(b"the host's own");

    city.start_recording(TICKS_PER_DAY / 4);
    city.advance(TICKS_PER_DAY / 4);
    let seeker = city.seekers().next().ok_or("no seeker")?;
    city.take_seeker(seeker.citizen)?;
    // The first three commands of each kind that the city accepts.
    let mut given = HashSet::new();
    for seed in 0..100_000 {
        let command = Plan::new(seed).command(&city);
        let kind = std::mem::discriminant(&command);
        if let Some(turn) = (0..3).find(|&turn| !given.contains(&(kind, turn)))
            && city.apply(command).is_ok()
        {
            given.insert((kind, turn));
            city.advance(1000);
        }
    }
    let replay = city.stop_recording().ok_or("no recording")?.to_bytes();

    for (extension, bytes) in [("burgh", save), ("replay", replay)] {
        let path = format!("{}/fixtures/{name}.{extension}", env!("CARGO_MANIFEST_DIR"));
        File::create_new(path)?.write_all(&bytes)?;
    }
    Ok(())
}
