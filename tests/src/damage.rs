//! Damaged saves and replays with a valid checksum, for the tests and the fuzz targets.

use burgh::strategies::Plan;
use burgh::*;

use crate::soak::ask_everything;
use crate::town::Town;

const HEADER: usize = 20;

/// What lies between a save's or a replay's header and its checksum.
pub fn body(file: &[u8]) -> &[u8] {
    &file[HEADER..file.len() - 4]
}

/// A file with the magic and version of `like`, this body, and the right length and checksum.
pub fn sealed(like: &[u8], body: &[u8]) -> Vec<u8> {
    const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut file = [&like[..12], &(body.len() as u64).to_le_bytes(), body].concat();
    file.extend(CRC.checksum(&file).to_le_bytes());
    file
}

/// Panics unless a city that has loaded can be queried, stepped, given commands and saved again.
pub fn exercise(mut city: City) {
    city.check_invariants().unwrap();
    ask_everything(&city);
    let mut twin = City::load(&city.save()).unwrap();
    let seed = city.hash();
    for number in 0..24 {
        let command = Plan::new(seed ^ number).command(&city);
        city.advance(700);
        twin.advance(700);
        assert_eq!(city.apply(command.clone()), twin.apply(command));
    }
    assert_eq!(city.diff(&twin, 3), []);
    city.check_invariants().unwrap();
}

/// Panics unless bytes are refused as a replay, or can be played to an end or to a desync.
pub fn play(file: &[u8]) {
    let Ok(replay) = Replay::from_bytes(file) else { return };
    if let Ok(city) = replay.verify() {
        assert_eq!(replay.checkpoints().last(), Some(city.tick()));
    }
}

/// Copies of a body with one byte changed a little.
pub fn nudged(body: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..body.len()).flat_map(move |at| {
        [1, 2, 255, 254]
            .map(|by| [&body[..at], &[body[at].wrapping_add(by)], &body[at + 1..]].concat())
    })
}

/// A small city in which every field of a save is in use, and both searches are under way.
pub fn specimen() -> Result<City, Error> {
    let mut town = Town::with(|settings| {
        (settings.crews.enabled, settings.crews.search_budget) = (true, 1);
        (settings.coverage.enabled, settings.coverage.search_budget) = (true, 1);
        (settings.coverage.rounds_per_day, settings.partner_search.rate) = (256, 1.0);
        // Half of what a worn road needs, so that one crew helps another.
        settings.crews.load = 4.5;
    });
    town.subscribe(&[]);
    let effects = [Effect::new(town.define_stat("noise")?, Mode::Relative, 0.25, 0.5)];
    let options = [town.define_option("quiet")?, town.define_option("dark")?];
    let curfew = PolicyDef::new(effects).with_slider(Slider::new(0.0, 4.0, 1.0));
    let curfew = town.define_policy(curfew.with_options(&options[..1]).with_active(false))?;
    town.define_policy(PolicyDef::default())?;
    let district = town.add_district()?;
    town.set_district_policy(district, curfew, true, Some(2.0))?;
    let hall = town.define_building_type(BuildingTypeDef::new(effects))?;
    let wing = town.define_upgrade_type(UpgradeTypeDef::new(effects))?;
    town.define_building_type(BuildingTypeDef::default())?;
    town.define_upgrade_type(UpgradeTypeDef::default())?;
    town.define_park_type(ParkTypeDef::new(5000))?;
    town.define_lane_type(LaneTypeDef::default())?;

    let (nodes, roads) = town.row(0.0, 8);
    let hall = town.add_building(BuildingDef::new(hall).with_node(nodes[1]))?;
    town.add_upgrade(hall, UpgradeDef::new(wing))?;
    let park = ParkDef::new(town.garden).with_node(nodes[2]);
    town.add_park(park)?;
    let (_, members) = town.family(
        HouseholdDef::default().with_node(nodes[1]),
        &[(Age::Adult, Sex::Male), (Age::Child, Sex::Male), (Age::Child, Sex::Female)],
    );
    town.remove(members[2])?;
    town.add_depot(DepotDef::new(nodes[0], 3))?;
    town.add_depot(DepotDef::default().with_status(Status::Preview))?;
    town.add_household(HouseholdDef::default())?;
    town.set_district(roads[0], Some(district))?;
    town.set_street(roads[0], Some(Street::new(nodes[0], nodes[1]).with_length(90.0)))?;
    [6, 7].into_iter().for_each(|road| town.wear(roads[road], 4.0));

    let blank = City::new(0);
    let is_ripe = |city: &City| {
        let fields: Vec<_> = city.diff(&blank, u32::MAX).into_iter().map(|it| it.field).collect();
        let lists = [
            "dispatch_search.settled",
            "dispatch_search.frontier",
            "coverage_search.settled",
            "coverage_search.frontier",
        ];
        lists.iter().all(|list| fields.contains(&format!("{list}.length")))
            && city.crews().any(|crew| city.crew(crew).is_ok_and(|crew| crew.road.is_some()))
    };
    while !is_ripe(&town) {
        assert!(town.tick() < 16_384, "the searches never overlap");
        town.advance(32);
    }
    let request = town.requests().next().unwrap();
    town.claim_road(request, roads[3])?;
    Ok(City::clone(&town))
}
