use super::draw::Draw;
use crate::{City, Command};

/// A command whose ids are still to be chosen, so that a sequence can be generated, and shrunk,
/// before the city that it will meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan(pub(super) u64);

impl Plan {
    /// The plan that a seed stands for.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A command of any kind, on things that `city` has, with everyday numbers. A few are still
    /// refused, such as an upgrade in the wrong mode.
    pub fn command(self, city: &City) -> Command {
        Draw::new(self.0, city, false).command()
    }

    /// The same, but some ids are stale or of the wrong kind, and some numbers are NaN, out of
    /// range, or at a limit.
    pub fn wild_command(self, city: &City) -> Command {
        Draw::new(self.0, city, true).command()
    }
}
