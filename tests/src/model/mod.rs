//! A slow, plain model of the rules, to hold the city against.
//!
//! It keeps things as they were defined, has no caches, and shares only the dice with the city. It
//! leaves out the built-in crews, which must stay off, and coverage along the streets.

mod commands;
mod compare;
pub(crate) mod numbers;
mod refusals;
mod systems;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Deref, DerefMut, Index, IndexMut};

use burgh::*;

use self::numbers::{Pair, Real};

/// The things of one kind, in the order of their ids.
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

    fn emptiest_slice(&self, slice_of: impl Fn(&T) -> u64) -> u64 {
        let size = |slice| self.values().filter(|thing| slice_of(thing) == slice).count();
        (0..16).min_by_key(|&slice| (size(slice), slice)).unwrap()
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

struct Building {
    def: BuildingDef,
    upgrades: Vec<Id>,
}

struct Park {
    def: ParkDef,
    maintenance: i64,
    /// Range, capacity and magnitude.
    coverage: Option<[Real; 3]>,
}

struct Road {
    def: RoadDef,
    /// One for each of `def.lanes`.
    wear: Vec<Real>,
    slice: u64,
    claim: Option<(Id, u32)>,
}

struct Household {
    def: HouseholdDef,
    members: Vec<Id>,
    slice: u64,
}

struct Citizen {
    def: CitizenDef,
    household: Id,
    slice: u64,
}

struct Request {
    target: Id,
    priority: i32,
    opened: u64,
    group: u32,
    dispatch_index: u32,
    with_host: bool,
}

/// What a refresh gave, in the city or in one district.
#[derive(Clone, Default, PartialEq)]
struct Refreshed {
    /// By the index of the stat.
    pairs: Vec<Pair>,
    options: BTreeSet<OptionId>,
}

/// The model of one city.
#[derive(Default)]
pub struct Model {
    seed: u64,
    tick: u64,
    settings: Settings,
    present: BTreeSet<Id>,
    /// How many things have had each index of each kind.
    generations: BTreeMap<(Kind, u64), u64>,
    stats: Table<String>,
    options: Table<String>,
    policies: Table<PolicyDef>,
    /// Of building types and upgrade types.
    effects: Table<Vec<Effect>>,
    park_types: Table<ParkTypeDef>,
    lane_types: Table<LaneTypeDef>,
    districts: Table<BTreeMap<PolicyId, Option<f64>>>,
    nodes: Table<(f64, f64)>,
    buildings: Table<Building>,
    upgrades: Table<UpgradeDef>,
    parks: Table<Park>,
    roads: Table<Road>,
    households: Table<Household>,
    citizens: Table<Citizen>,
    requests: Table<Request>,
    depots: Table<DepotDef>,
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
}

impl Model {
    /// The model of `City::new(seed)`.
    pub fn new(seed: u64) -> Self {
        let mut model = Self { seed, ..Self::default() };
        for name in ["park_entertainment", "wear_rate", "park_decay", "repair_rate"] {
            model.carry_out(Command::DefineStat { name: name.into() });
        }
        model.carry_out(Command::AddDistrict {});
        model
    }

    /// Gives the model a command to which the city gave `answer`, and panics unless that was right.
    pub fn follow(&mut self, command: &Command, answer: &Result<Outcome, Error>) {
        let refusals = self.refusals(command);
        let ids = match answer {
            Err(error) => {
                let is_due = refusals.contains(&refusals::Refusal::of(error));
                return assert!(is_due, "{command:?} is refused with {error:?}, not {refusals:?}");
            }
            Ok(Outcome::Added(id)) => vec![*id],
            Ok(Outcome::Seekers(taken)) => {
                taken.iter().map(|seeker| seeker.citizen.into()).collect()
            }
            Ok(_) => Vec::new(),
        };
        assert_eq!(refusals, [], "{command:?} is accepted");
        assert_eq!(ids, self.carry_out(command.clone()), "{command:?}");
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

    fn request_for(&self, target: Id) -> Option<Id> {
        self.requests.iter().find(|(_, request)| request.target == target).map(|(&id, _)| id)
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
