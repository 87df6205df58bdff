//! Services as the city holds them.

use alloc::vec::Vec;

use super::definitions::StatEffect;
use crate::api::error::{Error, reason, require};
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::{self, Number};
use crate::api::services::{self as api, Falloff};
use crate::game::columns::Columns;
use crate::store::{Row, Table, plain_cells, record};

plain_cells!(Falloff, [Number; 4]);

record! {
    #[derive(Copy)]
    struct Demand {
        /// In the order of `Age`.
        saved 1 by_age: [Number; 4],
        saved 2 column: Option<Row<ColumnId>>,
    }
}

impl Demand {
    pub(super) fn check(def: api::Demand, columns: &Table<ColumnId, ()>) -> Result<Self, Error> {
        let mut by_age = [Number::ZERO; 4];
        for (weight, given) in by_age.iter_mut().zip([def.child, def.teen, def.adult, def.elderly])
        {
            *weight = number::within("demand", given, 0.0, limits::NUMBER)?;
        }
        require(def.column.is_none() || by_age == [Number::ZERO; 4], reason::DEMAND_TWICE)?;
        require(!def.column.is_some_and(ColumnId::is_built_in), reason::NOT_A_DEMAND)?;
        Ok(Self { by_age, column: columns.find_if_given(def.column)? })
    }
}

record! {
    struct Service {
        saved 1 effects: Vec<StatEffect>,
        /// With none, every living person counts 1.
        saved 2 demand: Option<Demand>,
        saved 3 falloff: Falloff,
        /// The trade whose roads carry it. With none, it goes on foot.
        saved 4 carrier: Option<Row<TradeId>>,
        /// The stat that has its name.
        cache stat: Option<Row<StatId>>,
    }
}

impl Service {
    pub(crate) fn column(&self) -> Option<Row<ColumnId>> {
        self.demand?.column
    }

    /// Checks that the column of its demand, as it is declared now, can be one.
    pub(crate) fn check_column(&self, columns: &Columns) -> Result<(), Error> {
        let fits = |column| columns.has_numbers_on(column, &[Kind::Node, Kind::Household]);
        require(self.column().is_none_or(fits), reason::NOT_A_DEMAND)
    }

    /// Whether its sources would give the same under another definition.
    pub(crate) fn spreads_as(&self, other: &Self) -> bool {
        (self.demand, self.falloff, self.carrier) == (other.demand, other.falloff, other.carrier)
    }
}
