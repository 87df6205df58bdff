use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use burgh::{City, DistrictId, Id, Kind, TradeId};
use burgh_lives::Lives;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{bare, suggest};
use crate::source::{Path, Problem};

/// The names that a scenario gave. Each kind of thing has names of its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Id, String)>", into = "Vec<(Id, String)>")]
pub(crate) struct Names {
    /// Clones share each kind's, so that a new type of park does not copy the name of every road.
    kinds: BTreeMap<Option<Kind>, Arc<OfKind>>,
}

#[derive(Clone, Debug, Default)]
struct OfKind {
    by_id: BTreeMap<Id, Arc<str>>,
    by_name: BTreeMap<Arc<str>, Id>,
}

impl Names {
    pub(crate) fn insert(&mut self, id: Id, name: &str) {
        let (own, name) =
            (Arc::make_mut(self.kinds.entry(id.kind()).or_default()), Arc::from(name));
        own.by_id.insert(id, Arc::clone(&name));
        own.by_name.entry(name).or_insert(id);
    }

    /// Names a definition that has none. One that was retired gives the name up.
    pub(crate) fn pass_on(&mut self, id: Id, name: &str) {
        let own = Arc::make_mut(self.kinds.entry(id.kind()).or_default());
        own.by_name.remove(name).inspect(|former| _ = own.by_id.remove(former));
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
        self.kinds.get(&id.kind()).is_some_and(|it| it.by_name.contains_key(name))
    }

    pub(crate) fn get(&self, id: Id) -> Option<&str> {
        self.kinds.get(&id.kind())?.by_id.get(&id).map(|name| &**name)
    }

    pub(crate) fn of(&self, id: Id) -> Cow<'_, str> {
        self.get(id).map_or_else(|| id.to_string().into(), Cow::from)
    }

    /// The things of any kind that have a name.
    pub(crate) fn called(&self, name: &str) -> impl Iterator<Item = Id> {
        self.kinds.values().filter_map(move |it| it.by_name.get(name).copied())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &str)> {
        self.kinds.values().flat_map(|it| &it.by_id).map(|(&id, name)| (id, &**name))
    }

    pub(crate) fn lookup<K: TryFrom<Id>>(&self, kind: Kind, name: &str) -> Option<K> {
        K::try_from(*self.kinds.get(&Some(kind))?.by_name.get(name)?).ok()
    }

    /// These names, and the ids of a city's things as names too.
    pub(crate) fn in_city<'a>(&'a self, city: &'a City) -> Finder<'a> {
        Finder { names: self, city }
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

/// Finds a thing by its name, or by an id such as `depot#3`.
#[derive(Clone, Copy)]
pub(crate) struct Finder<'a> {
    pub(crate) names: &'a Names,
    pub(crate) city: &'a City,
}

impl Finder<'_> {
    pub(crate) fn find<K: TryFrom<Id>>(
        self,
        kind: Kind,
        name: &str,
        path: &Path,
    ) -> Result<K, Problem> {
        let found =
            self.names.lookup(kind, name).or_else(|| self.by_id(kind, name)?.try_into().ok());
        found.map_or_else(|| self.names.find(kind, name, path), Ok)
    }

    pub(crate) fn find_optional<K: TryFrom<Id>>(
        self,
        kind: Kind,
        name: &Option<String>,
        path: &Path,
    ) -> Result<Option<K>, Problem> {
        name.as_ref().map(|name| self.find(kind, name, path)).transpose()
    }

    pub(crate) fn find_trade(self, name: &str, path: &Path) -> Result<TradeId, Problem> {
        self.find(Kind::Trade, name, path).or_else(|_| self.names.find_trade(name, path))
    }

    /// People come and go as the city runs, so no rehearsal could tell whom such an id will name.
    fn by_id(self, kind: Kind, name: &str) -> Option<Id> {
        let index = name.split_once('#')?.1.split('.').next()?.parse().ok()?;
        let is_lasting = !matches!(kind, Kind::Household | Kind::Citizen);
        self.city.at_index(kind, index).filter(|id| is_lasting && id.to_string() == name)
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
        names.iter().map(|(id, name)| (id, name.into())).collect()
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
