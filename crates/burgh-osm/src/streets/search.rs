//! Shortest ways along some of the roads, in either direction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::roads::Road;

/// How a search came to a junction.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) metres: f64,
    pub(super) start: usize,
    /// The junction before it, and the road between the two. A start has none.
    pub(super) came: Option<(usize, usize)>,
}

pub(super) struct Graph {
    /// For each junction: the one at the other end of a road, that road, and its metres.
    ways: Vec<Vec<(usize, usize, f64)>>,
    pub(super) found: Vec<Option<Found>>,
    touched: Vec<usize>,
}

impl Graph {
    pub(super) fn of(
        junctions: usize,
        roads: &[Road<'_>],
        is_taken: impl Fn(&Road<'_>) -> bool,
    ) -> Self {
        let mut graph = Self {
            ways: vec![Vec::new(); junctions],
            found: vec![None; junctions],
            touched: Vec::new(),
        };
        roads
            .iter()
            .enumerate()
            .filter(|it| is_taken(it.1))
            .for_each(|(place, road)| graph.add(place, road));
        graph
    }

    pub(super) fn add(&mut self, place: usize, &Road { ends: [from, to], metres, .. }: &Road<'_>) {
        self.ways[from].push((to, place, metres));
        self.ways[to].push((from, place, metres));
    }

    /// Searches from the nearest of some starts as far as `limit`, and tells whether it came to `goal`.
    pub(super) fn search(
        &mut self,
        starts: impl Iterator<Item = usize>,
        limit: f64,
        goal: Option<usize>,
    ) -> bool {
        self.touched.drain(..).for_each(|it| self.found[it] = None);
        // The bits of numbers that are not negative have the same order as they do.
        let mut frontier = BinaryHeap::new();
        for start in starts {
            self.found[start] = Some(Found { metres: 0.0, start, came: None });
            self.touched.push(start);
            frontier.push(Reverse((0, start)));
        }
        while let Some(Reverse((bits, here))) = frontier.pop() {
            let Some(so_far) = self.found[here].filter(|it| it.metres.to_bits() == bits) else {
                continue;
            };
            for &(next, road, length) in &self.ways[here] {
                let metres = so_far.metres + length;
                if metres > limit || self.found[next].is_some_and(|it| it.metres <= metres) {
                    continue;
                } else if goal == Some(next) {
                    return true;
                }
                self.found[next] =
                    Some(Found { metres, start: so_far.start, came: Some((here, road)) });
                self.touched.push(next);
                frontier.push(Reverse((metres.to_bits(), next)));
            }
        }
        false
    }
}
