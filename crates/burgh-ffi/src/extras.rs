//! What Rust offers in a shape that cannot cross, or outside `City`. The generator binds each `pub`
//! function here as a method of the city, with its doc.
#![expect(unreachable_pub, reason = "the generator reads `pub` items")]

use burgh::{City, Command, Id, Outcome, Replay, Seeker, Split};

use crate::failure::{Failure, Fault};

/// What one command of a batch gave.
#[derive(Default)]
pub struct Applied {
    /// The thing that it defined or added.
    pub added: Option<Id>,
    /// What the splitting of a road added.
    pub split: Option<Split>,
    /// The seekers that it took.
    pub seekers: Vec<Seeker>,
}

/// Carries out commands in their wire form, all of them or none, and gives what each gave. If one
/// is refused, the message says which.
pub fn apply_all(city: &mut City, commands: &[Command]) -> Result<Vec<Applied>, Failure> {
    let applied = |outcome| match outcome {
        Outcome::Added(id) => Applied { added: Some(id), ..Applied::default() },
        Outcome::Split(split) => Applied { split: Some(split), ..Applied::default() },
        Outcome::Seekers(seekers) => Applied { seekers, ..Applied::default() },
        _ => Applied::default(),
    };
    Ok(city.apply_all(commands)?.into_iter().map(applied).collect())
}

/// How a replay played.
pub struct Played {
    /// The last tick at which it was found to repeat itself.
    pub verified_until: u64,
    /// The commands that were left out, since corrected rules no longer allowed them.
    pub skipped: u32,
    /// Empty, unless it used rules that were corrected since. Then it says so, in English.
    pub note: String,
}

/// Plays a replay from its start, checks its hashes, and becomes the city at its end. One that does
/// not repeat itself is refused, and the message says where it first differs.
pub fn play_replay(city: &mut City, replay: &Replay) -> Result<Played, Failure> {
    let playback = replay.play()?;
    let (verified_until, skipped) = (playback.verified_until, playback.skipped);
    let note = playback.note().unwrap_or_default();
    *city = playback.city;
    Ok(Played { verified_until, skipped, note })
}

/// What taking in content did, in keys such as `park_type.lawn` and `crews.speed`.
pub struct ContentReport {
    /// The definitions that are new.
    pub added: Vec<String>,
    /// The definitions and settings that differ.
    pub changed: Vec<String>,
    /// The definitions that the city has and the text has not. They stay.
    pub missing: Vec<String>,
}

/// Takes the definitions and settings of a scenario's TOML into the city, by name: all of them or
/// none. Things and their ids stay.
pub fn apply_content(city: &mut City, toml: &str) -> Result<ContentReport, Failure> {
    #[cfg(feature = "content")]
    {
        let report = burgh_scenario::Scenario::parse(toml).and_then(|it| it.apply_content(city));
        let report = report.map_err(|mistakes| Failure::new(Fault::BadContent, mistakes))?;
        let [added, changed, missing] =
            [report.added(), report.changed(), report.missing()].map(Vec::from);
        Ok(ContentReport { added, changed, missing })
    }
    #[cfg(not(feature = "content"))]
    {
        _ = (city, toml);
        let remedy = "this build reads no TOML: in JavaScript, take `init` from \"burgh/content\"";
        Err(Failure::new(Fault::NotIncluded, remedy))
    }
}
