//! Changes on given days.

use std::collections::BTreeMap;

use burgh::{
    City, Command, DistrictId, Error, Id, Kind, Money, PolicyId, RoadId, Status, TICKS_PER_DAY,
};

use crate::file::{Change, File};
use crate::names::Names;
use crate::source::{Path, Problem};
use crate::stand_in::StandIn;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) tick: u64,
    pub(crate) path: Path,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Give(Box<Command>),
    Repair(Id),
    SetTraffic(RoadId, u32),
    /// Changes a policy in a district, and leaves what is `None` as it is.
    SetLocalPolicy {
        district: DistrictId,
        policy: PolicyId,
        active: Option<bool>,
        slider: Option<f64>,
        /// Where the scenario last put the slider here: the city forgets that while it is off.
        last_slider: Option<f64>,
    },
}

impl Step {
    pub(crate) fn take(&self, city: &mut City, stand_in: &mut StandIn) -> Result<(), Error> {
        match self.action {
            Action::Give(ref command) => city.apply(Command::clone(command)).map(drop),
            Action::Repair(target) => {
                city.repair(target, None)?;
                let request = match target.try_into() {
                    Ok(road) => city.road(road)?.request,
                    Err(_) => city.park(target.try_into()?)?.request,
                };
                request.map_or(Ok(()), |request| city.close_request(request))
            }
            Action::SetTraffic(road, vehicles) => {
                city.road(road).map(|_| stand_in.set_traffic(road, vehicles))
            }
            Action::SetLocalPolicy { district, policy, active, slider, last_slider } => {
                let now =
                    city.district(district)?.policies.into_iter().find(|on| on.policy == policy);
                let active = active.unwrap_or(now.is_some());
                let slider = slider.or(now.map_or(last_slider, |on| on.slider));
                city.set_district_policy(district, policy, active, slider)
            }
        }
    }
}

/// The steps of a timeline, in the order in which they are taken.
pub(crate) fn compile(file: &File, names: &Names) -> Result<Vec<Step>, Problem> {
    let mut steps = Vec::new();
    for (place, change) in file.timeline.iter().enumerate() {
        let path = Path::new("timeline").at(place);
        let actions = actions(change, names, &path)?;
        if actions.is_empty() {
            return Err(path.problem("this entry changes nothing"));
        }
        let tick = (change.day * TICKS_PER_DAY as f64) as u64;
        steps.extend(actions.into_iter().map(|(key, action)| Step {
            tick,
            path: path.at(key),
            action,
        }));
    }
    steps.sort_by_key(|step| step.tick);
    recall_sliders(&mut steps, file, names)?;
    Ok(steps)
}

/// Fills in each `last_slider`.
fn recall_sliders(steps: &mut [Step], file: &File, names: &Names) -> Result<(), Problem> {
    let mut sliders = BTreeMap::<(DistrictId, PolicyId), _>::new();
    for (name, district) in &file.district {
        let path = Path::new("district").at(name);
        let id = names.find(Kind::District, name, &path)?;
        for on in &district.policies {
            sliders.insert((id, names.find(Kind::Policy, &on.policy, &path)?), on.slider);
        }
    }
    for step in steps {
        if let Action::SetLocalPolicy { district, policy, slider, last_slider, .. } =
            &mut step.action
        {
            let last = sliders.entry((*district, *policy)).or_default();
            *last_slider = *last;
            *last = slider.or(*last);
        }
    }
    Ok(())
}

fn subject(change: &Change, names: &Names, path: &Path) -> Result<(Kind, Id), Problem> {
    let subjects = [
        (Kind::Policy, &change.policy),
        (Kind::Road, &change.road),
        (Kind::Park, &change.park),
        (Kind::Building, &change.building),
        (Kind::Depot, &change.depot),
        (Kind::Household, &change.household),
    ];
    let mut named = subjects.into_iter().filter_map(|(kind, name)| Some((kind, name.as_ref()?)));
    match (named.next(), named.next()) {
        (Some((kind, name)), None) => Ok((kind, names.find(kind, name, &path.at(kind))?)),
        _ => Err(path.problem(
            "an entry names one `policy`, `road`, `park`, `building`, `depot` or `household`",
        )),
    }
}

/// What one entry does, each with the key that asks for it.
fn actions(
    change: &Change,
    names: &Names,
    path: &Path,
) -> Result<Vec<(&'static str, Action)>, Problem> {
    use Kind::{Building, Depot, Household, Park, Policy, Road};
    let (kind, thing) = subject(change, names, path)?;
    let district: Option<DistrictId> =
        names.find_optional(Kind::District, &change.district, &path.at("district"))?;
    // `add` checks the kind before any of these is used.
    let bits = thing.to_bits();
    let (policy, household) = (PolicyId::from_bits(bits), burgh::HouseholdId::from_bits(bits));
    let (park, depot) = (burgh::ParkId::from_bits(bits), burgh::DepotId::from_bits(bits));

    let status = match change.status {
        None => None,
        Some(Status::Live) => Some(Command::Confirm { thing }),
        Some(Status::Destroyed) => Some(Command::Destroy { thing }),
        Some(_) => return Err(path.at("status").problem("nothing can become a preview again")),
    };
    let local_policy = district.filter(|_| kind == Policy).map(|district| {
        let Change { active, slider, .. } = *change;
        Action::SetLocalPolicy { district, policy, active, slider, last_slider: None }
    });
    let (active, slider, moved) = match local_policy {
        Some(_) => (None, None, None),
        None => (
            change.active,
            change.slider,
            district.map(|_| Command::SetDistrict { thing, district }),
        ),
    };

    let mut actions = Vec::new();
    let mut add = |key: &'static str, kinds: &[Kind], action: Option<Action>| match action {
        Some(_) if !kinds.contains(&kind) => {
            Err(path.at(key).problem(format!("a {kind} has no `{key}` to change")))
        }
        _ => {
            actions.extend(action.map(|action| (key, action)));
            Ok(())
        }
    };
    let things = [Road, Park, Building, Depot, Household];
    let give = |command: Option<Command>| command.map(|command| Action::Give(command.into()));
    add(
        "active",
        &[Policy],
        give(active.map(|active| Command::SetPolicyActive { policy, active })),
    )?;
    add("slider", &[Policy], give(slider.map(|value| Command::SetSlider { policy, value })))?;
    if let Some(key) = change.slider.map(|_| "slider").or(change.active.map(|_| "active")) {
        add(key, &[Policy], local_policy)?;
    }
    add("district", &[Road, Park], give(moved))?;
    add("status", &things, give(status))?;
    add("repair", &[Road, Park], (change.repair == Some(true)).then_some(Action::Repair(thing)))?;
    add(
        "maintained",
        &[Road, Park],
        give(change.maintained.map(|maintained| Command::SetMaintained { thing, maintained })),
    )?;
    add(
        "traffic",
        &[Road],
        change.traffic.map(|vehicles| Action::SetTraffic(RoadId::from_bits(bits), vehicles)),
    )?;
    add(
        "renters",
        &[Park],
        give(change.renters.map(|renters| Command::SetRenters { park, renters })),
    )?;
    add(
        "efficiency",
        &[Building, Depot],
        give(change.efficiency.clone().map(|factors| Command::SetEfficiency { thing, factors })),
    )?;
    add("crews", &[Depot], give(change.crews.map(|crews| Command::SetCrews { depot, crews })))?;
    add(
        "money",
        &[Household],
        give(
            change
                .money
                .map(|amount| Command::SetMoney { money: vec![Money::new(household, amount)] }),
        ),
    )?;
    add(
        "goods",
        &[Household],
        give(change.goods.map(|goods| Command::SetGoods { household, goods })),
    )?;
    add(
        "remove",
        &things,
        give((change.remove == Some(true)).then_some(Command::Remove { thing })),
    )?;
    Ok(actions)
}
