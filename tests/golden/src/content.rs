//! The game's own content: services, trades, calls, and the changes that its designers and players make.

use burgh::*;

use crate::luck::Luck;

fn named<K: TryFrom<Id, Error = Error>>(city: &City, kind: Kind, name: &str) -> Result<K, Error> {
    city.find_named(kind, name).unwrap_or_default().try_into()
}

pub(crate) fn define(city: &mut City) -> Result<(), Error> {
    let (value, rust) = (city.define_stat("land value")?, city.define_stat("rust")?);
    let service = |mode, hi| ServiceDef::new([Effect::new(value, mode, 0.0, hi)]);
    let health = city.define_service(service(Mode::Relative, 0.3))?;
    let smoke = city.define_service(service(Mode::Absolute, -2.5))?;
    let water = city.define_trade(TradeDef::default().with_stat(rust))?;
    city.set_name(water, "water")?;
    define_chain(city, water)?;
    let engines = TradeDef::default().with_urgent(true).with_speed(700.0).with_load(9.0);
    let engines = city.define_trade(engines.with_budget(150.0).with_cost_per_km(2.5))?;
    let fire = city.define_call_type(CallTypeDef::new(engines, 3.7).with_deadline_minutes(1.3))?;
    city.set_name(fire, "fire")?;

    let coverage = [
        ServiceCoverage::new(health, 450.0, 1.1).with_capacity(250.0),
        ServiceCoverage::new(smoke, 170.0, 0.7),
    ];
    let clinic = BuildingTypeDef::default().with_coverage(&coverage);
    let clinic =
        city.define_building_type(clinic.with_upkeep(BuildingUpkeep::new(water, 900, 333)))?;
    city.set_name(clinic, "clinic")?;
    let lawn = ParkTypeDef::new(700).with_coverage(Coverage::new(260.0, 90.0, 0.8));
    let lawn = city.define_park_type(lawn.with_decay(201))?;
    city.set_name(lawn, "lawn")?;
    let flood = PolicyDef::new([Effect::new(rust, Mode::Relative, 1.5, 1.5)]);
    let flood = city.define_policy(flood.with_active(false))?;
    city.set_name(flood, "flood")
}

/// Wells that worn streets slow and that need their own water, and a school for children that needs it too.
fn define_chain(city: &mut City, pipes: TradeId) -> Result<(), Error> {
    let (output, by_pipe) =
        (city.define_stat("output")?, ServiceDef::default().with_carried_by(pipes));
    let water = city.define_service(by_pipe.with_falloff(Falloff::None))?;
    let pupils = Demand::default().with_child(1.0).with_teen(0.7);
    let lessons = city.define_service(ServiceDef::default().with_demand(pupils))?;
    city.define_rule(RuleDef::new(water, &[[0.0, -0.6], [0.9, 0.1]], output, Mode::Relative))?;
    city.define_rule(RuleDef::new(
        ColumnId::WEAR,
        &[[0.3, 0.0], [7.0, 0.9]],
        output,
        Mode::InverseRelative,
    ))?;
    for (name, service) in [("well", water), ("school", lessons)] {
        let gives = ServiceCoverage::new(service, 700.0, 1.3).with_capacity(17.0);
        let def = BuildingTypeDef::default().with_coverage(&[gives]).with_efficiency_stat(output);
        city.define_building_type(def).and_then(|id| city.set_name(id, name))?;
    }
    Ok(())
}

/// Adds to a grid of streets: a waterworks, pipes, a one-way street, a loop, a well, a school, a footbridge and a fire station.
pub(crate) fn build(city: &mut City, nodes: &[NodeId]) -> Result<(), Error> {
    let water = named(city, Kind::Trade, "water")?;
    let lane = LaneDef::new(city.all::<LaneTypeId>().next().unwrap_or_default()).with_wear(0.9);
    let between = |from: usize, to: usize| Street::new(nodes[from], nodes[to]);
    let road = |street| RoadDef::new([lane]).with_street(street);
    let quarter = city.add_district()?;
    for place in 0..5 {
        let pipe = road(between(place * 3, place * 3 + 16)).with_trade(water).with_passable(false);
        city.add_road(pipe.with_district(quarter))?;
        city.set_district(nodes[place * 3], Some(quarter))?;
    }
    city.add_road(road(between(8, 24).with_one_way(true)))?;
    city.add_road(road(between(24, 24).with_length(333.0)))?;
    for node in [10, 38] {
        city.add_building(
            BuildingDef::new(named(city, Kind::BuildingType, "clinic")?).with_node(nodes[node]),
        )?;
    }
    for (name, node) in [("well", 0), ("school", 16)] {
        let building = city.add_building(
            BuildingDef::new(named(city, Kind::BuildingType, name)?).with_node(nodes[node]),
        )?;
        city.set_entrances(building, &[nodes[node + 3]])?;
    }
    city.add_road(road(between(16, 40)).with_passable(false).with_walkable(true))?;
    let works = DepotDef::new(nodes[20], 1).with_trades(&[TradeId::PARKS, water]);
    city.add_depot(works.with_districts(&[quarter]))?;
    let engines = city.call_type(named(city, Kind::CallType, "fire")?)?.trade;
    city.add_depot(DepotDef::new(nodes[5], 1).with_trades(&[TradeId::ROADS, engines])).map(drop)
}

pub(crate) fn change(city: &mut City, luck: &mut Luck, turn: u64) -> Result<(), Error> {
    let flood = named(city, Kind::Policy, "flood")?;
    let clinic = named(city, Kind::BuildingType, "clinic")?;
    let road = luck.pick(city, Kind::Road, city.roads())?;
    let fire = city.open_call(luck.node(city)?, named(city, Kind::CallType, "fire")?)?;
    city.set_call_priority(fire, luck.below(101))?;
    match turn % 7 {
        0 => city.split_road(road, 0.2 + f64::from(luck.below(60)) / 100.0).map(drop),
        1 => city
            .set_policy(flood, PolicySwitch::on().with_ticks(20_000 + u64::from(luck.below(9000)))),
        2 => {
            let mut definition = city.building_type(clinic)?;
            definition.coverage[0].range = 300.0 + f64::from(luck.below(300));
            city.redefine(&[Redefinition::BuildingType(clinic, definition)])
        }
        3 => {
            let old = named(city, Kind::ParkType, "lawn")?;
            let new =
                city.define_park_type(city.park_type(old)?.with_decay(100 + luck.below(400)))?;
            city.retire(&[Retirement::new(old, new)])?;
            city.set_name(new, "lawn")
        }
        4 => {
            let district = luck.pick(city, Kind::District, city.all::<DistrictId>())?;
            city.set_district(luck.node(city)?, Some(district))?;
            city.set_policy(flood, PolicySwitch::on().with_district(district).with_ticks(30_000))
        }
        5 => city.set_trade(road, named(city, Kind::Trade, "water")?),
        _ => {
            let most_urgent = city.list_requests(RequestQuery::default()).unwrap();
            city.complete_requests(&most_urgent[..most_urgent.len().min(2)])
        }
    }
}
