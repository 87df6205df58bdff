//! Searches of the streets done the slow, obvious way, from a city's views alone.

use std::collections::{BTreeMap, BTreeSet};

use burgh::*;

fn is_open(road: &Road) -> bool {
    road.status == Status::Live && road.passable
}

/// The streets that lead away from each node: where to, and for how many centimetres.
pub struct Streets(BTreeMap<NodeId, Vec<(NodeId, u64)>>);

impl Streets {
    /// The roads that are `taken`, where `directions` allows it from start to end, and from end to start.
    fn new(
        city: &City,
        taken: impl Fn(&Road) -> bool,
        directions: fn(Street) -> [bool; 2],
    ) -> Self {
        Self::costing(city, taken, directions, |road| (road.length * 100.0).round() as u64)
    }

    fn costing(
        city: &City,
        taken: impl Fn(&Road) -> bool,
        directions: fn(Street) -> [bool; 2],
        cost: impl Fn(&Road) -> u64,
    ) -> Self {
        let mut ways = BTreeMap::<_, Vec<_>>::new();
        for road in city.roads().map(|road| city.road(road).unwrap()).filter(taken) {
            let Some(street) = road.street else { continue };
            let both = [(street.from, street.to), (street.to, street.from)];
            for ((from, to), _) in both.into_iter().zip(directions(street)).filter(|it| it.1) {
                ways.entry(from).or_default().push((to, cost(&road)));
            }
        }
        Self(ways)
    }

    /// As a service takes them: on foot, or along the roads of a trade.
    pub fn carrying(city: &City, carrier: Option<TradeId>) -> Self {
        let carries = |road: &Road| {
            road.status == Status::Live
                && carrier.map_or(road.walkable, |trade| road.trade == trade)
        };
        Self::new(city, carries, |_| [true; 2])
    }

    /// As crews take them.
    pub fn driven(city: &City) -> Self {
        Self::new(city, is_open, |street| [true, !street.one_way])
    }

    /// As the crews of an urgent trade take them, each counted in ticks at `speed`.
    pub fn timed(city: &City, speed: f64) -> Self {
        let ticks = |road: &Road| {
            (road.length / 1000.0 / (speed * road.speed_factor) * TICKS_PER_DAY as f64)
                .ceil()
                .max(1.0)
        };
        Self::costing(city, is_open, |street| [true, !street.one_way], |road| ticks(road) as u64)
    }

    /// The centimetres, or the ticks, to each node that they lead to. It goes on from a node whenever it has found a shorter way there.
    pub fn distances(&self, start: NodeId) -> BTreeMap<NodeId, u64> {
        let (mut best, mut improved) = (BTreeMap::from([(start, 0)]), BTreeSet::from([start]));
        while let Some(from) = improved.pop_first() {
            for &(to, length) in self.0.get(&from).into_iter().flatten() {
                let through = best[&from] + length;
                if best.get(&to).is_none_or(|&known| through < known) {
                    best.insert(to, through);
                    improved.insert(to);
                }
            }
        }
        best
    }
}

/// Every road, park and building with an upkeep.
pub fn targets(city: &City) -> Vec<Id> {
    let kept_up =
        city.all::<BuildingId>().filter(|&it| city.building(it).unwrap().maintenance.is_some());
    kept_up
        .map(Id::from)
        .chain(city.all::<ParkId>().map(Id::from))
        .chain(city.roads().map(Id::from))
        .collect()
}

/// The targets and the requests that a depot with crews serves, and can drive to and back from.
pub fn reachable(city: &City) -> BTreeSet<Id> {
    let (out, back) =
        (Streets::driven(city), Streets::new(city, is_open, |it| [!it.one_way, true]));
    let targets: Vec<_> = targets(city).into_iter().chain(city.ids(Kind::Request)).collect();
    let mut found = BTreeSet::new();
    for id in city.all::<DepotId>() {
        let depot = city.depot(id).unwrap();
        let Some(home) = depot.node.filter(|_| depot.fleet > 0) else { continue };
        let (out, back) = (out.distances(home), back.distances(home));
        let (trades, districts) =
            (city.depot(id).unwrap().trades, city.depot(id).unwrap().districts);
        found.extend(targets.iter().copied().filter(|&target| {
            let (trade, district, passes) = site(city, target);
            trades.contains(&trade)
                && (districts.is_empty()
                    || districts.contains(&district.unwrap_or(DistrictId::DEFAULT)))
                && passes
                    .iter()
                    .any(|[start, end]| out.contains_key(start) && back.contains_key(end))
        }));
    }
    found
}

/// A target's trade and district, and each pair of nodes at which work on it can begin and end.
fn site(city: &City, target: Id) -> (TradeId, Option<DistrictId>, Vec<[NodeId; 2]>) {
    let at = |node: Option<NodeId>| node.map(|node| [node; 2]).into_iter().collect();
    let district_at = |node: Option<NodeId>| city.node(node?).unwrap().district;
    if let Ok(request) = target.try_into().and_then(|id| city.request(id)) {
        let Some(call) = request.call else { return site(city, request.target) };
        return (
            city.call_type(call.call_type).unwrap().trade,
            district_at(Some(call.node)),
            at(Some(call.node)),
        );
    }
    if let Ok(park) = target.try_into().and_then(|id| city.park(id)) {
        return (TradeId::PARKS, park.district.or(district_at(park.node)), at(park.node));
    }
    if let Ok(building) = target.try_into().and_then(|id| city.building(id)) {
        let trade = city.building_type(building.building_type).unwrap().upkeep.unwrap().trade;
        return (trade, district_at(building.node), at(building.node));
    }
    let road = city.road(target.try_into().unwrap()).unwrap();
    let passes = road.street.map(|Street { from, to, one_way, .. }| match is_open(&road) {
        true if one_way => vec![[from, to]],
        true => vec![[from, to], [to, from]],
        false => vec![[from; 2], [to; 2]],
    });
    let [start, end] =
        [road.street.map(|it| it.from), road.street.map(|it| it.to)].map(district_at);
    (road.trade, road.district.or(start).or(end), passes.unwrap_or_default())
}
