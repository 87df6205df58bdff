//! The reference city as plain data, from which every engine builds its own.

use std::collections::BTreeSet;

use burgh_frame::SLICES;
use burgh_modifier::Mode;
use burgh_num::Dice;

pub(crate) const SEED: u64 = 42;
pub(crate) const STATS: usize = 32;
/// `park_entertainment`.
pub(crate) const ENTERTAINMENT: usize = 0;
pub(crate) const MINIMUM: i32 = 1000;
pub(crate) const TIME_FACTORS: [f64; 8] = [0.5, 0.5, 0.375, 0.625, 0.25, 0.75, 0.5, 0.4375];
/// Pool, then range, capacity and magnitude.
pub(crate) const PARK_TYPES: [(u16, [f64; 3]); 4] = [
    (250, [300.0, 400.0, 0.5]),
    (625, [400.0, 800.0, 1.0]),
    (4000, [600.0, 2000.0, 1.5]),
    (12_000, [900.0, 6000.0, 2.5]),
];
pub(crate) const BUILDING_TYPES: usize = 16;
pub(crate) const UPGRADE_TYPES: usize = 8;
pub(crate) const POLICIES: usize = 20;

/// A stat, a mode and a range.
pub(crate) type Effect = (usize, Mode, f64, f64);

/// The effects of policy, building type or upgrade type number `number`.
pub(crate) fn effects(number: usize, count: usize, size: f64) -> Vec<Effect> {
    let effect = |place: usize| {
        // Stats 1 to 3 are Burgh's own additions, which the peers lack.
        let stat = (number * 3 + place * 7) % (STATS - 3);
        let stat = if stat == ENTERTAINMENT { stat } else { stat + 3 };
        (stat, [Mode::Relative, Mode::Absolute, Mode::InverseRelative][stat % 3], size / 4.0, size)
    };
    (0..count).map(effect).collect()
}

pub(crate) fn policy_effects(policy: usize) -> Vec<Effect> {
    effects(policy, 2, 0.1)
}

/// In 0..=1.
pub(crate) fn slider(policy: usize) -> f64 {
    (policy % 5) as f64 / 4.0
}

pub(crate) fn building_effects(building_type: usize) -> Vec<Effect> {
    effects(building_type, 2, 0.0002)
}

pub(crate) fn upgrade_effects(upgrade_type: usize) -> Vec<Effect> {
    effects(upgrade_type, 1, 0.0001)
}

/// What the host adds to a household's money each time.
pub(crate) fn payment(household: usize) -> i32 {
    (household * 7919 % 101) as i32 - 45
}

/// A building's efficiency factor in one of the host's rounds.
pub(crate) fn efficiency(building: usize, round: u64) -> f64 {
    (32 + (building as u64 * 13 + round * 7) % 48) as f64 / 64.0
}

pub(crate) struct Citizen {
    /// The index that Burgh gives them, which keys their dice.
    pub(crate) key: u32,
    pub(crate) slice: u8,
    pub(crate) grown: bool,
    pub(crate) female: bool,
}

pub(crate) struct Household {
    index: u32,
    pub(crate) slice: u8,
    pub(crate) tourist: bool,
    pub(crate) money: i32,
    pub(crate) goods: i32,
    pub(crate) members: Vec<Citizen>,
}

pub(crate) struct Road {
    index: u32,
    pub(crate) slice: u8,
    /// Each lane's type and wear.
    pub(crate) lanes: Vec<(u8, f64)>,
}

pub(crate) struct Park {
    pub(crate) park_type: usize,
    pub(crate) renters: u32,
}

pub(crate) struct Building {
    pub(crate) building_type: usize,
    pub(crate) upgrades: Vec<usize>,
}

/// Things of one kind: all that are built at first, then those that take the places of a tenth.
pub(crate) struct Churned<T> {
    first: Vec<T>,
    rebuilt: Vec<(usize, T)>,
}

impl<T> Churned<T> {
    /// Builds them in an engine, and returns its handles for those that are left, by place.
    pub(crate) fn build<E, H: Copy>(
        &self,
        engine: &mut E,
        add: impl Fn(&mut E, usize, &T) -> H,
        remove: impl Fn(&mut E, H),
    ) -> Vec<H> {
        let mut handles: Vec<H> =
            self.first.iter().enumerate().map(|(place, thing)| add(engine, place, thing)).collect();
        self.rebuilt.iter().for_each(|&(place, _)| remove(engine, handles[place]));
        self.rebuilt.iter().for_each(|(place, thing)| handles[*place] = add(engine, *place, thing));
        handles
    }

    /// Those that are left, by place.
    pub(crate) fn last(&self) -> Vec<&T> {
        let mut things: Vec<_> = self.first.iter().collect();
        self.rebuilt.iter().for_each(|(place, thing)| things[*place] = thing);
        things
    }
}

/// The reference city.
pub struct Blueprint {
    pub(crate) households: Churned<Household>,
    pub(crate) roads: Churned<Road>,
    pub(crate) parks: Churned<Park>,
    pub(crate) buildings: Churned<Building>,
}

/// The indices that Burgh gives things of one kind: always the lowest that is free.
#[derive(Default)]
struct Indices {
    given: u32,
    free: BTreeSet<u32>,
}

impl Indices {
    /// An index, and the slice that follows from it.
    fn take(&mut self) -> (u32, u8) {
        let index = self.free.pop_first().unwrap_or(self.given);
        self.given = self.given.max(index + 1);
        (index, (index as usize % SLICES) as u8)
    }
}

#[derive(Default)]
struct Planner {
    rolls: u64,
    households: Indices,
    citizens: Indices,
    roads: Indices,
}

impl Planner {
    fn below(&mut self, bound: u32) -> u32 {
        self.rolls += 1;
        Dice::new(SEED, 300, 0).roll(self.rolls) % bound
    }

    fn churn<T>(
        &mut self,
        count: usize,
        plan: fn(&mut Self, usize) -> T,
        forget: fn(&mut Self, &T),
    ) -> Churned<T> {
        let first: Vec<T> = (0..count).map(|place| plan(self, place)).collect();
        let places: Vec<_> =
            (0..count / 10).map(|ten| ten * 10 + self.below(10) as usize).collect();
        places.iter().for_each(|&place| forget(self, &first[place]));
        Churned {
            first,
            rebuilt: places.into_iter().map(|place| (place, plan(self, place))).collect(),
        }
    }

    fn household(&mut self, place: usize) -> Household {
        let grown = if self.below(5) == 0 { 1 } else { 2 };
        let members = (0..[1, 3, 2, 4, 1, 3, 2, 5, 1, 3][place % 10]).map(|member| {
            let (key, slice) = self.citizens.take();
            Citizen { key, slice, grown: member < grown, female: self.below(2) == 0 }
        });
        let members = members.collect();
        let (index, slice) = self.households.take();
        Household {
            members,
            index,
            slice,
            tourist: self.below(20) == 0,
            money: self.below(8000).cast_signed(),
            goods: self.below(1000).cast_signed(),
        }
    }

    fn forget_household(&mut self, household: &Household) {
        self.households.free.insert(household.index);
        self.citizens.free.extend(household.members.iter().map(|member| member.key));
    }

    fn road(&mut self, place: usize) -> Road {
        let (lane_type, wear) = (self.below(8) as u8, f64::from(self.below(128)) / 128.0);
        // 2 to 12, and 6 on average; scrambled, so that a slice gets every width.
        let widths = [2, 3, 4, 4, 5, 6, 6, 8, 10, 12];
        let count = widths[(place + place / 10 * 7 + place / 170) % 10];
        let (index, slice) = self.roads.take();
        Road {
            index,
            slice,
            lanes: (0..count).map(|lane| ((lane_type + lane / 4) % 8, wear)).collect(),
        }
    }

    fn park(&mut self, place: usize) -> Park {
        Park { park_type: place % PARK_TYPES.len(), renters: self.below(6) }
    }

    fn building(&mut self, place: usize) -> Building {
        let upgrades =
            (0..1 + place % 2).map(|_| self.below(UPGRADE_TYPES as u32) as usize).collect();
        Building { building_type: place % BUILDING_TYPES, upgrades }
    }
}

impl Blueprint {
    /// The reference city has a million citizens.
    pub fn new(citizens: usize) -> Self {
        let planner = &mut Planner::default();
        Self {
            households: planner.churn(
                citizens * 2 / 5,
                Planner::household,
                Planner::forget_household,
            ),
            roads: planner.churn(citizens / 10, Planner::road, |planner, road| {
                planner.roads.free.insert(road.index);
            }),
            parks: planner.churn(citizens / 500, Planner::park, |_, _| {}),
            buildings: planner.churn(citizens / 500, Planner::building, |_, _| {}),
        }
    }
}
