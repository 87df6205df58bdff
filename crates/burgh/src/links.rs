//! Which of a host's entities stands for which of a city's things. `burgh-hecs` and `burgh-bevy` are
//! built on this table, and so can a plugin for any other engine be.
//!
//! ```
//! let mut city = burgh::City::new(7);
//! let mut links = burgh::links::Table::default();
//! let corner = city.add_node(0.0, 0.0)?.into();
//! links.insert(corner, "the host's entity");
//!
//! city.remove(corner)?;
//! assert_eq!(links.stale(&mut city), [(corner, "the host's entity")]);
//! # Ok::<(), burgh::Error>(())
//! ```

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::{City, Id, Kind, Snapshot};

/// Up to this many links, looking at each costs less than a snapshot of the city.
const FEW: usize = 1024;
/// The things whose links share a page, by their indices.
const PAGE: u32 = 256;

/// An id that is of no kind has a page too, until it is found to be stale.
type PageKey = (Option<Kind>, u32);

fn page_key(id: Id) -> PageKey {
    (id.kind(), id.index() / PAGE)
}

/// The links at one moment, from [`Table::mark`]. Marks share the pages that they have in common.
#[derive(Clone, Debug)]
pub struct Mark<E>(BTreeMap<PageKey, Arc<BTreeMap<Id, E>>>);

/// The entity of each linked thing.
pub struct Table<E> {
    now: Mark<E>,
    len: usize,
    /// The city at the last look, while there are many links.
    seen: Option<Snapshot>,
    /// What was linked since then, which may never have been in the city.
    fresh: Vec<Id>,
}

impl<E> Default for Table<E> {
    fn default() -> Self {
        Self { now: Mark(BTreeMap::new()), len: 0, seen: None, fresh: Vec::new() }
    }
}

/// The links as they were at a mark.
impl<E> From<Mark<E>> for Table<E> {
    fn from(now: Mark<E>) -> Self {
        Self { len: now.0.values().map(|page| page.len()).sum(), now, ..Self::default() }
    }
}

impl<E: core::fmt::Debug> core::fmt::Debug for Table<E> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_map().entries(self.now.0.values().flat_map(|page| page.iter())).finish()
    }
}

impl<E: Copy + PartialEq> Mark<E> {
    /// The entity that a thing had.
    pub fn get(&self, id: Id) -> Option<E> {
        self.0.get(&page_key(id))?.get(&id).copied()
    }

    /// The links that `other` lacks.
    fn beyond(&self, other: &Self) -> Vec<(Id, E)> {
        let own = |(key, page): &(&PageKey, &Arc<_>)| {
            other.0.get(key).is_none_or(|theirs| !Arc::ptr_eq(page, theirs))
        };
        let links = self.0.iter().filter(own).flat_map(|(_, page)| page.iter());
        links.map(|(&id, &it)| (id, it)).filter(|&(id, it)| other.get(id) != Some(it)).collect()
    }
}

impl<E: Copy + PartialEq> Table<E> {
    /// The entity of a thing.
    pub fn get(&self, id: Id) -> Option<E> {
        self.now.get(id)
    }

    /// How many links there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no link.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every link, in the order of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (Id, E)> {
        self.now.0.values().flat_map(|page| page.iter()).map(|(&id, &entity)| (id, entity))
    }

    /// Links a thing, and gives the entity that it had before.
    pub fn insert(&mut self, id: Id, entity: E) -> Option<E> {
        if self.seen.is_some() {
            self.fresh.push(id);
        }
        let former = Arc::make_mut(self.now.0.entry(page_key(id)).or_default()).insert(id, entity);
        self.len += usize::from(former.is_none());
        former
    }

    /// Unlinks a thing, and gives the entity that it had.
    pub fn remove(&mut self, id: Id) -> Option<E> {
        let page = self.now.0.get_mut(&page_key(id)).filter(|page| page.contains_key(&id))?;
        let entity = Arc::make_mut(page).remove(&id);
        if page.is_empty() {
            self.now.0.remove(&page_key(id));
        }
        self.len -= 1;
        entity
    }

    /// The links whose things have left the city, in the order of the ids. Remove them before the
    /// next look, which may not find them again.
    ///
    /// With more than 1,024 links it keeps a snapshot, and looks only at what has changed since.
    pub fn stale(&mut self, city: &mut City) -> Vec<(Id, E)> {
        let is_stale = |&(id, _): &(Id, E)| !city.contains(id);
        let stale = match self.seen.take() {
            None => self.iter().filter(is_stale).collect(),
            Some(seen) => {
                let removed = self.kinds().flat_map(|kind| city.removed_since(&seen, kind));
                let suspects = removed.chain(self.fresh.iter().copied());
                let gone: BTreeSet<_> = suspects.filter(|&id| !city.contains(id)).collect();
                gone.into_iter().filter_map(|id| Some((id, self.get(id)?))).collect()
            }
        };
        self.fresh.clear();
        self.seen = (self.len > FEW).then(|| city.snapshot());
        stale
    }

    /// Makes the next [`stale`](Self::stale) look at every link, as it must after a load.
    pub fn forget_city(&mut self) {
        self.seen = None;
    }

    /// The links as they are, to keep beside a snapshot of the city.
    pub fn mark(&self) -> Mark<E> {
        self.now.clone()
    }

    /// The links made since a mark, in the order of the ids.
    pub fn gained_since(&self, mark: &Mark<E>) -> Vec<(Id, E)> {
        self.now.beyond(mark)
    }

    /// The links undone since a mark, in the order of the ids.
    pub fn lost_since(&self, mark: &Mark<E>) -> Vec<(Id, E)> {
        mark.beyond(&self.now)
    }

    fn kinds(&self) -> impl Iterator<Item = Kind> {
        let after = |kind| self.now.0.range((kind, u32::MAX)..).next().and_then(|(key, _)| key.0);
        core::iter::successors(after(None), move |&kind| after(Some(kind)))
    }
}

/// The table against a plain map that looks at every link.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CitizenDef, HouseholdDef};

    fn family(city: &mut City) -> [Id; 2] {
        let household = city.add_household(HouseholdDef::default()).unwrap();
        [household.into(), city.add_citizen(household, CitizenDef::default()).unwrap().into()]
    }

    #[test]
    fn it_finds_what_a_look_at_every_link_finds() {
        // Few links, and enough for it to look only at what changed.
        for families in [20, 700] {
            let (mut city, mut table, mut plain) =
                (City::new(7), Table::default(), BTreeMap::new());
            let mut earlier = city.snapshot();
            let mut found = 0;
            for round in 0..60 {
                for _ in 0..if round == 0 { families } else { 3 } {
                    for id in family(&mut city) {
                        assert_eq!(table.insert(id, round), plain.insert(id, round));
                    }
                }
                for step in 0..3 {
                    let homes: Vec<crate::HouseholdId> = city.all().collect();
                    city.remove(homes[(round * 31 + step * 7) % homes.len()]).unwrap();
                }
                // A newcomer takes a freed slot, and another comes and goes between two looks.
                let [_, [passing, _]] = [family(&mut city), family(&mut city)];
                city.remove(passing).unwrap();
                for id in [passing, Id::default()] {
                    assert_eq!(table.insert(id, round), plain.insert(id, round));
                }
                match round % 10 {
                    2 => earlier = city.snapshot(),
                    6 => city.restore(&earlier),
                    8 => city = City::load(&city.save()).unwrap(),
                    _ => {}
                }

                let expected: Vec<_> = plain.extract_if(.., |&id, _| !city.contains(id)).collect();
                assert_eq!(table.stale(&mut city), expected, "{families} families, round {round}");
                expected
                    .iter()
                    .for_each(|&(id, entity)| assert_eq!(table.remove(id), Some(entity)));
                assert!(table.iter().eq(plain.clone()));
                found += expected.len();
            }
            assert!(found > 300, "{found}");
        }
    }

    #[test]
    fn a_mark_tells_what_was_gained_and_lost() {
        let (mut city, mut table) = (City::new(7), Table::default());
        let ids: Vec<_> = (0..600).map(|_| family(&mut city)[0]).collect();
        ids[..599].iter().for_each(|&id| _ = table.insert(id, 'a'));
        let mark = table.mark();
        table.remove(ids[0]);
        table.insert(ids[1], 'a');
        table.insert(ids[300], 'b');
        table.insert(ids[599], 'c');
        assert_eq!(table.gained_since(&mark), [(ids[300], 'b'), (ids[599], 'c')]);
        assert_eq!(table.lost_since(&mark), [(ids[0], 'a'), (ids[300], 'a')]);
    }
}
