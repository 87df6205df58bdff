//! Settings, a whole table at a time.

use burgh::{Error, Settings, WealthSettings};
use burgh_lives::Lives;
use serde_json::Value;

use super::loader::Loader;
use super::present::settings_table;
use crate::file::File;
use crate::names::names_of;
use crate::source::{Path, Problem};

fn laid_over(file: &File, mut settings: Settings) -> Settings {
    let support = file.wealth_support.as_ref().map(|table| {
        let mut support = WealthSettings::default();
        support.enabled = table.enabled.unwrap_or(true);
        support.support_poor = table.support_poor.unwrap_or(true);
        support.minimum = table.minimum;
        support
    });
    settings.wealth_support = support.unwrap_or(settings.wealth_support);
    settings.parks = file.parks.unwrap_or(settings.parks);
    settings.roads = file.roads.unwrap_or(settings.roads);
    settings.partner_search = file.partner_search.unwrap_or(settings.partner_search);
    settings.crews = file.crews.unwrap_or(settings.crews);
    settings.coverage = file.coverage.unwrap_or(settings.coverage);
    settings.matching = file.matching.unwrap_or(settings.matching);
    settings.budget = file.budget.unwrap_or(settings.budget);
    settings
}

/// The table and the key of each setting in which two differ.
fn differences(a: Settings, b: Settings) -> Vec<(String, String)> {
    if a == b {
        return Vec::new();
    }
    let [a, b] = [a, b].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    let keys = |table: &Value| {
        table.as_object().into_iter().flat_map(|it| it.keys().cloned()).collect::<Vec<_>>()
    };
    let all = keys(&a)
        .into_iter()
        .flat_map(|table| keys(&a[&table]).into_iter().map(move |key| (table.clone(), key)));
    all.filter(|(table, key)| a[table][key] != b[table][key]).collect()
}

impl Loader<'_> {
    /// It comes before the other settings, so that a `[matching]` has the last word on that system.
    pub(super) fn lives(&mut self, file: &File) -> Result<(), Problem> {
        let (Some(wanted), before) = (&file.lives, settings_table(Some(self.city), "lives")) else {
            return Ok(());
        };
        Lives::start(self.city, wanted).map_err(|error| match error {
            Error::NotPossible { .. } | Error::Full { .. }
                if !(1..=256).contains(&wanted.mortality.len()) =>
            {
                Path::new("lives").at("mortality").refused(error)
            }
            _ => Path::new("lives").refused(error),
        })?;
        self.names = names_of(self.city, &self.names);
        let now = settings_table(Some(self.city), "lives");
        let changed = now.as_object().into_iter().flatten().filter(|(key, it)| before[key] != **it);
        self.report.changed.extend(changed.map(|(key, _)| format!("lives.{key}")));
        Ok(())
    }

    pub(super) fn settings(&mut self, file: &File) -> Result<(), Problem> {
        let before = self.city.settings();
        let wanted = laid_over(file, before);
        if wanted != before {
            self.city.set_settings(wanted).map_err(|error| {
                let about_shares = matches!(error, Error::NotPossible { .. });
                if about_shares { Path::new("partner_search") } else { Path::default() }
                    .refused(error)
            })?;
            let changed = differences(before, self.city.settings()).into_iter();
            self.report.changed.extend(changed.map(|(table, key)| format!("{table}.{key}")));
        }
        Ok(())
    }
}
