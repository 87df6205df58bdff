//! A column of the game's, as a map from each thing to its cell.

use std::collections::BTreeMap;

use burgh::*;

use super::numbers::{Real, real};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Int(i64),
    Real(Real),
    Reference(Option<Id>),
}

impl Cell {
    pub(super) fn of(def: ColumnDef, value: f64) -> Self {
        match def.column_type {
            ColumnType::Int => Self::Int(value as i64),
            ColumnType::Real => Self::Real(real(value)),
            _ => Self::Reference(None),
        }
    }

    pub(super) fn bits(self) -> i128 {
        match self {
            Self::Int(whole) => whole.into(),
            Self::Real(real) => real.to_bits().into(),
            Self::Reference(_) => 0,
        }
    }

    pub(super) fn with_bits(self, bits: i128) -> Self {
        let bits = bits.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        match self {
            Self::Int(_) => Self::Int(bits),
            Self::Real(_) => Self::Real(Real::from_bits(bits)),
            reference => reference,
        }
    }

    pub(super) fn number(self) -> f64 {
        if let Self::Real(real) = self { real.to_num() } else { self.bits() as f64 }
    }

    /// Within the limits of a real.
    pub(super) fn real(self) -> Real {
        if let Self::Real(real) = self { real } else { Real::saturating_from_num(self.bits()) }
    }

    /// The same value in a column of another declaration, if that can hold it.
    pub(super) fn moved(self, from: ColumnDef, to: ColumnDef) -> Option<Self> {
        let fits = match to.column_type {
            _ if (from.on, from.refers_to) != (to.on, to.refers_to) => false,
            same if same == from.column_type => return Some(self),
            ColumnType::Int => self.number().fract() == 0.0,
            _ => self.number().abs() <= 1e9,
        };
        fits.then(|| Self::of(to, self.number()))
    }
}

#[derive(Clone)]
pub(super) struct Column {
    pub(super) def: ColumnDef,
    /// A cell for every thing of its kind.
    pub(super) cells: BTreeMap<Id, Cell>,
}

impl Column {
    pub(super) fn new(def: ColumnDef) -> Self {
        Self { def, cells: BTreeMap::new() }
    }

    pub(super) fn default(&self) -> Cell {
        Cell::of(self.def, self.def.default_value)
    }

    /// None if its values do not fit.
    pub(super) fn redefined(&self, def: ColumnDef) -> Option<Self> {
        let cells = self.cells.iter().map(|(&id, cell)| Some((id, cell.moved(self.def, def)?)));
        let is_unused = self.cells.values().all(|&cell| cell == self.default());
        let cells = cells.collect::<Option<_>>().or(is_unused.then(BTreeMap::new))?;
        Some(Self { def, cells })
    }
}
