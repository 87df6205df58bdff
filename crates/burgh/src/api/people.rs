//! Households and citizens: the `Def` that each is made from, and the view that a query gives.

use serde::{Deserialize, Serialize};

use super::id::*;
use super::setters::setters;
use super::wire::wire;
use super::words::*;

/// A household. Its members are added one by one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HouseholdDef {
    /// Only a live household is visited.
    pub status: Status,
    /// Why it is in the city.
    pub kind: HouseholdKind,
    /// Whether it has arrived. Default true.
    pub moved_in: bool,
    /// Its money.
    pub money: i32,
    /// The worth of its goods.
    pub goods: i32,
    /// Where it lives.
    pub node: Option<NodeId>,
}

impl Default for HouseholdDef {
    fn default() -> Self {
        let (status, kind) = Default::default();
        Self { status, kind, moved_in: true, money: 0, goods: 0, node: None }
    }
}

setters!(HouseholdDef: with_status(status: Status), with_kind(kind: HouseholdKind), with_moved_in(moved_in: bool), with_money(money: i32), with_goods(goods: i32), with_node(node: NodeId));

impl From<Household> for HouseholdDef {
    fn from(Household { status, kind, moved_in, money, goods, node, .. }: Household) -> Self {
        Self { status, kind, moved_in, money, goods, node }
    }
}

wire!(HouseholdDef { status, kind, moved_in, money, goods, node });

/// A household.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Household {
    /// Its status.
    pub status: Status,
    /// Why it is in the city.
    pub kind: HouseholdKind,
    /// Whether it has arrived.
    pub moved_in: bool,
    /// Its money.
    pub money: i32,
    /// The worth of its goods.
    pub goods: i32,
    /// How many members it has, the dead and previews included.
    pub members: u32,
    /// Where it lives.
    pub node: Option<NodeId>,
    /// The update frame in which it is visited, 0 to 15.
    pub slice: u32,
}

/// An amount of money for a household: one row of a bulk write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Money {
    /// The household.
    #[cfg_attr(burgh_bindgen, required)]
    pub household: HouseholdId,
    /// The amount.
    #[cfg_attr(burgh_bindgen, required)]
    pub amount: i32,
}

impl Money {
    /// An amount for a household.
    pub fn new(household: HouseholdId, amount: i32) -> Self {
        Self { household, amount }
    }
}

wire!(Money { household, amount });

/// A citizen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CitizenDef {
    /// Their stage of life.
    pub age: Age,
    /// Their sex.
    pub sex: Sex,
    /// The dead stay members of their household until they are removed.
    pub dead: bool,
    /// A preview does not count as a member yet. A destroyed citizen counts as the dead do.
    pub status: Status,
}

impl CitizenDef {
    /// A living citizen.
    pub fn new(age: Age, sex: Sex) -> Self {
        Self { age, sex, ..Self::default() }
    }
}

setters!(CitizenDef: with_dead(dead: bool), with_status(status: Status));

impl From<Citizen> for CitizenDef {
    fn from(Citizen { age, sex, dead, status, .. }: Citizen) -> Self {
        Self { age, sex, dead, status }
    }
}

wire!(CitizenDef { age, sex, dead, status });

/// A citizen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Citizen {
    /// Their household.
    pub household: HouseholdId,
    /// Their stage of life.
    pub age: Age,
    /// Their sex.
    pub sex: Sex,
    /// Whether they are dead.
    pub dead: bool,
    /// Their status.
    pub status: Status,
    /// Whether they are on the list of seekers.
    pub seeking: bool,
    /// Whom they would want.
    pub wants: Wants,
    /// The update frame in which they are visited, 0 to 15.
    pub slice: u32,
}

/// A citizen who is looking for a partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seeker {
    /// The citizen.
    pub citizen: CitizenId,
    /// Their household.
    pub household: HouseholdId,
    /// Their sex.
    pub sex: Sex,
    /// Whom they want.
    pub wants: Wants,
    /// The tick on which they began to look.
    pub since: u64,
}

/// Which seekers to take off the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SeekerQuery {
    /// At most so many, longest-waiting first. By default, all.
    pub most: u32,
    /// Only this citizen, who must be seeking.
    pub citizen: Option<CitizenId>,
}

impl Default for SeekerQuery {
    fn default() -> Self {
        Self::first(u32::MAX)
    }
}

impl SeekerQuery {
    /// The `most` who have waited longest.
    pub fn first(most: u32) -> Self {
        Self { most, citizen: None }
    }

    /// One seeker.
    pub fn only(citizen: CitizenId) -> Self {
        Self { most: 1, citizen: Some(citizen) }
    }
}

wire!(SeekerQuery { most, citizen });
