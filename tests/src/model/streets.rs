//! Edits of the streets, and what lies in a district.

use burgh::*;

use super::numbers::{Real, lerp, real, round};
use super::{Model, Node, Road, typed};

/// To four places, and never onto an end that it only comes near.
fn four_places(at: f64) -> f64 {
    let at = at.clamp(0.0, 1.0);
    let rounded = (at * 1e4).round() / 1e4;
    if at > 0.0 && at < 1.0 { rounded.clamp(1e-4, 0.9999) } else { rounded }
}

fn centimetres(metres: f64) -> Real {
    Real::from_num((metres * 100.0).round())
}

impl Road {
    /// Keeps what its lanes have between two fractions of its length, stretched over all of it.
    fn keep(&mut self, from: f64, to: f64) {
        let lanes = self.def.lanes.iter().zip(&self.wear).filter_map(|(lane, &wear)| {
            let [a, b] = [lane.span_from, lane.span_to].map(four_places);
            let overlaps = a.max(b) > from && a.min(b) < to;
            let [new_a, new_b] = [a, b].map(|at| four_places((at - from) / (to - from)));
            (overlaps || (a == b && (from..=to).contains(&a)))
                .then(|| (lane.with_span(new_a, new_b), wear))
        });
        (self.def.lanes, self.wear) = lanes.unzip();
    }
}

impl Model {
    pub(super) fn remove_node(&mut self, node: NodeId) {
        self.nodes.remove(&node.into());
        let places = (self.buildings.values_mut().map(|building| &mut building.def.node))
            .chain(self.parks.values_mut().map(|park| &mut park.def.node))
            .chain(self.households.values_mut().map(|household| &mut household.def.node))
            .chain(self.depots.values_mut().map(|depot| &mut depot.node));
        places.for_each(|place| _ = place.take_if(|place| *place == node));
        for road in self.roads.values_mut() {
            road.def.street.take_if(|street| street.from == node || street.to == node);
        }
    }

    /// Returns the junction and the new road.
    pub(super) fn split(&mut self, road: RoadId, fraction: f64) -> [Id; 2] {
        let [junction, added] = [Kind::Node, Kind::Road].map(|kind| self.new_id(kind));
        let street = self.roads[road].def.street.unwrap();
        let along = |from, to| {
            round(lerp(centimetres(from), centimetres(to), real(fraction))) as f64 / 100.0
        };
        let [from, to] = [street.from, street.to].map(|end| self.nodes[end]);
        let point = (along(from.point.0, to.point.0), along(from.point.1, to.point.1));
        let district = if fraction <= 0.5 { from.district } else { to.district };
        self.nodes.insert(junction, Node { point, district });

        let slice = self.roads.next_slice();
        let mut second = Road { slice, claim: None, ..self.roads[road].clone() };
        let [mut before, mut after] = [street; 2];
        (before.to, after.from) = (typed(junction), typed(junction));
        before.length = street.length.map(|length| along(0.0, length));
        after.length = street.length.map(|length| length - along(0.0, length));
        (self.roads[road].def.street, second.def.street) = (Some(before), Some(after));
        self.roads[road].keep(0.0, fraction);
        second.keep(fraction, 1.0);

        let (asks, priority) =
            (second.def.maintained && !second.def.native, self.road_priority(&second));
        self.roads.insert(added, second);
        if asks && priority > 0 && self.request_for(road.into()).is_some() {
            self.open(added, priority);
        }
        [junction, added]
    }

    pub(super) fn contents(&self, district: DistrictId) -> Vec<Id> {
        let is_it = |own: Option<DistrictId>| own.unwrap_or(DistrictId::DEFAULT) == district;
        let stands_in = |node: Option<NodeId>| node.is_some() && is_it(self.district_at(node));
        [
            self.nodes.ids_where(|node| is_it(node.district)),
            self.buildings.ids_where(|building| stands_in(building.def.node)),
            self.parks.ids_where(|park| is_it(self.park_district(park))),
            self.roads.ids_where(|road| is_it(self.road_district(road))),
            self.households.ids_where(|household| stands_in(household.def.node)),
            self.depots.ids_where(|depot| stands_in(depot.node)),
        ]
        .concat()
    }
}
