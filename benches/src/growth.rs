//! Costs that must not grow with the wrong thing. Each is timed twice: with little of that thing, and with much.

use std::collections::VecDeque;

use burgh::*;
use serde_json::{Value, json};

use crate::blueprint::SEED;
use crate::stopwatch::{least_milliseconds, median, milliseconds};

/// A square of streets with two lanes each, whose wear is spread evenly up to `most_wear`.
struct Grid {
    city: City,
    nodes: Vec<NodeId>,
    roads: Vec<RoadId>,
}

fn grid(side: usize, most_wear: f64) -> Result<Grid, Error> {
    let mut city = City::new(SEED);
    let asphalt = city.define_lane_type(LaneTypeDef::default())?;
    let nodes = (0..side * side)
        .map(|at| city.add_node((at % side * 100) as f64, (at / side * 100) as f64));
    let (nodes, mut roads) = (nodes.collect::<Result<Vec<_>, _>>()?, Vec::new());
    for from in 0..nodes.len() {
        let east = Some(from + 1).filter(|to| to % side > 0);
        for to in east.into_iter().chain([from + side]).filter(|&to| to < nodes.len()) {
            let lane = LaneDef::new(asphalt)
                .with_wear(most_wear * ((from + to) * 7919 % 100) as f64 / 100.0);
            roads.push(city.add_road(
                RoadDef::new([lane; 2]).with_street(Street::new(nodes[from], nodes[to])),
            )?);
        }
    }
    Ok(Grid { city, nodes, roads })
}

/// The median of some frames, in each of which `change` follows a snapshot.
fn frame(city: &mut City, change: impl Fn(&mut City)) -> f64 {
    let mut kept = VecDeque::from([city.snapshot()]);
    let mut frame = || {
        kept.push_back(city.snapshot());
        change(city);
        city.advance(64);
        kept.pop_front()
    };
    median((0..51).map(|_| milliseconds(&mut frame).0).collect())
}

fn limit_budget(city: &mut City) -> Result<(), Error> {
    let mut settings = city.settings();
    settings.budget.upkeep = Some(100.0);
    city.set_settings(settings)
}

/// The ledger, an explanation, the ledger after a load and after an edit, and a frame.
fn with_backlog(side: usize) -> Result<[f64; 5], Error> {
    let Grid { mut city, nodes, .. } = grid(side, 9.0)?;
    limit_budget(&mut city)?;
    city.add_depot(DepotDef::new(nodes[0], 1))?;
    city.advance(TICKS_PER_DAY / 8);
    let (last, loaded) = (city.requests().last().unwrap(), City::load(&city.save()).unwrap());
    let mut edited = city.clone();

    let road = RoadId::try_from(edited.request(last)?.target)?;
    edited.set_street(road, None)?;
    Ok([
        least_milliseconds(9, || city.ledger()),
        least_milliseconds(9, || city.explain_request(last)),
        least_milliseconds(9, || loaded.ledger()),
        least_milliseconds(9, || edited.ledger()),
        frame(&mut city, |_| {}),
    ])
}

/// 900 districts and 200 depots, of which some are kept to their own.
fn with_depots(kept: usize, most_wear: f64) -> Result<City, Error> {
    let Grid { mut city, nodes, .. } = grid(90, most_wear)?;
    let districts = (0..900).map(|_| city.add_district()).collect::<Result<Vec<_>, _>>()?;
    let district_of = |node: usize| districts[node % 90 / 3 + node / 90 / 3 * 30];
    for (place, &node) in nodes.iter().enumerate() {
        city.set_district(node, Some(district_of(place)))?;
    }
    for number in 0..200 {
        let place = number * 2647 % nodes.len();
        let depot = city.add_depot(DepotDef::new(nodes[place], 3))?;
        city.set_depot_districts(depot, &[district_of(place)][..usize::from(number < kept)])?;
    }
    Ok(city)
}

fn day_with_kept_depots(kept: usize) -> Result<f64, Error> {
    let city = with_depots(kept, 1.1)?;
    Ok(least_milliseconds(3, || city.clone().advance(2 * TICKS_PER_DAY)) / 2.0)
}

/// The ledger with half of the depots kept, and the firing after one more is.
fn with_districts_and_backlog(most_wear: f64) -> Result<[f64; 2], Error> {
    let mut city = with_depots(100, most_wear)?;
    limit_budget(&mut city)?;
    city.advance(TICKS_PER_DAY / 2);
    let (depot, district) = (city.all().last().unwrap(), city.all().last().unwrap());
    let keep_one_more = |mut city: City| {
        milliseconds(|| (city.set_depot_districts(depot, &[district]), city.advance(32))).0
    };
    Ok([
        least_milliseconds(9, || city.ledger()),
        median((0..9).map(|_| keep_one_more(city.clone())).collect()),
    ])
}

fn one_way_flip(side: usize) -> Result<f64, Error> {
    let Grid { mut city, nodes, roads } = grid(side, 0.0)?;
    let one_way =
        |from: usize, to: usize| Some(Street::new(nodes[from], nodes[to]).with_one_way(true));
    city.add_depot(DepotDef::new(nodes[side + 1], 1))?;
    city.set_street(roads[0], one_way(1, 0))?;
    let mut times = Vec::new();
    for _ in 0..9 {
        city.set_street(roads[1], one_way(0, side))?;
        city.advance(256);
        times.push(
            milliseconds(|| (city.set_street(roads[1], one_way(side, 0)), city.advance(32))).0,
        );
        city.advance(256 - 32);
    }
    Ok(median(times))
}

fn frame_with_unread_events(unread: usize) -> f64 {
    let mut city = City::new(SEED);
    city.subscribe(&[EventKind::Removed]);
    let post =
        |city: &mut City| city.add_node(0.0, 0.0).and_then(|node| city.remove(node)).unwrap();
    (0..unread).for_each(|_| post(&mut city));
    frame(&mut city, post)
}

fn previews() -> Result<[f64; 2], Error> {
    let Grid { mut city, nodes, .. } = grid(224, 0.0)?;
    let garden = city
        .define_park_type(ParkTypeDef::new(1000).with_coverage(Coverage::new(2000.0, 1e6, 1.0)))?;
    let park = |place: usize| ParkDef::new(garden).with_node(nodes[place * 7919 % nodes.len()]);
    (0..2000).try_for_each(|place| city.add_park(park(place)).map(drop))?;
    city.catch_up()?;
    let loaded = City::load(&city.save()).unwrap();
    Ok([city, loaded].map(|mut city| {
        least_milliseconds(3, || {
            (city.add_node(0.0, 0.0), city.what_if(&[Command::AddPark { park: park(0) }]))
        })
    }))
}

/// Microseconds for each: the small case, then the large one.
pub fn measure() -> Result<Value, Error> {
    let [few, many] = [with_backlog(25)?, with_backlog(238)?];
    let none_kept = day_with_kept_depots(0)?;
    let [light, heavy] = [with_districts_and_backlog(1.1)?, with_districts_and_backlog(9.0)?];
    let pairs = [
        ("ledger", [few[0], many[0]]),
        ("explain_request", [few[1], many[1]]),
        ("ledger_after_load", [few[2], many[2]]),
        ("ledger_after_edit", [few[3], many[3]]),
        ("frame_with_backlog", [few[4], many[4]]),
        ("one_kept_depot", [none_kept, day_with_kept_depots(1)?]),
        ("many_kept_depots", [none_kept, day_with_kept_depots(100)?]),
        ("ledger_with_districts", [light[0], heavy[0]]),
        ("keeping_a_depot", [light[1], heavy[1]]),
        ("one_way_flip", [one_way_flip(71)?, one_way_flip(707)?]),
        ("unread_events", [10_000, 1_000_000].map(frame_with_unread_events)),
        ("what_if_after_load", previews()?),
    ];
    Ok(pairs.into_iter().map(|(name, times)| (name, json!(times.map(|it| it * 1e3)))).collect())
}
