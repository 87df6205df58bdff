//! The settings as a column of one row.

use core::borrow::Borrow;

use serde::{Deserialize, Serialize};

use crate::api::id::Kind;
use crate::api::settings::{Rules, SETTING_NAMES, SettingValues, Settings};
use crate::store::{Cell, Cells, Comparison, Put, Value};

/// Its default is no settings at all, so a save always has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedSettings(pub(super) SettingValues);

impl Value for SavedSettings {}

impl Cell for SavedSettings {
    fn compare(&self, other: &Self, comparison: &mut Comparison<'_>) {
        for (name, (&(_, left), &(_, right))) in
            SETTING_NAMES.iter().zip(self.0.iter().zip(&other.0))
        {
            // No limit shows as an infinite one.
            let [left, right] = [left, right].map(|number| number.unwrap_or(f64::INFINITY));
            comparison.part(format_args!("settings.{name}"), &left, &right);
        }
    }
}

impl Cells for Rules {
    type Cell = SavedSettings;
    const KIND: Option<Kind> = None;
    const NAMES_ITS_FIELDS: bool = true;

    fn rows(&self) -> u32 {
        1
    }

    fn cell(&self, _: u32) -> Option<impl Borrow<SavedSettings>> {
        Some(SavedSettings(self.settings().values()))
    }

    fn put(&mut self, row: u32, SavedSettings(values): SavedSettings) -> Put {
        let rules = Settings::from_values(&values).and_then(|settings| Self::new(&settings).ok());
        *self = rules.filter(|_| row == 0).ok_or("a setting is unknown, or out of its range")?;
        Ok(())
    }
}
