//! A town of 1,000 on the five core systems, whose host serves the requests: what a small build runs.

use burgh::*;

use crate::luck::Luck;

const SIDE: usize = 4;
const HOUSEHOLDS: u32 = 320;
const CITIZENS: u32 = 1000;
/// The host acts so often in a day, for so many days in each half.
const TURNS: u64 = 8;
const DAYS: u64 = 2;

/// Builds the town in an empty city. That is lent, since a microcontroller's stack has no room for copies.
pub fn build(city: &mut City) -> Result<(), Error> {
    let mut settings = city.settings();
    (settings.wealth_support.enabled, settings.wealth_support.minimum) = (true, 500);
    (settings.budget.support, settings.coverage.enabled) = (Some(9000.0), false);
    city.set_settings(settings)?;
    city.subscribe(&[EventKind::RequestOpened]);
    lay_streets(city)?;
    add_parks_and_policies(city)?;

    let mut luck = Luck::new(city);
    for number in 0..HOUSEHOLDS {
        let home = HouseholdDef::default().with_node(luck.node(city)?);
        let home = city.add_household(home.with_money(luck.below(2000) as i32))?;
        for member in 0..CITIZENS * (number + 1) / HOUSEHOLDS - CITIZENS * number / HOUSEHOLDS {
            let age = if member <= luck.below(3).min(1) { Age::Adult } else { Age::Child };
            let sex = if luck.below(2) == 0 { Sex::Female } else { Sex::Male };
            city.add_citizen(home, CitizenDef::new(age, sex))?;
        }
    }
    Ok(())
}

fn lay_streets(city: &mut City) -> Result<(), Error> {
    let lane = LaneDef::new(city.define_lane_type(LaneTypeDef::default())?);
    let mut nodes = [NodeId::default(); SIDE * SIDE];
    for place in 0..nodes.len() {
        let [x, y] = [place % SIDE, place / SIDE];
        nodes[place] = city.add_node(100.0 * x as f64, 100.0 * y as f64)?;
        let (west, south) = ((x > 0).then(|| place - 1), place.checked_sub(SIDE));
        for neighbour in west.into_iter().chain(south) {
            let street = Street::new(nodes[neighbour], nodes[place]);
            city.add_road(RoadDef::new([lane; 2]).with_street(street))?;
        }
    }
    Ok(())
}

fn add_parks_and_policies(city: &mut City) -> Result<(), Error> {
    let mut luck = Luck::new(city);
    let garden = ParkTypeDef::new(4000).with_coverage(Coverage::new(300.0, 200.0, 1.0));
    let garden = city.define_park_type(garden)?;
    let fun = [Effect::new(StatId::PARK_ENTERTAINMENT, Mode::Relative, 0.0, 0.2)];
    let stage = city.define_building_type(BuildingTypeDef::new(fun))?;
    for renters in 0..4 {
        city.add_park(ParkDef::new(garden).with_renters(renters).with_node(luck.node(city)?))?;
    }
    city.add_building(BuildingDef::new(stage).with_efficiency(&[0.8]))?;

    let salt = PolicyDef::new([Effect::new(StatId::WEAR_RATE, Mode::Relative, 0.5, 0.5)]);
    let salt = city.define_policy(salt)?;
    city.set_policy(salt, PolicySwitch::on().with_ticks(3 * TICKS_PER_DAY))
}

/// Plays half of the scene.
pub fn play_half(city: &mut City) -> Result<(), Error> {
    for _ in 0..DAYS * TURNS {
        let mut luck = Luck::new(city);
        for event in city.take_events() {
            if let Event::RequestOpened { request, target, .. } = event {
                city.repair(target, None)?;
                city.close_request(request)?;
            }
        }
        for pair in city.take_seekers(SeekerQuery::first(4))?.chunks_exact(2) {
            city.merge_households(pair[0].household, pair[1].household)?;
        }
        for _ in 0..8 {
            let road = luck.pick(city, Kind::Road, city.roads())?;
            city.add_traffic(&[Traffic::new(road, luck.below(40))])?;
            let household = luck.pick(city, Kind::Household, city.all())?;
            city.add_money(&[Money::new(household, -(luck.below(900) as i32))])?;
        }
        city.advance(TICKS_PER_DAY / TURNS);
    }
    Ok(())
}
