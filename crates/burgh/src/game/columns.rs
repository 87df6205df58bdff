//! All columns of the game's, and what becomes of their cells as things merge, split and go.

use alloc::vec::Vec;

use super::declaration::{Declaration, target_of};
use super::values::Values;
use crate::api::error::Error;
use crate::api::features;
use crate::api::id::{ColumnId, HouseholdId, Key, Kind};
use crate::store::{Changes, Ids, Row, State};

/// Their ids and names lie in the catalog, with those of the other definitions.
#[derive(Clone, Default)]
pub(crate) struct Columns {
    /// By index.
    pub(super) all: Vec<Option<Values>>,
}

const DECLARED: &str = "every column with an id is declared";

impl Columns {
    #[inline]
    pub(crate) fn get(&self, row: Row<ColumnId>) -> &Values {
        self.all[row.place()].as_ref().expect(DECLARED)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: Row<ColumnId>) -> &mut Values {
        self.all[row.place()].as_mut().expect(DECLARED)
    }

    pub(crate) fn has_numbers_on(&self, row: Row<ColumnId>, kinds: &[Kind]) -> bool {
        let Declaration { on, refers_to, .. } = self.get(row).declaration;
        refers_to.is_none() && on.is_some_and(|on| kinds.contains(&on))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Row<ColumnId>, &Values)> {
        (0..).zip(&self.all).filter_map(|(index, it)| Some((Row::new(index), it.as_ref()?)))
    }

    /// Those that matching must heed.
    pub(crate) fn with_gaps(&self) -> impl Iterator<Item = &Values> {
        self.all
            .iter()
            .flatten()
            .filter(|it| features::COLUMNS.is_built && it.declaration.has_gap())
    }

    /// A build without columns has none, and saying so lets the linker drop what follows.
    #[inline]
    fn each(&mut self) -> impl Iterator<Item = &mut Values> {
        self.all.iter_mut().flatten().filter(|_| features::COLUMNS.is_built)
    }

    pub(crate) fn put(&mut self, row: Row<ColumnId>, values: Values) {
        self.all.resize_with(self.all.len().max(row.place() + 1), || None);
        self.all[row.place()] = Some(values);
    }

    /// A column's cells under another declaration. Its `things` keep their values, even where those were
    /// the default. One that holds nothing but its default may become anything.
    pub(crate) fn redeclared(
        &self,
        row: Row<ColumnId>,
        new: Declaration,
        things: Option<&Ids>,
    ) -> Result<Values, Error> {
        let (old, mut values) = (self.get(row), Values::new(new));
        if old.used().next().is_none()
            && new.convert(old.declaration.default, old.declaration).is_err()
        {
            return Ok(values);
        }
        for index in (0..things.map_or(new.length(), Ids::rows))
            .filter(|&it| things.is_none_or(|ids| ids.is_present(it)))
        {
            values.set(index, new.convert(old.cells.get(index), old.declaration)?);
        }
        Ok(values)
    }

    /// Gives the values of a column that is going to its replacement, where that has only its default.
    pub(crate) fn hand_over(
        &mut self,
        old: Row<ColumnId>,
        new: Row<ColumnId>,
    ) -> Result<(), Error> {
        let (from, used): (_, Vec<_>) = (self.get(old).declaration, self.get(old).used().collect());
        let values = self.get_mut(new);
        for (index, bits) in used {
            let bits = values.declaration.convert(bits, from)?;
            if values.cells.get(index) == values.declaration.default {
                values.set(index, bits);
            }
        }
        Ok(())
    }

    pub(crate) fn merge(&mut self, kept: Row<HouseholdId>, former: Row<HouseholdId>) {
        for values in self.each().filter(|it| it.declaration.on == Some(Kind::Household)) {
            let [own, other] = [kept, former].map(|row| values.cells.get(row.index()));
            let [own, other] = values.declaration.merged(own, other);
            values.set(kept.index(), own);
            values.set(former.index(), other);
        }
    }

    /// Gives a thing the values of another.
    pub(crate) fn copy<K: Key>(&mut self, from: Row<K>, to: Row<K>) {
        for values in self.each().filter(|it| it.declaration.on == Some(K::KIND)) {
            values.set(to.index(), values.cells.get(from.index()));
        }
    }
}

impl State for Columns {
    fn share(&mut self) {
        self.each().for_each(State::share);
    }

    #[inline]
    fn remove_thing(&mut self, kind: Kind, index: u32) {
        if kind == Kind::Column && features::COLUMNS.is_built {
            self.all[index as usize] = None;
        }
        self.each().for_each(|values| values.remove_thing(kind, index));
    }

    /// It compares columns that both declare alike. For the others, every thing is a suspect.
    fn changes(&self, other: &Self, changes: &mut Changes<'_>) {
        for pair in self.all.iter().zip(&other.all) {
            let (Some(own), Some(other)) = pair else { continue };
            let Declaration { on, refers_to, .. } = own.declaration;
            if on != Some(changes.kind) {
                continue;
            }
            own.cells.unshared(&other.cells, &mut |index| {
                let bits = own.cells.get(index);
                let target = refers_to.zip(target_of(bits));
                if bits != other.cells.get(index)
                    || target.is_some_and(|it| (changes.is_reused)(it.0, it.1))
                {
                    changes.rows.insert(index);
                }
            });
        }
    }
}
