//! What an entry does to the thing that it names.

use burgh::Kind::{Building, Citizen, Depot, Household, Node, Park, Policy, Road};
use burgh::{
    Command, DistrictId, Id, Kind, Money, PolicyId, PolicySwitch, RoadId, Status, TICKS_PER_DAY,
};

use crate::cells;
use crate::file::Change;
use crate::names::Finder;
use crate::source::{Path, Problem};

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
    ("split", &[Road]),
    ("renters", &[Park]),
    ("efficiency", &[Building, Depot]),
    ("crews", &[Depot]),
    ("money", &[Household]),
    ("goods", &[Household]),
    ("call", &[Node, Park, Building, Depot, Household]),
    ("columns", &[Policy, Node, Road, Park, Building, Depot, Household, Citizen]),
    ("remove", THINGS),
];

pub(crate) enum Action {
    Give(Box<Command>),
    Repair(Id),
    SetTraffic(RoadId, u32),
    Split(RoadId, f64),
    /// Changes a policy in a district, and leaves what the entry does not state as it is.
    SetLocalPolicy(DistrictId, PolicyId),
}

impl Change {
    /// The things that it names, of which there may be one.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = (Kind, &str)> {
        let subjects = [
            (Policy, &self.policy),
            (Road, &self.road),
            (Park, &self.park),
            (Building, &self.building),
            (Depot, &self.depot),
            (Household, &self.household),
            (Node, &self.node),
            (Citizen, &self.citizen),
        ];
        subjects.into_iter().filter_map(|(kind, name)| Some((kind, name.as_deref()?)))
    }

    /// How long a policy stays on, if not for good.
    pub(crate) fn ticks(&self) -> Option<u64> {
        self.for_days.map(|days| (days * TICKS_PER_DAY as f64) as u64)
    }

    /// What it does besides its `content` and `add`, each with the place that asks for it.
    pub(crate) fn actions(
        &self,
        names: Finder<'_>,
        path: &Path,
    ) -> Result<Vec<(Path, Action)>, Problem> {
        let thing = subject(self, names, path)?;
        // Cells come first, since the entry may remove their thing.
        let cells = cells::commands(thing, &self.columns, names, path)?.into_iter();
        let mut all: Vec<_> = cells.map(|(path, it)| (path, Action::Give(it.into()))).collect();
        all.extend(
            actions(self, thing, names, path)?.into_iter().map(|(key, it)| (path.at(key), it)),
        );
        let does_more = self.content.is_some()
            || self.add.as_ref().is_some_and(|it| it.kinds().next().is_some());
        if all.is_empty() && (!does_more || thing != Id::CITY) {
            return Err(path.problem("this entry changes nothing"));
        }
        Ok(all)
    }
}

/// What an entry names. One that has no such key names the city, or its `district`.
fn subject(change: &Change, names: Finder<'_>, path: &Path) -> Result<Id, Problem> {
    let mut named = change.subjects();
    match (named.next(), named.next()) {
        (Some((kind, name)), None) => names.find(kind, name, &path.at(kind)),
        (None, _) if change.call.is_some() => {
            Err(path.at("call").problem("a call needs a `node`, or a thing that stands at one"))
        }
        (None, _)
            if change.columns.is_some() || change.content.is_some() || change.add.is_some() =>
        {
            let district =
                names.find_optional(Kind::District, &change.district, &path.at("district"));
            Ok(district?.unwrap_or(Id::CITY))
        }
        _ => Err(path.problem(ONE_SUBJECT)),
    }
}

const ONE_SUBJECT: &str = "an entry names one `policy`, `road`, `park`, `building`, `depot`, `household`, `citizen` or `node`";

/// What one entry does, each with the key that asks for it.
fn actions(
    change: &Change,
    thing: Id,
    names: Finder<'_>,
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
    if change.name.is_some() && change.split.is_none() {
        return Err(path.at("name").problem("`name` goes with a `road` and `split`"));
    }
    let ticks = change.ticks();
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
    let local_policy = district
        .filter(|_| kind == Some(Policy))
        .map(|district| Action::SetLocalPolicy(district, policy));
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
        ("split", change.split.map(|fraction| Action::Split(RoadId::from_bits(bits), fraction))),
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
