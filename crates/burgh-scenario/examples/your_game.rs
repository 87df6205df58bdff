//! The program of the guide "Make it your game": the town of `docs/scenarios/services.toml`, built
//! in Rust, run for a year, changed from that file, and given state, a system and fire engines of its own.

use burgh::*;
use burgh_scenario::Scenario;

const CONTENT_FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenarios/services.toml");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut city = City::new(0);
    let mut settings = city.settings();
    settings.partner_search.enabled = false;
    settings.wealth_support.enabled = true;
    settings.wealth_support.minimum = 1000;
    settings.budget.upkeep = Some(475.0);
    settings.budget.support = Some(1500.0);
    city.set_settings(settings)?;

    let land_value = city.define_stat("land_value")?;
    let fire_risk = city.define_stat("fire_risk")?;
    let local = |stat, lo, hi| ServiceDef::new([Effect::new(stat, Mode::Relative, lo, hi)]);
    let mut service = |name, def| {
        let id = city.define_service(def)?;
        city.set_name(id, name).map(|()| id)
    };
    let health = service("health", local(land_value, 0.0, 0.15))?;
    let pupils = Demand::default().with_child(1.0).with_teen(1.0);
    let education = service("education", local(land_value, 0.0, 0.1).with_demand(pupils))?;
    let noise = service("noise", local(land_value, 0.0, -0.3))?;
    let fire_cover = service("fire_cover", local(fire_risk, 0.5, -0.6))?;
    city.redefine(&[Redefinition::Service(ServiceId::PARKS, local(land_value, 0.0, 0.05))])?;

    let corrosion = city.define_stat("corrosion")?;
    let bridge_wear = city.define_stat("bridge_wear")?;
    let mut trade = |name, def| {
        let id = city.define_trade(def)?;
        city.set_name(id, name).map(|()| id)
    };
    let builders = trade("builders", TradeDef::default())?;
    let plumbers = trade("plumbers", TradeDef::default().with_stat(corrosion))?;
    let bridge_works = trade("bridge_works", TradeDef::default().with_stat(bridge_wear))?;
    let salt = PolicyDef::new([
        Effect::new(StatId::WEAR_RATE, Mode::Relative, 0.5, 0.5),
        Effect::new(bridge_wear, Mode::Relative, 1.0, 1.0),
    ]);
    let road_salt = city.define_policy(salt.with_active(false))?;
    city.set_name(road_salt, "road_salt")?;

    let by_pipe = ServiceDef::default().with_carried_by(plumbers).with_falloff(Falloff::None);
    let water = city.define_service(by_pipe)?;
    city.set_name(water, "water")?;
    let output = city.define_stat("mill_output")?;
    let thirst = RuleDef::new(water, &[[0.0, -1.0], [1.0, 0.0]], output, Mode::Relative);
    let by_wear = [[0.0, 0.0], [10.0, -0.3]];
    let potholes = RuleDef::new(ColumnId::WEAR, &by_wear, land_value, Mode::Relative);
    for (name, def) in [("thirst", thirst), ("potholes", potholes)] {
        city.define_rule(def).and_then(|id| city.set_name(id, name))?;
    }

    let gives = ServiceCoverage::new;
    let kept_up = |pool, decay| {
        BuildingTypeDef::default().with_upkeep(BuildingUpkeep::new(builders, pool, decay))
    };
    let care = gives(health, 1500.0, 1.2).with_capacity(1200.0);
    let lessons = gives(education, 1600.0, 1.5).with_capacity(250.0);
    let jobs = Effect::new(city.define_stat("jobs")?, Mode::Absolute, 0.0, 400.0);
    let mut define = |name, def: BuildingTypeDef, coverage: &[ServiceCoverage]| {
        let id = city.define_building_type(def.with_coverage(coverage))?;
        city.set_name(id, name).map(|()| id)
    };
    let clinic = define("clinic", kept_up(8000, 300), &[care])?;
    let school = define("school", kept_up(10_000, 400), &[lessons, gives(noise, 200.0, 0.3)])?;
    let fire_station =
        define("fire_station", kept_up(6000, 200), &[gives(fire_cover, 2500.0, 1.2)])?;
    let works = define("works", BuildingTypeDef::new([jobs]), &[gives(noise, 800.0, 1.0)])?;
    let supply = gives(water, 5000.0, 1.0).with_capacity(2500.0);
    let tower = define("water_tower", BuildingTypeDef::default(), &[supply])?;
    let mill_jobs = Effect::new(jobs.stat, Mode::Absolute, 0.0, 150.0);
    let thirsty =
        define("mill", BuildingTypeDef::new([mill_jobs]).with_efficiency_stat(output), &[])?;

    let mut junction = |x, y, people| -> Result<NodeId, Error> {
        let node = city.add_node(x, y)?;
        for number in 0..people {
            let home =
                city.add_household(HouseholdDef::default().with_node(node).with_money(1000))?;
            let age = if number % 4 == 3 { Age::Child } else { Age::Adult };
            city.add_citizen(home, CitizenDef::new(age, Sex::Female))?;
        }
        Ok(node)
    };
    let (hill, market) = (junction(-700.0, 0.0, 300)?, junction(-200.0, 0.0, 450)?);
    let (station, mill) = (junction(200.0, 0.0, 400)?, junction(700.0, 0.0, 150)?);
    let (west_quay, east_quay) = (junction(-200.0, 400.0, 250)?, junction(200.0, 400.0, 250)?);

    let mut lane = |name, def| -> Result<LaneDef, Error> {
        let id = city.define_lane_type(def)?;
        city.set_name(id, name).map(|()| LaneDef::new(id))
    };
    let usual = LaneTypeDef::default();
    let asphalt = lane("asphalt", usual)?;
    let deck = lane("deck", usual.with_time_factor(0.3))?;
    let iron = lane("cast_iron", usual.with_time_factor(0.2).with_traffic_factor(0.0))?;

    let bridge = |lanes| RoadDef::new(vec![deck; lanes]).with_trade(bridge_works);
    let pipe = RoadDef::new([iron]).with_trade(plumbers).with_passable(false);
    for (def, street) in [
        (RoadDef::new([asphalt; 2]), Street::new(hill, market)),
        (RoadDef::new([asphalt]), Street::new(west_quay, hill).with_one_way(true)),
        (RoadDef::new([asphalt; 2]), Street::new(market, west_quay)),
        (RoadDef::new([asphalt; 2]), Street::new(station, east_quay)),
        (RoadDef::new([asphalt; 2]), Street::new(station, mill)),
        (bridge(4), Street::new(market, station)),
        (bridge(2), Street::new(west_quay, east_quay)),
        (pipe.clone(), Street::new(hill, east_quay)),
        (pipe.clone(), Street::new(hill, market)),
        (pipe.clone(), Street::new(east_quay, west_quay)),
        (pipe.clone(), Street::new(east_quay, station)),
    ] {
        city.add_road(def.with_street(street))?;
    }
    let east_main = city.add_road(pipe.with_street(Street::new(east_quay, mill)))?;

    for (kind, node) in [(clinic, market), (clinic, east_quay), (school, west_quay), (works, mill)]
    {
        city.add_building(BuildingDef::new(kind).with_node(node))?;
    }
    let fire_hall = city.add_building(BuildingDef::new(fire_station).with_node(station))?;
    city.add_building(BuildingDef::new(tower).with_node(hill))?;
    let paper_mill = city.add_building(BuildingDef::new(thirsty).with_node(mill))?;
    let highways = [TradeId::ROADS, TradeId::PARKS, bridge_works];
    city.add_depot(DepotDef::new(market, 2).with_trades(&highways))?;
    city.add_depot(DepotDef::new(station, 1).with_trades(&[builders, plumbers]))?;

    city.catch_up()?;
    let is_near = |found: f64, expected: f64| (found - expected).abs() < 0.001;
    // The fire station is 500 m away, and reaches 2,500 m.
    assert!(is_near(city.coverage_at(mill, fire_cover)?, 1.2 * (1.0 - 500.0 / 2500.0)));
    let price_at = |node| city.local_modifier(node, land_value).map(|it| it.apply(100_000.0));
    assert!(price_at(mill)? < 100_000.0 && price_at(hill)? > 100_000.0);

    let burst = city.what_if(&[Command::Destroy { thing: east_main.into() }])?;
    assert_eq!(city.building(paper_mill)?.efficiency, 1.0);
    assert_eq!(burst.coverage_at(mill, water)?, 0.0);
    assert_eq!(burst.building(paper_mill)?.efficiency, 0.0);

    let traffic: Vec<_> = city.roads().map(|road| Traffic::new(road, 15)).collect();
    for day in 0..365 {
        if day == 270 {
            city.set_policy(road_salt, PolicySwitch::on().with_ticks(60 * TICKS_PER_DAY))?;
        }
        city.add_traffic(&traffic)?;
        city.advance(TICKS_PER_DAY);
        assert!(city.ledger().yesterday.upkeep_spent <= 475.0);
    }
    assert!(city.building(fire_hall)?.efficiency > 0.9);

    let text = std::fs::read_to_string(CONTENT_FILE)?;
    let report = Scenario::parse(&text)?.apply_content(&mut city)?;
    assert!(report.changed().is_empty());

    let edited = text.replace("range = 2500", "range = 1000");
    let report = Scenario::parse(&edited)?.apply_content(&mut city)?;
    assert_eq!(report.changed(), ["building_type.fire_station"]);
    city.catch_up()?;
    let efficiency = city.building(fire_hall)?.efficiency;
    assert!(is_near(city.coverage_at(mill, fire_cover)?, 1.2 * efficiency * 0.5));

    let fast = Scenario::parse("crews.speed = 200")?.named("fast crews");
    let speed = city.settings().crews.speed;
    fast.apply_content(&mut city)?;
    burgh_scenario::remove_layer(&mut city, "fast crews")?;
    assert_eq!(city.settings().crews.speed, speed);

    city.retire(&[Retirement::new(school, clinic)])?;
    assert_eq!(city.find_named(Kind::BuildingType, "school"), None);

    println!("{report}\nThe year's upkeep cost {:.0}.", city.explain_upkeep().total);
    own_state(&mut city, fire_hall, mill, asphalt)?;
    fire_engines(&mut city, [station, mill], paper_mill)
}

fn own_state(
    city: &mut City,
    fire_hall: BuildingId,
    mill: NodeId,
    asphalt: LaneDef,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut column = |name, def| {
        let id = city.define_column(def)?;
        city.set_name(id, name).map(|()| id)
    };
    let treasury = column("treasury", ColumnDef::int(None).with_default(10_000.0))?;
    let mood = ColumnDef::int(Kind::Household).with_default(50.0).with_merge(Merge::Mean);
    let happiness = column("happiness", mood)?;
    let workplace = column("workplace", ColumnDef::reference(Kind::Household, Kind::Building))?;

    let staff: Vec<HouseholdId> = city.all().take(40).collect();
    for &home in &staff {
        city.set_reference(home, workplace, Some(fire_hall.into()))?;
    }

    city.start_recording(TICKS_PER_DAY);
    city.advance_with(10 * TICKS_PER_DAY, &[DAILY], live)?;
    assert_eq!(city.number(Id::CITY, treasury)?, 10_000.0 + 10.0 * 40.0 * 5.0);
    assert!(city.number(staff[0], happiness)? > 50.0);

    let mut order = Order::new();
    let end = order.push(Command::AddNode { x: 1200.0, y: 0.0 }).id();
    let road = RoadDef::new([asphalt; 2]).with_street(Street::new(mill, end));
    order.push(Command::AddRoad { road });
    order.push(Command::AddNumber { thing: Id::CITY, column: treasury, amount: -900.0 });
    let built = city.apply_undoable(&order)?;
    let road: RoadId = built.outcomes[1].id().ok_or("no road")?;

    city.advance_with(TICKS_PER_DAY, &[DAILY], live)?;
    city.apply_all(&built.inverse)?;
    assert!(!city.contains(road));
    assert_eq!(city.number(Id::CITY, treasury)?, 10_000.0 + 11.0 * 40.0 * 5.0);

    let (snapshot, mut loaded) = (city.snapshot(), City::load(&city.save())?);
    city.remove(fire_hall)?;
    assert_eq!(city.reference(staff[0], workplace)?, None);
    city.advance_with(10 * TICKS_PER_DAY, &[DAILY], live)?;
    assert!(city.number(staff[0], happiness)? < 50.0);

    city.restore(&snapshot);
    city.advance_with(TICKS_PER_DAY, &[DAILY], live)?;
    loaded.advance_with(TICKS_PER_DAY, &[DAILY], live)?;
    let replayed = city.stop_recording().ok_or("no recording")?.verify()?;
    assert_eq!([loaded.hash(), replayed.hash()], [city.hash(); 2]);

    println!("The treasury holds {}.", city.number(Id::CITY, treasury)?);
    Ok(())
}

fn fire_engines(
    city: &mut City,
    [station, mill]: [NodeId; 2],
    paper_mill: BuildingId,
) -> Result<(), Box<dyn std::error::Error>> {
    let engines = TradeDef::default().with_urgent(true).with_speed(1200.0).with_budget(250.0);
    let fire_service = city.define_trade(engines)?;
    let fire =
        city.define_call_type(CallTypeDef::new(fire_service, 5.0).with_deadline_minutes(4.0))?;
    let depot = city.add_depot(DepotDef::new(station, 2).with_trades(&[fire_service]))?;

    city.subscribe(&[EventKind::CrewArrived, EventKind::CallMissed, EventKind::CallDone]);
    let call = city.open_call(paper_mill, fire)?;
    let arrival = city.explain_request(call)?.arrival;
    city.advance(TICKS_PER_DAY / 24);
    for event in city.take_events() {
        match event {
            Event::CrewArrived { tick, .. } => assert!(Some(tick) >= arrival),
            Event::CallMissed { request, target, .. } if city.contains(request) => {
                city.destroy(target)?;
                city.cancel_call(request)?;
            }
            _ => println!("{event:?}"),
        }
    }
    let totals = city.call_totals(fire)?;
    assert!(totals.done == 1 && totals.p90_minutes < 1.0);

    let route = city.route(fire_service, station, mill)?;
    let mut reach = vec![0.0; city.fill_nearest_depots(fire_service, &mut [])? as usize];
    city.fill_nearest_depots(fire_service, &mut reach)?;
    let place = 2 * mill.index() as usize;
    assert_eq!(reach[place..place + 2], [depot.index() as f32, route.minutes as f32]);
    Ok(())
}

/// Sixteen firings a day, so each household is visited once.
const DAILY: Schedule = Schedule::new(16_384, 1).unwrap();
const WHIMS: u32 = 0;

fn live(city: &mut City, schedule: Schedule) -> Result<(), Error> {
    let [treasury, happiness, workplace] =
        ["treasury", "happiness", "workplace"].map(|name| city.find(name).unwrap_or_default());
    let (health, mut taxes) = (city.find("health").unwrap_or_default(), 0);
    city.run_system(schedule, |chunk: &Chunk<HouseholdId>| {
        let jobs = chunk.read::<Option<BuildingId>>(workplace)?;
        let mut moods = chunk.write::<i64>(happiness)?;
        for (place, (home, roll)) in chunk.ids().zip(chunk.rolls(WHIMS)).enumerate() {
            let Some(home) = home else { continue };
            let care = chunk.city().coverage_at(home, health)?.min(1.0);
            let has_job = i32::from(jobs[place].is_some());
            let goal = i64::from((40.0 * care) as i32 + 60 * has_job);
            moods[place] += (goal - moods[place]) / 4 + i64::from(roll % 3) - 1;
            taxes += 5 * has_job;
        }
        Ok(())
    })?;
    city.add_number(Id::CITY, treasury, taxes.into())
}

#[test]
fn the_guide_shows_this_program_and_it_runs() {
    main().unwrap();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let program = words(include_str!("your_game.rs"));
    let guide = std::fs::read_to_string(
        CONTENT_FILE.replace("scenarios/services.toml", "guides/your-game.md"),
    )
    .unwrap();
    let blocks: Vec<_> =
        guide.split("```rust").skip(1).flat_map(|it| it.split("```").next()).collect();
    assert!(blocks.len() > 5);
    blocks
        .iter()
        .for_each(|block| assert!(program.contains(&words(block)), "not in the program:{block}"));
}
