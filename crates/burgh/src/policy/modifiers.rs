//! The refresh of the city's and the districts' modifiers.

use super::definitions::{Amount, Modifier};
use super::districts::switch_on;
use super::state::Policies;
use crate::api::event::Event;
use crate::api::id::StatId;
use crate::store::{Journal, Row};

impl Policies {
    /// Works the modifiers out anew if `changed`, and tells whether any stat did. The `buildings` add
    /// these amounts after the policies.
    pub(crate) fn refresh<'a>(
        &mut self,
        buildings: impl Iterator<Item = &'a Amount>,
        journal: &mut Journal,
    ) -> bool {
        if self.next_expiry <= journal.tick {
            self.expire(journal);
        }
        if !core::mem::take(&mut self.changed) {
            return false;
        }
        let mut options_changed = self.refresh_city(buildings);
        let city_options_changed = options_changed;
        let Self { catalog, districts, in_force, options, changed_stats, .. } = self;
        let changed_in_city = changed_stats.len();
        let mut from = 0;
        while let Some(row) = districts.next_from(from) {
            from = row.index() + 1;
            let district = &districts[row];
            if district.policies.is_empty()
                && district.modifiers.is_empty()
                && district.options.is_empty()
            {
                continue;
            }
            if city_options_changed || !district.is_current {
                let note = |stat| changed_stats.push(stat);
                options_changed |= districts[row].recompute(catalog, in_force, options, note);
                continue;
            }
            for &stat in &changed_stats[..changed_in_city] {
                let new = districts[row].work_out(stat, in_force);
                if new != districts[row].own_modifier(stat) {
                    districts[row].put(stat, new);
                }
            }
        }
        if options_changed || !changed_stats.is_empty() {
            journal.post(|tick| Event::ModifiersChanged { tick });
        }
        !changed_stats.is_empty()
    }

    /// Whether the last refresh changed this stat, in the city or in a district.
    pub(crate) fn has_changed(&self, stat: Option<Row<StatId>>) -> bool {
        stat.is_some_and(|stat| self.changed_stats.contains(&stat))
    }

    /// Lists the stats that changed in the whole city, and tells whether its options did.
    fn refresh_city<'a>(&mut self, buildings: impl Iterator<Item = &'a Amount>) -> bool {
        let (next, next_options) = (&mut *self.next_modifiers, &mut *self.next_options);
        next.clear();
        next.resize(self.catalog.stats.rows() as usize, Modifier::NONE);
        next_options.clear();
        for policy in self.catalog.policies.values().filter(|policy| policy.active) {
            switch_on(next_options, &policy.options);
            let position = policy.position(None);
            for effect in &policy.effects {
                next[effect.stat().place()].add(effect.mode(), effect.amount(position));
            }
        }
        buildings.for_each(|it| next[it.stat.place()].add(it.mode, it.amount));

        self.changed_stats.clear();
        for (stat, &modifier) in (0..).map(Row::new).zip(&*next) {
            if self.in_force[stat] != modifier {
                self.in_force[stat] = modifier;
                self.changed_stats.push(stat);
            }
        }
        let options_changed = *self.options != *next_options;
        if options_changed {
            self.options.to_mut().clone_from(next_options);
        }
        options_changed
    }

    /// Switches off the policies whose time has run out.
    #[cold]
    fn expire(&mut self, journal: &mut Journal) {
        let (now, mut next) = (journal.tick, u64::MAX);
        let mut is_over = |until: Option<u64>| {
            next = next.min(until.filter(|&until| until > now).unwrap_or(u64::MAX));
            until.is_some_and(|until| until <= now)
        };
        for row in self.catalog.policies.select(|policy| is_over(policy.until)) {
            self.switch(row, false, None);
            let policy = self.catalog.policies.id(row);
            journal.post(|tick| Event::PolicyExpired { tick, policy, district: None });
        }
        let locals = self
            .districts
            .iter()
            .flat_map(|(row, it)| it.policies.iter().map(move |on| (row, *on)));
        for (row, local) in
            locals.filter(|(_, on)| is_over(on.until)).collect::<alloc::vec::Vec<_>>()
        {
            self.switch_in(row, local.policy, None);
            let (policy, district) =
                (self.catalog.policies.id(local.policy), self.districts.id(row));
            journal.post(|tick| Event::PolicyExpired { tick, policy, district: Some(district) });
        }
        self.next_expiry = next;
    }
}
