//! The demand for a service at each door, and the load that it puts on a source.
//!
//! By default a door's demand is its people, who are counted already. Any other takes a walk through the
//! households there, and hundreds of sources may ask for one door. So it is worked out when it is first asked
//! for, and kept until something at that node changes, or its column is written in bulk.

use alloc::vec::Vec;

use burgh_coverage::{Load, Slope};
use burgh_num::Scalar;

use super::ground::Ground;
use crate::api::id::{Kind, NodeId, ServiceId};
use crate::api::number::Number;
use crate::api::services::Falloff;
use crate::policy::services::Demand;
use crate::store::{Checked, Column, Row, RowSet, Value, state, widest};
use crate::streets::distances::Distances;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Known {
    amount: Number,
    /// One more than the count of changes when it was worked out, so that the default is never valid.
    since: u64,
}

impl Value for Known {}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Doors {
        cache known: Column<NodeId, Known>,
        /// What was worked out before this count of changes is void.
        cache void_before: u64,
    }
}

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Demands {
        /// By the index of the service. It is empty until one with a demand of its own is asked for.
        cache services: Vec<Doors>,
        /// It moves on whenever any of those may have changed.
        cache changes: u64,
    }
}

fn work_out(ground: &Ground<'_>, demand: Demand, node: Row<NodeId>) -> Number {
    let people = ground.people;
    let Some(values) = demand.column.map(|column| ground.columns.get(column)) else {
        let members = people.live_at(node).flat_map(|home| people.members(home));
        let living = members.map(|member| &people.citizens[member]).filter(|it| it.is_living());
        return living.fold(Number::ZERO, |sum, it| {
            sum.plus(demand.by_age[it.age as usize].at_least(Number::ZERO))
        });
    };
    let cell = |index| values.real(Some(index)).at_least(Number::ZERO);
    match values.declaration.on {
        Some(Kind::Node) => cell(node.index()),
        _ => people.live_at(node).fold(Number::ZERO, |sum, home| sum.plus(cell(home.index()))),
    }
}

#[inline(always)]
fn people_at(ground: &Ground<'_>, doors: &Distances, limit: u32) -> Load {
    let (mut all, mut centimetres) = (0, 0);
    for block in doors.blocks() {
        let at_node = ground.people.at_node.pages.touched(block.rows());
        for (first, run) in block.runs() {
            for (&people, &distance) in at_node.get(first..).unwrap_or_default().iter().zip(run) {
                let people = if distance < limit { people } else { 0 };
                all += u64::from(people);
                centimetres += u64::from(people) * u64::from(distance);
            }
        }
    }
    Load::of_people(all, centimetres)
}

/// The load of some doors that are all in range.
pub(crate) fn weighed(load: Load, falloff: Falloff, range: Number) -> Number {
    match falloff {
        Falloff::Linear => load.with_falloff(range),
        Falloff::None => load.in_full(),
    }
}

/// Supply falls as [`weighed`] has demand fall.
pub(crate) fn slope(strength: Number, falloff: Falloff, range: Number) -> Slope {
    match falloff {
        Falloff::Linear => Slope::new(strength, range),
        Falloff::None => Slope::level(strength, range),
    }
}

impl Demands {
    #[inline]
    fn known(&self, service: Row<ServiceId>, node: Row<NodeId>) -> Option<Number> {
        let doors = self.services.get(service.place())?;
        let Known { amount, since } = doors.known[node];
        (since > doors.void_before).then_some(amount)
    }

    /// The demand at a door as it is now, for a query.
    #[inline]
    pub(crate) fn at(
        &self,
        ground: &Ground<'_>,
        service: Row<ServiceId>,
        node: Row<NodeId>,
    ) -> Number {
        let Some(demand) = ground.services[service].demand else {
            return Number::ONE.times_count(ground.people.at_node[node]);
        };
        let is_unchanged = !ground.people.changed_nodes.contains(node.index());
        let known = self.known(service, node).filter(|_| is_unchanged);
        known.unwrap_or_else(|| work_out(ground, demand, node))
    }

    /// The demand at the doors that are nearer than `limit`. It keeps what it works out.
    pub(super) fn sum(
        &mut self,
        ground: &Ground<'_>,
        service: Row<ServiceId>,
        doors: &Distances,
        limit: u32,
    ) -> Load {
        let mut load = Load::default();
        let Some(demand) = ground.services[service].demand else {
            return widest(
                #[inline(always)]
                || people_at(ground, doors, limit),
            );
        };
        self.services.resize_with(self.services.len().max(service.place() + 1), Doors::default);
        doors.within(limit).for_each(|door| {
            let amount = self.known(service, door.node).unwrap_or_else(|| {
                let amount = work_out(ground, demand, door.node);
                self.services[service.place()].known[door.node] =
                    Known { amount, since: self.changes + 1 };
                amount
            });
            load.add(amount, door.distance);
        });
        load
    }

    /// The demand for any service may have changed at this node.
    pub(crate) fn forget_at(&mut self, node: Row<NodeId>) {
        self.services.iter_mut().for_each(|doors| doors.known.reset(node));
        self.changes += 1;
    }

    /// The same for all these nodes. While nothing is known, they are left where they are.
    #[inline]
    pub(crate) fn take_changes(&mut self, nodes: &mut RowSet) {
        if !self.services.is_empty() {
            while let Some(node) = nodes.pop_lowest() {
                self.forget_at(Row::new(node));
            }
        }
    }

    /// The demand for one service may have changed anywhere.
    pub(crate) fn forget(&mut self, service: Row<ServiceId>) {
        self.changes += 1;
        if let Some(doors) = self.services.get_mut(service.place()) {
            doors.void_before = self.changes;
        }
    }

    pub(super) fn check(&self, ground: &Ground<'_>) -> Checked {
        ground.network.nodes.check("its demand is out of date", |node, _| {
            let mut services = ground.services.iter();
            services
                .all(|(it, _)| self.at(ground, it, node) == Self::default().at(ground, it, node))
        })
    }
}
