//! The host's own chances.

use burgh::{City, Error, Kind, NodeId};
use burgh_num::Dice;

/// A stream of draws that depends only on the tick when it was made.
pub(crate) struct Luck(Dice, u64);

impl Luck {
    pub(crate) fn new(city: &City) -> Self {
        Self(Dice::new(city.seed(), 200, city.tick()), 0)
    }

    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        self.1 += 1;
        self.0.roll(self.1) % bound.max(1)
    }

    pub(crate) fn pick<T>(
        &mut self,
        city: &City,
        kind: Kind,
        mut ids: impl Iterator<Item = T>,
    ) -> Result<T, Error> {
        ids.nth(self.below(city.count(kind)) as usize)
            .ok_or(Error::NotPossible { reason: "nothing to pick" })
    }

    pub(crate) fn node(&mut self, city: &City) -> Result<NodeId, Error> {
        self.pick(city, Kind::Node, city.nodes())
    }
}
