//! Damaged saves, replays and commands, for the tests and the fuzz targets.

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

/// A file from a fuzz target's input, whose first byte picks one of the three formats.
pub fn sealed_as_it_says(magic: &[u8; 8], input: &[u8]) -> Vec<u8> {
    let (format, body) = input.split_first().unwrap_or((&0, &[]));
    sealed(&[&magic[..], &[format % 3 + 1, 0, 0, 0]].concat(), body)
}

/// The input that gives this file.
pub fn as_input(file: &[u8]) -> Vec<u8> {
    [&[file[8] - 1], body(file)].concat()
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
    if let Ok(Playback { city, .. }) = replay.play() {
        assert_eq!(replay.checkpoints().last(), Some(city.tick()));
    }
}

/// Panics unless bytes are refused as commands, or can be given to a copy of this city. Tells which.
pub fn obey(city: &City, bytes: &[u8]) -> bool {
    let Ok(commands) = Command::decode(bytes) else { return false };
    let (mut city, encoded) = (city.clone(), Command::encode(&commands));
    assert_eq!(Command::encode(&Command::decode(&encoded).unwrap()), encoded);
    for command in commands {
        _ = city.apply(command);
        city.advance(300);
    }
    city.check_invariants().unwrap();
    true
}

/// Copies of a body with one byte changed a little.
pub fn nudged(body: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..body.len()).flat_map(move |at| {
        [1, 2, 255, 254]
            .map(|by| [&body[..at], &[body[at].wrapping_add(by)], &body[at + 1..]].concat())
    })
}

/// A small city in which every field of a save is in use: crews are out, and coverage is behind.
pub fn specimen() -> Result<City, Error> {
    let mut town = Town::with(|settings| {
        (settings.crews.search_budget, settings.coverage.search_budget) = (1, 1);
        (settings.coverage.rounds_per_day, settings.partner_search.rate) = (256, 1.0);
        // Half of what a worn road needs, so that one crew helps another.
        settings.crews.load = 4.5;
        settings.wealth_support.enabled = true;
        (settings.wealth_support.minimum, settings.crews.mend_ruins) = (50, true);
        (settings.budget.support, settings.budget.upkeep) = (Some(30.0), Some(9000.0));
    });
    town.subscribe(&[]);
    let effects = [Effect::new(town.define_stat("noise")?, Mode::Relative, 0.25, 0.5)];
    let options = [town.define_option("quiet")?, town.define_option("dark")?];
    let curfew = PolicyDef::new(effects).with_slider(Slider::new(0.0, 4.0, 1.0));
    let curfew = town.define_policy(curfew.with_options(&options[..1]).with_active(false))?;
    let fair = town.define_policy(PolicyDef::default())?;
    town.set_policy(fair, PolicySwitch::on().with_ticks(TICKS_PER_DAY))?;
    let district = town.add_district()?;
    town.set_policy(
        curfew,
        PolicySwitch::on().with_district(district).with_ticks(TICKS_PER_DAY).with_slider(2.0),
    )?;
    let health = town.define_service(ServiceDef::new(effects))?;
    town.define_service(ServiceDef::default())?;
    town.set_name(health, "health")?;
    let masons = town.define_trade(TradeDef::default().with_stat(effects[0].stat))?;
    town.define_trade(TradeDef::default())?;
    let hall = BuildingTypeDef::new(effects)
        .with_coverage(&[ServiceCoverage::new(health, 150.0, 2.0).with_capacity(1.0)])
        .with_upkeep(BuildingUpkeep::new(masons, 900, 70));
    let hall = town.define_building_type(hall)?;
    let wing = town.define_upgrade_type(UpgradeTypeDef::new(effects))?;
    town.define_building_type(BuildingTypeDef::default())?;
    town.define_upgrade_type(UpgradeTypeDef::default())?;
    town.define_park_type(ParkTypeDef::new(5000).with_decay(100))?;
    town.define_lane_type(LaneTypeDef::default())?;

    let (nodes, roads) = town.row(0.0, 8);
    let hall = town.add_building(BuildingDef::new(hall).with_node(nodes[1]))?;
    town.add_upgrade(hall, UpgradeDef::new(wing))?;
    let park = ParkDef::new(town.garden).with_node(nodes[2]).with_district(DistrictId::DEFAULT);
    let park = town.add_park(park)?;
    let (_, members) = town.family(
        HouseholdDef::default().with_node(nodes[1]),
        &[(Age::Adult, Sex::Male), (Age::Child, Sex::Male), (Age::Child, Sex::Female)],
    );
    town.remove(members[2])?;
    town.add_depot(DepotDef::new(nodes[0], 3).with_trades(&[
        TradeId::ROADS,
        TradeId::PARKS,
        masons,
    ]))?;
    town.add_depot(DepotDef::default().with_status(Status::Preview).with_districts(&[district]))?;
    town.add_household(HouseholdDef::default())?;
    town.set_district(roads[0], Some(district))?;
    town.set_street(roads[0], Some(Street::new(nodes[0], nodes[1]).with_length(90.0)))?;
    town.set_district(nodes[1], Some(district))?;
    town.set_trade(roads[1], masons)?;
    let circle = Street::new(nodes[3], nodes[3]).with_length(40.0).with_one_way(true);
    let circle = town.two_lanes(0.0).with_street(circle);
    town.add_road(circle)?;
    town.add_traffic(&[Traffic::new(roads[2], 3)])?;
    [roads[4].into(), park.into(), Id::from(hall)]
        .into_iter()
        .try_for_each(|it| town.repair(it, None))?;
    [6, 7].into_iter().for_each(|road| town.wear(roads[road], 4.0));

    let is_on_a_road = |city: &City, crew| city.crew(crew).is_ok_and(|it| it.road.is_some());
    while town.all::<CrewId>().filter(|&crew| is_on_a_road(&town, crew)).count() < 3 {
        assert!(town.tick() < 16_384, "the crews never set out");
        town.advance(32);
    }
    let under_a_crew = town.first_crew().road.unwrap();
    town.split_road(under_a_crew, 0.9)?;
    town.set_node(park, Some(nodes[3]))?;
    town.move_node(nodes[8], 800.0, 10.0)?;
    let request = town.requests().next().unwrap();
    town.claim_road(request, roads[3])?;
    add_game_state(&mut town, hall)?;
    Ok(City::clone(&town))
}

fn add_game_state(city: &mut City, hall: BuildingId) -> Result<(), Error> {
    let home = city.ids(Kind::Household).next().unwrap();
    let treasury = city.define_column(ColumnDef::int(None).with_default(9.0))?;
    let mood = city.define_column(ColumnDef::real(Kind::Household).with_merge(Merge::Mean))?;
    let workplace = city.define_column(ColumnDef::reference(Kind::Household, Kind::Building))?;
    city.set_name(mood, "mood")?;
    city.add_number(Id::CITY, treasury, -2.0)?;
    city.set_number(home, mood, 0.5)?;
    city.set_reference(home, workplace, Some(hall.into()))?;
    city.set_content_record("{}")?;
    let thing = city.ids(Kind::Upgrade).next().unwrap();
    let removed = city.apply_undoable(&[Command::Remove { thing }])?;
    city.apply_all(&removed.inverse)?;
    Ok(())
}
