//! Policies and districts. Whether a policy is on, and where its slider stands, is the player's to
//! change, so a file changes that only where it differs from the file before it.

use std::collections::BTreeMap;

use burgh::{
    City, DistrictId, Error, Id, Kind, OptionId, PolicyDef, PolicyId, PolicySwitch, Redefinition,
    Slider,
};
use serde::{Deserialize, Serialize};

use super::loader::{Commands, Loader};
use crate::file::{self, File};
use crate::names::Names;
use crate::source::{Path, Problem};

/// The bits of a slider's value, which JSON might not bring back exactly.
type Position = Option<u64>;

/// How files have set the switches and sliders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Switches {
    policies: BTreeMap<String, (bool, Position)>,
    /// The policies that are on in each district.
    districts: BTreeMap<String, BTreeMap<String, Position>>,
}

fn switch_of(policy: &file::Policy) -> (bool, Position) {
    (policy.active.unwrap_or(true), policy.slider.as_ref().map(|slider| slider.value.to_bits()))
}

fn switches_of(district: &file::District) -> BTreeMap<String, Position> {
    district.policies.iter().map(|on| (on.policy.clone(), on.slider.map(f64::to_bits))).collect()
}

impl Switches {
    /// These, with what a later file says.
    pub(crate) fn then(mut self, file: &File) -> Self {
        self.policies.extend(file.policy.iter().map(|(name, it)| (name.clone(), switch_of(it))));
        self.districts
            .extend(file.district.iter().map(|(name, it)| (name.clone(), switches_of(it))));
        self
    }

    /// For a city that knows no earlier file: as if one had said what `file` says of everything
    /// that is there already, so that none of that moves.
    pub(super) fn as_if_seen(file: &File, names: &Names) -> Self {
        let is_there = |kind, name: &str| names.lookup::<Id>(kind, name).is_some();
        let mut seen = Self::default().then(file);
        seen.districts.retain(|name, policies| {
            policies.retain(|policy, _| is_there(Kind::Policy, policy));
            is_there(Kind::District, name)
        });
        seen
    }
}

/// A policy that is on for a time still goes off when it was due to.
fn redefine(city: &mut City, policy: PolicyId, def: PolicyDef) -> Result<(), Error> {
    let left = city.policy_ticks_left(policy)?.filter(|_| def.active);
    city.redefine(&[Redefinition::Policy(policy, def)])?;
    left.map_or(Ok(()), |ticks| city.set_policy(policy, PolicySwitch::on().with_ticks(ticks)))
}

impl Loader<'_> {
    pub(super) fn policy(
        &mut self,
        name: &str,
        policy: &file::Policy,
        before: &Switches,
        path: &Path,
    ) -> Result<(), Problem> {
        let mut def = PolicyDef::new(self.effects(&policy.effects, true, path)?);
        def.active = policy.active.unwrap_or(true);
        def.options =
            policy.options.iter().filter_map(|option| self.city.find::<OptionId>(option)).collect();
        def.slider = policy.slider.as_ref().map(|at| Slider::new(at.min, at.max, at.value));

        if let Some(Ok(now)) = self.names.lookup(Kind::Policy, name).map(|id| self.city.policy(id))
        {
            let (active, position) = switch_of(policy);
            let (was_active, old_position) =
                before.policies.get(name).copied().unwrap_or((active, position));
            if active == was_active {
                def.active = now.active;
            }
            if let Some((slider, now)) = def.slider.as_mut().zip(now.slider)
                && position == old_position
            {
                slider.value = now.value;
            }
        }
        let commands = Commands {
            kind: Kind::Policy,
            read: City::policy,
            define: City::define_policy,
            redefine,
        };
        self.put(&commands, name, def, path)
    }

    pub(super) fn district(
        &mut self,
        name: &str,
        district: &file::District,
        before: &Switches,
        path: &Path,
    ) -> Result<(), Problem> {
        let known: Option<DistrictId> = self.names.lookup(Kind::District, name);
        let id = known
            .map_or_else(|| self.city.add_district(), Ok)
            .map_err(|error| path.refused(error))?;
        if known.is_none() {
            self.added(id.into(), name, path)?;
        }
        let policies = |city: &City| city.district(id).map(|district| district.policies);
        let (at_first, wanted) = (policies(self.city), switches_of(district));
        let old = before.districts.get(name);
        for (place, on) in district.policies.iter().enumerate() {
            let path = path.at("policies").at(place);
            let policy = self.names.find(Kind::Policy, &on.policy, &path.at("policy"))?;
            if old.and_then(|old| old.get(&on.policy)) != wanted.get(&on.policy) {
                let mut switch = PolicySwitch::on().with_district(id);
                switch.slider = on.slider;
                self.city.set_policy(policy, switch).map_err(|error| path.refused(error))?;
            }
        }
        let dropped =
            old.into_iter().flat_map(BTreeMap::keys).filter(|&name| !wanted.contains_key(name));
        for policy in dropped.filter_map(|name| self.names.lookup(Kind::Policy, name)) {
            self.city
                .set_policy(policy, PolicySwitch::off().with_district(id))
                .map_err(|error| path.refused(error))?;
        }
        if known.is_some() && policies(self.city) != at_first {
            self.report.changed.push(path.to_string());
        }
        Ok(())
    }
}
