//! Recording a city's commands, and checking that they give the same city again.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::save::envelope::{Format, put};
use crate::{City, Command, Error, LoadError, Part, TICKS_PER_DAY};

const FORMAT: Format = Format { magic: *b"BURGHRPL", version: 1 };
/// It bounds the time that checking a replay can take for each of its bytes.
const LONGEST_INTERVAL: u64 = 100 * TICKS_PER_DAY;

/// A save, the commands given since with their ticks, and hashes at intervals.
///
/// ```
/// use burgh::{City, Replay, TICKS_PER_DAY};
///
/// let mut city = City::new(7);
/// city.start_recording(TICKS_PER_DAY);
/// city.define_stat("noise")?;
/// city.advance(3 * TICKS_PER_DAY);
/// let bytes = city.stop_recording().unwrap().to_bytes();
///
/// assert_eq!(Replay::from_bytes(&bytes)?.verify()?.hash(), city.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay(ReplayV1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ReplayV1 {
    start: Vec<u8>,
    interval: u64,
    commands: Vec<(u64, Command)>,
    /// The first is the start.
    checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Checkpoint {
    tick: u64,
    /// How many commands had been given by then.
    commands: u64,
    /// In the order of `Part::ALL`.
    hashes: Vec<u64>,
}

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

impl Replay {
    /// The replay as bytes that load on any machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(|bytes| put(bytes, &self.0))
    }

    /// The replay in these bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut reader = FORMAT.open(bytes)?;
        let replay = Self(reader.take("replay")?);
        reader.finish()?;
        replay
            .is_in_order()
            .then_some(replay)
            .ok_or(LoadError::Malformed { section: "checkpoints" })
    }

    fn is_in_order(&self) -> bool {
        let ReplayV1 { interval, commands, checkpoints, .. } = &self.0;
        let follows = |before: &Checkpoint, after: &Checkpoint| {
            let between =
                commands.iter().take(after.commands as usize).skip(before.commands as usize);
            let ticks = between.map(|&(tick, _)| tick);
            before.commands <= after.commands
                && [before.tick].into_iter().chain(ticks).chain([after.tick]).is_sorted()
                && after.tick - before.tick <= *interval
        };
        (1..=LONGEST_INTERVAL).contains(interval)
            && checkpoints.first().is_some_and(|first| first.commands == 0)
            && checkpoints.last().is_some_and(|last| last.commands == commands.len() as u64)
            && checkpoints.iter().all(|checkpoint| checkpoint.hashes.len() == Part::ALL.len())
            && checkpoints.is_sorted_by(follows)
    }

    /// The commands, each with the tick before which it was given.
    pub fn commands(&self) -> impl ExactSizeIterator<Item = (u64, &Command)> {
        self.0.commands.iter().map(|(tick, command)| (*tick, command))
    }

    /// The ticks of the checkpoints, from the start to the end.
    pub fn checkpoints(&self) -> impl ExactSizeIterator<Item = u64> {
        self.0.checkpoints.iter().map(|checkpoint| checkpoint.tick)
    }

    /// Plays it from the start, and returns the city at its end if every checkpoint matches.
    pub fn verify(&self) -> Result<City, Desync> {
        let mut city = City::load(&self.0.start).map_err(Desync::Start)?;
        city.subscribe(&[]);
        let (mut given, mut last_match) = (0, None);
        for checkpoint in &self.0.checkpoints {
            for (tick, command) in &self.0.commands[given..checkpoint.commands as usize] {
                city.advance(tick - city.tick());
                city.apply(command.clone()).map_err(|error| Desync::Refused {
                    tick: *tick,
                    command: Box::new(command.clone()),
                    error,
                })?;
            }
            given = checkpoint.commands as usize;
            if last_match.is_some() {
                city.advance(checkpoint.tick - city.tick());
            }
            let parts = Part::ALL.iter().zip(&checkpoint.hashes);
            let differs = |&(&part, &hash): &(&Part, &u64)| {
                city.part_hash(part) != hash
                    || (part == Part::City && city.tick() != checkpoint.tick)
            };
            let parts: Vec<_> = parts.filter(differs).map(|(&part, _)| part).collect();
            if !parts.is_empty() {
                return Err(Desync::Checkpoint { tick: checkpoint.tick, last_match, parts });
            }
            last_match = Some(checkpoint.tick);
        }
        Ok(city)
    }

    pub(crate) fn note(&mut self, tick: u64, command: Command) {
        self.0.commands.push((tick, command));
    }

    pub(crate) fn next_checkpoint(&self) -> u64 {
        self.0.checkpoints.last().map_or(0, |last| last.tick) + self.0.interval
    }
}

/// # Replays
impl City {
    /// Starts a [`Replay`] from the city as it is, in place of any under way. It notes each command
    /// that is accepted, and the hashes every `interval` ticks: at least 1, and at most 100 days.
    pub fn start_recording(&mut self, interval: u64) {
        let (start, interval) = (self.save(), interval.clamp(1, LONGEST_INTERVAL));
        let replay = ReplayV1 { start, interval, commands: Vec::new(), checkpoints: Vec::new() };
        self.recording = Some(Box::new(Replay(replay)));
        self.record_checkpoint();
    }

    /// Ends the recording, if there is one, with a last checkpoint.
    pub fn stop_recording(&mut self) -> Option<Replay> {
        self.record_checkpoint();
        self.recording.take().map(|replay| *replay)
    }

    pub(crate) fn record_checkpoint(&mut self) {
        let Some(mut replay) = self.recording.take() else { return };
        let ReplayV1 { commands, checkpoints, .. } = &mut replay.0;
        let (tick, commands) = (self.tick, commands.len() as u64);
        if checkpoints.last().is_none_or(|last| (last.tick, last.commands) != (tick, commands)) {
            let hashes = Part::ALL.iter().map(|&part| self.part_hash(part)).collect();
            checkpoints.push(Checkpoint { tick, commands, hashes });
        }
        self.recording = Some(replay);
    }
}
