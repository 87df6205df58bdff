//! Where a new household lives.
//!
//! If it simply joined its neighbours, chance alone would empty half the streets in a century and crowd the rest. So
//! it looks at a few places, and takes the one with the smallest share of its homes in use.

use burgh::{CitizenId, ColumnId, Error, Household, Id, NodeId, TypedId};

use crate::town::{Purpose, Town, rolls};

const PLACES_SEEN: usize = 8;
/// In a city of mostly empty nodes it gives up after so many tries.
const TRIES: usize = 64;

impl Town<'_> {
    /// The thing at a `share` of the way through its kind's indices, if one is there.
    pub(crate) fn pick<K: TypedId + TryFrom<Id>>(&self, share: f64) -> Option<K> {
        let index = (share * f64::from(self.city.index_count(K::KIND))) as u32;
        self.city.at_index(K::KIND, index)?.try_into().ok()
    }

    /// The household of somebody who is picked so.
    pub(crate) fn neighbours(&self, share: f64) -> Option<Household> {
        self.city.household(self.city.citizen(self.pick::<CitizenId>(share)?).ok()?.household).ok()
    }

    /// None if it has seen no homes.
    pub(crate) fn find_home(&self, key: u32) -> Result<Option<NodeId>, Error> {
        let (mut roll, mut best, mut seen) = (rolls(self.city, Purpose::Home, key), None, 0);
        for turn in 0..TRIES {
            // Nodes and people take turns, so that neither an empty cottage nor a large block is overlooked.
            let node = if turn % 2 == 0 {
                self.pick(roll())
            } else {
                self.neighbours(roll()).and_then(|it| it.node)
            };
            let Some(node) = node else { continue };
            let homes = self.city.number(node, self.now.lives.homes)?;
            if homes > 0.0 {
                let in_use = (self.city.number(node, ColumnId::RESIDENTS)? + 1.0) / homes;
                best = best.filter(|&(least, _)| least <= in_use).or(Some((in_use, node)));
                seen += 1;
            }
            if seen == PLACES_SEEN {
                break;
            }
        }
        Ok(best.map(|(_, node)| node))
    }
}
