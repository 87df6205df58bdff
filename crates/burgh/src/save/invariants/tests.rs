//! Each cache is corrupted in turn, and the check must say which.

use alloc::string::ToString;

use crate::api::number::Number;
use crate::assets::wear::Due;
use crate::people::state::{Floor, MaySeek};
use crate::store::Row;
use crate::streets::network::Link;
use crate::*;

/// One or more of everything, with index 0 in use, a crew out, a request queued and a seeker.
fn busy_city() -> Result<City, Error> {
    let mut city = City::new(7);
    let mut settings = Settings::default();
    (settings.crews.repair_rate, settings.partner_search.rate) = (1.0, 1.0);
    city.set_settings(settings)?;

    let effects = [Effect::new(StatId::PARK_ENTERTAINMENT, Mode::Relative, 0.1, 0.2)];
    city.define_policy(PolicyDef::new(effects))?;
    let hall = city.define_building_type(
        BuildingTypeDef::new(effects).with_upkeep(BuildingUpkeep::new(TradeId::PARKS, 1000, 10)),
    )?;
    let wing = city.define_upgrade_type(UpgradeTypeDef::new(effects))?;
    let hall = city.add_building(BuildingDef::new(hall))?;
    city.add_upgrade(hall, UpgradeDef::new(wing))?;

    let (west, east) = (city.add_node(0.0, 0.0)?, city.add_node(100.0, 0.0)?);
    let district = city.add_district()?;
    city.set_district(east, Some(district))?;
    let lane = LaneDef::new(city.define_lane_type(LaneTypeDef::default())?).with_wear(5.0);
    city.add_road(RoadDef::new([lane]).with_street(Street::new(west, east)))?;
    city.add_road(RoadDef::new([lane]))?;
    let adults = ServiceDef::default().with_demand(Demand::default().with_adult(1.0));
    city.redefine(&[Redefinition::Service(ServiceId::PARKS, adults)])?;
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
    ("household#0", |city| city.people.households[Row::FIRST].people += 1),
    ("household#0", |city| {
        city.people.household_chunks.set::<Floor>(Row::FIRST, burgh_household::Floor::new(0, 5))
    }),
    ("citizen#0", |city| city.people.citizens[Row::FIRST].household = Some(Row::new(1))),
    ("citizen#0", |city| city.people.citizen_chunks.set::<MaySeek>(Row::FIRST, true)),
    ("household#0", |city| city.people.households[Row::FIRST].members += 1),
    ("belongs to nothing", |city| city.assets.roads.mended[Row::new(2)] = 1),
    ("list of seekers", |city| city.people.seekers += 1),
    ("node#0", |city| city.people.at_node[Row::FIRST] += 1),
    ("node#0", |city| city.people.homes = Default::default()),
    ("road#0", |city| city.assets.roads.table[Row::FIRST].request = None),
    ("road#0", |city| city.assets.roads.chunks.set::<Due>(Row::FIRST, 7)),
    ("road#0", |city| city.assets.roads.trades.clear()),
    ("road#0", |city| city.policies.catalog.lane_types[Row::FIRST].time_factor = Number::ONE),
    ("count of firings", |city| city.assets.roads.lanes.firings += 1),
    ("road#0", |city| city.network.links[Row::FIRST].as_mut().unwrap().length += 1),
    ("node#0", |city| city.network.links[Row::FIRST].as_mut().unwrap().is_open = false),
    ("node#0", |city| city.network.links[Row::FIRST].as_mut().unwrap().is_walkable = false),
    ("list of entrances", |city| city.assets.parks.entrances.users[Row::FIRST].push(0)),
    ("read a stat", |city| city.assets.buildings.readers.insert(0)),
    ("its demand", |city| {
        (0..2).for_each(|_| city.catch_up().unwrap());
        city.people.citizens[Row::FIRST].age = Age::Elderly;
        city.people.ages.set(0, 4);
    }),
    ("islands", |city| city.islands.node_added(Row::new(1))),
    ("a district", |city| city.zoning = Default::default()),
    ("depot#0", |city| city.upkeep.depots[Row::FIRST].roster.clear()),
    ("depot#0", |city| city.upkeep.depots[Row::FIRST].idle.push(Row::FIRST)),
    ("node#0", |city| city.upkeep.depots_at = Default::default()),
    ("crew#0", |city| city.upkeep.crews[Row::FIRST].booked += Number::DELTA),
    ("crew#0", |city| city.upkeep.spare_crews.insert(0)),
    ("request#0", |city| city.upkeep.requests[Row::FIRST].helpers += 1),
    ("request#0", |city| city.upkeep.requests[Row::FIRST].is_filed = false),
    ("not where its target is", |city| city.upkeep.requests[Row::FIRST].site.access = None),
    ("park#0", |city| city.assets.parks.upkeep.care[Row::FIRST].request = Some(Row::FIRST)),
    ("park#0", |city| city.assets.parks.table[Row::FIRST].coverage = None),
    ("park#0", |city| city.assets.parks.upkeep.pool[Row::FIRST].daily_loss += 1),
    ("park#0", |city| city.assets.parks.upkeep.pool[Row::FIRST].check_below -= 1),
    ("park#0", |city| city.assets.parks.at_nodes = Default::default()),
    ("building#0", |city| city.assets.buildings.upkeep.pool[Row::FIRST].daily_loss += 1),
    ("building#0", |city| city.assets.buildings.table[Row::FIRST].neglect = Some(Number::ZERO)),
    ("upgrade#0", |city| city.assets.buildings.upgrades[Row::FIRST].building = None),
    ("building#0", |city| city.assets.buildings.table[Row::FIRST].most_effects += 1),
    ("building#0", |city| city.assets.buildings.table[Row::FIRST].effects.clear()),
    ("building#0", |city| {
        city.assets.buildings.table[Row::FIRST].amounts[0].amount += Number::DELTA
    }),
    ("count of effects", |city| city.assets.buildings.effects += 1),
    ("a refresh", |city| city.policies.catalog.policies[Row::FIRST].active = false),
    ("time would be missed", |city| city.policies.catalog.policies[Row::FIRST].until = Some(9000)),
    ("service#0", |city| city.policies.catalog.services[Row::FIRST].stat = Some(Row::FIRST)),
    ("never be spread", |city| _ = city.coverage.withdraw(Row::FIRST)),
    ("node#0", |city| {
        city.coverage.footprints.of[Row::FIRST][0].contributions[0].strength += Number::ONE
    }),
    ("source would miss", |city| {
        let (road, edits) = (Row::FIRST, city.network.edits.clone());
        let link = city.network.lift(road).unwrap();
        city.network.lay(road, Link { length: 5, length_given: true, ..link });
        city.network.edits = edits;
    }),
    ("not there", |city| city.assets.parks.table[Row::FIRST].node = Some(Row::new(9))),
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
