//! The inverse of an order.
//!
//! Each command's inverse is worked out from the city just before it, and the order's is those from last
//! to first. They name things by the ids that they had then. A thing that an inverse makes anew is
//! *reinstated*, so that the other inverses, and the orders further down a stack, find it by its old id.

use alloc::vec::Vec;

use super::before::Before;
use super::order::Order;
use super::rebuild::{rebuild, unjoin};
use crate::api::error::{BatchError, Error, reason};
use crate::api::id::*;
use crate::api::number::factors_of;
use crate::api::words::Status;
use crate::api::{Money, PolicySwitch, features};
use crate::city::City;
use crate::wiring::commands::Command::{self, *};
use crate::wiring::declare_commands::Outcome;
use crate::wiring::thing::{Thing, as_thing};

/// An order that has been carried out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Undoable {
    /// What each command gave.
    pub outcomes: Vec<Outcome>,
    /// The order that undoes it. Its own inverse redoes it.
    pub inverse: Order,
}

impl City {
    /// The same as [`apply_all`](Self::apply_all), and gives the inverse too: an ordinary order, to keep
    /// while the city runs on, and to send to other peers. It keeps what time has done, and is refused where it
    /// would take away a thing that others have come to use. An order with a command that has no inverse is refused.
    ///
    /// ```
    /// use burgh::*;
    ///
    /// let mut city = City::new(7);
    /// let built = city.apply_undoable(&[Command::AddNode { x: 5.0, y: 0.0 }])?;
    /// let node: NodeId = built.outcomes[0].id().unwrap();
    /// let removed = city.apply_undoable(&[Command::Remove { thing: node.into() }])?;
    /// city.advance(TICKS_PER_DAY);
    ///
    /// city.apply_all(&removed.inverse)?;
    /// assert!(city.current(node).is_some());
    /// city.apply_all(&built.inverse)?;
    /// assert_eq!(city.count(Kind::Node), 0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn apply_undoable(&mut self, commands: &[Command]) -> Result<Undoable, BatchError> {
        self.atomically(|city| {
            let (mut outcomes, mut inverses) = (Vec::new(), Vec::new());
            for (index, command) in (0..).zip(commands) {
                let command = city.resolve(&outcomes, command);
                let step = city.apply_and_invert(&command, &outcomes);
                let (outcome, inverse) = step.map_err(|error| BatchError { index, error })?;
                // A thing that is made anew gets its users back, so to redo its removal is to remove it whatever uses it.
                if let Reinstate { thing, .. } = command
                    && let Some(maker) =
                        outcomes.iter().rposition(|it| *it == Outcome::Added(thing))
                {
                    inverses[maker] = Vec::from([Remove { thing }]).into();
                }
                outcomes.push(outcome);
                inverses.push(inverse);
            }
            let inverse: Vec<_> = inverses.into_iter().rev().flat_map(Vec::from).collect();
            Ok(Undoable { outcomes, inverse: inverse.into() })
        })
    }

    fn apply_and_invert(
        &mut self,
        command: &Command,
        earlier: &[Outcome],
    ) -> Result<(Outcome, Order), Error> {
        features::UNDO.require_if(true)?;
        let mut undo = Order::new();
        // If the command is at fault, its own error says more than that of a query here.
        let before =
            invert(self, command, earlier, &mut undo).and_then(|()| Before::of(self, command));
        let outcome = self.apply_borrowed(command)?;
        before?.restore(self, &outcome, &mut undo)?;
        if let Outcome::Added(thing) = outcome {
            undo.push(RemoveUnused { thing });
        }
        Ok((outcome, undo))
    }
}

const NONE: Error = Error::NotPossible { reason: reason::NO_INVERSE };

/// Appends what puts back all that a command is about to change. What it adds, and what [`Before`] sees to,
/// is left to the caller.
fn invert(
    city: &City,
    command: &Command,
    earlier: &[Outcome],
    undo: &mut Order,
) -> Result<(), Error> {
    let is_new = |thing: Id| {
        earlier.iter().rev().any(|it| thing.kind().and_then(|kind| it.of_kind(kind)) == Some(thing))
    };
    let inverse = match *command {
        AddDistrict {}
        | AddNode { .. }
        | AddBuilding { .. }
        | AddUpgrade { .. }
        | AddPark { .. }
        | AddRoad { .. }
        | AddHousehold { .. }
        | AddCitizen { .. }
        | AddDepot { .. }
        | SplitRoad { .. }
        | SplitRoadAt { .. }
        | SetLane { .. }
        | RevertLane { .. }
        | SetMaintenance { .. }
        | AddMoney { .. }
        | CatchUp {} => return Ok(()),
        // Neither a first name nor a former id can be taken away, but both go with their thing.
        SetName { definition: thing, .. } | Reinstate { thing, .. } if is_new(thing) => {
            return Ok(());
        }
        Remove { thing } | RemoveUnused { thing } => return rebuild(city, thing, undo),
        JoinRoads { road, next } => return unjoin(city, road, next, undo),
        Confirm { thing } | Destroy { thing } => match as_thing!(thing, it => it.status(city))? {
            Status::Live => Confirm { thing },
            Status::Destroyed => Destroy { thing },
            // Nothing can become a preview again, so it is made anew as one.
            Status::Preview => {
                undo.push(Remove { thing });
                return rebuild(city, thing, undo);
            }
        },
        SetSettings { .. } => SetSettings { settings: city.settings() },
        SetPolicy { policy, change } => {
            SetPolicy { policy, change: switch_now(city, policy, change.district)? }
        }
        SetName { definition, .. } => match city.name(definition)? {
            "" => return Err(NONE),
            name => SetName { definition, name: name.into() },
        },
        SetNode { thing, .. } => {
            SetNode { thing, node: city.network.nodes.id_if_any(city.node_of(thing)?) }
        }
        SetDistrict { thing, .. } => SetDistrict {
            thing,
            district: city.policies.districts.id_if_any(city.own_district(thing)?),
        },
        MoveNode { node, .. } => city.node(node).map(|it| MoveNode { node, x: it.x, y: it.y })?,
        SetMaintained { thing, .. } => {
            let road = city.road(RoadId::of(thing)).map(|it| it.maintained);
            let park = city.park(ParkId::of(thing)).map(|it| it.maintained);
            let building = city.building(BuildingId::of(thing)).map(|it| it.maintained);
            SetMaintained { thing, maintained: road.or(park).or(building)? }
        }
        SetEfficiency { thing, .. } => {
            let depot = city.depot(DepotId::of(thing)).map(|it| it.efficiency);
            let building = city.building(BuildingId::of(thing)).map(|it| it.base_efficiency);
            SetEfficiency { thing, factors: factors_of(depot.or(building)?) }
        }
        SetBuildingType { building, .. } => {
            SetBuildingType { building, building_type: city.building(building)?.building_type }
        }
        SetParkType { park, .. } => SetParkType { park, park_type: city.park(park)?.park_type },
        SetSignature { building, .. } => {
            SetSignature { building, signature: city.building(building)?.signature }
        }
        SetUpgradeActive { upgrade, .. } => {
            SetUpgradeActive { upgrade, active: city.upgrade(upgrade)?.active }
        }
        SetUpgradeType { upgrade, .. } => {
            SetUpgradeType { upgrade, upgrade_type: city.upgrade(upgrade)?.upgrade_type }
        }
        SetRenters { park, .. } => SetRenters { park, renters: city.park(park)?.renters },
        SetStreet { road, .. } => SetStreet { road, street: city.road(road)?.street },
        SetNative { road, .. } => SetNative { road, native: city.road(road)?.native },
        SetTrade { road, .. } => SetTrade { road, trade: city.road(road)?.trade },
        SetPassable { road, .. } => SetPassable { road, passable: city.road(road)?.passable },
        SetWalkable { road, .. } => SetWalkable { road, walkable: city.road_def(road)?.walkable },
        SetEntrances { thing, .. } => SetEntrances { thing, nodes: city.entrances(thing)? },
        AddLane { road, .. } => RemoveLane { road, index: city.road(road)?.lanes },
        InsertLane { road, index, .. } => RemoveLane { road, index },
        RemoveLane { road, index } => {
            InsertLane { road, index, lane: city.lanes(road)?.nth(index as usize).ok_or(NONE)? }
        }
        SetCrews { depot, .. } => SetCrews { depot, crews: city.depot(depot)?.crews },
        SetDepotTrades { depot, .. } => SetDepotTrades { depot, trades: city.depot(depot)?.trades },
        SetDepotDistricts { depot, .. } => {
            SetDepotDistricts { depot, districts: city.depot(depot)?.districts }
        }
        SetHouseholdKind { household, .. } => {
            SetHouseholdKind { household, kind: city.household(household)?.kind }
        }
        SetMovedIn { household, .. } => {
            SetMovedIn { household, moved_in: city.household(household)?.moved_in }
        }
        SetGoods { household, .. } => {
            SetGoods { household, goods: city.household(household)?.goods }
        }
        SetMoney { ref money } => {
            let now =
                |it: &Money| Ok(Money::new(it.household, city.household(it.household)?.money));
            SetMoney { money: money.iter().map(now).collect::<Result<_, Error>>()? }
        }
        SetAge { citizen, .. } => SetAge { citizen, age: city.citizen(citizen)?.age },
        SetDead { citizen, .. } => SetDead { citizen, dead: city.citizen(citizen)?.dead },
        MoveCitizen { citizen, .. } => {
            MoveCitizen { citizen, household: city.citizen(citizen)?.household }
        }
        SetNumber { thing, column, .. } => {
            SetNumber { thing, column, value: city.settable(thing, column)? }
        }
        AddNumber { thing, column, amount } => AddNumber { thing, column, amount: -amount },
        SetReference { thing, column, .. } => {
            SetReference { thing, column, target: city.reference(thing, column)? }
        }
        SetCallPriority { request, .. } => SetCallPriority {
            request,
            priority: city.request(request)?.current_priority.unsigned_abs(),
        },
        _ => return Err(NONE),
    };
    undo.push(inverse);
    Ok(())
}

fn switch_now(
    city: &City,
    policy: PolicyId,
    district: Option<DistrictId>,
) -> Result<PolicySwitch, Error> {
    let Some(district) = district else {
        let (now, ticks) = (city.policy(policy)?, city.policy_ticks_left(policy)?);
        let slider = now.slider.map(|it| it.value);
        return Ok(PolicySwitch { active: Some(now.active), district, ticks, slider });
    };
    let now = city.district(district)?.policies.into_iter().find(|it| it.policy == policy);
    Ok(now.map_or(PolicySwitch::off(), |it| it.switch(city.tick())).with_district(district))
}
