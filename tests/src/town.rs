//! The one small city that tests of behaviour build on.

use std::ops::{Deref, DerefMut};

use burgh::*;

/// A city with one type of lane and park, which keeps all events. It panics where a test's own
/// set-up is refused.
pub struct Town {
    city: City,
    /// The default type of lane.
    pub asphalt: LaneTypeId,
    /// Pool 4,000; range 500, capacity 100, magnitude 1.
    pub garden: ParkTypeId,
}

impl Default for Town {
    fn default() -> Self {
        let mut city = City::new(7);
        city.subscribe(EventKind::ALL);
        let asphalt = city.define_lane_type(LaneTypeDef::default()).unwrap();
        let garden = ParkTypeDef::new(4000).with_coverage(Coverage::new(500.0, 100.0, 1.0));
        let garden = city.define_park_type(garden).unwrap();
        Self { city, asphalt, garden }
    }
}

impl Town {
    /// A town with its settings changed.
    pub fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut town = Self::default();
        town.configure(change);
        town
    }

    /// A town with roads that wear only when a test says so.
    pub fn still() -> Self {
        let mut town = Self::default();
        town.asphalt = town.define_lane_type(LaneTypeDef::default().with_time_factor(0.0)).unwrap();
        town
    }

    /// Changes the settings.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings();
        change(&mut settings);
        self.set_settings(settings).unwrap();
    }

    /// Runs for some days, then checks the invariants.
    pub fn days(&mut self, days: f64) {
        self.advance((days * TICKS_PER_DAY as f64) as u64);
        self.check_invariants().unwrap();
    }

    /// Runs until something holds, for at most twenty days, then checks the invariants.
    #[track_caller]
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = self.tick() + 20 * TICKS_PER_DAY;
        while !done(self) {
            assert!(self.tick() < deadline, "it never happened");
            self.advance(32);
        }
        self.check_invariants().unwrap();
    }

    /// The code with which a command is refused. It must have left the city as it was.
    #[track_caller]
    pub fn refused<T: std::fmt::Debug>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> &'static str {
        let before = self.save();
        let error = command(self).unwrap_err();
        assert!(self.save() == before, "{error}, but the city changed");
        error.code()
    }

    /// The wear at a road's start.
    pub fn wear_of(&self, road: RoadId) -> f64 {
        self.road(road).unwrap().start_wear
    }

    /// What the request of a road, park or building waits for.
    #[track_caller]
    pub fn wait_of(&self, target: impl Into<Id>) -> Wait {
        let target = target.into();
        let request = self.requests().find(|&it| self.request(it).unwrap().target == target);
        self.explain_request(request.expect("it has no request")).unwrap().wait
    }

    /// The crew with the lowest id.
    pub fn first_crew(&self) -> Crew {
        self.crew(self.all::<CrewId>().next().unwrap()).unwrap()
    }

    /// Adds a node at each of these points.
    pub fn places<const N: usize>(&mut self, points: [(f64, f64); N]) -> [NodeId; N] {
        points.map(|(x, y)| self.add_node(x, y).unwrap())
    }

    /// Adds a road with so many lanes.
    pub fn lay(&mut self, street: Street, lanes: usize, wear: f64) -> RoadId {
        let lanes = vec![LaneDef::new(self.asphalt).with_wear(wear); lanes];
        self.add_road(RoadDef::new(lanes).with_street(street)).unwrap()
    }

    /// A two-lane road with this wear, still to be added.
    pub fn two_lanes(&self, wear: f64) -> RoadDef {
        RoadDef::new([LaneDef::new(self.asphalt).with_wear(wear); 2])
    }

    /// Joins two nodes with a two-lane road.
    pub fn join(&mut self, from: NodeId, to: NodeId, wear: f64) -> RoadId {
        self.lay(Street::new(from, to), 2, wear)
    }

    /// A straight row of new roads, 100 m each, going east from (0, `y`).
    pub fn row(&mut self, y: f64, roads: u32) -> (Vec<NodeId>, Vec<RoadId>) {
        let nodes: Vec<_> =
            (0..=roads).map(|x| self.add_node(100.0 * f64::from(x), y).unwrap()).collect();
        let roads = nodes.windows(2).map(|ends| self.join(ends[0], ends[1], 0.0)).collect();
        (nodes, roads)
    }

    /// A square of `side` by `side` nodes, 100 m apart, going east and north from (0, `y`).
    pub fn grid(&mut self, y: f64, side: u32) -> (Vec<NodeId>, Vec<RoadId>) {
        let rows = (0..side).map(|row| self.row(y + 100.0 * f64::from(row), side - 1));
        let (nodes, roads): (Vec<_>, Vec<_>) = rows.unzip();
        let (nodes, mut roads) = (nodes.concat(), roads.concat());
        roads
            .extend(nodes.iter().zip(&nodes[side as usize..]).map(|(&a, &b)| self.join(a, b, 0.0)));
        (nodes, roads)
    }

    /// Sets the wear of both lanes of a road.
    pub fn wear(&mut self, road: RoadId, wear: f64) {
        let lane = LaneDef::new(self.asphalt).with_wear(wear);
        (0..2).for_each(|index| self.set_lane(road, index, lane).unwrap());
    }

    /// Adds a building of a type of its own.
    pub fn build(&mut self, def: BuildingTypeDef, node: NodeId) -> BuildingId {
        let building_type = self.define_building_type(def).unwrap();
        self.add_building(BuildingDef::new(building_type).with_node(node)).unwrap()
    }

    /// A service's coverage at each of these nodes, to six places.
    pub fn doors(&self, nodes: &[NodeId], service: ServiceId) -> Vec<f64> {
        nodes
            .iter()
            .map(|&node| (self.coverage_at(node, service).unwrap() * 1e6).round() / 1e6)
            .collect()
    }

    /// Defines a trade, and a type of call for it.
    pub fn brigade(&mut self, trade: TradeDef, work: f64) -> (TradeId, CallTypeId) {
        let trade = self.define_trade(trade).unwrap();
        (trade, self.define_call_type(CallTypeDef::new(trade, work)).unwrap())
    }

    /// Adds a depot for these trades, and returns its first crew.
    pub fn station(&mut self, node: NodeId, crews: u32, trades: &[TradeId]) -> CrewId {
        let depot = self.add_depot(DepotDef::new(node, crews).with_trades(trades)).unwrap();
        self.all().find(|&it| self.crew(it).unwrap().depot == Some(depot)).unwrap()
    }

    /// Runs until a call is reached, and returns the tick of that.
    #[track_caller]
    pub fn reach(&mut self, call: RequestId) -> u64 {
        let reached = |town: &Self| town.request(call).unwrap().call.unwrap().reached;
        self.run_until(|town| reached(town).is_some());
        reached(self).unwrap()
    }

    /// Runs up to and including the crews' next firing, and returns its tick.
    pub fn fire(&mut self) -> u64 {
        let (now, firing) = (self.tick(), Schedule::CREWS.next(self.tick()));
        self.advance(firing + 1 - now);
        self.check_invariants().unwrap();
        firing
    }

    /// Adds a household with these members.
    pub fn family(
        &mut self,
        def: HouseholdDef,
        members: &[(Age, Sex)],
    ) -> (HouseholdId, Vec<CitizenId>) {
        let household = self.add_household(def).unwrap();
        let add = |&(age, sex)| self.add_citizen(household, CitizenDef::new(age, sex)).unwrap();
        (household, members.iter().map(add).collect())
    }
}

impl Deref for Town {
    type Target = City;

    fn deref(&self) -> &City {
        &self.city
    }
}

impl DerefMut for Town {
    fn deref_mut(&mut self) -> &mut City {
        &mut self.city
    }
}

/// A type of building that gives one service.
pub fn giving(coverage: ServiceCoverage) -> BuildingTypeDef {
    BuildingTypeDef::default().with_coverage(&[coverage])
}

/// An urgent trade whose crews drive a metre in a tick.
pub fn engines() -> TradeDef {
    TradeDef::default().with_urgent(true).with_speed(262.144)
}

/// Numbers between 0 and 1, by the seed.
pub fn chances(seed: u64) -> impl FnMut() -> f64 {
    let (dice, mut rolls) = (Dice::new(seed, 1, 0), 0);
    move || {
        rolls += 1;
        (f64::from(dice.roll(rolls)) + 0.5) / 4_294_967_296.0
    }
}

/// Worn streets of all lengths among scattered nodes, some one-way, and some nodes cut off.
pub fn irregular(town: &mut Town, seed: u64, nodes: usize) -> Vec<NodeId> {
    let mut chance = chances(seed);
    let points: Vec<_> =
        (0..nodes).map(|_| (3000.0 * chance() * chance(), 1500.0 * chance())).collect();
    let ids: Vec<_> = points.iter().map(|&(x, y)| town.add_node(x, y).unwrap()).collect();
    for (from, &(x, y)) in points.iter().enumerate() {
        let mut earlier: Vec<_> = (0..from).collect();
        earlier.sort_by_key(|&to| (points[to].0 - x).hypot(points[to].1 - y) as u32);
        for (rank, &to) in earlier.iter().take(3).enumerate().filter(|_| from % 17 != 16) {
            let street = Street::new(ids[from], ids[to]).with_one_way(rank > 0 && chance() < 0.4);
            town.lay(street, 1, 10.0 * chance() * chance());
        }
    }
    ids
}
