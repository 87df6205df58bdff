//! Which of the ways that are not the town's it needs all the same: to drive from one part to another, or to walk.
//!
//! Both are chosen in one way. A search spreads along the spare ways from every junction where they leave the town's roads.
//! Wherever it meets itself, it has found a *chain* of them from one such junction to a neighbour (Mehlhorn, 1988). The
//! chains are then tried shortest first, and one is used only if it still helps.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use super::reach::Parts;
use super::roads::{Fate, Road, Streets};
use super::search::Graph;
use crate::notes::Notes;
use crate::tags::street::Role;

/// A part of the town is worth a link of so many times its own length, and of `ALWAYS_WORTH` metres more.
const WORTH_PER_METRE: f64 = 10.0;
const ALWAYS_WORTH: f64 = 200.0;
/// A footway is used if the walk without it is longer by this share, and by at least `LEAST_SAVED` metres.
const LEAST_SHARE_SAVED: f64 = 0.25;
const LEAST_SAVED: f64 = 100.0;
/// A longer one is a hike, which nobody takes to school.
const LONGEST_FOOTWAY: f64 = 3000.0;

struct Chain {
    ends: [usize; 2],
    metres: f64,
    /// The road on which the search met itself.
    middle: usize,
}

struct Chains {
    spare: Graph,
    all: Vec<Chain>,
}

impl Chains {
    fn of(
        streets: &Streets<'_>,
        is_towns: fn(&Road<'_>) -> bool,
        is_spare: fn(&Road<'_>) -> bool,
    ) -> Self {
        let mut ends = vec![[false; 2]; streets.junctions.len()];
        for (side, is_wanted) in [is_towns, is_spare].into_iter().enumerate() {
            streets
                .roads
                .iter()
                .filter(|it| is_wanted(it))
                .flat_map(|it| it.ends)
                .for_each(|end| ends[end][side] = true);
        }
        let mut spare = Graph::of(ends.len(), &streets.roads, is_spare);
        spare.search((0..ends.len()).filter(|&it| ends[it] == [true; 2]), f64::MAX, None);
        let chain = |(middle, road): (usize, &Road<'_>)| {
            let (one, other) = (spare.found[road.ends[0]]?, spare.found[road.ends[1]]?);
            let metres = one.metres + road.metres + other.metres;
            (one.start != other.start).then_some(Chain {
                ends: [one.start, other.start],
                metres,
                middle,
            })
        };
        let mut all: Vec<_> = streets
            .roads
            .iter()
            .enumerate()
            .filter(|it| is_spare(it.1))
            .filter_map(chain)
            .collect();
        all.sort_by(|a, b| a.metres.total_cmp(&b.metres));
        Self { spare, all }
    }

    /// Gives a fate to those of a chain's roads that have none yet, and lists them.
    fn take(&self, chain: &Chain, roads: &mut [Road<'_>], fate: Fate) -> Vec<usize> {
        let came = |junction: usize| self.spare.found[junction]?.came;
        let back = |end| {
            std::iter::successors(came(end), |it| came(it.0))
                .map(|it| it.1)
                .take_while(|&it| roads[it].fate == Fate::Unused)
        };
        let taken: Vec<_> =
            roads[chain.middle].ends.into_iter().flat_map(back).chain([chain.middle]).collect();
        taken.iter().for_each(|&it| roads[it].fate = fate);
        taken
    }
}

/// Uses the ferries, private roads and tracks without which a crew could not get to some part, or back from it.
pub(super) fn join_parts(streets: &mut Streets<'_>) {
    let is_spare =
        |it: &Road<'_>| matches!(it.street.role, Role::Private | Role::Minor | Role::Ferry);
    let (chains, Parts { of: part_of, mut metres }) =
        (Chains::of(streets, |it| it.is_driven(), is_spare), Parts::new(streets));
    let mut joined = UnionFind::new(metres.len());
    for chain in &chains.all {
        let [one, other] = chain.ends.map(|end| joined.find_mut(part_of[end]));
        if chain.metres <= ALWAYS_WORTH + WORTH_PER_METRE * metres[one].min(metres[other])
            && joined.union(one, other)
        {
            metres[joined.find_mut(one)] = metres[one] + metres[other];
            chains.take(chain, &mut streets.roads, Fate::Scrap);
        }
    }
}

pub(super) fn shorten_walks(streets: &mut Streets<'_>) {
    let is_walked = |it: &Road<'_>| it.is_in_scenario() && it.street.is_walkable;
    let is_spare = |it: &Road<'_>| {
        it.fate == Fate::Unused && it.street.is_walkable && it.street.role != Role::Private
    };
    let chains = Chains::of(streets, is_walked, is_spare);
    let mut walks = Graph::of(streets.junctions.len(), &streets.roads, is_walked);
    for chain in chains.all.iter().take_while(|it| it.metres <= LONGEST_FOOTWAY) {
        let good_enough = chain.metres + LEAST_SAVED.max(chain.metres * LEAST_SHARE_SAVED);
        if !walks.search([chain.ends[0]].into_iter(), good_enough, Some(chain.ends[1])) {
            for road in chains.take(chain, &mut streets.roads, Fate::Footway) {
                walks.add(road, &streets.roads[road]);
            }
        }
    }
}

pub(super) fn note(streets: &Streets<'_>, notes: &mut Notes) {
    let ways = |wanted: &dyn Fn(&Road<'_>) -> bool| -> BTreeSet<_> {
        streets.roads.iter().filter(|it| wanted(it)).map(|it| it.way).collect()
    };
    let linking = |roles: &[Role]| {
        ways(&|it| {
            it.is_in_scenario() && it.fate != Fate::Footway && roles.contains(&it.street.role)
        })
        .len()
    };
    let used = ways(&|it| it.is_in_scenario());
    let unused = |roles: &[Role]| {
        ways(&|it| {
            roles.contains(&it.street.role) && !it.street.is_ferry && !used.contains(&it.way)
        })
        .len()
    };

    notes.assume_for(
        linking(&[Role::Ferry]),
        "ferry route",
        "between parts of the town",
        "that crews cross as if on a road",
    );
    notes.assume_for(
        linking(&[Role::Private, Role::Minor]),
        "way",
        "that the town does not mend but needs, such as a private road to a public one",
        "that crews may pass",
    );
    notes.assume_for(
        ways(&|it| it.fate == Fate::Footway).len(),
        "footway",
        "by which a walk is shorter",
        "that people take it",
    );
    notes.leave_out(unused(&[Role::Private]), "private road", "that the town does not mend");
    notes.leave_out(
        ways(&|it| it.street.is_ferry && !used.contains(&it.way)).len(),
        "ferry route",
        "that crews do not need or cannot take, with all that has no other link",
    );
    notes.leave_out(
        unused(&[Role::Minor, Role::Path]),
        "way",
        "that crews do not keep, such as paths, tracks and driveways",
    );
}
