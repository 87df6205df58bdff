//! Queries that say the same thing in two ways must agree.

use std::cmp::Reverse;

use burgh::*;

use crate::plain;

/// Panics unless the explanations, the overlays and the rankings agree with the views and with each other.
pub fn assert_answers_agree(city: &City) {
    coverage(city);
    decay(city);
    reach(city);
    routes(city);
    overlays(city);
    let upkeep = city.explain_upkeep();
    let parts = upkeep.trades.iter().map(|it| it.cost).sum::<f64>() + upkeep.wages + upkeep.driving;
    if upkeep.total < 1e9 {
        assert_eq!(parts + upkeep.other, upkeep.total, "{upkeep:?}");
        assert_eq!(upkeep.total - upkeep.owed, city.totals().upkeep_cost);
    }
}

fn coverage(city: &City) {
    let is_on = city.settings().coverage.enabled;
    for (node, service) in
        city.nodes().flat_map(|node| city.all::<ServiceId>().map(move |it| (node, it)))
    {
        let why = city.explain_service(node, service).unwrap();
        assert_eq!(Ok(why.in_force), city.coverage_at(node, service));
        let sum: f64 = why.sources.iter().map(|it| it.amount).sum();
        if sum < 2e6 {
            assert_eq!((why.value, why.pending), (sum, is_on && sum != why.in_force), "{why:?}");
        }
        for source in why.sources {
            let (delivery, magnitude) = match source.source.try_into() {
                Ok(park) => city
                    .explain_park_coverage(park)
                    .map(|it| (it.delivery, it.value.map(|it| it.magnitude))),
                Err(_) => city.explain_building(source.source.try_into().unwrap()).map(|it| {
                    (
                        it.delivery,
                        it.services.iter().find(|it| it.service == service).map(|it| it.magnitude),
                    )
                }),
            }
            .unwrap();
            let expected = if is_on { Delivery::Delivered } else { Delivery::CoverageOff };
            assert_eq!((delivery, magnitude), (expected, Some(source.magnitude)), "{source:?}");
            let load = city.explain_load(source.source, service).unwrap();
            let door = load.doors.iter().find(|door| door.node == node);
            assert!(door.is_none_or(|it| (it.distance, it.falloff) == (source.distance, source.falloff)), "{load:?}");
            assert_eq!((load.load, load.crowding), (source.load, source.crowding));
            let sum: f64 = load.doors.iter().map(|door| door.demand * door.falloff).sum();
            assert!(sum > 2e9 || (sum - load.load).abs() <= 1e-6 * (1.0 + load.demand), "{load:?}");
            let product = source.magnitude.max(0.0) * source.crowding * source.falloff;
            assert!(
                (source.amount - product).abs() <= 1e-6 * (1.0 + source.magnitude.abs()),
                "{source:?}"
            );
        }
    }
    for park in city.all::<ParkId>() {
        let why = city.explain_park_coverage(park).unwrap();
        let is_live = city.park(park).unwrap().status == Status::Live;
        assert!(is_live || (why.value, why.in_force) == (None, None), "{why:?}");
    }
}

fn decay(city: &City) {
    let in_force = |district, stat: Option<StatId>| {
        stat.map_or_else(Modifier::default, |stat| city.local_modifier(district, stat).unwrap())
    };
    for road in city.roads() {
        let why = city.explain_wear(road).unwrap();
        assert_eq!(
            (why.stat, why.modifier),
            (city.trade(why.trade).unwrap().stat, in_force(why.district, why.stat))
        );
        assert!(why.lanes.iter().map(|it| it.wear).eq(city.lanes(road).unwrap().map(|it| it.wear)));
    }
    for thing in city.all::<ParkId>().map(Id::from).chain(city.all::<BuildingId>().map(Id::from)) {
        let why = city.explain_decay(thing).unwrap();
        assert_eq!(why.modifier, in_force(why.district, why.stat), "{thing}");
        let plain = f64::from(why.base) + f64::from(why.from_renters);
        let (loss, per_day) = (why.modifier.apply(plain), f64::from(why.per_day));
        assert!(
            per_day == 0.0
                || loss.max(plain + why.modifier.absolute).max(plain) > 2e9
                || (loss - per_day).abs() < 0.51,
            "{thing}: {why:?}"
        );
    }
}

fn reach(city: &City) {
    let (targets, reachable) = (plain::targets(city), plain::reachable(city));
    for &target in &targets {
        assert_eq!(city.is_reachable(target), Ok(reachable.contains(&target)), "{target}");
    }
    assert!(city.out_of_reach().iter().eq(targets.iter().filter(|it| !reachable.contains(it))));
    for request in city.requests() {
        let is_reachable = reachable.contains(&request.into());
        assert_eq!(city.is_reachable(request), Ok(is_reachable), "{request}");
        match city.explain_request(request).unwrap().wait {
            wait @ (Wait::OffNetwork | Wait::NoDepot | Wait::Unreachable) => {
                assert!(!is_reachable, "{request}: {wait:?}")
            }
            wait @ (Wait::Queued
            | Wait::Ripening
            | Wait::CrewsBusy
            | Wait::NearbyCrewsBusy
            | Wait::Money) => {
                assert!(is_reachable, "{request}: {wait:?}")
            }
            _ => {}
        }
    }
}

/// Each road of a crew's route begins where the one before ends, and may be driven that way.
fn routes(city: &City) {
    for crew in city.all::<CrewId>() {
        let view = city.crew(crew).unwrap();
        assert!((0.0..=1.0).contains(&view.progress), "{view:?}");
        let mut at = view.heading;
        for road in city.crew_route(crew).unwrap().into_iter().map(|it| city.road(it).unwrap()) {
            let Street { from, to, one_way, .. } = road.street.unwrap();
            assert!(road.passable && road.status == Status::Live, "{crew} means to take {road:?}");
            assert!(
                at == Some(from) || (at == Some(to) && !one_way),
                "{crew} means to take {road:?} from {at:?}"
            );
            at = Some(if at == Some(from) { to } else { from });
        }
    }
}

/// Asserts that `fill` gives these values at these places, and NaN in all others.
fn assert_fills(fill: impl Fn(&mut [f32]) -> u32, values: impl Iterator<Item = (u32, f64)>) {
    let mut buffer = vec![0.0; fill(&mut []) as usize + 3];
    assert_eq!(fill(&mut buffer) as usize, buffer.len() - 3);
    for (place, value) in values {
        let found = f64::from(std::mem::replace(&mut buffer[place as usize], f32::NAN));
        assert!(
            (found - value).abs() <= 1e-6 * (1.0 + value.abs()),
            "{found} at {place}, not {value}"
        );
    }
    assert!(buffer.iter().all(|value| value.is_nan()), "{buffer:?}");
}

fn overlays(city: &City) {
    let share = |maintenance: u32, pool: u32| {
        if pool == 0 { 1.0 } else { f64::from(maintenance) / f64::from(pool) }
    };
    let roads = city.roads().map(|id| {
        city.road(id).map(|it| (id.into(), it.status, it.start_wear.max(it.end_wear))).unwrap()
    });
    let parks = city.all::<ParkId>().map(|id| {
        city.park(id).map(|it| (id.into(), it.status, share(it.maintenance, it.pool))).unwrap()
    });
    let buildings = city.all::<BuildingId>().filter_map(|id| {
        let building = city.building(id).unwrap();
        Some((id.into(), building.status, share(building.maintenance?, building.pool)))
    });
    let kinds: [(Kind, Vec<(Id, _, _)>); 3] = [
        (Kind::Road, roads.collect()),
        (Kind::Park, parks.collect()),
        (Kind::Building, buildings.collect()),
    ];
    for (kind, mut things) in kinds {
        let fill = |buffer: &mut [f32]| match kind {
            Kind::Road => city.fill_wear(buffer),
            _ => city.fill_maintenance(kind, buffer).unwrap(),
        };
        assert_fills(fill, things.iter().map(|it| (it.0.index(), it.2)));
        let sign = if kind == Kind::Road { -1.0 } else { 1.0 };
        things.retain(|it| it.1 != Status::Preview);
        things.sort_by(|a, b| (sign * a.2).total_cmp(&(sign * b.2)));
        assert!(
            city.worst(kind, 5).unwrap().into_iter().eq(things.iter().take(5).map(|it| it.0)),
            "{things:?}"
        );
    }
    for service in city.all::<ServiceId>() {
        let doors =
            city.nodes().map(|node| (node.index(), city.coverage_at(node, service).unwrap()));
        assert_fills(|buffer| city.fill_coverage(service, buffer).unwrap(), doors);
    }
    let positions = city
        .all::<CrewId>()
        .filter_map(|id| Some((2 * id.index(), city.crew(id).unwrap().position?)));
    assert_fills(
        |buffer| city.fill_crew_positions(buffer),
        positions.flat_map(|(place, at)| [(place, at.x), (place + 1, at.y)]),
    );

    let mut requests: Vec<_> = city.requests().collect();
    requests.sort_by_key(|&it| Reverse(city.request(it).unwrap().current_priority));
    assert_eq!(city.list_requests(RequestQuery::default()).unwrap(), requests);
}
