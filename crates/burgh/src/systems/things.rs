//! The commands that take an id of more than one kind.

use burgh_num::Scalar;

use super::requests::Target;
use super::{buildings, citizens, depots, districts, households, lanes, network, parks, roads};
use crate::api::error::require;
use crate::number;
use crate::{City, DistrictId, Error, Event, Id, Kind, NodeId, Status, limits};

pub(crate) fn confirm(city: &mut City, thing: Id) -> Result<(), Error> {
    set_status(city, thing, Status::Live)
}

pub(crate) fn destroy(city: &mut City, thing: Id) -> Result<(), Error> {
    set_status(city, thing, Status::Destroyed)
}

fn set_status(city: &mut City, id: Id, new: Status) -> Result<(), Error> {
    let set = |status: &mut Status| {
        let allowed = (*status, new) != (Status::Preview, Status::Destroyed);
        require(allowed, "a preview cannot be destroyed: remove it").map(|()| *status = new)
    };
    let index = id.index();
    match id.kind() {
        Some(Kind::Building) => {
            set(&mut city.buildings.by_id_mut(id)?.status)?;
            buildings::recache_amounts(city, index);
        }
        Some(Kind::Upgrade) => {
            set(&mut city.upgrades.by_id_mut(id)?.status)?;
            buildings::recache_upgraded(city, index)?;
        }
        Some(Kind::Park) => {
            set(&mut city.parks.by_id_mut(id)?.status)?;
            parks::recache(city, index);
        }
        Some(Kind::Road) => {
            let old = city.roads.by_id(id)?.status;
            set(&mut city.roads[index].status)?;
            if old != new {
                roads::recache(city, index);
                network::place_road(city, index, city.roads[index].place);
            }
        }
        Some(Kind::Household) => {
            set(&mut city.households.by_id_mut(id)?.status)?;
            households::recache(city, index);
        }
        Some(Kind::Citizen) => {
            let mut def = city.citizens.by_id(id)?.def();
            set(&mut def.status)?;
            citizens::change(city, index, def);
        }
        Some(Kind::Depot) => {
            let mut terms = city.depots.by_id(id)?.terms;
            set(&mut terms.status)?;
            depots::set_terms(city, index, terms)?;
        }
        _ => {
            let expected = "building, upgrade, park, road, household, citizen or depot";
            return Err(Error::WrongKind { id, expected });
        }
    }
    Ok(())
}

pub(crate) fn remove(city: &mut City, id: Id) -> Result<(), Error> {
    match id.kind() {
        Some(Kind::Building) => buildings::remove(city, city.buildings.find(id)?),
        Some(Kind::Upgrade) => buildings::remove_upgrade(city, city.upgrades.find(id)?)?,
        Some(Kind::Park) => parks::remove(city, city.parks.find(id)?),
        Some(Kind::Road) => roads::remove(city, city.roads.find(id)?),
        Some(Kind::Household) => households::remove(city, city.households.find(id)?),
        Some(Kind::Citizen) => citizens::remove(city, city.citizens.find(id)?),
        Some(Kind::District) => districts::remove(city, city.districts.find(id)?)?,
        Some(Kind::Node) => network::remove_node(city, city.nodes.find(id)?),
        Some(Kind::Depot) => depots::remove(city, city.depots.find(id)?),
        Some(Kind::Crew) => depots::remove_spare_crew(city, city.crews.find(id)?)?,
        _ => {
            let expected =
                "building, upgrade, park, road, household, citizen, district, node, depot or crew";
            return Err(Error::WrongKind { id, expected });
        }
    }
    Ok(())
}

pub(crate) fn set_node(city: &mut City, id: Id, node: Option<NodeId>) -> Result<(), Error> {
    let node = city.nodes.link(node)?;
    match id.kind() {
        Some(Kind::Building) => city.buildings.by_id_mut(id)?.node = node,
        Some(Kind::Household) => households::put_at(city, city.households.find(id)?, node),
        Some(Kind::Park) => {
            let old = core::mem::replace(&mut city.parks.by_id_mut(id)?.node, node);
            network::move_site(city, id, old, node);
        }
        Some(Kind::Depot) => {
            let old = core::mem::replace(&mut city.depots.by_id_mut(id)?.node, node);
            network::move_site(city, id, old, node);
        }
        _ => return Err(Error::WrongKind { id, expected: "building, park, household or depot" }),
    }
    Ok(())
}

fn recache(city: &mut City, target: Target) {
    match target {
        Target::Road(index) => roads::recache(city, index),
        Target::Park(index) => parks::recache(city, index),
    }
}

pub(crate) fn set_district(
    city: &mut City,
    thing: Id,
    district: Option<DistrictId>,
) -> Result<(), Error> {
    let (target, new) = (Target::find(city, thing)?, city.districts.link(district)?);
    let field = match target {
        Target::Road(index) => &mut city.roads[index].district,
        Target::Park(index) => &mut city.parks[index].district,
    };
    if core::mem::replace(field, new) != new {
        recache(city, target);
        city.inbox.post(Event::DistrictChanged { tick: city.tick, thing, district });
    }
    Ok(())
}

pub(crate) fn set_maintained(city: &mut City, thing: Id, maintained: bool) -> Result<(), Error> {
    let target = Target::find(city, thing)?;
    match target {
        Target::Road(index) => city.roads[index].maintained = maintained,
        Target::Park(index) => city.parks[index].maintained = maintained,
    }
    recache(city, target);
    Ok(())
}

pub(crate) fn set_efficiency(city: &mut City, id: Id, factors: &[f64]) -> Result<(), Error> {
    let efficiency = number::efficiency(factors)?;
    match id.kind() {
        Some(Kind::Building) => {
            city.buildings.by_id_mut(id)?.efficiency = efficiency;
            buildings::recache_amounts(city, id.index());
            Ok(())
        }
        Some(Kind::Depot) => {
            let terms = depots::Terms { efficiency, ..city.depots.by_id(id)?.terms };
            depots::set_terms(city, id.index(), terms)
        }
        _ => Err(Error::WrongKind { id, expected: "building or depot" }),
    }
}

pub(crate) fn repair(city: &mut City, target: Id, amount: Option<f64>) -> Result<(), Error> {
    let target = Target::find(city, target)?;
    let amount = number::within("amount", amount.unwrap_or(limits::NUMBER), 0.0, limits::NUMBER)?;
    let status = match target {
        Target::Road(index) => city.roads[index].status,
        Target::Park(index) => city.parks[index].status,
    };
    require(status != Status::Preview, "a preview cannot be repaired")?;
    match target {
        Target::Road(index) => lanes::repair(city, index, |wear| {
            // Wear was rounded up on its way in: the amount that it was typed as clears it.
            if number::to_wear(amount) >= number::to_wear(wear) { wear } else { amount }
        }),
        Target::Park(index) => parks::repair(city, index, amount.round_to_int().unsigned_abs()),
    }
    Ok(())
}
