use std::borrow::Cow;
use std::collections::BTreeMap;

use burgh::{Id, Kind};
use serde::{Deserialize, Serialize};

use crate::diagnostic::suggest;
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

    /// Gives a thing the name at `path`, unless it cannot have that one.
    pub(crate) fn give(
        &mut self,
        id: impl Into<Id>,
        name: Option<&String>,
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

    pub(crate) fn of(&self, id: Id) -> Cow<'_, str> {
        self.by_id.get(&id).map_or_else(|| id.to_string().into(), Cow::from)
    }

    pub(crate) fn called(&self, name: &str) -> &[Id] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id, &str)> {
        self.by_id.iter().map(|(&id, name)| (id, name.as_str()))
    }

    /// The thing that the name at `path` refers to.
    pub(crate) fn find<K: TryFrom<Id>>(
        &self,
        kind: Kind,
        name: &str,
        path: &Path,
    ) -> Result<K, Problem> {
        let mut found = self.called(name).iter().filter(|id| id.kind() == Some(kind));
        found.find_map(|&id| K::try_from(id).ok()).ok_or_else(|| {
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
