//! Changes on given days.

use std::collections::{BTreeMap, BTreeSet};

use burgh::Kind::{Building, Citizen, Depot, Household, Node, Park, Policy, Road};
use burgh::{
    City, Command, DistrictId, Error, Id, Kind, Money, PolicyId, PolicySwitch, RoadId, Status,
    TICKS_PER_DAY,
};

use crate::cells;
use crate::file::{Change, File};
use crate::names::Names;
use crate::source::{Path, Problem};
use crate::stand_in::StandIn;

const THINGS: &[Kind] = &[Road, Park, Building, Depot, Household];

/// Each key of an entry that changes something, with the kinds of thing that it can change.
pub(crate) const CHANGES: &[(&str, &[Kind])] = &[
    ("active", &[Policy]),
    ("for_days", &[Policy]),
    ("slider", &[Policy]),
    ("district", &[Policy, Road, Park]),
    ("status", THINGS),
    ("repair", &[Road, Park, Building]),
    ("maintained", &[Road, Park, Building]),
    ("traffic", &[Road]),
    ("renters", &[Park]),
    ("efficiency", &[Building, Depot]),
    ("crews", &[Depot]),
    ("money", &[Household]),
    ("goods", &[Household]),
    ("call", &[Node, Park, Building, Depot, Household]),
    ("columns", &[Policy, Node, Road, Park, Building, Depot, Household, Citizen]),
    ("remove", THINGS),
];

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
        /// How long it stays on, if not for good.
        ticks: Option<u64>,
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
                let request = match target.kind() {
                    Some(Road) => city.road(target.try_into()?)?.request,
                    Some(Park) => city.park(target.try_into()?)?.request,
                    _ => city.building(target.try_into()?)?.request,
                };
                request.map_or(Ok(()), |request| city.close_request(request))
            }
            Action::SetTraffic(road, vehicles) => {
                city.road(road).map(|_| stand_in.set_traffic(road, vehicles))
            }
            Action::SetLocalPolicy { district, policy, active, slider, ticks, last_slider } => {
                let now =
                    city.district(district)?.policies.into_iter().find(|on| on.policy == policy);
                let mut switch = PolicySwitch::default().with_district(district);
                switch.slider = slider.or(now.map_or(last_slider, |on| on.slider));
                // Moving the slider alone leaves the time as it is.
                let until = now.and_then(|on| on.until).filter(|_| active.is_none());
                switch.ticks = ticks.or(until.map(|until| until.saturating_sub(city.tick())));
                let is_on = switch.ticks.is_some() || active.unwrap_or(now.is_some());
                city.set_policy(policy, switch.with_active(is_on))
            }
        }
    }
}

/// Lets the timeline call a thing that has no name by its id, as in `depot#3`.
pub(crate) fn name_by_id(file: &File, city: &City, names: &mut Names) {
    let subjects =
        file.timeline.iter().flat_map(|it| [&it.node, &it.road, &it.park, &it.building, &it.depot]);
    let wanted: BTreeSet<&str> =
        subjects.filter_map(Option::as_deref).filter(|it| it.contains('#')).collect();
    if wanted.is_empty() {
        return;
    }
    for id in [Node, Road, Park, Building, Depot].into_iter().flat_map(|kind| city.ids(kind)) {
        if let Some(name) = wanted.get(&*names.of(id)).filter(|name| !names.is_taken(id, name)) {
            names.insert(id, name);
        }
    }
}

/// The steps of a timeline, in the order in which they are taken.
pub(crate) fn compile(file: &File, names: &Names) -> Result<Vec<Step>, Problem> {
    let mut steps = Vec::new();
    for (place, change) in file.timeline.iter().enumerate() {
        let path = Path::new("timeline").at(place);
        let thing = subject(change, names, &path)?;
        // Cells come first, since the entry may remove their thing.
        let cells = cells::commands(thing, &change.columns, file, names, &path)?.into_iter();
        let mut changes: Vec<_> = cells.map(|(path, it)| (path, Action::Give(it.into()))).collect();
        changes.extend(
            actions(change, thing, names, &path)?.into_iter().map(|(key, it)| (path.at(key), it)),
        );
        if changes.is_empty() {
            return Err(path.problem("this entry changes nothing"));
        }
        let tick = (change.day * TICKS_PER_DAY as f64) as u64;
        steps.extend(changes.into_iter().map(|(path, action)| Step { tick, path, action }));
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

/// What an entry names. One that only has `columns` names the city, or its `district`.
fn subject(change: &Change, names: &Names, path: &Path) -> Result<Id, Problem> {
    let subjects = [
        (Kind::Policy, &change.policy),
        (Kind::Road, &change.road),
        (Kind::Park, &change.park),
        (Kind::Building, &change.building),
        (Kind::Depot, &change.depot),
        (Kind::Household, &change.household),
        (Kind::Node, &change.node),
        (Kind::Citizen, &change.citizen),
    ];
    let mut named = subjects.into_iter().filter_map(|(kind, name)| Some((kind, name.as_ref()?)));
    match (named.next(), named.next()) {
        (Some((kind, name)), None) => names.find(kind, name, &path.at(kind)),
(None, _) if change.call.is_some() => Err(path.at("call").problem("a call needs a `node`, or a thing that stands at one")),
(None, _) if change.columns.is_some() => {
    Ok(names.find_optional(Kind::District, &change.district, &path.at("district"))?.unwrap_or(Id::CITY))
}
        _ => Err(path.problem(
            "an entry names one `policy`, `road`, `park`, `building`, `depot`, `household`, `citizen` or `node`",
        )),
    }
}

/// What one entry does, each with the key that asks for it.
fn actions(
    change: &Change,
    thing: Id,
    names: &Names,
    path: &Path,
) -> Result<Vec<(&'static str, Action)>, Problem> {
    let kind = thing.kind();
    let district: Option<DistrictId> =
        names.find_optional(Kind::District, &change.district, &path.at("district"))?;
    let district = district.filter(|_| kind != Some(Kind::District));
    // The kind is checked before any of these is used.
    let bits = thing.to_bits();
    let (policy, household) = (PolicyId::from_bits(bits), burgh::HouseholdId::from_bits(bits));
    let (park, depot) = (burgh::ParkId::from_bits(bits), burgh::DepotId::from_bits(bits));

    let call_type = names.find_optional(Kind::CallType, &change.call, &path.at("call"))?;
    let status = match change.status {
        None => None,
        Some(Status::Live) => Some(Command::Confirm { thing }),
        Some(Status::Destroyed) => Some(Command::Destroy { thing }),
        Some(_) => return Err(path.at("status").problem("nothing can become a preview again")),
    };
    let ticks = change.for_days.map(|days| (days * TICKS_PER_DAY as f64) as u64);
    if ticks.is_some() && change.active != Some(true) {
        return Err(path
            .at("for_days")
            .problem("`for_days` goes with a `policy` and `active = true`"));
    }
    let switch = |active| {
        let mut change = PolicySwitch::default().with_active(active);
        change.ticks = ticks;
        Command::SetPolicy { policy, change }
    };
    let slide =
        |value| Command::SetPolicy { policy, change: PolicySwitch::default().with_slider(value) };
    let local_policy = district.filter(|_| kind == Some(Policy)).map(|district| {
        let Change { active, slider, .. } = *change;
        Action::SetLocalPolicy { district, policy, active, slider, ticks, last_slider: None }
    });
    let (active, slider, moved) = match local_policy {
        Some(_) => (None, None, None),
        None => (
            change.active,
            change.slider,
            district.map(|_| Command::SetDistrict { thing, district }),
        ),
    };

    let give = |command: Option<Command>| command.map(|command| Action::Give(command.into()));
    let local_key = change.slider.map(|_| "slider").or(change.active.map(|_| "active"));
    let set_money = |amount| Command::SetMoney { money: vec![Money::new(household, amount)] };
    let actions = [
        ("active", give(active.map(switch))),
        ("slider", give(slider.map(slide))),
        (local_key.unwrap_or_default(), local_key.and(local_policy)),
        ("district", give(moved)),
        ("status", give(status)),
        ("repair", (change.repair == Some(true)).then_some(Action::Repair(thing))),
        (
            "maintained",
            give(change.maintained.map(|maintained| Command::SetMaintained { thing, maintained })),
        ),
        ("traffic", change.traffic.map(|count| Action::SetTraffic(RoadId::from_bits(bits), count))),
        ("renters", give(change.renters.map(|renters| Command::SetRenters { park, renters }))),
        (
            "efficiency",
            give(
                change.efficiency.clone().map(|factors| Command::SetEfficiency { thing, factors }),
            ),
        ),
        ("crews", give(change.crews.map(|crews| Command::SetCrews { depot, crews }))),
        ("money", give(change.money.map(set_money))),
        ("goods", give(change.goods.map(|goods| Command::SetGoods { household, goods }))),
        ("call", give(call_type.map(|call_type| Command::OpenCall { target: thing, call_type }))),
        ("remove", give((change.remove == Some(true)).then_some(Command::Remove { thing }))),
    ];
    let fits = |key| {
        CHANGES
            .iter()
            .any(|&(other, kinds)| other == key && kind.is_some_and(|it| kinds.contains(&it)))
    };
    let kind = kind.map_or("city".into(), |it| it.to_string());
    let checked = |(key, action)| match fits(key) {
        true => Ok((key, action)),
        false => Err(path.at(key).problem(format!("a {kind} has no `{key}` to change"))),
    };
    actions.into_iter().filter_map(|(key, action)| Some((key, action?))).map(checked).collect()
}
