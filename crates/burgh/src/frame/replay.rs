//! Recording a city's commands, and commands and replays as bytes.

use alloc::vec::Vec;

use burgh_frame::TICKS_PER_DAY;

use crate::api::encoding::{Reader, put};
use crate::api::id::Part;
use crate::api::load_error::LoadError;
use crate::api::wire::ToWire;
use crate::city::{Checkpoint, City, Recording};
use crate::save::envelope::Format;
use crate::save::migrations;
use crate::store::Log;
use crate::wiring::commands::Command;

const FORMAT: Format = Format { magic: *b"BURGHRPL", version: 3 };
/// It bounds the time that checking a replay can take for each of its bytes.
const LONGEST_INTERVAL: u64 = 100 * TICKS_PER_DAY;

/// The revision of this release's rules. It goes up with a release that changes any result or hash.
pub(super) const REVISION: u32 = 3;

impl Command {
    /// Commands in a compact form, which this and every later release can [`decode`](Self::decode)
    /// in any language. It has no checksum: that is the transport's job.
    pub fn encode(commands: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        commands.iter().for_each(|command| command.write(&mut bytes));
        bytes
    }

    /// The commands in these bytes. Several encodings that are joined end to end read as one.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>, LoadError> {
        let mut reader = Reader::new(bytes, "commands");
        core::iter::from_fn(|| {
            (!reader.is_at_end()).then(|| read_command(&mut reader, FORMAT.version))
        })
        .collect()
    }
}

fn read_command(reader: &mut Reader<'_>, version: u32) -> Result<Command, LoadError> {
    reader.tag = reader.take()?;
    match reader.tag {
        number @ ..migrations::FIRST_COMMAND => migrations::read_command(number, reader, version),
        number => Command::read(number, reader),
    }
}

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
pub struct Replay {
    revision: u32,
    pub(super) start: Vec<u8>,
    interval: u64,
    pub(super) commands: Vec<(u64, Command)>,
    /// The first is the start.
    pub(super) checkpoints: Vec<Checkpoint>,
}

impl Replay {
    /// The replay as bytes that load on any machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(|bytes| {
            put(bytes, &(self.revision, &self.start, self.interval, self.commands.len() as u64));
            for (tick, command) in &self.commands {
                tick.write(bytes);
                command.write(bytes);
            }
            put(bytes, &self.checkpoints);
        })
    }

    /// The replay in these bytes, from this or any earlier release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let (version, mut reader) = FORMAT.open(bytes)?;
        reader.section = "replay";
        let recorded_by = migrations::read_revision(&mut reader, version)?;
        if recorded_by > REVISION {
            return Err(LoadError::NewerRules { revision: recorded_by, supported: REVISION });
        }
        let (start, interval, count): (&[u8], u64, u64) = reader.take()?;
        let commands =
            (0..count).map(|_| Ok((reader.take()?, read_command(&mut reader, version)?)));
        let commands = commands.collect::<Result<_, LoadError>>()?;
        let replay = Self {
            revision: recorded_by,
            start: start.into(),
            interval,
            commands,
            checkpoints: reader.take()?,
        };
        reader.finish()?;
        replay
            .is_in_order()
            .then_some(replay)
            .ok_or(LoadError::Malformed { section: "checkpoints" })
    }

    fn is_in_order(&self) -> bool {
        let Self { interval, commands, checkpoints, .. } = self;
        let follows = |before: &Checkpoint, after: &Checkpoint| {
            let between =
                commands.iter().take(after.commands as usize).skip(before.commands as usize);
            let ticks = between.map(|&(tick, _)| tick);
            before.commands <= after.commands
                && [before.tick].into_iter().chain(ticks).chain([after.tick]).is_sorted()
                && after.tick - before.tick <= *interval
        };
        let has_every_part = |it: &Checkpoint| it.hashes.len() == Part::ALL.len();
        (1..=LONGEST_INTERVAL).contains(interval)
            && checkpoints.first().is_some_and(|first| first.commands == 0)
            && checkpoints.last().is_some_and(|last| last.commands == commands.len() as u64)
            && (self.revision < REVISION || checkpoints.iter().all(has_every_part))
            && checkpoints.is_sorted_by(follows)
    }

    /// The revision of the rules that recorded it. Only a replay of this release's can be verified.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The commands, each with the tick before which it was given.
    pub fn commands(&self) -> impl ExactSizeIterator<Item = (u64, &Command)> {
        self.commands.iter().map(|(tick, command)| (*tick, command))
    }

    /// The ticks of the checkpoints, from the start to the end.
    pub fn checkpoints(&self) -> impl ExactSizeIterator<Item = u64> {
        self.checkpoints.iter().map(|checkpoint| checkpoint.tick)
    }
}

/// # Replays
impl City {
    /// Starts a [`Replay`] from the city as it is, in place of any under way. It notes each command
    /// that is accepted, and the hashes every `interval` ticks: at least 1, and at most 100 days.
    pub fn start_recording(&mut self, interval: u64) {
        let (start, interval) = (self.save().into(), interval.clamp(1, LONGEST_INTERVAL));
        self.recording = Some(Recording {
            start,
            interval,
            commands: Log::default(),
            command_count: 0,
            checkpoints: Log::default(),
        });
        self.record_checkpoint();
    }

    /// Ends the recording, if there is one, with a last checkpoint.
    pub fn stop_recording(&mut self) -> Option<Replay> {
        self.record_checkpoint();
        let Recording { start, interval, commands, checkpoints, .. } = self.recording.take()?;
        let commands = commands.oldest_first().map(|(tick, bytes)| {
            (
                *tick,
                read_command(&mut Reader::new(bytes, "commands"), FORMAT.version)
                    .unwrap_or_else(|error| panic!("this release wrote it, yet {error}")),
            )
        });
        let (commands, checkpoints) =
            (commands.collect(), checkpoints.oldest_first().cloned().collect());
        Some(Replay { revision: REVISION, start: start.to_vec(), interval, commands, checkpoints })
    }

    #[inline]
    pub(super) fn next_checkpoint(&self) -> Option<u64> {
        let recording = self.recording.as_ref()?;
        Some(recording.checkpoints.last()?.tick + recording.interval)
    }

    pub(super) fn record_checkpoint(&mut self) {
        let Some(mut recording) = self.recording.take() else { return };
        let (tick, commands) = (self.journal.tick, recording.command_count);
        if recording
            .checkpoints
            .last()
            .is_none_or(|last| (last.tick, last.commands) != (tick, commands))
        {
            let hashes = Part::ALL.iter().map(|&part| self.part_hash(part)).collect();
            recording.checkpoints.push(Checkpoint { tick, commands, hashes });
        }
        self.recording = Some(recording);
    }
}
