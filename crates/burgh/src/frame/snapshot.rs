//! Going back in time: snapshots, batches and previews.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::api::error::BatchError;
use crate::city::City;
use crate::wiring::catch_up::branch_for_preview;
use crate::wiring::commands::Command;
use crate::wiring::declare_commands::Outcome;

/// A city as it was at one moment. It shares with the city, and with other snapshots, every page of
/// memory that has not been written since. It can be cloned for nothing, and sent to another thread.
///
/// ```
/// let mut city = burgh::City::new(7);
/// let (snapshot, hash) = (city.snapshot(), city.hash());
/// city.add_node(0.0, 0.0)?;
/// city.advance(1000);
///
/// city.restore(&snapshot);
/// assert_eq!((city.tick(), city.hash()), (0, hash));
/// # Ok::<(), burgh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot(Arc<City>);

impl Snapshot {
    /// The city as it was, for any query.
    pub fn city(&self) -> &City {
        &self.0
    }

    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.0.journal.tick
    }

    /// The save that the city would have given then.
    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    /// The same with the host's own bytes, as [`City::save_with`] has them.
    pub fn save_with(&self, attachment: &[u8]) -> Vec<u8> {
        self.0.save_with(attachment)
    }
}

/// # Snapshots, batches and previews
impl City {
    /// The city as it is now, to [`restore`](Self::restore), compare with or save later.
    ///
    /// It copies no thing, only a pointer for each page of 6 to 12 KB; a page is copied when the city next writes
    /// to it. It takes `&mut self` to mark the pages as shared, and changes nothing that can be read.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot(self.branch().into())
    }

    /// Goes back, or forward, to any snapshot. From there the same commands give the same future.
    ///
    /// The unread events are as they were then, and the subscriptions stay as they are. A recording
    /// is rewound; if it began after the snapshot, it begins anew, which costs a save.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let (wanted, recording) = (self.journal.wanted, self.recording.take());
        self.turn_into(Box::new(snapshot.city().clone()));
        self.journal.wanted = wanted;
        match (recording, &self.recording) {
            (None, _) => self.recording = None,
            (Some(now), Some(then)) if Arc::ptr_eq(&now.start, &then.start) => {}
            (Some(now), _) => self.start_recording(now.interval),
        }
    }

    /// Carries out all of these commands in order, or none. More than one costs a snapshot.
    ///
    /// A command may name what an earlier one made: see [`Order`](crate::Order). It may also name a thing by an
    /// id that it had before an undo brought it back.
    pub fn apply_all(&mut self, commands: &[Command]) -> Result<Vec<Outcome>, BatchError> {
        match commands {
            [] | [_] => self.apply_each(commands),
            _ => self.atomically(|city| city.apply_each(commands)),
        }
    }

    fn apply_each(&mut self, commands: &[Command]) -> Result<Vec<Outcome>, BatchError> {
        let mut outcomes = Vec::with_capacity(commands.len());
        for (index, command) in (0..).zip(commands) {
            let outcome = self.apply_after(&outcomes, command);
            outcomes.push(outcome.map_err(|error| BatchError { index, error })?);
        }
        Ok(outcomes)
    }

    /// The city that these commands would make, with its modifiers and coverage already in force.
    ///
    /// This city stays as it is, down to its hash, its next ids, its events and its recording, so
    /// one peer may preview without the others. To go back, drop the answer.
    /// Its events begin with the commands, at which point the doors are up to date already.
    pub fn what_if(&mut self, commands: &[Command]) -> Result<City, BatchError> {
        let mut branch = branch_for_preview(self);
        branch.apply_each(commands)?;
        branch.catch_up().map_err(|error| BatchError { index: commands.len() as u32, error })?;
        Ok(*branch)
    }
}
