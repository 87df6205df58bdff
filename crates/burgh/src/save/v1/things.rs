//! The records of nodes, buildings, parks, roads and people.

use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

use burgh_frame::SLICES;
use burgh_household::Floor;
use burgh_maintenance::Claim;
use serde::{Deserialize, Serialize};

use super::table::{point, table};
use crate::api::decimal::Decimal;
use crate::api::defs::CitizenDef;
use crate::api::error::{Error, at_most, require};
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::{self, Wear};
use crate::api::part::Part;
use crate::api::words::*;
use crate::assets::lanes::Lane;
use crate::assets::parks::Park;
use crate::assets::wear::Road;
use crate::city::City;
use crate::people::state::{Citizen, Household};
use crate::policy::buildings::{Building, Upgrade};
use crate::policy::records::ReachRecord;
use crate::store::*;
use crate::streets::network::{Link, Node};

fn slice(slice: u8) -> Result<u8, Error> {
    number::count("slice", slice.into(), SLICES as u32 - 1).map(|_| slice)
}

fields!(NodeV1 {
    x: i32,
    y: i32,
    /// Only what a save of format 1 had here, for as long as that is in force.
    coverage: Real,
    /// These two served the first coverage and crews. They are written as 0, and not read.
    next_coverage: Real,
    island: u32,
});
table!(NODES: NodeV1, Node in Nodes at network.nodes);

impl NodeV1 {
    fn of(city: &City, row: Row<NodeId>, &Node { point: [x, y], .. }: &Node) -> Self {
        let coverage = city.coverage.inherited.as_ref().map(|inherited| Real::of(inherited[row]));
        Self {
            x,
            y,
            coverage: coverage.unwrap_or_default(),
            next_coverage: Real::default(),
            island: 0,
        }
    }

    fn to_thing(&self, city: &mut City, id: NodeId) -> Result<Node, Error> {
        if self.coverage != Real::default() {
            city.coverage.inherited.get_or_insert_default()[Row::new(id.index())] =
                self.coverage.get();
        }
        point(self.x, self.y).map(|point| Node { point, district: None })
    }
}

fields!(UpgradeV1 { upgrade_type: Row<UpgradeTypeId>, status: Status, active: bool });
table!(UPGRADES: UpgradeV1, Upgrade in Upgrades at policies.buildings.upgrades);

impl UpgradeV1 {
    fn of(
        _: &City,
        _: Row<UpgradeId>,
        &Upgrade { upgrade_type, status, active, .. }: &Upgrade,
    ) -> Self {
        Self { upgrade_type, status, active }
    }

    fn to_thing(&self, _: &mut City, _: UpgradeId) -> Result<Upgrade, Error> {
        let Self { upgrade_type, status, active } = *self;
        Ok(Upgrade { upgrade_type, status, active, building: None })
    }
}

fields!(BuildingV1 {
    building_type: Row<BuildingTypeId>,
    status: Status,
    signature: bool,
    efficiency: Real,
    node: Option<Row<NodeId>>,
    upgrades: Vec<Row<UpgradeId>>,
});
table!(BUILDINGS: BuildingV1, Building in Buildings at policies.buildings.table);

impl BuildingV1 {
    fn of(_: &City, _: Row<BuildingId>, building: &Building) -> Self {
        let Building { building_type, status, signature, node, .. } = *building;
        let (efficiency, upgrades) =
            (Real::of(building.base_efficiency), building.upgrades.to_vec());
        Self { building_type, status, signature, efficiency, node, upgrades }
    }

    fn to_thing(&self, _: &mut City, _: BuildingId) -> Result<Building, Error> {
        let Self { building_type, status, signature, node, .. } = *self;
        let (base_efficiency, upgrades) = (self.efficiency.get(), self.upgrades[..].into());
        Ok(Building {
            building_type,
            status,
            signature,
            base_efficiency,
            node,
            upgrades,
            ..Building::default()
        })
    }
}

fields!(ParkV1 {
    park_type: Row<ParkTypeId>,
    status: Status,
    maintenance: u16,
    renters: u32,
    maintained: bool,
    district: Option<Row<DistrictId>>,
    node: Option<Row<NodeId>>,
    coverage: Option<ReachRecord>,
});
table!(PARKS: ParkV1, Park in Parks at assets.parks.table);

impl ParkV1 {
    fn of(
        city: &City,
        row: Row<ParkId>,
        &Park { park_type, status, renters, district, node, coverage }: &Park,
    ) -> Self {
        let (upkeep, coverage) = (&city.assets.parks.upkeep, coverage.map(ReachRecord::of));
        let (maintenance, maintained) = (upkeep.maintenance(row), !upkeep.care[row].is_left_alone);
        Self { park_type, status, maintenance, renters, maintained, district, node, coverage }
    }

    fn to_thing(&self, city: &mut City, id: ParkId) -> Result<Park, Error> {
        let Self { park_type, status, renters, district, node, .. } = *self;
        let (upkeep, row) = (&mut city.assets.parks.upkeep, Row::new(id.index()));
        (upkeep.pools[row].maintenance, upkeep.care[row].is_left_alone) =
            (self.maintenance, !self.maintained);
        Ok(Park {
            park_type,
            status,
            renters,
            district,
            node,
            coverage: self.coverage.as_ref().map(ReachRecord::get),
        })
    }
}

/// A wear with 27 bits after the point.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WearV1(u32);

impl WearV1 {
    fn get(&self) -> Wear {
        Wear::from_bits(self.0.cast_signed())
    }
}

impl fmt::Debug for WearV1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Decimal(number::show(self.get())).fmt(f)
    }
}

impl Plain for WearV1 {}

fields!(LaneV1 { lane_type: u16, status: Status, wear: WearV1, span_from: u16, span_to: u16 });
fields!(StreetV1 { from: Row<NodeId>, to: Row<NodeId>, length: Option<u32> });
fields!(ClaimV1 { request: RequestId, dispatch_index: u32 });
fields!(RoadV1 {
    status: Status,
    native: bool,
    maintained: bool,
    slice: u8,
    district: Option<Row<DistrictId>>,
    street: Option<StreetV1>,
    claim: Option<ClaimV1>,
    lanes: Vec<LaneV1>,
});
table!(ROADS: RoadV1, Road in Roads at assets.roads.table, put_lanes);

impl RoadV1 {
    fn of(
        city: &City,
        row: Row<RoadId>,
        &Road { status, native, maintained, district, .. }: &Road,
    ) -> Self {
        let (roads, requests) = (&city.assets.roads, &city.upkeep.requests);
        let street = city.network.links[row].map(
            |Link { ends: [from, to], length, length_given, .. }| StreetV1 {
                from,
                to,
                length: length_given.then_some(length),
            },
        );
        // A claim that has lapsed never holds again.
        let claim = city.upkeep.claimant(roads.table.id(row).into());
        let claim = claim.map(|it| ClaimV1 {
            request: requests.id(it),
            dispatch_index: requests[it].dispatch_index,
        });
        let lanes = roads.lanes(row).map(
            |Lane { lane_type, status, wear, span: [span_from, span_to], .. }| LaneV1 {
                lane_type,
                status,
                wear: WearV1(wear.to_bits().cast_unsigned()),
                span_from,
                span_to,
            },
        );
        Self {
            status,
            native,
            maintained,
            slice: roads.due.slice_of(row),
            district,
            street,
            claim,
            lanes: lanes.collect(),
        }
    }

    fn to_thing(&self, city: &mut City, id: RoadId) -> Result<Road, Error> {
        let (Self { status, native, maintained, district, .. }, row) = (self, Row::new(id.index()));
        let link = self.street.as_ref().map(|&StreetV1 { from, to, length }| Link {
            ends: [from, to],
            length: length.unwrap_or(0),
            length_given: length.is_some(),
            one_way: false,
            is_open: false,
        });
        city.network.links.set(row, link);
        city.upkeep.claims.set(
            row,
            self.claim.as_ref().map(|claim| Claim::new(claim.request, claim.dispatch_index)),
        );
        Ok(Road {
            status: *status,
            native: *native,
            maintained: *maintained,
            district: *district,
            passable: true,
            ..Road::default()
        })
    }

    fn put_lanes(self, city: &mut City, id: RoadId) -> Result<(), Error> {
        at_most("lanes in one road", self.lanes.len(), limits::LANES_PER_ROAD)?;
        let lanes =
            self.lanes.into_iter().map(|LaneV1 { lane_type, status, wear, span_from, span_to }| {
                require(span_from.max(span_to) <= Lane::WHOLE_SPAN, "a lane goes beyond its road")?;
                require(
                    (Wear::ZERO..=burgh_wear::max_wear()).contains(&wear.get()),
                    "a wear is out of range",
                )?;
                Ok(Lane {
                    lane_type,
                    span: [span_from, span_to],
                    status,
                    wear: wear.get(),
                    step: Wear::ZERO,
                })
            });
        let lanes = lanes.collect::<Result<Vec<_>, Error>>()?;
        city.assets.roads.due.join_slice(id, slice(self.slice)?, (0, ()));
        city.assets.roads.seat(Row::new(id.index()), self.slice, &lanes);
        Ok(())
    }
}

fields!(CitizenV1 {
    age: Age,
    sex: Sex,
    dead: bool,
    status: Status,
    slice: u8,
    seeker_ticket: u32
});
table!(CITIZENS: CitizenV1, Citizen in Citizens at people.citizens);

impl CitizenV1 {
    fn of(city: &City, row: Row<CitizenId>, citizen: &Citizen) -> Self {
        let CitizenDef { age, sex, dead, status } = citizen.traits;
        let (slice, seeker_ticket) =
            (city.people.may_seek.slice_of(row), citizen.ticket.map_or(0, NonZeroU32::get));
        Self { age, sex, dead, status, slice, seeker_ticket }
    }

    fn to_thing(&self, city: &mut City, id: CitizenId) -> Result<Citizen, Error> {
        let Self { age, sex, dead, status, seeker_ticket, .. } = *self;
        city.people.may_seek.join_slice(id, slice(self.slice)?, (false, ()));
        Ok(Citizen {
            traits: CitizenDef { age, sex, dead, status },
            ticket: NonZeroU32::new(seeker_ticket),
            ..Citizen::default()
        })
    }
}

fields!(HouseholdV1 {
    status: Status,
    kind: HouseholdKind,
    moved_in: bool,
    slice: u8,
    money: i32,
    goods: i32,
    node: Option<Row<NodeId>>,
    members: Vec<Row<CitizenId>>,
});
table!(HOUSEHOLDS: HouseholdV1, Household in Households at people.households);

impl HouseholdV1 {
    fn of(
        city: &City,
        row: Row<HouseholdId>,
        &Household { status, kind, moved_in, goods, node, .. }: &Household,
    ) -> Self {
        let people = &city.people;
        let (slice, money, members) =
            (people.purses.slice_of(row), people.money(row), people.members(row).collect());
        Self { status, kind, moved_in, slice, money, goods, node, members }
    }

    fn to_thing(&self, city: &mut City, id: HouseholdId) -> Result<Household, Error> {
        at_most("members of one household", self.members.len(), limits::MEMBERS)?;
        let mut first_member = None;
        for &member in self.members.iter().rev() {
            let citizen = city.people.citizens.loaded(member.index())?;
            require(
                citizen.household.replace(Row::new(id.index())).is_none(),
                "a citizen is a member twice",
            )?;
            citizen.next_member = first_member.replace(member);
        }
        city.people.purses.join_slice(id, slice(self.slice)?, (self.money, Floor::NONE));
        let Self { status, kind, moved_in, goods, node, .. } = *self;
        Ok(Household { status, kind, moved_in, goods, node, first_member, ..Household::default() })
    }
}
