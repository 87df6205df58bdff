//! What is kept under edits, against a plain search of the same streets.

use alloc::vec::Vec;

use super::islands::Islands;
use super::network::{Link, Network, Node, Travel, Way};
use super::repair::{Kept, Repair};
use super::search::{NO_LIMIT, Search};
use super::ways_to::WaysTo;
use crate::api::id::{NodeId, RoadId};
use crate::store::Row;
use crate::store::tests::Luck;

const NODES: usize = 100;
const ROADS: usize = 200;

/// Streets that are often one-way, equally long, of no length, or side by side.
struct Tangle {
    network: Network,
    luck: Luck,
    least_length: u32,
}

impl Tangle {
    fn new(seed: u64, least_length: u32) -> Self {
        let mut it = Self { network: Network::default(), luck: Luck::new(seed), least_length };
        (0..NODES).for_each(|_| _ = it.network.nodes.insert_with_room(Node::default()));
        (0..ROADS).for_each(|road| _ = it.lay(Row::new(road as u32)));
        it
    }

    fn node(&mut self) -> Row<NodeId> {
        Row::new(self.luck.below(NODES) as u32)
    }

    fn road(&mut self) -> Row<RoadId> {
        Row::new(self.luck.below(ROADS) as u32)
    }

    fn lay(&mut self, road: Row<RoadId>) -> Link {
        let from = self.node();
        let to = Row::new(((from.place() + self.luck.below(12)) % NODES) as u32);
        let link = Link {
            ends: [from, to],
            length: self.least_length + 20_000 * self.luck.below(4) as u32,
            length_given: true,
            one_way: self.luck.below(2) == 0,
            is_open: true,
            is_walkable: true,
        };
        self.network.lay(road, link)
    }

    fn edit(&mut self) {
        for _ in 0..self.luck.below(5) {
            let road = self.road();
            self.network.lift(road);
            if self.luck.below(8) > 0 {
                self.lay(road);
            }
        }
    }

    /// Shortens paths along every link until none gets shorter.
    fn drives_from(&self, starts: &[Row<NodeId>]) -> Vec<Option<u32>> {
        let (mut found, mut before) = (alloc::vec![None; NODES], Vec::new());
        starts.iter().for_each(|start| found[start.place()] = Some(0));
        while found != before {
            before.clone_from(&found);
            for link in (0..ROADS).filter_map(|road| self.network.links[Row::new(road as u32)]) {
                let [start, end] = link.ends.map(Row::place);
                for [from, to] in
                    [[start, end], [end, start]].into_iter().take(2 - usize::from(link.one_way))
                {
                    found[to] =
                        found[from].map(|it| it + link.length).into_iter().chain(found[to]).min();
                }
            }
        }
        found
    }
}

#[test]
fn repaired_distances_are_the_shortest_whatever_the_edits_starts_and_limits() {
    for seed in 0..40 {
        let (mut it, mut kept, mut repair) =
            (Tangle::new(seed, 0), Kept::default(), Repair::default());
        let (mut starts, mut limit) = ([(); 3].map(|()| it.node()), NO_LIMIT);
        for _ in 0..100 {
            it.edit();
            match it.luck.below(10) {
                place @ 0..3 => starts[place] = it.node(),
                3 => limit = [0, 1, 40_000, 100_001, NO_LIMIT][it.luck.below(5)],
                _ => {}
            }
            let before = kept.distances().clone();
            repair.run(&it.network, &kept, starts.into_iter(), limit, &|way: Way| {
                way.allows(Travel::Driving)
            });
            kept.accept(&repair);
            assert_eq!(repair.changed().is_some(), before != *kept.distances());
            assert!(kept.limit() / 2 <= limit);

            let right = (0..).zip(it.drives_from(&starts));
            let right = right.filter_map(|(node, it)| Some((node, it.filter(|&it| it < limit)?)));
            assert!(
                kept.distances().within(limit).map(|it| (it.node.index(), it.distance)).eq(right),
                "{seed}"
            );
        }
    }
}

#[test]
fn the_way_to_a_place_is_a_shortest_one_and_does_not_depend_on_what_is_kept() {
    for seed in 0..20 {
        let (mut it, mut ways) = (Tangle::new(seed, 20_000), WaysTo::default());
        let (mut path, mut fresh_path, repair) = (Vec::new(), Vec::new(), &mut Repair::default());
        let mut goals = [(); 3].map(|()| it.node());
        for step in 0..100 {
            it.edit();
            let (start, place) = (it.node(), step % 3);
            if it.luck.below(10) == 0 {
                goals[place] = it.node();
            }
            let (goal, right) = (goals[place], it.drives_from(&[start]));
            let is_found = ways.find(&it.network, repair, start, (place, goal), &mut path);
            assert_eq!(is_found, right[goal.place()].is_some());
            if !is_found {
                continue;
            }
            let drive = |(at, so_far), &(node, road): &(Row<NodeId>, Row<RoadId>)| {
                let way = it.network.way(node, road, Travel::Driving).filter(|_| node == at)?;
                Some((way.to, so_far + way.length))
            };
            assert!(
                path.iter().try_fold((start, 0), drive) == right[goal.place()].map(|it| (goal, it))
            );
            assert!(
                WaysTo::default().find(&it.network, repair, start, (0, goal), &mut fresh_path)
                    && path == fresh_path
            );
        }
    }
}

#[test]
fn edits_of_a_small_town_keep_its_islands_right_and_are_mostly_settled_nearby() {
    let mut charts = 0;
    for seed in 0..8 {
        let (mut it, mut islands, mut search) =
            (Tangle::new(seed, 1), Islands::default(), Search::default());
        islands.chart(&it.network);
        for _ in 0..50 {
            let road = it.road();
            let old = it.network.lift(road).unwrap();
            islands.closed(&it.network, &mut search, old);
            let new = it.lay(road);
            islands.opened(&it.network, &mut search, new);
            if !islands.are_known() {
                charts += 1;
                islands.chart(&it.network);
            }
            let nodes = || (0..NODES as u32).map(Row::<NodeId>::new);
            let drives: Vec<_> = nodes().map(|node| it.drives_from(&[node])).collect();
            for (one, other) in nodes().flat_map(|one| nodes().map(move |other| (one, other))) {
                let both_ways =
                    drives[one.place()][other.place()].and(drives[other.place()][one.place()]);
                assert_eq!(islands.of(one) == islands.of(other), both_ways.is_some(), "{seed}");
            }
        }
    }
    assert!(charts <= 4, "{charts} of 400 edits");
}
