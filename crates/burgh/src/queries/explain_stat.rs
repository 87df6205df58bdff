use alloc::vec;
use alloc::vec::Vec;

use burgh_num::Scalar;

use super::show_modifier;
use crate::number::Number;
use crate::systems::buildings::{self, Effects};
use crate::systems::catalog::{StatEffect, public_mode};
use crate::systems::modifiers::Modifier;
use crate::{City, DistrictId, Error, Id, Share, Source, StatExplanation, StatId, Status};

/// A refresh of one stat that notes each step.
struct Account {
    stat: u32,
    value: Modifier,
    sources: Vec<Source>,
}

impl Account {
    fn add(&mut self, thing: Id, effect: &StatEffect, strength: Number) -> &mut Source {
        let amount = effect.amount(strength);
        self.value.add(effect.mode(), amount);
        self.sources.push_mut(Source {
            thing,
            district: None,
            mode: public_mode(effect.mode()),
            amount: amount.to_f64(),
            strength: strength.to_f64(),
            shares: vec![Share { thing, amount: amount.to_f64() }],
            after: show_modifier(self.value),
        })
    }

    fn add_policy(&mut self, city: &City, index: u32, local: Option<(DistrictId, Option<Number>)>) {
        let (policy, stat) = (&city.catalog.policies[index], self.stat);
        let position = policy.position(local.and_then(|(_, slider)| slider));
        for effect in policy.effects.iter().filter(|effect| effect.stat() == stat) {
            let source = self.add(city.catalog.policies.id(index).into(), effect, position);
            source.district = local.map(|(district, _)| district);
        }
    }

    fn add_building(&mut self, city: &City, index: u32) -> Result<(), Error> {
        let (building, stat) = (&city.buildings[index], self.stat);
        for effect in building.effects.iter().filter(|effect| effect.stat() == stat) {
            let shares = shares(city, index, effect)?;
            self.add(city.buildings.id(index).into(), effect, building.strength()).shares = shares;
        }
        Ok(())
    }
}

/// Each upgrade's share is what merging it changes, so that the shares add up without a remainder.
fn shares(city: &City, index: u32, whole: &StatEffect) -> Result<Vec<Share>, Error> {
    let building = &city.buildings[index];
    let is_it =
        |effect: &&StatEffect| (effect.stat(), effect.mode()) == (whole.stat(), whole.mode());
    let amount = |effects: &Effects| {
        let effect = effects.as_slice().iter().find(is_it);
        effect.map_or(Number::ZERO, |effect| effect.amount(building.strength()))
    };

    buildings::with_merged(&city.catalog, building.building_type, [], |effects| {
        let mut before = amount(effects);
        let mut shares =
            vec![Share { thing: city.buildings.id(index).into(), amount: before.to_f64() }];
        for &upgrade in &building.upgrades {
            let own = &city.catalog.upgrade_types[city.upgrades[upgrade].upgrade_type];
            let counts = city.upgrades[upgrade].works() && own.iter().any(|effect| is_it(&effect));
            if counts && effects.merge(own).is_ok() {
                let after = amount(effects);
                let thing = city.upgrades.id(upgrade).into();
                shares.push(Share { thing, amount: after.minus(before).to_f64() });
                before = after;
            }
        }
        shares
    })
}

/// # Explanations
impl City {
    /// Why a stat's modifier is what it is, in the whole city or in one district.
    pub fn explain_stat(
        &self,
        stat: StatId,
        district: Option<DistrictId>,
    ) -> Result<StatExplanation, Error> {
        let in_force = match district {
            Some(district) => self.district_modifier(district, stat)?,
            None => self.modifier(stat)?,
        };
        let mut account =
            Account { stat: stat.index(), value: Modifier::NONE, sources: Vec::new() };
        for (index, _) in self.catalog.policies.iter().filter(|(_, policy)| policy.active) {
            account.add_policy(self, index, None);
        }
        for (index, _) in
            self.buildings.iter().filter(|(_, building)| building.status == Status::Live)
        {
            account.add_building(self, index)?;
        }
        if let Some(district) = district {
            for &(policy, slider) in &self.districts[district.index()].policies {
                account.add_policy(self, policy, Some((district, slider)));
            }
        }
        Ok(StatExplanation {
            sources: account.sources,
            value: show_modifier(account.value),
            in_force,
        })
    }
}
