//! What a request is told that it waits for is what then happens.

use burgh::*;
use burgh_tests::town::Town;

/// Ticks in which the crews fire at least once.
const FIRING: u64 = 32;

fn is_served(city: &City, request: RequestId) -> bool {
    city.request(request).map_or(true, |it| it.state == RequestState::WithCrew)
}

#[test]
fn idle_crews_that_are_too_far_off_to_be_sent_are_not_called_free() {
    let mut town = Town::default();
    let (nodes, roads) = town.grid(0.0, 12);
    for (place, &road) in roads.iter().enumerate() {
        town.wear(road, (place * 7919 % 30) as f64 / 10.0);
    }
    let [far] = town.places([(-60_000.0, 0.0)]);
    let highway = town.join(far, nodes[0], 0.0);
    town.set_native(highway, true).unwrap();
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.add_depot(DepotDef::new(far, 2)).unwrap();

    // The longest holds run out on these ticks, so dispatch is about to look at them again.
    let mut held = 0;
    for _ in 0..40 {
        town.days(0.125);
        let mut next = town.clone();
        next.advance(FIRING);
        for request in town.requests() {
            let why = town.explain_request(request).unwrap();
            match why.wait {
                Wait::Queued if why.ahead == 0 => assert!(is_served(&next, request), "{why:?}"),
                Wait::NearbyCrewsBusy if !is_served(&next, request) => {
                    assert_eq!(next.explain_request(request).unwrap().retry, why.retry);
                    held += 1;
                }
                _ => {}
            }
        }
    }
    assert!(held > 100, "{held}");
}

#[test]
fn a_ripening_request_gets_its_crew_on_the_tick_that_it_was_told() {
    // Eight long jobs in the west keep eight crews out, and none passes the road in the east.
    let mut town = Town::still();
    town.configure(|settings| settings.crews.priority_per_day = 1_000_000);
    let [yard, east] = town.places([(0.0, 0.0), (100.0, 0.0)]);
    for place in 0..8 {
        let [west] = town.places([(-1000.0, f64::from(place))]);
        town.join(yard, west, 9.0);
    }
    let road = town.join(yard, east, 0.0);
    town.add_depot(DepotDef::new(yard, 9)).unwrap();
    town.days(0.3);
    let before: Vec<_> = town.requests().collect();
    town.wear(road, 3.0);
    town.run_until(|town| town.requests().count() > before.len());
    let request = town.requests().find(|it| !before.contains(it)).unwrap();

    let why = town.explain_request(request).unwrap();
    assert_eq!(why.wait, Wait::Ripening);
    let wait = why.retry.unwrap() - town.tick();
    town.advance(wait);
    assert!(!is_served(&town, request));
    town.advance(1);
    assert!(is_served(&town, request));
}

#[test]
fn no_crew_is_sent_while_the_repair_rate_is_cut_to_nothing() {
    let mut town = Town::still();
    let strike = PolicyDef::new([Effect::new(StatId::REPAIR_RATE, Mode::Relative, -1.0, -1.0)]);
    let strike = town.define_policy(strike).unwrap();
    let (nodes, roads) = town.row(0.0, 1);
    town.wear(roads[0], 5.0);
    town.add_depot(DepotDef::new(nodes[0], 1)).unwrap();
    town.days(2.0);
    assert_eq!((town.wait_of(roads[0]), town.totals().crew_km), (Wait::NoRepairRate, 0.0));
    town.set_policy(strike, PolicySwitch::off()).unwrap();
    town.run_until(|town| town.wear_of(roads[0]) < 1.0);
}
