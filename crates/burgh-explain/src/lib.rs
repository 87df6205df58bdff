//! A city's explanations in English. The command line, its reports and the playground all show
//! these lines, and a game's tooltips can too.
//!
//! A line names a thing by its id, so that the host chooses its name and can make a link of it.
//!
//! ```
//! use burgh::{City, ParkDef, ParkTypeDef};
//! use burgh_explain::Explainer;
//!
//! let mut city = City::new(0);
//! let garden = city.define_park_type(ParkTypeDef::new(4000))?;
//! let park = city.add_park(ParkDef::new(garden).with_maintenance(3900))?;
//!
//! let lines = Explainer::new(&city).explain(park)?;
//! assert_eq!(lines[0].plain(|id| id.to_string()), "Maintenance: 3,900 of 4,000");
//! # Ok::<(), burgh::Error>(())
//! ```
// The core's enums can grow, so each match needs a last arm. This refuses one that a known variant
// reaches, and `words::unworded` keeps it from saying anything false until then.
// Only `present` is excused, since its last arm can word any maintained kind.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod assets;
mod calls;
mod columns;
mod coverage;
mod decline;
mod definitions;
mod kinds;
mod line;
mod lives;
mod money;
mod overview;
mod people;
mod services;
mod sheet;
mod stats;
mod upkeep;
// Shared with the command line and the playground. Hosts are not promised it.
#[doc(hidden)]
pub mod words;

use burgh::{City, Error, Id, Kind, ServiceId};

pub use crate::line::{Gauge, Line, Phrase, Span};
use crate::sheet::Sheet;
// As with `words`, these are for our own tools.
#[doc(hidden)]
pub use crate::{
    kinds::kinds,
    stats::{share_phrase, source_phrase},
};

/// Words the answers of one city.
#[derive(Clone, Copy, Debug)]
pub struct Explainer<'a> {
    city: &'a City,
    earlier: Option<&'a City>,
    most_listed: usize,
}

impl<'a> Explainer<'a> {
    /// One that lists everything, and knows nothing of the past.
    pub fn new(city: &'a City) -> Self {
        Self { city, earlier: None, most_listed: usize::MAX }
    }

    /// The same city at an earlier time, which tells where the people of a household have gone.
    #[must_use]
    pub fn with_earlier(self, earlier: &'a City) -> Self {
        Self { earlier: Some(earlier), ..self }
    }

    /// Cuts each list after so many, and says how many more there are.
    #[must_use]
    pub fn with_most_listed(self, most_listed: usize) -> Self {
        Self { most_listed, ..self }
    }

    /// What the city holds, and where its money went.
    pub fn overview(self) -> Result<Vec<Line>, Error> {
        let mut sheet = self.sheet();
        overview::city(&mut sheet)?;
        sheet.heading("Lives");
        lives::of_the_city(&mut sheet)?;
        columns::cells(&mut sheet, Id::CITY)?;
        Ok(sheet.into_lines())
    }

    /// Where the upkeep money went, and the last whole day against each budget. It has no heading,
    /// and is empty if nothing was spent or wanted.
    pub fn money(self) -> Vec<Line> {
        let mut sheet = self.sheet();
        money::spent(&mut sheet);
        sheet.into_lines()
    }

    /// How the calls of each type have fared. It has no heading, and is empty if none was opened.
    pub fn calls(self) -> Vec<Line> {
        let mut sheet = self.sheet();
        calls::of_all_types(&mut sheet);
        sheet.into_lines()
    }

    /// Who lacks a service, and where. It has no heading, and is empty if nobody needs that.
    pub fn doors(self, service: ServiceId) -> Result<Vec<Line>, Error> {
        let mut sheet = self.sheet();
        services::doors(&mut sheet, service).map(|()| sheet.into_lines())
    }

    /// Who has come and gone. It has no heading, and is empty in a city without lives.
    pub fn lives(self) -> Result<Vec<Line>, Error> {
        let mut sheet = self.sheet();
        lives::of_the_city(&mut sheet).map(|()| sheet.into_lines())
    }

    /// Why a thing of any kind is as it is, or that it is gone.
    pub fn explain(self, thing: impl Into<Id>) -> Result<Vec<Line>, Error> {
        let (id, mut sheet) = (thing.into(), self.sheet());
        match id.kind() {
            Some(kind) if self.city.contains(id) => {
                present(&mut sheet, kind, id)?;
                columns::cells(&mut sheet, id)?;
            }
            Some(Kind::Household) => people::former_household(&mut sheet, id.try_into()?),
            Some(Kind::Request) => sheet.say("It has been closed."),
            _ => sheet.say("It is no longer in the city."),
        }
        Ok(sheet.into_lines())
    }

    fn sheet(self) -> Sheet<'a> {
        Sheet::new(self.city, self.earlier, self.most_listed)
    }
}

#[allow(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
fn present(sheet: &mut Sheet<'_>, kind: Kind, id: Id) -> Result<(), Error> {
    match kind {
        Kind::Stat => stats::stat(sheet, id.try_into()?),
        Kind::Option => definitions::option(sheet, id.try_into()?),
        Kind::Policy => stats::policy(sheet, id.try_into()?),
        Kind::BuildingType => definitions::building_type(sheet, id.try_into()?),
        Kind::UpgradeType => definitions::upgrade_type(sheet, id.try_into()?),
        Kind::ParkType => definitions::park_type(sheet, id.try_into()?),
        Kind::LaneType => definitions::lane_type(sheet, id.try_into()?),
        Kind::District => stats::district(sheet, id.try_into()?),
        Kind::Node => people::node(sheet, id.try_into()?),
        Kind::Building => assets::building(sheet, id.try_into()?),
        Kind::Upgrade => stats::upgrade(sheet, id.try_into()?),
        Kind::Park => assets::park(sheet, id.try_into()?),
        Kind::Road => assets::road(sheet, id.try_into()?),
        Kind::Household => people::household(sheet, id.try_into()?),
        Kind::Citizen => people::citizen(sheet, id.try_into()?),
        Kind::Request => upkeep::request(sheet, id.try_into()?),
        Kind::Depot => upkeep::depot(sheet, id.try_into()?),
        Kind::Crew => upkeep::crew(sheet, id.try_into()?),
        Kind::Service => services::service(sheet, id.try_into()?),
        Kind::Rule => services::rule(sheet, id.try_into()?),
        Kind::Trade => definitions::trade(sheet, id.try_into()?),
        Kind::CallType => calls::call_type(sheet, id.try_into()?),
        Kind::Column => columns::column(sheet, id.try_into()?),
        _ => assets::of_any_kind(sheet, kind, id),
    }
}
