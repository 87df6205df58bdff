//! Pointing all that uses one definition at another, so that the first can be retired.

use super::definitions::StatEffect;
use super::districts::LocalPolicy;
use super::state::Policies;
use crate::api::error::Error;
use crate::api::id::*;
use crate::store::{Row, Table};

/// A definition that is going, and the one in its place.
#[derive(Clone, Copy)]
pub(crate) struct Swap<K> {
    pub(crate) id: Id,
    pub(crate) old: Row<K>,
    pub(crate) new: Option<Row<K>>,
}

impl<K: Key> Swap<K> {
    pub(crate) fn find<T: Clone + Default>(
        table: &Table<K, T>,
        id: Id,
        new: Option<Id>,
    ) -> Result<Self, Error> {
        Ok(Self { id, old: table.find(id)?, new: new.map(|new| table.find(new)).transpose()? })
    }

    /// The replacement, now that `user` needs one.
    pub(crate) fn needed_by(self, user: impl Into<Id>) -> Result<Row<K>, Error> {
        self.new.ok_or(Error::InUse { id: self.id, by: user.into() })
    }

    /// The same as [`in_table`](Self::in_table), for things that name it in one field.
    pub(crate) fn in_field<U: Key, T: Clone + Default>(
        self,
        table: &mut Table<U, T>,
        field: fn(&mut T) -> Option<&mut Row<K>>,
    ) -> Result<(), Error> {
        for row in table.select(|_| true) {
            let user = table.id(row);
            if let Some(used) = field(&mut table[row]).filter(|used| **used == self.old) {
                *used = self.needed_by(user)?;
            }
        }
        Ok(())
    }

    /// Lets `change` point each thing that `uses` the old definition at the new one.
    pub(crate) fn in_table<U: Key, T: Clone + Default>(
        self,
        table: &mut Table<U, T>,
        uses: impl Fn(&T) -> bool,
        change: impl Fn(&mut T, Row<K>),
    ) -> Result<(), Error> {
        table.select(uses).into_iter().try_for_each(|row| {
            self.needed_by(table.id(row)).map(|new| change(&mut table[row], new))
        })
    }
}

/// None of these undoes anything when it fails: the caller goes back to a snapshot.
impl Policies {
    pub(crate) fn replace_stat(&mut self, swap: Swap<StatId>) -> Result<(), Error> {
        let uses = |effects: &[StatEffect]| effects.iter().any(|effect| effect.stat() == swap.old);
        let change = |effects: &mut [StatEffect], new| {
            for effect in effects.iter_mut().filter(|effect| effect.stat() == swap.old) {
                *effect = StatEffect::new(new, effect.mode(), effect.range().0, effect.range().1);
            }
        };
        let it = &mut self.catalog;
        swap.in_table(
            &mut it.policies,
            |it| uses(&it.effects),
            |it, new| change(&mut it.effects, new),
        )?;
        swap.in_table(
            &mut it.building_types,
            |it| uses(&it.effects),
            |it, new| change(&mut it.effects, new),
        )?;
        swap.in_table(
            &mut it.upgrade_types,
            |it| uses(&it.effects),
            |it, new| change(&mut it.effects, new),
        )?;
        swap.in_table(
            &mut it.services,
            |it| uses(&it.effects),
            |it, new| change(&mut it.effects, new),
        )?;
        swap.in_field(&mut it.trades, |it| it.stat.as_mut())?;
        swap.in_field(&mut it.call_types, |it| it.stat.as_mut())?;
        swap.in_field(&mut it.building_types, |it| it.efficiency_stat.as_mut())?;
        swap.in_field(&mut it.rules, |it| Some(&mut it.stat))?;
        for district in self.districts.select(|_| true) {
            self.districts[district].put(swap.old, None);
        }
        self.mark_districts_stale();
        Ok(())
    }

    pub(crate) fn replace_option(&mut self, swap: Swap<OptionId>) -> Result<(), Error> {
        swap.in_table(
            &mut self.catalog.policies,
            |policy| policy.options.contains(&swap.old),
            |policy, new| {
                policy.options.iter_mut().filter(|it| **it == swap.old).for_each(|it| *it = new)
            },
        )?;
        self.options.to_mut().retain(|&option| option != swap.old);
        for district in self.districts.select(|district| district.options.contains(&swap.old)) {
            self.districts[district].options.retain(|&option| option != swap.old);
        }
        self.mark_districts_stale();
        Ok(())
    }

    /// The replacement is on wherever either was on, until the later of their ends. With none, the
    /// old one just goes off.
    pub(crate) fn replace_policy(&mut self, swap: Swap<PolicyId>) {
        let later = |one: Option<u64>, other: Option<u64>| Some(one?.max(other?));
        let old = &self.catalog.policies[swap.old];
        if let Some(row) = swap.new.filter(|_| old.active) {
            let new = &self.catalog.policies[row];
            self.switch(
                row,
                true,
                if new.active { later(old.until, new.until) } else { old.until },
            );
        }
        for row in self.districts.select(|district| district.local(swap.old).is_ok()) {
            let district = &self.districts[row];
            let local = |policy| district.local(policy).ok().map(|place| district.policies[place]);
            if let Some((old, policy)) = local(swap.old).zip(swap.new) {
                let slider = old.slider.filter(|_| self.catalog.policies[policy].slider.is_some());
                let new = local(policy).unwrap_or(LocalPolicy { policy, slider, ..old });
                let until = later(old.until, new.until);
                self.switch_in(row, policy, Some(LocalPolicy { until, ..new }));
            }
            self.switch_in(row, swap.old, None);
        }
        self.changed = true;
    }

    /// A type that gives both services keeps what it gave of the replacement.
    pub(crate) fn replace_service(&mut self, swap: Swap<ServiceId>) -> Result<(), Error> {
        swap.in_field(&mut self.catalog.rules, |it| it.service.as_mut())?;
        swap.in_table(
            &mut self.catalog.building_types,
            |it| it.coverage.iter().any(|offer| offer.service == swap.old),
            |it, new| {
                if it.coverage.iter().all(|offer| offer.service != new) {
                    it.coverage
                        .iter_mut()
                        .filter(|offer| offer.service == swap.old)
                        .for_each(|offer| offer.service = new);
                }
                it.coverage.retain(|offer| offer.service != swap.old);
            },
        )
    }

    pub(crate) fn replace_trade(&mut self, swap: Swap<TradeId>) -> Result<(), Error> {
        swap.in_field(&mut self.catalog.building_types, |it| Some(&mut it.upkeep.as_mut()?.trade))?;
        swap.in_field(&mut self.catalog.call_types, |it| Some(&mut it.trade))?;
        swap.in_field(&mut self.catalog.services, |it| it.carrier.as_mut())
    }

    pub(crate) fn replace_column(&mut self, swap: Swap<ColumnId>) -> Result<(), Error> {
        swap.in_field(&mut self.catalog.services, |it| it.demand.as_mut()?.column.as_mut())?;
        swap.in_field(&mut self.catalog.rules, |it| it.column.as_mut())
    }
}
