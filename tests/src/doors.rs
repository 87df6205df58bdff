//! Loads and coverage worked out the slow, obvious way, in floating point.

use std::collections::BTreeMap;

use burgh::*;

use crate::plain::Streets;

/// Where a door's demand and a source's load stop.
const MOST: f64 = 2_147_483_648.0;

/// What a park or building gives of one service at its own door, before crowding.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The park or building.
    pub source: Id,
    /// Its node and its entrances.
    pub starts: Vec<NodeId>,
    /// In metres.
    pub range: f64,
    /// The load that it serves in full.
    pub capacity: Option<f64>,
    /// After modifiers and efficiency.
    pub magnitude: f64,
}

/// What one living person of an age asks of a service.
pub fn weight(demand: Option<Demand>, age: Age) -> f64 {
    demand.map_or(1.0, |it| [it.child, it.teen, it.adult, it.elderly][age as usize])
}

/// The weight of each node in an offer's range.
fn catchment(streets: &Streets, falloff: Falloff, offer: &Offer) -> BTreeMap<NodeId, f64> {
    // A range counts in whole centimetres, and the nudge keeps a half on paper a half.
    let edge = if offer.range > 0.0 { (offer.range * 100.0 + 1e-6).round().max(1.0) } else { 0.0 };
    let mut weights = BTreeMap::<_, f64>::new();
    for (node, distance) in offer.starts.iter().flat_map(|&start| streets.distances(start)) {
        if (distance as f64) < edge {
            let lost =
                if falloff == Falloff::None { 0.0 } else { distance as f64 / 100.0 / offer.range };
            let best = weights.entry(node).or_default();
            *best = best.max(1.0 - lost);
        }
    }
    weights
}

/// The load on each of these offers, and what they give each node in their reach.
pub fn two_steps(
    city: &City,
    service: ServiceId,
    offers: &[Offer],
    demand: &BTreeMap<NodeId, f64>,
) -> (Vec<f64>, BTreeMap<NodeId, f64>) {
    let def = city.service(service).unwrap();
    let (streets, mut loads, mut doors) =
        (Streets::carrying(city, def.carried_by), Vec::new(), BTreeMap::new());
    for offer in offers {
        let weights = catchment(&streets, def.falloff, offer);
        let load: f64 =
            weights.iter().map(|(node, w)| demand.get(node).unwrap_or(&0.0).min(MOST) * w).sum();
        let load = *loads.push_mut(load.min(MOST));
        let crowding = offer.capacity.filter(|&most| load > most).map_or(1.0, |most| most / load);
        for (node, w) in weights {
            *doors.entry(node).or_default() += offer.magnitude.max(0.0) * crowding * w;
        }
    }
    (loads, doors)
}

/// Panics unless each node has this `demand` and what these offers give it, and each source the load that
/// follows. Returns how many doors are in reach of any.
pub fn assert_doors_have(
    city: &City,
    service: ServiceId,
    offers: &[Offer],
    demand: &BTreeMap<NodeId, f64>,
) -> u64 {
    let (loads, doors) = two_steps(city, service, offers, demand);
    let is_near = |found: f64, expected: f64| (found - expected).abs() <= 1e-6 * (1.0 + expected);
    for node in city.nodes() {
        let (found, expected) =
            (city.demand_at(node, service).unwrap(), demand.get(&node).unwrap_or(&0.0));
        assert!(
            is_near(found, expected.min(MOST)),
            "{node} wants {found} of {service}, not {expected}"
        );
    }
    for (Offer { source, .. }, load) in offers.iter().zip(loads) {
        let found = city.load_on(*source, service).unwrap();
        assert!(is_near(found, load), "{source} has a load of {found} of {service}, not {load}");
    }
    let magnitudes = 1.0 + offers.iter().map(|offer| offer.magnitude.abs()).sum::<f64>();
    // Beyond this a sum may stop at the limit of its type.
    if magnitudes > 2e9 {
        return 0;
    }
    for node in city.nodes() {
        let (found, expected) =
            (city.coverage_at(node, service).unwrap(), doors.get(&node).unwrap_or(&0.0));
        assert!(
            found >= 0.0 && (found - expected).abs() < 1e-7 * magnitudes,
            "{node} has {found} of {service}, not {expected}"
        );
    }
    doors.len() as u64
}

/// The demand for a service at each node, from the city's views of citizens and columns.
pub fn demand(city: &City, service: ServiceId) -> BTreeMap<NodeId, f64> {
    let (demand, mut at_nodes) = (city.service(service).unwrap().demand, BTreeMap::new());
    let mut add = |node: Option<NodeId>, amount: f64| {
        node.map(|node| *at_nodes.entry(node).or_default() += amount.max(0.0))
    };
    let home = |id| city.household(id).ok().filter(|it| it.status == Status::Live)?.node;
    if let Some(column) = demand.and_then(|it| it.column) {
        let cell = |id: Id| city.number(id, column).unwrap_or(0.0);
        city.nodes().for_each(|node| _ = add(Some(node), cell(node.into())));
        city.all().for_each(|household| _ = add(home(household), cell(Id::from(household))));
    } else {
        let citizens = city.all().map(|citizen| city.citizen(citizen).unwrap());
        for citizen in citizens.filter(|it| it.status == Status::Live && !it.dead) {
            add(home(citizen.household), weight(demand, citizen.age));
        }
    }
    at_nodes
}

/// What each park and building offers of a service, from the city's explanations.
pub fn offers(city: &City, service: ServiceId) -> Vec<Offer> {
    let starts =
        |source: Id, node| city.entrances(source).unwrap().into_iter().chain(node).collect();
    let parks = city.all::<ParkId>().filter(|_| service == ServiceId::PARKS).filter_map(|id| {
        let Coverage { range, capacity, magnitude, .. } =
            city.explain_park_coverage(id).unwrap().value?;
        let starts = starts(id.into(), city.park(id).unwrap().node);
        Some(Offer { source: id.into(), starts, range, capacity: Some(capacity), magnitude })
    });
    let buildings = city.all::<BuildingId>().filter_map(|id| {
        let given = city.explain_building(id).unwrap().services;
        let ServiceAmount { range, capacity, magnitude, .. } =
            given.into_iter().find(|it| it.service == service)?;
        let starts = starts(id.into(), city.building(id).unwrap().node);
        Some(Offer { source: id.into(), starts, range, capacity, magnitude })
    });
    parks.chain(buildings).collect()
}

/// [`assert_doors_have`] for every service, with the offers and the demand that the city's own views show.
pub fn assert_doors_are_current(city: &City) -> u64 {
    city.all()
        .map(|service| {
            assert_doors_have(city, service, &offers(city, service), &demand(city, service))
        })
        .sum()
}
