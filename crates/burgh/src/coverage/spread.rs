//! The sums at the doors, and bringing one source's part of them up to date.
//!
//! A door's coverage is the sum of what each source gives there, and that sum is never worked out anew.
//! To [`renew`](Spread::renew) a source, what it gave is taken off the doors of its footprint, and what it
//! gives now is added. The sums are whole numbers, so that leaves no trace of the old. One source can thus
//! go first, whatever the size of the city.
//!
//! Renewing has three steps, and skips each whose inputs are as they were:
//!
//! 1. Search the streets, unless none within the footprint was edited.
//! 2. Count the crowd, unless nobody has moved and the source offers what it did.
//! 3. Write the doors, unless the first two gave what they gave last time.
//!
//! What may be skipped depends on caches, and so differs after a load. The result never does.

use alloc::sync::Arc;
use alloc::vec::Vec;

use burgh_coverage::Slope;
use smallvec::SmallVec;

use super::footprints::{Basis, Contribution, Footprint, Footprints, Offers, SourceKey, within};
use crate::api::features;
use crate::api::id::{NodeId, ServiceId};
use crate::api::number::{Number, Point};
use crate::policy::definitions::{Offer, UNCROWDED};
use crate::store::{Agenda, Column, Row, Scratch, record, state};
use crate::streets::network::Network;
use crate::streets::search::{Reached, Search};

pub(crate) trait Sources {
    /// One more than the highest key that is in use.
    fn keys(&self) -> u32;
    /// Where a source stands and what it offers at this moment; none if it gives nothing.
    fn offers(&self, source: Row<SourceKey>) -> Option<(Row<NodeId>, Offers)>;
}

/// All that coverage reads of the city.
pub(crate) struct Ground<'a> {
    pub(crate) sources: &'a dyn Sources,
    pub(crate) network: &'a Network,
    pub(crate) people: &'a Column<NodeId, u32>,
    /// It moves on whenever `people` changes.
    pub(crate) moves: u64,
}

record! {
    struct Round {
        /// The keys that this round has not come to yet. It goes downwards.
        saved 1 left: u32,
        /// The part of a turn that is carried over to the next firing.
        saved 2 credit: u32,
        /// Where the streets have changed since the last firing.
        saved 3 edited_at: Vec<Point>,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Spread {
        saved 701 footprints: Footprints as Services where COVERAGE,
        /// The sources that the host has placed, moved or changed since they were spread: latest first.
        saved 702 placed: Agenda<SourceKey> as Searches where COVERAGE,
        /// Those, and the ones near an edit of the streets: by the tick since which they wait.
        saved 703 waiting: Agenda<SourceKey> as Searches where COVERAGE,
        saved 704 round: Round as Searches where COVERAGE,

        /// The bits of the sum at each door, by the index of the service.
        cache sums: Vec<Column<NodeId, u128>>,
        /// How many sources have a footprint.
        cache count: u32,
        /// The sum of their sizes.
        cache total_size: u64,
        cache found: Scratch<Vec<Reached>>,
    }
}

/// What a source with these doors gives of each service.
fn contributions(
    offers: &Offers,
    doors: &[Reached],
    people: &Column<NodeId, u32>,
) -> SmallVec<[Contribution; 1]> {
    let contribution = |&Offer { service, reach }: &Offer| {
        let limit = if reach.capacity() == UNCROWDED { 0 } else { Slope::limit_of(reach.range()) };
        let crowd = within(doors, limit).iter().map(|door| people[door.node]).sum();
        Contribution { service, range: reach.range(), strength: reach.strength(crowd) }
    };
    offers.iter().map(contribution).collect()
}

impl Spread {
    #[inline]
    pub(crate) fn at(&self, service: Row<ServiceId>, node: Row<NodeId>) -> Number {
        let sum = self.sums.get(service.place()).map_or(0, |sums| sums[node]);
        Number::from_bits(sum.try_into().unwrap_or(i64::MAX))
    }

    pub(crate) fn reaches_any_door(&self) -> bool {
        self.total_size > 0
    }

    #[inline]
    pub(super) fn has_footprints(&self) -> bool {
        features::COVERAGE.is_built && self.count > 0
    }

    pub(super) fn add_to_doors(&mut self, footprint: &Footprint) {
        self.change_doors(footprint, |sum, amount| *sum += amount);
    }

    fn take_from_doors(&mut self, footprint: &Footprint) {
        self.change_doors(footprint, |sum, amount| *sum -= amount);
    }

    #[inline]
    fn change_doors(&mut self, footprint: &Footprint, change: impl Fn(&mut u128, u128)) {
        for &Contribution { service, range, strength } in &footprint.contributions {
            self.sums.resize_with(self.sums.len().max(service.place() + 1), Column::default);
            let (sums, slope) = (&mut self.sums[service.place()], Slope::new(strength, range));
            for door in self.footprints.doors(footprint, slope.limit()) {
                change(&mut sums[door.node], slope.at(door.distance).to_bits() as u128);
            }
        }
    }

    /// Takes a source's footprint out, and leaves its doors as they are.
    fn lift(&mut self, key: Row<SourceKey>) -> Option<Footprint> {
        self.footprints.of[key].as_ref()?;
        let footprint = self.footprints.of[key].take()?;
        (self.count, self.total_size) =
            (self.count - 1, self.total_size - u64::from(footprint.size));
        Some(footprint)
    }

    pub(super) fn lay(&mut self, key: Row<SourceKey>, footprint: Footprint) {
        (self.count, self.total_size) =
            (self.count + 1, self.total_size + u64::from(footprint.size));
        self.footprints.of[key] = Some(footprint);
    }

    /// Takes all that a source gave off its doors, and tells whether it gave any.
    pub(crate) fn withdraw(&mut self, key: Row<SourceKey>) -> bool {
        self.lift(key).inspect(|old| self.take_from_doors(old)).is_some()
    }

    /// Brings one source up to date, and tells whether that changed what it gives.
    pub(crate) fn renew(
        &mut self,
        ground: &Ground<'_>,
        search: &mut Search,
        key: Row<SourceKey>,
    ) -> bool {
        let Some((node, offers)) = ground.sources.offers(key) else { return self.withdraw(key) };
        let limit = offers.iter().map(|it| Slope::limit_of(it.reach.range())).max().unwrap_or(0);
        let (point, now) = (ground.network.nodes[node].point, self.footprints.now());
        let basis = Basis { offers, moves: ground.moves };

        let old = self.footprints.of[key].as_ref();
        let with_right_doors = old.filter(|old| self.footprints.is_right(old, node, limit));
        let with_right_amounts = with_right_doors.filter(|old| old.basis.as_ref() == Some(&basis));
        if with_right_amounts.is_some_and(|old| old.checked_at == now && old.point == point) {
            return false;
        }
        let must_search = with_right_doors.is_none();
        if must_search {
            self.found.clear();
            self.found.extend(search.walk(ground.network, node, limit));
        }
        let doors = within(with_right_doors.map_or(&self.found, |old| &old.doors), limit);
        let contributions = match with_right_amounts {
            Some(old) => old.contributions.clone(),
            None => contributions(&basis.offers, doors, ground.people),
        };
        let has_same_doors = |old| {
            !must_search
                || self.footprints.doors(old, Footprint::limit(old)).eq(doors.iter().copied())
        };
        let is_changed =
            !old.is_some_and(|old| old.contributions == contributions && has_same_doors(old));
        let size = doors.len() as u32;

        let mut footprint = self.lift(key).unwrap_or_default();
        if is_changed {
            self.take_from_doors(&footprint);
        }
        if must_search {
            footprint.searched_to = limit;
            match Arc::get_mut(&mut footprint.doors) {
                Some(own) => own.clone_from(&self.found),
                None => footprint.doors = Arc::new(self.found.to_vec()),
            }
        }
        let footprint = Footprint {
            point,
            contributions,
            size,
            checked_at: now,
            basis: Some(basis),
            ..footprint
        };
        if is_changed {
            self.add_to_doors(&footprint);
        }
        self.lay(key, footprint);
        is_changed
    }

    /// A node is going. Its sums go back to 0, so no footprint may take anything off them later.
    pub(crate) fn node_removed(&mut self, node: Row<NodeId>) {
        if self.has_footprints() {
            self.footprints.stamp_removal(node);
        }
    }
}
