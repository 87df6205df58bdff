//! Districts, and the policies that are on in them.

use alloc::vec::Vec;

use burgh_modifier::Mode;

use super::catalog::Catalog;
use super::definitions::Modifier;
use crate::api::id::{DistrictId, OptionId, PolicyId, StatId};
use crate::api::number::Number;
use crate::store::Row;

pub(crate) const DEFAULT_DISTRICT: Row<DistrictId> = Row::new(DistrictId::DEFAULT.index());

/// A policy that is on in one district.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LocalPolicy {
    pub(crate) policy: Row<PolicyId>,
    pub(crate) slider: Option<Number>,
    pub(crate) until: Option<u64>,
}

#[derive(Clone, Default)]
pub(crate) struct District {
    /// In the order of the policies.
    pub(crate) policies: Vec<LocalPolicy>,
    /// What the last refresh gave, where it differs from the city's; in the order of the stats.
    pub(crate) modifiers: Vec<(Row<StatId>, Modifier)>,
    /// The options that it found on here and not in the whole city, in order.
    pub(crate) options: Vec<Row<OptionId>>,
    /// Cache: what its policies add to each stat, so that a change in the city's modifier of one
    /// stat costs only that stat's amounts. In the order of the stats, then of the policies.
    amounts: Vec<(Row<StatId>, Mode, Number)>,
    /// Cache: whether `amounts` and `options` follow from its policies as they are.
    pub(crate) is_current: bool,
}

impl District {
    #[inline]
    pub(crate) fn modifier(&self, stat: Row<StatId>, citywide: &[Modifier]) -> Modifier {
        match self.modifiers.binary_search_by_key(&stat, |local| local.0) {
            Ok(place) => self.modifiers[place].1,
            Err(_) => citywide[stat.place()],
        }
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
        (citywide, city_options): (&[Modifier], &[Row<OptionId>]),
        mut changed: impl FnMut(Row<StatId>),
    ) -> bool {
        let (mut options, mut amounts) = (Vec::new(), Vec::new());
        for local in &self.policies {
            let policy = &catalog.policies[local.policy];
            switch_on(&mut options, &policy.options);
            let position = policy.position(local.slider);
            amounts.extend(policy.effects.iter().map(|effect| {
                let (mode, amount) = effect.mode().direct(effect.amount(position));
                (effect.stat(), mode, amount)
            }));
        }
        // By stat, and within one in the order of the policies.
        let key = |(place, amount): (u64, &(Row<StatId>, _, _))| {
            u64::from(amount.0.index()) << 40 | place
        };
        let mut keys: Vec<u64> = (0..).zip(&amounts).map(key).collect();
        keys.sort_unstable();
        let amounts: Vec<_> = keys.iter().map(|key| amounts[(key % (1 << 40)) as usize]).collect();
        // What only repeats the city's changes nothing, and must not be announced.
        options.retain(|option| city_options.binary_search(option).is_err());
        let mut stats: Vec<_> = self.modifiers.iter().map(|local| local.0).collect();
        stats.extend(amounts.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0));
        (self.amounts, self.is_current) = (amounts, true);
        for stat in stats {
            if let Some(new) = self.news_of(stat, citywide) {
                self.put(stat, new);
                changed(stat);
            }
        }
        let options_changed = self.options != options;
        self.options = options;
        options_changed
    }

    /// Its own modifier of a stat, if that is not the one that it has.
    pub(crate) fn news_of(
        &self,
        stat: Row<StatId>,
        citywide: &[Modifier],
    ) -> Option<Option<Modifier>> {
        let first = self.amounts.partition_point(|amount| amount.0 < stat);
        let mut new = citywide[stat.place()];
        for &(_, mode, amount) in self.amounts[first..].iter().take_while(|amount| amount.0 == stat)
        {
            new.add(mode, amount);
        }
        let new = Some(new).filter(|&new| new != citywide[stat.place()]);
        let old = self.modifiers.binary_search_by_key(&stat, |local| local.0).ok();
        (old.map(|place| self.modifiers[place].1) != new).then_some(new)
    }

    pub(crate) fn put(&mut self, stat: Row<StatId>, modifier: Option<Modifier>) {
        match (self.modifiers.binary_search_by_key(&stat, |local| local.0), modifier) {
            (Ok(place), Some(modifier)) => self.modifiers[place].1 = modifier,
            (Ok(place), None) => _ = self.modifiers.remove(place),
            (Err(place), Some(modifier)) => self.modifiers.insert(place, (stat, modifier)),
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
