//! The refresh of the modifiers, and what a building's efficiency is.

use burgh::*;

use super::numbers::{Pair, Real, hundredths, lerp, real, real_hundredths};
use super::{Building, Model, Refreshed, typed};

impl Refreshed {
    pub(super) fn pair(&self, stat: StatId) -> Pair {
        self.pairs.get(&stat).copied().unwrap_or_default()
    }

    fn add(&mut self, stat: StatId, mode: Mode, amount: Real) {
        self.pairs.entry(stat).or_default().add(mode, amount);
        self.pairs.retain(|_, pair| *pair != Pair::default());
    }

    fn add_policy(&mut self, policy: &PolicyDef, own_value: Option<f64>) {
        self.options.extend(&policy.options);
        let t = policy.slider.map_or(Real::ZERO, |slider| {
            let [min, max, value] =
                [slider.min, slider.max, own_value.unwrap_or(slider.value)].map(real);
            if min == max {
                Real::ZERO
            } else {
                (value - min).saturating_div(max - min).clamp(Real::ZERO, Real::ONE)
            }
        });
        for effect in &policy.effects {
            self.add(effect.stat, effect.mode, lerp(real(effect.lo), real(effect.hi), t));
        }
    }
}

impl Model {
    /// A district made since the last refresh has what the city has.
    pub(super) fn in_force(&self, district: impl Into<Id>) -> &Refreshed {
        self.local.find(district).unwrap_or(&self.citywide)
    }

    pub(super) fn pair(&self, district: Option<DistrictId>, stat: StatId) -> Pair {
        self.in_force(district.unwrap_or(DistrictId::DEFAULT)).pair(stat)
    }

    pub(super) fn trade_pair(&self, district: Option<DistrictId>, trade: TradeId) -> Pair {
        self.trades[trade].stat.map_or_else(Pair::default, |stat| self.pair(district, stat))
    }

    /// Neglect leaves all of it from 90% kept on, and from there evenly less, down to a quarter.
    pub(super) fn efficiency(&self, building: &Building) -> f64 {
        let pool = self.upkeep(building).map_or(0, |upkeep| upkeep.pool);
        let percent =
            (100 * building.def.maintenance.unwrap_or(0)).checked_div(pool).unwrap_or(100);
        let condition = 0.25 + 0.75 * f64::from(percent.min(90)) / 90.0;
        let own = hundredths(&[hundredths(&building.def.efficiency) / 100.0, condition]) / 100.0;
        if building.stat == Pair::default() {
            return own;
        }
        // A product that is a half on paper may lie a few bits below that.
        let own = real_hundredths(own);
        let applied = building.stat.apply(own).min(own.max(real(1000.0)));
        let nudge = if applied > 0 { Real::from_bits(4) } else { Real::ZERO };
        hundredths(&[(applied + nudge).to_num()]) / 100.0
    }

    fn add_building(&self, building: &Building, to: &mut Refreshed) {
        let upgrades = building.upgrades.iter().map(|&upgrade| self.upgrades[upgrade]);
        let working = upgrades.filter(|upgrade| upgrade.active && upgrade.status == Status::Live);
        let added = working.flat_map(|upgrade| &self.upgrade_types[upgrade.upgrade_type].effects);
        let mut merged: Vec<(StatId, Mode, Real, Real)> = Vec::new();
        for effect in self.building_types[building.def.building_type].effects.iter().chain(added) {
            let (lo, hi) = (real(effect.lo), real(effect.hi));
            match merged.iter_mut().find(|have| (have.0, have.1) == (effect.stat, effect.mode)) {
                Some(have) => {
                    (have.2, have.3) = (have.2.saturating_add(lo), have.3.saturating_add(hi))
                }
                None => merged.push((effect.stat, effect.mode, lo, hi)),
            }
        }
        let efficiency = real_hundredths(self.efficiency(building));
        for (stat, mode, lo, hi) in merged {
            let is_full = building.def.signature || efficiency == Real::ONE;
            to.add(stat, mode, if is_full { hi } else { lerp(lo, hi, efficiency) });
        }
    }

    pub(super) fn set_policy(&mut self, policy: PolicyId, change: PolicySwitch) {
        let (slider, until) = (change.slider, change.ticks.map(|ticks| self.tick + ticks));
        let Some(district) = change.district else {
            slider
                .into_iter()
                .for_each(|it| self.policies[policy].slider.as_mut().unwrap().value = it);
            return change
                .active
                .into_iter()
                .for_each(|active| self.switch(policy.into(), active, until));
        };
        let policies = &mut self.districts[district];
        match change.active {
            Some(true) => _ = policies.insert(policy, super::LocalPolicy { slider, until }),
            Some(false) => _ = policies.remove(&policy),
            None if slider.is_some() => policies.get_mut(&policy).unwrap().slider = slider,
            None => {}
        }
    }

    pub(super) fn switch(&mut self, policy: Id, active: bool, until: Option<u64>) {
        self.policies[policy].active = active;
        self.policy_ends.remove(&policy);
        self.policy_ends.extend(until.map(|until| (policy, until)));
    }

    fn expire(&mut self) {
        let now = self.tick;
        for policy in self.policy_ends.ids_where(|&until| until <= now) {
            self.switch(policy, false, None);
            self.expired.push((now, typed(policy), None));
        }
        for (&district, policies) in self.districts.iter_mut() {
            let over = policies.extract_if(.., |_, on| on.until.is_some_and(|until| until <= now));
            self.expired.extend(over.map(|(policy, _)| (now, policy, Some(typed(district)))));
        }
    }

    pub(super) fn refresh(&mut self, _: u64) {
        self.expire();
        let mut citywide = Refreshed::default();
        for policy in self.policies.values().filter(|policy| policy.active) {
            citywide.add_policy(policy, None);
        }
        for building in self.buildings.values().filter(|it| it.def.status == Status::Live) {
            self.add_building(building, &mut citywide);
        }
        let mut changed = citywide != self.citywide;
        for (&district, policies) in self.districts.iter() {
            let mut local = citywide.clone();
            policies
                .iter()
                .for_each(|(&policy, on)| local.add_policy(&self.policies[policy], on.slider));
            changed |= local != *self.in_force(district);
            self.local.insert(district, local);
        }
        self.citywide = citywide;
        self.log.extend(changed.then_some(Event::ModifiersChanged { tick: self.tick }));
    }
}
