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
    /// Each lane as it is, as it lies once the road is the stretch between two fractions of a longer one, and its wear.
    fn stretched(&self, from: f64, to: f64) -> Vec<(LaneDef, LaneDef, Real)> {
        let lanes = self
            .def
            .lanes
            .iter()
            .map(|it| it.with_span(four_places(it.span_from), four_places(it.span_to)));
        let place = |at: f64| four_places(from * (1.0 - at) + to * at);
        lanes
            .zip(&self.wear)
            .map(|(it, &wear)| (it, it.with_span(place(it.span_from), place(it.span_to)), wear))
            .collect()
    }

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
        self.entrances.values_mut().for_each(|nodes| _ = nodes.remove(&node));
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
        self.copy_cells(road.into(), added);
        if asks && priority > 0 && self.request_for(road.into()).is_some() {
            self.open(added, priority);
        }
        [junction, added]
    }

    /// In centimetres, as a whole number.
    fn length(&self, street: Street) -> f64 {
        let [from, to] = [street.from, street.to].map(|end| self.nodes[end].point);
        let [east, north] = [(from.0, to.0), (from.1, to.1)]
            .map(|(a, b)| (centimetres(a) - centimetres(b)).to_num::<f64>());
        street.length.map_or(east.hypot(north).floor(), |given| (given * 100.0).round())
    }

    /// The road that two would make, and its length in metres; none if they cannot be joined.
    pub(super) fn joined(&self, road: RoadId, next: RoadId) -> Option<(Road, f64)> {
        let (first, second) = (&self.roads[road], &self.roads[next]);
        let (before, after) = (first.def.street?, second.def.street?);
        let junction = Some(before.to);
        let meeting = self
            .roads
            .values()
            .filter_map(|it| it.def.street)
            .filter(|it| [it.from, it.to].contains(&before.to));
        let is_in_use = meeting.count() != 2
            || self.entrances.values().any(|nodes| nodes.contains(&before.to))
            || self.requests.values().any(|it| it.call.as_ref().map(|it| it.node) == junction)
            || self.buildings.values().any(|it| it.def.node == junction)
            || self.parks.values().any(|it| it.def.node == junction)
            || self.households.values().any(|it| it.def.node == junction)
            || self.depots.values().any(|it| it.node == junction);
        let rest = |RoadDef {
                        status,
                        native,
                        maintained,
                        district,
                        trade,
                        passable,
                        walkable,
                        street,
                        ..
                    }: &RoadDef| {
            (
                *status,
                *native,
                *maintained,
                *district,
                trade.unwrap_or(TradeId::ROADS),
                *passable,
                *walkable,
                street.map(|it| it.one_way),
            )
        };
        if before.to != after.from
            || [before.from, after.to].contains(&before.to)
            || is_in_use
            || rest(&first.def) != rest(&second.def)
        {
            return None;
        }

        let (mut street, length) = (before, self.length(before) + self.length(after));
        (street.to, street.length) = (after.to, None);
        let is_straight = street.from != street.to && (length - self.length(street)).abs() <= 2.0;
        street.length =
            (before.length.or(after.length).is_some() || !is_straight).then_some(length / 100.0);
        let share = (self.length(before) / length.max(1.0)).clamp(1e-6, 1.0 - 1e-6);

        let mut whole = first.clone();
        whole.def.street = Some(street);
        let (mut lanes, mut waiting) = (Vec::new(), second.stretched(share, 1.0));
        for (own, lane, wear) in first.stretched(0.0, share) {
            let goes_on = |(other, ..): &(LaneDef, _, _)| {
                let [own, other] =
                    [own, *other].map(|it| (it.lane_type, it.status, it.span_from, it.span_to));
                let forwards = own.2 < 1.0 && own.3 == 1.0 && other.2 == 0.0 && other.3 > 0.0;
                let backwards = own.2 == 1.0 && own.3 < 1.0 && other.2 > 0.0 && other.3 == 0.0;
                (own.0, own.1) == (other.0, other.1) && (forwards || backwards)
            };
            let Some(place) = waiting.iter().position(goes_on) else {
                lanes.push((lane, wear));
                continue;
            };
            lanes.extend(waiting.drain(..place).map(|it| (it.1, it.2)));
            let (_, other, other_wear) = waiting.remove(0);
            let [a, b] =
                [lane, other].map(|it| ((it.span_to - it.span_from).abs() * 1e4).round() as i64);
            // Wear has 27 bits after the point.
            let mean = wear
                + Real::from_bits(((other_wear - wear).to_bits() >> 5) * b / (a + b).max(1) * 32);
            let span = if own.span_to == 1.0 {
                (lane.span_from, other.span_to)
            } else {
                (other.span_from, lane.span_to)
            };
            lanes.push((lane.with_span(span.0, span.1), mean));
        }
        (whole.def.lanes, whole.wear) =
            lanes.into_iter().chain(waiting.into_iter().map(|it| (it.1, it.2))).unzip();
        Some((whole, length / 100.0))
    }

    pub(super) fn join(&mut self, road: RoadId, next: RoadId) {
        let junction = self.roads[road].def.street.unwrap().to;
        self.roads[road] = self.joined(road, next).unwrap().0;
        let [own, other] = [road, next].map(|it| self.request_for(it.into()));
        let rank = |request: Option<Id>| request.map(|it| self.requests[it].with_host);
        if let Some(other) = other.filter(|_| rank(other) > rank(own)) {
            own.into_iter().for_each(|own| self.close(own));
            self.requests[other].target = road.into();
        }
        self.remove(next.into());
        self.remove(junction.into());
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
