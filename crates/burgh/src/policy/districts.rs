//! Districts, and the policies that are on in them.

use alloc::vec::Vec;

use super::catalog::Catalog;
use super::definitions::{Amount, Modifier};
use crate::api::id::{DistrictId, OptionId, PolicyId, StatId};
use crate::api::number::Number;
use crate::store::{Column, Row, record, sorted_by_key};

pub(crate) const DEFAULT_DISTRICT: Row<DistrictId> = Row::new(DistrictId::DEFAULT.index());

/// Each stat's modifier in the whole city.
pub(crate) type Citywide = Column<StatId, Modifier>;

record! {
    /// A policy that is on in one district.
    #[derive(Copy)]
    struct LocalPolicy {
        saved 1 policy: Row<PolicyId>,
        saved 2 slider: Option<Number>,
        saved 3 until: Option<u64>,
    }
}

record! {
    #[derive(Copy)]
    struct LocalModifier {
        saved 1 stat: Row<StatId>,
        saved 2 modifier: Modifier,
    }
}

record! {
    struct District {
        /// In the order of the policies.
        saved 1 policies: Vec<LocalPolicy>,
        /// What the last refresh gave, where it differs from the city's; in the order of the stats.
        saved 2 modifiers: Vec<LocalModifier>,
        /// The options that it found on here and not in the whole city, in order.
        saved 3 options: Vec<Row<OptionId>>,
        /// What its policies add to each stat, so that a change in the city's modifier of one stat
        /// costs only that stat's amounts. In the order of the stats, then of the policies.
        cache amounts: Vec<Amount>,
        /// Whether `amounts` and `options` follow from its policies as they are.
        cache is_current: bool,
    }
}

impl District {
    #[inline]
    fn place_of(&self, stat: Row<StatId>) -> Result<usize, usize> {
        self.modifiers.binary_search_by_key(&stat, |local| local.stat)
    }

    /// Its modifier of a stat, if that is not the city's.
    #[inline]
    pub(crate) fn own_modifier(&self, stat: Row<StatId>) -> Option<Modifier> {
        self.place_of(stat).ok().map(|place| self.modifiers[place].modifier)
    }

    pub(crate) fn local(&self, policy: Row<PolicyId>) -> Result<usize, usize> {
        self.policies.binary_search_by_key(&policy, |local| local.policy)
    }

    pub(crate) fn switch(&mut self, policy: Row<PolicyId>, on: Option<LocalPolicy>) {
        self.policies.retain(|local| local.policy != policy);
        if let (Some(on), Err(place)) = (on, self.local(policy)) {
            self.policies.insert(place, on);
        }
        self.is_current = false;
    }

    /// Works all out anew, and tells whether its options changed. `changed` gets each stat that did.
    pub(crate) fn recompute(
        &mut self,
        catalog: &Catalog,
        citywide: &Citywide,
        city_options: &[Row<OptionId>],
        mut changed: impl FnMut(Row<StatId>),
    ) -> bool {
        let (mut options, mut amounts) = (Vec::new(), Vec::new());
        for local in &self.policies {
            let policy = &catalog.policies[local.policy];
            switch_on(&mut options, &policy.options);
            let position = policy.position(local.slider);
            amounts.extend(policy.effects.iter().map(|effect| Amount::of(effect, position)));
        }
        // By stat, and within one in the order of the policies.
        let keys = (0..)
            .zip(&amounts)
            .map(|(place, it): (u64, _)| u64::from(it.stat.index()) << 32 | place);
        let amounts: Vec<Amount> =
            sorted_by_key(keys, |key| amounts[key as u32 as usize]).collect();
        // What only repeats the city's changes nothing, and must not be announced.
        options.retain(|option| city_options.binary_search(option).is_err());
        let mut stats: Vec<_> = self.modifiers.iter().map(|local| local.stat).collect();
        stats.extend(amounts.chunk_by(|a, b| a.stat == b.stat).map(|same| same[0].stat));
        (self.amounts, self.is_current) = (amounts, true);
        for stat in stats {
            let new = self.work_out(stat, citywide);
            if new != self.own_modifier(stat) {
                self.put(stat, new);
                changed(stat);
            }
        }
        let options_changed = self.options != options;
        self.options = options;
        options_changed
    }

    /// What [`own_modifier`](Self::own_modifier) should be.
    pub(crate) fn work_out(&self, stat: Row<StatId>, citywide: &Citywide) -> Option<Modifier> {
        let first = self.amounts.partition_point(|amount| amount.stat < stat);
        let mut new = citywide[stat];
        for amount in self.amounts[first..].iter().take_while(|amount| amount.stat == stat) {
            new.add(amount.mode, amount.amount);
        }
        Some(new).filter(|&new| new != citywide[stat])
    }

    pub(crate) fn put(&mut self, stat: Row<StatId>, modifier: Option<Modifier>) {
        match (self.place_of(stat), modifier) {
            (Ok(place), Some(modifier)) => self.modifiers[place].modifier = modifier,
            (Ok(place), None) => _ = self.modifiers.remove(place),
            (Err(place), Some(modifier)) => {
                self.modifiers.insert(place, LocalModifier { stat, modifier })
            }
            (Err(_), None) => {}
        }
    }
}

/// Adds `options` to an ordered set.
pub(crate) fn switch_on(set: &mut Vec<Row<OptionId>>, options: &[Row<OptionId>]) {
    for option in options {
        if let Err(place) = set.binary_search(option) {
            set.insert(place, *option);
        }
    }
}
