//! Why a modifier is what it is.

use alloc::vec;
use alloc::vec::Vec;

use burgh_num::Scalar;

use crate::api;
use crate::api::error::Error;
use crate::api::explanations::{Share, Source, StatExplanation};
use crate::api::id::*;
use crate::api::number::Number;
use crate::api::words::{Mode, Status};
use crate::assets::buildings::merged;
use crate::city::City;
use crate::policy::definitions::{Modifier, StatEffect, public_mode, show_modifier};
use crate::policy::districts::DEFAULT_DISTRICT;
use crate::store::Row;

/// A refresh of one stat that notes each step.
struct Account {
    stat: Row<StatId>,
    value: Modifier,
    sources: Vec<Source>,
}

impl Account {
    fn add(&mut self, thing: Id, effect: &StatEffect, strength: Number) -> &mut Source {
        let amount = effect.amount(strength);
        self.value.add(effect.mode(), amount);
        self.note(thing, public_mode(effect.mode()), amount, strength)
    }

    /// For an amount that has just been added.
    fn note(&mut self, thing: Id, mode: Mode, amount: Number, strength: Number) -> &mut Source {
        self.sources.push_mut(Source {
            thing,
            district: None,
            mode,
            amount: amount.to_f64(),
            strength: strength.to_f64(),
            shares: vec![Share { thing, amount: amount.to_f64() }],
            after: show_modifier(self.value),
        })
    }

    fn add_policy(
        &mut self,
        city: &City,
        row: Row<PolicyId>,
        local: Option<(DistrictId, Option<Number>)>,
    ) {
        let (policy, stat) = (&city.policies.catalog.policies[row], self.stat);
        let position = policy.position(local.and_then(|(_, slider)| slider));
        for effect in policy.effects.iter().filter(|effect| effect.stat() == stat) {
            let source = self.add(city.policies.catalog.policies.id(row).into(), effect, position);
            source.district = local.map(|(district, _)| district);
        }
    }

    fn add_building(&mut self, city: &City, row: Row<BuildingId>) -> Result<(), Error> {
        let (building, stat) = (&city.assets.buildings.table[row], self.stat);
        for effect in building.effects.iter().filter(|effect| effect.stat() == stat) {
            let shares = shares(city, row, effect)?;
            self.add(city.assets.buildings.table.id(row).into(), effect, building.strength())
                .shares = shares;
        }
        Ok(())
    }
}

/// Each upgrade's share is what merging it changes, so that the shares add up without a remainder.
fn shares(city: &City, row: Row<BuildingId>, whole: &StatEffect) -> Result<Vec<Share>, Error> {
    let building = &city.assets.buildings.table[row];
    let is_it =
        |effect: &&StatEffect| (effect.stat(), effect.mode()) == (whole.stat(), whole.mode());
    let (buildings, catalog) = (&city.assets.buildings, &city.policies.catalog);
    let amount = |upgrade_types: &[_]| -> Result<Number, Error> {
        let effects = merged(catalog, building.building_type, upgrade_types)?;
        Ok(effects.iter().find(is_it).map_or(Number::ZERO, |it| it.amount(building.strength())))
    };

    let (mut before, mut types) = (amount(&[])?, Vec::new());
    let mut shares = vec![Share { thing: buildings.table.id(row).into(), amount: before.to_f64() }];
    for &row in &building.upgrades {
        let upgrade = &buildings.upgrades[row];
        let own = &catalog.upgrade_types[upgrade.upgrade_type].effects;
        if upgrade.works() && own.iter().any(|effect| is_it(&effect)) {
            types.push(upgrade.upgrade_type);
            let after = amount(&types)?;
            shares.push(Share {
                thing: buildings.upgrades.id(row).into(),
                amount: after.minus(before).to_f64(),
            });
            before = after;
        }
    }
    Ok(shares)
}

impl Account {
    /// The city's policies, then its buildings, then the policies of a district.
    fn of(city: &City, stat: StatId, district: Option<DistrictId>) -> Result<Self, Error> {
        let policies = &city.policies;
        let mut account = Self {
            stat: policies.catalog.stats.find(stat)?,
            value: Modifier::NONE,
            sources: Vec::new(),
        };
        // A policy whose time is up goes off at the refresh that this looks ahead to.
        let lasts = |until: Option<u64>| until.is_none_or(|until| until > city.journal.tick);
        for (row, _) in policies
            .catalog
            .policies
            .iter()
            .filter(|(_, policy)| policy.active && lasts(policy.until))
        {
            account.add_policy(city, row, None);
        }
        for (row, _) in city
            .assets
            .buildings
            .table
            .iter()
            .filter(|(_, building)| building.status == Status::Live)
        {
            account.add_building(city, row)?;
        }
        if let Some(district) = district {
            for local in policies
                .districts
                .by_id(district)?
                .policies
                .iter()
                .filter(|local| lasts(local.until))
            {
                account.add_policy(city, local.policy, Some((district, local.slider)));
            }
        }
        Ok(account)
    }

    fn against(self, in_force: api::Modifier) -> StatExplanation {
        let value = show_modifier(self.value);
        StatExplanation { sources: self.sources, value, in_force, pending: value != in_force }
    }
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
            Some(district) => self.local_modifier(district, stat)?,
            None => self.modifier(stat)?,
        };
        Ok(Account::of(self, stat, district)?.against(in_force))
    }

    /// Why a stat's [`local_modifier`](Self::local_modifier) is what it is. It costs what
    /// [`explain_service`](Self::explain_service) does, for each service that the stat follows.
    pub fn explain_local_stat(
        &self,
        thing: impl Into<Id>,
        stat: StatId,
    ) -> Result<StatExplanation, Error> {
        let thing = thing.into();
        if let Ok(district) = DistrictId::try_from(thing) {
            return self.explain_stat(stat, Some(district));
        }
        let (in_force, node) = (self.local_modifier(thing, stat)?, self.door_of(thing)?);
        let district =
            self.policies.districts.id(self.network.district(node).unwrap_or(DEFAULT_DISTRICT));
        let mut account = Account::of(self, stat, Some(district))?;
        for (service, effect) in self.local_effects(account.stat) {
            let strength = self.sources_in_reach(node, service).1.sat();
            account.add(self.policies.catalog.services.id(service).into(), effect, strength);
        }
        for (row, rule) in self.local_rules(account.stat) {
            let reading =
                self.reading(rule, node, |service| self.sources_in_reach(node, service).1);
            let amount = rule.add_to(&mut account.value, reading);
            account.note(self.policies.catalog.rules.id(row).into(), rule.mode, amount, reading);
        }
        Ok(account.against(in_force))
    }
}
