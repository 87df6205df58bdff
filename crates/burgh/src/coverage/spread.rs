//! The sums at the doors, and bringing one source's part of them up to date.
//!
//! A door's coverage is the sum of what each source gives there, and that sum is never worked out anew.
//! To [`renew`](Spread::renew) a source, what it gave is taken off the doors of its footprint, and what it
//! gives now is added. The sums are whole numbers, so that leaves no trace of the old. One source can thus
//! go first, whatever the size of the city.
//!
//! Renewing a footprint has three steps, and skips each whose inputs are as they were:
//!
//! 1. Search the streets, unless none within the footprint was edited.
//! 2. Sum the load, unless no demand has changed and the source offers what it did.
//! 3. Write the doors, unless the first two gave what they gave last time.
//!
//! What may be skipped depends on caches, and so differs after a load. The result never does.

use alloc::borrow::Cow;
use alloc::sync::Arc;
use alloc::vec::Vec;

use burgh_coverage::Slope;
use smallvec::SmallVec;

use super::demand::{Demands, slope, weighed};
use super::footprints::{Basis, Contribution, Footprint, Footprints, Searched, within};
use super::ground::{Carrier, Ground, Source, SourceKey};
use crate::api::features;
use crate::api::id::{NodeId, ServiceId};
use crate::api::number::{Number, Point};
use crate::policy::definitions::{Offer, UNCROWDED};
use crate::store::{Agenda, Column, Row, Scratch, record, state};
use crate::streets::search::{Reached, Search};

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
        nested demands: Demands,
        /// How many footprints there are.
        cache count: u32,
        /// The sum of their sizes.
        cache total_size: u64,
        cache found: Scratch<Vec<Reached>>,
    }
}

/// What a source with these doors gives of one service.
fn contribution(
    ground: &Ground<'_>,
    demands: &mut Demands,
    Offer { service, reach }: Offer,
    doors: &[Reached],
) -> Contribution {
    let (range, falloff) = (reach.range(), ground.services[service].falloff);
    let load = match reach.capacity() == UNCROWDED {
        true => Number::ZERO,
        false => weighed(
            demands.sum(ground, service, within(doors, Slope::limit_of(range))),
            falloff,
            range,
        ),
    };
    Contribution { service, range, strength: reach.strength(load), falloff }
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
        for &Contribution { service, range, strength, falloff } in &footprint.contributions {
            self.sums.resize_with(self.sums.len().max(service.place() + 1), Column::default);
            let (sums, slope) = (&mut self.sums[service.place()], slope(strength, falloff, range));
            for door in self.footprints.doors(footprint, slope.limit()) {
                change(&mut sums[door.node], slope.at(door.distance).to_bits() as u128);
            }
        }
    }

    /// Takes one of a source's footprints out, and leaves its doors as they are.
    fn lift(&mut self, key: Row<SourceKey>, place: usize) -> Option<Footprint> {
        let size = self.footprints.of[key].get(place)?.size;
        (self.count, self.total_size) = (self.count - 1, self.total_size - u64::from(size));
        Some(self.footprints.of[key].remove(place))
    }

    pub(super) fn lay(&mut self, key: Row<SourceKey>, place: usize, footprint: Footprint) {
        (self.count, self.total_size) =
            (self.count + 1, self.total_size + u64::from(footprint.size));
        self.footprints.of[key].insert(place, footprint);
    }

    /// Takes all that a source gave off its doors, and tells whether it gave any.
    pub(crate) fn withdraw(&mut self, key: Row<SourceKey>) -> bool {
        self.withdraw_from(key, 0)
    }

    /// The same for its footprints from this place on.
    fn withdraw_from(&mut self, key: Row<SourceKey>, place: usize) -> bool {
        let had_any = self.footprints.of[key].len() > place;
        while let Some(old) = self.lift(key, place) {
            self.take_from_doors(&old);
        }
        had_any
    }

    /// Brings one source up to date, and tells whether that changed what it gives.
    pub(crate) fn renew(
        &mut self,
        ground: &Ground<'_>,
        search: &mut Search,
        key: Row<SourceKey>,
    ) -> bool {
        let Some(source) = ground.sources.get(key) else { return self.withdraw(key) };
        let (mut carriers, mut is_changed) = (SmallVec::<[Carrier; 4]>::new(), false);
        for carrier in source.offers.iter().map(|it| ground.services[it.service].carrier) {
            if !carriers.contains(&carrier) {
                is_changed |=
                    self.renew_footprint(ground, search, (key, carriers.len()), &source, carrier);
                carriers.push(carrier);
            }
        }
        is_changed | self.withdraw_from(key, carriers.len())
    }

    /// The same for the services that one carrier takes, whose footprint has this place among the source's.
    fn renew_footprint(
        &mut self,
        ground: &Ground<'_>,
        search: &mut Search,
        (key, place): (Row<SourceKey>, usize),
        source: &Source<'_>,
        carrier: Carrier,
    ) -> bool {
        let offers = source
            .offers
            .iter()
            .copied()
            .filter(|it| ground.services[it.service].carrier == carrier);
        let limit = offers.clone().map(|it| Slope::limit_of(it.reach.range())).max().unwrap_or(0);
        let wanted = Searched { node: source.node, carrier, limit };
        let (now, changes) = (self.footprints.now(), ground.people.moves + self.demands.changes);

        let old = self.footprints.of[key].get(place);
        let with_right_doors = old.filter(|old| self.footprints.is_right(old, wanted));
        let is_current =
            |it: &Basis| it.changes == changes && offers.clone().eq(it.offers.iter().copied());
        let with_right_amounts =
            with_right_doors.filter(|old| old.basis.as_ref().is_some_and(is_current));
        if with_right_amounts.is_some_and(|old| old.checked_at == now) {
            return false;
        }
        let must_search = with_right_doors.is_none();
        if must_search {
            ground.search(search, source, carrier, limit, &mut self.found);
        }
        let doors = within(with_right_doors.map_or(&self.found, |old| &old.doors), limit);
        let contributions = match with_right_amounts {
            Some(old) => old.contributions.clone(),
            None => offers
                .clone()
                .map(|it| contribution(ground, &mut self.demands, it, doors))
                .collect(),
        };
        let has_same_doors = |old| {
            !must_search
                || self.footprints.doors(old, Footprint::limit(old)).eq(doors.iter().copied())
        };
        let is_changed =
            !old.is_some_and(|old| old.contributions == contributions && has_same_doors(old));
        let size = doors.len() as u32;

        let mut footprint = self.lift(key, place).unwrap_or_default();
        if is_changed {
            self.take_from_doors(&footprint);
        }
        if must_search {
            footprint.searched = Some(wanted);
            match Arc::get_mut(&mut footprint.doors) {
                Some(own) => own.clone_from(&self.found),
                None => footprint.doors = Arc::new(self.found.to_vec()),
            }
        }
        let basis = Some(Basis { offers: offers.collect(), changes });
        let footprint = Footprint { contributions, size, checked_at: now, basis, ..footprint };
        if is_changed {
            self.add_to_doors(&footprint);
        }
        self.lay(key, place, footprint);
        is_changed
    }

    /// The doors that an offer of a source reaches now, for a query. It searches only if no footprint has them.
    pub(crate) fn doors_of(
        &self,
        ground: &Ground<'_>,
        search: &mut Search,
        (key, source): (Row<SourceKey>, &Source<'_>),
        offer: Offer,
    ) -> Cow<'_, [Reached]> {
        let (carrier, limit) =
            (ground.services[offer.service].carrier, Slope::limit_of(offer.reach.range()));
        let wanted = Searched { node: source.node, carrier, limit };
        match self.footprints.of[key].iter().find(|it| self.footprints.is_right(it, wanted)) {
            Some(footprint) => within(&footprint.doors, limit).into(),
            None => {
                let mut found = Vec::new();
                ground.search(search, source, carrier, limit, &mut found);
                found.into()
            }
        }
    }

    /// Has a source search anew, after a change that no stamp tells of.
    pub(crate) fn forget_search(&mut self, key: Row<SourceKey>) {
        for place in 0..self.footprints.of[key].len() {
            self.footprints.of[key][place].searched = None;
        }
    }

    /// A node is going. Its sums go back to 0, so no footprint may take anything off them later.
    pub(crate) fn node_removed(&mut self, node: Row<NodeId>) {
        if self.has_footprints() {
            self.footprints.stamp_removal(node);
        }
    }
}
