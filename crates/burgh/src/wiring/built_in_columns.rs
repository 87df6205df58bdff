//! Our own values, read as columns: one row for each constant of `ColumnId`, in their order.

use crate::api::columns::ColumnType::{Int, Real, Reference};
use crate::api::id::{ColumnId, Id, Kind};
use crate::api::{limits, number};
use crate::city::City;
use crate::game::declaration::{Declaration, reference_to};
use crate::store::Row;

pub(crate) struct BuiltIn {
    pub(crate) declaration: Declaration,
    /// The bits of the thing with an index, which must be there.
    pub(crate) bits: fn(&City, u32) -> i64,
}

const fn int(on: Kind, bits: fn(&City, u32) -> i64) -> BuiltIn {
    BuiltIn { declaration: Declaration::new(on, Int, None), bits }
}

const fn real(on: Kind, bits: fn(&City, u32) -> i64) -> BuiltIn {
    BuiltIn { declaration: Declaration::new(on, Real, None), bits }
}

const fn reference(on: Kind, to: Kind, bits: fn(&City, u32) -> i64) -> BuiltIn {
    BuiltIn { declaration: Declaration::new(on, Reference, Some(to)), bits }
}

static ALL: &[BuiltIn] = &[
    int(Kind::Household, |city, at| city.people.money(Row::new(at)).into()),
    int(Kind::Household, |city, at| city.people.households[Row::new(at)].goods.into()),
    int(Kind::Household, |city, at| city.people.households[Row::new(at)].people.into()),
    reference(Kind::Household, Kind::Node, |city, at| {
        reference_to(city.people.households[Row::new(at)].node.map(Row::index))
    }),
    int(Kind::Citizen, |city, at| city.people.ages.get(at).into()),
    int(Kind::Citizen, |city, at| city.people.citizens[Row::new(at)].sex as i64),
    reference(Kind::Citizen, Kind::Household, |city, at| {
        reference_to(city.people.citizens[Row::new(at)].household.map(Row::index))
    }),
    int(Kind::Node, |city, at| city.people.at_node[Row::new(at)].into()),
    real(Kind::Road, |city, at| {
        number::from_wear(city.assets.roads.lanes.wear(Row::new(at))).to_bits()
    }),
    real(Kind::Building, |city, at| {
        city.assets.buildings.table[Row::new(at)].efficiency().to_bits()
    }),
];

pub(crate) fn built_in(column: ColumnId) -> Option<&'static BuiltIn> {
    let is_usual = Id::from(column) == Id::new(Kind::Column, column.index(), 1);
    ALL.get(column.index().checked_sub(limits::COLUMNS)? as usize).filter(|_| is_usual)
}
