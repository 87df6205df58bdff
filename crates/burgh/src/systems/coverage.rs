//! Coverage at the door: each park's coverage, spread along the streets.
//!
//! A *round* takes the parks in turn. For each it searches the streets in range, counting the
//! people, then credits the nodes that it found. A tick does a counted share of that, and the sums
//! come into force together when the round ends.

use alloc::vec::Vec;

use burgh_frame::Schedule;
use burgh_num::Scalar;

use super::catalog::ParkCoverage;
use super::parks::Park;
use super::search::{self, Search};
use crate::number::{self, Number};
use crate::{City, Event, EventKind, Status};

#[derive(Clone, Default)]
pub(crate) struct Spread {
    /// What the last round gave, by the index of the node.
    pub(crate) in_force: Vec<Number>,
    /// The sums of the round under way.
    pub(crate) next: Vec<Number>,
    /// The index of the park to take next; none between rounds.
    pub(crate) next_park: Option<u32>,
    pub(crate) turn: Option<Turn>,
    /// Means something only during a turn.
    pub(crate) search: Search,
}

/// One park's part of a round.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) coverage: ParkCoverage,
    pub(crate) people: u32,
    /// How many nodes have been credited; none while the search goes on.
    pub(crate) credited: Option<u32>,
}

impl Spread {
    pub(crate) fn fit(&mut self, nodes: u32) {
        self.in_force.resize(nodes as usize, Number::ZERO);
        self.next.resize(nodes as usize, Number::ZERO);
    }
}

/// Rounds start this many firings into their period: just after a visit of the parks.
const FIRST_FIRING: u64 = 2;
/// Crediting a node is about this much cheaper than finding it.
const CREDITS_PER_STEP: u32 = 4;

/// The node and coverage of a park that spreads any.
pub(crate) fn source(park: &Park) -> Option<(u32, ParkCoverage)> {
    let coverage = park.coverage.filter(|coverage| coverage.range() > Number::ZERO)?;
    Some((park.node.get().filter(|_| park.status == Status::Live)?, coverage))
}

/// The centimetres from which on a park is out of range.
pub(crate) fn limit(coverage: &ParkCoverage) -> u32 {
    coverage.range().times_count(100).round_to_int().max(1).unsigned_abs()
}

pub(crate) fn run(city: &mut City) {
    let City { spread, nodes, junctions, parks, rules, .. } = city;
    if spread.next_park.is_none() {
        let period = Schedule::COVERAGE.firings_per_day() / rules.coverage.rounds_per_day;
        if Schedule::COVERAGE.firing(city.tick) % u64::from(period) != FIRST_FIRING {
            return;
        }
        spread.next_park = Some(0);
    }

    let mut budget = search::budget(nodes, rules.coverage.search_budget);
    while let (Some(next_park), 1..) = (spread.next_park, budget) {
        let mut cost = 1;
        match &mut spread.turn {
            None if next_park >= parks.rows() => return end_round(city),
            None => {
                spread.next_park = Some(next_park + 1);
                if let Some((node, coverage)) = parks.get(next_park).and_then(source) {
                    spread.search.begin(junctions, [node]);
                    spread.turn = Some(Turn { coverage, people: 0, credited: None });
                }
            }
            Some(Turn { coverage, people, credited: credited @ None }) => {
                match spread.search.next(junctions, limit(coverage)) {
                    Some(reached) => {
                        let junction = &junctions[reached.node as usize];
                        *people = people.saturating_add(junction.people);
                        cost = search::cost(junction);
                    }
                    None => *credited = Some(0),
                }
            }
            Some(Turn { coverage, people, credited: Some(credited) }) => {
                let left = &spread.search.settled[*credited as usize..];
                let batch = &left[..left.len().min((budget * CREDITS_PER_STEP) as usize)];
                for &node in batch {
                    let distance = spread.search.reached(node).distance;
                    if distance != search::NO_LIMIT {
                        let sum = &mut spread.next[node as usize];
                        *sum = sum.plus(coverage.at_door(number::metres(distance), *people));
                    }
                }
                *credited += batch.len() as u32;
                cost = (batch.len() as u32).div_ceil(CREDITS_PER_STEP);
                if batch.len() == left.len() {
                    spread.turn = None;
                }
            }
        }
        budget = budget.saturating_sub(cost);
    }
}

fn end_round(city: &mut City) {
    let spread = &mut city.spread;
    if city.inbox.wants(EventKind::CoverageSpread) && spread.in_force != spread.next {
        city.inbox.post(Event::CoverageSpread { tick: city.tick });
    }
    core::mem::swap(&mut spread.in_force, &mut spread.next);
    spread.next.fill(Number::ZERO);
    spread.next_park = None;
}

/// The system was switched off: no coverage is left.
pub(crate) fn stop(city: &mut City) {
    city.spread.next.fill(Number::ZERO);
    city.spread.turn = None;
    end_round(city);
}

pub(crate) fn forget_node(city: &mut City, node: u32) {
    let spread = &mut city.spread;
    spread.in_force[node as usize] = Number::ZERO;
    spread.next[node as usize] = Number::ZERO;
    spread.search.forget(node);
}
