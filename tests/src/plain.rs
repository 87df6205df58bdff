//! Searches of the streets done the slow, obvious way, from a city's views alone.

use std::collections::{BTreeMap, BTreeSet};

use burgh::*;

fn is_open(road: &Road) -> bool {
    road.status == Status::Live && road.passable
}

/// The streets that lead away from each node: where to, and for how many centimetres.
pub struct Streets(BTreeMap<NodeId, Vec<(NodeId, u64)>>);

impl Streets {
    /// Those that `directions` allows to take from start to end, and from end to start.
    fn new(city: &City, directions: fn(Street) -> [bool; 2]) -> Self {
        let mut ways = BTreeMap::<_, Vec<_>>::new();
        for road in city.roads().map(|road| city.road(road).unwrap()).filter(is_open) {
            let Some(street) = road.street else { continue };
            let both = [(street.from, street.to), (street.to, street.from)];
            for ((from, to), _) in both.into_iter().zip(directions(street)).filter(|it| it.1) {
                ways.entry(from).or_default().push((to, (road.length * 100.0).round() as u64));
            }
        }
        Self(ways)
    }

    /// As coverage takes them.
    pub fn on_foot(city: &City) -> Self {
        Self::new(city, |_| [true; 2])
    }

    /// As crews take them.
    pub fn driven(city: &City) -> Self {
        Self::new(city, |street| [true, !street.one_way])
    }

    /// The centimetres to each node that they lead to. It goes on from a node whenever it has found a shorter way there.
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

/// The targets that a depot with crews serves, and can drive to and back from.
pub fn reachable(city: &City) -> BTreeSet<Id> {
    let (out, back) = (Streets::driven(city), Streets::new(city, |it| [!it.one_way, true]));
    let (targets, mut found) = (targets(city), BTreeSet::new());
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

/// What a park or building gives of one service at its own door, before crowding.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// Where it stands.
    pub node: NodeId,
    /// In metres.
    pub range: f64,
    /// In people.
    pub capacity: Option<f64>,
    /// After modifiers and efficiency.
    pub magnitude: f64,
}

/// What these offers give each node in their reach, with so many `people` at the nodes.
pub fn at_doors(
    streets: &Streets,
    offers: &[Offer],
    people: &BTreeMap<NodeId, u32>,
) -> BTreeMap<NodeId, f64> {
    let mut expected = BTreeMap::<_, f64>::new();
    for offer in offers.iter().filter(|offer| offer.range > 0.0) {
        let mut in_reach = streets.distances(offer.node);
        // A range counts in whole centimetres, and the nudge keeps a half on paper a half.
        let edge = (offer.range * 100.0 + 1e-6).round().max(1.0);
        in_reach.retain(|_, distance| (*distance as f64) < edge);
        let crowd = f64::from(in_reach.keys().filter_map(|node| people.get(node)).sum::<u32>());
        let crowding = offer.capacity.filter(|&most| crowd > most).map_or(1.0, |most| most / crowd);
        for (node, distance) in in_reach {
            let falloff = 1.0 - distance as f64 / 100.0 / offer.range;
            *expected.entry(node).or_default() += offer.magnitude.max(0.0) * crowding * falloff;
        }
    }
    expected
}

/// Panics unless each node has what these offers give it, with so many `people` at the nodes.
/// Returns how many doors are in reach of any.
pub fn assert_doors_have(
    city: &City,
    service: ServiceId,
    offers: &[Offer],
    people: &BTreeMap<NodeId, u32>,
) -> u64 {
    let magnitudes = 1.0 + offers.iter().map(|offer| offer.magnitude.abs()).sum::<f64>();
    // Beyond this a sum may stop at the limit of its type.
    if magnitudes > 2e9 {
        return 0;
    }
    let expected = at_doors(&Streets::on_foot(city), offers, people);
    for node in city.nodes() {
        let (found, expected) =
            (city.coverage_at(node, service).unwrap(), expected.get(&node).unwrap_or(&0.0));
        assert!(
            found >= 0.0 && (found - expected).abs() < 1e-7 * magnitudes,
            "{node} has {found} of {service}, not {expected}"
        );
    }
    expected.len() as u64
}

/// The same, for the offers and the people that the city's own views show.
pub fn assert_doors_are_current(city: &City) -> u64 {
    let mut people = BTreeMap::new();
    for citizen in city.all::<CitizenId>().map(|citizen| city.citizen(citizen).unwrap()) {
        let home = city.household(citizen.household).unwrap();
        if let (false, Status::Live, Status::Live, Some(node)) =
            (citizen.dead, citizen.status, home.status, home.node)
        {
            *people.entry(node).or_default() += 1;
        }
    }
    let confirm = |service| {
        let parks = city.all::<ParkId>().filter(|_| service == ServiceId::PARKS).filter_map(|id| {
            let Coverage { range, capacity, magnitude, .. } =
                city.explain_park_coverage(id).unwrap().value?;
            Some(Offer {
                node: city.park(id).unwrap().node?,
                range,
                capacity: Some(capacity),
                magnitude,
            })
        });
        let buildings = city.all::<BuildingId>().filter_map(|id| {
            let gifts = city.explain_building(id).unwrap().services;
            let ServiceAmount { range, capacity, magnitude, .. } =
                gifts.into_iter().find(|it| it.service == service)?;
            Some(Offer { node: city.building(id).unwrap().node?, range, capacity, magnitude })
        });
        assert_doors_have(city, service, &parks.chain(buildings).collect::<Vec<_>>(), &people)
    };
    city.all::<ServiceId>().map(confirm).sum()
}
