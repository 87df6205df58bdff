//! Policies and districts.

use std::collections::BTreeMap;

use burgh::{
    City, DistrictId, Error, Kind, OptionId, PolicyDef, PolicyId, PolicySwitch, Redefinition,
    Slider,
};

use super::loader::{Commands, Loader};
use crate::file;
use crate::source::{Path, Problem};

/// The policies that content had on in each district. The player may have switched others since, so a district
/// changes only where its new list differs.
pub(crate) type Listed = BTreeMap<String, Vec<file::DistrictPolicy>>;

fn sliders(listed: &[file::DistrictPolicy]) -> BTreeMap<&str, Option<f64>> {
    listed.iter().map(|on| (on.policy.as_str(), on.slider)).collect()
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
        path: &Path,
    ) -> Result<(), Problem> {
        let mut def = PolicyDef::new(self.effects(&policy.effects, true, path)?);
        def.active = policy.active.unwrap_or(true);
        def.options =
            policy.options.iter().filter_map(|option| self.city.find::<OptionId>(option)).collect();
        def.slider = policy.slider.as_ref().map(|at| Slider::new(at.min, at.max, at.value));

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
        before: &Listed,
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
        let (at_first, wanted) = (policies(self.city), sliders(&district.policies));
        let old = sliders(before.get(name).map_or(&[], Vec::as_slice));
        for (place, on) in district.policies.iter().enumerate() {
            let path = path.at("policies").at(place);
            let policy = self.names.find(Kind::Policy, &on.policy, &path.at("policy"))?;
            if old.get(&*on.policy) != wanted.get(&*on.policy) {
                let mut switch = PolicySwitch::on().with_district(id);
                switch.slider = on.slider;
                self.city.set_policy(policy, switch).map_err(|error| path.refused(error))?;
            }
        }
        let dropped = old.into_keys().filter(|&name| !wanted.contains_key(name));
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
