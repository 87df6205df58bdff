//! Playing a replay, and checking that it gives the same city again.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::replay::{REVISION, Replay};
use crate::api::error::Error;
use crate::api::id::Part;
use crate::api::load_error::LoadError;
use crate::city::{Checkpoint, City};
use crate::wiring::commands::Command;

/// Why a [`Replay`] was not found to repeat itself.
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
    /// Earlier rules recorded it, so its hashes say nothing of today's. It can still be
    /// [played](Replay::play).
    NotCompared {
        /// The revision of those rules.
        revision: u32,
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
            Self::NotCompared { revision } => write!(
                f,
                "its hashes were not compared: it was recorded by revision {revision} of the rules, and this release has {REVISION}"
            ),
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
    /// Whether its hashes were compared, and so matched. They are not if earlier rules recorded it.
    pub compared: bool,
    /// The commands that were left out, since what they named was not there under today's rules.
    pub skipped: u32,
}

impl Playback {
    /// What to tell a person, unless every checkpoint matched.
    pub fn note(&self) -> Option<String> {
        let skipped = match self.skipped {
            0 => String::new(),
            count => format!(" Of its commands, {count} no longer applied."),
        };
        (!self.compared).then(|| format!(
            "This replay was recorded by earlier rules. It was played by today's, so its hashes were not compared.{skipped}"
        ))
    }
}

fn differing_parts(city: &City, checkpoint: &Checkpoint) -> Vec<Part> {
    let parts = Part::ALL.iter().zip(&checkpoint.hashes);
    parts.filter(|&(&part, &hash)| city.part_hash(part) != hash).map(|(&part, _)| part).collect()
}

impl Replay {
    /// Plays it from the start, and returns the city at its end if every checkpoint matches.
    ///
    /// A replay of earlier rules gives [`Desync::NotCompared`], and is not played.
    pub fn verify(&self) -> Result<City, Desync> {
        match self.revision() {
            REVISION => self.play().map(|playback| playback.city),
            revision => Err(Desync::NotCompared { revision }),
        }
    }

    /// The same as [`verify`](Self::verify), but it also plays a replay of earlier rules. For that it
    /// compares no hashes, and skips the commands that no longer apply.
    pub fn play(&self) -> Result<Playback, Desync> {
        let mut city = City::load(&self.start).map_err(Desync::Start)?;
        city.subscribe(&[]);
        let (compared, mut skipped) = (self.revision() == REVISION, 0);
        // All other ticks are in order after this one, which bounds the time that they take.
        if let Some(first) =
            self.checkpoints.first().filter(|first| first.tick != city.journal.tick)
        {
            let parts = alloc::vec![Part::City];
            return Err(Desync::Checkpoint { tick: first.tick, last_match: None, parts });
        }

        let (mut given, mut last_match) = (0, None);
        for checkpoint in &self.checkpoints {
            for (tick, command) in &self.commands[given..checkpoint.commands as usize] {
                city.advance(tick - city.journal.tick);
                match city.apply_borrowed(command) {
                    Ok(_) => {}
                    Err(_) if !compared => skipped += 1,
                    Err(error) => {
                        let command = Box::new(command.clone());
                        return Err(Desync::Refused { tick: *tick, command, error });
                    }
                }
            }
            given = checkpoint.commands as usize;
            city.advance(checkpoint.tick - city.journal.tick);
            let parts = if compared { differing_parts(&city, checkpoint) } else { Vec::new() };
            if !parts.is_empty() {
                return Err(Desync::Checkpoint { tick: checkpoint.tick, last_match, parts });
            }
            last_match = Some(checkpoint.tick);
        }
        Ok(Playback { city, compared, skipped })
    }
}
