//! Burgh, through its public API.

use burgh::*;
use burgh_num::{I5F27, Scalar};
use serde_json::{Value, json};

use crate::blueprint::{self, Blueprint};
use crate::driver::{Engine, FIVE_SYSTEMS, Results};

const ROADS_PER_DEPOT: usize = 500;
const CREWS_PER_DEPOT: u32 = 20;
const CALLS_PER_DAY: u64 = 10_000;
const ENGINES_PER_STATION: u32 = 3;

/// The metres that each type of park and of building reaches in a city with [`Setup::RealRanges`].
const REAL_PARK_RANGES: [f64; 4] = [2500.0, 4000.0, 6000.0, 10_000.0];
const REAL_BUILDING_RANGES: [f64; 4] = [500.0, 1000.0, 2000.0, 3000.0];
const SERVICES: usize = 8;

/// What the reference city runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Setup {
    /// The five systems that the peers have too.
    FiveSystems,
    /// Crews, coverage and matching as well, on a grid of streets with depots.
    AllSystems,
    /// The same with parks that reach as far as real ones, and buildings that give eight services.
    RealRanges,
    /// All systems, and 10,000 urgent calls a day for a fire station beside each depot.
    Calls,
    /// All systems, and that type of call with no stations and no calls.
    UnusedCallType,
}

/// A city and its host.
pub struct OnBurgh {
    /// The city.
    pub city: City,
    households: Vec<HouseholdId>,
    /// By the index of the household.
    payments: Vec<i32>,
    roads: Vec<RoadId>,
    parks: Vec<ParkId>,
    buildings: Vec<BuildingId>,
    /// A square grid of 100 m blocks, if crews, coverage and matching are on.
    nodes: Vec<NodeId>,
    removed: Option<(usize, RoadDef)>,
    opened: Vec<RequestId>,
    /// The type of the calls, if there are any, and how many have been opened.
    calls: Option<(CallTypeId, u64)>,
    history: Results,
}

fn effects(city: &City, effects: Vec<blueprint::Effect>) -> Vec<Effect> {
    let stats: Vec<_> = city.all::<StatId>().collect();
    let modes = [Mode::Absolute, Mode::Relative, Mode::InverseRelative];
    effects
        .into_iter()
        .map(|(stat, mode, lo, hi)| Effect::new(stats[stat], modes[mode as usize], lo, hi))
        .collect()
}

fn define(city: &mut City, setup: Setup) -> Result<(), Error> {
    let (all_systems, is_real) = (setup != Setup::FiveSystems, setup == Setup::RealRanges);
    let mut settings = city.settings();
    (settings.wealth_support.enabled, settings.wealth_support.minimum) = (true, blueprint::MINIMUM);
    (settings.crews.enabled, settings.coverage.enabled, settings.matching.enabled) =
        (all_systems, all_systems, all_systems);
    city.set_settings(settings)?;
    city.subscribe(if all_systems { &[] } else { &[EventKind::RequestOpened] });
    for stat in city.count(Kind::Stat) as usize..blueprint::STATS {
        city.define_stat(&format!("stat {stat}"))?;
    }
    for policy in 0..blueprint::POLICIES {
        let slider = Slider::new(0.0, 1.0, blueprint::slider(policy));
        city.define_policy(
            PolicyDef::new(effects(city, blueprint::policy_effects(policy))).with_slider(slider),
        )?;
    }
    let services =
        (0..SERVICES).filter(|_| is_real).map(|_| city.define_service(ServiceDef::default()));
    let services = services.collect::<Result<Vec<_>, _>>()?;
    for number in 0..blueprint::BUILDING_TYPES {
        let mut def = BuildingTypeDef::new(effects(city, blueprint::building_effects(number)));
        let range = REAL_BUILDING_RANGES[number / 2 % REAL_BUILDING_RANGES.len()];
        let coverage =
            |&service| ServiceCoverage::new(service, range, 1.0).with_capacity(range * 10.0);
        def.coverage.extend(services.get(number % SERVICES).map(coverage));
        city.define_building_type(def)?;
    }
    for number in 0..blueprint::UPGRADE_TYPES {
        city.define_upgrade_type(UpgradeTypeDef::new(effects(
            city,
            blueprint::upgrade_effects(number),
        )))?;
    }
    for ((pool, [range, capacity, magnitude]), real) in
        blueprint::PARK_TYPES.into_iter().zip(REAL_PARK_RANGES)
    {
        let range = if is_real { real } else { range };
        city.define_park_type(
            ParkTypeDef::new(pool.into()).with_coverage(Coverage::new(range, capacity, magnitude)),
        )?;
    }
    if matches!(setup, Setup::Calls | Setup::UnusedCallType) {
        // 50 km/h, and half an hour at each call.
        let fire = city.define_trade(TradeDef::default().with_urgent(true).with_speed(1200.0))?;
        city.define_call_type(CallTypeDef::new(fire, 5.0).with_deadline_minutes(4.0))?;
    }
    for time_factor in blueprint::TIME_FACTORS {
        city.define_lane_type(LaneTypeDef::default().with_time_factor(time_factor))?;
    }
    Ok(())
}

/// The grid's street number `place`: row by row, each node's way north and then east.
fn street(nodes: &[NodeId], place: usize) -> Option<Street> {
    let side = nodes.len().isqrt();
    let per_row = (2 * side).checked_sub(1)?;
    let from = place / per_row * side + place % per_row / 2;
    let to = if (place % per_row).is_multiple_of(2) { from + side } else { from + 1 };
    Some(Street::new(nodes[from], nodes[to]))
}

impl OnBurgh {
    /// Builds the city.
    pub fn new(plan: &Blueprint, setup: Setup) -> Self {
        Self::build(City::new(blueprint::SEED), plan, setup)
    }

    /// The commands that build it.
    pub fn commands(plan: &Blueprint, setup: Setup) -> Replay {
        let mut city = City::new(blueprint::SEED);
        city.start_recording(TICKS_PER_DAY);
        Self::build(city, plan, setup).city.stop_recording().unwrap()
    }

    fn build(mut city: City, plan: &Blueprint, setup: Setup) -> Self {
        define(&mut city, setup).unwrap();
        let all_systems = setup != Setup::FiveSystems;
        let road_count = plan.roads.last().len();
        let side = if all_systems { (road_count / 2).isqrt() + 2 } else { 0 };
        let nodes = (0..side * side)
            .map(|at| city.add_node((at % side * 100) as f64, (at / side * 100) as f64).unwrap());
        let nodes: Vec<_> = nodes.collect();
        // Scattered over the part of the grid that has roads.
        let node = |place: usize, purpose| {
            let roll = burgh_num::Dice::new(blueprint::SEED, purpose, 0).roll(place as u64);
            street(&nodes, roll as usize % road_count).map(|street| street.from)
        };
        fn remove<K: Into<Id>>(city: &mut City, thing: K) {
            city.remove(thing).unwrap();
        }

        let add_household = |city: &mut City, place, household: &blueprint::Household| {
            let kind =
                if household.tourist { HouseholdKind::Tourist } else { HouseholdKind::Resident };
            let mut def = HouseholdDef::default()
                .with_kind(kind)
                .with_money(household.money)
                .with_goods(household.goods);
            def.node = node(place, 301);
            let id = city.add_household(def).unwrap();
            for member in &household.members {
                let age = if member.grown { Age::Adult } else { Age::Child };
                city.add_citizen(
                    id,
                    CitizenDef::new(age, if member.female { Sex::Female } else { Sex::Male }),
                )
                .unwrap();
            }
            id
        };
        let lane_types: Vec<_> = city.all::<LaneTypeId>().collect();
        let add_road = |city: &mut City, place, road: &blueprint::Road| {
            let lanes = road
                .lanes
                .iter()
                .map(|&(kind, wear)| LaneDef::new(lane_types[usize::from(kind)]).with_wear(wear));
            let mut def = RoadDef::new(lanes.collect::<Vec<_>>());
            def.street = street(&nodes, place);
            city.add_road(def).unwrap()
        };
        let add_park = |city: &mut City, place, park: &blueprint::Park| {
            let mut def = ParkDef::new(city.all::<ParkTypeId>().nth(park.park_type).unwrap())
                .with_renters(park.renters);
            def.node = node(place, 302);
            city.add_park(def).unwrap()
        };
        let add_building = |city: &mut City, place, building: &blueprint::Building| {
            let building_type = city.all::<BuildingTypeId>().nth(building.building_type).unwrap();
            let mut def = BuildingDef::new(building_type);
            def.node = node(place, 303).filter(|_| setup == Setup::RealRanges);
            let id = city.add_building(def).unwrap();
            for &upgrade in &building.upgrades {
                let upgrade_type = city.all::<UpgradeTypeId>().nth(upgrade).unwrap();
                city.add_upgrade(id, UpgradeDef::new(upgrade_type)).unwrap();
            }
            id
        };

        let households = plan.households.build(&mut city, add_household, remove);
        let mut payments = vec![0; households.len()];
        for (place, household) in households.iter().enumerate() {
            payments[household.index() as usize] = blueprint::payment(place);
        }
        let roads = plan.roads.build(&mut city, add_road, remove);
        let parks = plan.parks.build(&mut city, add_park, remove);
        let buildings = plan.buildings.build(&mut city, add_building, remove);
        let depots = if all_systems { road_count.div_ceil(ROADS_PER_DEPOT).isqrt() } else { 0 };
        let calls = city.all().next().filter(|_| setup == Setup::Calls).map(|it| (it, 0));
        for at in 0..depots * depots {
            let [column, row] =
                [at % depots, at / depots].map(|cell| (2 * cell + 1) * (side - 2) / (2 * depots));
            let node = nodes[row * side + column];
            city.add_depot(DepotDef::new(node, CREWS_PER_DEPOT)).unwrap();
            if let Some((call_type, _)) = calls {
                let trade = city.call_type(call_type).unwrap().trade;
                city.add_depot(DepotDef::new(node, ENGINES_PER_STATION).with_trades(&[trade]))
                    .unwrap();
            }
        }
        let (opened, history) = Default::default();
        Self {
            city,
            households,
            payments,
            roads,
            parks,
            buildings,
            nodes,
            removed: None,
            opened,
            calls,
            history,
        }
    }

    /// How its calls have fared, and panics if they pile up.
    pub fn assert_answers_calls(&self) -> Value {
        let Some((call_type, _)) = self.calls else { return Value::Null };
        let CallTotals { opened, done, missed, mean_minutes, p90_minutes, .. } =
            self.city.call_totals(call_type).unwrap();
        assert!(done * 100 >= opened * 99, "the crews did {done} of {opened} calls");
        json!({ "opened": opened, "done": done, "missed": missed, "mean_minutes": mean_minutes, "p90_minutes": p90_minutes })
    }

    /// Runs a copy for a week more, and panics if work piles up: systems that fall behind are cheap.
    pub fn assert_keeps_up(&self) -> Value {
        let (mut city, before) = (self.city.clone(), self.city.totals());
        city.subscribe(&[EventKind::CoverageSpread]);
        city.advance(7 * TICKS_PER_DAY);
        let (rounds, couples) = (city.take_events().len(), city.totals().couples - before.couples);
        let seekers = city.totals().seekers_added - before.seekers_added;
        assert!(rounds >= 7, "coverage was spread only {rounds} times");
        assert!(2 * couples * 100 >= seekers * 98, "{seekers} seekers made only {couples} couples");
        let opened = city.totals().requests_opened - before.requests_opened;
        let closed = city.totals().requests_closed - before.requests_closed;
        let wear = city.roads().map(|road| city.road(road).unwrap().start_wear);
        let mean_wear = wear.sum::<f64>() / f64::from(city.count(Kind::Road));
        assert!(closed * 100 >= opened * 98, "the crews closed {closed} of {opened} requests");
        assert!(mean_wear < 1.0, "the crews let mean wear reach {mean_wear}");
        json!({
            "opened": opened, "closed": closed, "open": city.count(Kind::Request), "mean_wear": mean_wear,
            "coverage_rounds": rounds, "new_park_ticks": ticks_until_a_new_park_shows(&mut city), "seekers": seekers, "couples": couples,
        })
    }
}

fn ticks_until_a_new_park_shows(city: &mut City) -> u64 {
    let (door, start) =
        (city.nodes().nth(city.count(Kind::Node) as usize / 2).unwrap(), city.tick());
    // So strong that nothing else could be taken for it.
    let beacon = ParkTypeDef::new(1000).with_coverage(Coverage::new(10_000.0, 1e9, 1e6));
    let beacon = city.define_park_type(beacon).unwrap();
    city.add_park(ParkDef::new(beacon).with_node(door)).unwrap();
    while city.coverage_at(door, ServiceId::PARKS).unwrap() < 1e5 {
        city.step();
    }
    city.tick() - start
}

impl Engine for OnBurgh {
    fn schedules(&self) -> Vec<Schedule> {
        // Where nothing fires on its tick, a system's time goes to the next tick that is timed.
        let is_timed =
            |schedule: &Schedule| !self.nodes.is_empty() || FIVE_SYSTEMS.contains(schedule);
        systems().map(|(_, schedule)| schedule).filter(is_timed).collect()
    }

    fn fire(&mut self, tick: u64) {
        if let Some((call_type, opened)) = &mut self.calls {
            while *opened < tick * CALLS_PER_DAY / TICKS_PER_DAY {
                let roll = burgh_num::Dice::new(blueprint::SEED, 304, 0).roll(*opened);
                let street = street(&self.nodes, roll as usize % self.roads.len());
                self.city.open_call(street.unwrap().from, *call_type).unwrap();
                *opened += 1;
            }
        }
        self.city.advance(tick + 1 - self.city.tick());
    }

    fn pay(&mut self) {
        self.city.add_money_by_index(&self.payments).unwrap();
    }

    fn set_efficiencies(&mut self, round: u64) {
        for (place, &building) in self.buildings.iter().enumerate() {
            self.city.set_efficiency(building, &[blueprint::efficiency(place, round)]).unwrap();
        }
    }

    fn serve(&mut self) {
        if !self.nodes.is_empty() {
            return;
        }
        let Self { city, opened, history, .. } = self;
        opened.clear();
        for event in city.drain_events() {
            let Event::RequestOpened { request, priority, .. } = event else { continue };
            opened.push(request);
            history.count_request(priority);
        }
        city.complete_requests(opened).unwrap();
        for seeker in city.take_seekers(SeekerQuery::first(u32::MAX)).unwrap() {
            history.count_seeker(seeker.citizen.index());
        }
    }

    fn edit_streets(&mut self, round: u64) {
        if self.nodes.is_empty() {
            return;
        }
        if let Some((place, def)) = self.removed.take() {
            self.roads[place] = self.city.add_road(def).unwrap();
        } else {
            let place = round as usize * 7919 % self.roads.len();
            let lanes: Vec<_> = self.city.lanes(self.roads[place]).unwrap().collect();
            self.city.remove(self.roads[place]).unwrap();
            self.removed = street(&self.nodes, place)
                .map(|street| (place, RoadDef::new(lanes).with_street(street)));
        }
    }

    fn results(&mut self) -> Results {
        let city = &self.city;
        let parks = || self.parks.iter().map(|&park| city.park(park).unwrap());
        let pairs = city
            .all::<StatId>()
            .map(|stat| city.modifier(stat).unwrap())
            .flat_map(|pair| [pair.absolute, pair.relative]);
        let lanes = self.roads.iter().flat_map(|&road| city.lanes(road)).flatten();
        Results {
            money: self
                .households
                .iter()
                .flat_map(|&it| city.household(it))
                .map(|it| it.money)
                .collect(),
            wear: lanes.map(|lane| I5F27::from_f64(lane.wear).to_bits()).collect(),
            maintenance: parks().map(|park| park.maintenance as u16).collect(),
            support_paid: city.totals().support_paid,
            reals: pairs.chain(parks().map(|park| park.coverage.unwrap().magnitude)).collect(),
            ..self.history.clone()
        }
    }

    fn host_bytes(&self) -> usize {
        let ids = self.households.capacity()
            + self.roads.capacity()
            + self.parks.capacity()
            + self.buildings.capacity()
            + self.nodes.capacity();
        self.payments.capacity() * size_of::<i32>()
            + ids * size_of::<Id>()
            + self.opened.capacity() * size_of::<RequestId>()
    }
}
