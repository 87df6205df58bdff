use alloc::vec::Vec;

use burgh_num::Scalar;

use super::{show_coverage, show_modifier};
use crate::number::{self, Number, show};
use crate::store::Link;
use crate::systems::search::Search;
use crate::systems::{coverage, parks};
use crate::*;

impl City {
    /// Why a park's coverage is what it is.
    pub fn explain_park_coverage(&self, park: ParkId) -> Result<ParkCoverageExplanation, Error> {
        let index = self.parks.find(park)?;
        let (steps, step) = (self.rules.parks.steps(), parks::step(self, index));
        Ok(ParkCoverageExplanation {
            designed: parks::type_of(self, index).coverage.map(show_coverage),
            step: step.into(),
            magnitude_factor: show(steps.magnitude_factor(step)),
            range_factor: show(steps.range_factor(step)),
            entertainment: show_modifier(parks::entertainment(self, index)),
            value: parks::coverage(self, index).map(show_coverage),
            in_force: self.parks[index].coverage.map(show_coverage),
        })
    }

    /// Why the park coverage at a household or a node is what it is. It searches the streets around
    /// each park in reach, so ask when a tooltip opens rather than on every frame.
    pub fn explain_door_coverage(
        &self,
        thing: impl Into<Id>,
    ) -> Result<DoorCoverageExplanation, Error> {
        let id = thing.into();
        let node = match id.kind() {
            Some(Kind::Household) => self.households.by_id(id)?.node,
            Some(Kind::Node) => Link::to(self.nodes.find(id)?),
            _ => return Err(Error::WrongKind { id, expected: "household or node" }),
        };
        let sources =
            || self.parks.iter().filter_map(|(index, park)| Some((index, coverage::source(park)?)));
        let widest = sources().map(|(_, (_, coverage))| coverage::limit(&coverage)).max();
        let (mut from_door, mut from_park) = (Search::default(), Search::default());
        self.flood(&mut from_door, node.get(), widest.unwrap_or(0));

        let (mut parks, mut value) = (Vec::new(), Number::ZERO);
        for (index, (gate, coverage)) in
            sources().filter(|(_, source)| from_door.has_settled(source.0))
        {
            let (centimetres, limit) =
                (from_door.reached(gate).distance, coverage::limit(&coverage));
            if centimetres >= limit {
                continue;
            }
            self.flood(&mut from_park, [gate], limit);
            let people =
                from_park.settled.iter().map(|&node| self.junctions[node as usize].people).sum();
            let distance = number::metres(centimetres);
            let amount = coverage.at_door(distance, people);
            value = value.plus(amount);
            parks.push(ParkInReach {
                park: self.parks.id(index),
                coverage: show_coverage(coverage),
                distance: number::show_metres(centimetres),
                falloff: show(coverage.falloff(distance)),
                people,
                crowding: show(coverage.crowding(people)),
                amount: amount.to_f64(),
            });
        }
        Ok(DoorCoverageExplanation {
            node: self.nodes.linked(node),
            parks,
            value: value.to_f64(),
            in_force: self.coverage_at(node),
        })
    }

    /// Runs a whole search at once, which only a query may do.
    pub(super) fn flood(
        &self,
        search: &mut Search,
        starts: impl IntoIterator<Item = u32>,
        limit: u32,
    ) {
        search.begin(&self.junctions, starts);
        while search.next(&self.junctions, limit).is_some() {}
    }
}
