use std::fmt;

use burgh::{City, DistrictId, Kind, ServiceId, TradeId};
use serde::Serialize;

use crate::file::File;
use crate::names::{Names, definitions_of};
use crate::source::Path;

/// What a file's content did to a city. Each entry is a key of the file, such as `park_type.lawn`
/// or `crews.speed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ContentReport {
    pub(super) added: Vec<String>,
    pub(super) changed: Vec<String>,
    pub(super) missing: Vec<String>,
}

impl ContentReport {
    /// The definitions that the city did not have.
    pub fn added(&self) -> &[String] {
        &self.added
    }

    /// The definitions and settings that are now otherwise.
    pub fn changed(&self) -> &[String] {
        &self.changed
    }

    /// The definitions and tables of settings that the city has and the file lacks. They stay as
    /// they are, since things may be using them; [`City::retire`] removes a definition.
    pub fn missing(&self) -> &[String] {
        &self.missing
    }

    pub(super) fn note_missing(&mut self, file: &File, city: &City, names: &Names) {
        let built_in = [
            ServiceId::PARKS.into(),
            TradeId::ROADS.into(),
            TradeId::PARKS.into(),
            DistrictId::DEFAULT.into(),
        ];
        for id in definitions_of(city).filter(|id| !built_in.contains(id)) {
            // What has no name, no file can have had.
            let Some(name) = names.get(id) else { continue };
            let (table, is_there) = match id.kind() {
                Some(Kind::Service) => ("service", file.service.contains_key(name)),
                Some(Kind::Trade) => ("trade", file.trade.contains_key(name)),
                Some(Kind::Policy) => ("policy", file.policy.contains_key(name)),
                Some(Kind::BuildingType) => {
                    ("building_type", file.building_type.contains_key(name))
                }
                Some(Kind::UpgradeType) => ("upgrade_type", file.upgrade_type.contains_key(name)),
                Some(Kind::ParkType) => ("park_type", file.park_type.contains_key(name)),
                Some(Kind::LaneType) => ("lane_type", file.lane_type.contains_key(name)),
                Some(Kind::District) => ("district", file.district.contains_key(name)),
                _ => continue,
            };
            self.missing.extend((!is_there).then(|| Path::new(table).at(name).to_string()));
        }
    }
}

/// A line for each of the three lists that is not empty.
impl fmt::Display for ContentReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [
            ("Added", &self.added),
            ("Changed", &self.changed),
            ("Not in the file, and kept", &self.missing),
        ];
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        let is_idle = self.added.is_empty() && self.changed.is_empty();
        let mut lines = Vec::from_iter(is_idle.then(|| "Nothing has changed".to_owned()));
        lines.extend(lists.map(|(heading, list)| format!("{heading}: {}", list.join(", "))));
        f.write_str(&lines.join("\n"))
    }
}
