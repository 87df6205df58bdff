//! Writes saves, replays and commands for the fuzz targets to start from: `corpus DIRECTORY`.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use burgh::Command;
use burgh::strategies::Plan;
use burgh_tests::damage::{as_input, specimen};

fn main() -> Result<(), Box<dyn Error>> {
    let corpus = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: corpus DIRECTORY")?);
    let mut city = specimen()?;
    for number in 0..16 {
        let save = city.save();
        city.start_recording(4096);
        for seed in 0..24 {
            _ = city.apply(Plan::new(24 * number + seed).command(&city));
            city.advance(300);
        }
        let replay = city.stop_recording().ok_or("no recording")?;
        let commands: Vec<_> = replay.commands().map(|(_, command)| command.clone()).collect();
        let (replay, commands) = (replay.to_bytes(), Command::encode(&commands));
        for (target, input) in
            [("save", as_input(&save)), ("replay", as_input(&replay)), ("commands", commands)]
        {
            fs::create_dir_all(corpus.join(target))?;
            fs::write(corpus.join(target).join(format!("start-{number}")), input)?;
        }
    }
    // The fixtures bring the earlier formats.
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures"))? {
        let path = file?.path();
        let target = match path.extension().and_then(|it| it.to_str()) {
            Some("burgh") => "save",
            Some("replay") => "replay",
            _ => continue,
        };
        fs::write(
            corpus.join(target).join(path.file_name().unwrap_or_default()),
            as_input(&fs::read(&path)?),
        )?;
    }
    Ok(())
}
