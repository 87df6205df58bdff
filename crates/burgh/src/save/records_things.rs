//! The records of nodes, buildings, parks, roads and people.

use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

use burgh_frame::{SLICES, Schedule};
use burgh_household::Floor;
use burgh_maintenance::Claim;
use serde::{Deserialize, Serialize};

use super::diff::Compare;
use super::record::{Real, fields, link, present, table};
use super::records_catalog::CoverageV1;
use crate::api::error::{at_most, require};
use crate::number::{self, Point, Wear};
use crate::store::{Lane, Link};
use crate::systems::buildings::{self, Building, Upgrade};
use crate::systems::citizens::Citizen;
use crate::systems::households::{self, Household};
use crate::systems::network::{self, Node, Place};
use crate::systems::parks::{Park, Upkeep};
use crate::systems::roads::Road;
use crate::systems::{lanes, requests};
use crate::{Age, CitizenDef, City, Error, HouseholdKind, Id, RequestId, Sex, Status, limits};

fn slice(slice: u8) -> Result<u8, Error> {
    number::count("slice", slice.into(), SLICES as u32 - 1).map(|_| slice)
}

pub(super) fn point(x: i32, y: i32) -> Result<Point, Error> {
    number::point(number::show_metres(x), number::show_metres(y))
}

fields!(NodeV1 { x: i32, y: i32, coverage: Real, next_coverage: Real, island: u32 });
table!(NodeV1: Node in Nodes at nodes, after NodeV1::after);

impl NodeV1 {
    fn of(city: &City, row: u32, node: &Node) -> Self {
        let Node { point: [x, y], sites: _, households: _ } = *node;
        Self {
            x,
            y,
            coverage: Real::of(city.spread.in_force[row as usize]),
            next_coverage: Real::of(city.spread.next[row as usize]),
            island: city.dispatch.islands.labels[row as usize],
        }
    }

    fn to_thing(&self, _: &mut City, _: u32) -> Result<Node, Error> {
        point(self.x, self.y).map(Node::new)
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        network::fit_columns(city);
        if let Some(record) = record {
            city.spread.in_force[row as usize] = record.coverage.get();
            city.spread.next[row as usize] = record.next_coverage.get();
            city.dispatch.islands.labels[row as usize] = record.island;
        }
        Ok(())
    }
}

fields!(UpgradeV1 { upgrade_type: u32, status: Status, active: bool });
table!(UpgradeV1: Upgrade in Upgrades at upgrades);

impl UpgradeV1 {
    fn of(_: &City, _: u32, upgrade: &Upgrade) -> Self {
        let Upgrade { upgrade_type, status, active, building: _ } = *upgrade;
        Self { upgrade_type, status, active }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<Upgrade, Error> {
        let upgrade_type = present(&city.catalog.upgrade_types, self.upgrade_type)?;
        Ok(Upgrade { upgrade_type, status: self.status, active: self.active, building: Link::NONE })
    }
}

fields!(BuildingV1 {
    building_type: u32,
    status: Status,
    signature: bool,
    efficiency: Real,
    node: Option<u32>,
    upgrades: Vec<u32>,
});
table!(BuildingV1: Building in Buildings at buildings, after BuildingV1::after);

impl BuildingV1 {
    fn of(_: &City, _: u32, building: &Building) -> Self {
        #[rustfmt::skip]
        let Building {
            building_type, status, signature, efficiency, node, ref upgrades,
            most_effects: _, effects: _, amounts: _,
        } = *building;
        let (efficiency, node, upgrades) = (Real::of(efficiency), node.get(), upgrades.clone());
        Self { building_type, status, signature, efficiency, node, upgrades }
    }

    fn to_thing(&self, city: &mut City, row: u32) -> Result<Building, Error> {
        at_most("upgrades of one building", self.upgrades.len(), limits::UPGRADES_PER_BUILDING)?;
        for &upgrade in &self.upgrades {
            let upgrade = present(&city.upgrades, upgrade)?;
            let before = core::mem::replace(&mut city.upgrades[upgrade].building, Link::to(row));
            require(before == Link::NONE, "an upgrade is installed twice")?;
        }
        Ok(Building {
            building_type: present(&city.catalog.building_types, self.building_type)?,
            status: self.status,
            signature: self.signature,
            efficiency: self.efficiency.get(),
            node: link(&city.nodes, self.node)?,
            upgrades: self.upgrades.clone(),
            most_effects: 0,
            effects: Vec::new(),
            amounts: Vec::new(),
        })
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        record.map_or(Ok(()), |_| buildings::recache(city, row))
    }
}

fields!(ParkV1 {
    park_type: u32,
    status: Status,
    maintenance: u16,
    renters: u32,
    maintained: bool,
    district: Option<u32>,
    node: Option<u32>,
    coverage: Option<CoverageV1>,
});
table!(ParkV1: Park in Parks at parks, after ParkV1::after);

impl ParkV1 {
    fn of(city: &City, row: u32, park: &Park) -> Self {
        let Park { park_type, status, renters, maintained, district, node, coverage, request: _ } =
            *park;
        let Upkeep { maintenance, look_below: _, daily_loss: _ } = city.park_upkeep[row as usize];
        let (district, node, coverage) = (district.get(), node.get(), coverage.map(CoverageV1::of));
        Self { park_type, status, maintenance, renters, maintained, district, node, coverage }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<Park, Error> {
        let park_type = present(&city.catalog.park_types, self.park_type)?;
        let pool = city.catalog.park_types[park_type].pool;
        number::count("maintenance", self.maintenance.into(), pool.into())?;
        Ok(Park {
            park_type,
            status: self.status,
            renters: self.renters,
            maintained: self.maintained,
            district: link(&city.districts, self.district)?,
            node: link(&city.nodes, self.node)?,
            coverage: self.coverage.as_ref().map(CoverageV1::get),
            request: Link::NONE,
        })
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        let maintenance = record.as_ref().map_or(0, |record| record.maintenance);
        city.park_upkeep.push(Upkeep { maintenance, ..Upkeep::default() });
        if record.is_some() {
            network::move_site(city, city.parks.id(row).into(), Link::NONE, city.parks[row].node);
        }
        Ok(())
    }
}

/// A wear with 27 bits after the point.
#[derive(PartialEq, Serialize, Deserialize)]
struct WearV1(u32);

impl WearV1 {
    fn get(&self) -> Wear {
        Wear::from_bits(self.0.cast_signed())
    }
}

impl fmt::Debug for WearV1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        number::show(self.get()).fmt(f)
    }
}

impl Compare for WearV1 {}

fields!(LaneV1 { lane_type: u16, status: Status, wear: WearV1, span_from: u16, span_to: u16 });
fields!(StreetV1 { from: u32, to: u32, length: Option<u32> });
fields!(ClaimV1 { request: Id, dispatch_index: u32 });
fields!(RoadV1 {
    status: Status,
    native: bool,
    maintained: bool,
    slice: u8,
    district: Option<u32>,
    street: Option<StreetV1>,
    claim: Option<ClaimV1>,
    lanes: Vec<LaneV1>,
});
table!(RoadV1: Road in Roads at roads, after RoadV1::after);

impl RoadV1 {
    fn of(city: &City, row: u32, road: &Road) -> Self {
        #[rustfmt::skip]
        let Road {
            status, native, maintained, slice, district, place,
            claim: _, first_lane: _, lane_count: _,
        } = *road;
        let street = place.map(|Place { ends: [from, to], length, length_given }| StreetV1 {
            from,
            to,
            length: length_given.then_some(length),
        });
        // A claim that has lapsed never holds again.
        let claim = requests::claimant(city, row).map(|request| ClaimV1 {
            request: city.requests.id(request).into(),
            dispatch_index: city.requests[request].dispatch_index,
        });
        let lanes = road.lanes(city).rows(road.rows()).map(|(lane, wear)| {
            let Lane { lane_type, span: [span_from, span_to], status } = lane;
            LaneV1 {
                lane_type,
                status,
                wear: WearV1(wear.to_bits().cast_unsigned()),
                span_from,
                span_to,
            }
        });
        let (district, lanes) = (district.get(), lanes.collect());
        Self { status, native, maintained, slice, district, street, claim, lanes }
    }

    fn to_thing(&self, city: &mut City, _: u32) -> Result<Road, Error> {
        let place = self.street.as_ref().map(|&StreetV1 { from, to, length }| {
            let ends = [present(&city.nodes, from)?, present(&city.nodes, to)?];
            network::check_ends(city, ends, None)?;
            number::centimetres("length", number::show_metres(length.unwrap_or(0)), 0.0)?;
            Ok(Place { ends, length: length.unwrap_or(0), length_given: length.is_some() })
        });
        let claim = self
            .claim
            .as_ref()
            .map(|claim| Ok(Claim::new(RequestId::try_from(claim.request)?, claim.dispatch_index)));
        Ok(Road {
            status: self.status,
            native: self.native,
            maintained: self.maintained,
            slice: slice(self.slice)?,
            district: link(&city.districts, self.district)?,
            place: place.transpose()?,
            claim: claim.transpose()?,
            first_lane: 0,
            lane_count: 0,
        })
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        city.road_requests.push(Link::NONE);
        let Some(record) = record else { return Ok(()) };
        at_most("lanes in one road", record.lanes.len(), limits::LANES_PER_ROAD)?;
        let lanes = record.lanes.iter().map(
            |&LaneV1 { lane_type, status, ref wear, span_from, span_to }| {
                present(&city.catalog.lane_types, lane_type.into())?;
                require(span_from.max(span_to) <= Lane::WHOLE_SPAN, "a lane goes beyond its road")?;
                require(
                    (Wear::ZERO..=burgh_wear::max_wear()).contains(&wear.get()),
                    "a wear is out of range",
                )?;
                Ok((Lane { lane_type, span: [span_from, span_to], status }, wear.get()))
            },
        );
        let lanes = lanes.collect::<Result<Vec<_>, Error>>()?;
        lanes::put(city, row, &lanes);
        city.road_slices.rejoin(record.slice);
        network::link(city, row);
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
table!(CitizenV1: Citizen in Citizens at citizens, after CitizenV1::after);

impl CitizenV1 {
    fn of(city: &City, row: u32, citizen: &Citizen) -> Self {
        let Citizen { ticket, traits: _, home: _, next_member: _ } = *citizen;
        let CitizenDef { age, sex, dead, status } = citizen.def();
        let slice = city.may_seek.slice_of(row);
        Self { age, sex, dead, status, slice, seeker_ticket: ticket.map_or(0, NonZeroU32::get) }
    }

    fn to_thing(&self, city: &mut City, row: u32) -> Result<Citizen, Error> {
        let Self { age, sex, dead, status, seeker_ticket, .. } = *self;
        let ticket = NonZeroU32::new(seeker_ticket);
        let since =
            ticket.map(|ticket| Schedule::PARTNER_SEARCH.tick_of((ticket.get() - 1).into()));
        require(since.is_none_or(|since| since < city.tick), "they began to seek in the future")?;
        slice(self.slice)?;
        // Following themselves marks them as in no household yet.
        Ok(Citizen {
            ticket,
            next_member: Link::to(row),
            ..Citizen::new(CitizenDef { age, sex, dead, status })
        })
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        city.may_seek.restore(row, record.map(|record| (record.slice, (false, ()))));
        Ok(())
    }
}

fields!(HouseholdV1 {
    status: Status,
    kind: HouseholdKind,
    moved_in: bool,
    slice: u8,
    money: i32,
    goods: i32,
    node: Option<u32>,
    members: Vec<u32>,
});
table!(HouseholdV1: Household in Households at households, after HouseholdV1::after);

impl HouseholdV1 {
    fn of(city: &City, row: u32, household: &Household) -> Self {
        #[rustfmt::skip]
        let Household {
            status, kind, moved_in, goods, node,
            first_member: _, counted_members: _, people: _,
        } = *household;
        let slice = city.purses.slice_of(row);
        let (money, members) = (city.purses.get(row), households::members(city, row).collect());
        Self { status, kind, moved_in, slice, money, goods, node: node.get(), members }
    }

    fn to_thing(&self, city: &mut City, row: u32) -> Result<Household, Error> {
        at_most("members of one household", self.members.len(), limits::MEMBERS)?;
        slice(self.slice)?;
        let mut first_member = Link::NONE;
        for &member in self.members.iter().rev() {
            let index = present(&city.citizens, member)?;
            let citizen = &mut city.citizens[index];
            require(
                citizen.next_member == Link::to(index) && first_member != Link::to(index),
                "a citizen is a member twice",
            )?;
            citizen.set_household(row);
            citizen.next_member = core::mem::replace(&mut first_member, Link::to(index));
        }
        Ok(Household {
            status: self.status,
            kind: self.kind,
            moved_in: self.moved_in,
            goods: self.goods,
            node: Link::NONE,
            first_member,
            counted_members: 0,
            people: 0,
        })
    }

    fn after(city: &mut City, row: u32, record: Option<Self>) -> Result<(), Error> {
        let purse = record.as_ref().map(|record| (record.slice, (record.money, Floor::NONE)));
        city.purses.restore(row, purse);
        if let Some(record) = record {
            households::put_at(city, row, link(&city.nodes, record.node)?);
        }
        Ok(())
    }
}
