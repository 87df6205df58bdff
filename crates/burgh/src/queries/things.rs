use burgh_num::Scalar;

use super::show_coverage;
use crate::number::{Number, show, show_metres};
use crate::store::{Lane, Link};
use crate::systems::crews::{self, Task};
use crate::systems::requests::{self, Hand};
use crate::systems::{households, parks, roads, seekers};
use crate::*;

/// # Queries on single things
impl City {
    /// A node.
    pub fn node(&self, node: NodeId) -> Result<Node, Error> {
        let index = self.nodes.find(node)?;
        let (node, junction) = (&self.nodes[index], &self.junctions[index as usize]);
        Ok(Node {
            x: show_metres(node.point[0]),
            y: show_metres(node.point[1]),
            roads: junction.ways.iter().map(|way| self.roads.id(way.road)).collect(),
            people: junction.people,
            park_coverage: self.coverage_at(Link::to(index)),
        })
    }

    /// A building.
    pub fn building(&self, building: BuildingId) -> Result<Building, Error> {
        let building = self.buildings.by_id(building)?;
        Ok(Building {
            building_type: self.catalog.building_types.id(building.building_type),
            status: building.status,
            signature: building.signature,
            efficiency: show(building.efficiency),
            upgrades: building.upgrades.iter().map(|&upgrade| self.upgrades.id(upgrade)).collect(),
            node: self.nodes.linked(building.node),
        })
    }

    /// An upgrade.
    pub fn upgrade(&self, upgrade: UpgradeId) -> Result<Upgrade, Error> {
        let upgrade = self.upgrades.by_id(upgrade)?;
        Ok(Upgrade {
            upgrade_type: self.catalog.upgrade_types.id(upgrade.upgrade_type),
            building: self.buildings.linked(upgrade.building).unwrap_or_default(),
            status: upgrade.status,
            active: upgrade.active,
        })
    }

    /// A park.
    pub fn park(&self, park: ParkId) -> Result<Park, Error> {
        let index = self.parks.find(park)?;
        let park = &self.parks[index];
        Ok(Park {
            park_type: self.catalog.park_types.id(park.park_type),
            status: park.status,
            maintenance: parks::maintenance(self, index).into(),
            pool: parks::type_of(self, index).pool.into(),
            priority: parks::priority(self, index),
            renters: park.renters,
            maintained: park.maintained,
            request: self.requests.linked(park.request),
            coverage: park.coverage.map(show_coverage),
            district: self.districts.linked(park.district),
            node: self.nodes.linked(park.node),
        })
    }

    /// A road.
    pub fn road(&self, road: RoadId) -> Result<Road, Error> {
        let index = self.roads.find(road)?;
        let road = &self.roads[index];
        let (start, end) = roads::wear(self, index);
        Ok(Road {
            status: road.status,
            native: road.native,
            maintained: road.maintained,
            lanes: road.lane_count.into(),
            start_wear: show(start),
            end_wear: show(end),
            priority: roads::priority(self, index),
            speed_factor: show(roads::speed_factor(self, index)),
            request: self.requests.linked(self.road_requests[index as usize]),
            claimed_by: requests::claimant(self, index).map(|request| self.requests.id(request)),
            district: self.districts.linked(road.district),
            street: road.place.map(|place| Street {
                from: self.nodes.id(place.ends[0]),
                to: self.nodes.id(place.ends[1]),
                length: place.length_given.then(|| show_metres(place.length)),
            }),
            length: road.place.map_or(0.0, |place| show_metres(place.length)),
            slice: road.slice.into(),
        })
    }

    /// A road's lanes in order, with their wear as it is now.
    pub fn lanes(&self, road: RoadId) -> Result<impl Iterator<Item = LaneDef>, Error> {
        let road = self.roads.by_id(road)?;
        Ok(road.lanes(self).rows(road.rows()).map(|(lane, wear)| {
            let [span_from, span_to] =
                lane.span.map(|at| f64::from(at) / f64::from(Lane::WHOLE_SPAN));
            let lane_type = self.catalog.lane_types.id(lane.lane_type.into());
            LaneDef { lane_type, status: lane.status, wear: show(wear), span_from, span_to }
        }))
    }

    /// A household.
    pub fn household(&self, household: HouseholdId) -> Result<Household, Error> {
        let index = self.households.find(household)?;
        let household = &self.households[index];
        Ok(Household {
            status: household.status,
            kind: household.kind,
            moved_in: household.moved_in,
            money: self.purses.get(index),
            goods: household.goods,
            members: households::members(self, index).count() as u32,
            node: self.nodes.linked(household.node),
            park_coverage: self.coverage_at(household.node),
            slice: self.purses.slice_of(index).into(),
        })
    }

    /// A citizen.
    pub fn citizen(&self, citizen: CitizenId) -> Result<Citizen, Error> {
        let index = self.citizens.find(citizen)?;
        let citizen = &self.citizens[index];
        Ok(Citizen {
            household: self.households.id(citizen.household()),
            age: citizen.def().age,
            sex: citizen.def().sex,
            dead: citizen.def().dead,
            status: citizen.def().status,
            seeking: citizen.ticket.is_some(),
            wants: seekers::wants(self, index),
            slice: self.may_seek.slice_of(index).into(),
        })
    }

    /// An open request.
    pub fn request(&self, request: RequestId) -> Result<Request, Error> {
        let request = self.requests.by_id(request)?;
        let (state, crew) = match request.hand {
            Hand::Crew(crew) => (RequestState::WithCrew, Some(self.crews.id(crew))),
            Hand::Host => (RequestState::WithHost, None),
            _ if request.unreachable => (RequestState::Unreachable, None),
            _ => (RequestState::Waiting, None),
        };
        Ok(Request {
            target: request.target.id(self),
            priority: request.priority,
            opened: request.opened,
            dispatch_index: request.dispatch_index,
            group: request.group.into(),
            state,
            crew,
        })
    }

    /// A depot.
    pub fn depot(&self, depot: DepotId) -> Result<Depot, Error> {
        let depot = self.depots.by_id(depot)?;
        Ok(Depot {
            status: depot.terms.status,
            node: self.nodes.linked(depot.node),
            crews: depot.terms.crews,
            efficiency: show(depot.terms.efficiency),
            fleet: depot.terms.fleet(),
            idle: depot.idle.len() as u32,
            serves_roads: depot.serves[0],
            serves_parks: depot.serves[1],
            upkeep_cost: depot.cost.show(),
        })
    }

    /// A crew.
    pub fn crew(&self, crew: CrewId) -> Result<Crew, Error> {
        let crew = self.crews.by_id(crew)?;
        let helped = crew.helps.filter(|&request| self.contains(request));
        let request = self.requests.linked(crew.request).or(helped);
        let activity = match crew.leg.map(|leg| leg.task) {
            None if crew.depot == Link::NONE => Activity::Spare,
            None => Activity::Idle,
            Some(Task::Drive) if request.is_none() => Activity::Returning,
            Some(Task::Drive) => Activity::Driving,
            Some(Task::Repair(_)) => Activity::Repairing,
            Some(Task::Refill) => Activity::Refilling,
        };
        let at_home = || Some(self.nodes[self.depots[crew.depot.get()?].node.get()?].point);
        let point = crew.leg.map(|leg| crews::position(self, &leg)).or_else(at_home);
        Ok(Crew {
            depot: self.depots.linked(crew.depot),
            activity,
            position: point.map(|[x, y]| Position { x: show_metres(x), y: show_metres(y) }),
            road: crew.leg.and_then(|leg| self.roads.linked(leg.road)),
            request,
            load: show(if activity == Activity::Idle { self.rules.crews.load } else { crew.load }),
        })
    }

    pub(super) fn coverage_at(&self, node: Link) -> f64 {
        node.get().map_or(Number::ZERO, |node| self.spread.in_force[node as usize]).to_f64()
    }
}
