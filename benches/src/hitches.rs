//! The longest single commands and ticks: while a city is built, edited and bulldozed, and in cities
//! that are made to put much work in one place.

use std::collections::BTreeMap;

use burgh::*;
use serde_json::{Value, json};

use crate::blueprint::{Blueprint, SEED};
use crate::on_burgh::{OnBurgh, Setup};
use crate::stopwatch::milliseconds;

const RUNS: usize = 3;
const DISTRICTS: usize = 100;

/// A city whose commands are timed. Runs are identical, so each keeps the least of its times.
struct Timed {
    city: City,
    /// The first command of each kind, which names the kind.
    kinds: Vec<Command>,
    times: Vec<(u8, f32)>,
    given: usize,
}

impl Timed {
    fn give(&mut self, command: Command) -> Option<Id> {
        let known = self
            .kinds
            .iter()
            .position(|it| std::mem::discriminant(it) == std::mem::discriminant(&command));
        let kind = known.unwrap_or(self.kinds.len());
        self.kinds.extend(known.is_none().then(|| command.clone()));
        let (time, outcome) = milliseconds(|| self.city.apply(command));
        match self.times.get_mut(self.given) {
            Some((_, least)) => *least = least.min(time as f32),
            None => self.times.push((kind as u8, time as f32)),
        }
        self.given += 1;
        match outcome.unwrap() {
            Outcome::Added(id) => Some(id),
            _ => None,
        }
    }

    fn edit(&mut self) {
        let districts =
            (0..DISTRICTS).filter_map(|_| self.give(Command::AddDistrict {})?.try_into().ok());
        let districts: Vec<DistrictId> = districts.collect();
        let (roads, nodes): (Vec<_>, Vec<_>) =
            (self.city.roads().collect(), self.city.nodes().collect());
        let (depots, parks): (Vec<_>, Vec<_>) =
            (self.city.all::<DepotId>().collect(), self.city.all::<ParkId>().collect());
        let policies: Vec<_> = self.city.all::<PolicyId>().collect();
        for (place, &road) in roads.iter().enumerate() {
            self.give(Command::SetDistrict {
                thing: road.into(),
                district: Some(districts[place * DISTRICTS / roads.len()]),
            });
        }
        for round in 0..1000 {
            let (road, node) = (roads[round * 97], nodes[round * 7919 % nodes.len()]);
            let (depot, policy) = (depots[round % depots.len()], policies[round % policies.len()]);
            let (Node { x, y, .. }, mut settings) =
                (self.city.node(node).unwrap(), self.city.settings());
            match round % 5 {
                0 => settings.wealth_support.minimum += 1,
                1 => settings.roads.threshold = 10 + round as u32 % 2,
                2 => settings.parks.base_decay += 1,
                3 => settings.partner_search.rate = 0.08 + round as f64 * 1e-5,
                _ => settings.crews.speed += 0.01,
            }
            let commands = [
                Command::SplitRoad { road, fraction: 0.4 },
                Command::Destroy { thing: road.into() },
                Command::MoveNode { node, x: x + 5.0, y },
                Command::SetNode { thing: parks[round].into(), node: Some(node) },
                Command::SetEfficiency {
                    thing: depot.into(),
                    factors: vec![0.5 + (round % 7) as f64 / 6.0],
                },
                Command::SetPolicy {
                    policy,
                    change: PolicySwitch::on().with_district(districts[round % DISTRICTS]),
                },
                Command::SetPolicy {
                    policy,
                    change: PolicySwitch::default().with_slider((round % 11) as f64 / 10.0),
                },
                Command::SetSettings { settings },
                Command::Confirm { thing: road.into() },
            ];
            commands.into_iter().for_each(|command| _ = self.give(command));
            self.city.advance(64);
        }
    }

    fn bulldoze(&mut self) {
        let city = &self.city;
        let things = (city.all::<DistrictId>().skip(1).map(Id::from))
            .chain(city.nodes().map(Id::from))
            .chain(city.roads().map(Id::from))
            .chain(city.all::<ParkId>().map(Id::from))
            .chain(city.all::<BuildingId>().map(Id::from))
            .chain(city.all::<DepotId>().map(Id::from))
            .chain(city.all::<HouseholdId>().map(Id::from));
        for (place, thing) in things.collect::<Vec<_>>().into_iter().enumerate() {
            if self.city.contains(thing) {
                self.give(Command::Remove { thing });
            }
            self.city.advance(u64::from(place % 16 == 0));
        }
    }
}

/// The milliseconds of the worst command of each kind.
fn worst_commands(plan: &Blueprint) -> BTreeMap<String, f32> {
    let building = OnBurgh::commands(plan, Setup::AllSystems);
    let mut timed = Timed { city: City::new(SEED), kinds: Vec::new(), times: Vec::new(), given: 0 };
    for _ in 0..RUNS {
        (timed.city, timed.given) = (City::new(SEED), 0);
        building.commands().for_each(|(_, command)| _ = timed.give(command.clone()));
        timed.city.advance(2 * TICKS_PER_DAY);
        timed.edit();
        timed.bulldoze();
    }
    let worst = (0..).zip(&timed.kinds).map(|(kind, command)| {
        let name = format!("{command:?}").split(' ').next().unwrap_or_default().into();
        (name, timed.times.iter().filter(|it| it.0 == kind).map(|it| it.1).fold(0.0, f32::max))
    });
    worst.collect()
}

/// The milliseconds of a city's worst tick among its next ones.
fn worst_tick(city: &City, ticks: u64) -> f64 {
    let run = |mut city: City| {
        (0..ticks / 8).map(|_| milliseconds(|| city.advance(8)).0).collect::<Vec<_>>()
    };
    let least = (0..RUNS)
        .map(|_| run(city.clone()))
        .reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect());
    least.into_iter().flatten().fold(0.0, f64::max)
}

fn with_crews() -> Result<(City, LaneDef), Error> {
    let mut city = City::new(SEED);
    let worn = LaneDef::new(city.define_lane_type(LaneTypeDef::default())?).with_wear(5.0);
    Ok((city, worn))
}

fn all_roads_ask_at_once(plan: &Blueprint) -> Result<f64, Error> {
    let mut city = OnBurgh::new(plan, Setup::AllSystems).city;
    city.advance(TICKS_PER_DAY / 16);
    city.add_traffic(&city.roads().map(|road| Traffic::new(road, 300)).collect::<Vec<_>>())?;
    Ok(worst_tick(&city, TICKS_PER_DAY / 8))
}

fn parallel_roads() -> Result<f64, Error> {
    let (mut city, worn) = with_crews()?;
    let street = Street::new(city.add_node(0.0, 0.0)?, city.add_node(100.0, 0.0)?);
    for _ in 0..limits::ROADS_PER_NODE {
        city.add_road(RoadDef::new([worn]).with_street(street))?;
    }
    city.add_depot(DepotDef::new(street.from, 1000))?;
    Ok(worst_tick(&city, TICKS_PER_DAY / 4))
}

fn refresh_with_districts(plan: &Blueprint) -> Result<f64, Error> {
    let mut city = OnBurgh::new(plan, Setup::FiveSystems).city;
    let policies: Vec<_> = city.all::<PolicyId>().collect();
    for _ in 0..DISTRICTS {
        let district = city.add_district()?;
        policies.iter().try_for_each(|&policy| {
            city.set_policy(policy, PolicySwitch::on().with_district(district).with_slider(0.5))
        })?;
    }
    city.advance(1024);
    let building = city.all::<BuildingId>().next().unwrap();
    city.set_efficiency(building, &[0.5])?;
    Ok(worst_tick(&city, 8))
}

fn efficiency_of_many_depots() -> Result<f64, Error> {
    let (mut city, _) = with_crews()?;
    let def = DepotDef::new(city.add_node(0.0, 0.0)?, 20);
    let depots = (0..10_000).map(|_| city.add_depot(def.clone())).collect::<Result<Vec<_>, _>>()?;
    let (time, done) =
        milliseconds(|| depots.iter().try_for_each(|&depot| city.set_efficiency(depot, &[0.5])));
    done.map(|()| time)
}

/// The megabytes that a city gains while a thousand crews drive along 100,000 streets in a row.
fn long_line(bytes_held: fn() -> usize) -> Result<f64, Error> {
    let (mut city, worn) = with_crews()?;
    let nodes = (0..=100_000)
        .map(|at| city.add_node(f64::from(at) * 10.0, 0.0))
        .collect::<Result<Vec<_>, _>>()?;
    for (place, ends) in nodes.windows(2).enumerate() {
        let is_far = place >= 98_000;
        let road = RoadDef::new(vec![worn; if is_far { 48 } else { 1 }]).with_maintained(is_far);
        city.add_road(road.with_street(Street::new(ends[0], ends[1])))?;
    }
    city.add_depot(DepotDef::new(nodes[0], 1000))?;
    let before = bytes_held();
    city.advance(TICKS_PER_DAY / 4);
    Ok((bytes_held() - before) as f64 / 1e6)
}

/// All of them.
pub fn measure(plan: &Blueprint, bytes_held: fn() -> usize) -> Value {
    let commands = worst_commands(plan);
    json!({
        "worst_command_ms": commands.values().copied().fold(0.0, f32::max),
        "commands_ms": commands,
        "growth_us": crate::growth::measure().unwrap(),
        "all_roads_ask_tick_ms": all_roads_ask_at_once(plan).unwrap(),
        "parallel_roads_tick_ms": parallel_roads().unwrap(),
        "refresh_with_districts_ms": refresh_with_districts(plan).unwrap(),
        "efficiency_of_many_depots_ms": efficiency_of_many_depots().unwrap(),
        "long_line_megabytes": long_line(bytes_held).unwrap(),
    })
}
