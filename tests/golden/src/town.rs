//! A town of 1,000 citizens with every system on, and a host that keeps changing it.
//!
//! The host keeps no state of its own, so the second half can be played from a save.

use alloc::vec::Vec;

use burgh::*;

use crate::luck::Luck;
use crate::{content, frame, game, village};

const SIDE: usize = 7;
const CITIZENS: u32 = 1000;
/// Odd, so that the host acts, and the save falls, at ever other points of the schedules.
const TICKS_PER_TURN: u64 = 16_411;
const TURNS_PER_HALF: u32 = 40;

/// Builds the town and plays the first half.
pub fn first_half() -> Result<City, Error> {
    let mut city = built()?;
    play_half(&mut city).map(|()| city)
}

/// The town at tick 0. Never inlined, so that its copies of the city leave the firmware's stack.
#[inline(never)]
pub fn built() -> Result<City, Error> {
    // As the seed, the village's hash is part of the town's.
    let mut city = City::new(village::play()?);
    let mut settings = city.settings();
    settings.wealth_support.enabled = true;
    settings.wealth_support.minimum = 1000;
    settings.matching.enabled = true;
    // Small, so that searches span many ticks and the save.
    (settings.crews.search_budget, settings.coverage.search_budget) = (2, 1);
    settings.coverage.rounds_per_day = 32;
    // Less than is wanted, so that both run out.
    (settings.budget.support, settings.budget.upkeep) = (Some(60_000.0), Some(1200.5));
    city.set_settings(settings)?;
    city.subscribe(&[EventKind::RequestOpened, EventKind::RequestUnreachable]);
    city.subscribe_also(&[EventKind::PolicyExpired, EventKind::StreetChanged]);
    define(&mut city)?;
    content::define(&mut city)?;
    game::define(&mut city)?;
    build(&mut city)?;
    Ok(city)
}

fn define(city: &mut City) -> Result<(), Error> {
    let (noise, late) = (city.define_stat("noise")?, city.define_option("late opening")?);
    let fun = Effect::new(StatId::PARK_ENTERTAINMENT, Mode::Relative, 0.0, 0.2);
    let decay = Effect::new(StatId::PARK_DECAY, Mode::Relative, 0.0, 0.7);
    city.define_policy(
        PolicyDef::new([fun, decay])
            .with_options(&[late])
            .with_slider(Slider::new(0.0, 40.0, 10.0)),
    )?;
    let gentle = PolicyDef::new([Effect::new(StatId::WEAR_RATE, Mode::InverseRelative, 0.3, 0.3)]);
    let (gentle, district) = (city.define_policy(gentle.with_active(false))?, city.add_district()?);
    city.set_policy(gentle, PolicySwitch::on().with_district(district))?;
    city.define_building_type(BuildingTypeDef::new([
        fun,
        Effect::new(StatId::REPAIR_RATE, Mode::Absolute, 0.0, 9.5),
    ]))?;
    city.define_upgrade_type(UpgradeTypeDef::new([
        fun,
        Effect::new(noise, Mode::InverseRelative, 0.1, 0.33),
    ]))?;
    city.define_park_type(ParkTypeDef::new(1500).with_coverage(Coverage::new(420.0, 300.0, 1.3)))?;
    city.define_lane_type(LaneTypeDef::default())?;
    city.define_lane_type(
        LaneTypeDef::default().with_time_factor(0.83).with_traffic_factor(0.013),
    )?;
    Ok(())
}

fn build(city: &mut City) -> Result<(), Error> {
    let luck = &mut Luck::new(city);
    let mut nodes = Vec::new();
    for place in 0..SIDE * SIDE {
        let [x, y] = [place % SIDE, place / SIDE]
            .map(|block| block as f64 * 100.0 + f64::from(luck.below(300)) / 10.0);
        nodes.push(city.add_node(x, y)?);
        let neighbours = [(place % SIDE > 0).then(|| place - 1), place.checked_sub(SIDE)];
        for neighbour in neighbours.into_iter().flatten() {
            add_road(city, luck, Street::new(nodes[neighbour], nodes[place]))?;
        }
    }
    let island = Street::new(city.add_node(-500.0, 0.0)?, city.add_node(-600.0, 0.0)?);
    add_road(city, luck, island)?;
    for _ in 0..4 {
        add_park(city, luck)?;
        add_building(city, luck)?;
    }
    city.add_depot(DepotDef::new(nodes[8], 2))?;
    city.add_depot(DepotDef::new(nodes[40], 1).with_trades(&[TradeId::ROADS]))?;
    content::build(city, &nodes)?;
    fill_up(city, luck)
}

fn add_road(city: &mut City, luck: &mut Luck, street: Street) -> Result<RoadId, Error> {
    let lane = LaneDef::new(luck.pick(city, Kind::LaneType, city.all::<LaneTypeId>())?);
    let lanes = (0..2 + luck.below(3)).map(|_| lane.with_wear(f64::from(luck.below(150)) / 100.0));
    let road = RoadDef::new(lanes.collect::<Vec<_>>())
        .with_street(street)
        .with_native(luck.below(20) == 0);
    city.add_road(road.with_district(luck.pick(city, Kind::District, city.all::<DistrictId>())?))
}

fn add_park(city: &mut City, luck: &mut Luck) -> Result<ParkId, Error> {
    let park = ParkDef::new(luck.pick(city, Kind::ParkType, city.all::<ParkTypeId>())?);
    city.add_park(park.with_renters(luck.below(9)).with_node(luck.node(city)?))
}

fn add_building(city: &mut City, luck: &mut Luck) -> Result<UpgradeId, Error> {
    let building =
        BuildingDef::new(luck.pick(city, Kind::BuildingType, city.all::<BuildingTypeId>())?);
    let building =
        city.add_building(building.with_efficiency(&[0.9944, 1.1634]).with_node(luck.node(city)?))?;
    city.add_upgrade(
        building,
        UpgradeDef::new(luck.pick(city, Kind::UpgradeType, city.all::<UpgradeTypeId>())?),
    )
}

/// Adds households until the town has all its citizens.
fn fill_up(city: &mut City, luck: &mut Luck) -> Result<(), Error> {
    while let missing @ 1.. = CITIZENS - city.count(Kind::Citizen) {
        let kind =
            if luck.below(20) == 0 { HouseholdKind::Tourist } else { HouseholdKind::Resident };
        let household =
            HouseholdDef::default().with_kind(kind).with_money(luck.below(3000).cast_signed());
        let household = city.add_household(household.with_node(luck.node(city)?))?;
        for member in 0..missing.min(1 + luck.below(4)) {
            let sex = if luck.below(2) == 0 { Sex::Female } else { Sex::Male };
            city.add_citizen(
                household,
                CitizenDef::new(if member < 2 { Age::Adult } else { Age::Child }, sex),
            )?;
        }
    }
    Ok(())
}

/// Plays one half of the scene: two and a half days.
pub fn play_half(city: &mut City) -> Result<(), Error> {
    for _ in 0..TURNS_PER_HALF {
        let luck = &mut Luck::new(city);
        answer_events(city, luck)?;
        write_in_bulk(city, luck)?;
        change_things(city, luck)?;
        let turn = city.tick() / TICKS_PER_TURN;
        content::change(city, luck, turn)?;
        game::play(city, luck, turn)?;
        frame::play(city, luck, turn)?;
        city.advance(TICKS_PER_TURN);
    }
    Ok(())
}

/// What it does depends on the events and their order, so the hash covers those too.
fn answer_events(city: &mut City, luck: &mut Luck) -> Result<(), Error> {
    for event in city.take_events() {
        match event {
            Event::RequestOpened { request, target, .. }
                if luck.below(8) == 0 && city.contains(request) =>
            {
                city.dispatch(request)?;
                city.repair(target, Some(0.7))?;
                city.close_request(request)?;
            }
            Event::RequestUnreachable { target, .. } if city.contains(target) => {
                city.repair(target, Some(0.1))?
            }
            Event::StreetChanged { road, .. } if city.contains(road) => {
                city.add_traffic(&[Traffic::new(road, 7)])?
            }
            Event::PolicyExpired { tick, .. } => frame::take_in(city, tick)?,
            _ => {}
        }
    }
    Ok(())
}

fn write_in_bulk(city: &mut City, luck: &mut Luck) -> Result<(), Error> {
    let traffic: Vec<_> = city.roads().map(|road| Traffic::new(road, luck.below(3))).collect();
    city.add_traffic(&traffic)?;
    let money: Vec<_> = city
        .all::<HouseholdId>()
        .map(|id| Money::new(id, luck.below(150).cast_signed() - 90))
        .collect();
    city.add_money(&money)
}

fn change_things(city: &mut City, luck: &mut Luck) -> Result<(), Error> {
    let road = luck.pick(city, Kind::Road, city.roads())?;
    let building = luck.pick(city, Kind::Building, city.all::<BuildingId>())?;
    let citizen = luck.pick(city, Kind::Citizen, city.all::<CitizenId>())?;
    let depot = luck.pick(city, Kind::Depot, city.all::<DepotId>())?;
    let efficiency = [0.5 + f64::from(luck.below(1000)) / 999.0];
    match city.tick() / TICKS_PER_TURN % 8 {
        0 => {
            let street = city.road(road)?.street.unwrap_or_default();
            city.remove(road)?;
            add_road(city, luck, street)?;
        }
        1 => {
            city.remove(luck.pick(city, Kind::Park, city.all::<ParkId>())?)?;
            add_park(city, luck)?;
        }
        2 => {
            city.remove(building)?;
            add_building(city, luck)?;
        }
        3 => {
            city.remove(depot)?;
            let trades: Vec<_> = city.all::<TradeId>().collect();
            let depot = DepotDef::new(luck.node(city)?, 2).with_efficiency(&efficiency);
            let depot = city.add_depot(depot)?;
            city.set_depot_trades(depot, &trades)?;
        }
        4 => city.destroy(road)?,
        5 => city.set_dead(citizen, true)?,
        6 => city
            .move_citizen(citizen, luck.pick(city, Kind::Household, city.all::<HouseholdId>())?)?,
        _ => {
            city.set_efficiency(building, &efficiency)?;
            let policy = city.all::<PolicyId>().next().unwrap_or_default();
            city.set_policy(policy, PolicySwitch::default().with_slider(luck.below(40).into()))?;
        }
    }
    city.remove(luck.pick(city, Kind::Household, city.all::<HouseholdId>())?)?;
    fill_up(city, luck)
}

/// Plays the second half from a save, and returns the hash at the end.
pub fn resume(save: Vec<u8>) -> Option<u64> {
    // The firmware needs the room: on its heap, and on its stack, where each move of a city is another copy.
    let mut loaded = City::load(&save);
    drop(save);
    let city = loaded.as_mut().ok()?;
    play_half(city).ok().map(|()| city.hash())
}
