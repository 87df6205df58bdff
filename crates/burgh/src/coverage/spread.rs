//! The sums at the doors, and bringing one source's part of them up to date.
//!
//! A door's coverage is the sum of what each source gives there, and that sum is never worked out anew.
//! To [`renew`](Spread::renew) a source, what it gave is taken off the doors of its footprint, and what it
//! gives now is added. The sums are whole numbers, so that leaves no trace of the old. One source can thus
//! go first, whatever the size of the city.
//!
//! Renewing a footprint has three steps, and skips each whose inputs are as they were:
//!
//! 1. Repair its distances, unless no street was edited.
//! 2. Sum the load, unless no demand has changed and the source offers what it did.
//! 3. Write the doors, unless the first two gave what they gave last time.
//!
//! What may be skipped depends on caches, and so differs after a load. The result never does.

use alloc::vec::Vec;

use burgh_coverage::Slope;
use smallvec::SmallVec;

use super::demand::{Demands, slope, weighed};
use super::footprints::{Basis, Contribution, Footprint, Footprints};
use super::ground::{Carrier, Ground, Source, SourceKey};
use crate::api::features;
use crate::api::id::{NodeId, ServiceId};
use crate::api::number::{Number, Point};
use crate::policy::definitions::{Offer, UNCROWDED};
use crate::store::{Agenda, Column, Row, Value, record, state, widest};
use crate::streets::distances::Distances;
use crate::streets::repair::{Kept, Repair};

/// What all sources give at one door. It is exact beyond the largest number, so that each can be taken off again. The upper
/// and lower halves of their bits are added apart: with no carry, one instruction serves several doors.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Sum([u64; 2]);

impl Value for Sum {}

impl Sum {
    #[inline(always)]
    fn swap(&mut self, old: Number, new: Number) {
        let (old, new) = (old.to_bits().cast_unsigned(), new.to_bits().cast_unsigned());
        self.0[0] = self.0[0].wrapping_add(new >> 32).wrapping_sub(old >> 32);
        self.0[1] = self.0[1].wrapping_add(new & 0xffff_ffff).wrapping_sub(old & 0xffff_ffff);
    }

    #[inline]
    fn total(self) -> Number {
        let bits = (u128::from(self.0[0]) << 32) + u128::from(self.0[1]);
        Number::from_bits(bits.try_into().unwrap_or(i64::MAX))
    }
}

/// A function of its own, since the compiler vectorises it only once it knows that the two slices lie apart.
#[inline(always)]
fn swap_along(sums: &mut [Sum], distances: &[u32], old: Slope, new: Slope) {
    for (sum, &distance) in sums.iter_mut().zip(distances) {
        sum.swap(old.at(distance), new.at(distance));
    }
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

        /// By the index of the service.
        cache sums: Vec<Column<NodeId, Sum>>,
        nested demands: Demands,
        /// How many footprints there are.
        cache count: u32,
        /// The sum of their sizes.
        cache total_size: u64,
    }
}

/// What a source with these doors gives of one service.
fn contribution(
    ground: &Ground<'_>,
    demands: &mut Demands,
    Offer { service, reach }: Offer,
    doors: &Distances,
) -> Contribution {
    let (range, falloff) = (reach.range(), ground.services[service].falloff);
    let load = match reach.capacity() == UNCROWDED {
        true => Number::ZERO,
        false => {
            weighed(demands.sum(ground, service, doors, Slope::limit_of(range)), falloff, range)
        }
    };
    Contribution { service, range, strength: reach.strength(load), falloff }
}

/// The offers of a source that share one footprint.
fn offers_along(
    ground: &Ground<'_>,
    source: &Source<'_>,
    carrier: Carrier,
) -> impl Iterator<Item = Offer> + Clone {
    source.offers.iter().copied().filter(move |it| ground.services[it.service].carrier == carrier)
}

/// How far their footprint goes, in centimetres.
fn farthest(offers: impl Iterator<Item = Offer>) -> u32 {
    offers.map(|it| Slope::limit_of(it.reach.range())).max().unwrap_or(0)
}

impl Spread {
    #[inline]
    pub(crate) fn at(&self, service: Row<ServiceId>, node: Row<NodeId>) -> Number {
        self.sums.get(service.place()).map_or(Number::ZERO, |sums| sums[node].total())
    }

    pub(crate) fn reaches_any_door(&self) -> bool {
        self.total_size > 0
    }

    #[inline]
    pub(super) fn has_footprints(&self) -> bool {
        features::COVERAGE.is_built && self.count > 0
    }

    pub(super) fn add_to_doors(&mut self, footprint: &Footprint) {
        footprint
            .contributions
            .iter()
            .for_each(|&new| self.post(footprint, new.switched_off(), new));
    }

    fn take_from_doors(&mut self, footprint: &Footprint) {
        footprint
            .contributions
            .iter()
            .for_each(|&old| self.post(footprint, old, old.switched_off()));
    }

    /// Puts one contribution to a service in the place of another, at each door of a footprint.
    fn post(&mut self, footprint: &Footprint, old: Contribution, new: Contribution) {
        let service = new.service.place();
        self.sums.resize_with(self.sums.len().max(service + 1), Column::default);
        let (sums, [old, new]) = (
            &mut self.sums[service].pages,
            [old, new].map(|it| slope(it.strength, it.falloff, it.range)),
        );
        let blocks = || footprint.doors.distances().blocks();
        widest(
            #[inline(always)]
            || {
                for block in blocks() {
                    sums.touch(block.rows().end - 1);
                    let sums = sums.run_mut(block.rows());
                    for (first, run) in block.runs() {
                        swap_along(&mut sums[first..], run, old, new);
                    }
                }
            },
        );
        // A removed node's sum went back to 0, so what was just done to it is undone.
        for block in blocks().take_while(|_| self.footprints.removed.now() != footprint.removals) {
            let void = self.footprints.removed.since(footprint.removals, block.number);
            for (place, distance) in
                block.iter().take_while(|_| void != 0).filter(|it| void >> it.0 & 1 == 1)
            {
                sums.touch(block.node(place).index()).swap(new.at(distance), old.at(distance));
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
        repair: &mut Repair,
        key: Row<SourceKey>,
    ) -> bool {
        let Some(source) = ground.sources.get(key) else { return self.withdraw(key) };
        let (mut carriers, mut is_changed) = (SmallVec::<[Carrier; 4]>::new(), false);
        for carrier in source.offers.iter().map(|it| ground.services[it.service].carrier) {
            if !carriers.contains(&carrier) {
                is_changed |=
                    self.renew_footprint(ground, repair, (key, carriers.len()), &source, carrier);
                carriers.push(carrier);
            }
        }
        is_changed | self.withdraw_from(key, carriers.len())
    }

    /// The same for the services that one carrier takes, whose footprint has this place among the source's.
    fn renew_footprint(
        &mut self,
        ground: &Ground<'_>,
        repair: &mut Repair,
        (key, place): (Row<SourceKey>, usize),
        source: &Source<'_>,
        carrier: Carrier,
    ) -> bool {
        let offers = offers_along(ground, source, carrier);
        let limit = farthest(offers.clone());
        let (changes, removals) =
            (ground.people.moves + self.demands.changes, self.footprints.removed.now());

        let old = self.footprints.of[key].get(place);
        let kept = old.filter(|it| it.carrier == carrier).map_or(Kept::nothing(), |it| &it.doors);
        let is_current = |it: &Basis| {
            (it.node, it.changes) == (source.node, changes)
                && offers.clone().eq(it.offers.iter().copied())
        };
        let with_right_basis = old.filter(|it| it.basis.as_ref().is_some_and(is_current));
        let is_unedited =
            kept.is_current(ground.network, limit) && old.is_some_and(|it| it.removals == removals);
        if is_unedited && with_right_basis.is_some() {
            return false;
        }
        ground.search(repair, kept, source.starts(), carrier, limit);
        let doors = repair.changed().unwrap_or(kept.distances());
        let has_kept_doors = repair.changed().is_none() && !kept.is_forgotten();
        let (contributions, size) = match with_right_basis.filter(|_| has_kept_doors) {
            Some(old) => (old.contributions.clone(), old.size),
            None => (
                offers
                    .clone()
                    .map(|it| contribution(ground, &mut self.demands, it, doors))
                    .collect(),
                doors.count_within(limit),
            ),
        };
        let has_same_doors = |old: &Footprint| {
            (has_kept_doors && old.removals == removals)
                || self.footprints.doors(old).eq(doors.within(limit))
        };
        let is_changed =
            !old.is_some_and(|old| old.contributions == contributions && has_same_doors(old));

        let mut footprint = self.lift(key, place).unwrap_or_default();
        // Mostly only the strength has changed, and then one pass does.
        let is_swapped = has_kept_doors
            && footprint.removals == removals
            && footprint
                .contributions
                .iter()
                .map(|it| it.service)
                .eq(contributions.iter().map(|it| it.service));
        if is_swapped {
            let pairs = footprint.contributions.iter().zip(&contributions);
            pairs
                .filter(|(old, new)| old != new)
                .for_each(|(&old, &new)| self.post(&footprint, old, new));
        } else if is_changed {
            self.take_from_doors(&footprint);
        }
        if footprint.carrier != carrier {
            footprint.doors = Kept::default();
        }
        footprint.doors.accept(repair);
        let basis = Some(Basis { node: source.node, offers: offers.collect(), changes });
        let footprint = Footprint { contributions, size, carrier, removals, basis, ..footprint };
        if is_changed && !is_swapped {
            self.add_to_doors(&footprint);
        }
        self.lay(key, place, footprint);
        is_changed
    }

    /// The doors that an offer of a source reaches now, and maybe more, for a query.
    pub(crate) fn doors_of<'a>(
        &'a self,
        ground: &Ground<'_>,
        repair: &'a mut Repair,
        (key, source): (Row<SourceKey>, &Source<'_>),
        offer: Offer,
    ) -> &'a Distances {
        let carrier = ground.services[offer.service].carrier;
        let kept = self.footprints.of[key].iter().find(|it| it.carrier == carrier);
        let kept = kept.map_or(Kept::nothing(), |it| &it.doors);
        // A repair to a much shorter range than the footprint's would begin from nothing.
        let limit = farthest(offers_along(ground, source, carrier));
        ground.search(repair, kept, source.starts(), carrier, limit);
        repair.changed().unwrap_or(kept.distances())
    }

    /// Takes over the doors that a copy of this city has searched for, where they are those that it has. A load
    /// leaves all to be searched, and each preview would otherwise do so.
    pub(crate) fn learn_from(&mut self, copy: &Self) {
        for (key, all) in copy.footprints.of.pages.iter() {
            for (place, new) in all.iter().enumerate() {
                let is_the_same = |old: &Footprint| {
                    old.doors.is_forgotten()
                        && self.footprints.doors(old).eq(new.doors.distances().within(old.limit()))
                };
                if self.footprints.of[Row::new(key)].get(place).is_some_and(is_the_same) {
                    let old = &mut self.footprints.of[Row::new(key)][place];
                    (old.doors, old.carrier, old.removals) =
                        (new.doors.clone(), new.carrier, new.removals);
                    old.basis = None;
                }
            }
        }
    }

    /// Has a source look at its doors on its next turn, though no street was edited.
    pub(crate) fn doubt(&mut self, key: Row<SourceKey>) {
        for place in 0..self.footprints.of[key].len() {
            self.footprints.of[key][place].basis = None;
        }
    }

    /// A node is going. Its sums go back to 0, so no footprint may take anything off them later.
    pub(crate) fn node_removed(&mut self, node: Row<NodeId>) {
        if self.has_footprints() {
            self.footprints.removed.stamp(node);
        }
    }
}
