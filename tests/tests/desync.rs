//! The tools that find a desync: hashes, diffs and replays.

use std::collections::BTreeSet;

use burgh::*;
use burgh_tests::damage::{body, nudged, sealed, specimen};
use burgh_tests::town::{Town, engines};

/// The fields of the format, by part. A path counts as changed when any field below it is.
const FIELDS: &[(Part, &str)] = &[
    (Part::City, "seed tick settings totals.requests_opened totals.requests_closed"),
    (Part::City, "totals.ticks_waited totals.support_paid totals.seekers_added"),
    (Part::City, "totals.seekers_added_last totals.couples totals.work_done totals.upkeep_cost"),
    (Part::City, "support_days days owed effort"),
    (Part::Modifiers, "in_force options"),
    (Part::Policies, "active until options slider.min slider.max slider.value effects"),
    (
        Part::Types,
        "names effects upkeep decay pool coverage time_factor traffic_factor efficiency_stat",
    ),
    (Part::Districts, "policies.policy policies.slider policies.until"),
    (Part::Districts, "modifiers.stat modifiers.modifier options"),
    (Part::Nodes, "point district generation"),
    (Part::Upgrades, "upgrade_type status active"),
    (Part::Buildings, "building_type status signature base_efficiency node"),
    (Part::Buildings, "pool.maintenance modifier unread entrances"),
    (Part::Parks, "park_type status pool.maintenance renters district node coverage"),
    (Part::Roads, "status native maintained passable trade district"),
    (Part::Roads, "links.ends links.length links.one_way walkable"),
    (Part::Roads, "lanes.lane_type lanes.status lanes.wear lanes.span"),
    (Part::Citizens, "age sex dead status ticket generation"),
    (Part::Households, "status kind money goods node"),
    (Part::Depots, "staffing.crews staffing.efficiency node trades districts cost"),
    (Part::Crews, "load leg.task leg.origin leg.to leg.road leg.began leg.ends"),
    (Part::Crews, "job.request job.share route"),
    (Part::Requests, "priority opened dispatch_index group waiting_since urgency failures"),
    (Part::Requests, "unreachable"),
    (Part::Searches, "placed waiting round"),
    (Part::Services, "effects footprints.size footprints.contributions"),
    (Part::Services, "demand.by_age demand.column falloff carrier"),
    (Part::Columns, "more_cells least_gap most_gap"),
    (Part::Rules, "service column curve stat mode"),
    (Part::Services, "footprints.doors"),
    (Part::Trades, "stat threshold terms.is_urgent terms.speed terms.repair_rate terms.load"),
    (Part::Trades, "terms.refill_ticks terms.cost_per_day terms.cost_per_km terms.cost_per_work"),
    (Part::Trades, "terms.budget books.paid books.owed work priority deadline_minutes rate"),
    (Part::Trades, "responses.opened responses.done responses.cancelled responses.ever"),
    (Part::Trades, "responses.days responses.worst responses.counts"),
    (Part::Requests, "calls.deadline calls.reached calls.is_missed"),
    (Part::Crews, "leg.early trade"),
];

fn parts_that_differ(left: &City, right: &City) -> Vec<Part> {
    Part::ALL
        .iter()
        .copied()
        .filter(|&part| left.part_hash(part) != right.part_hash(part))
        .collect()
}

/// The specimen at two later times. A save has no byte for a field at its default, so they use the rest.
fn later_specimens() -> Result<[City; 3], Error> {
    let mut city = specimen()?;
    let (hall, wing) = (city.all::<BuildingTypeId>().last(), city.all::<UpgradeTypeId>().last());
    let ruin = BuildingDef::new(hall.unwrap()).with_signature(true).with_status(Status::Destroyed);
    let ruin = city.add_building(ruin)?;
    city.add_upgrade(ruin, UpgradeDef::new(wing.unwrap()))?;
    let lane = LaneDef::new(city.all::<LaneTypeId>().last().unwrap()).with_status(Status::Preview);
    city.add_road(RoadDef::new([lane]).with_status(Status::Preview))?;
    let garden = city.all::<ParkTypeId>().next().unwrap();
    let island = city.add_node(0.0, 900.0)?;
    city.add_park(ParkDef::new(garden).with_node(island).with_renters(3).with_maintenance(0))?;
    let plan = HouseholdDef::default().with_status(Status::Preview).with_goods(5);
    let plan = city.add_household(plan)?;
    city.add_citizen(plan, CitizenDef::default().with_status(Status::Preview))?;
    for sex in [Sex::Female, Sex::Male, Sex::Female] {
        let home = city.add_household(HouseholdDef::default())?;
        city.add_citizen(home, CitizenDef::new(Age::Adult, sex))?;
    }
    let dark = city.all::<OptionId>().last().unwrap();
    let district = city.add_district()?;
    let blackout = city.define_policy(PolicyDef::default().with_options(&[dark]))?;
    city.set_policy(blackout, PolicySwitch::on().with_district(district))?;
    let [smog, _] = [(); 2].map(|()| city.define_column(ColumnDef::int(Kind::Node)).unwrap());
    city.define_column(ColumnDef::int(None).with_length(3))?;
    city.define_column(ColumnDef::int(Kind::Citizen).with_least_gap(1.0).with_most_gap(5.0))?;
    let by_pipe = ServiceDef::default().with_carried_by(TradeId::PARKS).with_falloff(Falloff::None);
    let water = city.define_service(by_pipe.with_demand(Demand::from_column(smog)))?;
    city.define_service(ServiceDef::default().with_demand(Demand::default().with_teen(2.0)))?;
    for from in [water.into(), Id::from(smog)] {
        city.define_rule(RuleDef::new(from, &[[1.0, -0.5]], StatId::PARK_DECAY, Mode::Relative))?;
    }
    let mill = city.define_building_type(
        BuildingTypeDef::default().with_efficiency_stat(StatId::PARK_DECAY),
    )?;
    let mill = city.add_building(BuildingDef::new(mill))?;
    city.set_entrances(mill, &[island])?;
    city.add_road(RoadDef::default().with_walkable(false))?;
    let mut settings = city.settings();
    (settings.matching.enabled, settings.budget.upkeep) = (true, None);
    settings.crews.cost_per_km = 3.0;
    city.set_settings(settings)?;
    city.advance(TICKS_PER_DAY / 4);

    // A crew that is at work when the budget is cut must owe its way home.
    for road in city.roads().take(3).collect::<Vec<_>>() {
        let lane = city.lanes(road)?.next().unwrap();
        city.set_lane(road, 0, lane.with_wear(4.0))?;
    }
    let wait_for = |city: &mut City, has_happened: fn(&City) -> bool| {
        while !has_happened(city) {
            assert!(city.tick() < 2 * TICKS_PER_DAY, "it never happens");
            city.advance(32);
        }
    };
    wait_for(&mut city, |city| {
        city.all().any(|crew| city.crew(crew).unwrap().activity == Activity::Repairing)
    });
    let at_work = city.clone();
    settings.budget.upkeep = Some(0.0);
    city.set_settings(settings)?;
    wait_for(&mut city, |city| city.explain_upkeep().owed > 0.0);
    city.set_node(mill, Some(island))?;
    Ok([at_work, city, called_out()?])
}

/// An engine is on its way, and calls have been done, cancelled, missed and reached.
fn called_out() -> Result<City, Error> {
    let mut town = Town::still();
    let (nodes, _) = town.row(0.0, 4);
    let engines = engines()
        .with_load(3.0)
        .with_speed(700.0)
        .with_threshold(5)
        .with_budget(1.0)
        .with_refill_ticks(9);
    let engines = engines.with_cost_per_day(2.0).with_cost_per_km(30.0).with_cost_per_work(4.0);
    let trade = town.define_trade(engines)?;
    let fire = CallTypeDef::new(trade, 1.0).with_deadline_minutes(0.5).with_rate(2.0);
    let fire = town.define_call_type(fire)?;
    town.station(nodes[0], 1, &[trade]);
    let alarm = town.open_call(nodes[1], fire)?;
    town.cancel_call(alarm)?;
    town.open_call(nodes[3], fire)?;
    town.advance(TICKS_PER_DAY / 8);
    let held = town.open_call(nodes[2], fire)?;
    town.dispatch(held)?;
    town.report_arrival(held)?;
    town.open_call(nodes[3], fire)?;
    town.advance(160);
    Ok(town.clone())
}

/// Changes each byte of a city's save in turn, and notes the fields that this changes.
fn nudge_each_byte(city: &City, seen: &mut BTreeSet<String>) {
    let save = city.save();
    let mut later = city.clone();
    later.advance(TICKS_PER_DAY / 8);
    for damaged in nudged(body(&save)) {
        let Ok(mut other) = City::load(&sealed(&save, &damaged)) else { continue };
        let differences = city.diff(&other, u32::MAX);
        let mut parts: Vec<_> = differences.iter().map(|difference| difference.part).collect();
        parts.sort_by_key(|&part| part as u32);
        parts.dedup();
        assert_eq!(parts_that_differ(city, &other), parts);
        assert_eq!(city.hash() == other.hash(), differences.is_empty());
        if differences.is_empty() {
            // Subscriptions and what only explains the past are saved too, and must not matter.
            other.advance(TICKS_PER_DAY / 8);
            assert_eq!(other.diff(&later, 3), []);
        }
        for difference in differences {
            let field =
                difference.field.replace(|c: char| "[]".contains(c) || c.is_ascii_digit(), "");
            seen.insert(format!("{} {field}.", difference.part));
        }
    }
}

#[test]
fn changing_any_saved_byte_that_matters_moves_the_hash_of_its_part() {
    let mut seen = BTreeSet::new();
    nudge_each_byte(&specimen().unwrap(), &mut seen);
    later_specimens().unwrap().iter().for_each(|city| nudge_each_byte(city, &mut seen));
    let fields = FIELDS
        .iter()
        .flat_map(|(part, fields)| fields.split(' ').map(move |field| format!("{part} {field}.")));
    let missed: Vec<_> =
        fields.filter(|field| !seen.iter().any(|path| path.starts_with(field))).collect();
    assert_eq!(missed, [""; 0], "of {seen:?}");
}

/// These must fit other fields, so that no single byte changes them in a save that loads.
#[test]
fn changing_a_linked_field_moves_the_hash_of_its_part() {
    let city = specimen().unwrap();
    let moves = |part, field: &str, change: &dyn Fn(&mut City) -> Result<(), Error>| {
        let mut other = city.clone();
        change(&mut other).unwrap();
        assert!(parts_that_differ(&city, &other).contains(&part), "{field}");
        let differences = city.diff(&other, u32::MAX);
        assert!(
            differences.iter().any(|it| it.part == part && it.field.starts_with(field)),
            "{field}"
        );
    };
    let park = city.all::<ParkId>().next().unwrap();
    let (request, road) = (city.requests().next().unwrap(), city.roads().next().unwrap());
    let (home, depot) =
        (city.all::<HouseholdId>().next().unwrap(), city.all::<DepotId>().next().unwrap());
    moves(Part::Roads, "claim", &|city| city.claim_road(request, road));
    moves(Part::Requests, "assignee", &|city| city.dispatch(request));
    moves(Part::Households, "moved_in", &|city| city.set_moved_in(home, false));
    moves(Part::Citizens, "next_member", &|city| {
        city.add_citizen(home, CitizenDef::default()).map(drop)
    });
    moves(Part::Buildings, "upgrades", &|other| {
        other.remove(city.all::<UpgradeId>().next().unwrap())
    });
    let (building, other_type) =
        (city.all::<BuildingId>().next().unwrap(), city.all::<BuildingTypeId>().last().unwrap());
    moves(Part::Buildings, "building_type", &|city| city.set_building_type(building, other_type));
    moves(Part::Buildings, "care", &|city| city.set_maintained(building, false));
    moves(Part::Parks, "care", &|city| city.set_maintained(park, false));
    moves(Part::Depots, "staffing.status", &|city| city.destroy(depot));
    moves(Part::Crews, "depot", &|city| city.remove(depot));
}

/// A column keeps a row that is back at its default, and a loaded one lacks it. Here the column before
/// it ends at every place in a piece of the hash.
#[test]
fn rows_that_are_back_at_their_default_move_no_hash() {
    for wider in 0..12 {
        let mut city = City::new(1);
        let garden = city.define_park_type(ParkTypeDef::new(1000)).unwrap();
        let first = city.add_park(ParkDef::new(garden)).unwrap();
        [false, true].into_iter().for_each(|it| city.set_maintained(first, it).unwrap());
        for number in 0..260 {
            let renters = if number < wider { 20_000 } else { 0 };
            city.add_park(ParkDef::new(garden).with_renters(renters)).unwrap();
            assert_eq!(City::load(&city.save()).unwrap().hash(), city.hash(), "{wider} {number}");
        }
    }
}

#[test]
fn subscriptions_and_unread_events_are_not_hashed() {
    let [mut deaf, mut listening] = [(); 2].map(|()| specimen().unwrap());
    listening.subscribe(EventKind::ALL);
    deaf.advance(TICKS_PER_DAY);
    listening.advance(TICKS_PER_DAY);
    assert_eq!(deaf.hash(), listening.hash());
    assert!(deaf.take_events().is_empty() && !listening.take_events().is_empty());
}

#[test]
fn a_diff_names_the_thing_the_field_and_both_values() {
    let mut town = Town::default();
    let (_, roads) = town.row(0.0, 3);
    let mut other = City::clone(&town);
    assert_eq!(town.diff(&other, 9), []);
    other.set_lane(roads[2], 1, LaneDef::new(town.asphalt).with_wear(2.3)).unwrap();
    other.add_household(HouseholdDef::default()).unwrap();
    town.configure(|settings| settings.roads.slowdown = 0.25);

    let lines: Vec<_> = town.diff(&other, 9).iter().map(ToString::to_string).collect();
    let expected = [
        "household#0 exists: false | true",
        "city settings.roads.slowdown: 0.25 | 0.5",
        "road#2 lanes[1].wear: 0.0 | 2.3",
    ];
    assert_eq!(lines, expected);
    assert_eq!(town.diff(&other, 2).len(), 2);
}

/// The recorded command is altered, from goods of 21 to 22.
#[test]
fn a_replay_names_the_first_checkpoint_that_differs_and_the_part() {
    let record = |goods| {
        let mut city = City::new(7);
        let home = city.add_household(HouseholdDef::default()).unwrap();
        city.start_recording(1000);
        city.advance(2500);
        city.set_goods(home, goods).unwrap();
        city.advance(2500);
        city.stop_recording().unwrap()
    };
    let honest = record(21);
    assert!(honest.checkpoints().eq((0..=5000).step_by(1000)));
    assert_eq!(honest.verify().unwrap().tick(), 5000);

    let (file, other) = (honest.to_bytes(), record(22).to_bytes());
    let goods_at = body(&file).iter().zip(body(&other)).position(|(a, b)| a != b).unwrap();
    let verify_with = |at: usize, byte| {
        let mut changed = body(&file).to_vec();
        changed[at] = byte;
        Replay::from_bytes(&sealed(&file, &changed)).unwrap().verify().unwrap_err()
    };
    let desync = verify_with(goods_at, body(&other)[goods_at]);
    assert_eq!(
        desync,
        Desync::Checkpoint { tick: 3000, last_match: Some(2000), parts: vec![Part::Households] }
    );

    // The byte before is the last of the household's id.
    let desync = verify_with(goods_at - 1, 1);
    assert!(matches!(desync, Desync::Refused { tick: 2500, .. }), "{desync}");
}
