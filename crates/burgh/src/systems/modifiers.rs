//! The refresh of the city's and the districts' modifiers.

use alloc::vec::Vec;

use super::catalog::{BUILT_IN_STATS, Catalog};
use super::districts::District;
use super::parks;
use crate::number::Number;
use crate::store::Link;
use crate::{City, DistrictId, Event, StatId};

pub(crate) type Modifier = burgh_modifier::Modifier<Number>;

#[derive(Clone, Default)]
pub(crate) struct Modifiers {
    /// What the last refresh gave, by the index of the stat.
    pub(crate) in_force: Vec<Modifier>,
    /// The options that it found on, in order.
    pub(crate) options: Vec<u32>,
    /// Cache: a source has changed since. When none has, a refresh would give the same again.
    pub(crate) stale: bool,
    next: Vec<Modifier>,
    next_options: Vec<u32>,
    next_local: Vec<(u32, Modifier)>,
}

/// A stat's modifier for a thing in `district`; with none, it is under the default one.
#[inline]
pub(crate) fn at(city: &City, district: Link, stat: StatId) -> Modifier {
    let district = &city.districts[district.get().unwrap_or(DistrictId::DEFAULT.index())];
    district.modifier(stat.index(), &city.modifiers.in_force)
}

pub(crate) fn refresh(city: &mut City) {
    if !core::mem::take(&mut city.modifiers.stale) {
        return;
    }
    let City { catalog, modifiers, districts, buildings, .. } = city;
    let Modifiers { in_force, options, next, next_options, next_local, .. } = modifiers;

    next.clear();
    next.resize(in_force.len(), Modifier::NONE);
    next_options.clear();
    for policy in catalog.policies.values().filter(|policy| policy.active) {
        switch_on(next_options, &policy.options);
        let position = policy.position(None);
        for effect in &policy.effects {
            next[effect.stat() as usize].add(effect.mode(), effect.amount(position));
        }
    }
    for building in buildings.values() {
        for &(stat, mode, amount) in &building.amounts {
            next[stat as usize].add(mode, amount);
        }
    }
    let mut changed = update(options, next_options) | (in_force != next);

    let mut built_in_changed = [false; BUILT_IN_STATS.len()];
    for district in districts.values_mut() {
        let before: [_; BUILT_IN_STATS.len()] =
            core::array::from_fn(|stat| district.modifier(stat as u32, in_force));
        add_local_policies(catalog, district, next, next_local, next_options);
        // What only repeats the city's changes nothing, and must not be announced.
        next_local.retain(|&(stat, local)| local != next[stat as usize]);
        next_options.retain(|option| options.binary_search(option).is_err());
        changed |= update(&mut district.modifiers, next_local);
        changed |= update(&mut district.options, next_options);
        for (stat, changed) in built_in_changed.iter_mut().enumerate() {
            *changed |= before[stat] != district.modifier(stat as u32, next);
        }
    }
    core::mem::swap(in_force, next);

    let has_changed = |stat: StatId| built_in_changed[stat.index() as usize];
    if has_changed(StatId::WEAR_RATE) {
        city.lanes.iter_mut().for_each(|lanes| lanes.steps_stale = true);
    }
    if has_changed(StatId::PARK_DECAY) {
        parks::recache_all(city);
    } else if has_changed(StatId::PARK_ENTERTAINMENT) {
        parks::look_at_all(city);
    }
    if changed {
        city.inbox.post(Event::ModifiersChanged { tick: city.tick });
    }
}

/// Works out the stats and options that a district's own policies change, on top of the city's.
fn add_local_policies(
    catalog: &Catalog,
    district: &District,
    citywide: &[Modifier],
    local: &mut Vec<(u32, Modifier)>,
    options: &mut Vec<u32>,
) {
    local.clear();
    options.clear();
    for &(policy, slider) in &district.policies {
        let policy = &catalog.policies[policy];
        switch_on(options, &policy.options);
        let position = policy.position(slider);
        for effect in &policy.effects {
            let stat = effect.stat();
            let place =
                local.binary_search_by_key(&stat, |local| local.0).unwrap_or_else(|place| {
                    local.insert(place, (stat, citywide[stat as usize]));
                    place
                });
            local[place].1.add(effect.mode(), effect.amount(position));
        }
    }
}

/// Adds `options` to an ordered set.
pub(crate) fn switch_on(set: &mut Vec<u32>, options: &[u32]) {
    for option in options {
        if let Err(place) = set.binary_search(option) {
            set.insert(place, *option);
        }
    }
}

/// Copies `next` over `current`, and tells whether that changed it.
fn update<T: PartialEq + Clone>(current: &mut Vec<T>, next: &Vec<T>) -> bool {
    let changed = current != next;
    current.clone_from(next);
    changed
}
