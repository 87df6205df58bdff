//! Adding a definition to a city, or changing the one that has its name.

use burgh::{City, Error, Id, Kind, OptionId, StatId};

use super::report::ContentReport;
use super::uses::{option_uses, stat_uses};
use crate::file::File;
use crate::names::Names;
use crate::source::{Path, Problem};

pub(super) struct Loader<'a> {
    pub(super) city: &'a mut City,
    /// Those of definitions alone.
    pub(super) names: Names,
    pub(super) report: ContentReport,
}

/// How to read, make and change one kind of definition.
pub(super) struct Commands<K, D> {
    pub(super) kind: Kind,
    pub(super) read: fn(&City, K) -> Result<D, Error>,
    pub(super) define: fn(&mut City, D) -> Result<K, Error>,
    pub(super) redefine: fn(&mut City, K, D) -> Result<(), Error>,
}

impl Loader<'_> {
    /// Adds a definition, or changes the one that has its name.
    pub(super) fn put<K, D>(
        &mut self,
        commands: &Commands<K, D>,
        name: &str,
        def: D,
        path: &Path,
    ) -> Result<(), Problem>
    where
        K: Copy + Into<Id> + TryFrom<Id>,
        D: PartialEq,
    {
        let refused = |error| path.refused(error);
        let Some(id) = self.names.lookup(commands.kind, name) else {
            let id = (commands.define)(self.city, def).map_err(refused)?;
            return self.added(id.into(), name, path);
        };
        let before = (commands.read)(self.city, id).map_err(refused)?;
        if before != def {
            (commands.redefine)(self.city, id, def).map_err(refused)?;
            // Not `def`, whose numbers the city has rounded.
            if (commands.read)(self.city, id) != Ok(before) {
                self.report.changed.push(path.to_string());
            }
        }
        Ok(())
    }

    pub(super) fn added(&mut self, id: Id, name: &str, path: &Path) -> Result<(), Problem> {
        self.names.give(id, Some(name), path)?;
        self.city.set_name(id, name).map_err(|error| path.refused(error))?;
        self.report.added.push(path.to_string());
        Ok(())
    }

    pub(super) fn stats_and_options(&mut self, file: &File) -> Result<(), Problem> {
        let Self { city, names, .. } = self;
        for (name, uses) in stat_uses(file) {
            if city.find::<StatId>(name).is_none() {
                names.insert(
                    city.define_stat(name).map_err(|error| uses.first.refused(error))?.into(),
                    name,
                );
            }
        }
        for (name, uses) in option_uses(file) {
            if city.find::<OptionId>(name).is_none() {
                names.insert(
                    city.define_option(name).map_err(|error| uses.first.refused(error))?.into(),
                    name,
                );
            }
        }
        Ok(())
    }
}
