//! Playing a replay, and checking that it gives the same city again.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::replay::Replay;
use crate::api::error::Error;
use crate::api::load_error::LoadError;
use crate::api::part::Part;
use crate::city::{Checkpoint, City};
use crate::save::file::was_migrated;
use crate::wiring::commands::Command;
use crate::wiring::systems::SYSTEMS;

/// How a [`Replay`] failed to repeat itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Desync {
    /// The save that it starts from does not load.
    Start(LoadError),
    /// A command that was accepted then is refused now.
    Refused {
        /// The tick on which it was given.
        tick: u64,
        /// The command.
        command: Box<Command>,
        /// Why it is refused.
        error: Error,
    },
    /// This is the first checkpoint that differs.
    Checkpoint {
        /// Its tick.
        tick: u64,
        /// The tick of the last one that matched.
        last_match: Option<u64>,
        /// The parts whose hashes differ.
        parts: Vec<Part>,
    },
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(error) => write!(f, "the save that it starts from does not load: {error}"),
            Self::Refused { tick, command, error } => {
                write!(f, "at tick {tick}, {command:?} is refused: {error}")
            }
            Self::Checkpoint { tick, last_match, parts } => {
                write!(f, "the checkpoint at tick {tick} differs in")?;
                for (place, part) in parts.iter().enumerate() {
                    write!(f, "{} {part}", if place == 0 { "" } else { "," })?;
                }
                last_match.map_or(Ok(()), |tick| write!(f, "; the one at tick {tick} matched"))
            }
        }
    }
}

impl core::error::Error for Desync {}

/// A [`Replay`] that has been played to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playback {
    /// The city at its end.
    pub city: City,
    /// The systems that it had on, and whose rules were corrected since it was recorded. With none,
    /// every checkpoint matched.
    pub corrected: Vec<&'static str>,
    /// The tick of the last checkpoint that matched, or of the start. None is compared once a
    /// corrected system has been on.
    pub verified_until: u64,
    /// The commands that were left out, since what they named was not there under today's rules.
    pub skipped: u32,
}

impl Playback {
    /// What to tell a person, unless every checkpoint matched.
    pub fn note(&self) -> Option<String> {
        let (last, others) = self.corrected.split_last()?;
        let names = if others.is_empty() {
            (*last).into()
        } else {
            format!("{} and {last}", others.join(", "))
        };
        let skipped = match self.skipped {
            0 => String::new(),
            count => format!(" Of its commands, {count} no longer applied."),
        };
        Some(format!(
            "The rules of {names} were corrected since this replay was recorded. It was played by today's, so its hashes were not compared after tick {}.{skipped}",
            self.verified_until
        ))
    }

    fn notice_corrections(&mut self, revision: u32) {
        for system in SYSTEMS
            .iter()
            .filter(|system| system.revision > revision && (system.is_on)(&self.city.rules))
        {
            if !self.corrected.contains(&system.name) {
                self.corrected.push(system.name);
            }
        }
    }
}

fn differing_parts(city: &City, checkpoint: &Checkpoint) -> Vec<Part> {
    let hashes = checkpoint.hashes.iter().copied().chain(core::iter::repeat(0));
    let differs = |&(part, hash): &(Part, u64)| {
        city.part_hash(part) != hash || (part == Part::City && city.journal.tick != checkpoint.tick)
    };
    Part::ALL.iter().copied().zip(hashes).filter(differs).map(|(part, _)| part).collect()
}

impl Replay {
    /// Plays it from the start, and returns the city at its end unless a checkpoint differs.
    ///
    /// A replay of rules that were corrected since is no desync. [`play`](Self::play) tells that apart.
    pub fn verify(&self) -> Result<City, Desync> {
        self.play().map(|playback| playback.city)
    }

    /// Plays it from the start, and compares each checkpoint for as long as no system has been on
    /// whose rules were corrected since it was recorded.
    pub fn play(&self) -> Result<Playback, Desync> {
        let mut city = City::load(&self.start).map_err(Desync::Start)?;
        city.subscribe(&[]);
        let mut playback =
            Playback { verified_until: city.journal.tick, city, corrected: Vec::new(), skipped: 0 };
        playback.notice_corrections(self.revision());
        if playback.corrected.is_empty() && was_migrated(&self.start, &playback.city) {
            // They are off now, but their traces are in the hashes that were recorded.
            playback.corrected.push("crews");
        }

        let (mut given, mut last_match) = (0, None);
        for (place, checkpoint) in self.checkpoints.iter().enumerate() {
            for (tick, command) in &self.commands[given..checkpoint.commands as usize] {
                playback.city.advance(tick - playback.city.journal.tick);
                match playback.city.apply_borrowed(command) {
                    Ok(_) => playback.notice_corrections(self.revision()),
                    Err(_) if !playback.corrected.is_empty() => playback.skipped += 1,
                    Err(error) => {
                        return Err(Desync::Refused {
                            tick: *tick,
                            command: Box::new(copy_of(command)),
                            error,
                        });
                    }
                }
            }
            given = checkpoint.commands as usize;
            if place > 0 {
                playback.city.advance(checkpoint.tick - playback.city.journal.tick);
            }
            if playback.corrected.is_empty() || playback.city.journal.tick != checkpoint.tick {
                let parts = differing_parts(&playback.city, checkpoint);
                if !parts.is_empty() {
                    return Err(Desync::Checkpoint { tick: checkpoint.tick, last_match, parts });
                }
                (last_match, playback.verified_until) = (Some(checkpoint.tick), checkpoint.tick);
            }
        }
        Ok(playback)
    }
}

/// By way of the wire, which a replay's commands have passed before. The code of `clone`, which
/// nothing else needs, would add a kilobyte to the npm package.
fn copy_of(command: &Command) -> Command {
    let copies = Command::decode(&Command::encode(core::slice::from_ref(command)));
    copies.ok().and_then(|mut copies| copies.pop()).expect("what is written can be read")
}
