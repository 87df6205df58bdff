//! What a city promises once the host leaves it alone. Each check returns how much it confirmed.

use std::collections::BTreeMap;

use burgh::*;

fn configure(city: &mut City, change: impl FnOnce(&mut Settings)) {
    let mut settings = city.settings();
    change(&mut settings);
    city.set_settings(settings).unwrap();
}

fn clear_modifiers(city: &mut City) {
    for policy in city.policies().collect::<Vec<_>>() {
        city.set_policy_active(policy, false).unwrap();
        for district in city.districts().collect::<Vec<_>>() {
            city.set_district_policy(district, policy, false, None).unwrap();
        }
    }
    city.buildings()
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|building| city.remove(building).unwrap());
    city.advance(256);
}

/// The centimetres to each node that live roads lead to, by relaxing every road until none helps.
fn distances(city: &City, start: NodeId) -> BTreeMap<NodeId, u64> {
    let roads = city
        .roads()
        .map(|road| city.road(road).unwrap())
        .filter(|road| road.status == Status::Live);
    let streets =
        roads.filter_map(|road| Some((road.street?, (road.length * 100.0).round() as u64)));
    let ways: Vec<_> = streets
        .flat_map(|(street, length)| {
            [(street.from, street.to, length), (street.to, street.from, length)]
        })
        .collect();
    let mut best = BTreeMap::from([(start, 0)]);
    loop {
        let before = best.clone();
        for &(from, to, length) in &ways {
            if let Some(through) = best.get(&from).map(|distance| distance + length) {
                best.entry(to).and_modify(|known| *known = through.min(*known)).or_insert(through);
            }
        }
        if best == before {
            return best;
        }
    }
}

pub(super) fn forecasts_come_true(mut city: City) -> u64 {
    configure(&mut city, |settings| {
        (settings.crews.enabled, settings.coverage.enabled) = (false, false)
    });
    city.advance(256);
    for stat in city.stats() {
        for district in city.districts().map(Some).chain([None]) {
            let explanation = city.explain_stat(stat, district).unwrap();
            assert_eq!(explanation.value, explanation.in_force, "{stat} after a refresh");
        }
    }
    let end = city.tick() + 3 * TICKS_PER_DAY;
    let targets = city.parks().map(Id::from).chain(city.roads().map(Id::from));
    let foretold =
        targets.filter_map(|target| Some((target, city.forecast(target).unwrap().tick?)));
    let foretold: BTreeMap<_, _> = foretold.filter(|&(_, tick)| tick < end).collect();

    city.take_events();
    city.advance(end - city.tick());
    let opened = city.drain_events().filter_map(|event| match event {
        Event::RequestOpened { target, tick, .. } => Some((target, tick)),
        _ => None,
    });
    assert_eq!(opened.collect::<BTreeMap<_, _>>(), foretold);
    foretold.len() as u64
}

pub(super) fn coverage_follows_shortest_paths(mut city: City) -> u64 {
    configure(&mut city, |settings| {
        (settings.crews.enabled, settings.matching.enabled) = (false, false);
        (settings.parks.base_decay, settings.parks.renter_decay) = (0, 0);
        (settings.coverage.enabled, settings.coverage.rounds_per_day) = (true, 256);
    });
    clear_modifiers(&mut city);
    // A round under way may be stale, so wait for it and for another, at the least budget.
    let rows = city.parks().last().map_or(0, |park| park.index()) + 50;
    let steps = 3 * city.count(Kind::Node) + city.count(Kind::Road) + 10;
    let firings = (rows * steps).div_ceil(city.settings().coverage.search_budget.div_ceil(2));
    city.advance(4096 + 2 * 64 * u64::from(firings));

    let mut people = BTreeMap::<_, f64>::new();
    for citizen in city.citizens().map(|citizen| city.citizen(citizen).unwrap()) {
        let home = city.household(citizen.household).unwrap();
        if (citizen.dead, citizen.status, home.status) == (false, Status::Live, Status::Live) {
            *people.entry(home.node).or_default() += 1.0;
        }
    }
    let (mut expected, mut magnitudes) = (BTreeMap::<_, f64>::new(), 1.0);
    for park in city.parks().map(|park| city.park(park).unwrap()) {
        let (Status::Live, Some(gate), Some(coverage)) = (park.status, park.node, park.coverage)
        else {
            continue;
        };
        let mut in_reach = distances(&city, gate);
        let edge = (coverage.range * 100.0).round().max(1.0);
        in_reach.retain(|_, distance| coverage.range > 0.0 && (*distance as f64) < edge);
        let crowd: f64 = in_reach.keys().filter_map(|&node| people.get(&Some(node))).sum();
        let crowding = if crowd > coverage.capacity { coverage.capacity / crowd } else { 1.0 };
        for (node, distance) in in_reach {
            let falloff = 1.0 - distance as f64 / 100.0 / coverage.range;
            *expected.entry(node).or_default() += coverage.magnitude * crowding * falloff;
        }
        magnitudes += coverage.magnitude.abs();
    }
    // Beyond this a sum may stop at the limit of its type.
    if magnitudes > 2e9 {
        return 0;
    }
    for node in city.nodes() {
        let (found, expected) =
            (city.node(node).unwrap().park_coverage, expected.get(&node).unwrap_or(&0.0));
        assert!(
            (found - expected).abs() < 1e-7 * magnitudes,
            "{node} has coverage {found}, not {expected}"
        );
        assert_eq!(city.explain_door_coverage(node).unwrap().value, found, "{node}");
    }
    expected.len() as u64
}

pub(super) fn no_reachable_request_starves(mut city: City) -> u64 {
    let Some(home) = city.nodes().next() else { return 0 };
    clear_modifiers(&mut city);
    // Enough for the fastest wear on the longest road that is left; the search budget stays.
    let long_roads: Vec<_> =
        city.roads().filter(|&road| city.road(road).unwrap().length > 2000.0).collect();
    long_roads.into_iter().for_each(|road| city.remove(road).unwrap());
    configure(&mut city, |settings| {
        let crews = &mut settings.crews;
        (crews.enabled, crews.speed, crews.repair_rate, crews.load) = (true, 96.0, 1e6, 1e5);
        (crews.priority_per_day, settings.coverage.enabled) = (10, false);
    });
    city.add_depot(DepotDef::new(home, city.count(Kind::Road) + city.count(Kind::Park))).unwrap();

    let in_reach = distances(&city, home);
    let mut waiting: Vec<_> = city.requests().collect();
    waiting.iter().for_each(|&request| city.release_request(request).unwrap());
    waiting.retain(|&request| {
        let target = city.request(request).unwrap().target;
        let doors = match target.try_into() {
            Ok(road) => city.road(road).unwrap().street.map(|street| [street.from, street.to]),
            Err(_) => city.park(target.try_into().unwrap()).unwrap().node.map(|node| [node; 2]),
        };
        doors.iter().flatten().any(|door| in_reach.contains_key(door))
    });
    // Ten days of waiting outrank the most urgent newcomer.
    let deadline = city.tick() + 12 * TICKS_PER_DAY;
    while let Some(&request) = waiting.iter().find(|&&request| city.contains(request)) {
        assert!(city.tick() < deadline, "{request} starves: {:?}", city.explain_request(request));
        city.advance(TICKS_PER_DAY / 32);
    }
    waiting.len() as u64
}
