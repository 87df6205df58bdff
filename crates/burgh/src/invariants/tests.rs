//! Each cache is corrupted in turn, and the check must say which.

use alloc::string::ToString;

use burgh_household::Floor;

use crate::number::{Number, Wear};
use crate::store::Link;
use crate::*;

/// One or more of everything, with index 0 in use, a crew out, a request queued and a seeker.
fn busy_city() -> Result<City, Error> {
    let mut city = City::new(7);
    let mut settings = Settings::default();
    (settings.crews.enabled, settings.crews.repair_rate) = (true, 1.0);
    settings.partner_search.rate = 1.0;
    city.set_settings(settings)?;

    let effects = [Effect::new(StatId::PARK_ENTERTAINMENT, Mode::Relative, 0.1, 0.2)];
    city.define_policy(PolicyDef::new(effects))?;
    let hall = city.define_building_type(BuildingTypeDef::new(effects))?;
    let wing = city.define_upgrade_type(UpgradeTypeDef::new(effects))?;
    let hall = city.add_building(BuildingDef::new(hall))?;
    city.add_upgrade(hall, UpgradeDef::new(wing))?;

    let (west, east) = (city.add_node(0.0, 0.0)?, city.add_node(100.0, 0.0)?);
    let lane = LaneDef::new(city.define_lane_type(LaneTypeDef::default())?).with_wear(5.0);
    city.add_road(RoadDef::new([lane]).with_street(Street::new(west, east)))?;
    city.add_road(RoadDef::new([lane]))?;
    let garden = ParkTypeDef::new(4000).with_coverage(Coverage::new(500.0, 10.0, 1.0));
    let garden = city.define_park_type(garden)?;
    city.add_park(ParkDef::new(garden).with_node(west))?;
    city.add_depot(DepotDef::new(west, 1))?;
    let home = city.add_household(HouseholdDef::default().with_node(west))?;
    city.add_citizen(home, CitizenDef::default())?;
    city.add_household(HouseholdDef::default())?;
    city.advance(8192);
    Ok(city)
}

type Corruption = fn(&mut City);

/// Each with words of the complaint that it must bring.
const CORRUPTIONS: &[(&str, Corruption)] = &[
    ("household#0", |city| city.households[0].counted_members += 1),
    ("household#0", |city| city.households[0].people += 1),
    ("household#0", |city| *city.purses.get_mut(0) = Floor::new(0, 5)),
    ("citizen#0", |city| city.citizens[0].set_household(1)),
    ("citizen#0", |city| *city.may_seek.get_mut(0) = true),
    ("list of seekers", |city| city.seekers.len += 1),
    ("list of seekers", |city| {
        city.seekers = Default::default();
        city.seekers.len = 1;
    }),
    ("slices", |city| city.road_slices.rejoin(9)),
    ("slices", |city| {
        city.purses.restore(0, Some((5, (city.purses.get(0), city.purses.get(0)))));
    }),
    ("slices", |city| city.may_seek.restore(0, Some((5, (city.may_seek.get(0), ()))))),
    ("road#0", |city| city.road_requests[0] = Link::NONE),
    ("road#0", |city| city.roads[0].place.as_mut().unwrap().length += 1),
    ("road#0", |city| city.lanes[0].roads[0] = Link::to(1)),
    ("road#0", |city| city.lanes[0].watched[0] ^= true),
    ("road#0", |city| city.lanes[0].steps[0] += Wear::DELTA),
    ("node#0", |city| city.junctions[0].ways[0].length += 1),
    ("node#0", |city| city.nodes[0].sites.clear()),
    ("node#0", |city| city.nodes[0].households += 1),
    ("node#0", |city| city.junctions[0].people += 1),
    ("depot#0", |city| city.depots[0].roster += 1),
    ("depot#0", |city| city.depots[0].idle.push(0)),
    ("crew#0", |city| city.crews[0].request = Link::to(1)),
    ("spare crews", |city| city.spare_crews.push(0)),
    ("a queue", |city| city.arrivals.remove(0)),
    ("a queue", |city| city.dispatch.queues[0].set(1, 5)),
    ("a queue", |city| city.dispatch.queues[1].set(1, 5)),
    ("a queue", |city| city.dispatch.backed_off.set(0, 5)),
    ("a queue", |city| city.dispatch.held.set(2, 0, 5)),
    ("park#0", |city| city.parks[0].request = Link::to(0)),
    ("park#0", |city| city.parks[0].coverage = None),
    ("park#0", |city| city.park_upkeep[0].daily_loss += 1),
    ("park#0", |city| city.park_upkeep[0].look_below -= 1),
    ("upgrade#0", |city| city.upgrades[0].building = Link::NONE),
    ("building#0", |city| city.buildings[0].most_effects += 1),
    ("building#0", |city| city.buildings[0].effects.clear()),
    ("building#0", |city| city.buildings[0].amounts[0].2 += Number::DELTA),
    ("count of effects", |city| city.building_effects += 1),
    ("a refresh", |city| city.catalog.policies[0].active = false),
    ("not there", |city| city.parks[0].node = Link::to(9)),
];

#[test]
fn each_corrupted_cache_is_caught() {
    let sound = busy_city().unwrap();
    assert_eq!(sound.check_invariants(), Ok(()));
    for (number, (words, corrupt)) in CORRUPTIONS.iter().enumerate() {
        let mut city = sound.clone();
        corrupt(&mut city);
        let complaint = city.check_invariants().map_err(|broken| broken.to_string());
        assert!(complaint.as_ref().is_err_and(|it| it.contains(words)), "{number}: {complaint:?}");
    }
}
