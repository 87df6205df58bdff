//! Rules as the city holds them.

use alloc::vec::Vec;

use super::definitions::{Modifier, formula_mode};
use crate::api::error::{Error, at_most, reason, require};
use crate::api::id::*;
use crate::api::limits;
use crate::api::number::Number;
use crate::api::words::Mode;
use crate::game::columns::Columns;
use crate::store::{Row, record};

record! {
    /// It reads a service or a column, or with neither, wear.
    struct Rule {
        saved 1 service: Option<Row<ServiceId>>,
        saved 2 column: Option<Row<ColumnId>>,
        /// Each point is a reading and its amount.
        saved 3 curve: Vec<[Number; 2]>,
        saved 4 stat: Row<StatId>,
        saved 5 mode: Mode,
    }
}

impl Rule {
    pub(super) fn check_curve(&self) -> Result<(), Error> {
        at_most("points in a curve", self.curve.len(), limits::CURVE_POINTS)?;
        let rises = self.curve.is_sorted_by(|before, after| before[0] < after[0]);
        require(rises && !self.curve.is_empty(), reason::CURVE_NOT_RISING)
    }

    /// Checks that the column which it reads, as it is declared now, can be read.
    pub(crate) fn check_column(&self, columns: &Columns) -> Result<(), Error> {
        let fits = |column| self.service.is_none() && columns.has_numbers_on(column, &[Kind::Node]);
        require(self.column.is_none_or(fits), reason::NOT_A_READING)
    }

    /// Adds what it gives for a reading, and returns that amount.
    pub(crate) fn add_to(&self, modifier: &mut Modifier, reading: Number) -> Number {
        let amount = burgh_modifier::curve(&self.curve, reading);
        modifier.add(formula_mode(self.mode), amount);
        amount
    }
}
