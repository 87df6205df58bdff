//! The cells of one column of the game's.

use super::declaration::{Declaration, target_of};
use crate::api::columns::ColumnType;
use crate::api::id::Kind;
use crate::api::number::Number;
use crate::store::{Members, Row, Sliced, State};

#[derive(Clone)]
pub(crate) struct Values {
    pub(crate) declaration: Declaration,
    /// The city's own cell has the index 0. Write references only through [`Values::set`].
    pub(crate) cells: Sliced<i64>,
    /// The holders of a reference to each target: what makes a removal cost only those.
    pub(super) referrers: Members<(), ()>,
}

impl Values {
    pub(crate) fn new(declaration: Declaration) -> Self {
        Self { declaration, cells: Sliced::new(declaration.default), referrers: Members::default() }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: u32, bits: i64) {
        if self.declaration.refers_to.is_some() {
            let [old, new] = [self.cells.get(index), bits].map(|it| target_of(it).map(Row::new));
            if old != new {
                self.referrers.relocate(Row::new(index), old, new);
            }
        }
        self.cells.set(index, bits);
    }

    /// A cell of a column of numbers, or with no index its default. A whole number stops at the limits of a real.
    #[inline]
    pub(crate) fn real(&self, index: Option<u32>) -> Number {
        let bits = index.map_or(self.declaration.default, |index| self.cells.get(index));
        match self.declaration.column_type {
            ColumnType::Real => Number::from_bits(bits),
            _ => Number::from_bits(bits.saturating_mul(Number::ONE.to_bits())),
        }
    }

    /// Whether the cells with these two indices keep the column's gap.
    #[inline]
    pub(crate) fn allows_pair(&self, indices: [u32; 2]) -> bool {
        self.declaration.allows_pair(indices.map(|index| self.cells.get(index)))
    }

    /// The indices that refer to a target, in order.
    pub(crate) fn holders(&self, target: u32) -> impl Iterator<Item = u32> + use<> {
        self.referrers.sorted(Row::new(target)).into_iter().map(Row::index)
    }

    /// The cells that are not at the default, in order.
    pub(crate) fn used(&self) -> impl Iterator<Item = (u32, i64)> {
        let all = (0..self.cells.rows()).map(|index| (index, self.cells.get(index)));
        all.filter(|&(_, bits)| bits != self.declaration.default)
    }
}

impl State for Values {
    fn share(&mut self) {
        self.cells.share();
        self.referrers.share();
    }

    fn remove_thing(&mut self, kind: Kind, index: u32) {
        if self.declaration.on == Some(kind) {
            self.set(index, self.declaration.default);
        }
        if self.declaration.refers_to == Some(kind) {
            let first = |values: &Self| values.referrers.unordered(Row::new(index)).next();
            while let Some(holder) = first(self) {
                self.set(holder.index(), 0);
            }
        }
    }
}
