//! The entities and components of the two ECS ports, and the host that they share.

use bevy_ecs::component::Component;
use burgh_num::Scalar;
use burgh_wear::Ends;

use crate::blueprint::{self, Blueprint, MINIMUM};
use crate::driver::Results;
use crate::plain_rules::{self, Rules, Wear};

/// An ECS's own id.
pub(crate) trait Handle: Copy + Send + Sync + 'static {}
impl<E: Copy + Send + Sync + 'static> Handle for E {}

/// A marker, so that each slice is an archetype of its own.
#[derive(Component)]
pub(crate) struct Slice<const N: u8>;

/// Evaluates `$body` with `$n` as the constant that equals `$slice`.
macro_rules! with_slice {
    ($slice:expr, $n:ident => $body:expr) => {
        with_slice!($slice, $n => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($slice:expr, $n:ident => $body:expr; $($number:literal)*) => {
        match $slice {
            $($number => {
                const $n: u8 = $number;
                $body
            })*
            _ => unreachable!("there are sixteen slices"),
        }
    };
}
pub(crate) use with_slice;

#[derive(Component)]
pub(crate) struct Household {
    pub(crate) tourist: bool,
    pub(crate) moved_in: bool,
}

#[derive(Component)]
pub(crate) struct Wealth {
    pub(crate) money: i32,
    pub(crate) goods: i32,
    /// Its place in the host's list of payments.
    pub(crate) place: u32,
}

impl Wealth {
    /// What support would pay.
    #[inline]
    pub(crate) fn shortfall(&self) -> i64 {
        i64::from(MINIMUM) - i64::from(self.money) - i64::from(self.goods)
    }
}

/// A household's members, a road's lanes or a building's upgrades.
#[derive(Component)]
pub(crate) struct Parts<E: Handle>(pub(crate) Vec<E>);

#[derive(Component)]
pub(crate) struct Citizen {
    pub(crate) key: u32,
    pub(crate) grown: bool,
    pub(crate) dead: bool,
}

/// A flag and not a marker, since moving between archetypes costs more.
#[derive(Component)]
pub(crate) struct Looking(pub(crate) bool);

#[derive(Component)]
pub(crate) struct MemberOf<E: Handle>(pub(crate) E);

#[derive(Component)]
pub(crate) struct Lane {
    pub(crate) wear: Wear,
    pub(crate) lane_type: u8,
    pub(crate) ends: Ends,
}

#[derive(Component)]
pub(crate) struct Road {
    pub(crate) native: bool,
    pub(crate) maintained: bool,
    pub(crate) wear: (Wear, Wear),
}

#[derive(Component)]
pub(crate) struct Requested(pub(crate) bool);

#[derive(Component)]
pub(crate) struct Request<E: Handle> {
    pub(crate) target: E,
    pub(crate) priority: i32,
}

#[derive(Component)]
pub(crate) struct Park(pub(crate) plain_rules::Park);

#[derive(Component)]
pub(crate) struct Building(pub(crate) u8);

#[derive(Component)]
pub(crate) struct Efficiency(pub(crate) Vec<f32>);

#[derive(Component)]
pub(crate) struct Upgrade {
    pub(crate) upgrade_type: u8,
    pub(crate) active: bool,
}

/// What building a city and reading it back need of an ECS. None of it is timed.
pub(crate) trait World {
    type Entity: Handle;
    fn add(&mut self, bundle: impl bevy_ecs::bundle::Bundle + hecs::Bundle) -> Self::Entity;
    fn remove(&mut self, entity: Self::Entity);
    fn read<T: Component, R>(&self, entity: Self::Entity, read: impl FnOnce(&T) -> R) -> Option<R>;
    fn set_parts(&mut self, whole: Self::Entity, parts: Vec<Self::Entity>);
}

/// The host's lists.
pub(crate) struct Host<E> {
    pub(crate) payments: Vec<i32>,
    households: Vec<E>,
    pub(crate) buildings: Vec<E>,
    roads: Vec<E>,
    parks: Vec<E>,
    pub(crate) history: Results,
}

fn parts<W: World>(world: &W, whole: W::Entity) -> Vec<W::Entity> {
    world.read(whole, |parts: &Parts<W::Entity>| parts.0.clone()).unwrap_or_default()
}

fn remove<W: World>(world: &mut W, whole: W::Entity) {
    parts(world, whole).into_iter().chain([whole]).for_each(|entity| world.remove(entity));
}

fn add_household<W: World>(world: &mut W, place: usize, plan: &blueprint::Household) -> W::Entity {
    let (household, wealth) = (
        Household { tourist: plan.tourist, moved_in: true },
        Wealth { money: plan.money, goods: plan.goods, place: place as u32 },
    );
    let nobody = Parts::<W::Entity>(Vec::new());
    let whole = with_slice!(plan.slice, N => world.add((household, wealth, nobody, Slice::<N>)));
    let members = plan.members.iter().map(|member| {
        let citizen = Citizen { key: member.key, grown: member.grown, dead: false };
        with_slice!(member.slice, N => world.add((citizen, Looking(false), MemberOf(whole), Slice::<N>)))
    });
    let members = members.collect();
    world.set_parts(whole, members);
    whole
}

fn add_road<W: World>(world: &mut W, _: usize, plan: &blueprint::Road) -> W::Entity {
    // Lanes carry their road's marker, which keeps a slice's lanes together in memory.
    let lanes = plan.lanes.iter().map(|&(lane_type, wear)| {
        let lane = Lane { wear: Wear::from_f64(wear), lane_type, ends: Ends::BOTH };
        with_slice!(plan.slice, N => world.add((lane, Slice::<N>)))
    });
    let (lanes, road) = (
        Parts(lanes.collect()),
        Road { native: false, maintained: true, wear: Default::default() },
    );
    with_slice!(plan.slice, N => world.add((road, lanes, Requested(false), Slice::<N>)))
}

fn add_building<W: World>(world: &mut W, _: usize, plan: &blueprint::Building) -> W::Entity {
    let upgrades = plan
        .upgrades
        .iter()
        .map(|&upgrade| world.add((Upgrade { upgrade_type: upgrade as u8, active: true },)));
    let upgrades = Parts(upgrades.collect());
    world.add((Building(plan.building_type as u8), Efficiency(vec![1.0]), upgrades))
}

impl<E: Handle> Host<E> {
    pub(crate) fn build<W: World<Entity = E>>(world: &mut W, plan: &Blueprint) -> Self {
        let households = plan.households.build(world, add_household, remove);
        let add_park = |world: &mut W, _, park: &_| {
            world.add((Park(plain_rules::Park::new(park)), Requested(false)))
        };
        Self {
            payments: (0..households.len()).map(blueprint::payment).collect(),
            households,
            roads: plan.roads.build(world, add_road, remove),
            parks: plan.parks.build(world, add_park, remove),
            buildings: plan.buildings.build(world, add_building, remove),
            history: Results::default(),
        }
    }

    pub(crate) fn results<W: World<Entity = E>>(
        &self,
        world: &W,
        rules: &Rules,
        support_paid: u64,
    ) -> Results {
        let parks = || self.parks.iter().flat_map(|&park| world.read(park, |park: &Park| park.0));
        let lanes = self.roads.iter().flat_map(|&road| parts(world, road));
        Results {
            money: self
                .households
                .iter()
                .flat_map(|&it| world.read(it, |wealth: &Wealth| wealth.money))
                .collect(),
            wear: lanes
                .flat_map(|lane| world.read(lane, |lane: &Lane| lane.wear.to_bits()))
                .collect(),
            maintenance: parks().map(|park| park.maintenance).collect(),
            support_paid,
            reals: rules.reals(parks()),
            ..self.history.clone()
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let entities = self.roads.capacity() + self.parks.capacity() + self.buildings.capacity();
        self.payments.capacity() * size_of::<i32>()
            + (entities + self.households.capacity()) * size_of::<E>()
    }
}
