//! What Rust offers in a shape that cannot cross, or outside `City`. The generator binds each `pub`
//! function here as a method of the city, with its doc.
#![expect(unreachable_pub, reason = "the generator reads `pub` items")]

use burgh::{City, Command, Error, Id, LaneDef, Order, Outcome, Replay, RoadId, Seeker, Split};

use crate::failure::{Failure, Fault};
pub use crate::lives::*;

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
    Ok(applied(city.apply_all(commands)?))
}

fn applied(outcomes: Vec<Outcome>) -> Vec<Applied> {
    let applied = |outcome| match outcome {
        Outcome::Added(id) => Applied { added: Some(id), ..Applied::default() },
        Outcome::Split(split) => Applied { split: Some(split), ..Applied::default() },
        Outcome::Seekers(seekers) => Applied { seekers, ..Applied::default() },
        _ => Applied::default(),
    };
    outcomes.into_iter().map(applied).collect()
}

/// A batch that has been carried out, and can be undone.
pub struct Done {
    /// What each command gave.
    pub applied: Vec<Applied>,
    /// The commands that undo it, in their wire form. Their own inverse redoes it.
    pub inverse: Order,
}

/// The same as `apply_all`, and gives the inverse too: commands to keep while the city runs on, and to send
/// to other peers. A batch with a command that has no inverse is refused.
pub fn apply_undoable(city: &mut City, commands: &[Command]) -> Result<Done, Failure> {
    let done = city.apply_undoable(commands)?;
    Ok(Done { applied: applied(done.outcomes), inverse: done.inverse })
}

/// Lane number `index` of a road.
pub fn lane(city: &City, road: RoadId, index: u32) -> Result<LaneDef, Failure> {
    let refusal = |count| match count {
        0 => Error::NotPossible { reason: "the road has no lanes" },
        _ => Error::OutOfRange {
            field: "lane",
            value: index.into(),
            min: 0.0,
            max: (count - 1) as f64,
        },
    };
    match city.lanes(road)?.nth(index as usize) {
        Some(lane) => Ok(lane),
        None => Err(refusal(city.lanes(road)?.count()).into()),
    }
}

/// How a replay played.
pub struct Played {
    /// Whether all its hashes were compared, and so matched. It is false for a replay of earlier
    /// rules, which is played by today's and may end in another city than it did.
    pub verified: bool,
    /// The commands that were left out, since today's rules do not allow them.
    pub skipped: u32,
    /// Empty if it is verified. Else it says why not, in English.
    pub note: String,
}

/// Plays a replay from its start, and becomes the city at its end. The subscriptions stay as they
/// are. A replay whose hashes differ is refused, and the message says where they first do. Those of
/// earlier rules are not compared: see `verified`.
pub fn play_replay(city: &mut City, replay: &Replay) -> Result<Played, Failure> {
    let mut playback = replay.play()?;
    let (verified, skipped, note) = (playback.compared, playback.skipped, playback.note());
    playback.city.subscribe(&city.subscriptions().collect::<Vec<_>>());
    *city = playback.city;
    Ok(Played { verified, skipped, note: note.unwrap_or_default() })
}

/// A key that two layers of content set.
pub struct Overlap {
    /// The key, such as `budget.upkeep`.
    pub key: String,
    /// The layer whose value is hidden.
    pub lower: String,
    /// The layer that lies over it.
    pub upper: String,
}

/// What a change of content did, in keys such as `park_type.lawn` and `crews.speed`.
pub struct ContentReport {
    /// The definitions that are new.
    pub added: Vec<String>,
    /// The definitions and settings that differ.
    pub changed: Vec<String>,
    /// The definitions that the city has and the text has not. They stay.
    pub missing: Vec<String>,
    /// The definitions that went with a layer which was taken away.
    pub retired: Vec<String>,
    /// Where the text and another layer set the same key.
    pub overlaps: Vec<Overlap>,
}

/// Lays the definitions and settings of a scenario's TOML over the city's: all of them or none. Only the keys
/// that it states change. Things and their ids stay. The text's `title`, if it has one, names its layer.
pub fn apply_content(city: &mut City, toml: &str) -> Result<ContentReport, Failure> {
    apply_layer(city, "", toml)
}

/// The same as a layer with a name. If the city has that layer, the text takes its place, and a key that it no
/// longer states goes back to what lies beneath.
pub fn apply_layer(city: &mut City, name: &str, toml: &str) -> Result<ContentReport, Failure> {
    change_layer(city, name, Some(toml))
}

/// Takes a layer away, all or nothing. Its keys go back to what lies beneath it, and its definitions are
/// retired, or the message says what still uses one.
pub fn remove_layer(city: &mut City, name: &str) -> Result<ContentReport, Failure> {
    change_layer(city, name, None)
}

#[cfg(feature = "content")]
fn change_layer(city: &mut City, name: &str, toml: Option<&str>) -> Result<ContentReport, Failure> {
    let report = match toml {
        Some(toml) => {
            burgh_scenario::Scenario::parse(toml).and_then(|it| it.named(name).apply_content(city))
        }
        None => burgh_scenario::remove_layer(city, name),
    };
    let report = report.map_err(|mistakes| Failure::new(Fault::BadContent, mistakes))?;
    let [added, changed, missing, retired] =
        [report.added(), report.changed(), report.missing(), report.retired()].map(Vec::from);
    let overlaps = report.overlaps().iter().cloned();
    let overlaps =
        overlaps.map(|it| Overlap { key: it.key, lower: it.lower, upper: it.upper }).collect();
    Ok(ContentReport { added, changed, missing, retired, overlaps })
}

#[cfg(not(feature = "content"))]
fn change_layer(_: &mut City, _: &str, _: Option<&str>) -> Result<ContentReport, Failure> {
    let remedy = "this build reads no TOML: in JavaScript, take `init` from \"burgh/content\"";
    Err(Failure::new(Fault::NotIncluded, remedy))
}
