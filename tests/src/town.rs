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

    /// A two-lane road with this wear, still to be added.
    pub fn two_lanes(&self, wear: f64) -> RoadDef {
        RoadDef::new([LaneDef::new(self.asphalt).with_wear(wear); 2])
    }

    /// Joins two nodes with a two-lane road.
    pub fn join(&mut self, from: NodeId, to: NodeId, wear: f64) -> RoadId {
        let road = self.two_lanes(wear).with_street(Street::new(from, to));
        self.add_road(road).unwrap()
    }

    /// A straight row of new roads, 100 m each, going east from (0, `y`).
    pub fn row(&mut self, y: f64, roads: u32) -> (Vec<NodeId>, Vec<RoadId>) {
        let nodes: Vec<_> =
            (0..=roads).map(|x| self.add_node(100.0 * f64::from(x), y).unwrap()).collect();
        let roads = nodes.windows(2).map(|ends| self.join(ends[0], ends[1], 0.0)).collect();
        (nodes, roads)
    }

    /// Sets the wear of both lanes of a road.
    pub fn wear(&mut self, road: RoadId, wear: f64) {
        let lane = LaneDef::new(self.asphalt).with_wear(wear);
        (0..2).for_each(|index| self.set_lane(road, index, lane).unwrap());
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
