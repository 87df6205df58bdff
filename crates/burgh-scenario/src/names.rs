use std::borrow::Cow;
use std::collections::BTreeMap;

use burgh::{City, DistrictId, Id, Kind, TradeId};
use burgh_lives::Lives;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{bare, suggest};
use crate::source::{Path, Problem};

/// The names that a scenario gave. Each kind of thing has names of its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Id, String)>", into = "Vec<(Id, String)>")]
pub(crate) struct Names {
    by_id: BTreeMap<Id, String>,
    by_name: BTreeMap<String, Vec<Id>>,
}

impl Names {
    pub(crate) fn insert(&mut self, id: Id, name: &str) {
        self.by_id.insert(id, name.into());
        self.by_name.entry(name.into()).or_default().push(id);
    }

    /// Names a definition that has none. One that was retired gives the name up.
    pub(crate) fn pass_on(&mut self, id: Id, name: &str) {
        let holders = self.by_name.entry(name.into()).or_default();
        for former in holders.extract_if(.., |other| other.kind() == id.kind()) {
            self.by_id.remove(&former);
        }
        self.insert(id, name);
    }

    /// Gives a thing the name at `path`, unless it cannot have that one.
    pub(crate) fn give(
        &mut self,
        id: impl Into<Id>,
        name: Option<&str>,
        path: &Path,
    ) -> Result<(), Problem> {
        let (id, Some(name)) = (id.into(), name) else { return Ok(()) };
        let kind = id.kind().map(|kind| kind.to_string()).unwrap_or_default();
        let refusal = if name.trim().is_empty() {
            "a name cannot be empty".into()
        } else if name.len() > burgh::limits::NAME_BYTES as usize {
            format!("a name can have at most {} bytes", burgh::limits::NAME_BYTES)
        } else if name.starts_with(&format!("{kind}#")) {
            format!("names that begin with `{kind}#` are kept for things that have none")
        } else if self.is_taken(id, name) {
            format!("the {kind} name `{name}` is used twice")
        } else {
            self.insert(id, name);
            return Ok(());
        };
        Err(path.at("name").problem(refusal))
    }

    pub(crate) fn is_taken(&self, id: Id, name: &str) -> bool {
        self.called(name).iter().any(|other| other.kind() == id.kind())
    }

    pub(crate) fn get(&self, id: Id) -> Option<&str> {
        self.by_id.get(&id).map(String::as_str)
    }

    pub(crate) fn of(&self, id: Id) -> Cow<'_, str> {
        self.by_id.get(&id).map_or_else(|| id.to_string().into(), Cow::from)
    }

    pub(crate) fn called(&self, name: &str) -> &[Id] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &str)> {
        self.by_id.iter().map(|(&id, name)| (id, name.as_str()))
    }

    pub(crate) fn lookup<K: TryFrom<Id>>(&self, kind: Kind, name: &str) -> Option<K> {
        let mut found = self.called(name).iter().filter(|id| id.kind() == Some(kind));
        found.find_map(|&id| K::try_from(id).ok())
    }

    /// The two built-in trades are words, and so may be in any case.
    pub(crate) fn find_trade(&self, name: &str, path: &Path) -> Result<TradeId, Problem> {
        self.find(Kind::Trade, name, path).or_else(|problem| match &*bare(name) {
            "roads" => Ok(TradeId::ROADS),
            "parks" => Ok(TradeId::PARKS),
            _ => Err(problem),
        })
    }

    /// The thing that the name at `path` refers to.
    pub(crate) fn find<K: TryFrom<Id>>(
        &self,
        kind: Kind,
        name: &str,
        path: &Path,
    ) -> Result<K, Problem> {
        self.lookup(kind, name).ok_or_else(|| {
            let known = self.iter().filter(|(id, _)| id.kind() == Some(kind)).map(|(_, name)| name);
            let help = suggest(name, known)
                .unwrap_or_else(|| format!("the scenario names no {kind} at all"));
            path.problem(format!("the {kind} `{name}` is not defined")).with_help(help)
        })
    }

    /// The same for a key that may be left out.
    pub(crate) fn find_optional<K: TryFrom<Id>>(
        &self,
        kind: Kind,
        name: &Option<String>,
        path: &Path,
    ) -> Result<Option<K>, Problem> {
        name.as_ref().map(|name| self.find(kind, name, path)).transpose()
    }
}

impl From<Vec<(Id, String)>> for Names {
    fn from(list: Vec<(Id, String)>) -> Self {
        let mut names = Self::default();
        list.iter().for_each(|(id, name)| names.insert(*id, name));
        names
    }
}

impl From<Names> for Vec<(Id, String)> {
    fn from(names: Names) -> Self {
        names.by_id.into_iter().collect()
    }
}

/// Every definition and district of a city.
pub(crate) fn definitions_of(city: &City) -> impl Iterator<Item = Id> {
    use Kind::*;
    let kinds = [
        Stat,
        Option,
        Service,
        Trade,
        Policy,
        BuildingType,
        UpgradeType,
        ParkType,
        LaneType,
        District,
        Column,
        Rule,
        CallType,
    ];
    kinds.into_iter().flat_map(|kind| city.ids(kind))
}

/// Whether a definition is one of the columns that lives keep. No file states those, and no series shows them.
pub(crate) fn is_of_lives(city: &City, id: Id) -> bool {
    id.try_into().is_ok_and(|column| Lives::of(city).is_ok_and(|lives| lives.has_column(column)))
}

/// The name that each definition has in the city, or else among the `known` ones.
pub(crate) fn names_of(city: &City, known: &Names) -> Names {
    let mut names = Names::default();
    for id in definitions_of(city) {
        let usual = (id == DistrictId::DEFAULT.into()).then_some("default");
        let name = city.name(id).ok().filter(|name| !name.is_empty()).or(known.get(id)).or(usual);
        name.inspect(|name| names.insert(id, name));
    }
    names
}
