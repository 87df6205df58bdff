//! A slow, plain model of the rules, to hold the city against.
//!
//! It keeps things as they were defined, has no caches, and shares only the dice with the city. It
//! leaves out the built-in crews, which must stay off, and the pace at which coverage spreads. For what
//! depends on that pace, see `consequences.rs`.

mod calls;
mod cells;
mod commands;
mod compare;
mod consequences;
mod content;
mod doors;
mod game;
mod modifiers;
pub(crate) mod numbers;
mod refusal;
mod refusals;
mod review;

mod streets;
mod systems;
mod ties;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::rc::Rc;

use burgh::*;

use self::numbers::{Pair, Real};

#[derive(Clone)]
struct CallType {
    def: CallTypeDef,
    /// Opened, done, cancelled and missed.
    counts: [u64; 4],
    /// The ticks that each call waited for its first crew.
    waits: Vec<u64>,
}

impl CallType {
    fn new(def: CallTypeDef) -> Self {
        Self { def, counts: [0; 4], waits: Vec::new() }
    }
}

#[derive(Clone)]
struct OpenCall {
    call_type: CallTypeId,
    node: NodeId,
    priority: u32,
    deadline: Option<u64>,
    reached: Option<u64>,
    missed: bool,
}

/// The things of one kind, in the order of their ids.
#[derive(Clone)]
struct Table<T>(BTreeMap<Id, T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Table<T> {
    fn find(&self, id: impl Into<Id>) -> Option<&T> {
        self.0.get(&id.into())
    }

    fn ids_where(&self, wanted: impl Fn(&T) -> bool) -> Vec<Id> {
        self.iter().filter(|(_, thing)| wanted(thing)).map(|(&id, _)| id).collect()
    }

    /// The slice of the next thing to be added, which takes the lowest index that is free.
    fn next_slice(&self) -> u64 {
        (0..).find(|&index| self.keys().all(|id| u64::from(id.index()) != index)).unwrap() % 16
    }
}

impl<T> Deref for Table<T> {
    type Target = BTreeMap<Id, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Table<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T, K: Into<Id>> Index<K> for Table<T> {
    type Output = T;

    fn index(&self, id: K) -> &T {
        &self.0[&id.into()]
    }
}

impl<T, K: Into<Id>> IndexMut<K> for Table<T> {
    fn index_mut(&mut self, id: K) -> &mut T {
        self.0.get_mut(&id.into()).unwrap()
    }
}

fn typed<K: TryFrom<Id, Error = Error>>(id: Id) -> K {
    id.try_into().unwrap()
}

#[derive(Clone, Copy)]
struct Node {
    /// Metres east and north.
    point: (f64, f64),
    district: Option<DistrictId>,
}

/// A policy that is on in a district.
#[derive(Clone, Copy)]
struct LocalPolicy {
    slider: Option<f64>,
    until: Option<u64>,
}

#[derive(Clone)]
struct Building {
    /// It has a maintenance just while its type has an upkeep.
    def: BuildingDef,
    upgrades: Vec<Id>,
    /// Its type's `efficiency_stat`, as it last read that.
    stat: Pair,
}

#[derive(Clone)]
struct Park {
    def: ParkDef,
    maintenance: i64,
    /// Range, capacity and magnitude.
    coverage: Option<[Real; 3]>,
}

#[derive(Clone)]
struct Road {
    def: RoadDef,
    /// One for each of `def.lanes`.
    wear: Vec<Real>,
    slice: u64,
    claim: Option<(Id, u32)>,
}

#[derive(Clone)]
struct Household {
    def: HouseholdDef,
    members: Vec<Id>,
    slice: u64,
}

#[derive(Clone)]
struct Citizen {
    def: CitizenDef,
    household: Id,
    slice: u64,
}

#[derive(Clone)]
struct Request {
    target: Id,
    priority: i32,
    opened: u64,
    group: u32,
    dispatch_index: u32,
    with_host: bool,
    call: Option<OpenCall>,
}

/// What a refresh gave, in the city or in one district.
#[derive(Clone, Default, PartialEq)]
struct Refreshed {
    /// Only the stats that are changed.
    pairs: BTreeMap<StatId, Pair>,
    options: BTreeSet<OptionId>,
}

/// The model of one city.
#[derive(Clone, Default)]
pub struct Model {
    seed: u64,
    tick: u64,
    settings: Settings,
    present: BTreeSet<Id>,
    /// How many things have had each index of each kind.
    generations: BTreeMap<(Kind, u64), u64>,
    names: Table<String>,
    policies: Table<PolicyDef>,
    /// When those that are on for a time go off.
    policy_ends: Table<u64>,
    building_types: Table<BuildingTypeDef>,
    upgrade_types: Table<UpgradeTypeDef>,
    services: Table<ServiceDef>,
    trades: Table<TradeDef>,
    rules: Table<RuleDef>,
    call_types: Table<CallType>,
    park_types: Table<ParkTypeDef>,
    lane_types: Table<LaneTypeDef>,
    districts: Table<BTreeMap<PolicyId, LocalPolicy>>,
    nodes: Table<Node>,
    buildings: Table<Building>,
    upgrades: Table<UpgradeDef>,
    parks: Table<Park>,
    roads: Table<Road>,
    households: Table<Household>,
    citizens: Table<Citizen>,
    requests: Table<Request>,
    depots: Table<DepotDef>,
    /// Of the parks and buildings that were given any.
    entrances: Table<BTreeSet<NodeId>>,
    columns: Table<cells::Column>,
    /// The thing that has taken the place of each.
    successors: BTreeMap<Id, Id>,
    /// Each crew's depot.
    crews: Table<Option<Id>>,
    /// Each with the tick when they began, longest-waiting first.
    seekers: Vec<(Id, u64)>,
    citywide: Refreshed,
    local: Table<Refreshed>,
    ticks_waited: u64,
    seekers_added_last: u32,
    /// All that has ever happened.
    log: Vec<Event>,
    events_compared: usize,
    /// The policies whose time has run out since then: when, which and where.
    expired: Vec<(u64, PolicyId, Option<DistrictId>)>,
    /// What households still lacked at the last firing of each day.
    unmet: BTreeMap<u64, i64>,
    /// A city that gets the same commands and ticks.
    witness: Option<Rc<City>>,
}

impl Model {
    /// The model of `City::new(seed)`.
    pub fn new(seed: u64) -> Self {
        let mut model = Self { seed, witness: Some(City::new(seed).into()), ..Self::default() };
        for name in ["park_entertainment", "wear_rate", "park_decay", "repair_rate"] {
            model.carry_out(Command::DefineStat { name: name.into() });
        }
        model.carry_out(Command::AddDistrict {});
        let trade = |stat| Command::DefineTrade { trade: TradeDef::default().with_stat(stat) };
        for (name, command) in [
            ("parks", Command::DefineService { service: ServiceDef::default() }),
            ("roads", trade(StatId::WEAR_RATE)),
            ("parks", trade(StatId::PARK_DECAY)),
        ] {
            let id = model.carry_out(command)[0];
            model.names.insert(id, name.into());
        }
        model
    }

    /// Gives the model a command to which the city gave `answer`, and panics unless that was right.
    pub fn follow(&mut self, command: &Command, answer: &Result<Outcome, Error>) {
        let refusals = self.refusals(command);
        let ids = match answer {
            Err(error) => {
                let is_due = refusals.contains(&refusal::Refusal::of(error));
                return assert!(is_due, "{command:?} is refused with {error:?}, not {refusals:?}");
            }
            Ok(Outcome::Added(id)) => vec![*id],
            Ok(Outcome::Seekers(taken)) => {
                taken.iter().map(|seeker| seeker.citizen.into()).collect()
            }
            Ok(Outcome::Split(split)) => vec![split.node.into(), split.road.into()],
            Ok(_) => Vec::new(),
        };
        assert_eq!(refusals, [], "{command:?} is accepted");
        assert_eq!(ids, self.carry_out(command.clone()), "{command:?}");
        self.witness_mut().apply(command.clone()).unwrap();
    }

    /// The id with the lowest free index.
    fn new_id(&mut self, kind: Kind) -> Id {
        let first = (kind as u64 + 1) << 58;
        let taken = self.present.range(Id::from_bits(first)..Id::from_bits(first + (1 << 58)));
        let index = taken.zip(0..).take_while(|(id, index)| id.index() == *index).count() as u64;
        let generation = self.generations.entry((kind, index)).or_default();
        *generation += 1;
        let id = Id::from_bits(first + (index << 32) + *generation);
        self.present.insert(id);
        id
    }

    fn upkeep(&self, building: &Building) -> Option<BuildingUpkeep> {
        self.building_types[building.def.building_type].upkeep
    }

    fn district_at(&self, node: Option<NodeId>) -> Option<DistrictId> {
        self.nodes[node?].district
    }

    fn park_district(&self, park: &Park) -> Option<DistrictId> {
        park.def.district.or(self.district_at(park.def.node))
    }

    fn road_district(&self, road: &Road) -> Option<DistrictId> {
        let ends = road.def.street.into_iter().flat_map(|street| [street.from, street.to]);
        road.def.district.into_iter().chain(ends.flat_map(|end| self.nodes[end].district)).next()
    }

    fn request_for(&self, target: Id) -> Option<Id> {
        self.requests
            .iter()
            .find(|(_, it)| it.target == target && it.call.is_none())
            .map(|(&id, _)| id)
    }

    fn claimant(&self, road: &Road) -> Option<Id> {
        let (request, index) = road.claim?;
        (self.requests.find(request)?.dispatch_index == index).then_some(request)
    }

    fn status(&self, id: Id) -> Option<Status> {
        let statuses = [
            self.buildings.find(id).map(|building| building.def.status),
            self.upgrades.find(id).map(|upgrade| upgrade.status),
            self.parks.find(id).map(|park| park.def.status),
            self.roads.find(id).map(|road| road.def.status),
            self.households.find(id).map(|household| household.def.status),
            self.citizens.find(id).map(|citizen| citizen.def.status),
            self.depots.find(id).map(|depot| depot.status),
        ];
        statuses.into_iter().flatten().next()
    }
}

fn fleet(depot: &DepotDef) -> usize {
    let hundredths = f64::from(depot.crews) * numbers::hundredths(&depot.efficiency);
    let fields_any = depot.status == Status::Live && hundredths > 0.0;
    if fields_any { (hundredths / 100.0).round().max(1.0) as usize } else { 0 }
}
