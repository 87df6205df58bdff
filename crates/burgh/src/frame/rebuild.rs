//! The commands that make a thing again as it is now: the inverse of removing it.

use alloc::vec::Vec;

use super::order::Order;
use crate::api::error::{Error, reason};
use crate::api::id::*;
use crate::api::{LaneDef, RoadDef};
use crate::assets::lanes::Lane;
use crate::city::City;
use crate::wiring::commands::Command::{self, *};
use crate::wiring::junctions::Joint;

/// Appends what gives `new` the ids, cells and place of `old`. Later commands can then name it as `old`.
fn take_over(city: &City, old: Id, new: Id, undo: &mut Order) {
    undo.push(Reinstate { thing: new, ties: city.ties(old) });
}

fn maker(city: &City, thing: Id) -> Result<Command, Error> {
    Ok(match thing.kind() {
        Some(Kind::District) => city.district(DistrictId::of(thing)).map(|_| AddDistrict {})?,
        Some(Kind::Node) => city.node(NodeId::of(thing)).map(|it| AddNode { x: it.x, y: it.y })?,
        Some(Kind::Building) => {
            AddBuilding { building: city.building(BuildingId::of(thing))?.into() }
        }
        Some(Kind::Upgrade) => {
            let upgrade = city.upgrade(UpgradeId::of(thing))?;
            AddUpgrade { building: upgrade.building, upgrade: upgrade.into() }
        }
        Some(Kind::Park) => AddPark { park: city.park(ParkId::of(thing))?.into() },
        Some(Kind::Road) => AddRoad { road: city.road_def(RoadId::of(thing))? },
        Some(Kind::Household) => {
            AddHousehold { household: city.household(HouseholdId::of(thing))?.into() }
        }
        Some(Kind::Citizen) => {
            let citizen = city.citizen(CitizenId::of(thing))?;
            AddCitizen { household: citizen.household, citizen: citizen.into() }
        }
        Some(Kind::Depot) => AddDepot { depot: city.depot_def(DepotId::of(thing))? },
        _ => return Err(Error::from_reason(reason::NO_INVERSE)),
    })
}

pub(super) fn rebuild(city: &City, thing: Id, undo: &mut Order) -> Result<(), Error> {
    let (made, kind) = (undo.push(maker(city, thing)?), thing.kind().unwrap_or(Kind::Node));
    take_over(city, thing, made.of_kind(kind), undo);
    if let Some(nodes) = city.entrances(thing).ok().filter(|nodes| !nodes.is_empty()) {
        undo.push(SetEntrances { thing, nodes });
    }
    match kind {
        Kind::Building => {
            let upgrades = city.building(BuildingId::of(thing))?.upgrades;
            upgrades.into_iter().try_for_each(|it| rebuild(city, it.into(), undo))?;
        }
        Kind::Household => city
            .members(HouseholdId::of(thing))?
            .try_for_each(|it| rebuild(city, it.into(), undo))?,
        Kind::Node => {
            undo.push(SetDistrict { thing, district: city.node(NodeId::of(thing))?.district });
        }
        Kind::District => refound(city, DistrictId::of(thing), undo)?,
        _ => {}
    }
    Ok(())
}

/// Gives a district its name and its policies.
fn refound(city: &City, district: DistrictId, undo: &mut Order) -> Result<(), Error> {
    let name = city.name(district)?;
    if !name.is_empty() {
        undo.push(SetName { definition: district.into(), name: name.into() });
    }
    for on in city.district(district)?.policies {
        undo.push(SetPolicy {
            policy: on.policy,
            change: on.switch(city.tick()).with_district(district),
        });
    }
    Ok(())
}

/// Appends what splits two roads that are about to be joined into what they are now.
pub(super) fn unjoin(
    city: &City,
    road: RoadId,
    next: RoadId,
    undo: &mut Order,
) -> Result<(), Error> {
    let joint = Joint::check(city, road, next)?;
    let junction = city.network.nodes.id(joint.junction);
    let (node, fraction) = (city.node(junction)?, joint.fraction);
    let made = undo.push(SplitRoadAt { road, fraction, x: node.x, y: node.y });
    take_over(city, junction.into(), made.of_kind(Kind::Node), undo);
    take_over(city, next.into(), made.of_kind(Kind::Road), undo);
    undo.push(SetDistrict { thing: junction.into(), district: node.district });

    for (half, lanes) in [road, next].into_iter().zip(Lane::halves(&joint.lanes, fraction)) {
        let now = city.road_def(half)?;
        undo.push(SetStreet { road: half, street: now.street });
        restore_lanes(half, &views(city, &lanes), now.lanes, undo);
    }
    Ok(())
}

/// Appends what joins the halves of a road that has just been split into the `whole` that it was.
pub(super) fn unsplit(
    city: &City,
    road: RoadId,
    next: RoadId,
    whole: RoadDef,
    undo: &mut Order,
) -> Result<(), Error> {
    let joint = Joint::check(city, road, next)?;
    undo.push(JoinRoads { road, next });
    // A junction off the straight line made it longer, and a join would keep that length.
    if joint.link.length_given && whole.street.is_some_and(|it| it.length.is_none()) {
        undo.push(SetStreet { road, street: whole.street });
    }
    restore_lanes(road, &views(city, &joint.lanes), whole.lanes, undo);
    Ok(())
}

fn views(city: &City, lanes: &[Lane]) -> Vec<LaneDef> {
    lanes.iter().map(|it| it.view(&city.policies.catalog)).collect()
}

/// Appends what turns the lanes that an edit has `given` a road into those `wanted`, with what they wear meanwhile.
pub(super) fn restore_lanes(
    road: RoadId,
    given: &[LaneDef],
    wanted: Vec<LaneDef>,
    undo: &mut Order,
) {
    for index in (wanted.len()..given.len()).rev() {
        undo.push(RemoveLane { road, index: index as u32 });
    }
    for (index, lane) in (0..).zip(wanted) {
        match given.get(index as usize) {
            None => _ = undo.push(InsertLane { road, index, lane }),
            Some(given) if *given != lane => {
                _ = undo.push(RevertLane { road, index, lane, since: given.wear })
            }
            Some(_) => {}
        }
    }
}
