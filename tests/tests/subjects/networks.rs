//! Crews and coverage on irregular, lopsided networks: villages of all sizes, joined by long and wide
//! roads, with one-way streets, loops and dead ends, and a player who never stops building.

use std::collections::BTreeMap;

use burgh::*;
use burgh_num::Dice;
use burgh_num::strategies::seeded;
use burgh_tests::doors::{self, Offer};
use burgh_tests::plain;
use burgh_tests::town::Town;
use proptest::prelude::*;

/// The host's visits in a day.
const LOOKS: u64 = 32;

struct Country {
    town: Town,
    dice: Dice,
    rolls: u64,
}

impl Country {
    fn below(&mut self, bound: usize) -> usize {
        self.rolls += 1;
        self.dice.roll(self.rolls) as usize % bound
    }

    fn pick<T: Copy>(&mut self, list: &[T]) -> T {
        list[self.below(list.len())]
    }

    fn any_node(&mut self) -> NodeId {
        self.pick(&self.town.nodes().collect::<Vec<_>>())
    }

    fn node_near(&mut self, node: NodeId, metres: usize) -> NodeId {
        let Node { x, y, .. } = self.town.node(node).unwrap();
        let [east, north] = [(); 2].map(|()| self.below(2 * metres) as f64 - metres as f64);
        self.town.add_node(x + east, y + north).unwrap()
    }

    fn street(&mut self, from: NodeId, to: NodeId, one_way: bool) {
        let (street, lanes) = (Street::new(from, to).with_one_way(one_way), 1 + self.below(2));
        let wear = self.below(100) as f64 / 100.0;
        self.town.lay(if from == to { street.with_length(150.0) } else { street }, lanes, wear);
    }

    /// Every node leads to every other, since a one-way street is only ever a second way.
    fn new(seed: u64) -> Self {
        let mut it = Self { town: Town::default(), dice: Dice::new(seed, 0, 0), rolls: 0 };
        it.town.subscribe(&[]);
        it.town.add_node(0.0, 0.0).unwrap();
        for _ in 0..2 + it.below(4) {
            let (from, lanes) = (it.any_node(), 2 + it.below(3));
            let mut village = vec![it.node_near(from, 5000)];
            it.town.lay(Street::new(from, village[0]), lanes, 0.0);
            for _ in 0..it.pick(&[3, 10, 30, 120]) {
                let (from, other) = (it.pick(&village), it.pick(&village));
                let metres = it.pick(&[20, 80, 300]);
                let to = it.node_near(from, metres);
                it.street(from, to, false);
                village.push(to);
                if it.below(3) == 0 {
                    it.street(other, to, true);
                }
            }
        }
        it
    }

    fn road_km(&self) -> f64 {
        self.town.roads().map(|it| self.town.road(it).unwrap().length / 1000.0).sum()
    }

    /// The day's work, divided by a crew's: each 100 m of lane needs 0.5, and a crew does 240.
    fn least_fleet(&self) -> f64 {
        let roads = self.town.roads().map(|it| self.town.road(it).unwrap());
        roads.map(|road| road.length / 100.0 * f64::from(road.lanes) * 0.5 / 240.0).sum()
    }

    fn add_depots(&mut self, depots: u32, crews_each: u32) {
        for _ in 0..depots {
            let node = self.any_node();
            self.town.add_depot(DepotDef::new(node, crews_each)).unwrap();
        }
    }

    fn edit(&mut self) {
        let (node, road) = (self.any_node(), self.pick(&self.town.roads().collect::<Vec<_>>()));
        let (street, flag) = (self.town.road(road).unwrap().street, self.below(2) == 0);
        match (self.below(10), street) {
            (0, _) => self.town.remove(road).unwrap(),
            (1, _) => self.town.set_passable(road, flag).unwrap(),
            (2, Some(street)) => {
                self.town.set_street(road, Some(street.with_one_way(flag))).unwrap()
            }
            (3 | 4, Some(_)) => _ = self.town.split_road(road, 0.3).unwrap(),
            (5, Some(street)) => {
                let near = self.pick(&self.town.node(street.to).unwrap().roads);
                self.street(street.from, self.town.road(near).unwrap().street.unwrap().to, flag);
            }
            (6, _) => self.street(node, node, flag),
            (7, _) if self.below(4) == 0 => self.town.remove(node).unwrap(),
            _ => {
                let end = self.node_near(node, 100);
                self.street(node, end, false);
            }
        }
    }

    /// Adds a building that is the only source of a service, and gives what it offers.
    fn add_source(&mut self) -> (BuildingId, ServiceId, Offer) {
        let (node, range) = (self.any_node(), self.pick(&[150.0, 2500.0, 10_000.0]));
        let service = self.town.define_service(ServiceDef::default()).unwrap();
        let gives = ServiceCoverage::new(service, range, 1.0).with_capacity(20.0);
        let def = BuildingTypeDef::default().with_coverage(&[gives]);
        let def = BuildingDef::new(self.town.define_building_type(def).unwrap()).with_node(node);
        let building = self.town.add_building(def).unwrap();
        (
            building,
            service,
            Offer {
                source: building.into(),
                starts: vec![node],
                range,
                capacity: Some(20.0),
                magnitude: 1.0,
            },
        )
    }

    /// Adds a service of any kind, and a few overlapping sources of it that have room for little.
    fn add_crowded_service(&mut self, pipes: TradeId, columns: [ColumnId; 2]) -> ServiceId {
        let mut def =
            ServiceDef::default().with_falloff(self.pick(&[Falloff::Linear, Falloff::None]));
        let [on_nodes, on_homes] = columns.map(|it| Some(Demand::from_column(it)));
        def.demand = self.pick(&[
            None,
            Some(Demand::default().with_child(1.0).with_adult(0.25)),
            on_nodes,
            on_homes,
        ]);
        def.carried_by = self.pick(&[None, None, Some(pipes)]);
        let service = self.town.define_service(def).unwrap();
        for _ in 0..5 {
            let gives = ServiceCoverage::new(
                service,
                self.pick(&[150.0, 2500.0, 10_000.0]),
                self.pick(&[0.5, 3.0]),
            );
            let def = BuildingTypeDef::default()
                .with_coverage(&[gives.with_capacity(self.pick(&[0.05, 0.2]))]);
            let def = BuildingDef::new(self.town.define_building_type(def).unwrap())
                .with_node(self.any_node());
            let def = def.with_efficiency(&[self.pick(&[0.6, 1.0])]);
            let (building, entrance) = (self.town.add_building(def).unwrap(), self.any_node());
            self.town.set_entrances(building, &[entrance]).unwrap();
        }
        service
    }

    /// Gives a node more of every kind of demand.
    fn settle(&mut self, node: NodeId, [on_nodes, on_homes]: [ColumnId; 2]) {
        let (children, amount) = (self.below(40), 1 + self.below(500));
        let members =
            [vec![(Age::Adult, Sex::Female)], vec![(Age::Child, Sex::Male); children]].concat();
        let (home, _) = self.town.family(HouseholdDef::default().with_node(node), &members);
        self.town.add_number(node, on_nodes, amount as f64).unwrap();
        self.town.set_number(home, on_homes, amount as f64 / 4.0).unwrap();
    }

    /// Runs twenty days, and gives the highest wear of the last ten and their kilometres a day.
    fn service(&mut self) -> (f64, f64) {
        self.town.days(10.0);
        let (before, mut peak) = (self.town.totals().crew_km, 0.0_f64);
        for _ in 0..10 * LOOKS {
            self.town.advance(TICKS_PER_DAY / LOOKS);
            peak = self.town.roads().map(|road| self.town.wear_of(road)).fold(peak, f64::max);
        }
        (peak, (self.town.totals().crew_km - before) / 10.0)
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn under_constant_edits_all_that_can_be_reached_is_served(seed in any::<u64>().no_shrink()) {
        let mut country = Country::new(seed);
        country.add_depots(3, (4.0 * country.least_fleet()).ceil() as u32);
        let mut waiting_since = BTreeMap::new();
        for look in 0..12 * LOOKS {
            country.edit();
            let town = &mut country.town;
            town.advance(TICKS_PER_DAY / LOOKS);
            let reachable = plain::reachable(town);
            for road in town.roads() {
                prop_assert_eq!(town.is_reachable(road)?, reachable.contains(&road.into()), "{}", road);
            }
            let open = town.requests().filter(|&it| reachable.contains(&town.request(it).unwrap().target));
            waiting_since = open.map(|it| (it, *waiting_since.get(&it).unwrap_or(&look))).collect();
            for (&request, since) in &waiting_since {
                prop_assert!(look - since < 3 * LOOKS, "{request}: {:?}", town.explain_request(request));
            }
            if look % LOOKS == 0 {
                town.check_invariants()?;
            }
        }
        prop_assert!(country.town.totals().requests_closed > 0);
    }

    /// With one source to a service, a door's value is that of one moment, which the plain search can date.
    #[test]
    fn under_constant_edits_no_door_is_a_day_old_and_a_moved_source_goes_first(seed in any::<u64>().no_shrink()) {
        let mut country = Country::new(seed);
        let budget = country.pick(&[1, 96]);
        country.town.configure(|it| it.coverage.search_budget = budget);
        let mut sources = [(); 12].map(|()| country.add_source());
        let (mut people, mut past, mut late) = (BTreeMap::new(), Vec::new(), 0);
        for _ in 0..3 * LOOKS {
            country.edit();
            let (home, site, moved) = (country.any_node(), country.any_node(), country.below(48));
            let town = &mut country.town;
            town.family(HouseholdDef::default().with_node(home), &[(Age::Child, Sex::Male); 3]);
            *people.entry(home).or_default() += 3.0;
            let moved = Some(moved).filter(|&it| sources.get(it).is_some_and(|it| it.2.starts != [site]));
            if let Some((building, _, offer)) = moved.map(|it| &mut sources[it]) {
                town.set_node(*building, Some(site))?;
                offer.starts = vec![site];
            }
            past.push(sources.clone().map(|(_, service, offer)| match town.contains(offer.starts[0]) {
                true => doors::two_steps(town, service, &[offer], &people).1,
                false => BTreeMap::new(),
            }));

            town.advance(512);
            for (source, &(_, service, _)) in sources.iter().enumerate() {
                for node in town.nodes() {
                    let found = town.coverage_at(node, service)?;
                    let age = past.iter().rev().position(|then| (then[source].get(&node).unwrap_or(&0.0) - found).abs() < 1e-6);
                    let limit = if Some(source) == moved { 1 } else { LOOKS as usize };
                    let is_first_round = past.len() < limit && found == 0.0;
                    prop_assert!(age.is_some_and(|age| age < limit) || is_first_round, "{service} at {node} is {found}, of age {age:?}");
                    late += u32::from(age > Some(0));
                }
            }
            town.advance(TICKS_PER_DAY / LOOKS - 512);
        }
        prop_assert!(late > 0, "no door ever waited for the round");
        country.town.check_invariants()?;
    }

    /// The law of the two-step floating catchment: crowding shares out the supply, and makes or loses none.
    #[test]
    fn where_every_source_is_crowded_the_demand_gets_just_what_there_is_room_for(seed in any::<u64>().no_shrink()) {
        let mut country = Country::new(seed);
        let pipes = country.town.define_trade(TradeDef::default())?;
        let columns = [ColumnDef::int(Kind::Node), ColumnDef::real(Kind::Household)].map(|it| country.town.define_column(it).unwrap());
        for road in country.town.roads().step_by(2).collect::<Vec<_>>() {
            country.town.set_trade(road, pipes)?;
        }
        let services = [(); 6].map(|()| country.add_crowded_service(pipes, columns));
        for _ in 0..4 {
            (0..10).for_each(|_| country.edit());
            // Each source has a demand above its capacity at its own door.
            country.town.nodes().collect::<Vec<_>>().into_iter().for_each(|node| country.settle(node, columns));
            let town = &mut country.town;
            town.days(1.0);
            for service in services {
                let offers = doors::offers(town, service).into_iter().filter(|it| !it.starts.is_empty());
                let supply: f64 = offers.map(|it| it.magnitude * it.capacity.unwrap()).sum();
                let demand = doors::demand(town, service).into_iter();
                let served: f64 = demand.map(|(node, demand)| demand * town.coverage_at(node, service).unwrap()).sum();
                prop_assert!(supply > 0.0 && (served / supply - 1.0).abs() < 1e-3, "{served} of {supply}");
            }
            doors::assert_doors_are_current(town);
        }
    }

    #[test]
    fn enough_crews_keep_wear_under_3_and_drive_at_most_3_km_for_each_km(seed in any::<u64>().no_shrink()) {
        for times_the_least in [1.5, 4.0] {
            let mut country = Country::new(seed);
            country.add_depots(3, (times_the_least * country.least_fleet() / 3.0).ceil() as u32);
            let (peak, km) = country.service();
            prop_assert!(peak <= 3.0 && km <= 3.0 * country.road_km(), "{times_the_least}: wear {peak}, {km} km on {} km", country.road_km());
        }
    }

    #[test]
    fn more_crews_or_depots_never_make_service_markedly_worse(seed in any::<u64>().no_shrink()) {
        let peak = |times: u32, more_depots| {
            let mut country = Country::new(seed);
            country.add_depots(1, times * (1.5 * country.least_fleet()).ceil() as u32);
            country.add_depots(more_depots, 1);
            country.service().0
        };
        let least = peak(1, 0);
        for (times, more_depots) in [(2, 0), (10, 0), (1, 1), (1, 6)] {
            let peak = peak(times, more_depots);
            prop_assert!(peak <= 1.25 * least, "{least} became {peak} with {times} times the crews and {more_depots} more depots");
        }
    }
}
