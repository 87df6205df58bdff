//! Views of nodes, buildings, parks, roads and people.

use burgh_num::Scalar;

use super::show::show_coverage;
use crate::api::defs::{CitizenDef, LaneDef, RoadDef, Street};
use crate::api::error::Error;
use crate::api::id::*;
use crate::api::number::{show, show_metres};
use crate::api::views::*;
use crate::assets::buildings::decay_of;
use crate::assets::interface::Maintained;
use crate::assets::lanes::Lane;
use crate::city::City;
use crate::people::seekers::leanings;
use crate::policy::catalog::PARKS_SERVICE;

/// # Queries on single things
impl City {
    /// A node.
    pub fn node(&self, node: NodeId) -> Result<Node, Error> {
        let row = self.network.nodes.find(node)?;
        let node = &self.network.nodes[row];
        Ok(Node {
            x: show_metres(node.point[0]),
            y: show_metres(node.point[1]),
            roads: self
                .network
                .all_ways(row)
                .iter()
                .map(|way| self.assets.roads.table.id(way.road()))
                .collect(),
            people: self.people.at_node[row],
            park_coverage: self.coverage.at(PARKS_SERVICE, row).to_f64(),
            district: self.policies.districts.id_if_any(node.district),
        })
    }

    /// A building.
    pub fn building(&self, building: BuildingId) -> Result<Building, Error> {
        let (buildings, upkeep) = (&self.policies.buildings, &self.assets.buildings.upkeep);
        let row = buildings.table.find(building)?;
        let (building, decay) = (&buildings.table[row], decay_of(&self.policies, row));
        Ok(Building {
            building_type: self.policies.catalog.building_types.id(building.building_type),
            status: building.status,
            signature: building.signature,
            efficiency: show(building.efficiency()),
            upgrades: building
                .upgrades
                .iter()
                .map(|&upgrade| buildings.upgrades.id(upgrade))
                .collect(),
            node: self.network.nodes.id_if_any(building.node),
            base_efficiency: show(building.base_efficiency),
            maintenance: decay.map(|_| upkeep.maintenance(row).into()),
            pool: decay.map_or(0, |decay| decay.pool.into()),
            priority: self.assets.buildings.priority(self.around(), row.index()),
            maintained: !upkeep.care[row].is_left_alone,
            request: self.upkeep.requests.id_if_any(upkeep.care[row].request),
        })
    }

    /// An upgrade.
    pub fn upgrade(&self, upgrade: UpgradeId) -> Result<Upgrade, Error> {
        let upgrade = self.policies.buildings.upgrades.by_id(upgrade)?;
        Ok(Upgrade {
            upgrade_type: self.policies.catalog.upgrade_types.id(upgrade.upgrade_type),
            building: self.policies.buildings.table.id_if_any(upgrade.building).unwrap_or_default(),
            status: upgrade.status,
            active: upgrade.active,
        })
    }

    /// A park.
    pub fn park(&self, park: ParkId) -> Result<Park, Error> {
        let (parks, around) = (&self.assets.parks, self.around());
        let row = parks.table.find(park)?;
        let (park, care) = (&parks.table[row], &parks.upkeep.care[row]);
        Ok(Park {
            park_type: self.policies.catalog.park_types.id(park.park_type),
            status: park.status,
            maintenance: parks.upkeep.maintenance(row).into(),
            pool: parks.type_of(around, row).pool.into(),
            priority: parks.priority(around, row.index()),
            renters: park.renters,
            maintained: !care.is_left_alone,
            request: self.upkeep.requests.id_if_any(care.request),
            coverage: park.coverage.map(show_coverage),
            district: self.policies.districts.id_if_any(park.district),
            node: self.network.nodes.id_if_any(park.node),
        })
    }

    /// A road. For every road at once, see [`fill_wear`](Self::fill_wear).
    pub fn road(&self, road: RoadId) -> Result<Road, Error> {
        let (roads, around, claimant) =
            (&self.assets.roads, self.around(), || self.upkeep.claimant(road.into()));
        let row = roads.table.find(road)?;
        let (road, link, (start, end)) =
            (&roads.table[row], self.network.links[row], roads.wear_at_ends(row));
        Ok(Road {
            status: road.status,
            native: road.native,
            maintained: road.maintained,
            lanes: road.lane_count.into(),
            start_wear: show(start),
            end_wear: show(end),
            priority: roads.priority(around, row.index()),
            speed_factor: show(roads.speed_factor(around, row)),
            request: self.upkeep.requests.id_if_any(road.request),
            claimed_by: self.upkeep.requests.id_if_any(claimant()),
            district: self.policies.districts.id_if_any(road.district),
            street: link.map(|link| Street {
                from: self.network.nodes.id(link.ends[0]),
                to: self.network.nodes.id(link.ends[1]),
                length: link.length_given.then(|| show_metres(link.length)),
                one_way: link.one_way,
            }),
            length: link.map_or(0.0, |link| show_metres(link.length)),
            slice: roads.due.slice_of(row).into(),
            trade: self.policies.catalog.trades.id(road.trade),
            passable: road.passable,
        })
    }

    /// What would make this road again, lanes and wear included: for a host that undoes a removal.
    /// Views that hold all of a thing convert to its `Def` with `From`.
    pub fn road_def(&self, road: RoadId) -> Result<RoadDef, Error> {
        let Road { status, native, maintained, district, street, trade, passable, .. } =
            self.road(road)?;
        let trade = Some(trade).filter(|&trade| trade != TradeId::ROADS);
        Ok(RoadDef {
            lanes: self.lanes(road)?.collect(),
            status,
            native,
            maintained,
            district,
            street,
            trade,
            passable,
        })
    }

    /// A road's lanes in order, with their wear as it is now.
    pub fn lanes(&self, road: RoadId) -> Result<impl Iterator<Item = LaneDef>, Error> {
        Ok(self.assets.roads.lanes(self.assets.roads.table.find(road)?).map(|lane| {
            let [span_from, span_to] =
                lane.span.map(|at| f64::from(at) / f64::from(Lane::WHOLE_SPAN));
            let lane_type = self.policies.catalog.lane_types.id(lane.type_row());
            LaneDef { lane_type, status: lane.status, wear: show(lane.wear), span_from, span_to }
        }))
    }

    /// A household.
    pub fn household(&self, household: HouseholdId) -> Result<Household, Error> {
        let row = self.people.households.find(household)?;
        let household = &self.people.households[row];
        Ok(Household {
            status: household.status,
            kind: household.kind,
            moved_in: household.moved_in,
            money: self.people.money(row),
            goods: household.goods,
            members: self.people.members(row).count() as u32,
            node: self.network.nodes.id_if_any(household.node),
            park_coverage: self.coverage_in_force(household.node, PARKS_SERVICE).to_f64(),
            slice: self.people.purses.slice_of(row).into(),
        })
    }

    /// A citizen.
    pub fn citizen(&self, citizen: CitizenId) -> Result<Citizen, Error> {
        let row = self.people.citizens.find(citizen)?;
        let citizen = &self.people.citizens[row];
        let CitizenDef { age, sex, dead, status } = citizen.traits;
        Ok(Citizen {
            household: self.people.households.id(citizen.home()),
            age,
            sex,
            dead,
            status,
            seeking: citizen.ticket.is_some(),
            wants: self.people.wants(leanings(self.seed, &self.rules.partner_search), row),
            slice: self.people.may_seek.slice_of(row).into(),
        })
    }
}
